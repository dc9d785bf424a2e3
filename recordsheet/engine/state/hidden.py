"""A scenario may hide a reserve. This module finds those that are still hidden, and gives a battle without them."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

from recordsheet.engine.state.battle import Battle, Unit

B = TypeVar("B", bound=Battle[Any])

_last_search: tuple[Mapping[int, Unit], list[Unit]] = ({}, [])
"""Every view and each line of the log asks about the same table of units, so it is searched only once."""


def hidden_reserves(battle: Battle[Any]) -> list[Unit]:
    """List the hidden reserves that have yet to come on. Nothing is hidden once the game is over."""
    global _last_search
    if battle.is_over:
        return []
    searched, found = _last_search
    if searched is not battle.units:
        found = [unit for unit in battle.units.values() if unit.hidden and unit.reserve]
        _last_search = battle.units, found
    return found


def hidden_ids(battle: Battle[Any], sees: Callable[[str], bool] = lambda side: False) -> set[int]:
    """Give the ids of the hidden reserves, apart from those of the sides that somebody `sees`."""
    return {unit.id for unit in hidden_reserves(battle) if not sees(unit.side)}


def leaving_out(battle: B, ids: Collection[int]) -> B:
    """Give a battle to show, which has neither these units nor the objectives that name them."""
    if not ids:
        return battle
    units = {key: unit for key, unit in battle.units.items() if key not in ids}
    objectives = tuple(goal for goal in battle.scenario.objectives if goal.destroy not in ids)
    return battle.but(units=units, scenario=battle.scenario.but(objectives=objectives))


def as_known_to(battle: B, side: str) -> B:
    """Give a battle without the hidden reserves of the other sides."""
    return leaving_out(battle, hidden_ids(battle, lambda owner: owner == side))


def as_known_to_all(battle: B) -> B:
    return leaving_out(battle, hidden_ids(battle))
