"""Moves a unit of a game that gives no advice, by what trying its attacks has shown."""

from math import inf
from typing import Any

from msgspec.structs import replace

from recordsheet.engine.log.solo_notes import Goal
from recordsheet.engine.state.scenario import Objective
from recordsheet.solo import weighing
from recordsheet.solo.advice import Advice
from recordsheet.solo.situation import Situation
from recordsheet.solo.steps import NEAREST_ENEMY, OWN_EDGE, Order
from recordsheet.solo.trials import TOUCH, Trials
from recordsheet.text.messages import say

_MOST_FOES_WEIGHED = 6


def order(advice: Advice[Any], trials: Trials, situation: Situation[Any], unit: Any) -> Order:
    temper, liked = situation.temper, liked_range(trials, situation, unit)
    fights = liked <= TOUCH
    # With nothing to shoot, it may run or charge as far as the rules allow.
    shoots = any(band > TOUCH for foe in _foes(situation)[:1] for band in trials.bands(situation.battle, unit, foe))
    move = Order(unit=unit.id, goal=NEAREST_ENEMY, inches=trials.pace(unit), face=NEAREST_ENEMY, why=say(""))
    if fights and not shoots and move.inches:
        how = say("Its move is {inches}″. Add any run or charge that the game's rules give.", inches=round(move.inches))
        move = replace(move, inches=None, how=how)
    # To run would hand the enemy any place that scores in every turn.
    if weighing.plays_for_time(advice, situation) and not any(goal.each_turn for goal in weighing.places(situation)):
        return replace(move, away=True, cover=True, why=say("It is playing for time."))
    if weighing.is_crippled(advice, situation, unit):
        return replace(move, goal=OWN_EDGE, cover=True, why=say("It is badly hurt, and is worth more alive."))
    if post := _posts(advice, trials, situation).get(unit.id):
        why = say("It makes for {objective}, to score it.", objective=post)
        goal = Goal(kind="objective", id=post.id)
        charges = fights and post.each_turn
        return replace(move, goal=goal, cover=temper.seeks_cover, charges=charges, asks_arrival=post.secret, why=why)
    if fights:
        return replace(move, charges=True, why=say("It does the most harm hand to hand."))
    why = say("It does best from about {inches} inches.", inches=round(liked))
    if not temper.keeps_off and _has_a_target_within(situation, unit, liked):
        return replace(move, goal=None, why=say("It had a target in good range, and shoots best standing still."))
    move = replace(move, stop_at=liked, needs_sight=True, keeps_off=temper.keeps_off)
    return replace(move, cover=temper.seeks_cover, why=why)


def _has_a_target_within(situation: Situation[Any], unit: Any, inches: float) -> bool:
    """Say whether the last answer about this unit named an enemy that is still there, at no more than this range."""
    last = situation.knowledge.last_looks.get(unit.id)
    is_near = last is not None and last.seen and (last.inches or 0) <= inches
    return is_near and last is not None and any(each.id == last.target for each in situation.enemies)


def _posts(advice: Advice[Any], trials: Trials, situation: Situation[Any]) -> dict[int, Objective]:
    """Give each objective a unit, which keeps to it. The rest gather where points come in every turn, or else hunt."""
    goals = weighing.places(situation)
    free = [each for each in situation.own if not weighing.is_crippled(advice, situation, each)]
    free.sort(key=lambda each: (-(trials.pace(each) or 0), advice.worth(situation, each)))
    main = next((goal for goal in goals if goal.each_turn), None)
    others = [goal for goal in goals if goal is not main][: len(free) - bool(main)]
    posts: dict[int, Objective] = {}
    for goal in others:
        spare = [each for each in free if each.id not in posts]
        sent = Goal(kind="objective", id=goal.id)
        posts[next((each for each in spare if situation.knowledge.goals.get(each.id) == sent), spare[0]).id] = goal
    rest = [each for each in free if each.id not in posts]
    if main:
        gathering = [each for each in rest if not _stands_off(trials, situation, each)] or rest[:1]
        posts |= {each.id: main for each in (gathering if situation.temper.gathers else gathering[:1])}
    return posts


def _stands_off(trials: Trials, situation: Situation[Any], unit: Any) -> bool:
    """Say whether a unit shoots, where the enemy would rather fight."""
    foes = _foes(situation)
    is_a_game_of_blows = any(map(trials.is_hand_to_hand, trials.attacks))
    return bool(foes) and is_a_game_of_blows and liked_range(trials, situation, unit) > TOUCH


def _foes(situation: Situation[Any]) -> list[Any]:
    return [each for each in situation.enemies if not each.masked][:_MOST_FOES_WEIGHED]


def liked_range(trials: Trials, situation: Situation[Any], unit: Any) -> float:
    """Give the far end of the band in which it does best, against what the enemy can do back after a move."""
    battle, temper, unit = situation.battle, situation.temper, trials.fresh(unit)
    foes = situation.once("fresh foes", lambda: [*map(trials.fresh, _foes(situation))])
    bands = [band for band in trials.bands(battle, unit, foes[0]) if band != inf] if foes else []
    if not bands:
        return 12 * temper.closeness

    def dealt(band: float) -> float:
        return sum(trials.punch(battle, unit, foe, band) for foe in foes)

    def edge(band: float) -> float:
        taken = sum(trials.punch(battle, foe, unit, max(TOUCH, band - (trials.pace(foe) or 0))) for foe in foes)
        return round(dealt(band) - temper.fear * taken, 9) if dealt(band) > 0 else -inf

    def liked() -> float:
        best = max(reversed(bands), key=edge)
        further = (band for band in bands if best > TOUCH and dealt(band) * temper.closeness > dealt(best))
        return max([best, *further]) if temper.keeps_off else best

    return situation.once(("liked", unit.id), liked)


def shot_in_hand(trials: Trials, situation: Situation[Any], unit: Any) -> float:
    """Give the best punch that it had from where it was last known to stand."""
    known = ((foe, situation.knowledge.last_range(unit.id, foe.id)) for foe in situation.enemies if not foe.masked)
    return max((trials.punch(situation.battle, unit, foe, far) for foe, far in known if far is not None), default=0)
