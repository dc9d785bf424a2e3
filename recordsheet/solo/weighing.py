"""Weighs targets, shots, objectives and the state of the battle, in the game's own measure of worth."""

from math import inf
from typing import Any

from recordsheet.engine.actions.objectives import open_objectives
from recordsheet.engine.log.solo_notes import Sighting
from recordsheet.engine.state.scenario import Objective
from recordsheet.engine.state.score import team_points
from recordsheet.solo.advice import Advice, Shot
from recordsheet.solo.situation import Situation
from recordsheet.text.messages import Message, say

_FOCUS = 0.6
"""How much more harm counts on a target that is nearly finished than on a whole one."""
_WANTED = 2.0
"""How much more a target counts when an objective asks for it."""
_TURNS_IF_ENDLESS = 3
_OUTMATCHED = 0.75


def prize(advice: Advice[Any], situation: Situation[Any], target: Any) -> float:
    """Give what it would be worth to destroy all of a target."""
    danger = max(0.2, 1 + situation.temper.fear * (advice.threat(situation, target) - 1))
    return advice.worth(situation, target) * danger * (_WANTED if is_wanted(situation, target) else 1)


def is_wanted(situation: Situation[Any], target: Any) -> bool:
    """Say whether its side scores for destroying this unit."""
    goals = situation.battle.scenario.objectives
    return any(goal.destroy == target.id and goal.points and _may_score(situation, goal) for goal in goals)


def _may_score(situation: Situation[Any], goal: Objective) -> bool:
    return not goal.side or bool(situation.battle.are_friends(goal.side, situation.side))


def value(advice: Advice[Any], situation: Situation[Any], unit: Any, target: Any, shot: Shot) -> float:
    """Weigh a shot. One that can do no harm is worth nothing."""
    if shot.harm <= 0 and shot.kill <= 0:
        return 0
    temper = situation.temper
    gain = shot.harm * (1 + _FOCUS * (1 - advice.strength(target))) + temper.kills * shot.kill
    loss = temper.caution * shot.cost * advice.worth(situation, unit) if shot.cost else 0
    return gain * prize(advice, situation, target) - loss


def best_shot(
    advice: Advice[Any], situation: Situation[Any], unit: Any, sighting: Sighting, *, checked: bool = True
) -> tuple[float, Shot] | None:
    """Give the best shot that is worth taking, with its value. With `checked`, it is one that the rules allow."""
    target = situation.battle.units[sighting.target]
    shots = advice.shots(situation, unit, sighting) if sighting.seen else ()
    weighed = [(round(value(advice, situation, unit, target, shot), 9), shot) for shot in shots]
    for merit, shot in sorted(weighed, key=lambda each: -each[0]):
        if merit > 0 and (situation.allows(shot.action) if checked else not situation.is_overruled(shot.action)):
            return merit, shot
    return None


def reason(advice: Advice[Any], situation: Situation[Any], target: Any, shot: Shot) -> Message:
    """Say in a line why it takes a shot. It does not tell of a secret objective."""
    if situation.battle.house_rules.hide_odds or target.masked:
        return say("It is the best attack that it has.")
    if shot.kill >= 0.2:
        return say("The chance to finish {target} is {kill:.0%}.", kill=min(0.99, shot.kill), target=target)
    hit = min(0.99, max(0.01, shot.hit))
    if advice.strength(target) < 0.6:
        return say("{target} is already hurt, and the chance to hit is {hit:.0%}.", target=target, hit=hit)
    if situation.temper.fear and advice.threat(situation, target) > 1.2:
        return say("{target} is dangerous, and the chance to hit is {hit:.0%}.", target=target, hit=hit)
    return say("It is its best attack, and the chance to hit is {hit:.0%}.", hit=hit)


def is_crippled(advice: Advice[Any], situation: Situation[Any], unit: Any) -> bool:
    """Say whether a unit should pull back. The last that can fight does not."""
    limit = situation.temper.pulls_back_at
    return advice.strength(unit) <= limit and any(advice.strength(each) > limit for each in situation.own)


def turns_left(situation: Situation[Any]) -> int:
    """Count this turn and those to come."""
    turns = situation.battle.scenario.turns
    return max(1, turns - situation.turn + 1) if turns else _TURNS_IF_ENDLESS


def points_left(situation: Situation[Any], goal: Objective) -> int:
    """Give what an open objective would score in this turn and those to come."""
    return goal.points * (turns_left(situation) if goal.each_turn else 1)


def places(situation: Situation[Any]) -> list[Objective]:
    """List the objectives that it could still score by standing on them, the richest first."""
    goals = open_objectives(situation.battle, situation.turn)
    own = [goal for goal in goals if goal.points and goal.side in {"", situation.side}]
    return sorted(own, key=lambda goal: -points_left(situation, goal))


def plays_for_time(advice: Advice[Any], situation: Situation[Any]) -> bool:
    """Say whether it leads on points and should only stay alive: the lead is safe, or a fight would lose it."""
    battle, goals = situation.battle, situation.battle.scenario.objectives
    if not (battle.scenario.turns and situation.temper.pulls_back_at) or _lead(situation) <= 0:
        return False
    # The enemy may have a secret objective, which is taken to be as rich as any that it knows.
    is_safe = sure_lead(situation) > max(goal.points for goal in goals)
    return is_safe or _odds_in_strength(advice, situation) < _OUTMATCHED


def _odds_in_strength(advice: Advice[Any], situation: Situation[Any]) -> float:
    """Divide what is left of its team by what it knows to be left of the enemy."""
    battle, left = situation.battle, {True: 0.0, False: 0.0}
    friends = {side: battle.are_friends(side, situation.side) for side in battle.sides()}
    for unit in battle.units.values():
        if not (unit.is_gone or battle.has_surrendered(unit)):
            left[friends[unit.side]] += advice.worth(situation, unit) * advice.strength(unit)
    return left[True] / left[False] if left[False] else inf


def _lead(situation: Situation[Any]) -> int:
    """Give its team's points, less the most that it knows an enemy to have."""
    battle = situation.battle
    points = {team: team_points(battle, sides, battle.scenario.objectives) for team, sides in battle.teams().items()}
    return points.pop(battle.team_of(situation.side)) - max(points.values(), default=0)


def sure_lead(situation: Situation[Any]) -> int:
    """Give the lead that it would have if the enemy scored all that it knows to be open to them."""
    theirs = (goal for goal in open_objectives(situation.battle, situation.turn) if goal.side != situation.side)
    return _lead(situation) - sum(points_left(situation, goal) for goal in theirs)


def is_hopeless(advice: Advice[Any], situation: Situation[Any]) -> bool:
    """Say whether its team is far weaker than the enemy, and has no lead in points to hold on to."""
    limit = situation.temper.gives_up_at
    if not (situation.own and limit) or _odds_in_strength(advice, situation) >= limit:
        return False
    return _lead(situation) <= 0
