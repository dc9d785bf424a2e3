"""Shellshock as the engine sees it."""

from recordsheet.engine.actions import edits, objectives
from recordsheet.engine.actions.odds import Forecaster
from recordsheet.engine.actions.withdrawal import Withdraw
from recordsheet.engine.game import Game
from recordsheet.games.shellshock.rules import attack, campaign, initiative, movement, oddities, options, turn
from recordsheet.games.shellshock.rules.aim import Attack, OffTableStrike
from recordsheet.games.shellshock.rules.battle import Battle, moment
from recordsheet.games.shellshock.rules.fields import unit_fields
from recordsheet.games.shellshock.rules.troubles import troubles


def _forecaster() -> Forecaster[Battle]:
    # The odds need numpy, which is slow to import.
    from recordsheet.games.shellshock.rules.chances.best_shot import FORECASTER

    return FORECASTER


SHELLSHOCK = Game(
    key="shellshock",
    title="Shellshock",
    rules=2,
    battle_type=Battle,
    attack=Attack,
    actions={
        objectives.CallTime: objectives.calling_time(turn.end_turn),
        objectives.Arrive: initiative.arrive,
        Attack: attack.resolve,
        OffTableStrike: attack.strike,
        attack.HoldFire: attack.hold_fire,
        initiative.Initiative: initiative.draw_chits,
        movement.Move: movement.play_move,
        edits.AddUnits: turn.add,
        turn.EndTurn: turn.end_turn,
        turn.GoToPhase: turn.go_to_phase,
        turn.Surrender: turn.surrender,
        Withdraw: turn.withdraw,
    },
    plus_makes="harder",
    own_field=unit_fields.field,
    after_edit=unit_fields.after_edit,
    troubles=troubles,
    summary=unit_fields.summary,
    oddities=oddities.oddities,
    between_battles=campaign.Campaigning(),
    worth_name="ECV",
    moment=moment,
    forecaster=_forecaster,
    house_rules=options.HOUSE_RULES,
    assumptions=options.ASSUMPTIONS,
)
