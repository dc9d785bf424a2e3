"""Every game has these actions of hidden deployment: putting a unit under a blip, and revealing it."""

from collections.abc import Callable
from typing import Any

from recordsheet.engine.actions.action import Action, SetUpAction, UnitAction, UnitId
from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.actions.results import Result
from recordsheet.engine.actions.veil import uncover
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Message, say


class Conceal(SetUpAction, frozen=True, kw_only=True, tag="conceal"):
    unit: UnitId


class Reveal(UnitAction, frozen=True, kw_only=True, tag="reveal"):
    pass


def conceal(draft: Draft, action: Conceal) -> Message:
    unit = draft.battle.unit(action.unit)
    if unit.unseen:
        raise Refusal("that unit is unseen already.")
    if unit.is_gone:
        raise Refusal("that unit has left the battle, so there is nothing to hide.")
    draft.put(unit.but(unseen=True))
    unit = draft.battle.unit(unit.id)
    if not unit.is_blip:
        return say("{unit} will come on as a blip.", unit=unit)
    return say("{unit} is unseen, as {blip}.", unit=unit, blip=unit.blip_name)


def reveal(draft: Draft, action: Reveal) -> Message:
    unit = draft.battle.unit(action.unit)
    if unit.is_hidden:
        raise Refusal("a hidden reserve is not on the table. Bring it on first.")
    if not unit.is_blip:
        draft.warn("{unit} was not unseen.", unit=unit)
        return say("{unit} stays in plain sight.", unit=unit)
    uncover(draft, unit.id)
    draft.result = Result(headline=say("{blip} is {unit:short}", blip=unit.blip_name, unit=unit.in_sight()))
    return say("{side} reveals a unit.", side=unit.side)


PROCEDURES: dict[type[Action], Callable[[Draft[Any], Any], Message]] = {Conceal: conceal, Reveal: reveal}
