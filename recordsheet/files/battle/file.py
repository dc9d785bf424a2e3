"""A .battle or a .campaign, each an SQLite database: opening it, upgrading it, and saving all or nothing."""

import os
import shutil
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, ClassVar, Generic, Self

import msgspec

from recordsheet.engine.actions.photos import ERASED
from recordsheet.engine.log.history import History
from recordsheet.files.battle.copies import OLDER_FORMATS
from recordsheet.files.battle.database import connect
from recordsheet.files.battle.journal import journal_of, settle_journal
from recordsheet.files.battle.kinds import APPLICATION_IDS, BATTLE, Kind, L
from recordsheet.files.battle.migrations import FORMAT
from recordsheet.files.battle.pictures import erasing, put_pictures, taken_out
from recordsheet.files.battle.restoring import Damaged, Logged, rows_of, rows_since
from recordsheet.files.battle.rows import (
    BOOKMARK,
    TABLES,
    Checksums,
    Rows,
    ends_as,
    make_tables,
    put_rows,
    read_rows,
)
from recordsheet.files.disk import (
    HELD_FILE_ADVICE,
    Stamp,
    cause,
    clear_leftovers,
    read_bytes,
    replacing,
    stamp,
    unused_path,
)
from recordsheet.text.errors import Refusal, at

LARGEST_BATTLE = 2**29

_SQLITE = b"SQLite format 3\x00"
_IN_USE = "another program is using it. Close it there and try again"
_WHY_NOT_WRITTEN = {
    "FULL": "the disk is full",
    "READONLY": f"it is read-only{HELD_FILE_ADVICE}",
    "BUSY": _IN_USE,
    "CANTOPEN": f"its folder is read-only or has gone{HELD_FILE_ADVICE}",
    "IOERR": "the disk is full, has failed or cannot be reached",
}


class Gone(Refusal):
    """The file that we were saving to is no longer there."""


class Replaced(Refusal):
    """The file no longer holds what we last saved in it."""


def is_battle(path: Path) -> bool:
    return read_bytes(path, len(_SQLITE), only_start=True) == _SQLITE


def is_campaign(path: Path) -> bool:
    """Go by what the file holds, and by its name only if that says nothing."""
    noun = _noun_of(read_bytes(path, 100, only_start=True))
    return noun == "campaign" if noun else path.suffix.lower() == ".campaign"


class LogFile(Generic[L]):
    """A battle or a campaign and its file, which each `save` brings up to date.

    No connection is held between saves, so each one goes to whatever file has the name at that moment.
    """

    kind: ClassVar[Kind[Any]]

    def __init__(self, path: Path, history: L, on_disk: Checksums, seen: Stamp | None) -> None:
        self.path = path
        self.history = history
        self.old_format: int | None = None
        """The format of a file that was migrated in memory. It is left as it is until the battle changes."""
        self._on_disk = on_disk
        self._pictures_on_disk = dict(history.pictures)
        self._has_damaged_picture = False
        self._seen = seen
        self._saved = _progress(history)

    @classmethod
    def create(cls, path: Path, history: L) -> Self:
        cls.refuse_to_overwrite_the_unreadable(path)
        return cls(path, history, _write_whole(path, rows_of(history), cls.kind), stamp(path))

    @classmethod
    def refuse_to_overwrite_the_unreadable(cls, path: Path) -> None:
        if stamp(path) and path.is_file() and path.stat().st_size:
            try:
                cls.open(path)
            except Refusal as refusal:
                # It may be a damaged battle, or a newer one, and either is somebody's game.
                raise Refusal(f"{refusal} It is not overwritten: choose another name.") from None

    @classmethod
    def open(cls, path: Path) -> Self:
        clear_leftovers()
        seen = stamp(path)
        stored_format, rows = _read(path, cls.kind)
        try:
            current = cls.kind.up_to_date(rows, stored_format)
            file = cls(path, cls.kind.restore(current), rows.checksums(), seen)
        except Damaged as damage:
            damage.args = (f"{path}: {damage}",)
            raise
        except Refusal as refusal:
            raise Refusal(f"{path}: {refusal}") from None
        if current is not rows:
            file.old_format = stored_format
        file._pictures_on_disk = rows.pictures.whole
        file._has_damaged_picture = rows.pictures.is_damaged
        return file

    def save(self) -> None:
        """Write whatever has changed. Once this returns, the file on the disk holds the battle."""
        self._check_it_is_ours()
        progress = _progress(self.history)
        if progress == self._saved:
            return
        if self.old_format is not None:
            self._write_anew(self.path.parent / OLDER_FORMATS, f"format {self.old_format}")
        elif self._has_damaged_picture:  # SQLite cannot be trusted to add to a file with a broken page.
            self._write_anew(self.path.parent, "damaged")
        else:
            self._add_rows()
        self._pictures_on_disk = dict(self.history.pictures)
        self._saved, self._seen = progress, stamp(self.path)

    def _check_it_is_ours(self) -> None:
        now = stamp(self.path)
        if now is None:
            raise Gone(f"{self.path}: the file or its folder has gone.")
        if now == self._seen:
            return
        # A backup program or a change of permissions also moves the stamp, so the rows decide.
        try:
            rows = _read(self.path, self.kind)[1]
            is_ours = rows.checksums() == self._on_disk and rows.pictures.whole == self._pictures_on_disk
        except (Damaged, _OtherFormat):
            is_ours = False
        if not is_ours:
            raise self._replaced()
        self._seen = now

    def _replaced(self) -> Replaced:
        return Replaced(f"{self.path}: another program has changed or replaced it.")

    def _add_rows(self) -> None:
        entries, revisions = len(self._on_disk["entries"]), len(self._on_disk["revisions"])
        new = rows_since(self.history, entries, revisions)
        kept = self._pictures_on_disk
        pictures = {name: body for name, body in self.history.pictures.items() if kept.get(name) != body}
        with _writing(self.path):
            settle_journal(self.path, self.kind)
        with _writing(self.path), closing(connect(self.path, "mode=rw")) as connection, _transaction(connection):
            # A stamp can be too coarse to show a change made in the same moment as our last save.
            if not ends_as(connection, self._on_disk):
                raise self._replaced()
            put_rows(connection, "entries", new.entries, after=entries)
            put_rows(connection, "revisions", new.revisions, after=revisions)
            put_rows(connection, "battle", new.battle, after=BOOKMARK)
            put_pictures(connection, pictures)
        added = new.checksums()
        self._on_disk["entries"] += added["entries"]
        self._on_disk["revisions"] += added["revisions"]
        self._on_disk["battle"][BOOKMARK:] = added["battle"]

    def _write_anew(self, backups: Path, why: str) -> None:
        """Keep a copy of the file as it is in this folder, and then write the whole battle in its place."""
        _refuse_read_only(self.path)
        with _writing(self.path):
            backups.mkdir(exist_ok=True)
            with replacing(unused_path(backups, f"{self.path.stem} ({why})", self.kind.suffix)) as partial:
                shutil.copy2(self.path, partial)
        self._on_disk = _write_whole(self.path, rows_of(self.history), self.kind)
        self.old_format, self._has_damaged_picture = None, False


class BattleFile(LogFile[History]):
    kind = BATTLE

    def erase(self, names: Collection[str]) -> None:
        """Erase these pictures from the battle for good, and save it."""
        self.save()
        pictures = erasing(self.history.pictures, names)
        if pictures == self.history.pictures:
            return
        rows = rows_of(self.history)
        rows.pictures.whole = pictures
        _refuse_read_only(self.path)
        self._on_disk = _write_whole(self.path, rows, BATTLE)
        self.history.pictures, self._pictures_on_disk = pictures, dict(pictures)
        self._saved, self._seen, self._has_damaged_picture = _progress(self.history), stamp(self.path), False


def read_battle(path: Path) -> History:
    return BattleFile.open(path).history


def write_battle(path: Path, history: History) -> None:
    """Write a battle that is not kept open, and so has no use for the pictures that were taken out of it."""
    BattleFile.refuse_to_overwrite_the_unreadable(path)
    rows = rows_of(history)
    rows.pictures.whole = erasing(history.pictures, taken_out(history))
    _write_whole(path, rows, BATTLE)


def erase_pictures(path: Path, names: Collection[str]) -> None:
    """Erase pictures from a copy of a battle. It keeps its format and its rows, so whatever opened it still does."""
    stored_format, rows = _read(path, BATTLE)
    found = [name for name, picture in rows.pictures.whole.items() if name in names and picture != ERASED]
    if rows.pictures.is_damaged:  # What is left of a damaged picture may be most of one of these.
        found += [name for name in names if name not in rows.pictures.whole]
    if found and not rows.faults:  # Writing it anew would lose the rows after a fault.
        _refuse_read_only(path)
        rows.pictures.whole = erasing(rows.pictures.whole, found)
        _write_whole(path, rows, BATTLE, stored_format)


def _refuse_read_only(path: Path) -> None:
    if not os.access(path, os.W_OK):
        raise Refusal(f"{path}: it cannot be written: {_WHY_NOT_WRITTEN['READONLY']}.")


def _write_whole(path: Path, rows: Rows, kind: Kind[Any], stored_format: int = FORMAT) -> Checksums:
    """Write a new file in this path's place, so that nothing is left in it of what the old one held."""
    with _writing(path), replacing(path) as partial, closing(connect(partial, "mode=rw")) as connection:
        connection.execute("PRAGMA journal_mode = OFF")  # A failure throws the whole file away.
        with _transaction(connection):
            connection.execute(f"PRAGMA application_id = {APPLICATION_IDS[kind.noun]}")
            connection.execute(f"PRAGMA user_version = {stored_format}")
            make_tables(connection)
            for table in TABLES:
                put_rows(connection, table, getattr(rows, table))
            put_pictures(connection, rows.pictures.whole)
        journal_of(path).unlink(missing_ok=True)  # One left by a crash belongs to the old file.
    return rows.checksums()


def _read(path: Path, kind: Kind[Any]) -> tuple[int, Rows]:
    stored_format = _format_of(path, kind)
    try:
        settle_journal(path, kind)
        with closing(connect(path, "mode=ro")) as connection:
            rows = read_rows(connection)
    except OSError as error:
        raise Refusal(f"{path}: the journal that a crash left beside it cannot be cleared: {cause(error)}.") from None
    except sqlite3.OperationalError as error:
        raise Refusal(f"{path}: it cannot be opened: {_IN_USE if _kind_of(error) == 'BUSY' else error}.") from None
    except (sqlite3.DatabaseError, ValueError) as error:
        raise Damaged(f"{path}: the {kind.noun} is damaged, and none of it can be read ({error}).") from None
    if rows is None:
        raise Damaged(f"{path}: the {kind.noun} is damaged: its tables are not those of a {kind.noun}.")
    return stored_format, rows


class _OtherFormat(Refusal):
    """The file is not a battle that this Recordsheet can read."""


def _noun_of(header: bytes) -> str:
    nouns = {number: noun for noun, number in APPLICATION_IDS.items()}
    return nouns.get(int.from_bytes(header[68:72]), "") if header.startswith(_SQLITE) else ""


def _format_of(path: Path, kind: Kind[Any]) -> int:
    # From the header alone, so that a file which is not ours is never opened as a database.
    with at(str(path)):
        header = read_bytes(path, 100, only_start=True)
    number = int.from_bytes(header[60:64])
    if not (noun := _noun_of(header)):
        raise _OtherFormat(f"{path}: this is not a Recordsheet {kind.noun}, or the start of it is damaged.")
    if noun != kind.noun:
        raise _OtherFormat(f"{path}: this is a {noun}, and not a {kind.noun}.")
    if path.stat().st_size > LARGEST_BATTLE:
        raise _OtherFormat(f"{path}: the file is too large: the most is {LARGEST_BATTLE // 2**20} MiB.")
    if number > FORMAT:
        raise _OtherFormat(
            f"{path}: the {noun} is in format {number}, from a newer Recordsheet. This one reads format {FORMAT}."
        )
    if number not in kind.formats:
        raise _OtherFormat(f"{path}: there is no {noun} format {number}.")
    return number


@contextmanager
def _transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    try:
        yield
        connection.execute("COMMIT")
    finally:
        if connection.in_transaction:
            connection.execute("ROLLBACK")


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise Refusal(f"{path}: it cannot be written: {_WHY_NOT_WRITTEN.get(_kind_of(error), error)}.") from None
    except OSError as error:
        raise Refusal(f"{path}: it cannot be written: {cause(error)}.") from None


def _kind_of(error: sqlite3.Error) -> str:
    """Give the middle word of a name such as SQLITE_IOERR_WRITE."""
    return getattr(error, "sqlite_errorname", "_").split("_")[1]


def _progress(history: Logged) -> tuple[int, int, int, bytes]:
    return (
        len(history.all_entries),
        len(history.revisions),
        len(history.pictures),
        msgspec.json.encode(history.bookmark),
    )
