"""Small controls. Whatever text they are given is shown as text, never as markup."""

import html
from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QObject, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QFrame,
    QLabel,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from recordsheet.engine.state.fields import shown
from recordsheet.text.direction import left_to_right
from recordsheet.text.errors import at
from recordsheet.text.reading import read
from recordsheet.text.words import best_matches, search_form
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.layouts import across, down, holding

V = TypeVar("V")

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def literal(text: str) -> str:
    """Escape text for a button or a menu, where & would mark a shortcut."""
    return text.replace("&", "&&")


def tip(text: str) -> str:
    return f"<p>{html.escape(left_to_right(text))}</p>" if text else ""


def set_look(widget: QWidget, name: str, value: str) -> None:
    if widget.property(name) != value:
        widget.setProperty(name, value)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):  # Otherwise Qt does it on showing it.
            widget.style().polish(widget)


class Label(QLabel):
    def __init__(self, text: str = "", *, tone: str = "", size: float = 13, bold: bool = False, wrap: bool = False):
        super().__init__(left_to_right(text))
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("tone", tone)
        self.setFont(theme.font(size, bold=bold))
        self.setWordWrap(wrap)
        if wrap:
            self.setMinimumWidth(1)  # One long word must not widen the window.

    def setText(self, text: str) -> None:
        super().setText(left_to_right(text))

    def say(self, text: str, tone: str | None = None) -> None:
        """Show the text, or take up no room if there is none."""
        self.setText(text)
        self.setVisible(bool(text))
        if tone is not None:
            set_look(self, "tone", tone)


def hint(text: str = "") -> Label:
    return Label(text, tone="soft", size=12, wrap=True)


class OneLine(Label):
    """A label that takes the room that is left, and cuts its text short to fit."""

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        self.setToolTip(tip(self.text()) if text != self.text() else "")
        painter = QPainter(self)
        painter.setPen(theme.colour(self.property("tone") or "ink"))
        painter.drawText(self.rect(), self.alignment(), text)
        painter.end()


CLICK_CONTEXT = "clickContext"
"""A widget's property that names what the buttons inside it now act on."""


class Button(QPushButton):
    """A click, or both halves of a double click, counts only on what was shown before it began."""

    _context_at_press: object = None
    """Shared by all buttons, since the first half of a double click may replace the button."""

    def __init__(self, text: str, clicked: Callable[[], object] | None = None, *, look: str = "", hint: str = ""):
        super().__init__(literal(text))
        self.setProperty("look", look)
        self.setToolTip(tip(hint))
        self.setAutoDefault(False)
        # A click leaves the caret where it was, so that typing can go on.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if clicked is not None:
            self.clicked.connect(lambda *_: clicked())

    def _context(self) -> object:
        widget: QWidget | None = self
        while widget is not None and widget.property(CLICK_CONTEXT) is None:
            widget = widget.parentWidget()
        return widget.property(CLICK_CONTEXT) if widget is not None else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.type() != QEvent.Type.MouseButtonDblClick:
            Button._context_at_press = self._context()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._context() not in (None, Button._context_at_press):
            self.setDown(False)
        super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and not self.isCheckable():
            self.click()
        else:
            super().keyPressEvent(event)


class TextField(QLineEdit):
    """A text field that leaves Undo and Redo to the battle, unless there is typing to take back."""

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setAcceptDrops(False)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            keys = QKeySequence.StandardKey
            edits = (keys.Copy, keys.Cut, keys.Paste, keys.SelectAll)
            is_letter = Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z
            is_command = is_letter and event.modifiers() & Qt.KeyboardModifier.ControlModifier
            if is_command and not any(map(event.matches, edits)):
                event.ignore()
                return False
        return super().event(event)

    def before_the_caret(self) -> str:
        """Give the text that the next key will follow."""
        return self.text()[: self.selectionStart() if self.hasSelectedText() else self.cursorPosition()]

    def sizeHint(self) -> QSize:
        return QSize(theme.px(60), super().sizeHint().height())


class DigitsField(TextField):
    """A field for a number, where the top row of keys gives digits on any layout."""

    def __init__(self, name: str, placeholder: str = "", *, signed: bool = False) -> None:
        super().__init__(name, placeholder)
        self._signed = signed

    def means(self, typed: str, at_its_place: str) -> bool:
        is_a_sign = self._signed and typed in "+-" and not self.before_the_caret()
        return at_its_place.isdecimal() and not is_a_sign


class NumberField(DigitsField):
    """A field whose number is checked by a type from `limits`, as it would be in a file."""

    def __init__(self, name: str, kind: object, blank: int = 0) -> None:
        super().__init__(name, shown(blank))
        self._kind, self._blank = kind, blank

    def value(self) -> int:
        with at(self.accessibleName()):
            return int(read(self._kind, self.text().strip() or shown(self._blank)))

    def set_value(self, value: int) -> None:
        self.setText("" if value == self._blank else shown(value))


class TickBox(QCheckBox):
    def __init__(self, text: str = "", name: str = "") -> None:
        super().__init__(literal(text))
        self.setAccessibleName(name or text)

    def hitButton(self, _: QPoint) -> bool:
        return True


class Options(QComboBox, Generic[V]):
    """A short list of values with labels. `activated` fires only for the player's own choice."""

    def __init__(self, name: str, options: Mapping[V, str] | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(5)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # The wheel does not take the caret.
        self._options: dict[V, str] = {}
        self.offer(options or {})

    def offer(self, options: Mapping[V, str]) -> None:
        if list(options.items()) != list(self._options.items()):
            chosen, self._options = self.value() if self._options else None, dict(options)
            self.clear()
            self.addItems(list(options.values()))
            self.set_value(chosen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A letter goes to the next option with a word that starts with it, so "i" finds "Ball, Indirect"."""
        letter = search_form(event.text())
        if not letter.isalpha():
            super().keyPressEvent(event)
            return
        for step in range(1, self.count() + 1):
            row = (self.currentIndex() + step) % self.count()
            if any(word.startswith(letter) for word in search_form(self.itemText(row)).split()):
                self.setCurrentIndex(row)
                self.activated.emit(row)
                return

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Pass the wheel on to whatever holds the list, so that it never changes the choice."""
        event.ignore()

    def value(self) -> V:
        return list(self._options)[self.currentIndex()]

    def set_value(self, value: object) -> None:
        self.setCurrentIndex(next((row for row, option in enumerate(self._options) if option == value), 0))


class Segments(QWidget, Generic[V]):
    """One of a few, as one stop for Tab. Arrows move along it, and typing the start of a label chooses it."""

    chosen = Signal()

    def __init__(
        self, name: str, options: Mapping[V, str], look: str = "segment", columns: int = 100, *, tab_stop: bool = True
    ) -> None:
        super().__init__()
        self._tab_stop = tab_stop
        self.setAccessibleName(name)
        self._values, self._labels, self._typed = list(options), list(options.values()), ""
        self._group = QButtonGroup(self)
        self.buttons = [Button(label, look=look) for label in self._labels]
        for place, button in enumerate(self.buttons):
            button.setCheckable(True)
            button.setAccessibleDescription(name)
            button.installEventFilter(self)
            self._group.addButton(button, place)
        rows = (self.buttons[first : first + columns] for first in range(0, len(self.buttons), columns))
        self.setLayout(down(*(across(*((b, 1) for b in row), gap=0 if look == "tab" else 2) for row in rows), gap=2))
        self._group.idClicked.connect(self._choose)
        self.set_value(next(iter(self._values), None))

    def value(self) -> V:
        return self._values[self._group.checkedId()]

    def set_value(self, value: V | None) -> None:
        """Press the button for this value, or release them all if it has none."""
        had_focus = any(button.hasFocus() for button in self.buttons)
        self._group.setExclusive(False)
        for button, own in zip(self.buttons, self._values, strict=True):
            button.setChecked(own == value)
        self._group.setExclusive(True)
        stop = self.buttons[max(0, self._group.checkedId())] if self.buttons and self._tab_stop else None
        for button in self.buttons:
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus if button is stop else Qt.FocusPolicy.NoFocus)
        if had_focus and stop is not None:
            stop.setFocus()

    def caret_holder(self) -> QWidget:
        return self._group.checkedButton() or self

    def _choose(self, place: int) -> None:
        self.set_value(self._values[place % len(self._values)])
        self.chosen.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.gotFocus() and event.reason() != Qt.FocusReason.OtherFocusReason:
            self._typed = ""
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if step := {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key())):
            self._choose(self._group.checkedId() + step)
            return True
        return self.type_on(event.text())

    def type_on(self, character: str) -> bool:
        """Choose the label that the typing so far begins, and say whether there is one."""
        for typed in (self._typed + character, character) if character.isalnum() else ():
            starts = [
                p
                for p in best_matches(typed, self._labels)
                if search_form(self._labels[p]).startswith(search_form(typed))
            ]
            if starts:
                self._typed = typed
                self._choose(starts[0])
                return True
        return False


def captioned(control: QWidget, caption: Label | None = None) -> QFrame:
    frame = holding(down(caption or Label(control.accessibleName(), tone="soft", size=12), control, gap=1))
    frame.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
    return frame
