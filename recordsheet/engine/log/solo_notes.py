"""What the solo opponent has been told about the table. It is kept with the battle, but is no part of the log."""

from typing import Literal

from recordsheet.engine.state.record import Record

Told = bool | int | str


class Sighting(Record, frozen=True, kw_only=True, omit_defaults=True):
    """How a target looks from one unit."""

    unit: int
    target: int
    seen: bool = True
    """False if it cannot be attacked from there: it is out of sight, or further off than any `inches`."""
    inches: float | None = None
    """The far end of its band of range."""
    details: dict[str, Told] = {}
    """Whatever else the game's form asks about the table, such as a facing."""


class Goal(Record, frozen=True, kw_only=True, omit_defaults=True):
    """Something on the table to move by or to face."""

    kind: Literal["unit", "nearest enemy", "objective", "own edge", "enemy edge"]
    id: int = 0


class Note(Record, frozen=True, kw_only=True, omit_defaults=True):
    """One tap on the opponent's card."""

    side: str
    revision: int
    """It holds while this revision does, which is how it follows Undo and Redo."""
    position: int
    """How many entries came before it."""
    turn: int
    unit: int = 0
    topic: str = ""
    """What the unit has now done or been asked about in this turn."""
    answer: Told = True
    sightings: tuple[Sighting, ...] = ()
    moved: tuple[int, ...] = ()
    towards: Goal | None = None
    stayed: bool = False
    """Whether they only turned."""
    fell_short: bool = False
    """Whether the unit is known not to have got there."""
    with_an_entry: bool = False
    """Whether the same tap made an entry, so that only Undo can take it back."""
