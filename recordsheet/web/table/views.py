"""What a phone is shown, as plain data. `page/types.js` describes the same for the page."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Raw, Struct

from recordsheet.engine.actions.results import Result, Trouble
from recordsheet.engine.dice.requests import Face
from recordsheet.play.briefing import Briefing


class _Shown(Struct, frozen=True, kw_only=True, omit_defaults=True):
    pass


class Button(_Shown, frozen=True, kw_only=True):
    name: str
    """This names its action and the step of play that it belongs to."""
    label: str


class Option(_Shown, frozen=True, kw_only=True):
    id: str
    label: str
    name: str = ""
    unit: int = 0
    is_unlikely: bool = False


class Control(_Shown, frozen=True, kw_only=True):
    kind: Literal["one", "some", "switch", "text", "number", "note", "item", "offer"]
    key: str
    label: str
    look: str = ""
    tone: str = ""
    text: str = ""
    placeholder: str = ""
    options: Sequence[Option] = ()
    chosen: Sequence[str] = ()
    button: str = ""
    is_disabled: bool = False


class Row(_Shown, frozen=True, kw_only=True):
    controls: Sequence[Control]
    boxed: bool = False
    below: str = ""


class Form(_Shown, frozen=True, kw_only=True):
    title: str
    rows: Sequence[Row]
    warnings: Sequence[str]
    says: str
    """This is what the action would do, or what it still lacks."""
    go: Button | None
    missing: str
    """This is the key of a control that must be filled in first."""
    has_dice: bool
    touched: bool


class Die(_Shown, frozen=True, kw_only=True):
    sides: int
    label: str = ""
    colour: str = ""
    names: Sequence[tuple[int, str]] = ()


class HowMany(_Shown, frozen=True, kw_only=True):
    title: str
    most: int
    count: int


class Question(_Shown, frozen=True, kw_only=True):
    """It asks for dice, for one of its options or, if it has neither, for a figure."""

    name: str
    heading: str
    text: str
    dice: Sequence[Die] = ()
    options: Sequence[str] = ()
    how_many: HowMany | None = None
    can_go_back: bool = False


class Thrown(_Shown, frozen=True, kw_only=True):
    faces: Sequence[Face]
    outcome: str


class UnderWay(_Shown, frozen=True, kw_only=True):
    id: int
    summary: str
    needs: str
    thrown: Sequence[Thrown]
    warnings: Sequence[str]
    status: str
    """This says what it waits for."""
    waits_for: Sequence[str]
    """These are the sides that owe it an answer."""
    question: Question | None
    is_ours: bool
    can_cancel: bool
    can_apply: bool
    opens: bool = False
    """Whether this phone turns to it unasked."""


class Unit(_Shown, frozen=True, kw_only=True):
    id: int
    name: str
    badge: str
    status: str
    troubles: Sequence[Trouble] = ()
    is_out: bool = False
    figure: str = ""
    """This changes whenever the unit does. A game that draws no figures has none."""


class Side(_Shown, frozen=True, kw_only=True):
    name: str
    colour: int
    score: str
    phones: int
    units: Sequence[Unit]


class Latest(_Shown, frozen=True, kw_only=True):
    entry: int
    result: Result[str]
    is_last: bool


class Undoable(_Shown, frozen=True, kw_only=True):
    revision: int
    text: str
    asks: bool = False
    """Whether the other sides must allow it."""


class Overview(_Shown, frozen=True, kw_only=True):
    """This is the part of a view that all of a role's phones have in common."""

    title: str
    role: str
    side: str
    may_act: bool
    when: str
    prompt: str
    is_over: bool
    has_briefing: bool
    revision: int
    """The log and the sheets need fetching again when this changes."""
    taken_back: int
    """So does the log when this does."""
    latest: Latest | None
    besides: str
    besides_warns: bool
    undo: Undoable | None
    sides: Sequence[Side]
    trouble: str


class View(_Shown, frozen=True, kw_only=True):
    overview: Raw
    tabs: Sequence[str]
    form: Form | None
    waiting: str
    """This says whom it waits for, while it has no form."""
    next: Button | None
    reserves: Sequence[Button]
    """These bring on the side's reserves that are due."""
    under_way: Sequence[UnderWay]


class Entry(_Shown, frozen=True, kw_only=True):
    number: int
    when: str
    text: str
    tone: str
    by: str
    result: Result[str] | None


class Log(_Shown, frozen=True, kw_only=True):
    entries: Sequence[Entry]
    """The latest comes first."""
    terms: Sequence[str]
    briefings: Sequence[Briefing]
    has_picture: bool


class Figure(_Shown, frozen=True, kw_only=True):
    key: str
    label: str
    text: str
    choices: Sequence[str] = ()
    cell: int = 0
    letter: str = ""
    can_mark: bool = False


class Sheet(_Shown, frozen=True, kw_only=True):
    width: float
    height: float
    figures: Sequence[Figure]
    buttons: Sequence[Button]
