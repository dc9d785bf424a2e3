"""This module covers a unit's move: speed, inclines and drifts, turns, and slips."""

import math
from collections.abc import Iterator

from recordsheet.engine.actions.action import UnitAction
from recordsheet.engine.actions.blanks import fill_in
from recordsheet.engine.actions.procedure import Draft, Procedure, throw, verdict
from recordsheet.engine.dice.requests import Roll, dice
from recordsheet.games.shellshock.rules import results
from recordsheet.games.shellshock.rules.battle import Battle, reach_phase
from recordsheet.games.shellshock.rules.design import Kind
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.text.limits import Inches, Small
from recordsheet.text.words import counted, listed, number

DRIFT_COST = 2


class Move(UnitAction, frozen=True, kw_only=True, tag="move"):
    """Distances are as measured on the table."""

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


def play_move(draft: Draft[Battle], move: Move) -> Procedure[str]:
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
        draft.warn(f"The turns lie further on than the {counted(moved / scale, 'inch', 'inches')} that it moves.")
    carried = round(straight + max(0, to_go), 6)
    draft.explain(f"It carries over {counted(carried / scale, 'inch', 'inches')} of straight distance.")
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
    costs = [("incline", move.inclines, incline_cost(kind)), ("drift", move.drifts, DRIFT_COST)]
    for name, inches, cost in costs:
        if inches:
            draft.explain(f"{counted(inches, 'inch', 'inches')} of {name}: {number(inches * cost * scale)} points.")
    if moved < (move.inclines + move.drifts) * scale:
        draft.warn(f"Speed {move.speed} does not pay for those inclines and drifts.")
    draft.explain(f"Speed {move.speed} moves it {counted(max(0, moved) / scale, 'inch', 'inches')}.")
    return max(0, moved)


def _turn(draft: Draft[Battle], move: Move, count: int, straight: float) -> Procedure[tuple[str, bool]]:
    if not draft.battle.unit(move.unit).design.turn_numbers:
        yield from fill_in(draft, move.unit, f"design.turn_numbers.{move.speed}")
    turn_number = draft.battle.unit(move.unit).turn_number(move.speed) or 0
    short = slip_dice(straight, turn_number)
    verdict_so_far = f"{counted(short, 'slip die', 'slip dice')}" if short else "free"
    draft.explain(f"Turn {count} comes after {number(straight)} straight, against {turn_number}: {verdict_so_far}.")
    if not short:
        return "turns", False
    yield from fill_in(draft, move.unit, "design.slip")
    slip = draft.battle.unit(move.unit).design.slip or 0
    prompt = f"It has gone {number(straight)} of the {turn_number} that it needs. Any die below {slip} is a slip."
    roll = Roll("slip", f"Slip, {short}d6", prompt, dice(f"slip:{count}", short, 6), f"An early turn: roll {short}d6")
    slipped = yield from verdict(f"slips:{count}", f"Turn {count} slips", min((yield from throw(roll)).faces) < slip)
    draft.conclude("it slips" if slipped else "it holds")
    draft.explain(f"Against slip number {slip}, {'it slips' if slipped else 'it holds its line'}.")
    return f"{'slips on' if slipped else 'holds'} an early turn", slipped


def _warnings(move: Move, unit: Unit, battle: Battle) -> Iterator[str]:
    if not unit.in_play:
        yield unit.absence
    elif unit.activity.moved:
        yield f"{unit.name} has already moved this turn."
    elif battle.has_chits and battle.phase in {"combat", "aftermath"}:
        yield "The Movement phase is over."
    elif battle.has_chits and (first := battle.to_move()[0]).id != unit.id and first.activity.chit is not None:
        yield f"{first.name} should move first."
    if unit.immobile and move.speed:
        yield f"{unit.name} has lost its fuel or its engine, and cannot move."
    limit = unit.design.acceleration
    if limit is not None and abs(move.speed - unit.speed) > limit:
        yield f"From speed {unit.speed} to {move.speed} is more than its acceleration of {limit}."
        if unit.carried is None:
            yield "If it started the game at another speed, type that on its sheet first."
    if unit.max_speed is not None and move.speed > unit.max_speed:
        yield f"{unit.name}'s maximum speed is {unit.max_speed}."


def _sentence(before: Unit, move: Move, inches: float, turns: list[str]) -> str:
    if not move.speed and not turns:
        return f"{before.name} {'stops' if before.speed else 'stays where it is'}."
    if move.speed == before.speed:
        pace = "keeps to speed"
    else:
        pace = "speeds up to" if move.speed > before.speed else "slows to"
    deeds = [f"{pace} {move.speed}"]
    deeds += [f"crosses {counted(move.inclines, 'inch', 'inches')} of incline"] if move.inclines else []
    deeds += ["drifts"] if move.drifts else []
    return f"{before.name} {listed([*deeds, *turns, 'moves ' + counted(inches, 'inch', 'inches')])}."
