"""The kind of data that battles, and all that they hold, are made of."""

from typing import Any, Self, TypeVar

import msgspec
from msgspec import Struct
from msgspec import inspect as shapes
from msgspec.structs import fields, replace


class Record(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Immutable data. A change makes a new record that shares everything else with the old."""

    def but(self, **changes: object) -> Self:
        return replace(self, **changes)


def plain(value: object) -> Any:
    """Give a value as it reads back from JSON, so that an entry is the same before and after saving."""
    return msgspec.json.decode(msgspec.json.encode(value))


def kind_of(action: type[Record]) -> str:
    """Give the `do` of an action, or of a script's step."""
    return str(action.__struct_config__.tag)


R = TypeVar("R", bound=Record)


def blank_record(kind: type[R], **given: object) -> R:
    """Make a record from these fields alone. Any other that has no default gets the least value of its type."""
    needed = (each for each in fields(kind) if each.required and each.name not in given)
    return kind(**given, **{each.name: _least(shapes.type_info(each.type)) for each in needed})


def _least(shape: shapes.Type) -> object:
    match shape:
        case shapes.Metadata():
            return _least(shape.type)
        case shapes.IntType() | shapes.FloatType():
            return max(0, shape.ge or 0)
        case shapes.BoolType():
            return False
        case shapes.StrType():
            return ""
        case shapes.LiteralType():
            return shape.values[0]
        case shapes.VarTupleType():
            return ()
    return None
