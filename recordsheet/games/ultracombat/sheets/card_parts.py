"""Makes the small parts of a printed card: words, tick boxes and lines to write on."""

from collections.abc import Sequence
from typing import Unpack

from recordsheet.sheets import fonts
from recordsheet.sheets.boxes import PAD, Block, Box, Style, snug

TEXT = 7.0
"""Nothing on a card is smaller than this."""
LINE = 9.2
TICK = 9.0


def line(boxes: Sequence[Box], height: float = LINE) -> Block:
    """Put boxes side by side. Unlike a row, a line never grows, and its text never shrinks."""
    x = 0.0
    for box in boxes:
        box.x, box.h, box.lines = x, height, (box.text,) if box.text else ()
        x += box.w
    return Block(height, list(boxes))


def word(text: str, **style: Unpack[Style]) -> Box:
    style.setdefault("size", TEXT)
    return snug(text, most=float("inf"), **style)


def label(text: str) -> Box:
    return word(text, ink="soft")


def tick(on: bool) -> Box:
    return Box(w=TICK, size=TICK, mark="crossed box" if on else "box")


def to_write_on(width: float) -> Box:
    return Box(w=max(0, width), mark="line")


def track(count: int, marked: int, width: float) -> list[Box]:
    """Make boxes to cross off. Where they would not fit, the count so far is written, with a line to go on with."""
    if max(count, marked) * TICK <= width:
        return [tick(place < marked) for place in range(max(count, marked))]
    so_far = word(str(marked) if marked else "", bold=True)
    return [so_far, to_write_on(width - so_far.w)]


def broken(text: str, width: float, **style: Unpack[Style]) -> list[Box]:
    """Make a box for each line that the text takes, so that a card may end between any two."""
    style.setdefault("size", TEXT)
    lines = fonts.wrapped(text, width - 2 * PAD, style["size"], style.get("bold", False))
    return [Box(one, width, **style) for one in lines]


class LongTexts:
    """Cuts a text short where its place is too small, and keeps it to be printed whole further on."""

    def __init__(self) -> None:
        self._whole: list[str] = []

    def within(self, width: float, title: str, text: str, **style: Unpack[Style]) -> Box:
        box = _shortened(width, text, **style)
        if box.text != text:
            self._whole.append(f"{title}: {text}")
        return box

    def lines(self, width: float) -> list[Block]:
        return [line([box]) for text in self._whole for box in broken(text, width)]


def _shortened(width: float, text: str, **style: Unpack[Style]) -> Box:
    """Make a box no wider than this. Large text shrinks before it is cut short."""
    box, room = word(text, **style), width - 2 * PAD
    while box.size > TEXT and fonts.width(text, box.size, box.bold) > room:
        box.size -= 0.5
    style["size"] = box.size
    return word(fonts.elided(text, room, box.size, box.bold), **style)
