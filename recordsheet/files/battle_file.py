"""The .battle file, an SQLite database: opening it, upgrading it, and saving all or nothing."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import msgspec

from recordsheet.engine.collector import collector_paused
from recordsheet.engine.errors import Refusal, at
from recordsheet.engine.history import History
from recordsheet.files.battle_tables import Damaged, add_rows, read_tables, write_tables
from recordsheet.files.disk import cause, read_bytes, replacing, unused_path

APPLICATION_ID = int.from_bytes(b"RcSh")
VERSION = 1
LARGEST_BATTLE = 2**29

MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {}
"""By the version that each one upgrades from."""

_SQLITE = b"SQLite format 3\x00"


def is_battle(path: Path) -> bool:
    return read_bytes(path, len(_SQLITE), only_start=True) == _SQLITE


class BattleFile:
    """An open battle, which each `save` brings up to date."""

    def __init__(self, path: Path, history: History[Any]) -> None:
        self.path = path
        self.history = history
        self._saved = _progress(history)
        self._connection = _connect(path)
        self._changes_seen = self._changes_by_others()

    @classmethod
    def create(cls, path: Path, history: History[Any]) -> "BattleFile":
        write_battle(path, history)
        return cls(path, history)

    @classmethod
    def open(cls, path: Path) -> "BattleFile":
        return cls(path, read_battle(path, upgrade=True))

    def save(self) -> None:
        progress = _progress(self.history)
        if progress == self._saved:
            return
        with _writing(self.path):
            if not self.path.exists():
                raise Refusal(f"{self.path}: the file or its folder has gone.")
            with _transaction(self._connection):
                if self._changes_by_others() != self._changes_seen:
                    raise Refusal(f"{self.path}: another window has changed it.")
                add_rows(self._connection, self.history, *self._saved[:2])
        self._saved = progress

    def close(self) -> None:
        self._connection.close()

    def _changes_by_others(self) -> int:
        return int(self._connection.execute("PRAGMA data_version").fetchone()[0])


def write_battle(path: Path, history: History[Any]) -> None:
    if path.is_file() and path.stat().st_size:
        try:
            read_battle(path)
        except Refusal as refusal:
            # It may be a damaged battle, or a newer one, and either is somebody's game.
            raise Refusal(f"{refusal} It is not overwritten: choose another name.") from None
    with _writing(path), replacing(path) as partial, closing(_connect(partial)) as connection:
        connection.execute("PRAGMA journal_mode = OFF")  # A failure throws the whole file away.
        with _transaction(connection):
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {VERSION}")
            write_tables(connection, history)
        # A journal left by a crash belongs to the old file, and would be played back into this one.
        Path(f"{path}-journal").unlink(missing_ok=True)


def read_battle(path: Path, *, upgrade: bool = False) -> History[Any]:
    """With `upgrade`, an older file is brought up to date after a backup. Without, it is left as it is."""
    with at(str(path)):
        version = _version(path)
    try:
        with closing(_connect(path)) as connection, collector_paused():
            if version == VERSION:
                return read_tables(connection, path)
            with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
                connection.backup(copy)
                for step in range(version, VERSION):
                    MIGRATIONS[step](copy)
                history = read_tables(copy, path)
    except sqlite3.OperationalError as error:
        raise Refusal(f"{path}: it cannot be opened: {error}.") from None
    except sqlite3.DatabaseError as error:
        raise Damaged(f"{path}: the battle is damaged, and none of it can be read ({error}).", None) from None
    if upgrade:
        with _writing(path):
            shutil.copy2(path, unused_path(path.parent, f"{path.stem} (format {version} backup)", ".battle"))
        write_battle(path, history)
    return history


def _version(path: Path) -> int:
    # From the header alone, so that a file which is not ours is never opened as a database.
    header = read_bytes(path, 100, only_start=True)
    if not header.startswith(_SQLITE) or int.from_bytes(header[68:72]) != APPLICATION_ID:
        raise Refusal("this is not a Recordsheet battle, or the start of it is damaged.")
    if path.stat().st_size > LARGEST_BATTLE:
        raise Refusal(f"the file is too large: the most is {LARGEST_BATTLE // 2**20} MiB.")
    version = int.from_bytes(header[60:64])
    if version > VERSION:
        raise Refusal(f"the battle is in format {version}, from a newer Recordsheet. This one reads format {VERSION}.")
    if any(step not in MIGRATIONS for step in range(version, VERSION)):
        raise Refusal(f"there is no battle format {version}.")
    return version


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, isolation_level=None, timeout=1)
    connection.text_factory = bytes
    connection.execute("PRAGMA trusted_schema = OFF")
    return connection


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
        causes = {"FULL": "the disk is full", "READONLY": "it is read-only", "BUSY": "another program is using it"}
        causes |= {"CANTOPEN": "its folder is read-only or has gone", "IOERR": "the disk is full or has failed"}
        kind = getattr(error, "sqlite_errorname", "_").split("_")[1]
        raise Refusal(f"{path}: it cannot be written: {causes.get(kind, error)}.") from None
    except OSError as error:
        raise Refusal(f"{path}: it cannot be written: {cause(error)}.") from None


def _progress(history: History[Any]) -> tuple[int, int, bytes]:
    return len(history.all_entries), len(history.revisions), msgspec.json.encode(history.bookmark)
