"""Whatever is typed in the dice box counts, whichever button or key comes next."""

import pytest
from PySide6.QtWidgets import QCheckBox

from recordsheet.ui.dice import habit

WAYS = ["Roll this", "Roll all", "Ctrl+R", "Use these"]


def go(player, way):
    (player.press if way == "Ctrl+R" else player.click)(way)


@pytest.fixture
def aimed(player):
    player.type("pbm223")
    player.tab_to("Dice")
    return player


@pytest.fixture
def correcting(player):
    player.click("Play all steps")
    player.click_entry("Prescott B's pilot hits")
    player.click("Correct")
    player.click("To hit, 2d10: 5 and 3. 8: HVC hits")
    return player


@pytest.mark.parametrize("way", WAYS)
def test_a_typed_miss_ends_the_shot_and_nothing_else_is_rolled(aimed, way):
    aimed.type("1 2")
    go(aimed, way)
    (entry,) = aimed.history
    assert (entry.answers.values, entry.answers.rolled) == ({"hit:1": 1, "hit:2": 2}, ())
    assert not aimed.form.under_way


@pytest.mark.parametrize(("way", "rolls_on"), list(zip(WAYS, [False, True, True, False], strict=True)))
def test_only_roll_all_goes_on_from_a_typed_hit(aimed, way, rolls_on):
    aimed.type("9 1")
    go(aimed, way)
    answers = aimed.history[0].answers if len(aimed.history) else aimed.form.answers
    assert {key: face for key, face in answers.values.items() if key not in answers.rolled} == {"hit:1": 9, "hit:2": 1}
    assert bool(answers.rolled) is rolls_on


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(("typed", "why"), [("5 x", "is not a die"), ("5", "takes 2 dice"), ("5 11", "cannot show 11")])
def test_what_cannot_be_read_stops_the_roll_however_often_it_is_asked_for(aimed, way, typed, why):
    aimed.type(typed)
    for _ in range(2):
        go(aimed, way)
        assert aimed.sees(why)
        assert (aimed.find("Dice").text(), aimed.form.answers.values, len(aimed.history)) == (typed, {}, 0)


def test_roll_all_stops_after_typed_dice_at_a_roll_that_the_defender_may_withhold(player):
    player.type("bulldog\tm2\tf\t8")
    boxes = next(c for row in player.form.view().rows for c in row.controls if c.label == "Bolo missile")
    player.click(player.panel.rows.field(boxes.id).findChild(QCheckBox))
    player.tab_to("Dice")
    player.type("9 9")
    player.click("Roll all")
    assert player.sees("for the PAM pod")
    assert player.form.answers.rolled == ()


def test_a_number_that_reads_two_ways_is_asked_about_first(aimed):
    habit.remember("")
    aimed.type("12")
    aimed.click("Roll all")
    assert not aimed.form.under_way
    aimed.click("Dice 1 and 2 (D)")
    assert aimed.history[0].answers.values == {"hit:1": 1, "hit:2": 2}


@pytest.mark.parametrize("way", ["Roll this", "Continue", "Ctrl+R", "Use these"])
def test_a_roll_that_is_typed_again_in_a_correction_counts(correcting, way):
    correcting.type("2 3")
    go(correcting, way)
    answers = correcting.live.under_way[correcting.view.desk.dice.pending_id].answers
    assert (answers.values["hit:1"], answers.values["hit:2"], answers.rolled) == (2, 3, ())


def test_roll_this_throws_again_a_roll_that_was_not_typed_over(correcting):
    correcting.click("Roll this")
    assert {"hit:1", "hit:2"} <= set(correcting.form.answers.rolled)


@pytest.mark.parametrize("way", WAYS[1:])
def test_dice_typed_for_a_later_entry_count_and_the_correction_waits_to_be_read(correcting, way):
    published = correcting.battle
    correcting.type("2 3\n\n5 7")
    go(correcting, way)
    assert correcting.sees("Front armor: 40 → 60")
    correcting.press("Ctrl+R")
    assert correcting.battle == published
    (answers,) = correcting.history.bookmark.pending[0].correcting.later.values()
    assert (list(answers.values.values())[-2:], answers.rolled) == ([5, 7], ())


def test_typed_dice_outlast_a_range_that_is_rubbed_out_and_typed_again(aimed):
    aimed.type("1 2")
    aimed.tab_to("Range")
    aimed.press("Ctrl+A", "Del")
    aimed.type("20")
    aimed.click("Roll all")
    assert aimed.history[0].answers.values == {"hit:1": 1, "hit:2": 2}


def test_typed_dice_outlast_a_look_at_an_earlier_roll(aimed):
    aimed.type("5 3\n4 6")
    aimed.press("Up", "Esc")
    assert aimed.find("Dice").text() == "4 6"


def test_typed_dice_outlast_a_change_of_weapons(start):
    player = start("pisky")
    player.press("Ctrl+F")
    player.type("lgt\t")
    player.tab_to("Dice")
    player.type("6 17")
    ticket = player.form.prompt().ticket
    player.press("Ctrl+1")
    assert player.form.prompt().ticket != ticket
    assert player.find("Dice").text() == "6 17"


def test_dice_typed_where_none_are_wanted_stop_the_action(start):
    player = start("pisky")
    player.press("Ctrl+M")
    player.tab_to("Dice")
    player.type("5\n")
    player.press("Ctrl+R")
    assert player.sees("No dice are wanted now") and len(player.history) == 0
    player.press("Del", "Ctrl+R")
    assert len(player.history) == 1
