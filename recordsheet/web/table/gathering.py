"""What the server needs of the phones that gather round a battle, or round a campaign."""

from collections.abc import Callable, Mapping
from typing import Generic

from typing_extensions import TypeVar

from recordsheet.play.desks.roles import Role

Seat = tuple[Role, str]
"""A role, and the id of one device that has its link."""

C = TypeVar("C", contravariant=True)


class Gathering(Generic[C]):
    def __init__(self) -> None:
        self.here: Mapping[Role, int] = {}
        """How many phones are in touch, for each role that has joined. With 0, its phones are asleep."""
        self.listeners: list[Callable[[], object]] = []
        self.changes = 0
        """A view that was made at this count is still true."""

    def view(self, seat: Seat) -> str:
        """Give what a phone is shown, as JSON."""
        raise NotImplementedError

    def carry_out(self, seat: Seat, sender: str, number: int, command: C) -> str:
        """Give the sentence that refuses a command, or nothing. A repeat gets what the first got."""
        raise NotImplementedError

    def figure_picture(self, role: Role, unit: int, is_dark: bool, /) -> bytes:
        raise NotImplementedError

    def sheet_picture(self, role: Role, unit: int, width: float, is_dark: bool, /) -> bytes:
        raise NotImplementedError

    def leave(self) -> None:
        """Stop following the game."""
        raise NotImplementedError

    def forget(self, seat: Seat) -> None:
        """Drop whatever is kept for a phone that has gone."""

    def set_here(self, here: Mapping[Role, int]) -> None:
        self.here = here
        self._changed()

    def _changed(self) -> None:
        self.changes += 1
        for listener in list(self.listeners):
            listener()
