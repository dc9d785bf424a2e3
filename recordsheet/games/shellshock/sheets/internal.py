"""The sheet's Internal Damage section: the Internal % row, the chart of 100 cells, and its key."""

from recordsheet.games.shellshock.rules.battle import HouseRules
from recordsheet.games.shellshock.rules.fields.chart_fields import role_text
from recordsheet.games.shellshock.rules.notation import CELLS
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.games.shellshock.sheets import state
from recordsheet.sheets.boxes import Block, Box, beside, flow, heads, row, stack
from recordsheet.sheets.field_boxes import FieldBoxes
from recordsheet.sheets.pages import FRAMING, INSET, WIDTH, Section

_INNER = WIDTH - 2 * INSET
_CELL = 29.0
_KEY_LEFT = 10 * _CELL + 6
_USUAL_STEPS = 9
_MOST_BOXES = 4


def internal(unit: Unit, fields: FieldBoxes, rules: HouseRules, room: float) -> Section:
    """The chart's cells grow to use the room that is left on the page."""
    percent = [*_percent_row(unit, fields, rules), Block(3)]
    tall = (room - FRAMING - sum(block.height for block in percent) - 3) / 10
    tall = min(27.0, tall) if tall >= 16 else 24.0
    key = [_item(fields, item) for item in state.items(unit)]
    key.append(row([fields.adder(f"design.equipment.{fields.next_id(unit.design.equipment)}.letter", "item")], 10))
    by_chart = [heads(("", 17), ("Item", 76), ("Role", 40), ("Marker", 36), ("Hits", 18), centred_from=4)]
    used = by_chart[0].height
    while key and (used := used + key[0].height) <= 10 * tall:
        by_chart.append(key.pop(0))
    body = beside((0, chart_cells(unit, _CELL, tall, numbered=True)), (_KEY_LEFT, stack(by_chart)))
    return Section("Internal damage", "brown", [*percent, body, Block(2), *flow(key, _INNER, gap=_KEY_LEFT - 231)])


def _percent_row(unit: Unit, fields: FieldBoxes, rules: HouseRules) -> list[Block]:
    design, points = unit.design, unit.design.points_row()

    def column(head: str, box: Box) -> Block:
        return stack([row([Box(head, box.w, size=7.5, ink="soft", align=box.align)], 10), row([box], 12.5)])

    columns = [column("Internal %", Box("Points", 46, size=7.5, ink="soft"))]
    steps = state.percent_steps(unit, min(20, max(_USUAL_STEPS, len(points) + (len(points) > _USUAL_STEPS))))
    derived = bool(points and not design.percent_row)
    for index, (head, figure) in enumerate(steps.items()):
        can_be_typed = index <= len(points)
        columns.append(
            column(head, fields.number(*figure, 38, assumed=derived) if can_be_typed else Box(w=38, align="centre"))
        )
    taken = fields.number(
        "internal", unit.damage.internal or None, 44, bold=False, trace=(("damage", "internal"), None)
    )
    dead = fields.tick_box("destroyed", unit.damage.destroyed, align="centre", trace=(("damage", "destroyed"), None))
    dead.w = 44
    columns += [
        column("Kill points", fields.number("design.kill_points", design.kill_points, 46)),
        *([column("Taken", taken)] if rules.cumulative_internal else []),
        column("Destroyed", dead),
    ]
    return flow(columns, _INNER, gap=0, indent=46)


def chart_cells(unit: Unit, wide: float, tall: float, size: float = 10, *, numbered: bool = False) -> Block:
    boxes = []
    for cell in state.cells(unit):
        box = Box(
            cell.letter,
            wide,
            tall,
            cell.column * wide,
            cell.row * tall,
            size=size,
            elides=not numbered,
            bold=True,
            ink="soft" if cell.is_lost else "ink",
            align="centre",
            fill="new" if cell.is_new else "tint" if cell.is_tinted else "",
            border="line",
            mark="slash" if cell.is_crossed else "",
            corner=str(cell.number) if numbered else "",
            cell=cell.number,
            unit=unit.id,
            field=f"design.chart.{cell.number}",
            toggle=(f"crossed.{cell.number}", "no" if cell.is_crossed else "yes"),
            tab_stop=cell.number == CELLS[0],
            trace=(("damage", "crossed"), cell.number) if cell.is_crossed else None,
        )
        box.fitted()
        boxes.append(box)
    return Block(10 * tall, boxes)


def _item(fields: FieldBoxes, line: state.ItemState) -> Block:
    item, key, hits, lost, is_new, trace = line
    role = role_text(item)
    boxes = [
        fields.number(f"{key}.letter", item.letter, 17, assumed=fields.is_assumed(f"{key}.cells")),
        fields.text(f"{key}.name", item.name, 76, mark="strike" if lost else "", ghost="name", trace=trace),
        fields.text(f"{key}.role", "" if role == "other" else role, 40, size=7, ink="soft"),
        fields.text(f"{key}.marker", item.marker, 36, size=7, ink="soft", tab_stop=False),
        fields.number(f"{key}.hits", item.hits, 18, bold=False, size=8),
    ]
    for box in boxes[1:4]:
        box.assumed = False  # The marks on its letter and hits say enough.
    if item.hits <= _MOST_BOXES:
        boxes += fields.tally(f"hits.{item.id}", item.hits, hits, trace=trace)
    else:
        boxes += [
            Box("taken", 24, size=6.5, ink="soft"),
            fields.number(f"hits.{item.id}", hits or None, 20, trace=trace),
        ]
    return row(boxes, 12.5, Box(w=228, fill="new" if is_new else "", radius=2))
