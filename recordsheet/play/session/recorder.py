"""Changes a battle's history, saves it and tells the listeners, for both whole and half-finished actions."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from random import Random, SystemRandom

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.actions.undo_request import AskToUndo
from recordsheet.engine.log.entries import REFEREE
from recordsheet.engine.log.pending import Pending
from recordsheet.engine.log.timetable import first_played
from recordsheet.engine.state.battle import Battle
from recordsheet.engine.state.record import kind_of
from recordsheet.files.battle.keeper import Keeper
from recordsheet.play.games import play_for
from recordsheet.play.session.change import Change
from recordsheet.play.session.order import PlayOrder
from recordsheet.play.session.readiness import Readiness
from recordsheet.play.session.solo_card import Dealing
from recordsheet.play.session.taking_back import line_for_dropping, line_for_undo
from recordsheet.play.session.under_way import UnderWay
from recordsheet.text.errors import Refusal


class Recorder:
    def __init__(self, keeper: Keeper, rng: Random | None = None) -> None:
        self.keeper = keeper
        self.history, self.game = keeper.history, keeper.history.game
        self.game_play = play_for(self.game.key)
        self.under_way = UnderWay(self.history)
        self.order = PlayOrder(self.history, self.game_play, self.under_way)
        self.readiness = Readiness(self.history, self.game_play)
        self.rng = rng or SystemRandom()
        self.listeners: list[Callable[[Change], object]] = []
        self.dealer: Dealing | None = None
        self.is_force = False
        """While a force has one side, its title and its file go by that side's name."""

    @property
    def battle(self) -> Battle:
        return self.history.battle

    @property
    def left_to_recordsheet(self) -> list[str]:
        """List the sides that nobody else need play for now."""
        return [] if self.dealer is not None and self.dealer.is_held else self.battle.solo_sides()

    def attempt(self, action: Action, by: str = REFEREE) -> Draft:
        """Work out an action without changing anything."""
        self.order.check(action, by)
        return self.history.attempt(action)

    def settle_before(self, action: Action, by: str) -> None:
        """Record any dice that this player has left at a last question, since he is playing on without answering it."""
        while unanswered := self.order.next_to_settle(action, by):
            self.record_pending(*unanswered)

    def record_pending(self, pending: Pending, draft: Draft) -> None:
        with self.transaction(pending.by, pending=pending.id, finished=draft):
            self.history.record(draft, pending.by, [*pending.given_by.values(), *pending.agreed_by.values()])
            self.under_way.drop(pending.id)

    def take_back(self, by: str) -> None:
        """Undo the last entry, and leave alone whatever others have begun since."""
        with self.transaction(by):
            self._undo_entry(by)

    def _undo_entry(self, by: str) -> None:
        line = line_for_undo(self.history, by)
        self.history.undo_revision()
        self.history.bookmark.undone_by = by
        if line is not None:
            self.history.note_taken_back(line)

    def set_aside(self, pending: Pending, by: str) -> None:
        """Drop a half-finished action in such a way that Redo brings its dice back."""
        with self.transaction(pending.by, pending=pending.id):
            self._log_dropping(pending, by)
            self.history.set_aside(pending)

    def _log_dropping(self, pending: Pending, by: str, *, always: bool = False) -> None:
        if pending.correcting is None and not isinstance(self.game.action(pending.action), AskToUndo):
            with suppress(Refusal):  # Its units have left the battle.
                if line := line_for_dropping(self.history, pending, self.under_way.draft(pending), by, always=always):
                    self.history.note_taken_back(line)

    @contextmanager
    def transaction(self, by: str, *, pending: int | None = None, finished: Draft | None = None) -> Iterator[None]:
        """Wrap a change to the history: drop what it makes stale, save, and tell the listeners."""
        before, cursor = self.battle.units, self.history.bookmark.cursor
        sides = self.battle.sides() if self.is_force else []
        for duplicate in self.order.duplicates_of(finished.action) if finished else ():
            if duplicate.id != pending:  # Or the next turn would end too, as soon as that one had its answers.
                if duplicate.answers.values:
                    self._log_dropping(duplicate, by, always=True)
                self.under_way.drop(duplicate.id)
        was_played = first_played(self.history) < len(self.history)
        yield
        if not was_played and first_played(self.history) < len(self.history):
            self.history.bookmark.played_on = date.today().isoformat()
        if self.is_force and len(now := self.battle.sides()) == 1 and now not in (sides, [self.keeper.title]):
            self.keeper.rename(now[0])
        after = self.battle.units
        units = frozenset(key for key in before.keys() | after.keys() if before.get(key) is not after.get(key))
        self.under_way.follow(by, units)
        self.readiness.drop_stale()
        for request in [each for each in self.history.bookmark.pending if each.action["do"] == kind_of(AskToUndo)]:
            if request.action["revision"] != self.history.bookmark.cursor:
                self.under_way.drop(request.id)
        rescue = self.keeper.save()
        moved = cursor != self.history.bookmark.cursor
        self.announce(Change(by=by, battle=moved, units=units, pending=pending, finished=finished, rescue=rescue))

    def announce(self, change: Change) -> None:
        for listener in list(self.listeners):
            listener(change)
