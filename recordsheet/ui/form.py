"""What the side panel needs of a form: the controls in which a player says what he means to do."""

from collections.abc import Callable, Mapping
from itertools import islice
from typing import Any, ClassVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QWidget

from recordsheet.engine.battle import Action
from recordsheet.engine.entries import kind_of
from recordsheet.engine.history import History
from recordsheet.engine.procedure import Draft
from recordsheet.text.errors import Refusal
from recordsheet.ui.widgets.controls import Segments
from recordsheet.ui.widgets.picker import Picker

_RECALL_DEPTH = 2_000


class Form(QWidget):
    title: ClassVar[str]
    shortcut: ClassVar[str] = ""
    actions_made: ClassVar[tuple[type[Action], ...]]
    verb: ClassVar[str] = "Apply"
    """On the button that applies an action with nothing left to roll."""
    guarded: ClassVar[bool] = False
    """Whether Enter alone must not start it, until the player has touched it."""

    changed = Signal()
    """By the player's hand."""
    requested = Signal(object)
    """An action that needs no dice, from one of the form's own buttons."""

    def __init__(self, history: History, battle: Any) -> None:
        super().__init__()
        self.history = history
        self.battle = battle

    @classmethod
    def kinds(cls) -> list[str]:
        return [kind_of(action) for action in cls.actions_made]

    def action(self) -> Action:
        """Raises a refusal that says what is missing."""
        raise NotImplementedError

    def load(self, action: Any) -> None:
        """Show this action's choices."""

    def refresh(self) -> None:
        """The battle has changed. Keep the player's choices where they still make sense."""

    def ready(self, done: Any | None) -> None:
        """Fill in the likeliest action after this one."""
        self.refresh()

    def show_draft(self, draft: Draft[Any] | None) -> None:
        """Show what follows from the choices and the dice so far."""

    def take(self, role: str, unit_id: int, index: int) -> None:
        """A chip on a unit's card was clicked."""

    def roles(self) -> Mapping[int, str]:
        """The units that it concerns, the one whose sheet should show first."""
        return {}

    def focus_first(self) -> bool:
        """Whether it had a control to take the caret."""
        for control in self.findChildren(QLineEdit):
            if control.isVisibleTo(self):
                control.setFocus(Qt.FocusReason.TabFocusReason)
                control.selectAll()
                return True
        return False

    def refuse_if_over(self) -> None:
        if self.battle.ending and self.battle is self.history.battle:
            raise Refusal("the game is over. Report tells its story, and the Battle menu carries survivors on.")

    def missing(self) -> QLineEdit | None:
        """The field for a number that the action cannot do without, while it is blank."""
        return None

    def watch(self, *controls: QWidget, then: Callable[[], object] | None = None) -> None:
        """Tell the panel when the player changes one of these."""

        def changed(*_: object) -> None:
            if then is not None:
                then()
            self.changed.emit()

        for control in controls:
            if isinstance(control, Picker | Segments):
                control.chosen.connect(changed)
            elif isinstance(control, QLineEdit):
                control.textEdited.connect(changed)
            elif isinstance(control, QComboBox):
                control.activated.connect(changed)
            elif isinstance(control, QAbstractButton):
                control.clicked.connect(changed)

    def unit_picker(self, name: str, last: Callable[[Any], object], nobody: str = "") -> Picker:
        """Offers every unit, in the order of `last`. With `nobody`, that may be chosen too, as 0."""

        def options() -> dict[int, str]:
            units = sorted(self.battle.units.values(), key=last)  # type: ignore[arg-type]
            return ({0: nobody} if nobody else {}) | {unit.id: unit.name for unit in units}

        return Picker(name, options, lambda key: self.battle.units[key].name if key in self.battle.units else nobody)

    def picked(self, picker: Picker) -> Any:
        if picker.value() not in self.battle.units:
            raise Refusal(f"{picker.accessibleName()}: choose a unit.")
        return self.battle.units[picker.value()]

    def latest(self, kind: type[Action], **fields: object) -> Any | None:
        """The most recent action of this kind with these fields."""
        wanted = {"do": kind_of(kind), **fields}.items()
        for _, entry in islice(self.history.standing_backwards(), _RECALL_DEPTH):
            if wanted <= entry.action.items():
                return self.history.game.action(entry.action)
        return None
