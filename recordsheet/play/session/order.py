"""Rules that keep entries in the order in which their dice were thrown."""

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.edits import sets_up
from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.log.entries import REFEREE, maker
from recordsheet.engine.log.history import History
from recordsheet.engine.log.pending import Pending
from recordsheet.engine.state.record import kind_of, plain
from recordsheet.play.games import GamePlay
from recordsheet.play.session.owners import acting_side, answerers
from recordsheet.play.session.under_way import UnderWay
from recordsheet.text.errors import Refusal


class StillUnderWay(Refusal):
    """Refuses an action because of a half-finished one."""

    def __init__(self, pending_id: int, message: str) -> None:
        super().__init__(message)
        self.pending_id = pending_id


class PlayOrder:
    """Says how a new action stands to the half-finished ones. It changes nothing."""

    def __init__(self, history: History, play: GamePlay, under_way: UnderWay) -> None:
        self._history, self._play, self._under_way = history, play, under_way

    def check(self, action: Action) -> None:
        """Refuse to close a turn or an activation while dice are under way, since they would land in the next."""
        play = self._play
        play.check(self._history.battle, action)
        if not isinstance(action, (*play.ends_turn, *play.ends_step)):
            return
        duplicates = self.duplicates_of(action)
        for pending in self._actions_under_way():
            if (form := play.form_making(pending.action["do"])) and pending not in duplicates:
                raise StillUnderWay(
                    pending.id,
                    f"dice are still under way in {form}, begun by {maker(pending.by)}. Finish or cancel that first.",
                )

    def duplicates_of(self, action: Action) -> list[Pending]:
        """List the half-finished actions that do the same thing for the whole table, such as ending the turn."""
        if not action.parties.table:
            return []
        ends_turn = self._play.ends_turn
        kinds = {kind_of(kind) for kind in (ends_turn if isinstance(action, ends_turn) else [type(action)])}
        return [pending for pending in self._actions_under_way() if pending.action["do"] in kinds]

    def next_to_settle(self, action: Action, by: str) -> tuple[Pending, Draft] | None:
        """Find an action whose last question this player skips by playing on, and complete it with the default."""
        if sets_up(plain(action)):
            return None
        battle = self._history.battle
        sides = set(self._play.sides_for(battle, action) or [acting_side(battle, action)])
        for pending in self._actions_under_way():
            if pending.action == plain(action) or (draft := self._under_way.by_default(pending)) is None:
                continue
            if by == pending.by == REFEREE or sides.intersection(answerers(self._under_way.draft(pending))):
                return pending, draft
        return None

    def _actions_under_way(self) -> list[Pending]:
        return [pending for pending in self._history.bookmark.pending if pending.correcting is None]
