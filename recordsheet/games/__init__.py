"""The one registry of games.

A game is a package. Its modules `files`, `play`, `sheets` and `solo` give `FILES`, `PLAY`, `SHEETS` and `SOLO`, and any
that it leaves out is made from the `GAME` in its `rules`. It has `ui` too if it needs widgets of its own. Each part is
loaded by name when it is first wanted, so the commands that need no window never load Qt.

A game may instead be read from a game file. The package `written` then makes its parts, and is loaded only for that.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any, Literal

from recordsheet.engine.actions.action import Action
from recordsheet.engine.game import Game
from recordsheet.engine.log.corrections import Correction
from recordsheet.engine.log.history import History
from recordsheet.text.words import fold

PACKAGES = {
    "shellshock": "recordsheet.games.shellshock",
    "ultracombat": "recordsheet.games.ultracombat",
}
"""Each game's package, by the key that files use for it."""

DEFAULT_GAME = next(iter(PACKAGES))
"""The game of the first start, and of a design file that names none."""


_WRITTEN = "recordsheet.games.written"
VERSION_MARK = "@"
"""Stands between the name and the version in the key of a game that was read from a game file."""


def game_keys() -> list[str]:
    """List the games that are packages."""
    return list(PACKAGES)


def library_titles() -> dict[str, str]:
    """Give the title of each of the library's game files, by its name. None of their rules is read."""
    return {name: _shelf().title_at(path) for name, path in sorted(_shelf().library_games().items())}


def name_of(key: str) -> str:
    """Give what all the versions of a game have in common."""
    return key.partition(VERSION_MARK)[0]


def title_of(key: str) -> str:
    """Give a game's title, without loading a package."""
    return str(_shelf().GAMES[key].title) if VERSION_MARK in key else key.title()


def find_game(name: str, folder: Path | None = None) -> str:
    """Give the key for a game's name or, with a folder, for a game file's path from there."""
    return fold(name) if fold(name) in PACKAGES else str(_shelf().find(name, folder))


def key_of_text(text: str) -> str:
    """Read the text of a game file, and give that game's key."""
    return str(_shelf().key_of_text(text))


def named_from(key: str, folder: Path) -> str:
    """Give the `game` of a file that is being written in this folder."""
    return key if key in PACKAGES else str(_shelf().named_from(key, folder))


def check_game_file(path: Path, encoding: str | None) -> tuple[list[str], int]:
    """Give what `check` prints, and its exit status."""
    found: tuple[list[str], int] = import_module(f"{_WRITTEN}.files.checking").check(path, encoding)
    return found


def bringing_up_to_date(history: History, key: str) -> Correction:
    """Begin the correction that brings a battle up to date with another version of its game file."""
    correction: Correction = import_module(f"{_WRITTEN}.files.updating").bringing_up_to_date(history, key)
    return correction


def solo_attack(game: Game[Any, Any], battle: object, step: object) -> Action:
    """Give what a script's `solo` step plays. The opponent is loaded only for a script that has one."""
    action: Action = import_module("recordsheet.solo.scripted").action_for(game, battle, step)
    return action


def _shelf() -> ModuleType:
    return import_module(f"{_WRITTEN}.files.shelf")


def part_of(key: str, part: Literal["files", "play", "sheets", "solo"]) -> Any:
    key = find_game(key)
    return _part(PACKAGES[key], part) if key in PACKAGES else _written_part(key, part)


@cache
def _written_part(key: str, part: str) -> Any:
    return import_module(f"{_WRITTEN}.{part}").make(_shelf().GAMES[key])


@cache
def _part(package: str, part: str) -> Any:
    if find_spec(f"{package}.{part}"):
        return getattr(import_module(f"{package}.{part}"), part.upper())
    return import_module(f"recordsheet.{part}.defaults").default(import_module(f"{package}.rules").GAME)


def widgets_of(key: str) -> ModuleType | None:
    """Give a game's `ui` module, if it has one."""
    name = f"{PACKAGES.get(key, _WRITTEN)}.ui"
    return import_module(name) if find_spec(name) else None


def game_workshop(*arguments: object) -> Any:
    """Make the part of the window that deals with game files, which `ui/shell/game_files.py` describes."""
    return import_module(f"{_WRITTEN}.ui.workshop").GameWorkshop(*arguments)
