"""The result card under the sheet, with a line for what else has just happened."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from recordsheet.engine.actions.results import Result
from recordsheet.play.desks.view import ResultView
from recordsheet.sheets.boxes import Block
from recordsheet.sheets.painting import paint
from recordsheet.sheets.result_card import result_card
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import Button

_USUAL_HEIGHT = 88
_NOTHING_YET = Result(headline="No result yet", detail="Each shot's dice and damage will be shown here.")


class ResultPanel(QWidget):
    correct = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Result")
        self.result = _NOTHING_YET
        self._card = Block()
        self._correct = Button("Correct", self.correct.emit, look="small", hint="Change its dice or choices")
        self._correct.setParent(self)

    def show_result(self, view: ResultView | None) -> None:
        self.result = view.result if view else _NOTHING_YET
        self._correct.setVisible(view is not None and view.can_correct)
        card = self.result
        rolls = [f"{face.label} hits on {face.text}" for each in card.dice for face in each.faces if face.hit]
        rolls += [thrown.outcome for thrown in card.dice]
        told = [card.headline, card.detail, *rolls, *card.sums, *card.on_the_table]
        self.setAccessibleDescription(". ".join(text.removesuffix(".") for text in told if text))
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._lay_out()

    def _lay_out(self) -> None:
        zoom, button = theme.scale(), self._correct.sizeHint()
        self._correct.setGeometry(self.width() - button.width() - 6, 4, button.width(), button.height())
        corner = 0 if self._correct.isHidden() else button.width() / zoom + 4
        least = 0 if self.result is _NOTHING_YET and theme.is_cramped(self) else _USUAL_HEIGHT
        self._card = result_card(self.result, max(200, (self.width() - 2) / zoom), corner, least)
        self.setFixedHeight(round(self._card.height * zoom) + 2)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.translate(1, 1)
        painter.scale(theme.scale(), theme.scale())
        paint(painter, self._card.boxes, theme.colours())
        painter.end()
