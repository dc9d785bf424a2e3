"""A form with its dice, as the desk has it."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QWidget

from recordsheet.engine.actions.action import Action
from recordsheet.engine.dice.typed_dice import starts_dice
from recordsheet.play.desks.desk import Desk
from recordsheet.play.desks.view import FormView
from recordsheet.text.errors import Refusal
from recordsheet.ui.dice.control_widgets import Handlers
from recordsheet.ui.dice.dice_pad import DicePad
from recordsheet.ui.dice.form_rows import FormRows
from recordsheet.ui.dice.keypad import Keypad
from recordsheet.ui.dice.odds_panel import OddsPanel
from recordsheet.ui.dice.trail import Trail
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import ENTER_KEYS, Button, DigitsField, Label, Segments, TextField
from recordsheet.ui.widgets.layouts import STRETCH, across, down, holding, scrolling
from recordsheet.ui.widgets.picker import Picker


class ActionPanel(QWidget):
    refused = Signal(str)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._view: FormView = desk.form.view()
        self.rows = FormRows(Handlers(self._choose, self._type_in, self._press, self._move_on, self._run_on))
        self.trail, self.pad, self.odds = Trail(), DicePad(desk), OddsPanel(desk.live.game)
        self._lay_out()
        self.trail.retype.connect(self._retype)
        self.trail.chose.connect(self._overrule_result)
        self.pad.field.textEdited.connect(self._typing_dice)
        self.pad.field.backed_up.connect(self._back_up)
        self.odds.grew.connect(lambda: QTimer.singleShot(20, self, partial(self._scroll_to, self.odds.more)))
        self.odds.chosen.connect(self._use)
        self._note.textEdited.connect(self._write_note)
        for number in range(1, 10):
            QShortcut(QKeySequence(f"Ctrl+{number}"), self, partial(self._tick, number - 1))

    def _lay_out(self) -> None:
        self._heading = Label(size=15, bold=True, wrap=True)
        self._heading.setContentsMargins(6, 4, 6, 0)
        self.warnings = Label(tone="warning", size=12, wrap=True)
        self._overrule = Button("Overrule", self._switch_overruling, hint="Rule otherwise on any result so far")
        self._overrule.setCheckable(True)
        self._note = TextField("Note", "A note on the ruling, if you like")
        self._note.setMaxLength(500)
        self._roll_this = Button("Roll this", self.pad.roll)
        self._go_on = Button("Roll all", self.pad.go_on, look="primary", hint="Let the app roll all that is left")
        self._cancel = Button("Cancel", self._desk.cancel, hint="Drop these dice. Redo brings them back")
        parts = (self.rows, self.warnings, self.trail, self._note, self.odds.more)
        self._upper = scrolling(holding(down(*parts, STRETCH, gap=4, margin=(6, 4))))
        # Its room is always kept, so that the form does not jump sideways when the dice make it longer.
        self._upper.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        buttons = across(gap=3)
        for button in (self._roll_this, self._go_on, self._overrule, self._cancel):
            button.setProperty("narrow", True)
            buttons.addWidget(button, 1)
        keypad = [Keypad(self.pad.field)] if theme.for_touch() else []
        # The heading and the odds stand outside what scrolls, so that they are always whole.
        lower = down(self.odds, self.pad, *keypad, buttons, gap=4, margin=(6, 0))
        layout = down(self._heading, (self._upper, 1), lower, gap=4)
        layout.setContentsMargins(0, 0, 0, 8)
        self.setLayout(layout)

    def show_view(self, view: FormView) -> None:
        old, self._view = self._view, view
        self._heading.say(view.correcting)
        self.rows.show_rows(view.id, view.rows)
        self.warnings.say("\n".join(f"Warning: {warning}" for warning in view.warnings))
        self.trail.show_trail(view.trail)
        self._note.setVisible(view.overruling)
        if self._note.text().split() != view.note.split():
            self._note.setText(view.note)
        self.pad.show_prompt(view.prompt)
        self._overrule.setChecked(view.overruling)
        self._roll_this.setEnabled(view.prompt.can_roll)
        self._go_on.setEnabled(bool(view.go_on))
        if view.go_on:  # With nothing to do it keeps its name, and does not turn into another button.
            self._go_on.setText(view.go_on)
        elif (view.id, view.correcting) != (old.id, old.correcting):
            self._go_on.setText("Roll all")
        self._cancel.setEnabled(view.touched)
        self.odds.ask(self._desk.form.odds_question())
        if view.correcting != old.correcting:
            self._upper.verticalScrollBar().setValue(0)
        elif view.under_way and self.pad.field.hasFocus() and view.trail != old.trail:
            QTimer.singleShot(0, self, partial(self._scroll_to, self.trail))
        elif view.id != old.id or (old.touched and not view.touched):
            self._upper.verticalScrollBar().setValue(0)

    def take_caret(self, key: str) -> QWidget:
        self._shut_lists()
        field = self.rows.field(key) or self.pad.field
        if isinstance(field, Segments):
            field = field.caret_holder()
        field.setFocus(Qt.FocusReason.TabFocusReason)
        if isinstance(field, QLineEdit):
            field.selectAll()
        return field

    def _shut_lists(self) -> None:
        for picker in self.rows.findChildren(Picker):
            picker.shut()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and not event.isAutoRepeat():
            if button := self._entered_from(self.rows.key_with_caret()):
                if self._desk.form.control(button).enabled:
                    self._press(button)
                    self.take_caret(self._view.missing)
            elif self._view.enter_applies:
                self.pad.go_on()
            else:
                self.take_caret(self._view.missing)
        elif starts_dice(event.text()):
            key = self.rows.key_with_caret()
            if isinstance(self.rows.field(key), Segments) and self._run_on(key, event.text()):
                return
            self.type_where_wanted(event.text())
        elif event.key() == Qt.Key.Key_Escape and self._view.prompt.retyping is not None:
            self._retype(None)
        else:
            super().keyPressEvent(event)

    def means(self, typed: str, at_its_place: str) -> bool:
        """With the caret on a button or a tick box, the top row starts the dice."""
        return at_its_place.isdecimal()

    def _entered_from(self, key: str) -> str:
        """Give the id of the form's own button that Enter presses from this control, if there is one."""
        control = next((each for row in self._view.rows for each in row.controls if each.id == key), None)
        return control.enters if control else ""

    def _move_on(self, key: str) -> None:
        if following := self._desk.form.control(key).runs_on:
            self.take_caret(following[0])
            # Fields that have just unfolded may be out of sight.
            if button := self.rows.field(self._entered_from(following[0])):
                QTimer.singleShot(20, self, partial(self._upper.ensureWidgetVisible, button))

    def _run_on(self, key: str, typed: str) -> bool:
        following = self._desk.form.running_on(key, typed)
        if not following:
            return False
        if isinstance(left := self.rows.field(key), Picker):
            left.settle()
        field = self.take_caret(following)
        if isinstance(field, QLineEdit):
            field.insert(typed)
            field.setModified(True)
        elif isinstance(buttons := self.rows.field(following), Segments):
            buttons.type_on(typed)
        return True

    def type_where_wanted(self, typed: str) -> None:
        field = self.rows.field(self._view.missing) or self.pad.field
        field.setFocus()
        if isinstance(field, QLineEdit):
            field.insert(typed)

    def _typing_dice(self, typed: str) -> None:
        if self._view.missing:
            self.type_where_wanted(typed)
        elif not self._view.touched and self._view.prompt.ticket is not None:
            with self._desk.choosing() as form:
                form.touch()

    def _choose(self, key: str, value: object) -> None:
        is_picked = isinstance(self.rows.field(key), Picker)
        if not is_picked:
            self._shut_lists()
        try:
            with self._desk.choosing() as form:
                form.choose(key, value)
        except Refusal as refusal:
            self.refused.emit(str(refusal))
        # A button takes no caret from a click, so the dice would be typed over the unit or after a number.
        left = self.rows.focusWidget()
        is_filled = isinstance(left, Picker | DigitsField) and left.hasFocus() and left.text()
        if is_filled and not is_picked:
            self.take_caret(self._view.missing)

    def _type_in(self, key: str, text: str) -> None:
        with self._desk.choosing() as form:
            form.type_in(key, text)

    def _press(self, key: str) -> None:
        try:
            self._desk.press(key)
        except Refusal as refusal:
            self.refused.emit(str(refusal))

    def _tick(self, place: int) -> None:
        with self._desk.choosing() as form:
            form.tick(place)

    def _use(self, action: Action) -> None:
        with self._desk.choosing() as form:
            form.use(action)
        self.pad.field.setFocus()
        self._upper.verticalScrollBar().setValue(0)

    def _overrule_result(self, key: str, value: int | None) -> None:
        with self._desk.choosing() as form:
            form.overrule(key, value)

    def _write_note(self, text: str) -> None:
        with self._desk.choosing() as form:
            form.note(text)

    def _switch_overruling(self) -> None:
        with self._desk.command():
            self._desk.form.overruling = self._overrule.isChecked()

    def _retype(self, roll: str | None) -> None:
        with self._desk.command():
            self._desk.form.retype(roll)
        self.pad.field.setFocus()

    def _back_up(self) -> None:
        with self._desk.command():
            self._desk.form.back_up()

    def _scroll_to(self, part: QWidget) -> None:
        self._upper.ensureVisible(0, part.geometry().bottom(), 0, 4)
