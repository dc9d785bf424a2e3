"""The .battle file: an SQLite database that only ever gains entries and revisions."""

import shutil
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import msgspec

from recordsheet.engine.collector import collector_paused
from recordsheet.engine.entries import Entry
from recordsheet.engine.errors import Refusal, at
from recordsheet.engine.history import Bookmark, History, Revision
from recordsheet.files.disk import cause, read_bytes, replacing, unused_path
from recordsheet.files.games import files_for

APPLICATION_ID = int.from_bytes(b"RcSh")
VERSION = 1
LARGEST_BATTLE = 2**29

MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {}
"""By the version that each one upgrades from."""

_SQLITE = b"SQLite format 3\x00"
_TABLES = ("battle", "entries", "revisions")
_SCHEMA = "CREATE TABLE {} (id INTEGER PRIMARY KEY, body TEXT NOT NULL, checksum INTEGER NOT NULL)"
_GAME, _START, _BOOKMARK = 1, 2, 3
FAULTS = (sqlite3.DatabaseError, ValueError, LookupError, TypeError, RecursionError, msgspec.MsgspecError)
"""What reading damaged rows, or applying damaged effects, can raise."""


class Damaged(Refusal):
    """The file is left as it is. `rescued` is what could be read of it, if anything."""

    def __init__(self, message: str, rescued: History[Any] | None) -> None:
        super().__init__(message)
        self.rescued = rescued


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
                _add_rows(self._connection, self.history, *self._saved[:2])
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
            for table in _TABLES:
                connection.execute(_SCHEMA.format(table))
            _put(connection, "battle", [history.game.key, history.start], _GAME)
            _add_rows(connection, history, 0, 0)
        # A journal left by a crash belongs to the old file, and would be played back into this one.
        Path(f"{path}-journal").unlink(missing_ok=True)


def read_battle(path: Path, *, upgrade: bool = False) -> History[Any]:
    """With `upgrade`, an older file is brought up to date after a backup. Without, it is left as it is."""
    with at(str(path)):
        version = _version(path)
    try:
        with closing(_connect(path)) as connection, collector_paused():
            if version == VERSION:
                return _read(connection, path)
            with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
                connection.backup(copy)
                for step in range(version, VERSION):
                    MIGRATIONS[step](copy)
                history = _read(copy, path)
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


def _put(connection: sqlite3.Connection, table: str, rows: list[Any], first_id: int) -> None:
    bodies = enumerate(map(msgspec.json.encode, rows), first_id)
    values = ((row_id, body.decode(), zlib.crc32(body)) for row_id, body in bodies)
    connection.executemany(f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)", values)


def _add_rows(connection: sqlite3.Connection, history: History[Any], entries: int, revisions: int) -> None:
    _put(connection, "entries", history.all_entries[entries:], entries + 1)
    _put(connection, "revisions", history.revisions[revisions:], revisions + 1)
    _put(connection, "battle", [history.bookmark], _BOOKMARK)


def _rows(connection: sqlite3.Connection, table: str, faults: list[str]) -> Iterator[bytes]:
    """The table's rows in order, as far as they are whole."""
    expected = 1
    try:
        for row_id, body, checksum in connection.execute(f"SELECT id, body, checksum FROM {table} ORDER BY id"):
            if row_id != expected or zlib.crc32(body) != checksum:
                raise ValueError
            yield body
            expected += 1
    except FAULTS as error:
        if isinstance(error, sqlite3.OperationalError) and "locked" in str(error):
            raise
        faults.append(f"row {expected} of its {table} table")


def _decoded(connection: sqlite3.Connection, table: str, kind: type, faults: list[str]) -> list[Any]:
    found: list[Any] = []
    decoder: msgspec.json.Decoder[Any] = msgspec.json.Decoder(kind)
    try:
        for body in _rows(connection, table, faults):
            found.append(decoder.decode(body))
    except (msgspec.MsgspecError, RecursionError):
        faults.append(f"row {len(found) + 1} of its {table} table")
    return found


def _read(connection: sqlite3.Connection, path: Path) -> History[Any]:
    connection.text_factory = bytes
    # This lets SQLite read what is there of a file that was cut short. The checksums judge each row.
    connection.execute("PRAGMA writable_schema = ON")
    connection.execute("BEGIN")
    # No view, trigger or other table of a stranger's is ever run.
    schema = {row[0] for row in connection.execute("SELECT sql FROM sqlite_master LIMIT 10")}
    if schema != {_SCHEMA.format(table).encode() for table in _TABLES}:
        raise Damaged(f"{path}: the battle is damaged: its tables are not those of a battle.", None)
    faults: list[str] = []
    rows = list(_rows(connection, "battle", faults))
    try:
        with at(str(path)):
            game = files_for(msgspec.json.decode(rows[_GAME - 1], type=str)).game
        start = msgspec.json.decode(rows[_START - 1], type=game.battle_type)
    except FAULTS:
        raise Damaged(f"{path}: the battle is damaged, and its set-up cannot be read.", None) from None
    entries = _decoded(connection, "entries", Entry, faults)
    revisions = _decoded(connection, "revisions", Revision, faults)
    whole = _whole_revisions(revisions, len(entries))
    bookmark = Bookmark(whole, whole)
    try:
        bookmark = msgspec.json.decode(rows[_BOOKMARK - 1], type=Bookmark)
        if not faults and whole == len(revisions):
            return History(game, start, entries, revisions, bookmark)
    except FAULTS:
        pass
    rescued = _rescue(
        lambda last: History(game, start, entries, revisions[:last], Bookmark(last, last)), whole, bookmark
    )
    place = f" at {faults[0]}" if faults else ""
    raise Damaged(f"{path}: the battle is damaged{place}. Its first {len(rescued)} entries can be read.", rescued)


def _whole_revisions(revisions: list[Revision], entries: int) -> int:
    """How many of the first revisions name only entries and parents that are there."""
    lengths = [0]
    for revision in revisions:
        fits = 0 <= revision.parent < len(lengths) and 0 <= revision.keep <= lengths[revision.parent]
        if not (fits and all(1 <= entry <= entries for entry in revision.added)):
            break
        lengths.append(revision.keep + len(revision.added))
    return len(lengths) - 1


def _rescue(history_to: Callable[[int], History[Any]], whole: int, bookmark: Bookmark) -> History[Any]:
    """The latest revision, up to the cursor, whose effects can all be applied."""
    rescued, low, high = history_to(0), 1, min(whole, max(0, bookmark.cursor))
    trying = high
    while low <= high:
        try:
            rescued, low = history_to(trying), trying + 1
        except FAULTS:
            high = trying - 1
        trying = (low + high) // 2
    return rescued
