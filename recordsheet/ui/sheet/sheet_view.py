"""Shows pages on the screen, zoomed and scrolled. It knows nothing of editing."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QScrollArea

from recordsheet.sheets.boxes import Box
from recordsheet.sheets.pages import Page
from recordsheet.ui.sheet.canvas import PAPER, Canvas
from recordsheet.ui.widgets import theme

_LEAST_WHOLE_PAGE_ZOOM, _MOST_FITTED_ZOOM = 1.0, 1.6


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

    def show_pages(self, pages: Sequence[Page]) -> None:
        self.canvas.pages = pages
        self._fit()
        self.canvas.update()

    def zoom_by(self, factor: float | None) -> None:
        """Zoom by a factor, or with None fit the window again."""
        self._chosen_zoom = factor and min(4.0, max(0.4, self.canvas.zoom * factor))
        self._fit()
        self.canvas.update()

    def reveal(self, boxes: Sequence[Box]) -> None:
        """Scroll to show all these boxes or, if they do not fit, the last."""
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
        by_width, by_height = room.width() / PAPER.room_w, room.height() / PAPER.room_h
        text = theme.scale()
        whole = self._whole_page or by_height >= _LEAST_WHOLE_PAGE_ZOOM * text
        self.canvas.zoom = self._chosen_zoom or max(
            0.2, min(by_width, by_height if whole else _MOST_FITTED_ZOOM * text)
        )
        self.canvas.resize(self.canvas.wanted_size().expandedTo(room))
