"""Makes designs and weapons from the rows of a table's sheets."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from msgspec import Struct

from recordsheet.engine.state.record import Record
from recordsheet.files.games import NO_SIDE, Design, GameFiles, Shelf, files_for
from recordsheet.files.tables.columns import Row, split
from recordsheet.files.tables.games import table_games
from recordsheet.files.tables.headings import GAME, NAME, columns_of, our_heading
from recordsheet.files.tables.sheets import Sheet
from recordsheet.files.tables.updating import updated
from recordsheet.files.toml import Table
from recordsheet.files.writing import written
from recordsheet.text.errors import Refusal, at
from recordsheet.text.reading import read
from recordsheet.text.words import fold, listed, quoted, unused_names

Existing = Mapping[tuple[str, str], Design]
"""The designs that a table would change, by game and by the `fold` of their names."""


class Weapons(Struct, frozen=True):
    """Weapons for one game's parts file."""

    game: str
    key: str
    """The key of their list there."""
    parts: Record
    changed: frozenset[str]
    """The `fold` of each name under which the library has a weapon with other figures."""

    @property
    def tables(self) -> list[Table]:
        return [written(weapon) for weapon in getattr(self.parts, self.key)]


class WithParts(Struct, frozen=True):
    """A library with more parts over its own, such as a workbook's weapons, so that designs may carry them."""

    library: Shelf
    more_parts: Callable[[str], Iterable[Record]]
    """Gives them for one game."""

    @property
    def folder(self) -> Path | None:
        return self.library.folder

    def designs(self, game: str) -> dict[str, Design]:
        return self.library.designs(game)

    def parts(self, game: str) -> list[Record]:
        return [*self.library.parts(game), *self.more_parts(game)]


def figures_of(weapon: Table) -> str:
    """Put a weapon's figures in a line, as in "class energy and dsp 3/0/4"."""
    figures = ((key, value) for key, value in weapon.items() if key not in {NAME, "assumed"})
    return listed(f"{key.replace('_', ' ')} {_shown(value)}" for key, value in figures) or "the usual figures"


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "/".join(map(str, value)) if isinstance(value, list | dict) else str(value)


def numbered(names: Sequence[str], places: Sequence[str], notices: list[str]) -> list[str]:
    """Number each name that comes again, and say so."""
    found = unused_names(names, [])
    for name, place, new in zip(names, places, found, strict=True):
        if new != name:
            notices.append(f"{place}: the name {quoted(name)} is used above, so this one is called {quoted(new)}.")
    return found


def weapons_in(game: str, rows: Sequence[Row], library: Shelf) -> list[Table]:
    """Read a list of weapons. Each is checked as a design's would be."""
    files = files_for(game)
    assert files.usual_words.weapon_list is not None
    key = files.usual_words.weapon_list.key
    columns = columns_of(game).parts[key]
    found = []
    for group in split(rows, columns.headings):
        weapons: Any = columns.read(group)
        with at(str(group[0][columns.headings[0]])):
            files.read_design({NAME: key, key: weapons}, library)
        found += weapons
    return found


def gathered(game: str, weapons: Sequence[Table], library: Shelf, notices: list[str]) -> Weapons:
    """Make parts of some weapons. One that the library has already keeps the figures that it is not given."""
    files = files_for(game)
    assert files.usual_words.weapon_list is not None
    key = files.usual_words.weapon_list.key
    (anyone,) = files.units_of(files.read_design({NAME: key}, library), 1, NO_SIDE)
    known = {fold(name): written(part) for name, part in files.parts(library, key, anyone).items() if part}
    names = numbered([str(weapon[NAME]) for weapon in weapons], [key] * len(weapons), notices)
    tables = [updated(known.get(fold(name), {}), {**new, NAME: name}) for name, new in zip(names, weapons, strict=True)]
    old = read(files.parts_type, {key: [known.get(fold(str(table[NAME])), table) for table in tables]})
    new = read(files.parts_type, {key: tables})
    pairs = zip(getattr(old, key), getattr(new, key), strict=True)
    return Weapons(game, key, new, frozenset(fold(after.name) for before, after in pairs if before != after))


def files_of(rows: Sequence[Row], sheet: Sheet) -> GameFiles:
    with at(str(rows[0].get(GAME, ""))):
        name = str(rows[0][GAME].value) if GAME in rows[0] else sheet.game
        return files_for(sheet.named.get(fold(name), name))


def design_in(
    rows: list[Row], name: str, sheet: Sheet, library: Shelf, existing: Existing, notices: list[str]
) -> Design:
    """Read one design's rows, over the existing design of that name if there is one."""
    files, first = files_of(rows, sheet), rows[0]
    game = files.game.key
    _refuse_strays(rows, sheet, files)
    old = files.design_table(existing[game, fold(name)]) if (game, fold(name)) in existing else {}
    table = columns_of(game).read(_with_stand_ins(rows, files, old)) or {}
    whole = _whole_keys(sheet, game)
    place = f"{quoted(first[NAME].value)}, from row {first[NAME].row + 1}"
    own_notices: list[str] = []
    with at(place):
        table = _with_repeats_numbered(table | {NAME: name}, game, own_notices)
        if len(whole) < len(columns_of(game).parts):  # An export says everything, and means it as written.
            table = files.usual_words.filled_in(table, old, own_notices)
        old, table = _paired(old, files.spelled_out(table, library), files)
        design = files.read_design(updated(old, table, whole & _lists_in(table)), library)
    notices += (f"{place}: {notice}" for notice in own_notices)
    return design


def _refuse_strays(rows: Sequence[Row], sheet: Sheet, files: GameFiles) -> None:
    """Refuse a cell that belongs to no part of this design."""
    columns = columns_of(files.game.key)
    known = {GAME, *columns.headings}
    for row in rows:
        if stray := next((heading for heading in row if heading not in known), None):
            raise Refusal(f"{row[stray]}: a {files.game.title} design has no {quoted(stray)}.")
    for part in columns.parts.values():
        first = part.headings[0]
        if first in files.usual_words.made_up and first in _our_headings(
            tuple(sheet.layout.headings), tuple(table_games())
        ):
            list(split(rows, part.headings))  # It is made up only where the table has no column for it.


@lru_cache(maxsize=100)
def _our_headings(texts: tuple[str, ...], games: tuple[str, ...]) -> set[str | None]:
    """Give the headings of ours that a sheet has, over empty columns too."""
    return {our_heading(text, games) for text in texts}


def _whole_keys(sheet: Sheet, game: str) -> set[str]:
    """List the keys for which the sheet has every column that an export has, with none left out by the player."""
    dropped = {our_heading(column.heading, [game]) for column in sheet.columns if not column.meaning}
    present = _our_headings(tuple(sheet.layout.headings), tuple(table_games())) - dropped
    parts = columns_of(game).parts.items()
    return {key for key, part in parts if all(one.is_piece or one.heading in present for one in part.singles())}


def _lists_in(table: Table) -> set[str]:
    """List the keys that hold a list, or a figure for each of several numbers."""
    return {
        key
        for key, value in table.items()
        if isinstance(value, list) or (isinstance(value, dict) and all(map(str.isdecimal, value)))
    }


def _list_of(heading: str, files: GameFiles) -> str:
    return next(key for key, part in columns_of(files.game.key).parts.items() if heading in part.headings)


def _with_stand_ins(rows: list[Row], files: GameFiles, old: Table) -> list[Row]:
    for heading, stand_in in files.usual_words.stand_ins.items():
        filled, key = {key for row in rows for key in row}, _list_of(heading, files)
        if heading not in filled and filled.intersection(columns_of(files.game.key).parts[key].headings):
            records: Any = old.get(key, [])
            if len(records) > 1:
                has = f"the design that is there already has {len(records)} {key}"
                raise Refusal(f"{rows[0][stand_in]}: {has}, so the table needs a column that names the one it means.")
            rows = [{**rows[0], heading: rows[0][stand_in]}, *rows[1:]]
    return rows


def _paired(old: Table, table: Table, files: GameFiles) -> tuple[Table, Table]:
    """Give a design's only element and the table's first element the same name, so that they are matched."""
    for heading in files.usual_words.stand_ins:
        key = _list_of(heading, files)
        new: Any = table.get(key, [])
        was: Any = old.get(key, [])
        if len(was) == 1 and new:
            label = was[0][NAME] if len(new) == 1 else new[0][NAME]
            table = {**table, key: [{**new[0], NAME: label}, *new[1:]]}
            old = {**old, key: [{**was[0], NAME: label}]}
    return old, table


def _with_repeats_numbered(table: Table, game: str, notices: list[str]) -> Table:
    """Number the repeats among a design's weapons or elements, which are known by their names."""
    found = dict(table)
    for key, records in table.items():
        if (
            columns_of(game).parts[key].headings[0] == f"{key} {NAME}"
            and isinstance(records, list)
            and all(NAME in record for record in records)
        ):
            names = numbered([str(record[NAME]) for record in records], [key] * len(records), notices)
            found[key] = [{**record, NAME: name} for record, name in zip(records, names, strict=True)]
    return found
