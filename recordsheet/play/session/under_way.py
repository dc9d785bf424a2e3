"""The actions and corrections that are under way, each worked out on the battle as it now stands."""

from collections.abc import Collection

from msgspec import Struct

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.procedure import Draft, Supply, attempt
from recordsheet.engine.dice.requests import Answers, Choice, Request, Roll
from recordsheet.engine.log.corrections import Correction
from recordsheet.engine.log.history import History
from recordsheet.engine.log.pending import Correcting, Pending
from recordsheet.engine.state.battle import Battle
from recordsheet.engine.state.record import plain
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Message, say


class Ticket(Struct, frozen=True):
    """Names one request of one pending action. An answer carries it, so that it can be used only once."""

    pending: int
    request: str


def name_of(request: Request, answers: Answers) -> str:
    """Name a request by the next thing that it asks for."""
    if isinstance(request, Roll):
        return (request.missing(answers) or request.dice)[0].key
    return request.key


class UnderWay:
    """Stores the pending actions. One goes into the history, and so the file, once it is declared or has an answer."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._unanswered: dict[int, Pending] = {}
        self._last_id = history.bookmark.last_pending
        self._corrections: dict[int, Correction] = {}
        self._last_draft: Draft | None = None
        self._past: tuple[int, int, Battle] | None = None

    def begin(self, action: Action, answers: Answers, by: str, correcting: Correcting | None = None) -> int:
        self._last_id += 1
        self._unanswered[self._last_id] = Pending(
            id=self._last_id, by=by, since=0, action=plain(action), answers=answers, correcting=correcting
        )
        return self._last_id

    def get(self, pending_id: int) -> Pending | None:
        return self._unanswered.get(pending_id) or self._history.pending(pending_id)

    def __getitem__(self, pending_id: int) -> Pending:
        pending = self.get(pending_id)
        if pending is None:
            raise Refusal("that has already been finished or cancelled.")
        return pending

    def is_kept(self, pending_id: int) -> bool:
        return self._history.pending(pending_id) is not None

    def update(self, pending: Pending) -> None:
        self._unanswered.pop(pending.id, None)
        if pending.has_begun or pending.correcting:
            self._history.keep(pending.but(since=self._history.bookmark.cursor))
        else:
            self._history.drop(pending.id)
            self._unanswered[pending.id] = pending

    def drop(self, pending_id: int) -> None:
        self._unanswered.pop(pending_id, None)
        self._corrections.pop(pending_id, None)
        self._history.drop(pending_id)

    def follow(self, by: str, units: Collection[int]) -> None:
        """Mark other players' pending actions as overtaken if they concern these changed units."""
        kept = self._history.bookmark.pending
        for place, pending in enumerate(kept):
            parties = self._history.game.parties(pending.action)
            concerned = () if parties.table else parties.concerned
            if pending.by != by and pending.correcting is None and any(key in units for key in concerned):
                kept[place] = pending.but(overtaken=True)

    def battle_for(self, pending: Pending) -> Battle:
        """Give the battle that it is played on, which for a correction is the one before its entry."""
        if pending.correcting is None:
            return self._history.battle
        place = self._history.bookmark.cursor, self._history.position_of(pending.correcting.entry)
        if self._past is None or self._past[:2] != place:
            self._past = *place, self._history.battle_after(place[1])
        return self._past[2]

    def draft(self, pending: Pending, supply: Supply | None = None) -> Draft:
        """Work a pending action out. The last draft is cached, since each die asks for it several times."""
        game, battle, last = self._history.game, self.battle_for(pending), self._last_draft
        action = game.action(pending.action)
        if (
            supply
            or last is None
            or last.before is not battle
            or (last.action, last.answers) != (action, pending.answers)
        ):
            last = self._last_draft = attempt(game, battle, action, pending.answers, supply)
        return last

    def by_default(self, pending: Pending) -> Draft | None:
        """Complete an action that has all its dice and lacks only a judged answer, using the default and a warning."""
        assumed: list[Message] = []

        def supply(request: Request, answers: Answers) -> Answers | None:
            if not (isinstance(request, Choice) and request.manner == "judged" and request.default is not None):
                return None
            assumed.append(
                say(
                    'Nobody answered "{question}", so it is taken as {answer}.',
                    question=request.title,
                    answer=request.options[request.default],
                )
            )
            return answers.given({request.key: request.default})

        game = self._history.game
        try:
            draft = attempt(game, self._history.battle, game.action(pending.action), pending.answers, supply)
        except Refusal:
            return None
        if draft.request is not None or not assumed or not any(isinstance(r.request, Roll) for r in draft.replies):
            return None
        draft.warnings += assumed
        return draft

    def correction(self, pending: Pending) -> Correction:
        correction = self._corrections.get(pending.id)
        if correction is None or correction.is_stale:
            correction = self._corrections[pending.id] = Correction.resuming(self._history, pending)
        return correction

    def waiting(self, pending: Pending) -> Draft | None:
        """Give the draft that wants the next answer. In a correction, that may be a later entry's."""
        if pending.correcting and pending.correcting.reviewing:
            return self.correction(pending).work_out()
        draft = self.draft(pending)
        return draft if draft.request is not None else None

    def answered(self, pending: Pending, answers: Answers, supply: Supply | None = None) -> Pending:
        """Give the pending action with these answers in the waiting draft, and with any more from the supply."""
        if pending.correcting is None or not pending.correcting.reviewing:
            return pending.but(answers=self.draft(pending.but(answers=answers), supply).answers)
        correction = self.correction(pending)
        correction.answer(answers)
        correction.work_out(supply)
        return pending.but(correcting=pending.correcting.but(later=dict(correction.given)))
