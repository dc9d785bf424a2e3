"""A game as its file defines it.

Each mapping is keyed by the folded name, as the syntax tree has it, and each `key` is spelled as in the file.
"""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct

from recordsheet.engine.state.table_rules import Plus
from recordsheet.games.written.rules.language.tree import Block, Constant, Formula, Number, Plain
from recordsheet.text.words import capital


class BaseFigure(Struct, frozen=True, kw_only=True):
    key: str
    label: str = ""
    group: str = ""
    help: str = ""
    secret: bool = False
    line: int = 0

    @property
    def title(self) -> str:
        return self.label or capital(self.key.replace("_", " "))


class NumberFigure(BaseFigure, frozen=True, kw_only=True):
    default: Number = 0
    min: Number | None = None
    max: Number | None = None


class SwitchFigure(BaseFigure, frozen=True, kw_only=True):
    default: bool = False


class ChoiceFigure(BaseFigure, frozen=True, kw_only=True):
    words: tuple[str, ...]

    @property
    def default(self) -> str:
        return self.words[0]


class TextFigure(BaseFigure, frozen=True, kw_only=True):
    default: str = ""


class TrackFigure(BaseFigure, frozen=True, kw_only=True):
    default: int = 0
    """Its size, unless a design gives another."""
    rows: int = 1


class FormulaFigure(BaseFigure, frozen=True, kw_only=True):
    formula: Formula
    """In a list, it names the row's figures, and then the unit's."""


class ListFigure(BaseFigure, frozen=True, kw_only=True):
    figures: Mapping[str, "Figure"]
    """Each row also has a `name` and a `lost` switch, which are not among these."""


class PickRows(BaseFigure, frozen=True, kw_only=True):
    """`one_of`, whose value is a row, or `some_of`, whose value is a tuple of rows."""

    owner: Literal["unit", "target"]
    list: str
    many: bool


SimpleFigure = NumberFigure | SwitchFigure | ChoiceFigure | TextFigure
Figure = SimpleFigure | TrackFigure | FormulaFigure | ListFigure
Ask = NumberFigure | SwitchFigure | ChoiceFigure | PickRows


def every_figure(sheet: Mapping[str, Figure]) -> dict[tuple[str, str], Figure]:
    """Give a sheet's own figures and then its rows', each by its list and its key. Its own have "" for a list."""
    found = {("", key): figure for key, figure in sheet.items()}
    for within, figure in sheet.items():
        if isinstance(figure, ListFigure):
            found |= {(within, key): inner for key, inner in figure.figures.items()}
    return found


class NamedDie(Struct, frozen=True):
    key: str
    faces: tuple[Plain, ...]
    """Each is as likely as the next."""


class Heading(Struct, frozen=True):
    """The key of a table's row or column."""

    text: str
    word: str | None = None
    """The folded word, unless this is a number or a range."""
    upper: Number | None = None
    """A range's upper end. One like "25+" has none."""
    odds: Number | None = None
    """What a word such as "3:2" comes to."""


class Table(Struct, frozen=True, kw_only=True):
    key: str
    rows: tuple[Heading, ...]
    columns: tuple[Heading, ...] = ()
    cells: tuple[tuple[Plain, ...], ...]
    """By row and then by column. With no columns, each row has one cell."""
    line: int = 0


class ActionDefinition(Struct, frozen=True, kw_only=True):
    key: str
    title: str
    phase: str = ""
    """Spelled as in the game's `phases`."""
    target: Literal["enemy", "friend", "any", ""] = ""
    per_turn: int | None = None
    ask: Mapping[str, Ask] = {}
    rules: Block = ()
    line: int = 0


class DesignDefinition(Struct, frozen=True, kw_only=True):
    name: str
    values: Mapping[str, Any]
    """Plain TOML values that fit the sheet, with keys and words spelled as the sheet spells them. A track is its
    size, and a list is a list of such mappings, each with a `name`."""
    line: int = 0


class AdvanceDefinition(Struct, frozen=True, kw_only=True):
    """What experience can buy in a campaign: a change to one number, or to the size of one track."""

    name: str
    within: str = ""
    """The key of the list whose every row it changes, if the figure is not the unit's own."""
    figure: str
    by: Number = 1
    most: int = 2


class Example(Struct, frozen=True, kw_only=True):
    """Its parts are plain TOML values, which are read as a script's are."""

    title: str
    units: list[dict[str, Any]]
    steps: list[dict[str, Any]]
    expect: dict[str, Any]
    line: int = 0


class Definition(Struct, frozen=True, kw_only=True):
    name: str
    about: str = ""
    phases: tuple[str, ...] = ()
    out: Formula | None = None
    cost: Formula = Constant(1, text="1")
    simultaneous: bool = False
    plus_makes: Plus = ""
    end_of_turn: Block = ()
    sheet: Mapping[str, Figure] = {}
    dice: Mapping[str, NamedDie] = {}
    tables: Mapping[str, Table] = {}
    actions: Mapping[str, ActionDefinition] = {}
    designs: tuple[DesignDefinition, ...] = ()
    advances: tuple[AdvanceDefinition, ...] = ()
    examples: tuple[Example, ...] = ()
