"""Shellshock at the table."""

from recordsheet.engine.actions.edits import Edit
from recordsheet.engine.actions.objectives import CallTime
from recordsheet.engine.state.fields import shown
from recordsheet.games.shellshock.play import status
from recordsheet.games.shellshock.play.fire import HOLD_ALL, HOLD_FIRE, FireAdvisor
from recordsheet.games.shellshock.play.move import MoveAdvisor
from recordsheet.games.shellshock.play.strike import OffTableAdvisor
from recordsheet.games.shellshock.play.turn import AftermathAdvisor, InitiativeAdvisor, check, sides_for
from recordsheet.games.shellshock.rules.battle import PHASES, Battle
from recordsheet.games.shellshock.rules.oddities import empty_hardpoints
from recordsheet.games.shellshock.rules.turn import EndTurn, GoToPhase, Surrender
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.play.forms.ruling_form import RulingAdvisor
from recordsheet.play.forms.score_form import ScoreAdvisor
from recordsheet.play.games import BRING_ON, CALL_TIME, WITHDRAW, FormCommand, GamePlay, Phase, UnitCommand


def _destroyed_or_not(_: Battle, unit: Unit) -> Edit:
    return Edit(unit=unit.id, field="destroyed", text=shown(not unit.damage.destroyed))


PLAY: GamePlay[Battle, Unit] = GamePlay(
    advisors=(
        InitiativeAdvisor,
        MoveAdvisor,
        FireAdvisor,
        AftermathAdvisor,
        ScoreAdvisor,
        RulingAdvisor,
        OffTableAdvisor,
    ),
    phases=[Phase(phase.title(), status.FORM_IN[phase], GoToPhase(phase=phase)) for phase in PHASES],
    stage=status.stage,
    stage_in_form=status.stage_in_form,
    sides_for=sides_for,
    waits_for=status.waits_for,
    likeliest_form=status.likeliest_form,
    unit_summary=status.unit_summary,
    cost=lambda units: sum(unit.ecv for unit in units),
    cost_name="ECV",
    check=check,
    ends_turn=(EndTurn, CallTime),
    unready=empty_hardpoints,
    commands=(
        FormCommand("battle", "Hold fire: this crewman", "F3", FireAdvisor.id, HOLD_FIRE),
        FormCommand("battle", "Hold fire: his whole unit", "F4", FireAdvisor.id, HOLD_ALL),
        UnitCommand("battle", "End turn", "Ctrl+E", lambda _, __: EndTurn()),
        CALL_TIME,
        BRING_ON,
        WITHDRAW,
        UnitCommand(
            "unit", "Its side offers to surrender", "", lambda _, unit: Surrender(side=unit.side), lambda _: False
        ),
        UnitCommand("unit", "Rule it destroyed, or not", "", _destroyed_or_not),
    ),
    giving_up=lambda side: Surrender(side=side),
    set_up={"piloting": ("Piloting", "MSRP"), "gunnery": ("Gunnery", "0"), "speed": ("Speed", "0")},
)
