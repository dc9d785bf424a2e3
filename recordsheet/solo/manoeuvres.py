"""Moves a unit of a game that gives no advice, by what trying its attacks has shown."""

from collections.abc import Sequence
from math import inf
from typing import Any

from msgspec.structs import replace

from recordsheet.engine.log.solo_notes import Goal
from recordsheet.solo import weighing
from recordsheet.solo.advice import Advice
from recordsheet.solo.situation import Situation
from recordsheet.solo.steps import NEAREST_ENEMY, OWN_EDGE, Order
from recordsheet.solo.trials import TOUCH, Trials
from recordsheet.text.messages import say

_MOST_FOES_WEIGHED = 6


def order(advice: Advice[Any], trials: Trials, situation: Situation[Any], unit: Any) -> Order:
    temper, pace = situation.temper, trials.pace(unit)
    move = Order(unit=unit.id, goal=NEAREST_ENEMY, inches=pace, face=NEAREST_ENEMY, why=say(""))
    liked = liked_range(trials, situation, unit)
    cover = temper.seeks_cover and liked > TOUCH
    if weighing.is_crippled(advice, situation, unit):
        why = say("It is badly hurt, and is worth more alive.")
        return replace(move, goal=OWN_EDGE, cover=True, why=why)
    if objective := weighing.objective_for(advice, situation, unit):
        why = say("It makes for {objective}, to score it.", objective=objective)
        return replace(move, goal=Goal(kind="objective", id=objective.id), cover=temper.seeks_cover, why=why)
    if liked <= TOUCH:
        return replace(move, why=say("It does the most harm hand to hand."))
    why = say("It does best from about {inches} inches.", inches=round(liked))
    return replace(move, stop_at=liked, needs_sight=True, keeps_off=temper.closeness > 1, cover=cover, why=why)


def _foes(situation: Situation[Any]) -> list[Any]:
    return [each for each in situation.enemies if not each.masked][:_MOST_FOES_WEIGHED]


def liked_range(trials: Trials, situation: Situation[Any], unit: Any) -> float:
    """Give the far end of the band in which it does best against what the enemy does back."""
    battle, foes, temper = situation.battle, _foes(situation), situation.temper
    unit = trials.fresh(unit)
    bands = [band for band in trials.bands(battle, unit, foes[0]) if band != inf] if foes else []
    if not bands:
        return 12 * temper.closeness

    def edge(band: float) -> float:
        dealt = sum(trials.punch(battle, unit, foe, band) for foe in foes)
        taken = sum(trials.punch(battle, trials.fresh(foe), unit, band) for foe in foes)
        return round(dealt - temper.fear * taken, 9) if dealt > 0 else -inf

    return max(reversed(bands), key=edge)


def shot_in_hand(trials: Trials, situation: Situation[Any], unit: Any) -> float:
    """Give the best punch that it had from where it was last known to stand."""
    known = ((foe, situation.knowledge.last_range(unit.id, foe.id)) for foe in situation.enemies if not foe.masked)
    return max((trials.punch(situation.battle, unit, foe, far) for foe, far in known if far is not None), default=0)


def maybe_in_reach(trials: Trials, situation: Situation[Any], unit: Any) -> Sequence[Any]:
    return situation.enemies
