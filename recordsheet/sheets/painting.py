"""Paints a page of boxes, on any device."""

from collections.abc import Iterable, Mapping
from functools import cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from recordsheet.sheets import fonts
from recordsheet.sheets.boxes import PAD, Box
from recordsheet.sheets.fonts import FINE
from recordsheet.sheets.pictures import decoded

_SIDE_COLOURS = ("#a85a12", "#2d63aa", "#2b7247", "#8246a8", "#a8325e", "#1d7079")
_SIDES = {f"side {place}": colour for place, colour in enumerate(_SIDE_COLOURS)}

LIGHT = {
    "paper": "#ffffff",
    "ink": "#1b2029",
    "soft": "#566176",
    "line": "#c3cad5",
    "tint": "#f3efe9",
    "new": "#ffe3ae",
    "dark": "#1b2029",
    "red": "#b3332b",
    "blue": "#23589c",
    "green": "#2b7247",
    "brown": "#7a502b",
    "cross": "#a82b23",
    "caution": "#6b4300",
    "alarm": "#fbe1de",
    "pill": "#e4e7ec",
    "steel": "#c9ced8",
    "iron": "#566176",
    "figure": "#39414f",
    "red ink": "#a82b23",
    "blue ink": "#23589c",
    "green ink": "#2b7247",
    "brown ink": "#7a502b",
    **_SIDES,
    "on colour": "#ffffff",
}
DARK = {
    "paper": "#22262e",
    "ink": "#eceff4",
    "soft": "#b0b9c9",
    "line": "#49515f",
    "tint": "#2e3039",
    "new": "#54401a",
    "dark": "#4a5364",
    "red": "#b23f37",
    "blue": "#2f67ae",
    "green": "#2e7a4c",
    "brown": "#8a5c33",
    "cross": "#ffa096",
    "caution": "#ffdd9e",
    "alarm": "#4d2623",
    "pill": "#2e343f",
    "steel": "#5d6779",
    "iron": "#9aa5b8",
    "figure": "#ccd3df",
    "red ink": "#ffa096",
    "blue ink": "#8fbcf5",
    "green ink": "#62c088",
    "brown ink": "#d9a873",
    **_SIDES,
    "on colour": "#ffffff",
}

_DASHES: tuple[list[float], ...] = ([], [4, 2], [1, 1.5], [4, 1.5, 1, 1.5], [8, 2])
_MARK_SHARE = 7.5 / 9.5
"""A tick box is this much of the size of its text."""
_CAP_HEIGHT = 0.72


def side_colour(place: int) -> str:
    """Give the colour of the side that has this place among a battle's sides."""
    return f"side {place % len(_SIDE_COLOURS)}"


def paint(painter: QPainter, boxes: Iterable[Box], palette: Mapping[str, str], *, ghosts: bool = False) -> None:
    """Paint boxes. The painter's unit is one point, from the page's top left."""
    colours = _colours(tuple(palette.items()))
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
    painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    painter.scale(1 / FINE, 1 / FINE)
    for box in boxes:
        if box.fill or box.border:
            _shape(painter, box, colours)
        if box.corner:
            painter.setFont(fonts.font(fonts.SMALLEST, False))
            painter.setPen(colours["soft"])
            painter.drawText(QPointF((box.x + 1.2) * FINE, (box.y + 6) * FINE), box.corner)
        if box.lines:
            _text(painter, box, colours)
        elif ghosts and box.ghost:
            size, lines = fonts.fit(
                box.ghost, box.w - 2 * PAD, box.size if box.size >= 12 else min(box.size, 7.5), False
            )
            _text(
                painter, Box("", box.w, box.h, box.x, box.y, size, False, "soft", box.align, lines=lines[:1]), colours
            )
        if box.picture:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(_fine(box.x, box.y, box.w, box.h), decoded(box.picture))
        if box.points:
            _plot_line(painter, box, colours)
        if box.mark:
            _mark(painter, box, colours)
    painter.restore()


@cache
def _colours(palette: tuple[tuple[str, str], ...]) -> dict[str, QColor]:
    return {role: QColor(colour) for role, colour in palette}


def _fine(x: float, y: float, w: float, h: float) -> QRectF:
    return QRectF(x * FINE, y * FINE, w * FINE, h * FINE)


def _line(painter: QPainter, x1: float, y1: float, x2: float, y2: float) -> None:
    painter.drawLine(QLineF(x1 * FINE, y1 * FINE, x2 * FINE, y2 * FINE))


def _shape(painter: QPainter, box: Box, colours: Mapping[str, QColor]) -> None:
    painter.setPen(QPen(colours[box.border], (2 if box.heavy else 0.7) * FINE) if box.border else Qt.PenStyle.NoPen)
    painter.setBrush(colours[box.fill] if box.fill else Qt.BrushStyle.NoBrush)
    if box.outline:
        painter.drawPolygon([QPointF((box.x + x * box.w) * FINE, (box.y + y * box.h) * FINE) for x, y in box.outline])
    else:
        painter.drawRoundedRect(_fine(box.x, box.y, box.w, box.h), box.radius * FINE, box.radius * FINE)


def _text(painter: QPainter, box: Box, colours: Mapping[str, QColor]) -> None:
    painter.setFont(fonts.font(box.size, box.bold))
    step = box.size * fonts.LEADING
    baseline = box.y + (box.h - step * (len(box.lines) - 1) + box.size * _CAP_HEIGHT) / 2 + (1.5 if box.corner else 0)
    for line in box.lines:
        wide = fonts.width(line, box.size, box.bold)
        spare = box.w - 2 * PAD - wide
        x = box.x + PAD + {"left": 0, "centre": spare / 2, "right": spare}[box.align] + (3.5 if box.corner else 0)
        painter.setPen(colours[box.ink])
        painter.drawText(QPointF(x * FINE, baseline * FINE), line)
        if box.mark == "strike":
            painter.setPen(QPen(colours[box.ink], box.size / 14 * FINE))
            _line(painter, x, baseline - box.size * 0.3, x + wide, baseline - box.size * 0.3)
        if box.assumed:
            dotted = QPen(colours["soft"], 0.6 * FINE, Qt.PenStyle.CustomDashLine, Qt.PenCapStyle.FlatCap)
            dotted.setDashPattern([1.2, 1.6])
            painter.setPen(dotted)
            _line(painter, x, baseline + 2, x + wide, baseline + 2)
        baseline += step


def _plot_line(painter: QPainter, box: Box, colours: Mapping[str, QColor]) -> None:
    pen = QPen(colours[box.ink], 1.8 * FINE, c=Qt.PenCapStyle.FlatCap)
    if dashes := _DASHES[box.dash % len(_DASHES)]:
        pen.setDashPattern(dashes)
    painter.setPen(pen)
    painter.drawPolyline([QPointF((box.x + x) * FINE, (box.y + y) * FINE) for x, y in box.points])


def _mark(painter: QPainter, box: Box, colours: Mapping[str, QColor]) -> None:
    """Draw a mark as lines, because no font can be trusted to have ticks and crosses."""
    if box.mark == "rule":
        painter.setPen(QPen(colours["line"], 0.5 * FINE))
        _line(painter, box.x, box.y + box.h / 2, box.x + box.w, box.y + box.h / 2)
    elif box.mark == "line":
        painter.setPen(QPen(colours["soft"], 0.3 * FINE))
        _line(painter, box.x + PAD, box.y + box.h - 1, box.x + box.w - PAD, box.y + box.h - 1)
    elif box.mark == "slash":
        painter.setPen(QPen(colours["cross"], max(1.2, box.h / 16) * FINE, c=Qt.PenCapStyle.RoundCap))
        _line(painter, box.x + 3, box.y + box.h - 2.5, box.x + box.w - 3, box.y + 2.5)
    elif box.mark == "cross":
        painter.setPen(QPen(colours["cross"], max(1.5, min(box.w, box.h) / 13) * FINE, c=Qt.PenCapStyle.RoundCap))
        left, right, top, foot = box.x + box.w * 0.2, box.x + box.w * 0.8, box.y + box.h * 0.2, box.y + box.h * 0.8
        _line(painter, left, top, right, foot)
        _line(painter, left, foot, right, top)
    elif box.mark != "strike":
        side = box.size * _MARK_SHARE
        x, y = box.x + (box.w - side) / 2, box.y + (box.h - side) / 2
        painter.setPen(QPen(colours["ink"], side / 12.5 * FINE))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(_fine(x, y, side, side))
        if box.mark == "crossed box":
            painter.setPen(QPen(colours["cross"], side / 7 * FINE, c=Qt.PenCapStyle.RoundCap))
            _line(painter, x + 1, y + 1, x + side - 1, y + side - 1)
            _line(painter, x + 1, y + side - 1, x + side - 1, y + 1)
        elif box.mark == "ticked box":
            painter.setPen(QPen(colours["ink"], side / 7 * FINE, c=Qt.PenCapStyle.RoundCap))
            _line(painter, x + side * 0.21, y + side * 0.53, x + side * 0.43, y + side * 0.77)
            _line(painter, x + side * 0.43, y + side * 0.77, x + side * 0.8, y + side * 0.24)
