"""Whole games on the test table, and the table itself, since every published figure rests on it."""

import math

import pytest
from arena import moving
from arena.figures import TABLES, play_many, table_for, wilson
from arena.forces import SCENARIOS, fixture, mirrored
from arena.ground import Ground
from arena.shellshock import LOCKED_TURRET
from arena.solo_seat import taps_for
from layouts import Area, Feature, Layout

from recordsheet.engine.state.score import tallies
from recordsheet.games.shellshock.rules.aim import Attack, WeaponChoice
from recordsheet.solo.steps import Candidate, Detail, Look, Order, Seen
from recordsheet.text.messages import say


@pytest.mark.slow
@pytest.mark.parametrize("game", TABLES)
@pytest.mark.parametrize(
    ("temper", "rival", "seeds"), [("steady", "charger", [0, 7]), ("bold", "random", [2]), ("careful", "charger", [5])]
)
def test_the_opponent_plays_a_game_to_its_end_with_no_warning(game, temper, rival, seeds):
    figures = play_many(game, temper, rival, seeds)
    assert figures.troubles == []
    assert sum(figures.counts[ending] for ending in ("won", "drawn", "lost")) == len(seeds)
    assert figures.counts["questions"]


@pytest.mark.slow
@pytest.mark.parametrize("game", TABLES)
def test_both_plain_players_attack_and_keep_to_the_rules(game):
    attacks = {"charger": 0, "random": 0}
    for seed in (0, 3, 5, 6):
        table = table_for(game, "charger", "random", seed)[0].play_out()
        assert [words for _, words in table.warnings if LOCKED_TURRET not in words] == []
        for entry in table.live.history:
            if table.is_attack(table.live.game.action(entry.action)):
                attacks[table.sides[entry.by]] += 1
    assert all(attacks.values())


@pytest.mark.slow
def test_a_seed_plays_the_same_game_again():
    first, again, other = (table_for("shellshock", "steady", "random", seed)[0].play_out() for seed in (1, 1, 9))
    assert (first.battle, first.ground.positions) == (again.battle, again.ground.positions)
    assert first.battle != other.battle


@pytest.mark.parametrize("game", SCENARIOS)
def test_the_forces_are_equal_and_each_is_played_from_both_ends(game):
    fixtures = {fixture(game, seed) for seed in range(8)}
    assert fixtures == {(name, force, end) for name in SCENARIOS[game] for force in (0, 1) for end in (0, 1)}
    for name, force, _ in fixtures:
        battle = mirrored(name, force)[1]
        first, second = tallies(battle).values()
        assert first == second and first.fielded
        assert all(battle.unit(goal.destroy).side != goal.side for goal in battle.scenario.objectives if goal.destroy)


def ground_with(*positions, slowing=()):
    """The wood lies from 10 to 20 inches east, and from 10 to 20 south."""
    ground = Ground(Layout(40, 30, [Feature("Wood", "wood", Area(10, 10, 10, 10))], {}, {}, {}), slowing)
    ground.positions, ground.headings = dict(enumerate(positions, 1)), dict.fromkeys(range(1, len(positions) + 1), 0)
    return ground


def test_a_wood_hides_what_is_behind_it_and_covers_what_is_inside():
    ground = ground_with((5, 15), (25, 15), (15, 15), (5, 25))
    assert [ground.sees(1, other) for other in (2, 3, 4)] == [False, True, True]
    assert [ground.in_cover(unit) for unit in (1, 3)] == [False, True]


def test_a_shot_hits_the_facing_that_is_turned_to_it():
    ground = ground_with((5, 5), (9, 5), (5, 9), (1, 5), (5, 1))
    assert [ground.facing(1, firer) for firer in (2, 3, 4, 5)] == ["front", "right", "rear", "left"]
    moving.turn(ground, Order(unit=1, goal=None, shows="left", why=say("")), (9, 5))
    assert ground.facing(1, 2) == "left"


@pytest.mark.parametrize(
    ("start", "goal", "terms", "end"),
    [
        ((2, 5), (30, 5), {}, (12, 5)),
        ((2, 5), (12, 5), {"stop_at": 4}, (8, 5)),
        ((10, 5), (12, 5), {"stop_at": 4}, (10, 5)),
        ((10, 5), (12, 5), {"stop_at": 4, "keeps_off": True}, (8, 5)),
        ((6, 5), (12, 5), {"away": True}, (0, 5)),
        ((2, 5), (4, 5), {"at_least": 6}, (8, 5)),
        ((2, 5), (6, 0), {"straight_first": 4}, (6, 0)),
        ((5, 15), (25, 15), {"stop_at": 20, "needs_sight": True}, (10, 15)),
        ((8, 9), (30, 9), {"stop_at": 14, "cover": True}, (16, 9)),
        ((12, 8), (38, 12), {"stop_at": 20, "cover": True, "keeps_off": True}, (18.23, 11)),
    ],
)
def test_an_order_is_carried_out_to_the_letter(start, goal, terms, end):
    ground = ground_with(start)
    moving.walk(ground, Order(unit=1, goal=None, why=say(""), **terms), goal, 10)
    assert math.dist(ground.positions[1], end) < 0.1


def test_slow_ground_halves_a_move():
    assert ground_with(slowing=["wood"]).reached((8, 15), (30, 15), 6) == (12, 15)


def test_a_shot_that_is_wrong_about_the_table_is_corrected_or_overruled():
    table = table_for("shellshock", "steady", "charger", 2)[0]
    firer, target = table.battle.unit(1), table.battle.unit(3)
    gun = (WeaponChoice(barrel=firer.barrels()[0].key),)
    shot = Attack(unit=firer.id, target=target.id, facing="rear", range=5, weapons=gun)
    table.ground.positions |= {firer.id: (5, 2), target.id: (35, 2)}
    table.ground.face(target.id, (5, 2))
    assert table.as_it_is(shot) == shot.but(facing="front", range=30)
    table.ground.positions |= {firer.id: (5, 20), target.id: (35, 20)}
    assert table.as_it_is(shot) is None


def test_each_changed_detail_costs_a_tap_and_a_typed_number_costs_its_keys():
    details = (Detail("cover", "Cover", (False, True), False), Detail("support", "Support", tuple(range(25)), 0))
    look = Look(unit=1, candidates=(Candidate(2, (12,), details),))
    answers = [None, Seen(2, 5), Seen(2, 5, {"cover": True}), Seen(2, 5, {"support": 12})]
    assert [taps_for(look, answer) for answer in answers] == [1, 1, 2, 4]


def test_the_interval_is_wilsons():
    assert wilson(360, 400) == pytest.approx((0.8667, 0.9257), abs=1e-4)
