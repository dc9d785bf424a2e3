"""Shows the figures that a campaign runs on, for the club to change."""

from PySide6.QtWidgets import QWidget

from recordsheet.campaign.live import LiveCampaign
from recordsheet.engine.state.effects import field_types
from recordsheet.engine.state.rates import Rates
from recordsheet.ui.campaign.forms import Form
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import Button, Label, NumberField, TickBox, hint
from recordsheet.ui.widgets.dialogs import fit_within
from recordsheet.ui.widgets.layouts import STRETCH, Part, across, down, holding, scrolling

RATES = {
    "What a force earns": {
        "income": ("Income", "% of the force's first price, for each battle or bye"),
        "win_bonus": ("Bonus for a win", "% of the force's first price. A draw earns half."),
        "relief": ("Relief", "% of the price that the force lost in the battle"),
        "salvage": ("Salvage", "% of a wreck's worth, to the winner who takes it"),
    },
    "What it pays": {
        "repair": ("Repairs", "% of the price that a repair restores"),
        "stores": ("Stores", "% of the price of what was spent"),
        "replacements": ("Replacements", "% of the price of those who are replaced"),
        "recruits": ("Recruits", "% of a new unit's price"),
    },
    "Experience": {
        "per_kill": ("For a kill", "points"),
        "per_battle": ("For coming back", "points"),
        "advance": ("A first advance", "points. Each later one costs that much more than the last."),
    },
    "The standings": {"bye": ("For a bye", "points. A win is 3, and a draw is 1.")},
}


class RatesDialog(Form):
    def __init__(self, parent: QWidget, live: LiveCampaign) -> None:
        super().__init__(parent, "Rates")
        self._live = live
        self._fields: dict[str, NumberField] = {}
        rows: list[Part] = []
        for heading, rates in RATES.items():
            rows.append(Label(heading, size=15, bold=True))
            rows += [self._row(key, *words) for key, words in rates.items()]
        self._from_the_start = TickBox("Work out every battle and purchase so far again, at these rates")
        ours = Button("Back to our rates", lambda: self._show(live.campaign.game.between_battles.rates))
        about = hint("These rates are Recordsheet's own, and not the publisher's. A change applies from now on.")
        page = scrolling(holding(down(*rows, STRETCH, gap=4)))
        self.lay_out([about, (page, 1), self._from_the_start], "Apply", self._apply, aside=ours)
        self._show(live.campaign.rates)
        fit_within(self, parent, 620, 680)

    def _row(self, key: str, title: str, meaning: str) -> Part:
        field = self._fields[key] = NumberField(title, field_types(Rates)[key])
        field.setFixedWidth(theme.px(64))
        label = Label(title)
        label.setFixedWidth(theme.px(130))
        return across(label, field, (hint(meaning), 1))

    def _show(self, rates: Rates) -> None:
        for key, field in self._fields.items():
            field.set_value(getattr(rates, key))

    def _apply(self) -> None:
        was, afresh = self._live.campaign.rates, self._from_the_start.isChecked()
        rates = was.but(**{key: field.value() for key, field in self._fields.items()})
        if rates != was or afresh:
            self._live.set_rates(rates, from_the_start=afresh)
