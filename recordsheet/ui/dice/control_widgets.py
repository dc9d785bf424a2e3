"""A widget for each kind of control. Each shows its control, and passes on what the player does to it."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from recordsheet.play.forms.controls import Control, Item, Note, Number, Offer, OneOf, SomeOf, Switch, Text
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import (
    Button,
    DigitsField,
    Label,
    OneLine,
    Options,
    Segments,
    TextField,
    TickBox,
    captioned,
    literal,
    tip,
)
from recordsheet.ui.widgets.layouts import STRETCH, across, down, holding
from recordsheet.ui.widgets.picker import Picker

C = TypeVar("C", bound=Control)


class Handlers(Struct, frozen=True):
    """What a player can do to a control, which each of these names by its key."""

    choose: Callable[[str, object], None]
    type_in: Callable[[str, str], None]
    press: Callable[[str], None]
    move_on: Callable[[str], None]
    """It is told that the player has finished with the control."""
    run_on: Callable[[str, str], bool]
    """It is offered a character that the control has no use for, and says whether a later field took it."""


class ControlWidget(Generic[C]):
    frame: QWidget
    field: QWidget
    """The part that takes the caret."""

    def show(self, control: C) -> None:
        raise NotImplementedError


class _Search(ControlWidget[OneOf[object]]):
    def __init__(self, control: OneOf[object], handlers: Handlers) -> None:
        choose, type_in = partial(handlers.choose, control.id), partial(handlers.type_in, control.id)
        self.field = self._picker = Picker(control.label, choose, type_in, passes_dice=control.passes_dice)
        self._picker.picked.connect(partial(handlers.move_on, control.id))
        self._picker.run_on = partial(handlers.run_on, control.id)
        if not control.captioned:
            self._picker.setPlaceholderText(control.label)
        self.frame = captioned(self.field) if control.captioned else self.field

    def show(self, control: OneOf[object]) -> None:
        self._picker.offer(control.options, control.value, control.unknown)


class _Buttons(ControlWidget[OneOf[object]]):
    def __init__(self, control: OneOf[object], handlers: Handlers) -> None:
        labels = {option.value: option.label for option in control.options}
        self.field = self._segments = Segments(
            control.label, labels, columns=control.columns, tab_stop=control.tab_stop
        )
        self._segments.chosen.connect(lambda: handlers.choose(control.id, self._segments.value()))
        if not control.tab_stop:
            self._segments.chosen.connect(partial(handlers.move_on, control.id))
        self.frame = captioned(self.field) if control.captioned else self.field
        if control.at_the_foot:
            self.frame = holding(down(STRETCH, across(STRETCH, self.field), gap=0))

    def show(self, control: OneOf[object]) -> None:
        self._segments.set_value(control.value)


class _List(ControlWidget[OneOf[object]]):
    def __init__(self, control: OneOf[object], handlers: Handlers) -> None:
        self._options: Options[object] = Options(control.label)
        self._options.setMinimumWidth(theme.px(84))
        self._options.activated.connect(lambda _: handlers.choose(control.id, self._options.value()))
        self.field = self._options
        self.frame = captioned(self.field) if control.captioned else self.field

    def show(self, control: OneOf[object]) -> None:
        self._options.setAccessibleName(control.label)
        self._options.offer({option.value: option.label for option in control.options})
        self._options.set_value(control.value)


class _Boxes(ControlWidget[SomeOf[object]]):
    def __init__(self, control: SomeOf[object], handlers: Handlers) -> None:
        self._control, self._handlers = control, handlers
        self._boxes: list[TickBox] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(0)
        caption = [Label(control.label, tone="soft", size=12)] if control.captioned else []
        below = [STRETCH] if control.columns == 1 else []
        self.field = self.frame = holding(down(*caption, self._grid, *below, gap=0))

    def show(self, control: SomeOf[object]) -> None:
        self._control = control
        while len(self._boxes) < len(control.options):
            box = TickBox()
            box.clicked.connect(partial(self._clicked, len(self._boxes)))
            self._grid.addWidget(box, *divmod(len(self._boxes), control.columns))
            self._boxes.append(box)
        for box, option in zip(self._boxes, control.options, strict=False):
            box.setText(literal(option.label))
            box.setAccessibleName(option.name or option.label)
            box.setToolTip(tip(option.name) if option.label else "")
            box.setMinimumWidth(1 if option.label else theme.target(28))
            box.setChecked(option.value in control.ticked)
        for place, box in enumerate(self._boxes):
            box.setVisible(place < len(control.options))

    def _clicked(self, place: int, _: bool = False) -> None:
        self._handlers.choose(self._control.id, self._control.options[place].value)


class _Switch(ControlWidget[Switch]):
    def __init__(self, control: Switch, handlers: Handlers) -> None:
        self.field = self.frame = self._box = TickBox(control.label)
        self._box.clicked.connect(lambda on: handlers.choose(control.id, on))

    def show(self, control: Switch) -> None:
        self._box.setChecked(control.on)


class _Text(ControlWidget[Text]):
    def __init__(self, control: Text, handlers: Handlers) -> None:
        line = (
            DigitsField(control.label, signed=control.signed)
            if isinstance(control, Number)
            else TextField(control.label)
        )
        self.field = self._line = line
        self._line.textEdited.connect(partial(handlers.type_in, control.id))
        self._caption = Label(tone="soft", size=12)
        self.frame = captioned(self._line, self._caption) if control.captioned else self._line

    def show(self, control: Text) -> None:
        self._caption.setText(control.label)
        self._line.setAccessibleName(control.label)
        self._line.setPlaceholderText(control.placeholder)
        if self._line.text() != control.text:
            self._line.setText(control.text)


class _Note(ControlWidget[Note]):
    def __init__(self, control: Note) -> None:
        size = {"plain": 13, "small": 12, "heading": 15, "big": 19}[control.look]
        self._label = Label(size=size, bold=control.look in {"heading", "big"}, wrap=bool(control.share))
        if control.look == "big":
            self._label.setMinimumWidth(theme.px(30))
            self._label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.field = self.frame = self._label

    def show(self, control: Note) -> None:
        self._label.say(control.text, control.tone or ("soft" if control.look == "small" else ""))
        self._label.setAccessibleName(f"{control.label}: {control.text}" if control.look == "big" else "")


class _Item(ControlWidget[Item]):
    def __init__(self) -> None:
        self._name, self._detail = Label(bold=True, wrap=True), OneLine(tone="soft", size=12)
        self._state = Label(size=12, bold=True)
        self.field = self.frame = holding(down(across((self._name, 1), self._state), self._detail, gap=0))

    def show(self, control: Item) -> None:
        self._name.setText(control.label)
        self._detail.say(control.detail)
        self._state.say(control.state, control.tone)


class _Offer(ControlWidget[Offer]):
    def __init__(self, control: Offer, handlers: Handlers) -> None:
        self.field = self._button = Button(
            "", partial(handlers.press, control.id), look=control.look, hint=control.hint
        )
        if control.share:
            self._button.setMinimumWidth(1)
        self.frame = holding(down(STRETCH, self._button, gap=0))

    def show(self, control: Offer) -> None:
        self._button.setText(literal(control.text or control.label))
        self._button.setAccessibleName(control.label)


def widget_for(control: Control, handlers: Handlers) -> ControlWidget[Control]:
    made: object
    match control:
        case OneOf():
            made = {"search": _Search, "buttons": _Buttons, "list": _List}[control.look](control, handlers)
        case SomeOf():
            made = _Boxes(control, handlers)
        case Switch():
            made = _Switch(control, handlers)
        case Text():
            made = _Text(control, handlers)
        case Offer():
            made = _Offer(control, handlers)
        case Note():
            made = _Note(control)
        case _:
            made = _Item()
    assert isinstance(made, ControlWidget)
    return made
