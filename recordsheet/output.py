"""Prepares standard output and standard error, wherever they lead: to a terminal, a pipe, a file or nowhere."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import TextIO

from recordsheet.files.disk import cause
from recordsheet.text.errors import Refusal

# Windows reports a closed pipe as an invalid argument.
_READER_HAS_GONE = {errno.EPIPE, errno.EINVAL}


class _Output(io.StringIO):
    """Passes text on to a stream. If the reader stops early, as `head` does, the command still does its work."""

    def __init__(self, stream: TextIO | None) -> None:
        super().__init__()
        self._stream = stream
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")

    def write(self, text: str) -> int:
        if self._stream is not None:
            with self._writing_to(self._stream):
                self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        if self._stream is not None:
            with self._writing_to(self._stream):
                self._stream.flush()

    def fileno(self) -> int:
        return super().fileno() if self._stream is None else self._stream.fileno()

    @contextmanager
    def _writing_to(self, stream: TextIO) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._stream = None
            # Python flushes the stream once more as it ends, which would fail again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            if error.errno not in _READER_HAS_GONE:
                raise Refusal(f"the output cannot be written: {cause(error)}.") from None


@contextmanager
def safe_output() -> Iterator[None]:
    """Inside this, whatever goes to a pipe or a file is UTF-8, and a closed pipe or a missing stream does no harm."""
    with redirect_stdout(_Output(sys.stdout)) as out, redirect_stderr(_Output(sys.stderr)):
        try:
            yield
        finally:
            with suppress(Refusal):  # A command that succeeds has flushed already. Any other has its own error.
                out.flush()
