"""This module covers the course of a turn and of the game: phases, Aftermath, surrender, and units that join."""

from collections import Counter
from collections.abc import Callable
from typing import Literal

from recordsheet.engine.actions.action import Action, SideAction, TableAction
from recordsheet.engine.actions.edits import add_units
from recordsheet.engine.actions.objectives import CallTime, close_turn
from recordsheet.engine.actions.procedure import Draft, Procedure
from recordsheet.engine.actions.results import Result
from recordsheet.engine.state.score import ending_in_words, is_decided
from recordsheet.games.shellshock.rules import results
from recordsheet.games.shellshock.rules.battle import Battle, Phase, moment, reach_phase
from recordsheet.games.shellshock.rules.chart import item_words
from recordsheet.games.shellshock.rules.design import Item
from recordsheet.games.shellshock.rules.initiative import smallest_sides
from recordsheet.games.shellshock.rules.oddities import overloading
from recordsheet.games.shellshock.rules.unit import Activity, Unit
from recordsheet.text.messages import Message, sentences
from recordsheet.text.words import counted, fold, for_each, shortened, some

_MOST_UNITS_COUNTED = 40
"""Counting every attack of a larger battle would slow each shot."""


class AddUnits(Action, frozen=True, kw_only=True, tag="add"):
    units: tuple[Unit, ...]


class GoToPhase(TableAction, frozen=True, kw_only=True, tag="phase"):
    phase: Phase


class EndTurn(TableAction, frozen=True, kw_only=True, tag="end turn"):
    pass


class Surrender(SideAction, frozen=True, kw_only=True, tag="surrender"):
    answer: Literal["offered", "accepted", "refused"] = "offered"


def add(draft: Draft[Battle], action: AddUnits) -> Message:
    for unit in action.units:
        for warning in overloading(unit):
            draft.warn(warning)
    return add_units(draft, action.units)


def go_to_phase(draft: Draft[Battle], action: GoToPhase) -> str:
    battle = draft.battle
    if battle.has_chits and battle.phase == "movement" and action.phase != "initiative" and battle.to_move():
        draft.warn(f"{_some(battle.to_move())} did not move.")
    draft.battle = battle.but(phase=action.phase)
    draft.moment = moment(draft.battle)
    return f"The {action.phase.title()} phase begins."


def pending_losses(unit: Unit) -> list[str]:
    """Say what Aftermath will do to this unit."""
    if not unit.in_play:
        return []
    if unit.damage.destroyed:
        return [f"{unit.name} is a wreck, and leaves play."]
    lines = [f"{unit.name} {_loss(unit, item)}." for item in unit.lost_items() if item.id not in unit.disabled]
    if unit.with_losses_in_effect().immobile and not unit.immobile:
        lines.append(f"{unit.name} can no longer move: its speed drops to 0.")
    return lines


def _loss(unit: Unit, item: Item) -> str:
    name = item_words(unit, item)
    return {
        "turret": f"has its {name} locked forward",
        "weapon": f"can no longer fire its {item.weapon or name}",
        "crew": f"has lost its {name}, who makes no more attacks",
    }.get(item.role, f"has lost its {name}")


def end_turn(draft: Draft[Battle], _: EndTurn | CallTime) -> Procedure[Message]:
    reach_phase(draft, "aftermath")
    before = draft.battle
    units = {
        unit.id: unit.with_losses_in_effect().but(activity=Activity(), old_damage=unit.damage)
        for unit in before.units.values()
    }
    after = before.but(units=units, turn=before.turn + 1, phase="initiative", has_chits=False)
    unfired = _unfired(before)
    losses = [line for unit in before.units.values() if not unit.is_hidden for line in pending_losses(unit)]
    draft.working += [unfired] if unfired else []
    draft.working += losses or ["No losses take effect."]
    draft.working += [f"{job}." for job in results.chits_to_remove(before, after)]
    draft.result = results.of_aftermath(before, after, unfired)
    scores = yield from close_turn(draft)
    after = after.but(scored=draft.battle.scored, out_of_time=draft.battle.out_of_time)
    ends = is_decided(after) and not before.is_over
    draft.battle = after.but(is_over=True, turn=before.turn, phase=before.phase) if ends else after
    wrecks = [unit for unit in before.in_play() if unit.damage.destroyed]
    verb = "leaves" if len(wrecks) == 1 else "leave"
    leaving = f", and {_some(wrecks)} {verb} play" if wrecks else ""
    return sentences(f"Turn {before.turn} ends{leaving}.", *scores, None if ends else unfired)


def _unfired(battle: Battle) -> str:
    """Say who could still fire. A crew that holds fire has had its turn."""
    waiting = list(battle.to_fire())
    silent = [unit for unit in waiting if not unit.activity.acted]
    begun = [unit for unit in waiting if unit.activity.acted]
    sentences = [f"{_some(silent)} {'has' if len(silent) == 1 else 'have'} not fired."] if silent else []
    if begun:
        attacks = counted(sum(map(battle.attacks_left, begun)), "attack")
        sentences.append(f"{_some(begun)} {'has' if len(begun) == 1 else 'have'} {attacks} unused.")
    return " ".join(sentences)


def surrender(draft: Draft[Battle], action: Surrender) -> str:
    battle = draft.battle
    # An offer must still be answerable after its side has been renamed or removed.
    side = battle.surrendering if fold(action.side) == fold(battle.surrendering) else battle.side(action.side)
    if action.answer == "offered":
        draft.battle = battle.but(surrendering=side)
        draft.result = Result(headline=f"Surrender offered by {shortened(side)}", detail="Accept or refuse it")
        return f"Surrender is offered by {side}."
    if battle.surrendering != side:
        draft.warn(f"No surrender was offered by {side}.")
    if action.answer == "refused":
        draft.battle = battle.but(surrendering="")
        draft.result = Result(headline=f"Surrender of {shortened(side)} refused", detail="The fight goes on")
        return f"The surrender of {side} is refused, and the fight goes on."
    yielding = (unit.but(surrendered=True, in_play=False) for unit in battle.in_the_fight() if unit.side == side)
    draft.battle = battle.with_units(yielding).but(surrendering="")
    draft.result = results.of_surrender(battle, draft.battle, side)
    if len(draft.battle.standing_sides()) > 1:
        return f"The surrender of {side} is accepted, and its units leave play."
    draft.battle = draft.battle.but(is_over=True)
    return f"The surrender of {side} is accepted."


def what_next(battle: Battle) -> str:
    """Say who acts next, and what is left to do."""
    if battle.is_over:
        return ending_in_words(battle)
    if battle.surrendering:
        return f"Surrender is offered by {battle.surrendering}: accept or refuse it."
    if not battle.units:
        return "Add the units of each side."
    if battle.phase == "initiative":
        due = battle.due_reserves()
        return f"{_some(due)} may arrive. {_to_draw(battle)}" if due else _to_draw(battle)
    if battle.phase == "movement" and (waiting := battle.to_move()):
        if not battle.has_chits:
            return f"Units to move: {_by_side(battle, lambda unit: not unit.activity.moved)}."
        return f"{shortened(waiting[0].side)} to move {waiting[0].name}; {counted(len(waiting), 'unit')} still to move."
    if battle.phase in {"movement", "reaction"}:
        return "Every side turns its turrets, then opens fire."
    if battle.phase == "combat" and any(battle.to_fire()):
        return _to_fire(battle)
    opening = "No attacks are left. " if battle.phase == "combat" else ""
    return f"{opening}End the turn, and its losses take effect."


def _to_fire(battle: Battle) -> str:
    if len(battle.units) <= _MOST_UNITS_COUNTED:
        return f"Attacks left: {_by_side(battle, battle.attacks_left)}."
    sides: list[str] = []
    for unit in battle.units.values():
        if unit.side not in sides and battle.can_fire(unit):
            sides.append(unit.side)
    return f"Still to fire: {some([shortened(side) for side in sides])}."


def _to_draw(battle: Battle) -> str:
    first, chits = smallest_sides(battle), counted(len(battle.in_play()), "chit")
    opening = f"{shortened(first[0])} to draw" if len(first) == 1 else "Toss to draw"
    return f"{opening} first, from {chits}. Or go straight to moving and firing."


def _by_side(battle: Battle, count: Callable[[Unit], int]) -> str:
    """Give each side's count, with the sides that have nothing left at the end."""
    counts: Counter[str] = Counter()
    for unit in battle.in_play():
        counts[unit.side] += count(unit)
    return for_each(dict(sorted(counts.items(), key=lambda side: not side[1])))


def _some(units: list[Unit]) -> str:
    return some([unit.name for unit in units])
