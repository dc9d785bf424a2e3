"""The one renderer of forms. It draws any advisor's rows, for any game."""

from collections.abc import Callable, Sequence
from typing import ParamSpec

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame, QWidget

from recordsheet.play.forms.controls import Control, Note, OneOf, Row, SomeOf
from recordsheet.ui.dice.control_widgets import Handlers, widget_for
from recordsheet.ui.widgets.controls import Label, tip
from recordsheet.ui.widgets.layouts import across, down

P = ParamSpec("P")


class _RowWidget(QFrame):
    def __init__(self, row: Row, handlers: Handlers) -> None:
        super().__init__()
        self.setProperty("look", "card" if row.boxed else "")
        self.widgets = {control.id: widget_for(control, handlers) for control in row.controls}
        parts = [(self.widgets[control.id].frame, control.share) for control in row.controls]
        self._below = Label(tone="soft", size=12, wrap=True)
        self.setLayout(down(across(*parts, gap=4), self._below, gap=0, margin=(6, 1) if row.boxed else 0))

    def show_row(self, row: Row) -> None:
        for control in row.controls:
            widget = self.widgets[control.id]
            widget.show(control)
            widget.frame.setVisible(_takes_room(control))
            widget.frame.setEnabled(control.enabled)
        self._below.say(row.below)
        self.setToolTip(tip(row.hint))
        self.setVisible(any(map(_takes_room, row.controls)))


def _takes_room(control: Control) -> bool:
    is_empty_note = isinstance(control, Note) and not control.text
    return control.shown and not is_empty_note


def _shape(form: str, row: Row) -> tuple[object, ...]:
    """Rows of the same shape can be shown by the same widgets, which keeps the caret and what is being typed."""
    shape: list[object] = [form]
    for control in row.controls:
        shape += [type(control), control.id]
        if isinstance(control, OneOf) and control.look == "buttons":
            shape += control.options
        elif isinstance(control, SomeOf):
            shape.append(control.columns)
    return tuple(shape)


class FormRows(QWidget):
    def __init__(self, handlers: Handlers) -> None:
        super().__init__()
        self._handlers = replace(
            handlers, choose=self._by_hand(handlers.choose), type_in=self._by_hand(handlers.type_in)
        )
        self._layout = down(gap=3)
        self.setLayout(self._layout)
        self._made: dict[tuple[object, ...], _RowWidget] = {}
        self._shown: list[_RowWidget] = []
        self._drawing = False

    def _by_hand(self, send: Callable[P, None]) -> Callable[P, None]:
        """A field that loses the caret because its row is being hidden has not been changed by the player."""

        def send_unless_drawing(*arguments: P.args, **named: P.kwargs) -> None:
            if not self._drawing:
                send(*arguments, **named)

        return send_unless_drawing

    def show_rows(self, form: str, rows: Sequence[Row]) -> None:
        self._drawing = True
        try:
            self._place([self._widget_for(form, row) for row in rows])
            for widget, row in zip(self._shown, rows, strict=True):
                widget.show_row(row)
        finally:
            self._drawing = False

    def field(self, key: str) -> QWidget | None:
        return next((row.widgets[key].field for row in self._shown if key in row.widgets), None)

    def key_with_caret(self) -> str:
        focus = self.focusWidget()
        for row in self._shown:
            for key, widget in row.widgets.items():
                if focus is not None and focus.hasFocus() and widget.frame.isAncestorOf(focus):
                    return key
        return ""

    def _widget_for(self, form: str, row: Row) -> _RowWidget:
        shape = _shape(form, row)
        if shape not in self._made:
            self._made[shape] = _RowWidget(row, self._handlers)
        return self._made[shape]

    def _place(self, widgets: list[_RowWidget]) -> None:
        if widgets == self._shown:
            return
        for widget in self._shown:
            self._layout.removeWidget(widget)
        for widget in set(self._shown) - set(widgets):
            widget.hide()
        for widget in widgets:
            self._layout.addWidget(widget)
        self._shown = widgets
