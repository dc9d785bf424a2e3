"""This module covers the interface that a game provides."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, reduce
from typing import Any, Generic

import msgspec
from msgspec import Struct

from recordsheet.engine.actions.action import Action, AimedAction, Parties
from recordsheet.engine.actions.odds import Forecaster
from recordsheet.engine.actions.procedure import B, Draft, Procedure
from recordsheet.engine.actions.results import Statement, Trouble
from recordsheet.engine.state.battle import Moment, U
from recordsheet.engine.state.fields import Field
from recordsheet.engine.state.house_rules import Assumption, HouseRule
from recordsheet.engine.state.record import kind_of
from recordsheet.engine.state.unknown_fields import check_field_names
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Line


class Game(Struct, Generic[B, U], frozen=True, kw_only=True, dict=True):
    key: str
    title: str
    rules: int
    """This goes up by one in each release that can give another result for the same dice."""
    battle_type: type[B]
    procedures: Mapping[type[Action], Callable[[Draft[B], Any], Procedure[Line] | Line]]
    """Each plays one kind of action, and returns its sentence for the log."""
    attack: type[AimedAction]
    """The report counts this action's facts `hit`, `kill` and `damage`, and a forgotten one can be inserted."""
    field: Callable[[B, U, str], Field[U]]
    """This gives a unit's figure by its key."""
    after_edit: Callable[[Draft[B], U, U], None] = lambda draft, before, after: None
    """Given the unit before and after a hand edit, this brings the battle into line and adds any warnings."""
    summary: Callable[[U], Mapping[str, str | Statement]]
    """This gives a unit's condition by label, for showing what a correction will change."""
    troubles: Callable[[B, U], Sequence[Trouble]] = lambda battle, unit: ()
    """This tells a unit's damage in words, the worst first."""
    oddities: Callable[[U], Iterable[str]] = lambda unit: ()
    """This lists what is missing or odd on a unit's sheet."""
    refits: Mapping[str, Callable[[U], U]] = {}
    """This holds what can be done for a unit between battles, by name."""
    worth_name: str = "units"
    """This is what a side's losses are counted in."""
    has_cards: bool = False
    """This says whether a scenario may give each side some cards to draw."""
    moment: Callable[[B], Moment]
    forecaster: Callable[[], Forecaster[B]]
    """This loads the odds, which need numpy."""
    house_rules: Sequence[HouseRule]
    assumptions: Sequence[Assumption] = ()

    @cached_property
    def _actions(self) -> Any:
        return reduce(operator.or_, self.procedures)

    @cached_property
    def _kinds(self) -> set[object]:
        return {action.__struct_config__.tag for action in self.procedures}

    def check_names(self, stored: Mapping[str, object]) -> None:
        """Raise an error if a stored action is of a kind, or has a field, that the game does not know."""
        if stored["do"] not in self._kinds:
            raise ValueError(f"an entry is of the unknown kind `{stored['do']}`")
        try:
            msgspec.convert(stored, self._actions, str_keys=True)
        except msgspec.ValidationError:
            check_field_names(self._actions, stored)

    def is_attack(self, stored: Mapping[str, object]) -> bool:
        return stored["do"] == kind_of(self.attack)

    def parties(self, stored: Mapping[str, object]) -> Parties:
        return self.action(stored).parties

    def action(self, stored: Mapping[str, object]) -> Action:
        try:
            action: Action = msgspec.convert(stored, self._actions, str_keys=True)
        except msgspec.ValidationError as error:
            raise Refusal(f"this entry cannot be read ({error}).") from None
        return action
