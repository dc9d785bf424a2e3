"""Editors for the table's own modifiers and markers: a page of the house rules, and a small dialog for a new marker."""

from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFrame, QVBoxLayout, QWidget

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.table_rules import SetMarker, SetModifier
from recordsheet.engine.state.battle import HouseRules
from recordsheet.engine.state.table_rules import Named, Plus, TableMarker, TableModifier, named, ways
from recordsheet.files.games import TableRules
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import Name, Prose, Small
from recordsheet.text.reading import read
from recordsheet.text.words import quoted
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import Button, Label, NumberField, Options, TextField, TickBox, captioned, hint
from recordsheet.ui.widgets.dialogs import fit_within
from recordsheet.ui.widgets.layouts import STRETCH, across, down, holding

_ABOUT_MODIFIERS = "Each is a tick on the Fire form. A change counts from now on, and leaves past shots as they were."
_ABOUT_MARKERS = "Put one on a unit from its sheet or from the Unit menu. Its reminder shows when that unit acts."


class _Amount(QFrame):
    """A number with "harder" or "easier" beside it, so that nobody need know what a plus means."""

    def __init__(self, name: str, plus: Plus, value: int, blank: int = 0) -> None:
        super().__init__()
        self._number, self._way = NumberField(name, Small, blank), Options(f"{name}: which way", ways(plus))
        self._number.set_value(abs(value))
        self._way.set_value((value > 0) - (value < 0))
        self._way.setMinimumWidth(theme.px(90))
        self.setLayout(down(Label(name, tone="soft", size=12), across(self._number, self._way, gap=2), gap=1))

    def value(self) -> int:
        return self._number.value() * self._way.value()


class _Editor(QFrame):
    def __init__(self, what: str, was: str, hint: str) -> None:
        super().__init__()
        self.was = was
        """The name that it has in the battle, or nothing if it is new."""
        self.name = TextField(f"Name of the {what}", hint)
        self.name.setText(was)
        self.remove = Button("Remove", self.hide, look="link")
        self.setProperty("look", "card")

    def _name(self) -> str:
        with at(self.name.accessibleName()):
            return str(read(Name, self.name.text()))


class _ModifierEditor(_Editor):
    def __init__(self, plus: Plus, old: TableModifier | None = None) -> None:
        super().__init__("modifier", old.name if old else "", "Night")
        self._amount = _Amount("Makes a shot", plus, old.value if old else next(iter(ways(plus))), blank=1)
        self._always = TickBox("Every shot")
        self._always.setChecked(bool(old and old.always))
        feet = (down(STRETCH, part, gap=0) for part in (self._always, self.remove))
        self.setLayout(across((captioned(self.name), 1), self._amount, *feet, margin=(6, 4)))

    def chosen(self) -> TableModifier:
        name = self._name()
        with at(quoted(name)):
            return TableModifier(name=name, value=self._amount.value(), always=self._always.isChecked())


class _MarkerEditor(_Editor):
    def __init__(self, plus: Plus, old: TableMarker | None = None) -> None:
        super().__init__("marker", old.name if old else "", "Smoke")
        old = old or TableMarker(name="")
        self._firing = _Amount("When it fires", plus, old.firing)
        self._targeted = _Amount("When it is fired at", plus, old.targeted)
        self._lasts = NumberField("Turn ends it lasts", Small)
        self._lasts.setPlaceholderText("it stays")
        self._lasts.set_value(old.lasts)
        self._reminder = TextField("Reminder", "Shown when its unit acts")
        self._reminder.setText(old.reminder)
        first = across((captioned(self.name), 1), self._firing, self._targeted)
        second = across(captioned(self._lasts), (captioned(self._reminder), 1), down(STRETCH, self.remove, gap=0))
        self.setLayout(down(first, second, gap=2, margin=(6, 4)))

    def chosen(self) -> TableMarker:
        name = self._name()
        with at(quoted(name)):
            firing, targeted, lasts = self._firing.value(), self._targeted.value(), self._lasts.value()
            with at("Reminder"):
                reminder = read(Prose, self._reminder.text())
        return TableMarker(name=name, firing=firing, targeted=targeted, lasts=lasts, reminder=reminder)


class TableRulesPage(QWidget):
    def __init__(self, rules: HouseRules, plus: Plus) -> None:
        super().__init__()
        self._rules, self._plus = rules, plus
        self._modifiers = [_ModifierEditor(plus, each) for each in rules.modifiers]
        self._markers = [_MarkerEditor(plus, each) for each in rules.markers]
        self._modifier_list, self._marker_list = down(*self._modifiers, gap=4), down(*self._markers, gap=4)
        parts = (
            across(Label("Modifiers", bold=True, size=15), STRETCH, Button("New modifier", self._new_modifier)),
            hint(_ABOUT_MODIFIERS),
            holding(self._modifier_list),
            across(Label("Markers", bold=True, size=15), STRETCH, Button("New marker", self._new_marker)),
            hint(_ABOUT_MARKERS),
            holding(self._marker_list),
        )
        self.setLayout(down(*parts, STRETCH, gap=6, margin=4))

    def _new_modifier(self) -> None:
        self._modifiers.append(_ModifierEditor(self._plus))
        _show_new(self._modifiers[-1], self._modifier_list)

    def _new_marker(self) -> None:
        self._markers.append(_MarkerEditor(self._plus))
        _show_new(self._markers[-1], self._marker_list)

    def added_to(self, rules: HouseRules) -> HouseRules:
        modifiers = tuple(each.chosen() for each in self._modifiers if not each.isHidden())
        markers = tuple(each.chosen() for each in self._markers if not each.isHidden())
        return TableRules(modifiers=modifiers, markers=markers).added_to(rules)

    def changes(self) -> Iterator[Action]:
        modifiers = [(each.was, each.chosen()) for each in self._modifiers if not each.isHidden()]
        markers = [(each.was, each.chosen()) for each in self._markers if not each.isHidden()]
        for name, modifier in _changes(self._rules.modifiers, modifiers):
            yield SetModifier(name=name, modifier=modifier)
        for name, marker in _changes(self._rules.markers, markers):
            yield SetMarker(name=name, marker=marker)


def _show_new(editor: _Editor, among: QVBoxLayout) -> None:
    among.addWidget(editor)
    editor.show()
    editor.name.setFocus()


def _changes(old: Sequence[Named], edited: Sequence[tuple[str, Named]]) -> list[tuple[str, Named | None]]:
    """Give the steps from the old rows to the edited ones, each of which comes with the name that it had.

    A row that takes another's old name changes that one, so that no two have one name on the way.
    """
    names = [new for _, new in edited]
    steps: dict[str, Named | None] = {row.name: named(names, row.name) for row in old}
    for was, new in edited:
        if not named(old, new.name):
            steps[was if was and steps[was] is None else new.name] = new
    return [(name, new) for name, new in steps.items() if new != named(old, name)]


class NewMarkerDialog(QDialog):
    def __init__(self, parent: QWidget, plus: Plus, unit_name: str, made: Callable[[TableMarker], None]) -> None:
        super().__init__(parent)
        self.setWindowTitle("New marker")
        self._editor, self._made, self.message = _MarkerEditor(plus), made, Label(wrap=True)
        self._editor.remove.hide()
        about = Label(f"It goes on {unit_name}, and joins this battle's house rules.", wrap=True)
        apply = Button("Put it on", self._apply, look="primary")
        apply.setDefault(True)
        buttons = across(STRETCH, apply, Button("Cancel", self.reject))
        self.setLayout(down(about, self._editor, self.message, STRETCH, buttons, margin=12))
        fit_within(self, parent, 620, 230)
        self._editor.name.setFocus(Qt.FocusReason.OtherFocusReason)

    def _apply(self) -> None:
        try:
            self._made(self._editor.chosen())
        except Refusal as refusal:
            self.message.say(str(refusal), "bad")
        else:
            self.accept()
