"""What a game provides for reading and writing its files, and the registry of games."""

from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from recordsheet.engine.battle import Action, Unit
from recordsheet.engine.entries import Entry
from recordsheet.engine.game import Game
from recordsheet.engine.words import look_up
from recordsheet.files.migrations import Migration

if TYPE_CHECKING:
    from recordsheet.files.library import Library

_PACKAGES = {
    "shellshock": "recordsheet.files.shellshock",
    "ultracombat": "recordsheet.files.ultracombat",
}
GAME_KEYS = tuple(_PACKAGES)
DEFAULT_GAME = GAME_KEYS[0]
"""The game of a design file that names none."""
NO_SIDE = "No side"


class Plan(Struct, frozen=True):
    """A script's step as an action, with the choices and rulings that it gives."""

    action: Action
    answers: Mapping[str, int]
    rulings: Mapping[str, Mapping[str, int]] = {}
    """The answers that each ruling gives, by its name in the script."""


class Description(Struct, frozen=True):
    """A design in the library's list."""

    kind: str
    summary: str
    words: str
    """What a search looks through, besides its name."""


Planner = Callable[[Any, Any, Any], Plan]
"""Given a step, the battle as it stands and the script's stock."""


class GameFiles(Struct, frozen=True):
    game: Game[Any]
    example: str
    """The name of its built-in script."""
    set_up_type: type
    """The keys of a script, other than its steps."""
    stock: Callable[[Any, Path, "Library"], Any]
    """Gathers the designs and parts that a script's units may name."""
    units: Callable[[Any, int, Any], tuple[Unit, ...]]
    """Builds a script's units, given the first id and the stock."""
    steps: Mapping[type, Planner]
    read_design: Callable[[dict[str, Any], "Library"], Any]
    design_of: Callable[[Any], Any]
    """The design that these units make, as they were built."""
    design_table: Callable[[Any], dict[str, Any]]
    """The reverse of `read_design`."""
    design_type: type
    """The keys of a design file."""
    force_table: Callable[[Any], dict[str, Any]]
    """These units as a script's keys, with all that they need to open anywhere."""
    describe: Callable[[Any], Description]
    units_of: Callable[[Any, int, str], tuple[Unit, ...]]
    """The fresh units of a design, given the first id and their side."""
    add: Callable[[tuple[Any, ...]], Action]
    parts_type: type
    parts: Callable[["Library", str, Any], Mapping[str, Any]]
    """The library's parts by name, for one catalogue and one unit."""
    parts_of: Callable[[Any], Any]
    """The parts that these units carry, as a parts file."""
    step_json: Callable[[Entry], dict[str, Any]]
    unit_json: Callable[[Any], dict[str, Any]]
    stored_field: Callable[[Any, str], str] = lambda _, key: key
    """Given a unit, turns a key that only scripts use into the field's own."""
    format: int = 1
    """The format of the game's own state and actions in a .battle."""
    migrations: Mapping[int, Migration] = {}
    """By the format that each one starts from."""

    def alone(self, design: Any) -> Any:
        """A battle of just this design's units, for showing, printing or editing it."""
        return self.game.battle_type().with_units(self.units_of(design, 1, NO_SIDE))


def title_of(key: str) -> str:
    """Without loading the game."""
    return key.title()


def files_for(key: str) -> GameFiles:
    files: GameFiles = import_module(look_up(key, _PACKAGES, "game")).FILES
    return files
