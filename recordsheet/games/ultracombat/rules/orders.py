"""What an element may spend AP on besides spotting and firing."""

from collections.abc import Callable
from typing import Literal, get_args

from recordsheet.engine.actions.action import UnitAction
from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.state.fields import toggled
from recordsheet.games.ultracombat.rules import results
from recordsheet.games.ultracombat.rules.activation import act
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.rules.fire_limits import why_not_in_play
from recordsheet.games.ultracombat.rules.vehicles import set_down_on_surrender
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import Count
from recordsheet.text.messages import Message, list_of, say, sentences

Kind = Literal["move", "go to ground", "embark", "disembark", "give", "tell", "split", "surrender", "clear sighting"]
KINDS: tuple[Kind, ...] = get_args(Kind)
INCHES_ON_FOOT, INCHES_BY_VEHICLE = 6, 12
SPLIT_AP = 3


class Order(UnitAction, frozen=True, kw_only=True, tag="order"):
    order: Kind
    other: int | None = None
    """The vehicle to embark in, the element to give AP to, or the enemy to tell of or forget."""
    ap: Count = 1
    """The AP to move with or to give."""


class Orders(UnitAction, frozen=True, kw_only=True, tag="orders"):
    """Several orders in one entry, as when a team does what another has done."""

    orders: tuple[Order, ...]


def carry_out(draft: Draft[Battle], order: Order) -> Message:
    return _ORDERS[order.order](draft, order)


def carry_out_each(draft: Draft[Battle], action: Orders) -> Message:
    if not action.orders:
        raise Refusal("give at least one order.")
    return sentences(*(carry_out(draft, order) for order in action.orders))


def _other(draft: Draft[Battle], order: Order) -> Element:
    if order.other is None:
        raise Refusal("this needs another element to be named.")
    return draft.battle.unit(order.other)


def _move(draft: Draft[Battle], order: Order) -> Message:
    element = act(draft, order.unit, order.ap)
    mover = draft.battle.units.get(element.aboard or 0, element)
    draft.put(mover.but(moving=True, gone_to_ground=False))
    if mover.vehicle and mover.condition.vehicle not in {"ready", "spalling"}:
        draft.warn("{mover} can never move again.", mover=mover)
    if mover.id != element.id and mover.condition.status in {"pinned", "surrendered"}:
        draft.warn(
            "{mover} is pinned." if mover.condition.status == "pinned" else "{mover} has surrendered.", mover=mover
        )
    if mover.condition.status == "hesitant":
        return say("{mover} crawls, being hesitant.", mover=mover)
    inches = order.ap * (INCHES_BY_VEHICLE if mover.vehicle else INCHES_ON_FOOT)
    if mover.id != element.id:
        return say("{element} moves {vehicle} up to {inches} inches.", element=element, vehicle=mover, inches=inches)
    return say("{element} moves up to {inches} inches.", element=element, inches=inches)


def _go_to_ground(draft: Draft[Battle], order: Order) -> Message:
    element = act(draft, order.unit, 1)
    if element.vehicle or element.aboard in draft.battle.units:
        draft.warn("Only figures on foot can go to ground.")
    draft.put(element.but(moving=False, gone_to_ground=True))
    return say("{element} goes to ground.", element=element)


def _embark(draft: Draft[Battle], order: Order) -> Message:
    vehicle = _other(draft, order)
    if vehicle.id == order.unit:
        raise Refusal("an element cannot embark in itself.")
    element = act(draft, order.unit, 1)
    if vehicle.vehicle is None or not vehicle.in_play or not draft.battle.are_friends(vehicle.side, element.side):
        draft.warn("{vehicle} is not a working vehicle of its side.", vehicle=vehicle)
    if element.vehicle:
        draft.warn("Only figures on foot can embark.")
    elif ride := draft.battle.units.get(element.aboard or 0):
        draft.warn("{element} is already aboard {vehicle}.", element=element, vehicle=ride)
    draft.put(element.but(aboard=vehicle.id, gone_to_ground=False))
    return say("{element} embarks in {vehicle}.", element=element, vehicle=vehicle)


def _disembark(draft: Draft[Battle], order: Order) -> Message:
    element = act(draft, order.unit, 1)
    vehicle = draft.battle.units.get(element.aboard or 0)
    if vehicle is None:
        draft.warn("{element} is not aboard a vehicle.", element=element)
    elif not draft.battle.house_rules.moving_after_unloading:
        draft.put(vehicle.but(moving=False))
    draft.put(element.but(aboard=None))
    if vehicle is None:
        return say("{element} disembarks.", element=element)
    return say("{element} disembarks from {vehicle}.", element=element, vehicle=vehicle)


def why_ap_are_wasted(battle: Battle, element: Element) -> Message | None:
    """Say why an element could not spend AP that it was given now, or nothing if it could."""
    if element.is_out:
        return say("{element} is out of action.", element=element)
    if element.is_away:
        return why_not_in_play(element)
    if battle.loses_activation(element):
        return say("{element} was pinned in this phase, and may not spend these AP.", element=element)
    if element.condition.status == "pinned":
        return say("{element} is pinned, and may not spend these AP unless it passes a morale test.", element=element)
    if element.activity.fumbled:
        return say("{element} rolled a 20 in this phase, and may not spend these AP.", element=element)
    if element.activity.activated and element.id not in battle.active and not element.activity.interrupted:
        return say("{element} has already activated in this phase.", element=element)
    return None


def _give(draft: Draft[Battle], order: Order) -> Message:
    _other(draft, order)
    leader, other = act(draft, order.unit, order.ap), _other(draft, order)
    if not leader.commands(other):
        draft.warn("{other} is not under the command of {leader}.", other=other, leader=leader)
    if order.ap > leader.own_ap and leader.activity.given:
        draft.warn("A leader gives only his own AP, and {leader} has {ap} in a phase.", leader=leader, ap=leader.own_ap)
    if reason := why_ap_are_wasted(draft.battle, other):
        draft.warn(reason)
    draft.put(other.with_activity(given=other.activity.given + order.ap))
    return say("{leader} gives {ap} AP to {other}.", leader=leader, ap=order.ap, other=other)


def _tell(draft: Draft[Battle], order: Order) -> Message:
    enemy, leader = _other(draft, order), act(draft, order.unit, 1)
    if leader.rank is None:
        draft.warn("{leader} is not a leader.", leader=leader)
    if enemy.id not in leader.spotted:
        draft.warn("{leader} has not spotted {enemy}.", leader=leader, enemy=enemy)
    hearers = [other for other in draft.battle.in_play() if leader.but(rank=leader.rank or "nco").commands(other)]
    for other in hearers:
        draft.put(other.but(told=toggled(other.told, enemy.id, True)))
    told = list_of(hearers or [say("nobody")], most=4)
    return say("{leader} tells {hearers} where {enemy} is.", leader=leader, hearers=told, enemy=enemy)


def _split(draft: Draft[Battle], order: Order) -> Message:
    leader = act(draft, order.unit, SPLIT_AP)
    members = [other for other in draft.battle.units.values() if other.team == leader.id and not other.is_hidden]
    if not members:
        draft.warn("{leader} leads no team.", leader=leader)
    for member in members:
        draft.put(member.but(team=None))
    draft.explain("From the next phase, {members} will activate alone.", members=list_of(members or [say("nobody")]))
    return say("{leader} splits its team.", leader=leader)


def _surrender(draft: Draft[Battle], order: Order) -> Message:
    element = draft.battle.unit(order.unit)
    if not element.in_play:
        draft.warn(why_not_in_play(element))
    draft.result = results.of_surrender(draft.battle, element)
    draft.put(element.at_least("surrendered"))
    set_down_on_surrender(draft, element.id)
    return say("{element} surrenders.", element=element)


def _clear_sighting(draft: Draft[Battle], order: Order) -> Message:
    element, enemy = draft.battle.unit(order.unit), _other(draft, order)
    draft.put(
        element.but(spotted=toggled(element.spotted, enemy.id, False), told=toggled(element.told, enemy.id, False))
    )
    return say("{element} loses sight of {enemy}.", element=element, enemy=enemy)


_ORDERS: dict[Kind, Callable[[Draft[Battle], Order], Message]] = {
    "move": _move,
    "go to ground": _go_to_ground,
    "embark": _embark,
    "disembark": _disembark,
    "give": _give,
    "tell": _tell,
    "split": _split,
    "surrender": _surrender,
    "clear sighting": _clear_sighting,
}
