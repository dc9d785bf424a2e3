"""Paints pages of boxes on the screen, with the ring that the keyboard moves."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec import Struct
from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QGuiApplication, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from recordsheet.sheets.boxes import Box, box_at
from recordsheet.sheets.pages import HEIGHT, WIDTH, Page
from recordsheet.sheets.painting import LIGHT, paint
from recordsheet.ui.widgets import theme


class PageShape(Struct, frozen=True):
    """The size of a page's boxes, of the margin around them, and of the backdrop around that."""

    w: float
    h: float
    margin: float
    between: float
    is_paper: bool = True

    @property
    def room_w(self) -> float:
        return self.w + 2 * (self.margin + self.between)

    @property
    def room_h(self) -> float:
        return self.h + 2 * (self.margin + self.between)


PAPER = PageShape(WIDTH, HEIGHT, 13, 7)


def _tag_size(text: str) -> QSize:
    return QFontMetrics(theme.font(bold=True)).size(0, text) + QSize(18, 6)


class Canvas(QWidget):
    def __init__(self, *, as_paper: bool) -> None:
        super().__init__()
        self.pages: Sequence[Page] = []
        self.shape = PAPER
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
        self.composing = ""
        """What an input method has made so far of the first word that is typed over the ring."""
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def wanted_size(self) -> QSize:
        shape = self.shape
        tall = len(self.pages) * (shape.room_h - shape.between) + shape.between
        return QSize(int(shape.room_w * self.zoom), int(tall * self.zoom))

    def origin(self, page: int) -> QPointF:
        """Give where the page's boxes start, in pixels."""
        shape = self.shape
        top = (shape.between + page * (shape.room_h - shape.between) + shape.margin) * self.zoom
        return QPointF(round((self.width() - shape.w * self.zoom) / 2), round(top))

    def rect_of(self, box: Box, page: int | None = None) -> QRect:
        if page is None:
            page = next((place for place, boxes in enumerate(self.pages) if any(other is box for other in boxes)), 0)
        z = self.zoom
        return QRectF(box.x * z, box.y * z, box.w * z, box.h * z).translated(self.origin(page)).toRect()

    def box_at(self, point: QPointF) -> Box | None:
        """Find the box that can be edited at this point."""
        return self._found_at(point, lambda box: box.is_live)

    def part_at(self, point: QPointF) -> Box | None:
        """Find the part of a unit that a click at this point would pick."""
        return self._found_at(point, lambda box: bool(box.part))

    def is_covered_at(self, point: QPointF) -> bool:
        return self._found_at(point, lambda box: box.covered) is not None

    def _found_at(self, point: QPointF, counts: Callable[[Box], bool]) -> Box | None:
        for place, page in enumerate(self.pages):
            spot = (point - self.origin(place)) / self.zoom
            if 0 <= spot.y() <= self.shape.h:
                return box_at(filter(counts, page), spot.x(), spot.y())
        return None

    def show_tag(self, text: str, top_left: QPoint) -> None:
        """Show a name in the corner of the view, or with no text take it away."""
        rect = QRect(top_left + QPoint(2, 2), _tag_size(text)) if text else QRect()
        self.tag, self._tag_rect = text, rect
        self.update()

    def show_composing(self, text: str) -> None:
        self.composing = text
        self.update()
        QGuiApplication.inputMethod().update(Qt.InputMethodQuery.ImCursorRectangle)

    def inputMethodQuery(self, query: Qt.InputMethodQuery) -> object:
        """Tell an input method where the ring is, so that its list of words opens beside it."""
        if query == Qt.InputMethodQuery.ImCursorRectangle and self.ring is not None:
            return self.rect_of(self.ring)
        return super().inputMethodQuery(query)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.fillRect(event.rect(), theme.colour("desk" if self.shape.is_paper else "window"))
        palette = LIGHT if self._as_paper else theme.colours()
        for place, page in enumerate(self.pages):
            top, bottom = (
                (y - self.origin(place).y()) / self.zoom for y in (event.rect().top(), event.rect().bottom())
            )
            if bottom < -self.shape.margin or top > self.shape.h + self.shape.margin:
                continue
            painter.save()
            painter.translate(self.origin(place))
            painter.scale(self.zoom, self.zoom)
            boxes = [box for box in page if box.y - 2 <= bottom and top <= box.y + box.h + 2]
            paint(painter, [self._paper(), *boxes], palette, ghosts=self.ghosts)
            self._shade(painter, boxes if self.shades else ())
            painter.restore()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.ring is not None and self.hasFocus():
            painter.setPen(QPen(theme.colour("accent text"), 2))
            painter.drawRoundedRect(self.rect_of(self.ring), 3, 3)
            if self.composing:
                self._paint_tag(
                    painter, self.composing, QRect(self.rect_of(self.ring).topLeft(), _tag_size(self.composing))
                )
        if self.tag:
            self._paint_tag(painter, self.tag, self._tag_rect)
        painter.end()

    def _paper(self) -> Box:
        shape = self.shape
        paper = Box("", shape.w + 2 * shape.margin, shape.h + 2 * shape.margin, -shape.margin, -shape.margin)
        if shape.margin:
            paper.fill = "paper"
        if shape.margin and not shape.is_paper:
            paper.border, paper.radius = "line", 7
        return paper

    def _paint_tag(self, painter: QPainter, text: str, rect: QRect) -> None:
        painter.setPen(theme.colour("line"))
        painter.setBrush(theme.colour("card"))
        painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        painter.setPen(theme.colour("ink"))
        painter.setFont(theme.font(bold=True))
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, text)

    def _shade(self, painter: QPainter, boxes: Iterable[Box]) -> None:
        """Shade a box with a bar that rises from its foot, so that it reads without colour."""
        colour = theme.colour("accent text")
        colour.setAlphaF(0.38)
        for box in boxes:
            if share := self.shades.get(box.field):
                painter.fillRect(QRectF(box.x, box.y + box.h * (1 - share), box.w, box.h * share), colour)
