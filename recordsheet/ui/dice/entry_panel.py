"""One entry of the log, opened to show every die and sum."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from recordsheet.play.desks.desk import Desk
from recordsheet.play.desks.view import EntryView
from recordsheet.ui.widgets.controls import Button, Label
from recordsheet.ui.widgets.layouts import STRETCH, across, down, holding, scrolling


class EntryPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._heading = Label(size=17, bold=True)
        self._text, self._working = Label(size=14, wrap=True), Label(tone="soft", wrap=True)
        self._warnings = Label(tone="warning", wrap=True)
        for label in (self._text, self._working):
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        hint = "Change its dice or choices, or overrule a result"
        self._correct = Button("Correct", lambda: desk.panel.correct_open_entry("change"), hint=hint)
        self._strike = Button("", lambda: desk.panel.correct_open_entry("strike"))
        text = down(self._heading, self._text, self._warnings, self._working, STRETCH, gap=8)
        back = Button("Back to now", desk.panel.back_to_now, look="primary")
        insert = Button("Insert a shot before it", desk.panel.insert_shot, hint="For a shot that was forgotten")
        buttons = across(self._correct, self._strike, back)
        self.setLayout(down((scrolling(holding(text)), 1), insert, buttons, margin=10))

    def show_view(self, view: EntryView) -> None:
        self._heading.setText(view.heading)
        self._text.setText(view.text)
        self._warnings.say("\n".join(f"Warning: {warning}" for warning in view.warnings))
        self._working.say("\n".join(view.working))
        self._correct.setEnabled(view.can_correct)
        self._strike.setText(view.strike)
        self._strike.setEnabled(view.can_strike)
