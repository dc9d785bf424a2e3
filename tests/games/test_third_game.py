"""One line in the registry is all that the shared code needs of a new game."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest
import snowball
from desks import desk_at, give
from paper_checks import checked_pages
from phone_client import Seated
from reading import worded
from table import Table, played

import recordsheet
from recordsheet import games
from recordsheet.engine.actions.objectives import Arrive
from recordsheet.engine.reports.pricing import Yardstick
from recordsheet.engine.state.score import ending_in_words, tallies
from recordsheet.files.battle.file import write_battle
from recordsheet.files.games import files_for
from recordsheet.files.library.library import BUILT_IN, read_listing
from recordsheet.files.scripts.forces import survivors, write_force, write_scenario
from recordsheet.play.desks.desk import Desk
from recordsheet.play.session.live import LiveBattle
from recordsheet.sheets.paper import write_pdf
from recordsheet.sheets.reports.report import report_pages
from recordsheet.text.errors import Refusal
from recordsheet.web.table.table import Table as PhoneTable

VICTORY = "The game is over: victory to Hill, since Pond lost every unit."


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(games.PACKAGES, "snowball", "snowball")


def hits(battle):
    return {kid.name: kid.hits for kid in battle.units.values()}


def throw(desk, thrower, target, die):
    desk.begin("fire", unit=thrower, target=target)
    give(desk, die)


def test_no_shared_source_file_names_a_game():
    package, names = Path(recordsheet.__file__).parent, re.compile("|".join(games.game_keys()), re.IGNORECASE)
    sources = {path.relative_to(package): path.read_text("utf-8") for path in package.rglob("*.py")}
    shared = [path for path in sources if not any(path.is_relative_to(f"games/{key}") for key in games.game_keys())]
    assert [path.as_posix() for path in shared if names.search(sources[path])] == ["games/__init__.py"]


def test_it_is_under_a_hundred_lines_and_imports_one_module_of_ours():
    folder = Path(snowball.__file__).parent
    texts = {path: path.read_text("utf-8") for path in folder.rglob("*") if path.suffix in {".py", ".toml"}}
    assert sum(len(text.splitlines()) for text in texts.values()) < 100
    nodes = [node for path in texts if path.suffix == ".py" for node in ast.walk(ast.parse(texts[path]))]
    imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert {name for name in imported if name.startswith("recordsheet")} == {"recordsheet.rulebook"}


@pytest.mark.slow
def test_that_module_loads_neither_qt_nor_numpy():
    code = "import sys, recordsheet.rulebook; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"msgspec", "PySide6", "numpy"} & set(loaded) == {"msgspec"}


def test_its_script_plays_and_is_saved(cli, tmp_path):
    result = cli("play", "snow-day", "--json", "--save", tmp_path / "snow.battle").json
    assert [step["text"] for step in result["steps"]] == [
        "Mittens hits Scarf.",
        "Scarf misses Mittens.",
        "Turn 1 ends.",
        "Mittens hits Scarf.",
        f"Turn 2 ends. {VICTORY}",
    ]
    assert result["units"] == {
        "Mittens": {"markers": [], "withdrawn": False, "in_play": True, "aim": 3, "hits": 2},
        "Scarf": {"markers": [], "withdrawn": False, "in_play": False, "aim": 4, "hits": 0},
    }
    assert cli("play", tmp_path / "snow.battle", "--json").json == result


def test_its_designs_are_compared_by_the_default_odds():
    files = files_for("snowball")
    (kid,) = files.units_of(BUILT_IN.design("snowball", "Pitcher"), 1, "Hill")
    (duel,) = Yardstick(files.game, {"Poor": [kid.but(aim=6, warmth=2)]}).appraise([kid.but(aim=4, warmth=2)]).duels
    assert (duel.deals, duel.takes) == pytest.approx((3 / 6 / 2, 1 / 6 / 2))


def test_it_plays_at_a_desk_as_its_script_does():
    desk = desk_at("snow-day")
    throw(desk, "Mittens", "Scarf", "3")
    throw(desk, "Scarf", "Mittens", "3")
    desk.next_phase()
    throw(desk, "Mittens", "Scarf", "6")
    desk.next_phase()
    assert desk.live.battle == played("snow-day").history.battle
    assert desk.view().stage.prompt == VICTORY
    with pytest.raises(Refusal, match="the game is over"):
        desk.next_phase()


def test_it_is_saved_as_it_goes_and_can_be_undone_after_reopening():
    desk = desk_at("snow-day")
    throw(desk, "Mittens", "Scarf", "3")
    desk.live.close()
    again = Desk(LiveBattle.open(desk.live.keeper.path))
    assert hits(again.live.battle) == {"Mittens": 0, "Scarf": 1}
    again.live.undo()
    assert hits(again.live.battle) == {"Mittens": 0, "Scarf": 0}
    again.live.close()


def test_a_correction_plays_the_later_entries_again():
    desk = desk_at("snow-day", played=True)
    desk.panel.correct(0)
    desk.form.back_up()
    give(desk, "1", "", "")
    assert worded(desk.live.history[0]).text == "Mittens misses Scarf."
    assert hits(desk.live.battle) == {"Mittens": 0, "Scarf": 1}
    assert (ending_in_words(desk.live.battle), desk.live.battle.turn) == ("", 3)


def test_its_house_rule_applies_from_the_start():
    table = Table("snowball", [{"name": "Mittens", "side": "Hill"}, {"name": "Scarf", "side": "Pond"}])
    table.step("fire", unit="Mittens", target="Scarf", dice={"hit": [4]})
    assert table["Scarf"].hits == 1
    table.step("house rule", rule="packed_snow", value=True, from_start=True)
    assert table["Scarf"].hits == 2


def test_its_odds_are_those_of_the_die(cli, tmp_path):
    table = Table("snowball", [{"name": "Mittens", "side": "Hill"}, {"name": "Scarf", "side": "Pond", "hits": 1}])
    table.step("fire", unit="Mittens", target="Scarf", dice={"hit": [1]})
    write_battle(tmp_path / "throw.battle", table.history)
    assert cli("odds", tmp_path / "throw.battle", "--json").json == {
        "hit": 0.5,
        "kill": 0.5,
        "marked": {"hits": {"0": 0.5, "1": 0.5}},
    }


def test_its_sheets_print(cli, tmp_path):
    assert cli("print", "snow-day", "-o", tmp_path / "sheets.pdf").status == 0
    mittens, scarf = checked_pages(tmp_path / "sheets.pdf")
    assert "Mittens" in mittens and "Aim\n3" in mittens
    assert "Scarf" in scarf and "Hits 2 marked of 2" in scarf


def test_its_report_prints(qapp, tmp_path):
    write_pdf(tmp_path / "report.pdf", report_pages(played("snow-day").history, "Snow day"), "a4", title="Snow day")
    first, story = checked_pages(tmp_path / "report.pdf")
    assert VICTORY in first and "Out of action in turn 2, by Mittens" in first
    assert "2 hits in 2 attacks where 1.3 were expected" in first
    assert "Mittens Scarf 2 2 2 yes" in story


@pytest.mark.parametrize("table", ["kids.csv", "kids.xlsx"])
def test_its_design_goes_through_a_spreadsheet(cli, tmp_path, table):
    assert cli("export", "Pitcher", "-o", tmp_path / table).status == 0
    assert cli("import", tmp_path / table, "-o", tmp_path).status == 0
    assert read_listing(tmp_path / "pitcher.toml", BUILT_IN).design == BUILT_IN.design("snowball", "Pitcher")


def test_its_survivors_are_saved_as_a_force(tmp_path):
    desk = desk_at("snow-day")
    throw(desk, "Mittens", "Scarf", "3")
    force = survivors(desk.live.battle, "Pond")
    write_force(tmp_path / "pond.toml", files_for("snowball"), "Pond", list(force.units.values()))
    assert hits(played(tmp_path / "pond.toml").history.battle) == {"Scarf": 1}


def test_a_unit_joins_from_a_design_with_changes_of_its_own():
    table = Table("snowball", [{"name": "Mittens", "side": "Hill"}])
    table.step("add", units=[{"name": "Ace", "side": "Pond", "design": "pitcher", "warmth": 5}])
    assert (table["Ace"].aim, table["Ace"].warmth) == (2, 5)


def test_its_scenario_is_scored_and_ends_on_time(tmp_path):
    kids = [{"name": "Mittens", "side": "Hill"}, {"name": "Scarf", "side": "Pond", "arrives": 2, "hidden": True}]
    table = Table("snowball", kids, turns=2, objectives=[{"name": "The fort", "points": 3}])
    write_scenario(tmp_path / "fort.toml", files_for("snowball"), "Fort", table.battle, {})
    desk = desk_at(tmp_path / "fort.toml")
    assert desk.live.battle.units == table.battle.units and desk.live.battle.unit(2).is_hidden
    desk.next_phase()
    give(desk, "Nobody")
    desk.play(Arrive(units=(2,)))
    desk.next_phase()
    give(desk, "Pond", "yes", "yes")
    assert {side: tally.points for side, tally in tallies(desk.live.battle).items()} == {"Hill": 0, "Pond": 3}
    assert ending_in_words(desk.live.battle) == "The game is over: victory to Pond, by 3 points to 0."


def test_time_is_called_from_the_window(start):
    player = start("snow-day")
    player.menu("Battle", "Call time")
    assert ending_in_words(player.battle) == "The game is over, and it is a draw."


def test_a_phone_throws_its_own_dice(start):
    player = start("snow-day")
    hill = Seated(PhoneTable(player.live, BUILT_IN), "Hill")
    assert (hill.labels("Unit"), hill.labels("Target")[0]) == (["Mittens"], "Scarf")
    hill.go()
    hill.answer(3)
    assert hits(player.battle) == {"Mittens": 0, "Scarf": 1}


def test_a_phone_gives_up(start):
    player = start("snow-day")
    table = PhoneTable(player.live, BUILT_IN)
    hill, pond = Seated(table, "Hill"), Seated(table, "Pond")
    assert not pond.send(do="press", button=pond.view["give_up"][0]["name"])
    while phone := next((each for each in (hill, pond) if each.questions), None):
        assert not phone.answer(phone.questions[0]["options"].index("yes"))
    assert ending_in_words(player.battle) == "The game is over: victory to Hill, since Pond surrendered."


def test_it_is_played_edited_corrected_and_reopened_in_the_window(start):
    player = start("snow-day")
    player.press("Ctrl+F")
    player.type("mit\tsca\n\n3\n")
    assert hits(player.battle) == {"Mittens": 0, "Scarf": 1}
    player.press("Ctrl+K")
    player.choose("It hits", "no")
    player.click("Continue")
    player.click("Apply correction")
    assert hits(player.battle) == {"Mittens": 0, "Scarf": 0}
    player.show_sheet("Scarf")
    player.edit("hits", "2")
    player.click("End turn")
    assert ending_in_words(player.battle) == VICTORY
    ended = player.battle
    player.close_window()
    assert start(None).battle == ended


def test_its_example_plays_under_the_guide(start):
    player = start("snow-day")
    player.click("Play all steps")
    assert ending_in_words(player.battle) == VICTORY
