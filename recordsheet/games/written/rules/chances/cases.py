"""A table of the ways that an action may have gone so far, with a row for each case."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from recordsheet.games.written.rules.language.limits import LARGEST_NUMBER

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
Slot = Hashable
"""What a column holds: a name in the rules, or a sheet with the key of a figure."""

_WIDEST_KEY = 2**62


class Codebook:
    """Gives each value a number to stand for it in a column. A whole number is itself, and others lie past those."""

    def __init__(self) -> None:
        self._values: list[Any] = []
        self._codes: dict[Hashable, int] = {}

    def code(self, value: object) -> int:
        if type(value) is int and abs(value) <= LARGEST_NUMBER:
            return value
        unused = LARGEST_NUMBER + 1 + len(self._values)
        if (code := self._codes.setdefault((type(value), value), unused)) == unused:
            self._values.append(value)
        return code

    def value(self, code: int) -> Any:
        return code if code <= LARGEST_NUMBER else self._values[code - LARGEST_NUMBER - 1]


def are_whole(codes: Integers) -> bool:
    return bool(np.abs(codes).max() <= LARGEST_NUMBER)


def alike(columns: Collection[Integers], rows: int) -> tuple[Integers, Integers]:
    """Group the rows that agree in these columns. Give a row of each group, lowest first, and each row's group."""
    key, width = np.zeros(rows, np.int64), 1
    for column in columns if rows > 1 else ():
        least = int(column.min())
        if span := int(column.max()) - least:
            if width * (span + 1) > _WIDEST_KEY:
                key, width = np.unique(key, return_inverse=True)[1], rows
            key = column - least if width == 1 else key * (span + 1) + (column - least)
            width *= span + 1
    if width == 1:
        return key[:1], key
    if width > 8 * rows + 1000:
        key, width = np.unique(key, return_inverse=True)[1], rows
    row_of = np.full(width, -1)
    row_of[key] = np.arange(rows)
    (used,) = (row_of >= 0).nonzero()
    group_of = np.empty(width, np.int64)
    group_of[used] = np.arange(len(used))
    return row_of[used], group_of[key]


class Cases(Struct, frozen=True):
    chances: Floats
    columns: Mapping[Slot, Integers] = {}
    """A slot with no column is as it was before the action."""

    def __len__(self) -> int:
        return len(self.chances)

    @property
    def cells(self) -> int:
        return len(self) * (len(self.columns) + 2)

    def taking(self, rows: NDArray[Any]) -> "Cases":
        return Cases(self.chances[rows], {slot: column[rows] for slot, column in self.columns.items()})

    def setting(self, columns: Mapping[Any, Integers]) -> "Cases":
        return Cases(self.chances, {**self.columns, **columns})

    def merged(self) -> "Cases":
        """Make one case of those that have become the same."""
        rows, groups = alike(self.columns.values(), len(self))
        if len(rows) == len(self):
            return self
        return Cases(totals(groups, self.chances), {slot: column[rows] for slot, column in self.columns.items()})

    def branched(self, kinds: Integers, branches: "Cases", sizes: Sequence[int] | Integers) -> "Cases":
        """Follow each case by every branch of its kind. `branches` has `sizes` rows for each kind in turn."""
        each = np.asarray(sizes)[kinds]
        parents = np.repeat(np.arange(len(self)), each)
        rows = np.arange(len(parents)) + (np.cumsum(sizes)[kinds] - each.cumsum())[parents]
        before, after = self.taking(parents), branches.taking(rows)
        return Cases(before.chances * after.chances, {**before.columns, **after.columns})


def totals(groups: Integers, chances: Floats) -> Floats:
    return np.asarray(np.bincount(groups, chances), np.float64)


NO_CASES = Cases(np.zeros(0))
