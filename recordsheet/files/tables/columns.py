"""Lays a design out in a table's columns, which are worked out from the keys of its file.

A design starts on the row that has its name. Each of its lists runs down its own columns, and a record in a list
starts wherever its first column is filled.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import inspect as shapes

from recordsheet.engine.state.record import Record
from recordsheet.files.tables.grid import Cell
from recordsheet.files.toml import Table
from recordsheet.files.usual_words import UsualWords, words_of
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import Small
from recordsheet.text.reading import is_private, read_shape, shape_of
from recordsheet.text.words import fold, quoted

EMPTY, NONE = "(empty)", "(none)"
"""Stand for a blank in a list and for an empty list, where a blank cell would mean something else."""

# Saved tables have an apostrophe before exactly these words. Another list would change how 'Marten or 'Ard reads.
_MONTH = r"(?:jan|f[eé]v|feb|m[aäá]r|a[pvb]r|ma[yi]|ju[nl]|jui[nl]|aug|ao[uû]|sep|o[ck]t|nov|d[eéi]c|dez|ene)"
_LOOKS_LIKE_A_VALUE = re.compile(rf"(?i)[\W\d_]*(?:{_MONTH}\w*|[ap]m|e|t|true|false|wahr|falsch|vrai|faux)?[\W\d_]*")
# A date in figures could pass for a D/S/P or a range of cells. One with a month's name never can.
_WAS_A_DATE = re.compile(
    r"""\d\d?[./-]\d\d?[./-]\d{4}.* | \d{4}[./-]\d\d?[./-]\d\d?.*  # The year is in full.
    | [34]\d{4}  # A workbook counts days.
    | 0\d[./-]\d\d([./-]\d\d)? | \d\d[./-]0\d([./-]\d\d)? | \d\d/\d\d/0\d  # No player pads a figure with a zero.
    """,
    re.VERBOSE,
)
_TICKS = {"✓", "✔", "☑", "✅"}
_DATE_ADVICE = "If a spreadsheet has turned it into a date, type it again as text."

Row = Mapping[str, Cell]
"""A row has the cells that are filled, by heading. A merged cell is in every row and column that it covers."""


def is_placeholder(text: str) -> bool:
    """Tell whether this is what a player writes for a figure that does not apply, or is not known."""
    return fold(text) in {"-", "--", "?", "n/a", "n.a.", "na", "none"}


def _would_be_changed(text: str) -> bool:
    return text[:1] in "=+-@'#" or text.lower() in {EMPTY, NONE} or bool(_LOOKS_LIKE_A_VALUE.fullmatch(text))


def _escaped(text: str, *, in_list: bool, in_workbook: bool) -> str:
    """Put an apostrophe in front of whatever a spreadsheet, or our own reading, would take for something else."""
    would_be_split = in_list and re.search("[,;]", text)
    misleads_us = would_be_split or text[:1] == "'" or text.lower() in {EMPTY, NONE}
    misleads_spreadsheet = text in "=+-@" or (not in_workbook and len(text) > 1 and _would_be_changed(text))
    return f"'{text}" if misleads_us or misleads_spreadsheet else text


def _unescaped(text: str) -> str:
    return text[1:] if text[:1] == "'" and (_would_be_changed(text[1:]) or re.search("[,;]", text)) else text


class Columns:
    """The columns for one key, and for all that lies under it."""

    headings: list[str]

    def singles(self) -> list["SingleColumn"]:
        """Give the columns one by one."""
        raise NotImplementedError

    def listed(self) -> list[str]:
        """Give the headings that belong to a list, and so may be filled more than once in a design."""
        return self.headings

    def write(self, value: Any, *, in_workbook: bool) -> list[Table]:
        raise NotImplementedError

    def read(self, rows: Sequence[Row]) -> object:
        """Give the value as a file would have it, or None if it is not there."""
        raise NotImplementedError


class SingleColumn(Columns):
    def __init__(self, heading: str, shape: shapes.Type, usual: UsualWords, *, in_list: bool = False) -> None:
        self.heading, self.headings, self.shape, self.in_list = heading, [heading], shape, in_list
        self.is_piece = False
        self._as_cell = (shape.extra or {}).get("cell") if isinstance(shape, shapes.Metadata) else None
        bare = _bare(shape)
        self.is_number = isinstance(bare, shapes.IntType | shapes.FloatType)
        self.is_whole_number = isinstance(bare, shapes.IntType)
        self.has_fixed_words = isinstance(bare, shapes.LiteralType)
        self._is_flag, self._measures = isinstance(bare, shapes.BoolType), usual.measures
        self.our_words = [str(word) for word in bare.values] if isinstance(bare, shapes.LiteralType) else []
        self._words = {
            words_of(phrase): word
            for word in self.our_words
            for phrase in (word, *usual.values.get(heading, {}).get(word, ()))
        }

    def singles(self) -> list["SingleColumn"]:
        return [self]

    def listed(self) -> list[str]:
        return []

    def several(self, value: object) -> list[object]:
        """Read a whole list that is typed in one cell."""
        if not self.in_list or not isinstance(value, str) or value.startswith("'"):
            return [value]
        if self.is_number:
            return [value] if re.fullmatch(r"\d+,(0+|\d{3})", value) else re.findall(r"[^\s,;]+", value)
        return [part.strip() for part in re.split("[,;]", value) if part.strip()]

    def takes(self, text: str) -> bool:
        """Tell whether a cell with this text could be in this column."""
        if self.is_number and re.fullmatch(r"[\d., ]+", text):
            return True  # If it is too high or is no whole number, the refusal should name its cell.
        try:
            for value in self.several(text):
                self.checked(Cell(text, 0, 0), value)
        except Refusal:
            return False
        return True

    def in_our_words(self, text: str) -> str:
        if self.has_fixed_words:
            return self._words.get(words_of(text), text)
        if self._is_flag:
            return "yes" if text in _TICKS else text.removesuffix(".")
        if self.is_number and (figure := re.fullmatch(r"(.*\d) ?(\D+?)\.?", text[:100])):
            return figure[1] if fold(figure[2]) in map(fold, self._measures) else text
        return text

    def write(self, value: object, *, in_workbook: bool) -> list[Table]:
        if self._as_cell is not None:
            value = self._as_cell(read_shape(self.shape, value))
        elif isinstance(value, bool):
            value = "yes" if value else "no"
        elif value == "":
            value = EMPTY if self.in_list else ""
        elif isinstance(value, str):
            value = _escaped(value, in_list=self.in_list, in_workbook=in_workbook)
        return [{self.headings[0]: value}]

    def checked(self, cell: Cell, value: object) -> object:
        with at(f"{cell} ({self.headings[0]})"):
            if isinstance(value, float) and value.is_integer():
                value = int(value)
            if self._as_cell is not None and _WAS_A_DATE.fullmatch(str(value)[:100]):
                raise Refusal(f"a spreadsheet has turned this into a date, {quoted(value)}. Type it again, as text.")
            if isinstance(value, str):
                value = "" if value.lower() == EMPTY else self.in_our_words(_unescaped(value))
            try:
                read_shape(self.shape, value)
            except Refusal as refusal:
                if self._as_cell is None:
                    raise
                raise Refusal(f"{refusal} {_DATE_ADVICE}") from None
        return value

    def read(self, rows: Sequence[Row]) -> object:
        cells = [row[self.headings[0]] for row in rows if self.headings[0] in row]
        if other := next((cell for cell in cells if cell.value != cells[0].value), None):
            raise Refusal(f"{other} ({self.headings[0]}) gives a second value, after {cells[0]}. Is a name missing?")
        return self.checked(cells[0], cells[0].value) if cells else None


class _InPieces(Columns):
    """A figure such as a D/S/P, which a player's table may have in one column, or in a column for each piece."""

    def __init__(self, whole: SingleColumn, usual: UsualWords) -> None:
        self._whole = whole
        self._pieces = [SingleColumn(heading, shape_of(Small), usual) for heading in pieces_of(whole.heading, usual)]
        for piece in self._pieces:
            piece.is_piece = True
        self.headings = [single.heading for single in self.singles()]

    def singles(self) -> list[SingleColumn]:
        return [self._whole, *self._pieces]

    def listed(self) -> list[str]:
        return []

    def write(self, value: object, *, in_workbook: bool) -> list[Table]:
        return self._whole.write(value, in_workbook=in_workbook)

    def read(self, rows: Sequence[Row]) -> object:
        whole, values = self._whole.read(rows), [piece.read(rows) for piece in self._pieces]
        cell = next((row[piece.heading] for row in rows for piece in self._pieces if piece.heading in row), None)
        if cell is None:
            return whole
        if whole is not None:
            raise Refusal(f"{cell} gives a piece of {quoted(self._whole.heading)}, which is given whole too.")
        if None in values:
            missing = self._pieces[values.index(None)].heading
            raise Refusal(f"{cell} is filled, but its {quoted(missing)} is blank. Write 0 for none.")
        return values


def pieces_of(heading: str, usual: UsualWords) -> dict[str, Sequence[str]]:
    """Give the heading of each piece of a figure, with the players' phrases for it."""
    return {f"{heading} {piece}": phrases for piece, phrases in usual.pieces.get(heading, {}).items()}


class RecordColumns(Columns):
    def __init__(self, prefix: str, shape: shapes.StructType, usual: UsualWords, *, optional: bool = False) -> None:
        fields = (field for field in shape.fields if not is_private(field.type))
        self.parts: dict[str, Columns] = {}
        for field in fields:
            heading = f"{prefix} {field.encode_name.replace('_', ' ')}".strip()
            self.parts[field.encode_name] = _columns_for(field.type, heading, usual)
        self.headings = [heading for part in self.parts.values() for heading in part.headings]
        flags = (f.encode_name for f in shape.fields if isinstance(f.type, shapes.BoolType))
        # A record that may be absent must show that it is there, even with every figure blank.
        self._always = {next(flags): False} if optional else {}

    def singles(self) -> list[SingleColumn]:
        return [single for part in self.parts.values() for single in part.singles()]

    def listed(self) -> list[str]:
        return [heading for part in self.parts.values() for heading in part.listed()]

    def write(self, value: Any, *, in_workbook: bool) -> list[Table]:
        rows: list[Table] = [{}]
        for key, part_value in (self._always | value).items():
            for down, row in enumerate(self.parts[key].write(part_value, in_workbook=in_workbook)):
                if down == len(rows):
                    rows.append({})
                rows[down] |= row
        return rows

    def read(self, rows: Sequence[Row]) -> Table | None:
        return {key: value for key, part in self.parts.items() if (value := part.read(rows)) is not None} or None


class _List(Columns):
    def __init__(self, item: Columns, usual: UsualWords) -> None:
        self.item, self.headings = item, item.headings
        self._needs_first = self.headings[0] not in usual.made_up

    def singles(self) -> list[SingleColumn]:
        return self.item.singles()

    def write(self, value: Any, *, in_workbook: bool) -> list[Table]:
        rows = [row for item in value for row in self.item.write(item, in_workbook=in_workbook)]
        return rows or [{self.headings[0]: NONE}]

    def read(self, rows: Sequence[Row]) -> object:
        if not self._needs_first and not any(self.headings[0] in row for row in rows):
            return [record for row in rows if (record := self.item.read([row]))] or None
        groups = list(split(rows, self.headings))
        if len(groups) == 1 and str(groups[0][0][self.headings[0]].value).lower() == NONE:
            return []
        if not isinstance(self.item, SingleColumn):
            return [self.item.read(group) for group in groups] or None
        cells = [group[0][self.headings[0]] for group in groups]
        return [self.item.checked(cell, value) for cell in cells for value in self.item.several(cell.value)] or None


class _Table(Columns):
    def __init__(self, prefix: str, shape: shapes.DictType, usual: UsualWords) -> None:
        self.key = SingleColumn(f"{prefix} {_title(shape.key_type) or 'name'}", shape.key_type, usual)
        self.value = SingleColumn(f"{prefix} {_title(shape.value_type)}".strip(), shape.value_type, usual)
        self.headings = self.key.headings + self.value.headings

    def singles(self) -> list[SingleColumn]:
        return [self.key, self.value]

    def write(self, value: Any, *, in_workbook: bool) -> list[Table]:
        pairs = ((read_shape(self.key.shape, key), row) for key, row in value.items())
        return [
            self.key.write(k, in_workbook=in_workbook)[0] | self.value.write(v, in_workbook=in_workbook)[0]
            for k, v in pairs
        ]

    def read(self, rows: Sequence[Row]) -> object:
        table = {}
        for group in split(rows, self.headings):
            key, value = str(self.key.read(group)), self.value.read(group)
            if key in table:
                raise Refusal(f"{group[0][self.headings[0]]} ({self.headings[0]}): {quoted(key)} is given twice.")
            table[key] = "" if value is None else value
        return table or None


def split(rows: Sequence[Row], headings: Sequence[str]) -> Iterator[list[Row]]:
    """Put the rows in groups, each starting where the first heading is filled. A merged cell starts only one."""
    group: list[Row] = []
    for row in rows:
        if headings[0] in row and not (group and row[headings[0]] == group[0][headings[0]]):
            if group:
                yield group
            group = [row]
        elif group:
            group.append(row)
        elif stray := next((heading for heading in headings if heading in row), None):
            raise Refusal(f"{row[stray]} ({stray}) is filled, but its {quoted(headings[0])} is blank.")
    if group:
        yield group


def _bare(shape: shapes.Type) -> shapes.Type:
    if isinstance(shape, shapes.Metadata):
        return _bare(shape.type)
    if isinstance(shape, shapes.UnionType):
        return _bare(next(option for option in shape.types if not isinstance(option, shapes.NoneType)))
    return shape


def _title(shape: shapes.Type) -> str:
    return str((shape.extra_json_schema or {}).get("title", "")) if isinstance(shape, shapes.Metadata) else ""


def design_columns(design_type: type[Record], usual: UsualWords) -> RecordColumns:
    shape = shape_of(design_type)
    assert isinstance(shape, shapes.StructType)
    return RecordColumns("", shape, usual)


def _columns_for(shape: shapes.Type, heading: str, usual: UsualWords) -> Columns:
    extra = shape.extra or {} if isinstance(shape, shapes.Metadata) else {}
    if extra.get("written_as") is not None:
        return _columns_for(shape_of(extra["written_as"]), heading, usual)
    bare = _bare(shape)
    if extra.get("read") is None:
        if isinstance(bare, shapes.StructType):
            return RecordColumns(heading, bare, usual, optional=isinstance(shape, shapes.UnionType))
        if isinstance(bare, shapes.DictType):
            return _Table(heading, bare, usual)
        if isinstance(bare, shapes.VarTupleType):
            if isinstance(_bare(bare.item_type), shapes.StructType):
                return _List(_columns_for(bare.item_type, heading, usual), usual)
            return _List(SingleColumn(heading, bare.item_type, usual, in_list=True), usual)
    single = SingleColumn(heading, shape, usual)
    return _InPieces(single, usual) if heading in usual.pieces else single
