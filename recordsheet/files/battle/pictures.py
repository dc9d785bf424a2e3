"""The table of a .battle that holds its pictures. Each is written once, and a damaged one costs only itself."""

import sqlite3
import zlib
from collections.abc import Iterable

from msgspec import Struct

from recordsheet.engine.photos import picture_name

PICTURES_SCHEMA = "CREATE TABLE pictures (id INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, body BLOB NOT NULL)"


class Pictures(Struct):
    whole: dict[str, bytes] = {}
    """Those that can be read, by name."""
    is_damaged: bool = False


def put_pictures(connection: sqlite3.Connection, pictures: Iterable[bytes]) -> None:
    """Add these pictures. The first that a battle has makes the table."""
    for picture in pictures:
        connection.execute(PICTURES_SCHEMA.replace("TABLE", "TABLE IF NOT EXISTS"))
        connection.execute("INSERT INTO pictures (checksum, body) VALUES (?, ?)", (zlib.crc32(picture), picture))


def read_pictures(connection: sqlite3.Connection) -> Pictures:
    try:
        ids = [row_id for (row_id,) in connection.execute("SELECT id FROM pictures ORDER BY id")]
    except sqlite3.DatabaseError:
        return Pictures(is_damaged=True)
    bodies = [_whole_body(connection, row_id) for row_id in ids]
    return Pictures({picture_name(body): body for body in bodies if body is not None}, is_damaged=None in bodies)


def _whole_body(connection: sqlite3.Connection, row_id: int) -> bytes | None:
    try:
        row = connection.execute("SELECT checksum, body FROM pictures WHERE id = ?", (row_id,)).fetchone()
    except sqlite3.DatabaseError:
        return None
    match row:
        case (checksum, bytes(body)) if zlib.crc32(body) == checksum:
            return body
    return None
