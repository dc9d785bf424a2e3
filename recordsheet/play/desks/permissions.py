"""Decides what a role may play, which part of a request is its own, and what it may take back, cancel or undo."""

from collections.abc import Sequence

from msgspec import Struct

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.edits import sets_up
from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.dice.requests import Blank, Choice, Die, Request, Roll
from recordsheet.engine.log.history import History
from recordsheet.engine.log.pending import Pending
from recordsheet.engine.log.worded import LogReader
from recordsheet.play.desks.roles import Role
from recordsheet.play.session import owners
from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.taking_back import needs_consent

Part = Die | Choice | Blank


class Undoable(Struct, frozen=True, omit_defaults=True):
    revision: int
    text: str
    asks: bool = False
    """Whether the other sides must allow it."""


def may_play(live: LiveBattle, role: Role, action: Action) -> bool:
    return role.is_referee or (role.kind == "side" and owners.may_play(live.game_play, live.battle, action, role.side))


def may_answer(role: Role, part: Part, draft: Draft) -> bool:
    if isinstance(part, Choice) and part.for_referee:
        return role.is_referee
    return role.acts_for(owners.owner_of(part, draft))


def may_take_back(role: Role, pending: Pending, draft: Draft) -> list[str]:
    """List the keys of the latest answer, if this role gave all of it by hand, and so may have slipped."""
    for request in reversed(_requests(draft)):
        if isinstance(request, Choice) and not request.waits:
            continue
        if given := _answered(request, draft):
            by_hand = all(_gave(role, pending, each, draft) and each.key not in draft.answers.rolled for each in given)
            return [each.key for each in given] if by_hand else []
    return []


def may_end(role: Role, pending: Pending) -> bool:
    return role.is_referee or pending.by == role.by


def may_cancel(role: Role, pending: Pending, draft: Draft | None, *, has_disclosed: bool) -> bool:
    """One side must not be able to wipe out another's dice, or to withdraw once it has seen the other's secret."""
    if role.is_referee or draft is None:
        return may_end(role, pending)
    given = (part for request in _requests(draft) for part in _answered(request, draft))
    return may_end(role, pending) and not has_disclosed and all(_gave(role, pending, part, draft) for part in given)


def undo_cancels(role: Role, pending: Pending) -> bool:
    """Say whether Undo drops another desk's action that is open at this one, as it does once it was answered here."""
    return pending.by != role.by and role.by in pending.given_by.values()


def undoable(history: History, role: Role, reader: LogReader, *, has_disclosed: bool) -> Undoable | None:
    """Give the last entry, if this role may undo it. `has_disclosed` says that dice under way have shown a secret."""
    entry = history.just_added()
    if entry is None or not (role.by in {entry.by, *entry.helpers} or (role.is_referee and not sets_up(entry.action))):
        return None
    asks = role.kind == "side" and (needs_consent(history, entry) or has_disclosed)
    return Undoable(history.bookmark.cursor, reader.text(entry), asks)


def _requests(draft: Draft) -> list[Request]:
    return [*(reply.request for reply in draft.replies), *filter(None, [draft.request])]


def _answered(request: Request, draft: Draft) -> list[Part]:
    parts: Sequence[Part] = request.all_dice(draft.answers) if isinstance(request, Roll) else [request]
    return [part for part in parts if part.key in draft.answers.values]


def _gave(role: Role, pending: Pending, part: Part, draft: Draft) -> bool:
    """An answer that is no side's own may have come from any, so the giver is checked too."""
    return may_answer(role, part, draft) and (role.is_referee or pending.given_by.get(part.key, pending.by) == role.by)
