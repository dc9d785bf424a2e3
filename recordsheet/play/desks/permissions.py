"""Decides what a role may play, which part of a request is its own, and what it may take back, cancel or undo."""

from collections.abc import Sequence

from msgspec import Struct

from recordsheet.engine.actions.action import Action, UmpireAction
from recordsheet.engine.actions.edits import sets_up
from recordsheet.engine.actions.procedure import Draft, attempt
from recordsheet.engine.dice.requests import Blank, Choice, Die, Request, Roll
from recordsheet.engine.log.entries import Entry, is_solo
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
    owner = owners.owner_of(part, draft)
    return role.is_referee if isinstance(draft.action, UmpireAction) and not owner else role.acts_for(owner)


def may_take_back(role: Role, pending: Pending, draft: Draft) -> list[str]:
    """List this role's keys in the latest answer, if it gave them by hand and no other player has answered since.

    Dice that the app has since rolled for another side stay as they fell.
    """
    rolled, order = draft.answers.rolled, list(draft.answers.values)
    for request in reversed(_requests(draft)):
        if isinstance(request, Choice) and not request.waits:
            continue
        given = [part for part in _answered(request, draft) if part.key not in rolled or may_answer(role, part, draft)]
        if given:
            own = [part.key for part in given if _gave(role, pending, part, draft)]
            is_last = max((part.key for part in given), key=order.index) in own
            return own if is_last and not any(key in rolled for key in own) else []
    return []


def reopened(history: History, role: Role) -> Pending | None:
    """Give the last entry as a half-finished action without its last answer, if that was this side's to take back."""
    entry = history.just_added()
    if entry is None or not entry.helpers or role.by not in {entry.by, *entry.helpers} or history.bookmark.pending:
        return None
    if entry.discloses or entry.rules != history.game.rules:
        return None
    action = history.game.action(entry.action)
    draft = attempt(history.game, history.battle_after(len(history) - 1), action, entry.answers)
    answered = (part for request in _requests(draft) for part in _answered(request, draft))
    givers = {part.key: Role("side", owners.owner_of(part, draft)).by for part in answered}
    given_by = {key: giver for key, giver in givers.items() if giver in entry.helpers}
    pending = Pending(id=0, by=entry.by, since=0, action=entry.action, declared=True, given_by=given_by)
    keys = may_take_back(role, pending, draft) if given_by else []
    return pending.but(answers=entry.answers.without(keys)) if keys else None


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
    if entry is None or not (_had_a_hand_in(entry, role) or (role.is_referee and not sets_up(entry.action))):
        return None
    is_alone = set(history.battle.sides()) <= {role.side, *history.battle.solo_sides()}
    asks = role.kind == "side" and not is_alone and (needs_consent(history, entry) or has_disclosed)
    return Undoable(history.bookmark.cursor, reader.text(entry), asks)


def redoable(history: History, role: Role, reader: LogReader) -> Undoable | None:
    """Give the entry that this role has just undone, unless something has been begun in its place."""
    entry = history.just_undone()
    if entry is None or history.bookmark.pending:
        return None
    is_own = history.bookmark.undone_by == role.by and _had_a_hand_in(entry, role)
    if is_own or (role.is_referee and not sets_up(entry.action)):
        return Undoable(history.bookmark.cursor, reader.text(entry))
    return None


def _had_a_hand_in(entry: Entry, role: Role) -> bool:
    """The players move Recordsheet's models, so any of them may take back what it does."""
    return role.by in {entry.by, *entry.helpers} or (role.kind == "side" and is_solo(entry.by))


def _requests(draft: Draft) -> list[Request]:
    return [*(reply.request for reply in draft.replies), *filter(None, [draft.request])]


def _answered(request: Request, draft: Draft) -> list[Part]:
    parts: Sequence[Part] = request.all_dice(draft.answers) if isinstance(request, Roll) else [request]
    return [part for part in parts if part.key in draft.answers.values]


def _gave(role: Role, pending: Pending, part: Part, draft: Draft) -> bool:
    """An answer that is no side's own may have come from any, so the giver is checked too."""
    return may_answer(role, part, draft) and (role.is_referee or pending.given_by.get(part.key, pending.by) == role.by)
