"""How a remote desk plays: it declares an action for the whole table, and each side then answers its own part."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.undo_request import AskToUndo
from recordsheet.engine.dice.requests import Roll
from recordsheet.engine.state.score import ending_in_words
from recordsheet.play.desks import permissions
from recordsheet.play.desks.open_form import OpenForm
from recordsheet.play.desks.open_forms import OpenForms
from recordsheet.play.desks.overview import Overview
from recordsheet.play.desks.pending_action import PendingAction
from recordsheet.play.desks.questions import Questioner
from recordsheet.play.desks.roles import Role
from recordsheet.play.desks.view import FormView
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
        self.begun: set[int] = set()
        """The pending actions that were declared at this desk."""
        self._chosen = ""
        """The form that the player has opened or begun on. With none, he has the usual one."""
        self._chosen_in = ""

    # What is wanted of it

    def form(self) -> OpenForm | None:
        """Give the form to show, or None while there is nothing for this role to do."""
        overview = self._overview()
        if self._chosen and self._chosen_in != overview.step and not self._forms[self._chosen].touched:
            self._chosen = ""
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
        return f"Waiting for {some([*map(shortened, overview.waits_for)]) if overview.waits_for else 'the players'}"

    def may_play(self, action: Action) -> bool:
        return permissions.may_play(self._live, self._role, action)

    def proposal(self, form: OpenForm, view: FormView) -> Proposal:
        draft, advisor = form.draft, form.advisor
        if draft is None:
            return Proposal(None, view.prompt.text, view.warnings)
        if not self.may_play(draft.action):
            return Proposal(None, "That is not your side's to play.")
        if not form.sealed and advisor.awaited(advisor.battle, draft.action):
            return Proposal(draft.action, "")  # What follows depends on the other sides' parts.
        if form.sealed or draft.request is None:
            return Proposal(draft.action, view.prompt.text, view.warnings)
        summary, needs = advisor.summary(draft), advisor.needs(draft)
        says = f"{summary}, needing {needs}" if needs else summary
        return Proposal(draft.action, says, view.warnings, isinstance(draft.request, Roll))

    def next_step(self, form: OpenForm) -> Action | None:
        """Give the turn bar's action, unless the form has one that does as much."""
        overview = self._overview()
        is_in_the_form = form.draft is not None and form.draft.action.parties.table
        return None if overview.battle.is_over or is_in_the_form else overview.stage.next_action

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
        if all(advisor.id != form_id for advisor in self._live.game_play.advisors):
            raise Refusal("this game has no such form.")
        yield self._forms[form_id]
        self._chosen, self._chosen_in = form_id, self._overview().step

    def declare(self, action: Action, *, app_rolls: bool = False) -> None:
        live, role = self._live, self._role
        if not self.may_play(action):
            raise Refusal("that is not your side's to play.")
        if len(self._forms.own_pending()) >= MOST_UNDER_WAY:
            raise Refusal(f"{role.name} has {MOST_UNDER_WAY} actions under way. Finish one or cancel one first.")
        sides = [side for side in live.battle.sides() if app_rolls and role.acts_for(side)]
        self.begun = {key for key in self.begun if live.under_way.is_kept(key)}
        self.begun.add(live.pending.declare(action, role.by, sides))
        self._forms.reset(self._forms.opened)
        self._chosen = ""

    def asked(self, question: str) -> Questioner:
        for each in self._overview().pending_actions:
            if each.questioner and each.question and each.question.name == question:
                return each.questioner
        raise Refusal("that has been answered already, or is no longer asked.")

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
        form_id = self._live.game_play.form_making(each.pending.action["do"])
        if form_id and not each.action.parties.table:
            with self.choosing(form_id) as form:
                form.use(each.action)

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
        if not undoable.asks:
            live.take_back(role.by)
        elif not any(isinstance(each.action, AskToUndo) for each in overview.pending_actions):
            live.pending.declare(AskToUndo(side=role.side, revision=revision, text=live.history[-1].text), role.by)
