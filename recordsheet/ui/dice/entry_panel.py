"""One entry of the log, opened to show every die and sum."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from recordsheet.engine.edits import Corrected, Edit, Remark
from recordsheet.engine.entries import Entry, kind_of
from recordsheet.ui.widgets.controls import Button, Label
from recordsheet.ui.widgets.layouts import STRETCH, across, down, holding, scrolling


class EntryPanel(QWidget):
    correct = Signal()
    strike = Signal()
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._heading = Label(size=17, bold=True)
        self.sentence, self.working = Label(size=14, wrap=True), Label(tone="soft", wrap=True)
        self._warnings = Label(tone="warning", wrap=True)
        for label in (self.sentence, self.working):
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._correct = Button("Correct", self.correct.emit, hint="Change its dice or choices, or overrule a result")
        self._strike = Button("", self.strike.emit)
        text = down(self._heading, self.sentence, self._warnings, self.working, STRETCH, gap=8)
        back = Button("Back to now", self.closed.emit, look="primary")
        self.setLayout(down((scrolling(holding(text)), 1), across(self._correct, self._strike, back), margin=10))

    def show_entry(self, position: int, entry: Entry) -> None:
        kind = entry.action.get("do")
        self._heading.setText(f"Entry {position + 1} · {entry.moment}")
        self.sentence.setText(f"Struck out: {entry.text}" if entry.struck else entry.text)
        self._warnings.say("\n".join(f"Warning: {warning}" for warning in entry.warnings))
        self.working.say("\n".join(entry.working))
        self._strike.setText("Bring back" if entry.struck else "Revert" if kind == kind_of(Edit) else "Strike out")
        self._strike.setEnabled(kind not in (kind_of(Remark), kind_of(Corrected)))

    def allow_correcting(self, allowed: bool) -> None:
        self._correct.setEnabled(allowed)
