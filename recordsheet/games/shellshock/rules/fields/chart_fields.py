"""The Internal Chart's letters, and the items in its key, as a player types them."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import get_args

from msgspec.structs import replace

from recordsheet.engine.state.assumed import confirmed
from recordsheet.engine.state.fields import (
    Field,
    attribute,
    index_of,
    next_id,
    no_such_field,
    place_of,
    position,
    row_id,
    with_row,
)
from recordsheet.games.shellshock.rules.design import Design, Item, Letter, Role
from recordsheet.games.shellshock.rules.notation import CELLS, read_cells, write_cells
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Message, Value, say
from recordsheet.text.reading import read
from recordsheet.text.words import best_matches, plain_dashes, quoted, sole_match

_EMPTY_CELL = {"-", ".", "_"}
_PLAIN_ROLES = tuple(role for role in get_args(Role) if role != "weapon")
_RANGES_AND_LETTER = re.compile(r"\s*([0-9][0-9\s,-]*?)\s*[\s=:]\s*([^\W\d_]{1,2}|[-._])(?=[\s,;]|$)[\s,;]*")


def chart_field(unit: Unit, key: str, retired: int) -> Field[Unit]:
    cell = position(key, CELLS) + 1
    item = unit.design.chart().get(cell)

    def says(changed: Unit) -> Message:
        before, after = unit.design.chart(), changed.design.chart()
        cells = [c for c in CELLS if getattr(before.get(c), "id", 0) != getattr(after.get(c), "id", 0)]
        if len(cells) != 1:
            return say("{count} cells of the chart are lettered anew", count=len(cells))
        now = after[cells[0]].letter if cells[0] in after else say("empty")
        return say("cell {cell} is now {letter}", cell=cells[0], letter=now)

    def write(text: str) -> Unit:
        return _lettered(unit, read_letters(text, cell, {item.letter for item in unit.design.equipment}), retired)

    hint = "A letter, a run of letters from here on (- for empty), or ranges such as 23-25 Q"
    return Field(f"letter in cell {cell}", item.letter if item else "", write, hint=hint, says=says)


def read_letters(text: str, first: int, known: Iterable[str] = ()) -> dict[int, str]:
    """Give the letter for each cell that the text covers, or "" for an empty cell."""
    text = plain_dashes(text).strip()
    if len(text) > 2_000:
        raise Refusal("that is too long for a chart of 100 cells.")
    if text.upper() in known or not text:
        return {first: text.upper()}
    if text[0].isdecimal() and len(text) > 1:
        return _read_ranges(text)
    marks = re.findall(r"[^\s,;]", text)
    if first + len(marks) - 1 > CELLS[-1]:
        raise Refusal(f"{len(marks)} letters from cell {first} run past cell 100.")
    return {cell: _letter(mark) for cell, mark in enumerate(marks, first)}


def _read_ranges(text: str) -> dict[int, str]:
    letters: dict[int, str] = {}
    text, start = " ".join(text.split()), 0
    while start < len(text):
        found = _RANGES_AND_LETTER.match(text, start)
        if not found:
            raise Refusal(f"{quoted(text[start:])} is not cells and their letter. Write them as 23-25 Q.")
        letters |= dict.fromkeys(read_cells(found[1]), _letter(found[2]))
        start = found.end()
    return letters


def _letter(mark: str) -> str:
    return "" if mark in _EMPTY_CELL else str(read(Letter, mark))


def _lettered(unit: Unit, letters: Mapping[int, str], retired: int = 0) -> Unit:
    """The key builds itself: a new letter gets a row, and a row that is only a letter goes with its last cell."""
    design, items = unit.design, unit.design.equipment
    for letter in dict.fromkeys(letters.values()):
        if letter and all(item.letter != letter for item in items):
            items = with_row(items, len(items), Item(id=next_id(items, retired), letter=letter))
    kept = []
    for item in items:
        cells = {cell for cell in item.cells if cell not in letters}
        cells |= {cell for cell, letter in letters.items() if letter == item.letter}
        if cells or item.but(cells=()) != Item(id=item.id, letter=item.letter) or not item.cells:
            kept.append(item.but(cells=tuple(sorted(cells))))
    changed = design.but(equipment=tuple(kept))
    for item in kept:
        if item.letter in letters.values():
            is_new = index_of(design.equipment, item.id) == len(design.equipment)
            changed = confirmed(changed, f"equipment.{item.id}{'' if is_new else '.cells'}")
    return _without_stale_hits(unit.but(design=changed))


def _without_stale_hits(unit: Unit) -> Unit:
    ids = {item.id for item in unit.design.equipment}
    unit = unit.with_damage(hits={key: hits for key, hits in unit.damage.hits.items() if key in ids})
    return unit.but(disabled=tuple(key for key in unit.disabled if key in ids))


def item_field(unit: Unit, key: str, name: str, put: Callable[[Design], Unit]) -> Field[Unit]:
    design, item_id = unit.design, row_id(key)
    index = index_of(design.equipment, item_id)
    item = design.equipment[index] if index < len(design.equipment) else None

    def put_item(changed: Item | None) -> Unit:
        rebuilt = design.but(equipment=with_row(design.equipment, index, changed))
        return _without_stale_hits(put(rebuilt if item and changed else confirmed(rebuilt, f"equipment.{item_id}")))

    if name == "letter":

        def write(text: str) -> Unit:
            if not text.strip():
                return put_item(None)
            letter = read(Letter, text)
            return put_item(item.but(letter=letter) if item else Item(id=item_id, letter=letter))

        label, hint = (f"letter of {item.title}", "Clear it to remove the item") if item else ("new item", "Its letter")
        return Field(
            label, item.letter if item else "", write, hint=hint, row=f"item {item.letter}" if item else "item"
        )
    if item is None:
        raise Refusal("that item is not on the sheet.")
    if name == "name":
        return _name(design, item, put_item)
    if name == "hits":
        return attribute(f"hit number of {item.title}", item, "hits", put_item)
    if name == "marker":
        hint = "The unit has this marker while the item is lost. It is a house rule, and not the publisher's"
        return attribute(f"marker for losing {item.title}", item, "marker", put_item, hint=hint)
    if name == "role":
        return _role(unit, item, put_item)
    if name == "cells":
        return _cells(unit, item)
    raise no_such_field(name)


def _name(design: Design, item: Item, put: Callable[[Item], Unit]) -> Field[Unit]:
    field = attribute(f"name of item {item.letter}", item, "name", put)
    own = (*(seat.capitalize() for seat in design.crew), *(weapon.name for weapon in design.weapons))
    return replace(field, choices=own, catalogue="equipment")


def role_name(item: Item) -> Value:
    if item.role == "ammo" and item.bin:
        return say("bin {number}", number=item.bin)
    return item.weapon if item.role == "weapon" and item.weapon else say(item.role)


def role_text(item: Item) -> str:
    return str(role_name(item))


def _role(unit: Unit, item: Item, put: Callable[[Item], Unit]) -> Field[Unit]:
    plain = item.but(bin=None, weapon="")
    bins = {f"bin {number}": bin_.id for number, bin_ in enumerate(unit.bins, 1)}
    roles = {role: plain.but(role=role) for role in _PLAIN_ROLES}
    roles |= {name: plain.but(role="ammo", bin=number) for number, name in enumerate(bins, 1)}
    roles |= {weapon.name: plain.but(role="weapon", weapon=weapon.name) for weapon in unit.design.weapons}
    names: tuple[str, ...] = tuple(roles)

    def named(text: str) -> str:
        if not best_matches(text or "other", names):
            raise Refusal(f"{quoted(text)} is not crew, fuel, engine, turret, other, a bin or one of its weapons.")
        return names[sole_match(text or "other", names)]

    def as_stored(text: str) -> str:
        """A bin is kept by its id, since its number changes when an earlier bin is removed."""
        name = named(text)
        return f"bin id {bins[name]}" if name in bins else name

    def write(text: str) -> Unit:
        if by_id := re.fullmatch(r"bin id ([0-9]+)", text):
            return put(plain.but(role="ammo", bin=place_of(unit.bins, row_id(by_id[1]), "bin") + 1))
        return put(roles[named(text)])

    return Field(f"role of {item.title}", role_text(item), write, names, "What its loss means", as_stored=as_stored)


def _cells(unit: Unit, item: Item) -> Field[Unit]:
    def write(text: str) -> Unit:
        return _lettered(unit, dict.fromkeys(item.cells, "") | dict.fromkeys(read_cells(text), item.letter))

    return Field(f"cells of {item.title}", write_cells(item.cells), write, hint="Such as 23-25, 60")
