"""Hands sides of the open battle to Recordsheet, takes them back, and says who throws its dice."""

from PySide6.QtWidgets import QDialog, QWidget

from recordsheet.engine.actions.handing_over import HandOver
from recordsheet.engine.state.hidden import as_seen_by_all
from recordsheet.play.session.live import LiveBattle
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital, shortened
from recordsheet.ui.solo.tempers import PLAYERS, TEMPERS
from recordsheet.ui.widgets.controls import Button, Options, TickBox, captioned, hint
from recordsheet.ui.widgets.dialogs import fit_within
from recordsheet.ui.widgets.layouts import STRETCH, across, down, holding, scrolling


class SidesDialog(QDialog):
    def __init__(self, parent: QWidget, live: LiveBattle) -> None:
        super().__init__(parent)
        self.setWindowTitle("Who plays each side")
        self._live, scenario = live, live.battle.scenario
        sides = dict.fromkeys([*as_seen_by_all(live.battle).sides(), *live.battle.solo_sides()])
        self._who = {side: Options(f"Who plays {shortened(side, 40)}", PLAYERS) for side in sides}
        for side, who in self._who.items():
            who.set_value(scenario.side(side).solo)
        self._throws = TickBox("I throw Recordsheet's dice")
        self._throws.setChecked(live.history.bookmark.player_throws)
        about = "\n".join(f"{temper.title()}: {words}" for temper, words in TEMPERS.items())
        self._message = hint(about)
        apply = Button("Apply", self._apply, look="primary")
        apply.setDefault(True)
        choices = scrolling(holding(down(*map(captioned, self._who.values()), STRETCH)))
        buttons = across(STRETCH, apply, Button("Cancel", self.reject))
        self.setLayout(down((choices, 1), self._message, self._throws, buttons, gap=10, margin=12))
        fit_within(self, parent, 560, 190 + 56 * min(6, len(sides)))

    def _apply(self) -> None:
        live = self._live
        try:
            live.history.bookmark.player_throws = self._throws.isChecked()
            for side, who in self._who.items():
                if who.value() != live.battle.scenario.side(side).solo:
                    live.play(HandOver(side=side, solo=who.value()))
            live.save()
        except Refusal as refusal:
            self._message.say(capital(str(refusal)), "bad")
        else:
            self.accept()
