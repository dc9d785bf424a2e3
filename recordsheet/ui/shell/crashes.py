"""Leaves a trace in the data folder when the program dies too suddenly to report it."""

import faulthandler
import os
from contextlib import suppress

from recordsheet.files.disk import home

# Without O_NONBLOCK, which Windows neither has nor needs, a pipe of this name would hold up the start for ever.
_ADDING = os.O_WRONLY | os.O_CREAT | os.O_APPEND | getattr(os, "O_NONBLOCK", 0)


def trace_crashes() -> None:
    """Append a traceback to crashes.txt if the program crashes. The file stays open until the end."""
    with suppress(OSError):  # A data folder that cannot be written must not stop the start.
        home().mkdir(parents=True, exist_ok=True)
        faulthandler.enable(os.open(home() / "crashes.txt", _ADDING, 0o666))
