"""Lays out a roster: a page for each side, with its units and what they cost."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct

from recordsheet.engine.state.battle import Unit
from recordsheet.sheets.boxes import Block, Box, beside, row, rule, stack
from recordsheet.sheets.field_boxes import ASSUMED_NOTE
from recordsheet.sheets.pages import WIDTH, Page, paginate
from recordsheet.text.words import counted

_NAME, _LABEL, _COST = 120.0, 48.0, 84.0
GUESS = "*"
"""Marks an assumed figure in running text, where it cannot be underlined."""
_TO_A_LINE = 5
_KEPT_TOGETHER = 8
_WORDS = WIDTH - _NAME - _LABEL - _COST


class Line(Struct, frozen=True):
    """One thing that a roster says of a unit, such as its crew."""

    label: str
    text: str
    cost: int | None = None
    cost_is_guess: bool = False


def lines_listing(label: str, things: Sequence[str]) -> list[Line]:
    """List things a few to a line, so that no line can outgrow a page."""
    firsts = range(0, len(things), _TO_A_LINE)
    return [Line("" if first else label, ", ".join(things[first : first + _TO_A_LINE])) for first in firsts]


def if_assumed(figure: str, is_guess: bool) -> str:
    return f"{figure}{GUESS}" if is_guess else figure


def roster_pages(entries: Sequence[tuple[Unit, Sequence[Line]]], cost_name: str) -> Iterator[Page]:
    for side in dict.fromkeys(unit.side for unit, _ in entries):
        own = [(unit, [*lines, *_withdrawal(unit)]) for unit, lines in entries if unit.side == side]
        every_line = [line for _, lines in own for line in lines]
        heading = partial(_heading, side, len(own), every_line, cost_name)
        blocks = [block for unit, lines in own for block in _entry(unit, lines, cost_name)]
        guessed = any(line.cost_is_guess for line in every_line)
        yield from paginate([heading(), *blocks], heading, ASSUMED_NOTE if guessed else "")


def _withdrawal(unit: Unit) -> list[Line]:
    return [Line("Fate", "Withdrawn")] if unit.withdrawn and not unit.is_out else []


def _total(lines: Sequence[Line], cost_name: str, width: float, size: float) -> Box:
    costs = [line.cost for line in lines if line.cost is not None]
    text = f"{sum(costs):,} {cost_name}" if costs else ""
    return Box(text, width, size=size, bold=True, assumed=any(line.cost_is_guess for line in lines))


def _heading(side: str, units: int, lines: Sequence[Line], cost_name: str) -> Block:
    total = _total(lines, cost_name, 130 if cost_name else 0, 12)
    total.align = "right"
    name = Box(side, WIDTH - 70 - total.w, size=17, bold=True)
    return row([name, Box(counted(units, "unit"), 70, align="right"), total], 24)


def _entry(unit: Unit, lines: Sequence[Line], cost_name: str) -> list[Block]:
    """Give a unit as one block, or a block for each line if it is too long to keep together."""
    name = [row([Box(unit.name, _NAME, size=10, bold=True, shrinks=False)])]
    if cost_name:
        name.append(row([_total(lines, cost_name, _NAME, 8.5)], 0))
    rows = [_line(line) for line in lines]
    first = stack([rule(WIDTH, 2), beside((0, stack(name)), (_NAME, stack(rows[:_KEPT_TOGETHER])))])
    return [first, *(beside((_NAME, block)) for block in rows[_KEPT_TOGETHER:])]


def _line(line: Line) -> Block:
    cost = "" if line.cost is None else f"{line.cost:,}"
    boxes = [
        Box(line.label, _LABEL, size=8, ink="soft", shrinks=False),
        Box(line.text, _WORDS, size=8.5, shrinks=False),
        Box(cost, _COST, size=8.5, align="right", assumed=line.cost_is_guess),
    ]
    return row(boxes, 0)
