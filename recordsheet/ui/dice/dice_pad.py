"""Asks for one roll or choice at a time, in one field."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QGridLayout

from recordsheet.play.desk import Desk
from recordsheet.play.view import DICE, Prompt
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import ENTER_KEYS, Button, Label, TextField
from recordsheet.ui.widgets.layouts import clear_layout, down

_MOST_BUTTONS = 8
_SHORT_LABEL = 11


class _DiceField(TextField):
    entered = Signal()
    backed_up = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            # A key held down must not run through roll after roll.
            if not event.isAutoRepeat():
                self.entered.emit()
        elif event.key() == Qt.Key.Key_Up:
            self.backed_up.emit()
        else:
            super().keyPressEvent(event)


class DicePad(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setProperty("look", "prompt")
        self._desk = desk
        self._prompt = Prompt("", "")
        self.heading, self.text = Label(size=15, bold=True, wrap=True), Label(tone="soft", size=12, wrap=True)
        self.field = _DiceField(DICE)
        self.field.setFont(theme.font(19, bold=True))
        self.reading = Label(size=12, wrap=True)
        self._buttons = QGridLayout()
        self._buttons.setSpacing(3)
        self.setLayout(down(self.heading, self.text, self._buttons, self.field, self.reading, gap=3, margin=(10, 7)))
        self.field.textEdited.connect(self._read_aloud)
        self.field.entered.connect(self._enter)

    def show_prompt(self, prompt: Prompt) -> None:
        old, self._prompt = self._prompt, prompt
        # Typing that is under way survives a change of range, but not a change of question.
        if prompt.ticket is None or (prompt.ticket, prompt.retyping) != (old.ticket, old.retyping):
            self.field.setText(prompt.retyping or "")
            self.field.selectAll()
        self.heading.setText(prompt.heading)
        self.text.say(prompt.text)
        self.field.setAccessibleDescription(f"{prompt.heading}. {prompt.text}")
        if prompt.options[:_MOST_BUTTONS] != old.options[:_MOST_BUTTONS]:
            self._offer()
        self._read_aloud()

    def roll(self) -> None:
        self.field.setFocus()
        self._send(None)

    def _offer(self) -> None:
        clear_layout(self._buttons)
        options = self._prompt.options[:_MOST_BUTTONS]
        columns = 3 if all(len(label) <= _SHORT_LABEL for _, label in options) else 2
        for place, (value, label) in enumerate(options):
            button = Button(label, partial(self._send, value), hint=label)
            button.setMinimumWidth(1)
            self._buttons.addWidget(button, *divmod(place, columns))

    def _read_aloud(self) -> None:
        if self.field.text().strip() and self._prompt.ticket is not None:
            self.reading.say(*self._desk.reading(self.field.text()))
        else:
            self.reading.say(self._prompt.hint or " ", self._prompt.tone)

    def _enter(self) -> None:
        self._send(self.field.text().strip())

    def _send(self, given: str | int | None) -> None:
        """Send what was typed, or the value of a button. None asks the app to roll."""
        ticket, dice, typed = self._prompt.ticket, self._desk.dice, self.field.text()
        self.field.clear()
        try:
            with self._desk.rolling():
                if ticket is None or given == "":
                    dice.enter()
                elif given is None:
                    dice.roll(ticket)
                else:
                    dice.answer(ticket, given if isinstance(given, str) else {ticket.request: given})
        except Refusal as refusal:
            self.field.setText(typed)
            self.field.selectAll()
            self.reading.say(capital(str(refusal)), "bad")
