"""An advisor is a form with no widgets. It knows what to offer, and what the players most likely mean to do."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import islice
from typing import ClassVar, Generic

from typing_extensions import TypeVar

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.procedure import B, Draft
from recordsheet.engine.log.history import History
from recordsheet.engine.log.worded import LogReader
from recordsheet.engine.state.battle import Battle, U, Unit
from recordsheet.engine.state.hidden import blip_ids, hidden_ids, hidden_reserves, masking, uncovering
from recordsheet.engine.state.record import kind_of
from recordsheet.engine.state.viewer import EVERYTHING, Viewer
from recordsheet.play.forms.controls import Control, OneOf, Option, Row
from recordsheet.text.errors import Refusal
from recordsheet.text.keys import with_local_keys
from recordsheet.text.messages import Narrator
from recordsheet.text.words import capital, tallied

A = TypeVar("A", bound=Action, default=Action)
Sought = TypeVar("Sought", bound=Action)

FIRING, TARGET = "Firing", "Target"
"""The role of the unit that a form aims at."""

RECALL_DEPTH = 2_000


class FormContext(Generic[B]):
    """The battle that a form is about, and whose eyes and hands are on it."""

    def __init__(self, history: History[B], battle: B) -> None:
        self.history = history
        self.whole_battle = battle
        """The battle as it stands or, in a correction, as it stood before the entry."""
        self.viewer = EVERYTHING
        self._lifted = frozenset[int]()
        self._needed: Collection[int] = ()
        self.covered_blips: set[int] = set()
        """The blips that its viewer may not look under."""
        self.battle = self._as_offered()
        """The same with a stand-in for each of those, and without the hidden reserves, which have yet to come on."""
        self.acts_for = ""
        """The only side whose units it offers to act with, or nothing to offer every side's."""
        self.left_out: Collection[str] = ()
        """The sides that it does not offer to act for, because Recordsheet plays them."""
        self.at_a_keyboard = True

    def look_at(self, battle: B, needed: Collection[int] = ()) -> None:
        """Turn to this battle. The `needed` units are those of an action that it must be able to load."""
        self.whole_battle, self._needed = battle, needed
        self.covered_blips = blip_ids(self.history.battle, self.viewer.sees_reserves) - self._lifted
        self.battle = self._as_offered()

    def look_with(self, viewer: Viewer, lifted: frozenset[int]) -> bool:
        """Turn to this viewer, with the blips that dice under way have lifted. Say whether he sees other blips now."""
        covered = self.covered_blips
        self.viewer, self._lifted = viewer, lifted
        if self.history.battle.last_blip:
            self.look_at(self.whole_battle, self._needed)
        return covered != self.covered_blips

    def _as_offered(self) -> B:
        reserves = {unit.id for unit in hidden_reserves(self.history.battle)}.difference(self._needed)
        # In a correction, a unit that is a blip now may have been in sight then.
        units = self.whole_battle.units
        in_sight = {key for key in self._needed if key in units and not units[key].is_blip}
        return masking(self.whole_battle, reserves | (self.covered_blips - in_sight))

    @property
    def seen_battle(self) -> B:
        """Give the battle with those hidden reserves that its viewer may see."""
        return masking(self.whole_battle, hidden_ids(self.history.battle, self.viewer.sees_reserves))

    @property
    def narrator(self) -> Narrator:
        """Words the messages of its drafts for its viewer."""
        return LogReader(uncovering(self.history.battle, self._lifted), self.viewer).narrator

    def hides_odds(self) -> bool:
        """Say whether the odds would give its viewer a secret."""
        return False

    def with_tick_keys(self, caption: str) -> str:
        """Name the keys that tick the boxes under a caption, where there is a keyboard."""
        return f"{caption} ({with_local_keys('Ctrl+1, 2…')})" if self.at_a_keyboard else caption

    def with_weapons(self, shot: str, names: Sequence[str]) -> str:
        """Add the weapons to a shot's summary on a phone, which may have no room to show them beside it."""
        return f"{shot} with {tallied(names)}" if names and not self.at_a_keyboard else shot

    def own(self, units: Iterable[U]) -> list[U]:
        return [unit for unit in units if self.acts_for in {"", unit.side} and unit.side not in self.left_out]

    def own_sides(self) -> list[str]:
        return [side for side in self.battle.sides() if self.acts_for in {"", side}]

    @property
    def is_now(self) -> bool:
        return self.whole_battle is self.history.battle

    def latest(self, kind: type[Sought], **fields: object) -> Sought | None:
        """Find the most recent action of this kind with these fields."""
        wanted = {"do": kind_of(kind), **fields}.items()
        for _, entry in islice(self.history.standing_backwards(), RECALL_DEPTH):
            if wanted <= entry.action.items() and isinstance(action := self.history.game.action(entry.action), kind):
                return action
        return None

    # A form that takes secrets overrides these.

    def sealed(self) -> str:
        """Give words to show in place of an outcome that would give a secret away before the choices are final."""
        return ""

    def covered(self, control: Control) -> Control:
        """Give a copy of one of its controls as its viewer may see it, if it takes secrets."""
        return control

    def hidden_units(self) -> set[int]:
        """Give the units that nothing may point to, since it is a secret that the form concerns them."""
        return set()

    def cover_up(self) -> None:
        """Cover whatever a side has asked to see, now that the form is put away."""


class Advisor(FormContext[B], Generic[B, A]):
    """A game's form overrides `rows` and `action`, and whichever of the other hooks it needs."""

    id: ClassVar[str]
    """What code and commands call the form. Its title is only shown."""
    title: ClassVar[str]
    shortcut: ClassVar[str] = ""
    makes: ClassVar[tuple[type[Action], ...]]
    verb: ClassVar[str] = "Apply"
    """The word on the button that applies an action with nothing left to roll."""
    has_a_tab: ClassVar[bool] = True
    is_the_umpires: ClassVar[bool] = False
    """Whether it is kept off the sides' phones."""
    needs_a_touch = False
    """Whether Enter alone must not start it, until the player has changed something."""
    takes_secrets: ClassVar[bool] = False
    """Whether what is put in it may be secret, so that those who watch are shown nothing of it."""

    @classmethod
    def kinds(cls) -> list[str]:
        return [kind_of(action) for action in cls.makes]

    @classmethod
    def is_due(cls, history: History[B], side: str) -> bool:
        """Say whether this side's phone should open on it, before the form that the table is likeliest to want."""
        return False

    @classmethod
    def awaited(cls, battle: B, action: A) -> list[str]:
        """List the sides that have yet to add their part, to an action that they make together from their phones."""
        return []

    @classmethod
    def joined(cls, battle: B, first: A, second: A) -> A:
        """Give the one action that two phones mean, when each has asked for it."""
        return first

    def hands_over(self) -> bool:
        """Say whether the likeliest form takes its place after an action, even if that was the likeliest before."""
        return False

    def rows(self, draft: Draft[B] | None) -> Sequence[Row]:
        """Lay out the controls, with what follows from the choices and the dice so far."""
        raise NotImplementedError

    def action(self) -> A:
        """Give the action that the choices make, or raise a refusal that says what is missing."""
        raise NotImplementedError

    def load(self, action: A) -> None:
        """Show this action's choices."""

    def ready(self) -> None:
        """Fill in the likeliest action."""

    def refresh(self) -> None:
        """Keep the player's choices where they still make sense, now that the battle has changed."""

    def changed(self, control: Control) -> None:
        """Fill in whatever follows from the control that the player has just changed."""

    def tick(self, place: int) -> None:
        """Tick the box that Ctrl and a digit stand for, counting from 0."""

    def actor(self) -> Unit | None:
        """Give the unit that acts, if the form has one and a target as well."""
        return None

    def is_actors_go(self) -> bool:
        """Say whether the rules have settled who acts, so that even a first click on an enemy aims at it."""
        return False

    def take_actor(self, unit_id: int) -> bool:
        """Make a unit that was clicked the one that acts, if it still can, and tell whether it was taken."""
        return False

    def take_target(self, unit_id: int, part: str) -> None:
        """Aim at a unit that was clicked. `part` is the part of its figure that was hit, if any."""

    def after_a_click(self) -> Control | None:
        """Give the control that wants the caret once a unit has been clicked."""
        return self.missing()

    def first(self) -> Control | None:
        """Give the control where the caret waits, or None to leave it with the dice."""
        return None

    def missing(self) -> Control | None:
        """Give the control for a number that the action cannot do without, while it is empty."""
        return None

    def roles(self) -> Mapping[int, str]:
        """Name the units that it concerns. The one whose sheet should show comes first."""
        return {}

    def summary(self, draft: Draft[B]) -> str:
        """Tell the shot in a few words, for those across the table."""
        return ""

    def heading(self, draft: Draft[B]) -> str:
        """Name an action for those who watch its dice, where it is no shot and so has no summary."""
        return capital(kind_of(type(draft.action)))

    def needs(self, draft: Draft[B]) -> str:
        """Say what the dice must show."""
        return ""


def unit_options(
    units: Iterable[U], order: Callable[[U], tuple[bool, ...]], is_likely: Callable[[U], bool] = lambda _: True
) -> list[Option[int]]:
    """Offer these units. Each thing that `order` finds true of a unit puts it further down."""
    return [Option(unit.id, unit.name, unit=unit.id, is_likely=is_likely(unit)) for unit in sorted(units, key=order)]


def chosen_unit(battle: Battle[U], control: OneOf[int]) -> U:
    unit = battle.units.get(control.chosen() or 0)
    if unit is None:
        raise Refusal(f"{control.label}: choose a unit.")
    return unit
