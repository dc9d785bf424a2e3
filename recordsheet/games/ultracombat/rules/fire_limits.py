"""The limits on what may fire.

The players are the referee, so these are warnings and never refusals.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from recordsheet.engine.actions.results import friend_is_aimed_at
from recordsheet.engine.actions.withdrawal import has_withdrawn
from recordsheet.games.ultracombat.rules.aim import Attack, cost, fired
from recordsheet.games.ultracombat.rules.battle import Battle, HouseRules
from recordsheet.games.ultracombat.rules.element import Barrel, Element
from recordsheet.text.messages import Message, say


def clash(barrels: Sequence[Barrel]) -> Barrel | None:
    """Find a launcher whose carrier is firing something else as well."""
    carriers = Counter(barrel.figure for barrel in barrels)
    return next((b for b in barrels if b.weapon.instead_of_rifle and b.figure and carriers[b.figure] > 1), None)


def usual_weapons(element: Element, target: Element | None, rules: HouseRules) -> tuple[str, ...]:
    """Choose one weapon for each figure: the heaviest that suit the target and that its AP will pay for."""
    armored = target is not None and target.vehicle is not None
    ready = [b for b in element.barrels() if not element.condition.has_lost(b) and not b.weapon.grenade]
    suited = [b for b in ready if (b.weapon.penetration is not None) if armored] or [
        b for b in ready if not (b.weapon.penetration is not None and b.figure and b.weapon.dice == 1)
    ]
    chosen: list[Barrel] = []
    for barrel in sorted(suited or ready, key=lambda b: -b.weapon.dice):
        trial = Attack(unit=element.id, target=0, weapons=tuple(b.key for b in [*chosen, barrel]))
        affordable = cost(trial, element, rules) <= element.ap_left or not barrel.weapon.ap
        if affordable and not (barrel.figure and any(other.figure == barrel.figure for other in chosen)):
            chosen.append(barrel)
    return tuple(barrel.key for barrel in ready if barrel in (chosen or (suited or ready)[:1]))


def free_targets(battle: Battle, element: Element) -> list[Element]:
    """List the enemies in sight that it could harm with a volley that costs no AP."""
    if not element.in_play or element.condition.status == "pinned" or element.aboard in battle.units:
        return []
    free = [
        barrel.weapon
        for barrel in element.barrels()
        if not element.condition.has_lost(barrel)
        and not cost(Attack(unit=element.id, target=0, weapons=(barrel.key,)), element, battle.house_rules)
    ]
    seen = [
        other
        for other in battle.in_play()
        if other.id in element.spotted and not battle.are_friends(other.side, element.side)
    ]
    return [
        enemy
        for enemy in seen
        if enemy.aboard is None and any(enemy.vehicle is None or weapon.penetration is not None for weapon in free)
    ]


def why_not_in_play(element: Element) -> Message:
    if element.is_out:
        return say("{element} is already out of action.", element=element)
    if element.withdrawn:
        return has_withdrawn(element)
    return say("{element} has not arrived yet.", element=element)


def absence_of(target: Element, battle: Battle) -> Iterator[Message]:
    """Say why an element is not there to be spotted or fired at."""
    if not target.in_play:
        yield why_not_in_play(target)
    elif target.aboard in battle.units:
        yield say("{target} is aboard {vehicle}.", target=target, vehicle=battle.unit(target.aboard or 0))


def warnings(attack: Attack, battle: Battle) -> Iterator[Message]:
    element, target = battle.unit(attack.unit), battle.unit(attack.target)
    barrels = fired(attack, element)
    if battle.are_friends(target.side, element.side):
        yield friend_is_aimed_at(element, target)
    elif battle.follows_sightings and not attack.melee and target.id not in element.spotted:
        yield say("{element} has not spotted {target}.", element=element, target=target)
    yield from absence_of(target, battle)
    for place, barrel in enumerate(barrels):
        if element.condition.has_lost(barrel):
            yield say("{element}'s {weapon} was lost with its carrier.", element=element, weapon=barrel.weapon.name)
        elif barrel in barrels[:place] and not barrel.weapon.grenade:
            yield say("{element} has no other {weapon} to fire.", element=element, weapon=barrel.weapon.name)
    if launcher := clash(list(dict.fromkeys(barrels))):
        yield say("The carrier of the {weapon} fires that or his rifle, not both.", weapon=launcher.weapon.name)
