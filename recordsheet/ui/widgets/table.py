"""A table of text to read and choose a row from. It is one stop for Tab, and Enter opens a row."""

from collections.abc import Sequence

from msgspec import Struct
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from recordsheet.text.direction import left_to_right
from recordsheet.text.words import amount_in_words
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import ENTER_KEYS, tip

Index = QModelIndex | QPersistentModelIndex
_ROW = 28


class Column(Struct, frozen=True):
    title: str
    is_figure: bool = False
    """Figures line up on the right."""
    stretches: bool = False
    bold: bool = False


class Row(Struct, frozen=True):
    key: object
    """The choice stays with this while the rows change."""
    cells: Sequence[object]
    tone: str = ""


class _Rows(QAbstractTableModel):
    def __init__(self, table: QTableView, columns: Sequence[Column]) -> None:
        super().__init__(table)
        self.columns = columns
        self.rows: Sequence[Row] = ()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.columns)

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        flags = Qt.AlignmentFlag
        return flags.AlignVCenter | (flags.AlignRight if self.columns[column].is_figure else flags.AlignLeft)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return self._alignment(section)
        return self.columns[section].title if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        row, column, roles = self.rows[index.row()], self.columns[index.column()], Qt.ItemDataRole
        if role == roles.DisplayRole:
            cell = row.cells[index.column()]
            return amount_in_words(cell) if isinstance(cell, int) else left_to_right(str(cell))
        if role == roles.ToolTipRole and column.stretches:
            return tip(str(row.cells[index.column()]))
        if role == roles.TextAlignmentRole:
            return self._alignment(index.column())
        if role == roles.FontRole and column.bold:
            return theme.font(bold=True)
        return theme.colour(row.tone) if role == roles.ForegroundRole and row.tone else None


class Table(QTableView):
    chosen = Signal()
    opened = Signal()

    def __init__(self, name: str, columns: Sequence[Column], when_empty: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("look", "list")
        self._rows, self._when_empty, self._is_filling = _Rows(self, columns), when_empty, False
        self.setModel(self._rows)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(theme.target(_ROW))
        header, modes = self.horizontalHeader(), QHeaderView.ResizeMode
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        header.setFont(theme.font(12))
        header.setFixedHeight(theme.px(_ROW))
        header.setMinimumSectionSize(theme.px(28))
        header.setResizeContentsPrecision(50)
        for place, column in enumerate(columns):
            header.setSectionResizeMode(place, modes.Stretch if column.stretches else modes.ResizeToContents)
        self.doubleClicked.connect(self.opened)

    @property
    def rows(self) -> Sequence[Row]:
        return self._rows.rows

    @property
    def key(self) -> object:
        """Give the chosen row's key, or None."""
        return self.rows[self.currentIndex().row()].key if self.currentIndex().isValid() else None

    def height_for(self, rows: int) -> int:
        return theme.px(_ROW) + rows * theme.target(_ROW) + 6

    def show_rows(self, rows: Sequence[Row], *, chooses_one: bool = False) -> None:
        """With `chooses_one`, the top row is chosen, whatever it now is, until another has been."""
        key = None if chooses_one and self.currentIndex().row() == 0 else self.key
        scrolled, self._is_filling = self.verticalScrollBar().value(), True
        self._rows.beginResetModel()
        self._rows.rows = rows
        self._rows.endResetModel()
        self.choose(key)
        if chooses_one and rows and self.key is None:
            self.selectRow(0)
        self.verticalScrollBar().setValue(scrolled)
        self._is_filling = False

    def choose(self, key: object) -> None:
        for place, row in enumerate(self.rows):
            if row.key == key:
                self.setCurrentIndex(self._rows.index(place, 0))

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and not self.selectionModel().hasSelection():  # The caret has only just come here.
            self.selectRow(current.row())
        if not self._is_filling:
            self.chosen.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.key is not None:
            self.opened.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.colour("soft"))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(12, 0, -12, 0), flags, self._when_empty)
