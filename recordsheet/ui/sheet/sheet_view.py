"""Shows pages on the screen, zoomed and scrolled. It knows nothing of editing."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import zip_longest

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen, QRegion, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from recordsheet.sheets.boxes import Box
from recordsheet.sheets.pages import HEIGHT, WIDTH, Page
from recordsheet.sheets.painting import LIGHT, paint
from recordsheet.ui.widgets import theme

_MARGIN, _BETWEEN = 13.0, 7.0
_PAGE_W, _PAGE_H = WIDTH + 2 * _MARGIN, HEIGHT + 2 * _MARGIN
_LEAST_WHOLE_PAGE_ZOOM, _MOST_FITTED_ZOOM = 1.0, 1.6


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
        """It is painted here, because a widget lying over the sheet makes Qt paint all of it again on each scroll."""
        size = QFontMetrics(theme.font(bold=True)).size(0, text) + QSize(18, 6)
        rect = QRect(top_right + QPoint(-size.width() - 2, 2), size) if text else QRect()
        if (text, rect) != (self.tag, self._tag_rect):
            self.update(QRegion(self._tag_rect).united(rect))
            self.tag, self._tag_rect = text, rect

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
            if event.region().rectCount() > 1:  # Patches that lie far apart have many clean boxes between them.
                boxes = self._touching(event.region(), boxes, place)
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

    def _touching(self, region: QRegion, boxes: Iterable[Box], page: int) -> list[Box]:
        z, touches = self.zoom, region.translated(-self.origin(page).toPoint()).intersects
        return [
            b for b in boxes if touches(QRect(int(b.x * z) - 4, int(b.y * z) - 4, int(b.w * z) + 9, int(b.h * z) + 11))
        ]

    def _shade(self, painter: QPainter, boxes: Iterable[Box]) -> None:
        """As a bar rising from the foot of the box, so that it reads without colour."""
        colour = theme.colour("accent text")
        colour.setAlphaF(0.38)
        for box in boxes:
            if share := self.shades.get(box.field):
                painter.fillRect(QRectF(box.x, box.y + box.h * (1 - share), box.w, box.h * share), colour)


def _differing(were: Page, are: Page) -> list[Box]:
    # Paired from the end, because the box that most often comes or goes is the stamp at the top.
    pairs = zip_longest(reversed(were), reversed(are))
    return [box for pair in pairs if pair[0] != pair[1] for box in pair if box is not None]


def _patches(boxes: Iterable[Box]) -> list[Box]:
    """One for each line of boxes, since every patch more makes each stroke slower to clip."""
    lines: dict[tuple[float, float], tuple[float, float]] = {}
    for box in boxes:
        left, right = lines.get((box.y, box.h), (box.x, 0))
        lines[box.y, box.h] = min(left, box.x), max(right, box.x + box.w)
    return [Box(x=left, y=y, w=right - left, h=h) for (y, h), (left, right) in lines.items()]


class SheetView(QScrollArea):
    def __init__(self, name: str, *, as_paper: bool = False, whole_page: bool = False) -> None:
        super().__init__()
        self.canvas = Canvas(as_paper=as_paper)
        self.canvas.setAccessibleName(name)
        self.setWidget(self.canvas)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._chosen_zoom: float | None = None
        self._whole_page = whole_page

    def show_pages(self, pages: Sequence[Page]) -> list[Box]:
        """Returns the boxes that have gone or come."""
        old, self.canvas.pages = self.canvas.pages, pages
        self._fit()
        if len(old) != len(pages):
            self.canvas.update()
            return [box for page in (*old, *pages) for box in page]
        changed: list[Box] = []
        # A shot changes a few boxes among hundreds, so only they are painted again.
        for page, (were, are) in enumerate(zip(old, pages, strict=True)):
            changed += (differing := _differing(were, are))
            for patch in _patches(differing):
                self.canvas.update(self.canvas.rect_of(patch, page).adjusted(-4, -4, 4, 6))
        return changed

    def zoom_by(self, factor: float | None) -> None:
        """None goes back to fitting the window."""
        self._chosen_zoom = factor and min(4.0, max(0.4, self.canvas.zoom * factor))
        self._fit()
        self.canvas.update()

    def reveal(self, boxes: Sequence[Box]) -> None:
        """Scroll to show them all or, where that cannot be, the last."""
        if not boxes:
            return
        whole = self.canvas.rect_of(boxes[0]).united(last := self.canvas.rect_of(boxes[-1]))
        shown = whole if whole.height() < self.viewport().height() - 20 else last
        margin = min(shown.height() // 2 + 40, self.viewport().height() // 2)
        self.ensureVisible(last.center().x(), shown.center().y(), last.width() // 2 + 10, margin)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(1.1 ** (event.angleDelta().y() / 120))
        else:
            super().wheelEvent(event)

    def _fit(self) -> None:
        room = self.viewport().size()
        by_width, by_height = room.width() / (_PAGE_W + 2 * _BETWEEN), room.height() / (_PAGE_H + 2 * _BETWEEN)
        text = theme.px(100) / 100
        whole = self._whole_page or by_height >= _LEAST_WHOLE_PAGE_ZOOM * text
        self.canvas.zoom = self._chosen_zoom or max(
            0.2, min(by_width, by_height if whole else _MOST_FITTED_ZOOM * text)
        )
        self.canvas.resize(self.canvas.wanted_size().expandedTo(room))
