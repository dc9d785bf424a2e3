"""Makes the small parts of a printed sheet: labels, figures, lines to write on and boxes to cross."""

from collections.abc import Iterable, Sequence
from typing import Unpack

from recordsheet.engine.state.fields import shown
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.games.shellshock.sheets import state
from recordsheet.sheets.boxes import Block, Box, Style, row, snug

LEAST_SIZE = 7.0
"""Nothing that is read in play is smaller than this."""

_WIDEST = 170.0
_MOST_BOXES = 5


class Pen:
    """A pen writes one unit's figures at one size. Text that is too long wraps, and never shrinks."""

    def __init__(self, unit: Unit, *, roomy: bool) -> None:
        self.unit, self.roomy = unit, roomy
        self.size = 9.0 if roomy else 7.5
        self.writing_height = 15.0 if roomy else 12.0

    def is_guess(self, key: str) -> bool:
        return state.is_guess(self.unit, key)

    def label(self, text: str, least: float = 0, **style: Unpack[Style]) -> Box:
        style.setdefault("size", 8 if self.roomy else LEAST_SIZE)
        box = snug(text, _WIDEST, least, **style)
        box.shrinks = False
        return box

    def remark(self, text: str, width: float) -> Block:
        return line([Box(text, width, size=LEAST_SIZE, shrinks=False)])

    def words(self, value: object, key: str = "", least: float = 0, **style: Unpack[Style]) -> Box:
        """Write something of the unit's own. If it is not known, leave a line for it."""
        text = shown(value)
        style.setdefault("size", self.size)
        box = self.label(text, least if text else max(least, 20), **style)
        box.derived = True
        box.assumed = bool(text) and (box.assumed or self.is_guess(key))
        box.mark = box.mark if text else "line"
        return box

    def figure(self, value: object, key: str = "", least: float = 0, *, assumed: bool = False) -> Box:
        return self.words(value, key, max(least, 14), bold=True, align="centre", assumed=assumed)

    def labelled(self, label: str, value: object, key: str) -> Block:
        return line([self.label(label), self.figure(value, key, 14)])

    def blank(self, width: float, so_far: object = None) -> Box:
        """Make a line to write on, which starts with what stands there already."""
        return Box(shown(so_far), width, size=self.size, mark="line", shrinks=False)

    def tick(self, *, crossed: bool) -> Box:
        return Box(w=self.size + 1.5, size=self.size + 0.5, mark="crossed box" if crossed else "box")

    def tally(self, count: int, used: int) -> list[Box]:
        """Give a box for each of a few things, or a line for counting many."""
        if count <= _MOST_BOXES:
            return [self.tick(crossed=place < used) for place in range(count)]
        return [self.blank(28, used or None), self.label(f"of {count}")]


def line(boxes: Sequence[Box], least: float = 0) -> Block:
    return row(boxes, least)


def width_of(boxes: Iterable[Box]) -> float:
    return sum(box.w for box in boxes)


def column(boxes: Sequence[Box], heights: Sequence[float]) -> Block:
    """Stack one column of a table, as wide as its widest box."""
    wide, y = max(box.w for box in boxes), 0.0
    for box, height in zip(boxes, heights, strict=True):
        box.w, box.h, box.y = wide, height, y
        box.fitted()
        y += height
    return Block(y, list(boxes))
