"""Sees that a command counts once, however often it comes, and even if the laptop dies in between."""

from collections.abc import Callable
from typing import Protocol

from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital

_MOST_SENDERS = 100
_MOST_REPLIES = 1_000
_TOO_LATE = "That came after a later command from the same phone, so it has done nothing more."


class _Saved(Protocol):
    """The part of a battle or a campaign that is saved with every command."""

    receipts: dict[str, int]


class Receipts:
    """A reply is the sentence that refuses a command, or nothing if the command was carried out."""

    def __init__(self, bookmark: _Saved) -> None:
        self._bookmark = bookmark
        self._latest = dict(bookmark.receipts)
        self._replies = dict.fromkeys(bookmark.receipts.items(), "")

    def once(self, sender: str, number: int, carry_out: Callable[[], object], *, saves: bool) -> str:
        if number <= self._latest.get(sender, 0):
            return self._replies.get((sender, number), _TOO_LATE)
        self._latest = _with_last(self._latest, sender, number, _MOST_REPLIES)
        self._replies[sender, number] = reply = self._tried(sender, number, carry_out, saves)
        if len(self._replies) > _MOST_REPLIES:
            del self._replies[next(iter(self._replies))]
        return reply

    def _tried(self, sender: str, number: int, carry_out: Callable[[], object], saves: bool) -> str:
        before = self._bookmark.receipts
        if saves:  # It goes in first, so that the command's own save writes both or neither.
            self._bookmark.receipts = _with_last(before, sender, number, _MOST_SENDERS)
        try:
            carry_out()
        except Refusal as refusal:
            self._bookmark.receipts = before
            return capital(str(refusal))
        return ""


def _with_last(numbers: dict[str, int], sender: str, number: int, most: int) -> dict[str, int]:
    others = [pair for pair in numbers.items() if pair[0] != sender]
    return dict([*others, (sender, number)][-most:])
