"""Fields that offer a list as the player types: a picker for one of many, and suggestions for free text."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QModelIndex, QStringListModel, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QStyledItemDelegate

from recordsheet.text.errors import Refusal
from recordsheet.text.words import best_matches, quoted
from recordsheet.ui.widgets.controls import ENTER_KEYS, TextField, starts_dice


class Suggestions:
    """A list under a field. Nothing in it is taken unless the player clicks it or moves to it."""

    def __init__(self, field: QLineEdit, clicked: Callable[[int], None]) -> None:
        self._model = QStringListModel(field)
        self._completer = QCompleter(self._model, field)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.setMaxVisibleItems(14)
        self._completer.setWidget(field)
        self._completer.activated[QModelIndex].connect(lambda index: clicked(index.row()))  # type: ignore[index]
        self._field = field
        popup = self._completer.popup()
        assert popup is not None
        popup.setProperty("look", "choices")
        popup.setItemDelegate(QStyledItemDelegate(popup))  # The completer's own takes no notice of the style sheet.
        self._popup = popup

    def show(self, names: Sequence[str], current: int = -1) -> None:
        self._model.setStringList(list(names))
        if not names:
            self.hide()
            return
        place = self._field.rect()
        place.setWidth(max(place.width(), min(420, self._popup.sizeHintForColumn(0) + 30)))
        self._completer.complete(place)
        self._popup.setCurrentIndex(self._popup.model().index(current, 0))

    def hide(self) -> None:
        self._popup.hide()

    @property
    def visible(self) -> bool:
        return self._popup.isVisible()

    @property
    def current(self) -> int:
        return self._popup.currentIndex().row() if self.visible else -1


class Picker(TextField):
    """Picks by a click, or by a few typed letters. The best match is chosen as they are typed."""

    chosen = Signal()

    def __init__(self, name: str, options: Callable[[], Mapping[Any, str]], label: Callable[[Any], str]) -> None:
        """The options are asked for only when they are needed, since a battle may have thousands."""
        super().__init__(name)
        self._options, self._label = options, label
        self.passes_dice = False
        """For the picker that has the caret when an action is readied."""
        self._value: Any = None
        self._listed: list[Any] = []
        self._unknown = ""
        self._suggestions: Suggestions | None = None
        self.textEdited.connect(self._typed)

    def value(self) -> Any:
        if self._unknown:
            raise Refusal(f"{self.accessibleName()}: nothing matches {quoted(self._unknown)}.")
        return self._value

    @property
    def last_value(self) -> Any:
        return self._value

    def set_value(self, value: Any) -> None:
        self._value, self._unknown = value, ""
        self.setText("" if value is None else self._label(value))
        self.setCursorPosition(0)
        if self.hasFocus():
            self.setSelection(len(self.text()), -len(self.text()))

    def _list(self, options: Mapping[Any, str], places: Sequence[int], current: int) -> None:
        values, labels = list(options), list(options.values())
        self._listed = [values[place] for place in places]
        self._suggestions = self._suggestions or Suggestions(self, self._take)
        self._suggestions.show([labels[place] for place in places], current)

    def _open(self) -> None:
        options = self._options()
        self._list(options, range(len(options)), list(options).index(self._value) if self._value in options else -1)

    def _typed(self, text: str) -> None:
        options = self._options()
        self._list(options, best_matches(text, list(options.values())), 0)
        self._unknown = "" if self._listed else text
        if self._listed:
            self._value = self._listed[0]
        self.chosen.emit()

    def _take(self, row: int) -> None:
        self.set_value(self._listed[row])
        self.chosen.emit()

    def _settle(self) -> None:
        if self._suggestions is not None:
            row = self._suggestions.current
            self._suggestions.hide()
            if row >= 0 and self._listed[row] != self._value:
                self._take(row)
        if not self._unknown:
            self.set_value(self._value)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        self._settle()
        return super().focusNextPrevChild(forwards)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_open = self._suggestions is not None and self._suggestions.visible
        if self._is_a_die(event.text()):
            event.ignore()
            return
        if event.key() == Qt.Key.Key_Escape and self._unknown:
            self.set_value(self._value)
            self.chosen.emit()
            return
        if event.key() == Qt.Key.Key_Down and not is_open:
            self._open()
            return
        if event.key() in ENTER_KEYS or (event.key() == Qt.Key.Key_Escape and is_open):
            self._settle()
            if is_open:
                return
        super().keyPressEvent(event)

    def _is_a_die(self, typed: str) -> bool:
        """A player who is content with what is filled in just starts typing his dice."""
        untouched = self.passes_dice and self.selectedText() == self.text() and starts_dice(typed)
        return untouched and not any(label.startswith(typed) for label in self._options().values())

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.selectAll()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.selectAll()
        self._open()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._settle()
        super().focusOutEvent(event)
