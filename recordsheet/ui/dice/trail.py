"""The rolls and choices of an action so far. Each can be changed where it stands."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from recordsheet.engine.procedure import Reply
from recordsheet.engine.requests import Answers, Choice, Roll
from recordsheet.engine.typed_dice import read_back
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import OneLine, Options, tip
from recordsheet.ui.widgets.layouts import across, down

_MOST_ROWS = 60
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class RollRow(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self.step: Reply | None = None
        self._faces: list[tuple[str, str]] = []
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_step(self, step: Reply, roll: Roll, answers: Answers) -> None:
        self.step, given = step, answers.values
        if roll.total_key in given:
            self._faces = [(f"={given[roll.total_key]}", "")]
        else:
            self._faces = [(die.shown(given[die.key]), die.colour) for die in roll.all_dice(answers)]
        words = f"{roll.title}: {read_back(roll, answers)}. {step.outcome}"
        self.setAccessibleName(words)
        self.setToolTip(tip(f"{words} (click to type it again)"))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, theme.target(32))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.step is None:
            return
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.hasFocus():
            painter.fillRect(self.rect(), theme.colour("notice"))
        column = theme.px(100)
        self._write(painter, 0, column - 4, self.step.request.title, "soft")
        x = self._paint_dice(painter, column)
        x = max(x + 4, min(column + theme.px(90), self.width() - _width(self.step.outcome)))
        self._write(painter, x, self.width() - x, self.step.outcome, "ink")
        painter.end()

    def _write(self, painter: QPainter, x: float, room: float, text: str, role: str) -> None:
        painter.setFont(theme.font(12 if _width(text) <= room else 11))
        painter.setPen(theme.colour(role))
        box, flags, metrics = QRectF(x, 0, room, self.height()), _LEFT | Qt.TextFlag.TextWordWrap, painter.fontMetrics()
        if painter.boundingRect(box, flags, text).height() > box.height():
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(room * 1.5))  # Two lines, once wrapped.
        painter.drawText(box, flags, text)

    def _paint_dice(self, painter: QPainter, x: float) -> float:
        small = len(self._faces) > 4
        painter.setFont(theme.font(11 if small else 15, bold=True))
        side = theme.px(19 if small else 27)
        for place, (face, role) in enumerate(self._faces):
            if x > self.width() - theme.px(90) and place < len(self._faces) - 1:
                face, role = f"+{len(self._faces) - place}", ""
            box = QRectF(
                x, (self.height() - side) / 2, max(side, painter.fontMetrics().horizontalAdvance(face) + 6), side
            )
            coloured = role in theme.colours()
            painter.setPen(QPen(theme.colour(role if coloured else "edge"), 1))
            painter.setBrush(theme.colour(role if coloured else "card"))
            painter.drawRoundedRect(box, 5, 5)
            painter.setPen(theme.colour("on colour" if coloured else "ink"))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, face)
            x += box.width() + 3
            if face.startswith("+"):
                break
        return x


def _width(text: str) -> int:
    return QFontMetrics(theme.font(12)).horizontalAdvance(text) + 2


class ChoiceRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.key = ""
        self.default: int | None = None
        self._title, self.options = OneLine(size=12), Options("")
        self.setLayout(across((self._title, 3), (self.options, 2)))

    def show_step(self, step: Reply, choice: Choice) -> None:
        self.key, self.default = choice.key, choice.default if choice.manner == "result" else None
        self._title.say(
            f"{choice.title}{' (ruling)' if step.overruled else ''}", "warning" if step.overruled else "soft"
        )
        self.options.setAccessibleName(choice.title)
        self.options.offer(
            {step.value: str(step.value), **choice.options} if step.value not in choice.options else choice.options
        )
        self.options.set_value(step.value)


class Trail(QWidget):
    retype = Signal(object)
    chose = Signal(str, object)
    """A key and its new value, or None where the rules are to decide again."""

    def __init__(self) -> None:
        super().__init__()
        self._layout = down(gap=1)
        self.setLayout(self._layout)
        # Rows are kept and used again, because making widgets is slower than anything else in a shot.
        self._rolls: list[RollRow] = []
        self._choices: list[ChoiceRow] = []

    def show_steps(self, steps: Sequence[Reply], answers: Answers, *, rulings: bool, rolls_only: bool = False) -> None:
        rolls, choices = iter(list(self._rolls)), iter(list(self._choices))
        rows: list[QWidget] = []
        for step in steps[-_MOST_ROWS:]:
            request = step.request
            if isinstance(request, Roll):
                rows.append(roll_row := next(rolls, None) or self._new_roll_row())
                roll_row.show_step(step, request, answers)
            elif isinstance(request, Choice) and not rolls_only and _is_shown(step, request, rulings):
                rows.append(choice_row := next(choices, None) or self._new_choice_row())
                choice_row.show_step(step, request)
        for spare in (*rolls, *choices):
            spare.hide()
        for place, row in enumerate(rows):
            if self._layout.indexOf(row) != place:
                self._layout.removeWidget(row)
                self._layout.insertWidget(place, row)
            row.show()

    def _new_roll_row(self) -> RollRow:
        row = RollRow()
        row.clicked.connect(lambda *_: self.retype.emit(row.step.request if row.step else None))
        self._rolls.append(row)
        return row

    def _new_choice_row(self) -> ChoiceRow:
        row = ChoiceRow()

        def chosen() -> None:
            self.chose.emit(row.key, None if row.options.value() == row.default else row.options.value())

        row.options.activated.connect(chosen)
        self._choices.append(row)
        return row


def _is_shown(step: Reply, choice: Choice, rulings: bool) -> bool:
    if choice.manner == "result":
        return rulings or step.overruled
    return len(choice.options) > 1 or step.value not in choice.options
