"""The rows of a .battle as they lie in its three tables, each a piece of JSON with a checksum."""

import sqlite3
import zlib
from collections.abc import Iterator, Sequence

from msgspec import Struct, field

from recordsheet.files.battle.pictures import PICTURES_SCHEMA, Pictures, read_pictures

TABLES = ("battle", "entries", "revisions")
GAME, START, BOOKMARK = 0, 1, 2
"""The places of the three rows of the battle table."""

_SCHEMA = "CREATE TABLE {} (id INTEGER PRIMARY KEY, body TEXT NOT NULL, checksum INTEGER NOT NULL)"

Checksums = dict[str, list[int]]
"""The checksum of every row, by table. Two files with the same checksums hold the same game."""


class Rows(Struct):
    battle: list[bytes]
    entries: list[bytes]
    revisions: list[bytes]
    faults: list[str] = []
    """Where a table is damaged. The rows from there on are left out."""
    pictures: Pictures = field(default_factory=Pictures)

    def checksums(self) -> Checksums:
        return {table: [zlib.crc32(body) for body in getattr(self, table)] for table in TABLES}


def make_tables(connection: sqlite3.Connection) -> None:
    for table in TABLES:
        connection.execute(_SCHEMA.format(table))


def put_rows(connection: sqlite3.Connection, table: str, bodies: Sequence[bytes], after: int = 0) -> None:
    values = ((row_id, body.decode(), zlib.crc32(body)) for row_id, body in enumerate(bodies, after + 1))
    connection.executemany(f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)", values)


def ends_as(connection: sqlite3.Connection, checksums: Checksums) -> bool:
    """Tell whether each table ends with the row that we expect, which is quick however long the battle is."""
    for table, expected in checksums.items():
        last = connection.execute(f"SELECT id, checksum FROM {table} ORDER BY id DESC LIMIT 1").fetchone()
        if last != ((len(expected), expected[-1]) if expected else None):
            return False
    return True


def read_rows(connection: sqlite3.Connection) -> Rows | None:
    """Read as far as the rows are whole. A database whose tables are not a battle's gives None."""
    # This lets SQLite read what is there of a file that was cut short. The checksums judge each row.
    connection.execute("PRAGMA writable_schema = ON")
    connection.execute("BEGIN")
    # No view, trigger or other table of a stranger's is ever run.
    schema = {row[0] for row in connection.execute("SELECT sql FROM sqlite_master LIMIT 10")}
    if schema - {PICTURES_SCHEMA.encode()} != {_SCHEMA.format(table).encode() for table in TABLES}:
        return None
    faults: list[str] = []
    battle, entries, revisions = (list(_whole_rows(connection, table, faults)) for table in TABLES)
    pictures = read_pictures(connection) if PICTURES_SCHEMA.encode() in schema else Pictures()
    return Rows(battle, entries, revisions, faults, pictures)


def _whole_rows(connection: sqlite3.Connection, table: str, faults: list[str]) -> Iterator[bytes]:
    expected = 1
    try:
        for row_id, body, checksum in connection.execute(f"SELECT id, body, checksum FROM {table} ORDER BY id"):
            if row_id != expected or not isinstance(body, bytes) or zlib.crc32(body) != checksum:
                break
            yield body
            expected += 1
        else:
            return
    except (sqlite3.DatabaseError, ValueError) as error:
        if isinstance(error, sqlite3.OperationalError) and error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise
    faults.append(f"row {expected} of its {table} table")
