"""Connects to a .battle as an SQLite database."""

import sqlite3
from pathlib import Path
from typing import Literal
from urllib.parse import quote

Access = Literal["mode=rw", "mode=ro", "immutable=1"]
"""Only the first rolls a crash's journal back. The second refuses to read past one, and the third ignores it."""


def connect(path: Path, access: Access) -> sqlite3.Connection:
    # Only a URI can tell SQLite never to make the file. Every slash is quoted, or it would take a share for a host.
    address = quote(bytes(path.absolute()), safe="")
    connection = sqlite3.connect(f"file:{address}?{access}", uri=True, isolation_level=None, timeout=1)
    connection.text_factory = bytes
    try:
        connection.execute("PRAGMA trusted_schema = OFF")
        if access == "mode=rw":
            connection.execute("PRAGMA fullfsync = ON")  # On macOS a plain sync stops at the drive's cache.
            # This syncs the journal's deletion too, or a power cut could bring it back and undo the last save.
            connection.execute("PRAGMA synchronous = EXTRA")
    except sqlite3.Error:
        connection.close()
        raise
    return connection
