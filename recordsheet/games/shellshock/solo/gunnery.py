"""Chooses the crewman, weapons, rounds, stores and spread for an attack on one facing at one range."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, product
from typing import NamedTuple

from msgspec import msgpack
from msgspec.structs import replace

from recordsheet.games.shellshock.rules import fire_limits
from recordsheet.games.shellshock.rules.aim import Attack, Shot, WeaponChoice, aim
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.design import Facing
from recordsheet.games.shellshock.rules.notation import Dsp
from recordsheet.games.shellshock.rules.unit import Activity, Barrel, Unit
from recordsheet.games.shellshock.solo.harm import Harm, Salvo, armor_of

_LEAST_SHARE = 0.002
"""A shot that does less is not worth the players' time."""
_BLANK_DSP = Dsp(5, 5, 5)
"""Its guess at a weapon whose figures the player has yet to give."""
_MOST_TRIED = 6
"""It tries no more than this many kinds of gun, numbers of stores or spreads."""
_SPREADS_FROM = 12
"""Pods that hit on less than this are not spread."""


class Option(NamedTuple):
    attack: Attack
    harm: Harm
    spent: int
    """The D, S and P, added up, of the stores that it uses."""


class _Load(NamedTuple):
    """One barrel, with one of its rounds and classes."""

    choice: WeaponChoice
    shot: Shot


Loads = tuple[_Load, ...]


class _Crewman:
    """Works out one seat's attacks. It betters one weapon at a time, since trying every set would take too long."""

    def __init__(self, battle: Battle, bare: Attack) -> None:
        self._battle, self._bare, self._unit = battle, bare, battle.unit(bare.unit)
        self._armor = armor_of(battle.unit(bare.target), bare.facing, battle.house_rules)
        self._unavoidable = set(fire_limits.warnings(bare.but(spotter=None), (), battle))

    def options(self) -> Iterator[Option]:
        """Give the guns alone, and then with more and more stores."""
        alike: dict[object, list[Barrel]] = {}
        for barrel in self._unit.barrels():
            if not self._unit.unfit(barrel) and self._unit.may_fire(self._bare.seat, barrel.weapon):
                alike.setdefault((barrel.weapon.name, barrel.weapon.dsp), []).append(barrel)
        kinds = [ways for barrels in alike.values() if (ways := self._ways(barrels))]
        guns = self._guns([ways for ways in kinds if not ways[0][0].shot.weapon.used_once])
        if guns:
            yield self._option(self._less_what_others_fire_better(guns))
        stores = [ways[0] for ways in kinds if ways[0][0].shot.weapon.used_once]
        if fire_limits.too_many_launchers([*(load.shot.weapon.kind for load in guns), None]):
            guns = guns[:1]
        stores.sort(key=lambda loads: -self._harm(guns + loads).share / len(loads))
        queue = tuple(chain(*stores))
        counts = {-(-len(queue) * step // _MOST_TRIED) for step in range(1, _MOST_TRIED + 1)}
        for count in sorted(counts | {1}) if queue else ():
            yield self._best_spread(guns + queue[:count])

    def _ways(self, barrels: Sequence[Barrel]) -> list[Loads]:
        """List the rounds and classes that these barrels may all fire with."""
        weapon, unit, counted = barrels[0].weapon, self._unit, self._battle.house_rules.counted_ammo
        bins = [unit.bins[index] for index in unit.bins_for(weapon, counted=counted)]
        ways = []
        for ammo, fire_as in product(
            dict.fromkeys(bin_.round for bin_ in bins) or [None], [None, *weapon.fires_as[1:]]
        ):
            left = sum(bin_.left or len(barrels) for bin_ in bins if bin_.round == ammo) if counted and ammo else None
            choices = tuple(WeaponChoice(barrel=each.key, ammo=ammo, fire_as=fire_as) for each in barrels[:left])
            attack = self._bare.but(weapons=choices)
            shots = aim(attack, self._battle)
            if self._unavoidable.issuperset(fire_limits.warnings(attack, shots[:1], self._battle)):
                ways.append(tuple(map(_Load, choices, map(_with_figures, shots))))
        return ways

    def _guns(self, kinds: Sequence[list[Loads]]) -> Loads:
        """Everything fires together, since the target's thresholds then count only once."""
        launchers = [load for ways in kinds for load in ways[0] if load.shot.weapon.kind == "grenade launcher"]
        launchers.sort(key=lambda load: -self._harm((load,)).share)
        others = [ways for ways in kinds if ways[0][0].shot.weapon.kind != "grenade launcher"]
        if not others:
            return tuple(launchers[:2])
        chosen = [*(ways[0] for ways in others), tuple(launchers[:1])]
        for place, ways in [each for each in enumerate(others) if len(each[1]) > 1][:_MOST_TRIED]:
            rest = tuple(chain(*chosen[:place], *chosen[place + 1 :]))
            chosen[place] = max(ways, key=lambda way: self._harm(rest + way).share)
        return max(tuple(chain(*chosen)), tuple(launchers[:2]), key=lambda loads: self._harm(loads).share)

    def _less_what_others_fire_better(self, loads: Loads) -> Loads:
        """Leave out a weapon that adds next to nothing, or that would do more with a roll of its own."""
        spare = [seat for seat in self._unit.seats_to_fire() if seat != self._bare.seat]
        for load in loads[: -_MOST_TRIED - 1 : -1]:
            rest = tuple(each for each in loads if each is not load)
            without = self._harm(rest)
            can_wait = any(self._unit.may_fire(seat, load.shot.weapon) for seat in spare)
            later = (1 - without.kill) * self._harm((load,)).share if can_wait else 0
            # A second attack is more dice for the players, so it has to be clearly better.
            if rest and self._harm(loads).share - without.share < max(0.7 * later, _LEAST_SHARE / 4):
                loads, spare = rest, spare[1:]
        return loads

    def _best_spread(self, loads: Loads) -> Option:
        pods = [load.shot for load in loads if load.shot.weapon.kind == "rocket pod"]
        most = max((max(pod.listed_dsp or (0,)) for pod in pods if pod.must_show >= _SPREADS_FROM), default=1)
        spreads = range(max(1, min(most, _MOST_TRIED)))
        return max((self._option(loads, spread) for spread in spreads), key=lambda option: option.harm.share)

    def _option(self, loads: Loads, spread: int = 0) -> Option:
        attack = self._bare.but(weapons=tuple(load.choice for load in loads), spread=spread)
        spent = sum(sum(load.shot.listed_dsp or ()) for load in loads if load.shot.weapon.used_once)
        return Option(attack, self._harm(loads, spread), spent)

    def _harm(self, loads: Loads, spread: int = 0) -> Harm:
        shots = [
            replace(shot, spread=spread) if spread and shot.weapon.kind == "rocket pod" else shot for _, shot in loads
        ]
        return self._armor.harm(Salvo.of(shots)) if shots else Harm(0, 0, 0)


def _with_figures(shot: Shot) -> Shot:
    if shot.listed_dsp is not None:
        return shot
    return replace(shot, round=None, barrel=shot.barrel._replace(weapon=shot.weapon.but(dsp=_BLANK_DSP)))


def is_unknown(target: Unit) -> bool:
    """Say whether it is a blip, or its sheet is too blank for any odds."""
    return target.masked or target.design.kill_points is None or target.design.front.armor is None


@dataclass(frozen=True)
class _Question:
    key: bytes
    battle: Battle = field(compare=False)
    bare: Attack = field(compare=False)


def options(battle: Battle, bare: Attack) -> tuple[Option, ...]:
    """Give the attacks worth making from one with no seat or weapons, those that spend the least first."""
    unit, target = battle.unit(bare.unit), battle.unit(bare.target)
    if is_unknown(target):  # It takes the target to be built like itself.
        target = unit.undamaged().but(id=target.id, side=target.side, markers=())
        battle = battle.with_unit(target)
    key = msgpack.encode((_as_it_fights(unit), _as_it_fights(target), battle.house_rules, bare))
    return _options(_Question(key, battle, bare))


def _as_it_fights(unit: Unit) -> tuple[object, ...]:
    """Leave out what no shot depends on, so that an answer can be used again."""
    activity = unit.activity
    sheet = unit.design, unit.piloting, unit.crew, unit.bins, unit.stores, unit.markers, unit.in_play
    return (
        sheet,
        unit.damage,
        unit.disabled,
        unit.spent,
        unit.marks_left,
        unit.kreigs_left,
        activity.acted,
        activity.fired,
    )


@lru_cache(maxsize=1_024)
def _options(question: _Question) -> tuple[Option, ...]:
    battle, bare = question.battle, question.bare
    unit = battle.unit(bare.unit)
    best_of_its_kind: dict[tuple[bool, ...], int] = {}
    seats = unit.armed_seats(counted=battle.house_rules.counted_ammo)
    # Where gunnery is equal, the pilot fires last.
    for seat in sorted(seats, key=lambda seat: (-unit.crewman(seat).gunnery, seat == unit.seats[0])):
        best_of_its_kind.setdefault(tuple(unit.may_fire(seat, each.weapon) for each in unit.barrels()), seat)
    found = (option for seat in best_of_its_kind.values() for option in _Crewman(battle, bare.but(seat=seat)).options())
    return tuple(sorted((each for each in found if each.harm.share >= _LEAST_SHARE), key=lambda each: each.spent))


def punch(battle: Battle, unit: Unit, target: Unit, facing: Facing, inches: float) -> float:
    """Give the share of a target that a unit's best attack would take in a turn to come."""
    if is_unknown(unit):
        unit = target.undamaged().but(id=unit.id, side=unit.side)
    rested = unit.with_losses_in_effect().but(activity=Activity())
    bare = Attack(unit=unit.id, target=target.id, facing=facing, range=inches, weapons=())
    pair = battle.but(units={unit.id: rested, target.id: target})
    return max((each.harm.share for each in options(pair, bare)), default=0)


def working_barrels(battle: Battle, unit: Unit) -> list[Barrel]:
    """List what it will still be able to fire in turns to come."""
    unit, counted = unit.with_losses_in_effect(), battle.house_rules.counted_ammo
    usable = (barrel for barrel in unit.barrels() if unit.unfit(barrel) in {"", "fired"})
    return [barrel for barrel in usable if unit.has_ammo(barrel.weapon, counted=counted)]


def is_melee(barrel: Barrel) -> bool:
    return barrel.weapon.kind == "melee" or barrel.weapon.usual_class == "physical"


def only_strikes(battle: Battle, unit: Unit) -> bool:
    """Say whether it has to touch an enemy to hurt it."""
    barrels = working_barrels(battle, unit)
    return bool(barrels) and all(map(is_melee, barrels))
