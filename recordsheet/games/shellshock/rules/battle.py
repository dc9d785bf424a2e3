"""A Shellshock battle: its units, its house rules and where the turn stands."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from msgspec import Meta

from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.state import battle
from recordsheet.engine.state.battle import Moment
from recordsheet.games.shellshock.rules.unit import REACTION_CHIT, Unit
from recordsheet.text.limits import Label

Phase = Literal["initiative", "movement", "reaction", "combat", "aftermath"]
PHASES: tuple[Phase, ...] = get_args(Phase)

Faces = Annotated[tuple[Annotated[int, Meta(ge=1, le=6)], ...], Meta(min_length=1, max_length=100)]


class HouseRules(battle.HouseRules, frozen=True, kw_only=True):
    phased_combat: bool = False
    single_average_die: bool = False
    average_die_faces: Faces = (1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6)
    single_die_faces: Faces = (2, 3, 3, 4, 4, 5)
    armor_overflow: bool = True
    cumulative_internal: bool = False
    counted_ammo: bool = False
    half_inch_scale: bool = False

    @property
    def scale(self) -> int:
        """Give the inches that each measured inch counts as."""
        return 2 if self.half_inch_scale else 1


class Battle(battle.Battle[Unit], frozen=True, kw_only=True):
    house_rules: HouseRules = HouseRules()
    turn: int = 1
    phase: Phase = "initiative"
    has_chits: bool = False
    """Whether this turn's initiative was drawn. Without it, nobody acts out of turn."""
    surrendering: Label = ""
    """The side whose offer of surrender waits for an answer."""

    def with_side_renamed(self, side: str, name: str) -> "Battle":
        renamed = super().with_side_renamed(side, name)
        return renamed.but(surrendering=name) if self.surrendering == side else renamed

    def in_play(self) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.in_play]

    def has_surrendered(self, unit: Unit) -> bool:
        return unit.fate == "surrendered"

    def standing_sides(self) -> set[str]:
        return {unit.side for unit in self.in_the_fight()}

    def in_the_fight(self) -> list[Unit]:
        """List the units in play, and the reserves that may yet join them."""
        return [unit for unit in self.units.values() if unit.in_play or unit.is_to_come]

    def due_reserves(self) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.is_to_come and unit.arrives <= self.turn]

    @property
    def has_begun(self) -> bool:
        return self.turn > 1 or self.phase != "initiative"

    def to_move(self) -> list[Unit]:
        """List the units yet to move in chit order, with R last, and then any without a chit."""
        waiting = [unit for unit in self.in_play() if not unit.activity.moved]
        return sorted(waiting, key=_place_in_movement)

    @property
    def still_moving(self) -> bool:
        return any(unit.in_play and not unit.activity.moved for unit in self.units.values())

    def attacks_left(self, unit: Unit) -> int:
        return unit.attacks_left(counted=self.house_rules.counted_ammo)

    def can_fire(self, unit: Unit) -> bool:
        return self.attacks_left(unit) > 0

    def to_fire(self) -> Iterator[Unit]:
        """A blip counts until it holds its fire, armed or not, so that the turn's course tells nothing of it."""
        return (
            unit
            for unit in self.units.values()
            if self.can_fire(unit) or (unit.is_blip and unit.in_play and not unit.activity.acted)
        )


def _place_in_movement(unit: Unit) -> tuple[bool, bool, int, int]:
    chit = unit.activity.chit
    return chit is None, chit == REACTION_CHIT, chit or 0, unit.blip


def moment(battle: Battle) -> Moment:
    return Moment(period="turn", number=battle.turn, part=battle.phase)


def reach_phase(draft: Draft[Battle], phase: Phase) -> None:
    """Follow the players forward to the phase that their action belongs to."""
    if PHASES.index(phase) > PHASES.index(draft.battle.phase):
        draft.battle = draft.battle.but(phase=phase)
        draft.moment = moment(draft.battle)
