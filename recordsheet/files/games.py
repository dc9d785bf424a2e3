"""What a game provides for reading and writing its files."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Protocol

from msgspec import Struct

from recordsheet.engine.battle import Action, Unit
from recordsheet.engine.entries import Entry
from recordsheet.engine.game import Game
from recordsheet.games import part_of

NO_SIDE = "No side"


class Shelf(Protocol):
    """What a game's files may ask of the library."""

    @property
    def folder(self) -> Path | None: ...

    def designs(self, game: str) -> dict[str, Any]: ...

    def parts(self, game: str) -> list[Any]: ...


class PlainRows(Struct):
    """The rows of a .battle as plain JSON, which is all that a migration sees."""

    battle: list[Any]
    entries: list[dict[str, Any]]
    revisions: list[dict[str, Any]]


Migration = Callable[[PlainRows], None]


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
    resources: Path
    """The folder with its `designs`, its `scenarios` and its `parts.toml`."""
    example: str
    """The name of the scenario that teaches it."""
    set_up_type: type
    """The keys of a script, other than its steps."""
    stock: Callable[[Any, Path, Shelf], Any]
    """Gathers the designs and parts that a script's units may name."""
    units: Callable[[Any, int, Any], tuple[Unit, ...]]
    """Builds a script's units, given the first id and the stock."""
    steps: Mapping[type, Planner]
    read_design: Callable[[dict[str, Any], Shelf], Any]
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
    parts: Callable[[Shelf, str, Any], Mapping[str, Any]]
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


def files_for(key: str) -> GameFiles:
    files: GameFiles = part_of(key, "files").FILES
    return files
