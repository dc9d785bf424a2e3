"""What a game tells the opponent. A game's `solo` module gives a subclass's instance as `SOLO`."""

from collections.abc import Iterable
from typing import Any, Generic

from msgspec import Struct

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.objectives import Arrive
from recordsheet.engine.actions.procedure import B
from recordsheet.engine.dice.requests import Choice
from recordsheet.engine.log.entries import Entry
from recordsheet.engine.log.solo_notes import Sighting
from recordsheet.games import part_of
from recordsheet.solo.situation import Asked, Situation
from recordsheet.solo.steps import Candidate, Step
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Message


class Shot(Struct, frozen=True, kw_only=True):
    """One way to attack a target, with its exact odds."""

    action: Action
    hit: float
    kill: float
    harm: float
    """The mean share of a whole target that it takes away. A kill takes all that is left."""
    cost: float = 0
    """What it costs the firer in stores, heat or blows taken, as a share of the firer's worth."""


class Advice(Generic[B]):
    """Its methods are called on any thread, so it keeps nothing but caches."""

    moves_are_recorded = True
    """If they are not, every model is taken to have moved in each turn."""
    usual_range: float = 12
    """Its guess at a range of which it knows nothing."""

    def next_step(self, situation: Situation[B]) -> Step | None:
        """Give the side's next step, or None if it has nothing to do before another side acts or play moves on.

        Requests in mid-action, reserves, giving up and being ready are seen to before or after this.
        """
        raise NotImplementedError

    def is_waiting(self, situation: Situation[B]) -> bool:
        """Say whether play must not move on yet, although it has no step to take."""
        return False

    # Attacks

    def candidate(self, situation: Situation[B], unit: Any, target: Any) -> Candidate | None:
        """Say what an attack on this target needs to be told, or None if there can be no attack now."""
        raise NotImplementedError

    def shots(self, situation: Situation[B], unit: Any, sighting: Sighting) -> Iterable[Shot]:
        """Give the attacks worth weighing, thriftiest first. A detail that the sighting lacks is as usual."""
        raise NotImplementedError

    def how_to_look(self, situation: Situation[B], unit: Any) -> Message | None:
        """Say what else puts a target out of sight, such as an arc of fire."""
        return None

    def with_modifier(self, action: Action, modifier: int) -> Action:
        """Give an attack with the bare number that a script adds to it."""
        if "modifier" not in action.__struct_fields__:
            raise Refusal("this game's attack takes none.")
        return action.but(modifier=modifier)

    def worth(self, situation: Situation[B], unit: Any) -> float:
        """Give what a whole unit counts for. A blip counts as one of its own units does on average."""
        own = [each.fielded for each in situation.own] if unit.masked else [unit.fielded]
        return max(1.0, sum(own) / max(1, len(own)))

    def strength(self, unit: Any) -> float:
        """Give the share of a unit that is left, in the same measure as a shot's `harm`."""
        return 1.0 if unit.masked else float(unit.strength)

    def threat(self, situation: Situation[B], enemy: Any) -> float:
        """Say how dangerous an enemy is for its worth, where 1 is usual and 0 is harmless."""
        return 1

    # What play tells it

    def moved_by(self, action: Action) -> Iterable[int]:
        """Name the units that any side's action has moved."""
        return ()

    def also_moved(self, entry: Entry, battle: B) -> Iterable[int]:
        """Name those that an entry has moved, though its action does not name them."""
        return ()

    def sightings_in(self, action: Action) -> Iterable[Sighting]:
        """Give what any side's action shows of the table."""
        return ()

    def without_secrets(self, battle: B, side: str) -> B:
        """Take out whatever the redactor only covers, and so could still be read from the battle."""
        return battle

    # The rest of a turn

    def choose(self, situation: Situation[B], asked: Asked[B], choice: Choice) -> int | None:
        """Answer a choice in mid-action. None leaves it to the player, as one that needs a look at the table must."""
        return None if choice.manner == "judged" else choice.default

    def arrival(self, situation: Situation[B]) -> Action | None:
        """Give the action that brings on its reserves, if any are due and this is the moment."""
        own = (unit for unit in situation.battle.units.values() if unit.side == situation.side)
        due = tuple(unit.id for unit in own if unit.is_to_come and unit.arrives <= situation.turn)
        return Arrive(units=due) if due else None


def advice_for(key: str) -> Advice[Any]:
    advice: Advice[Any] = part_of(key, "solo")
    return advice
