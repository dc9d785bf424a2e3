"""Lays out Movement on paper: the design's figures, and a column to fill in for each turn."""

from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.design import at_speed
from recordsheet.games.shellshock.rules.movement import DRIFT_COST, incline_cost
from recordsheet.games.shellshock.rules.unit import chit_name
from recordsheet.games.shellshock.sheets.paper.pen import Pen, column, line
from recordsheet.sheets.boxes import Block, Box, flow
from recordsheet.sheets.pages import Section
from recordsheet.text.words import number

TURNING = (
    "Speed buys inches, and drift counts as straight (A). Turning short of the turn number rolls a d6 per inch "
    "short, rounded up. Any die below Slip is a slip."
)

_LABELS = 58.0
_TURN = 22.0


def movement(pen: Pen, battle: Battle, width: float) -> Section:
    unit, design = pen.unit, pen.unit.design
    top = pen.labelled("Top speed", unit.max_speed, "design.max_speed")
    figures = [
        pen.labelled("Acceleration", design.acceleration, "design.acceleration"),
        line([pen.label("Immobile", bold=True)]) if unit.immobile else top,
        pen.labelled("Slip", design.slip, "design.slip"),
    ]
    rows = [*flow(figures, width, gap=6), *_by_speed(pen, width), _by_turn(pen, battle, width)]
    if pen.roomy:
        rows += [Block(1), pen.remark(TURNING, width)]
    return Section("Movement", "green", rows, _costs(pen))


def _costs(pen: Pen) -> str:
    kind = pen.unit.design.kind
    if kind is None:
        return f"per inch: drift {DRIFT_COST}"
    is_published = kind in {"treaded", "walker", "air"}
    return f"per inch: drift {DRIFT_COST}, incline {incline_cost(kind)}{'' if is_published else ' (A)'}"


def _by_speed(pen: Pen, width: float) -> list[Block]:
    unit, design = pen.unit, pen.unit.design
    names = ["From speed", "Turn number", *(["Kreigs"] if design.kreigs or design.pam else [])]
    heights = [pen.size * 1.3] * len(names)
    columns = [column([pen.label(name, _LABELS) for name in names], heights)]
    for speed in sorted({*design.turn_numbers, *design.kreigs}):
        boxes = [
            pen.words(speed, least=_TURN, align="centre"),
            pen.figure(unit.turn_number(speed), f"design.turn_numbers.{_row_for(design.turn_numbers, speed)}"),
            pen.figure(at_speed(design.kreigs, speed), f"design.kreigs.{_row_for(design.kreigs, speed)}"),
        ]
        columns.append(column(boxes[: len(names)], heights))
    if len(columns) == 1:
        columns += [column([pen.blank(_TURN) for _ in names], heights) for _ in range(6)]
    return flow(columns, width, gap=0, indent=_LABELS, spacing=1)


def _row_for(table: dict[int, int], speed: int) -> int | None:
    return at_speed({listed: listed for listed in table}, speed)


def _by_turn(pen: Pen, battle: Battle, width: float) -> Block:
    """The first column is what the unit brings to its next move. The others are for the pencil."""
    unit, in_battle = pen.unit, battle.units.get(pen.unit.id)
    as_it_stands = in_battle is unit
    has_begun = as_it_stands and (battle.turn > 1 or unit.activity.moved)
    # A fresh sheet for a unit that has moved does not know at what speed the next game starts.
    knows_speed = as_it_stands or (in_battle is not None and in_battle.carried is None)
    so_far = {"Speed": "", "Straight": ""}
    if knows_speed and (unit.speed or unit.straight):
        so_far = {"Speed": str(unit.speed), "Straight": number(unit.straight)}
    if unit.design.pam:
        so_far["Kreigs used"] = str(unit.activity.kreigs_spent or "")
    if pen.roomy:
        chit = unit.activity.chit
        so_far["Chit"] = chit_name(chit) if chit is not None and unit.activity.moved else ""
    heights = [9.5, *[pen.writing_height] * len(so_far)]
    first = [pen.label("Now" if has_begun else "Start", _TURN, align="centre")]
    for name, text in so_far.items():
        first.append(pen.label(text, bold=True, align="centre", assumed=name == "Straight" and unit.carried is None))
        first[-1].border = "soft"
    columns = [column([pen.label(name, _LABELS) for name in ("Turn", *so_far)], heights), column(first, heights)]
    next_turn = battle.turn + unit.activity.moved if as_it_stands else 1
    room = width - _LABELS - first[0].w
    turns = int(room // _TURN)
    for turn in range(next_turn, next_turn + turns):
        cells = [Box(w=room / turns, border="soft") for _ in so_far]
        columns.append(column([Box(str(turn), size=7, align="centre"), *cells], heights))
    return flow(columns, width, gap=0)[0]
