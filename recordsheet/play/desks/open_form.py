"""A form that a player has open. It carries one action from the first choice to the last die."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import NamedTuple

from msgspec.structs import replace

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.dice.requests import Answers, Request, Roll
from recordsheet.engine.dice.typed_dice import starts_dice
from recordsheet.engine.log.pending import Pending
from recordsheet.engine.state.battle import Battle
from recordsheet.engine.state.record import plain
from recordsheet.engine.state.viewer import Viewer
from recordsheet.play.desks import wording
from recordsheet.play.desks.view import DICE, FormView, Prompt
from recordsheet.play.forms.advisor import Advisor
from recordsheet.play.forms.controls import Control, Row
from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.owners import whose
from recordsheet.play.session.under_way import Ticket, name_of
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Narrator
from recordsheet.text.words import capital, look_up

_NOTHING_CHOSEN = "Nothing is chosen yet. Change something, type the dice, or use Roll this."
OVERTAKEN = "Somebody else has changed one of these units meanwhile. The dice are kept, and count as things now stand."


class OddsQuestion(NamedTuple):
    battle: Battle
    action: Action
    answers: Answers
    """The choices that bear on the odds, and none of the dice."""


class OpenForm:
    """The dice belong to the live battle. This holds only the choices, and what the player is looking at."""

    def __init__(self, live: LiveBattle, advisor: Advisor, role: str) -> None:
        self._live, self.advisor, self._role = live, advisor, role
        self.pending_id = 0
        self.draft: Draft | None = None
        self.touched = False
        self.overruling = False
        self._problem = ""
        self._retyping: Roll | None = None
        self._nudged = False
        self._rows: Sequence[Row] = ()
        self._inserts_at: int | None = None
        """Where a forgotten action is to go. It has no pending until its choices add up to an action."""

    @property
    def pending(self) -> Pending | None:
        return self._live.under_way.get(self.pending_id)

    @property
    def answers(self) -> Answers:
        return self.pending.answers if self.pending else Answers()

    @property
    def under_way(self) -> bool:
        return self.pending is not None and self.pending.has_begun

    @property
    def is_correcting(self) -> bool:
        return self.is_inserting or (self.pending is not None and self.pending.correcting is not None)

    @property
    def is_inserting(self) -> bool:
        if self.pending is None:
            return self._inserts_at is not None
        return self.pending.correcting is not None and self.pending.correcting.how == "insert"

    @property
    def battle(self) -> Battle:
        """Give the battle for the sheets to show, with the damage that the dice so far have done."""
        if self.draft and (self.under_way or self.is_correcting):
            return self.draft.battle
        return self.advisor.whole_battle

    @property
    def sealed(self) -> str:
        """The words that stand for the outcome until the player commits to his choices, or nothing."""
        return "" if self.draft is None or self.under_way or self.is_correcting else self.advisor.sealed()

    @property
    def request(self) -> Request | None:
        if self.sealed:
            return None
        return self._retyping or (self.draft.request if self.draft else None)

    @property
    def narrator(self) -> Narrator:
        return self.advisor.narrator

    @property
    def is_retyping(self) -> bool:
        return self._retyping is not None

    def caret(self) -> str:
        first = self.advisor.first()
        return DICE if self.under_way or first is None else first.key

    # Setting it up

    def ready(self) -> None:
        """Fill in the likeliest next action. Any dice that it had are left with the live battle."""
        self.let_go()
        self.advisor.look_at(self._live.battle)
        self.advisor.ready()
        self.touched = self.overruling = False
        self._declare()

    def ready_to_insert(self, position: int) -> None:
        """Fill in the likeliest action for the battle as it stood before the entry at this position."""
        self._inserts_at = position
        self.advisor.look_at(self._live.history.battle_after(position))
        self.advisor.ready()
        self._declare()

    def load(self, action: Action, answers: Answers) -> None:
        """Show this action. Dice that were thrown for another stay under way."""
        if self.pending is not None and self.pending.action == plain(action):
            self._live.pending.cancel(self.pending_id, self._role)
        self.take_up(self._live.pending.begin(action, answers, self._role))

    def take_up(self, pending_id: int) -> None:
        self.let_go()
        pending = self._live.under_way[pending_id]
        self.pending_id, self.touched = pending_id, True
        self.overruling = self.is_correcting and not self.is_inserting
        self._look_at_battle_for(pending)
        self.advisor.load(self._live.game.action(pending.action))
        self.work_out()

    def refresh(self) -> None:
        """Follow a change in the battle, keeping the choices and the dice."""
        pending = self.pending
        if pending is not None and (self.under_way or self.is_correcting):
            self._look_at_battle_for(pending)
            self.advisor.load(self._live.game.action(pending.action))
            self.work_out()
        else:
            self.advisor.look_at(self._live.battle)
            self.advisor.refresh()
            self._declare()

    def _look_at_battle_for(self, pending: Pending) -> None:
        self.advisor.look_at(
            self._live.under_way.battle_for(pending), self._live.game.parties(pending.action).concerned
        )

    def look_with(self, viewer: Viewer) -> None:
        """Show what this viewer may see, from now on."""
        if viewer != self.advisor.viewer:
            self.advisor.viewer = viewer
            if self._rows:
                self._rows = self.advisor.rows(self.draft)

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

    def put_away(self) -> None:
        if self.advisor.takes_secrets and not self.under_way:
            self.advisor.cover_up()
            self._declare()

    def let_go(self) -> None:
        if not self._live.under_way.is_kept(self.pending_id):
            self._live.under_way.drop(self.pending_id)
        self.pending_id = 0

    def _declare(self) -> None:
        """Tell the live battle what the choices now add up to."""
        try:
            action = self.advisor.action()
        except Refusal as refusal:
            self._show(None, capital(str(refusal)))
            return
        if self.pending is None and self._inserts_at is not None:
            self.pending_id = self._live.pending.insert(self._inserts_at, action, self._role)
        elif self.pending is None:
            self.pending_id = self._live.pending.begin(action, by=self._role)
        else:
            self._live.pending.choose(self.pending_id, action)
        self.work_out()

    def work_out(self) -> None:
        try:
            self._show(self._live.pending.draft(self.pending_id), "")
        except Refusal as refusal:
            self._show(None, capital(str(refusal)))

    def _show(self, draft: Draft | None, problem: str) -> None:
        self.draft, self._problem, self._retyping, self._nudged = draft, problem, None, False
        self._rows = self.advisor.rows(draft)

    # Choosing

    def control(self, key: str) -> Control:
        return look_up(key, {control.key: control for row in self._rows for control in row.controls}, "control")

    def running_on(self, key: str, typed: str) -> str:
        """Give the key of the field that a character goes on to, when it means nothing in this one."""
        for following in self.control(key).runs_on:
            if starts_dice(typed) if following == DICE else self.control(following).starts_with(typed):
                return following
        return ""

    def choose(self, key: str, value: object) -> None:
        control = self.control(key)
        control.take(value)
        self.advisor.changed(control)
        self.changed()

    def type_in(self, key: str, text: str) -> None:
        control = self.control(key)
        control.type_in(text)
        self.advisor.changed(control)
        self.changed()

    def tick(self, place: int) -> None:
        self.advisor.tick(place)
        self.changed()

    def use(self, action: Action) -> None:
        """Take this action's choices, and keep any dice."""
        self.advisor.load(action)
        self.changed()

    def changed(self) -> None:
        self.touch()
        self._declare()

    def touch(self) -> None:
        self.touched, self._nudged = True, False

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
        else:
            self._live.pending.roll(ticket, finishes=not self.overruling)

    def go_on(self) -> None:
        """Roll all that is left, or apply the action if nothing is."""
        if self.draft is None:
            return
        self.touch()
        if self.sealed:
            self._live.pending.commit(self.pending_id)
        elif self.draft.request is None:
            self._live.pending.finish(self.pending_id)
        else:
            self._live.pending.roll_all(self.pending_id)

    def enter(self) -> None:
        """Do what Enter does with nothing typed."""
        ticket = self.prompt().ticket
        if self.advisor.needs_a_touch and not self.touched:
            self._nudged = True
        elif ticket is None:
            self.go_on()
        else:
            self.roll(ticket)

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
        if self.draft is None or battle.house_rules.hide_odds or self.advisor.hidden_units() or self.sealed:
            return None
        # An answer about the whole action has a plain key. Of the rest, only where a shot lands is chosen beforehand.
        choices = {key: value for key, value in given.items() if ":" not in key or key.startswith("location:")}
        return OddsQuestion(battle, self.draft.action, Answers(values=choices))

    def prompt(self) -> Prompt:
        if self.draft is None:
            return Prompt("Nothing to play" if self.advisor.battle.is_over else "Not ready yet", self._problem)
        if self._retyping is not None:
            return wording.asking_again(self.pending_id, self._retyping, self.answers, self.narrator)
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
        draft, missing = self.draft, self.advisor.missing()
        is_complete = draft is not None and (draft.request is None or bool(self.sealed))
        draft = None if self.sealed else draft
        has_dice = draft is not None and isinstance(draft.request, Roll)
        trail = wording.trail_of(
            draft.replies if draft else [], self.answers, self.narrator, choices=True, results=self.overruling
        )
        overtaken = [OVERTAKEN] if self.pending and self.pending.overtaken else []
        may_start = self.touched or not self.advisor.needs_a_touch
        return FormView(
            title=self.advisor.title,
            correcting=heading,
            rows=[replace(row, controls=[copy(control) for control in row.controls]) for row in self._rows],
            warnings=[*overtaken, *self.narrator.each(draft.warnings if draft else ())],
            trail=trail,
            summary=self.advisor.summary(draft) if draft and may_start else "",
            needs=self.advisor.needs(draft) if draft and may_start else "",
            overruling=self.overruling,
            note=self.answers.note,
            prompt=self.prompt(),
            go_on=self._verb if is_complete else "Roll all" if has_dice else "",
            touched=self.touched,
            under_way=self.under_way,
            enter_applies=is_complete and may_start and not (self.is_correcting or self.under_way),
            missing=missing.key if missing else "",
        )
