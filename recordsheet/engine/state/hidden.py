"""Finds the hidden reserves and the blips, and gives a battle without them or with a stand-in for each blip."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.markers import markers_in_force
from recordsheet.engine.state.table_rules import Marked

B = TypeVar("B", bound=Battle[Any])
Sees = Callable[[str], bool]
"""Says whether somebody may see what a side hides."""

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


def blips(battle: Battle[Any]) -> list[Unit]:
    """List the units that the enemy knows only by a number."""
    if battle.is_over or not battle.last_blip:
        return []
    return [unit for unit in battle.units.values() if unit.is_blip]


def blip_ids(battle: Battle[Any], sees: Sees = lambda side: False) -> set[int]:
    """Give the ids of the blips, apart from those of the sides that somebody `sees`, and of their allies."""
    found = blips(battle)
    teams = {battle.team_of(side) for side in battle.sides() if sees(side)} if found else set()
    return {unit.id for unit in found if battle.team_of(unit.side) not in teams}


def hidden_ids(battle: Battle[Any], sees: Sees = lambda side: False) -> set[int]:
    """Give the ids of the hidden reserves and the blips that somebody who `sees` these sides may not look at."""
    return {unit.id for unit in hidden_reserves(battle) if not sees(unit.side)} | blip_ids(battle, sees)


def leaving_out(battle: B, ids: Collection[int]) -> B:
    """Give a battle to show, which has neither these units nor the objectives that name them."""
    if not ids:
        return battle
    units = {key: unit for key, unit in battle.units.items() if key not in ids}
    objectives = tuple(goal for goal in battle.scenario.objectives if goal.destroy not in ids)
    return battle.but(units=units, scenario=battle.scenario.but(objectives=objectives))


def masking(battle: B, ids: Collection[int]) -> B:
    """Leave out these units, and put a stand-in where any of them is a blip.

    The stand-ins follow the rest of their side in the order of their numbers, since a place in the list would tell.
    """
    known = leaving_out(battle, ids)
    covered = [unit for unit in map(battle.units.get, ids) if unit is not None and unit.is_blip]
    if not covered:
        return known
    stand_ins = [_stand_in(battle, unit) for unit in sorted(covered, key=lambda unit: unit.blip)]
    sides = dict.fromkeys(unit.side for unit in battle.units.values() if unit.id in known.units or unit.is_blip)
    places = {side: place for place, side in enumerate(sides)}
    units = sorted([*known.units.values(), *stand_ins], key=lambda unit: places[unit.side])
    return known.but(units={unit.id: unit.unlinked_from(ids) for unit in units})


def _stand_in(battle: Battle[Any], unit: Unit) -> Unit:
    """A marker that changes a shot at a blip, such as smoke, is there for the firer to see."""
    shown = (Marked(name=marker.name) for marker in markers_in_force(battle.house_rules, unit) if marker.targeted)
    return unit.stand_in().but(markers=tuple(shown))


def uncovering(battle: B, ids: Collection[int]) -> B:
    """Give the battle with these blips in plain sight."""
    return battle.with_units(battle.units[key].in_sight() for key in ids if key in battle.units) if ids else battle


def as_known_to(battle: B, side: str) -> B:
    """Give a battle without the hidden reserves of the other sides, or the blips of the enemy."""
    return leaving_out(battle, hidden_ids(battle, lambda owner: owner == side))


def as_known_to_all(battle: B) -> B:
    return leaving_out(battle, hidden_ids(battle))


def as_seen_by_all(battle: B) -> B:
    """Give what is known to all, and a stand-in for each blip."""
    return masking(battle, hidden_ids(battle))
