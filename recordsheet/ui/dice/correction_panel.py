"""The second half of a correction: the rolls that are newly needed, and then what will change."""

from random import Random

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from recordsheet.engine.corrections import Correction
from recordsheet.engine.procedure import Supply, app_dice
from recordsheet.engine.requests import Answers
from recordsheet.text.words import capital
from recordsheet.ui.dice.dice_pad import DicePad
from recordsheet.ui.dice.trail import Trail
from recordsheet.ui.widgets.controls import Button, Label
from recordsheet.ui.widgets.layouts import STRETCH, across, down, holding, scrolling

_MOST_LISTED = 30


class CorrectionPanel(QWidget):
    previewed = Signal(object)
    applied = Signal()
    cancelled = Signal()

    def __init__(self, correction: Correction, rng: Random) -> None:
        super().__init__()
        self.correction, self._rng = correction, rng
        self.changes, self._trail, self.pad = Label(wrap=True), Trail(), DicePad(rng)
        self._trail.setEnabled(False)
        self._go = Button("", self._go_on, look="primary")
        heading = Label(f"Correction: {correction.summary}", size=15, bold=True, wrap=True)
        text = scrolling(holding(down(heading, self.changes, self._trail, STRETCH, gap=8)))
        buttons = across((self._go, 2), (Button("Cancel", self.cancelled.emit), 1))
        self.setLayout(down((text, 1), self.pad, buttons, margin=10))
        self.pad.answered.connect(self._answered)
        self.pad.entered_blank.connect(lambda: self.pad.roll() if self.pad.request else self.applied.emit())

    def work_out(self, supply: Supply | None = None) -> None:
        correction = self.correction
        waiting = correction.work_out(supply)
        self._trail.show_steps(
            waiting.replies if waiting else [],
            correction.waiting.answers if waiting else Answers(),
            rulings=False,
            rolls_only=True,
        )
        if waiting is not None and waiting.request is not None:
            self.changes.setText(f"{waiting.moment}. This entry now needs more. It read:\n{correction.waiting.text}")
            self.pad.ask(waiting.request, waiting.answers)
        else:
            self.changes.setText(_described(correction))
            self.pad.tell("Nothing has changed yet", "The sheets show how it would stand.", "Enter applies it.")
        self._go.setText("Roll all" if waiting else "Apply correction")
        self.pad.field.setFocus()
        self.previewed.emit(waiting.battle if waiting else correction.battle)

    def _answered(self, answers: Answers) -> None:
        self.correction.answer(answers)
        self.work_out()

    def _go_on(self) -> None:
        if self.pad.request is None:
            self.applied.emit()
        else:
            self.work_out(app_dice(self._rng, judging=False))


def _described(correction: Correction) -> str:
    sheets = list(correction.changes().items())
    parts = ["\n".join([name, *(f"  • {capital(line)}" for line in lines)]) for name, lines in sheets[:_MOST_LISTED]]
    parts += [f"And {len(sheets) - _MOST_LISTED} more sheets."] if len(sheets) > _MOST_LISTED else []
    reworded = [
        "\n".join([f"Will read: {entry.text}", *(f"Warning: {warning}" for warning in entry.warnings)])
        for entry in correction.reworded()[:_MOST_LISTED]
    ]
    return "\n\n".join([*(parts or ["No sheet will change."]), *reworded])
