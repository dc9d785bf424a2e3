"""Lays out a unit's markers and notes, for its sheet in play and for paper."""

from msgspec.structs import replace

from recordsheet.engine.state.battle import HouseRules, Unit
from recordsheet.engine.state.fields import shown
from recordsheet.engine.state.markers import NEW_MARKER, NOTES, has_marker, marker_key, marker_labels, markers_offered
from recordsheet.sheets.boxes import Block, Box, flow, row, stack
from recordsheet.sheets.screen import QUIET, SMALL, pill, width_of, words

_HEIGHT = 20.0
_LEAST_NOTES = 180.0


def on_paper(unit: Unit) -> list[str]:
    """Give a paragraph for a unit's markers and one for its notes, if it has any."""
    markers = marker_labels(unit)
    return [*([f"Markers: {', '.join(markers)}."] if markers else []), *filter(None, [unit.notes])]


def strip(rules: HouseRules, unit: Unit, width: float) -> Block:
    """Give each of the table's markers a box to tick, with a blank for another, and then the notes."""
    parts = [_marker(unit, name, width) for name in markers_offered(rules, unit)]
    blank = words("", size=SMALL, ghost="+ marker", tab_stop=False)
    blank.unit, blank.field = unit.id, NEW_MARKER
    lines = flow([*parts, row([blank], _HEIGHT)], width, gap=6, spacing=2)
    label = words("Notes", **QUIET)
    notes = Box(unit.notes, size=SMALL, shrinks=False, ghost="–", unit=unit.id, field=NOTES, tab_stop=False)
    left = width_of(lines[-1]) + 10
    beside_them = replace(notes, w=width - left - label.w)
    if beside_them.w >= _LEAST_NOTES and beside_them.fitted() <= _HEIGHT:
        lines[-1].boxes += row([label, beside_them], _HEIGHT).moved(left, 0)
    else:
        lines.append(row([label, replace(notes, w=width - label.w)], _HEIGHT))
    return stack(lines)


def _marker(unit: Unit, name: str, width: float) -> Block:
    is_on = has_marker(unit, name)
    label = words(name, width - 30, size=SMALL, bold=is_on, ink="caution" if is_on else "soft")
    block = pill([Box(w=SMALL + 3, size=SMALL, mark="ticked box" if is_on else "box"), label], "new" if is_on else "")
    whole = block.boxes[0]
    whole.unit, whole.toggle, whole.tab_stop = unit.id, (marker_key(name), shown(not is_on)), False
    return block
