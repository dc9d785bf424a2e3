"""Reads the entries that a battle now has, and the states that they led through."""

from collections.abc import Iterator, Sequence
from typing import Generic

import msgspec

from recordsheet.engine.actions.procedure import B
from recordsheet.engine.log.entries import Entry
from recordsheet.engine.state.effects import Effect, Path, apply
from recordsheet.text.errors import Refusal


class EntryList(Generic[B]):
    """The log as it now stands. `History` adds all that changes it."""

    battle: B
    all_entries: list[Entry]
    """Every entry that was ever made, also those that were undone or corrected."""
    _ids: list[int]
    """The numbers of those that are in the log now, in order."""

    def __len__(self) -> int:
        return len(self._ids)

    def __getitem__(self, position: int) -> Entry:
        return self.all_entries[self._ids[position] - 1]

    def __iter__(self) -> Iterator[Entry]:
        return (self.all_entries[entry - 1] for entry in self._ids)

    def number_at(self, position: int) -> int:
        """Give an entry's number among all that the history has ever had."""
        return self._ids[position]

    def position_of(self, number: int) -> int:
        if number not in self._ids:
            raise Refusal("that entry has been undone or corrected since.")
        return self._ids.index(number)

    def battle_after(self, count: int) -> B:
        """Give the battle as it stood after its first `count` entries."""
        return self._swapped(self._ids[count:], ())

    def standing_backwards(self) -> Iterator[tuple[int, Entry]]:
        """Give the entries that stand, with their positions, the latest first."""
        for position in range(len(self) - 1, -1, -1):
            if self[position].stands:
                yield position, self[position]

    def causes(self, path: Path, member: int | None = None) -> list[int]:
        """List the positions of the entries that changed the value at this path, or put this member into it."""
        return [
            position
            for position, entry in enumerate(self)
            if any(effect.path == path and (member is None or _adds(effect, member)) for effect in entry.effects)
        ]

    def _swapped(self, leaving: Sequence[int], coming: Sequence[int]) -> B:
        entries = self.all_entries
        back = [effect.undone() for entry in reversed(leaving) for effect in reversed(entries[entry - 1].effects)]
        return apply(self.battle, back + [effect for entry in coming for effect in entries[entry - 1].effects])


def _adds(effect: Effect, member: int) -> bool:
    return member in msgspec.json.decode(effect.new) and member not in msgspec.json.decode(effect.old)
