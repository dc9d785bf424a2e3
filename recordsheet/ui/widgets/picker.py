"""Fields that offer a list as the player types: a picker for one of many, and suggestions for free text."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QModelIndex, QObject, QRect, QStringListModel, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QListView, QWidget

from recordsheet.engine.dice.typed_dice import starts_dice
from recordsheet.play.forms.controls import Option, meant_by
from recordsheet.text.words import begins_a_word, best_matches
from recordsheet.ui.widgets.controls import ENTER_KEYS, TextField

_MOST_IN_VIEW = 14


class Suggestions(QObject):
    """A list under a field. Nothing in it is taken unless the player clicks it or moves to it.

    It is drawn inside the field's window. A pop-up is a window of its own, and fast typing goes astray while the
    system passes the keyboard to it and back. It would also swallow the click that closes it.
    """

    def __init__(self, field: QWidget, clicked: Callable[[int], None]) -> None:
        super().__init__(field)
        self._field, self._clicked = field, clicked
        self._model = QStringListModel(self)
        self._list = QListView(field)
        self._list.hide()
        self._list.setModel(self._model)
        self._list.setProperty("look", "choices")
        self._list.setAccessibleName("Suggestions")
        self._list.setUniformItemSizes(True)
        self._list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._list.clicked.connect(self._click)
        field.destroyed.connect(self._list.deleteLater)

    def show(self, names: Sequence[str], current: int = -1, under: QRect | None = None) -> None:
        """`under` is the part of the field that the list belongs to, if that is not all of it."""
        self._model.setStringList(list(names))
        if not names:
            self.hide()
            return
        self._list.setParent(self._field.window())
        self._list.setGeometry(self._place(len(names), under or self._field.rect()))
        self._list.setCurrentIndex(self._model.index(current, 0))
        self._list.show()
        self._list.raise_()

    def _place(self, count: int, field: QRect) -> QRect:
        """Go under the field, or over it where there is more room there."""
        window = self._field.window()
        corner = self._field.mapTo(window, field.topLeft())
        longest = max(map(self._list.fontMetrics().horizontalAdvance, self._model.stringList()[:200]))
        wide = min(window.width(), max(field.width(), min(420, longest + 30)))
        tall = min(count, _MOST_IN_VIEW) * self._list.sizeHintForRow(0) + 2 * self._list.frameWidth()
        left, under = max(0, min(corner.x(), window.width() - wide)), corner.y() + field.height()
        room = window.height() - under
        if tall <= room or room >= corner.y():
            return QRect(left, under, wide, min(tall, room))
        tall = min(tall, corner.y())
        return QRect(left, corner.y() - tall, wide, tall)

    def hide(self) -> None:
        self._list.hide()

    def moves_by(self, event: QKeyEvent) -> bool:
        """Move along an open list if this is an arrow key, and say whether it was."""
        step = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key()))
        if step is None or not self.visible:
            return False
        row = self.current + step if self.current >= 0 else min(step, 0)
        self._list.setCurrentIndex(self._model.index(row % self._model.rowCount(), 0))
        return True

    def _click(self, index: QModelIndex) -> None:
        self.hide()
        self._clicked(index.row())

    @property
    def visible(self) -> bool:
        return self._list.isVisible()

    @property
    def current(self) -> int:
        return self._list.currentIndex().row() if self.visible else -1


class Picker(TextField):
    """Picks by a click, or by a few typed letters. One is chosen as soon as they can mean no other."""

    picked = Signal()
    """The player has taken one from the list, by a click or by Enter."""

    def __init__(
        self, name: str, choose: Callable[[object], None], type_in: Callable[[str], None], *, passes_dice: bool
    ) -> None:
        super().__init__(name)
        self._choose, self._type_in, self._passes_dice = choose, type_in, passes_dice
        self._options: Sequence[Option[object]] = ()
        self._listed: Sequence[Option[object]] = ()
        self._value: object = None
        self._unknown = ""
        self.run_on: Callable[[str], bool] = lambda _: False
        """Is offered a character that would spoil a match, and says whether another field took it."""
        self._is_typing = False
        self._suggestions: Suggestions | None = None
        self.textEdited.connect(self._typed)

    def offer(self, options: Sequence[Option[object]], value: object, unknown: str) -> None:
        is_the_same = (value, unknown) == (self._value, self._unknown)
        self._options, self._value, self._unknown = options, value, unknown
        if not (self._is_typing or (is_the_same and self.isModified())):
            self._show_value()

    def _show_value(self) -> None:
        chosen = next((option for option in self._options if option.value == self._value), None)
        text = self._unknown or (chosen.name or chosen.label if chosen else "")
        if text != self.text() or self.isModified():
            self.setText(text)
            self.setCursorPosition(0)
            if self.hasFocus():
                self.setSelection(len(text), -len(text))

    def _list(self, options: Sequence[Option[object]], current: int) -> None:
        self._listed = options
        self._suggestions = self._suggestions or Suggestions(self, self._clicked)
        self._suggestions.show([option.label for option in options], current)

    def _open(self) -> None:
        values = [option.value for option in self._options]
        self._list(self._options, values.index(self._value) if self._value in values else -1)

    def _typed(self, text: str) -> None:
        matches = best_matches(text, [option.label for option in self._options])
        listed = [self._options[place] for place in matches]
        meant = meant_by(text, self._options) if text.strip() else listed[:1]
        self._list(listed, listed.index(meant[0]) if len(meant) == 1 and meant[0] in listed else -1)
        self._is_typing = True
        try:
            self._type_in(text)
        finally:
            self._is_typing = False

    def _clicked(self, row: int) -> None:
        self._take(row)
        self.picked.emit()

    def _take(self, row: int) -> None:
        self._choose(self._listed[row].value)
        self._show_value()

    def settle(self) -> None:
        """Choose the highlighted option, and close the list."""
        if self._suggestions is not None:
            row = self._suggestions.current
            self._suggestions.hide()
            if row >= 0 and (self._unknown or self._listed[row].value != self._value):
                self._take(row)
        if not self._unknown:
            self._show_value()

    def shut(self) -> None:
        """Close the list without choosing."""
        if self._suggestions is not None and self._suggestions.visible:
            self._suggestions.hide()
            self._show_value()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        self.settle()
        return super().focusNextPrevChild(forwards)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_open = self._suggestions is not None and self._suggestions.visible
        if self._is_a_die(event.text()):
            self.settle()
            event.ignore()
            return
        if self._suggestions is not None and self._suggestions.moves_by(event):
            return
        if self._spoils_the_match(event.text()) and self.run_on(event.text()):
            return
        if event.key() == Qt.Key.Key_Escape and self._unknown:
            if self._options:
                self._choose(self._options[0].value if self._value is None else self._value)
            return
        if event.key() == Qt.Key.Key_Down and not is_open:
            self._open()
            return
        if event.key() in ENTER_KEYS and self._waits_for_a_choice():
            return
        if event.key() == Qt.Key.Key_Escape and is_open:
            self.shut()
            return
        if event.key() in ENTER_KEYS:
            self.settle()
            if is_open:
                self.picked.emit()
                return
        super().keyPressEvent(event)

    def _waits_for_a_choice(self) -> bool:
        """Say whether the list is open on several that the typing could mean, with none of them lit."""
        listing = self._suggestions
        return bool(self._unknown) and listing is not None and listing.visible and listing.current < 0

    def means(self, typed: str, at_its_place: str) -> bool:
        """Tell whether a key of the top row means a digit, and does not go on spelling a name, as é does in Légion."""
        names = [option.label for option in self._options]
        return at_its_place.isdecimal() and not begins_a_word(self.before_the_caret() + typed, names)

    def _spoils_the_match(self, typed: str) -> bool:
        is_typing_on = self.isModified() and not self.hasSelectedText() and self.cursorPosition() == len(self.text())
        if not (is_typing_on and self.text() and typed.strip() and typed.isprintable()) or self._unknown:
            return False
        return not best_matches(self.text() + typed, [option.label for option in self._options])

    def _is_a_die(self, typed: str) -> bool:
        """Tell whether a key begins the dice, as it does when the player accepts what is filled in."""
        untouched = self._passes_dice and self.selectedText() == self.text() and starts_dice(typed)
        return untouched and not any(option.label.startswith(typed) for option in self._options)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.selectAll()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.selectAll()
        if self._suggestions is not None and self._suggestions.visible:
            self.shut()
        else:
            self._open()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.settle()
        super().focusOutEvent(event)
