"""This module covers what an element may spend AP on besides spotting and firing."""

from collections.abc import Callable
from typing import Literal, get_args

from recordsheet.engine.actions.action import UnitAction
from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.state.fields import toggled
from recordsheet.games.ultracombat.rules import results
from recordsheet.games.ultracombat.rules.activation import act
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.rules.vehicles import set_down_on_surrender
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import Count
from recordsheet.text.words import listed, some

Kind = Literal["move", "go to ground", "embark", "disembark", "give", "tell", "split", "surrender", "clear sighting"]
KINDS: tuple[Kind, ...] = get_args(Kind)
INCHES_ON_FOOT, INCHES_BY_VEHICLE = 6, 12
SPLIT_AP = 3


class Order(UnitAction, frozen=True, kw_only=True, tag="order"):
    order: Kind
    other: int | None = None
    """This is the vehicle to embark in, the element to give AP to, or the enemy to tell of or forget."""
    ap: Count = 1
    """These are the AP to move with or to give."""


class Orders(UnitAction, frozen=True, kw_only=True, tag="orders"):
    """These are several orders in one entry, as when a team does what another has done."""

    orders: tuple[Order, ...]


def carry_out(draft: Draft[Battle], order: Order) -> str:
    return _ORDERS[order.order](draft, order)


def carry_out_each(draft: Draft[Battle], action: Orders) -> str:
    if not action.orders:
        raise Refusal("give at least one order.")
    return " ".join([carry_out(draft, order) for order in action.orders])


def _other(draft: Draft[Battle], order: Order) -> Element:
    if order.other is None:
        raise Refusal("this needs another element to be named.")
    return draft.battle.unit(order.other)


def _move(draft: Draft[Battle], order: Order) -> str:
    element = act(draft, order.unit, order.ap)
    mover = draft.battle.units.get(element.aboard or 0, element)
    draft.put(mover.but(moving=True, gone_to_ground=False))
    if mover.vehicle and mover.condition.vehicle not in {"ready", "spalling"}:
        draft.warn(f"{mover.name} can never move again.")
    if mover.id != element.id and mover.condition.status in {"pinned", "surrendered"}:
        draft.warn(f"{mover.name} {'is pinned' if mover.condition.status == 'pinned' else 'has surrendered'}.")
    if mover.condition.status == "hesitant":
        return f"{mover.name} crawls, being hesitant."
    inches = order.ap * (INCHES_BY_VEHICLE if mover.vehicle else INCHES_ON_FOOT)
    return f"{element.name} moves {f'{mover.name} ' if mover.id != element.id else ''}up to {inches} inches."


def _go_to_ground(draft: Draft[Battle], order: Order) -> str:
    element = act(draft, order.unit, 1)
    if element.vehicle or element.aboard in draft.battle.units:
        draft.warn("Only figures on foot can go to ground.")
    draft.put(element.but(moving=False, gone_to_ground=True))
    return f"{element.name} goes to ground."


def _embark(draft: Draft[Battle], order: Order) -> str:
    vehicle = _other(draft, order)
    if vehicle.id == order.unit:
        raise Refusal("an element cannot embark in itself.")
    element = act(draft, order.unit, 1)
    if vehicle.vehicle is None or not vehicle.in_play or vehicle.side != element.side:
        draft.warn(f"{vehicle.name} is not a working vehicle of its side.")
    if element.vehicle:
        draft.warn("Only figures on foot can embark.")
    elif element.aboard in draft.battle.units:
        draft.warn(f"{element.name} is already aboard {draft.battle.unit(element.aboard or 0).name}.")
    draft.put(element.but(aboard=vehicle.id, gone_to_ground=False))
    return f"{element.name} embarks in {vehicle.name}."


def _disembark(draft: Draft[Battle], order: Order) -> str:
    element = act(draft, order.unit, 1)
    vehicle = draft.battle.units.get(element.aboard or 0)
    if vehicle is None:
        draft.warn(f"{element.name} is not aboard a vehicle.")
    elif not draft.battle.house_rules.moving_after_unloading:
        draft.put(vehicle.but(moving=False))
    draft.put(element.but(aboard=None))
    return f"{element.name} disembarks{f' from {vehicle.name}' if vehicle else ''}."


def why_ap_are_wasted(battle: Battle, element: Element) -> str:
    """Say why an element could not spend AP that it was given now, or nothing if it could."""
    if element.is_out:
        return f"{element.name} is out of action."
    if element.reserve:
        return f"{element.name} has not arrived yet."
    if battle.loses_activation(element):
        return f"{element.name} was pinned in this phase, and may not spend these AP."
    if element.condition.status == "pinned":
        return f"{element.name} is pinned, and may not spend these AP unless it passes a morale test."
    if element.activity.fumbled:
        return f"{element.name} rolled a 20 in this phase, and may not spend these AP."
    if element.activity.activated and element.id not in battle.active and not element.activity.interrupted:
        return f"{element.name} has already activated in this phase."
    return ""


def _give(draft: Draft[Battle], order: Order) -> str:
    _other(draft, order)
    leader, other = act(draft, order.unit, order.ap), _other(draft, order)
    if not leader.commands(other):
        draft.warn(f"{other.name} is not under the command of {leader.name}.")
    if order.ap > leader.own_ap and leader.activity.given:
        draft.warn(f"A leader gives only his own AP, and {leader.name} has {leader.own_ap} in a phase.")
    if reason := why_ap_are_wasted(draft.battle, other):
        draft.warn(reason)
    draft.put(other.with_activity(given=other.activity.given + order.ap))
    return f"{leader.name} gives {order.ap} AP to {other.name}."


def _tell(draft: Draft[Battle], order: Order) -> str:
    enemy, leader = _other(draft, order), act(draft, order.unit, 1)
    if leader.rank is None:
        draft.warn(f"{leader.name} is not a leader.")
    if enemy.id not in leader.spotted:
        draft.warn(f"{leader.name} has not spotted {enemy.name}.")
    hearers = [other for other in draft.battle.in_play() if leader.but(rank=leader.rank or "nco").commands(other)]
    for other in hearers:
        draft.put(other.but(told=toggled(other.told, enemy.id, True)))
    return f"{leader.name} tells {some([other.name for other in hearers]) or 'nobody'} where {enemy.name} is."


def _split(draft: Draft[Battle], order: Order) -> str:
    leader = act(draft, order.unit, SPLIT_AP)
    members = [other for other in draft.battle.units.values() if other.team == leader.id and not other.is_hidden]
    if not members:
        draft.warn(f"{leader.name} leads no team.")
    for member in members:
        draft.put(member.but(team=None))
    draft.explain(f"From the next phase, {listed(member.name for member in members) or 'nobody'} will activate alone.")
    return f"{leader.name} splits its team."


def _surrender(draft: Draft[Battle], order: Order) -> str:
    element = draft.battle.unit(order.unit)
    if not element.in_play:
        draft.warn(f"{element.name} {'is already out of action' if element.is_out else 'has not arrived yet'}.")
    draft.result = results.of_surrender(draft.battle, element)
    draft.put(element.at_least("surrendered"))
    set_down_on_surrender(draft, element.id)
    return f"{element.name} surrenders."


def _clear_sighting(draft: Draft[Battle], order: Order) -> str:
    element, enemy = draft.battle.unit(order.unit), _other(draft, order)
    draft.put(
        element.but(spotted=toggled(element.spotted, enemy.id, False), told=toggled(element.told, enemy.id, False))
    )
    return f"{element.name} loses sight of {enemy.name}."


_ORDERS: dict[Kind, Callable[[Draft[Battle], Order], str]] = {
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
