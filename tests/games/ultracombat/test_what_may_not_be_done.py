"""An element that does what the rules forbid is warned, and no form suggests it."""

import shutil
from pathlib import Path

import pytest
from table import Skirmish

from recordsheet.engine.log.corrections import Correction
from recordsheet.files.battle.file import read_battle
from recordsheet.games.ultracombat.play.likely_orders import possible_orders
from recordsheet.play.desks.desk import Desk
from recordsheet.play.session.live import LiveBattle

RELEASED = Path(__file__).parents[2] / "released"
AFTER_A_20 = "Team rolled a 20 in this phase, and may not spend AP that were given to it since."


def given_ap_after_a_20():
    game = Skirmish()
    game.spot(20)
    assert game.step("give", unit="NCO", to="Team").warnings == (
        "Team rolled a 20 in this phase, and may not spend these AP.",
    )
    return game


def test_ap_given_after_a_20_are_spent_with_a_warning_until_the_phase_ends():
    game = given_ap_after_a_20()
    assert possible_orders(game.battle, game["Team"]) == []
    assert game.step("move", unit="Team").warnings == (AFTER_A_20,)
    game.step("end phase")
    assert not game.step("give", unit="NCO", to="Team").warnings
    assert not game.step("move", unit="Team", ap=4).warnings


@pytest.mark.parametrize(("option", "warnings"), [(False, (AFTER_A_20,)), (True, ())])
def test_a_20_in_a_volley_bars_a_gift_only_where_it_took_the_ap(option, warnings):
    game = Skirmish(twenty_only_on_miss=option)
    game.fire(["PKP"], hit=[5, 20], status=1)
    game.step("give", unit="NCO", to="Team")
    assert game.step("move", unit="Team").warnings == warnings


def test_typing_an_elements_ap_overrules_its_20():
    game = given_ap_after_a_20()
    game.edit("Team", "ap_left", "2")
    assert not game.step("move", unit="Team", ap=2).warnings


@pytest.mark.parametrize(
    ("field", "value", "later", "warning"),
    [
        ("status", "pinned", False, "Team was pinned in this phase, and may not spend these AP."),
        ("status", "pinned", True, "Team is pinned, and may not spend these AP unless it passes a morale test."),
        ("status", "surrendered", False, "Team is out of action."),
        ("reserve", "yes", False, "Team has not arrived yet."),
    ],
)
def test_a_gift_that_cannot_be_spent_is_warned_of_and_never_suggested(field, value, later, warning):
    game = Skirmish()
    game.edit("Team", field, value)
    if later:
        game.step("end phase")
    assert "give" not in possible_orders(game.battle, game["NCO"])
    form = Desk(LiveBattle.new(game.history, "Test")).show_form("orders")
    form.choose("actor", game["NCO"].id)
    form.choose("other_orders", "give")
    assert (form.control("who").value, form.draft) == (None, None)
    assert game.step("give", unit="NCO", to="Team").warnings == (warning,)


def test_give_ap_passes_over_a_pinned_element_for_one_that_can_act():
    game = Skirmish()
    game.edit("Patrol", "side", "Red")
    game.edit("Team", "status", "pinned")
    form = Desk(LiveBattle.new(game.history, "Test")).show_form("orders")
    form.choose("actor", game["NCO"].id)
    form.choose("order", "give")
    assert form.control("who").value == game["Patrol"].id


def test_one_of_a_team_that_was_never_picked_is_warned_once_of_its_morale_test():
    game = Skirmish()
    game.edit("Team", "team", "NCO")
    game.step("pick", units=["Patrol"])
    game.step("done")
    game.edit("Team", "suppression", "1")
    game.step("move", unit="NCO")
    assert [game.step("move", unit="Team").warnings for _ in range(2)] == [("Team has not taken its morale test.",), ()]


def test_a_leader_gives_only_his_own_ap():
    game = Skirmish()
    game.edit("NCO", "ap_left", "4")
    assert game.step("give", unit="NCO", to="Team", ap=4).warnings == (
        "A leader gives only his own AP, and NCO has 3 in a phase.",
    )


def test_what_is_not_on_the_table_is_spotted_with_a_warning():
    game = Skirmish()
    assert game.step("spot", unit="Team", target="Rider", dice={"spot": 19}).warnings == ("Rider is aboard Carrier.",)
    game.step("surrender", unit="Patrol")
    assert game.spot(19).warnings == ("Patrol is already out of action.",)
    assert game.step("surrender", unit="Patrol").warnings == ("Patrol is already out of action.",)


def test_only_figures_on_foot_embark():
    game = Skirmish()
    assert game.step("embark", unit="Rider", vehicle="Carrier").warnings == ("Rider is already aboard Carrier.",)
    assert "Only figures on foot can embark." in game.step("embark", unit="Carrier", vehicle="Patrol").warnings


def test_a_passenger_is_not_offered_the_move_of_a_pinned_vehicle():
    game = Skirmish()
    game.edit("Carrier", "status", "pinned")
    assert possible_orders(game.battle, game["Rider"]) == ["disembark"]


def test_released_battles_know_of_each_20_at_every_entry(tmp_path):
    found = 0
    for number, path in enumerate(sorted(RELEASED.glob("format-[12]/**/ultracombat*.battle"))):
        history = read_battle(shutil.copyfile(path, tmp_path / f"{number}.battle"))
        again = Correction(history, 0, list(history), "nothing changes")
        assert again.work_out() is None
        for stored, replayed in zip(history, again.done, strict=True):
            marks = [[each for each in entry.effects if "fumbled" in each.path] for entry in (stored, replayed)]
            assert marks[0] == marks[1]
            found += len(marks[0])
    assert found
