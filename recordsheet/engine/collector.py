"""Keeps Python's cycle collector out of work that makes many objects and no cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Otherwise it walks the whole history again and again, and a long battle costs more than its length."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            # This files all that is new among the oldest objects, so that the next collection need not walk it either.
            gc.freeze()
            gc.unfreeze()
            gc.enable()
