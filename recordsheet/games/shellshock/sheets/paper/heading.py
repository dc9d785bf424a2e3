"""Lays out the top of a printed sheet: who the unit is, and its crew."""

from recordsheet.games.shellshock.sheets import state
from recordsheet.games.shellshock.sheets.paper.pen import Pen, line, width_of
from recordsheet.sheets import fonts
from recordsheet.sheets.boxes import PAD, Block, Mark, flow
from recordsheet.sheets.pages import WIDTH


def heading(pen: Pen) -> list[Block]:
    unit, design = pen.unit, pen.unit.design
    size = 17 if pen.roomy else 12
    name = pen.words(unit.name, size=size, bold=True)
    name.w = min(WIDTH, fonts.width(unit.name, size, bold=True) + 2 * PAD + 0.1)
    parts = [
        [name],
        [pen.words(unit.side, bold=True)],
        *([[pen.words(design.name)]] if design.name != unit.name else []),
        [pen.words(design.kind, "design.kind", 0 if design.kind else 44)],
        [pen.label("MSRP"), pen.figure(design.msrp, "design.msrp")],
        [pen.label("ECV"), pen.figure(f"{unit.ecv:,}", assumed=state.cost_is_guess(unit))],
        [pen.tick(crossed=unit.damage.destroyed), pen.label("Destroyed")],
    ]
    if unit.damage.destroyed:
        parts[-1][1] = pen.label("DESTROYED", bold=True, ink="cross")
    if unit.surrendered:
        parts.append([pen.label("SURRENDERED", bold=True, ink="cross")])
    if unit.withdrawn:
        parts.append([pen.label("WITHDRAWN", bold=True)])
    seats = [_seat(pen, seat) for seat in state.seats(unit)]
    return [*flow([line(part, size * 1.35) for part in parts], WIDTH, gap=6), *flow(seats, WIDTH, gap=3)]


def _seat(pen: Pen, seat: state.Seat) -> Block:
    mark: Mark = "strike" if seat.is_lost else ""
    title = pen.words(seat.title, mark=mark, size=8 if pen.roomy else 7, bold=True)
    skills = [pen.label("Piloting"), pen.figure(pen.unit.piloting)] if seat.is_pilot else []
    skills += [pen.label("Gunnery"), pen.figure(seat.gunnery)]
    # Three seats share a line, and the pilot's has one more skill.
    share = WIDTH * (0.37 if seat.is_pilot else 0.305)
    room = max(40, share - title.w - width_of(skills))
    name = pen.words(seat.name, least=room, mark=mark)
    return line([title, name, *skills], pen.writing_height + 1)
