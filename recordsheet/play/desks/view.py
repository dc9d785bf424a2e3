"""A view is plain data: all that one role is shown of the game in progress."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from recordsheet.engine.actions.results import Result
from recordsheet.engine.dice.requests import Face
from recordsheet.engine.state.score import Lead, Standing
from recordsheet.play.briefing import Briefing, EventNews
from recordsheet.play.closing import Closing
from recordsheet.play.forms.controls import Row
from recordsheet.play.games import Stage, UnitSummary
from recordsheet.play.session.solo_card import Card
from recordsheet.play.session.under_way import Ticket
from recordsheet.text.words import look_up

DICE = "dice"
"""The id of the field that dice are typed into."""


class Prompt(Struct, frozen=True):
    """What the dice field is asking for, or why it asks for nothing."""

    heading: str
    text: str
    hint: str = ""
    tone: str = "soft"
    ticket: Ticket | None = None
    options: Sequence[tuple[int, str]] = ()
    can_roll: bool = False
    retyping: str | None = None
    """The dice as they stand, while a roll is being typed again."""


class ThrownRoll(Struct, frozen=True):
    name: str
    title: str
    faces: Sequence[Face]
    outcome: str
    words: str


class MadeChoice(Struct, frozen=True):
    key: str
    title: str
    options: Mapping[int, str]
    value: int
    by_the_rules: int | None
    """The value that needs no ruling, where this is a result."""
    overruled: bool


Trail = Sequence[ThrownRoll | MadeChoice]


class FormView(Struct, frozen=True, kw_only=True, tag=True):
    id: str
    title: str
    correcting: str
    """Its heading, while it changes a past entry."""
    rows: Sequence[Row]
    warnings: Sequence[str]
    trail: Trail
    summary: str
    """The shot under way in a few words, or nothing while none has been chosen."""
    needs: str
    """What its dice must show, such as "7+", with the weapons' names where they differ."""
    overruling: bool
    note: str
    prompt: Prompt
    go_on: str
    """The words on the main button, or nothing while there is no action."""
    touched: bool
    under_way: bool
    enter_applies: bool
    missing: str
    """The id of a control that must be filled in before any dice."""


class PendingView(Struct, frozen=True, kw_only=True):
    """An action that is under way at any desk."""

    id: int
    """Its serial number."""
    by: str
    summary: str
    needs: str
    trail: Sequence[ThrownRoll]
    asking: str


class EntryView(Struct, frozen=True, kw_only=True, tag=True):
    heading: str
    text: str
    warnings: Sequence[str]
    working: Sequence[str]
    can_correct: bool
    strike: str
    can_strike: bool


class ReviewView(Struct, frozen=True, kw_only=True, tag=True):
    heading: str
    text: str
    trail: Trail
    prompt: Prompt
    go_on: str


class UnitView(Struct, frozen=True):
    id: int
    name: str
    summary: UnitSummary
    cost: str
    role: str
    """Its part in the form that is open, such as "Target"."""


class SideView(Struct, frozen=True):
    name: str
    cost: str
    units: Sequence[UnitView]
    standing: Standing

    @property
    def title(self) -> str:
        return self.standing.titled(self.name)


class LogLine(Struct, frozen=True):
    when: str
    text: str
    tone: str
    is_kill: bool = False
    by: str = ""
    is_from_a_phone: bool = False


class ResultView(Struct, frozen=True):
    result: Result[str]
    position: int
    can_correct: bool


class Caret(Struct, frozen=True):
    """Where the next thing will be typed. A new number asks for the caret to be moved there."""

    number: int = 0
    control: str = DICE
    insists: bool = False
    """Whether it is taken even from another part of the window."""


class View(Struct, frozen=True, kw_only=True):
    stage: Stage
    phase: str
    sides: Sequence[SideView]
    unit_id: int | None
    """The unit whose sheet is showing."""
    form: str
    panel: FormView | EntryView | ReviewView
    in_the_past: bool
    position: int | None
    """The past entry that is open."""
    entries: int
    set_up: int
    """How many entries came before the first that was played."""
    result: ResultView | None
    besides: str
    """A line on what has happened since the result, or else just before it."""
    besides_warns: bool
    caret: Caret
    briefings: Sequence[Briefing] = ()
    """Those that this role may read."""
    events: EventNews = EventNews()
    under_way: Sequence[PendingView] = ()
    """What has been begun, apart from the action in the open form."""
    lead: Lead | None = None
    closing: Closing | None = None
    whose_go: str = ""
    """In a game against Recordsheet, says whether it or the players are to play."""
    card: Card | None = None
    """The solo opponent's, while it is its go."""

    def unit(self, name: str) -> UnitView:
        return look_up(name, {unit.name: unit for side in self.sides for unit in side.units}, "unit")
