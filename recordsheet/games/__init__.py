"""The one registry of games.

A game is a package. Its modules `files`, `play` and `sheets` give `FILES`, `PLAY` and `SHEETS`, and any that it leaves
out is made from the `GAME` in its `rules`. It has `ui` too if it needs widgets of its own. Each part is loaded by name
when it is first wanted, so the commands that need no window never load Qt.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any, Literal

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


def part_of(key: str, part: Literal["files", "play", "sheets"]) -> Any:
    return _part(look_up(key, PACKAGES, "game"), part)


@cache
def _part(package: str, part: str) -> Any:
    if find_spec(f"{package}.{part}"):
        return getattr(import_module(f"{package}.{part}"), part.upper())
    return import_module(f"recordsheet.{part}.defaults").default(import_module(f"{package}.rules").GAME)


def widgets_of(key: str) -> ModuleType | None:
    """Give a game's `ui` module, if it has one."""
    name = f"{PACKAGES[key]}.ui"
    return import_module(name) if find_spec(name) else None
