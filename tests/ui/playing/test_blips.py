"""Hidden deployment at a shared laptop, with two phones beside it."""

import json
import re
from pathlib import Path

import pytest
from phone_client import Seated
from searching import as_text, everything_at, roster, words_in
from secret_games import script_for

from recordsheet import games
from recordsheet.cli import main
from recordsheet.engine.actions.blips import Conceal
from recordsheet.engine.actions.edits import Edit
from recordsheet.engine.actions.results import Trouble
from recordsheet.engine.state.viewer import PUBLIC
from recordsheet.files.disk import resource
from recordsheet.files.library.library import BUILT_IN
from recordsheet.games.shellshock.rules.movement import Move
from recordsheet.games.ultracombat.rules.orders import Order
from recordsheet.play.desks.view import UnitView
from recordsheet.play.games import UnitSummary
from recordsheet.sheets.games import pages_of, sheets_for
from recordsheet.ui.battle.unit_card import unit_card
from recordsheet.web.table.table import Table

pytestmark = pytest.mark.slow

GAMES = ["shellshock", "ultracombat"]
GAME_FILES = sorted(path.stem for path in Path(resource("written")).glob("scenarios/*.toml"))


def with_baker_unseen(folder, game):
    path = script_for(folder, game)
    path.write_text(path.read_text().replace('name = "Baker"', 'name = "Baker"\nunseen = true'))
    return str(path)


@pytest.mark.parametrize("game", GAMES)
def test_the_editor_and_the_unit_menu_make_blips_and_reveal_them(start, tmp_path, game):
    player = start(script_for(tmp_path, game))
    player.menu("Battle", "Scenario…")
    player.click("Reserves")
    player.click("Bravo is unseen")
    player.click("Apply")
    assert roster(player)[-2:] == ["Baker", "Blip 1"]
    player.show_sheet("Baker")
    player.menu("Unit", "Put it under a blip")
    assert roster(player)[-2:] == ["Blip 1", "Blip 2"]
    assert "Baker" not in everything_at(player.view.desk)
    player.view.desk.show_unit(player.unit("Baker").id)
    player.menu("Unit", "Save it to the library")
    assert player.sees("Blip 2 is covered")
    player.menu("Unit", "Reveal it")
    assert roster(player)[-2:] == ["Baker", "Blip 1"]


def test_a_side_uncovers_its_blip_to_move_it_and_it_is_covered_again(start, tmp_path):
    player = start(with_baker_unseen(tmp_path, "shellshock"))
    desk = player.view.desk
    desk.begin("move", unit="Blip 1")
    player.settle()
    player.press("Return")
    assert not len(player.history)
    player.click("Show those of South")
    assert player.sees("Blip 1 is Baker")
    assert "Baker" not in as_text(desk.view(PUBLIC))
    desk.begin("move", speed=3).go_on()
    player.settle()
    assert player.unit("Baker").speed == 3
    assert "Baker" not in everything_at(desk)
    assert player.sees("Blip 1 has had its move.")


@pytest.mark.parametrize(("game", "seen"), [("shellshock", "Moved"), ("ultracombat", "Activated")])
def test_the_enemy_sees_that_a_blip_has_had_its_go(start, tmp_path, game, seen):
    player = start(with_baker_unseen(tmp_path, game))
    table, baker = Table(player.live, BUILT_IN), player.unit("Baker").id
    north = Seated(table, "North")
    assert north.unit("Blip 1")["status"] == "Unseen"
    player.live.play(Move(unit=baker, speed=1) if game == "shellshock" else Order(unit=baker, order="move"))
    assert north.unit("Blip 1")["status"] == f"Unseen · {seen}"
    table.leave()


def card_words(summary, role, width):
    card = unit_card(UnitView(1, "Baker", summary, "", role), "ink", lambda *_: [], width, 40)
    return [box.text for box in card]


def test_a_blip_that_acts_keeps_its_number_on_its_card(qapp):
    summary = UnitSummary("ba", "Blip 2 · Active, 3 AP", blip="Blip 2")
    assert "Acting · Blip 2" in card_words(summary, "Acting", 222)


def test_a_count_of_more_troubles_does_not_read_as_a_modifier(qapp):
    troubles = [Trouble(text, "bad") for text in ("Pinned", "Tests at 4", "1 of 4 down", "1 suppression")]
    told = {card_words(UnitSummary("ba", "", troubles), "", width)[4] for width in range(150, 300, 5)}
    assert "Pinned, Tests at 4, 2 more" in told and not any("+" in text for text in told)


def test_a_phone_fires_blind_and_all_see_the_blip_lifted_before_the_dice(start, tmp_path):
    player = start(with_baker_unseen(tmp_path, "shellshock"))
    table = Table(player.live, BUILT_IN)
    north, south = Seated(table, "North"), Seated(table, "South")
    assert south.unit("Baker")["status"].startswith("Blip 1")
    north.aim("Alpha", "Blip 1", "1")
    assert "it is revealed once you go on" in north.view["form"]["says"]
    assert north.view["form"]["warnings"] == ["Blip 1 has not been spotted."]
    assert table.odds_question(north.seat) is None
    assert not north.go()
    assert north.unit("Baker") and north.questions
    assert "Baker" in roster(player)
    assert not north.view["under_way"][0]["can_cancel"]
    table.leave()


def test_the_enemy_is_not_shown_the_dice_of_a_blips_move(start, tmp_path):
    player = start(with_baker_unseen(tmp_path, "shellshock"))
    table = Table(player.live, BUILT_IN)
    north, south = Seated(table, "North"), Seated(table, "South")
    south.show("Move")
    assert not any(
        [south.choose("Unit", "Baker"), south.fill("Speed", "9"), south.fill("Turns after", "1 1"), south.go()]
    )
    assert south.questions
    for shown in (north.view, player.view.desk.view()):
        assert "Blip 1 is at work" in as_text(shown)
        assert not any(word in as_text(shown) for word in ("Baker", "slip", "early turn"))
    player.view.desk.take_up(player.view.desk.view().under_way[0].id)
    assert not any(word in as_text(player.view.desk.view()) for word in ("Baker", "slip", "early turn"))
    table.leave()


def test_a_blips_dice_at_the_end_of_a_turn_wait_for_its_side_to_uncover_it(start):
    player = start("high-beacon")
    skua = player.unit("Skua").id
    player.live.play(Edit(unit=skua, field="sheet.fires", text="3"))
    player.live.play(Conceal(unit=skua))
    player.menu("Battle", "End turn")
    assert player.sees("Blip 1 is at work") and not player.sees("3d6")
    player.click("Show those of League")
    assert player.sees("3d6") and "3d6" not in as_text(player.view.desk.view(PUBLIC))
    player.type("1 2 3\n")
    assert player.sees("Who scores")
    table = Table(player.live, BUILT_IN)
    thrown = [len(Seated(table, side).view["under_way"][0]["thrown"]) for side in ("Crown", "League")]
    assert thrown == [0, 1]
    table.leave()
    for _ in player.battle.scenario.objectives:
        if player.battle.turn == 1:
            player.press("Return")
    assert player.battle.turn == 2 and player.unit("Skua").unseen
    assert "Skua" not in everything_at(player.view.desk)


@pytest.mark.parametrize("name", [*GAME_FILES, "snowball"])
def test_every_game_can_put_a_unit_under_a_blip(start, name, monkeypatch):
    monkeypatch.setitem(games.PACKAGES, "snowball", "snowball")
    folder = Path(__file__).parents[2] / "snowball" if name == "snowball" else Path(resource("written"))
    player = start(folder / "scenarios" / f"{name.replace('snowball', 'snow-day')}.toml")
    desk, table = player.view.desk, Table(player.live, BUILT_IN)
    first, *_, unit = (each for each in player.battle.units.values() if not each.reserve)
    player.live.play(Edit(unit=unit.id, field="name", text="Skulker"))
    desk.show_unit(unit.id)
    player.menu("Unit", "Put it under a blip")
    enemy = Seated(table, first.side)
    assert enemy.unit("Blip 1")["status"] == "Unseen"
    assert not table.sheet(enemy.seat, enemy.unit("Blip 1")["id"], 360).figures
    assert "Skulker" not in everything_at(desk) + as_text(enemy.view)
    attack = player.live.game_play.advisors[0].id
    desk.begin(attack, unit=first.name, target="Blip 1")
    assert desk.form.odds_question() is None
    assert "revealed once you go on" in desk.form.sealed
    table.leave()


@pytest.mark.parametrize("game", GAMES)
def test_paper_and_the_command_line_show_only_the_number(start, tmp_path, capsys, game):
    path = with_baker_unseen(tmp_path, game)
    player = start(path)
    battle = player.view.desk.shown_battle
    pages = [page for part in sheets_for(game).kit.values() for page in part(battle)]
    pages += pages_of(game, battle, list(battle.units.values()))
    words = {box.text for page in pages for box in page}
    assert {"Blip 1", "Blip counters", "Bravo"} <= words and "Baker" not in words
    main(["play", path, "--json", "--as", "North"])
    units = json.loads(capsys.readouterr().out)["units"]
    assert units["Blip 1"] == {"markers": [], "withdrawn": False, "unseen": True, "blip": 1} and "Baker" not in units


@pytest.mark.parametrize("game", GAMES)
def test_no_dialog_names_a_unit_when_every_one_is_unseen(start, tmp_path, game):
    path = script_for(tmp_path, game)
    path.write_text(path.read_text().replace("[[units]]", "[[units]]\nunseen = true"))
    player = start(path)
    names = [unit.name for unit in player.battle.units.values()]
    player.live.play(Edit(unit=3, field="name", text="Skulker"))
    player.live.undo()
    shown = [everything_at(player.view.desk)]
    for menu in (("Battle", "Scenario…"), ("Battle", "Briefing…"), ("File", "Print…"), ("File", "Report…")):
        player.menu(*menu)
        shown.append(words_in(player.top))
        player.top.reject()
    for menu in (("View", "Whole page"), ("View", "Whole log"), ("Battle", "Forces and budget")):
        player.menu(*menu)
        shown.append(words_in(player.window))
    assert [name for name in (*names, "Skulker", "Wallace") if re.search(rf"\b{name}\b", " ".join(shown))] == []
    assert "Blip 3" in shown[0]
