"""The log: one sentence for each entry. Only the rows in view are ever measured or painted."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QTableView

from recordsheet.play.desks.view import LogLine
from recordsheet.text.direction import left_to_right
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import ENTER_KEYS

Index = QModelIndex | QPersistentModelIndex
_LEAST_FOLDED = 3


def _when_and_who(line: LogLine) -> str:
    """An entry that names no maker was made on the laptop, and says so when it is opened."""
    return f"{line.when}\nby {line.by}" if line.is_from_a_phone else line.when


class _Entries(QAbstractTableModel):
    def __init__(self, line: Callable[[int], LogLine | None], parent: QTableView) -> None:
        super().__init__(parent)
        self.line = line
        self.count = 0
        self.folded = 0
        """So many entries of set-up are shown as one row."""

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else self.count

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else 2

    def line_at(self, row: int) -> LogLine | None:
        if self.folded and row == 0:
            return LogLine(f"1 to {self.folded}. Set-up", f"Show the {self.folded} entries of set-up", "accent text")
        return self.line(row)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        line = self.line_at(index.row())
        if line is None:
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            return left_to_right(line.text if index.column() else _when_and_who(line))
        if role == Qt.ItemDataRole.FontRole:
            return theme.font(bold=line.is_kill) if index.column() else theme.font(12)
        if role == Qt.ItemDataRole.BackgroundRole and line.is_kill:
            return theme.colour("alarm")
        if role == Qt.ItemDataRole.ForegroundRole:
            return theme.colour(line.tone if index.column() else "soft")
        return None


class Log(QTableView):
    opened = Signal(int)
    correct = Signal()
    strike = Signal()
    escaped = Signal()

    def __init__(self, line: Callable[[int], LogLine | None]) -> None:
        super().__init__()
        self.entries = _Entries(line, self)
        self._following = self._unfolded = False
        self.setModel(self.entries)
        self.setAccessibleName("Log")
        self.setProperty("look", "flat")
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(max(self.fontMetrics().lineSpacing() + 8, theme.target(0)))
        self.horizontalHeader().setStretchLastSection(True)
        self.setColumnWidth(0, theme.px(150))
        self.verticalScrollBar().valueChanged.connect(self._measure)
        self.doubleClicked.connect(lambda _: self.correct.emit())
        self.selectionModel().selectionChanged.connect(self._selected)

    def show_entries(self, count: int) -> None:
        entries = self.entries
        self._following = True
        if count > entries.count:
            entries.beginInsertRows(QModelIndex(), entries.count, count - 1)
            entries.count = count
            entries.endInsertRows()
        elif count < entries.count:
            entries.beginRemoveRows(QModelIndex(), count, entries.count - 1)
            entries.count = count
            entries.endRemoveRows()
        self._following = False
        self._show_latest()

    def fold(self, set_up: int) -> None:
        """Fold away so many of the first entries, unless the player has asked to see them."""
        folded = set_up if set_up >= _LEAST_FOLDED and not self._unfolded else 0
        for row in range(1, max(folded, self.entries.folded) if folded != self.entries.folded else 0):
            self.setRowHidden(row, row < folded)
        self.entries.folded = folded

    def mark(self, position: int | None) -> None:
        """Show which entry is open."""
        self._following = True
        if position is not None:
            if position < self.entries.folded:
                self._unfold()
            self.selectRow(position)
        elif self.selectionModel().hasSelection():
            self.selectionModel().clear()
            self._show_latest()
        self._following = False

    def entry_under(self, on_screen: QPoint) -> int | None:
        """Give the position of the entry that is showing at this point, if any."""
        point = self.viewport().mapFromGlobal(on_screen)
        row = self.rowAt(point.y())
        return row if self.isVisible() and self.viewport().rect().contains(point) and row >= 0 else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        signals = {Qt.Key.Key_Escape: self.escaped, Qt.Key.Key_Delete: self.strike} | dict.fromkeys(
            ENTER_KEYS, self.correct
        )
        if (signal := signals.get(Qt.Key(event.key()))) is not None:
            signal.emit()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and not self.selectionModel().hasSelection():
            self.selectRow(self.entries.count - 1)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if not self.selectionModel().hasSelection():
            self._show_latest()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self.selectionModel().hasSelection():
            self._show_latest()

    def _selected(self) -> None:
        if self._following or not (rows := self.selectionModel().selectedRows()):
            return
        if rows[0].row() < self.entries.folded:
            self._unfold()
        self.opened.emit(rows[0].row())

    def _unfold(self) -> None:
        self._unfolded = True
        self.fold(0)
        self._measure()

    def _show_latest(self) -> None:
        if self.isHidden():
            return
        room, row = self.viewport().height(), self.entries.count - 1
        while room > 0 and row >= 0:
            room, row = room - self._fit_row(row), row - 1
        self.updateGeometries()
        self.scrollToBottom()
        self.viewport().update()

    def _measure(self) -> None:
        row = max(0, self.rowAt(0))
        while row < self.entries.count and self.rowViewportPosition(row) < self.viewport().height():
            self._fit_row(row)
            row += 1

    def _fit_row(self, row: int) -> int:
        room = max(50, self.width() - self.columnWidth(0) - 34 - theme.target(0) // 3)
        line = self.entries.line_at(row)
        text = line.text if line else ""
        if self.isRowHidden(row):
            return 0
        height = (
            QFontMetrics(theme.font(bold=bool(line and line.is_kill)))
            .boundingRect(0, 0, room, 0, Qt.TextFlag.TextWordWrap, text)
            .height()
            + 8
        )
        two_lines = 2 * QFontMetrics(theme.font(12)).lineSpacing() + 6 if line and line.is_from_a_phone else 0
        height = max(height, two_lines, theme.target(0))
        if height != self.rowHeight(row):
            self.setRowHeight(row, height)
        return height
