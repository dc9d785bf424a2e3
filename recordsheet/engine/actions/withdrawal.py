"""A unit may leave the table, and so live to fight the next battle. This rule is ours."""

from typing import ClassVar

from recordsheet.engine.actions.action import UnitAction
from recordsheet.engine.actions.procedure import B, Draft
from recordsheet.engine.actions.results import Result
from recordsheet.engine.state.battle import Unit
from recordsheet.engine.state.score import is_decided
from recordsheet.text.messages import Message, list_of, say


class Withdraw(UnitAction, frozen=True, kw_only=True, tag="withdraw"):
    seen_as: ClassVar[str] = "{unit} withdraws from the table."


def has_withdrawn(unit: Unit) -> Message:
    """Give the warning for a unit that acts, or is aimed at, after it has left."""
    return say("{unit} has withdrawn.", unit=unit)


def withdraw(draft: Draft[B], action: Withdraw) -> Message:
    before = draft.battle
    unit = before.unit(action.unit)
    if before.is_over:
        draft.warn("The game was already over.")
    if unit.withdrawn:
        draft.warn("{unit} has already withdrawn.", unit=unit)
    elif unit.is_out or before.has_surrendered(unit):
        draft.warn("{unit} is out of action, and withdrawing does not save it.", unit=unit)
    elif unit.reserve:
        draft.warn("{unit} had not arrived, and now will not.", unit=unit)
    riders = [rider for rider in before.passengers(unit) if not rider.is_gone]
    after = before.with_units(each.withdrawing(True) for each in (unit, *riders))
    # An enemy that was wiped out in this turn may still fire back, so only the leaver's own team ends the game here.
    has_given_up = before.team_of(unit.side) not in after.standing_teams()
    draft.battle = after.but(is_over=before.is_over or (has_given_up and is_decided(after)))
    if not unit.is_hidden:
        models = list_of([unit, *riders], most=12)
        draft.result = Result(
            headline=say("{unit:short} withdraws", unit=unit),
            detail=None if unit.is_out else say("It is not lost, and goes on to the next battle"),
            on_the_table=() if unit.reserve else (say("Take {models} off the table", models=models),),
        )
    if riders:
        return say("{unit} withdraws, with {riders} aboard.", unit=unit, riders=list_of(riders, most=4))
    return say("{unit} withdraws.", unit=unit)
