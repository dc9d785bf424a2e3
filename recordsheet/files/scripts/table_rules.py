"""Reads and writes the table's modifiers and markers, and reads the ticks of a step."""

from collections.abc import Sequence
from typing import Annotated, Any, TypeVar

from recordsheet.engine.actions.action import ModifiedAction
from recordsheet.engine.state.battle import Battle
from recordsheet.engine.state.table_rules import modifier_key
from recordsheet.files.record_types import Key
from recordsheet.text.errors import at
from recordsheet.text.limits import ROWS, Name
from recordsheet.text.words import fold, look_up

A = TypeVar("A", bound=ModifiedAction)

Ticks = Annotated[tuple[Name, ...], ROWS]
TICK_KEYS: tuple[Key, ...] = (("modifiers", Ticks, ()), ("without", Ticks, ()))


def with_ticks(
    action: A, battle: Battle[Any], modifiers: Sequence[str], without: Sequence[str], own: Sequence[str] = ()
) -> A:
    """Tick and untick what a step names. `own` are the game's own ticks, which are passed over here."""
    rules = battle.house_rules
    tickable = dict.fromkeys(own, ()) | {each.name: (modifier_key(each.name),) for each in rules.modifiers}
    markers = {each.name: (f"firing:{fold(each.name)}", f"targeted:{fold(each.name)}") for each in rules.markers}
    with at("modifiers"):
        ticked = {key for name in modifiers for key in _keys(name, tickable)}
    with at("without"):
        unticked = {key for name in without for key in _keys(name, markers | tickable)}
    return action.but(ticked=tuple(sorted(ticked - unticked)), unticked=tuple(sorted(unticked)))


def _keys(name: str, known: dict[str, Any]) -> tuple[str, ...]:
    """Of two names that differ only in their capitals, the later counts."""
    last = {fold(each): each for each in known}.values()
    keys: tuple[str, ...] = look_up(name, {each: known[each] for each in last}, "modifier")
    return keys
