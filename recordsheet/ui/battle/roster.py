"""Every unit at a glance, side by side."""

from collections.abc import Sequence
from itertools import cycle

from msgspec.structs import replace
from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from recordsheet.play.view import SideView, UnitView
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import tip

Index = QModelIndex | QPersistentModelIndex
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_SIDE_HEIGHT, _LOWEST_UNIT, _TALLEST_UNIT, _CHIP = 22, 43, 66, 24
_MOST_CHIPS = 4


class _Rows(QAbstractListModel):
    """Each row is a side or one of its units."""

    def __init__(self, roster: "Roster") -> None:
        super().__init__(roster)
        self.rows: list[SideView | UnitView] = []
        self.colours: list[str] = []

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_unit = index.isValid() and isinstance(self.rows[index.row()], UnitView)
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable if is_unit else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        row, roles = self.rows[index.row()], Qt.ItemDataRole
        if isinstance(row, SideView) or role == roles.DisplayRole:
            return row.name if role in (roles.DisplayRole, roles.AccessibleTextRole) else None
        words = ". ".join([row.name, row.glance.status, *(trouble.text for trouble in row.glance.troubles)])
        return {roles.ToolTipRole: tip(words), roles.AccessibleTextRole: words}.get(Qt.ItemDataRole(role))


class _RowPainter(QStyledItemDelegate):
    def __init__(self, roster: "Roster") -> None:
        super().__init__(roster)
        self._roster = roster

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        is_side = isinstance(self._roster.rows.rows[index.row()], SideView)
        return QSize(0, theme.px(_SIDE_HEIGHT) if is_side else self._roster.unit_height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        roster, row = self._roster, self._roster.rows.rows[index.row()]
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if isinstance(row, SideView):
            _write(painter, option.rect.adjusted(10, 4, -theme.px(90), 0), row.name.upper(), "soft", 11, bold=True)
            painter.setFont(theme.font(11))
            painter.drawText(option.rect.adjusted(10, 4, -10, 0), _RIGHT, row.cost)
        else:
            chosen = index == roster.currentIndex()
            painter.setPen(QPen(theme.colour("accent text" if chosen else "line"), 2 if chosen else 1))
            painter.setBrush(theme.colour("notice" if chosen and roster.hasFocus() else "card"))
            painter.drawRoundedRect(QRectF(option.rect).adjusted(6.5, 1.5, -6.5, -1.5), 6, 6)
            self._paint_unit(painter, option.rect, row, roster.rows.colours[index.row()])
        painter.restore()

    def _paint_unit(self, painter: QPainter, rect: QRect, unit: UnitView, side_colour: str) -> None:
        name, glance, role = unit.name, unit.glance, unit.role
        side, middle = theme.px(28), rect.center().y()
        badge = QRect(rect.left() + 12, middle - side // 2, side, side)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("dark") if glance.out else QColor(side_colour))
        painter.drawEllipse(badge)
        _write(painter, badge, glance.badge, "on colour", 13 if len(glance.badge) < 3 else 10, bold=True, centred=True)
        left, line = badge.right() + 8, theme.px(15)
        top = middle - line - theme.px(3 if rect.height() < theme.px(52) else 6)
        right = rect.right() - 12
        _write(painter, QRect(left, top, right - left, line), name, "soft" if glance.out else "ink", 13, bold=True)
        status = f"{glance.status} · {role.lower()}" if role else glance.status
        _write(painter, QRect(left, top + line, right - left, line), status, "bad" if glance.out else "soft", 11)


def _write(
    painter: QPainter, rect: QRect, text: str, role: str, size: int, *, bold: bool = False, centred: bool = False
) -> None:
    painter.setFont(theme.font(size, bold=bold))
    painter.setPen(theme.colour(role))
    # Twins differ at the end of their names, so that is the part to keep.
    text = painter.fontMetrics().elidedText(
        text, Qt.TextElideMode.ElideMiddle if bold else Qt.TextElideMode.ElideRight, rect.width()
    )
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter if centred else _LEFT, text)


class Roster(QListView):
    chosen = Signal(int)
    picked = Signal(int, str)

    def __init__(self) -> None:
        super().__init__()
        self.unit_height = theme.px(_TALLEST_UNIT)
        self._following = False
        self.rows = _Rows(self)
        self.setModel(self.rows)
        self.setItemDelegate(_RowPainter(self))
        self.setAccessibleName("Roster")
        self.setProperty("look", "flat")
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_sides(self, sides: Sequence[SideView], chosen: int | None, *, playing: bool) -> None:
        """While a force is being built rather than played, the units have no chips and no roles."""
        rows: list[SideView | UnitView] = []
        colours = []
        for side, colour in zip(sides, cycle(theme.SIDE_COLOURS)):
            rows += [side, *(unit if playing else _at_rest(unit) for unit in side.units)]
            colours += [colour] * (len(side.units) + 1)
        self._following = True
        if list(map(type, rows)) == list(map(type, self.rows.rows)):
            self.rows.rows, self.rows.colours = rows, colours
        else:
            self.rows.beginResetModel()
            self.rows.rows, self.rows.colours = rows, colours
            self.rows.endResetModel()
            self._fit()
        if chosen is not None:
            self.setCurrentIndex(self.index_of(chosen))
        self._following = False
        self.viewport().update()

    def index_of(self, unit_id: int) -> QModelIndex:
        ids = [row.id if isinstance(row, UnitView) else None for row in self.rows.rows]
        return self.rows.index(ids.index(unit_id))

    def unit_at(self, index: Index) -> UnitView | None:
        row = self.rows.rows[index.row()] if index.isValid() else None
        return row if isinstance(row, UnitView) else None

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if not self._following and (unit := self.unit_at(current)) is not None:
            self.chosen.emit(unit.id)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (unit := self.unit_at(self.indexAt(event.position().toPoint()))) is not None:
            self.picked.emit(unit.id, "")

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        """The units' rows shrink until they all fit, or until they can shrink no more."""
        sides = sum(isinstance(row, SideView) for row in self.rows.rows)
        each = (self.viewport().height() - sides * theme.px(_SIDE_HEIGHT)) // max(1, len(self.rows.rows) - sides)
        height = max(theme.px(_LOWEST_UNIT), min(theme.px(_TALLEST_UNIT), each))
        if theme.for_touch():  # The chips have a row of their own.
            height = theme.px(_LOWEST_UNIT) + 6 + theme.target(_CHIP)
        if height != self.unit_height:
            self.unit_height = height
            self.scheduleDelayedItemsLayout()


def _at_rest(unit: UnitView) -> UnitView:
    return replace(unit, role="")
