"""A chart item whose name makes its role plain, such as "Engine", has that role for as long as it has such a name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from recordsheet.games.shellshock.rules.design import Design, Item, Role
from recordsheet.text.words import fold

_ONE_WORD: tuple[Role, ...] = ("fuel", "engine", "turret")


class _Meaning(NamedTuple):
    role: Role = "other"
    bin: int | None = None
    weapon: str = ""


def _meaning_of(name: str, design: Design) -> _Meaning:
    folded = fold(name)
    if folded in {"crew", *map(fold, design.crew)}:
        return _Meaning("crew")
    for weapon in design.weapons:
        if folded == fold(weapon.name):
            return _Meaning("weapon", weapon=weapon.name)
    if numbered := re.fullmatch(r"(?:ammo )?bin ([1-9][0-9]?)", folded):
        return _Meaning("ammo", bin=int(numbered[1]))
    return next(
        (_Meaning(role) for role in _ONE_WORD if re.fullmatch(rf"{role}( tank)?( [0-9]+)?", folded)), _Meaning()
    )


def _still_says(item: Item) -> bool:
    """Say whether its name ends in the word for its role, as "Diesel engine" and "Left fuel tank" do."""
    word = "bin" if item.role == "ammo" else fold(item.weapon) or item.role
    return re.search(rf"(^|\W){re.escape(word)}( tank)?( [0-9]+)?$", fold(item.name)) is not None


def roles_changed(before: Design, after: Design) -> Iterator[Item]:
    """Give each item, with its new role, whose name an edit has changed or given another meaning.

    A role that its old name did not give it was chosen by a player, and stays.
    """
    if (before.crew, before.weapons, before.equipment) == (after.crew, after.weapons, after.equipment):
        return
    old_items = {item.id: item for item in before.equipment}
    for item in after.equipment:
        old = old_items.get(item.id, item)
        was, now = _meaning_of(old.name, before), _meaning_of(item.name, after)
        if was == now or item.role not in {was.role, "other"} or (now.role == "other" and _still_says(item)):
            continue
        if (changed := item.but(**now._asdict())) != item:
            yield changed
