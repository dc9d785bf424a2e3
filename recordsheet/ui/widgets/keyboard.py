"""Reads keys by their place, on layouts whose top row has no plain digits or whose letters are not Latin.

On AZERTY the key marked 2 gives é unless Shift is held, and on a Russian layout no key gives an F. Qt passes these on
as they are, so such a key is sent again as the digit or letter that the player meant.
"""

import sys
import unicodedata
from functools import cache
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QWindow
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

_ROWS = {2: "1234567890-", 16: "qwertyuiop", 30: "asdfghjkl", 44: "zxcvbnm"}
"""Each row of a PC keyboard, by the scan code of its first key."""
_BY_SCAN_CODE = {first + place: key for first, row in _ROWS.items() for place, key in enumerate(row)}
_LINUX_OFFSET = 8
_BY_MAC_KEY_CODE = dict(zip((18, 19, 20, 21, 23, 22, 26, 28, 25, 29, 27), _ROWS[2], strict=True))
"""macOS has no scan codes. It gives Latin letters by itself while the Command key is held."""

_Held = Qt.KeyboardModifier
_INCHES_AND_FEET = "\"'"


@runtime_checkable
class ReadsKeysByPlace(Protocol):
    """A widget in which plain typing may mean the digit or letter at a key's place."""

    def means(self, typed: str, at_its_place: str) -> bool: ...


def read_keys_by_place() -> None:
    """Start translating such keys in every window. A second call changes nothing."""
    _key_reader()


@cache
def _key_reader() -> QObject:
    app, reader = QApplication.instance(), _KeyReader()
    assert isinstance(app, QApplication)
    app.focusWindowChanged.connect(reader.watch)
    return reader


class _KeyReader(QObject):
    """Filters the key events of each window. A filter on the application would send every event through Python."""

    def __init__(self) -> None:
        super().__init__()
        self._follows_a_real_digit = False

    def watch(self, window: QWindow | None) -> None:
        if window is not None:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        receiver = QApplication.focusWidget() or QApplication.activeWindow()
        if receiver is None or QApplication.activePopupWidget() is not None:
            return False
        meant = _as_shortcut(event) or self._as_typing(event, receiver)
        if event.type() == QEvent.Type.KeyPress and event.text():
            self._follows_a_real_digit = event.text().isdecimal()
        if meant is None:
            return False
        event.accept()  # This also keeps Ctrl+6 on AZERTY from being taken for Ctrl+minus.
        if event.type() == QEvent.Type.KeyPress:
            QApplication.sendEvent(receiver, meant)
        return True

    def _as_typing(self, event: QKeyEvent, receiver: QWidget) -> QKeyEvent | None:
        typed, place = event.text(), _at_its_place(event)
        if not typed or event.modifiers() & (_Held.ControlModifier | _Held.AltModifier | _Held.GroupSwitchModifier):
            return None
        is_plain_top_row = place.isdecimal() and not typed.isdecimal() and not event.modifiers() & _Held.ShiftModifier
        if not (is_plain_top_row or (place.isalpha() and _is_foreign_letter(event))):
            return None
        if self._follows_a_real_digit and typed in _INCHES_AND_FEET:
            return None  # A player who holds Shift for his digits means 23" as it stands.
        reader = _reader_for(receiver)
        return _pressed(place, event, text=place) if reader is not None and reader.means(typed, place) else None


def _as_shortcut(event: QKeyEvent) -> QKeyEvent | None:
    place, held = _at_its_place(event), event.modifiers()
    if place.isalpha():
        # Windows gives AltGr as Ctrl and Alt together, and that is for typing.
        is_command = held & ~_Held.ShiftModifier in (_Held.ControlModifier, _Held.AltModifier)
        return _pressed(place, event) if is_command and _is_foreign_letter(event) else None
    if not place or held != _Held.ControlModifier or event.key() == ord(place):
        return None
    # AZERTY's minus is on the 6, so the key after the 0 zooms out in its place.
    is_meant = event.key() == Qt.Key.Key_ParenRight if place == "-" else True
    return _pressed(place, event) if is_meant else None


def _at_its_place(event: QKeyEvent) -> str:
    """Give what an American keyboard has in this key's place, or nothing for a key that we leave alone."""
    if sys.platform == "darwin":
        return _BY_MAC_KEY_CODE.get(event.nativeVirtualKey(), "")
    return _BY_SCAN_CODE.get(event.nativeScanCode() - (0 if sys.platform == "win32" else _LINUX_OFFSET), "")


def _is_foreign_letter(event: QKeyEvent) -> bool:
    """Tell whether a letter is not Latin. A Latin one is kept wherever it lies, as on AZERTY."""
    letter = chr(event.key()) if event.key() <= sys.maxunicode else ""
    return letter.isalpha() and not unicodedata.name(letter, "").startswith("LATIN")


def _pressed(key: str, like: QKeyEvent, text: str = "") -> QKeyEvent:
    return QKeyEvent(QEvent.Type.KeyPress, ord(key.upper()), like.modifiers(), text, like.isAutoRepeat())


def _reader_for(widget: QWidget | None) -> ReadsKeysByPlace | None:
    """Find the widget that wants a key read by its place. The search up the parents stops at a text field."""
    while widget is not None and not isinstance(widget, ReadsKeysByPlace):
        widget = None if isinstance(widget, QLineEdit) else widget.parentWidget()
    return widget
