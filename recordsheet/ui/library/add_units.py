"""Adds units to a battle or a force, from the library or a design file, with their price and the budget in view."""

from collections.abc import Callable, Collection, Sequence

from PySide6.QtWidgets import QComboBox, QDialog, QWidget

from recordsheet.engine.actions.edits import AddUnits
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.hidden import leaving_out
from recordsheet.files.games import NO_SIDE
from recordsheet.files.library.library import Library, Listing
from recordsheet.files.scripts.forces import USUAL_SIDES
from recordsheet.play.preparing.edits import as_joining
from recordsheet.play.preparing.forces import compared, warnings_for
from recordsheet.play.session.live import LiveBattle
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital, fold
from recordsheet.ui.library.browser import LibraryBrowser
from recordsheet.ui.library.budget_field import BudgetField
from recordsheet.ui.widgets.controls import Button, Label, TextField, captioned
from recordsheet.ui.widgets.dialogs import fit_within
from recordsheet.ui.widgets.layouts import across, down, holding


class AddUnitsDialog(QDialog):
    """Adds units from the library. It stays open, so that a whole force can be added."""

    def __init__(
        self,
        parent: QWidget,
        live: LiveBattle,
        library: Library,
        side: str,
        from_file: Callable[[str], object],
        unseen: Collection[int],
    ):
        super().__init__(parent)
        self.setWindowTitle("Add units")
        self._live, self._from_file, self._unseen = live, from_file, unseen
        self.side = QComboBox()
        self.side.setEditable(True)
        self.side.setAccessibleName("Side")
        sides = self._seen().sides() or ([live.keeper.title] if live.is_force else [])
        self.side.addItems(list(dict.fromkeys([*sides, *USUAL_SIDES]))[: max(2, len(sides))])
        self.side.setCurrentText(side or self.side.itemText(0))
        self.figures = {key: TextField(*words) for key, words in live.game_play.set_up.items()}
        self.budget = BudgetField(live)
        self.browser = LibraryBrowser(library, live.game.key, with_blanks=True, units_of=self._to_show)
        self.total, self.with_it = Label(size=15, bold=True, wrap=True), Label(wrap=True)
        self.message = Label(wrap=True)
        self._lay_out()
        fit_within(self, parent, 900, 720)
        self.browser.chosen.connect(self._add)
        self.browser.selected.connect(self._show_prices)
        self.budget.textEdited.connect(self._show_prices)
        self.side.currentTextChanged.connect(self.browser.reprice)
        for field in self.figures.values():
            field.textChanged.connect(self.browser.reprice)
        self._show_prices()
        self.browser.search.setFocus()

    def _lay_out(self) -> None:
        under_list = self.browser.under_list
        under_list.addLayout(across((captioned(self.side), 2), (captioned(self.budget), 1)))
        under_list.addLayout(across(*map(captioned, self.figures.values())))
        under_list.addWidget(Button("Add", self._add, look="primary"))
        prices = holding(down(self.total, self.with_it, margin=8, gap=2), "card")
        foot = across((self.message, 1), Button("From a design file…", self._ask_file), Button("Done", self.accept))
        self.setLayout(down(prices, (self.browser, 1), foot, margin=12))

    def _seen(self) -> Battle:
        """Give the battle without its hidden reserves, so that a preview's name cannot reveal their designs."""
        return leaving_out(self._live.battle, self._unseen)

    def _joining(self, listing: Listing, battle: Battle) -> tuple[Unit, ...]:
        typed = {key: field.text() for key, field in self.figures.items() if field.text().strip()}
        return as_joining(self._live.game, battle, listing.design, self.side.currentText(), typed)

    def _to_show(self, listing: Listing) -> Sequence[Unit]:
        """Build the units to preview. While a typed figure cannot be read, use the design's own."""
        try:
            return self._joining(listing, self._seen())
        except Refusal:
            return as_joining(self._live.game, self._seen(), listing.design, NO_SIDE, {})

    def _show_prices(self) -> None:
        play, side = self._live.game_play, self.side.currentText().strip()
        seen = self._seen()
        force = [unit for unit in seen.units.values() if fold(unit.side) == fold(side)]
        self._say_cost(self.total, f"{side or NO_SIDE}: {play.price(force)}", play.cost(force))
        chosen = [listing for listing in self.browser.selection() if not listing.error]
        try:
            self.budget.value()
            joining = [unit for listing in chosen for unit in self._joining(listing, seen)]
        except Refusal as refusal:
            self.with_it.say(capital(str(refusal)), "bad")
            return
        if not chosen:
            self.with_it.say("Choose a design to see its price.", "soft")
            return
        cost = play.cost([*force, *joining])
        self._say_cost(self.with_it, f"{chosen[0].name} joins at {play.price(joining)}, which makes {cost:,}", cost)

    def _say_cost(self, label: Label, text: str, cost: int) -> None:
        budget = self._live.budget
        against = f" · {compared(cost, budget, 'the budget')}" if budget else ""
        label.say(text + against, "bad" if 0 < budget < cost else "")

    def _add(self) -> None:
        try:
            for listing in self.browser.selection():
                units = self._joining(listing, self._live.battle)
                entry = self._live.play(AddUnits(units=units))
                warnings = warnings_for(self._live.game_play, units)
                self.message.say(" ".join([str(entry.text), *warnings]), "warning" if warnings else "good")
        except Refusal as refusal:
            self.message.say(capital(str(refusal)), "bad")
        self.browser.reprice()
        self.browser.search.selectAll()

    def _ask_file(self) -> None:
        self.accept()
        self._from_file(self.side.currentText())
