"""How a remote desk plays: it declares an action for the whole table, and each side then answers its own part."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.off_table import UMPIRE, DesignStrike
from recordsheet.engine.actions.undo_request import AskToUndo
from recordsheet.engine.dice.requests import Roll
from recordsheet.engine.log.entries import StoredAction
from recordsheet.engine.state.record import kind_of, plain
from recordsheet.engine.state.score import ending_in_words
from recordsheet.play.desks import permissions
from recordsheet.play.desks.open_form import OpenForm
from recordsheet.play.desks.open_forms import OpenForms
from recordsheet.play.desks.overview import Overview
from recordsheet.play.desks.pending_action import PendingAction
from recordsheet.play.desks.questions import Questioner, digest
from recordsheet.play.desks.roles import Role
from recordsheet.play.desks.view import FormView
from recordsheet.play.forms.advisor import Advisor
from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.owners import acting_side
from recordsheet.text.errors import Refusal
from recordsheet.text.words import shortened, some

MOST_UNDER_WAY = 12
"""Each one is worked out again after every change, so they must not pile up."""


class Proposal(NamedTuple):
    """What a form's choices add up to."""

    action: Action | None
    """None while it is incomplete, or is not this role's to play."""
    says: str
    warnings: Sequence[str] = ()
    has_dice: bool = False


class Moves:
    def __init__(self, live: LiveBattle, role: Role, forms: OpenForms, overview: Callable[[], Overview]) -> None:
        self._live, self._role, self._forms, self._overview = live, role, forms, overview
        self.begun = {pending.id for pending in forms.own_pending()}
        """The pending actions that were declared at this desk, or by its role before the desk was opened."""
        self._last_played: StoredAction | None = None
        """It goes back in its form if it is undone."""
        self._chosen = ""
        """The form that the player has opened or begun on. With none, he has the usual one."""
        self._chosen_in = ""

    # What is wanted of it

    def form(self) -> OpenForm | None:
        """Give the form to show, or None while there is nothing for this role to do."""
        overview = self._overview()
        is_touched = bool(self._chosen) and self._forms[self._chosen].touched
        if not is_touched and self._chosen_in != overview.step:
            self._chosen = ""
        undone = self._live.history.just_undone()
        if undone and undone.action == self._last_played and not (is_touched or self._forms.own_pending()):
            self._last_played = None
            self._put_back(self._live.game.action(undone.action))
        if self._chosen:
            return self._forms[self._chosen]
        has_to_wait = overview.waits_for and not any(map(self._role.acts_for, overview.waits_for))
        if has_to_wait or overview.battle.is_over or self._role.kind == "spectator":
            return None
        return self._forms[overview.usual_form]

    def waiting(self) -> str:
        """Say why it has no form."""
        overview = self._overview()
        if overview.battle.is_over:
            return ending_in_words(overview.battle)
        sides = some([*map(shortened, overview.waits_for)]) if overview.waits_for else ""
        if self._role.kind == "spectator":
            return f"{sides} to play" if sides else "You are watching"
        return f"Waiting for {sides}"

    def note(self) -> str:
        """Tell of choices that were dropped, until the player does something else."""
        lapsed = self._forms.lapsed
        return f"Play has moved on, so what you had chosen in {lapsed} was cleared." if lapsed else ""

    @property
    def advisors(self) -> list[type[Advisor]]:
        """List the forms that this role may open."""
        advisors = () if self._role.kind == "spectator" else self._live.game_play.advisors
        return [each for each in advisors if self._role.is_referee or not each.is_the_umpires]

    def may_play(self, action: Action) -> bool:
        return permissions.may_play(self._live, self._role, action)

    def proposal(self, form: OpenForm, view: FormView) -> Proposal:
        draft, advisor = form.draft, form.advisor
        if draft is None:
            return Proposal(None, view.prompt.text, view.warnings)
        if not self.may_play(draft.action):
            return Proposal(None, "That is not your side's to play.")
        if self.is_ready_for(draft.action):
            return Proposal(None, "Your side is ready.")
        if not form.sealed and advisor.awaited(advisor.battle, draft.action):
            return Proposal(draft.action, "")  # What follows depends on the other sides' parts.
        if form.sealed or draft.request is None:
            return Proposal(draft.action, view.prompt.text, view.warnings)
        summary, needs = advisor.summary(draft), advisor.needs(draft)
        says = f"{summary}, needing {needs}" if needs else summary
        return Proposal(draft.action, says, view.warnings, isinstance(draft.request, Roll))

    def next_step(self, form: OpenForm | None) -> Action | None:
        """Give the turn bar's action, unless the form has one that does as much. A side that waits may get ready."""
        overview = self._overview()
        action = overview.stage.next_action
        if action is None or overview.battle.is_over or action in self._live.readiness.actions():
            return None
        if form is None:
            return action if self._live.readiness.is_needed_for(action) else None
        return None if form.draft is not None and form.draft.action.parties.table else action

    def label_for(self, form: OpenForm, action: Action) -> str:
        """Word a form's large button. Where it takes the turn bar's step, it says so."""
        stage = self._overview().stage
        return stage.next_label if action == stage.next_action else form.advisor.verb

    def is_ready_for(self, action: Action) -> bool:
        return self._role.side in self._live.readiness.sides_ready_for(action)

    def turns_to(self, each: PendingAction, begun_by_others: Collection[int]) -> bool:
        """A desk turns to its own actions and to what others ask of it, and leaves a team-mate's shot to him."""
        pending, role = each.pending, self._role
        if role.kind == "spectator" or any(map(role.acts_for, each.awaited)):
            return False
        if pending.id in self.begun or each.action.parties.table:
            return True
        if pending.by == role.by:
            return pending.id not in begun_by_others
        side = acting_side(self._live.battle, each.action)
        return each.question is not None and not (side and role.acts_for(side))

    # What it may do

    @contextmanager
    def choosing(self, form_id: str) -> Iterator[OpenForm]:
        """Give a form to make choices in. Unless they are refused, it is then the one that shows."""
        if all(advisor.id != form_id for advisor in self.advisors):
            raise Refusal("this game has no such form.")
        form = self._forms[form_id]
        yield form
        self._chosen, self._chosen_in, self._forms.lapsed = form_id, self._overview().step, ""
        if form.touched and form.draft and self._role.side and self._forms.own_part_of(form):
            self.declare(form.draft.action)  # The other side may add its part at any moment, so a change counts now.

    def declare(self, action: Action, *, app_rolls: bool = False) -> None:
        live, role = self._live, self._role
        if not self.may_play(action):
            raise Refusal("that is not your side's to play.")
        if len(self._forms.own_pending()) >= MOST_UNDER_WAY:
            raise Refusal(f"{role.name} has {MOST_UNDER_WAY} actions under way. Finish one or cancel one first.")
        if role.side and live.readiness.is_needed_for(action):
            self._get_ready(action)
        else:
            throwers = [*live.battle.sides(), *([UMPIRE] if isinstance(action, DesignStrike) else [])]
            self._begin(action, [side for side in throwers if app_rolls and role.acts_for(side)])
        self._clear_forms()

    def _get_ready(self, action: Action) -> None:
        own = (each for each in self._overview().pending_actions if each.is_ours and not each.action.parties.table)
        if shot := next(own, None):
            raise Refusal(f"your side still has this under way: {shot.view.summary}. Finish or cancel it first.")
        self._live.get_ready(action, self._role.side, self._role.by)

    def _begin(self, action: Action, app_rolls_for: Collection[str]) -> None:
        live = self._live
        live.settle_before(action, self._role.by)
        live.attempt(action, self._role.by)
        live.readiness.withdraw(self._role.side)  # A side that plays on is not ready after all.
        self.begun = {key for key in self.begun if live.under_way.is_kept(key)}
        self.begun.add(live.pending.declare(action, self._role.by, app_rolls_for))
        self._last_played = plain(action)

    def _clear_forms(self) -> None:
        self._forms.reset(self._forms.opened)
        self._chosen = self._forms.lapsed = ""

    def withdraw(self, action: Action) -> None:
        self._live.withdraw(action, self._role.side)

    def asked(self, question: str) -> Questioner:
        for each in self._overview().pending_actions:
            if each.questioner and each.question and each.question.name == question:
                return each.questioner
        raise Refusal("that has been answered already, or is no longer asked.")

    @property
    def back(self) -> str:
        """Name the Back that takes this side's last answer out of the last entry, or give nothing."""
        return digest("reopen", self._live.history.bookmark.cursor) if self._overview().reopened else ""

    def go_back(self, name: str) -> None:
        """Take back this role's last answer. `name` is that of the question now asked, or of a Back."""
        overview = self._overview()
        if overview.reopened and name == self.back:
            self._live.reopen(overview.reopened, self._role.by)
            return
        questioners = (each.questioner for each in overview.pending_actions if each.questioner)
        (next((each for each in questioners if name and each.back == name), None) or self.asked(name)).go_back()

    def apply(self, serial: int) -> None:
        each = self._to_end(serial)
        if not each.can_apply:
            raise Refusal("that still needs an answer.")
        self._live.pending.finish(each.pending.id)

    def cancel(self, serial: int) -> None:
        """Drop an action. A shot goes back in its form, since most likely only one thing in it was wrong."""
        each = self._to_end(serial)
        if not each.can_cancel:
            raise Refusal("another side has played its part in that, so only the laptop can cancel it.")
        self._live.pending.cancel(each.pending.id, self._role.by)
        self._put_back(each.action)

    def _put_back(self, action: Action) -> None:
        form_id = self._live.game_play.form_making(kind_of(type(action)))
        if form_id and not action.parties.table and self.may_play(action):
            with self.choosing(form_id) as form:
                form.use(action)

    def _to_end(self, serial: int) -> PendingAction:
        each = next((each for each in self._overview().pending_actions if each.pending.serial == serial), None)
        if each is None:
            raise Refusal("that has already been finished or cancelled.")
        if not each.is_ours:
            raise Refusal("only whoever began that can end it.")
        return each

    def undo(self, revision: int) -> None:
        """Undo the last entry, or ask the other sides to allow that."""
        live, role, overview = self._live, self._role, self._overview()
        undoable = overview.undoable()
        if undoable is None or undoable.revision != revision:
            raise Refusal(
                "only your own last entry can be undone, while nothing has followed it. The laptop can correct any."
            )
        self._clear_forms()
        self._last_played = live.history[-1].action
        if not undoable.asks:
            live.take_back(role.by)
        elif not any(isinstance(each.action, AskToUndo) for each in overview.pending_actions):
            live.pending.declare(AskToUndo(side=role.side, revision=revision, text=live.history[-1].text), role.by)

    def redo(self, revision: int) -> None:
        redoable = self._overview().redoable()
        if redoable is None or redoable.revision != revision:
            raise Refusal("play has moved on since that was undone, so it cannot be redone.")
        self._live.redo(self._role.by)
        self._clear_forms()
