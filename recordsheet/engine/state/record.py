"""The kind of data that battles, and all that they hold, are made of."""

from typing import Any, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace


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
