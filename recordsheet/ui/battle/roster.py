"""Every unit at a glance, side by side: what it has left to do, what is wrong with it, and its damage figure."""

from collections.abc import Callable, Collection, Sequence

from msgspec import Struct
from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QAccessible, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QRegion, QResizeEvent
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from recordsheet.play.desks.view import SideView, UnitView
from recordsheet.sheets import fonts
from recordsheet.sheets.boxes import PAD, Box, box_at
from recordsheet.sheets.painting import paint, side_colour
from recordsheet.sheets.screen import SMALL, at
from recordsheet.text.words import counted
from recordsheet.ui.battle.unit_card import LINE, Figures, in_words, side_heading, trouble_lines, unit_card
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import ENTER_KEYS, tip

Index = QModelIndex | QPersistentModelIndex
_SIDE_HEIGHT, _THIN, _LOWEST_UNIT, _TALLEST_UNIT = 37, 28, 44, 62
_MOST_TROUBLE_LINES = 4


class _Reserves(Struct, frozen=True):
    """This row stands for a side's units that have yet to arrive. A click unfolds them."""

    side: str
    name: str
    in_brief: str


Row = SideView | UnitView | _Reserves


class _Rows(QAbstractListModel):
    def __init__(self, roster: QListView) -> None:
        super().__init__(roster)
        self.rows: list[Row] = []

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid() or isinstance(self.rows[index.row()], SideView):
            return Qt.ItemFlag.NoItemFlags
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        row, roles = self.rows[index.row()], Qt.ItemDataRole
        if role == roles.DisplayRole:
            return row.name
        told = in_words(row) if isinstance(row, UnitView) else row.name
        if isinstance(row, SideView):
            told = f"{row.title}: {row.standing.in_words}"
        return tip(told) if role == roles.ToolTipRole else told if role == roles.AccessibleTextRole else None


class _RowPainter(QStyledItemDelegate):
    def __init__(self, roster: QListView, height: Callable[[int], int], boxes: Callable[[int, QRect], list[Box]]):
        super().__init__(roster)
        self._height, self._boxes = height, boxes
        self.wanted = QRegion()
        """What needs painting. Qt also asks for every row that lies between two which have changed."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, self._height(index.row()))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if not self.wanted.intersects(option.rect):
            return
        painter.save()
        painter.translate(option.rect.topLeft())
        painter.scale(theme.scale(), theme.scale())
        paint(painter, self._boxes(index.row(), option.rect), theme.colours())
        painter.restore()


class Roster(QListView):
    chosen = Signal(int)
    """The keyboard has moved to this unit."""
    picked = Signal(int, str)
    """This unit was clicked, on this part of its figure if on any."""
    opened = Signal(int)
    score_wanted = Signal()

    def __init__(self, figures: Figures) -> None:
        super().__init__()
        self._figures = figures
        self._sides: Sequence[SideView] = ()
        self._chosen: int | None = None
        self._playing = True
        self._unfolded: set[str] = set()
        self._colours: list[str] = []
        self._unit_height = theme.px(_TALLEST_UNIT)
        self._damage_heights: dict[int, int] = {}
        """What the words for its damage add to a row's height, by the row's place."""
        self._following = False
        self.rows = _Rows(self)
        self.setModel(self.rows)
        self._painter = _RowPainter(self, self._height_of, self.boxes_of)
        self.setItemDelegate(self._painter)
        self.setAccessibleName("Roster")
        self.setProperty("look", "flat")
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_sides(
        self, sides: Sequence[SideView], chosen: int | None, changed: Collection[int | None] = (), *, playing: bool
    ) -> None:
        """`changed` are the units whose figures may differ. While a force is being built, each unit shows its cost."""
        was_playing, changed = self._playing, {*changed, *({self._chosen, chosen} if chosen != self._chosen else ())}
        self._sides, self._chosen, self._playing = sides, chosen, playing
        rows: list[Row] = []
        self._colours = []
        for place, side in enumerate(sides):
            rows += self._rows_of(side)
            self._colours += [side_colour(place)] * (len(rows) - len(self._colours))
        self._following = True
        if list(map(_is_thin, rows)) == list(map(_is_thin, self.rows.rows)) and was_playing == playing:
            old_rows, self.rows.rows = self.rows.rows, rows
            for place, (old, new) in enumerate(zip(old_rows, rows, strict=True)):
                if old != new or (isinstance(new, UnitView) and new.id in changed):
                    self._redraw(self.rows.index(place))
        else:
            self.rows.beginResetModel()
            self.rows.rows = rows
            self.rows.endResetModel()
        self._fit()
        if chosen is not None:
            self.setCurrentIndex(self.index_of(chosen))
        self._following = False

    def _redraw(self, index: QModelIndex) -> None:
        self.update(index)
        if QAccessible.isActive():  # A screen reader needs the signal, at which Qt paints every row again.
            self.rows.dataChanged.emit(index, index)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._painter.wanted = event.region()
        super().paintEvent(event)

    def _rows_of(self, side: SideView) -> list[Row]:
        """Those in play come first, then those that are out, and last the reserves."""
        here = sorted((unit for unit in side.units if not unit.summary.waiting), key=lambda unit: unit.summary.out)
        waiting = [unit for unit in side.units if unit.summary.waiting]
        if not waiting or not self._playing:
            return [side, *here, *waiting]
        is_open = side.name in self._unfolded or any(unit.id == self._chosen for unit in waiting)
        verb = "Hide" if is_open else "Show"
        fold = _Reserves(side.name, f"{verb} {counted(len(waiting), 'reserve')}", f"{verb} {len(waiting)}")
        return [side, *here, fold, *(waiting if is_open else [])]

    def index_of(self, unit_id: int) -> QModelIndex:
        ids = [row.id if isinstance(row, UnitView) else None for row in self.rows.rows]
        return self.rows.index(ids.index(unit_id))

    def boxes_of(self, place: int, rect: QRect) -> list[Box]:
        row, colour = self.rows.rows[place], self._colours[place]
        w, h = rect.width() / theme.scale() - 10, rect.height() / theme.scale() - 4
        if isinstance(row, SideView):
            boxes = side_heading(row, colour, w, h + 4, playing=self._playing)
        elif isinstance(row, _Reserves):
            fits = fonts.width(row.name, SMALL) + 2 * PAD <= w - 4
            boxes = [
                at(
                    4 if fits else 0,
                    0,
                    Box(row.name if fits else row.in_brief, w, size=SMALL, ink="blue ink", elides=True),
                    h,
                )
            ]
        else:
            boxes = unit_card(row, colour, self._figures, w, h, playing=self._playing)
            if row.id == self._chosen:
                boxes[0].border, boxes[0].heavy = "blue ink", True
        if self.hasFocus() and place == self.currentIndex().row():
            boxes[0].fill = "notice"
        for box in boxes:
            box.x, box.y = box.x + 6, box.y + 2
        return boxes

    def _height_of(self, place: int) -> int:
        row = self.rows.rows[place]
        if isinstance(row, SideView):
            return theme.px(_SIDE_HEIGHT)
        return theme.target(_THIN) if _is_thin(row) else self._unit_height + self._damage_heights.get(place, 0)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if not self._following and current.isValid() and isinstance(row := self.rows.rows[current.row()], UnitView):
            self.chosen.emit(row.id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        row = self.rows.rows[index.row()] if index.isValid() else None
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Space) and isinstance(row, _Reserves):
            self._fold(row)
        elif event.key() in ENTER_KEYS and isinstance(row, UnitView):
            self.opened.emit(row.id)
        elif event.key() == Qt.Key.Key_Space and isinstance(row, UnitView):
            self.picked.emit(row.id, "")
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._click(event.position().toPoint())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._click(event.position().toPoint())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """A hand that slips during a click must not choose the next unit."""

    def _click(self, point: QPoint) -> None:
        index = self.indexAt(point)
        row = self.rows.rows[index.row()] if index.isValid() else None
        if isinstance(row, _Reserves):
            self._fold(row)
        elif isinstance(row, SideView):
            self.score_wanted.emit()
        elif isinstance(row, UnitView):
            rect = self.visualRect(index)
            spot = (point - rect.topLeft()).toPointF() / theme.scale()
            part = box_at((box for box in self.boxes_of(index.row(), rect) if box.part), spot.x(), spot.y())
            self.picked.emit(row.id, part.part if part else "")

    def _fold(self, row: _Reserves) -> None:
        self._unfolded ^= {row.side}
        self.show_sides(self._sides, self._chosen, playing=self._playing)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        """The units' rows shrink until they all fit. If they do not, their damage is told on fewer lines."""
        thin = [place for place, row in enumerate(self.rows.rows) if _is_thin(row)]
        room = self.viewport().height() - sum(map(self._height_of, thin))
        cards, lowest = max(1, len(self.rows.rows) - len(thin)), max(theme.px(_LOWEST_UNIT), 2 * theme.target(0))
        for lines in range(_MOST_TROUBLE_LINES, 0, -1):
            damage = self._heights_of_damage(lines)
            each = (room - sum(damage.values())) // cards
            if each >= lowest:
                break
        height = max(lowest, min(theme.px(_TALLEST_UNIT), each))
        if (height, damage) != (self._unit_height, self._damage_heights):
            self._unit_height, self._damage_heights = height, damage
            self.scheduleDelayedItemsLayout()

    def _heights_of_damage(self, most_lines: int) -> dict[int, int]:
        width = self.viewport().width() / theme.scale() - 10
        return {
            place: theme.px(LINE * len(trouble_lines(row, width, most_lines)))
            for place, row in enumerate(self.rows.rows)
            if self._playing and isinstance(row, UnitView) and row.summary.troubles
        }


def _is_thin(row: Row) -> bool:
    return not isinstance(row, UnitView) or row.summary.out
