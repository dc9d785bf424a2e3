"""This module tells a unit's damage in words, the worst first."""

from collections.abc import Iterator

from recordsheet.engine.results import Trouble
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.design import FACINGS, Item, Role
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.text.words import capital, counted, fold, listed

_WORST_FIRST: tuple[Role, ...] = ("crew", "weapon", "turret", "ammo", "engine", "fuel", "other")


def troubles(battle: Battle, unit: Unit) -> list[Trouble]:
    if not unit.in_play:
        return [Trouble("Surrendered" if unit.surrendered else "Wrecked")]
    if unit.damage.destroyed:
        return [Trouble("Destroyed at Aftermath")]
    words = [*_movement(unit), *_losses(unit)]
    bare = [facing for facing in FACINGS if unit.armor(facing) == 0 != unit.design.face(facing).armor]
    warnings = [f"No {listed(bare, 'or')} armor"] if bare else []
    warnings += [
        f"{capital(item.title)}: {counted(unit.hits_on(item), 'hit')} of {item.hits}"
        for item in unit.design.equipment
        if unit.hits_on(item) and not unit.has_lost(item)
    ]
    return [*map(Trouble, dict.fromkeys(words)), *(Trouble(text, "warning") for text in warnings)]


def _movement(unit: Unit) -> list[str]:
    if unit.immobile:
        return ["Immobile"]
    return ["Immobile at Aftermath"] if unit.has_lost_all("engine") or unit.has_lost_all("fuel") else []


def _losses(unit: Unit) -> Iterator[str]:
    for item in sorted(unit.lost_items(), key=lambda item: _WORST_FIRST.index(item.role)):
        if item.role == "turret":
            yield "Turret locked" if item.id in unit.disabled else "Turret locks at Aftermath"
        elif item.role == "ammo":
            yield _lost_bin(unit, item)
        elif item.role not in {"engine", "fuel"} or not unit.has_lost_all(item.role):
            yield f"{capital(item.title)} lost"


def _lost_bin(unit: Unit, item: Item) -> str:
    gone = {lost.bin for lost in unit.lost_items() if lost.role == "ammo"}
    held = unit.bins[item.bin - 1].round if item.bin and item.bin <= len(unit.bins) else ""
    left = {fold(bin_.round) for number, bin_ in enumerate(unit.bins, 1) if number not in gone}
    return f"No {held}" if held and fold(held) not in left else f"{capital(item.title)} lost"


def is_disarmed(unit: Unit) -> bool:
    """Tell whether it has nothing left to fire, in this turn or any other."""
    return all(unit.unfit(barrel) in {"lost", "used"} for barrel in unit.barrels())
