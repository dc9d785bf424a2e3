"""Keeps a battle or a campaign on the disk, whatever happens to its file."""

import datetime
import hashlib
import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from msgspec import Struct

from recordsheet.engine.log.history import History
from recordsheet.files.battle.copies import copies_of, note_copies
from recordsheet.files.battle.file import BattleFile, Gone, LogFile, Replaced, erase_pictures
from recordsheet.files.battle.kinds import L
from recordsheet.files.battle.pictures import taken_out
from recordsheet.files.disk import cause, clear_leftovers_of, file_name, home, make_folder, unused_path
from recordsheet.text.errors import Refusal

if TYPE_CHECKING:
    from filelock import BaseFileLock

F = TypeVar("F", bound=LogFile[Any])

BATTLES = "battles"
DRAFTS = "drafts"
"""The folder for designs that are being entered, so that a crash loses none of the typing."""
GAME_DRAFT = ".game"
"""The suffix, in that folder, of a game file that is being typed."""
_DATED = re.compile(r"\d{4}-\d\d-\d\d ")


class OpenElsewhere(Refusal):
    """Another window has the battle open."""


class Rescue(Struct, frozen=True):
    """Tells the players what was done about a file that vanished or was replaced."""

    text: str
    other_version: Path | None = None


class FileKeeper(Generic[L, F]):
    """Saves one battle or campaign. A failed save never raises, but leaves its reason in `trouble`."""

    _file_type: type[F]
    _ours = "this game"

    def __init__(self, history: L, title: str, folder: str) -> None:
        self.history = history
        self.title = title
        self.trouble = ""
        self._folder = folder
        self._file: F | None = None
        self._lock: BaseFileLock | None = None

    @classmethod
    def open(cls, path: Path, folder: str = BATTLES) -> Self:
        lock = _locked(path)
        try:
            file = cls._file_type.open(path)
        except BaseException:
            lock.release()
            raise
        clear_leftovers_of(path)
        keeper = cls(file.history, cls._title_at(path, file.history), folder)
        keeper._file, keeper._lock = file, lock
        return keeper

    @staticmethod
    def _title_at(path: Path, history: L) -> str:
        raise NotImplementedError

    def _new_path(self) -> Path:
        raise NotImplementedError

    def _has_our_name(self) -> bool:
        return self.path is not None and self.path.parent == home() / self._folder

    @property
    def path(self) -> Path | None:
        """Give the file's path. A new battle has none until its first save, so looking at a script leaves no file."""
        return self._file.path if self._file else None

    def save(self) -> Rescue | None:
        try:
            rescue = self._save()
        except Refusal as refusal:
            self.trouble = str(refusal)
            return None
        except OSError as error:  # Once a share has dropped, Windows may refuse even to say where a path leads.
            self.trouble = f"{self.path or home()}: it cannot be reached: {cause(error)}."
            return None
        self.trouble = ""
        return rescue

    def save_as(self, path: Path) -> Rescue | None:
        if self.is_at(path):
            rescue = self.save()
            if not self.trouble:
                return rescue
        self._leave_for(path)
        self.trouble = ""
        return None

    def _leave_for(self, path: Path) -> None:
        self._move_to(path)

    def rename(self, title: str) -> None:
        """Change the title, and with it the name of a file that we named. One that the player named stays as it is."""
        self.title, old = title, self.path
        if old is None or not self._has_our_name():
            return
        # The battle stays whole under its old name if the new file cannot be written.
        with suppress(Refusal, OSError):
            self._move_to(self._new_path())
            old.unlink()

    def close(self) -> None:
        self._unlock()

    def hand_over(self) -> None:
        """Close the file and forget it, so that another keeper may write there."""
        self.close()
        self._file = self._lock = None

    def _unlock(self) -> None:
        if self._lock is not None:
            self._lock.release()

    def discard(self) -> None:
        """Delete the file. Another save would make a new one."""
        if self.path is not None:
            with suppress(OSError):
                self.path.unlink()
        self._unlock()
        self._file = self._lock = None

    def _save(self) -> Rescue | None:
        own_folder = home() / self._folder
        if self._file is None:
            self._move_to(self._new_path())
            return None
        path, kind = self._file.path, self._file.kind
        try:
            self._file.save()
        except Gone:
            # Any other folder may be on a drive that is unplugged, so we wait for it rather than make it.
            if path.parent == own_folder:
                make_folder(own_folder)
            self._move_to(path)
            return Rescue(f"{path} had gone, so the whole {kind.noun} has been saved there again.")
        except Replaced:
            self._move_to(unused_path(path.parent, f"{path.stem} (played here)", kind.suffix))
            text = f"Another program changed {path.name}. That version is left as it is, and {self._ours} is saved as"
            return Rescue(f"{text} {self.path}.", other_version=path)
        return None

    def is_at(self, path: Path) -> bool:
        return self.path is not None and _real(self.path) == _real(path)

    def _move_to(self, path: Path) -> None:
        if self.is_at(path):
            self._file = self._file_type.create(path, self.history)
            return
        lock = _locked(path)
        try:
            self._file = self._file_type.create(path, self.history)
        except BaseException:
            lock.release()
            raise
        self._unlock()
        self._lock = lock


class Keeper(FileKeeper[History, BattleFile]):
    """A battle's keeper also sees that a picture which is taken out is erased from every copy."""

    _file_type = BattleFile

    def __init__(self, history: History, title: str, folder: str = BATTLES) -> None:
        super().__init__(history, title, folder)

    @staticmethod
    def _title_at(path: Path, history: History) -> str:
        return _title_of(path, history.bookmark.title)

    def _new_path(self) -> Path:
        self.history.bookmark.title = self.title
        return unused_path(make_folder(home() / self._folder), f"{datetime.date.today()} {self.title}", ".battle")

    def _has_our_name(self) -> bool:
        path = self.path
        return path is not None and path.parent == home() / self._folder and bool(_DATED.match(path.stem))

    def close(self) -> None:
        """Erase the pictures that have been taken out, now that Undo has no more use for them, and free the file."""
        try:
            self._erase_taken_out()
        finally:
            self._unlock()

    def _erase_taken_out(self) -> None:
        """Erase removed pictures from the file and its copies. If that fails, the next close tries again."""
        if self._file is None or not (names := taken_out(self.history)):
            return
        self.save()
        if self._file.old_format is not None:  # It has not been changed, so it is left as it is.
            return
        with suppress(Refusal, OSError):
            self._file.erase(names)
        for copy in copies_of(self._file.path):
            _erase_from(copy, names)

    def _leave_for(self, path: Path) -> None:
        left, is_a_copy = self._file, self._has_our_name()
        self._move_to(path)
        if left is not None and not self.is_at(left.path):
            if is_a_copy:
                note_copies(path, [*copies_of(path), left.path])
            if left.old_format is None and (names := taken_out(self.history)):
                _erase_from(left.path, names)
        self.title = path.stem

    def _move_to(self, path: Path) -> None:
        is_moving, copies = not self.is_at(path), copies_of(self.path) if self.path else []
        super()._move_to(path)
        if is_moving:
            note_copies(path, copies)


def _title_of(path: Path, stored: str) -> str:
    """A battle keeps its title while its file has the name that we gave it, and otherwise takes the file's."""
    date = _DATED.match(path.stem)
    is_ours = date and re.fullmatch(rf"{re.escape(file_name(date[0] + stored))}( \(\d+\))?", path.stem)
    return stored if stored and is_ours else path.stem


def _erase_from(copy: Path, names: Collection[str]) -> None:
    """Erase pictures from a copy of the battle, unless another window has it open."""
    with suppress(Refusal, OSError):
        lock = _locked(copy)
        try:
            erase_pictures(copy, names)
        finally:
            lock.release()


def _real(path: Path) -> Path:
    try:
        return path.resolve()
    except OSError:  # It is on a share that has dropped, which must not stop a save to somewhere else.
        return path.absolute()


def _locked(path: Path) -> "BaseFileLock":
    from filelock import FileLock, Timeout  # It is slow to load, and a battle has no file until it is played.

    # Not beside the battle, so that a battle at rest is one file and its folder may be read-only.
    name = hashlib.sha256(bytes(_real(path))).hexdigest()[:16]
    lock = FileLock(home() / "locks" / f"{name}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise OpenElsewhere(f"{path} is open in another window.") from None
    except OSError:
        pass  # Without a lock, saving still notices a change made by another window.
    return lock
