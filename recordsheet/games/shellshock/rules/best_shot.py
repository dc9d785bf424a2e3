"""The attacks that are worth comparing: a crewman's choices of round, weapons and spread."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from math import prod

from recordsheet.engine.odds import Forecaster
from recordsheet.games.shellshock.rules import fire_limits
from recordsheet.games.shellshock.rules.aim import Attack, WeaponChoice, aim
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.design import class_name
from recordsheet.games.shellshock.rules.odds import action_odds
from recordsheet.games.shellshock.rules.unit import Barrel, Unit
from recordsheet.text.words import tallied

MOST_SETS = 200


def _ways(unit: Unit, alike: Sequence[Barrel], battle: Battle, *, every_count: bool) -> list[tuple[WeaponChoice, ...]]:
    """The ways to use weapons that are alike. A gun costs nothing to fire, so all of them always do."""
    weapon = alike[0].weapon
    bins = unit.bins_for(weapon, counted=battle.house_rules.counted_ammo)
    rounds: list[str | None] = list(dict.fromkeys(unit.bins[index].round for index in bins))
    rounds = rounds or ([None] if weapon.dsp or not weapon.ammo else [])
    is_optional = weapon.kind != "gun" or weapon.fires_as == ("indirect",) or not rounds
    counts = range(1, len(alike) + 1) if weapon.kind != "gun" and every_count else [len(alike)]
    classes = [None, *weapon.fires_as[1:]]
    ways = [
        tuple(WeaponChoice(barrel=barrel.key, ammo=ammo, fire_as=fire_as) for barrel in alike[:count])
        for count in counts
        for ammo, fire_as in product(rounds, classes)
    ]
    return [(), *ways] if is_optional else ways


def _weapon_sets(unit: Unit, battle: Battle, inches: float) -> Iterator[tuple[WeaponChoice, ...]]:
    groups: dict[object, list[Barrel]] = {}
    for barrel in unit.barrels():
        if not unit.unfit(barrel) and (barrel.weapon.kind != "melee" or inches == 0):
            groups.setdefault((barrel.weapon.name, barrel.weapon.dsp), []).append(barrel)
    ways = [_ways(unit, alike, battle, every_count=True) for alike in groups.values()]
    if prod(map(len, ways)) > MOST_SETS:
        ways = [_ways(unit, alike, battle, every_count=False)[::-1] for alike in groups.values()]
    sets = (sum(chosen, ()) for chosen in islice(product(*ways), MOST_SETS))
    launchers = [barrel for alike in groups.values() for barrel in alike if barrel.weapon.kind == "grenade launcher"]
    yield from filter(None, dict.fromkeys([*sets, tuple(WeaponChoice(barrel=barrel.key) for barrel in launchers[:2])]))


def alternatives(battle: Battle, attack: Attack) -> list[tuple[str, Attack]]:
    """Only those that break no limit which the attack itself could have kept."""
    unit, found = battle.unit(attack.unit), []
    bare = attack.but(weapons=(), spread=0, spotter=None)
    unavoidable = set(fire_limits.warnings(bare, (), battle))
    for picks in _weapon_sets(unit, battle, attack.range):
        other = bare.but(weapons=picks)
        shots = aim(other, battle)
        if set(fire_limits.warnings(other, shots, battle)) <= unavoidable:
            pods = [max(shot.listed_dsp or (0,)) for shot in shots if shot.weapon.kind == "rocket pod"]
            named = zip(shots, picks, strict=True)
            label = tallied(
                f"{shot.name} as {class_name(pick.fire_as)}" if pick.fire_as else shot.name for shot, pick in named
            )
            spotter = attack.spotter if any(shot.weapon_class == "indirect" for shot in shots) else None
            for spread in range(min(8, max([1, *pods]))):
                words = f"{label}, spread {spread}" if spread else label
                found.append(
                    (sum(shot.weapon.used_once for shot in shots), words, other.but(spread=spread, spotter=spotter))
                )
    return [(words, other) for _, words, other in sorted(found, key=lambda one: one[0])]


FORECASTER = Forecaster(action_odds, alternatives, "to destroy", "armor and internal points")
