"""Reads what players type or save into typed values, forgiving its form and naming any fault.

msgspec describes the types and their bounds. It does not do the reading, because it matches keys exactly and its
messages are written for programmers.
"""

import datetime
import math
import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, overload

from msgspec import Meta
from msgspec import inspect as shapes

from recordsheet.text.errors import Refusal, at
from recordsheet.text.type_cache import per_type
from recordsheet.text.words import fold, fold_key, listed, number, plain_dashes, quoted, suggest

T = TypeVar("T")

PRIVATE = Meta(extra={"private": True})
"""Marks a field that the program keeps for itself, and that is no key in a player's file."""

_YES = {"yes": True, "y": True, "true": True, "on": True, "1": True, "x": True}
_NO = {"no": False, "n": False, "false": False, "off": False, "0": False}
_DATE_OR_TIME = (datetime.date, datetime.time)
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff\ufffe\uffff]")


def notation(
    reader: Callable[[object], T],
    writer: Callable[[T], object],
    *,
    cell: Callable[[T], str] | None = None,
    written_as: object = None,
) -> Meta:
    """Mark a type that players write in a notation of its own, such as 7/5/12.

    `cell` writes it so that no spreadsheet takes it for a date. `written_as` is its type in a file, if a table.
    """
    return Meta(extra={"read": reader, "write": writer, "cell": cell, "written_as": written_as})


@per_type
def shape_of(kind: object) -> shapes.Type:
    return shapes.type_info(kind)


@overload
def read(kind: type[T], value: object) -> T: ...
@overload
def read(kind: object, value: object) -> Any: ...
def read(kind: object, value: object) -> object:
    return read_shape(shape_of(kind), value)


def read_one_of(kinds: Mapping[str, type[T]], key: str, value: object) -> T:
    """Read a table as whichever of these kinds of record its `key` names."""
    for written, name in _need_table(value).items():
        if fold_key(str(written)) == key:
            if not (isinstance(name, str) and name in kinds):
                with at(key):
                    name = str(_word(shapes.LiteralType(tuple(kinds)), name))
            return read(kinds[name], value)
    raise Refusal(f"{quoted(key)} is missing.")


def read_shape(shape: shapes.Type, value: object) -> Any:
    if isinstance(value, _DATE_OR_TIME):
        if not (isinstance(shape, shapes.Metadata) and (shape.extra or {}).get("date")):
            raise Refusal(f"{value} has become a date or a time. Write it again, as text.")
        value = str(value)
    return _READERS[type(shape)](shape, value)


def is_private(shape: shapes.Type) -> bool:
    return isinstance(shape, shapes.Metadata) and bool((shape.extra or {}).get("private"))


def _described(value: object) -> str:
    if isinstance(value, Mapping):
        return "a table"
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, bool):
        return str(value).lower()
    return quoted(value) if str(value).strip() else "a blank"


def _annotated(shape: shapes.Metadata, value: object) -> object:
    if (shape.extra or {}).get("lines") and isinstance(shape.type, shapes.StrType):
        return _text(shape.type, value, keeps_lines=True)
    reader = (shape.extra or {}).get("read")
    return reader(value) if reader else read_shape(shape.type, value)


def _typed_number(text: str, *, whole: bool) -> float | None:
    text = plain_dashes(text).strip()
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}([, \u00a0\u202f]\d{3})+", text):
        if not whole and text.count(",") == 1:
            raise Refusal(f"{quoted(text)} could be a decimal or thousands. Write it with a point or with no comma.")
        text = re.sub(r"[^\d+-]", "", text)
    elif whole and re.fullmatch(r"[+-]?[1-9]\d{0,2}\.\d{3}", text):
        raise Refusal(f"{quoted(text)} could be a decimal or thousands. Write it with no point.")
    if not re.fullmatch(r"[+-]?(\d{1,30}([.,]\d*)?|[.,]\d+)([eE][+-]\d\d)?", text):
        return None
    return float(text.replace(",", "."))


def _number(shape: shapes.IntType | shapes.FloatType, value: object) -> float:
    whole = isinstance(shape, shapes.IntType)
    figure = _typed_number(value, whole=whole) if isinstance(value, str) else value
    if isinstance(figure, bool) or not isinstance(figure, int | float):
        raise Refusal(f"{_described(value)} is not a number.")
    if abs(figure) > 1e15 or not math.isfinite(figure):
        raise Refusal(f"{_described(value)} is not a number that can be played with.")
    if whole and figure != int(figure):
        raise Refusal(f"{figure} is not a whole number.")
    if shape.ge is not None and figure < shape.ge:
        raise Refusal(f"{number(figure)} is too low: the least is {number(shape.ge)}.")
    if shape.le is not None and figure > shape.le:
        raise Refusal(f"{number(figure)} is too high: the most is {number(shape.le)}.")
    return int(figure) if whole else float(figure)


def _yes_or_no(_: shapes.BoolType, value: object) -> bool:
    answer = (_YES | _NO).get(fold(str(value)))
    if answer is None:
        raise Refusal(f"{_described(value)} is neither true nor false.")
    return answer


def _text(shape: shapes.StrType, value: object, *, keeps_lines: bool = False) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise Refusal(f"text is needed here, not {_described(value)}.")
    lines = str(value).strip().splitlines() if keeps_lines else [str(value)]
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(" ".join(line.split()) for line in lines))
    if _UNPRINTABLE.search(text):
        raise Refusal("this text has a control character in it.")
    if shape.min_length and not text:
        raise Refusal("this cannot be blank.")
    if shape.max_length is not None and len(text) > shape.max_length:
        raise Refusal(f"{quoted(text)} is too long: the most is {shape.max_length} characters.")
    return text


def _word(shape: shapes.LiteralType, value: object) -> object:
    wanted = fold_key(str(value))
    for word in shape.values:
        if fold_key(str(word)) == wanted:
            return word
    words = [str(word).replace("_", " ") for word in shape.values if word != ""]
    raise Refusal(f"{_described(value)} is not {listed(words, 'or')}.")


def _row_name(position: int, row: object) -> str:
    table = row if isinstance(row, Mapping) else {}
    name = next((value for key, value in table.items() if fold(str(key)) == "name"), None)
    if isinstance(name, str) and name.strip():
        return f"no. {position} ({quoted(name)})"
    return f"no. {position}"


def _list(shape: shapes.VarTupleType, value: object) -> tuple[object, ...]:
    if value == "":
        value = []
    rows = value if isinstance(value, list | tuple) else [value]
    if shape.max_length is not None and len(rows) > shape.max_length:
        raise Refusal(f"there are {len(rows)} of these, and the most is {shape.max_length}.")
    if shape.min_length and len(rows) < shape.min_length:
        raise Refusal(f"there must be at least {shape.min_length}.")
    found = []
    for position, row in enumerate(rows, 1):
        try:
            found.append(read_shape(shape.item_type, row))
        except Refusal as refusal:
            raise Refusal(f"{_row_name(position, row)}: {refusal}") from None
    return tuple(found)


def _need_table(value: object) -> Mapping[object, object]:
    if not isinstance(value, Mapping):
        raise Refusal(f"a table of keys and values is needed here, not {_described(value)}.")
    return value


def _table(shape: shapes.DictType, value: object) -> dict[object, object]:
    rows = _need_table(value)
    if shape.max_length is not None and len(rows) > shape.max_length:
        raise Refusal(f"there are {len(rows)} of these, and the most is {shape.max_length}.")
    found, seen = {}, set()
    for key, row in rows.items():
        with at(str(key).strip()[:60]):
            name = read_shape(shape.key_type, key)
            if fold(str(name)) in seen:
                raise Refusal("this is given twice.")
            seen.add(fold(str(name)))
            found[name] = read_shape(shape.value_type, row)
    return dict(sorted(found.items())) if isinstance(shape.key_type, shapes.IntType) else found


@per_type
def _keys_of(record: type) -> dict[str, shapes.Field]:
    shape = shape_of(record)
    assert isinstance(shape, shapes.StructType)
    return {field.encode_name: field for field in shape.fields if not is_private(field.type)}


def _record(shape: shapes.StructType, value: object) -> object:
    fields = _keys_of(shape.cls)
    found: dict[str, object] = {}
    for key, given in _need_table(value).items():
        folded = fold_key(str(key))
        if folded == shape.tag_field:
            continue
        if folded not in fields:
            raise Refusal(f"{quoted(key)} is not a known key.{suggest(folded, fields)}")
        field = fields[folded]
        if field.name in found:
            raise Refusal(f"{quoted(field.encode_name)} is given twice.")
        with at(field.encode_name):
            found[field.name] = read_shape(field.type, given)
    for field in fields.values():
        if field.required and field.name not in found:
            raise Refusal(f"{quoted(field.encode_name)} is missing.")
    return shape.cls(**found)


def _either(shape: shapes.UnionType, value: object) -> object:
    if shape.includes_none and (value is None or (isinstance(value, str) and not value.strip())):
        return None
    options = [option for option in shape.types if not isinstance(option, shapes.NoneType)]
    fitting = (option for option in options if _form(option) == _form_of(value))
    return read_shape(next(fitting, options[0]), value)


def _form(shape: shapes.Type) -> str:
    if isinstance(shape, shapes.StructType | shapes.DictType):
        return "table"
    return "list" if isinstance(shape, shapes.VarTupleType) else "single"


def _form_of(value: object) -> str:
    if isinstance(value, Mapping):
        return "table"
    return "list" if isinstance(value, list | tuple) else "single"


_READERS: dict[type, Callable[[Any, object], object]] = {
    shapes.AnyType: lambda _, value: value,
    shapes.BoolType: _yes_or_no,
    shapes.DictType: _table,
    shapes.FloatType: _number,
    shapes.IntType: _number,
    shapes.LiteralType: _word,
    shapes.Metadata: _annotated,
    shapes.StrType: _text,
    shapes.StructType: _record,
    shapes.UnionType: _either,
    shapes.VarTupleType: _list,
}
