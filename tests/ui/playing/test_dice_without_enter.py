"""A roll goes on without Enter only when it can mean nothing else, and Enter from habit rolls nothing."""

import pytest

from recordsheet.engine.dice.requests import Answers, Roll, dice
from recordsheet.engine.dice.typed_dice import is_whole
from recordsheet.text.messages import say
from recordsheet.ui.dice import habit


def roll(count, sides, **more):
    return Roll("hit", say("Hit"), "", dice("hit", count, sides), **more)


@pytest.mark.parametrize(
    ("asked", "whole", "unfinished"),
    [
        (roll(2, 10, open_ended=True), ["53", "5 3", "10 5 3"], ["5", "51", "5 1", "10", "50", "103", "=53", "5 11"]),
        (roll(3, 6), ["465", "4 6 1"], ["46", "467", "4651"]),
        (roll(1, 100), ["23", "11", "99"], ["2", "10", "0"]),
        (roll(2, 20), ["6 17", "6 3", "2 20"], ["6 1", "6 2", "63", "17"]),
        (roll(1, 20, later=dice("next", 1, 20)), ["15 4"], ["15"]),
    ],
)
def test_dice_are_whole_when_no_further_key_could_belong_to_them(asked, whole, unfinished):
    assert [text for text in whole + unfinished if is_whole(asked, text, Answers())] == whole


@pytest.fixture
def aimed(player):
    player.type("pbm223\n")
    return player


def test_enter_from_habit_rolls_nothing_and_a_second_one_does(aimed):
    aimed.type("53")
    assert aimed.sees("Taken: 5 and 3")
    aimed.type("\n")
    assert aimed.form.answers.values == {"hit:1": 5, "hit:2": 3}
    aimed.type("\n")
    assert len((aimed.history[0] if len(aimed.history) else aimed.form).answers.rolled) == 3


def test_the_dice_that_end_a_shot_wait_for_enter(aimed):
    aimed.type("22")
    assert (len(aimed.history), aimed.find("Dice").text()) == (0, "22")


@pytest.mark.parametrize(("known", "typed"), [("", "19"), ("", "29"), (habit.TOTALS, "53"), (habit.TOTALS, "9")])
def test_what_may_be_a_total_waits_for_enter(aimed, known, typed):
    habit.remember(known)
    aimed.type(typed)
    assert not aimed.form.answers.values


def test_mending_an_earlier_die_waits_for_enter(aimed):
    aimed.type("x 3")
    aimed.press("Home", "Del")
    aimed.type("5")
    assert (aimed.form.answers.values, aimed.find("Dice").text()) == ({}, "5 3")


def test_a_chit_waits_for_initials_and_a_digit_begins_the_next(player):
    player.press("Ctrl+I")
    player.type("3")
    assert player.sees("Next: Prescott A") and not player.form.answers.values
    player.type("w\n24")
    given = player.form.answers.values
    assert (given["chits:1"], given["place:1"], given["chits:2"]) == (3, player.unit("Wallace").id, 2)
    assert player.find("Dice").text() == "4"


def test_dice_that_are_typed_in_the_guide_reach_the_dice_box(player):
    player.click("Step through it")
    while player.form.advisor.id != "fire":
        player.click("Next")
    player.type("53\n")
    assert player.form.answers.values == {"hit:1": 5, "hit:2": 3} and not player.form.answers.rolled
    player.type("4652357\n")
    assert player.view.guide.running and player.history[-1].facts["internal"] == 13
