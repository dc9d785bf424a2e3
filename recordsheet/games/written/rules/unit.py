"""A unit of a written game.

Its figures are stored by their folded keys, so a battle is stored in the same shape whatever its game file says.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, Self

from recordsheet.engine.state.battle import Unit
from recordsheet.engine.state.record import Record
from recordsheet.games.written.rules.language.definition import (
    Definition,
    Figure,
    ListFigure,
    NumberFigure,
    SimpleFigure,
    TrackFigure,
)
from recordsheet.games.written.rules.language.formulas import Scope, figure_of, holds, number_of
from recordsheet.games.written.rules.language.limits import LONGEST_TRACK
from recordsheet.games.written.rules.language.tracks import Track
from recordsheet.games.written.rules.language.tree import Constant, Plain
from recordsheet.games.written.rules.language.usage import Usage
from recordsheet.games.written.rules.language.values import LOST, Value, bounded, settled
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import Name

Stored = bool | int | str
"""A fraction is stored as text, such as "1/3"."""


def to_store(value: Plain) -> Stored:
    return str(value) if isinstance(value, Fraction) else value


def from_store(figure: SimpleFigure, stored: Stored | None) -> Plain:
    """Give a figure's value. One that is missing, or that no longer fits the sheet, has its default."""
    if stored is not None:
        with suppress(Refusal, ValueError, ZeroDivisionError):
            if isinstance(figure, NumberFigure) and isinstance(stored, str):
                above, _, below = stored.partition("/")
                return settled(figure, bounded(Fraction(int(above), int(below))))
            return settled(figure, stored)
    return figure.default


class Row(Record, frozen=True, kw_only=True, omit_defaults=True):
    id: int
    of: str
    """The key of its list."""
    name: Name
    built: dict[str, Stored] = {}
    changed: dict[str, Stored] = {}
    marked: dict[str, int] = {}

    @property
    def is_lost(self) -> bool:
        return bool(self.changed.get(LOST.key, self.built.get(LOST.key)))


class WrittenUnit(Unit, frozen=True, kw_only=True, dict=True):
    """Each game has a subclass, which sets `definition` and `usage`."""

    definition: ClassVar[Definition]
    usage: ClassVar[Usage]

    built: dict[str, Stored] = {}
    """The figures as its design gives them. A track has its size here."""
    changed: dict[str, Stored] = {}
    """The figures that play has changed."""
    marked: dict[str, int] = {}
    rows: tuple[Row, ...] = ()
    """The rows of all its lists."""
    covered: bool = False
    """Set on a copy for somebody who may not see its secret figures."""

    @cached_property
    def rows_by_id(self) -> Mapping[int, Row]:
        return {row.id: row for row in self.rows}

    @cached_property
    def covered_copy(self) -> Self:
        return self.but(covered=True)

    @property
    def sheet(self) -> "UnitSheet":
        return UnitSheet({self.id: self}, self.id)

    @cached_property
    def survives(self) -> bool:
        """A unit whose `out` cannot be worked out stays in play, and `faults` says why."""
        with suppress(Refusal):
            return self.definition.out is None or not holds(self.definition.out, self._scope())
        return True

    @cached_property
    def worth(self) -> int:
        with suppress(Refusal):
            return max(0, math.ceil(number_of(self.definition.cost, self.undamaged()._scope())))
        return 0

    @property
    def is_unpriced(self) -> bool:
        return not (self.worth or isinstance(self.definition.cost, Constant))

    def _scope(self) -> Scope:
        return Scope(self.definition, own=self.sheet)

    def faults(self) -> Iterator[str]:
        """Say why its cost, or whether it is out, cannot be worked out."""
        for formula in filter(None, (self.definition.out, self.definition.cost)):
            try:
                number_of(formula, self._scope())
            except Refusal as refusal:
                yield str(refusal)

    def tracks(self, *, secret_too: bool = False) -> dict[str, Track]:
        """Give its own tracks, without those of its rows."""
        return {
            key: track_of(self, key, figure)
            for key, figure in self.definition.sheet.items()
            if isinstance(figure, TrackFigure) and (secret_too or not figure.secret)
        }

    @property
    def strength(self) -> float:
        tracks = self.tracks().values()
        left = 1 - sum(track.marked for track in tracks) / max(1, sum(track.size for track in tracks))
        return max(left, 0.01) if self.survives else 0

    @property
    def is_damaged(self) -> bool:
        return self != self.undamaged()

    def undamaged(self) -> Self:
        return self.but(changed={}, marked={}, rows=tuple(row.but(changed={}, marked={}) for row in self.rows))


def track_of(part: WrittenUnit | Row, key: str, figure: TrackFigure) -> Track:
    size = part.built.get(key)
    size = size if type(size) is int and 0 <= size <= LONGEST_TRACK else figure.default
    return Track(size, max(0, min(size, part.marked.get(key, 0))), figure.rows)


class UnitSheet:
    """A unit, or one of its rows, as formulas see it. It reads from a table of units, and so follows their changes."""

    def __init__(
        self,
        units: Mapping[int, WrittenUnit],
        unit_id: int,
        row_id: int = 0,
        on_read: Callable[["UnitSheet", str], None] | None = None,
    ) -> None:
        self._units, self._unit_id, self.row_id, self._on_read = units, unit_id, row_id, on_read

    @property
    def unit(self) -> WrittenUnit:
        return self._units[self._unit_id]

    @property
    def part(self) -> WrittenUnit | Row:
        return self.unit.rows_by_id[self.row_id] if self.row_id else self.unit

    @property
    def name(self) -> str:
        return self.part.name

    @property
    def list_key(self) -> str:
        return self.unit.rows_by_id[self.row_id].of if self.row_id else ""

    @property
    def figures(self) -> Mapping[str, Figure]:
        sheet = self.unit.definition.sheet
        within = sheet.get(self.list_key)
        return within.figures if isinstance(within, ListFigure) else sheet

    @property
    def owner(self) -> "UnitSheet | None":
        return self.row(0) if self.row_id else None

    @property
    def is_lost(self) -> bool:
        return isinstance(self.part, Row) and self.part.is_lost

    def row(self, row_id: int) -> "UnitSheet":
        return UnitSheet(self._units, self._unit_id, row_id, self._on_read)

    def rows(self, key: str) -> tuple["UnitSheet", ...]:
        return tuple(self.row(row.id) for row in self.unit.rows if row.of == key)

    def figure(self, key: str) -> Figure:
        return LOST if self.row_id and key == LOST.key else self.figures[key]

    def is_secret(self, key: str) -> bool:
        return self.unit.usage.is_secret(self.list_key, key)

    def stored(self, key: str) -> Value | Track:
        if self._on_read:
            self._on_read(self, key)
        figure, part = self.figure(key), self.part
        if isinstance(figure, ListFigure):
            return self.rows(key)
        if isinstance(figure, TrackFigure):
            return track_of(part, key, figure)
        assert isinstance(figure, SimpleFigure)
        return from_store(figure, part.changed.get(key, part.built.get(key)))

    def value(self, key: str) -> Value | Track | None:
        """Give any figure to show. It is None if it is covered, or is a formula that cannot be worked out."""
        if not (self.unit.covered and self.is_secret(key)):
            with suppress(Refusal):
                return figure_of(self.unit.definition, self, key)
        return None

    def with_part(self, **changes: object) -> WrittenUnit:
        """Give the unit with these fields of this row, or of its own, replaced."""
        if not self.row_id:
            return self.unit.but(**changes)
        return self.unit.but(rows=tuple(row.but(**changes) if row.id == self.row_id else row for row in self.unit.rows))

    def with_value(self, key: str, value: Value) -> WrittenUnit:
        figure, part = self.figure(key), self.part
        assert isinstance(figure, SimpleFigure)
        new = settled(figure, value)
        is_as_built = new == from_store(figure, part.built.get(key))
        return self.with_part(changed=_with(part.changed, key, None if is_as_built else to_store(new)))

    def with_built(self, key: str, value: Plain) -> WrittenUnit:
        part = self.part
        return self.with_part(built={**part.built, key: to_store(value)}, changed=_with(part.changed, key, None))

    def with_marked(self, key: str, boxes: int) -> WrittenUnit:
        return self.with_part(marked=_with(self.part.marked, key, boxes or None))


def _with(table: Mapping[str, Stored], key: str, value: Stored | None) -> dict[str, Stored]:
    return {name: held for name, held in sorted({**table, key: value}.items()) if held is not None}
