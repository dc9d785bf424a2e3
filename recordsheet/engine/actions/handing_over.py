"""A side may be handed to the solo opponent, or taken back, at any moment."""

from recordsheet.engine.actions.action import SetUpAction, SideAction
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
