"""Keeps a copy of a player's file before the program writes over it."""

import sys
from pathlib import Path

from recordsheet.files.disk import file_name, files_in, make_folder, read_bytes, replacing, stamp, unused_path
from recordsheet.text.errors import at

EARLIER = "earlier"
"""The name of the folder, beside the file, that its copies go in."""
_PRINTOUTS = (b"%PDF", b"\x89PNG")


def keep_earlier(path: Path) -> Path:
    """Copy the file, byte for byte, into the folder `earlier` beside it, and give the copy's path.

    If such a copy is there already, no second one is made.
    """
    with at(str(path)):
        content = read_bytes(path, most=sys.maxsize)
    folder = make_folder(path.parent / EARLIER)
    namesakes = (old for old in files_in(folder, path.suffix.lower()) if old.name.startswith(file_name(path.stem)))
    if same := next((old for old in namesakes if holds(old, content)), None):
        return same
    copy = unused_path(folder, path.stem, path.suffix)
    with replacing(copy) as partial:
        partial.write_bytes(content)
    return copy


def is_worth_keeping(path: Path) -> bool:
    """Tell whether a player's work may be at this path. A PDF or a picture of a report can be printed again."""
    if stamp(path) is None or not path.is_file():
        return False
    with at(str(path)):
        return read_bytes(path, 4, only_start=True) not in (b"", *_PRINTOUTS)


def keep_if_there(path: Path) -> Path | None:
    """Call this before writing to a path. It gives the copy of what was there, if that is worth keeping."""
    return keep_earlier(path) if is_worth_keeping(path) else None


def kept_notice(path: Path, copy: Path | None) -> str:
    """Say where the old file is, or nothing if there was none."""
    return f"The {path.name} that was there is kept as {copy}." if copy else ""


def holds(path: Path, content: bytes) -> bool:
    """Tell whether a file has exactly these bytes."""
    try:
        return path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content
    except OSError:
        return False
