"""A strip above the sheet that says something and offers what to do about it, without stopping play."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout

from recordsheet.ui.widgets.controls import Button, Label, set_look
from recordsheet.ui.widgets.layouts import across, clear_layout, down

Offers = Mapping[str, Callable[[], object]]

_FITS_BESIDE = 2


class Banner(QFrame):
    digit_typed = Signal(str)
    """A digit was typed while one of its buttons had the caret."""

    def __init__(self, name: str, label: Label | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.label = label or Label(wrap=True)
        self._beside, self._above = QHBoxLayout(), QHBoxLayout()
        self.setLayout(down(self._above, across((self.label, 1), self._beside), gap=4, margin=(12, 6)))
        self._shown: tuple[list[str], bool] = [], False
        self._commands: list[Callable[[], object]] = []
        self._buttons: list[Button] = []
        self._is_refusal = False
        self.hide()

    def say(self, text: str, offers: Offers | None = None, *, trouble: bool = False, closes: bool = True) -> None:
        offers, self._is_refusal = offers or {}, False
        set_look(self, "look", "trouble" if trouble else "notice")
        self.label.setText(text)
        if (list(offers), closes) != self._shown:  # The same buttons stay, and so keep the focus.
            self._shown = list(offers), closes
            self._lay_out(*self._shown)
        self._commands = list(offers.values())
        self.show()

    def refuse(self, text: str) -> None:
        self.say(text, trouble=True)
        self._is_refusal = True

    def drop_refusal(self) -> None:
        """The player has moved on, so a refusal is out of date. Any other notice stays."""
        if self._is_refusal:
            self.hide()

    def means(self, typed: str, at_its_place: str) -> bool:
        return at_its_place.isdecimal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdecimal():
            self.digit_typed.emit(event.text())
        else:
            super().keyPressEvent(event)

    def focus_first(self) -> None:
        self._buttons[0].setFocus()

    def _lay_out(self, labels: list[str], closes: bool) -> None:
        for layout in (self._beside, self._above):
            clear_layout(layout)
        self._buttons = [
            Button(label, partial(self._run, place), look="" if place else "primary")
            for place, label in enumerate(labels)
        ]
        if closes:
            self._buttons.append(Button("Dismiss", self.hide, look="link"))
        layout = self._beside if len(self._buttons) <= _FITS_BESIDE else self._above
        for button in self._buttons:
            layout.addWidget(button)
        if layout is self._above:
            layout.addStretch(1)

    def _run(self, place: int) -> None:
        self._commands[place]()
