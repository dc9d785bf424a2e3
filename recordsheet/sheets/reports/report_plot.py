"""Plots each side's strength by turn. It is drawn as boxes, so that it is vector on paper."""

import math

from recordsheet.engine.reports.report import Report
from recordsheet.sheets.boxes import Align, Block, Box, flow, row, snug
from recordsheet.sheets.pages import INSET, WIDTH, Section
from recordsheet.sheets.painting import side_colour
from recordsheet.text.words import number

_INNER = WIDTH - 2 * INSET
_PLOT_LEFT, _PLOT_TOP, _PLOT_HEIGHT = 34.0, 16.0, 120.0
_PLOT_WIDTH = _INNER - _PLOT_LEFT - 24
_MOST_TICKS = 10


def _label(text: str, x: float, y: float, w: float, align: Align = "centre") -> list[Box]:
    return row([Box(text, w, size=7.5, ink="soft", align=align)], 10).moved(x, y)


def strength_plot(report: Report) -> Section:
    turns = ["Start", *report.turns]
    highest = max([1.0, *(value for line in report.strength.values() for value in line)])
    step = math.ceil(highest / 5)
    top, apart = step * math.ceil(highest / step), _PLOT_WIDTH / max(1, len(turns) - 1)

    def height_of(value: float) -> float:
        return _PLOT_TOP + _PLOT_HEIGHT * (1 - value / top)

    boxes = _label("Strength, in units", 0, 0, 120, "left")
    for value in range(0, top + 1, step):
        boxes += [
            Box(w=_PLOT_WIDTH, x=_PLOT_LEFT, y=height_of(value), mark="rule"),
            *_label(number(value), 0, height_of(value) - 5, 30, "right"),
        ]
    for place in range(0, len(turns), math.ceil(len(turns) / _MOST_TICKS)):
        boxes += _label(turns[place], _PLOT_LEFT + place * apart - 24, height_of(0) + 3, 48)
    boxes += _label("At the end of", _PLOT_LEFT, height_of(0) + 14, _PLOT_WIDTH)
    key = []
    for place, (side, line) in enumerate(report.strength.items()):
        ink = side_colour(place)
        points = tuple((turn * apart, height_of(value)) for turn, value in enumerate(line))
        boxes.append(Box(w=_PLOT_WIDTH, h=height_of(0), x=_PLOT_LEFT, points=points, ink=ink, dash=place))
        sample = Box(w=30, points=((2, 6.5), (28, 6.5)), ink=ink, dash=place)
        key.append(row([sample, snug(f"{side}: {line[0]:.1f} to {line[-1]:.1f}", size=8.5)]))
    rows = [Block(height_of(0) + 26, boxes), *flow(key, _INNER, 14)]
    return Section("Strength", "green", rows, "each unit counts as 1, less its damage")
