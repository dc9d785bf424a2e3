"""This module covers the after-action report, as pages.

Its plot is drawn as boxes too, so that it is vector on paper.
"""

import math
from collections.abc import Iterator, Sequence

from recordsheet.engine.entries import Entry
from recordsheet.engine.history import History
from recordsheet.engine.report import Report, report_on
from recordsheet.sheets.boxes import Align, Block, Box, flow, heads, row, rule, snug
from recordsheet.sheets.games import pages_of
from recordsheet.sheets.pages import INSET, WIDTH, Page, Section, paginate
from recordsheet.text.words import counted, number

_INNER = WIDTH - 2 * INSET
_PLOT_LEFT, _PLOT_TOP, _PLOT_HEIGHT = 34.0, 16.0, 120.0
_PLOT_WIDTH = _INNER - _PLOT_LEFT - 24
_LINE_COLOURS = ("red", "blue", "green", "brown")
_MOST_TICKS = 10


def report_pages(history: History, title: str) -> Iterator[Page]:
    report, battle, measure = report_on(history), history.battle, history.game.forecaster().damage_name
    state = battle.ending or f"Still in play, at {history.game.moment(battle)}."
    parts: list[Section | Block] = [
        row([Box(title, WIDTH, size=19, bold=True)], 26),
        row([Box(f"{history.game.title} after-action report. {state}", WIDTH, size=10, ink="soft")]),
        Section("Strength", "green", _strength(report), "each unit counts as 1, less its damage"),
        Section("Luck", "blue", _luck(report), "results against the odds of the shots taken"),
        Section("Who did what to whom", "red", _deeds(report)),
    ]
    # Corrections name entries by their numbers in the log, where struck ones count too.
    numbers = (place for place, entry in enumerate(history, 1) if entry.stands)
    parts += [Section(turn, "dark", [_line(next(numbers), e) for e in entries]) for turn, entries in report.story]
    foot = f"Damage is counted in {measure}."
    yield from paginate(parts, lambda: row([Box(title, WIDTH, size=11, bold=True)]), foot, "Report page")
    yield from pages_of(history.game.key, battle, list(battle.units.values()))


def _line(place: int, entry: Entry) -> Block:
    when = Box(f"{place}  {entry.moment.part.title()}", 70, size=7.5, ink="soft")
    return row([when, Box(entry.text, _INNER - when.w, size=9, shrinks=False)])


def _table(columns: Sequence[tuple[str, float]], lines: Sequence[Sequence[object]], centred_from: int) -> list[Block]:
    rows = [heads(*columns, centred_from=centred_from)]
    for line in lines:
        cells = enumerate(zip(line, columns, strict=True))
        boxes = [
            Box(str(value), w, size=9, align="centre" if place >= centred_from else "left")
            for place, (value, (_, w)) in cells
        ]
        rows += [rule(_INNER), row(boxes)]
    return rows if lines else [row([Box("No attack has been made.", _INNER, ink="soft")])]


def _luck(report: Report) -> list[Block]:
    columns = (
        ("Side", 134),
        ("Attacks", 50),
        ("Hit", 50),
        ("Expected", 60),
        ("Damage", 60),
        ("Expected", 60),
        ("Its dice to hit were", 110),
    )
    lines = [
        (side, luck.got.attacks, luck.got.hits, f"{luck.hits:.1f}", luck.got.damage, f"{luck.damage:.1f}", luck.verdict)
        for side, luck in report.luck.items()
    ]
    rows = _table(columns, lines, 1)
    if unrated := sum(luck.unrated for luck in report.luck.values()):
        note = f"Left out, for a ruling or a blank figure: {counted(unrated, 'attack')}."
        rows.append(row([Box(note, _INNER, size=7.5, ink="soft")]))
    return rows


def _deeds(report: Report) -> list[Block]:
    columns = (("Firer", 152), ("Target", 152), ("Attacks", 55), ("Hit", 55), ("Damage", 55), ("Finished it", 55))
    lines = [(*pair, t.attacks, t.hits, t.damage, "yes" if t.kills else "") for pair, t in report.deeds.items()]
    return _table(columns, lines, 2)


def _label(text: str, x: float, y: float, w: float, align: Align = "centre") -> list[Box]:
    return row([Box(text, w, size=7.5, ink="soft", align=align)], 10).moved(x, y)


def _strength(report: Report) -> list[Block]:
    turns = ["Start", *(turn for turn, _ in report.story)]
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
        ink = _LINE_COLOURS[place % len(_LINE_COLOURS)]
        points = tuple((turn * apart, height_of(value)) for turn, value in enumerate(line))
        boxes.append(Box(w=_PLOT_WIDTH, h=height_of(0), x=_PLOT_LEFT, points=points, ink=ink, dash=place))
        sample = Box(w=30, points=((2, 6.5), (28, 6.5)), ink=ink, dash=place)
        key.append(row([sample, snug(f"{side}: {line[0]:.1f} to {line[-1]:.1f}", size=8.5)]))
    return [Block(height_of(0) + 26, boxes), *flow(key, _INNER, 14)]
