"""A battle as a list of entries, with every revision of that list and a cursor for undo."""

from collections.abc import Iterator, Sequence
from typing import Generic

import msgspec
from msgspec import Struct

from recordsheet.engine.battle import Action
from recordsheet.engine.effects import Effect, Path, apply
from recordsheet.engine.entries import REFEREE, Entry, Unfinished, entry_for
from recordsheet.engine.game import Game
from recordsheet.engine.procedure import B, Draft, Supply, attempt
from recordsheet.engine.requests import Answers
from recordsheet.text.errors import Refusal


class Revision(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """The parent's first `keep` entries, then `added`. Entries and revisions are numbered from 1; 0 is the set-up."""

    parent: int
    keep: int
    added: tuple[int, ...]


class Bookmark(Struct, forbid_unknown_fields=True):
    """The small part of a history that changes in place."""

    cursor: int = 0
    head: int = 0
    """The revision that Redo leads towards."""
    unfinished: dict[str, Unfinished] = {}
    """By the kind of action."""
    set_aside: Unfinished | None = None
    """What Undo or Cancel took away at revision `set_aside_at`, for Redo to bring back."""
    set_aside_at: int = 0


class History(Generic[B]):
    def __init__(
        self,
        game: Game[B],
        start: B,
        all_entries: Sequence[Entry] = (),
        revisions: Sequence[Revision] = (),
        bookmark: Bookmark | None = None,
    ) -> None:
        self.game = game
        self.start = start
        self.all_entries = list(all_entries)
        self.revisions = list(revisions)
        self.bookmark = bookmark or Bookmark()
        self._ids: list[int] = []
        self._dropped: list[list[int]] = []
        line = self._line_to(self.bookmark.head)
        done = line.index(self.bookmark.cursor) + 1 if self.bookmark.cursor else 0
        for revision in line[:done]:
            self._enter(self.revisions[revision - 1])
        self._to_redo = line[done:][::-1]
        self.battle = apply(start, (effect for entry in self for effect in entry.effects))

    def __len__(self) -> int:
        return len(self._ids)

    def __getitem__(self, position: int) -> Entry:
        return self.all_entries[self._ids[position] - 1]

    def __iter__(self) -> Iterator[Entry]:
        return (self.all_entries[entry - 1] for entry in self._ids)

    def attempt(self, action: Action, answers: Answers | None = None, supply: Supply | None = None) -> Draft[B]:
        return attempt(self.game, self.battle, action, answers or Answers(), supply)

    def play(self, action: Action, answers: Answers | None = None, supply: Supply | None = None) -> Entry:
        return self.record(self.attempt(action, answers, supply))

    def record(self, draft: Draft[B], by: str = REFEREE) -> Entry:
        if draft.request is not None:
            raise Refusal(f"this still needs an answer: {draft.request.title}.")
        entry = entry_for(draft, self.battle, by)
        self.bookmark.unfinished.pop(entry.action["do"], None)
        self.revise(len(self), [entry], draft.battle)
        return entry

    def revise(self, keep: int, entries: Sequence[Entry], battle: B) -> None:
        """Make a revision of the first `keep` entries and then these, which lead to this battle."""
        known = {id(self.all_entries[entry - 1]): entry for entry in self._ids[keep:]}
        added = []
        for entry in entries:
            if id(entry) not in known:
                self.all_entries.append(entry)
            added.append(known.get(id(entry), len(self.all_entries)))
        self.revisions.append(Revision(self.bookmark.cursor, keep, tuple(added)))
        self._enter(self.revisions[-1])
        self._to_redo.clear()
        self.bookmark.cursor = self.bookmark.head = len(self.revisions)
        self.bookmark.set_aside = None
        self.battle = battle

    def set_aside(self, kind: str) -> None:
        if kind in self.bookmark.unfinished:
            self.bookmark.set_aside = self.bookmark.unfinished.pop(kind)
            self.bookmark.set_aside_at = self.bookmark.cursor

    @property
    def can_undo(self) -> bool:
        return bool(self.bookmark.cursor or self.bookmark.unfinished)

    @property
    def can_redo(self) -> bool:
        return bool(self._to_redo or self._waiting_aside())

    def undo(self) -> None:
        """Take back a half-finished action if there is one, and otherwise the latest revision."""
        if self.bookmark.unfinished:
            self.set_aside(list(self.bookmark.unfinished)[-1])
        elif self.bookmark.cursor:
            revision = self.revisions[self.bookmark.cursor - 1]
            self.battle = self._swapped(revision.added, self._dropped[-1])
            self._ids[revision.keep :] = self._dropped.pop()
            self._to_redo.append(self.bookmark.cursor)
            self.bookmark.cursor = revision.parent

    def redo(self) -> None:
        if aside := self._waiting_aside():
            self.bookmark.unfinished[aside.action["do"]] = aside
            self.bookmark.set_aside = None
        elif self._to_redo:
            revision = self.revisions[self._to_redo[-1] - 1]
            self.battle = self._swapped(self._ids[revision.keep :], revision.added)
            self._enter(revision)
            self.bookmark.cursor = self._to_redo.pop()

    def battle_after(self, count: int) -> B:
        """The battle as it stood after its first `count` entries."""
        return self._swapped(self._ids[count:], ())

    def standing_backwards(self) -> Iterator[tuple[int, Entry]]:
        """Give the entries that stand, with their positions, the latest first."""
        for position in range(len(self) - 1, -1, -1):
            if self[position].stands:
                yield position, self[position]

    def causes(self, path: Path, member: int | None = None) -> list[int]:
        """Positions of the entries that changed the value at this path, or that put this member into it."""
        return [
            position
            for position, entry in enumerate(self)
            if any(effect.path == path and (member is None or _adds(effect, member)) for effect in entry.effects)
        ]

    def _waiting_aside(self) -> Unfinished | None:
        aside = self.bookmark.set_aside
        in_place = aside and self.bookmark.set_aside_at == self.bookmark.cursor
        return aside if aside and in_place and aside.action["do"] not in self.bookmark.unfinished else None

    def _swapped(self, leaving: Sequence[int], coming: Sequence[int]) -> B:
        entries = self.all_entries
        back = [effect.undone() for entry in reversed(leaving) for effect in reversed(entries[entry - 1].effects)]
        return apply(self.battle, back + [effect for entry in coming for effect in entries[entry - 1].effects])

    def _enter(self, revision: Revision) -> None:
        self._dropped.append(self._ids[revision.keep :])
        self._ids[revision.keep :] = revision.added

    def _line_to(self, revision: int) -> list[int]:
        line = []
        while revision:
            line.append(revision)
            parent = self.revisions[revision - 1].parent
            if not 0 <= parent < revision:
                raise ValueError(f"revision {revision} does not follow an earlier one")
            revision = parent
        return line[::-1]


def _adds(effect: Effect, member: int) -> bool:
    return member in msgspec.json.decode(effect.new) and member not in msgspec.json.decode(effect.old)
