"""The screen that takes the sheet's place when a game is over."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from recordsheet.play.closing import Closing, SideAtTheEnd
from recordsheet.ui.widgets.controls import Button, Label
from recordsheet.ui.widgets.layouts import STRETCH, across, down, holding, scrolling


class ClosingScreen(QFrame):
    report_wanted = Signal()
    carry_on_wanted = Signal()
    scenario_wanted = Signal()
    sheets_wanted = Signal()

    def __init__(self, *, is_of_a_campaign: bool) -> None:
        super().__init__()
        self.setAccessibleName("Closing screen")
        self.closing: Closing | None = None
        self._words = scrolling(QWidget())
        report = Button("Read the report", self.report_wanted.emit, look="" if is_of_a_campaign else "primary")
        if is_of_a_campaign:
            onward = Button("Bring into the campaign", self.carry_on_wanted.emit, look="primary")
        else:
            onward = Button("Start a campaign…", self.carry_on_wanted.emit, hint="With each side's survivors")
        self.setFocusProxy(onward if is_of_a_campaign else report)
        buttons = across(
            report,
            onward,
            Button("New scenario…", self.scenario_wanted.emit),
            STRETCH,
            Button("See the sheets", self.sheets_wanted.emit),
        )
        self.setLayout(down((self._words, 1), buttons, margin=6))
        self.setMinimumWidth(1)  # Its buttons must not widen a small window.
        self.hide()

    def show_closing(self, closing: Closing | None) -> None:
        old, self.closing = self.closing, closing
        if closing is None or closing == old:
            return
        cards = [(_card(side), 1) for side in closing.sides]
        page = down(
            Label(closing.headline, size=32, bold=True, wrap=True),
            Label(closing.why, size=17, bold=True, wrap=True),
            *(Label(line, size=14, bold=True, wrap=True) for line in closing.teams),
            *(Label(line, size=14, wrap=True) for line in closing.other_secrets),
            *(across(*cards[first : first + 2], gap=8) for first in range(0, len(cards), 2)),
            STRETCH,
            margin=6,
        )
        self._words.setWidget(holding(page))


def _card(side: SideAtTheEnd) -> QFrame:
    heading = Label(side.name, size=17, bold=True, wrap=True), Label(side.score, size=14, bold=True, wrap=True)
    return holding(down(*heading, *(Label(line, wrap=True) for line in side.secrets), STRETCH, margin=10), "card")
