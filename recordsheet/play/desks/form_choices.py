"""The choices on an open form, and the action that they add up to."""

from collections.abc import Sequence

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.procedure import Draft, Reply
from recordsheet.engine.actions.veil import blips_asked, blips_behind
from recordsheet.engine.dice.requests import Answers, Roll
from recordsheet.engine.log.pending import Pending
from recordsheet.engine.state.battle import Unit
from recordsheet.engine.state.markers import reminders
from recordsheet.engine.state.record import plain
from recordsheet.engine.state.viewer import Viewer
from recordsheet.play.forms.advisor import Advisor
from recordsheet.play.forms.controls import Control, Note, Row, row
from recordsheet.play.session.disclosed import lifted_so_far
from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.owners import answerers
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital, shortened


class FormState:
    """Where a form stands: its pending action, its draft, and any blips that it concerns."""

    def __init__(self, live: LiveBattle, advisor: Advisor, role: str) -> None:
        self._live, self.advisor, self._role = live, advisor, role
        self.pending_id = 0
        self.draft: Draft | None = None
        self.touched = False
        self.overruling = False
        self._problem = ""
        self._retyping: Roll | None = None
        self._nudged = False
        self.rows: Sequence[Row] = ()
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

    # The solo opponent

    @property
    def _needs_recordsheets_part(self) -> bool:
        advisor = self.advisor
        if self.draft is None or advisor.acts_for or not advisor.left_out:
            return False
        return any(side in advisor.left_out for side in advisor.awaited(advisor.whole_battle, self.draft.action))

    @property
    def is_recordsheets_to_answer(self) -> bool:
        """Say whether the solo opponent would answer the first request, if only it knew of the action."""
        if self.draft is None or self.under_way or self.is_correcting:
            return False
        if isinstance(self.draft.request, Roll) and self._live.history.bookmark.player_throws:
            return False
        sides = answerers(self.draft)
        return bool(sides) and set(sides) <= set(self._live.left_to_recordsheet)

    # Blips

    def _meant(self) -> Action | None:
        if self.pending is not None and (self.under_way or self.is_correcting):
            return self._live.game.action(self.pending.action)
        try:
            return self.advisor.action()
        except Refusal:
            return None

    def _actor(self) -> int:
        if not (self.rows and self._live.battle.last_blip):
            return 0
        return self._acting_in(self._meant())

    def _acting_in(self, action: Action | None) -> int:
        chosen = self.advisor.actor()
        return action.parties.actor if action else chosen.id if chosen else 0

    def _blips_asked(self) -> list[Unit]:
        return blips_asked(self.draft, self.draft.request) if self.draft else []

    def _replies_in_sight(self, draft: Draft) -> Sequence[Reply]:
        if not (covered := self.advisor.covered_blips):
            return draft.replies
        return [
            each for each in draft.replies if not any(blip.id in covered for blip in blips_asked(draft, each.request))
        ]

    @property
    def blips_at_work(self) -> list[Unit]:
        """List the blips whose own affair its action is, or whose own dice it is asking for."""
        battle = self.advisor.whole_battle
        if not battle.last_blip:
            return []
        if asked := self._blips_asked():
            return asked
        if action := self._meant():
            return blips_behind(action, battle)
        actor = battle.units.get(self._acting_in(None))
        return [actor] if actor and actor.is_blip else []

    @property
    def covered_actor(self) -> Unit | None:
        """Give a blip that must be uncovered before this form can be used, or read."""
        covered = self.advisor.covered_blips
        return next((unit for unit in self.blips_at_work if unit.id in covered), None) if covered else None

    @property
    def would_lift(self) -> list[Unit]:
        """List the covered blips whose figures its draft has read, before the player has committed to it."""
        return [unit for unit in (self.draft.uncovered if self.draft else ()) if unit.id in self.advisor.covered_blips]


class FormChoices(FormState):
    """Keeps a pending action in step with an advisor's controls. The dice belong to the live battle."""

    # Setting it up

    def ready(self) -> None:
        """Fill in the likeliest next action. Any dice that it had are left with the live battle."""
        self.let_go()
        self.advisor.left_out = self._live.left_to_recordsheet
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
        self.pending_id, self.touched, self.advisor.left_out = pending_id, True, ()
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
            self.advisor.left_out = self._live.left_to_recordsheet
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
            actor = self._actor()
            sees_others = self.advisor.look_with(viewer, lifted_so_far(self._live))
            if sees_others and self.rows and not (self.under_way or self.is_correcting or self._blips_asked()):
                self._begin_again(actor)
            elif sees_others and self.rows:
                self.refresh()
            elif self.rows:
                self._lay_out()

    def _begin_again(self, actor: int) -> None:
        """What was filled in came from a stand-in, or must not stay in view. Only the unit that acts is kept."""
        touched = self.touched
        self.ready()
        if actor in self.advisor.battle.units and actor != self._actor() and self.advisor.take_actor(actor):
            self.touched = touched
            self._declare()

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
            if not (self.under_way or self.is_correcting):
                self.advisor.action()  # While the choices are incomplete, the pending action is an earlier one.
            self._show(self._live.pending.draft(self.pending_id), "")
        except Refusal as refusal:
            self._show(None, capital(str(refusal)))

    def _show(self, draft: Draft | None, problem: str) -> None:
        if self._live.battle.last_blip:
            self.advisor.look_with(self.advisor.viewer, lifted_so_far(self._live))
        self.draft = None  # A step for the whole table may be begun, even if it goes on to ask for a blip's dice.
        if (blip := self.covered_actor) and not (self.under_way or self.is_correcting):
            draft, problem = None, f"{blip.blip_name} is covered, so only {shortened(blip.side)} can play it."
        self.draft, self._problem, self._retyping, self._nudged = draft, problem, None, False
        self._lay_out()

    def _lay_out(self) -> None:
        """Give any form the reminders of the markers on the units that act."""
        advisor, action = self.advisor, self.draft.action if self.draft else None
        actor = advisor.actor()
        acting = action.parties.units if action and not action.parties.table else (actor.id,) if actor else ()
        units = [] if advisor.takes_secrets else [advisor.battle.units[k] for k in acting if k in advisor.battle.units]
        told = [each for unit in units for each in reminders(advisor.battle.house_rules, unit)]
        self.rows = advisor.rows(None if self.covered_actor or self.would_lift else self.draft)
        if told:
            note = Note("reminders", "Reminder", text="\n".join(advisor.narrator.each(told)), tone="warning")
            self.rows = [row(note, boxed=True), *self.rows]

    # Choosing

    def control(self, control_id: str) -> Control:
        for each in self.rows:
            for control in each.controls:
                if control.id == control_id:
                    return control
        raise Refusal("that is no longer on the form.")

    def choose(self, control_id: str, value: object) -> None:
        control = self.control(control_id)
        control.take(value)
        self.advisor.changed(control)
        self.changed()

    def type_in(self, control_id: str, text: str) -> None:
        control = self.control(control_id)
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
