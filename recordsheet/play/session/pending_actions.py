"""Commands on half-finished actions and corrections: beginning them, giving their dice, and applying them."""

from collections.abc import Callable, Collection, Mapping
from random import Random

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.procedure import Draft, Supply, agreeing_it_is_over, app_dice
from recordsheet.engine.actions.undo_request import AskToUndo
from recordsheet.engine.dice.requests import Answers, Choice, Request, Roll
from recordsheet.engine.dice.typed_dice import retake, take
from recordsheet.engine.log.entries import REFEREE
from recordsheet.engine.log.history import TakenBack
from recordsheet.engine.log.pending import Correcting, How, Pending
from recordsheet.engine.state.record import plain
from recordsheet.play.session.change import Change
from recordsheet.play.session.owners import dice_of
from recordsheet.play.session.recorder import Recorder
from recordsheet.play.session.under_way import Ticket, name_of
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Narrator


class PendingActions:
    def __init__(self, recorder: Recorder) -> None:
        self._recorder, self._history, self._under_way = recorder, recorder.history, recorder.under_way

    def begin(self, action: Action, answers: Answers | None = None, by: str = REFEREE) -> int:
        """Begin an action that may need dice, and give its id."""
        return self._under_way.begin(action, answers or Answers(), by)

    def declare(self, action: Action, by: str, app_rolls_for: Collection[str] = ()) -> int:
        """Begin an action for the whole table to see and answer, and give its id. It may be over at once.

        If it has been begun already, this joins in that one.
        """
        recorder = self._recorder
        recorder.settle_before(action, by)
        recorder.attempt(action, by)
        begun = recorder.order.duplicates_of(action) or recorder.order.repeats_of(action)
        pending = self._joined(begun[0], action) if begun else self._under_way[self.begin(action, by=by)]
        self._advance(pending.but(declared=True).leaving_to_the_app(app_rolls_for), finishes=True)
        return pending.id

    def _joined(self, pending: Pending, action: Action) -> Pending:
        first = self._recorder.game.action(pending.action)
        advisor = self._recorder.game_play.advisor_making(pending.action["do"])
        joined = advisor.joined(self._recorder.battle, first, action) if advisor else first
        if not action.parties.concerned <= joined.parties.concerned:
            raise Refusal("every side has made its choice by now, so it is too late to change yours.")
        return pending.but(action=plain(joined))

    def awaited(self, pending: Pending) -> list[str]:
        """List the sides whose phones have yet to add their part of an action."""
        return self._recorder.order.awaited(pending)

    def give(self, pending_id: int, answers: Answers, by: str) -> None:
        """Go on with these answers in place of those that a pending action had."""
        pending = self._under_way[pending_id]
        self._advance(pending.but(answers=answers).crediting(by, pending), finishes=True)

    def commit(self, pending_id: int) -> None:
        """Settle a pending action's choices, so that what follows from them may be shown."""
        self._advance(self._under_way[pending_id].but(declared=True), finishes=True)

    def take_back_dice(self, pending_id: int, keys: Collection[str]) -> None:
        pending = self._under_way[pending_id]
        self._update(pending.but(answers=pending.answers.without(keys), declared=True))

    def draft(self, pending_id: int) -> Draft:
        pending = self._under_way[pending_id]
        if pending.correcting is None:
            self._recorder.order.check(self._recorder.game.action(pending.action), pending.by)
        return self._under_way.draft(pending)

    def choose(self, pending_id: int, action: Action) -> None:
        """Change what a pending action means to do. Its dice stay."""
        pending = self._under_way[pending_id]
        if plain(action) != pending.action:
            self._update(pending.but(action=plain(action)))

    def answer(
        self, ticket: Ticket, given: str | Mapping[str, int], narrator: Narrator | None = None, *, finishes: bool = True
    ) -> bool:
        """Answer as a player types it, or with values by key. One that comes twice or too late gives False."""

        def added(request: Request, answers: Answers) -> Answers:
            return take(request, given, answers, narrator) if isinstance(given, str) else answers.given(given)

        return self._reply(ticket, added, finishes)

    def roll(self, ticket: Ticket, *, finishes: bool = True) -> bool:
        """Let the app answer one request."""

        def rolled(request: Request, answers: Answers) -> Answers:
            if (supplied := app_dice(self._recorder.rng)(request, answers)) is None:
                raise Refusal("the app cannot know this one. Type it.")
            return supplied

        return self._reply(ticket, rolled, finishes)

    def roll_all(self, pending_id: int) -> None:
        """Let the app roll all that is left. It stops at anything that a player must decide."""
        pending = self._under_way[pending_id]
        if (waiting := self._under_way.waiting(pending)) is not None:
            rolled = self._under_way.answered(pending, waiting.answers, _dice_only(self._recorder.rng, waiting.request))
            pending = rolled.crediting(REFEREE, pending)
        self._advance(pending, finishes=True)

    def retype(self, pending_id: int, roll: Roll, typed: str) -> None:
        """Replace the dice of a roll that has been made. With nothing typed, the app rolls it again."""
        pending = self._under_way[pending_id]
        self._update(pending.but(answers=roll.thrown_by_app(retake(roll, typed, pending.answers), self._recorder.rng)))

    def overrule(self, pending_id: int, key: str, value: int | None) -> None:
        """Change a choice or a result. None leaves it to the rules again."""
        pending = self._under_way[pending_id]
        answers = pending.answers.without([key]) if value is None else pending.answers.given({key: value})
        self._update(pending.but(answers=answers))

    def note(self, pending_id: int, text: str) -> None:
        pending = self._under_way[pending_id]
        self._update(pending.but(answers=pending.answers.but(note=" ".join(text.split()))))

    def finish(self, pending_id: int) -> None:
        """Apply what has all its answers. A changed entry first goes on to have the later ones worked out."""
        self._finish(self._under_way[pending_id])

    def cancel(self, pending_id: int, by: str = REFEREE) -> None:
        """Drop a pending action. Redo brings its dice back."""
        kept = self._history.pending(pending_id)
        self._under_way.drop(pending_id)
        if kept is not None:
            self._recorder.set_aside(kept, by)

    def correct(self, position: int, how: How, by: str = REFEREE) -> int:
        """Begin a correction of the entry at this position, and give its id."""
        entry = self._history[position]
        correcting = Correcting(entry=self._history.number_at(position), how=how, reviewing=how != "change")
        return self._under_way.begin(self._recorder.game.action(entry.action), entry.answers, by, correcting)

    def insert(self, position: int, action: Action, by: str = REFEREE) -> int:
        """Begin a forgotten action that belongs before the entry at this position, and give its id."""
        correcting = Correcting(entry=self._history.number_at(position), how="insert")
        return self._under_way.begin(action, Answers(), by, correcting)

    def _reply(self, ticket: Ticket, added: Callable[[Request, Answers], Answers], finishes: bool) -> bool:
        pending = self._under_way.get(ticket.pending)
        waiting = self._under_way.waiting(pending) if pending else None
        if pending is None or waiting is None or waiting.request is None:
            return False
        if name_of(waiting.request, waiting.answers) != ticket.request:
            return False
        answered = self._under_way.answered(pending, added(waiting.request, waiting.answers))
        self._advance(answered.crediting(REFEREE, pending), finishes)
        return True

    def _advance(self, pending: Pending, finishes: bool) -> None:
        """Roll what is left to the app, then apply the action if it is complete. A correction waits for review."""
        if self.awaited(pending):
            self._update(pending)
            return
        if pending.app_rolls_for:
            supply = dice_of(pending.app_rolls_for, self._under_way.draft(pending), self._recorder.rng)
            pending = self._under_way.answered(pending, pending.answers, supply)
        if pending.correcting is None and self._history.bookmark.ready:
            taken = self._recorder.readiness.take(self._recorder.game.action(pending.action))
            pending = pending.but(agreed_by=pending.agreed_by | taken)
        if pending.agreed_by:
            pending = self._under_way.answered(pending, pending.answers, _agreeing(pending.agreed_by))
        if finishes and pending.correcting is None and self._under_way.waiting(pending) is None:
            self._finish(pending)
        else:
            self._update(pending)

    def _finish(self, pending: Pending) -> None:
        if pending.correcting is None:
            self._apply(pending)
        elif pending.correcting.reviewing:
            with self._recorder.transaction(pending.by, pending=pending.id):
                self._under_way.correction(pending).commit(by=pending.by)
                self._under_way.drop(pending.id)
        else:
            self._update(pending.but(correcting=pending.correcting.but(reviewing=True)))

    def _apply(self, pending: Pending) -> None:
        action = self._recorder.game.action(pending.action)
        if isinstance(action, AskToUndo):
            self._answer_undo_request(pending, action)
            return
        if self._recorder.order.next_to_settle(action, pending.by):
            self._update(pending.but(declared=True))
            self._recorder.settle_before(action, pending.by)
            self._advance(self._under_way[pending.id], finishes=True)
            return
        self._recorder.order.check(action, pending.by)
        self._recorder.record_pending(pending, self._under_way.draft(pending))

    def _answer_undo_request(self, pending: Pending, request: AskToUndo) -> None:
        draft = self._under_way.draft(pending)
        with self._recorder.transaction(pending.by, pending=pending.id):
            self._under_way.drop(pending.id)
            if not draft.facts["allowed"]:
                self._history.note_taken_back(TakenBack(position=len(self._history), text=draft.sentence))
        if draft.facts["allowed"] and request.revision == self._history.bookmark.cursor:
            self._recorder.take_back(pending.by)

    def _update(self, pending: Pending) -> None:
        was_kept = self._under_way.is_kept(pending.id)
        self._under_way.update(pending)
        if was_kept or self._under_way.is_kept(pending.id):
            self._recorder.announce(Change(by=pending.by, pending=pending.id, rescue=self._recorder.keeper.save()))


def _agreeing(sides: Collection[str]) -> Supply:
    """A side that was ready for the step which ends the game is not asked again whether the game is over."""
    agree = agreeing_it_is_over(None)

    def supply(request: Request, answers: Answers) -> Answers | None:
        return agree(request, answers) if isinstance(request, Choice) and request.owner in sides else None

    return supply


def _dice_only(rng: Random, asked: Request | None) -> Supply:
    """Roll the dice, but not those that a player may withhold, unless he is being asked for them now."""
    dice = app_dice(rng, deciding=False)

    def supply(request: Request, answers: Answers) -> Answers | None:
        is_unseen = isinstance(request, Roll) and request.is_optional and request != asked
        return None if is_unseen else dice(request, answers)

    return supply
