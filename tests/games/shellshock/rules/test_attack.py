import pytest
from reading import worded
from table import Duel

from recordsheet.games.shellshock.rules.aim import WeaponChoice, aim
from recordsheet.games.shellshock.rules.defences import after_marks
from recordsheet.games.shellshock.rules.fire_limits import same_weapons
from recordsheet.games.shellshock.rules.notation import Dsp
from recordsheet.text.errors import Refusal

PODS = {"stores": ["Type I", "Type I"]}


def shots(duel, **keys):
    shot = {"unit": "Red", "target": "Blue", "facing": "front", "range": 0, "weapons": ["Gun"]}
    return aim(duel.plan("fire", **shot | keys)[0], duel.battle)


@pytest.mark.parametrize(("inches", "needs"), [(0, 10), (11.9, 10), (12, 11), (23.9, 11), (24, 12)])
def test_each_full_twelve_inches_adds_one(inches, needs):
    assert shots(Duel(), range=inches)[0].needs == needs


def test_the_half_inch_scale_counts_each_inch_as_two():
    assert shots(Duel(half_inch_scale=True), range=6)[0].needs == 11


@pytest.mark.parametrize(("piloting", "needs"), [(2, 7), (5, 10), (1, 3)])
def test_piloting_adds_to_a_dv_or_halves_it_rounding_down(piloting, needs):
    assert shots(Duel(blue={"piloting": piloting}), weapons=[{"name": "Gun", "class": "energy"}])[0].needs == needs


@pytest.mark.parametrize(("dice", "hit"), [([3, 4], True), ([3, 3], False), (7, True), (6, False)])
def test_dice_and_gunnery_hit_when_they_equal_the_number(dice, hit):
    assert Duel(red={"gunnery": 3}).hit({"hit": dice}).facts["hit"] is hit


@pytest.mark.parametrize(("dice", "hit"), [([1, 3], False), (4, False), ([1, 4], True)])
def test_a_negative_modifier_cannot_save_an_automatic_miss(dice, hit):
    duel = Duel()
    (shot,) = shots(duel, modifier=-12)
    assert (shot.needs, shot.must_show, str(shot.sum())) == (-2, 5, "Ballistic 10 − modifier 12")
    assert duel.hit({"hit": dice}, modifier=-12).facts["hit"] is hit


def test_each_ten_is_rolled_again_as_often_as_it_comes_up():
    assert Duel().hit({"hit": [10, 1, 10, 10, 2]}, modifier=23).facts["hit"]
    assert not Duel().hit({"hit": [10, 1, 10, 10, 2]}, modifier=24).facts["hit"]
    with pytest.raises(Refusal, match='"hit" needs 1 more die'):
        Duel().hit({"hit": [10, 1]})


@pytest.mark.parametrize(("dice", "blow"), [([10, 10, 1, 1], [6, 4, 2]), ([10, 9, 10, 1], [3, 2, 1]), (22, [3, 2, 1])])
def test_only_two_first_tens_are_a_lucky_shot(dice, blow):
    assert Duel(gun=(3, 2, 1)).hit({"hit": dice}).facts["blow"] == blow


def test_spread_dice_count_for_the_pods_only():
    entry = Duel(gun=(9, 9, 9), red=PODS).hit(
        {"hit": [3, 3], "spread": [1, 3]}, weapons=["Gun", "Type I"], spread=2, marks=0
    )
    assert entry.facts["blow"] == [0, 2, 0]


def test_a_lucky_shot_doubles_after_spread_and_before_marks():
    dice = {"hit": [10, 10, 1, 1], "spread": [1], "marks": [3, 1]}
    assert Duel(red=PODS).hit(dice, weapons=["Type I"], spread=1).facts["blow"] == [0, 4, 0]


def test_marks_take_penetration_then_shock_then_damage():
    assert [after_marks(Dsp(5, 3, 2), points) for points in (0, 2, 3, 6, 11)] == [
        (5, 3, 2),
        (5, 3, 0),
        (5, 2, 0),
        (4, 0, 0),
        (0, 0, 0),
    ]


def test_marks_are_used_up_and_are_not_fired_at_nothing():
    duel = Duel(red={"stores": ["Type I"] * 2})
    assert not duel.fire({"spread": [1, 1, 1, 1]}, weapons=["Type I"], spread=4).warnings
    assert duel["Blue"].marks_left == 2
    assert "Marks stop the rockets" in duel.fire({"marks": [6]}, weapons=["Type I"], marks=1, crew="gunner").text
    assert duel["Blue"].marks_left == 1


@pytest.mark.parametrize(("pam", "through"), [([6, 6, 7], False), ([6, 6, 6], True)])
def test_a_pam_die_must_reach_the_intercept_number(pam, through):
    assert ("blow" in Duel().hit({"pam": pam}, weapons=["Dart"]).facts) is through


def test_kreigs_go_by_speed_and_last_for_the_turn():
    duel = Duel(blue={"speed": 8})
    assert not duel.fire({"pam": [9]}, weapons=["Dart"]).warnings
    assert "blow" in duel.hit(weapons=["Dart"], crew="gunner").facts
    duel.step("end turn")
    assert duel["Blue"].kreigs_left == 3


def test_one_average_die_multiplies_all_three():
    assert Duel(gun=(1, 2, 3), single_average_die=True).fire({"damage": 4}).facts["blow"] == [4, 8, 12]


@pytest.mark.parametrize(
    ("gun", "points"), [((120, 22, 30), 0), ((121, 0, 0), 1), ((0, 23, 0), 1), ((0, 0, 31), 1), ((121, 23, 32), 4)]
)
def test_only_what_passes_a_threshold_goes_inside(gun, points):
    assert Duel(gun=gun).hit().facts["internal"] == points


def test_armor_overflow_can_be_turned_off():
    duel = Duel(gun=(200, 0, 0), armor_overflow=False)
    assert (duel.hit().facts["internal"], duel["Blue"].armor("front")) == (0, 0)


def test_left_and_right_lose_armor_separately():
    duel = Duel(gun=(30, 0, 0))
    duel.hit(facing="left")
    assert (duel["Blue"].armor("left"), duel["Blue"].armor("right")) == (50, 80)


@pytest.mark.parametrize(
    ("points", "percent", "kill"),
    [(4, 0, False), (5, 5, False), (10, 5, False), (11, 10, False), (59, 45, False), (60, 0, True)],
)
def test_the_percent_row_and_kill_points_are_met_by_equalling_them(points, percent, kill):
    facts = Duel(gun=(0, 0, 30 + points), target={"equipment": []}).hit({"location": 1}).facts
    assert (facts["percent"], facts["kill"]) == (percent, kill)


@pytest.mark.parametrize(("points", "percent"), [(7, 0), (8, 5), (14, 5), (15, 10), (74, 45)])
def test_a_design_with_no_row_goes_by_tenths_of_its_kill_points(points, percent):
    duel = Duel(gun=(0, 0, 30 + points), target={"percent_row": None, "kill_points": 75, "equipment": []})
    assert duel.hit({"location": 1}).facts["percent"] == percent


@pytest.mark.parametrize("cumulative", [False, True])
def test_points_add_up_for_the_kill_only_under_the_house_rule(cumulative):
    duel = Duel(gun=(0, 0, 60), target={"equipment": []}, cumulative_internal=cumulative)
    duel.hit({"location": 1})
    assert duel.hit({"location": 1}).facts["kill"] is cumulative


def test_a_span_wraps_and_skips_crossed_cells():
    duel = Duel(gun=(0, 0, 35), target={"equipment": []}, blue={"damage": {"crossed": "99, 1-2"}})
    assert duel.hit({"location": 98}).facts["span"] == [98, 100, 3, 4, 5, 6]


def test_a_span_is_all_the_open_cells_when_too_few_are_left():
    duel = Duel(gun=(0, 0, 35), target={"equipment": []}, blue={"damage": {"crossed": "3-100"}})
    assert duel.hit({"location": 50}).facts["span"] == [1, 2]
    assert duel.hit().facts["percent"] == 5


def test_an_item_that_survives_keeps_its_cells_open_until_it_is_lost():
    duel = Duel(gun=(0, 0, 35))
    duel.hit({"location": 38})
    assert (duel["Blue"].damage.crossed, duel["Blue"].lost_items()) == ((41, 42, 43), [])
    duel.hit({"location": 30})
    assert (duel["Blue"].damage.crossed, lost(duel)) == ((30, 31, 32, 33, 34, 35, 41, 42, 43), "T")


def lost(duel):
    return "".join(item.letter for item in duel["Blue"].lost_items())


def test_the_cells_of_a_lost_item_count_as_empty():
    duel = Duel(gun=(0, 0, 35), blue={"damage": {"hits": {"J": 1}}})
    assert not duel.hit({"location": 77}).warnings
    assert duel["Blue"].damage.crossed == (77, 78, 79, 80, 81, 82)


@pytest.mark.parametrize(("points", "hits"), [(5, 1), (17, 1), (23, 2), (29, 2)])
def test_each_full_ten_percent_is_a_hit(points, hits):
    duel = Duel(gun=(0, 0, 30 + points), target={"equipment": [{"letter": "E", "cells": 1, "hits": 5}]})
    duel.hit({"location": 1})
    assert duel["Blue"].damage.hits == {1: hits}


def test_a_unit_ends_when_its_last_crewman_is_lost_and_a_dead_one_is_warned_of():
    duel = Duel(gun=(0, 0, 35))
    assert not duel.hit({"location": 90}).facts["kill"]
    duel.step("end turn")
    reply = duel.fire({"hit": 2}, unit="Blue", target="Red", crew="gunner", weapons=["140mm cannon"])
    assert reply.warnings == ("Blue's gunner is dead.",)
    assert duel.hit({"location": 96}).facts["kill"]


@pytest.mark.parametrize(
    ("location", "pair", "kill"), [(44, [6, 7], False), (44, [5, 7], True), (83, [7, 7], False), (83, [6, 7], True)]
)
def test_the_defender_wins_a_tied_explosion_and_his_bonus_is_for_bins_only(location, pair, kill):
    assert Duel(gun=(0, 0, 35)).hit({"location": location, "explosions": [pair]}).facts["kill"] is kill


def test_an_empty_bin_cannot_explode():
    duel = Duel(gun=(0, 0, 35), blue={"bins": ["Sabot", ""]})
    assert not duel.hit({"location": 44}).warnings
    assert lost(duel) == "Y"


def test_explosions_go_in_span_order_and_stop_at_the_first():
    entry = Duel(gun=(0, 0, 59)).hit({"location": 23, "explosions": [[1, 9], [9, 1]]})
    assert entry.facts["kill"]
    assert worded(entry).warnings == ("These explosions dice were not needed: 9 and 1.",)


@pytest.mark.parametrize(("kind", "destroyed"), [("air", True), ("treaded", False)])
def test_losing_the_last_fuel_downs_an_aircraft_and_stops_a_tank_at_aftermath(kind, destroyed):
    duel = Duel(gun=(0, 0, 35), target={"kind": kind}, blue={"speed": 6})
    duel.hit({"location": 83, "explosions": [[9, 1]]})
    assert (duel["Blue"].damage.destroyed, duel["Blue"].speed) == (destroyed, 6)
    duel.step("end turn")
    assert duel["Blue"].speed == 0


@pytest.mark.parametrize(("phased", "warnings"), [(False, ()), (True, ("Blue is out of play.",))])
def test_a_doomed_unit_fires_back_unless_combat_is_phased(phased, warnings):
    duel = Duel(gun=(0, 0, 99), phased_combat=phased)
    duel.hit()
    assert (duel["Blue"].damage.destroyed, duel["Blue"].in_play) == (True, not phased)
    assert duel.hit(unit="Blue", target="Red", weapons=["140mm cannon"]).warnings == warnings
    assert duel["Red"].armor("front") == 114


def test_a_lost_weapon_and_its_round_serve_until_aftermath():
    duel, cannon = Duel(gun=(0, 0, 35)), [{"name": "140mm cannon", "ammo": "Sabot"}]
    duel.hit({"location": 20, "explosions": [[9, 1]]})
    assert not duel.fire({"hit": 2}, unit="Blue", target="Red", weapons=cannon).warnings
    duel.step("end turn")
    warnings = duel.fire({"hit": 2}, unit="Blue", target="Red", weapons=cannon).warnings
    assert warnings == ("Blue's 140mm cannon is lost.", "Blue has no Sabot loaded.")


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ({"weapons": ["Grenade launcher"], "range": 11.9}, "needs a range of 12"),
        ({"weapons": ["Grenade launcher"], "range": 12}, None),
        ({"weapons": ["Grenade launcher"] * 2, "range": 12}, None),
        ({"weapons": ["Grenade launcher", "Gun", "Dart"], "range": 12}, None),
        ({"weapons": ["Grenade launcher", "Grenade launcher", "Gun"], "range": 12}, "two grenade launchers alone"),
        ({"weapons": ["Gun", "Gun"]}, "no other Gun"),
        ({"weapons": [{"name": "Gun", "class": "energy"}]}, "does not fire as Energy"),
        ({"spread": 1}, "Only rocket pods"),
        ({"target": "Red"}, "at itself"),
        ({"weapons": ["Grenade launcher"], "range": 12, "spotter": "Blue"}, "another unit of the same side"),
    ],
)
def test_a_broken_limit_is_played_with_a_warning(keys, warning):
    entry = Duel().fire({"hit": 2}, **keys)
    assert [warning in text for text in worded(entry).warnings] == ([True] if warning else [])


def test_a_crewman_and_a_weapon_act_once_a_turn_and_a_missile_once_ever():
    duel = Duel()
    duel.fire({"hit": 2}, weapons=["Gun", "Dart"])
    assert len(duel.fire({"hit": 2}).warnings) == 2
    duel.step("end turn")
    assert duel.fire({"hit": 2}, weapons=["Gun", "Dart"]).warnings == ("Red's Dart has been used.",)


def test_counted_ammunition_runs_out_and_the_next_round_is_loaded():
    duel = Duel(red={"rounds_loaded": [1, 5]}, counted_ammo=True)
    assert "Sabot" in duel.fire({"hit": 2}, weapons=["140mm cannon"]).text
    assert "HEP" in duel.fire({"hit": 2}, weapons=["140mm cannon"]).text
    assert [bin_.left for bin_ in duel["Red"].bins] == [0, 4]


def test_a_blank_figure_matters_only_when_a_result_depends_on_it():
    assert Duel(gun=(5, 0, 0), target={"shock": None, "kill_points": None}).hit().facts["armor"] == 5
    with pytest.raises(Refusal, match="Blue's Shock Threshold is blank"):
        Duel(gun=(5, 1, 0), target={"shock": None}).hit()


@pytest.mark.parametrize(
    ("rulings", "dice", "expected"),
    [
        ({"hit": False}, {}, ("", False)),
        ({"percent": 0}, {}, ("", False)),
        ({"lost": {"Y": False}}, {"location": 44}, ("", False)),
        ({"explodes": {"Y": False}}, {"location": 44, "explosions": [[1, 9]]}, ("Y", False)),
        ({"destroyed": True}, {"location": 1}, ("A", True)),
    ],
)
def test_any_result_can_be_overruled_and_the_log_says_so(rulings, dice, expected):
    duel = Duel(gun=(0, 0, 35))
    entry = duel.hit(dice, rulings=rulings, note="cocked die")
    assert (lost(duel), duel["Blue"].damage.destroyed) == expected
    assert worded(entry).text.endswith("(by ruling: cocked die).")


def test_a_cannon_that_has_run_dry_is_not_offered_again():
    red = Duel(red={"rounds_loaded": [0, 0]})["Red"]
    cannon = [WeaponChoice(barrel=barrel.key) for barrel in red.barrels() if barrel.weapon.ammo]
    assert [len(same_weapons(red, cannon, counted=counted)) for counted in (False, True)] == [1, 0]
