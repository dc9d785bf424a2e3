"""Play solo: offers a scenario or a saved force, a side and a temper, and then begins."""

from collections.abc import Callable
from random import Random

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from recordsheet.engine.log.history import History
from recordsheet.engine.state.battle import Unit
from recordsheet.files.library.library import Library
from recordsheet.files.library.matching_force import price_of
from recordsheet.files.scripts import forces
from recordsheet.files.scripts.opening import built_in_scenarios
from recordsheet.files.scripts.script import Script
from recordsheet.play.preparing import solo
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital, shortened, some
from recordsheet.ui.library.scenarios_dialog import Diagram, size_of
from recordsheet.ui.solo.tempers import TemperChoice
from recordsheet.ui.widgets.controls import Button, Label, Options, TickBox, captioned
from recordsheet.ui.widgets.dialogs import fit_within
from recordsheet.ui.widgets.layouts import STRETCH, across, down, holding
from recordsheet.ui.widgets.sorting import in_order

_DIAGRAM_HEIGHT = 280
_MOST_NAMED = 12
_OWN_FORCE = "To fight with a force of your own, build it with File ▸ New force and save it. It is then listed here."


class PlaySoloDialog(QDialog):
    def __init__(self, parent: QWidget, library: Library, rng: Random, begin: Callable[[History, str], object]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Play solo")
        self._library, self._rng, self._begin = library, rng, begin
        saved = forces.saved(library, "forces", "scenarios").values()
        own = [each for each in saved if isinstance(each, Script) and each.start.units]
        self._scripts = [*built_in_scenarios(), *in_order(own, lambda script: script.title)]
        self._enemy: tuple[Unit, ...] = ()
        self.list = QListWidget()
        self.list.setAccessibleName("Scenarios and forces")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.ensurePolished()  # Or its rows are measured without the theme's padding, and overlap.
        self.list.addItems([_listed(script) for script in self._scripts])
        self._about, self._diagram = Label(wrap=True), Diagram(_DIAGRAM_HEIGHT)
        self._side: Options[str] = Options("Your side")
        self._temper, self._hides = TemperChoice(), TickBox("Keep part of the enemy hidden")
        self._for_a_scenario = captioned(self._side)
        self._for_a_force = holding(across(self._hides, Button("Pick another enemy", self._show), STRETCH))
        self._start = Button("Start", self._start_it, look="primary")
        self._start.setDefault(True)
        unread = [f"Cannot be read: {each}" for each in saved if isinstance(each, Refusal)]
        note = Label("\n".join(unread[:2]) or _OWN_FORCE, tone="bad" if unread else "soft", size=12, wrap=True)
        right = down(self._about, (self._diagram, 1), self._for_a_scenario, self._for_a_force, self._temper)
        choice = across((down((self.list, 1), note), 2), (right, 3), gap=12)
        self.setLayout(down((choice, 1), across(STRETCH, self._start, Button("Cancel", self.reject)), margin=12))
        fit_within(self, parent, 960, 620)
        self.list.currentRowChanged.connect(self._show)
        self._hides.toggled.connect(self._show)
        self.list.setCurrentRow(0)

    @property
    def _script(self) -> Script:
        return self._scripts[self.list.currentRow()]

    def _show(self) -> None:
        script = self._script
        self._diagram.show_set_up(script)
        self._for_a_force.setVisible(_is_a_force(script))
        self._for_a_scenario.setVisible(not _is_a_force(script))
        self._side.offer({side: shortened(side, 60) for side in script.start.sides()})
        try:
            about = self._pick_an_enemy(script) if _is_a_force(script) else f"{script.say}\n{size_of(script)}".strip()
        except Refusal as refusal:
            self._about.say(capital(str(refusal)), "bad")
            self._start.setEnabled(False)
        else:
            self._about.say(about, "")
            self._start.setEnabled(True)

    def _pick_an_enemy(self, script: Script) -> str:
        self._enemy = solo.enemy_for(script, self._library, self._rng, hides=self._hides.isChecked())
        files, own = script.files, list(script.start.units.values())
        measure, seen = files.game.between_battles.measure, [unit for unit in self._enemy if not unit.is_hidden]
        if len(seen) < len(self._enemy):
            rest = "\nThe rest is hidden, and will come on from its edge."
        else:
            rest = "\nIt is too small to hide a part." if self._hides.isChecked() else ""
        return (
            f"Your force, at {price_of(files, own):,} {measure}: {some([unit.name for unit in own], _MOST_NAMED)}.\n\n"
            f"The enemy, at {price_of(files, self._enemy):,} {measure}: "
            f"{some([unit.name for unit in seen], _MOST_NAMED)}.{rest}"
        )

    def _start_it(self) -> None:
        script, temper = self._script, self._temper.value()
        try:
            if _is_a_force(script):
                history = solo.force_against_recordsheet(script, self._enemy, temper)
            else:
                history = solo.scenario_against_recordsheet(script, self._side.value(), temper)
        except Refusal as refusal:
            self._about.say(capital(str(refusal)), "bad")
            return
        self.accept()
        self._begin(history, f"{script.title} against Recordsheet" if _is_a_force(script) else script.title)


def _is_a_force(script: Script) -> bool:
    return len(script.start.sides()) == 1


def _listed(script: Script) -> str:
    return f"{script.title} · {script.files.game.title}{' force' if _is_a_force(script) else ''}"
