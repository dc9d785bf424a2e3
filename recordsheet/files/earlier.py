"""Keeps a copy of a player's file before the program writes over it."""

import sys
from pathlib import Path

from recordsheet.files.disk import make_folder, read_bytes, replacing, unused_path
from recordsheet.text.errors import at

EARLIER = "earlier"
"""The name of the folder, beside the file, that its copies go in."""


def keep_earlier(path: Path) -> Path:
    """Copy the file, byte for byte, into the folder `earlier` beside it, and give the copy's path."""
    with at(str(path)):
        content = read_bytes(path, most=sys.maxsize)
    copy = unused_path(make_folder(path.parent / EARLIER), path.stem, path.suffix)
    with replacing(copy) as partial:
        partial.write_bytes(content)
    return copy
