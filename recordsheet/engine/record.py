"""This module covers the kind of data that battles, and all that they hold, are made of."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace


class Record(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A record is immutable data. A change makes a new record that shares everything else with the old."""

    def but(self, **changes: object) -> Self:
        return replace(self, **changes)
