"""What a card shows, before it is laid out."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from recordsheet.engine.state.battle import Unit
from recordsheet.sheets.boxes import Trace

Use = Literal["play", "page", "design", "paper"]
"""What a card is for: the sheet in play, the whole page on screen, the designer, or a pencil."""

MOST_BOXES = 1000
"""A longer track is kept as a number alone."""


class Value(Struct, frozen=True):
    title: str
    text: str
    key: str = ""
    """The field that typing changes. A figure that is worked out has none."""
    ticked: bool | None = None
    """Is set for a switch."""
    changes: bool = False
    """A figure that changes in play gets room for a pencil on paper."""
    trace: Trace | None = None
    covered: bool = False


class Tally(Struct, frozen=True):
    """A track, with the fields for its size and for how much of it is marked."""

    title: str
    size: int
    marked: int
    size_key: str
    marked_key: str
    rows: Sequence[int]
    """How many boxes to draw in each row."""
    trace: Trace | None = None


class Item(Struct, frozen=True):
    """One row of a list."""

    name: Value
    cells: Sequence[Value | Tally]
    is_lost: bool = False


class Panel(Struct, frozen=True):
    """A group of figures, or a list. One with no title has no frame."""

    title: str
    figures: Sequence[Value | Tally] = ()
    items: Sequence[Item] = ()
    new_item_key: str = ""
    """The field that adds a row to a list."""

    @property
    def colour(self) -> str:
        """Brown is for boxes to cross off, red for what a unit carries, and blue for the rest."""
        if self.new_item_key:
            kept = [
                cell for item in self.items for cell in item.cells if isinstance(cell, Value) and cell.ticked is None
            ]
            return "red" if kept or not self.items else "brown"
        return "brown" if any(isinstance(figure, Tally) for figure in self.figures) else "blue"


class Card(Struct, frozen=True):
    unit: Unit
    panels: Sequence[Panel]
    cost: str = ""


def grouped(figures: Sequence[tuple[str, Value | Tally | Panel]]) -> list[Panel]:
    """Gather figures into a panel for each group, in the order in which the groups first come. A list is its own."""
    groups: dict[str | int, list[Value | Tally] | Panel] = {}
    for place, (group, figure) in enumerate(figures):
        if isinstance(figure, Panel):
            groups[place] = figure
        elif isinstance(own := groups.setdefault(group or ("Tracks" if isinstance(figure, Tally) else ""), []), list):
            own.append(figure)
    return [own if isinstance(own, Panel) else Panel(str(title), own) for title, own in groups.items()]
