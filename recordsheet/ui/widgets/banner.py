"""A strip above the sheet that says something and offers what to do about it, without stopping play."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QFrame, QHBoxLayout

from recordsheet.ui.widgets.controls import Button, Label, set_look
from recordsheet.ui.widgets.layouts import across, clear_layout, down

Offers = Mapping[str, Callable[[], object]]

_FITS_BESIDE = 2


class Banner(QFrame):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.label = Label(wrap=True)
        self._beside, self._above = QHBoxLayout(), QHBoxLayout()
        self.setLayout(down(self._above, across((self.label, 1), self._beside), gap=4, margin=(12, 6)))
        self._offers: Offers = {}
        self._buttons: list[Button] = []
        self.hide()

    def say(self, text: str, offers: Offers | None = None, *, trouble: bool = False, closes: bool = True) -> None:
        offers = {**(offers or {}), **({"Dismiss": self.hide} if closes else {})}
        set_look(self, "look", "trouble" if trouble else "notice")
        self.label.setText(text)
        if list(offers) != list(self._offers):
            self._lay_out(list(offers))
        self._offers = offers
        self.show()

    def focus_first(self) -> None:
        self._buttons[0].setFocus()

    def _lay_out(self, names: list[str]) -> None:
        for layout in (self._beside, self._above):
            clear_layout(layout)
        layout = self._beside if len(names) <= _FITS_BESIDE else self._above
        self._buttons = []
        for place, name in enumerate(names):
            look = "link" if name == "Dismiss" else "primary" if place == 0 else ""
            self._buttons.append(Button(name, partial(self._take, name), look=look))
            layout.addWidget(self._buttons[-1])
        if layout is self._above:
            layout.addStretch(1)

    def _take(self, name: str) -> None:
        self._offers[name]()
