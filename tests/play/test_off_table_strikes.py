"""The umpire strikes a unit from off the table, in each kind of game."""

from pathlib import Path
from random import Random

import pytest
from desks import desk_at, give
from phone_client import Seated
from searching import as_text
from secret_games import umpired_file
from table import Table, played

from recordsheet.engine.actions.blips import Conceal
from recordsheet.engine.actions.off_table import OFF_TABLE
from recordsheet.engine.reports.report import report_on
from recordsheet.engine.state.viewer import SHARED
from recordsheet.files.battle.file import read_battle, write_battle
from recordsheet.files.disk import resource
from recordsheet.files.library.library import BUILT_IN
from recordsheet.games import PACKAGES
from recordsheet.play.desks.desk import Desk
from recordsheet.play.desks.roles import REFEREE
from recordsheet.play.preparing.set_up import as_set_up
from recordsheet.text.errors import Refusal
from recordsheet.web.table.table import Table as Phones

WRITTEN = sorted(resource("written", "scenarios").glob("*.toml"))


def two_of(game, **kit):
    return Table(game, [{"name": "A", "side": "North", **kit}, {"name": "B", "side": "South", **kit}])


def test_an_ultracombat_strike_does_what_the_same_hits_from_a_firer_do():
    struck, shot = (two_of("ultracombat", figures=["M240", "M4", "M4"], body_armor=False) for _ in range(2))
    entry = struck.step(OFF_TABLE, target="b", weapon="m240", hits=2, dice={"status": [15, 3]})
    shot.step("fire", unit="A", target="B", weapons=["M240"], dice={"hit": [2, 2], "status": [15, 3]})
    assert struck["B"].condition == shot["B"].condition and struck["B"].casualties == 1
    assert struck["A"] == struck.history.start.unit(1) and not entry.warnings
    assert entry.text.startswith("M240 strikes B from off the table, with 2 hits: 1 figure falls")
    assert as_set_up(struck.history).unit(2).casualties == 0


def test_a_strike_on_a_vehicle_uses_its_armor_and_scores_nobody_a_kill():
    table = two_of("ultracombat", vehicle={"armor": 0})
    table.step(OFF_TABLE, target="B", weapon="AT4", dice={"damage": [20]})
    assert table["B"].condition.vehicle == "catastrophic kill" and table["A"].kills == 0
    assert len(report_on(table.history).moments) == 1
    assert table.step(OFF_TABLE, target="B", weapon="AT4").warnings == ("B is out of action.",)


def test_a_shellshock_strike_does_what_the_same_hit_from_a_firer_does():
    units = [{"name": "A", "side": "N", "design": "Prescott-9t"}, {"name": "B", "side": "S", "design": "Mason"}]
    struck, shot = Table("shellshock", units), Table("shellshock", units)
    dice = {"damage": [4, 6, 5], "location": 23, "explosions": [[5, 7]]}
    struck.step(OFF_TABLE, target="B", facing="front", weapon="HVC", dsp="5/5/10", dice=dice)
    shot.step("fire", unit="A", target="B", facing="front", range=1, weapons=["HVC"], dice={"hit": [9, 9], **dice})
    assert struck["B"].damage == shot["B"].damage and struck["B"].damage.crossed
    assert struck["A"] == struck.history.start.unit(1)
    assert struck.step(OFF_TABLE, target="B", facing="rear", weapon="HVC", dsp="99/99/99", dice={"damage": [5] * 3})
    assert struck["B"].damage.destroyed and struck["A"].kills == 0


@pytest.mark.parametrize(("game", "more"), [("shellshock", ', facing = "left"'), ("ultracombat", "")])
def test_a_weapon_that_the_library_lacks_is_named(tmp_path, game, more):
    with pytest.raises(Refusal, match=r"weapon: .*Trebuchet"):
        played(umpired_file(tmp_path, game, f'{{ do = "{OFF_TABLE}", target = "Picket", weapon = "Trebuchet"{more} }}'))


def test_a_design_strikes_in_a_game_with_no_weapons_and_leaves_no_trace(tmp_path, monkeypatch):
    monkeypatch.setitem(PACKAGES, "snowball", "snowball")
    table = two_of("snowball")
    entry = table.step(OFF_TABLE, design="Pitcher", target="B", dice={"hit": [6]}, **{"with": {"behind_a_wall": True}})
    assert entry.text == "From off the table. Pitcher hits B."
    assert table.battle == table.history.start.with_unit(table["B"]) and table["B"].hits == 1
    write_battle(tmp_path / "snow.battle", table.history)
    assert read_battle(tmp_path / "snow.battle").battle == table.battle


@pytest.mark.parametrize(
    "game",
    ["shellshock", "ultracombat", *WRITTEN],
    ids=lambda game: Path(game).stem,
)
def test_the_form_strikes_and_corrects_on_the_laptop_and_on_the_referees_phone_alone(qapp, tmp_path, game):
    desk = desk_at(game if isinstance(game, Path) else umpired_file(tmp_path, game))
    history, start = desk.live.history, desk.live.battle
    first, *_, last = (unit for unit in start.units.values() if not unit.reserve)
    desk.begin(OFF_TABLE, target=last.name).go_on()
    assert len(history) == 1 and history.game.parties(history[0].action).target == last.id
    assert history.battle.units.keys() == start.units.keys() and history.battle.unit(first.id) == first

    desk.panel.correct_last()
    desk.form.type_in("target", first.name)
    for _ in range(40):
        if desk.panel.correction:
            give(desk, "")
    assert history.game.parties(history[0].action).target == first.id and history.battle.unit(last.id) == last

    phones = Phones(desk.live, BUILT_IN)
    referee, side = Seated(phones, REFEREE), Seated(phones, first.side)
    assert side.show(OFF_TABLE)
    assert not any([referee.show(OFF_TABLE), referee.choose("Target", last.name), referee.go(app_rolls=True)])
    while referee.questions:
        assert not referee.answer(*[1] * len(referee.questions[0].get("dice", ())) or [0])
    assert len(history) == 3 and "off the table" in str(history[2].text)


def test_a_game_files_design_strikes_in_a_script():
    game = resource("written", "games", "furnace-giants.toml")
    table = Table(str(game), [{"name": "B", "side": "South", "design": "Colossus"}])
    table.playback.rng = Random(1)
    for _ in range(6):
        entry = table.step(OFF_TABLE, design="colossus", action="Fire", target="B", **{"with": {"range": 6}})
    assert entry.text.startswith("From off the table.") and [*table.battle.units] == [1] and table["B"].is_damaged
    with pytest.raises(Refusal, match="action: "):
        table.step(OFF_TABLE, design="Colossus", action="Stoke", target="B")


@pytest.mark.parametrize("game", ["shellshock", "ultracombat", WRITTEN[0]], ids=lambda game: Path(game).stem)
def test_a_strike_lifts_a_blip_only_once_it_is_made(tmp_path, game):
    desk = Desk(desk_at(game if isinstance(game, Path) else umpired_file(tmp_path, game)).live, viewer=SHARED)
    unit = desk.live.battle.unit(2)
    desk.play(Conceal(unit=unit.id))
    desk.begin(OFF_TABLE, target="Blip 1")
    assert unit.name not in as_text(desk.view().panel) and desk.form.sealed
    for _ in range(40):
        if len(desk.live.history) == 1:
            give(desk, "")
    assert len(desk.live.history) == 2 and not desk.live.battle.unit(2).unseen


@pytest.mark.parametrize("was_the_umpires", [False, True])
def test_a_strikes_form_lists_no_rows_of_what_is_under_a_blip(tmp_path, was_the_umpires):
    game = resource("written", "games", "furnace-giants.toml").read_text(encoding="utf-8")
    asking = game.replace("[actions.fire.ask]\n", '[actions.fire.ask]\naimed = { one_of = "target.weapons" }\n')
    (tmp_path / "giants.toml").write_text(asking, encoding="utf-8")
    units = '{ name = "A", side = "North", design = "Stoker" }, { name = "B", side = "South", design = "Bellwether" }'
    (tmp_path / "yard.toml").write_text(f'game = "giants.toml"\nunits = [{units}]')
    desk = Desk(desk_at(tmp_path / "yard.toml").live, viewer=REFEREE.viewer if was_the_umpires else SHARED)
    weapons = {row.name for row in desk.live.battle.unit(2).sheet.rows("weapons")}

    def offered():
        controls = (control for row in desk.view().panel.rows for control in row.controls)
        return {option.label for control in controls if "aimed" in control.id for option in control.options}

    desk.play(Conceal(unit=2))
    desk.begin(OFF_TABLE, target="B" if was_the_umpires else "Blip 1")
    if was_the_umpires:
        assert offered() == weapons
        with desk.command():
            desk.viewer = SHARED
    assert desk.form.advisor.id == OFF_TABLE and not offered() & weapons
