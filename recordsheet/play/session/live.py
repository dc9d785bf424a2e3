"""The live battle, which is the only writer of the game in progress. Each command saves, then announces a change."""

from pathlib import Path
from random import Random

from recordsheet.engine.actions.action import Action
from recordsheet.engine.log.entries import REFEREE, Entry
from recordsheet.engine.log.history import History
from recordsheet.engine.log.pending import Pending
from recordsheet.files.battle.keeper import BATTLES, Keeper
from recordsheet.files.scripts.forces import named_start
from recordsheet.files.scripts.playback import Playback
from recordsheet.files.scripts.script import Script
from recordsheet.play.session.change import Change
from recordsheet.play.session.pending_actions import PendingActions
from recordsheet.play.session.recorder import Recorder


class LiveBattle(Recorder):
    """Plays, undoes and saves. The commands on half-finished actions and their dice are in `pending`."""

    def __init__(self, keeper: Keeper, rng: Random | None = None) -> None:
        super().__init__(keeper, rng)
        self.pending = PendingActions(self)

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
    def budget(self) -> int:
        return self.history.bookmark.budget

    def set_budget(self, budget: int) -> None:
        self.history.bookmark.budget = budget
        self.save()

    # Actions

    def play(self, action: Action, by: str = REFEREE) -> Entry:
        """Play an action that needs no dice."""
        self.settle_before(action, by)
        draft = self.attempt(action, by)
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

    def redo(self, by: str = REFEREE) -> None:
        with self.transaction(by):
            self.history.redo()

    def reopen(self, pending: Pending, by: str) -> None:
        """Undo the last entry, and put this half-finished action in its place."""
        with self.transaction(by):
            self._undo_entry(by)
            pending_id = self.under_way.begin(self.game.action(pending.action), pending.answers, pending.by)
            self.under_way.update(pending.but(id=pending_id))

    # Steps that the sides take together

    def get_ready(self, action: Action, side: str, by: str) -> None:
        """Note that a side is ready for a step, and take the step if every side now is."""
        is_the_last = self.readiness.awaited(action) in ([], [side]) or self.order.duplicates_of(action)
        if is_the_last:
            self.settle_before(action, by)
            self.attempt(action, by)
        else:
            self.game_play.check(self.battle, action)
        self.readiness.add(side, by, action)
        if is_the_last:
            self.pending.declare(action, by)
        else:
            self.save()

    def withdraw(self, action: Action, side: str) -> None:
        self.readiness.withdraw(side, action)
        self.save()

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
