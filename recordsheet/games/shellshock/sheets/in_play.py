"""Lays out the sheet in play. It fills its room, and leaves out what cannot change a shot."""

from functools import partial

from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.troubles import troubles
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.games.shellshock.sheets import state
from recordsheet.games.shellshock.sheets.attack_in_play import attack
from recordsheet.games.shellshock.sheets.defense_in_play import LEAST_WIDTH, defense
from recordsheet.games.shellshock.sheets.internal_in_play import internal, least_internal_width
from recordsheet.sheets.boxes import Block, beside, flow, row, stack
from recordsheet.sheets.field_boxes import FieldBoxes
from recordsheet.sheets.screen import LARGE, QUIET, SMALL, Room, trouble_pill, width_of, words
from recordsheet.text.words import counted

_GAP = 14.0
_HEADING = 31.0
_DEFENSE_SHARE = 0.41


def in_play(battle: Battle, unit: Unit, room: Room) -> Block:
    fields = FieldBoxes(unit.id, partial(state.is_guess, unit), battle.retired.row)
    heading = _heading(battle, unit, fields, room)
    weapons = attack(unit, fields, room.w, counted=battle.house_rules.counted_ammo)
    height = room.h - heading.height - weapons.height
    widest_defense = room.w - _GAP - least_internal_width(room)
    if widest_defense < LEAST_WIDTH:
        # There is no room for the two side by side, and the chart is where damage is crossed off.
        chart = internal(battle, unit, fields, Room(room.w, room.h - heading.height, room.least_cell))
        return stack([heading, chart, defense(unit, fields, room.w, 0), weapons])
    left = min(widest_defense, max(LEAST_WIDTH, room.w * _DEFENSE_SHARE))
    chart = internal(battle, unit, fields, Room(room.w - _GAP - left, height, room.least_cell))
    facings = defense(unit, fields, left, min(height, chart.height))
    return stack([heading, beside((0, facings), (left + _GAP, chart)), weapons])


def _heading(battle: Battle, unit: Unit, fields: FieldBoxes, room: Room) -> Block:
    """The troubles stand on the name's line if they all fit there, and otherwise below it."""
    width = room.w - room.corner
    name = fields.snug("name", unit.name, most=width / 2, size=LARGE, bold=True, elides=True)
    about = [name, words(" speed", **QUIET), fields.snug("speed", unit.speed, size=SMALL, trace=(("speed",), None))]
    facts = []
    if unit.max_speed is not None and not unit.immobile and not unit.fate:
        facts.append(f"of {unit.max_speed}")
    if unit.damage.crossed:
        facts.append(f"· {counted(len(unit.damage.crossed), 'cell')} gone")
    if unit.kills:
        facts.append(f"· {counted(unit.kills, 'kill')}")
    about.append(words(" ".join(facts), max(0, width - sum(box.w for box in about)), **QUIET))
    line = row(about, _HEADING)
    pills = [trouble_pill(trouble) for trouble in troubles(battle, unit)]
    if unit.fate:
        pills[0].boxes[0].unit, pills[0].boxes[0].toggle = unit.id, (unit.fate, "no")
        pills[0].boxes[0].trace = ("damage", "destroyed") if unit.damage.destroyed else ("surrendered",), None
    wide = sum(width_of(pill) + 6 for pill in pills)
    if width_of(line) + wide > width:
        return stack([line, *flow(pills, room.w, gap=6, spacing=3)])
    on_the_right = stack([Block(6), *flow(pills, width, gap=6)])
    return beside((0, line), (width - wide, on_the_right))
