"""Lays out the report's first page, which stands alone: the result, the forces, the moments and luck."""

from collections.abc import Sequence
from itertools import islice

from recordsheet.engine.log.history import History
from recordsheet.engine.reports.report import Blow, Fate, Force, Report
from recordsheet.engine.reports.story import dice_of
from recordsheet.sheets.boxes import Block, Box, beside, row, rule, stack
from recordsheet.sheets.games import sheets_for
from recordsheet.sheets.pages import FRAMING, GAP, HEIGHT, INSET, WIDTH, Section
from recordsheet.sheets.painting import side_colour
from recordsheet.text.words import capital, counted, shortened

ROOM = HEIGHT - 12 - GAP
"""The most that the first page may take, above its foot."""

_INNER = WIDTH - 2 * INSET
_HALF = (WIDTH - GAP) / 2
_FIGURE_WIDTH = 46.0
_ROOMY_LINE, _TIGHT_LINE = 30.0, 23.0
_MOST_SIDES, _MOST_OBJECTIVES = 4, 8
_LONGEST_MOMENT = 330


def front_page(history: History, report: Report, title: str) -> Block:
    """Lay out the first page. It always fits, because the lists of units take only the room that is left."""
    above = [_heading(history, report, title)]
    sections = (_objectives(report), _moments(report.moments), _luck(history, report))
    below = [section.framed() for section in sections if section.rows]
    room = ROOM - sum(block.height + GAP for block in above + below)
    blocks = [*above, *_forces(history, report.forces, room), *below]
    return stack([part for block in blocks for part in (block, Block(GAP))][:-1])


def _heading(history: History, report: Report, title: str) -> Block:
    result = Box(shortened(report.result, 240), WIDTH - 16, size=15, bold=True, ink="on colour")
    return stack(
        [
            row([Box(title, WIDTH, size=21, bold=True)], 28),
            row([Box(f"{history.game.title} after-action report, {report.length}", WIDTH, size=10, ink="soft")], 18),
            row([Box(w=8), result], 34, behind=Box(w=WIDTH, fill="dark", radius=3)),
            *(row([Box(line, WIDTH, size=10.5, bold=True, elides=True)], 15) for line in report.score[:_MOST_SIDES]),
        ]
    )


def _forces(history: History, forces: Sequence[Force], room: float) -> list[Block]:
    shown, others = forces[:_MOST_SIDES], forces[_MOST_SIDES:]
    note = [row([Box(f"And {counted(len(others), 'more side')}.", WIDTH, ink="soft")])] if others else []
    room -= sum(block.height + GAP for block in note)
    firsts = range(0, len(shown), 2)
    blocks = []
    for first in firsts:
        rows_room = room / len(firsts) - GAP - FRAMING
        pair = [_force(history, force, place, rows_room) for place, force in enumerate(shown[first : first + 2], first)]
        height = max(section.height for section in pair)
        columns = [(place * (_HALF + GAP), section.framed(_HALF, height)) for place, section in enumerate(pair)]
        blocks.append(beside(*columns))
    return blocks + note


def _force(history: History, force: Force, place: int, room: float) -> Section:
    line = _ROOMY_LINE if len(force.fates) * _ROOMY_LINE <= room else _TIGHT_LINE
    fitting = max(1, int(room // line))
    listed = force.fates if len(force.fates) <= fitting else force.fates[: fitting - 1]
    rows = [_fate(history, fate, line) for fate in listed]
    if rest := force.fates[len(listed) :]:
        text = f"And {counted(len(rest), 'more unit')}, with {sum(not fate.is_out for fate in rest):,} left"
        rows.append(row([Box(text, _HALF - 2 * INSET, size=8, ink="soft")], line))
    name = Box(force.heading, _HALF - 90, size=9, bold=True, ink="on colour", elides=True)
    return Section(force.side, side_colour(place), rows, force.left, title_box=name)


def _fate(history: History, fate: Fate, height: float) -> Block:
    width = _HALF - 2 * INSET - _FIGURE_WIDTH - 4
    name = Box(fate.name, width, size=9, bold=True, elides=True, mark="strike" if fate.is_out else "")
    text = Box(fate.text, width, size=7.5, ink="red ink" if fate.is_out else "soft", elides=True)
    words = stack([row([name], 0), row([text], 0)])
    figure = Block(boxes=sheets_for(history.game.key).figure(history.battle, fate.unit, _FIGURE_WIDTH, height - 4))
    return Block(height, [*words.moved(0, (height - words.height) / 2), *figure.moved(width + 2, 2)])


def _objectives(report: Report) -> Section:
    lines = list(report.objectives)
    if len(lines) > _MOST_OBJECTIVES:
        lines[_MOST_OBJECTIVES - 1 :] = [f"And {len(lines) - _MOST_OBJECTIVES + 1} more."]
    return Section("Objectives", "dark", [row([Box(line, _INNER, size=9, elides=True)]) for line in lines])


def _moments(moments: Sequence[Blow]) -> Section:
    rows: list[Block] = []
    for moment in moments:
        occasion = Box(moment.occasion, 190, size=8, ink="soft", align="right" if moment.headline else "left")
        headline = Box(moment.headline, _INNER - occasion.w, size=10.5, bold=True, elides=True)
        heading = row([headline, occasion] if moment.headline else [occasion])
        text = row([Box(shortened(moment.entry.text, _LONGEST_MOMENT), _INNER, size=9, shrinks=False)])
        rows += [*([rule(_INNER, 4)] if rows else []), heading, text]
        if dice := dice_of(moment.entry):
            rows.append(row([Box(dice, _INNER, size=7.5, ink="soft", elides=True)], 0))
    return Section("The moments that mattered", "red", rows)


def _luck(history: History, report: Report) -> Section:
    rows = []
    for side, luck in islice(report.luck.items(), _MOST_SIDES):
        text = f"{capital(luck.in_words)}."
        if luck.got.attacks:
            text += f" Damage {luck.got.damage:,}, against {luck.damage:,.1f} expected."
        rows.append(row([Box(side, 70, size=9, bold=True, elides=True), Box(text, _INNER - 70, size=9, shrinks=False)]))
    if unrated := sum(luck.unrated for luck in report.luck.values()):
        note = f"Left out, for a ruling or for want of odds: {counted(unrated, 'attack')}."
        rows.append(row([Box(note, _INNER, size=7.5, ink="soft")]))
    return Section("Luck", "blue", rows, f"damage is counted in {history.game.forecaster().damage_name}")
