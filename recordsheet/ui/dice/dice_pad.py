"""Asks for one roll or choice at a time, in one field."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QGridLayout

from recordsheet.engine.requests import Answers, Choice, Roll
from recordsheet.engine.typed_dice import could_be_total, reads_two_ways
from recordsheet.play.desk import Desk
from recordsheet.play.view import DICE, Prompt
from recordsheet.text.errors import Refusal
from recordsheet.text.words import begins_a_word, capital
from recordsheet.ui.dice import habit
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import ENTER_KEYS, Button, Label, TextField
from recordsheet.ui.widgets.layouts import across, clear_layout, down, holding

_MOST_BUTTONS = 8
_SHORT_LABEL = 11
_LONGEST_LARGE_READING = 80


class _DiceField(TextField):
    entered = Signal()
    backed_up = Signal()

    def __init__(self, means: Callable[[str, str], bool]) -> None:
        super().__init__(DICE)
        self.means = means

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
        self.field = _DiceField(self._means)
        self.field.setFont(theme.font(19, bold=True))
        self.reading = Label(size=12, wrap=True)
        self._as_total = Button("", partial(self._learn, habit.TOTALS))
        self._as_dice = Button("", partial(self._learn, habit.DICE))
        self._question = holding(across((self._as_total, 1), (self._as_dice, 1), gap=3))
        self._question.hide()
        self._buttons = QGridLayout()
        self._buttons.setSpacing(3)
        parts = (self.heading, self.text, self._buttons, self.field, self.reading, self._question)
        self.setLayout(down(*parts, gap=2, margin=(8, 4)))
        self.field.textEdited.connect(self._typed)
        self.field.entered.connect(self._enter)

    def show_prompt(self, prompt: Prompt) -> None:
        old, self._prompt = self._prompt, prompt
        # Typing that is under way survives a change of range, but not a change of question.
        if prompt.ticket is None or (prompt.ticket, prompt.retyping) != (old.ticket, old.retyping):
            self.field.setText(prompt.retyping or "")
            self.field.selectAll()
            self._question.hide()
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

    @property
    def _so_far(self) -> Answers:
        """A roll that is being typed again starts afresh."""
        return Answers() if self._desk.dice.is_retyping else self._desk.dice.answers

    def _is_in_doubt(self, typed: str) -> bool:
        request = self._desk.dice.request
        return request is not None and reads_two_ways(request, typed, self._so_far) and not habit.recall()

    def _as_meant(self, typed: str) -> str:
        request = self._desk.dice.request
        is_bare = request is not None and could_be_total(request, typed, self._so_far)
        return f"={typed}" if is_bare and habit.recall() == habit.TOTALS else typed

    def _means(self, typed: str, at_its_place: str) -> bool:
        """The top row gives dice, unless it goes on spelling a name. T and D answer our question on any layout."""
        if at_its_place.isalpha():
            return self._question.isVisible()
        request = self._desk.dice.request
        choice = request.then if isinstance(request, Roll) else request
        names = choice.options.values() if isinstance(choice, Choice) else ()
        word = self.field.before_the_caret().rpartition(" ")[2]
        return not begins_a_word(word + typed, names)

    def _typed(self, text: str) -> None:
        answer = {"t": habit.TOTALS, "d": habit.DICE}.get(text[-1:].lower())
        if answer and self._question.isVisible() and self._is_in_doubt(text[:-1].strip()):
            self.field.setText(text[:-1])
            self._learn(answer)
        else:
            self._question.hide()
            self._read_aloud()

    def _read_aloud(self) -> None:
        typed = self.field.text().strip()
        if not typed or self._prompt.ticket is None:
            self._remark(self._prompt.hint or " ", self._prompt.tone)
        elif self._is_in_doubt(typed):
            self._remark(f"A total of {typed}, or {_two_dice(typed)}?", "warning", large=True)
        else:
            words, tone = self._desk.reading(self._as_meant(typed))
            self._remark(words, tone, large=tone == "good" and len(words) <= _LONGEST_LARGE_READING)

    def _remark(self, words: str, tone: str, *, large: bool = False) -> None:
        self.reading.say(words, tone)
        # A change of tone puts the old font back, so the font comes second.
        self.reading.setFont(theme.font(17, bold=True) if large else theme.font(12))

    def _enter(self) -> None:
        typed = self.field.text().strip()
        if self._is_in_doubt(typed):
            self._as_total.setText(f"Total of {typed} (T)")
            self._as_dice.setText(f"Dice {_two_dice(typed)} (D)")
            self._question.show()
        else:
            self._send(self._as_meant(typed))

    def _learn(self, meaning: str) -> None:
        habit.remember(meaning)
        self._question.hide()
        self.field.setFocus()
        self._enter()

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
            self._remark(capital(str(refusal)), "bad")


def _two_dice(typed: str) -> str:
    return " and ".join("10" if digit == "0" else digit for digit in typed)
