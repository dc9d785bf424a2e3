"""Lays out Internal Damage on paper: the Internal % row, the numbered chart, and its key."""

import math

from recordsheet.games.shellshock.rules.battle import HouseRules
from recordsheet.games.shellshock.rules.fields.chart_fields import role_text
from recordsheet.games.shellshock.sheets import state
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
    row = state.percent_steps(pen.unit, 0 if design.points_row() else _USUAL_STEPS)
    steps = [(head, pen.figure(points, key, assumed=not design.percent_row)) for head, (key, points) in row.items()]
    steps.append(("Kill", pen.figure(design.kill_points, "design.kill_points")))
    heights = [9, pen.size * 1.5]
    columns = [column([pen.label(head, width / 10, size=7, align="centre"), box], heights) for head, box in steps]
    rows = flow(columns, width, gap=0, spacing=2)  # The space keeps the dots under a guess off the chart.
    if rules.cumulative_internal:
        rows.append(line([pen.label("Points so far"), pen.blank(120, pen.unit.damage.internal or None)]))
    return rows


def _chart(pen: Pen, wide: float, tall: float) -> Block:
    cells = list(state.cells(pen.unit))
    labels = (f"{cell.number}{cell.letter}" for cell in cells if cell.letter)
    if any(fonts.width(label, pen.size, bold=True) > wide - 2 * PAD for label in labels):
        tall = max(tall, _TWO_LINES)
    boxes = []
    for cell in cells:
        x, y = cell.column * wide, cell.row * tall
        frame = Box("", wide, tall, x, y, border="soft", fill="tint" if cell.is_tinted else "")
        numeral = Box(str(cell.number), wide, min(tall, 10), x, y, size=LEAST_SIZE)
        letter = Box(cell.letter, wide, tall, x, y, size=pen.size, bold=True, align="right")
        if tall >= _TWO_LINES:
            letter.y, letter.h = y + 8, tall - 8
        numeral.fitted()
        letter.fitted()
        boxes += [frame, numeral, letter]
        if cell.is_crossed:
            boxes.append(Box("", wide, tall, x, y, mark="slash"))
    return Block(10 * tall, boxes)


def _key(pen: Pen, width: float) -> list[Block]:
    wide = width / 2 - 2
    items = [_item(pen, item, wide) for item in state.items(pen.unit)]
    half = math.ceil(len(items) / 2)
    left, right = items[:half], [*items[half:], Block()]
    return [beside((0, one), (width - wide, other)) for one, other in zip(left, right, strict=False)]


def _item(pen: Pen, listed: state.ItemState, width: float) -> Block:
    item, key, role = listed.item, listed.key, role_text(listed.item)
    says_its_role = item.role == "other" or fold(role) in fold(item.name)
    name = item.name if says_its_role else f"{item.name} ({role})".lstrip()
    letter, hits = pen.figure(item.letter, f"{key}.cells", 13), pen.tally(item.hits, listed.hits)
    words = pen.words(name, size=8 if pen.roomy else LEAST_SIZE, mark="strike" if listed.is_lost else "")
    words.w = min(words.w, width - letter.w - width_of(hits) - 4)
    # The boxes are the hit number, so a guess at it is marked beside them.
    words.assumed = bool(name) and item.hits > 1 and pen.is_guess(f"{key}.hits")
    return line([letter, words, *hits])
