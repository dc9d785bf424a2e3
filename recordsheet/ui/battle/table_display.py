"""A second window for everyone at the table: the phase, who acts, each unit's state and the last result."""

from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from recordsheet.sheets.fonts import FAMILIES
from recordsheet.ui.games import GameScreen
from recordsheet.ui.widgets import theme

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_MOST_IN_A_COLUMN = 8
_MOST_UNITS = 48


class TableDisplay(QWidget):
    def __init__(self, parent: QWidget, screen: GameScreen) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Table display")
        self.setAccessibleName("Table display")
        self.resize(1000, 620)
        self._screen = screen
        self._battle: Any = None
        self.heading = self.prompt = self.result = ""

    def show_battle(self, battle: Any, result: str) -> None:
        stage = self._screen.stage(battle)
        self._battle, self.prompt, self.result = battle, stage.prompt, result
        self.heading = f"{stage.title} · {self._screen.phases[stage.phase][0]}"
        self.setAccessibleDescription(f"{self.heading}. {self.prompt} {result}")
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()
        elif event.key() == Qt.Key.Key_F11:
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(self.rect(), theme.colour("window"))
        unit = self.height() / 100
        left, wide = 3 * unit, self.width() - 6 * unit
        _write(painter, QRectF(left, unit, wide, 10 * unit), self.heading, "ink", 8 * unit, bold=True)
        _write(painter, QRectF(left, 11 * unit, wide, 7 * unit), self.prompt, "accent text", 5 * unit, bold=True)
        _write(painter, QRectF(left, 84 * unit, wide, 15 * unit), self.result, "ink", 4.2 * unit)
        columns = self._columns()
        rows = max([4, *(len(units) for _, _, units in columns)])
        for place, (side, colour, units) in enumerate(columns):
            x, each = left + place * wide / len(columns), wide / len(columns) - unit
            _write(painter, QRectF(x, 19 * unit, each, 5 * unit), side.upper(), "soft", 3.4 * unit, bold=True)
            for row, shown in enumerate(units):
                tall = 59 * unit / rows
                self._paint_unit(painter, QRectF(x, 24.5 * unit + row * tall, each, tall * 0.92), shown, colour)
        painter.end()

    def _columns(self) -> list[tuple[str, str, list[Any]]]:
        columns, sides = [], self._battle.sides()
        for place, side in enumerate(sides):
            units = [unit for unit in self._battle.units.values() if unit.side == side]
            room = max(1, _MOST_UNITS // len(sides))
            title = side if len(units) <= room else f"{side}, {room} of {len(units)}"
            count = -(-len(units[:room]) // _MOST_IN_A_COLUMN)
            each, colour = -(-len(units[:room]) // count), theme.SIDE_COLOURS[place % len(theme.SIDE_COLOURS)]
            columns += [(title * (n == 0), colour, units[:room][n * each : (n + 1) * each]) for n in range(count)]
        return columns

    def _paint_unit(self, painter: QPainter, rect: QRectF, unit: Any, colour: str) -> None:
        card, tall = self._screen.card(self._battle, unit), rect.height()
        painter.setPen(theme.colour("line"))
        painter.setBrush(theme.colour("card"))
        painter.drawRoundedRect(rect, tall / 10, tall / 10)
        badge = QRectF(rect.left() + tall * 0.14, rect.top() + tall * 0.18, tall * 0.64, tall * 0.64)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("dark") if card.out else QColor(colour))
        painter.drawEllipse(badge)
        left, wide = badge.right() + tall * 0.14, rect.right() - badge.right() - tall * 0.28
        for role, share in (("pill", 1.0), ("good" if card.strength > 0.5 else "warning", card.strength)):
            painter.fillRect(QRectF(left, rect.top() + tall * 0.85, wide * share, tall * 0.07), theme.colour(role))
        _write(painter, badge, card.badge, "on colour", tall * 0.36, bold=True, align=Qt.AlignmentFlag.AlignCenter)
        name = QRectF(left, rect.top() + tall * 0.03, wide, tall * 0.46)
        _write(painter, name, unit.name, "soft" if card.out else "ink", tall * 0.36, bold=True)
        words = card.status if card.out else f"{card.status} · {card.condition}"
        _write(
            painter, QRectF(left, name.bottom(), wide, tall * 0.34), words, "bad" if card.out else "soft", tall * 0.26
        )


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
