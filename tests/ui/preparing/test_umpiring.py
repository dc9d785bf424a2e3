"""An umpire writes a scenario in the window and runs it there, on a laptop that the sides share."""

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel
from searching import as_text
from secret_games import FIRST, FOR_NORTH, FOR_UMPIRE, LATER, NOTES, RULES, SECOND, STORY, found_in, umpired_file

from recordsheet.engine.state.scenario import Event
from recordsheet.sheets.reports.report import report_pages

pytestmark = pytest.mark.slow


def on_screen(player):
    return found_in(" ".join(label.text() for label in player.top.findChildren(QLabel) if label.isVisible()))


def test_the_story_notes_and_events_are_written_in_the_editor(start):
    player = start("pisky")
    side = player.battle.sides()[0]
    player.menu("Battle", "Scenario…")
    player.click("Story")
    player.fill("The story", "Dawn.\nFog.")
    player.fill("Special rules", "No smoke.")
    player.click("Referee")
    player.click("Uncover this page")
    player.fill("The umpire's notes", NOTES)
    player.click("Add an event")
    player.type("soon\tA shot rings out.")
    player.choose("Who reads it", f"{side} alone")
    player.click("Apply")
    assert player.sees("Event 1: phase")
    player.find("Phase").setText("2")
    player.click("Add an event")
    player.click("Apply")
    scenario = player.battle.scenario
    assert (scenario.story, scenario.special_rules, scenario.umpire_notes) == ("Dawn.\nFog.", "No smoke.", NOTES)
    assert scenario.events == (Event(turn=2, text="A shot rings out.", side=side),)


@pytest.mark.parametrize("game", ["shellshock", "ultracombat"])
def test_events_show_as_their_turn_begins_and_the_umpire_must_ask_for_his_own(start, tmp_path, game):
    player = start(str(umpired_file(tmp_path, game)))
    player.menu("View", "Table display", "In a window")
    display = player.window.findChild(type(player.window.tools.display))
    assert on_screen(player) == {FIRST}
    player.menu("Battle", "End turn" if game == "shellshock" else "End the combat phase")
    assert on_screen(player) == found_in(display.accessibleDescription()) == {SECOND}

    player.menu("Battle", "Umpire's view…")
    assert on_screen(player) == {SECOND}
    player.click("Show every secret")
    assert on_screen(player) == {SECOND, FOR_NORTH, FOR_UMPIRE, LATER}
    player.menu("Edit", "Copy the log as text")
    assert found_in(QGuiApplication.clipboard().text()) == {FIRST, SECOND}
    assert found_in(as_text(display.view)) == {SECOND}
    player.press("Ctrl+D")
    player.type(NOTES)
    assert found_in(as_text(display.view)) == {SECOND}
    player.click("Cover the secrets")
    player.press("Ctrl+D")
    assert on_screen(player) == found_in(as_text(player.view.view)) == {SECOND}

    player.menu("Battle", "Briefing…")
    assert player.sees(STORY) and on_screen(player) == {FIRST, SECOND}
    player.click("Show the briefing of North")
    assert on_screen(player) == {FIRST, SECOND, FOR_NORTH}
    player.click("Show the umpire's notes")
    assert {NOTES, LATER} <= on_screen(player)
    player.click("Close")
    player.menu("Edit", "Undo")
    assert on_screen(player) == {FIRST}


def test_the_table_display_shows_an_event_large_and_in_the_colour_of_its_strip(start, tmp_path):
    player = start(str(umpired_file(tmp_path, "ultracombat")))
    player.menu("View", "Table display", "In a window")
    boxes = player.window.tools.display.boxes(700, 400)
    event, unit = (next(box for box in boxes if words in box.text) for words in (FIRST, "Picket"))
    assert event.size > unit.size and boxes[boxes.index(event) - 1].fill == "new"


def test_the_report_tells_the_scenarios_story_and_a_rulings_dice_once(start, tmp_path):
    player = start(str(umpired_file(tmp_path, "ultracombat")))
    player.press("Ctrl+D")
    player.type("2d6\n3 4\n")
    told = " ".join(box.text for page in report_pages(player.history, "The mill") for box in page)
    assert all(words in told for words in (STORY, RULES, "2d6 rolls 7 (3, 4)."))
    assert "Dice:" not in told and NOTES not in told


def test_a_ruling_and_loose_dice_take_a_few_keys(start, tmp_path):
    player = start(str(umpired_file(tmp_path, "ultracombat")))
    usual = player.view.view.form
    player.press("Ctrl+D")
    player.type("The wall holds\n")
    player.press("Ctrl+D")
    player.type("2d6\n3 4\n")
    assert [str(entry.text) for entry in player.history] == ["Ruling: The wall holds.", "Ruling: 2d6 rolls 7 (3, 4)."]
    assert player.view.view.form == usual


def test_the_umpires_hand_out_is_printed_only_when_it_is_chosen(start, tmp_path):
    player = start(str(umpired_file(tmp_path, "ultracombat")))
    player.menu("Battle", "Scenario…")
    player.click("Print hand-outs…")

    def words(pages):
        return found_in(" ".join(box.text for page in pages for box in page))

    assert not words(player.top._pages())
    player.choose("Which", "The umpire's, with every secret")
    assert NOTES in words(player.top._pages()) and not words(player.top.preview.canvas.pages)
    player.click("Close")
    player.settle()
    player.click("Cancel")
