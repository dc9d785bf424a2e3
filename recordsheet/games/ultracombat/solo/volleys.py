"""Lists the attacks that an element can pay for, and weighs each by its exact odds.

A suppression marker counts for the activations that it is likely to cost the target, so it often outweighs a hit.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from recordsheet.engine.dice.requests import Answers
from recordsheet.engine.log.solo_notes import Sighting
from recordsheet.games.ultracombat.rules import aim
from recordsheet.games.ultracombat.rules.aim import Attack, FireModifier
from recordsheet.games.ultracombat.rules.battle import HouseRules
from recordsheet.games.ultracombat.rules.chances import odds
from recordsheet.games.ultracombat.rules.chances.best_shot import weapon_sets
from recordsheet.games.ultracombat.rules.d20 import WORST
from recordsheet.games.ultracombat.rules.element import Activity, Condition, Element, Figure, Vehicle, Weapon
from recordsheet.games.ultracombat.rules.morale import (
    PER_CASUALTY,
    PER_SUPPRESSION,
    SURRENDER_INCHES,
    morale_needed,
    will_test,
)
from recordsheet.games.ultracombat.rules.vehicles import save_needed
from recordsheet.games.ultracombat.solo import menace
from recordsheet.games.ultracombat.solo.menace import Situation
from recordsheet.solo.advice import Shot

COVER: FireModifier = "cover"
GROUNDED: FireModifier = "gone to ground"
CONTACT, NEAR = 1, SURRENDER_INCHES
"""It fights hand to hand within the first, and throws grenades within the second. The booklet gives neither reach."""
_MOST_AIM = 4
_USUAL_ARMOR = 4
"""Its guess at armor that nobody has typed yet."""
_BLOOD = 0.45
"""The share of an element's worth that lies in its figures, whatever they can do."""


class Volley(NamedTuple):
    keys: tuple[str, ...]
    """There are none in melee."""
    dice: tuple[Weapon, ...]
    ap: int
    markers: int


class Weighed(NamedTuple):
    shot: Shot
    ap: int
    dice: int


class _Chances(NamedTuple):
    hit: float
    unpinned: float
    casualties: tuple[float, ...]


def can_hurt(weapon: Weapon, target: Element) -> bool:
    """Against armor, a weapon that gets through only when the save is a 20 does not count."""
    if target.vehicle is None:
        return True
    if weapon.penetration is None:
        return False
    save = save_needed(_armored(target.vehicle).armor or 0, weapon.penetration)
    return save is None or save.number < WORST - 1


def _armored(vehicle: Vehicle) -> Vehicle:
    return vehicle.but(armor=_USUAL_ARMOR) if vehicle.armor is None else vehicle


def volleys(element: Element, target: Element, rules: HouseRules, inches: float | None = None) -> tuple[Volley, ...]:
    """List what it could fire at this target with any number of AP, the cheapest first."""
    done = Activity(attacks=min(1, element.activity.attacks), grenades=min(1, element.activity.grenades))
    kit = menace.kit_of(element).but(activity=done)
    reach = next((band for band in (CONTACT, NEAR) if inches is not None and inches <= band), None)
    return _volleys(kit, target.vehicle, rules, reach)


@lru_cache(maxsize=1_024)
def _volleys(kit: Element, vehicle: Vehicle | None, rules: HouseRules, reach: int | None) -> tuple[Volley, ...]:
    target = Element(id=1, name="", side="", vehicle=vehicle)
    grenades = tuple(barrel.key for barrel in kit.barrels() if barrel.weapon.grenade) if reach else ()
    blank = Attack(unit=0, target=1)
    attacks = [blank.but(melee=True)] if reach == CONTACT and kit.figures and vehicle is None else []
    for barrels in weapon_sets(kit, blank.but(weapons=grenades)):
        useful = [barrel for barrel in barrels if can_hurt(barrel.weapon, target)]
        attacks += [blank.but(weapons=tuple(barrel.key for barrel in useful))] if useful else []
    found: dict[tuple[Weapon, ...], Volley] = {}
    for attack in attacks:
        dice = tuple(sorted((shot.weapon for shot in aim.shots(attack, kit)), key=lambda weapon: weapon.id))
        markers = sum(barrel.weapon.suppression for barrel in aim.fired(attack, kit))
        found.setdefault(dice, Volley(attack.weapons, dice, aim.cost(attack, kit, rules), markers))
    return tuple(sorted(found.values(), key=lambda volley: volley.ap))


def weighed(situation: Situation, element: Element, sighting: Sighting, ap: int) -> Iterator[Weighed]:
    """Give each attack that costs no more than this, with each amount of aim that helps."""
    battle = situation.battle
    target = menace.taken_for(battle.units[sighting.target])
    known = aim.known_modifiers(target)
    modifiers = tuple(name for name in aim.MODIFIERS if sighting.details.get(name, name in known))
    plain = Attack(unit=element.id, target=target.id, modifiers=modifiers)
    firing = aim.hit_needed(plain, battle).number
    scales = _Scales(situation, target, is_near=sighting.inches is not None and sighting.inches <= NEAR)
    for volley in volleys(element, target, battle.house_rules, sighting.inches):
        attack = plain.but(weapons=volley.keys, melee=not volley.keys)
        needed = aim.hit_needed(attack, battle).number if attack.melee else firing
        for extra in range(min(_MOST_AIM, ap - volley.ap) + 1):
            number = needed + aim.PER_AIM * extra
            yield Weighed(scales.shot(attack.but(aim=extra), volley, number), volley.ap + extra, len(volley.dice))
            if number >= WORST - 1:
                break


class _Scales:
    """Weighs what volleys would do to one target."""

    def __init__(self, situation: Situation, target: Element, *, is_near: bool) -> None:
        self._is_near = is_near
        self._battle, self._target = situation.battle, target
        self._worth = menace.worth(target)
        self._firepower = menace.firepower(target, against_vehicles=menace.has_vehicles(situation)) / self._worth
        self._ready = menace.readiness(target, self._battle)
        self._morale = morale_needed(target).number
        tests = will_test(target, self._battle.house_rules)
        self._fails_anyway = tests * (1 - odds.of_passing(self._morale))
        self._figures = len(target.standing)

    def shot(self, attack: Attack, volley: Volley, number: int) -> Shot:
        if self._target.vehicle:
            return self._at_vehicle(attack, volley, number, self._target.vehicle)
        rules, figures = self._battle.house_rules, max(1, self._figures)
        chances = _on_figures(volley.dice, number, figures, self._target.body_armor, rules.save_first)
        left = chances.unpinned * self._ready_after(volley.markers, 0, pinned=False)
        for fallen, chance in enumerate(chances.casualties[:figures]):
            pinned = chance - chances.unpinned if fallen == 0 else chance
            left += pinned * (1 - fallen / figures / 2) * self._ready_after(volley.markers, fallen, pinned=True)
        blood = sum(fallen * chance for fallen, chance in enumerate(chances.casualties)) / self._worth
        if self._is_near:  # It surrenders if it fails the test that this brings on.
            tests = 1 if volley.markers else 1 - chances.unpinned
            fails = tests * (1 - odds.of_passing(self._morale + PER_SUPPRESSION * volley.markers))
            blood += max(0, fails - self._fails_anyway) * (self._figures / self._worth - blood)
        harm = _BLOOD * blood + self._firepower * max(0, self._ready - left)
        return Shot(action=attack, hit=chances.hit, kill=sum(chances.casualties[figures:]), harm=harm)

    def _ready_after(self, markers: int, fallen: int, *, pinned: bool) -> float:
        if not (markers or pinned):
            return self._ready
        waits = not self._target.activity.activated and not self._battle.house_rules.pinned_tests_at_once
        loses_one = waits and (pinned or self._battle.loses_activation(self._target))
        morale = self._morale + PER_SUPPRESSION * markers + PER_CASUALTY * fallen
        return menace.share_of_activations(morale, loses_one=loses_one)

    def _at_vehicle(self, attack: Attack, volley: Volley, number: int, vehicle: Vehicle) -> Shot:
        hit, kill, steps = _on_armor(volley.dice, number, _armored(vehicle), self._target.condition)
        riders = sum(len(each.standing) for each in self._battle.passengers(self._target)) / self._worth
        left = (1 - kill) * self._ready_after(volley.markers, 0, pinned=False)
        harm = _BLOOD * (steps / 4 + kill * riders) + self._firepower * max(0, self._ready - left)
        return Shot(action=attack, hit=hit, kill=kill, harm=harm)


@lru_cache(maxsize=8_192)
def _on_figures(dice: tuple[Weapon, ...], number: int, figures: int, armored: bool, save_first: bool) -> _Chances:
    men = tuple(Figure(id=place + 1) for place in range(figures))
    target = Element(id=0, name="", side="", figures=men, body_armor=armored)
    each = odds.of_passing(number)
    hit = 1 - (1 - each) ** len(dice)
    found = odds.on_infantry(target, [aim.Shot("", weapon) for weapon in dice], each, hit, save_first=save_first)
    return _Chances(hit, 1 - dict(found.headlines)["to pin"], tuple(chance for _, chance in found.bars))


@lru_cache(maxsize=1_024)
def _on_armor(dice: tuple[Weapon, ...], number: int, vehicle: Vehicle, now: Condition) -> tuple[float, float, float]:
    each = odds.of_passing(number)
    hits = [odds.one_hit(vehicle, aim.Shot("", weapon), Answers(), each) for weapon in dice]
    target = Element(id=0, name="", side="", vehicle=vehicle, condition=now)
    found = odds.on_vehicle(target, hits, 1 - (1 - each) ** len(dice))
    return found.hit, found.kill, found.damage
