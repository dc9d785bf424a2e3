"""What the window does for any game, tested over each."""

from typing import NamedTuple

import pdfplumber
import pytest
from reading import worded
from table import played

from recordsheet.files.games import files_for
from recordsheet.games import game_keys, title_of
from recordsheet.play.desks.news import what_is_wanted


class Shot(NamedTuple):
    """Keys that begin a shot in the example, keys that end it, and what its trail and rulings are called."""

    begin: str
    end: str
    first_roll: str
    miss: str
    ruling: str


SHOTS = {
    "shellshock": Shot("pb\tm2\t\t23\n53\n", "111\n", "To hit, 2d10: 5 and 3. 8: HVC hits", "2 2", "HVC hits"),
    "ultracombat": Shot("nco\ts22\n5\n", "3\n", "To hit, 1d20: AK12 5. 1 hit on 14 or less", "19", "AK12 die 1 hits"),
}


@pytest.fixture(params=game_keys())
def game(request):
    return request.param


@pytest.fixture
def player(start, game):
    player = start(files_for(game).example)
    player.press("Ctrl+F")
    return player


def harm(player):
    return [player.history.game.summary(unit) for unit in player.battle.units.values()]


def test_undo_and_redo_take_a_whole_attack_and_outlast_a_restart(player, start, game):
    player.type(SHOTS[game].begin + SHOTS[game].end)
    after = player.battle
    player.press("Ctrl+Z")
    assert player.battle == player.history.start
    player.window.close()
    again = start(None)
    again.click("Redo")
    assert again.battle == after != again.history.start
    again.click("Undo")
    assert again.battle == again.history.start


def test_a_half_finished_attack_is_in_the_file_before_any_close(player, start, game, tmp_path):
    player.type(SHOTS[game].begin)
    crashed = tmp_path / "crashed.battle"
    crashed.write_bytes(player.path.read_bytes())
    player.type(SHOTS[game].end)
    again = start(crashed)
    again.type(SHOTS[game].end)
    assert (again.battle, len(again.history)) == (player.battle, 1)


def test_undo_sets_a_half_finished_attack_aside_and_redo_brings_it_back(player, game):
    player.type(SHOTS[game].begin)
    dice = player.form.answers
    player.press("Ctrl+Z")
    assert not player.form.under_way
    player.press("Ctrl+Shift+Z")
    assert player.form.answers == dice


def test_an_entry_is_corrected_or_struck_out_and_either_is_undone(player, game):
    shot = SHOTS[game]
    player.type(shot.begin + shot.end)
    hit = player.battle
    player.press("Ctrl+K")
    player.click(shot.first_roll)
    player.type(f"{shot.miss}\n\n\n")
    assert not player.history[0].facts["hit"]
    player.press("Ctrl+Z")
    assert player.battle == hit
    player.click_entry(worded(player.history[0]).text)
    player.click("Strike out")
    player.click("Apply correction")
    assert (player.battle, player.history[0].struck) == (player.history.start, True)


def test_a_past_result_is_overruled(player, game):
    shot = SHOTS[game]
    player.type(shot.begin + shot.end)
    before = harm(player)
    player.press("Ctrl+K")
    player.choose(shot.ruling, "no")
    player.click("Continue")
    player.click("Apply correction")
    assert "by ruling" in worded(player.history[0]).text
    assert harm(player) != before


def test_an_entry_opens_to_its_working_and_the_sheets_as_they_stood(player):
    player.click("Play all steps")
    position = next(place for place, entry in enumerate(player.history) if entry.action["do"] == "fire")
    player.click_entry(worded(player.history[position]).text)
    assert player.sees(worded(player.history[position]).working[-1])
    then = player.history.battle_after(position + 1)
    assert player.view.sheet.battle == player.view.desk.redactor().battle(then)
    assert player.view.sheet.battle.units == then.units != player.battle.units
    player.click_box("name")
    assert player.sees("cannot be edited")
    player.press("Esc")
    assert player.view.sheet.battle == player.view.desk.redactor().battle(player.battle)


def test_the_table_display_follows_the_battle(player, game):
    player.menu("View", "Table display", "Full screen on monitor 1")
    display = player.window.tools.display
    before = display.grab().toImage()
    player.press("Ctrl+F")
    player.type(SHOTS[game].begin + SHOTS[game].end)
    assert display.isFullScreen()
    assert (display.view.result.result, what_is_wanted(display.view)) == (
        worded(player.history[0]).result,
        player.view.bar.prompt.text(),
    )
    assert display.grab().toImage() != before


def test_the_guide_explains_every_step_and_reaches_the_published_ending(player, game):
    script = player.view.script
    player.menu("Help", "Guided examples", title_of(game))
    told = ""
    for _ in range(300):
        if player.view.guide.running:
            told += player.view.story.label.text()
            player.click("Next")
    assert all(step.say in told for step in script.steps)
    assert player.battle == played(files_for(game).example).history.battle


def test_a_few_presses_of_next_finish_the_first_shot(player, game):
    player.click("Step through it")
    for _ in range(8):
        player.click("Next")
    assert any(player.live.game.is_attack(entry.action) for entry in player.history)


def test_a_newcomer_goes_back_in_the_guide_or_takes_over(player, game):
    player.click("Step through it")
    player.click("Next")
    played = len(player.history)
    player.click("Back")
    assert len(player.history) == played - 1 and player.view.guide.running
    player.edit("name", "Mine")
    assert player.sees("You have taken over")


def test_the_assumptions_are_all_on_one_screen(player):
    player.menu("Battle", "Assumptions…")
    assert all(player.sees(one.rule) and player.sees(one.otherwise) for one in player.history.game.assumptions)
    player.click("Cancel")


def test_a_club_saves_its_house_rules_as_the_default(player, game):
    rule = player.history.game.house_rules[0]
    player.menu("Battle", "House rules…")
    player.click(rule.title)
    player.click("Save as our default")
    player.click("Cancel")
    assert not getattr(player.battle.house_rules, rule.key)
    player.menu("File", "New battle", title_of(game))
    assert getattr(player.battle.house_rules, rule.key)


def test_one_side_is_previewed_and_saved_as_a_pdf(player, tmp_path):
    side, other = player.battle.sides()[:2]
    player.press("Ctrl+P")
    player.choose("Which", f"Side: {side}")
    player.click("Letter")
    previewed = len(player.top.preview.canvas.pages)
    player.click("Save as PDF…")
    player.give_file(tmp_path / "side.pdf")
    with pdfplumber.open(tmp_path / "side.pdf") as pdf:
        text = " ".join(page.extract_text() for page in pdf.pages)
        assert (len(pdf.pages), pdf.pages[0].width) == (previewed, 612)
    assert side in text and f" {other}\n" not in text


def test_pages_go_to_a_printer(player, tmp_path, a_printer):
    player.press("Ctrl+P")
    previewed = len(player.top.preview.canvas.pages)
    player.click("Print…")
    (dialog,) = player.dialogs()
    dialog.printer().setOutputFileName(str(tmp_path / "spool.pdf"))
    dialog.done(dialog.DialogCode.Accepted)
    with pdfplumber.open(tmp_path / "spool.pdf") as pdf:
        assert len(pdf.pages) == previewed


def test_a_first_start_opens_the_example_and_offers_the_rest(start):
    player = start(None)
    assert len(player.battle.units) == 7
    assert player.find("New battle") and player.find("Open…")


def test_save_as_moves_play_to_the_new_file_and_recent_leads_back(player, game, tmp_path):
    player.menu("File", "Save as…")
    player.give_file(tmp_path / "club night.battle")
    player.press("Ctrl+F")
    player.type(SHOTS[game].begin + SHOTS[game].end)
    saved = player.battle
    player.press("Ctrl+N")
    player.menu("File", "Recent", "club night.battle")
    assert player.battle == saved
