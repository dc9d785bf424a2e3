"""The rules of a game, as the engine sees them."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, reduce
from typing import Any, Generic

import msgspec
from msgspec import Struct

from recordsheet.engine.actions.action import Action, AimedAction, Parties
from recordsheet.engine.actions.edits import PROCEDURES, AddUnits
from recordsheet.engine.actions.odds import Forecaster
from recordsheet.engine.actions.procedure import B, Draft, Procedure
from recordsheet.engine.actions.results import Statement, Trouble
from recordsheet.engine.state.battle import Moment, U
from recordsheet.engine.state.between_battles import BetweenBattles
from recordsheet.engine.state.effects import field_types, row_type
from recordsheet.engine.state.fields import Field
from recordsheet.engine.state.house_rules import Assumption, HouseRule
from recordsheet.engine.state.markers import shared_field
from recordsheet.engine.state.record import kind_of
from recordsheet.engine.state.table_rules import Plus
from recordsheet.engine.state.unknown_fields import check_field_names
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Message


class Game(Struct, Generic[B, U], frozen=True, kw_only=True, dict=True):
    key: str
    title: str
    about: str = ""
    """The rules that a game gives in words, where Recordsheet has them."""
    rules: int = 1
    """Goes up by one in each release that can give another result for the same dice."""
    battle_type: type[B]
    actions: Mapping[type[Action], Callable[[Draft[B], Any], Procedure[Message] | Message]]
    """The game's own actions, each with the procedure that plays it and returns its sentence for the log."""
    attack: type[AimedAction] | None
    """The report counts this action's facts `hit`, `kill` and `damage`, and a forgotten one can be inserted."""
    plus_makes: Plus = ""
    """What a modifier of +1 does to a shot."""
    own_field: Callable[[B, U, str], Field[U]]
    """Gives one of the game's own figures by its key."""
    after_edit: Callable[[Draft[B], U, U], None] = lambda draft, before, after: None
    """Given the unit before and after a hand edit, brings the battle into line and adds any warnings."""
    summary: Callable[[U], Mapping[str, str | Statement]]
    """Gives a unit's condition by label, for showing what a correction will change."""
    troubles: Callable[[B, U], Sequence[Trouble]] = lambda battle, unit: ()
    """Tells a unit's damage in words, the worst first."""
    secret_figures: Callable[[U], Sequence[str]] | None = None
    """Words the figures on a unit's sheet that only its own side may read."""
    oddities: Callable[[U], Iterable[str]] = lambda unit: ()
    """Lists what is missing or odd on a unit's sheet."""
    between_battles: BetweenBattles[U] = msgspec.field(default_factory=BetweenBattles)
    """What a unit is worth in a campaign, what can be done for it, and what it can learn."""
    worth_name: str = "units"
    """What a side's losses are counted in."""
    has_cards: bool = False
    """Whether a scenario may give each side some cards to draw."""
    moment: Callable[[B], Moment]
    forecaster: Callable[[], Forecaster[B]]
    """Loads the odds, which may need numpy."""
    house_rules: Sequence[HouseRule]
    assumptions: Sequence[Assumption] = ()

    def field(self, battle: B, unit: U, key: str) -> Field[U]:
        return shared_field(battle.house_rules, unit, key) or self.own_field(battle, unit, key)

    def secrets_of(self, units: Iterable[U]) -> str:
        """Give a line for each of these units that has secret figures."""
        if self.secret_figures is None:
            return ""
        return "\n".join(f"{unit.name}: {', '.join(own)}." for unit in units if (own := self.secret_figures(unit)))

    @cached_property
    def procedures(self) -> Mapping[type[Action], Callable[[Draft[B], Any], Procedure[Message] | Message]]:
        """The procedures that every game has, with the game's own laid over them."""
        return {**PROCEDURES, **self.actions}

    @cached_property
    def unit_type(self) -> type[U]:
        unit_type: type[U] = row_type(field_types(self.battle_type)["units"])
        return unit_type

    @cached_property
    def stored_actions(self) -> dict[str, Any]:
        """The type that each kind of stored action is read as."""
        adding: Any = AddUnits
        return {kind_of(action): action for action in self.procedures} | {kind_of(AddUnits): adding[self.unit_type]}

    @cached_property
    def _any_action(self) -> Any:
        return reduce(operator.or_, self.stored_actions.values())

    def check_names(self, stored: Mapping[str, object]) -> None:
        """Raise an error if a stored action is of a kind, or has a field, that the game does not know."""
        if stored["do"] not in self.stored_actions:
            raise ValueError(f"an entry is of the unknown kind `{stored['do']}`")
        try:
            msgspec.convert(stored, self._any_action, str_keys=True)
        except msgspec.ValidationError:
            check_field_names(self._any_action, stored)

    def is_attack(self, stored: Mapping[str, object]) -> bool:
        return self.attack is not None and stored["do"] == kind_of(self.attack)

    def parties(self, stored: Mapping[str, object]) -> Parties:
        return self.action(stored).parties

    def action(self, stored: Mapping[str, object]) -> Action:
        try:
            action: Action = msgspec.convert(stored, self._any_action, str_keys=True)
        except msgspec.ValidationError as error:
            raise Refusal(f"this entry cannot be read ({error}).") from None
        return action
