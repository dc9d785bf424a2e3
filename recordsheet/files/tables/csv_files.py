"""Reads and writes the cells of a CSV file."""

import csv
import io
from collections.abc import Callable, Sequence

from recordsheet.files.tables.grid import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, Rows, bounded, error_cell
from recordsheet.text.errors import Refusal

_DELIMITERS = ",;\t|"
_ROWS_TO_SNIFF = 50
_ERRORS = {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!"}


def read_csv(text: str, count_headings: Callable[[Sequence[object]], int]) -> tuple[Rows, str]:
    """Give the rows and their delimiter, which is the one that finds the most headings or else splits the most rows."""
    first_lines = [line[:50_000] for line in text[:200_000].split("\n")[:_ROWS_TO_SNIFF]]

    def most_headings(delimiter: str) -> tuple[int, int]:
        rows = [next(csv.reader([line], delimiter=delimiter), []) for line in first_lines]
        known = max(map(count_headings, rows))
        return known, 0 if known else sum(len(row) > 1 for row in rows)

    delimiter = max(_DELIMITERS, key=most_headings)
    if text.count(delimiter) > MOST_CELLS:  # Reading them all would take many seconds.
        limits = f"{MOST_CELLS:,}, within {MOST_ROWS:,} rows and {MOST_COLUMNS} columns"
        raise Refusal(f"there are too many cells, counting the empty ones: the most is {limits}.")
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        return bounded(map(_cells, reader)), delimiter
    except csv.Error as error:
        raise Refusal(f"line {reader.line_num}: {error}. A quotation mark may be left open.") from None


def _cells(row: list[str]) -> list[object]:
    return [error_cell(cell) if cell in _ERRORS else cell for cell in row] if any(row) else []


def csv_of(rows: Rows) -> bytes:
    text = io.StringIO(newline="")
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to see UTF-8.
