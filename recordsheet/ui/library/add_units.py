"""Adds units to a battle or a force, from the library or a design file."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QDialog, QWidget

from recordsheet.files.library.library import Library
from recordsheet.files.scripts.forces import USUAL_SIDES
from recordsheet.play.edits import adding
from recordsheet.play.games import play_for
from recordsheet.play.live import LiveBattle
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital
from recordsheet.ui.library.browser import LibraryBrowser
from recordsheet.ui.widgets.controls import Button, Label, TextField, captioned
from recordsheet.ui.widgets.dialogs import fit_within
from recordsheet.ui.widgets.layouts import across, down


class AddUnitsDialog(QDialog):
    """It stays open, so that a whole force can be added at one sitting."""

    def __init__(
        self, parent: QWidget, live: LiveBattle, library: Library, side: str, from_file: Callable[[str], object]
    ):
        super().__init__(parent)
        self.setWindowTitle("Add units")
        self._live, self._from_file = live, from_file
        self.browser = LibraryBrowser(library, live.game.key)
        self.side = QComboBox()
        self.side.setEditable(True)
        self.side.setAccessibleName("Side")
        sides = live.battle.sides()
        self.side.addItems(list(dict.fromkeys([*sides, *USUAL_SIDES]))[: max(2, len(sides))])
        self.side.setCurrentText(side or self.side.itemText(0))
        self.message = Label(wrap=True)
        self.browser.under_list.addWidget(captioned(self.side))
        self.figures = {key: TextField(*words) for key, words in play_for(live.game.key).set_up.items()}
        self.browser.under_list.addLayout(across(*map(captioned, self.figures.values())))
        self.browser.under_list.addWidget(Button("Add", self._add, look="primary"))
        foot = across((self.message, 1), Button("From a design file…", self._ask_file), Button("Done", self.accept))
        self.setLayout(down((self.browser, 1), foot, margin=12))
        fit_within(self, parent, 840, 720)
        self.browser.chosen.connect(self._add)
        self.browser.search.setFocus()

    def _add(self) -> None:
        typed = {key: field.text() for key, field in self.figures.items() if field.text().strip()}
        try:
            for listing in self.browser.selection():
                if listing.error:
                    raise Refusal(listing.error)
                action = adding(self._live.game, self._live.battle, listing.design, self.side.currentText(), typed)
                self.message.say(self._live.play(action).text, "good")
        except Refusal as refusal:
            self.message.say(capital(str(refusal)), "bad")
        self.browser.search.selectAll()

    def _ask_file(self) -> None:
        self.accept()
        self._from_file(self.side.currentText())
