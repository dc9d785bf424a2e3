"""Imports designs from a CSV or xlsx table, and exports them to one."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from msgspec import Struct

from recordsheet.files.disk import read_bytes, replacing
from recordsheet.files.games import files_for
from recordsheet.files.library.library import BUILT_IN, Library, Listing
from recordsheet.files.tables.columns import EMPTY, RecordColumns, Row, design_columns, heading_key, split
from recordsheet.files.tables.csv_files import csv_of, read_csv
from recordsheet.files.tables.grid import (
    Cell,
    Covered,
    Rows,
    Unreadable,
    cell_name,
)
from recordsheet.files.text import read_text
from recordsheet.games import DEFAULT_GAME, game_keys
from recordsheet.text.errors import Refusal, at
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


class Imported(Struct, frozen=True):
    listings: list[Listing]
    notices: list[str]
    """These tell the player what was guessed, and what was left out."""


@cache
def _columns(game: str) -> RecordColumns:
    return design_columns(files_for(game).design_type)


def _headings() -> dict[str, str]:
    return _headings_of(*game_keys())


@cache
def _headings_of(*games: str) -> dict[str, str]:
    known = [NAME, GAME, *(heading for game in games for heading in _columns(game).headings)]
    synonyms = {heading_key("design"): NAME, heading_key("unit"): NAME}
    return {heading_key(heading): heading for heading in known} | synonyms


def _count_headings(row: Sequence[object]) -> int:
    found = [_headings().get(heading_key(cell)) for cell in row if cell and isinstance(cell, str)]
    return sum(map(bool, found)) if NAME in found else 0


def export_designs(path: Path, designs: Sequence[Listing]) -> None:
    refuse_twins((listing.name for listing in designs), "designs")
    if path.suffix.lower() not in {".csv", ".xlsx"}:
        raise Refusal(f"{path}: a table's name must end in .csv or .xlsx.")
    in_workbook = path.suffix.lower() == ".xlsx"
    is_text = {NAME: True, GAME: True}
    for game in dict.fromkeys(listing.game for listing in designs):
        is_text.update(zip(_columns(game).headings, _columns(game).texts(), strict=True))
    rows: Rows = [list(is_text)]
    for listing in designs:
        table = files_for(listing.game).design_table(listing.design)
        filled = _columns(listing.game).write(table, in_workbook=in_workbook)
        filled[0][GAME] = listing.game
        rows += [[row.get(heading, "") for heading in is_text] for row in filled]
    with replacing(path) as partial:
        if in_workbook:
            from recordsheet.files.tables.workbooks import workbook_of  # openpyxl is slow to load.

            partial.write_bytes(workbook_of(rows, list(is_text.values()), _NOTES))
        else:
            partial.write_bytes(csv_of(rows))


def export_template(path: Path, game: str) -> None:
    """Write every column, filled in for our fullest design."""
    export_designs(path, [max(BUILT_IN.built_in(game), key=lambda listing: listing.path.stat().st_size)])


def import_designs(path: Path, library: Library, encoding: str | None = None) -> Imported:
    """Read a table's designs, and write nothing. Only a CSV has a use for the encoding."""
    with at(str(path)):
        grids, notices = _read_sheets(path, encoding)
        found = []
        for sheet, rows in _design_sheets(grids, notices).items():
            with at(f"sheet {quoted(sheet)}" if len(grids) > 1 else ""):
                found += [_design(group, path, library) for group in _designs_in(rows, notices)]
        if not found:
            raise Refusal(
                'there is no design in it. It needs a row of headings with "name" among them, and rows below.'
            )
        refuse_twins((listing.name for listing in found), "designs")
    return Imported(found, list(dict.fromkeys(notices)))


def _read_sheets(path: Path, encoding: str | None) -> tuple[dict[str, Rows], list[str]]:
    """Give the rows of each sheet by its name, and any notices. A CSV is one sheet with no name."""
    start = read_bytes(path, 4, only_start=True)
    if start == b"\xd0\xcf\x11\xe0":
        raise Refusal("this is an old .xls workbook, or one with a password. Save it as .xlsx or CSV.")
    if start == b"PK\x03\x04":
        from recordsheet.files.tables.workbooks import read_workbook  # openpyxl is slow to load.

        return read_workbook(read_bytes(path)), []
    source = read_text(path, encoding)
    return {"": read_csv(source.text, _count_headings)}, list(source.notices)


def _top(rows: Rows) -> int:
    """Find the place of the row that is likeliest to be the headings."""
    return max(range(min(len(rows), 100)), key=lambda place: _count_headings(rows[place]))


def _design_sheets(grids: dict[str, Rows], notices: list[str]) -> dict[str, Rows]:
    """Pick the sheets that have a table of designs. A workbook may also hold sums, or a list of players by name."""
    counts = {sheet: _count_headings(rows[_top(rows)]) for sheet, rows in grids.items() if rows}
    least = 2 if max(counts.values(), default=0) > 1 else 1
    for sheet, count in counts.items():
        if 0 < count < least:
            notices.append(f"The sheet {quoted(sheet)} has names but no other heading of a design, and was left out.")
    return {sheet: grids[sheet] for sheet, count in counts.items() if count >= least}


def _designs_in(rows: Rows, notices: list[str]) -> Iterator[list[Row]]:
    top = _top(rows)
    headings = _read_headings(rows[top], top, notices)
    below = ((place, row) for place, row in enumerate(rows) if place > top and row != rows[top])
    filled = (_filled(row, place, headings, top, notices) for place, row in below)
    group: list[Row] = []
    for rows_of_one in split([row for row in filled if row], [NAME, *_headings().values()]):
        # A name that is repeated down its design's rows does not start another.
        if group and fold(str(group[0][NAME].value)) != fold(str(rows_of_one[0][NAME].value)):
            yield group
            group = []
        group += rows_of_one
    if group:
        yield group


def _read_headings(row: Sequence[object], place: int, notices: list[str]) -> dict[int, str]:
    found: dict[int, str] = {}
    for column, text in enumerate(row):
        if text is None or isinstance(text, Covered) or not str(text).strip():
            continue
        with at(f"cell {cell_name(place, column)}"):
            if heading_key(text) in _REMARKS:
                notices.append(f"The column {quoted(text)} is not part of a design, and was left out.")
                found[column] = ""
                continue
            if (heading := _headings().get(heading_key(text))) is None:
                raise Refusal(f"{quoted(text)} is not a known heading.{suggest(str(text), _headings().values())}")
            if heading in found.values():
                raise Refusal(f"there are two columns for {quoted(heading)}.")
        found[column] = heading
    return found


def _filled(row: Sequence[object], place: int, headings: dict[int, str], top: int, notices: list[str]) -> Row:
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
        caption = quoted(cells[NAME].value)
        notices.append(f"{caption} is merged across row {place + 1} as a caption, and was left out.")
        return {}
    if _is_total(cells):
        notices.append(f"Row {place + 1}, {quoted(cells[NAME].value)}, was taken for a row of sums, and left out.")
        return {}
    for heading, cell in cells.items():
        if isinstance(cell.value, Unreadable):
            raise Refusal(f"{cell} ({heading}) {cell.value.fault}")
    return cells


def _is_caption(row: Row) -> bool:
    """Tell whether the row is just one cell, such as "Heavy tanks", merged across the name and other columns."""
    return NAME in row and len(row) > 1 and all(cell == row[NAME] for cell in row.values())


def _is_total(row: Row) -> bool:
    """Tell whether the row is called Total and has only figures. A design of that name has a word too."""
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
    table = columns.read(rows) or {}
    with at(f"{quoted(first[NAME].value)}, from row {first[NAME].row + 1}"):
        design = files.read_design(table, library)
    return Listing(design.name, files.game.key, path, own=True, content=design)
