"""Where a Shellshock battle and each of its units stand, in a few words."""

from recordsheet.engine.history import History
from recordsheet.games.shellshock.play.fire import FireAdvisor
from recordsheet.games.shellshock.play.move import MoveAdvisor
from recordsheet.games.shellshock.play.turn import AftermathAdvisor, InitiativeAdvisor
from recordsheet.games.shellshock.rules.battle import PHASES, Battle, Phase
from recordsheet.games.shellshock.rules.design import FACINGS
from recordsheet.games.shellshock.rules.turn import EndTurn, GoToPhase, what_next
from recordsheet.games.shellshock.rules.unit import Unit, chit_name
from recordsheet.play.games import Chip, Glance, Stage
from recordsheet.text.words import counted, initials

FORM_IN: dict[Phase, str] = {
    "initiative": InitiativeAdvisor.title,
    "movement": MoveAdvisor.title,
    "reaction": FireAdvisor.title,
    "combat": FireAdvisor.title,
    "aftermath": AftermathAdvisor.title,
}
_MOST_CREW_CHIPS = 3


def stage(battle: Battle) -> Stage:
    place, title = PHASES.index(battle.phase), f"Turn {battle.turn}"
    if battle.phase == "aftermath":
        return Stage(title, place, what_next(battle), "End turn", EndTurn())
    return Stage(title, place, what_next(battle), "Next phase", GoToPhase(phase=PHASES[place + 1]))


def likeliest_form(history: History[Battle]) -> str:
    battle = history.battle
    if battle.surrendering or battle.ending or (battle.phase == "combat" and not any(battle.to_fire())):
        return AftermathAdvisor.title
    if battle.phase == "initiative" and not _drew_chits_last_turn(history):
        return FireAdvisor.title
    return FORM_IN[battle.phase]


def _drew_chits_last_turn(history: History[Battle]) -> bool:
    for _, entry in history.standing_backwards():
        if entry.action["do"] == "end turn":
            return any(effect.path == ("has_chits",) for effect in entry.effects)
    return False


def glance(battle: Battle, unit: Unit) -> Glance:
    condition = f"armor {'/'.join(str(unit.armor(facing) or 0) for facing in FACINGS)}"
    if lost := unit.lost_items():
        condition += f" · {counted(len(lost), 'item')} lost"
    if not unit.in_play:
        return Glance("×", unit.fate.capitalize(), 0, condition, out=True)
    badge = initials(unit.name) if unit.activity.chit is None else chit_name(unit.activity.chit)
    return Glance(badge, _status(battle, unit), unit.strength, condition, chips=_chips(battle, unit))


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
        return [Chip("M", "move it", MoveAdvisor.title, "mover", ready=not unit.activity.moved)]
    free = unit.seats_to_fire()
    chips = []
    for seat, name in enumerate(unit.design.crew[:_MOST_CREW_CHIPS]):
        chips.append(Chip(name[0].upper(), f"the {name} fires", FireAdvisor.title, "firer", seat, seat in free))
    return [*chips, Chip("T", "make it the target", FireAdvisor.title, "target")]
