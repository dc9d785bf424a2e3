"""Boxes to cross off."""

from collections.abc import Iterable
from itertools import accumulate

from msgspec import Struct

TRACK_PARTS = ("size", "left", "marked", "rows_lost")
"""What a formula may ask of a track."""


class Track(Struct, frozen=True):
    size: int
    marked: int = 0
    rows: int = 1

    @property
    def left(self) -> int:
        return self.size - self.marked

    @property
    def row_lengths(self) -> list[int]:
        """Where rows cannot be equal, the first are longer by one."""
        length, longer = divmod(self.size, self.rows)
        return [length + (row < longer) for row in range(self.rows)]

    @property
    def rows_lost(self) -> int:
        return sum(end <= self.marked for end in accumulate(filter(None, self.row_lengths)))


def marking(tracks: Iterable[Track], boxes: int, *, clears: bool = False) -> list[Track]:
    """Cross off boxes, or free them, on each track in turn until none are left over. Less than 1 does nothing."""
    boxes = max(0, boxes)
    changed = []
    for track in tracks:
        taken = min(boxes, track.marked if clears else track.left)
        boxes -= taken
        changed.append(Track(track.size, track.marked + (-taken if clears else taken), track.rows))
    return changed
