"""Asks for one roll or choice at a time, in one field."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QGridLayout

from recordsheet.engine.dice.requests import Answers, Choice, Roll
from recordsheet.engine.dice.typed_dice import could_be_total, read_back, reads_two_ways, take
from recordsheet.play.desks.desk import Desk
from recordsheet.play.desks.open_form import OpenForm
from recordsheet.play.desks.view import Prompt
from recordsheet.text.errors import Refusal
from recordsheet.text.words import begins_a_word, capital
from recordsheet.ui.dice import habit
from recordsheet.ui.dice.typing_on import goes_on_at_once, next_draw_for
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import ENTER_KEYS, Button, Label, TextField
from recordsheet.ui.widgets.layouts import across, clear_layout, down, holding

_MOST_BUTTONS = 8
_SHORT_LABEL = 11
_LONGEST_LARGE_READING = 80
_NO_ROLL = "No dice are wanted now. Clear the box to go on."


class _DiceField(TextField):
    entered = Signal()
    backed_up = Signal()
    digit_coming = Signal()
    digit_added = Signal()
    """These two tell only of a digit that is typed at the end, and not of one that mends an earlier die."""

    def __init__(self, means: Callable[[str, str], bool]) -> None:
        super().__init__("Dice")
        self.means = means

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            # A key held down must not run through roll after roll.
            if not event.isAutoRepeat():
                self.entered.emit()
        elif event.key() == Qt.Key.Key_Up:
            self.backed_up.emit()
        elif event.text().isdecimal() and not event.isAutoRepeat() and self.before_the_caret() == self.text():
            self.digit_coming.emit()
            super().keyPressEvent(event)
            self.digit_added.emit()
        else:
            super().keyPressEvent(event)


class DicePad(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setProperty("look", "prompt")
        self._desk = desk
        self._prompt = Prompt("", "")
        self._to_type_over = ""
        self._question_names: set[object] = set()
        self._put_by: tuple[set[object], str] = (set(), "")
        """What was typed and not yet entered when its question went away, in case the question comes back."""
        self._just_taken = ""
        """The dice that have just gone on by themselves. An Enter that follows them is theirs, and rolls nothing."""
        self.heading, self.text = Label(size=15, bold=True, wrap=True), Label(tone="soft", size=12, wrap=True)
        self.field = _DiceField(self._means)
        self.field.setFont(theme.font(19, bold=True))
        self._use = Button("Use these", self._use_typed, hint="Take what is typed, as Enter does")
        self.reading = Label(size=12, wrap=True)
        self._as_total = Button("", partial(self._learn, habit.TOTALS))
        self._as_dice = Button("", partial(self._learn, habit.DICE))
        self._question = holding(across((self._as_total, 1), (self._as_dice, 1), gap=3))
        self._question.hide()
        self._buttons = QGridLayout()
        self._buttons.setSpacing(3)
        parts = (
            self.heading,
            self.text,
            self._buttons,
            across((self.field, 1), self._use, gap=3),
            self.reading,
            self._question,
        )
        self.setLayout(down(*parts, gap=2, margin=(8, 4)))
        self.field.textEdited.connect(self._typed)
        self.field.entered.connect(self._enter_pressed)
        self.field.digit_coming.connect(self._start_the_next_draw)
        self.field.digit_added.connect(self._take_if_whole)

    def show_prompt(self, prompt: Prompt) -> None:
        old, self._prompt = self._prompt, prompt
        self._follow_the_question()
        self.heading.setText(prompt.heading)
        self.text.say(prompt.text)
        self.field.setAccessibleDescription(f"{prompt.heading}. {prompt.text}")
        if prompt.options[:_MOST_BUTTONS] != old.options[:_MOST_BUTTONS]:
            self._offer()
        self._read_aloud()

    def roll(self) -> None:
        """Make the roll that is asked for, with the dice that were typed if there are any."""
        self.field.setFocus()
        if self._typed_by_hand:
            self._enter()
        else:
            self._send(None)

    def go_on(self) -> None:
        """Take any dice that were typed, and then roll the rest, or apply what needs no more."""
        self.field.setFocus()
        dice = self._desk.dice
        pending, asked = dice.pending_id, dice.draft and dice.draft.request
        if self._typed_by_hand:
            if not self._enter():
                return
            dice = self._desk.dice
            following = dice.draft and dice.draft.request
            # The click meant neither the next action, nor Apply in place of Roll all, nor dice that may be withheld.
            is_unseen = isinstance(following, Roll) and following.is_optional and following != asked
            if dice.pending_id != pending or (asked is None) != (following is None) or is_unseen:
                return
        with self._desk.rolling():
            dice.go_on()

    @property
    def _typed_by_hand(self) -> str:
        """The dice that are put in the field to be typed over do not count as typed."""
        text = self.field.text()
        return text.strip() if self.field.isModified() or text != self._to_type_over else ""

    def _put_back(self, typed: str) -> None:
        self.field.setText(typed)
        self.field.setModified(True)
        self.field.selectAll()

    def _follow_the_question(self) -> None:
        """Typing that is under way survives a change of range or of weapons, but never passes to another question."""
        old, names = self._question_names, self._names_of_the_question()
        self._question_names = names
        if names & old:
            return
        if old and self._typed_by_hand:
            self._put_by = old, self.field.text()
        self._to_type_over, self._just_taken = self._prompt.retyping or "", ""
        self._question.hide()
        if names & self._put_by[0]:
            self._put_back(self._put_by[1])
            self._put_by = set(), ""
        else:
            self.field.setText(self._to_type_over)
            self.field.selectAll()

    def _names_of_the_question(self) -> set[object]:
        """An action's first roll goes by its purpose too, since a change of weapons gives it another ticket."""
        ticket, dice = self._prompt.ticket, self._desk.dice
        if ticket is None:
            return set()
        names: set[object] = {(ticket, self._prompt.retyping)}
        if isinstance(dice, OpenForm) and isinstance(dice.request, Roll) and not dice.answers.values:
            names.add((ticket.pending, dice.request.purpose))
        return names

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
        names = map(self._desk.dice.narrator.words, choice.options.values()) if isinstance(choice, Choice) else ()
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
        self._use.setEnabled(bool(typed) and self._prompt.ticket is not None)
        if not typed and self._just_taken:
            self._remark(f"Taken: {self._just_taken}. Up goes back. Enter twice leaves this one to the app.", "good")
        elif not typed:
            self._remark(self._prompt.hint or " ", self._prompt.tone)
        elif self._prompt.ticket is None:
            self._remark(_NO_ROLL, "warning")
        elif self._is_in_doubt(typed):
            self._remark(f"A total of {typed}, or {_two_dice(typed)}?", "warning", large=True)
        else:
            words, tone = self._desk.reading(self._as_meant(typed))
            if unit := next_draw_for(self._desk.dice, typed):
                words += f"\nNext: {unit}"
            self._remark(words, tone, large=tone == "good" and len(words) <= _LONGEST_LARGE_READING)

    def _remark(self, words: str, tone: str, *, large: bool = False) -> None:
        self.reading.say(words, tone)
        # A change of tone puts the old font back, so the font comes second.
        self.reading.setFont(theme.font(17, bold=True) if large else theme.font(12))

    def _start_the_next_draw(self) -> None:
        if next_draw_for(self._desk.dice, self.field.text()):
            self._enter()

    def _take_if_whole(self) -> None:
        typed, dice = self.field.text().strip(), self._desk.dice
        if dice.request is None or not goes_on_at_once(dice, typed):
            return
        reading = dice.narrator.words(read_back(dice.request, take(dice.request, typed, dice.answers)))
        if self._enter():
            self._just_taken = reading
            self._read_aloud()

    def _enter_pressed(self) -> None:
        if self._just_taken and not self.field.text().strip():
            self._just_taken = ""
            self._read_aloud()
        else:
            self._enter()

    def _use_typed(self) -> None:
        self.field.setFocus()
        self._enter()

    def _enter(self) -> bool:
        """Send what is in the field, and say whether it was taken."""
        typed = self.field.text().strip()
        if typed and self._prompt.ticket is None:
            self._put_back(typed)
            self._remark(_NO_ROLL, "bad")
            return False
        if self._is_in_doubt(typed):
            self._as_total.setText(f"Total of {typed} (T)")
            self._as_dice.setText(f"Dice {_two_dice(typed)} (D)")
            self._question.show()
            return False
        return self._send(self._as_meant(typed))

    def _learn(self, meaning: str) -> None:
        habit.remember(meaning)
        self._question.hide()
        self._use_typed()

    def _send(self, given: str | int | None) -> bool:
        """Send what was typed, or the value of a button, and say whether it was taken. None asks the app to roll."""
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
            self._put_back(typed)
            self._read_aloud()
            self._remark(capital(str(refusal)), "bad")
            return False
        return True


def _two_dice(typed: str) -> str:
    return " and ".join("10" if digit == "0" else digit for digit in typed)
