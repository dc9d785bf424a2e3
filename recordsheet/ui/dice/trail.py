"""The rolls and choices of an action so far. Each can be changed where it stands."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from recordsheet.play.desks import view
from recordsheet.play.desks.view import MadeChoice, ThrownRoll
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import Label, Options, tip
from recordsheet.ui.widgets.layouts import across, down

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_WIDEST_LIST = 180


class RollRow(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self.roll = ThrownRoll("", "", (), "", "")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_roll(self, roll: ThrownRoll) -> None:
        self.roll = roll
        self.setAccessibleName(roll.words)
        self.setToolTip(tip(f"{roll.words} (click to type it again)"))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, theme.target(32))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.hasFocus():
            painter.fillRect(self.rect(), theme.colour("notice"))
        column = theme.px(88)
        self._write(painter, 0, column - 4, self.roll.title, "soft")
        x = self._paint_dice(painter, column)
        x = max(x + 4, min(column + theme.px(90), self.width() - _width(self.roll.outcome)))
        self._write(painter, x, self.width() - x, self.roll.outcome, "ink")
        painter.end()

    def _write(self, painter: QPainter, x: float, room: float, text: str, role: str) -> None:
        painter.setFont(theme.font(12))
        painter.setPen(theme.colour(role))
        box, flags, metrics = QRectF(x, 0, room, self.height()), _LEFT | Qt.TextFlag.TextWordWrap, painter.fontMetrics()
        if painter.boundingRect(box, flags, text).height() > box.height():
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(room * 1.5))  # Two lines, once wrapped.
        painter.drawText(box, flags, text)

    def _paint_dice(self, painter: QPainter, x: float) -> float:
        small = len(self.roll.faces) > 4
        painter.setFont(theme.font(12 if small else 15, bold=True))
        side = theme.px(20 if small else 27)
        for_outcome = max(theme.px(90), theme.px(55) + min(_width(self.roll.outcome), theme.px(75)))
        for place, die in enumerate(self.roll.faces):
            face, role = die.text, die.colour
            if x > self.width() - for_outcome and place < len(self.roll.faces) - 1:
                face, role = f"+{len(self.roll.faces) - place}", ""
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
        self.choice = MadeChoice("", "", {}, 0, None, False)
        self._title = Label(size=12, wrap=True)
        self.options: Options[int] = Options("")
        self.options.setSizeAdjustPolicy(Options.SizeAdjustPolicy.AdjustToContents)
        self.options.setMaximumWidth(theme.px(_WIDEST_LIST))
        self.setLayout(across((self._title, 1), self.options))

    def show_choice(self, choice: MadeChoice) -> None:
        self.choice = choice
        if choice.overruled:
            self._title.say(f"{choice.title} (ruling)", "warning")
        else:
            self._title.say(choice.title, "soft")
        self.options.setAccessibleName(choice.title)
        self.options.offer(choice.options)
        self.options.set_value(choice.value)


class Trail(QWidget):
    retype = Signal(str)
    chose = Signal(str, object)
    """It gives a key and its new value, or None where the rules are to decide again."""

    def __init__(self) -> None:
        super().__init__()
        self._layout = down(gap=1)
        self.setLayout(self._layout)
        # Rows are kept and used again, so that one which has the caret keeps it.
        self._rolls: list[RollRow] = []
        self._choices: list[ChoiceRow] = []

    def show_trail(self, trail: view.Trail) -> None:
        rolls, choices = iter(list(self._rolls)), iter(list(self._choices))
        rows: list[QWidget] = []
        for line in trail:
            if isinstance(line, ThrownRoll):
                rows.append(roll_row := next(rolls, None) or self._new_roll_row())
                roll_row.show_roll(line)
            else:
                rows.append(choice_row := next(choices, None) or self._new_choice_row())
                choice_row.show_choice(line)
        for spare in (*rolls, *choices):
            spare.hide()
        for place, row in enumerate(rows):
            if self._layout.indexOf(row) != place:
                self._layout.removeWidget(row)
                self._layout.insertWidget(place, row)
            row.show()

    def _new_roll_row(self) -> RollRow:
        row = RollRow()
        row.clicked.connect(lambda *_: self.retype.emit(row.roll.name))
        self._rolls.append(row)
        return row

    def _new_choice_row(self) -> ChoiceRow:
        row = ChoiceRow()
        row.options.activated.connect(partial(self._chosen, row))
        self._choices.append(row)
        return row

    def _chosen(self, row: ChoiceRow, _: int) -> None:
        value = row.options.value()
        self.chose.emit(row.choice.key, None if value == row.choice.by_the_rules else value)
