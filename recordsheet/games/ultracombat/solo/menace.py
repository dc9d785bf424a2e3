"""Says what an element can still do, in figures' worth. Morale decides most of that."""

from collections.abc import Collection
from functools import lru_cache

from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.chances.odds import of_passing
from recordsheet.games.ultracombat.rules.element import Element, Figure, Weapon
from recordsheet.games.ultracombat.rules.morale import morale_needed, must_test, will_test
from recordsheet.solo import situation

Situation = situation.Situation[Battle]

_VEHICLE_WORTH = 3
_ACTIVATIONS_AHEAD = 3
_PER_FIGURE, _PER_STATUS_BONUS, _FOR_A_LEADER = 0.3, 0.02, 0.7
_FOR_SUPPRESSION = (1.8, 0.4)
"""For its first suppression weapon, and for a second, which it seldom has the AP to fire."""
_FOR_PENETRATION = 1.0
_A_FIRETEAM = Element(
    id=0,
    name="Fireteam",
    side="Enemy",
    figures=tuple(Figure(id=number, weapons=(1,) if number == 1 else ()) for number in (1, 2, 3, 4)),
    weapons=(Weapon(id=1, name="LMG", suppression=True),),
)


def taken_for(enemy: Element) -> Element:
    """A blip is taken for a fresh fireteam."""
    return _A_FIRETEAM.but(id=enemy.id, activity=enemy.activity) if enemy.masked else enemy


def worth(element: Element) -> float:
    return _VEHICLE_WORTH if element.vehicle else max(1, taken_for(element).fielded)


def kit_of(element: Element) -> Element:
    """Keep only its weapons and who is left to fire them, so that elements armed alike share a cached answer."""
    figures = tuple(element.standing)
    return Element(id=0, name="", side="", figures=figures, weapons=element.weapons, shared=element.shared)


def weapons_left(element: Element, fallen: Collection[int]) -> list[Weapon]:
    return [barrel.weapon for barrel in element.barrels() if barrel.figure not in fallen]


def firepower(element: Element, *, against_vehicles: bool) -> float:
    """Give what it does in an activation when nothing holds it down."""
    return _firepower(kit_of(element), against_vehicles) + _FOR_A_LEADER * bool(element.rank)


@lru_cache(maxsize=1_024)
def _firepower(kit: Element, against_vehicles: bool) -> float:
    weapons = weapons_left(kit, ())
    suppressing = sum(weapon.suppression for weapon in weapons)
    pierces = against_vehicles and any(weapon.penetration is not None for weapon in weapons)
    marksmen = _PER_STATUS_BONUS * sum(weapon.status_bonus for weapon in weapons)
    extras = sum(_FOR_SUPPRESSION[:suppressing]) + _FOR_PENETRATION * pierces + marksmen
    return _PER_FIGURE * max(1, len(kit.figures)) + extras


def chance_to_act(element: Element, battle: Battle) -> float:
    """Give the chance that it does anything when it is picked."""
    if battle.loses_activation(element):
        return 0
    return of_passing(morale_needed(element).number) if must_test(element, battle) else 1


@lru_cache(maxsize=1_024)
def share_of_activations(morale: int | None, *, loses_one: bool) -> float:
    """Give the share of its next few activations in which it acts, if it must first pass a test on `morale`."""
    fails = 0 if morale is None else 1 - of_passing(morale)
    return sum(1 - fails**tests for tests in range(1, _ACTIVATIONS_AHEAD + 1 - loses_one)) / _ACTIVATIONS_AHEAD


def readiness(element: Element, battle: Battle) -> float:
    morale = morale_needed(element).number if will_test(element, battle.house_rules) else None
    loses_one = battle.loses_activation(element) and not element.activity.activated
    return share_of_activations(morale, loses_one=loses_one)


def is_held_down(element: Element, battle: Battle) -> bool:
    """Say whether its markers are likely to keep it pinned."""
    return readiness(element, battle) < 0.35


def has_vehicles(situation: Situation) -> bool:
    return any(
        unit.vehicle and unit.side == situation.side and not unit.is_gone for unit in situation.battle.units.values()
    )


def faces_vehicles(situation: Situation) -> bool:
    battle = situation.battle
    vehicles = (unit for unit in battle.units.values() if unit.vehicle and not unit.is_gone)
    return any(not battle.are_friends(unit.side, situation.side) for unit in vehicles)
