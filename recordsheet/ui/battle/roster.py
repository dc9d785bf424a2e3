"""Every unit by side, each on a card."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QRegion, QResizeEvent
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from recordsheet.ui.games import Card, Chip, GameScreen
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import tip

Index = QModelIndex | QPersistentModelIndex
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_SIDE_HEIGHT, _LOWEST_CARD, _TALLEST_CARD, _CHIP = 22, 43, 66, 24
_MOST_CHIPS = 4


class _Rows(QAbstractListModel):
    """A side's name, or a unit's id."""

    def __init__(self, roster: "Roster") -> None:
        super().__init__(roster)
        self.rows: list[str | int] = []
        self._roster = roster

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_unit = index.isValid() and isinstance(self.rows[index.row()], int)
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable if is_unit else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        row, roles = self.rows[index.row()], Qt.ItemDataRole
        if role not in (roles.DisplayRole, roles.AccessibleTextRole, roles.ToolTipRole):
            return None
        if isinstance(row, str):
            return None if role == roles.ToolTipRole else row
        name, card = self._roster.battle.units[row].name, self._roster.card(row)
        words = f"{name}. {card.status}. {card.condition}."
        if role == roles.ToolTipRole:
            return tip(" ".join([words, *(f"{chip.text}: {chip.hint}." for chip in card.chips[-_MOST_CHIPS:])]))
        return name if role == roles.DisplayRole else words


class _Cards(QStyledItemDelegate):
    def __init__(self, roster: "Roster") -> None:
        super().__init__(roster)
        self._roster = roster

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        is_side = isinstance(self._roster.rows.rows[index.row()], str)
        return QSize(0, theme.px(_SIDE_HEIGHT) if is_side else self._roster.card_height)

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        roster, row = self._roster, self._roster.rows.rows[index.row()]
        if not roster.dirty.intersects(option.rect):  # Qt offers every card between two that have changed.
            return
        face = roster.painted[index.row()] = roster.face(index.row())
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if isinstance(row, str):
            _write(painter, option.rect.adjusted(10, 4, -theme.px(90), 0), row.upper(), "soft", 11, bold=True)
            painter.setFont(theme.font(11))
            painter.drawText(option.rect.adjusted(10, 4, -10, 0), _RIGHT, face[1])
        else:
            chosen = index == roster.currentIndex()
            painter.setPen(QPen(theme.colour("accent text" if chosen else "line"), 2 if chosen else 1))
            painter.setBrush(theme.colour("notice" if chosen and roster.hasFocus() else "card"))
            painter.drawRoundedRect(QRectF(option.rect).adjusted(6.5, 1.5, -6.5, -1.5), 6, 6)
            self._paint_card(painter, option.rect, *face)
        painter.restore()

    def _paint_card(self, painter: QPainter, rect: QRect, name: str, side_colour: str, card: Card, role: str) -> None:
        chips = chip_places(rect, card)
        if theme.for_touch():
            rect = rect.adjusted(0, 4, 0, -theme.target(_CHIP))
        side, middle = theme.px(28), rect.center().y()
        badge = QRect(rect.left() + 12, middle - side // 2, side, side)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("dark") if card.out else QColor(side_colour))
        painter.drawEllipse(badge)
        _write(painter, badge, card.badge, "on colour", 13 if len(card.badge) < 3 else 10, bold=True, centred=True)
        left, line = badge.right() + 8, theme.px(15)
        top = middle - line - theme.px(3 if rect.height() < theme.px(52) else 6)
        right = rect.right() - 12
        _write(painter, QRect(left, top, right - left, line), name, "soft" if card.out else "ink", 13, bold=True)
        right = chips[0][0].left() - 4 if chips and not theme.for_touch() else right
        status = f"{card.status} · {role.lower()}" if role else card.status
        _write(painter, QRect(left, top + line, right - left, line), status, "bad" if card.out else "soft", 11)
        bar = QRectF(left, top + 2 * line + theme.px(1 if rect.height() < theme.px(52) else 5), right - left, 3.5)
        painter.setPen(Qt.PenStyle.NoPen)
        for colour, share in (("pill", 1.0), ("good" if card.strength > 0.5 else "warning", card.strength)):
            painter.setBrush(theme.colour(colour))
            painter.drawRoundedRect(QRectF(bar.left(), bar.top(), bar.width() * share, bar.height()), 2, 2)
        for place, chip in chips:
            painter.setPen(QPen(theme.colour("edge" if chip.ready else "line"), 1))
            painter.setBrush(theme.colour("pill" if chip.ready else "card"))
            painter.drawRoundedRect(QRectF(place).adjusted(1.5, 1.5, -0.5, -1.5), 5, 5)
            _write(painter, place, chip.text, "ink" if chip.ready else "soft", 11, bold=chip.ready, centred=True)
            if not chip.ready:
                painter.drawLine(place.bottomLeft() + QPoint(4, -4), place.topRight() + QPoint(-3, 4))


def chip_places(rect: QRect, card: Card) -> list[tuple[QRect, Chip]]:
    chips, side = card.chips[-_MOST_CHIPS:], theme.target(_CHIP)
    left, top = rect.right() - 9 - side * len(chips), rect.bottom() - side - 3
    return [(QRect(left + side * place, top, side, side), chip) for place, chip in enumerate(chips)]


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
    chip_clicked = Signal(object, int)

    def __init__(self, screen: GameScreen) -> None:
        super().__init__()
        self._screen = screen
        self.battle: Any = None
        self.roles: Mapping[int, str] = {}
        self.card_height = theme.px(_TALLEST_CARD)
        self.painted: dict[int, Any] = {}
        self.dirty = QRegion()
        self._sides: list[str] = []
        self.with_chips = True
        self._following = False
        self.rows = _Rows(self)
        self.setModel(self.rows)
        self.setItemDelegate(_Cards(self))
        self.setAccessibleName("Roster")
        self.setProperty("look", "flat")
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def card(self, unit_id: int) -> Card:
        card = self._screen.card(self.battle, self.battle.units[unit_id])
        return card if self.with_chips else replace(card, chips=())

    def cost_of(self, side: str) -> str:
        units = [unit for unit in self.battle.units.values() if unit.side == side]
        return f"{self._screen.cost_name} {self._screen.cost(units):,}"

    def side_colour(self, side: str) -> str:
        return theme.SIDE_COLOURS[self._sides.index(side) % len(theme.SIDE_COLOURS)]

    def show_battle(self, battle: Any, chosen: int | None, roles: Mapping[int, str]) -> None:
        by_side: dict[str, list[str | int]] = {}
        for unit in battle.units.values():
            by_side.setdefault(unit.side, [unit.side]).append(unit.id)
        rows = [row for side in by_side.values() for row in side]
        self._following = True
        self.battle, self.roles, self._sides = battle, roles, list(by_side)
        if rows != self.rows.rows:
            self.rows.beginResetModel()
            self.rows.rows = rows
            self.rows.endResetModel()
            self._fit()
        if chosen is not None:
            self.setCurrentIndex(self.rows.index(rows.index(chosen)))
        self._following = False
        self._repaint_changes()

    def _repaint_changes(self) -> None:
        for place, painted in list(self.painted.items()):
            if place >= len(self.rows.rows) or self.face(place) != painted:
                del self.painted[place]
                self.update(self.rows.index(place))

    def face(self, place: int) -> Any:
        """All that a row shows."""
        row = self.rows.rows[place]
        if isinstance(row, str):
            return row, self.cost_of(row)
        unit = self.battle.units[row]
        return unit.name, self.side_colour(unit.side), self.card(row), self.roles.get(row, "")

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and not self._following and isinstance(row := self.rows.rows[current.row()], int):
            self.chosen.emit(row)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        row = self.rows.rows[index.row()] if index.isValid() else ""
        for place, chip in chip_places(self.visualRect(index), self.card(row)) if isinstance(row, int) else ():
            if place.contains(event.position().toPoint()):
                self.chip_clicked.emit(chip, row)
                return
        super().mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.dirty = QRegion(event.region())
        super().paintEvent(event)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        # Forgetting what is out of view keeps the check for changes short.
        self.painted.clear()
        super().scrollContentsBy(dx, dy)
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        """Cards shrink until they all fit, or until they can shrink no more."""
        units = max(1, len(self.rows.rows) - len(self._sides))
        each = (self.viewport().height() - len(self._sides) * theme.px(_SIDE_HEIGHT)) // units
        height = max(theme.px(_LOWEST_CARD), min(theme.px(_TALLEST_CARD), each))
        if theme.for_touch():  # The chips have a row of their own.
            height = theme.px(_LOWEST_CARD) + 6 + theme.target(_CHIP)
        if height != self.card_height:
            self.card_height = height
            self.scheduleDelayedItemsLayout()
