"""The parts of a sheet that is laid out for the screen, where a length is in pixels."""

from collections.abc import Iterable, Sequence
from typing import TypedDict, Unpack

from msgspec import Struct

from recordsheet.engine.actions.results import Trouble
from recordsheet.engine.dice.requests import Face
from recordsheet.sheets.boxes import Block, Box, Style, row, snug, stack

SMALL, TEXT, LARGE = 12.0, 13.0, 20.0
LINE = 19.0


class Lettering(TypedDict):
    size: float
    bold: bool
    ink: str
    elides: bool


QUIET = Lettering(size=SMALL, bold=False, ink="soft", elides=True)
STRONG = Lettering(size=TEXT, bold=True, ink="ink", elides=True)

_PILLS = {"bad": ("alarm", "cross"), "warning": ("new", "caution"), "plain": ("pill", "ink")}


class Room(Struct, frozen=True):
    """The space that a sheet in play has to fill."""

    w: float
    h: float
    least_cell: float = 20
    corner: float = 0
    """The window's own buttons take this much of the top right."""


def words(text: str, most: float = 400, **style: Unpack[Style]) -> Box:
    """Make a box as wide as its text, which is cut short rather than made smaller."""
    style.setdefault("size", TEXT)
    style["elides"] = True
    return snug(text, most, **style)


def title(text: str, colour: str, width: float) -> Block:
    name = Box(text.upper(), width, size=SMALL, bold=True, ink=f"{colour} ink", elides=True)
    return stack([row([name], 17), Block(6, [Box(w=width, h=2, fill=colour)])])


def pill(boxes: Sequence[Box], fill: str = "pill") -> Block:
    return row([Box(w=4), *boxes, Box(w=4)], 20, Box(fill=fill, radius=5))


def trouble_pill(trouble: Trouble, most: float = 260) -> Block:
    fill, ink = _PILLS[trouble.tone]
    return pill([words(trouble.text, most, size=SMALL, bold=True, ink=ink)], fill)


def die(face: Face, side: float) -> Box:
    box = words(face.text, 6 * side, size=max(SMALL, side * 0.58), bold=True, align="centre", radius=side / 5)
    box.w, box.h = max(side, box.w + 4), side
    if face.colour in {"red", "blue", "green"}:
        box.fill, box.ink = face.colour, "on colour"
    else:
        box.fill, box.border = "paper", "soft"
    return box


def width_of(block: Block) -> float:
    return max((box.x + box.w for box in block.boxes), default=0)


def at(x: float, y: float, box: Box, height: float = LINE) -> Box:
    box.x, box.y, box.h = x, y, box.h or height
    box.fitted()
    return box


def centred(block: Block, middle: float, y: float) -> list[Box]:
    return block.moved(middle - width_of(block) / 2, y)


def scaled(boxes: Iterable[Box], factor: float) -> list[Box]:
    """Make boxes that have been laid out larger, with their text broken into the same lines."""
    found = list(boxes)
    for box in found:
        box.x, box.y, box.w, box.h = (length * factor for length in (box.x, box.y, box.w, box.h))
        box.size, box.radius = box.size * factor, box.radius * factor
    return found
