"""Where a Shellshock battle and each of its units stand, in a few words."""

from recordsheet.engine.log.history import History
from recordsheet.engine.state.hidden import as_known_to_all
from recordsheet.games.shellshock.play.fire import FireAdvisor
from recordsheet.games.shellshock.play.move import MoveAdvisor
from recordsheet.games.shellshock.play.turn import AftermathAdvisor, InitiativeAdvisor
from recordsheet.games.shellshock.rules.battle import PHASES, Battle, Phase
from recordsheet.games.shellshock.rules.troubles import how_it_left, is_disarmed, troubles
from recordsheet.games.shellshock.rules.turn import EndTurn, GoToPhase, what_next
from recordsheet.games.shellshock.rules.unit import Unit, chit_name
from recordsheet.play.desks.badges import initials_of
from recordsheet.play.games import WITHDRAWN, Stage, UnitSummary

FORM_IN: dict[Phase, str] = {
    "initiative": InitiativeAdvisor.id,
    "movement": MoveAdvisor.id,
    "reaction": FireAdvisor.id,
    "combat": FireAdvisor.id,
    "aftermath": AftermathAdvisor.id,
}


def stage(battle: Battle) -> Stage:
    place, title = PHASES.index(battle.phase), f"Turn {battle.turn}"
    if battle.phase == "aftermath":
        return Stage(title, place, what_next(battle), "End turn", EndTurn())
    fighting = battle.phase == "combat" and not (battle.is_over or battle.surrendering) and any(battle.to_fire())
    return Stage(
        title, place, what_next(battle), "Next phase", GoToPhase(phase=PHASES[place + 1]), anyone_may_fire=fighting
    )


def waits_for(battle: Battle) -> list[str]:
    if battle.surrendering:
        return [side for side in battle.sides() if not battle.are_friends(side, battle.surrendering)]
    if battle.phase == "movement":
        movers = battle.to_move()
        return [unit.side for unit in (movers[:1] if battle.has_chits else movers)]
    return [unit.side for unit in battle.to_fire()] if battle.phase == "combat" else []


def stage_in_form(battle: Battle, form: str) -> Stage:
    """Players may skip phases or go back to one, so the form that they have open says where they are."""
    if FORM_IN[battle.phase] == form or form not in FORM_IN.values():
        return stage(battle)
    phases = [phase for phase in PHASES if FORM_IN[phase] == form]
    return stage(battle.but(phase=phases[-1]))


def likeliest_form(history: History[Battle]) -> str:
    battle = history.battle
    if battle.surrendering or battle.is_over or (battle.phase == "combat" and not any(battle.to_fire())):
        return AftermathAdvisor.id
    opens_the_game = battle.turn == 1 and (battle.from_the_top or not history.start.units)
    is_a_scenario = battle.scenario.turns > 0 or bool(battle.scenario.objectives)
    if battle.phase == "initiative" and not (
        opens_the_game or is_a_scenario or as_known_to_all(battle).due_reserves() or _has_used_chits(history)
    ):
        return FireAdvisor.id
    return FORM_IN[battle.phase]


def _has_used_chits(history: History[Battle]) -> bool:
    endings = (entry for _, entry in history.standing_backwards() if entry.action["do"] == "end turn")
    return any(effect.path == ("has_chits",) for entry in endings for effect in entry.effects)


def unit_summary(battle: Battle, unit: Unit) -> UnitSummary:
    if unit.withdrawn and not unit.fate:
        return WITHDRAWN
    if unit.is_to_come:
        due = f"Arrives from turn {unit.arrives}" if unit.arrives > battle.turn else "May arrive"
        return UnitSummary(initials_of(battle, unit), due, troubles(battle, unit), waiting=True)
    if has_left := how_it_left(battle, unit):
        return UnitSummary("×", has_left, out=True)
    chit = "" if unit.activity.chit is None else chit_name(unit.activity.chit)
    return UnitSummary(initials_of(battle, unit), _left_to_do(battle, unit), troubles(battle, unit), chit=chit)


def _left_to_do(battle: Battle, unit: Unit) -> str:
    if battle.is_over:
        return "In play"
    if battle.phase == "initiative" and not battle.has_chits:
        return "Cannot fire" if is_disarmed(battle, unit) else f"Speed {unit.speed}"
    if battle.phase == "movement":
        return f"{'Moved' if unit.activity.moved else 'To move'}, speed {unit.speed}"
    if is_disarmed(battle, unit):
        return "Cannot fire"
    return f"{battle.attacks_left(unit)} to fire" if battle.can_fire(unit) else "Done"
