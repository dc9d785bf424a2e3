"""What the opponent may want next, as plain data: an order, a question, or a move of its own.

Distances are inches as measured on the table.
"""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from recordsheet.engine.actions.action import Action
from recordsheet.engine.dice.requests import Request
from recordsheet.engine.log.solo_notes import Goal, Told
from recordsheet.text.messages import Message, Value

MOVE = "move"
DETOUR = 2
"""The most inches of its way that a model gives up to end in cover."""
NEAREST_ENEMY, OWN_EDGE, ENEMY_EDGE = Goal(kind="nearest enemy"), Goal(kind="own edge"), Goal(kind="enemy edge")


class Order(Struct, frozen=True, kw_only=True):
    """The player moves a model, and says when that is done."""

    unit: int
    goal: Goal | None
    """With none, the model stays where it is, and may turn."""
    away: bool = False
    inches: float | None = None
    """How far at most. None is as far as the game's rules allow."""
    at_least: float = 0
    """How far it must go, in a game where a model cannot simply stop."""
    straight_first: float = 0
    """How many of its inches go straight ahead, before it may turn to its goal."""
    flank: bool = False
    """Whether it makes for a spot `stop_at` off the nearer side of the goal, and not for the goal itself."""
    stop_at: float = 0
    """It stops this far from the goal. A model that is already nearer stays, unless it `keeps_off`."""
    keeps_off: bool = False
    """Whether a model that is nearer than `stop_at` backs away to there."""
    needs_sight: bool = False
    """Whether it goes on past `stop_at` until it can see the goal."""
    face: Goal | None = None
    shows: Literal["front", "left", "right"] = "front"
    """The side of the model that it turns to `face`."""
    cover: bool = False
    """Whether it ends in cover, if some within `DETOUR` costs it neither its objective, its range nor its sight."""
    hides: bool = False
    """Whether it ends where no enemy sees it, if it can. Of such places it takes the one that best suits its goal."""
    along: tuple[int, ...] = ()
    """Other units that move with it."""
    how: Message | None = None
    """A sentence for whatever else this game's move needs."""
    action: Action | None = None
    """What records the move, in a game that records moves."""
    then: "Look | None" = None
    """What it asks once the model has moved. The answer takes the place of saying that the move is done."""
    charges: bool = False
    """Whether it stays in touch with any of those targets instead, or else goes into touch with the first it can."""
    asks_arrival: bool = False
    """Whether it has a tick for reaching its objective. Until that is ticked, nobody is asked who scores there."""
    topic: str = MOVE
    memo: Told = True
    """Whatever the advice wants to find in `Knowledge.memos` when the unit next moves."""
    why: Message


class Detail(Struct, frozen=True):
    """Something besides range that a shot depends on. It comes filled in, and costs a tap only if that is wrong."""

    key: str
    label: str
    options: tuple[Told, ...]
    """A switch has False and True."""
    usual: Told


class Candidate(Struct, frozen=True):
    target: int
    bands: tuple[float, ...] = ()
    """The far end of each band of range, nearest first. The last may be infinite. With none, only sight matters."""
    details: tuple[Detail, ...] = ()


class Look(Struct, frozen=True, kw_only=True):
    """Asks which is the first of these that the unit can see within its last band, and in which band.

    The answer is a `Seen`, or None for none of them.
    """

    unit: int
    candidates: tuple[Candidate, ...]
    spotter: int = 0
    """A friend that sees the candidates for the unit, so that only their range and details are asked."""
    topic: str = ""
    """With one, it is noted that the unit has been asked this in this turn."""
    nearest: bool = False
    """Whether it wants the nearest of them, and not the first."""
    how: Message | None = None
    """A sentence for what else counts as out of sight, such as an arc of fire."""


class Seen(Struct, frozen=True):
    target: int
    inches: float | None = None
    """Any distance in the band."""
    details: Mapping[str, Told] = {}
    """Those that are not as usual."""


class Ask(Struct, frozen=True, kw_only=True):
    """Any other question about the table. The answer is the key of an option, and is kept for this turn."""

    unit: int
    topic: str
    """Names the question, both for `Knowledge.answer` and for a table that answers by itself."""
    about: Goal | None = None
    inches: float = 0
    text: Message
    options: Mapping[Told, Value]


class Refer(Struct, frozen=True, kw_only=True):
    """Leaves a request in mid-action to the player: a look at the table, a blank figure, or dice that he throws.

    The answer is an option's key, a figure, or text as it is typed for dice. None has the app roll.
    """

    pending: int
    request: Request
    unit: int = 0


class Act(Struct, frozen=True, kw_only=True):
    """It plays an action. With none, it only notes that the unit is done with the topic."""

    action: Action | None
    why: Message
    unit: int = 0
    topic: str = ""
    at_once: bool = False
    """Whether it is bookkeeping, which needs no card and no tap."""


class Reply(Struct, frozen=True, kw_only=True):
    """It answers a request in mid-action. With no value, it throws its dice."""

    pending: int
    request: Request
    value: int | None = None


class Ready(Struct, frozen=True):
    """It has nothing more to do before this step, which is taken once every side is ready."""

    action: Action


Question = Look | Ask | Refer
Step = Order | Question | Act | Reply | Ready
Answer = Seen | Told | None


def look_in(step: Step) -> Look | None:
    return step.then if isinstance(step, Order) else step if isinstance(step, Look) else None
