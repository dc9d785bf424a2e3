"""The one error that a player is meant to read."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """A refusal reports input that cannot be used. The message names the cause, and nothing has changed."""


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put the place in front of any refusal raised inside."""
    try:
        yield
    except Refusal as refusal:
        if not place:
            raise
        raise Refusal(f"{place}: {refusal}") from None
