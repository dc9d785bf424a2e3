"""Reads and writes the cells of an xlsx workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Sequence
from itertools import product
from typing import IO
from xml.etree.ElementTree import iterparse

import openpyxl
from openpyxl.cell import Cell as SheetCell
from openpyxl.cell import MergedCell
from openpyxl.reader.workbook import WorkbookParser
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import coordinate_to_tuple
from openpyxl.worksheet.cell_range import CellRange

from recordsheet.files.tables.grid import (
    MOST_COLUMNS,
    MOST_ROWS,
    TOO_MANY_ROWS,
    Cell,
    Covered,
    Rows,
    Unreadable,
    bounded,
    column_letters,
    error_cell,
    sheet_called,
)
from recordsheet.text.errors import Refusal, at

LARGEST_UNPACKED = 64 * 2**20
TIGHTEST_PACKING = 100
_MOST_MERGED_CELLS = 1_000_000
_NO_RESULT = "is a formula with no result saved. Open the workbook and save it again."
_DECIMALS = 9
"""Any further ones are noise: a spreadsheet saves 100 * 1.1 as 110.00000000000001, and shows 110."""


def read_workbook(content: bytes) -> dict[str, Rows]:
    """Give the rows of each visible sheet, by its name."""
    try:
        _refuse_too_much(content)
        with warnings.catch_warnings(action="ignore"):  # openpyxl lists the styles that it leaves out.
            return _sheets(content)
    except Refusal:
        raise
    except Exception as error:  # A damaged workbook can fail in any of openpyxl's layers, in their own ways.
        raise Refusal(f"this is not an xlsx workbook that can be read ({str(error).splitlines()[:1]}).") from None


def _refuse_too_much(content: bytes) -> None:
    """Refuse a huge workbook at once, since openpyxl takes about a second for each MiB."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        # zipfile stops at the size that an entry declares, so the declared sizes can be trusted.
        unpacked = sum(entry.file_size for entry in archive.infolist())
        if unpacked > LARGEST_UNPACKED:
            raise Refusal(f"it unpacks to more than {LARGEST_UNPACKED // 2**20} MiB, which is the most.")
        if unpacked > max(2**20, TIGHTEST_PACKING * len(content)):
            raise Refusal(f"it unpacks to more than {TIGHTEST_PACKING} times its size, which is the most.")
        for entry in archive.infolist():
            if archive.read(entry).count(b"</row>") > MOST_ROWS:
                with at(sheet_called(_sheet_kept_in(entry.filename, archive))):
                    raise Refusal(TOO_MANY_ROWS)


def _sheet_kept_in(part: str, archive: zipfile.ZipFile) -> str:
    """Give the name of the sheet that this part of the archive holds, without loading any cells."""
    if "xl/workbook.xml" not in archive.namelist():
        return ""
    parser = WorkbookParser(archive, "xl/workbook.xml", keep_links=False)
    parser.parse()
    return next((str(sheet.name) for sheet, link in parser.find_sheets() if link.target == part), "")


def _sheets(content: bytes) -> dict[str, Rows]:
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    found = {}
    for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
        sheet.reset_dimensions()  # type: ignore[attr-defined, unused-ignore]
        with at(sheet_called(sheet.title)):
            rows = bounded([_shown(cell) for cell in row[: MOST_COLUMNS + 1]] for row in sheet.iter_rows())
        with sheet._get_source() as source:  # type: ignore[attr-defined, unused-ignore]
            merged, unsolved = _merged_and_unsolved(source)
        for down, along in unsolved:
            _put(rows, down, along, Unreadable("a formula", _NO_RESULT))
        with at(sheet_called(sheet.title)):
            _cover(rows, merged)
        found[sheet.title] = rows
    return found


def _shown(cell: SheetCell | MergedCell) -> object:
    """Give the cell as its player sees it, where a spreadsheet keeps something other than what was typed."""
    value = cell.value
    if cell.data_type == "e":
        return error_cell(str(value))
    if isinstance(value, str):
        return value.replace("_x000D_\n", "\n")  # This is how Excel saves a Windows line break.
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, int | float):
        return value
    if re.fullmatch(r"0(\.0+)?%", cell.number_format):
        return f"{round(value * 100, _DECIMALS):g}%"
    value = round(value, _DECIMALS)
    if re.fullmatch("00+", cell.number_format) and float(value).is_integer():
        return str(int(value)).zfill(len(cell.number_format))
    return value


def _merged_and_unsolved(source: IO[bytes]) -> tuple[list[str], list[tuple[int, int]]]:
    """Find a sheet's merged ranges, and the places of its formulas with no result.

    openpyxl's read-only mode tells of neither, and its full mode builds every cell of a range, however large.
    """
    merged, unsolved = [], []
    row = column = 0
    for event, element in iterparse(source, events=("start", "end")):
        tag = element.tag.rpartition("}")[2]
        if (event, tag) == ("start", "row"):
            row, column = int(element.get("r", row + 1)), 0
        elif (event, tag) == ("end", "row"):
            element.clear()
        elif (event, tag) == ("end", "mergeCell"):
            merged.append(element.attrib["ref"])
        elif (event, tag) == ("end", "c"):
            column = coordinate_to_tuple(element.attrib["r"])[1] if "r" in element.attrib else column + 1
            # A formula that gives "" has no value either, but is marked as giving text.
            has_result = element.findtext("{*}v") or element.get("t") in {"str", "inlineStr"}
            if not has_result and element.find("{*}f") is not None:
                unsolved.append((row - 1, column - 1))
    return merged, unsolved


def _cover(rows: Rows, merged: Sequence[str]) -> None:
    """Point the rest of each merged range at its first cell, which alone holds the value."""
    covered = 0
    for area in map(CellRange, merged):
        downs = range(area.min_row - 1, min(area.max_row, len(rows)))
        alongs = range(area.min_col - 1, min(area.max_col, MOST_COLUMNS))
        covered += len(downs) * len(alongs)
        if covered > _MOST_MERGED_CELLS:
            raise Refusal(f"too many cells are merged: the most is {_MOST_MERGED_CELLS:,}.")
        if not downs or not alongs:
            continue
        top, left = downs[0], alongs[0]
        first = Cell(rows[top][left] if left < len(rows[top]) else None, top, left)
        for down, along in product(downs, alongs):
            if (down, along) != (top, left):
                _put(rows, down, along, Covered(first))


def _put(rows: Rows, down: int, along: int, value: Covered | Unreadable) -> None:
    if down < len(rows) and along < MOST_COLUMNS:
        rows[down] += [None] * (along + 1 - len(rows[down]))
        rows[down][along] = value


def workbook_of(rows: Rows, text_columns: Sequence[bool], notes: Sequence[str]) -> bytes:
    """Make a workbook whose first row is the headings. The notes go on a sheet of their own."""
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Designs", "B2"
    for along, is_text in enumerate(text_columns):
        column = sheet.column_dimensions[column_letters(along)]
        column.width = min(32, max([11, *(len(str(row[along])) + 2 for row in rows[1:])]))
        # So that a spreadsheet leaves 7/5/12 alone when a player types it.
        column.number_format = "@" if is_text else "General"
    for down, row in enumerate(rows, 1):
        for along, value in enumerate(row):
            if value == "" and not row[0]:
                continue
            content = value if isinstance(value, int | float) else str(value)
            cell = sheet.cell(down, along + 1, None if content == "" else content)
            cell.number_format = "@" if text_columns[along] else "General"
            if isinstance(value, str) and value:
                cell.data_type = "s"  # Never a formula, whatever it starts with.
            if row[0]:
                cell.border = Border(top=Side("thin"))
    for heading in sheet[1]:
        heading.font, heading.fill = Font(bold=True, color="FFFFFF"), PatternFill("solid", fgColor="23589C")
        heading.alignment = Alignment(wrap_text=True, vertical="top")
    guide = book.create_sheet("How to fill it in")
    guide.column_dimensions["A"].width = 120
    for note in notes:
        guide.append([note])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
