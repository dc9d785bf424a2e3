"""Makes record types at run time, for files whose keys follow from a game's own types."""

from collections.abc import Iterable
from typing import Any, TypeVar, cast

from msgspec import NODEFAULT, defstruct, field
from msgspec.structs import FieldInfo

from recordsheet.engine.state.record import Record

R = TypeVar("R", bound=Record)
Key = tuple[str, Any, Any]
"""A field's name, type and default."""


def extended(base: type[R], keys: Iterable[Key], tag: str | None = None, **attributes: object) -> type[R]:
    """Make a subclass with these fields and class attributes."""
    return cast(type[R], defstruct(base.__name__, keys, bases=(base,), tag=tag, kw_only=True, namespace=attributes))


def key_like(model: FieldInfo, kind: object) -> Key:
    """Give a key of this type, with the name and the default of another record's field."""
    has_factory = model.default_factory is not NODEFAULT
    return model.name, kind, field(default_factory=model.default_factory) if has_factory else model.default
