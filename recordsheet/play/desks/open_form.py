"""A form that a player has open. It carries one action from the first choice to the last die."""

from collections.abc import Mapping
from copy import copy
from typing import NamedTuple

from msgspec.structs import replace

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.procedure import Draft, attempt
from recordsheet.engine.dice.requests import Answers, Request, Roll
from recordsheet.engine.dice.typed_dice import starts_dice
from recordsheet.engine.log.pending import Pending
from recordsheet.engine.state.battle import Battle
from recordsheet.engine.state.hidden import leaving_out
from recordsheet.engine.state.record import plain
from recordsheet.play.desks import wording
from recordsheet.play.desks.form_choices import FormChoices
from recordsheet.play.desks.redactor import closed_form
from recordsheet.play.desks.view import DICE, FormView, Prompt
from recordsheet.play.session.owners import whose
from recordsheet.play.session.under_way import Ticket, name_of
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Narrator
from recordsheet.text.words import listed

_NOTHING_CHOSEN = "Nothing is chosen yet. Change something, type the dice, or use Roll this."
OVERTAKEN = "Somebody else has changed one of these units meanwhile. The dice are kept, and count as things now stand."


class OddsQuestion(NamedTuple):
    battle: Battle
    action: Action
    answers: Answers
    """The choices that bear on the odds, and none of the dice."""


class OpenForm(FormChoices):
    """Adds the dice, and the view, to a form's choices."""

    @property
    def battle(self) -> Battle:
        """Give the battle for the sheets to show, with the damage that the dice so far have done."""
        if self.draft and (self.under_way or self.is_correcting):
            return self.draft.battle
        return self.advisor.whole_battle

    @property
    def sealed(self) -> str:
        """The words that stand for the outcome until the player commits to his choices, or nothing."""
        if self.draft is None or self.under_way or self.is_correcting:
            return ""
        if self._needs_recordsheets_part:
            return "Recordsheet chooses in secret. Go on to compare its choice with yours."
        if self.would_lift and self.draft.action.parties.target:
            blips = listed(unit.blip_name for unit in self.would_lift)
            return f"This needs the figures of {blips}, so it is revealed once you go on."
        return self.advisor.sealed() or ("A blip must show its figures once you go on." if self.would_lift else "")

    @property
    def request(self) -> Request | None:
        if self.sealed or self.covered_actor:
            return None
        return self._retyping or (self.draft.request if self.draft else None)

    @property
    def narrator(self) -> Narrator:
        return self.advisor.narrator

    @property
    def is_retyping(self) -> bool:
        return self._retyping is not None

    @property
    def may_start(self) -> bool:
        """Whether Enter alone may start its action."""
        return self.touched or not self.advisor.needs_a_touch

    def caret(self) -> str:
        first = self.advisor.first()
        return DICE if self.under_way or first is None else first.id

    def running_on(self, control_id: str, typed: str) -> str:
        """Give the id of the field that a character goes on to, when it means nothing in this one."""
        for following in self.control(control_id).runs_on:
            if starts_dice(typed) if following == DICE else self.control(following).starts_with(typed):
                return following
        return ""

    def follow_elsewhere(self) -> None:
        """Follow an action that a phone has begun. Another phone may have added its part to it."""
        pending = self._live.under_way[self.pending_id]
        if not self._is_own(pending):
            self.advisor.load(self._live.game.action(pending.action))
        self.work_out()

    def _is_own(self, pending: Pending) -> bool:
        """Say whether this form's own choices make the action, so that loading it would only disturb them."""
        try:
            return bool(plain(self.advisor.action()) == pending.action)
        except Refusal:
            return False

    # Rolling

    def answer(self, ticket: Ticket, given: str | Mapping[str, int]) -> None:
        self.touch()
        if self._retyping is not None and isinstance(given, str):
            self._live.pending.retype(ticket.pending, self._retyping, given)
        else:
            self._live.pending.answer(ticket, given, self.narrator, finishes=not self.overruling)

    def roll(self, ticket: Ticket) -> None:
        self.touch()
        if self._retyping is not None:
            self._live.pending.retype(ticket.pending, self._retyping, "")
        elif self.is_recordsheets_to_answer:
            self._live.pending.commit(self.pending_id)
        else:
            self._live.pending.roll(ticket, finishes=not self.overruling)

    def go_on(self) -> None:
        """Roll all that is left, or apply the action if nothing is."""
        if self.draft is None or self.covered_actor:
            return
        self.touch()
        if self.sealed and self._needs_recordsheets_part:
            action = self.draft.action
            self.ready()
            self._live.pending.declare(action, self._role)
        elif self.sealed:
            self._live.pending.commit(self.pending_id)
        elif self.draft.request is None:
            self._live.pending.finish(self.pending_id)
        else:
            self._live.pending.roll_all(self.pending_id)

    def enter(self) -> None:
        """Do what Enter does with nothing typed."""
        ticket = self.prompt().ticket
        if not self.may_start:
            self._nudged = True
        elif ticket is None:
            self.go_on()
        else:
            self.roll(ticket)

    def overrule(self, key: str, value: int | None) -> None:
        self.touch()
        self._live.pending.overrule(self.pending_id, key, value)
        self.work_out()

    def note(self, text: str) -> None:
        if self.pending is not None:
            self.touch()
            self._live.pending.note(self.pending_id, text)
            self.work_out()

    def retype(self, name: str | None) -> None:
        """Ask again for the roll with this name, or with None go back to the next one."""
        rolls = {name_of(roll, self.answers): roll for roll in self._rolls()}
        self._retyping = rolls.get(name or "")

    def back_up(self) -> None:
        rolls = self._rolls()
        earlier = rolls[: rolls.index(self._retyping)] if self._retyping in rolls else rolls
        if earlier:
            self._retyping = earlier[-1]

    def _rolls(self) -> list[Roll]:
        replies = self.draft.replies if self.draft else []
        return [reply.request for reply in replies if isinstance(reply.request, Roll)]

    # Showing it

    @property
    def _verb(self) -> str:
        return "Continue" if self.is_correcting else self.advisor.verb

    def roles(self) -> dict[int, str]:
        """Name the units that it concerns, apart from any that are a secret."""
        hidden = self.advisor.hidden_units()
        return {unit_id: role for unit_id, role in self.advisor.roles().items() if unit_id not in hidden}

    def odds_question(self) -> OddsQuestion | None:
        battle, given = self.advisor.battle, self.answers.values
        is_secret = self.advisor.hides_odds() or self.advisor.hidden_units() or self.sealed
        if self.draft is None or battle.house_rules.hide_odds or is_secret:
            return None
        if covered := self.advisor.covered_blips:
            if self.draft.action.parties.concerned & covered:
                return None
            battle = leaving_out(battle, covered)  # The odds list other targets too.
        # An answer about the whole action has a plain key. Of the rest, only where a shot lands is chosen beforehand.
        choices = {key: value for key, value in given.items() if ":" not in key or key.startswith("location:")}
        return OddsQuestion(battle, self.draft.action, Answers(values=choices))

    def prompt(self) -> Prompt:
        if self.draft is None:
            return Prompt("Nothing to play" if self.advisor.battle.is_over else "Not ready yet", self._problem)
        if blip := self.covered_actor:
            return Prompt(f"{blip.blip_name} is at work", "")
        if self._retyping is not None:
            return wording.asking_again(self.pending_id, self._retyping, self.answers, self.narrator)
        if self.draft.request is None and not (self.may_start or self.sealed):
            hint = f"Enter alone does nothing here. Change something, or use {self._verb}."
            return Prompt("Nothing to roll", self.narrator.words(self.draft.sentence), hint)
        if self.sealed:
            prompt = Prompt("Ready", self.sealed, f"Enter: {self._verb.lower()}.")
        elif self.draft.request is None:
            prompt = Prompt(
                "Nothing to roll", self.narrator.words(self.draft.sentence), f"Enter: {self._verb.lower()}."
            )
        else:
            prompt = wording.asking(self.pending_id, self.draft.request, self.answers, whose(self.draft), self.narrator)
        return replace(prompt, hint=_NOTHING_CHOSEN, tone="warning") if self._nudged else prompt

    def view(self, heading: str = "") -> FormView:
        blip = self.covered_actor
        if blip and self.draft:
            return replace(closed_form(self._view(None, heading)), prompt=self.prompt())
        if blip:  # Another unit may still be chosen.
            view = self._view(None, heading)
            return replace(view, rows=view.rows[:1], missing="")
        return self._view(self.draft, heading)

    def _blind_warnings(self) -> list[str]:
        """A sealed shot at a blip is tried on its stand-in, so that the firer is warned of his own mistakes in time."""
        if not (self.draft and self.sealed and self.would_lift and self.draft.action.parties.target):
            return []
        try:
            tried = attempt(self._live.game, self.advisor.battle, self.draft.action, Answers())
        except Refusal:
            return []
        return [*filter(None, map(str, tried.warnings))]

    def _view(self, draft: Draft | None, heading: str) -> FormView:
        missing = self.advisor.missing()
        is_complete = draft is not None and (draft.request is None or bool(self.sealed))
        draft = None if self.sealed else draft
        has_dice = draft is not None and isinstance(draft.request, Roll)
        trail = wording.trail_of(
            self._replies_in_sight(draft) if draft else [],
            self.answers,
            self.narrator,
            choices=True,
            results=self.overruling,
        )
        overtaken = [OVERTAKEN] if self.pending and self.pending.overtaken else []
        return FormView(
            id=self.advisor.id,
            title=self.advisor.title,
            correcting=heading,
            rows=[replace(row, controls=[copy(control) for control in row.controls]) for row in self.rows],
            warnings=[*overtaken, *self.narrator.each(draft.warnings if draft else ()), *self._blind_warnings()],
            trail=trail,
            summary=self.advisor.summary(draft) if draft and self.may_start else "",
            needs=self.advisor.needs(draft) if draft and self.may_start else "",
            overruling=self.overruling,
            note=self.answers.note,
            prompt=self.prompt(),
            go_on=self._verb if is_complete else "Roll all" if has_dice else "",
            touched=self.touched,
            under_way=self.under_way,
            enter_applies=is_complete and self.may_start and not (self.is_correcting or self.under_way),
            missing=missing.id if missing else "",
        )
