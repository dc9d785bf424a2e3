"""Asks what a part that the library does not know counts as."""

from collections.abc import Callable, Mapping
from difflib import get_close_matches

from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from recordsheet.engine.state.record import plain
from recordsheet.play.games import UnknownPart
from recordsheet.text.words import fold
from recordsheet.ui.widgets.controls import Button, Label
from recordsheet.ui.widgets.dialogs import fit_within
from recordsheet.ui.widgets.layouts import STRETCH, across, down
from recordsheet.ui.widgets.sorting import in_order


class CountsAsDialog(QDialog):
    """Offers the known parts. The typed part is already on the sheet, so closing loses nothing."""

    def __init__(
        self, parent: QWidget, unknown: UnknownPart, known: Mapping[str, object], chosen: Callable[[str], object]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("What does it count as?")
        self._chosen = chosen
        others = {fold(name): name for name in known if fold(name) != fold(unknown.name)}
        alike = get_close_matches(fold(unknown.name), others)
        self._names = [others[name] for name in dict.fromkeys([*alike, *in_order(others)])]
        self.list = QListWidget()
        self.list.setAccessibleName("Counts as")
        self.list.ensurePolished()  # Or its rows are placed before the style makes them taller.
        self.list.addItems([f"{name} · {unknown.figures(plain(known[name]))}" for name in self._names])
        self.list.setCurrentRow(0)
        self.list.doubleClicked.connect(self._take)
        question = Label(f"What does {unknown.name} count as?", size=15, bold=True, wrap=True)
        hint = Label(f"The library does not know it. Until it has figures, it plays as {unknown.meanwhile}.", wrap=True)
        take = Button("It counts as this", self._take, look="primary")
        take.setDefault(True)
        buttons = across(STRETCH, take, Button("I will type its figures", self.reject))
        self.setLayout(down(question, hint, (self.list, 1), buttons, margin=12))
        fit_within(self, parent, 460, 480)

    def _take(self) -> None:
        self.accept()
        self._chosen(self._names[self.list.currentRow()])
