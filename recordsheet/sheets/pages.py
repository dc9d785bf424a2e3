"""Framed sections, and how they run on from one page to the next."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from recordsheet.sheets import fonts
from recordsheet.sheets.boxes import PAD, Block, Box, row, stack

# One layout serves both papers: it is inside 10 mm margins on A4, the narrower, and on Letter, the shorter.
WIDTH, HEIGHT = 534.0, 730.0
INSET = 5.0
GAP = 5.0
TITLE = 14.0
FRAMING = TITLE + 5
"""The height that a section takes besides its rows."""

Page = list[Box]


class Section(Struct):
    title: str
    colour: str
    rows: Sequence[Block]
    aside: str = ""
    title_box: Box | None = None
    """Stands in for the title where that is a figure that can be edited."""
    heads: Callable[[], Block] = Block
    """Makes what stands above the rows again on each later page, such as a table's heads."""

    def _title(self, width: float) -> Block:
        title = self.title_box or Box(self.title.upper(), width / 2 - INSET, size=8, bold=True, ink="on colour")
        return row([title, Box(self.aside, width - 2 * INSET - title.w, size=7, ink="on colour", align="right")], TITLE)

    @property
    def height(self) -> float:
        return FRAMING - TITLE + self._title(WIDTH).height + sum(block.height for block in self.rows)

    def framed(self, width: float = WIDTH, least: float = 0) -> Block:
        height, title = max(least, self.height), self._title(width)
        return Block(
            height,
            [
                Box(w=width, h=height, border=self.colour, radius=3),
                Box(w=width, h=title.height, fill=self.colour, radius=3),
                Box(w=width, y=title.height - 4, h=4, fill=self.colour),
                *title.moved(INSET, 0),
                *stack(self.rows).moved(INSET, title.height + 2),
            ],
        )


def paginate(
    parts: Iterable[Section | Block], running_head: Callable[[], Block], foot: str = "", page_word: str = "Page"
) -> list[Page]:
    """Fill pages, splitting a long section between its rows. Pages after the first start with the running head."""
    pages: list[list[Block]] = [[]]
    room = body = HEIGHT - 12

    def place(block: Block) -> None:
        nonlocal room
        pages[-1] += [block, Block(GAP)]
        room -= block.height + GAP

    def turn_page() -> None:
        nonlocal room
        pages.append([])
        room = body
        place(running_head())

    for part in parts:
        if isinstance(part, Block):
            if part.height > room and pages[-1]:
                turn_page()
            place(part)
            continue
        rows, title = list(part.rows), part.title
        while rows:
            # Headings are short rows, and must not be left alone at the foot of a page.
            if FRAMING + sum(block.height for block in rows[:3]) > room and len(pages[-1]) > 2:
                turn_page()
            count, used = 1, Section(title, "", rows[:1]).height
            while count < len(rows) and used + rows[count].height <= room:
                used += rows[count].height
                count += 1
            place(Section(title, part.colour, rows[:count], part.aside).framed())
            rows, title = rows[count:], f"{part.title}, continued"
            if rows:
                rows[0] = stack([part.heads(), rows[0]])
                turn_page()
    return [
        stack(blocks).boxes + _foot(foot, f"{page_word} {number} of {len(pages)}" if len(pages) > 1 else "")
        for number, blocks in enumerate(pages, 1)
    ]


def _foot(text: str, numbering: str) -> list[Box]:
    page = Box(numbering, 100, size=7, ink="soft", align="right")
    return row([Box(text, WIDTH - page.w, size=7, ink="soft", is_footnote=True), page], 10).moved(0, HEIGHT - 10)


def prose(text: str, size: float = 10) -> list[Block]:
    """Give a block for each line, so that a page may end anywhere."""
    inner = WIDTH - 2 * INSET
    paragraphs = (fonts.wrapped(paragraph, inner - 2 * PAD - 0.1, size, False) for paragraph in text.splitlines())
    lines = (line for paragraph in paragraphs for line in paragraph)
    return [row([Box(line, inner, size=size)], 0) if line else Block(size / 2) for line in lines]
