"""An action that is under way, as one role sees it."""

from functools import cached_property

from msgspec.structs import replace

from recordsheet.engine.dice.requests import Face, Roll
from recordsheet.engine.log.entries import maker
from recordsheet.engine.log.pending import Pending
from recordsheet.engine.state.viewer import Viewer
from recordsheet.play.desks import permissions
from recordsheet.play.desks.open_form import OVERTAKEN, OpenForm
from recordsheet.play.desks.questions import Question, Questioner
from recordsheet.play.desks.roles import Role
from recordsheet.play.desks.view import PendingView, Prompt, ThrownRoll
from recordsheet.play.forms.question_form import QuestionForm
from recordsheet.play.session.disclosed import lifted_so_far
from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.owners import answerers
from recordsheet.text.words import capital, listed, shortened


class PendingAction:
    def __init__(self, live: LiveBattle, pending: Pending, role: Role, viewer: Viewer) -> None:
        self.pending, self.action, self._role = pending, live.game.action(pending.action), role
        self.awaited = live.pending.awaited(pending)
        """The sides that have yet to add their part. Until they have, nothing that follows from it is shown."""
        advisor = (live.game_play.advisor_making(pending.action["do"]) or QuestionForm)(live.history, live.battle)
        advisor.at_a_keyboard = role.kind == "laptop"
        advisor.look_with(viewer, lifted_so_far(live))
        form = OpenForm(live, advisor, pending.by)
        form.take_up(pending.id)
        shown, self._draft, self._narrator = form.view(), form.draft, form.narrator
        if self.awaited:
            prompt = Prompt(f"Waiting for {listed(map(shortened, self.awaited))}", "")
            shown = replace(shown, prompt=prompt, warnings=(), trail=())
        self._shown, draft = shown, None if self.awaited else form.draft
        self._is_covered = form.covered_actor is not None
        heading = advisor.heading(form.draft) if form.draft else capital(pending.action["do"])
        self.view = PendingView(
            id=pending.serial,
            by=maker(pending.by),
            summary=shown.prompt.heading if self._is_covered else shown.summary or heading,
            needs=shown.needs,
            # A roll's name is for typing it again, and may have the id of a secret pick in it.
            trail=[replace(line, name="") for line in shown.trail if isinstance(line, ThrownRoll)],
            asking="" if self._is_covered else shown.prompt.heading,
        )
        self.has_disclosed = draft is not None and draft.discloses
        self.is_ours = permissions.may_end(role, pending)
        self.can_apply = self.is_ours and draft is not None and draft.request is None
        self.questioner = Questioner(live, pending, draft, role, self._narrator) if draft else None

    @cached_property
    def question(self) -> Question | None:
        return self.questioner.question() if self.questioner else None

    @cached_property
    def can_cancel(self) -> bool:
        return permissions.may_cancel(self._role, self.pending, self._draft, has_disclosed=self.has_disclosed)

    @property
    def warnings(self) -> list[str]:
        return [warning for warning in self._shown.warnings if self.is_ours or warning != OVERTAKEN]

    @property
    def status(self) -> str:
        if self.awaited == [self._role.side]:
            return "Only yours is still to come."
        prompt = self._shown.prompt
        return prompt.heading if self.awaited or prompt.ticket else prompt.text

    @property
    def waits_for(self) -> list[str]:
        """List the sides that owe it an answer."""
        return self.awaited or (answerers(self._draft) if self._draft else [])

    @cached_property
    def half_thrown(self) -> list[ThrownRoll]:
        """Give the roll that has some of its dice and lacks others, as when each side throws one."""
        draft = self._draft
        if draft is None or self._is_covered or not isinstance(draft.request, Roll):
            return []
        missing = draft.request.missing(draft.answers)
        dice = [die for die in draft.request.all_dice(draft.answers) if die not in missing]
        faces = [Face(text=die.shown(draft.answers.values[die.key]), colour=die.colour) for die in dice]
        return [ThrownRoll("", "", faces, self._narrator.words(dice[0].label) or "so far", "")] if dice else []
