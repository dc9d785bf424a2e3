"""The field that opens over a figure on the sheet, with a note beneath it."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from recordsheet.text.words import best_matches
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import ENTER_KEYS, Label, TextField
from recordsheet.ui.widgets.layouts import down, holding
from recordsheet.ui.widgets.picker import Suggestions


class FieldEditor(TextField):
    entered = Signal(int)
    """With the way to go on: 1 for Tab, -1 for Shift+Tab and 0 for Enter."""
    left = Signal()
    escaped = Signal()
    pasted = Signal(str)

    def __init__(self, canvas: QWidget) -> None:
        super().__init__("")
        self.setParent(canvas)
        self.setProperty("look", "sheet")
        self.note = Label(size=12, wrap=True)
        self._bubble = holding(down(self.note, margin=(8, 4)), "card")
        self._bubble.setParent(canvas)
        self._bubble.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._choices: Sequence[str] = ()
        self._listed: list[str] = []
        self._suggestions = Suggestions(self, self._clicked)
        self.textEdited.connect(self._suggest)
        self.shut()

    def open(self, place: QRect, name: str, text: str, choices: Sequence[str], note: str) -> None:
        canvas = self.parentWidget()
        assert canvas is not None
        self.setAccessibleName(name)
        self.setFont(theme.font(14))
        wide = max(place.width() + 8, theme.px(170 if choices or len(text) > 8 else 64))
        tall = max(place.height() + 4, theme.px(26))
        self.setGeometry(
            max(0, min(place.left() - 4, canvas.width() - wide)), place.center().y() - tall // 2, wide, tall
        )
        self._choices = choices
        self.setText(text)
        self.selectAll()
        self.show()
        self.setFocus()
        self.remark(note)

    def shut(self) -> None:
        self._suggestions.hide()
        self._bubble.hide()
        self.hide()

    def remark(self, text: str, tone: str = "soft") -> None:
        canvas = self.parentWidget()
        assert canvas is not None
        self.note.say(text, tone)
        self.setAccessibleDescription(text)
        longest = max(self.note.fontMetrics().horizontalAdvance(line) for line in text.split("\n"))
        wide = min(theme.px(420), canvas.width() - 8, longest + 24)
        tall = self._bubble.heightForWidth(wide)
        above = self.y() - tall - 2
        top = above if above >= canvas.visibleRegion().boundingRect().top() else self.geometry().bottom() + 3
        self._bubble.setGeometry(max(4, min(self.x(), canvas.width() - wide - 4)), top, wide, tall)
        self._bubble.show()

    def offer_all(self) -> None:
        self._suggest("")

    def _suggest(self, text: str) -> None:
        self._listed = [self._choices[place] for place in best_matches(text, self._choices)]
        self._suggestions.show(self._listed)

    def _clicked(self, row: int) -> None:
        self._take(row)
        self.entered.emit(0)

    def _take(self, row: int) -> None:
        if row >= 0:
            self.setText(self._listed[row])
            self.setModified(True)
        self._suggestions.hide()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        if self.isVisible():
            self._take(self._suggestions.current)
            self.entered.emit(1 if forwards else -1)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._suggestions.moves_by(event):
            return
        if event.key() in ENTER_KEYS:
            self._take(self._suggestions.current)
            self.entered.emit(0)
        elif event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        elif event.key() == Qt.Key.Key_Down and not self._suggestions.visible:
            self.offer_all()
        elif event.matches(QKeySequence.StandardKey.Paste) and {"\t", "\n"} & set(
            QApplication.clipboard().text().strip()
        ):
            self.pasted.emit(QApplication.clipboard().text())
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self.left.emit()
