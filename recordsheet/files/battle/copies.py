"""Finds the copies that the program itself has kept of a battle, so that a picture can be erased from them too."""

import hashlib
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from recordsheet.files.disk import file_name, files_in, home, make_folder, replacing
from recordsheet.files.earlier import EARLIER
from recordsheet.text.errors import Refusal

OLDER_FORMATS = "older formats"


def copies_of(path: Path) -> list[Path]:
    """List the backups beside a battle, and the copies that it left behind when it was saved under another name."""
    found = []
    for folder, why in ((OLDER_FORMATS, r"format \d+"), ("", "damaged"), (EARLIER, "")):
        with suppress(Refusal):
            found += [copy for copy in files_in(path.parent / folder, ".battle") if _is_named_for(copy, path, why)]
    with suppress(OSError):
        found += [Path(os.fsdecode(name)) for name in _note_of(path).read_bytes().split(b"\0") if name]
    return [copy for copy in dict.fromkeys(found) if copy != path]


def note_copies(path: Path, copies: Iterable[Path]) -> None:
    """Remember the copies of the battle that has just been given this path."""
    names = b"\0".join(bytes(copy.absolute()) for copy in copies)
    with suppress(Refusal, OSError):
        note = _note_of(path)
        if names:
            make_folder(note.parent)
            with replacing(note) as partial:
                partial.write_bytes(names)
        else:
            note.unlink()


def _is_named_for(copy: Path, path: Path, why: str) -> bool:
    reasons = re.findall(rf" \({why}\)", copy.stem)[-1:] if why else [""]
    return any(re.fullmatch(rf"{re.escape(file_name(path.stem + each))}( \(\d+\))?", copy.stem) for each in reasons)


def _note_of(path: Path) -> Path:
    # Not in the battle, which is sent to other players and must not name this computer's folders.
    return home() / "copies" / hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:16]
