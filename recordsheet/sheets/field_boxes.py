"""Makes the boxes that show one unit's figures, each tied to the field that it edits."""

from collections.abc import Callable, Iterable
from typing import Unpack

from recordsheet.engine.state.fields import Row, next_id, shown
from recordsheet.sheets.boxes import Block, Box, Mark, Style, Trace, row, snug

ASSUMED_NOTE = "Dotted figures are assumed, and are not the publisher's."


class FieldBoxes:
    def __init__(self, unit_id: int, is_assumed: Callable[[str], bool], retired_row: int) -> None:
        self._retired_row = retired_row
        self.unit_id = unit_id
        self.is_assumed = is_assumed
        self.any_assumed = False

    def _tied(self, box: Box, key: str) -> Box:
        box.unit, box.field = self.unit_id, key
        box.assumed = box.assumed or (bool(box.text) and self.is_assumed(key))
        self.any_assumed |= box.assumed
        return box

    def text(self, key: str, value: object, w: float, **style: Unpack[Style]) -> Box:
        style.setdefault("ghost", "–")
        return self._tied(Box(shown(value), w, **style), key)

    def number(self, key: str, value: object, w: float, **style: Unpack[Style]) -> Box:
        style.setdefault("bold", True)
        style.setdefault("align", "centre")
        return self.text(key, value, w, **style)

    def snug(self, key: str, value: object, most: float = 200, least: float = 14, **style: Unpack[Style]) -> Box:
        style.setdefault("ghost", "–")
        return self._tied(snug(shown(value), most, least, **style), key)

    def labelled(self, label: str, key: str, value: object, least: float = 14, trace: Trace | None = None) -> Block:
        return row([snug(label, size=9), self.snug(key, value, least=least, bold=True, trace=trace)])

    def next_id(self, rows: Iterable[Row]) -> int:
        return next_id(rows, self._retired_row)

    def adder(self, key: str, what: str) -> Box:
        """Make a blank that a new row is typed into."""
        box = self.snug(key, None, ghost=f"+ {what}", size=8)
        box.adds_row = True
        return box

    def tick_box(self, key: str, on: bool, tick: Mark = "crossed box", **style: Unpack[Style]) -> Box:
        style["mark"] = tick if on else "box"
        return Box(w=style.get("size", 9.5) + 1.5, unit=self.unit_id, toggle=(key, shown(not on)), **style)

    def tally(self, key: str, count: int, marked: int, trace: Trace | None = None, size: float = 9.5) -> list[Box]:
        """Make a run of boxes. A click marks up to that box or, on one that is marked, clears back to it."""
        boxes = []
        for place in range(count):
            box = self.tick_box(key, place < marked, tab_stop=False, trace=trace, size=size)
            box.toggle = key, str(place if place < marked else place + 1)
            boxes.append(box)
        return boxes
