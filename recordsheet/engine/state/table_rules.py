"""The table's own modifiers and markers, which players make for what their books have and our samples lack."""

from collections.abc import Iterable
from typing import Annotated, Literal, TypeVar

from recordsheet.engine.state.record import Record
from recordsheet.text.limits import ROWS, Modifier, Name, Prose, Small
from recordsheet.text.words import fold

Plus = Literal["harder", "easier", ""]
"""What a plus does to a shot in some game, or nothing where that is not known."""


class TableModifier(Record, frozen=True, kw_only=True):
    name: Name
    value: Modifier
    always: bool = False
    """Whether it counts for every shot, unless it is unticked."""


class TableMarker(Record, frozen=True, kw_only=True):
    name: Name
    firing: Modifier = 0
    targeted: Modifier = 0
    lasts: Small = 0
    """It goes by itself after this many turn ends. With 0 it stays."""
    reminder: Prose = ""


class Marked(Record, frozen=True, kw_only=True):
    """A marker on a unit. One that the table's rules do not list is a plain label."""

    name: Name
    turn_ends: int = 0
    """How many it has lasted so far."""


TableModifiers = Annotated[tuple[TableModifier, ...], ROWS]
TableMarkers = Annotated[tuple[TableMarker, ...], ROWS]
MarkerNames = Annotated[tuple[Name, ...], ROWS]

Named = TypeVar("Named", bound=TableModifier | TableMarker | Marked)


def named(rows: Iterable[Named], name: str) -> Named | None:
    wanted = fold(name)
    return next((row for row in rows if fold(row.name) == wanted), None)


def ways(plus: Plus) -> dict[int, str]:
    """Give the word for each sign, with "harder" first."""
    if plus == "easier":
        return {-1: "harder", 1: "easier"}
    return {1: "harder", -1: "easier"} if plus else {1: "added", -1: "taken off"}


def in_words(value: int, plus: Plus) -> str:
    """Word a modifier as in "2 harder", since a plus means opposite things in different games."""
    return f"{abs(value)} {ways(plus)[1 if value > 0 else -1]}" if value else "no change"


def modifier_key(name: str) -> str:
    """Give the key by which a shot names a modifier that it ticks."""
    return f"modifier:{fold(name)}"
