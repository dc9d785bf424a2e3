from random import Random

import pytest
from reading import worded
from table import Duel, Table, played

from recordsheet.engine.actions.procedure import app_dice
from recordsheet.engine.state.score import ending_in_words
from recordsheet.games.shellshock.rules.initiative import Initiative, draws
from recordsheet.games.shellshock.rules.movement import speed_range
from recordsheet.games.shellshock.rules.unit import gunnery_cost, piloting_cost
from recordsheet.text.errors import Refusal


def move(duel, speed, slip=(), **keys):
    return duel.step("move", unit="Blue", speed=speed, dice={"slip": list(slip)}, **keys)


def forces(*sizes):
    units = [
        {"name": f"{side}{n}", "side": side, "design": "Mason"}
        for side, size in zip("ABC", sizes, strict=False)
        for n in range(size)
    ]
    return Table("shellshock", units)


def test_crew_costs_round_halves_up():
    assert (piloting_cost(4), gunnery_cost(5), gunnery_cost(1), gunnery_cost(3)) == (610, 465, 163, 272)


def test_ecv_is_the_design_the_stores_and_the_crew():
    assert Duel(blue={"piloting": 4, "gunnery": 5, "stores": ["Type V"]})["Blue"].ecv == 9000 + 280 + 610 + 2 * 465


@pytest.mark.parametrize(("kind", "moved"), [("treaded", 5), ("hover", 5), ("walker", 7), ("air", 7)])
def test_inclines_cost_by_kind_and_drifts_cost_two(kind, moved):
    assert move(Duel(target={"kind": kind}, blue={"speed": 8}), 8, inclines=2, drifts=1).facts["moved"] == moved


@pytest.mark.parametrize(("after", "dice"), [(2, 0), (1.9, 1), (1, 1), (0.5, 2)])
def test_an_early_turn_rolls_a_die_for_each_inch_short_rounded_up(after, dice):
    assert not move(Duel(blue={"speed": 4}), 8, [6] * dice, turns_after=[after]).warnings


@pytest.mark.parametrize(("dice", "slips"), [([3, 3], 0), ([6, 2], 1)])
def test_only_a_die_below_the_slip_number_slips(dice, slips):
    assert move(Duel(blue={"speed": 4}), 8, dice, turns_after=[0]).facts["slips"] == slips


def test_straight_distance_carries_over_and_starts_again_at_a_turn():
    duel = Duel(blue={"speed": 4})
    move(duel, 4, drifts=1)
    assert duel["Blue"].straight == 7
    duel.step("end turn")
    move(duel, 8, turns_after=[3])
    assert duel["Blue"].straight == 5


def test_a_pilot_below_msrp_has_half_the_speed_and_double_the_turn_numbers():
    blue = Duel(blue={"piloting": 1})["Blue"]
    assert (blue.max_speed, blue.turn_number(7), blue.turn_number(8)) == (6, 6, 12)


def test_the_half_inch_scale_halves_what_is_measured():
    duel = Duel(blue={"speed": 4}, half_inch_scale=True)
    entry = move(duel, 8, turns_after=[1])
    assert not worded(entry).warnings
    assert "moves 4 inches" in worded(entry).text


@pytest.mark.parametrize(("start", "speed", "warned"), [(4, 8, 0), (4, 9, 1), (8, 4, 0), (8, 3, 1), (12, 13, 1)])
def test_speed_limits_are_warnings(start, speed, warned):
    duel = Duel(blue={"speed": start})
    assert (bool(move(duel, speed).warnings), duel["Blue"].speed) == (warned, speed)


def test_the_smaller_side_draws_first_and_the_larger_takes_the_rest():
    table = forces(4, 2)
    assert "".join(draws(table.battle, "B")) == "BABAAA"
    assert "B first" in str(table.history.play(Initiative(), supply=app_dice(Random(1))).text)
    assert [unit.activity.chit for unit in table.battle.to_move()] == [1, 2, 3, 4, 5, 0]


def test_equal_sides_toss():
    assert forces(2, 2).history.attempt(Initiative()).request.purpose == "toss"


def test_moving_out_of_chit_order_is_a_warning_only_where_there_are_chits():
    assert not move(Duel(), 0).warnings
    duel = Duel()
    duel.step("initiative", order=["Red", "Blue"])
    assert move(duel, 0).warnings == ("Red should move first.",)


@pytest.mark.parametrize("phased", [False, True])
def test_fire_during_movement_needs_phased_combat(phased):
    duel = Duel(phased_combat=phased)
    duel.step("initiative", order=["Red", "Blue"])
    assert bool(duel.fire({"hit": 2}).warnings) is not phased
    assert duel.battle.phase == "movement"


def test_holding_fire_and_spotting_use_up_attacks():
    table = forces(2, 1)
    table.step("hold fire", unit="B0", crew="gunner")
    shot = {"target": "B0", "facing": "rear", "range": 20, "weapons": ["100mm grenade launcher"], "dice": {"hit": 2}}
    assert not table.step("fire", unit="A0", spotter="A1", **shot).warnings
    assert [table[name].seats_to_fire() for name in ("A0", "A1", "B0")] == [[2, 3], [1, 2], [1, 3]]


@pytest.mark.parametrize(
    ("answer", "ending"),
    [("accepted", "The game is over: victory to North, since South surrendered."), ("refused", "")],
)
def test_a_surrender_ends_the_game_only_if_it_is_accepted(answer, ending):
    duel = Duel()
    duel.step("surrender", side="south")
    duel.step("surrender", side="South", answer=answer)
    assert (ending_in_words(duel.battle), duel.battle.surrendering) == (ending, "")


def test_the_example_breaks_no_rule_and_ends_by_destruction():
    history = played("example-combat").history
    assert [worded(entry).warnings for entry in history if worded(entry).warnings] == []
    assert ending_in_words(history.battle) == "The game is over: victory to Rebels, since UN lost every unit."


def surrendered(table, side):
    table.step("surrender", side=side)
    table.step("surrender", side=side, answer="accepted")
    return table


def test_a_third_side_that_surrenders_stays_out_of_play_until_it_is_ruled_back():
    table = surrendered(forces(1, 1, 1), "C")
    table.step("end turn")
    assert (table["C0"].in_play, ending_in_words(table.battle)) == (False, "")
    table.edit("C0", "surrendered", False)
    assert table["C0"].in_play


def test_an_offer_can_be_answered_after_its_side_has_gone():
    table = forces(1, 1, 1)
    table.step("surrender", side="C")
    table.step("remove", unit="C0")
    table.step("surrender", side="C", answer="refused")
    assert not table.battle.surrendering


def test_a_game_goes_on_when_the_loser_gets_a_unit_back_and_not_before():
    table = surrendered(forces(1, 1), "B")
    table.edit("A0", "side", "Z")
    assert ending_in_words(table.battle) == "The game is over: victory to Z, since B surrendered."
    table.step("add", units=[{"name": "Relief", "side": "B", "design": "Mason"}])
    assert not table.battle.is_over


def test_armor_typed_as_left_is_what_is_left_after_the_full_armor_was_lowered():
    duel = Duel()
    duel.edit("Blue", "armor.front", "-40")
    duel.edit("Blue", "design.front.armor", 30)
    duel.edit("Blue", "armor.front", 10)
    assert duel["Blue"].armor("front") == 10


def test_losing_the_last_crew_by_hand_destroys_the_unit_until_the_mark_is_cleared():
    duel = Duel()
    for crew in duel["Blue"].design.items("crew"):
        assert duel["Blue"].survives
        duel.edit("Blue", f"hits.{crew.letter}", crew.hits)
    assert (duel["Blue"].survives, duel["Blue"].in_play) == (False, False)
    duel.edit("Blue", f"hits.{crew.letter}", 0)
    assert (duel["Blue"].survives, duel["Blue"].in_play) == (True, True)


def test_the_speeds_on_offer_are_those_that_bring_no_warning():
    slowest, fastest = speed_range(Duel(blue={"speed": 5})["Blue"])
    allowed = [speed for speed in range(30) if not move(Duel(blue={"speed": 5}), speed).warnings]
    assert allowed == [*range(slowest, fastest + 1)]


def test_a_spotters_seat_without_a_spotter_is_refused():
    with pytest.raises(Refusal, match="spotter_crew"):
        Duel().hit(spotter_crew="gunner")
