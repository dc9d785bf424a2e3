"""Where a Shellshock battle and each of its units stand, in a few words."""

from recordsheet.engine.history import History
from recordsheet.games.shellshock.rules.battle import PHASES, Battle, Phase
from recordsheet.games.shellshock.rules.design import FACINGS
from recordsheet.games.shellshock.rules.turn import EndTurn, GoToPhase, what_next
from recordsheet.games.shellshock.rules.unit import Unit, chit_name
from recordsheet.games.shellshock.ui.fire_form import FireForm
from recordsheet.games.shellshock.ui.move_form import MoveForm
from recordsheet.games.shellshock.ui.turn_forms import AftermathForm, InitiativeForm
from recordsheet.text.words import counted, initials
from recordsheet.ui.form import Form
from recordsheet.ui.games import Card, Chip, Stage

FORM_IN: dict[Phase, type[Form]] = {
    "initiative": InitiativeForm,
    "movement": MoveForm,
    "reaction": FireForm,
    "combat": FireForm,
    "aftermath": AftermathForm,
}


def stage(battle: Battle) -> Stage:
    place, title = PHASES.index(battle.phase), f"Turn {battle.turn}"
    if battle.phase == "aftermath":
        return Stage(title, place, what_next(battle), "End turn", EndTurn())
    return Stage(title, place, what_next(battle), "Next phase", GoToPhase(phase=PHASES[place + 1]))


def form_for(history: History[Battle]) -> type[Form]:
    battle: Battle = history.battle
    if battle.surrendering or battle.ending or (battle.phase == "combat" and not any(battle.to_fire())):
        return AftermathForm
    if battle.phase == "initiative" and not _drew_chits_last_turn(history):
        return FireForm
    return FORM_IN[battle.phase]


def _drew_chits_last_turn(history: History[Battle]) -> bool:
    for position in range(len(history) - 1, -1, -1):
        if history[position].action["do"] == "end turn" and history[position].effects:
            return any(effect.path == ("has_chits",) for effect in history[position].effects)
    return False


def card(battle: Battle, unit: Unit) -> Card:
    lost = len(unit.lost_items())
    condition = f"armor {'/'.join(str(unit.armor(facing) or 0) for facing in FACINGS)}"
    condition += f" · {counted(lost, 'item')} lost" if lost else ""
    badge = initials(unit.name) if unit.activity.chit is None else chit_name(unit.activity.chit)
    if not unit.in_play:
        return Card("×", unit.fate.capitalize(), 0, condition, out=True)
    return Card(badge, _status(battle, unit), unit.strength, condition, chips=_chips(battle, unit))


def _status(battle: Battle, unit: Unit) -> str:
    if battle.ending:
        status = "In play"
    elif battle.phase == "movement":
        status = f"{'Moved' if unit.activity.moved else 'To move'}, speed {unit.speed}"
    else:
        status = f"{len(unit.seats_to_fire())} to fire" if unit.can_fire else "Has fired"
    return f"Doomed · {status.lower()}" if unit.damage.destroyed else status


def _chips(battle: Battle, unit: Unit) -> list[Chip]:
    if battle.phase == "movement" and not battle.house_rules.phased_combat:
        return [Chip("M", "move it", MoveForm, "mover", ready=not unit.activity.moved)]
    free = unit.seats_to_fire()
    seats = list(enumerate(unit.design.crew))[:3]
    crew = [Chip(name[0].upper(), f"the {name} fires", FireForm, "firer", seat, seat in free) for seat, name in seats]
    return [*crew, Chip("T", "make it the target", FireForm, "target")]
