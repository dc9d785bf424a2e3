"""Two designs against each other: the chance of a kill by range, facing and round, beside what each costs."""

from functools import partial

from PySide6.QtWidgets import QDialog, QWidget

from recordsheet.files.library.library import Library
from recordsheet.games.shellshock.files.designs import library_designs
from recordsheet.games.shellshock.rules.chances.match_ups import MATCH_UP_RANGES, match_up
from recordsheet.games.shellshock.rules.design import Design, Facing
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import Count
from recordsheet.text.words import capital
from recordsheet.ui.widgets.background import Background
from recordsheet.ui.widgets.controls import Button, Label, NumberField, Options, captioned
from recordsheet.ui.widgets.dialogs import fit_within
from recordsheet.ui.widgets.layouts import across, down
from recordsheet.ui.widgets.plots import RangePlot
from recordsheet.ui.widgets.sorting import in_order

_FACINGS: dict[Facing, str] = {"front": "Front", "left": "Side", "rear": "Rear"}
_USUAL_GUNNERY = 4
Lines = dict[str, list[float]]


def _both_ways(pair: tuple[Design, Design], gunnery: int) -> list[list[Lines]]:
    return [[match_up(firer, target, facing, gunnery) for facing in _FACINGS] for firer, target in (pair, pair[::-1])]


class MatchUps(QDialog):
    def __init__(self, parent: QWidget, library: Library, names: list[str]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Match-ups")
        self._designs = library_designs(library)
        self.pickers = [
            Options(name, {key: key for key in in_order(self._designs)}) for name in ("One design", "The other")
        ]
        self.gunnery = NumberField("Gunnery of both", Count, _USUAL_GUNNERY)
        self.message = Label(tone="soft", size=12, wrap=True)
        self.headings = [Label(bold=True, size=14, wrap=True) for _ in self.pickers]
        self.plots = [[RangePlot() for _ in _FACINGS] for _ in self.pickers]
        layout = down(
            across(*((captioned(picker), 2) for picker in self.pickers), (captioned(self.gunnery), 1)), margin=12
        )
        for heading, plots in zip(self.headings, self.plots, strict=True):
            layout.addWidget(heading)
            titled = zip(_FACINGS.values(), plots, strict=True)
            layout.addLayout(across(*((down(Label(title, size=12), (plot, 1), gap=1), 1) for title, plot in titled)), 1)
        layout.addLayout(across((self.message, 1), Button("Close", self.reject)))
        self.setLayout(layout)
        fit_within(self, parent, 1150, 760)
        self.working = Background(self, self._show, lambda reason: self.message.say(capital(reason), "bad"))
        for picker, name in zip(self.pickers, [*names, "Mason", "Prescott-9t"], strict=False):
            picker.set_value(name)
            picker.activated.connect(self._ask)
        self.gunnery.textEdited.connect(self._ask)
        self._ask()

    def _ask(self) -> None:
        one, other = (self._designs[picker.value()] for picker in self.pickers)
        for heading, plots, (firer, target) in zip(
            self.headings, self.plots, ((one, other), (other, one)), strict=True
        ):
            heading.setText(f"{firer.name} (ECV {firer.ecv:,}) fires at {target.name} (ECV {target.ecv:,})")
            for plot in plots:
                plot.clear()
        try:
            self.working.ask(partial(_both_ways, (one, other), self.gunnery.value()))
            self.message.say(
                "One attack with all its guns, on a fresh target with its pilot at MSRP. Pods and missiles are "
                "left out.",
                "soft",
            )
        except Refusal as refusal:
            self.working.ask(None)
            self.message.say(str(refusal), "bad")

    def _show(self, found: list[list[Lines]]) -> None:
        highest = max(chance for row in found for lines in row for line in lines.values() for chance in line)
        for plots, row in zip(self.plots, found, strict=True):
            for plot, lines in zip(plots, row, strict=True):
                plot.show_lines(MATCH_UP_RANGES, lines, highest)
