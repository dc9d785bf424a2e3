"""The umpire's strike from off the table. A game with weapons of its own plays it by its own damage rules."""

from copy import copy
from typing import Any

import msgspec

from recordsheet.engine.actions.action import Parties, UmpireAction, UnitId
from recordsheet.engine.actions.procedure import Draft, Procedure
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.record import kind_of
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Message, say

OFF_TABLE = "off-table strike"
FIRER_ID = -1
"""The id of a firer that is not in the battle. No real unit has it."""
UMPIRE = "The umpire"


class Strike(UmpireAction, frozen=True, kw_only=True):
    target: UnitId

    @property
    def parties(self) -> Parties:
        return Parties(target=self.target)


class DesignStrike(Strike, frozen=True, kw_only=True, tag="off-table action"):
    """One of the game's own actions, by a design that is on the table for no longer than that takes."""

    firer: dict[str, Any]
    """A copy of the library's design as a unit, so that the library may change."""
    action: dict[str, Any]


def warn_of_target(draft: Draft[Any], target: Unit) -> None:
    if draft.battle.is_over:
        draft.warn("The game was already over.")
    if target.is_out:
        draft.warn("{unit} is out of action.", unit=target)
    elif target.is_away:
        draft.warn("{unit} is not on the table.", unit=target)


def as_firer(unit: Unit) -> Unit:
    return unit.renumbered({unit.id: FIRER_ID}).but(side=UMPIRE)


def firer_of(strike: DesignStrike, battle: Battle) -> Unit:
    try:
        return msgspec.convert(strike.firer, type(battle.unit(strike.target)), str_keys=True)
    except msgspec.ValidationError as error:
        raise Refusal(f"the design that strikes does not fit this game ({error}).") from None


def strike_with_design(draft: Draft, strike: DesignStrike) -> Procedure[Message]:
    """Play the action in a battle that has the firer too, and keep only what it does to the real units."""
    kind = next((kind for kind in draft.game.procedures if kind_of(kind) == strike.action.get("do")), None)
    if kind is None or issubclass(kind, Strike):
        raise Refusal("this game has no such action.")
    aside = copy(draft)  # It shares the dice, the working and the warnings.
    aside.before = aside.battle = draft.battle.with_unit(firer_of(strike, draft.battle))
    try:
        aside.action = msgspec.convert(strike.action, kind, str_keys=True)
    except msgspec.ValidationError as error:
        raise Refusal(f"this strike cannot be read ({error}).") from None
    played = draft.game.procedures[kind](aside, aside.action)
    sentence = played if isinstance(played, Message) else (yield from played)
    draft.battle = draft.battle.with_units(unit for unit in aside.battle.units.values() if unit.id != FIRER_ID)
    draft.result, draft.facts, draft.discloses = aside.result, aside.facts, aside.discloses
    return say("From off the table. {sentence}", sentence=sentence)
