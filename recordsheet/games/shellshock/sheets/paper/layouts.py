"""Shares out the paper: a page for a unit, half a page, or as many pages as a crowded design needs."""

from collections.abc import Iterator, Sequence

from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.campaign import people
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.games.shellshock.sheets.paper.attack import attack
from recordsheet.games.shellshock.sheets.paper.defense import defense
from recordsheet.games.shellshock.sheets.paper.heading import heading
from recordsheet.games.shellshock.sheets.paper.internal import internal
from recordsheet.games.shellshock.sheets.paper.movement import TURNING, movement
from recordsheet.games.shellshock.sheets.paper.pen import Pen, line
from recordsheet.games.shellshock.sheets.paper.steps import in_brief, steps
from recordsheet.sheets.boxes import Block, Box, beside, row, stack
from recordsheet.sheets.field_boxes import ASSUMED_NOTE
from recordsheet.sheets.games import Layout
from recordsheet.sheets.markers import on_paper
from recordsheet.sheets.pages import FRAMING, GAP, HEIGHT, INSET, WIDTH, Page, Section, paginate
from recordsheet.sheets.service import service_section, strip

_BODY = HEIGHT - 12
_CUT = 6.0
_HALF = (_BODY - _CUT) / 2
_COLUMN = (WIDTH - GAP) / 2
_INNER, _INNER_COLUMN = WIDTH - 2 * INSET, _COLUMN - 2 * INSET
_NOTE_LINE = 15.0
_LEAST_CELL, _TALLEST_CELL = 13.0, 25.0
_CELL_ON_A_HALF = 12.0


def printed(battle: Battle, units: Sequence[Unit], layout: Layout) -> Iterator[Page]:
    waiting: list[Block] = []
    for unit in units:
        half = _half(unit, battle) if layout == "half" else None
        if half is None:
            yield from whole(unit, battle)
        elif waiting:
            yield _halves([waiting.pop(), half])
        else:
            waiting.append(half)
    if waiting:
        yield _halves(waiting)


def whole(unit: Unit, battle: Battle) -> list[Page]:
    """Lay out a unit on one page, with the steps of an attack if there is room. A crowded design runs on."""
    pen, rules = Pen(unit, roomy=True), battle.house_rules
    record = [stack([section.framed(), Block(GAP)]) for section in _record(unit)]
    top = stack([*heading(pen), Block(3), *record, defense(pen, _INNER).framed(), Block(GAP)])
    guide = stack([Block(GAP), steps(rules, _INNER).framed()])
    for foot in (guide, Block()):
        columns = _columns(pen, battle, _BODY - top.height - foot.height)
        if columns is not None:
            return [_page(stack([top, columns, foot]))]
    return _running_on(pen, battle)


def _record(unit: Unit) -> list[Section]:
    return [service_section(unit.service, _INNER, people(unit))] if unit.service.has_history else []


def _columns(pen: Pen, battle: Battle, height: float) -> Block | None:
    """Fill this height with two columns, if they fit. The chart's cells and the notes take up what is spare."""
    rules = battle.house_rules
    panels = [attack(pen, _INNER_COLUMN, counted=rules.counted_ammo), movement(pen, battle, _INNER_COLUMN)]
    left = stack(block for panel in panels for block in (panel.framed(_COLUMN), Block(GAP)))
    besides_chart = internal(pen, rules, _INNER_COLUMN, _TALLEST_CELL).height - 10 * _TALLEST_CELL
    cell = min(_TALLEST_CELL, max(_LEAST_CELL, (height - besides_chart) / 10))
    right = internal(pen, rules, _INNER_COLUMN, cell)
    spare = height - left.height
    written = stack(_written_notes(pen, _INNER_COLUMN)).height
    if spare < FRAMING + written + _NOTE_LINE or right.height > height + 0.01:
        return None
    notes = _notes(pen, _INNER_COLUMN, int((spare - FRAMING - written) // _NOTE_LINE)).framed(_COLUMN, spare)
    return beside((0, stack([left, notes])), (_COLUMN + GAP, right.framed(_COLUMN, height)))


def _notes(pen: Pen, width: float, lines: int) -> Section:
    blanks = [line([pen.blank(width)], _NOTE_LINE) for _ in range(lines)]
    return Section("Notes", "dark", [*_written_notes(pen, width), *blanks])


def _written_notes(pen: Pen, width: float) -> list[Block]:
    """Give the unit's markers and notes, and what losing any item puts on it."""
    items = [f"{item.title} ({item.letter}): {item.marker}" for item in pen.unit.design.equipment if item.marker]
    told = [*on_paper(pen.unit), *([f"House rule, markers for lost items. {'; '.join(items)}."] if items else [])]
    return [line([Box(text, width, size=pen.size, shrinks=False, derived=True)]) for text in told]


def _running_on(pen: Pen, battle: Battle) -> list[Page]:
    rules = battle.house_rules
    sections = [
        *_record(pen.unit),
        defense(pen, _INNER),
        attack(pen, _INNER, counted=rules.counted_ammo),
        movement(pen, battle, _INNER),
        internal(pen, rules, _INNER, _TALLEST_CELL),
        steps(rules, _INNER),
        _notes(pen, _INNER, 3),
    ]

    def running_head() -> Block:
        return row([Box(f"{pen.unit.name}, continued", WIDTH, size=11, bold=True)])

    return paginate([*heading(pen), *sections], running_head, ASSUMED_NOTE)


def _half(unit: Unit, battle: Battle) -> Block | None:
    """Lay out a unit on half a page, if it fits there with a line for notes."""
    pen, rules = Pen(unit, roomy=False), battle.house_rules
    record = [strip(unit.service, WIDTH, people(unit), 7)] if unit.service.has_history else []
    top = stack([*heading(pen), *record, Block(1)])
    left = stack(map(_unframed, (defense(pen, _COLUMN), attack(pen, _COLUMN, counted=rules.counted_ammo))))
    right = stack(map(_unframed, (internal(pen, rules, _COLUMN, _CELL_ON_A_HALF), movement(pen, battle, _COLUMN))))
    left, room = stack([left, *_written_notes(pen, _COLUMN)]), _HALF - top.height
    guide = stack([Block(1), pen.remark(f"{TURNING} {in_brief(rules)}", _COLUMN)])
    if left.height + guide.height + pen.writing_height <= room:
        left = stack([left, guide])
    lines = int((room - left.height) // pen.writing_height)
    if lines < 1 or right.height > room:
        return None
    label = pen.label("Notes", bold=True)
    notes = [line([label, pen.blank(_COLUMN - label.w)], pen.writing_height)]
    notes += [line([pen.blank(_COLUMN)], pen.writing_height) for _ in range(lines - 1)]
    return Block(_HALF, stack([top, beside((0, stack([left, *notes])), (_COLUMN + GAP, right))]).boxes)


def _unframed(section: Section) -> Block:
    """A half page has no room for frames, so a section gets only a slim bar."""
    title = Box(section.title.upper(), _COLUMN * 0.4, size=7, bold=True, ink="on colour")
    aside = Box(section.aside, _COLUMN - title.w, size=7, ink="on colour", align="right")
    bar = row([title, aside], 0, Box(fill=section.colour, border=section.colour, radius=2))
    return stack([bar, Block(1), *section.rows, Block(2)])


def _halves(halves: Sequence[Block]) -> Page:
    cut = Block(_CUT, [Box(w=WIDTH, h=_CUT, mark="rule")])
    return _page(stack([halves[0], cut, *halves[1:]]))


def _page(body: Block) -> Page:
    if not any(box.assumed and box.text for box in body.boxes):
        return body.boxes
    return body.boxes + row([Box(ASSUMED_NOTE, WIDTH, size=7, ink="soft", is_footnote=True)], 10).moved(0, HEIGHT - 10)
