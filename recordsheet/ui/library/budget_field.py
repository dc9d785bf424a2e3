"""The field for a force's budget, which is the same wherever it is typed."""

from contextlib import suppress

from recordsheet.play.session.live import LiveBattle
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import Budget
from recordsheet.ui.widgets.controls import NumberField


class BudgetField(NumberField):
    def __init__(self, live: LiveBattle) -> None:
        super().__init__("Budget", Budget)
        self._live, self._shown = live, live.budget
        self.setPlaceholderText("none")
        self.set_value(live.budget)
        self.textEdited.connect(self._keep)

    def catch_up(self) -> None:
        """Show a budget that was typed somewhere else."""
        if self._shown != self._live.budget:
            self._shown = self._live.budget
            self.set_value(self._shown)

    def _keep(self) -> None:
        # Whoever shows the balance also tells of a budget that cannot be read.
        with suppress(Refusal):
            self._shown = self.value()
            self._live.set_budget(self._shown)
