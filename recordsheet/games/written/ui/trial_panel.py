"""The trial shot beside the editor: its form, its working and its odds."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import SystemRandom
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from recordsheet.games.written.play.trial import Shot, Trial, Version
from recordsheet.text.words import capital
from recordsheet.ui.dice.control_widgets import Handlers
from recordsheet.ui.dice.form_rows import FormRows
from recordsheet.ui.widgets.background import Background
from recordsheet.ui.widgets.controls import Button, Label
from recordsheet.ui.widgets.layouts import STRETCH, across, down, holding, scrolling

_WAITING = "The sheet and the trial appear once the text has no mistakes."


class TrialPanel(QFrame):
    chosen = Signal()
    kept = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.trial: Trial | None = None
        self._shot: Shot | None = None
        self._choices: dict[str, Any] = {}
        self._thrown: Mapping[str, Sequence[object]] = {}
        self._seed = 0
        self._form = FormRows(Handlers(self._choose, self._choose, lambda _: None, lambda _: None, lambda *_: False))
        self._odds, self._working = Label(bold=True, wrap=True), Label(_WAITING, size=12, wrap=True)
        self._again = Button("Roll again", self._roll_again)
        self._keep = Button("Keep as an example", self._keep_shot, hint="Add this trial to the file, as a test of it")
        heading = across(Label("Trial", bold=True, size=15), STRETCH, self._again, self._keep)
        form = scrolling(holding(down(self._form, STRETCH)))
        result = scrolling(holding(down(self._odds, self._working, STRETCH)))
        self.setLayout(down(heading, (across((form, 1), (result, 1), gap=10), 1), margin=8))
        self._playing = Background(self, self._show_shot, self._refused)
        self._reckoning = Background(self, self._odds.say, lambda reason: self._odds.say(capital(reason)))
        self.stop()

    def take(self, version: Version) -> Trial:
        """Set the trial up for a version of the game. It is not played until `play`."""
        self.stop()
        self.trial = Trial(version, self._choices)
        return self.trial

    def stop(self) -> None:
        """Give up on a trial that the text has moved on from."""
        self._shot = None
        self._playing.ask(None)
        self._reckoning.ask(None)
        self._keep.setEnabled(False)
        self._again.setEnabled(False)
        self._odds.say("…" if self._odds.text() else "")
        self._working.say(self._working.text(), "soft")

    def play(self) -> None:
        if (trial := self.trial) is None:
            return
        self._form.show_rows("trial", trial.rows(self._thrown if trial.rule else {}))
        self._again.setEnabled(trial.rule is not None)
        if trial.rule is None:
            self._odds.say("")
            self._working.say("This game has no actions, so its sheets are marked by hand.", "soft")
        else:
            self._playing.ask(partial(trial.play, self._seed))

    def _choose(self, key: str, value: object) -> None:
        assert self.trial is not None
        self._choices = self.trial.with_choice(key, value)
        if key == "action":
            self._forget_dice()
        self.chosen.emit()

    def _forget_dice(self) -> None:
        self._choices = {key: value for key, value in self._choices.items() if not key.startswith("dice.")}

    def _roll_again(self) -> None:
        self._seed = SystemRandom().getrandbits(32)
        self._forget_dice()
        self.chosen.emit()

    def _show_shot(self, shot: Shot) -> None:
        assert self.trial is not None
        self._shot, self._thrown = shot, shot.dice
        self._form.show_rows("trial", self.trial.rows(shot.dice))
        self._working.say("\n".join(shot.lines[:200]), "")
        self._keep.setEnabled(True)
        self._reckoning.ask(partial(self.trial.odds, shot))

    def _refused(self, reason: str) -> None:
        self._odds.say("")
        self._working.say(capital(reason.removeprefix("trial: ").removeprefix("step 1: ")), "bad")

    def _keep_shot(self) -> None:
        if self._shot is not None:
            self.kept.emit(self._shot.as_example())
