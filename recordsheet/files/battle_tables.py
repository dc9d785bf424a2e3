"""A history as the rows of a .battle, which only ever gains entries and revisions, and what is left of damaged ones."""

import sqlite3
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import msgspec

from recordsheet.engine.entries import Entry
from recordsheet.engine.errors import Refusal, at
from recordsheet.engine.history import Bookmark, History, Revision
from recordsheet.files.games import files_for

_TABLES = ("battle", "entries", "revisions")
_SCHEMA = "CREATE TABLE {} (id INTEGER PRIMARY KEY, body TEXT NOT NULL, checksum INTEGER NOT NULL)"
_GAME, _START, _BOOKMARK = 1, 2, 3
_FAULTS = (sqlite3.DatabaseError, ValueError, LookupError, TypeError, RecursionError, msgspec.MsgspecError)
"""What reading damaged rows, or applying damaged effects, can raise."""


class Damaged(Refusal):
    """The file is left as it is. `rescued` is what could be read of it, if anything."""

    def __init__(self, message: str, rescued: History[Any] | None) -> None:
        super().__init__(message)
        self.rescued = rescued


def write_tables(connection: sqlite3.Connection, history: History[Any]) -> None:
    for table in _TABLES:
        connection.execute(_SCHEMA.format(table))
    _put(connection, "battle", [history.game.key, history.start], _GAME)
    add_rows(connection, history, 0, 0)


def _put(connection: sqlite3.Connection, table: str, rows: list[Any], first_id: int) -> None:
    bodies = enumerate(map(msgspec.json.encode, rows), first_id)
    values = ((row_id, body.decode(), zlib.crc32(body)) for row_id, body in bodies)
    connection.executemany(f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)", values)


def add_rows(connection: sqlite3.Connection, history: History[Any], entries: int, revisions: int) -> None:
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
    except _FAULTS as error:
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


def read_tables(connection: sqlite3.Connection, path: Path) -> History[Any]:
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
    except _FAULTS:
        raise Damaged(f"{path}: the battle is damaged, and its set-up cannot be read.", None) from None
    entries = _decoded(connection, "entries", Entry, faults)
    revisions = _decoded(connection, "revisions", Revision, faults)
    whole = _whole_revisions(revisions, len(entries))
    bookmark = Bookmark(whole, whole)
    try:
        bookmark = msgspec.json.decode(rows[_BOOKMARK - 1], type=Bookmark)
        if not faults and whole == len(revisions):
            return History(game, start, entries, revisions, bookmark)
    except _FAULTS:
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
        except _FAULTS:
            high = trying - 1
        trying = (low + high) // 2
    return rescued
