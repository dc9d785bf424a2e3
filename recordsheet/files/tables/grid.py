"""Holds the cells of a table, whichever kind of file they came from."""

from collections.abc import Iterator

from msgspec import Struct

from recordsheet.text.errors import Refusal
from recordsheet.text.words import quoted

MOST_ROWS, MOST_COLUMNS = 100_000, 500
MOST_CELLS = 10_000_000
TOO_MANY_ROWS = f"there are too many rows: the most is {MOST_ROWS:,}."

Rows = list[list[object]]


class Cell(Struct, frozen=True):
    value: object
    row: int
    column: int

    def __str__(self) -> str:
        return f"cell {cell_name(self.row, self.column)}"


class Covered(Struct, frozen=True):
    """Stands in each place of a merged cell other than its first."""

    by: Cell


class Unreadable(Struct, frozen=True):
    """Stands in a cell that has no value to give, which is a fault only if the value is needed."""

    shown: str
    fault: str

    def __str__(self) -> str:
        return self.shown


def error_cell(shown: str) -> Unreadable:
    return Unreadable(shown, f"shows the error {shown}.")


def text_in(cell: object) -> str:
    """Give a cell's own text, on one line. The covered part of a merged cell has none."""
    return "" if cell is None or isinstance(cell, Covered) else " ".join(str(cell).split())


def sheet_called(name: str) -> str:
    """Name a sheet as a place in a message. A CSV's has no name."""
    return f"sheet {quoted(name)}" if name else ""


def column_letters(column: int) -> str:
    letters, column = "", column + 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return letters


def cell_name(row: int, column: int) -> str:
    """Name a cell as a spreadsheet does, given its row and column counted from 0."""
    return f"{column_letters(column)}{row + 1}"


def bounded(rows: Iterator[list[object]]) -> Rows:
    found: Rows = []
    for row in rows:
        if len(found) == MOST_ROWS:
            raise Refusal(TOO_MANY_ROWS)
        if len(row) > MOST_COLUMNS and any(row[MOST_COLUMNS:]):
            raise Refusal(f"row {len(found) + 1} has too many columns: the most is {MOST_COLUMNS}.")
        found.append(row[:MOST_COLUMNS])
    return found
