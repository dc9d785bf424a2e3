"""What a game provides for playing it at the table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, Literal

from msgspec import Struct

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.blips import Conceal, Reveal
from recordsheet.engine.actions.objectives import Arrive, CallTime
from recordsheet.engine.actions.procedure import B
from recordsheet.engine.actions.results import Trouble
from recordsheet.engine.actions.withdrawal import Withdraw
from recordsheet.engine.log.history import History
from recordsheet.engine.state.battle import U
from recordsheet.engine.state.viewer import Viewer
from recordsheet.games import part_of
from recordsheet.play.forms.advisor import Advisor
from recordsheet.play.forms.question_form import QuestionForm


class UnitSummary(Struct, frozen=True):
    """A unit at a glance, for the roster and the table display."""

    badge: str
    status: str
    """Says what it has left to do, or how it went out of play."""
    troubles: Sequence[Trouble] = ()
    out: bool = False
    is_safe: bool = False
    """It is out of play without being lost."""
    waiting: bool = False
    """A reserve that has yet to arrive is folded away."""
    chit: str = ""
    """What is on the marker that gives its place in the turn."""
    blip: str = ""
    """What the enemy knows it as, while it is unseen."""

    @property
    def status_and_chit(self) -> str:
        return f"{self.status} · chit {self.chit}" if self.chit else self.status


class Stage(Struct, frozen=True):
    """Where play stands, for the turn bar and the table display."""

    title: str
    phase: int
    prompt: str
    next_label: str
    next_action: Action | None
    """None where the players have first to fill in this phase's form."""
    step: str = ""
    """Tells it from other steps in the same phase, such as the next activation."""
    anyone_may_fire: bool = False
    """The rules then name nobody, so whoever the form has as its firer is next."""
    reminder: str = ""
    """The start of the prompt, which stays in the turn bar while dice are asked for."""


class Phase(Struct, frozen=True):
    title: str
    form: str
    action: Action | None = None
    """The action that goes to it, in a game that keeps track of its phases."""


class UnitCommand(Struct, Generic[B, U], frozen=True):
    """A menu command that makes an action from the battle and the unit whose sheet is showing."""

    menu: Literal["battle", "unit"]
    text: str
    shortcut: str
    action: Callable[[B, U], Action]
    applies_to: Callable[[U], bool] = lambda _: True
    """A phone offers it only on the sheets of these units."""


class FormCommand(Struct, frozen=True):
    """A menu command that presses one of a form's own buttons."""

    menu: Literal["battle", "unit"]
    text: str
    shortcut: str
    form: str
    offer: str


class UnknownPart(Struct, frozen=True):
    """A part that was typed by a name which the library does not know."""

    name: str
    field: str
    """The key of the field that takes the library's part which it counts as."""
    meanwhile: str
    """What it plays as until then."""
    figures: Callable[[Mapping[str, object]], str]
    """Words the figures of one of the library's parts, to choose by."""


class GameSecrets(Struct, Generic[B], frozen=True):
    """What a game hides besides briefings and secret objectives, which every game has."""

    battle: Callable[[B, Viewer], B]
    """Gives a battle with those secrets covered."""
    known: Callable[[B, Viewer], str]
    """Tells, for the turn bar, what everybody knows of whatever has been covered."""


class GamePlay(Struct, Generic[B, U], frozen=True):
    advisors: Sequence[type[Advisor[B, Any]]]
    """Everything else names a form by its advisor's id."""
    phases: Sequence[Phase]
    stage: Callable[[B], Stage]
    likeliest_form: Callable[[History[B]], str]
    unit_summary: Callable[[B, U], UnitSummary]
    cost: Callable[[Sequence[U]], int]
    cost_name: str
    """What a force is measured in."""
    stage_in_form: Callable[[B, str], Stage] | None = None
    """Gives the stage for someone who has this form open, so that the turn bar and the form agree."""
    waits_for: Callable[[B], Iterable[str]] = lambda _: ()
    """Names the sides that have something to do now, or none where play is open to all."""
    sides_for: Callable[[B, Action], Sequence[str] | None] = lambda battle, action: None
    """Names the sides that may play an action, where those are not the ones that it names."""
    reminder: Callable[[History[B]], str] = lambda _: ""
    """Gives words to go before the turn bar's prompt, for what only the log can tell is still to do."""
    check: Callable[[B, Action], None] = lambda battle, action: None
    """Raises a refusal for an action that makes no sense now, whichever button or key asked for it."""
    ends_turn: tuple[type[Action], ...] = ()
    """Actions that wait for any dice that are under way. Only one of them can be under way at a time."""
    ends_step: tuple[type[Action], ...] = ()
    """Actions that close a part of a turn, such as an activation, and wait for dice too."""
    commands: Sequence[UnitCommand[B, U] | FormCommand] = ()
    giving_up: Callable[[str], Action] | None = None
    """Makes the action by which a side gives up the game."""
    set_up: Mapping[str, tuple[str, str]] = {}
    """The figures that players most often set as a unit joins, by field key: a caption, and what a blank means."""
    group: str = ""
    """What players call the units that share a page, where several do."""
    group_name_field: str = ""
    """The key of the field that renames a unit's whole group."""
    unready: Callable[[U], Iterable[str]] = lambda _: ()
    """Lists what a player may have forgotten in fitting a unit out for battle."""
    unknown_parts: Callable[[U], Sequence[UnknownPart]] = lambda _: ()
    cost_in_words: Callable[[int], str] | None = None
    """Words a cost, where the number followed by `cost_name` would read badly."""
    secrets: GameSecrets[B] | None = None

    def stage_at(self, battle: B, form: str) -> Stage:
        return self.stage_in_form(battle, form) if self.stage_in_form else self.stage(battle)

    def price(self, units: Sequence[U]) -> str:
        cost = self.cost(units)
        return self.cost_in_words(cost) if self.cost_in_words else f"{cost:,} {self.cost_name}"

    def advisor(self, form_id: str) -> type[Advisor[B]]:
        return next((advisor for advisor in self.advisors if advisor.id == form_id), QuestionForm)

    def advisor_making(self, kind: str) -> type[Advisor[B]] | None:
        return next((advisor for advisor in self.advisors if kind in advisor.kinds()), None)

    def form_making(self, kind: str) -> str | None:
        advisor = self.advisor_making(kind)
        return advisor.id if advisor else None


CALL_TIME: UnitCommand[Any, Any] = UnitCommand("battle", "Call time", "", lambda _, __: CallTime())
WITHDRAW: UnitCommand[Any, Any] = UnitCommand(
    "unit", "Withdraw from the table", "", lambda _, unit: Withdraw(unit=unit.id), lambda unit: not unit.is_away
)
BRING_ON: UnitCommand[Any, Any] = UnitCommand(
    "unit", "Bring it on", "", lambda _, unit: Arrive(units=(unit.id,)), lambda unit: unit.reserve or unit.withdrawn
)
WITHDRAWN = UnitSummary("\N{LEFTWARDS ARROW}", "Withdrawn", out=True, is_safe=True)

REVEAL: UnitCommand[Any, Any] = UnitCommand(
    "unit", "Reveal it", "", lambda _, unit: Reveal(unit=unit.id), lambda unit: unit.is_blip
)
CONCEAL: UnitCommand[Any, Any] = UnitCommand(
    "unit", "Put it under a blip", "", lambda _, unit: Conceal(unit=unit.id), lambda _: False
)
BLIP_COMMANDS = (CONCEAL, REVEAL)
"""Every game has these, besides its own."""

GAME_OVER = "the game is over. Report tells its story, and the Campaign menu carries survivors on."


def play_for(key: str) -> GamePlay:
    play: GamePlay = part_of(key, "play")
    return play
