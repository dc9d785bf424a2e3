"""Supplies what a player's own table of Shellshock designs leaves unsaid, such as the letters of its equipment."""

import re
from collections.abc import Callable
from itertools import product
from string import ascii_uppercase
from typing import Any

from recordsheet.files.toml import Table
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import MOST_ROWS
from recordsheet.text.words import counted, fold, listed, quoted, unused_names

_Step = Callable[[Any, Any, list[str]], object]
"""Takes a list from the table, the same list in the old design, and the notices."""

_UNNAMED_WEAPON = "Weapon"
_LETTERS = (*ascii_uppercase, *map("".join, product(ascii_uppercase, repeat=2)))


def filled_in(table: Table, old: Table, notices: list[str]) -> Table:
    """`old` is the design that the table changes, or is empty."""
    steps: dict[str, _Step] = {"crew": _crew, "bins": _bins, "weapons": _weapons, "equipment": _equipment}
    if _names_a_round(table.get("bins"), table, old):
        del steps["bins"]
    return {
        key: steps[key](value, old.get(key, []), notices) if key in steps else value for key, value in table.items()
    }


def _names_a_round(bins: Any, *designs: Any) -> bool:
    """A round may be called 88, and then that is no count of bins."""
    weapons = (weapon for design in designs for weapon in design.get("weapons", []))
    return bool(bins) and any(str(bins[0]) in weapon.get("ammo", {}) for weapon in weapons)


def _count_in(cells: list[Any], what: str) -> int | None:
    """Give the number that stands alone in place of a list."""
    if len(cells) != 1 or not re.fullmatch(r"[0-9]{1,9}", str(cells[0])):
        return None
    if int(cells[0]) > MOST_ROWS:
        raise Refusal(f"it has {cells[0]} {what}, and the most is {MOST_ROWS}.")
    return int(cells[0])


def _crew(seats: list[Any], old: Any, notices: list[str]) -> list[str]:
    count = _count_in(seats, "seats")
    if count is None:
        return unused_names(map(str, seats), [])
    kept = (old or ["pilot"])[: max(count, 1)]
    crew = [*kept, *unused_names(["gunner"] * (count - len(kept)), kept)]
    notices.append(f"a crew of {count} was read as {listed(crew)}.")
    return crew


def _bins(rounds: list[Any], old: Any, notices: list[str]) -> list[Any]:
    count = _count_in(rounds, "bins")
    if count is None:
        return rounds
    if count > len(old):
        notices.append(f"it has {counted(count - len(old), 'bin')} with no round named, to fill on its sheet.")
    return [*old, *[""] * count][:count]


def _weapons(weapons: list[Any], old: Any, notices: list[str]) -> list[Any]:
    if all("name" in weapon for weapon in weapons):
        return weapons
    if len(old) > 1:
        raise Refusal(f"it has {len(old)} weapons, so the table needs a column that names the one it means.")
    name = old[0]["name"] if old else _UNNAMED_WEAPON
    notices.append(f"the table names no weapon, so its figures went to {quoted(name)}.")
    return [{"name": name, **weapon} for weapon in weapons]


def _equipment(items: list[Any], old: Any, notices: list[str]) -> list[Any]:
    """Give a letter to each item that has none. An item that the design has already keeps its own."""
    if all("letter" in item for item in items):
        return items
    unmatched, taken = list(old), {item["letter"] for item in old}
    found = []
    for item in (each for written in items for each in _one_by_one(written)):
        name = fold(str(item.get("name", "")))
        if same := next((other for other in unmatched if fold(other.get("name", "")) == name), None):
            unmatched.remove(same)
            letter = same["letter"]
        else:
            letter = next(
                (free for free in (name[:1].upper(), *_LETTERS) if free in _LETTERS and free not in taken), ""
            )
            if "cells" not in item:
                notices.append(
                    f"{quoted(item.get('name', ''))} has the letter {letter}, and no cells on the chart yet."
                )
        taken.add(letter)
        found.append({**item, "letter": letter})
    return found


def _one_by_one(item: Table) -> list[Table]:
    """Several items may be named in one cell, if nothing else is said of them."""
    if list(item) != ["name"]:
        return [item]
    return [{"name": name.strip()} for name in re.split("[,;]", str(item["name"])) if name.strip()]
