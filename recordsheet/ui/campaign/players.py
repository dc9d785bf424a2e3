"""The list of players down the side of the home, each with a force, its funds and what it has to do."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QRect, QRectF, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from recordsheet.text.direction import left_to_right
from recordsheet.ui.campaign.wording import Glance
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import ENTER_KEYS
from recordsheet.ui.widgets.table import Index

_LINE, _PAD = 17, 8


class _CardPainter(QStyledItemDelegate):
    def __init__(self, players: "PlayerList") -> None:
        super().__init__(players)
        self._players = players

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, theme.px(4 * _LINE + 2 * _PAD + 4))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        players, glance = self._players, self._players.glances[index.row()]
        is_open, has_caret = glance.id == players.open_id, players.hasFocus() and index == players.currentIndex()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.colour("accent text" if is_open else "line"), 2 if is_open else 1))
        painter.setBrush(theme.colour("notice" if has_caret else "card"))
        painter.drawRoundedRect(QRectF(option.rect).adjusted(1.5, 1.5, -1.5, -3.5), 6, 6)
        lines = [
            (glance.name, theme.font(14, bold=True), "ink"),
            (glance.force, theme.font(12), "soft"),
            (glance.funds, theme.font(12), "bad" if glance.is_overspent else "soft"),
            (glance.to_do or "Ready", theme.font(12, bold=bool(glance.to_do)), "warning" if glance.to_do else "good"),
        ]
        inner = option.rect.adjusted(theme.px(_PAD + 2), theme.px(_PAD), -theme.px(_PAD), 0)
        for place, (text, font, ink) in enumerate(lines):
            painter.setFont(font)
            painter.setPen(theme.colour(ink))
            line = QRect(inner.left(), inner.top() + place * theme.px(_LINE), inner.width(), theme.px(_LINE))
            fitted = painter.fontMetrics().elidedText(left_to_right(text), Qt.TextElideMode.ElideRight, line.width())
            painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, fitted)
        painter.restore()


class PlayerList(QListView):
    opened = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.glances: Sequence[Glance] = ()
        self.open_id = ""
        self._rows = QStringListModel(self)
        self.setModel(self._rows)
        self.setItemDelegate(_CardPainter(self))
        self.setAccessibleName("Players")
        self.setProperty("look", "flat")
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(self._open)

    def show_players(self, glances: Sequence[Glance], open_id: str) -> None:
        ids, scrolled = [glance.id for glance in glances], self.verticalScrollBar().value()
        row = ids.index(open_id) if open_id in ids else max(0, self.currentIndex().row())
        self.open_id = open_id
        if glances != self.glances:
            self.glances = glances
            self._rows.setStringList([f"{each.name}, {each.force}, {each.funds}, {each.to_do}" for each in glances])
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)
        self.setCurrentIndex(self._rows.index(row))
        self.viewport().update()

    def _open(self, index: QModelIndex) -> None:
        if index.isValid():
            self.opened.emit(self.glances[index.row()].id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """While a force is showing, the arrow keys go from force to force."""
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Space):
            self._open(self.currentIndex())
            return
        before = self.currentIndex().row()
        super().keyPressEvent(event)
        if self.open_id and self.currentIndex().row() != before:
            self._open(self.currentIndex())
