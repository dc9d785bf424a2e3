"""The live battle is the only writer of the game in progress. Each command saves, and then announces a change."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random, SystemRandom

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.actions.undo_request import AskToUndo
from recordsheet.engine.log.entries import REFEREE, Entry
from recordsheet.engine.log.history import History
from recordsheet.engine.log.pending import Pending
from recordsheet.engine.state.battle import Battle
from recordsheet.engine.state.record import kind_of
from recordsheet.files.battle.keeper import BATTLES, Keeper
from recordsheet.files.scripts.forces import named_start
from recordsheet.files.scripts.playback import Playback
from recordsheet.files.scripts.script import Script
from recordsheet.play.games import play_for
from recordsheet.play.session.change import Change
from recordsheet.play.session.order import PlayOrder
from recordsheet.play.session.pending_actions import PendingActions
from recordsheet.play.session.taking_back import line_for_dropping, line_for_undo
from recordsheet.play.session.under_way import UnderWay
from recordsheet.text.errors import Refusal


class LiveBattle:
    """Plays, undoes and saves. The commands on half-finished actions and their dice are in `pending`."""

    def __init__(self, keeper: Keeper, rng: Random | None = None) -> None:
        self.keeper = keeper
        self.history, self.game = keeper.history, keeper.history.game
        self.game_play = play_for(self.game.key)
        self.under_way = UnderWay(self.history)
        self.order = PlayOrder(self.history, self.game_play, self.under_way)
        self.pending = PendingActions(self)
        self.rng = rng or SystemRandom()
        self.listeners: list[Callable[[Change], object]] = []
        self.is_force = False
        """While a force has one side, its title and its file go by that side's name."""

    @classmethod
    def new(cls, history: History, title: str, rng: Random | None = None, folder: str = BATTLES) -> "LiveBattle":
        history.bookmark.table = ""  # A copy of a battle is another battle, with links of its own.
        return cls(Keeper(history, title, folder), rng)

    @classmethod
    def of(cls, script: Script, rng: Random | None = None) -> "LiveBattle":
        return cls.new(script.history_from(named_start(script)), script.title, rng)

    @classmethod
    def open(cls, path: Path, rng: Random | None = None, folder: str = BATTLES) -> "LiveBattle":
        return cls(Keeper.open(path, folder), rng)

    @property
    def battle(self) -> Battle:
        return self.history.battle

    @property
    def budget(self) -> int:
        return self.history.bookmark.budget

    def set_budget(self, budget: int) -> None:
        self.history.bookmark.budget = budget
        self.save()

    # Actions

    def attempt(self, action: Action) -> Draft:
        """Work out an action without changing anything."""
        self.order.check(action)
        return self.history.attempt(action)

    def settle_before(self, action: Action, by: str) -> None:
        """Record any dice that this player has left at a last question, since he is playing on without answering it."""
        while unanswered := self.order.next_to_settle(action, by):
            self.record_pending(*unanswered)

    def record_pending(self, pending: Pending, draft: Draft) -> None:
        with self.transaction(pending.by, pending=pending.id, finished=draft):
            self.history.record(draft, pending.by, pending.given_by.values())
            self.under_way.drop(pending.id)

    def play(self, action: Action, by: str = REFEREE) -> Entry:
        """Play an action that needs no dice."""
        self.settle_before(action, by)
        draft = self.attempt(action)
        with self.transaction(by, finished=draft):
            return self.history.record(draft, by)

    def play_steps(self, script: Script, first: int, end: int) -> None:
        """Play a run of a script's steps, on a battle that stands just before the first of them."""
        playback = Playback(script)
        playback.play_all(but_last=len(script.steps) - first)
        playback.history = self.history
        with self.transaction(REFEREE):
            playback.play_all(but_last=len(script.steps) - end)

    def undo(self, by: str = REFEREE) -> None:
        """Take back this player's half-finished action if that came last, or else the latest revision."""
        if pending := self.history.newest_pending(by):
            self.set_aside(pending, by)
        else:
            self.take_back(by)

    def take_back(self, by: str) -> None:
        """Undo the last entry, and leave alone whatever others have begun since."""
        line = line_for_undo(self.history, by)
        with self.transaction(by):
            self.history.undo_revision()
            if line is not None:
                self.history.bookmark.taken_back.append(line)

    def redo(self, by: str = REFEREE) -> None:
        with self.transaction(by):
            self.history.redo()

    def set_aside(self, pending: Pending, by: str) -> None:
        """Drop a half-finished action in such a way that Redo brings its dice back."""
        with self.transaction(pending.by, pending=pending.id):
            self._log_dropping(pending, by)
            self.history.set_aside(pending)

    def _log_dropping(self, pending: Pending, by: str, *, always: bool = False) -> None:
        if pending.correcting is None and not isinstance(self.game.action(pending.action), AskToUndo):
            with suppress(Refusal):  # Its units have left the battle.
                if line := line_for_dropping(self.history, pending, self.under_way.draft(pending), by, always=always):
                    self.history.bookmark.taken_back.append(line)

    # The file

    def save(self) -> None:
        self.announce(Change(by=REFEREE, rescue=self.keeper.save()))

    def name_table(self, name: str) -> None:
        """Save the name under which the laptop keeps this battle's links."""
        self.history.bookmark.table = name
        self.save()

    def check_file(self) -> None:
        """Make sure that the file still holds this game, and try again if the last save failed."""
        trouble = self.keeper.trouble
        if self.keeper.path is not None or trouble:
            rescue = self.keeper.save()
            if rescue is not None or trouble != self.keeper.trouble:
                self.announce(Change(by=REFEREE, rescue=rescue))

    def save_as(self, path: Path) -> None:
        self.announce(Change(by=REFEREE, rescue=self.keeper.save_as(path)))

    def close(self) -> None:
        self.keeper.close()

    def retitle(self, title: str) -> None:
        if title != self.keeper.title:
            self.keeper.rename(title)
            self.announce(Change(by=REFEREE))

    # Changes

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
        yield
        if self.is_force and len(now := self.battle.sides()) == 1 and now not in (sides, [self.keeper.title]):
            self.keeper.rename(now[0])
        after = self.battle.units
        units = frozenset(key for key in before.keys() | after.keys() if before.get(key) is not after.get(key))
        self.under_way.follow(by, units)
        for request in [each for each in self.history.bookmark.pending if each.action["do"] == kind_of(AskToUndo)]:
            if request.action["revision"] != self.history.bookmark.cursor:
                self.under_way.drop(request.id)
        rescue = self.keeper.save()
        moved = cursor != self.history.bookmark.cursor
        self.announce(Change(by=by, battle=moved, units=units, pending=pending, finished=finished, rescue=rescue))

    def announce(self, change: Change) -> None:
        for listener in list(self.listeners):
            listener(change)
