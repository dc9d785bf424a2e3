"""Lays out the Internal panel in play: the whole chart, its key, and the points for each percentage."""

from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.games.shellshock.sheets import state
from recordsheet.games.shellshock.sheets.internal import chart_cells
from recordsheet.sheets.boxes import Block, Box, beside, flow, row, stack
from recordsheet.sheets.field_boxes import FieldBoxes
from recordsheet.sheets.screen import QUIET, SMALL, STRONG, TEXT, Room, title

_ROW_NUMBERS = 21.0
_LEAST_KEY, _USUAL_KEY = 104.0, 146.0
_LEAST_KEY_LINE, _TALLEST_KEY_LINE = 16.5, 26.0
_LARGEST_CELL = 52.0
_MOST_BOXES = 3


def least_internal_width(room: Room) -> float:
    return _ROW_NUMBERS + 10 * room.least_cell + _LEAST_KEY


def internal(battle: Battle, unit: Unit, fields: FieldBoxes, room: Room) -> Block:
    top, percentages = title("Internal", "brown", room.w), _percentages(battle, unit, fields, room.w)
    wide = min(_LARGEST_CELL, max(room.least_cell, (room.w - _ROW_NUMBERS - _USUAL_KEY) / 10))
    tall = max(room.least_cell, min(wide * 1.25, (room.h - top.height - percentages.height - 6) / 10))
    cells = chart_cells(unit, wide, tall, size=max(TEXT, min(wide, tall) / 2))
    numbers = stack(row([Box(str(first), _ROW_NUMBERS, align="right", **QUIET)], tall) for first in range(91, 0, -10))
    key_left = _ROW_NUMBERS + 10 * wide + 4
    has_room = room.w - key_left >= _LEAST_KEY - 5
    # The key runs from the top of the chart down, so that each item stands near its cells.
    items = sorted(state.items(unit), key=lambda line: -max(line.item.cells, default=0))
    count = min(len(items), int(10 * tall / _LEAST_KEY_LINE)) if has_room else 0
    line = min(max(_TALLEST_KEY_LINE, room.least_cell), 10 * tall / max(1, count))
    key = stack(_item(fields, item, min(220.0, room.w - key_left), line) for item in items[:count])
    rest = flow([_item(fields, item, _USUAL_KEY, room.least_cell) for item in items[count:]], room.w)
    return stack(
        [top, beside((0, numbers), (_ROW_NUMBERS, cells), (key_left, key)), Block(3), *rest, percentages, Block(3)]
    )


def _item(fields: FieldBoxes, line: state.ItemState, width: float, height: float) -> Block:
    item, key, hits, lost, is_new, trace = line
    if item.hits <= _MOST_BOXES:
        marks = fields.tally(f"hits.{item.id}", item.hits, hits, trace, size=14 if height > 19 else SMALL)
    else:
        taken = fields.snug(f"hits.{item.id}", hits, align="right", trace=trace, **STRONG)
        marks = [taken, Box(f"/{item.hits}", 30, **QUIET)]
    letter = fields.number(f"{key}.letter", item.letter, 21, size=SMALL, elides=True, tab_stop=False)
    name = fields.text(
        f"{key}.name", item.name, width - letter.w - sum(box.w for box in marks), size=SMALL, elides=True
    )
    name.mark, name.ink, name.trace, name.tab_stop = "strike" if lost else "", "soft" if lost else "ink", trace, False
    letter.assumed = name.assumed = False
    return row([letter, name, *marks], height, Box(fill="new" if is_new else "", radius=3))


def _percentages(battle: Battle, unit: Unit, fields: FieldBoxes, width: float) -> Block:
    columns = state.percent_steps(unit) | {"Kill": state.Figure("design.kill_points", unit.design.kill_points)}
    if battle.house_rules.cumulative_internal:
        columns["Taken"] = state.Figure("internal", unit.damage.internal)
    wide = max(32.0, min(60.0, width / len(columns)))
    blocks = []
    for head, (key, points) in columns.items():
        figure = fields.number(key, points, wide, tab_stop=False, **STRONG)
        figure.trace = (("damage", "internal"), None) if key == "internal" else None
        blocks.append(stack([row([Box(head, wide, align="centre", **QUIET)], 16), row([figure], 18)]))
    whole = stack(flow(blocks, width, gap=0))
    # A ground of its own keeps the row from being read as the chart's columns.
    return Block(whole.height, [Box(w=width, h=whole.height, fill="tint", radius=4), *whole.boxes])
