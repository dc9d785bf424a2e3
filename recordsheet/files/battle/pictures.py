"""The table of a .battle that holds its pictures. Each is written once, and a damaged one costs only itself."""

import re
import sqlite3
import zlib
from collections.abc import Collection, Mapping
from contextlib import suppress

from msgspec import Struct

from recordsheet.engine.actions.photos import ERASED, picture_name
from recordsheet.engine.log.history import History
from recordsheet.engine.log.photo_album import placed_in
from recordsheet.files.pictures import without_metadata
from recordsheet.text.errors import Refusal

PICTURES_SCHEMA = "CREATE TABLE pictures (id INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, body BLOB NOT NULL)"
_NAMED = re.compile(rb"named ([0-9a-f]{64})")
"""A row starts so if its bytes no longer give its name, because they have been erased or have lost their metadata."""


class Pictures(Struct):
    whole: dict[str, bytes] = {}
    """Those that can be read, by name, and those that have been erased."""
    is_damaged: bool = False


def taken_out(history: History) -> set[str]:
    """Name the pictures that the battle has held and does not show now."""
    held = {*history.pictures, *placed_in(history.all_entries)}
    return held - {*history.photos(), history.battle.scenario.picture}


def erasing(pictures: Mapping[str, bytes], names: Collection[str]) -> dict[str, bytes]:
    return {**pictures, **dict.fromkeys(names, ERASED)}


def stripped(picture: bytes) -> bytes:
    """Give a stored picture without its metadata, or as it is if it cannot be decoded."""
    with suppress(Refusal):
        return without_metadata(picture)
    return picture


def put_pictures(connection: sqlite3.Connection, pictures: Mapping[str, bytes]) -> None:
    """Add these pictures. The first that a battle has makes the table."""
    for name, picture in pictures.items():
        body = picture if picture_name(picture) == name else b"named " + name.encode() + picture
        connection.execute(PICTURES_SCHEMA.replace("TABLE", "TABLE IF NOT EXISTS"))
        connection.execute("INSERT INTO pictures (checksum, body) VALUES (?, ?)", (zlib.crc32(body), body))


def read_pictures(connection: sqlite3.Connection) -> Pictures:
    try:
        ids = [row_id for (row_id,) in connection.execute("SELECT id FROM pictures ORDER BY id")]
    except sqlite3.DatabaseError:
        return Pictures(is_damaged=True)
    bodies = [_whole_body(connection, row_id) for row_id in ids]
    # A picture that is added again has a later row than the one that was erased, and so takes its place.
    return Pictures(dict(_named(body) for body in bodies if body is not None), is_damaged=None in bodies)


def _named(body: bytes) -> tuple[str, bytes]:
    if named := _NAMED.match(body):
        return named[1].decode(), body[named.end() :]
    return picture_name(body), body


def _whole_body(connection: sqlite3.Connection, row_id: int) -> bytes | None:
    try:
        row = connection.execute("SELECT checksum, body FROM pictures WHERE id = ?", (row_id,)).fetchone()
    except sqlite3.DatabaseError:
        return None
    match row:
        case (checksum, bytes(body)) if zlib.crc32(body) == checksum:
            return body
    return None
