"""Works out what a FILE is, and reads it: a built-in script, a script, a design, a .battle or a .campaign."""

import re
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from recordsheet.files.battle.file import is_battle
from recordsheet.files.disk import files_in, resource
from recordsheet.files.games import NO_SIDE, Design, GameFiles, files_for
from recordsheet.files.library.library import BUILT_IN, Library, game_of
from recordsheet.files.scripts.script import Script, read_script
from recordsheet.files.text import OUR_ENCODING, read_text
from recordsheet.files.toml import Table, parse_toml, read_toml, take_key
from recordsheet.games import find_game, game_keys
from recordsheet.text.errors import Refusal, at
from recordsheet.text.words import fold, fold_key, listed

_GAME_TABLE = re.compile(r"(?im)^[^\S\n]*(?:\[ *game *\]|game *= *\{|game\.name *=)")
_SCRIPT_KEYS = {"units", "steps", "house_rules", "sides", "objectives", "events", "turns", "picture", "picture_data"}


class DesignFile(Struct, frozen=True):
    path: Path
    files: GameFiles
    design: Design
    notices: tuple[str, ...]


def _built_in_scripts() -> list[Path]:
    """Only a game that keeps its resources elsewhere has to be loaded."""
    elsewhere = (files_for(key).resources for key in game_keys() if not resource(key).is_dir())
    theirs = [path for folder in elsewhere for path in files_in(folder / "scenarios", ".toml")]
    return sorted(resource().glob("*/scenarios/*.toml")) + theirs


def built_in_scenarios() -> list[Script]:
    """Read the built-in scripts that have something to fight over."""
    scripts = (read_script(read_toml(path, OUR_ENCODING), path, BUILT_IN, path.stem) for path in _built_in_scripts())
    return [script for script in scripts if script.start.scenario.objectives]


def identify(name: str, library: Library, encoding: str | None = None) -> Script | DesignFile | Path:
    """Read a script or a design. A battle or a campaign gives its path, and `is_campaign` tells which it is."""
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
        if path.suffix.lower() in (".battle", ".campaign") or is_battle(path):
            return path
        content = read_text(path, encoding)
        table = parse_toml(content.text)
        if is_game_file(table):
            return _designs_as_units(path, name, content.notices)
        if _is_script(table):
            return read_script(table, path, library, name, content.notices, encoding)
        files = game_of(table, path.parent)
        return DesignFile(path, files, files.read_design(table, library), content.notices)


def is_game_file(table: Table) -> bool:
    return isinstance(take_key(dict(table), "game"), dict)


def holds_a_game(path: Path) -> bool:
    """Tell whether this is a game file, even one whose TOML has a mistake."""
    with suppress(Refusal):
        return path.suffix.lower() == ".toml" and bool(_GAME_TABLE.search(read_text(path).text))
    return False


def _is_script(table: Table) -> bool:
    """A design has a name, and its game may have a figure called `steps` or `turns`."""
    values = {fold_key(key): value for key, value in table.items()}
    found = [value for key, value in values.items() if key in _SCRIPT_KEYS]
    return any(isinstance(value, list | dict) for value in found) if "name" in values else bool(found)


def _designs_as_units(path: Path, source: str, notices: tuple[str, ...]) -> Script:
    """Open a game file as a set-up with one unit of each of its designs."""
    files = files_for(find_game(path.name, path.parent))
    units = [{**files.design_table(design), "side": NO_SIDE} for design in files.designs]
    return read_script({"game": files.game.key, "units": units}, path, BUILT_IN, source, notices)


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return False
