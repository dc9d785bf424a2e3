"""Reads and writes the cells of a CSV or xlsx file. It knows nothing of what they mean."""

import csv
import io
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from recordsheet.engine.errors import Refusal
from recordsheet.files.disk import read_bytes, replacing
from recordsheet.files.text import read_text

MOST_ROWS, MOST_COLUMNS = 100_000, 500
LARGEST_UNPACKED = 64 * 2**20
TIGHTEST_PACKING = 100
_TOO_MANY_ROWS = f"there are too many rows: the most is {MOST_ROWS:,}."
_DELIMITERS = ",;\t|"
_ROWS_TO_SNIFF = 50

Rows = list[Sequence[Any]]


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() == ".xlsx"


def cell_name(row: int, column: int) -> str:
    """Both count from 0."""
    letters, column = "", column + 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"


def read_grids(path: Path, headings_in: Callable[[Sequence[Any]], int]) -> dict[str, Rows]:
    """The rows of each sheet by its name. `headings_in` counts a row's known headings, to settle a CSV's delimiter."""
    start = read_bytes(path, 4, only_start=True)
    if start == b"\xd0\xcf\x11\xe0":
        raise Refusal("this is an old .xls workbook, or one with a password. Save it as .xlsx or CSV.")
    if start == b"PK\x03\x04":
        return _read_workbook(read_bytes(path))
    text = read_text(path)

    def score(delimiter: str) -> int:
        lines = text[:200_000].split("\n")[:_ROWS_TO_SNIFF]
        return max(headings_in(next(csv.reader([line[:50_000]], delimiter=delimiter), [])) for line in lines)

    reader = csv.reader(io.StringIO(text), delimiter=max(_DELIMITERS, key=score), skipinitialspace=True)
    try:
        return {"": _bounded(reader)}
    except csv.Error as error:
        raise Refusal(f"line {reader.line_num}: {error}. A quotation mark may be left open.") from None


def _bounded(rows: Iterator[Sequence[Any]]) -> Rows:
    found: Rows = []
    for row in rows:
        if len(found) == MOST_ROWS:
            raise Refusal(_TOO_MANY_ROWS)
        if len(row) > MOST_COLUMNS and any(row[MOST_COLUMNS:]):
            raise Refusal(f"row {len(found) + 1} has too many columns: the most is {MOST_COLUMNS}.")
        found.append(row[:MOST_COLUMNS])
    return found


def _read_workbook(content: bytes) -> dict[str, Rows]:
    try:
        _refuse_too_much(content)
        with warnings.catch_warnings(action="ignore"):  # openpyxl lists the styles that it leaves out.
            typed = _sheets(content, values=False)
            if any(isinstance(cell, _Formula) for rows in typed.values() for row in rows for cell in row):
                return _with_results(typed, _sheets(content, values=True))
        return typed
    except Refusal:
        raise
    except Exception as error:  # A damaged workbook can fail in any of openpyxl's layers, in their own ways.
        raise Refusal(f"this is not an xlsx workbook that can be read ({str(error).splitlines()[:1]}).") from None


def _refuse_too_much(content: bytes) -> None:
    """Before openpyxl, which takes about a second for each MiB."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        # zipfile stops at the size that an entry declares, so the declared sizes can be trusted.
        unpacked = sum(entry.file_size for entry in archive.infolist())
        if unpacked > LARGEST_UNPACKED:
            raise Refusal(f"it unpacks to more than {LARGEST_UNPACKED // 2**20} MiB, which is the most.")
        if unpacked > max(2**20, TIGHTEST_PACKING * len(content)):
            raise Refusal(f"it unpacks to more than {TIGHTEST_PACKING} times its size, which is the most.")
        if any(archive.read(entry).count(b"</row>") > MOST_ROWS for entry in archive.infolist()):
            raise Refusal(_TOO_MANY_ROWS)


class _Formula:
    pass


def _sheets(content: bytes, *, values: bool) -> dict[str, Rows]:
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=values, keep_links=False)
    found = {}
    for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
        sheet.reset_dimensions()  # type: ignore[attr-defined, unused-ignore]
        rows = sheet.iter_rows(max_col=None)
        found[sheet.title] = _bounded([_value(cell) for cell in row[: MOST_COLUMNS + 1]] for row in rows)
    return found


def _value(cell: Any) -> Any:
    if cell.data_type == "e":
        raise Refusal(f"cell {cell.coordinate} shows the error {cell.value}.")
    return _Formula() if cell.data_type == "f" else cell.value


def _with_results(typed: dict[str, Rows], results: dict[str, Rows]) -> dict[str, Rows]:
    for name, rows in typed.items():
        for down, row in enumerate(rows):
            for along, cell in enumerate(row):
                if isinstance(cell, _Formula) and results[name][down][along] is None:
                    place = cell_name(down, along)
                    raise Refusal(
                        f"cell {place} is a formula with no result saved. Open the workbook and save it again."
                    )
    return results


def write_grid(path: Path, rows: Rows, text_columns: Sequence[bool], notes: Sequence[str]) -> None:
    """The first row is the header. `notes` go on a sheet of their own, where the format has sheets."""
    if path.suffix.lower() not in {".csv", ".xlsx"}:
        raise Refusal(f"{path}: a table's name must end in .csv or .xlsx.")
    with replacing(path) as partial:
        if is_workbook(path):
            partial.write_bytes(_workbook(rows, text_columns, notes))
        else:
            with partial.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark to see UTF-8.
                csv.writer(file).writerows(rows)


def _workbook(rows: Rows, text_columns: Sequence[bool], notes: Sequence[str]) -> bytes:
    import openpyxl
    from openpyxl.styles import Alignment, Border, Font, PatternFill, Side

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Designs", "B2"
    for along, is_text in enumerate(text_columns):
        column = sheet.column_dimensions[cell_name(0, along)[:-1]]
        column.width = min(32, max([11, *(len(str(row[along])) + 2 for row in rows[1:])]))
        # So that a spreadsheet leaves 7/5/12 alone when a player types it.
        column.number_format = "@" if is_text else "General"
    for down, row in enumerate(rows, 1):
        for along, value in enumerate(row):
            if value == "" and not row[0]:
                continue
            cell = sheet.cell(down, along + 1, None if value == "" else value)
            cell.number_format = "@" if text_columns[along] else "General"
            if isinstance(value, str) and value:
                cell.data_type = "s"  # Never a formula, whatever it starts with.
            if row[0]:
                cell.border = Border(top=Side("thin"))
    for cell in sheet[1]:
        cell.font, cell.fill = Font(bold=True, color="FFFFFF"), PatternFill("solid", fgColor="23589C")
        cell.alignment = Alignment(wrap_text=True, vertical="top")
    guide = book.create_sheet("How to fill it in")
    guide.column_dimensions["A"].width = 120
    for note in notes:
        guide.append([note])
    book.save(content := io.BytesIO())
    return content.getvalue()
