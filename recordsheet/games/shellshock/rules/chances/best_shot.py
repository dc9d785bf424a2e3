"""The attacks that are worth comparing: a crewman's choices of round, weapons and spread."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, product
from math import prod
from statistics import fmean

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.odds import Forecaster
from recordsheet.engine.dice.requests import Answers
from recordsheet.games.shellshock.rules import fire_limits
from recordsheet.games.shellshock.rules.aim import Attack, Shot, WeaponChoice, aim
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.chances.odds import action_odds
from recordsheet.games.shellshock.rules.design import Facing, class_name
from recordsheet.games.shellshock.rules.unit import Barrel, Unit
from recordsheet.text.words import tallied

MOST_SETS = 200
MOST_BARRELS = 6_000
"""A unit with too many sets to try has only some tried, from the fullest on, up to about this many barrels in all."""
_FEWEST_SETS = 3
_MOST_SPREAD = 7
_USUAL_FACINGS: dict[Facing, int] = {"front": 3, "left": 1, "right": 1, "rear": 1}
"""How often each is fired at."""
_USUAL_RANGES = (1, 12, 24)
_MOST_TRIED_FOR_A_PRICE = 24

Salvo = tuple[WeaponChoice, ...]


def _ways(unit: Unit, alike: Sequence[Barrel], battle: Battle, *, every_count: bool) -> Iterator[Salvo]:
    """Give the ways to use weapons that are alike. A gun costs nothing to fire, so all of them always do."""
    weapon = alike[0].weapon
    bins = unit.bins_for(weapon, counted=battle.house_rules.counted_ammo)
    rounds: list[str | None] = list(dict.fromkeys(unit.bins[index].round for index in bins))
    rounds = rounds or ([None] if weapon.dsp or not weapon.ammo else [])
    is_optional = weapon.kind != "gun" or weapon.fires_as == ("indirect",) or not rounds
    beside_others = 1 if weapon.kind == "grenade launcher" else len(alike)
    counts = range(1, len(alike) + 1) if weapon.kind != "gun" and every_count else [beside_others]
    classes = [None, *weapon.fires_as[1:]]
    if is_optional:
        yield ()
    for count, ammo, fire_as in product(counts, rounds, classes):
        yield tuple(WeaponChoice(barrel=barrel.key, ammo=ammo, fire_as=fire_as) for barrel in alike[:count])


def _weapon_sets(
    unit: Unit, seat: int, battle: Battle, inches: float, shots_of: Callable[[Salvo], list[Shot]]
) -> Iterator[Salvo]:
    groups: dict[object, list[Barrel]] = {}
    for barrel in unit.barrels():
        is_in_reach = barrel.weapon.kind != "melee" or inches <= fire_limits.MELEE_REACH
        if not unit.unfit(barrel) and is_in_reach and unit.may_fire(seat, barrel.weapon):
            groups.setdefault((barrel.weapon.name, barrel.weapon.dsp), []).append(barrel)
    ways = [list(islice(_ways(unit, alike, battle, every_count=True), MOST_SETS + 1)) for alike in groups.values()]
    most = MOST_SETS
    if prod(map(len, ways)) > MOST_SETS:
        ways = [list(_ways(unit, alike, battle, every_count=False))[::-1] for alike in groups.values()]
        # With only a few sets tried, one weapon that may not fire would spoil them all.
        ways = [[way for way in each if not way or shots_of(way[:1])] or [()] for each in ways]
        most = min(MOST_SETS, max(_FEWEST_SETS, MOST_BARRELS // sum(map(len, groups.values()))))
    sets = (tuple(chain(*chosen)) for chosen in islice(product(*ways), most))
    launchers = [barrel for alike in groups.values() for barrel in alike if barrel.weapon.kind == "grenade launcher"]
    launchers_alone = tuple(WeaponChoice(barrel=barrel.key) for barrel in launchers[:2])
    yield from filter(None, dict.fromkeys([*sets, launchers_alone]))


def alternatives(battle: Battle, attack: Action) -> list[tuple[str, Attack]]:
    """List the attacks that break no limit which this one could have kept, those that use up the least first."""
    if not isinstance(attack, Attack):
        return []
    bare = attack.but(weapons=(), spread=0, spotter=None)
    unavoidable = set(fire_limits.warnings(bare, (), battle))

    def shots_of(choices: Salvo) -> list[Shot]:
        """Give no shots if they would break a limit."""
        other = bare.but(weapons=choices)
        shots = aim(other, battle)
        return shots if unavoidable.issuperset(fire_limits.warnings(other, shots, battle)) else []

    found = []
    labels: dict[WeaponChoice, str] = {}
    for choices in _weapon_sets(battle.unit(attack.unit), attack.seat, battle, attack.range, shots_of):
        if not (shots := shots_of(choices)):
            continue
        labels |= {
            choice: _label(shot, choice) for shot, choice in zip(shots, choices, strict=True) if choice not in labels
        }
        label = tallied(labels[choice] for choice in choices)
        used_up = sum(shot.weapon.used_once for shot in shots)
        spotter = attack.spotter if any(shot.weapon_class == "indirect" for shot in shots) else None
        for spread in _spreads(shots):
            words = f"{label}, spread {spread}" if spread else label
            found.append((used_up, words, bare.but(weapons=choices, spread=spread, spotter=spotter)))
    return [(words, other) for _, words, other in sorted(found, key=lambda one: one[0])]


def _label(shot: Shot, choice: WeaponChoice) -> str:
    return f"{shot.name} as {class_name(choice.fire_as)}" if choice.fire_as else str(shot.name)


def _spreads(shots: Sequence[Shot]) -> range:
    """Give the spreads that leave some pod with something to do."""
    pods = [max(shot.listed_dsp or (0,)) for shot in shots if shot.weapon.kind == "rocket pod"]
    return range(min(_MOST_SPREAD + 1, max([1, *pods])))


def harm(battle: Battle, firer: Unit, target: Unit) -> float:
    """Take the mean over the usual facings and ranges. Each crewman makes the best attack that is left to him."""
    bare = Attack(unit=firer.id, target=target.id, facing="front", range=0, weapons=())
    seats, shares = firer.armed_seats(counted=False), []
    tried = {
        (seat, inches): [each for _, each in alternatives(battle, bare.but(seat=seat, range=inches)) if not each.spread]
        for seat, inches in product(seats, _USUAL_RANGES)
    }
    for facing, inches in product(_USUAL_FACINGS, _USUAL_RANGES):
        to_finish = max(1, (target.armor(facing) or 0) + (target.design.kill_points or 0))
        fired: set[str] = set()
        total = 0.0
        for seat in seats:
            salvos = {
                attack.weapons: odds.kill + (1 - odds.kill) * min(1, odds.damage / to_finish)
                for attack in tried[seat, inches][-_MOST_TRIED_FOR_A_PRICE:]
                if fired.isdisjoint(choice.barrel for choice in attack.weapons)
                if (odds := action_odds(battle, attack.but(facing=facing), Answers()))
            }
            best, share = max(salvos.items(), key=lambda salvo: salvo[1], default=((), 0))
            fired.update(choice.barrel for choice in best)
            total += share
        shares.append(min(1, total))
    return fmean(shares, [_USUAL_FACINGS[facing] for facing in _USUAL_FACINGS for _ in _USUAL_RANGES])


FORECASTER = Forecaster(action_odds, alternatives, "to destroy", "armor and internal points", harm)
