"""What a game provides for laying out its sheets."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

from recordsheet.games import part_of
from recordsheet.sheets.pages import Page


class GameSheets(Struct, frozen=True):
    pages: Callable[[Any, Sequence[Any]], Iterator[Page]]
    """Lays out these units of the battle."""
    design_pages: Callable[[Any, Sequence[Any]], Iterator[Page]]
    """The same, with only the figures of their design open to editing."""
    kit: Mapping[str, Callable[[Any], Iterable[Page]]]
    """The parts of the paper kit by name, given the battle."""
    page_mates: Callable[[Any, Any], Sequence[Any]]
    """The units that share this one's page, itself among them."""
    depends_on: Callable[[Any], object] = lambda battle: battle
    """What a page shows of the battle besides its own units. While neither changes, the page need not."""


def keeping_only(pages: Iterable[Page], belongs: Callable[[str], bool]) -> Iterator[Page]:
    """The pages with every other figure blank, and no longer a field."""
    for page in pages:
        for box in page:
            if box.toggle and not belongs(box.toggle[0]):
                box.toggle = None
            if box.field and not belongs(box.field):
                box.field, box.ghost, box.text, box.lines = "", "", "", ()
        yield page


def sheets_for(key: str) -> GameSheets:
    sheets: GameSheets = part_of(key, "sheets").SHEETS
    return sheets


def pages_of(key: str, battle: Any, units: Sequence[Any], *, fresh: bool = False) -> Iterator[Page]:
    return sheets_for(key).pages(battle, [unit.undamaged() for unit in units] if fresh else units)
