"""The default turn bar, roster and forms, for a game of turns in which the sides may act in any order."""

from functools import partial
from typing import Any

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.edits import PROCEDURES
from recordsheet.engine.actions.objectives import CallTime
from recordsheet.engine.basic.game import BasicGame
from recordsheet.engine.basic.turns import BasicBattle, Concede, EndTurn
from recordsheet.engine.basic.unit import BasicUnit
from recordsheet.engine.state.score import ending_in_words
from recordsheet.play.desks.badges import initials_of
from recordsheet.play.forms.action_form import form_for
from recordsheet.play.forms.advisor import Advisor
from recordsheet.play.forms.ruling_form import RulingAdvisor
from recordsheet.play.forms.score_form import ScoreAdvisor
from recordsheet.play.forms.strike_form import design_strike_forms
from recordsheet.play.games import (
    BRING_ON,
    CALL_TIME,
    GAME_OVER,
    WITHDRAW,
    WITHDRAWN,
    GamePlay,
    Phase,
    Stage,
    UnitCommand,
    UnitSummary,
)
from recordsheet.text.errors import Refusal
from recordsheet.text.words import counted

GIVE_UP: UnitCommand[Any, Any] = UnitCommand(
    "unit", "Its side gives up", "", lambda _, unit: Concede(side=unit.side), lambda _: False
)
END_TURN: UnitCommand[Any, Any] = UnitCommand("battle", "End turn", "Ctrl+E", lambda _, __: EndTurn())
COMMANDS = (END_TURN, CALL_TIME, BRING_ON, WITHDRAW, GIVE_UP)


def default(game: BasicGame) -> GamePlay[Any, Any]:
    kinds = [each for each in game.actions if each not in {*PROCEDURES, EndTurn, CallTime, Concede}]
    kinds.sort(key=lambda kind: kind is not game.attack)
    advisors: list[type[Advisor[Any, Any]]] = [
        form_for(kind, "Ctrl+F" if kind is game.attack else "") for kind in kinds
    ]
    advisors.append(ScoreAdvisor)
    return GamePlay(
        advisors=[*advisors, RulingAdvisor, *design_strike_forms(advisors)],
        phases=(Phase("Actions", advisors[0].id),),
        stage=_stage,
        likeliest_form=lambda history: advisors[-1 if history.battle.is_over else 0].id,
        unit_summary=partial(_unit_summary, game),
        cost=lambda units: sum(unit.worth for unit in units),
        cost_name=game.worth_name.title(),
        cost_in_words=lambda cost: counted(cost, game.worth_name.removesuffix("s"), game.worth_name),
        check=partial(_check, game),
        ends_turn=(EndTurn, CallTime),
        giving_up=lambda side: Concede(side=side),
        commands=COMMANDS,
    )


def _stage(battle: BasicBattle[Any]) -> Stage:
    prompt = ending_in_words(battle) or "Play each unit's actions, and then end the turn."
    return Stage(f"Turn {battle.turn}", 0, prompt, "End turn", EndTurn())


def _unit_summary(game: BasicGame, battle: BasicBattle[Any], unit: BasicUnit) -> UnitSummary:
    if unit.is_out:
        return UnitSummary("×", "Out of action", out=True)
    if battle.has_surrendered(unit):
        return UnitSummary("×", "Surrendered", out=True)
    if unit.withdrawn:
        return WITHDRAWN
    status = "In play"
    if unit.reserve:
        status = f"Arrives from turn {unit.arrives}" if unit.arrives > battle.turn else "May arrive"
    return UnitSummary(initials_of(battle, unit), status, game.troubles(battle, unit), waiting=unit.reserve)


def _check(game: BasicGame, battle: BasicBattle[Any], action: Action) -> None:
    if battle.is_over and type(action) in game.actions and type(action) not in PROCEDURES:
        raise Refusal(GAME_OVER)
