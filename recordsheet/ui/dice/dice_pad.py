"""Asks for one roll or choice at a time, in one field."""

from random import Random

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QGridLayout

from recordsheet.engine.requests import Answers, Blank, Choice, Request, Roll
from recordsheet.engine.typed_dice import as_typed, read_back, retake, take
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital, counted, listed
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import ENTER_KEYS, Button, Label, TextField
from recordsheet.ui.widgets.layouts import clear_layout, down

_MOST_BUTTONS = 8
_BLANK = "This figure is blank on the sheet, and the result depends on it. What you type goes on the sheet."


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
    answered = Signal(object)
    """The answers, with the new one among them."""
    entered_blank = Signal()
    typing = Signal()

    def __init__(self, rng: Random) -> None:
        super().__init__()
        self.setProperty("look", "prompt")
        self.request: Request | None = None
        self.retyping = False
        self._answers, self._rng = Answers(), rng
        self.heading, self.prompt = Label(size=15, bold=True, wrap=True), Label(tone="soft", size=12, wrap=True)
        self.field = _DiceField("Dice")
        self.field.setFont(theme.font(19, bold=True))
        self.reading = Label(size=12, wrap=True)
        self._buttons = QGridLayout()
        self._buttons.setSpacing(3)
        self._offered: list[tuple[int, str]] = []
        self.setLayout(down(self.heading, self.prompt, self._buttons, self.field, self.reading, gap=3, margin=(10, 7)))
        self.field.textEdited.connect(self._read_aloud)
        self.field.textEdited.connect(self.typing)
        self.field.entered.connect(self._enter)

    def ask(self, request: Request, answers: Answers, *, retyping: bool = False) -> None:
        if _subject(request, answers) != _subject(self.request, self._answers) or retyping != self.retyping:
            self.field.setText(as_typed(request, answers) if retyping else "")
            self.field.selectAll()
        self.request, self._answers, self.retyping = request, answers, retyping
        heading, prompt = _words(request, answers)
        self._say(f"Type it again. {request.title}" if retyping else heading, prompt)
        self._offer(dict(request.options) if isinstance(request, Choice) else {})
        self._read_aloud()

    def tell(self, heading: str, prompt: str, hint: str = "") -> None:
        """With nothing to ask."""
        self.request, self.retyping = None, False
        self.field.clear()
        self._say(heading, prompt)
        self._offer({})
        self.reading.say(hint or " ", "soft")

    def roll(self) -> None:
        """Let the app answer, where it can."""
        request = self.request
        if isinstance(request, Roll):
            answers = retake(request, "", self._answers) if self.retyping else self._answers
            self._give(request.thrown_by_app(answers, self._rng))
        elif isinstance(request, Choice) and request.default is not None:
            self._give(self._answers.given({request.key: request.default}))
        elif request is not None:
            self.reading.say("The app cannot know this one. Type it.", "bad")

    def _say(self, heading: str, prompt: str) -> None:
        self.heading.setText(heading)
        self.prompt.say(prompt)
        self.field.setAccessibleDescription(f"{heading}. {prompt}")

    def _offer(self, options: dict[int, str]) -> None:
        offered = list(options.items())[:_MOST_BUTTONS]
        if offered != self._offered:
            self._offered = offered
            clear_layout(self._buttons)
            for place, (value, label) in enumerate(offered):
                button = Button(label, lambda value=value: self._choose(value), hint=label)  # type: ignore[misc]
                button.setMinimumWidth(1)
                self._buttons.addWidget(button, *divmod(place, 2 if max(map(len, options.values())) > 11 else 3))

    def _choose(self, value: int) -> None:
        assert isinstance(self.request, Choice)
        self._give(self._answers.given({self.request.key: value}))

    def _give(self, answers: Answers) -> None:
        self.field.clear()
        self.answered.emit(answers)

    def _taken(self, request: Request) -> Answers:
        if self.retyping and isinstance(request, Roll):
            return retake(request, self.field.text(), self._answers)
        return take(request, self.field.text(), self._answers)

    def _read_aloud(self) -> None:
        if self.request is None:
            return
        if not self.field.text().strip():
            self.reading.say(_on_blank(self.request), "soft")
            return
        try:
            self.reading.say(f"Reads as {read_back(self.request, self._taken(self.request))}.", "good")
        except Refusal as refusal:
            self.reading.say(capital(str(refusal)), "warning")

    def _enter(self) -> None:
        if self.request is None or not self.field.text().strip():
            self.entered_blank.emit()
            return
        try:
            answers = self._taken(self.request)
        except Refusal as refusal:
            self.reading.say(capital(str(refusal)), "bad")
            self.field.selectAll()
        else:
            self._give(answers)


def _subject(request: Request | None, answers: Answers) -> object:
    """Typing that is under way survives a change of range, but not a change of question."""
    return [die.key for die in request.missing(answers)] if isinstance(request, Roll) else getattr(request, "key", None)


def _words(request: Request, answers: Answers) -> tuple[str, str]:
    if isinstance(request, Blank):
        return request.title, _BLANK
    if isinstance(request, Choice):
        return request.title, request.prompt or (_BLANK if request.default is None else "")
    missing = request.missing(answers)
    if missing and len(missing) < len(request.all_dice(answers)):
        labels = list(dict.fromkeys(die.label for die in missing if die.label))
        if labels == ["again"]:
            so_far = [answers.values[die.key] for die in request.all_dice(answers) if die not in missing]
            prompt = f"The new dice are added to {listed(so_far)}."
            return f"Roll {'that 10' if len(missing) == 1 else 'those 10s'} again", prompt
        more = counted(len(missing), "more die", "more dice")
        return (
            request.heading or request.title,
            f"The dice already thrown stand. Roll {more}{': ' * bool(labels)}{listed(labels)}.",
        )
    return request.heading or request.title, request.prompt


def _on_blank(request: Request) -> str:
    if isinstance(request, Roll):
        return "Type it and press Enter. Enter alone rolls it for you."
    if isinstance(request, Choice) and request.default is not None:
        return f"Enter alone takes {request.options[request.default]}."
    return "Type it and press Enter."
