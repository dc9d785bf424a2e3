"""Says what a game provides for reading and writing its files."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Generic, Protocol

from msgspec import Struct
from typing_extensions import TypeVar

from recordsheet.engine.actions.action import Action
from recordsheet.engine.game import Game
from recordsheet.engine.log.entries import Entry
from recordsheet.engine.state.battle import Battle, HouseRules, Unit
from recordsheet.engine.state.past_battles import PastBattles
from recordsheet.engine.state.record import Record
from recordsheet.engine.state.scenario import Event, Side
from recordsheet.engine.state.table_rules import TableMarkers, TableModifiers
from recordsheet.files.toml import Table
from recordsheet.files.usual_words import UsualWords
from recordsheet.files.writing import written
from recordsheet.games import part_of
from recordsheet.text.errors import at
from recordsheet.text.limits import ROWS, Amount, Briefing, Budget, Label, Name, Prose, Turn
from recordsheet.text.words import refuse_twins

NO_SIDE = "No side"


class Design(Protocol):
    """What units are built from. Shared code knows only its name."""

    @property
    def name(self) -> str: ...


class Shelf(Protocol):
    """The part of the library that a game's files may use."""

    @property
    def folder(self) -> Path | None: ...

    def designs(self, game: str) -> dict[str, Design]: ...

    def parts(self, game: str) -> list[Record]: ...


class Folder(Protocol):
    """The folder that a script is in, as a game's files may use it."""

    def design(self, name: str, game: str = "") -> Design | None:
        """Read the design file of this name, or give None if the name is not a file's.

        With a game's key, it must be for that game, and is read by that version of it.
        """


class WrittenObjective(Record, frozen=True, kw_only=True):
    name: Name
    points: Amount
    side: Label = ""
    each_turn: bool = False
    secret: bool = False
    destroy: Label = ""


class TableRules(Record, frozen=True, kw_only=True):
    """The table's own modifiers and markers, as a script or a club's house rules give them."""

    modifiers: TableModifiers = ()
    markers: TableMarkers = ()

    def added_to(self, rules: HouseRules) -> HouseRules:
        for key, rows in (("modifiers", self.modifiers), ("markers", self.markers)):
            with at(key):
                refuse_twins((row.name for row in rows), key)
        return rules.but(modifiers=self.modifiers, markers=self.markers)


def table_rules_of(rules: HouseRules) -> Table:
    return written(TableRules(modifiers=rules.modifiers, markers=rules.markers))


class SetUp(TableRules, frozen=True, kw_only=True):
    """The keys of a script, other than its steps. A game gives its own types for `units` and `house_rules`."""

    title: Label = ""
    budget: Budget = 0
    say: Prose = ""
    turns: Turn | None = None
    story: Briefing = ""
    special_rules: Briefing = ""
    umpire_notes: Briefing = ""
    house_rules: HouseRules = HouseRules()
    sides: Annotated[tuple[Side, ...], ROWS] = ()
    objectives: Annotated[tuple[WrittenObjective, ...], ROWS] = ()
    events: Annotated[tuple[Event, ...], ROWS] = ()
    battles: PastBattles = ()
    units: tuple[Any, ...] = ()


class PlainRows(Struct):
    """The rows of a .battle as plain JSON, which is all that a migration sees."""

    battle: list[Any]
    entries: list[dict[str, Any]]
    revisions: list[dict[str, Any]]


Migration = Callable[[PlainRows], None]


class Plan(Struct, frozen=True):
    """The action that a script's step stands for, with the choices and rulings that it gives."""

    action: Action
    answers: Mapping[str, int] = {}
    rulings: Mapping[str, Mapping[str, int]] = {}
    """Each ruling gives some answers, and is known by its name in the script."""


class Description(Struct, frozen=True):
    """How a design appears in the library's list."""

    kind: str
    summary: str
    words: str
    """A search looks through these, besides its name."""


B = TypeVar("B", bound=Battle[Any], default=Battle)
U = TypeVar("U", bound=Unit, default=Unit)
D = TypeVar("D", bound=Design, default=Design)
S = TypeVar("S", bound=SetUp, default=SetUp)
Stock = TypeVar("Stock", default=object)

Planner = Callable[[Any, B, Stock], Plan]
"""A planner is given a step of its own kind, the battle as it stands and the script's stock."""


class GameFiles(Struct, Generic[B, U, D, S, Stock], frozen=True, kw_only=True):
    """How a game reads and writes its files. Shared code sees only the base types of its records."""

    game: Game[B, U]
    resources: Path
    """The folder with its `designs`, its `scenarios` and any `parts.toml`."""
    text: str = ""
    """The game file that it was read from, which a battle carries."""
    designs: Sequence[D] = ()
    """The designs that are in that file."""
    example: str
    """The name of the scenario that teaches it."""
    set_up_type: type[S]
    stock: Callable[[S, Folder, Shelf], Stock]
    """Gathers the designs and parts that a script's units may name."""
    build_units: Callable[[Sequence[Any], B, Stock], tuple[U, ...]]
    """Builds units as a script writes them, to join this battle."""
    steps: Mapping[type, Planner[B, Stock]]
    read_design: Callable[[Table, Shelf], D]
    design_of: Callable[[Sequence[U]], D]
    """Gives the design that some units make, as they were built."""
    design_table: Callable[[Any], Table] = written
    """The reverse of `read_design`."""
    design_type: type[Record]
    """Its fields are the keys of a design file, and so the columns of a spreadsheet."""
    usual_words: UsualWords = UsualWords()
    """The words that players use for those columns, and for what is in them."""
    spelled_out: Callable[[Table, Shelf], Table] = lambda table, library: table
    """Turns any shorthand that only spreadsheets have into the keys of a design file."""
    force_table: Callable[[Sequence[U]], Table]
    """Gives some units as a script's keys, with all that they need to open anywhere."""
    describe: Callable[[D], Description]
    units_of: Callable[[D, int, str], tuple[U, ...]]
    """Builds the fresh units of a design, given the first id and their side."""
    parts_type: type[Record] = Record
    """Its fields are the lists in a parts file. A game with no parts leaves out this and the next three."""
    parts: Callable[[Shelf, str, U], Mapping[str, Record | None]] = lambda library, catalogue, unit: {}
    """Gives the library's parts by name, for one catalogue and one unit. None stands for a name alone."""
    stocked_parts: Callable[[Stock, str, U], Mapping[str, Record | None]] = lambda stock, catalogue, unit: {}
    """Does the same for a script's `edit`, with the script's own parts too."""
    parts_of: Callable[[Sequence[U]], Record] = lambda units: Record()
    """Gives the parts that some units carry, as a parts file."""
    step_json: Callable[[Entry], Mapping[str, object]] = lambda entry: {}
    """Gives what `--json` says of a step, besides its text and its warnings."""
    unit_json: Callable[[U], Mapping[str, object]]
    stored_field: Callable[[B, U, str], str] = lambda battle, unit, key: ""
    """Gives the sheet's key for a field that a script names in a way of the game's own, and otherwise nothing."""
    blanks: Mapping[str, Table] = {}
    """Plain designs to add to a force and fill in there, by what the list calls them."""
    format: int = 1
    """The format of the game's own state and actions in a .battle."""
    migrations: Mapping[int, Migration] = {}
    """Each is known by the format that it starts from."""

    def alone(self, design: D) -> B:
        """Make a battle of just this design's units, for showing, printing or editing it."""
        return self.game.battle_type().with_units(self.units_of(design, 1, NO_SIDE))


def files_for(key: str) -> GameFiles:
    """Give a game's files with its own types forgotten. Hand them only that game's battles, units and designs."""
    files: GameFiles = part_of(key, "files")
    return files
