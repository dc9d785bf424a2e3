"""Asks the other sides to allow an Undo that is not one side's own affair."""

from recordsheet.engine.battle import Action
from recordsheet.engine.procedure import Draft, Procedure, first_to_refuse
from recordsheet.text.limits import Name
from recordsheet.text.words import shortened


class AskToUndo(Action, frozen=True, kw_only=True, tag="ask to undo"):
    """A side asks the others to let it undo the last entry. This never becomes an entry itself."""

    side: Name
    revision: int
    text: str
    """The entry, as everybody may read it."""


def ask_to_undo(draft: Draft, action: AskToUndo) -> Procedure[str]:
    others = [side for side in draft.battle.sides() if side != action.side]
    refuser = yield from first_to_refuse(others, "undo", f"May {shortened(action.side)} undo this?", action.text)
    draft.facts["allowed"] = not refuser
    return f"{refuser} does not let {action.side} undo: {action.text}" if refuser else "The others allow the Undo."
