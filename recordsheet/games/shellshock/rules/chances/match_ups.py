"""One design's chance to destroy another, by range."""

from recordsheet.engine.dice.requests import Answers
from recordsheet.games.shellshock.rules import fire_limits
from recordsheet.games.shellshock.rules.aim import INCHES_PER_POINT, Attack
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.chances.odds import action_odds
from recordsheet.games.shellshock.rules.design import Design, Facing
from recordsheet.games.shellshock.rules.unit import Unit

MATCH_UP_RANGES = range(0, 7 * INCHES_PER_POINT, INCHES_PER_POINT)


def match_up(firer: Design, target: Design, facing: Facing, gunnery: int) -> dict[str, list[float]]:
    """Give the chance that one fresh crewman's guns destroy a fresh target, for each round, at each of the ranges."""
    unit = Unit.fresh(1, firer.name, "One", firer)
    unit = unit.but(crew=tuple(crewman.but(gunnery=gunnery) for crewman in unit.crew))
    battle = Battle().with_units([unit, Unit.fresh(2, target.name, "Other", target)])
    lines = {}
    for name in firer.round_names() or [""]:
        loaded = battle.with_unit(unit.but(bins=tuple(bin_.but(round=name) for bin_ in unit.bins)))
        lines[name or "All guns"] = [_kill_chance(loaded, facing, inches) for inches in MATCH_UP_RANGES]
    return lines


def _kill_chance(battle: Battle, facing: Facing, inches: int) -> float:
    """Give the best chance among the seats. Those with no weapon of their own are all alike."""
    unit = battle.unit(1)
    seats = {unit.seat_of(weapon) or unit.seats[0] for weapon in unit.design.weapons}
    return max((_seat_kill_chance(battle, seat, facing, inches) for seat in seats), default=0)


def _seat_kill_chance(battle: Battle, seat: int, facing: Facing, inches: int) -> float:
    unit = battle.unit(1)
    choices = fire_limits.usual_weapons(unit, seat, battle.house_rules, inches)
    choices = tuple(choice for choice in choices if not inches or unit.barrel(choice.barrel).weapon.kind != "melee")
    if not choices:
        return 0
    attack = Attack(unit=1, seat=seat, target=2, facing=facing, range=inches, weapons=choices)
    odds = action_odds(battle, attack, Answers())
    return odds.kill if odds else 0
