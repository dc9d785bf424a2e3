"""The course of a turn and of the game: phases, Aftermath, surrender, and units that join."""

from collections import Counter
from collections.abc import Callable
from typing import Literal

from recordsheet.engine.actions import withdrawal
from recordsheet.engine.actions.action import SideAction, TableAction
from recordsheet.engine.actions.edits import AddUnits, add_units
from recordsheet.engine.actions.objectives import CallTime, close_turn, with_scores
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
from recordsheet.text.messages import Listed, Message, list_of, say, sentences
from recordsheet.text.words import counted, fold, for_each, shortened, some

_MOST_UNITS_COUNTED = 40
"""Counting every attack of a larger battle would slow each shot."""


class GoToPhase(TableAction, frozen=True, kw_only=True, tag="phase"):
    phase: Phase


class EndTurn(TableAction, frozen=True, kw_only=True, tag="end turn"):
    pass


class Surrender(SideAction, frozen=True, kw_only=True, tag="surrender"):
    answer: Literal["offered", "accepted", "refused"] = "offered"


def add(draft: Draft[Battle], action: AddUnits[Unit]) -> Message:
    for unit in action.units:
        for warning in overloading(unit):
            draft.warn(warning)
    return add_units(draft, action)


def go_to_phase(draft: Draft[Battle], action: GoToPhase) -> Message:
    battle = draft.battle
    if battle.has_chits and battle.phase == "movement" and action.phase != "initiative" and battle.to_move():
        draft.warn("{units} did not move.", units=_some(battle.to_move()))
    draft.battle = battle.but(phase=action.phase)
    draft.moment = moment(draft.battle)
    return say("The {phase:capital} phase begins.", phase=say(action.phase))


def pending_losses(unit: Unit) -> list[Message]:
    """Say what Aftermath will do to this unit."""
    if not unit.in_play:
        return []
    if unit.damage.destroyed:
        return [say("{unit} is a wreck, and leaves play.", unit=unit)]
    lines = [_loss(unit, item) for item in unit.lost_items() if item.id not in unit.disabled]
    if unit.with_losses_in_effect().immobile and not unit.immobile:
        lines.append(say("{unit} can no longer move: its speed drops to 0.", unit=unit))
    return lines


def _loss(unit: Unit, item: Item) -> Message:
    name = item_words(unit, item)
    match item.role:
        case "turret":
            return say("{unit} has its {item} locked forward.", unit=unit, item=name)
        case "weapon":
            return say("{unit} can no longer fire its {weapon}.", unit=unit, weapon=item.weapon or name)
        case "crew":
            return say("{unit} has lost its {item}, who makes no more attacks.", unit=unit, item=name)
        case "other" if item.marker:
            return say(
                "{unit} has lost its {item}, and has the marker {marker}.", unit=unit, item=name, marker=item.marker
            )
        case "other":
            return say("{unit} has lost its {item}, whose effect is the players' to rule.", unit=unit, item=name)
    return say("{unit} has lost its {item}.", unit=unit, item=name)


def _next_turn(battle: Battle) -> Battle:
    units = {
        unit.id: unit.with_losses_in_effect().but(activity=Activity(), old_damage=unit.damage)
        for unit in battle.units.values()
    }
    return battle.but(units=units, turn=battle.turn + 1, phase="initiative", has_chits=False)


def end_turn(draft: Draft[Battle], _: EndTurn | CallTime) -> Procedure[Message]:
    reach_phase(draft, "aftermath")
    before = draft.battle
    after = _next_turn(before)
    unfired = _unfired(before)
    losses = [line for unit in before.units.values() if not unit.is_concealed for line in pending_losses(unit)]
    draft.working += [unfired] if unfired else []
    draft.working += losses or [say("No losses take effect.")]
    draft.working += [say("{job}.", job=job) for job in results.chits_to_remove(before, after)]
    draft.result = results.of_aftermath(before, after, unfired)
    scores = yield from close_turn(draft)
    draft.result = with_scores(draft.result, scores)
    after = _next_turn(draft.battle)
    ends = is_decided(after) and not before.is_over
    draft.battle = after.but(is_over=True, turn=before.turn, phase=before.phase) if ends else after
    if wrecks := [unit for unit in before.in_play() if unit.damage.destroyed]:
        news = say("Turn {turn} ends, and {wrecks} {wrecks:leaves|leave} play.", turn=before.turn, wrecks=_some(wrecks))
    else:
        news = say("Turn {turn} ends.", turn=before.turn)
    return sentences(news, *scores, None if ends else unfired)


def _unfired(battle: Battle) -> Message | None:
    """Say who could still fire. A crew that holds fire has had its turn."""
    waiting, told = list(battle.to_fire()), []
    if silent := [unit for unit in waiting if not unit.activity.acted]:
        told.append(say("{units} {units:has|have} not fired.", units=_some(silent)))
    if begun := [unit for unit in waiting if unit.activity.acted and not unit.is_blip]:
        left = sum(map(battle.attacks_left, begun))
        told.append(say("{units} {units:has|have} {left:# attack|# attacks} unused.", units=_some(begun), left=left))
    return sentences(*told) if told else None


def surrender(draft: Draft[Battle], action: Surrender) -> Message:
    battle = draft.battle
    # An offer must still be answerable after its side has been renamed or removed.
    side = battle.surrendering if fold(action.side) == fold(battle.surrendering) else battle.side(action.side)
    if action.answer == "offered":
        draft.battle = battle.but(surrendering=side)
        headline = say("Surrender offered by {side:short}", side=side)
        draft.result = Result(headline=headline, detail=say("Accept or refuse it"))
        return say("Surrender is offered by {side}.", side=side)
    if battle.surrendering != side:
        draft.warn("No surrender was offered by {side}.", side=side)
    if action.answer == "refused":
        draft.battle = battle.but(surrendering="")
        headline = say("Surrender of {side:short} refused", side=side)
        draft.result = Result(headline=headline, detail=say("The fight goes on"))
        return say("The surrender of {side} is refused, and the fight goes on.", side=side)
    yielding = (unit.but(surrendered=True, in_play=False) for unit in battle.in_the_fight() if unit.side == side)
    draft.battle = battle.with_units(yielding).but(surrendering="")
    draft.result = results.of_surrender(battle, draft.battle, side)
    if len(draft.battle.standing_teams()) > 1:
        return say("The surrender of {side} is accepted, and its units leave play.", side=side)
    draft.battle = draft.battle.but(is_over=True)
    return say("The surrender of {side} is accepted.", side=side)


def withdraw(draft: Draft[Battle], action: withdrawal.Withdraw) -> Message:
    """Its chit leaves the cup with it."""
    sentence = withdrawal.withdraw(draft, action)
    if card := draft.result:
        draft.result = card.but(on_the_table=(*card.on_the_table, *results.chits_to_remove(draft.before, draft.battle)))
    return sentence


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
        return "Turn your turrets on the table, then open fire."
    if battle.phase == "combat" and any(battle.to_fire()):
        return _to_fire(battle)
    opening = "No attacks are left. " if battle.phase == "combat" else ""
    return f"{opening}End the turn, and its losses take effect."


def _to_fire(battle: Battle) -> str:
    if len(battle.units) <= _MOST_UNITS_COUNTED:
        unknown = [unit.name for unit in battle.to_fire() if unit.masked]
        besides = f" {some(unknown)} may fire too." if unknown else ""
        return f"Attacks left: {_by_side(battle, battle.attacks_left)}.{besides}"
    sides: list[str] = []
    for unit in battle.units.values():
        if unit.side not in sides and (unit.masked or battle.can_fire(unit)):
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


def _some(units: list[Unit]) -> Listed:
    return list_of(units, most=4)
