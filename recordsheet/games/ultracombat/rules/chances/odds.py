"""The exact odds of a test or a volley.

Every rule comes from the modules that play it; this one weighs the dice.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from recordsheet.engine.actions.blanks import need
from recordsheet.engine.actions.odds import Odds
from recordsheet.engine.dice.requests import Answers
from recordsheet.games.ultracombat.rules import aim, vehicles
from recordsheet.games.ultracombat.rules.activation import Done, Pick
from recordsheet.games.ultracombat.rules.aim import Attack, Shot
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.d20 import BEST, SIDES, passes
from recordsheet.games.ultracombat.rules.element import KNOCKED_OUT, VEHICLE_DAMAGE, Element, Vehicle, VehicleDamage
from recordsheet.games.ultracombat.rules.fields.element_fields import field
from recordsheet.games.ultracombat.rules.infantry import INEFFECTIVE, PINNED, SAVE_NUMBER, status_for
from recordsheet.games.ultracombat.rules.morale import morale_needed, must_test
from recordsheet.games.ultracombat.rules.spotting import Spot, spot_needed

_FACES = range(1, SIDES + 1)


def _chance(happens: Callable[[int], bool]) -> float:
    return sum(map(happens, _FACES)) / SIDES


def of_passing(number: int) -> float:
    return _chance(lambda face: passes(face, number))


def action_odds(battle: Battle, action: object, answers: Answers) -> Odds | None:
    if isinstance(action, Attack):
        return _attack(battle, action, answers)
    if isinstance(action, Spot):
        return Odds([("to spot", of_passing(spot_needed(action, battle).number))])
    keys: tuple[int, ...] = ()
    if isinstance(action, Pick):
        keys = action.units
    elif isinstance(action, Done):
        keys = battle.picked[:1]
    testing = [
        member
        for key in keys
        if key in battle.units
        for member in battle.fire_team_of(battle.unit(key))
        if must_test(member, battle)
    ]
    chances = [(f"morale: {element.name}", of_passing(morale_needed(element).number)) for element in testing]
    return Odds(chances[:3], details=chances[3:], details_title="Also") if chances else None


def _attack(battle: Battle, attack: Attack, answers: Answers) -> Odds | None:
    element, target = battle.unit(attack.unit), battle.unit(attack.target)
    shots, each = aim.shots(attack, element), of_passing(aim.hit_needed(attack, battle).number)
    if not shots:
        return None
    hit = 1 - (1 - each) ** len(shots)
    if target.vehicle is None:
        return on_infantry(target, shots, each, hit, save_first=battle.house_rules.save_first)
    if target.condition.vehicle in KNOCKED_OUT:
        return on_vehicle(target, [], hit)
    if any(shot.weapon.penetration is not None for shot in shots):
        need(field, battle, target.id, "vehicle.armor")
    return on_vehicle(target, [one_hit(target.vehicle, shot, answers, each) for shot in shots], hit)


def on_infantry(target: Element, shots: Sequence[Shot], each: float, hit: float, *, save_first: bool) -> Odds:
    # Whether the save comes before or after the status roll, a casualty takes one failed save and one bad roll.
    unsaved, sure = 1 - of_passing(SAVE_NUMBER) if target.body_armor else 1, _chance(lambda face: face == BEST)
    counts, unpinned = np.ones(1), 1.0
    for shot in shots:
        statuses = [status_for(face + shot.weapon.status_bonus) for face in _FACES]
        down, pins = statuses.count(INEFFECTIVE) / SIDES, statuses.count(PINNED) / SIDES
        falls = sure + (each - sure) * down * unsaved
        counts = np.convolve(counts, [1 - falls, falls])
        # A casualty pins the rest, and a save stops a mere pin only where it comes first.
        unpinned *= 1 - falls - (each - sure) * pins * (unsaved if save_first else 1)
    most = 0 if target.condition.status == "eliminated" else len(target.standing)
    chances = np.bincount(np.minimum(np.arange(len(counts)), most), counts).tolist()
    kill, wiped_out = 1 - chances[0], chances[most] if 0 < most < len(chances) else 0.0
    foremost = [("to pin", 1 - unpinned if most else 0.0), ("for a casualty", kill)]
    return Odds(
        headlines=[("to hit", hit), *foremost, ("to wipe it out", wiped_out)],
        foremost=foremost,
        hit=hit,
        kill=kill,
        damage=sum(count * chance for count, chance in enumerate(chances)),
        bars=[(str(count), chance) for count, chance in enumerate(chances)],
        bars_title="Figures lost",
        json={"hit": hit, "casualties": {str(count): chance for count, chance in enumerate(chances)}},
    )


def one_hit(vehicle: Vehicle, shot: Shot, answers: Answers, each: float) -> dict[VehicleDamage, float]:
    results: dict[VehicleDamage, float] = defaultdict(float)
    if (penetration := shot.weapon.penetration) is not None:
        armor = vehicles.armor_at(vehicle, turret=bool(answers.values.get(f"location:{shot.key}")))
        save = vehicles.save_needed(armor, penetration)
        through = each * (1 - of_passing(save.number) if save else 1)
        bonus = sum(value for _, value in vehicles.damage_terms(vehicle, armor, penetration))
        for face in _FACES:
            results[vehicles.result_for(face + bonus)] += through / SIDES
    return {**results, "ready": 1 - sum(results.values())}


_BAR_LABELS: dict[VehicleDamage, str] = {
    "ready": "none",
    "spalling": "spalling",
    "mobility kill": "mobility",
    "mission kill": "mission",
    "catastrophic kill": "catastr.",
}


def on_vehicle(target: Element, hits: Sequence[dict[VehicleDamage, float]], hit: float) -> Odds:
    worst: dict[VehicleDamage, float] = {"ready": 1.0}
    for results in hits:
        after = dict.fromkeys(VEHICLE_DAMAGE, 0.0)
        for so_far, chance in worst.items():
            for damage, share in ({so_far: 1.0} if so_far in KNOCKED_OUT else results).items():
                after[vehicles.worse(so_far, damage)] += chance * share
        worst = after
    before = target.condition.vehicle
    ends = [(vehicles.worse(before, damage), chance) for damage, chance in worst.items()]
    kill = min(1.0, sum(chance for damage, chance in ends if damage in KNOCKED_OUT))
    return Odds(
        headlines=[("to hit", hit), ("to damage", 1 - worst["ready"]), ("to knock it out", kill)],
        hit=hit,
        kill=kill,
        damage=sum((VEHICLE_DAMAGE.index(damage) - VEHICLE_DAMAGE.index(before)) * chance for damage, chance in ends),
        bars=[(_BAR_LABELS[damage], chance) for damage, chance in worst.items()],
        bars_title="Worst result",
        json={"hit": hit, "kill": kill},
    )
