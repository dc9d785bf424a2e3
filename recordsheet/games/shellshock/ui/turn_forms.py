"""The forms that open and close a turn: Initiative and Aftermath."""

from typing import Any

from recordsheet.engine.history import History
from recordsheet.engine.procedure import Draft
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.initiative import Initiative
from recordsheet.games.shellshock.rules.turn import EndTurn, Surrender
from recordsheet.games.shellshock.rules.unit import chit_name
from recordsheet.text.errors import Refusal
from recordsheet.text.words import counted, listed
from recordsheet.ui.form import Form
from recordsheet.ui.widgets.controls import Button, Label, Options, captioned
from recordsheet.ui.widgets.layouts import across, down, holding


class InitiativeForm(Form):
    title = "Initiative"
    shortcut = "Ctrl+I"
    actions_made = (Initiative,)
    battle: Battle

    def __init__(self, history: History, battle: Battle) -> None:
        super().__init__(history, battle)
        self.summary = Label(wrap=True)
        self.setLayout(down(self.summary))

    def action(self) -> Initiative:
        return Initiative()

    def show_draft(self, draft: Draft[Any] | None) -> None:
        text = f"{counted(len(self.battle.in_play()), 'unit')} in play. The sides draw in turn, the smallest first."
        if self.battle.has_chits:
            drawn = [
                (unit.activity.chit, unit.name) for unit in self.battle.in_play() if unit.activity.chit is not None
            ]
            order = sorted(drawn, key=lambda pair: (not pair[0], pair[0]))[:24]
            text = f"The chits are drawn: {listed(f'{chit_name(chit)} {name}' for chit, name in order)}."
        self.summary.setText(text)


class AftermathForm(Form):
    title = "Aftermath"
    actions_made = (EndTurn,)
    verb = "End turn"
    battle: Battle

    def __init__(self, history: History, battle: Battle) -> None:
        super().__init__(history, battle)
        self.heading, self.summary = Label(bold=True, size=15, wrap=True), Label(wrap=True)
        self.side = Options("Side")
        self._offer = holding(
            across((captioned(self.side), 1), down(None, Button("Offers to surrender", self._offered)))
        )
        accept = Button("Accept", lambda: self._answer("accepted"), look="primary")
        self._answers = holding(across(accept, Button("Refuse", lambda: self._answer("refused"))))
        self.setLayout(down(self.heading, self.summary, self._answers, self._offer, gap=10))

    def action(self) -> EndTurn:
        self.refuse_if_over()
        if self.battle.surrendering:
            raise Refusal("accept or refuse the surrender first.")
        return EndTurn()

    def _offered(self) -> None:
        if self.side.value() is not None:
            self.requested.emit(Surrender(side=self.side.value()))

    def _answer(self, answer: Any) -> None:
        self.requested.emit(Surrender(side=self.battle.surrendering, answer=answer))

    def show_draft(self, draft: Draft[Any] | None) -> None:
        battle, live = self.battle, self.battle is self.history.battle
        offered = f"Surrender is offered by {battle.surrendering}." if battle.surrendering else ""
        self.heading.setText(battle.ending or offered or f"When turn {battle.turn} ends")
        lines = draft.working[:40] or ["No losses take effect."] if draft and not battle.ending else []
        self.summary.say("\n".join(f"• {line}" for line in lines))
        self.side.offer({side: side for side in battle.sides()})
        self._answers.setVisible(live and bool(offered))
        self._offer.setVisible(live and not offered and not battle.ending)
