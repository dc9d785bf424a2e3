"""Imports designs from a CSV or xlsx table, and exports them to one."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from recordsheet.files.games import files_for
from recordsheet.files.library.library import BUILT_IN, Library, Listing
from recordsheet.files.tables.columns import EMPTY, Columns, Row, columns_for, heading_key, split
from recordsheet.files.tables.grid import (
    Cell,
    Covered,
    Rows,
    Unreadable,
    cell_name,
    is_workbook,
    read_grids,
    write_grid,
)
from recordsheet.files.text import notify
from recordsheet.games import DEFAULT_GAME, game_keys
from recordsheet.text.errors import Refusal, at
from recordsheet.text.reading import shape_of
from recordsheet.text.words import fold, quoted, refuse_twins, suggest

NAME, GAME = "name", "game"
_REMARKS = {"note", "remark", "comment"}
_TOTALS = {"total", "totals", "subtotal", "grand total", "sum"}
_NOTES = (
    "Each design starts on the row that has its name, and runs on until the next name.",
    "A list, such as the crew or the weapons, runs down its own columns. Leave blank what you do not know.",
    "Write a D/S/P as D7 S5 P12, and cells as 1 to 12 and 75, so that a spreadsheet does not take them for dates.",
    f"Write {EMPTY} for a bin with nothing in it. Columns that you do not need may be deleted or moved.",
)


@cache
def _columns(game: str) -> Columns:
    return columns_for(shape_of(files_for(game).design_type))


@cache
def _headings() -> dict[str, str]:
    known = [NAME, GAME, *(heading for game in game_keys() for heading in _columns(game).headings)]
    return {heading_key(heading): heading for heading in known} | {
        heading_key("design"): NAME,
        heading_key("unit"): NAME,
    }


def _count_headings(row: Sequence[Any]) -> int:
    found = [_headings().get(heading_key(cell)) for cell in row if cell and isinstance(cell, str)]
    return sum(map(bool, found)) if NAME in found else 0


def export_designs(path: Path, designs: Sequence[Listing]) -> None:
    refuse_twins((listing.name for listing in designs), "designs")
    games = [_columns(game) for game in dict.fromkeys(listing.game for listing in designs)]
    is_text = {NAME: True, GAME: True} | {h: t for c in games for h, t in zip(c.headings, c.texts(), strict=True)}
    rows: Rows = [list(is_text)]
    for listing in designs:
        table = files_for(listing.game).design_table(listing.design)
        first, *rest = _columns(listing.game).write(table, in_workbook=is_workbook(path))
        rows += [[row.get(heading, "") for heading in is_text] for row in (first | {GAME: listing.game}, *rest)]
    write_grid(path, rows, list(is_text.values()), _NOTES)


def export_template(path: Path, game: str) -> None:
    """Every column, filled in for our fullest design."""
    export_designs(path, [max(BUILT_IN.built_in(game), key=lambda listing: listing.path.stat().st_size)])


def import_designs(path: Path, library: Library) -> list[Listing]:
    with at(str(path)):
        grids = read_grids(path, _count_headings)
        found = []
        for sheet, rows in _design_sheets(grids).items():
            with at(f"sheet {quoted(sheet)}" if len(grids) > 1 else ""):
                found += [_design(group, path, library) for group in _designs_in(rows)]
        if not found:
            raise Refusal(
                'there is no design in it. It needs a row of headings with "name" among them, and rows below.'
            )
        refuse_twins((listing.name for listing in found), "designs")
    return found


def _top(rows: Rows) -> int:
    """The place of the row that is likeliest to be the headings."""
    return max(range(min(len(rows), 100)), key=lambda place: _count_headings(rows[place]))


def _design_sheets(grids: dict[str, Rows]) -> dict[str, Rows]:
    """The sheets that have a table of designs. A workbook may also hold sums, or a list of players by name."""
    counts = {sheet: _count_headings(rows[_top(rows)]) for sheet, rows in grids.items() if rows}
    least = 2 if max(counts.values(), default=0) > 1 else 1
    for sheet, count in counts.items():
        if 0 < count < least:
            notify(f"The sheet {quoted(sheet)} has names but no other heading of a design, and was left out.")
    return {sheet: grids[sheet] for sheet, count in counts.items() if count >= least}


def _designs_in(rows: Rows) -> Iterator[list[Row]]:
    top = _top(rows)
    headings = _read_headings(rows[top], top)
    below = ((place, row) for place, row in enumerate(rows) if place > top and row != rows[top])
    filled = (_filled(row, place, headings, top) for place, row in below)
    group: list[Row] = []
    for rows_of_one in split([row for row in filled if row], [NAME, *_headings().values()]):
        # A name that is repeated down its design's rows does not start another.
        if group and fold(str(group[0][NAME].value)) != fold(str(rows_of_one[0][NAME].value)):
            yield group
            group = []
        group += rows_of_one
    yield from [group] if group else []


def _read_headings(row: Sequence[Any], place: int) -> dict[int, str]:
    found: dict[int, str] = {}
    for column, text in enumerate(row):
        if text is None or isinstance(text, Covered) or not str(text).strip():
            continue
        with at(f"cell {cell_name(place, column)}"):
            if heading_key(text) in _REMARKS:
                notify(f"The column {quoted(text)} is not part of a design, and was left out.")
                found[column] = ""
                continue
            if (heading := _headings().get(heading_key(text))) is None:
                raise Refusal(f"{quoted(text)} is not a known heading.{suggest(str(text), _headings().values())}")
            if heading in found.values():
                raise Refusal(f"there are two columns for {quoted(heading)}.")
        found[column] = heading
    return found


def _filled(row: Sequence[Any], place: int, headings: dict[int, str], top: int) -> Row:
    cells = {}
    for column, value in enumerate(row):
        cell = value.by if isinstance(value, Covered) else Cell(value, place, column)
        content = cell.value.strip() if isinstance(cell.value, str) else cell.value
        is_heading = cell.row <= top  # It is merged downwards.
        if content is None or content == "" or is_heading:
            continue
        if column in headings:
            cells[headings[column]] = Cell(content, cell.row, cell.column)
        elif not isinstance(value, Covered):
            raise Refusal(f"{cell} has {quoted(content)} in it, under no heading.")
    cells.pop("", None)
    if _is_caption(cells):
        notify(f"{quoted(cells[NAME].value)} is merged across row {place + 1} as a caption, and was left out.")
        return {}
    if _is_total(cells):
        notify(f"Row {place + 1}, {quoted(cells[NAME].value)}, was taken for a row of sums, and left out.")
        return {}
    for heading, cell in cells.items():
        if isinstance(cell.value, Unreadable):
            raise Refusal(f"{cell} ({heading}) {cell.value.fault}")
    return cells


def _is_caption(row: Row) -> bool:
    """Whether the row is just one cell, such as "Heavy tanks", that is merged across the name and other columns."""
    return NAME in row and len(row) > 1 and all(cell == row[NAME] for cell in row.values())


def _is_total(row: Row) -> bool:
    """Whether the row is called Total and has only figures. A design of that name has a word too, such as its game."""
    if NAME not in row or str(row[NAME].value).lower().removesuffix(":") not in _TOTALS:
        return False
    others = [cell.value for heading, cell in row.items() if heading != NAME]
    has_word = any(isinstance(value, str) and re.search(r"[^\W\d]", value) for value in others)
    return bool(others) and not has_word


def _design(rows: list[Row], path: Path, library: Library) -> Listing:
    first = rows[0]
    with at(str(first.get(GAME, ""))):
        files = files_for(str(first[GAME].value) if GAME in first else DEFAULT_GAME)
    columns = _columns(files.game.key)
    known = {GAME, *columns.headings}
    for row in rows:
        if stray := next((heading for heading in row if heading not in known), None):
            raise Refusal(f"{row[stray]}: a {files.game.title} design has no {quoted(stray)}.")
    table = columns.read(rows)
    with at(f"{quoted(first[NAME].value)}, from row {first[NAME].row + 1}"):
        design = files.read_design(table, library)
    return Listing(design.name, files.game.key, path, own=True, design=design)
