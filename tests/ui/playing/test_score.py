"""The score, the questions at a turn's end, reserves and calling time, through the window."""

import re

import pytest
from reading import worded

from recordsheet.engine.reports.posting import summary_as_markdown
from recordsheet.engine.state.score import winner

OBJECTIVES = """
turns = 2
objectives = [
    { name = "Ford", points = 2, each_turn = true },
    { name = "Mill", points = 5, side = "South", secret = true },
]
"""
ARMOR = """game = "shellshock"
units = [
    { name = "Wallace", side = "North", design = "Wallace" },
    { name = "Bison", side = "South", design = "Bison-GP" },
    { name = "Prescott", side = "South", design = "Prescott-9t", arrives = 2 },
]"""
FOOT = """game = "ultracombat"
units = [
    { name = "Alpha", side = "North", figures = ["M4", "M4"] },
    { name = "Bravo", side = "South", figures = ["M4", "M4"] },
]"""


@pytest.fixture
def scenario(start, tmp_path):
    def begin(units):
        (tmp_path / "ford.toml").write_text(units + OBJECTIVES)
        return start(tmp_path / "ford.toml")

    return begin


def score(player):
    return [side.standing.points for side in player.view.view.sides]


@pytest.mark.parametrize("units", [ARMOR, FOOT])
def test_each_turn_ends_by_asking_who_holds_what_and_secret_points_count_at_the_end(scenario, units):
    player = scenario(units)
    assert player.view.bar.turn.text().endswith("1 of 2")
    player.press("Ctrl+E")
    assert player.sees('Who scores "Ford"?')
    player.type("nor\n")
    assert player.sees("Who scores secret objective 1 of South?")
    player.type("s\n")
    assert score(player) == ["2 points", "0 points"] and not player.sees("Mill")
    player.press("Ctrl+E")
    player.type("nor\n")
    assert player.sees("North: Is the game over?") and not player.sees("Mill")
    player.type("y\ny\n")
    assert score(player) == ["4 points", "5 points"] and winner(player.battle) == "South"
    assert "victory to South, by 5 points to 4.**\n\n- North: 4 points" in summary_as_markdown(player.history, "Ford")
    player.press("Ctrl+Z")
    assert score(player) == ["2 points", "0 points"] and not player.battle.is_over


@pytest.mark.parametrize("units", [ARMOR, FOOT])
def test_an_objective_is_scored_by_hand_and_time_is_called(scenario, units):
    player = scenario(units)
    player.press("Ctrl+G")
    player.click("Score it")
    assert score(player) == ["2 points", "0 points"]
    player.menu("Battle", "Call time")
    player.type("\ny\ny\n")
    assert player.view.view.result.result.headline == "Game over: victory to North"


def test_a_reserve_is_offered_when_its_turn_comes(scenario):
    player = scenario(ARMOR)
    assert player.view.view.unit("Prescott").summary.status == "Arrives from turn 2"
    player.press("Ctrl+E")
    player.type("\n\n")
    assert player.view.view.stage.prompt.startswith("Prescott may arrive.")
    player.click("Bring on Prescott")
    assert player.unit("Prescott").in_play and not worded(player.history[-1]).warnings


def test_a_turn_does_not_end_under_a_half_rolled_shot(start):
    player = start()
    player.type("pbm223\n99\n")
    player.press("Ctrl+E")
    assert player.battle.turn == 1 and player.sees("Dice are still under way in Fire")
    player.press("Ctrl+R")
    assert player.history[-1].moment.number == 1 and player.history[-1].action["do"] == "fire"


def test_the_latest_entrys_warning_stays_in_view(start):
    player = start()
    player.press("Ctrl+M")
    player.type("99\n")
    assert worded(player.history[-1]).warnings[0] in player.view.view.besides and player.view.view.besides_warns


def test_roll_all_by_its_key_rolls_a_shot_that_is_being_inserted(start):
    player = start()
    player.type("pbm223\n22\n")
    player.press("F7")
    player.click_entry("Prescott B")
    player.menu("Edit", "Insert a forgotten shot")
    player.type("biw5\n")
    player.press("Ctrl+R")
    assert "hit:1" in player.view.desk.dice.answers.values


@pytest.mark.parametrize("units", [ARMOR, FOOT])
def test_enter_alone_does_not_change_the_final_score(scenario, units):
    player = scenario(units)
    for typed in ("nor\ns\n", "nor\ny\ny\n"):
        player.press("Ctrl+E")
        player.type(typed)
    final = score(player)
    player.press("Ctrl+G")
    assert player.battle.is_over and player.view.view.form == "score"
    player.type("\n\n\n")
    assert score(player) == final and player.sees("Enter alone does nothing here")
    player.click("Score it")
    assert score(player) != final


@pytest.mark.parametrize("units", [ARMOR, FOOT])
def test_a_stray_enter_after_a_look_at_the_score_scores_nothing(scenario, units):
    player = scenario(units)
    player.press("Ctrl+G")
    player.type("\n\n\n")
    assert len(player.history) == 0
    player.press("Ctrl+R")
    assert score(player) == ["2 points", "0 points"]


def test_the_report_has_the_day_the_crews_and_the_objectives_that_are_no_secret(scenario):
    player = scenario(ARMOR)
    player.edit("crew.1.name", "Ann")
    assert "played on" not in summary_as_markdown(player.history, "Ford")
    player.press("Ctrl+E")
    player.type("nor\ns\n")
    report = summary_as_markdown(player.history, "Ford")
    assert re.search(r"played on \d{4}-\d\d-\d\d", report) and "Wallace (Ann)" in report
    assert "- Ford, 2 points each time: scored by North." in report and "Mill" not in report
    player.press("Ctrl+E")
    player.type("nor\ny\ny\n")
    assert "- Mill (secret), 5 points: scored by South." in summary_as_markdown(player.history, "Ford")
