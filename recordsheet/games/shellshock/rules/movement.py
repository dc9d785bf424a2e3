"""A unit's move: speed, inclines and drifts, turns, and slips."""

import math
from collections.abc import Iterator
from typing import ClassVar

from recordsheet.engine.actions.action import UnitAction
from recordsheet.engine.actions.blanks import fill_in
from recordsheet.engine.actions.procedure import Draft, Procedure, throw, verdict
from recordsheet.engine.dice.requests import Roll, dice
from recordsheet.games.shellshock.rules import results
from recordsheet.games.shellshock.rules.battle import Battle, reach_phase
from recordsheet.games.shellshock.rules.design import Kind
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.text.limits import Inches, Small
from recordsheet.text.messages import Message, list_of, say
from recordsheet.text.words import number

DRIFT_COST = 2
_TURNS = say("turns")


class Move(UnitAction, frozen=True, kw_only=True, tag="move"):
    """Distances are as measured on the table."""

    seen_as: ClassVar[str] = "{unit} has had its move."
    speed: Small
    turns_after: tuple[Inches, ...] = ()
    inclines: Inches = 0
    drifts: Inches = 0


def incline_cost(kind: Kind | None) -> int:
    return 1 if kind in {"walker", "air"} else 2


def distance(move: Move, kind: Kind | None, scale: int) -> float:
    """Give the inches that the speed pays for, each inch of incline or drift among them.

    Below zero, it does not pay.
    """
    extra = move.inclines * (incline_cost(kind) - 1) + move.drifts * (DRIFT_COST - 1)
    return round(move.speed - extra * scale, 6)


def slip_dice(straight: float, turn_number: int) -> int:
    # Rounded first, so that 0.1 + 0.2 inches cannot cost a die.
    return max(0, math.ceil(round(turn_number - straight, 6)))


def speed_range(unit: Unit) -> tuple[int, int] | None:
    """Give the slowest and fastest that it may declare, where its acceleration is known."""
    limit = unit.design.acceleration
    if unit.immobile or limit is None:
        return (0, 0) if unit.immobile else None
    fastest = unit.speed + limit if unit.max_speed is None else min(unit.speed + limit, unit.max_speed)
    return min(fastest, max(0, unit.speed - limit)), fastest


def play_move(draft: Draft[Battle], move: Move) -> Procedure[Message]:
    before, scale = draft.battle.unit(move.unit), draft.battle.house_rules.scale
    for warning in _warnings(move, before, draft.battle):
        draft.warn(warning)
    reach_phase(draft, "movement")
    if move.inclines:
        yield from fill_in(draft, move.unit, "design.kind")
    moved = _pay(draft, move)
    straight, to_go, turns, slips = before.straight, moved, [], 0
    for count, inches in enumerate(move.turns_after, 1):
        words, slipped = yield from _turn(draft, move, count, straight + inches * scale)
        turns.append(words)
        straight, to_go, slips = 0, to_go - inches * scale, slips + slipped
    if round(to_go, 6) < 0:
        draft.warn("The turns lie further on than the {inches:# inch|# inches} that it moves.", inches=moved / scale)
    carried = round(straight + max(0, to_go), 6)
    draft.explain("It carries over {inches:# inch|# inches} of straight distance.", inches=carried / scale)
    draft.put(draft.battle.unit(move.unit).but(speed=move.speed, carried=float(carried)).with_activity(moved=True))
    draft.facts.update(moved=moved, slips=slips)
    if any(isinstance(reply.request, Roll) for reply in draft.replies):
        draft.result = results.of_early_turns(before, move.speed, slips)
    if draft.battle.phase == "movement" and not draft.battle.still_moving:
        draft.battle = draft.battle.but(phase="reaction")
    return _sentence(before, move, moved / scale, turns)


def _pay(draft: Draft[Battle], move: Move) -> float:
    kind, scale = draft.battle.unit(move.unit).design.kind, draft.battle.house_rules.scale
    moved = distance(move, kind, scale)
    costs = [(say("incline"), move.inclines, incline_cost(kind)), (say("drift"), move.drifts, DRIFT_COST)]
    for name, inches, cost in costs:
        if inches:
            points = inches * cost * scale
            draft.explain(
                "{inches:# inch|# inches} of {kind}: {points} points.", inches=inches, kind=name, points=points
            )
    if moved < (move.inclines + move.drifts) * scale:
        draft.warn("Speed {speed} does not pay for those inclines and drifts.", speed=move.speed)
    draft.explain("Speed {speed} moves it {inches:# inch|# inches}.", speed=move.speed, inches=max(0, moved) / scale)
    return max(0, moved)


def _turn(draft: Draft[Battle], move: Move, count: int, straight: float) -> Procedure[tuple[Message, bool]]:
    if not draft.battle.unit(move.unit).design.turn_numbers:
        yield from fill_in(draft, move.unit, f"design.turn_numbers.{move.speed}")
    turn_number = draft.battle.unit(move.unit).turn_number(move.speed) or 0
    short = slip_dice(straight, turn_number)
    draft.explain(
        "Turn {count} comes after {straight} straight, against {needed}: {cost}.",
        count=count,
        straight=straight,
        needed=turn_number,
        cost=say("{dice:# slip die|# slip dice}", dice=short) if short else say("free"),
    )
    if not short:
        return _TURNS, False
    yield from fill_in(draft, move.unit, "design.slip")
    slip = draft.battle.unit(move.unit).design.slip or 0
    prompt = f"It has gone {number(straight)} of the {turn_number} that it needs. Any die below {slip} is a slip."
    title, heading = say("Slip, {count}d6", count=short), f"An early turn: roll {short}d6"
    roll = yield from throw(Roll("slip", title, prompt, dice(f"slip:{count}", short, 6), heading))
    if (yield from verdict(f"slips:{count}", say("Turn {count} slips", count=count), min(roll.faces) < slip)):
        draft.conclude("it slips")
        draft.explain("Against slip number {slip}, it slips.", slip=slip)
        return say("slips on an early turn"), True
    draft.conclude("it holds")
    draft.explain("Against slip number {slip}, it holds its line.", slip=slip)
    return say("holds an early turn"), False


def _warnings(move: Move, unit: Unit, battle: Battle) -> Iterator[Message]:
    if not unit.in_play:
        yield unit.absence
    elif unit.activity.moved:
        yield say("{unit} has already moved this turn.", unit=unit)
    elif battle.has_chits and battle.phase in {"combat", "aftermath"}:
        yield say("The Movement phase is over.")
    elif battle.has_chits and (first := battle.to_move()[0]).id != unit.id and first.activity.chit is not None:
        yield say("{unit} should move first.", unit=first)
    if unit.immobile and move.speed:
        yield say("{unit} has lost its fuel or its engine, and cannot move.", unit=unit)
    limit = unit.design.acceleration
    if limit is not None and abs(move.speed - unit.speed) > limit:
        yield say(
            "From speed {was} to {speed} is more than its acceleration of {limit}.",
            was=unit.speed,
            speed=move.speed,
            limit=limit,
        )
        if unit.carried is None:
            yield say("If it started the game at another speed, type that on its sheet first.")
    if unit.max_speed is not None and move.speed > unit.max_speed:
        yield say("{unit}'s maximum speed is {speed}.", unit=unit, speed=unit.max_speed)


def _sentence(unit: Unit, move: Move, inches: float, turns: list[Message]) -> Message:
    if not move.speed and not turns:
        return say("{unit} stops." if unit.speed else "{unit} stays where it is.", unit=unit)
    if move.speed == unit.speed:
        deeds = [say("keeps to speed {speed}", speed=move.speed)]
    else:
        deeds = [say("speeds up to {speed}" if move.speed > unit.speed else "slows to {speed}", speed=move.speed)]
    deeds += [say("crosses {inches:# inch|# inches} of incline", inches=move.inclines)] if move.inclines else []
    deeds += [say("drifts")] if move.drifts else []
    if len(turns) > 1 and all(turn == _TURNS for turn in turns):
        turns = [say("makes {count} turns", count=len(turns))]
    deeds += [*turns, say("moves {inches:# inch|# inches}", inches=inches)]
    return say("{unit} {deeds}.", unit=unit, deeds=list_of(deeds))
