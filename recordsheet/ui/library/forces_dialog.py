"""Starts a battle from saved forces or a scenario."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from recordsheet.engine.log.history import History
from recordsheet.engine.state.hidden import as_known_to_all
from recordsheet.files.library.club_rules import new_battle
from recordsheet.files.library.library import Library
from recordsheet.files.scripts import forces
from recordsheet.files.scripts.script import Script
from recordsheet.play.games import play_for
from recordsheet.play.preparing.records import condition, record_in_brief, record_lines
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital, counted
from recordsheet.ui.widgets.controls import Button, Label
from recordsheet.ui.widgets.dialogs import fit_within
from recordsheet.ui.widgets.layouts import STRETCH, across, down
from recordsheet.ui.widgets.sorting import in_order


class ForcesDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        library: Library,
        begin: Callable[[History, str], object],
        edit: Callable[[Script], object],
    ):
        super().__init__(parent)
        self.setWindowTitle("Battle from saved forces")
        self._begin, self._edit = begin, edit
        self._found = [
            found
            for kind in ("forces", "scenarios")
            for found in in_order(forces.saved(library, kind).values(), _title)
        ]
        self.list = QListWidget()
        self.list.setAccessibleName("Forces and scenarios")
        self.list.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
        self.list.setWordWrap(True)
        self.list.addItems([_described(found) for found in self._found])
        hint = "Click two forces, or one scenario." if self._found else "None is saved yet. File, New force builds one."
        self.message = Label(hint, wrap=True)
        buttons = across(
            Button("Edit it", self._edit_one),
            STRETCH,
            Button("Start", self._start, look="primary"),
            Button("Cancel", self.reject),
        )
        self.setLayout(down(self.message, (self.list, 1), buttons, margin=12))
        fit_within(self, parent, 560, 420)

    def _chosen(self) -> list[Script]:
        chosen = [self._found[index.row()] for index in self.list.selectionModel().selectedIndexes()]
        if not chosen:
            raise Refusal("nothing is chosen.")
        if broken := next((found for found in chosen if isinstance(found, Refusal)), None):
            raise broken
        return [script for script in chosen if isinstance(script, Script)]

    def _start(self) -> None:
        try:
            scripts = self._chosen()
            game = scripts[0].files.game
            history = forces.history_of(scripts, new_battle(game))
        except Refusal as refusal:
            self.message.say(capital(str(refusal)), "bad")
            return
        self.accept()
        self._begin(history, " against ".join(script.title for script in scripts))

    def _edit_one(self) -> None:
        try:
            script = self._chosen()[-1]
        except Refusal as refusal:
            self.message.say(capital(str(refusal)), "bad")
            return
        self.accept()
        self._edit(script)


def _title(found: Script | Refusal) -> str:
    return found.title if isinstance(found, Script) else str(found)


def _described(found: Script | Refusal) -> str:
    if isinstance(found, Refusal):
        return f"Cannot be read: {found}"
    units, play = list(as_known_to_all(found.start).units.values()), play_for(found.files.game.key)
    kind = "scenario" if forces.is_scenario(found.start) else "force"
    size = f"{counted(len(units), 'unit')} · {play.price(units)}"
    heading = f"{found.title} · {found.files.game.title} {kind} · {size}"
    if kind == "scenario":
        return heading
    record = found.start.past_battles
    lines = [f"{condition(units)} · {record_in_brief(record)}", *record_lines(record)]
    return "\n    ".join([heading, *lines])
