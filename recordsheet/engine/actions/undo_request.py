"""Asks the other sides to allow an Undo that is not one side's own affair."""

from recordsheet.engine.actions.action import SetUpAction, SideAction
from recordsheet.engine.actions.procedure import Draft, Procedure, first_to_refuse
from recordsheet.text.messages import Message, say


class AskToUndo(SideAction, SetUpAction, frozen=True, kw_only=True, tag="ask to undo"):
    """A side asks the others to let it undo the last entry. This never becomes an entry itself."""

    revision: int
    text: Message


def ask_to_undo(draft: Draft, action: AskToUndo) -> Procedure[Message]:
    others = [side for side in draft.battle.sides() if side != action.side]
    refuser = yield from first_to_refuse(
        others, "undo", say("May {side:short} undo this?", side=action.side), action.text
    )
    draft.facts["allowed"] = not refuser
    if refuser:
        return say("{refuser} does not let {side} undo: {entry}", refuser=refuser, side=action.side, entry=action.text)
    return say("The others allow the Undo.")
