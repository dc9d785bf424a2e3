"""Where an open form stands: its pending action, its draft, and any blips that it concerns."""

from collections.abc import Sequence

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.actions.veil import blips_behind
from recordsheet.engine.dice.requests import Answers, Roll
from recordsheet.engine.log.pending import Pending
from recordsheet.engine.state.battle import Unit
from recordsheet.play.forms.advisor import Advisor
from recordsheet.play.forms.controls import Row
from recordsheet.play.session.live import LiveBattle
from recordsheet.text.errors import Refusal


class FormState:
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

    @property
    def blips_at_work(self) -> list[Unit]:
        """List the blips whose own affair its action is."""
        battle = self.advisor.whole_battle
        if not battle.last_blip:
            return []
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
