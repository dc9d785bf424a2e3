"""The battle and the actions of a written game."""

from typing import ClassVar, Generic, Self, TypeVar

from recordsheet.engine.actions.action import ModifiedAction, TableAction, UnitAction
from recordsheet.engine.basic.turns import BasicBattle
from recordsheet.engine.state.battle import Moment
from recordsheet.engine.state.record import Record
from recordsheet.games.written.rules.language.definition import ActionDefinition, Definition
from recordsheet.games.written.rules.unit import Stored, WrittenUnit
from recordsheet.text.limits import Label, Name
from recordsheet.text.words import fold

U = TypeVar("U", bound=WrittenUnit)

Asked = dict[str, Stored | tuple[int, ...]]
"""What an action asked, by folded key. Rows are given by their ids, and whatever is left out has its default."""


class Doings(Record, frozen=True, kw_only=True, omit_defaults=True):
    """What has happened to a unit in this turn."""

    played: dict[str, int] = {}
    fell: bool = False


class WrittenBattle(BasicBattle[U], Generic[U], frozen=True, kw_only=True):
    definition: ClassVar[Definition]

    phase: Label = ""
    phase_was_called: bool = False
    """Whether the players went to this phase themselves. Until they do, it follows their actions."""
    this_turn: dict[int, Doings] = {}

    @property
    def has_begun(self) -> bool:
        return self.turn > 1 or bool(self.this_turn or self.phase)

    @property
    def may_have_secrets(self) -> bool:
        return super().may_have_secrets or any(unit.usage.secret_names for unit in self.units.values())

    def place_of(self, phase: str) -> int:
        """Count a phase from 0. One that the game does not have is the first."""
        return next((place for place, name in enumerate(self.definition.phases) if fold(name) == fold(phase)), 0)

    @property
    def phase_title(self) -> str:
        return self.definition.phases[self.place_of(self.phase)] if self.definition.phases else ""

    def doings(self, unit_id: int) -> Doings:
        return self.this_turn.get(unit_id, Doings())

    def with_doings(self, unit_id: int, **changes: object) -> Self:
        return self.but(
            this_turn=dict(sorted((self.this_turn | {unit_id: self.doings(unit_id).but(**changes)}).items()))
        )

    def has_used_up(self, unit_id: int, action: ActionDefinition) -> bool:
        return action.per_turn is not None and self.doings(unit_id).played.get(fold(action.key), 0) >= action.per_turn

    def can_act(self, unit: WrittenUnit) -> bool:
        still_acts = self.definition.simultaneous and self.doings(unit.id).fell
        return not (unit.reserve or unit.withdrawn) and (not unit.is_out or still_acts)


Battle = WrittenBattle[WrittenUnit]


class OwnAction(UnitAction, frozen=True, kw_only=True):
    """Each action in a game file is a subclass of this, or of `ActionAt` if it has a target."""

    definition: ClassVar[ActionDefinition]
    asked: Asked = {}


class ActionAt(ModifiedAction, frozen=True, kw_only=True):
    definition: ClassVar[ActionDefinition]
    takes_modifier: ClassVar[bool]
    """Whether its rules read the table's sum. If they do not, it has no ticks."""
    asked: Asked = {}


WrittenAction = OwnAction | ActionAt


class GoToPhase(TableAction, frozen=True, kw_only=True, tag="phase"):
    phase: Name


def moment(battle: Battle) -> Moment:
    return Moment(period="turn", number=battle.turn, part=battle.phase_title)
