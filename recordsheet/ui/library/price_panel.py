"""The designer's panel that sets a design's price beside how it fares, and beside the price that we suggest."""

from collections.abc import Sequence
from functools import partial
from statistics import median

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QGridLayout, QWidget

from recordsheet.engine.actions.odds import percent
from recordsheet.engine.reports.pricing import Appraisal, Duel, Units, Yardstick, price_of
from recordsheet.files.games import NO_SIDE, GameFiles
from recordsheet.files.library.library import Library
from recordsheet.text.words import capital, fold, shortened
from recordsheet.ui.widgets.background import Background
from recordsheet.ui.widgets.controls import Label, hint
from recordsheet.ui.widgets.layouts import clear_layout, down

_PAUSE_MS = 400
"""The duels take a second or two, so they wait until a run of figures has been typed."""
_LONGEST_NAME = 18


class PricePanel(QWidget):
    def __init__(self, files: GameFiles, library: Library, own_name: str) -> None:
        """The library's design called `own_name` is the one being edited, and so is no rival."""
        super().__init__()
        designs = library.designs(files.game.key).items()
        rivals = {name: files.units_of(each, 1, NO_SIDE) for name, each in designs if fold(name) != fold(own_name)}
        self._yardstick, self._worth_name = Yardstick(files.game, rivals), files.game.worth_name
        self._units: Units = ()
        self.price, self.suggestion = Label(bold=True, size=15, wrap=True), Label(bold=True, wrap=True)
        self._about, self._duels = hint(), QGridLayout()
        self._duels.setVerticalSpacing(0)
        self._duels.setHorizontalSpacing(8)
        self._duels.setColumnStretch(0, 1)
        self.setLayout(down(self.price, self.suggestion, self._duels, self._about, gap=4))
        self._background = Background(self, self._show, self._refuse)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(lambda: self._background.ask(partial(self._yardstick.appraise, self._units)))

    def show_design(self, units: Units) -> None:
        if units == self._units:
            return
        self._units = units
        is_unpriced = any(unit.is_unpriced for unit in units)
        price = "It has no price yet" if is_unpriced else f"It counts as {self._in_words(price_of(units))}"
        self.price.say(price, "warning" if is_unpriced else "")
        self.suggestion.say("Working out our suggestion…", "soft")
        self._background.ask(None)
        self._pause.start()

    def _in_words(self, price: int) -> str:
        return f"{price:,} {self._worth_name.removesuffix('s') if price == 1 else self._worth_name}"

    def _refuse(self, why: str) -> None:
        self.suggestion.say("We cannot suggest a price yet.", "soft")
        self._about.say(capital(why))
        self._list(())

    def _show(self, appraisal: Appraisal) -> None:
        if appraisal.suggested is None:
            self._refuse("the library has no other finished design with a price.")
            return
        self.suggestion.say(f"Recordsheet suggests about {self._in_words(appraisal.suggested)}", "")
        about = "These are the shares destroyed in a turn, from exact odds. The suggestion is our own, and no rule."
        if errors := appraisal.errors:
            about += (
                f" For the designs above, it is typically {median(errors):.0%} out, and {max(errors):.0%} at worst."
            )
        self._about.say(about)
        self._list(appraisal.duels)

    def _list(self, duels: Sequence[Duel]) -> None:
        clear_layout(self._duels)
        rows = [(shortened(d.rival, _LONGEST_NAME), f"{d.price:,}", percent(d.deals), percent(d.takes)) for d in duels]
        heading = "Against", capital(self._worth_name), "Deals", "Takes"
        for place, texts in enumerate([heading, *rows] if rows else []):
            for column, text in enumerate(texts):
                side = Qt.AlignmentFlag.AlignRight if column else Qt.AlignmentFlag.AlignLeft
                self._duels.addWidget(Label(text, size=12, tone="" if place else "soft"), place, column, side)
