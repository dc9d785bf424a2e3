"""The second half of a correction: the rolls that are newly needed, and then what will change."""

from PySide6.QtWidgets import QWidget

from recordsheet.play.desks.desk import Desk
from recordsheet.play.desks.view import ReviewView
from recordsheet.ui.dice.dice_pad import DicePad
from recordsheet.ui.dice.trail import Trail
from recordsheet.ui.widgets.controls import Button, Label
from recordsheet.ui.widgets.layouts import STRETCH, across, down, holding, scrolling


class CorrectionPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._heading, self._text = Label(size=15, bold=True, wrap=True), Label(wrap=True)
        self._trail, self.pad = Trail(), DicePad(desk)
        self._trail.setEnabled(False)
        self._go_on = Button("", self.pad.go_on, look="primary")
        text = scrolling(holding(down(self._heading, self._text, self._trail, STRETCH, gap=8)))
        buttons = across((self._go_on, 2), (Button("Cancel", desk.cancel), 1))
        self.setLayout(down((text, 1), self.pad, buttons, margin=10))

    def show_view(self, view: ReviewView) -> None:
        self._heading.setText(view.heading)
        self._text.setText(view.text)
        self._trail.show_trail(view.trail)
        self.pad.show_prompt(view.prompt)
        self._go_on.setText(view.go_on)
