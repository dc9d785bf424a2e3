"""Paints pages of boxes on the screen, with the ring that the keyboard moves."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from recordsheet.sheets.boxes import Box
from recordsheet.sheets.pages import HEIGHT, WIDTH, Page
from recordsheet.sheets.painting import LIGHT, paint
from recordsheet.ui.widgets import theme

_MARGIN, _BETWEEN = 13.0, 7.0
_PAGE_W, _PAGE_H = WIDTH + 2 * _MARGIN, HEIGHT + 2 * _MARGIN
ROOM_W, ROOM_H = _PAGE_W + 2 * _BETWEEN, _PAGE_H + 2 * _BETWEEN
"""This is the room that one page takes up, with the desk around it."""


class Canvas(QWidget):
    def __init__(self, *, as_paper: bool) -> None:
        super().__init__()
        self.pages: Sequence[Page] = []
        self.zoom = 1.0
        self.live: list[Box] = []
        """The boxes that can be edited, in reading order."""
        self.describe: Callable[[Box], tuple[str, str]] = lambda box: ("", box.text)
        self.ring: Box | None = None
        self.shades: Mapping[str, float] = {}
        """By field key, from 0 to 1."""
        self.ghosts = not as_paper
        self._as_paper = as_paper
        self.tag, self._tag_rect = "", QRect()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def wanted_size(self) -> QSize:
        tall = len(self.pages) * (_PAGE_H + _BETWEEN) + _BETWEEN
        return QSize(int((_PAGE_W + 2 * _BETWEEN) * self.zoom), int(tall * self.zoom))

    def origin(self, page: int) -> QPointF:
        """Where the page's boxes start, in pixels."""
        top = (_BETWEEN + page * (_PAGE_H + _BETWEEN) + _MARGIN) * self.zoom
        return QPointF(round((self.width() - WIDTH * self.zoom) / 2), round(top))

    def rect_of(self, box: Box, page: int | None = None) -> QRect:
        if page is None:
            page = next((place for place, boxes in enumerate(self.pages) if any(other is box for other in boxes)), 0)
        z = self.zoom
        return QRectF(box.x * z, box.y * z, box.w * z, box.h * z).translated(self.origin(page)).toRect()

    def box_at(self, point: QPointF) -> Box | None:
        for place, page in enumerate(self.pages):
            spot = (point - self.origin(place)) / self.zoom
            if 0 <= spot.y() <= HEIGHT:
                hits = (b for b in page if b.is_live and 0 <= spot.x() - b.x < b.w and 0 <= spot.y() - b.y < b.h)
                return next(hits, None)
        return None

    def show_tag(self, text: str, top_right: QPoint) -> None:
        """Show a name in the corner of the view, or with no text take it away."""
        size = QFontMetrics(theme.font(bold=True)).size(0, text) + QSize(18, 6)
        rect = QRect(top_right + QPoint(-size.width() - 2, 2), size) if text else QRect()
        self.tag, self._tag_rect = text, rect
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.fillRect(event.rect(), theme.colour("desk"))
        palette = LIGHT if self._as_paper else theme.colours()
        for place, page in enumerate(self.pages):
            top, bottom = (
                (y - self.origin(place).y()) / self.zoom for y in (event.rect().top(), event.rect().bottom())
            )
            if bottom < -_MARGIN or top > HEIGHT + _MARGIN:
                continue
            painter.save()
            painter.translate(self.origin(place))
            painter.scale(self.zoom, self.zoom)
            painter.fillRect(QRectF(-_MARGIN, -_MARGIN, _PAGE_W, _PAGE_H), QColor(palette["paper"]))
            boxes = [box for box in page if box.y - 2 <= bottom and top <= box.y + box.h + 2]
            paint(painter, boxes, palette, ghosts=self.ghosts)
            self._shade(painter, boxes if self.shades else ())
            painter.restore()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.ring is not None and self.hasFocus():
            painter.setPen(QPen(theme.colour("accent text"), 2))
            painter.drawRoundedRect(self.rect_of(self.ring), 3, 3)
        if self.tag:
            self._paint_tag(painter)
        painter.end()

    def _paint_tag(self, painter: QPainter) -> None:
        painter.setPen(theme.colour("line"))
        painter.setBrush(theme.colour("card"))
        painter.drawRoundedRect(QRectF(self._tag_rect).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        painter.setPen(theme.colour("ink"))
        painter.setFont(theme.font(bold=True))
        painter.drawText(self._tag_rect, Qt.AlignmentFlag.AlignCenter, self.tag)

    def _shade(self, painter: QPainter, boxes: Iterable[Box]) -> None:
        """As a bar rising from the foot of the box, so that it reads without colour."""
        colour = theme.colour("accent text")
        colour.setAlphaF(0.38)
        for box in boxes:
            if share := self.shades.get(box.field):
                painter.fillRect(QRectF(box.x, box.y + box.h * (1 - share), box.w, box.h * share), colour)
