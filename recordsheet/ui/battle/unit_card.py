"""Lays out a unit at a glance, for the roster and for the table display."""

from collections.abc import Callable

from recordsheet.play.desks.view import SideView, UnitView
from recordsheet.sheets import fonts
from recordsheet.sheets.boxes import PAD, Box, row, stack
from recordsheet.sheets.screen import QUIET, SMALL, STRONG, at, words
from recordsheet.text.words import capital

Figures = Callable[[int, float, float], list[Box]]
"""Draws a unit's damage figure, given its id and the width and height of the space."""

_BADGE = 26.0
_TEXT_LEFT, _TROUBLE_LEFT = _BADGE + 9, 4.0
_LINE = 15.5
_NARROW = 120.0


def in_words(unit: UnitView) -> str:
    return ". ".join(
        filter(None, [unit.name, unit.role, unit.summary.status, *(t.text for t in unit.summary.troubles)])
    )


def side_heading(side: SideView, colour: str, w: float, h: float, *, playing: bool = True) -> list[Box]:
    """Give a side's name and score, on two lines if it has the height for them."""
    standing, is_narrow = side.standing, w < _NARROW
    if not playing:
        beside, below = "", "" if is_narrow else side.cost
    elif h < 2 * _LINE:
        beside, below = " · ".join(filter(None, [standing.points, standing.share_lost])), ""
    elif is_narrow:
        beside, below = "", standing.points or standing.share_lost
    else:
        beside, below = standing.points, capital(standing.losses)
    score = words(beside, w - 46, size=SMALL + 1, bold=True)
    name = Box(side.name.upper(), w - score.w - 6, size=SMALL, bold=True, elides=True)
    lines = [row([name, score], _LINE + 2), *([row([Box(below, w - 6, **QUIET)], _LINE)] if below else [])]
    return [Box(w=4, y=4, h=h - 9, fill=colour, radius=2), *stack(lines).moved(6, 0)]


def unit_card(unit: UnitView, colour: str, figures: Figures, w: float, h: float, *, playing: bool = True) -> list[Box]:
    """The first box is the card itself. Where it is narrow, it has only the name, the badge and the figure."""
    unit_summary = unit.summary
    card = Box(w=w, h=h, fill="pill" if unit_summary.out else "paper", border="line", radius=7)
    if unit_summary.out:
        fate = words("" if w < _NARROW else unit_summary.status, w / 2, size=SMALL, bold=True, ink="cross")
        return [
            card,
            *row([Box(_name_in(unit, w - fate.w - 12), w - fate.w - 12, mark="strike", **QUIET), fate], h).moved(6, 0),
        ]
    if w < _NARROW:
        return [card, *_narrow_card(unit, colour, figures, w, h)]
    wide = min(h - 8, 48.0) if w < 300 else w / 4
    left = _TEXT_LEFT
    lines = _lines(unit, w - left - wide - 5, int((h - 2) // _LINE), playing=playing)
    top = (h - _LINE * len(lines)) / 2
    text = [at(left, top + place * _LINE, line, _LINE) for place, line in enumerate(lines)]
    badge_top = (h - _BADGE) / 2
    if len(lines) > 2:  # What is wrong starts under the badge, since it needs the width.
        text[-1].x, badge_top = _TROUBLE_LEFT, top + 2
    return [
        card,
        at(6, badge_top, _badge(unit, colour)),
        *text,
        *_moved(figures(unit.id, wide, h - 8), w - wide - 5, 4),
    ]


def _narrow_card(unit: UnitView, colour: str, figures: Figures, w: float, h: float) -> list[Box]:
    """With no room to say what is wrong, the name takes the colour of the worst trouble, and a mark."""
    tones = [trouble.tone for trouble in unit.summary.troubles if trouble.tone != "plain"]
    mark = "! " if tones else ""
    room = w - 2 - fonts.width(mark, SMALL, bold=True)
    name = Box(mark + _name_in(unit, room), w - 2, size=SMALL, bold=True, elides=True, align="centre")
    if tones:
        name.ink = "cross" if tones[0] == "bad" else "caution"
    below, left = h - _LINE - 4, _BADGE + 6
    badge = _badge(unit, colour, min(_BADGE, below))
    figure = _moved(figures(unit.id, w - left - 3, below), left, _LINE + 1)
    return [at(1, 1, name, _LINE), at(4, _LINE + 1 + (below - badge.h) / 2, badge), *figure]


def _badge(unit: UnitView, colour: str, height: float = _BADGE) -> Box:
    badge = Box(unit.summary.badge, _BADGE, height, size=SMALL, bold=True, ink="on colour", align="centre")
    badge.fill, badge.radius, badge.lines = colour, height / 2, (unit.summary.badge[:3],)
    return badge


def _name_in(unit: UnitView, room: float, size: float = SMALL) -> str:
    return fonts.cut_in_the_middle(unit.name, room - 2 * PAD, size, bold=True)


def _lines(unit: UnitView, width: float, most: int, *, playing: bool) -> list[Box]:
    """Where there is room for only two lines, what is wrong comes before what is left to do."""
    name = Box(unit.name, width, **STRONG)
    name.text = _name_in(unit, width, name.size)
    if not playing:
        return [name, Box(unit.cost, width, **QUIET)]
    status = Box(" · ".join(filter(None, [unit.role, unit.summary.status])), width, **QUIET)
    if unit.role:
        status.ink, status.bold = "blue ink", True
    troubles = [trouble for trouble in unit.summary.troubles if trouble.tone != "plain"]
    if not troubles:
        return [name, status]
    ink = "cross" if troubles[0].tone == "bad" else "caution"
    room = width + (_TEXT_LEFT - _TROUBLE_LEFT if most > 2 else 0)
    wrong = Box(
        _that_fit([trouble.text for trouble in troubles], room), room, size=SMALL, bold=True, ink=ink, elides=True
    )
    return [name, status, wrong] if most > 2 else [name, wrong]


def _that_fit(troubles: list[str], room: float) -> str:
    """Tell the worst troubles whole, and hint at the rest if there is room for that."""
    for count in range(len(troubles), 0, -1):
        text = ", ".join(troubles[:count]) + (", …" if count < len(troubles) else "")
        if fonts.width(text, SMALL, bold=True) + 2 * PAD <= room:
            return text
    return troubles[0]


def _moved(boxes: list[Box], x: float, y: float) -> list[Box]:
    for box in boxes:
        box.x, box.y = box.x + x, box.y + y
    return boxes
