"""This module lays out Internal Damage on paper: the Internal % row, the numbered chart, and its key."""

import math

from recordsheet.games.shellshock.rules.battle import HouseRules
from recordsheet.games.shellshock.rules.damage import PERCENT_STEP
from recordsheet.games.shellshock.rules.design import Item
from recordsheet.games.shellshock.rules.fields.chart_fields import role_text
from recordsheet.games.shellshock.rules.notation import CELLS
from recordsheet.games.shellshock.sheets.paper.pen import LEAST_SIZE, Pen, column, line, width_of
from recordsheet.sheets import fonts
from recordsheet.sheets.boxes import PAD, Block, Box, beside, flow
from recordsheet.sheets.pages import Section
from recordsheet.text.words import fold

_USUAL_STEPS = 9
_TWO_LINES = 18.0
"""A cell this tall has its number above its letter."""


def internal(pen: Pen, rules: HouseRules, width: float, cell_height: float) -> Section:
    rows = [*_percent_row(pen, rules, width), _chart(pen, width / 10, cell_height), Block(1), *_key(pen, width)]
    return Section("Internal damage", "brown", rows, "points, chart and hits")


def _percent_row(pen: Pen, rules: HouseRules, width: float) -> list[Block]:
    design = pen.unit.design
    points: tuple[int | None, ...] = design.points_row() or (None,) * _USUAL_STEPS
    steps = [
        (f"{step * PERCENT_STEP}%", pen.figure(value, f"design.percent_row.{step}", assumed=not design.percent_row))
        for step, value in enumerate(points, 1)
    ]
    steps.append(("Kill", pen.figure(design.kill_points, "design.kill_points")))
    heights = [9, pen.size * 1.5]
    columns = [column([pen.label(head, width / 10, size=7, align="centre"), box], heights) for head, box in steps]
    rows = flow(columns, width, gap=0, spacing=2)  # The space keeps the dots under a guess off the chart.
    if rules.cumulative_internal:
        rows.append(line([pen.label("Points so far"), pen.blank(120, pen.unit.damage.internal or None)]))
    return rows


def _chart(pen: Pen, wide: float, tall: float) -> Block:
    """Lay out the chart with 1 at the bottom and 100 at the top, as the publisher describes it."""
    chart, crossed = pen.unit.design.chart(), set(pen.unit.damage.crossed)
    labels = (f"{cell}{item.letter}" for cell, item in chart.items())
    if any(fonts.width(label, pen.size, bold=True) > wide - 2 * PAD for label in labels):
        tall = max(tall, _TWO_LINES)
    boxes, tinted = [], False
    for cell in CELLS:
        item = chart.get(cell)
        tinted ^= item is not chart.get(cell - 1) and item is not None
        x, y = (cell - 1) % 10 * wide, (9 - (cell - 1) // 10) * tall
        frame = Box("", wide, tall, x, y, border="soft", fill="tint" if item and tinted else "")
        numeral = Box(str(cell), wide, min(tall, 10), x, y, size=LEAST_SIZE)
        letter = Box(item.letter if item else "", wide, tall, x, y, size=pen.size, bold=True, align="right")
        if tall >= _TWO_LINES:
            letter.y, letter.h = y + 8, tall - 8
        numeral.fitted()
        letter.fitted()
        boxes += [frame, numeral, letter]
        if cell in crossed:
            boxes.append(Box("", wide, tall, x, y, mark="slash"))
    return Block(10 * tall, boxes)


def _key(pen: Pen, width: float) -> list[Block]:
    wide = width / 2 - 2
    items = [_item(pen, item, wide) for item in pen.unit.design.equipment]
    half = math.ceil(len(items) / 2)
    left, right = items[:half], [*items[half:], Block()]
    return [beside((0, one), (width - wide, other)) for one, other in zip(left, right, strict=False)]


def _item(pen: Pen, item: Item, width: float) -> Block:
    unit, key, role = pen.unit, f"design.equipment.{item.id}", role_text(item)
    says_its_role = item.role == "other" or fold(role) in fold(item.name)
    name = item.name if says_its_role else f"{item.name} ({role})".lstrip()
    letter, hits = pen.figure(item.letter, f"{key}.cells", 13), pen.tally(item.hits, unit.hits_on(item))
    words = pen.words(name, size=8 if pen.roomy else LEAST_SIZE, mark="strike" if unit.has_lost(item) else "")
    words.w = min(words.w, width - letter.w - width_of(hits) - 4)
    # The boxes are the hit number, so a guess at it is marked beside them.
    words.assumed = bool(name) and item.hits > 1 and pen.is_guess(f"{key}.hits")
    return line([letter, words, *hits])
