"""All that one side may decide from. It holds no secret of another side's, and nothing in it changes."""

from collections.abc import Callable, Hashable
from functools import cached_property
from random import Random
from typing import Any, Generic, TypeVar

from msgspec import Struct

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.procedure import B, attempt
from recordsheet.engine.dice.requests import Answers, Choice, Request
from recordsheet.engine.game import Game
from recordsheet.engine.state.record import kind_of
from recordsheet.play.games import GamePlay
from recordsheet.solo.knowledge import OVERRULED, Knowledge
from recordsheet.solo.tempers import Temper
from recordsheet.text.errors import Refusal

T = TypeVar("T")


class Asked(Struct, Generic[B], frozen=True, kw_only=True):
    """A request in mid-action that is this side's to answer."""

    pending: int
    request: Request
    action: Action | None
    """None where it has another side's secret part, as a pick does."""
    answers: Answers
    battle: B
    """As the action has left it so far."""
    count: Choice | None = None
    """How many dice to throw, where that is open. Play does not wait for it, so it comes with the roll."""


class Begun(Struct, frozen=True):
    """An action that is under way."""

    kind: str
    awaited: tuple[str, ...]
    """The sides that have yet to add their part, by playing an action of the same kind."""


class Situation(Struct, Generic[B], frozen=True, kw_only=True, dict=True):
    game: Game[B, Any]
    play: GamePlay[B, Any]
    battle: B
    side: str
    temper: Temper
    knowledge: Knowledge
    seed: int = 0
    asked: Asked[B] | None = None
    under_way: tuple[Begun, ...] = ()
    ready_for: tuple[Action, ...] = ()
    """The steps that it has said it is ready for."""
    others_ready_for: tuple[Action, ...] = ()
    player_throws: bool = False
    is_scripted: bool = False
    """A script's step wants any attack that the rules allow, whatever the opponent would wait for."""

    @cached_property
    def turn(self) -> int:
        return self.game.moment(self.battle).number

    @cached_property
    def own(self) -> list[Any]:
        """Its units that are on the table and in the fight."""
        return [unit for unit in self._fighting if unit.side == self.side]

    @cached_property
    def enemies(self) -> list[Any]:
        """The enemies on the table and in the fight. A blip is a stand-in, and is `masked`."""
        hostile = {side for side in self.battle.sides() if not self.battle.are_friends(side, self.side)}
        return [unit for unit in self._fighting if unit.side in hostile]

    @cached_property
    def _fighting(self) -> list[Any]:
        return [unit for unit in self.battle.units.values() if not (unit.is_away or self.battle.has_surrendered(unit))]

    @cached_property
    def _worked_out(self) -> dict[Hashable, Any]:
        return {}

    def once(self, key: Hashable, find: Callable[[], T]) -> T:
        """Work something out just once for this decision."""
        if key not in self._worked_out:
            self._worked_out[key] = find()
        found: T = self._worked_out[key]
        return found

    def chance(self, purpose: str) -> Random:
        """Give dice for a decision, which fall the same way for the same seed, turn and purpose."""
        return Random(f"{self.seed} {self.side} {self.turn} {purpose}")

    def is_overruled(self, action: Action) -> bool:
        return self.knowledge.has_done(action.parties.actor, overruling(action))

    def allows(self, action: Action) -> bool:
        """Say whether the rules take an action without a warning, and the player has not overruled it."""
        if self.is_overruled(action):
            return False
        try:
            self.play.check(self.battle, action)
            return not attempt(self.game, self.battle, action, Answers()).warnings
        except Refusal:
            return False


def overruling(action: Action) -> str:
    """Give the topic under which it is noted that the player would not have this action in this turn."""
    return f"{OVERRULED}{kind_of(type(action))} {action.parties.target}"
