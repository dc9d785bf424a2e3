"""Decides who may undo an entry alone, and what the log keeps of an Undo or of dice that are dropped."""

from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.dice.requests import Roll
from recordsheet.engine.dice.typed_dice import faces_of
from recordsheet.engine.log.entries import REFEREE, SCRIPT, Entry, maker
from recordsheet.engine.log.history import History, TakenBack
from recordsheet.engine.log.pending import Pending
from recordsheet.engine.log.worded import LogReader
from recordsheet.engine.state.viewer import PUBLIC
from recordsheet.text.messages import list_of, say


def needs_consent(history: History, entry: Entry) -> bool:
    """Whether undoing the last entry would erase somebody else's answer, or follow a secret's being shown."""
    has_been_seen = any(line.discloses for line in history.taken_back_before(len(history)))
    return entry.discloses or bool(entry.helpers) or has_been_seen


def line_for_undo(history: History, by: str) -> TakenBack | None:
    """Give what the log is to keep of undoing the latest revision. The laptop's own slips leave nothing."""
    entry = history.just_added()
    if entry is None:
        return None
    is_the_laptops = by == REFEREE and entry.by in {"", REFEREE, SCRIPT} and not entry.helpers
    if (is_the_laptops and not entry.discloses) or LogReader(history.battle, PUBLIC).entry(entry).is_withheld:
        return None
    text = say("Undone by {player}: {entry}", player=maker(by), entry=entry.text)
    return TakenBack(position=len(history) - 1, text=text, revision=history.bookmark.cursor, discloses=entry.discloses)


def line_for_dropping(history: History, pending: Pending, draft: Draft, by: str, *, always: bool) -> TakenBack | None:
    """Give what the log is to keep of a half-finished action that is dropped. The laptop's own slips leave nothing."""
    if draft.action.secret_of is not None:
        return None
    rolls = [reply.request for reply in draft.replies if isinstance(reply.request, Roll)]
    faces = [face.text for roll in rolls for face in faces_of(roll, draft.answers)]
    if isinstance(draft.request, Roll):
        missing, values = draft.request.missing(draft.answers), draft.answers.values
        faces += [die.shown(values[die.key]) for die in draft.request.dice if die not in missing and die.key in values]
    is_the_laptops = by == pending.by == REFEREE and not pending.given_by
    if not (always or draft.discloses or (not is_the_laptops and (faces or by != pending.by or pending.given_by))):
        return None
    what = say("Dropped by {player}: {action:capital}", player=maker(by), action=say(pending.action["do"]))
    if by != pending.by:
        what = say("{what}, begun by {first}", what=what, first=maker(pending.by))
    text = (
        say("{what}, after the {dice:die|dice} {dice}.", what=what, dice=list_of(faces))
        if faces
        else say("{what}.", what=what)
    )
    return TakenBack(position=len(history), text=text, pending=pending.id, discloses=draft.discloses)
