"""Records what an entry changed, in a form that can be applied, forwards or backwards, without the rules."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Annotated, Any, TypeGuard, TypeVar, get_args, get_origin

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import fields, replace

from recordsheet.engine.state.unknown_fields import check_field_names
from recordsheet.text.type_cache import per_type

T = TypeVar("T")
Path = tuple[str | int, ...]

_ABSENT = Raw()
_MISSING = object()


class Effect(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """One value before and after, as JSON. A side is empty where a numbered row did not exist."""

    path: Path
    old: Raw = _ABSENT
    new: Raw = _ABSENT

    def undone(self) -> "Effect":
        return Effect(self.path, self.new, self.old)


def effects_between(old: object, new: object, path: Path = ()) -> Iterator[Effect]:
    parts: Iterator[tuple[str | int, object, object]]
    if isinstance(old, Struct) and type(old) is type(new):
        parts = ((name, getattr(old, name), getattr(new, name)) for name in old.__struct_fields__)
    elif _numbered(old) and _numbered(new):
        keys = _changed_keys(old, new)
        parts = ((key, old.get(key, _MISSING), new.get(key, _MISSING)) for key in keys)
    else:
        before, after = _json(old), _json(new)
        if before != after:
            yield Effect(path, before, after)
        return
    for key, was, now in parts:
        if was is not now:
            yield from effects_between(was, now, (*path, key))


def _changed_keys(old: dict[int, object], new: dict[int, object]) -> list[int]:
    changed = [key for key, row in new.items() if old.get(key, _MISSING) is not row]
    return changed + list(old.keys() - new.keys())


def _numbered(value: object) -> TypeGuard[dict[int, object]]:
    # Tables by number are changed row by row and kept sorted. Tables by name change whole, which keeps their order.
    return isinstance(value, dict) and isinstance(next(iter(value), 0), int)


def _json(value: object) -> Raw:
    return _ABSENT if value is _MISSING else Raw(msgspec.json.encode(value))


def apply(state: T, effects: Iterable[Effect]) -> T:
    """Give the state after these effects. Each record is rebuilt once, however many effects touch it."""
    patched: T = _patched(state, type(state), list(effects), 0)
    return patched


def _patched(value: Any, kind: object, effects: Sequence[Effect], depth: int) -> Any:
    whole = None
    parts: dict[str | int, list[Effect]] = {}
    for effect in effects:
        if len(effect.path) == depth:
            whole, parts = effect, {}
        else:
            parts.setdefault(effect.path[depth], []).append(effect)
    if whole is not None:
        value = _decoder(kind).decode(whole.new) if len(whole.new) else _MISSING
    if not parts:
        return value
    if isinstance(value, Struct):
        kinds = field_types(type(value))
        changes = {}
        for key, part in parts.items():
            name = str(key)
            changes[name] = _patched(getattr(value, name), kinds[name], part, depth + 1)
        if any(change is _MISSING for change in changes.values()):
            raise ValueError("an effect removes a value that must be there")
        return replace(value, **changes)
    rows = dict(value)
    for key, part in parts.items():
        rows[key] = _patched(rows.get(key, _MISSING), row_type(kind), part, depth + 1)
        if rows[key] is _MISSING:
            del rows[key]
    return rows if parts.keys() <= value.keys() else dict(sorted(rows.items()))


def check_names(state: type[Struct], effect: Effect) -> None:
    """Raise an error if the effect names a field that this kind of state does not have."""
    kind = _type_at(state, effect.path)
    for value in (effect.old, effect.new):
        if len(value):
            try:
                _decoder(kind).decode(value)
            except msgspec.ValidationError:
                check_field_names(kind, msgspec.json.decode(value))


@lru_cache(maxsize=10_000)
def _type_at(kind: object, path: Path) -> object:
    for key in path:
        if isinstance(key, int):
            kind = row_type(kind)
        elif key in (known := _fields_inside(kind)):
            kind = known[key]
        else:
            raise ValueError(f"an effect names the unknown field `{key}`")
    return kind


def _fields_inside(kind: object) -> dict[str, object]:
    """Give the fields of a record's type, or of the record in a type such as `Vehicle | None`."""
    for option in (kind, *get_args(kind)):
        if isinstance(option, type) and issubclass(option, Struct):
            return field_types(option)
    return {}


@per_type
def field_types(record: type[Struct]) -> dict[str, object]:
    return {field.name: field.type for field in fields(record)}


def row_type(table: object) -> Any:
    """Give the type of the values in a dict type."""
    return get_args(get_args(table)[0] if get_origin(table) is Annotated else table)[1]


@lru_cache(maxsize=512)
def _decoder(kind: object) -> msgspec.json.Decoder[object]:
    return msgspec.json.Decoder(kind)
