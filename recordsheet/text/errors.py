"""The one error that a player is meant to read."""

from types import TracebackType


class Refusal(Exception):
    """A refusal reports input that cannot be used. The message names the cause, and nothing has changed."""


class at:
    """Puts the place in front of any refusal raised inside. Every key of a file has one, and a class is quickest."""

    def __init__(self, place: str) -> None:
        self._place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        if self._place and isinstance(error, Refusal):
            raise Refusal(f"{self._place}: {error}") from None
