from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDockWidget
from reading import worded
from table import DATA

SHOT = "pb\tm2\t\t23\n"


def test_it_shows_the_sums_before_any_die_and_rolls_nothing_by_itself(player):
    player.type(SHOT)
    assert player.sees("Energy 8 + range 1 − gunnery 3")
    assert not player.form.answers.values
    assert player.path is None


def test_a_stray_enter_rolls_nothing_that_was_not_touched(player):
    player.type(SHOT + "22\n\n\n\n")
    assert len(player.history) == 1
    assert player.sees("Nothing is chosen yet")


def test_a_die_that_cannot_be_is_refused_in_place(player):
    player.type(SHOT + "11 3\n")
    assert player.sees("A d10 cannot show 11")
    assert not player.form.answers.values


def test_the_field_shows_its_reading_before_enter(player):
    player.type(SHOT + "51")
    assert player.sees("Reads as 5 and 1")
    player.press("Backspace")
    player.type("3465")
    assert player.sees("Taken: red 4, white 6, blue 5")


def test_typed_dice_and_app_dice_mix_in_one_attack(player):
    player.type(SHOT + "53\n465\n\n")
    if not len(player.history):
        player.press("Ctrl+R")
    answers = player.history[0].answers
    assert "location" in answers.rolled and "hit:1" not in answers.rolled


def test_changing_the_range_keeps_the_dice_and_waits_for_enter(player):
    player.type(SHOT + "53\n")
    player.fill("Range", "230")
    assert (len(player.history), player.form.answers.values) == (0, {"hit:1": 5, "hit:2": 3})
    player.press("Backspace")
    assert player.sees("Roll for damage")


def test_a_total_of_22_or_more_asks_about_a_lucky_shot(player):
    player.type(SHOT + "=22\n")
    assert player.sees("Were both first dice 10?")
    player.type("y\n111\n")
    if not len(player.history):
        player.press("Ctrl+R")
    assert "lucky shot" in worded(player.history[0]).text


def test_the_defender_can_change_his_pam_shots_on_the_spot(player):
    player.type("bu\tm2\t\t8")
    player.press("Ctrl+2")
    player.type("\n99\n")
    player.choose("PAM shots", "1")
    player.type("8\n111\n")
    assert player.unit("Mason #2").activity.kreigs_spent == 2


def test_damage_shows_on_the_sheet_as_it_lands_and_cancel_drops_it(player):
    player.type(SHOT + "53\n465\n")
    assert player.boxes("armor.front")[0].text == "130"
    player.click("Cancel")
    assert player.boxes("armor.front")[0].text == "150"
    player.press("Ctrl+Shift+Z")
    assert player.sees("Roll the location")


def test_a_broken_rule_is_a_warning(player):
    player.type("pb\tm2\t\t5\n")
    assert not player.sees("Warning")
    player.press("Ctrl+3")
    assert player.sees("Warning: Indirect fire needs a range of 12")
    player.type("22\n")
    assert worded(player.history[0]).warnings


def test_a_result_can_be_overruled_with_a_note(player):
    player.type(SHOT + "53\n465\n")
    player.click("Overrule")
    player.choose("Internal damage", "none")
    player.fill("Note", "behind a wall")
    player.click("Apply")
    assert worded(player.history[0]).text.endswith("(by ruling: behind a wall).")
    assert not player.unit("Mason #2").damage.crossed


def test_one_key_holds_fire_for_a_crewman_or_a_unit(player):
    player.press("F3")
    assert player.unit("Mason #1").seats_to_fire() == [2, 3]
    player.press("F4", "F4")
    assert [unit.name for unit in player.battle.to_fire()][:2] == ["Wallace", "Prescott A"]


def test_a_blank_figure_is_asked_for_and_goes_on_the_sheet(player):
    player.show_sheet("Mason #2")
    player.edit("design.shock", "")
    player.press("Ctrl+F")
    player.type(SHOT + "53\n111\n")
    assert player.sees("Mason #2's Shock Threshold")
    player.type("31\n")
    assert player.unit("Mason #2").design.shock == 31


def test_under_phased_combat_a_destroyed_unit_gets_a_warning_at_once(player):
    player.menu("Battle", "House rules…")
    player.click("Phased Combat")
    player.click("Apply")
    player.press("Ctrl+F")
    player.type("w\tbi\t\t\n=9\n333\n")
    assert not player.unit("Bison").in_play
    player.type("bi\tw\t\t20\n")
    assert player.sees("Bison is out of play")


def test_the_dialog_floats_and_still_works(player):
    player.menu("View", "Float or dock the dice panel")
    dock = player.view.dock

    def press(keys):
        """Qt routes the key, so it arrives only if the floating panel really has the caret."""
        combination = QKeySequence(keys)[0]
        QTest.keyClick(QApplication.focusWindow(), combination.key(), combination.keyboardModifiers())
        player.settle(activate=False)

    press("Ctrl+F")
    assert QApplication.activeWindow() is dock
    for character in SHOT + "22\n":
        press({"\t": "Tab", "\n": "Return"}.get(character, character))
    assert dock.isFloating()
    assert len(player.history) == 1
    press("Ctrl+Z")
    assert len(player.history) == 0
    for pane in (player.view.roster, player.view.sheet, dock):
        press("F6")
        assert pane.isAncestorOf(QApplication.focusWidget())
    player.menu("View", "Float or dock the dice panel")
    assert not dock.isFloating()


def test_a_floating_panel_with_the_caret_goes_with_its_battle(player):
    player.menu("View", "Float or dock the dice panel")
    player.view.show_form("fire")
    player.settle(activate=False)
    player.window.opener.new_battle("shellshock")
    player.settle()
    assert [dock.isFloating() for dock in player.window.findChildren(QDockWidget)] == [False]


def test_a_script_opens_at_its_set_up_and_offers_its_steps(start):
    player = start(DATA / "skirmish.toml")
    assert len(player.history) == 0
    player.click("Play all steps")
    assert player.unit("Brock").armor("left") == 56


def test_dice_typed_straight_after_a_shot_go_to_the_next_one(player):
    player.type(SHOT + "22\n22\n")
    assert [entry.action["seat"] for entry in player.history] == [1, 2]


def test_a_number_typed_while_the_range_is_blank_is_the_range(player):
    player.type("14\n22\n")
    assert player.history[0].action["range"] == 14
