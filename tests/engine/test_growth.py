"""Ten times the units or the barrels must take about ten times the work. The work is counted in calls, not timed."""

import cProfile
import tracemalloc
from random import Random

import pytest
from crowds import arsenal, crowd

from recordsheet.engine.actions.edits import AddUnits
from recordsheet.engine.actions.procedure import app_dice, attempt
from recordsheet.engine.dice.pool import Pool, Remaining
from recordsheet.engine.dice.requests import Answers, Choice, Die, Roll
from recordsheet.engine.log.history import History
from recordsheet.games.shellshock.rules import fire_limits
from recordsheet.games.shellshock.rules.chances.odds import action_odds
from recordsheet.games.shellshock.rules.game import SHELLSHOCK
from recordsheet.games.shellshock.rules.initiative import Initiative
from recordsheet.games.shellshock.rules.turn import EndTurn
from recordsheet.text.words import fold


def play(battle, action, answers=None):
    return History(SHELLSHOCK, battle).play(action, answers, app_dice(Random(1)))


def calls(job, *arguments):
    fold.cache_clear()  # Otherwise the second run would find its names already folded.
    profile = cProfile.Profile()
    profile.runcall(job, *arguments)
    return sum(entry.callcount for entry in profile.getstats())


def peak_memory(job, *arguments):
    tracemalloc.start()
    job(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


UNIT_JOBS = {
    "initiative": lambda battle: play(battle, Initiative()),
    "end turn": lambda battle: play(battle, EndTurn()),
    "add": lambda battle: play(battle.but(units={}), AddUnits(units=tuple(battle.units.values()))),
    "join": lambda battle: battle.joining([battle.unit(1)] * len(battle.units)),
}
BARREL_JOBS = {
    "attack": lambda battle, attack: play(battle, attack, Answers(values={"hit:1": 9, "hit:2": 9})),
    "odds": lambda battle, attack: action_odds(battle, attack, Answers()),
    "usual": lambda battle, _: fire_limits.usual_weapons(battle.unit(1), 0, battle.house_rules),
    "same": lambda battle, attack: fire_limits.same_weapons(battle.unit(1), attack.weapons, counted=False),
}


@pytest.mark.parametrize("job", UNIT_JOBS.values(), ids=UNIT_JOBS)
def test_work_grows_in_step_with_the_units(job):
    assert calls(job, crowd(500)) <= 12 * calls(job, crowd(50))


def test_initiative_keeps_no_copy_of_the_cup_for_each_draw():
    job = UNIT_JOBS["initiative"]
    assert peak_memory(job, crowd(1000)) <= 12 * peak_memory(job, crowd(100))


@pytest.mark.parametrize("kind", ["gun", "missile"])
@pytest.mark.parametrize("job", BARREL_JOBS.values(), ids=BARREL_JOBS)
def test_work_grows_in_step_with_the_barrels(job, kind):
    assert calls(job, *arsenal(1000, kind)) <= 12 * calls(job, *arsenal(100, kind))


def test_each_draw_still_shows_what_it_had_to_offer():
    draft = attempt(SHELLSHOCK, crowd(7), Initiative(), Answers(), app_dice(Random(1)))
    cup = {1: "1", 2: "2", 3: "3", 4: "4", 5: "5", 6: "6", 0: "R"}
    placed = set()
    for reply in draft.replies:
        if isinstance(reply.request, Roll):
            assert list(reply.request.dice[0].names.items()) == list(cup.items())
            del cup[reply.value.total]
        elif isinstance(reply.request, Choice):
            assert reply.value in reply.request.options and placed.isdisjoint(reply.request.options)
            placed.add(reply.value)
    assert len(cup) == 1 and placed


def test_an_earlier_draw_is_thrown_again_from_its_own_cup():
    pool, rng = Pool({1: "1", 2: "2", 0: "R"}), Random(1)
    pool.take(2)
    die = Die("chit", 2, names=Remaining(pool))
    pool.take(0)
    assert {die.throw(rng) for _ in range(50)} == {0, 1}


def test_an_attempt_leaves_the_answers_that_it_was_given_as_they_were():
    given = Answers(values={"chits:1": 3})
    draft = attempt(SHELLSHOCK, crowd(7), Initiative(), given, app_dice(Random(1)))
    assert given == Answers(values={"chits:1": 3})
    assert draft.answers.rolled == tuple(f"chits:{count}" for count in range(2, 7))
