"""The battle in the window. Every change goes through here, and is in its file before the window shows it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from recordsheet.engine.battle import Action
from recordsheet.engine.corrections import Correction
from recordsheet.engine.entries import Entry, Unfinished, plain
from recordsheet.engine.history import History
from recordsheet.engine.procedure import Draft
from recordsheet.engine.requests import Answers
from recordsheet.files.battle.keeper import BATTLES, Keeper, Rescue


class OpenBattle(QObject):
    changed = Signal()
    saved = Signal()
    """After every try at saving. `trouble` says why it failed."""
    rescued = Signal(object)

    def __init__(self, history: History, title: str, folder: str = BATTLES) -> None:
        super().__init__()
        self.history, self.game = history, history.game
        self.keeper = Keeper(history, title, folder)

    @classmethod
    def from_file(cls, path: Path, folder: str = BATTLES) -> "OpenBattle":
        keeper = Keeper.open(path, folder)
        opened = cls(keeper.history, keeper.title)
        opened.keeper = keeper
        return opened

    @property
    def title(self) -> str:
        return self.keeper.title

    @property
    def trouble(self) -> str:
        return self.keeper.trouble

    @property
    def path(self) -> Path | None:
        return self.keeper.path

    def retitle(self, title: str) -> None:
        """For the window and for printing. The file keeps its name."""
        self.keeper.title = title
        self.saved.emit()

    @property
    def battle(self) -> Any:
        return self.history.battle

    def play(self, action: Action) -> Entry:
        return self.record(self.history.attempt(action))

    def record(self, draft: Draft[Any]) -> Entry:
        entry = self.history.record(draft)
        self.announce()
        return entry

    def correct(self, correction: Correction) -> None:
        correction.commit()
        self.announce()

    def undo(self) -> None:
        self.history.undo()
        self.announce()

    def redo(self) -> None:
        self.history.redo()
        self.announce()

    def announce(self) -> None:
        self.save()
        self.changed.emit()

    def keep_unfinished(self, action: Action, answers: Answers, in_place_of: Sequence[str] = ()) -> None:
        """With no answers there is nothing to keep, and any that were kept for those kinds of action go."""
        unfinished, stored = self.history.bookmark.unfinished, plain(action)
        replaced = [unfinished.pop(kind) for kind in in_place_of if kind in unfinished]
        if answers.values:
            unfinished[stored["do"]] = Unfinished(action=stored, answers=answers)
        if answers.values or replaced:
            self.save()

    def set_aside(self, kind: str) -> None:
        if kind in self.history.bookmark.unfinished:
            self.history.set_aside(kind)
            self.announce()

    def save(self) -> None:
        self._tell(self.keeper.save())

    def _tell(self, rescue: Rescue | None) -> None:
        self.saved.emit()
        if rescue is not None:
            self.rescued.emit(rescue)

    def check_file(self) -> None:
        """Make sure that the file still holds this game, and try again if the last save failed."""
        if self.path is not None or self.trouble:
            self.save()

    def save_as(self, path: Path) -> None:
        self._tell(self.keeper.save_as(path))

    def close(self) -> None:
        self.keeper.close()

    def discard(self) -> None:
        self.keeper.discard()
