"""A card that lays itself out from a unit's figures."""

from itertools import groupby

from recordsheet.games.written.rules.battle import Battle
from recordsheet.games.written.rules.fields import SHEET, key_of
from recordsheet.games.written.rules.language.definition import FormulaFigure, ListFigure, TrackFigure
from recordsheet.games.written.rules.language.tracks import Track
from recordsheet.games.written.rules.language.values import LOST
from recordsheet.games.written.rules.telling import UNKNOWN, text_of
from recordsheet.games.written.rules.unit import UnitSheet, WrittenUnit
from recordsheet.sheets.boxes import Block, Box, flow, row, snug, stack
from recordsheet.sheets.field_boxes import FieldBoxes
from recordsheet.sheets.pages import INSET, Section

_CAPTION, _BOX = 8.0, 13.0
_MOST_BOXES = 200
"""A longer track is kept as a number alone."""


def card(battle: Battle, unit: WrittenUnit, width: float) -> Section:
    boxes, inside = FieldBoxes(unit.id, lambda _: False, battle.retired.row), width - 2 * INSET
    side = [snug("Side", size=_CAPTION, ink="soft"), boxes.snug("side", unit.side, inside - 24, bold=True)]
    rows, sheet = [row(side, 15)], unit.sheet
    for group, keys in groupby(sheet.figures, lambda key: sheet.figures[key].group):
        rows += [_heading(group, inside)] if group else []
        rows += _figures(boxes, sheet, list(keys), inside)
    name = boxes.text("name", unit.name, inside - 62, size=12, bold=True, ink="on colour")
    state = "Out of action" if unit.is_out else "In reserve" if unit.reserve else ""
    return Section(unit.name, "red" if unit.is_out else "blue", rows, state, name)


def _heading(text: str, width: float) -> Block:
    heading = Box(text.upper(), width, size=_CAPTION, bold=True, ink="blue ink")
    return stack([Block(3), row([heading]), Block(4, [Box(w=width, h=1, fill="blue")])])


def _figures(boxes: FieldBoxes, sheet: UnitSheet, keys: list[str], width: float) -> list[Block]:
    """Let single figures flow along a line, and give each track and list lines of its own."""
    lines: list[Block] = []
    for is_wide, run in groupby(keys, lambda key: isinstance(sheet.figure(key), TrackFigure | ListFigure)):
        if not is_wide:
            lines += flow([_single(boxes, sheet, key, width) for key in run], width, 10, spacing=2)
            continue
        for key in run:
            value = sheet.value(key)
            if isinstance(value, Track):
                lines += _track(boxes, sheet, key, value, width)
            else:
                lines += [_single(boxes, sheet, key, width)] if value is None else _list(boxes, sheet, key, width)
    return lines


def _single(boxes: FieldBoxes, sheet: UnitSheet, key: str, width: float) -> Block:
    figure, value = sheet.figure(key), sheet.value(key)
    if value is None or isinstance(figure, FormulaFigure):
        box = snug(UNKNOWN if value is None else text_of(value), width / 2, size=11, bold=True, derived=True)
    elif isinstance(value, bool):
        box = boxes.tick_box(key_of(sheet, key), value, "ticked box", size=11)
    else:
        box = boxes.snug(key_of(sheet, key), text_of(value), width / 2, size=11, bold=True)
    return row([snug(figure.title, width / 2 - 8, size=_CAPTION, ink="soft"), box], 16)


def _track(boxes: FieldBoxes, sheet: UnitSheet, key: str, track: Track, width: float) -> list[Block]:
    """Give a line with the track's numbers, and then each row of its boxes in fives."""
    numbers = [
        snug(sheet.figure(key).title, width / 3, bold=True),
        boxes.snug(key_of(sheet, key, "marked"), track.marked, 40, bold=True, align="centre"),
        snug("marked of", size=_CAPTION, ink="soft"),
        boxes.snug(key_of(sheet, key, "size"), track.size, 40, bold=True, align="centre"),
    ]
    lines = [row(numbers, 15)]
    ticks = boxes.tally(
        key_of(sheet, key, "marked"), track.size if track.size <= _MOST_BOXES else 0, track.marked, None, _BOX
    )
    for length in filter(None, track.row_lengths) if ticks else ():
        own, ticks = ticks[:length], ticks[length:]
        lines += flow([row(own[first : first + 5], _BOX + 3) for first in range(0, length, 5)], width, 4)
    return [*lines, Block(3)]


def _list(boxes: FieldBoxes, sheet: UnitSheet, key: str, width: float) -> list[Block]:
    lines = [_heading(sheet.figure(key).title, width)]
    for each in sheet.rows(key):
        lines.append(row([boxes.snug(key_of(each, "name"), each.name, width, size=11, bold=True)], 16))
        lines += _figures(boxes, each, [LOST.key, *each.figures], width)
    return [*lines, row([boxes.adder(f"{SHEET}.{key}.{boxes.next_id(sheet.unit.rows)}.name", "row")], 13)]
