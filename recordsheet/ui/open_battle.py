"""The battle in the window. Every change goes through here, and is in its file before the window shows it."""

import datetime
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLockFile, QObject, Signal

from recordsheet.engine.battle import Action
from recordsheet.engine.corrections import Correction
from recordsheet.engine.entries import Entry, Unfinished, plain
from recordsheet.engine.errors import Refusal
from recordsheet.engine.history import History
from recordsheet.engine.procedure import Draft
from recordsheet.engine.requests import Answers
from recordsheet.files.battle_file import BattleFile
from recordsheet.files.disk import home, make_folder, unused_path

DRAFTS = "drafts"
"""The folder for designs that are being entered, so that a crash loses none of the typing."""


class OpenElsewhere(Refusal):
    pass


def _lock(path: Path) -> QLockFile:
    # Not beside the battle, so that a battle at rest is one file and its folder may be read-only.
    folder = home() / "locks"
    lock = QLockFile(str(folder / f"{zlib.crc32(bytes(path.resolve())):08x}"))
    lock.setStaleLockTime(0)
    try:
        make_folder(folder)
    except Refusal:
        return lock  # Saving still notices a change made by another window.
    if not lock.tryLock(0) and lock.error() == QLockFile.LockError.LockFailedError:
        # A power cut can leave the file empty, and so never stale. Qt removes it only if no program holds it.
        lock.removeStaleLockFile()
        if not lock.tryLock(0):
            raise OpenElsewhere(f"{path} is open in another window.")
    return lock


class OpenBattle(QObject):
    changed = Signal()
    saved = Signal()
    """After every try at saving. `trouble` says why it failed."""

    def __init__(self, history: History[Any], title: str, folder: str = "battles") -> None:
        super().__init__()
        self.history, self.game = history, history.game
        self.title = title
        self._folder = folder
        self.trouble = ""
        self._file: BattleFile | None = None
        self._lock: QLockFile | None = None

    def retitle(self, title: str) -> None:
        """For the window and for printing. The file keeps its name."""
        self.title = title
        self.saved.emit()

    @classmethod
    def from_file(cls, path: Path, folder: str = "battles") -> "OpenBattle":
        lock = _lock(path)
        try:
            file = BattleFile.open(path)
        except Refusal:
            lock.unlock()
            raise
        opened = cls(file.history, path.stem, folder)
        opened._file, opened._lock = file, lock
        return opened

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    @property
    def battle(self) -> Any:
        return self.history.battle

    def play(self, action: Action) -> Entry:
        return self.record(self.history.attempt(action))

    def record(self, draft: Draft[Any]) -> Entry:
        entry = self.history.record(draft)
        self.announce()
        return entry

    def correct(self, correction: Correction[Any]) -> None:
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
        """A new battle gets its file at its first change, so that merely looking at a script leaves nothing behind."""
        try:
            if self._file is None:
                name = f"{datetime.date.today()} {self.title}"
                self._move_to(unused_path(make_folder(home() / self._folder), name, ".battle"))
            else:
                self._file.save()
            self.trouble = ""
        except Refusal as refusal:
            self.trouble = str(refusal)
        self.saved.emit()

    def save_as(self, path: Path) -> None:
        self._move_to(path)
        self.title, self.trouble = path.stem, ""
        self.saved.emit()

    def close(self) -> None:
        if self._file is not None:
            self._file.close()
        if self._lock is not None:
            self._lock.unlock()

    def discard(self) -> None:
        """Delete its file. Another change would make a new one."""
        path = self.path
        self.close()
        self._file = self._lock = None
        if path is not None:
            with suppress(OSError):
                path.unlink()

    def _move_to(self, path: Path) -> None:
        same = self.path is not None and self.path.resolve() == path.resolve()
        if same and path.exists() and not self.trouble:
            return
        lock = self._lock if same and self._lock else _lock(path)
        try:
            file = BattleFile.create(path, self.history)
        except Refusal:
            if not same:
                lock.unlock()
            raise
        if same:
            self._lock = None
        self.close()
        self._file, self._lock = file, lock
