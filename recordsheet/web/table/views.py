"""What a phone is shown, as plain data. `tests/helpers/page_types.py` writes the page's types from it."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Raw, Struct

from recordsheet.engine.actions.results import Result, Trouble
from recordsheet.engine.dice.requests import Face
from recordsheet.play.briefing import Briefing, EventNews
from recordsheet.play.closing import Closing
from recordsheet.play.desks.permissions import Undoable
from recordsheet.play.desks.questions import Question
from recordsheet.play.forms.controls import Row
from recordsheet.play.session.solo_card import Card


class _Shown(Struct, frozen=True, kw_only=True, omit_defaults=True):
    pass


class Button(_Shown, frozen=True, kw_only=True):
    name: str
    """It stands for one action in one step of play."""
    label: str


class Tab(_Shown, frozen=True, kw_only=True):
    id: str
    title: str


class Form(_Shown, frozen=True, kw_only=True):
    id: str
    title: str
    rows: Sequence[Row]
    warnings: Sequence[str]
    says: str
    """What the action would do, or what it still lacks."""
    go: Button | None
    missing: str
    """The id of a control that must be filled in first."""
    has_dice: bool
    touched: bool


class Throw(_Shown, frozen=True, kw_only=True):
    faces: Sequence[Face]
    outcome: str


class UnderWay(_Shown, frozen=True, kw_only=True):
    id: int
    summary: str
    needs: str
    thrown: Sequence[Throw]
    warnings: Sequence[str]
    status: str
    """What it waits for."""
    waits_for: Sequence[str]
    """The sides that owe it an answer."""
    question: Question | None
    is_ours: bool
    can_cancel: bool
    can_apply: bool
    back: str = ""
    """The name of a Back for this side's last answer, while another side is asked."""
    can_change: bool = False
    """Whether this side's part may still be changed in its form."""
    opens: bool = False
    """Whether this phone turns to it unasked."""


class Ready(_Shown, frozen=True, kw_only=True):
    """A step that some sides are ready for."""

    text: str
    button: Button | None
    withdraws: bool
    """Whether the button takes this side's word back. If not, it gives that word or goes on for all."""


class Unit(_Shown, frozen=True, kw_only=True):
    id: int
    name: str
    badge: str
    status: str
    troubles: Sequence[Trouble] = ()
    is_out: bool = False
    figure: str = ""
    """Changes whenever the unit does. A game that draws no figures has none."""


class Side(_Shown, frozen=True, kw_only=True):
    name: str
    team: str = ""
    colour: int
    score: str
    """It is the same on every phone."""
    lead: str = ""
    """Why it leads, if it does."""
    secret_points: str = ""
    phones: int | None
    """How many are in touch. It is 0 if they are all asleep, and None if none has joined."""
    units: Sequence[Unit]
    solo: str = ""
    """Its temper, if Recordsheet plays it."""


class Latest(_Shown, frozen=True, kw_only=True):
    entry: int
    result: Result[str]
    is_last: bool


class Overview(_Shown, frozen=True, kw_only=True):
    """The part of a view that all of a role's phones have in common."""

    title: str
    role: str
    side: str
    may_act: bool
    when: str
    turn: int
    prompt: str
    score: str
    """The public score and its leader, in one line."""
    closing: Closing | None
    """It is there once the game is over."""
    is_over: bool
    has_briefing: bool
    events: EventNews
    revision: int
    """The log and the sheets need fetching again when this changes."""
    taken_back: int
    """So does the log when this does."""
    latest: Latest | None
    besides: str
    besides_warns: bool
    undo: Undoable | None
    redo: Undoable | None
    sides: Sequence[Side]
    trouble: str
    card: Card | None = None
    """The solo opponent's, while it is its go."""
    is_thinking: bool = False
    """The card has then been answered, and stays only until the next one comes."""
    last_card: str = ""
    """Names the card that ended its go, while the answer to that can be taken back."""


class View(_Shown, frozen=True, kw_only=True):
    overview: Annotated[Raw, Meta(extra={"encodes": Overview})]
    commands: int
    """How many this phone has had carried out. If that falls, the laptop has started again and lost its form."""
    tabs: Sequence[Tab]
    form: Form | None
    waiting: str
    """Whom it waits for, while it has no form."""
    note: str
    """Tells of choices that were dropped."""
    back: str
    """The name of a Back for this side's answer that finished the last entry."""
    next: Button | None
    ready: Sequence[Ready]
    reserves: Sequence[Button]
    """These bring on the role's reserves that are due."""
    give_up: Sequence[Button]
    under_way: Sequence[UnderWay]


class Entry(_Shown, frozen=True, kw_only=True):
    number: int
    when: str
    text: str
    tone: str
    by: str
    result: Result[str] | None


class Passage(_Shown, frozen=True, kw_only=True):
    heading: str
    text: str


class Log(_Shown, frozen=True, kw_only=True):
    entries: Sequence[Entry]
    """The latest comes first."""
    story: Sequence[Passage]
    terms: Sequence[str]
    briefings: Sequence[Briefing]
    has_picture: bool
    rules: str
    """What a game file says in words."""


class Figure(_Shown, frozen=True, kw_only=True):
    key: str
    label: str
    text: str
    choices: Sequence[str] = ()
    cell: int = 0
    letter: str = ""
    can_mark: bool = False
    heading: str = ""
    """Figures with a heading are folded away under it."""


class Sheet(_Shown, frozen=True, kw_only=True):
    width: float
    height: float
    figures: Sequence[Figure]
    buttons: Sequence[Button]
