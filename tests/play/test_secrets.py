"""Plays whole games, and searches all that each role is shown for the secrets of the others."""

import re
import shutil
from pathlib import Path

import msgspec
import pytest
from desks import SPECTATOR, desk_at, desk_for, give
from reading import worded
from searching import as_text, everything_at, log_of
from secret_games import BRIEFINGS, OBJECTIVES, script_for

from recordsheet.engine.actions.edits import Edit
from recordsheet.engine.actions.objectives import CallTime
from recordsheet.engine.dice.requests import Choice
from recordsheet.engine.log.entries import REFEREE
from recordsheet.engine.reports.posting import summary_as_markdown
from recordsheet.engine.state.score import ending_in_words
from recordsheet.engine.state.viewer import PUBLIC, SHARED
from recordsheet.games.shellshock.rules.turn import EndTurn
from recordsheet.games.ultracombat.rules.activation import Done, EndPhase, Pick
from recordsheet.games.ultracombat.rules.sides import UseCard
from recordsheet.play.desks.desk import Desk
from recordsheet.play.session.live import LiveBattle

SIDES = ("North", "South")


def laptop_for(tmp_path, game):
    live = desk_at(script_for(tmp_path, game)).live
    return Desk(live, viewer=SHARED)


class Table:
    """A shared laptop, with a desk for every role looking on."""

    def __init__(self, laptop):
        self.laptop, self.live = laptop, laptop.live
        self.desks = {role: desk_for(self.live, role) for role in (*SIDES, SPECTATOR, REFEREE)}
        self.searches = 0

    def secrets_of(self, side):
        cards = [card.name for card in getattr(self.live.battle, "cards", ()) if card.side == side and not card.played]
        return [BRIEFINGS[side], *OBJECTIVES[side], *cards]

    def search(self):
        self.searches += 1
        shown = {role: everything_at(desk) for role, desk in self.desks.items()}
        shown |= {"laptop": everything_at(self.laptop), "display": as_text(self.laptop.view(PUBLIC))}
        for side in SIDES:
            for secret in self.secrets_of(side):
                assert {role for role, text in shown.items() if secret in text} == {side, REFEREE}, secret


def test_a_game_of_shellshock_gives_nothing_away_until_it_is_over(tmp_path):
    table = Table(laptop_for(tmp_path, "shellshock"))
    desk = table.laptop
    for _ in range(2):
        table.search()
        desk.begin("fire", target="Bravo", range=3).go_on()
        table.search()
        desk.play(EndTurn())
        turn = desk.live.game.moment(desk.live.battle).number
        while not desk.live.battle.is_over and desk.live.game.moment(desk.live.battle).number == turn:
            assert not any(secret in as_text(desk.view()) for side in SIDES for secret in table.secrets_of(side))
            request = desk.form.request
            give(desk, str(next(iter(request.options.values()))) if isinstance(request, Choice) else "")
    assert desk.live.battle.is_over and desk.live.battle.scored
    assert all(BRIEFINGS[side] in as_text(table.desks[SPECTATOR].view()) for side in SIDES)
    assert "Burn the orchard (secret), 419 points: scored by South." in summary_as_markdown(desk.live.history, "")


@pytest.mark.slow
def test_a_game_of_ultracombat_gives_nothing_away_until_it_is_over(tmp_path):
    table = Table(laptop_for(tmp_path, "ultracombat"))
    desk, live = table.laptop, table.live
    for phase in (1, 2):
        for side in SIDES:
            desk.begin("cards", side=side, card=f"Ruse {phase} of {side}")
            assert f"Ruse {phase}" not in as_text(desk.view(PUBLIC))
            desk.form.go_on()
        table.search()
        for _ in range(2):
            desk.show_form("pick").go_on()
            give(desk, *[""] * (desk.form.under_way))
            assert live.battle.picked, desk.view().panel.prompt
            table.search()
            desk.play(Done())
            desk.play(Done())
        desk.play(UseCard(side="North", name=f"Ruse {phase} of North", play=True))
        assert f"Ruse {phase} of North" in as_text(log_of(table.desks["South"]))
        table.search()
        desk.play(EndPhase())
        give(desk, "North", "Nobody", *["yes", "yes"] * (phase == 2))
    assert live.battle.is_over and table.searches == 8
    assert "Ruse 1 of South" in everything_at(table.desks[SPECTATOR])


def seen(desk, viewer=None):
    """Give all that a player reads or sees marked. A list of choices names every element alike, so it is left out."""
    view = desk.view(viewer)
    panel = msgspec.to_builtins(view.panel, enc_hook=str)
    for row in panel.get("rows", ()):
        for control in row["controls"]:
            control.pop("options", None)
    if "prompt" in panel:
        panel["prompt"].update(ticket=None, options=[label for _, label in panel["prompt"]["options"]])
    for line in panel.get("trail", ()):
        line.update(name="", options=list(line.get("options", {}).values()))
    return as_text([msgspec.structs.replace(view, panel=None), panel, log_of(desk), desk.reading("zzz")])


@pytest.mark.parametrize(("north", "dice"), [("Alpha", ["", "17 2", "north"]), ("Able", [])])
def test_two_picks_of_one_quality_look_the_same_to_everybody_else(tmp_path, north, dice):
    def play(south):
        table = Table(laptop_for(tmp_path, "ultracombat"))
        desk, frames = table.laptop, []

        def look():
            frames.append([seen(desk), seen(desk, PUBLIC), seen(table.desks["North"]), seen(table.desks[SPECTATOR])])
            frames.append([desk.shown_battle.picked, desk.form.odds_question() is None])

        desk.begin("pick", North_picks=north, South_picks=south)
        for typed in dice or [""]:
            look()
            give(desk, typed)
        assert desk.live.battle.names(desk.live.battle.picked) == [south]
        assert f"ahead of {south}" in seen(table.desks["South"])
        look()
        desk.show_form("pick")
        look()
        desk.panel.look_back(0)
        look()
        desk.panel.correct(0)
        look()
        desk.cancel()
        desk.play(Done())
        assert f"ahead of {south}" in seen(table.desks[SPECTATOR])
        return frames

    frames = play("Bravo")
    assert frames == play("Baker")
    assert "average pick of South" in as_text(frames)


def test_correcting_a_held_card_keeps_its_name_and_does_not_show_it(tmp_path):
    desk = laptop_for(tmp_path, "ultracombat")
    ids = {unit.name: unit.id for unit in desk.live.battle.units.values()}
    desk.play(UseCard(side="South", name="Ruse"))
    desk.play(Pick(units=(ids["Able"], ids["Bravo"])))
    desk.panel.correct(0)
    assert "Ruse" not in as_text(desk.view())
    desk.form.go_on()
    assert "Ruse" not in as_text(desk.view())
    desk.dice.go_on()
    assert [card.name for card in desk.live.battle.cards] == ["Ruse"]


def test_a_side_uncovers_its_own_hand_and_it_is_covered_again(tmp_path):
    desk = laptop_for(tmp_path, "ultracombat")
    assert desk.view().stage.prompt.startswith("Draw cards: 2 for North and 1 for South.")
    for side in SIDES:
        desk.play(UseCard(side=side, name=f"Ruse of {side}"))
    form = desk.begin("cards", card="Rus")
    assert "Ruse" not in as_text(desk.view())
    assert form.control("to_draw").text == "Still to draw in this phase: 1 for North."
    for side in SIDES:
        form.choose(f"show_{side}", True)
        assert set(re.findall(r"Ruse of \w+", as_text(desk.view().panel.rows))) == {f"Ruse of {side}"}
        assert "Ruse" not in as_text(desk.view(PUBLIC))
    desk.show_form("pick")
    desk.show_form("cards")
    assert "Ruse" not in as_text(desk.view())
    rival = desk_for(desk.live, "South")
    rival.show_form("cards").choose("show_North", True)
    assert "Ruse of North" not in as_text(rival.view())


def test_the_log_of_a_format_1_battle_is_covered_too(tmp_path):
    path = shutil.copy(Path(__file__).parents[1] / "released/format-1/ultracombat.battle", tmp_path)
    live = LiveBattle.open(Path(path))
    while ending_in_words(live.battle):
        live.undo()
    draws = [place for place, entry in enumerate(live.history) if entry.action["do"] == "card"]
    draws = [place for place in draws if not live.history[place].action.get("play")]
    assert draws
    for place in draws:
        name = live.history[place].action["name"]
        assert name in Desk(live).overview().log_line(place).text
        assert name not in desk_for(live, SPECTATOR).overview().log_line(place).text
    live.close()


def test_a_preview_of_the_end_reveals_nothing(tmp_path):
    desk = laptop_for(tmp_path, "ultracombat")
    desk.play(UseCard(side="South", name="Ruse"))
    desk.play(CallTime())
    desk.form.overruling = True
    give(desk, "North", "South", "yes", "yes")
    assert "419" in worded(desk.form.draft).sentence and not desk.live.battle.is_over
    assert desk.view().panel.prompt.text.endswith("The game ends.")
    assert not any(secret in as_text(desk.view()) for secret in ["Ruse", "419", *BRIEFINGS.values()])


def test_a_correction_that_rewords_a_pick_does_not_name_it(tmp_path):
    desk = laptop_for(tmp_path, "ultracombat")
    ids = {unit.name: unit.id for unit in desk.live.battle.units.values()}
    desk.play(Edit(unit=ids["Able"], field="name", text="Ace"))
    desk.play(Pick(units=(ids["Able"], ids["Bravo"])))
    desk.panel.correct(0, "strike")
    assert "Will read: Able activates, ahead of the average pick of South." in desk.view().panel.text


def test_a_pick_is_named_once_the_activation_before_it_has_ended(tmp_path):
    laptop = laptop_for(tmp_path, "ultracombat")
    ids = {unit.name: unit.id for unit in laptop.live.battle.units.values()}
    laptop.play(Edit(unit=ids["Bravo"], field="suppression", text="1"))
    laptop.play(Pick(units=(ids["Able"], ids["Bravo"])))
    assert "Bravo" not in as_text(laptop.show_form("pick").prompt())
    laptop.play(Done())
    give(laptop, "19")
    assert "within 4 inches of Bravo" in laptop.view().panel.prompt.heading


def test_the_last_card_names_the_secret_objectives_that_decided_the_game(tmp_path):
    laptop = laptop_for(tmp_path, "shellshock")
    laptop.play(CallTime())
    give(laptop, "", "South", "yes", "yes")
    card = laptop.view().result.result
    assert card.headline == "Game over: victory to South" and "Burn the orchard" in card.detail
