"""Boxes, and rows and stacks of them. Painting, clicking, tab order and accessible names all come from boxes."""

from collections.abc import Iterable, Sequence
from typing import Literal, TypedDict, Unpack

from msgspec import Struct

from recordsheet.engine.state.effects import Path
from recordsheet.sheets import fonts
from recordsheet.text.direction import left_to_right

PAD = 2.0

Align = Literal["left", "centre", "right"]
Mark = Literal["", "strike", "slash", "cross", "box", "crossed box", "ticked box", "rule", "line"]
Outline = tuple[tuple[float, float], ...]
Trace = tuple[Path, int | None]


class Box(Struct):
    """One rectangle of a page, with any text. Lengths are in points. Colours are roles, which a palette fills in."""

    text: str = ""
    w: float = 0
    h: float = 0
    x: float = 0
    y: float = 0
    size: float = 9.5
    bold: bool = False
    ink: str = "ink"
    align: Align = "left"
    fill: str = ""
    border: str = ""
    radius: float = 0
    mark: Mark = ""
    corner: str = ""
    cell: int = 0
    """Its number, if it is a cell of a chart."""
    heavy: bool = False
    """Makes its border bold."""
    outline: Outline = ()
    """Its shape, if that is not a rectangle, with each corner as shares of its width and height."""
    part: str = ""
    """Names the part of its unit that a click here picks, such as a facing."""
    covered: bool = False
    """Whether it stands for a secret that this viewer may not see."""
    assumed: bool = False
    ghost: str = ""
    """A hint that stands in a blank on the screen, and not on paper."""
    unit: int = 0
    field: str = ""
    """The key of the figure that typing here changes."""
    adds_row: bool = False
    toggle: tuple[str, str] | None = None
    """The key and the text of the edit that a click makes."""
    tab_stop: bool = True
    trace: Trace | None = None
    """Where its value lies in the unit, for finding the entries that changed it."""
    derived: bool = False
    """A derived figure is worked out from others, so a blank sheet leaves it out."""
    is_footnote: bool = False
    """A footnote is about the figures, so a blank sheet leaves it out too."""
    shrinks: bool = True
    elides: bool = False
    """Text that is too long is then cut short, and keeps its size and its one line."""
    points: tuple[tuple[float, float], ...] = ()
    """A line of a plot, from the box's top left."""
    dash: int = 0
    picture: bytes = b""
    """A JPEG that fills the box."""
    lines: tuple[str, ...] = ()

    @property
    def key(self) -> tuple[int, str, int]:
        """Give a key that is the same from one layout to the next."""
        return self.unit, self.field or (self.toggle[0] if self.toggle else ""), self.cell

    @property
    def is_live(self) -> bool:
        return bool(self.field or self.toggle)

    def fitted(self) -> float:
        """Fit the text to the width, and return the height that it needs."""
        if self.elides and self.text and not self.lines:
            self.lines = (left_to_right(fonts.elided(self.text, self.w - 2 * PAD, self.size, self.bold)),)
        elif not self.lines:
            self.size, self.lines = fonts.fit(self.text, self.w - 2 * PAD, self.size, self.bold, self.shrinks)
        return max(1, len(self.lines)) * self.size * fonts.LEADING + 1.5


class Style(TypedDict, total=False):
    """The settings of a box that the helpers which make one pass on."""

    size: float
    bold: bool
    ink: str
    align: Align
    fill: str
    radius: float
    mark: Mark
    assumed: bool
    ghost: str
    tab_stop: bool
    trace: Trace | None
    derived: bool
    elides: bool


SOFT: Style = {"size": 7.5, "ink": "soft"}


class Block(Struct):
    """Boxes that stay together on one page, placed from the block's top left."""

    height: float = 0
    boxes: list[Box] = []

    def moved(self, x: float, y: float) -> list[Box]:
        for box in self.boxes:
            box.x += x
            box.y += y
        return self.boxes


def box_at(boxes: Iterable[Box], x: float, y: float) -> Box | None:
    return next((box for box in boxes if 0 <= x - box.x < box.w and 0 <= y - box.y < box.h), None)


def snug(text: str, most: float = 200, least: float = 0, **style: Unpack[Style]) -> Box:
    """Make a box as wide as its text."""
    box = Box(text, **style)
    box.w = max(least, min(most, fonts.width(text or box.ghost, box.size, box.bold) + 2 * PAD + 0.1))
    return box


def row(boxes: Sequence[Box], least: float = 13, behind: Box | None = None) -> Block:
    """Put boxes side by side, as tall as the tallest. `behind` is a fill or an outline for them all."""
    height, x = max([least, *(box.fitted() for box in boxes)]), 0.0
    for box in boxes:
        box.x, box.h = x, height
        x += box.w
    if behind is not None:
        behind.w, behind.h = behind.w or x, height
    return Block(height, [behind, *boxes] if behind else list(boxes))


def stack(blocks: Iterable[Block]) -> Block:
    whole = Block()
    for block in blocks:
        whole.boxes += block.moved(0, whole.height)
        whole.height += block.height
    return whole


def beside(*columns: tuple[float, Block]) -> Block:
    """Put blocks side by side, each at the left edge that comes with it."""
    height = max(block.height for _, block in columns)
    return Block(height, [box for x, block in columns for box in block.moved(x, 0)])


def flow(blocks: Iterable[Block], width: float, gap: float = 8, indent: float = 0, spacing: float = 0) -> list[Block]:
    """Make lines of blocks, wrapped as words are."""
    lines: list[list[tuple[float, Block]]] = []
    x = width
    for block in blocks:
        wide = max((box.x + box.w for box in block.boxes), default=0)
        if x + wide > width + 0.01:
            x = indent if lines else 0
            lines.append([])
        lines[-1].append((x, block))
        x += wide + gap
    return [stack([beside(*line), Block(spacing)]) for line in lines]


def heads(*columns: tuple[str, float], centred_from: int = 1) -> Block:
    boxes = [
        Box(text, w, size=7, ink="soft", align="centre" if place >= centred_from else "left")
        for place, (text, w) in enumerate(columns)
    ]
    return row(boxes, 11)


def rule(width: float, height: float = 1) -> Block:
    return Block(height, [Box(w=width, h=height, mark="rule")])
