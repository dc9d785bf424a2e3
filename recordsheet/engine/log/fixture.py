"""What a battle knows of the campaign that it was begun from. It needs no more than this to be taken in again."""

from typing import Annotated

from recordsheet.engine.state.record import Record
from recordsheet.text.limits import MANY, ROWS, Amount, Label, Name


class Seat(Record, frozen=True, kw_only=True):
    player: Name
    """The player's id in the campaign."""
    side: Name
    """As it was named at the set-up."""
    units: Annotated[dict[int, Name], MANY]
    """The tag of each unit that he brought, by its id in this battle."""


class Fixture(Record, frozen=True, kw_only=True):
    campaign: Name
    campaign_title: Label = ""
    id: Name
    number: Amount
    """Battles count in the order in which they were begun. The one that a campaign grew from is 0."""
    round: Amount = 0
    title: Name
    seats: Annotated[tuple[Seat, ...], ROWS]
    moves: Amount = 0
    """Counts each Undo and Redo, since nothing else tells the later of two copies that have the same entries."""
