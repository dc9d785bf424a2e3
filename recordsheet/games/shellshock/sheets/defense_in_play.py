"""Lays out the Defense panel in play: the damage figure, and the numbers that a shot is made against."""

from recordsheet.games.shellshock.rules.design import Facing
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.games.shellshock.sheets import state
from recordsheet.games.shellshock.sheets.figure import armor_bars, body
from recordsheet.sheets.boxes import Block, Box, flow, row, stack
from recordsheet.sheets.field_boxes import FieldBoxes
from recordsheet.sheets.screen import LINE, QUIET, SMALL, STRONG, TEXT, centred, title, words
from recordsheet.text.words import counted, signed

LEAST_WIDTH = 250.0

_SHORT_NAMES = ("Bal", "Ind", "Ene", "Mis", "Phy", "Sm", "Pen")
_ARMOR = 22.0
_ARMOR_LINE = 28.0
_LEAST_FIGURE, _TALLEST_FIGURE = 136.0, 330.0
_MOST_MARK_BOXES = 6


def defense(unit: Unit, fields: FieldBoxes, width: float, height: float) -> Block:
    top, below = title("Defense", "blue", width), stack([_numbers(unit, fields, width), *_others(unit, fields, width)])
    tall = min(_TALLEST_FIGURE, max(_LEAST_FIGURE, height - top.height - below.height - 4))
    return stack([top, _figure(unit, fields, width, tall), below, Block(4)])


def _figure(unit: Unit, fields: FieldBoxes, width: float, height: float) -> Block:
    tall = height - 2 * _ARMOR_LINE
    wide = min(tall * 0.82, width - 150)
    left, middle, thick = (width - wide) / 2, width / 2, max(7.0, tall / 16)
    flank = left - 3
    boxes = [
        _facing(unit, "front", left - 30, 0, wide + 60, _ARMOR_LINE + thick),
        _facing(unit, "rear", left - 30, height - _ARMOR_LINE - thick, wide + 60, _ARMOR_LINE + thick),
        _facing(unit, "left", 0, _ARMOR_LINE + thick + 2, left + thick, tall - 2 * thick - 4),
        _facing(unit, "right", left + wide - thick, _ARMOR_LINE + thick + 2, left + thick, tall - 2 * thick - 4),
        *armor_bars(unit, left, _ARMOR_LINE, wide, tall, thick),
        *body(unit, left + 1.8 * thick, _ARMOR_LINE + 1.6 * thick, wide - 3.6 * thick, tall - 3.2 * thick),
    ]
    boxes += centred(row([words("Front", **QUIET), *_armor(unit, fields, "front")], _ARMOR_LINE), middle, 0)
    for facing, centre in (("left", flank / 2), ("right", width - flank / 2)):
        boxes += _flank(unit, fields, "left" if facing == "left" else "right", centre, height / 2)
    rear = row([words("Rear", **QUIET), *_armor(unit, fields, "rear")], _ARMOR_LINE)
    return Block(height, [*boxes, *centred(rear, middle, height - _ARMOR_LINE)])


def _facing(unit: Unit, facing: Facing, x: float, y: float, w: float, h: float) -> Box:
    """Make the area that a click aims at. It stands out if it has been hit in this turn."""
    fill = "new" if state.armor(unit, facing).change < 0 else ""
    return Box("", w, h, x, y, unit=unit.id, part=facing, radius=6, fill=fill)


def _armor(unit: Unit, fields: FieldBoxes, facing: Facing) -> list[Box]:
    """Give what is left, what there was, and what has gone in this turn."""
    armor = state.armor(unit, facing)
    big = fields.snug(f"armor.{facing}", armor.left, size=_ARMOR, bold=True, ink="cross" if armor.is_low else "ink")
    big.trace, big.tab_stop = armor.trace, armor.full is not None
    whole = fields.snug(armor.full_key, armor.full, least=0, size=SMALL, ink="soft", tab_stop=False)
    lost = [words(signed(armor.change), bold=True, ink="cross")] if armor.change < 0 else []
    return [big, words("of", **QUIET), whole, *lost]


def _flank(unit: Unit, fields: FieldBoxes, facing: Facing, centre: float, middle: float) -> list[Box]:
    left, of, whole, *lost = _armor(unit, fields, facing)
    lines = [row([words(facing.title(), **QUIET), *lost], 16), row([left], 25), row([of, whole], 16)]
    boxes, y = [], middle - sum(line.height for line in lines) / 2
    for line in lines:
        boxes += centred(line, centre, y)
        y += line.height
    return boxes


def _numbers(unit: Unit, fields: FieldBoxes, width: float) -> Block:
    label = 42.0
    column = (width - label) / len(_SHORT_NAMES)
    lines = [row([Box(w=label), *(Box(name, column, align="centre", **QUIET) for name in _SHORT_NAMES)], 17)]
    for facing, name in state.DEFENSE_ROWS.items():
        boxes = [fields.number(*figure, column, **STRONG) for figure in state.defense_values(unit, facing)]
        lines.append(row([Box(name, label, size=TEXT, elides=True), *boxes], 18))
    return stack(lines)


def _others(unit: Unit, fields: FieldBoxes, width: float) -> list[Block]:
    design = unit.design
    parts = [
        row([words("Shock"), fields.snug("design.shock", design.shock, **STRONG)], LINE),
        row([words("Ammo roll"), fields.snug("design.ammo_bonus", signed(design.ammo_bonus), **STRONG)], LINE),
    ]
    if design.pam:
        parts.append(row([words(f"PAM, {counted(unit.kreigs_left, 'kreig')}")], LINE))
    if 0 < design.marks <= _MOST_MARK_BOXES:
        used = fields.tally("marks_used", design.marks, unit.marks_used, (("marks_used",), None), size=15)
        parts.append(row([words("Marks"), *used], LINE))
    elif design.marks:
        used = [fields.snug("marks_used", unit.marks_used, **STRONG), words(f"of {design.marks} Marks used")]
        parts.append(row(used, LINE))
    return flow(parts, width, gap=8)
