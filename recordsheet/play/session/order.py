"""Rules that keep entries in the order in which their dice were thrown."""

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.edits import sets_up
from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.dice.requests import Roll
from recordsheet.engine.log.entries import REFEREE, maker
from recordsheet.engine.log.history import History
from recordsheet.engine.log.pending import Pending
from recordsheet.engine.state.record import kind_of, plain
from recordsheet.engine.state.viewer import PUBLIC, ViewerNarrator
from recordsheet.play.games import GamePlay
from recordsheet.play.session.owners import acting_side, answerers, whose
from recordsheet.play.session.under_way import UnderWay
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import say


class StillUnderWay(Refusal):
    """Refuses an action because of a half-finished one."""

    def __init__(self, pending_id: int, message: str) -> None:
        super().__init__(message)
        self.pending_id = pending_id


class PlayOrder:
    """Says how a new action stands to the half-finished ones. It changes nothing."""

    def __init__(self, history: History, play: GamePlay, under_way: UnderWay) -> None:
        self._history, self._play, self._under_way = history, play, under_way

    def check(self, action: Action, by: str) -> None:
        """Refuse an action that would be recorded ahead of dice that come before it."""
        self._play.check(self._history.battle, action)
        duplicates = self.duplicates_of(action)
        others = [pending for pending in self._actions_under_way() if pending not in duplicates]
        closes = self._closes_a_step(action)
        plays_on = closes or (action.parties.actor and not sets_up(plain(action)))
        # An action that is already under way may finish, or the two would wait for each other.
        if plays_on and all(pending.action != plain(action) for pending in others):
            for pending in others:
                if (sides := self._holding_up(pending)) and not self._skips_question(pending, action, by):
                    raise StillUnderWay(
                        pending.id,
                        f'{sides} must first answer "{self._question_of(pending)}", in what {maker(pending.by)} began. '
                        "Finish or cancel that.",
                    )
        for pending in others if closes else ():
            if not sets_up(pending.action) and (form := self._play.advisor_making(pending.action["do"])):
                raise StillUnderWay(
                    pending.id,
                    f"dice are still under way in {form.title}, begun by {maker(pending.by)}. "
                    "Finish or cancel that first.",
                )

    def _question_of(self, pending: Pending) -> str:
        """Word what a half-finished action asks for, with no side's secrets, since anybody may be refused."""
        request = self._under_way.draft(pending).request
        narrator = ViewerNarrator(self._history.battle, PUBLIC, hidden_unit=say("a hidden reserve"))
        return narrator.words(request.title) if request else ""

    def _closes_a_step(self, action: Action) -> bool:
        return isinstance(action, (*self._play.ends_turn, *self._play.ends_step))

    def _holding_up(self, pending: Pending) -> str:
        """Name who must answer a half-finished action before play goes on, or nobody if play need not wait.

        Play waits for the start of an activation, and for the end of a turn once it has dice. In a game of
        activations it also waits for dice that lack only a last question.
        """
        action = self._history.game.action(pending.action)
        if self.awaited(pending) or not (self._play.ends_step or self._closes_a_step(action)):
            return ""
        try:
            draft = self._under_way.draft(pending)
        except Refusal:  # Its units have left the battle.
            return ""
        has_dice = any(isinstance(reply.request, Roll) for reply in draft.replies)
        holds = (
            isinstance(action, self._play.ends_step)
            or (isinstance(action, self._play.ends_turn) and has_dice)
            or self._under_way.by_default(pending)
        )
        return (whose(draft) or "somebody") if holds and draft.request is not None else ""

    def awaited(self, pending: Pending) -> list[str]:
        """List the sides that have yet to add their part of an action. The laptop waits only for Recordsheet."""
        advisor = self._play.advisor_making(pending.action["do"])
        if advisor is None or not pending.declared or pending.answers.values:
            return []
        battle = self._history.battle
        sides = advisor.awaited(battle, self._history.game.action(pending.action))
        return [side for side in sides if pending.by != REFEREE or battle.scenario.side(side).solo]

    def duplicates_of(self, action: Action) -> list[Pending]:
        """List the half-finished actions that do the same thing for the whole table, such as ending the turn."""
        if not action.parties.table:
            return []
        ends_turn = self._play.ends_turn
        kinds = {kind_of(kind) for kind in (ends_turn if isinstance(action, ends_turn) else [type(action)])}
        return [pending for pending in self._actions_under_way() if pending.action["do"] in kinds]

    def repeats_of(self, action: Action) -> list[Pending]:
        """List the half-finished actions that are this very one."""
        return [pending for pending in self._actions_under_way() if pending.action == plain(action)]

    def next_to_settle(self, action: Action, by: str) -> tuple[Pending, Draft] | None:
        """Find an action whose last question this player skips by playing on, and complete it with the default."""
        for pending in self._actions_under_way():
            if draft := self._skips_question(pending, action, by):
                return pending, draft
        return None

    def _skips_question(self, pending: Pending, action: Action, by: str) -> Draft | None:
        """Give a half-finished action as completed by default, if its last question is this player's own."""
        if (
            sets_up(plain(action))
            or pending.action == plain(action)
            or not (draft := self._under_way.by_default(pending))
        ):
            return None
        battle = self._history.battle
        sides = set(self._play.sides_for(battle, action) or [acting_side(battle, action)])
        is_his = by == pending.by == REFEREE or sides.intersection(answerers(self._under_way.draft(pending)))
        return draft if is_his else None

    def _actions_under_way(self) -> list[Pending]:
        return [pending for pending in self._history.bookmark.pending if pending.correcting is None]
