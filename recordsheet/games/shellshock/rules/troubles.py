"""Tells a unit's damage in words, the worst first."""

from collections.abc import Iterable, Iterator

from recordsheet.engine.actions.results import Trouble
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.chart import item_name
from recordsheet.games.shellshock.rules.design import FACINGS, Item, Role
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.text.words import capital, counted, fold, listed

_WORST_FIRST: tuple[Role, ...] = ("crew", "weapon", "turret", "ammo", "engine", "fuel", "other")


def troubles(battle: Battle, unit: Unit) -> list[Trouble]:
    if unit.withdrawn and not unit.fate:
        return [Trouble("Withdrawn", "plain")]
    if unit.is_to_come:
        return [Trouble("In reserve", "plain")]
    if has_left := how_it_left(battle, unit):
        return [Trouble(has_left)]
    if unit.damage.destroyed:
        return [Trouble("Destroyed at Aftermath")]
    words = [*_movement(unit), *_losses(battle, unit)]
    bare = [facing for facing in FACINGS if unit.armor(facing) == 0 != unit.design.face(facing).armor]
    warnings = [f"No {listed(bare, 'or')} armor"] if bare else []
    warnings += [
        f"{capital(str(item_name(unit, item)))}: {counted(unit.hits_on(item), 'hit')} of {item.hits}"
        for item in unit.design.equipment
        if unit.hits_on(item) and not unit.has_lost(item)
    ]
    return [*map(Trouble, dict.fromkeys(words)), *(Trouble(text, "warning") for text in warnings)]


def how_it_left(battle: Battle, unit: Unit) -> str:
    """A game that ends in Combat has no Aftermath, and what was destroyed in it is a wreck all the same."""
    if unit.in_play and not (battle.is_over and unit.damage.destroyed):
        return ""
    return "Surrendered" if unit.fate == "surrendered" else "Wrecked"


def worst_first(items: Iterable[Item]) -> list[Item]:
    return sorted(items, key=lambda item: _WORST_FIRST.index(item.role))


def _movement(unit: Unit) -> list[str]:
    if unit.immobile:
        return ["Immobile"]
    return ["Immobile at Aftermath"] if unit.has_lost_all("engine") or unit.has_lost_all("fuel") else []


def _losses(battle: Battle, unit: Unit) -> Iterator[str]:
    for item in worst_first(unit.lost_items()):
        # Combat is simultaneous, so what is lost still works until its loss takes effect.
        when = "" if item.id in unit.disabled else " at Aftermath"
        if item.role == "turret":
            yield "Turret locks at Aftermath" if when else "Turret locked"
        elif item.role == "ammo":
            yield _lost_bin(battle, unit, item) + when
        elif item.role in {"weapon", "crew"}:
            yield f"{capital(item.title)} lost{when}"
        elif item.role == "other" or not unit.has_lost_all(item.role):
            yield f"{capital(item.title)} lost"


def _lost_bin(battle: Battle, unit: Unit, item: Item) -> str:
    gone = {lost.bin for lost in unit.lost_items() if lost.role == "ammo"}
    held = unit.bins[item.bin - 1].round if item.bin and item.bin <= len(unit.bins) else ""
    left = {
        fold(bin_.round)
        for index, bin_ in enumerate(unit.bins)
        if index + 1 not in gone and unit.bin_is_loaded(index, counted=battle.house_rules.counted_ammo)
    }
    return f"No {held}" if held and fold(held) not in left else f"{capital(str(item_name(unit, item)))} lost"


def is_disarmed(battle: Battle, unit: Unit) -> bool:
    """Tell whether it has nothing left to fire, in this turn or any other."""
    return all(
        unit.unfit(barrel) in {"lost", "used"}
        or not unit.has_ammo(barrel.weapon, counted=battle.house_rules.counted_ammo)
        for barrel in unit.barrels()
    )
