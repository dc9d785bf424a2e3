"""Keeps the editor's text on the disk as it is typed, so that a crash loses none of it."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import msgspec
from filelock import FileLock
from msgspec import Struct

from recordsheet.files.battle.keeper import DRAFTS, GAME_DRAFT
from recordsheet.files.disk import files_in, home, make_folder, read_bytes, replacing
from recordsheet.text.errors import Refusal


class Typed(Struct, frozen=True):
    text: str
    source: str = ""
    """The library's file that it is a new version of, if any."""


class GameDraft:
    """Writes on a thread of its own, so that typing never waits for the disk. A lock keeps other windows off it."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path or home() / DRAFTS / f"{os.urandom(8).hex()}{GAME_DRAFT}"
        self._lock = FileLock(self._path.with_suffix(".lock"), blocking=False, thread_local=False)
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._latest: Future[None] | None = None

    def read(self) -> Typed:
        try:
            self._lock.acquire()
            return msgspec.json.decode(read_bytes(self._path), type=Typed)
        except (OSError, ValueError):
            self.leave()
            raise Refusal("this draft is open in another window, or cannot be read.") from None

    def keep(self, typed: Typed, failed: Callable[[str], object]) -> None:
        """`failed` is called on the writer's thread."""
        if self._latest is not None:
            self._latest.cancel()
        self._latest = self._writer.submit(self._write, typed, failed)

    def _write(self, typed: Typed, failed: Callable[[str], object]) -> None:
        try:
            make_folder(self._path.parent)
            with replacing(self._path) as partial:
                self._lock.acquire()
                partial.write_bytes(msgspec.json.encode(typed))
        except Refusal as refusal:
            failed(str(refusal))

    def leave(self) -> None:
        """Finish writing, and let another window take the draft up."""
        self._writer.submit(self._lock.release, force=True).result()

    def discard(self) -> None:
        self.leave()
        with suppress(OSError):
            self._path.unlink(missing_ok=True)
            self._path.with_suffix(".lock").unlink(missing_ok=True)


def abandoned_drafts() -> Iterator[tuple[GameDraft, Typed]]:
    for path in files_in(home() / DRAFTS, GAME_DRAFT):
        draft = GameDraft(path)
        with suppress(Refusal):
            typed = draft.read()
            draft.leave()
            yield draft, typed
