"""The one registry of games.

A game is a package with the modules `rules`, `files`, `sheets` and `play`, and `ui` if it needs widgets of its own.
Each is loaded by name when it is first wanted, so the commands that need no window never load Qt.
"""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from recordsheet.text.words import look_up

PACKAGES = {
    "shellshock": "recordsheet.games.shellshock",
    "ultracombat": "recordsheet.games.ultracombat",
}
"""Each game's package, by the key that files use for it."""

DEFAULT_GAME = next(iter(PACKAGES))
"""The game of the first start, and of a design file that names none."""


def game_keys() -> list[str]:
    return list(PACKAGES)


def title_of(key: str) -> str:
    """Give a game's title without loading the game."""
    return key.title()


def has_part(key: str, part: str) -> bool:
    return find_spec(f"{PACKAGES[key]}.{part}") is not None


def part_of(key: str, part: str) -> ModuleType:
    return import_module(f"{look_up(key, PACKAGES, 'game')}.{part}")
