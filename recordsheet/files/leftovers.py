"""Clears away the half-written files that a program leaves when it is killed, in whichever folder they lie.

While a file is being written, a note gives its path and a lock is held. The system frees a dead program's locks.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import FileLock

PARTIAL = ".part"


@contextmanager
def noted(partial: Path, notes: Path) -> Iterator[None]:
    """Keep a note of this file while it is written, and delete the file afterwards if it is still there."""
    from filelock import FileLock  # It is slow to load, and many runs write nothing.

    lock = FileLock(notes / f"{os.urandom(8).hex()}.lock")
    with suppress(OSError, UnicodeEncodeError):  # The file can be written without a note.
        lock.acquire(blocking=False)
        _note_of(lock).write_bytes(bytes(partial.absolute()))
    try:
        yield
    finally:
        _clear(partial, lock)


def clear_abandoned(notes: Path) -> None:
    with suppress(OSError):
        for path in list(notes.glob("*.lock")):
            from filelock import FileLock

            with suppress(OSError), FileLock(path, blocking=False) as lock:
                note = _note_of(lock)
                _clear(Path(os.fsdecode(note.read_bytes() if note.exists() else b"")), lock)


def _note_of(lock: "FileLock") -> Path:
    return Path(lock.lock_file).with_suffix(".path")


def _clear(partial: Path, lock: "FileLock") -> None:
    if partial.suffix == PARTIAL:  # A note that was cut short names something else.
        with suppress(OSError, ValueError):
            partial.unlink()
    with suppress(OSError):
        _note_of(lock).unlink()
    lock.release()
    with suppress(OSError):
        Path(lock.lock_file).unlink()
