"""A second window for everyone at the table: the phase, who acts, each unit's state and the last result."""

from collections.abc import Sequence
from itertools import cycle
from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from recordsheet.play.view import UnitView, View
from recordsheet.sheets.fonts import FAMILIES
from recordsheet.ui.widgets import theme

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_MOST_IN_A_COLUMN = 8
_MOST_UNITS = 48


class TableDisplay(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Table display")
        self.setAccessibleName("Table display")
        self.resize(1000, 620)
        self.view: View | None = None

    def show_view(self, view: View) -> None:
        self.view = view
        self.setAccessibleDescription(f"{_heading(view)}. {view.stage.prompt} {view.result}")
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()
        elif event.key() == Qt.Key.Key_F11:
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def paintEvent(self, event: QPaintEvent) -> None:
        view = self.view
        if view is None:
            return
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(self.rect(), theme.colour("window"))
        unit = self.height() / 100
        left, wide = 3 * unit, self.width() - 6 * unit
        _write(painter, QRectF(left, unit, wide, 10 * unit), _heading(view), "ink", 8 * unit, bold=True)
        _write(painter, QRectF(left, 11 * unit, wide, 7 * unit), view.stage.prompt, "accent text", 5 * unit, bold=True)
        _write(painter, QRectF(left, 84 * unit, wide, 15 * unit), view.result, "ink", 4.2 * unit)
        columns = _columns(view)
        rows = max([4, *(len(units) for _, _, units in columns)])
        for place, (side, colour, units) in enumerate(columns):
            x, each = left + place * wide / len(columns), wide / len(columns) - unit
            _write(painter, QRectF(x, 19 * unit, each, 5 * unit), side.upper(), "soft", 3.4 * unit, bold=True)
            for row, shown in enumerate(units):
                tall = 59 * unit / rows
                self._paint_unit(painter, QRectF(x, 24.5 * unit + row * tall, each, tall * 0.92), shown, colour)
        painter.end()

    def _paint_unit(self, painter: QPainter, rect: QRectF, unit: UnitView, colour: str) -> None:
        glance, tall = unit.glance, rect.height()
        painter.setPen(theme.colour("line"))
        painter.setBrush(theme.colour("card"))
        painter.drawRoundedRect(rect, tall / 10, tall / 10)
        badge = QRectF(rect.left() + tall * 0.14, rect.top() + tall * 0.18, tall * 0.64, tall * 0.64)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("dark") if glance.out else QColor(colour))
        painter.drawEllipse(badge)
        left, wide = badge.right() + tall * 0.14, rect.right() - badge.right() - tall * 0.28
        _write(painter, badge, glance.badge, "on colour", tall * 0.36, bold=True, align=Qt.AlignmentFlag.AlignCenter)
        name = QRectF(left, rect.top() + tall * 0.03, wide, tall * 0.46)
        _write(painter, name, unit.name, "soft" if glance.out else "ink", tall * 0.36, bold=True)
        words = " · ".join([glance.status, *(trouble.text for trouble in glance.troubles)])
        _write(
            painter, QRectF(left, name.bottom(), wide, tall * 0.34), words, "bad" if glance.out else "soft", tall * 0.26
        )


def _heading(view: View) -> str:
    return f"{view.stage.title} · {view.phase}"


def _columns(view: View) -> list[tuple[str, str, Sequence[UnitView]]]:
    """Share the units out into columns, each with its title and its side's colour."""
    columns = []
    for side, colour in zip(view.sides, cycle(theme.SIDE_COLOURS)):
        units = side.units[: max(1, _MOST_UNITS // len(view.sides))]
        title = side.name if len(units) == len(side.units) else f"{side.name}, {len(units)} of {len(side.units)}"
        each = ceil(len(units) / ceil(len(units) / _MOST_IN_A_COLUMN))
        for first in range(0, len(units), each):
            columns.append(("" if first else title, colour, units[first : first + each]))
    return columns


def _write(
    painter: QPainter,
    rect: QRectF,
    text: str,
    role: str,
    size: float,
    *,
    bold: bool = False,
    align: Qt.AlignmentFlag = _LEFT,
) -> None:
    """As large as asked, or as large as fits."""
    font, flags = QFont(FAMILIES), align | Qt.TextFlag.TextWordWrap
    font.setBold(bold)
    while True:
        font.setPixelSize(max(1, int(size)))
        painter.setFont(font)
        needs = painter.boundingRect(rect, flags, text)
        if size < 8 or (needs.height() <= rect.height() and needs.width() <= rect.width()):
            break
        size *= 0.92
    painter.setPen(theme.colour(role))
    painter.drawText(rect, flags, text)
