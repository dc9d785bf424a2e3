"""Designs, and units as a script writes them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from recordsheet.engine.state import markers
from recordsheet.engine.state.record import Record, plain
from recordsheet.engine.state.service import Service
from recordsheet.engine.state.table_rules import MarkerNames
from recordsheet.files.games import Description
from recordsheet.files.record_types import Key, extended
from recordsheet.files.toml import Table
from recordsheet.files.writing import written as table_of
from recordsheet.games.written.rules.fields import Boxes, as_plain, as_written, type_of
from recordsheet.games.written.rules.language.definition import (
    DesignDefinition,
    Figure,
    FormulaFigure,
    ListFigure,
    SimpleFigure,
)
from recordsheet.games.written.rules.language.limits import MOST_ROWS
from recordsheet.games.written.rules.language.tracks import Track
from recordsheet.games.written.rules.language.tree import Plain
from recordsheet.games.written.rules.language.values import LOST
from recordsheet.games.written.rules.telling import places, text_of
from recordsheet.games.written.rules.unit import Row, UnitSheet, WrittenUnit, to_store
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import Name, Prose, Turn
from recordsheet.text.reading import read
from recordsheet.text.words import fold, fold_key, look_up, refuse_twins

Values = dict[str, Any]
"""Figures by their folded keys. A track is its size, and a list is a list of these, each with a `name`."""

IN_PLAY = "in_play"
_OUR_KEYS = ("name", "side", "design", "game", "format", IN_PLAY)


class Design(Struct, frozen=True):
    name: str
    values: Values
    """Every figure that a design can give."""


class Named(Record, frozen=True, kw_only=True):
    name: Name


def file_keys(keys: Collection[str], taken: Collection[str], suffix: str) -> dict[str, str]:
    """Give the key that files use for each of a game's names. One that is taken already gets the suffix."""
    found: dict[str, str] = {}
    for key in keys:
        written = fold_key(key)
        while written in taken or written in found.values():
            written += suffix
        found[key] = written
    return found


class Keys:
    """The keys of a sheet, or of one of its lists, in a player's files."""

    def __init__(self, figures: Mapping[str, Figure], taken: Collection[str] = _OUR_KEYS) -> None:
        self.figures = {key: figure for key, figure in figures.items() if not isinstance(figure, FormulaFigure)}
        self.written = file_keys(self.figures, taken, "_figure")
        self.lists = {
            key: Keys({**figure.figures, LOST.key: LOST}, ["name"])
            for key, figure in figures.items()
            if isinstance(figure, ListFigure)
        }

    def record(self, more: Sequence[Key] = ()) -> type[Named]:
        """Make the type that reads them."""
        keys = [key for key in more if key[0] not in self.written.values()]
        for place, (key, figure) in enumerate(self.figures.items()):
            if isinstance(figure, ListFigure):
                row: Any = self.lists[key].record()
                kind: Any = Annotated[tuple[row, ...], Meta(max_length=MOST_ROWS)]
            else:
                kind = type_of(figure)
            keys.append((f"figure_{place}", kind | None, field(default=None, name=self.written[key])))
        return extended(Named, keys)

    def values(self, record: Named, base: Values | None = None) -> Values:
        """Give every figure: from the record, or else from `base`, or else its default."""
        found: Values = {}
        for place, (key, figure) in enumerate(self.figures.items()):
            given = getattr(record, f"figure_{place}")
            if given is None:
                found[key] = base[key] if base else [] if isinstance(figure, ListFigure) else figure.default
            elif key in self.lists:
                with at(figure.key):
                    refuse_twins((row.name for row in given), "rows")
                found[key] = [{"name": row.name, **self.lists[key].values(row)} for row in given]
            else:
                found[key] = as_plain(given)
        return found

    def table(self, name: str, values: Values) -> Table:
        table: Table = {"name": name}
        for key, written in self.written.items():
            if key in self.lists:
                table[written] = [self.lists[key].table(row["name"], row) for row in values[key]]
            elif self.figures[key] is not LOST or values[key]:
                table[written] = as_written(values[key])
        return table

    def values_on(self, sheet: UnitSheet) -> Values:
        found: Values = {}
        for key in self.figures:
            if key in self.lists:
                found[key] = [{"name": row.name, **self.lists[key].values_on(row)} for row in sheet.rows(key)]
            else:
                found[key] = value.size if isinstance(value := sheet.stored(key), Track) else value
        return found


class Designs:
    """Reads and writes one game's designs and units."""

    def __init__(self, unit_type: type[WrittenUnit]) -> None:
        self._unit_type, self._keys = unit_type, Keys(unit_type.definition.sheet)
        self.design_type = self._keys.record()
        # A figure may have taken this key, and a history must not be lost for that.
        self._service_key = file_keys(["service"], self._keys.written.values(), "_record")["service"]
        placing: list[Key] = [
            ("side", Name, field()),
            ("design", Annotated[str, Meta(max_length=2_000)], ""),
            ("arrives", Turn | None, None),
            ("hidden", bool, False),
            ("notes", Prose, ""),
            ("markers", MarkerNames, ()),
            ("unseen", bool, False),
            (IN_PLAY, dict[str, Any], {}),
            (self._service_key, Service, Service()),
        ]
        self.written_unit = self._keys.record(placing)

    def read(self, table: Mapping[str, object]) -> Design:
        record = read(self.design_type, table)
        return Design(record.name, self._keys.values(record))

    def from_game_file(self, design: DesignDefinition) -> Design:
        own = {self._keys.written.get(fold(key), key): value for key, value in design.values.items()}
        return self.read({**own, "name": design.name})

    def table(self, design: Design) -> Table:
        return self._keys.table(design.name, design.values)

    def design_of(self, units: Sequence[WrittenUnit]) -> Design:
        return Design(units[0].name, self._keys.values_on(units[0].undamaged().sheet))

    def unit(self, design: Design, unit_id: int, side: str) -> WrittenUnit:
        def built(keys: Keys, values: Values) -> dict[str, Any]:
            return {key: to_store(values[key]) for key in keys.figures if key not in keys.lists}

        listed = [(key, keys, row) for key, keys in self._keys.lists.items() for row in design.values[key]]
        rows = tuple(
            Row(id=place, of=key, name=row["name"], built=built(keys, row))
            for place, (key, keys, row) in enumerate(listed, 1)
        )
        return self._unit_type(
            id=unit_id, name=design.name, side=side, built=built(self._keys, design.values), rows=rows
        )

    def from_script(self, record: Any, design: Design | None, unit_id: int) -> WrittenUnit:
        unit = self.unit(
            Design(record.name, self._keys.values(record, design.values if design else None)), unit_id, record.side
        )
        with at(IN_PLAY):
            return _with_state(unit, 0, record.in_play).but(service=getattr(record, self._service_key))

    def unit_table(self, unit: WrittenUnit) -> Table:
        """Spell out a unit, so that it opens where its design is not known."""
        table = {"name": unit.name, "side": unit.side, **self.table(self.design_of([unit]))}
        ours = {"arrives": unit.reserve and unit.arrives, "hidden": unit.is_hidden, IN_PLAY: _state(unit)}
        ours["unseen"] = unit.unseen
        ours[self._service_key] = table_of(unit.service)
        ours |= plain(markers.as_written(unit))
        return table | {key: value for key, value in ours.items() if value and key not in table}

    def describe(self, design: Design) -> Description:
        sheet = self.unit(design, 1, "").sheet
        figures = ", ".join(
            f"{figure.title} {text}"
            for key, figure in self._keys.figures.items()
            if (text := str(value.size) if isinstance(value := sheet.stored(key), Track) else text_of(value))
        )
        return Description("unit", figures, figures)


def _json(sheet: UnitSheet, key: str) -> object:
    value = sheet.value(key)
    if isinstance(value, tuple):
        return {row.name: sheet_json(row) for row in sheet.rows(key)}
    if isinstance(value, Track):
        return value.left
    return as_written(value) if isinstance(value, Plain) else value and text_of(value)


def sheet_json(sheet: UnitSheet) -> dict[str, object]:
    """Give each figure by its key as the file spells it, without those that are covered."""
    keys = [*sheet.figures, *([LOST.key] if sheet.row_id else [])]
    return {
        sheet.figure(key).key: _json(sheet, key) for key in keys if not (sheet.unit.covered and sheet.is_secret(key))
    }


def _state(unit: WrittenUnit) -> Table:
    """Give what play has changed, in the form that `play --json` has."""
    state: dict[str, Any] = {}
    for sheet, key in places(unit):
        if key in sheet.part.changed or key in sheet.part.marked:
            table = state.setdefault(sheet.list_key, {}).setdefault(sheet.name, {}) if sheet.row_id else state
            table[key] = _json(sheet, key)
    return state


def _with_state(unit: WrittenUnit, row_id: int, state: Mapping[str, object]) -> WrittenUnit:
    for name, given in state.items():
        sheet = unit.sheet.row(row_id)
        key = look_up(name, {key: key for key in (*sheet.figures, *([LOST.key] if row_id else []))}, "figure")
        with at(name):
            if isinstance(figure := sheet.figure(key), FormulaFigure):
                raise Refusal("this is worked out, and cannot be given.")
            if isinstance(figure, SimpleFigure):
                unit = sheet.with_value(key, as_plain(read(type_of(figure), given)))
            elif isinstance(track := sheet.stored(key), Track):
                unit = sheet.with_marked(key, max(0, track.size - read(Boxes, given)))
            else:
                ids = {row.name: row.row_id for row in sheet.rows(key)}
                for row, inner in read(dict[str, dict[str, Any]], given).items():
                    unit = _with_state(unit, look_up(row, ids, "row"), inner)
    return unit
