"""The winner of a toss is stored by something that a correction does not move."""

import shutil
from random import Random

from reading import worded
from stored_schema import RELEASED
from table import Table

from recordsheet.engine.actions.procedure import app_dice, attempt
from recordsheet.engine.dice.requests import Answers
from recordsheet.files.battle.file import read_battle
from recordsheet.files.games import PlainRows
from recordsheet.games.shellshock.files.migrations import convert_tosses
from recordsheet.games.shellshock.rules.initiative import Initiative


def test_the_same_side_wins_the_toss_when_an_earlier_side_is_gone():
    table = Table("shellshock", [{"name": side, "side": side, "design": "Mason"} for side in "ABC"])
    history = table.history
    coin = history.attempt(Initiative()).request.dice[0]
    answers = Answers(values={"toss": next(face for face, side in coin.names.items() if side == "B")})
    for battle in (table.battle, table.battle.without(1)):
        draft = attempt(history.game, battle, Initiative(), answers, app_dice(Random(1)))
        assert "B first" in worded(draft).sentence


def test_every_toss_in_a_released_battle_is_won_by_the_same_side(tmp_path):
    tosses = 0
    for path in RELEASED.glob("*/battles/shellshock-*.battle"):
        history = read_battle(shutil.copyfile(path, tmp_path / path.name))
        for count, entry in enumerate(history):
            if entry.stands and "toss" in entry.answers.values:
                draft = attempt(history.game, history.battle_after(count), Initiative(), entry.answers)
                assert worded(draft).sentence == worded(entry).text
                tosses += 1
    assert tosses


def test_an_old_toss_is_read_by_the_sides_as_they_stood_then():
    def toss(place):
        return {"answers": {"values": {"toss": place}}}

    units = {key: {"id": key, "side": side} for key, side in enumerate("ABBC", 1)}
    units[2] |= {"hidden": True, "reserve": True}
    removal = {"effects": [{"path": ["units", 1], "old": units[1]}]}
    waiting, corrected = toss(0), toss(0) | {"correcting": {"entry": 1, "later": {"3": {"values": {"toss": 0}}}}}
    rows = PlainRows(
        battle=["shellshock", {"units": units}, {"cursor": 1, "pending": [waiting, corrected]}],
        entries=[toss(1), removal, toss(1)],
        revisions=[{"parent": 0, "keep": 0, "added": [1, 2, 3]}],
    )
    convert_tosses(rows)
    assert [rows.entries[0], rows.entries[2], waiting] == [toss(3), toss(4), toss(3)]
    assert corrected == toss(1) | {"correcting": {"entry": 1, "later": {"3": {"values": {"toss": 3}}}}}
