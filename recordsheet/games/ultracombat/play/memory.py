"""What the forms remember from the log: who has just done what, and what players judged by looking at the table."""

from collections.abc import Iterator
from itertools import islice

from recordsheet.engine.actions.action import Action
from recordsheet.engine.log.entries import Entry
from recordsheet.engine.log.history import History
from recordsheet.games.ultracombat.rules.activation import Done, EndPhase, Pick, Resume
from recordsheet.games.ultracombat.rules.aim import Attack, FireModifier, known_modifiers
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.rules.orders import Order, Orders
from recordsheet.games.ultracombat.rules.spotting import Spot, SpotModifier

_DEPTH = 300


def _backwards(history: History[Battle]) -> Iterator[tuple[Entry, Action]]:
    for _, entry in islice(history.standing_backwards(), _DEPTH):
        yield entry, history.game.action(entry.action)


def this_activation(history: History[Battle]) -> Iterator[Order | Orders | Spot | Attack]:
    """Give what has been done in this activation, the latest first."""
    for _, action in _backwards(history):
        if isinstance(action, Pick | Done | EndPhase | Resume):
            return
        if isinstance(action, Order | Orders | Spot | Attack):
            yield action


def orders_in(action: Action) -> tuple[Order, ...]:
    if isinstance(action, Orders):
        return action.orders
    return (action,) if isinstance(action, Order) else ()


def _moves(entry: Entry, action: Action, element: Element) -> bool:
    if any(order.unit == element.id and order.order == "move" for order in orders_in(action)):
        return True
    # A vehicle that is driven, and a team that gets in or bails out, are known by what the entry changed.
    changes = {effect.path: bytes(effect.new) for effect in entry.effects}
    return changes.get(("units", element.id, "moving")) == b"true" or ("units", element.id, "aboard") in changes


def _since_moving(history: History[Battle], *elements: Element) -> Iterator[Action]:
    for entry, action in _backwards(history):
        if any(_moves(entry, action, element) for element in elements):
            return
        yield action


def fire_modifiers(history: History[Battle], target: Element) -> tuple[FireModifier, ...]:
    known = known_modifiers(target)
    return ("cover", *known) if _is_in_cover(history, target) else known


def _is_in_cover(history: History[Battle], target: Element) -> bool:
    """Say whether it had cover from the last volley, whoever fired that, unless it has moved since."""
    for action in _since_moving(history, target):
        if isinstance(action, Attack) and action.target == target.id and not action.melee:
            return "cover" in action.modifiers
    return False


def concealment(history: History[Battle], target: Element) -> list[SpotModifier]:
    for action in _since_moving(history, target):
        if isinstance(action, Spot) and action.target == target.id:
            return [name for name in action.modifiers if name in {"concealed", "hidden"}]
    return []


def heights(history: History[Battle], spotter: Element, target: Element) -> list[SpotModifier]:
    """Who stands higher is true of a pair, and so it holds until either moves."""
    for action in _since_moving(history, spotter, target):
        if isinstance(action, Spot) and (action.unit, action.target) == (spotter.id, target.id):
            return [name for name in action.modifiers if name in {"higher", "lower"}]
    return []
