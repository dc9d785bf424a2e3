"""Works out what a FILE is, and reads it: a built-in script, a script, a design or a .battle."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from recordsheet.files.battle.file import is_battle
from recordsheet.files.disk import files_in
from recordsheet.files.games import Design, GameFiles, files_for
from recordsheet.files.library.library import BUILT_IN, Library, game_of
from recordsheet.files.scripts.script import Script, read_script
from recordsheet.files.text import OUR_ENCODING, read_text
from recordsheet.files.toml import parse_toml, read_toml
from recordsheet.games import game_keys
from recordsheet.text.errors import Refusal, at
from recordsheet.text.words import fold, fold_key, listed

_SCRIPT_KEYS = {"units", "steps", "house_rules", "sides", "objectives", "turns", "picture", "picture_data"}


class DesignFile(Struct, frozen=True):
    path: Path
    files: GameFiles
    design: Design
    notices: tuple[str, ...]


def _built_in_scripts() -> Iterator[Path]:
    """Give them game by game, so that finding one does not load the games after its own."""
    for game in game_keys():
        yield from files_in(files_for(game).resources / "scenarios", ".toml")


def built_in_scenarios() -> list[Script]:
    """Read the built-in scripts that have something to fight over."""
    scripts = (read_script(read_toml(path, OUR_ENCODING), path, BUILT_IN, path.stem) for path in _built_in_scripts())
    return [script for script in scripts if script.start.scenario.objectives]


def identify(name: str, library: Library, encoding: str | None = None) -> Script | DesignFile | Path:
    """Read a script or a design. A path is returned for a .battle, which the caller opens in its own way."""
    path = Path(name)
    with at(name):
        if not _exists(path) or path.is_dir():
            built_in = next((script for script in _built_in_scripts() if script.stem == fold(name)), None)
            if built_in is not None:
                # The examples keep to our designs, so that a player's own copy of one cannot spoil them.
                path, library, encoding = built_in, BUILT_IN, OUR_ENCODING
            elif not _exists(path):
                names = [script.stem for script in _built_in_scripts()]
                raise Refusal(f"there is no such file. The built-in scripts are {listed(names)}.")
        if path.suffix.lower() == ".battle" or is_battle(path):
            return path
        content = read_text(path, encoding)
        table = parse_toml(content.text)
        if _SCRIPT_KEYS & {fold_key(key) for key in table}:
            return read_script(table, path, library, name, content.notices, encoding)
        files = game_of(table)
        return DesignFile(path, files, files.read_design(table, library), content.notices)


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return False
