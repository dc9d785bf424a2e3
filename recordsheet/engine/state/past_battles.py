"""A force's record is the list of the battles that it has fought."""

from typing import Annotated, Literal

from recordsheet.engine.state.record import Record
from recordsheet.text.limits import MANY, Amount, Date, Label, Name

Outcome = Literal["won", "lost", "drawn", "unfinished"]


class PastBattle(Record, frozen=True, kw_only=True):
    title: Name
    date: Date = ""
    opponent: Label = ""
    result: Outcome
    kills: Amount = 0
    losses: Amount = 0
    """This many of its units did not come back."""
    side: Label = ""
    """The side whose record it is in. The file of a single force leaves it out."""
    mark: Label = ""
    """Tells the battle from any other, even one with the same title and date."""


PastBattles = Annotated[tuple[PastBattle, ...], MANY]
