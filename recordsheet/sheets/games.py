"""The registry of each game's sheets."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from recordsheet.sheets.pages import Page

_PACKAGES = {
    "shellshock": "recordsheet.sheets.shellshock",
    "ultracombat": "recordsheet.sheets.ultracombat",
}


@dataclass(frozen=True)
class GameSheets:
    pages: Callable[[Any, Sequence[Any]], Iterator[Page]]
    """Lays out these units of the battle."""
    page_mates: Callable[[Any, Any], Sequence[Any]]
    """The units that share this one's page, itself among them."""


def sheets_for(key: str) -> GameSheets:
    sheets: GameSheets = import_module(_PACKAGES[key]).SHEETS
    return sheets


def pages_of(key: str, battle: Any, units: Sequence[Any], *, fresh: bool = False) -> Iterator[Page]:
    return sheets_for(key).pages(battle, [unit.undamaged() for unit in units] if fresh else units)
