"""Which orders an element can give, and which it is likely to."""

from collections.abc import Sequence

from recordsheet.engine.log.history import History
from recordsheet.games.ultracombat.play.memory import orders_in, this_activation
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.rules.orders import KINDS, SPLIT_AP, Kind, Order, Orders, why_ap_are_wasted

_COPIED: set[Kind] = {"move", "go to ground", "embark", "disembark"}


def possible_orders(battle: Battle, element: Element) -> list[Kind]:
    """List the orders that break no rule. Surrender is left out, so that it is never given by a slip."""
    able = element.may_spend_ap and element.ap_left > 0
    carrier = battle.units.get(element.aboard or 0)
    mover = carrier or element
    on_foot = carrier is None and element.vehicle is None
    friends = [
        other for other in battle.in_play() if battle.are_friends(other.side, element.side) and other.id != element.id
    ]
    commanded = [other for other in friends if element.commands(other)]
    can: dict[Kind, bool] = {
        "move": mover.condition.vehicle in {"ready", "spalling"} and mover.condition.status in {"ready", "hesitant"},
        "go to ground": on_foot and not element.gone_to_ground,
        "embark": on_foot and any(other.vehicle for other in friends),
        "disembark": carrier is not None,
        "give": any(not why_ap_are_wasted(battle, other) for other in commanded),
        "tell": bool(commanded and element.spotted),
        "split": element.ap_left >= SPLIT_AP and any(other.team == element.id for other in friends),
    }
    possible = [kind for kind in KINDS if able and can.get(kind)]
    return [*possible, "clear sighting"] if able and (element.spotted or element.told) else possible


def _given_so_far(history: History[Battle]) -> list[Order]:
    return [order for action in reversed(list(this_activation(history))) for order in orders_in(action)]


def likeliest_order(history: History[Battle], element: Element, possible: Sequence[Kind]) -> Kind | None:
    own = [order.order for order in _given_so_far(history) if order.unit == element.id]
    is_likely: dict[Kind, bool] = {
        "give": own[-1:] == ["give"],
        "disembark": element.rank is None,
        "go to ground": own[-1:] == ["move"] and element.ap_left == 1,
    }
    return next((kind for kind in possible if is_likely.get(kind)), next(iter(possible), None))


def same_again(history: History[Battle], element: Element) -> tuple[Element, Orders] | None:
    """Find the last element like this one to have had orders, and give it with the same orders for this one."""
    given = _given_so_far(history)
    if not element.ap_left or any(order.unit == element.id for order in given):
        return None
    for last in reversed(given):
        model = history.battle.units.get(last.unit)
        if model is None or last.order not in _COPIED or _sort_of(model) != _sort_of(element):
            continue
        copied = (order.but(unit=element.id) for order in given if order.unit == model.id and order.order in _COPIED)
        orders = Orders(unit=element.id, orders=tuple(copied))
        return None if history.attempt(orders).warnings else (model, orders)
    return None


def _sort_of(element: Element) -> tuple[str, bool, bool]:
    return element.side, element.vehicle is None, element.rank is None
