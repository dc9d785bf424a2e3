"""Lays out a unit at a glance, for the roster and for the table display."""

from collections.abc import Callable

from recordsheet.engine.actions.results import Trouble
from recordsheet.play.desks.view import SideView, UnitView
from recordsheet.sheets import fonts
from recordsheet.sheets.boxes import PAD, Box, row, stack
from recordsheet.sheets.screen import QUIET, SMALL, STRONG, at, words
from recordsheet.text.words import capital

Figures = Callable[[int, float, float], list[Box]]
"""Draws a unit's damage figure, given its id and the width and height of the space."""

_BADGE = 26.0
_TEXT_LEFT, _TROUBLE_LEFT = _BADGE + 9, 4.0
_LEAST_HEAD = 36.0
LINE = 15.5
_NARROW = 120.0
_MOST_TROUBLES = 8


def in_words(unit: UnitView) -> str:
    return ". ".join(
        filter(None, [unit.name, unit.role, unit.summary.status_and_chit, *(t.text for t in unit.summary.troubles)])
    )


def side_heading(
    side: SideView, colour: str, w: float, h: float, *, playing: bool = True, title: str = ""
) -> list[Box]:
    """Give a side's name and score, on two lines if it has the height for them."""
    standing, is_narrow = side.standing, w < _NARROW
    if not playing:
        beside, below = "", "" if is_narrow else side.cost
    elif h < 2 * LINE:
        beside, below = " · ".join(filter(None, [standing.points, standing.share_lost])), ""
    elif is_narrow:
        beside, below = "", standing.points or standing.share_lost
    else:
        beside, below = standing.points, capital(standing.losses)
    score = words(beside, w - 46, size=SMALL + 1, bold=True)
    name = Box((title or side.title).upper(), w - score.w - 6, size=SMALL, bold=True, elides=True)
    lines = [row([name, score], LINE + 2), *([row([Box(below, w - 6, **QUIET)], LINE)] if below else [])]
    return [Box(w=4, y=4, h=h - 9, fill=colour, radius=2), *stack(lines).moved(6, 0)]


def unit_card(unit: UnitView, colour: str, figures: Figures, w: float, h: float, *, playing: bool = True) -> list[Box]:
    """The first box is the card itself. Where it is narrow, it has only the name, the badge and the figure."""
    unit_summary = unit.summary
    card = Box(w=w, h=h, fill="pill" if unit_summary.out else "paper", border="line", radius=7)
    if unit_summary.out:
        fate = words("" if w < _NARROW else unit_summary.status, w / 2, size=SMALL, bold=True, ink="cross")
        name = Box(_name_in(unit, w - fate.w - 12), w - fate.w - 12, mark="strike", **QUIET)
        if unit_summary.is_safe:
            fate.ink, name.mark = "soft", ""
        return [card, *row([name, fate], h).moved(6, 0)]
    if w < _NARROW:
        return [card, *_narrow_card(unit, colour, figures, w, h)]
    wrong = trouble_lines(unit, w, int((h - _LEAST_HEAD) // LINE)) if playing else []
    head = h - LINE * len(wrong)
    wide = min(head - 8, 48.0) if w < 300 else w / 4
    room, top = w - _TEXT_LEFT - wide - 5, head / 2 - LINE
    chit = words(unit.summary.chit, size=SMALL, bold=True, align="centre", radius=3)
    chit.w, chit.border = (max(chit.w + 2, LINE), "soft") if chit.text else (0, "")
    name = Box(unit.name, room - chit.w, **STRONG)
    name.text = _name_in(unit, name.w, name.size)
    second = _second_line(unit, room, tells_damage=not wrong) if playing else Box(unit.cost, room, **QUIET)
    return [
        card,
        at(6, (head - _BADGE) / 2, _badge(unit, colour)),
        at(_TEXT_LEFT, top, name, LINE),
        at(_TEXT_LEFT + name.w - 2, top, chit, LINE),
        at(_TEXT_LEFT, top + LINE, second, LINE),
        *(
            at(_TROUBLE_LEFT, head - 3 + place * LINE, _in_trouble(unit, line, w - 2 * _TROUBLE_LEFT), LINE)
            for place, line in enumerate(wrong)
        ),
        *_moved(figures(unit.id, wide, head - 8), w - wide - 5, 4),
    ]


def trouble_lines(unit: UnitView, w: float, most: int) -> list[str]:
    """Tell what is wrong, on at most this many lines across the foot of a card that is `w` wide."""
    troubles = _troubles(unit)
    if not troubles or most < 1 or w < _NARROW or unit.summary.out:
        return []
    return _that_fit([trouble.text for trouble in troubles], w - 2 * _TROUBLE_LEFT, most)


def _narrow_card(unit: UnitView, colour: str, figures: Figures, w: float, h: float) -> list[Box]:
    """With no room to say what is wrong, the name takes the colour of the worst trouble, and a mark."""
    tones = [trouble.tone for trouble in _troubles(unit)]
    mark = "! " if tones else ""
    room = w - 2 - fonts.width(mark, SMALL, bold=True)
    name = Box(mark + _name_in(unit, room), w - 2, size=SMALL, bold=True, elides=True, align="centre")
    if tones:
        name.ink = "cross" if tones[0] == "bad" else "caution"
    below, left = h - LINE - 4, _BADGE + 6
    badge = _badge(unit, colour, min(_BADGE, below))
    figure = _moved(figures(unit.id, w - left - 3, below), left, LINE + 1)
    return [at(1, 1, name, LINE), at(4, LINE + 1 + (below - badge.h) / 2, badge), *figure]


def _badge(unit: UnitView, colour: str, height: float = _BADGE) -> Box:
    badge = Box(unit.summary.badge, _BADGE, height, size=SMALL, bold=True, ink="on colour", align="centre")
    badge.fill, badge.radius, badge.lines = colour, height / 2, (unit.summary.badge[:3],)
    return badge


def _name_in(unit: UnitView, room: float, size: float = SMALL) -> str:
    return fonts.cut_in_the_middle(unit.name, room - 2 * PAD, size, bold=True)


def _troubles(unit: UnitView) -> list[Trouble]:
    return [trouble for trouble in unit.summary.troubles if trouble.tone != "plain"]


def _second_line(unit: UnitView, width: float, *, tells_damage: bool) -> Box:
    """Where a card has room for only two lines, what is wrong comes before what is left to do."""
    if tells_damage and (troubles := _troubles(unit)):
        return _in_trouble(unit, _that_fit([trouble.text for trouble in troubles], width, 1)[0], width)
    status = Box(unit.summary.status, width, **QUIET)
    if unit.role:
        # Beside the role there may be room only for the status's last part, which has its number.
        parts = filter(None, [status.text, status.text.rpartition(", ")[2]])
        texts = [f"{unit.role} · {part}" for part in parts]
        if blip := unit.summary.blip:  # Its number says which counter is meant, so that is the last thing to go.
            texts = [texts[0], f"{unit.role} · {blip}"]
        fitting = (text for text in texts if fonts.width(text, status.size, bold=True) + 2 * PAD <= width)
        status.text, status.ink, status.bold = next(fitting, unit.role), "blue ink", True
    return status


def _in_trouble(unit: UnitView, text: str, width: float) -> Box:
    ink = "cross" if _troubles(unit)[0].tone == "bad" else "caution"
    return Box(text, width, size=SMALL, bold=True, ink=ink, elides=True)


def _that_fit(troubles: list[str], room: float, most: int) -> list[str]:
    """Tell as many of the worst troubles whole as these lines hold, and count the rest."""
    for count in range(min(len(troubles), _MOST_TROUBLES), 0, -1):
        rest = f", {len(troubles) - count} more" if count < len(troubles) else ""
        told = [f"{text}," for text in troubles[: count - 1]]
        for ending in (rest, "…") if rest else ("",):
            if len(lines := _in_lines([*told, troubles[count - 1] + ending], room - 2 * PAD)) <= most:
                return lines
    return troubles[:1]


def _in_lines(phrases: list[str], room: float) -> list[str]:
    """Break a phrase only if it is longer than a whole line."""
    lines: list[str] = []
    for phrase in phrases:
        if lines and fonts.width(f"{lines[-1]} {phrase}", SMALL, bold=True) <= room:
            lines[-1] += f" {phrase}"
        else:
            lines += fonts.wrapped(phrase, room, SMALL, True)
    return lines


def _moved(boxes: list[Box], x: float, y: float) -> list[Box]:
    for box in boxes:
        box.x, box.y = box.x + x, box.y + y
    return boxes
