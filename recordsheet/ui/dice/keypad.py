"""Keys on the screen, for entering ranges and real dice on a tablet with no keyboard."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QLineEdit, QWidget

from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import Button

_ROWS = ((*"12345-=", "Del"), (*"67890.", "Gap", "OK"))
_NAMED = {"Del": (Qt.Key.Key_Backspace, ""), "Gap": (Qt.Key.Key_Space, " "), "OK": (Qt.Key.Key_Return, "")}


class Keypad(QWidget):
    def __init__(self, usual_field: QLineEdit) -> None:
        """It types into the field that has the caret, or else into this one."""
        super().__init__()
        self._usual_field = usual_field
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(1)
        for row, labels in enumerate(_ROWS):
            for column, label in enumerate(labels):
                button = Button(label, partial(self._press, label), look="segment")
                button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
                button.setMinimumWidth(theme.target(0))
                grid.addWidget(button, row, column)
                grid.setColumnStretch(column, 1)

    def _press(self, label: str) -> None:
        field = self.window().focusWidget()
        if not isinstance(field, QLineEdit):
            field = self._usual_field
            field.setFocus()
        key, text = _NAMED.get(label) or (Qt.Key(ord(label)), label)
        QApplication.sendEvent(field, QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, text))
