"""Turns where a unit wants to go into a speed and turns that the rules allow, with no risk of a slip."""

from math import ceil
from typing import Literal

from msgspec import Struct

from recordsheet.engine.log.solo_notes import Goal, Told
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.movement import Move, incline_cost, slip_dice, speed_range
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.solo.steps import NEAREST_ENEMY, Order
from recordsheet.text.messages import Message, say

_USUAL_ACCELERATION = 5
"""For a sheet that leaves it blank."""
_MARGIN = 3
"""It allows this many inches more than it thinks it has to go, if it can then still stop at once."""


class Course(Struct, frozen=True, kw_only=True):
    goal: Goal | None
    why: Message
    to_go: float = 0
    """Its guess at how far it has to go, in the rules' inches."""
    brakes: bool = True
    """Whether it has to be able to stop there."""
    away: bool = False
    flank: bool = False
    stop_at: float = 0
    needs_sight: bool = False
    hides: bool = False
    face: Goal | None = NEAREST_ENEMY
    shows: Literal["front", "left", "right"] = "front"
    memo: Told = True


def acceleration(unit: Unit) -> int:
    return _USUAL_ACCELERATION if unit.design.acceleration is None else unit.design.acceleration


def speeds(unit: Unit) -> range:
    fastest = min(unit.speed + _USUAL_ACCELERATION, 1_000 if unit.max_speed is None else unit.max_speed)
    slowest, fastest = speed_range(unit) or (min(fastest, max(0, unit.speed - _USUAL_ACCELERATION)), fastest)
    return range(slowest, fastest + 1)


def _run_out(speed: int, braking: int) -> int:
    """Give how far it goes in this turn and in those that it then needs to stop."""
    return sum(range(speed, 0, -max(1, braking)))


def _straight_first(unit: Unit, speed: int) -> int:
    return slip_dice(unit.straight, unit.turn_number(speed) or 0)


def _can_turn_twice(unit: Unit, speed: int) -> bool:
    return speed - _straight_first(unit, speed) >= (unit.turn_number(speed) or 0)


def _needs_last_turn(course: Course) -> bool:
    ends_facing_it = course.face == course.goal and course.shows == "front" and not (course.away or course.flank)
    return course.face is not None and not ends_facing_it


def speed_for(unit: Unit, course: Course) -> int:
    """Take the fastest that is of use, and slow down from there until it can make its turns."""
    allowed, braking = speeds(unit), acceleration(unit)
    if course.goal is None:
        return allowed[0]
    creep = min(braking, course.to_go + _MARGIN)
    wanted = [
        speed
        for speed in allowed
        if (_run_out(speed, braking) if course.brakes else speed) <= max(ceil(course.to_go), creep)
    ] or [allowed[0]]
    steerable = [speed for speed in wanted if _straight_first(unit, speed) < speed] or wanted
    if _needs_last_turn(course):
        steerable = [speed for speed in steerable if _can_turn_twice(unit, speed)] or steerable
    return steerable[-1]


def order_for(battle: Battle, unit: Unit, course: Course) -> Order:
    speed, scale = speed_for(unit, course), battle.house_rules.scale
    first = min(speed, _straight_first(unit, speed))
    goal, face, turns = course.goal if speed else None, course.face, []
    if goal is None and speed:  # It cannot stop yet, so it rolls on and turns at the end.
        goal, first = NEAREST_ENEMY, speed
        if _straight_first(unit, speed) <= speed and face:
            turns = [speed]
    elif goal is None:
        turns = [0] if face and not _straight_first(unit, 0) else []
    elif _straight_first(unit, speed) <= speed:
        turns = [first]
        if _needs_last_turn(course) and _can_turn_twice(unit, speed):
            turns.append(speed - first)
    if len(turns) < 1 + bool(speed and course.goal and _needs_last_turn(course)):
        face = None
    return Order(
        unit=unit.id,
        goal=goal,
        away=course.away,
        inches=speed / scale,
        at_least=max(speeds(unit)[0], first) / scale,
        straight_first=first / scale,
        flank=course.flank,
        stop_at=course.stop_at,
        needs_sight=course.needs_sight,
        face=face,
        shows=course.shows if face else "front",
        hides=course.hides and first < speed,
        how=_how(unit, speed),
        action=Move(unit=unit.id, speed=speed, turns_after=tuple(inches / scale for inches in turns)),
        memo=course.memo,
        why=course.why,
    )


def _how(unit: Unit, speed: int) -> Message | None:
    if not speed:
        return None
    if unit.design.kind == "air":
        return say("It flies at speed {speed}, over anything in its way.", speed=speed)
    if incline_cost(unit.design.kind) > 1:
        return say("Its speed is {speed}, and an inch of slope counts as two.", speed=speed)
    return say("Its speed is {speed}.", speed=speed)
