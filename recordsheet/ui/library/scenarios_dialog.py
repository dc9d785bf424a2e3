"""Offers the player's own scenarios and ours, each with its set-up and what both sides may know of it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QDialog, QLabel, QListWidget, QWidget

from recordsheet.engine.state.hidden import as_known_to_all
from recordsheet.files.library.library import Library
from recordsheet.files.scripts import forces
from recordsheet.files.scripts.opening import built_in_scenarios
from recordsheet.files.scripts.script import Script
from recordsheet.text.errors import Refusal
from recordsheet.text.words import counted, listed, shortened
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import Button, Label
from recordsheet.ui.widgets.dialogs import fit_within
from recordsheet.ui.widgets.layouts import STRETCH, across, down
from recordsheet.ui.widgets.sorting import in_order

_PICTURE_HEIGHT, _LONGEST_STORY = 400, 400


class Diagram(QLabel):
    """A scenario's set-up picture, at no more than this height."""

    def __init__(self, height: int) -> None:
        super().__init__()
        self._height = height
        self.setAccessibleName("Set-up diagram")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def show_set_up(self, script: Script) -> None:
        picture, density = QPixmap(), self.devicePixelRatio()
        if picture.loadFromData(script.pictures.get(script.start.scenario.picture, b"")):
            height = round(min(theme.px(self._height), self.screen().availableSize().height() // 2) * density)
            fitting = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            picture = picture.scaled(2 * height, height, *fitting)
            picture.setDevicePixelRatio(density)
        self.setPixmap(picture)


class ScenariosDialog(QDialog):
    def __init__(self, parent: QWidget, library: Library, begin: Callable[[Script], object]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Play a scenario")
        saved, ours = forces.saved(library, "scenarios"), built_in_scenarios()
        own = in_order([found for found in saved.values() if isinstance(found, Script)], lambda script: script.title)
        broken = {path: found for path, found in saved.items() if isinstance(found, Refusal)}
        self._begin = begin
        self._scripts: list[Script | Refusal] = [*own, *ours, *broken.values()]
        self._about, self._picture = Label(wrap=True), Diagram(_PICTURE_HEIGHT)
        self.list = QListWidget()
        self.list.setAccessibleName("Scenarios")
        self.list.ensurePolished()  # Or its rows are measured without the theme's padding, and overlap.
        self.list.addItems([f"{script.title} · {script.files.game.title} · yours" for script in own])
        self.list.addItems([f"{script.title} · {script.files.game.title}" for script in ours])
        self.list.addItems([f"{path.name} · cannot be read" for path in broken])
        self.list.currentRowChanged.connect(self._show)
        self.list.doubleClicked.connect(self._start)
        start = self._start_button = Button("Start", self._start, look="primary")
        start.setDefault(True)
        choice = across((self.list, 1), (down(self._about, (self._picture, 1)), 2), gap=12)
        self.setLayout(down((choice, 1), across(STRETCH, start, Button("Cancel", self.reject)), margin=12))
        fit_within(self, parent, 960, 600)
        self.list.setCurrentRow(0)

    def _show(self, row: int) -> None:
        script = self._scripts[row]
        self._start_button.setEnabled(isinstance(script, Script))
        if isinstance(script, Refusal):
            self._about.setText(str(script))
            self._picture.clear()
            return
        about = script.say or shortened(" ".join(script.start.scenario.story.split()), _LONGEST_STORY)
        guided = " Here it starts from its set-up, and its guide is in the Help menu." if script.steps else ""
        self._about.setText(f"{about}\n{size_of(script)}{guided}".strip())
        self._picture.show_set_up(script)

    def _start(self) -> None:
        script = self._scripts[self.list.currentRow()]
        if isinstance(script, Script):
            self.accept()
            self._begin(script)


def size_of(script: Script) -> str:
    battle = as_known_to_all(script.start)
    sides = [unit.side for unit in battle.units.values()]
    forces = listed(f"{counted(sides.count(side), 'unit')} for {side}" for side in battle.sides())
    turns, period = battle.scenario.turns, script.files.game.moment(battle).period
    return f"It lasts {counted(turns, period)}, with {forces}." if turns else f"It has {forces}."
