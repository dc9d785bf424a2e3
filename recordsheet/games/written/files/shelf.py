"""Finds game files, and keeps the games that have been read from them.

A game's key is its name and a digest of its text, so two versions of one game can be open at once.
"""

import hashlib
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from recordsheet.files.disk import (
    Stamp,
    file_name,
    files_in,
    home,
    in_any_case,
    make_folder,
    resource,
    stamp,
    unused_path,
    write_text,
)
from recordsheet.files.earlier import holds, keep_if_there
from recordsheet.files.text import OUR_ENCODING, read_text
from recordsheet.files.toml import parse_toml, take_key
from recordsheet.games import PACKAGES, VERSION_MARK, name_of
from recordsheet.games.written.rules.game import WrittenGame, written_game
from recordsheet.text.errors import Refusal, at
from recordsheet.text.words import fold, look_up

GAMES: dict[str, WrittenGame] = {}
"""The games that have been read, by key."""
_keys_by_text: dict[str, str] = {}
_sources: dict[str, Path] = {}


def own_folder() -> Path:
    return home() / "library" / "games"


def _plain_name(title: str) -> str:
    """Give the name by which files know a game. It can name a file, and is never that of a package."""
    name = file_name(fold(title).replace(VERSION_MARK, " "))
    return f"{name} (written)" if name in PACKAGES else name


def key_of_text(text: str) -> str:
    """Read a game, or raise its mistakes. It is kept until the program ends."""
    from recordsheet.games.written.rules.language.reader import read_game  # lark is slow to load.

    if text not in _keys_by_text:
        definition = read_game(text)
        digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
        key = _keys_by_text[text] = f"{_plain_name(definition.name)}{VERSION_MARK}{digest}"
        GAMES[key] = written_game(key, definition, text)
    return _keys_by_text[text]


def key_of_file(path: Path, encoding: str | None = None) -> str:
    with at(str(path)):
        key = key_of_text(read_text(path, encoding).text)
    _sources[key] = path.absolute()
    return key


def our_games() -> list[Path]:
    return files_in(resource("written", "games"), ".toml")


def library_games() -> dict[str, Path]:
    """Give the library's game files, each under its game's name. The player's own hide ours."""
    paths = (*our_games(), *files_in(own_folder(), ".toml"))
    return {_plain_name(title_at(path)): path for path in paths}


def find(name: str, folder: Path | None) -> str:
    """Give the key for a game file's path from this folder, or for the name of a game in the library or open now."""
    if name in GAMES:
        return name
    if name.lower().endswith(".toml"):
        if folder is None:
            raise Refusal("a game file cannot be named here. Give the name of a game in the library.")
        return key_of_file(in_any_case(folder, Path(name.replace("\\", "/")).parts))
    games = library_games()
    games = {_plain_name(path.stem): path for path in games.values()} | games
    wanted = fold(name) if fold(name) in games else _plain_name(name)
    if path := games.get(wanted):
        return key_of_file(path, None if path.parent == own_folder() else OUR_ENCODING)
    opened = {name_of(key): key for key in GAMES}
    return opened.get(wanted) or look_up(name, {key: key for key in (*PACKAGES, *games)} | opened, "game")


def named_from(key: str, folder: Path) -> str:
    """Say how a file in this folder names a game. If nothing else would find the game, it joins the library."""
    name, source, known = name_of(key), _sources.get(key), library_games()
    is_in_library = folder.resolve().is_relative_to(own_folder().parent.resolve())
    if source and not is_in_library and source not in map(Path.absolute, known.values()):
        with suppress(ValueError):  # On Windows, no path leads from one drive to another.
            return Path(os.path.relpath(source, folder)).as_posix()
    if name not in known:
        write_text(unused_path(make_folder(own_folder()), name, ".toml"), GAMES[key].text)
    return name


def title_in(text: str) -> str:
    """Give the name in a game file's text, even if it has mistakes. It is blank if that cannot be read."""
    with suppress(Refusal):
        game = take_key(parse_toml(text), "game")
        if isinstance(game, dict) and isinstance(name := take_key(game, "name"), str):
            return name.strip()
    return ""


def title_at(path: Path) -> str:
    return _title_at(path, stamp(path))


@cache
def _title_at(path: Path, _version: Stamp | None) -> str:
    """Each design that names its game has every game file's title looked up, so they are read once."""
    with suppress(Refusal):  # Its mistakes are told when it is opened.
        return title_in(read_text(path).text) or path.stem
    return path.stem


def own_namesake(title: str) -> Path | None:
    """Find the player's own file for a game of this name."""
    path = library_games().get(_plain_name(title))
    return path if path and path.parent == own_folder() else None


def save_game(text: str, replacing: Path | None) -> tuple[Path, Path | None]:
    """Put a game in the library exactly as it is written. Give its file, and the copy of any that it replaced."""
    path = replacing or unused_path(make_folder(own_folder()), title_in(text) or "game", ".toml")
    copy = None if holds(path, text.encode(errors="replace")) else keep_if_there(path)
    write_text(path, text)
    return path, copy


def other_version(key: str) -> str | None:
    """Give the key of the game as its file now has it, if that differs and has no mistakes."""
    with suppress(Refusal, OSError):
        paths = [path for path in (_sources.get(key), library_games().get(name_of(key))) if path and path.exists()]
        if paths:
            latest = key_of_file(max(paths, key=lambda path: path.stat().st_mtime))
            return latest if latest != key and name_of(latest) == name_of(key) else None
    return None
