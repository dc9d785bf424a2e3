"""A field says how a figure on a sheet is shown, and what typing over it does."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from typing import Generic, Protocol, TypedDict, TypeVar, Unpack

from msgspec import Struct
from msgspec import inspect as shapes

from recordsheet.engine.state.battle import U
from recordsheet.engine.state.effects import field_types
from recordsheet.engine.state.record import Record
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import MOST_ROWS
from recordsheet.text.messages import Message
from recordsheet.text.reading import read, shape_of
from recordsheet.text.words import number, quoted

T = TypeVar("T")
M = TypeVar("M", int, str)
R = TypeVar("R", bound=Record)


class Field(Struct, Generic[U], frozen=True):
    label: str
    text: str
    write: Callable[[str], U]
    choices: tuple[str, ...] = ()
    hint: str = ""
    built: bool = False
    """Part of the unit as built, so that a change may apply from the start of the battle."""
    as_stored: Callable[[str], str] | None = None
    """Turns what was typed into what the action keeps, such as a difference in place of a total."""
    says: Callable[[U], Message] | None = None
    """Words the change, given the changed unit, where "from this to that" would read badly."""
    catalogue: str = ""
    """The kind of library part that its name completes from."""
    fit: Callable[[Mapping[str, object]], U] | None = None
    """Puts in a whole part from that catalogue."""
    joiner: str = ""
    """Where it names several parts, this stands between them."""
    covers: tuple[str, ...] = ()
    """The keys of other fields that it types over."""
    row: str = ""
    """Where typing in it adds a row and clearing it removes that row, this names the row."""
    others: Callable[[U], Iterable[U]] = lambda _: ()
    """Given the changed unit, this gives the other units that change with it."""

    @property
    def has_row(self) -> bool:
        """Say whether it stands for a row that is on the sheet, and is not the blank for a new one."""
        return bool(self.row and self.text)


class FieldOptions(TypedDict, total=False):
    choices: tuple[str, ...]
    hint: str
    built: bool
    covers: tuple[str, ...]


class Row(Protocol):
    """A row of a sheet's table, such as a weapon, keeps its id while others come and go."""

    @property
    def id(self) -> int: ...


def shown(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if type(value) is tuple:
        return ", ".join(shown(part) for part in value)
    return number(value) if isinstance(value, float) else str(value)


def attribute(label: str, record: R, name: str, put: Callable[[R], U], **options: Unpack[FieldOptions]) -> Field[U]:
    """Make a field for one attribute of a record, read by that attribute's own type.

    `put` puts the record in its unit.
    """
    kind = field_types(type(record))[name]
    shape = shape_of(kind)

    def write(text: str) -> U:
        typed = text.replace(",", " ").split() if isinstance(shape, shapes.VarTupleType) else text
        return put(record.but(**{name: read(kind, typed)}))

    options.setdefault("choices", _choices(shape))
    return Field(label, shown(getattr(record, name)), write, **options)


def _choices(shape: shapes.Type) -> tuple[str, ...]:
    if isinstance(shape, shapes.UnionType):
        return tuple(word for option in shape.types for word in _choices(option))
    if isinstance(shape, shapes.BoolType):
        return ("yes", "no")
    return tuple(map(str, shape.values)) if isinstance(shape, shapes.LiteralType) else ()


def no_such_field(key: str) -> Refusal:
    return Refusal(f"{quoted(key)} is not a figure on this sheet.")


def position(key: str, rows: Sized, *, or_next: bool = False) -> int:
    """Give the index of a row that a key numbers from 1. With `or_next`, the blank row after the last counts too."""
    if not key.isdecimal() or not 1 <= int(key[:9]) <= len(rows) + or_next:
        raise Refusal(f"there is no row {quoted(key)} here.")
    return int(key) - 1


def row_id(key: str) -> int:
    if not key.isdecimal():
        raise Refusal(f"there is no row {quoted(key)} here.")
    return int(key[:9])


def with_row(rows: tuple[T, ...], index: int, row: T | None) -> tuple[T, ...]:
    """Give the rows with one replaced, added at the end or, for None, removed."""
    if row is not None and index >= MOST_ROWS:
        raise Refusal(f"the most that a sheet holds is {MOST_ROWS} of these.")
    return (*rows[:index], *([] if row is None else [row]), *rows[index + 1 :])


def index_of(rows: Sequence[Row], wanted_id: int) -> int:
    """Give the index of the row with this id, or the one that a new row would take."""
    return next((index for index, row in enumerate(rows) if row.id == wanted_id), len(rows))


def place_of(rows: Sequence[Row], wanted_id: int, what: str) -> int:
    """Give the index of the row with this id, which must be there."""
    index = index_of(rows, wanted_id)
    if index == len(rows):
        raise Refusal(f"that {what} is not on the sheet.")
    return index


def next_id(rows: Iterable[Row], retired: int) -> int:
    """Give the id for a new row of this table, which is above every retired one."""
    return max([retired, *(row.id for row in rows)]) + 1


def toggled(members: Iterable[M], member: M, present: bool) -> tuple[M, ...]:
    kept: set[M] = set(members) - {member}
    if present:
        kept.add(member)
    return tuple(sorted(kept))
