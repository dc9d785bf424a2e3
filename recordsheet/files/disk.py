"""Reads and writes whole files, so that a failure names its cause and leaves nothing half done."""

import glob
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

import platformdirs

from recordsheet.files.leftovers import PARTIAL, clear_abandoned, noted
from recordsheet.text.errors import Refusal
from recordsheet.text.words import fold

LARGEST_TEXT_FILE = 32 * 2**20
HELD_FILE_ADVICE = ". If another program has it open, close it there and try again" if sys.platform == "win32" else ""
"""Windows turns us away from a file that Excel or a PDF reader has open, just as from one that is not ours."""


def home() -> Path:
    """Give the folder where a player's battles, library and settings live."""
    if chosen := os.environ.get("RECORDSHEET_HOME"):
        return Path(chosen)
    return Path(platformdirs.user_data_dir("Recordsheet", appauthor=False))


def resource(*names: str) -> Path:
    return Path(import_module("recordsheet.resources").__path__[0], *names)


Stamp = tuple[int, int, int, int]


def stamp(path: Path) -> Stamp | None:
    """Give what changes whenever a file is written or replaced, or None if it cannot be reached."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def files_in(folder: Path, suffix: str) -> list[Path]:
    """List a folder's files of one kind, in order. A folder that has not been made yet has none."""
    try:
        return sorted(path for path in folder.iterdir() if path.suffix.lower() == suffix)
    except FileNotFoundError:
        return []
    except OSError as error:
        raise Refusal(f"{folder}: the folder cannot be read: {cause(error)}.") from None


def in_any_case(folder: Path, parts: Iterable[str]) -> Path:
    """Follow a path from a folder, forgiving the letter case of each part as Windows does."""
    path = folder
    for part in parts:
        with suppress(OSError):
            if not (path / part).exists():
                part = next((other.name for other in path.iterdir() if fold(other.name) == fold(part)), part)
        path /= part
    return path


def cause(error: OSError) -> str:
    words = (error.strerror or str(error)).lower().removesuffix(".")
    return words + HELD_FILE_ADVICE if isinstance(error, PermissionError) else words


def read_bytes(path: Path, most: int = LARGEST_TEXT_FILE, *, only_start: bool = False) -> bytes:
    with reading(path, sys.maxsize if only_start else most) as file:
        return file.read(min(os.fstat(file.fileno()).st_size, most))


@contextmanager
def reading(path: Path, most: int) -> Iterator[BinaryIO]:
    """Open an ordinary file of at most so many bytes."""
    try:
        status = path.stat()
        mode, size = status.st_mode, status.st_size
        if not stat.S_ISREG(mode):
            raise Refusal("this is a folder, not a file." if stat.S_ISDIR(mode) else "this is not an ordinary file.")
        if size > most:
            raise Refusal(f"the file is too large: the most is {most // 2**20} MiB.")
        with path.open("rb") as file:
            yield file
    except FileNotFoundError:
        raise Refusal("there is no such file.") from None
    except OSError as error:
        raise Refusal(f"it cannot be read: {cause(error)}.") from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a new file to write, which takes this path's place only once it is whole and on the disk."""
    clear_leftovers()
    try:
        if path.is_dir():
            raise Refusal(f"{path}: this is a folder, not a file.")
        if path.exists() and not path.is_file():
            raise Refusal(f"{path}: this is not an ordinary file.")
        target = path.resolve()
        partial = target.parent / f"{_partial_prefix(target)}{os.urandom(4).hex()}{PARTIAL}"
        with noted(partial, _notes()):
            # A file that only its owner could read stays so.
            partial.touch(target.stat().st_mode & 0o666 | 0o600 if target.exists() else 0o666, exist_ok=False)
            yield partial
            sync_file(partial)
            partial.replace(target)
            _sync_folder(target.parent)
    except FileNotFoundError:
        raise Refusal(f"{path}: it cannot be written, because its folder does not exist.") from None
    except OSError as error:
        raise Refusal(f"{path}: it cannot be written: {cause(error)}.") from None
    except UnicodeEncodeError:
        raise Refusal(f"{path}: it cannot be written: this system cannot store one of its characters.") from None


def clear_leftovers() -> None:
    """Delete what a program on this computer was writing when it was killed."""
    clear_abandoned(_notes())


def clear_leftovers_of(path: Path) -> None:
    """Delete the half-written versions of a file that nobody else is writing. A power cut may lose their notes."""
    with suppress(OSError):
        target = path.resolve()
        for partial in target.parent.glob(f"{glob.escape(_partial_prefix(target))}{'[0-9a-f]' * 8}{PARTIAL}"):
            partial.unlink()


def _notes() -> Path:
    return home() / "writing"


def _partial_prefix(path: Path) -> str:
    return f".{path.name[:50]}."


def sync_file(path: Path) -> None:
    with path.open("rb+") as file:
        _sync(file.fileno())


def _sync_folder(folder: Path) -> None:
    """Put a new name on the disk. Windows and some shares cannot sync a folder, and the file is in place anyway."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There a plain sync stops at the drive's cache.
        import fcntl

        with suppress(OSError):  # A share has no such call.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as partial:
        partial.write_text(text, encoding="utf-8", newline="")


def make_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"{folder}: the folder cannot be made: {cause(error)}.") from None
    return folder


def file_name(name: str) -> str:
    """Make a name that every system takes as a file's, and that cannot lead out of its folder."""
    safe = "".join(char if char.isalnum() or char in " -_#+()" else "-" for char in name).strip(" -")
    safe = safe.encode()[:150].decode(errors="ignore").strip() or "unnamed"
    reserved = safe.upper() in {"CON", "PRN", "AUX", "NUL"} or (safe[:3].upper() in {"COM", "LPT"} and len(safe) == 4)
    return f"{safe}-" if reserved else safe


def unused_path(folder: Path, name: str, suffix: str) -> Path:
    path, copy = folder / f"{file_name(name)}{suffix}", 1
    while os.path.lexists(path):
        copy += 1
        path = folder / f"{file_name(name)} ({copy}){suffix}"
    return path
