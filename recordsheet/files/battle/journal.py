"""Decides what to do with the journal that a crash leaves beside a .battle.

SQLite pairs a journal with its database by name alone. If a sync client has since put another copy of the battle under
that name, SQLite would roll the old file's pages into it.
"""

import shutil
import sqlite3
from contextlib import closing, suppress
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from recordsheet.files.battle.database import connect
from recordsheet.files.battle.kinds import BATTLE, Kind
from recordsheet.files.battle.rows import read_rows
from recordsheet.files.disk import read_bytes, stamp, sync_file
from recordsheet.text.errors import Refusal


def journal_of(path: Path) -> Path:
    return Path(f"{path.resolve()}-journal")


def settle_journal(path: Path, kind: Kind[Any] = BATTLE) -> None:
    """Roll a crash's journal back if it mends this file, and otherwise delete it. Call this before connecting."""
    journal = journal_of(path)
    if stamp(journal) is None or not _is_hot(path):
        return
    seen = stamp(journal)
    if _is_mended_by(path, journal, kind):
        _read_once(path)
    elif stamp(journal) == seen:  # Or another window has dealt with it, and this one is of its next save.
        with suppress(PermissionError):
            sync_file(path)  # The save that was killed may be whole, but not yet on the disk.
        journal.unlink()


def _is_hot(path: Path) -> bool:
    """Tell whether SQLite would roll the journal back. It would not if the writer is alive, or had changed nothing."""
    with closing(connect(path, "mode=ro")) as connection:
        try:
            connection.execute("PRAGMA schema_version")
        except sqlite3.Error as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK
    return False


def _is_mended_by(path: Path, journal: Path, kind: Kind[Any]) -> bool:
    """Tell whether the file is damaged and the journal mends it, by trying the journal on a copy."""
    if not (faults := _faults(path, kind)):
        return False
    with TemporaryDirectory() as folder:
        trial = shutil.copyfile(path, Path(folder, "trial.battle"))
        shutil.copyfile(journal, journal_of(trial))
        _read_once(trial)
        return _saves(path) - _saves(trial) in (0, 1) and _faults(trial, kind) < faults


def _read_once(path: Path) -> None:
    """Read from the database, which makes SQLite roll its journal back. Damage is reported later."""
    try:
        with closing(connect(path, "mode=rw")) as connection:
            connection.execute("PRAGMA schema_version")
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        pass


def _saves(path: Path) -> int:
    """Give the header's change counter, which each save raises by one."""
    return int.from_bytes(read_bytes(path, 28, only_start=True)[24:])


def _faults(path: Path, kind: Kind[Any]) -> float:
    """Count the faults of the file without its journal. A battle that will not open counts as the worst."""
    faults = inf
    with suppress(sqlite3.Error, ValueError, Refusal), closing(connect(path, "immutable=1")) as connection:
        if (rows := read_rows(connection)) is None:
            return faults
        stored_format, pages, page_size = (
            connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("user_version", "page_count", "page_size")
        )
        history = kind.restore(kind.up_to_date(rows, stored_format))
        named = kind.pictures_named(history)
        faults = len(named - {"", *history.pictures}) + 1  # The one more stands unless SQLite finds its pages sound.
        is_sound = connection.execute("PRAGMA integrity_check(1)").fetchone() == (b"ok",)
        if is_sound and not rows.pictures.is_damaged and pages * page_size == path.stat().st_size:
            faults -= 1
    return faults
