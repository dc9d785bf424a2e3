"""Shellshock in the window."""

from PySide6.QtWidgets import QDialog, QWidget

from recordsheet.engine.edits import Edit
from recordsheet.engine.fields import shown
from recordsheet.files.library.library import Library
from recordsheet.games.shellshock.rules.battle import PHASES
from recordsheet.games.shellshock.rules.turn import EndTurn, GoToPhase, Surrender
from recordsheet.games.shellshock.ui import status
from recordsheet.games.shellshock.ui.fire_form import FireForm
from recordsheet.games.shellshock.ui.move_form import MoveForm
from recordsheet.games.shellshock.ui.turn_forms import AftermathForm, InitiativeForm
from recordsheet.ui.games import GameCommand, GameScreen


def _match_ups(parent: QWidget, library: Library, names: list[str]) -> QDialog:
    from recordsheet.games.shellshock.ui.match_ups import MatchUps  # It loads pyqtgraph.

    return MatchUps(parent, library, names)


SCREEN = GameScreen(
    forms=(InitiativeForm, MoveForm, FireForm, AftermathForm),
    phases=[(phase.title(), status.FORM_IN[phase]) for phase in PHASES],
    go_to_phase=lambda place: GoToPhase(phase=PHASES[place]),
    stage=status.stage,
    form_for=status.form_for,
    card=status.card,
    set_up={"piloting": ("Piloting", "MSRP"), "gunnery": ("Gunnery", "0"), "speed": ("Speed", "0")},
    cost=lambda units: sum(unit.ecv for unit in units),
    match_ups=_match_ups,
    cost_name="ECV",
    commands=(
        GameCommand("Battle", "Hold fire: this crewman", "F3", lambda _, __, form: form(FireForm).hold(whole=False)),
        GameCommand("Battle", "Hold fire: his whole unit", "F4", lambda _, __, form: form(FireForm).hold(whole=True)),
        GameCommand("Battle", "End turn", "Ctrl+E", lambda *_: EndTurn()),
        GameCommand("Unit", "Its side offers to surrender", "", lambda _, unit, __: Surrender(side=unit.side)),
        GameCommand(
            "Unit",
            "Rule it destroyed, or not",
            "",
            lambda _, unit, __: Edit(unit=unit.id, field="destroyed", text=shown(not unit.damage.destroyed)),
        ),
    ),
)
