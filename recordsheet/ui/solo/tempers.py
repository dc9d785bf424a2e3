"""The opponent's tempers, as a player chooses among them."""

from PySide6.QtWidgets import QWidget

from recordsheet.engine.state.scenario import Solo
from recordsheet.ui.widgets.controls import Segments, captioned, hint
from recordsheet.ui.widgets.layouts import down

TEMPERS: dict[Solo, str] = {
    "bold": "It closes in, goes for the kill, and never gives up.",
    "steady": "It fights at its best range, uses cover, and pulls back what is crippled.",
    "careful": "It keeps its distance, shoots at what threatens it most, and pulls back early.",
}
PLAYERS: dict[Solo, str] = {"": "A player", **{temper: f"Recordsheet, {temper}" for temper in TEMPERS}}


class TemperChoice(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._tempers = Segments("Recordsheet's temper", {temper: temper.title() for temper in TEMPERS})
        self._about = hint()
        self.setLayout(down(captioned(self._tempers), self._about, gap=2))
        self._tempers.set_value("steady")
        self._tempers.chosen.connect(self._describe)
        self._describe()

    def value(self) -> Solo:
        return self._tempers.value()

    def _describe(self) -> None:
        self._about.setText(TEMPERS[self.value()])
