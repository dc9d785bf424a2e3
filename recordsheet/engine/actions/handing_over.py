"""A side may be handed to the solo opponent, or taken back, at any moment. These are that opponent's actions."""

from recordsheet.engine.actions.action import SetUpAction, SideAction, UnitAction
from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.state.scenario import Solo
from recordsheet.text.messages import Message, say


class HandOver(SideAction, SetUpAction, frozen=True, kw_only=True, tag="hand over"):
    solo: Solo = ""
    """With no temper, the side is taken back."""


def hand_over(draft: Draft, action: HandOver) -> Message:
    side = draft.battle.side(action.side)
    draft.battle = draft.battle.but(scenario=draft.battle.scenario.with_solo(side, action.solo))
    if action.solo:
        return say("Recordsheet plays {side}, and is {temper}.", side=side, temper=say(action.solo))
    return say("A player takes {side} back from Recordsheet.", side=side)


class TakeNoShot(UnitAction, frozen=True, kw_only=True, tag="no shot"):
    """What a script's `solo` step plays when no attack is worth making."""


def take_no_shot(draft: Draft, action: TakeNoShot) -> Message:
    return say("{unit} holds its fire.", unit=draft.battle.unit(action.unit))
