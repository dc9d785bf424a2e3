"""A campaign as a list of entries, with a cursor for undo. It is to a campaign what a `History` is to a battle."""

from collections.abc import Mapping, Sequence
from typing import Generic

from msgspec import Struct

from recordsheet.campaign.entries import Entry, H
from recordsheet.campaign.reckoning import apply, changes_the_past, reckon
from recordsheet.campaign.state import Campaign
from recordsheet.engine.game import Game
from recordsheet.engine.log.history import Revision
from recordsheet.engine.state.rates import Rates
from recordsheet.engine.state.record import Record
from recordsheet.text.limits import Name


class Opening(Record, Generic[H], frozen=True, kw_only=True):
    id: Name
    house_rules: H
    rates: Rates


class Bookmark(Struct, forbid_unknown_fields=True):
    """The small part of a campaign that changes in place."""

    title: Name
    cursor: int = 0
    head: int = 0
    """The revision that Redo leads towards."""
    receipts: dict[str, int] = {}
    """The number of each phone's latest command. It is saved along with what that did, so none counts twice."""


class Ledger:
    def __init__(
        self,
        game: Game,
        start: Opening,
        bookmark: Bookmark,
        all_entries: Sequence[Entry] = (),
        revisions: Sequence[Revision] = (),
        pictures: Mapping[str, bytes] | None = None,
    ) -> None:
        self.game, self.start, self.bookmark = game, start, bookmark
        self.all_entries, self.revisions = list(all_entries), list(revisions)
        self.pictures = dict(pictures or {})
        """The attachments by name: the battles, packed, and the pictures of their set-ups."""
        if bookmark.cursor and bookmark.cursor not in self._line_to(bookmark.head):
            raise ValueError("its cursor is not among its revisions")
        self.campaign = self._reckoned()

    def record(self, entries: Sequence[Entry]) -> None:
        """Add entries that one Undo takes back together."""
        numbered = dict(enumerate(entries, len(self.all_entries) + 1))
        self.revisions.append(Revision(self.bookmark.cursor, len(self.campaign.log), tuple(numbered)))
        self.all_entries += entries
        self.bookmark.cursor = self.bookmark.head = len(self.revisions)
        if any(map(changes_the_past, entries)):
            self.campaign = self._reckoned()
            return
        self.campaign.log |= numbered
        for number, entry in numbered.items():
            apply(self.campaign, number, entry)

    @property
    def to_undo(self) -> list[Entry]:
        return self._added_by(self.bookmark.cursor)

    @property
    def to_redo(self) -> list[Entry]:
        return self._added_by(self._next())

    def undo(self) -> None:
        if self.bookmark.cursor:
            self._move_to(self.revisions[self.bookmark.cursor - 1].parent)

    def redo(self) -> None:
        if revision := self._next():
            self._move_to(revision)

    def _move_to(self, revision: int) -> None:
        self.bookmark.cursor = revision
        self.campaign = self._reckoned()

    def _next(self) -> int:
        return next((each for each in self._line_to(self.bookmark.head) if each > self.bookmark.cursor), 0)

    def _added_by(self, revision: int) -> list[Entry]:
        return [self.all_entries[number - 1] for number in self.revisions[revision - 1].added] if revision else []

    def _line_to(self, revision: int) -> list[int]:
        line = []
        while revision > 0:
            line.append(revision)
            revision = self.revisions[revision - 1].parent
        return line[::-1]

    def _reckoned(self) -> Campaign:
        opening, line = self.start, self._line_to(self.bookmark.cursor)
        empty = Campaign(
            id=opening.id,
            title=self.bookmark.title,
            game=self.game,
            house_rules=opening.house_rules,
            rates=opening.rates,
        )
        numbers = (number for revision in line for number in self.revisions[revision - 1].added)
        return reckon(empty, {number: self.all_entries[number - 1] for number in numbers})
