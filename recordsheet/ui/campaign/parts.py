"""Pieces that the campaign's pages share."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget

from recordsheet.sheets.boxes import Block
from recordsheet.sheets.painting import paint
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import Label
from recordsheet.ui.widgets.layouts import STRETCH, Part, down, holding, settle_layouts

_PAPER_TO_SCREEN = 1.6
"""This brings the smallest print up to 12 pixels."""


def heading(text: str) -> Label:
    return Label(text, size=15, bold=True, wrap=True)


class Rebuilt(QScrollArea):
    """A column that is made anew after each change. It keeps its place, and the caret stays in it."""

    def __init__(self) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setProperty("look", "clear")

    def show_parts(self, parts: Sequence[Part], gap: int = 6) -> None:
        focus, scrolled = QApplication.focusWidget(), self.verticalScrollBar().value()
        had_caret = focus is not None and (focus is self or self.isAncestorOf(focus))
        if had_caret:  # Not the next button, which a second Enter would press.
            self.setFocus()
        if (old := self.takeWidget()) is not None:
            old.setParent(self)
            old.hide()
            old.deleteLater()
        content = holding(down(*parts, STRETCH, gap=gap))
        self.setWidget(content)
        content.setAutoFillBackground(False)
        content.show()
        if scrolled:
            settle_layouts()
            self.verticalScrollBar().setValue(scrolled)

    def hold(self, part: QWidget, height: int) -> None:
        """Bring a part to this height on the screen, whatever has grown or shrunk above it."""
        settle_layouts()
        bar, content = self.verticalScrollBar(), self.widget()
        assert content is not None
        wanted = bar.value() + height_on_screen(part) - height
        content.setContentsMargins(0, max(0, -wanted), 0, 0)
        if wanted > bar.maximum():
            content.setMinimumHeight(self.viewport().height() + wanted)
        settle_layouts()
        bar.setValue(bar.value() + height_on_screen(part) - height)


def height_on_screen(widget: QWidget) -> int:
    return widget.mapToGlobal(QPoint()).y()


class Drawing(QWidget):
    """Paints what is laid out for paper, to fit the room that it has."""

    def __init__(self) -> None:
        super().__init__()
        self._lay_out: Callable[[float, float], Block] = lambda width, height: Block()

    def draw(self, description: str, lay_out: Callable[[float, float], Block]) -> None:
        self._lay_out = lay_out
        self.setAccessibleName(description)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        zoom = _PAPER_TO_SCREEN * theme.scale()
        with QPainter(self) as painter:
            painter.scale(zoom, zoom)
            paint(painter, self._lay_out(self.width() / zoom, self.height() / zoom).boxes, _inks())


def _inks() -> Mapping[str, str]:
    """The sides' colours are made for badges, and are too dim to read as lines on a dark screen."""
    colours = theme.colours()
    if colours is not theme.DARK:
        return colours
    sides = {role: QColor(colour) for role, colour in colours.items() if role.startswith("side ")}
    return {**colours, **{role: QColor.fromHslF(c.hslHueF(), 0.65, 0.7).name() for role, c in sides.items()}}
