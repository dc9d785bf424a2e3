"""A volley or a melee as declared: its dice, its cost and its number needed, and the limits on it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from recordsheet.engine.battle import Action
from recordsheet.engine.limits import Count, Modifier
from recordsheet.ultracombat.battle import Battle, HouseRules
from recordsheet.ultracombat.d20 import Needed, skill_terms
from recordsheet.ultracombat.element import Barrel, Element, Weapon

FireModifier = Literal["cover", "gone to ground"]
MODIFIERS: dict[FireModifier, int] = {"cover": -6, "gone to ground": -4}
PER_AIM = 4
LEAST_FOR_SECOND_ATTACK = 2
SECOND_GRENADE_AP = 4
MELEE_AP = 1

_HANDS = Weapon(name="melee")


class Attack(Action, frozen=True, kw_only=True, tag="fire"):
    unit: int
    target: int
    weapons: tuple[str, ...] = ()
    melee: bool = False
    modifiers: tuple[FireModifier, ...] = ()
    aim: Count = 0
    modifier: Modifier = 0


class Shot(NamedTuple):
    """One die of a volley."""

    key: str
    weapon: Weapon


def fired(attack: Attack, element: Element) -> list[Barrel]:
    return [] if attack.melee else [element.barrel(key) for key in attack.weapons]


def shots(attack: Attack, element: Element) -> list[Shot]:
    if attack.melee:
        return [Shot(f"melee.{figure.id}", _HANDS) for figure in element.standing]
    found = []
    thrown: Counter[str] = Counter()
    for barrel in fired(attack, element):
        for _ in range(barrel.weapon.dice):
            thrown[barrel.key] += 1
            found.append(Shot(f"{barrel.key}.{thrown[barrel.key]}", barrel.weapon))
    return found


def cost(attack: Attack, element: Element, rules: HouseRules) -> int:
    """With its aim."""
    ap, grenades = MELEE_AP if attack.melee else 0, element.phase.grenades
    for barrel in fired(attack, element):
        ap += SECOND_GRENADE_AP if barrel.weapon.grenade and grenades else barrel.weapon.ap
        grenades += barrel.weapon.grenade
    if element.phase.attacks:
        ap = max(ap, LEAST_FOR_SECOND_ATTACK)
    elif rules.first_attack_one_ap:
        ap = 1
    return ap + attack.aim


def hit_needed(attack: Attack, element: Element) -> Needed:
    terms = skill_terms(element, "melee" if attack.melee else "firearms")
    terms += [(name, value) for name, value in MODIFIERS.items() if name in attack.modifiers]
    return Needed([*terms, ("aim", PER_AIM * attack.aim), ("modifier", attack.modifier)])


def known_modifiers(target: Element) -> tuple[FireModifier, ...]:
    return ("gone to ground",) if target.gone_to_ground else ()


def clash(barrels: Sequence[Barrel]) -> Barrel | None:
    """A launcher whose carrier is firing something else as well."""
    carriers = Counter(barrel.figure for barrel in barrels)
    return next((b for b in barrels if b.weapon.instead_of_rifle and b.figure and carriers[b.figure] > 1), None)


def usual_weapons(element: Element, target: Element | None, rules: HouseRules) -> tuple[str, ...]:
    """One weapon a figure: the heaviest that suit the target and that its AP will pay for."""
    armored = target is not None and target.vehicle is not None
    ready = [b for b in element.barrels() if not element.has_lost(b) and not b.weapon.grenade]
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


def warnings(attack: Attack, battle: Battle) -> Iterator[str]:
    element, target = battle.unit(attack.unit), battle.unit(attack.target)
    barrels = fired(attack, element)
    if target.side == element.side:
        yield f"{target.name} is on the same side."
    elif battle.tracked and not attack.melee and target.id not in element.spotted:
        yield f"{element.name} has not spotted {target.name}."
    if not target.in_play:
        yield f"{target.name} {'is already out of action' if target.is_out else 'has not arrived yet'}."
    elif target.aboard in battle.units:
        yield f"{target.name} is aboard {battle.unit(target.aboard or 0).name}."
    for place, barrel in enumerate(barrels):
        if element.has_lost(barrel):
            yield f"{element.name}'s {barrel.weapon.name} was lost with its carrier."
        elif barrel in barrels[:place] and not barrel.weapon.grenade:
            yield f"{element.name} has no other {barrel.weapon.name} to fire."
    if launcher := clash(list(dict.fromkeys(barrels))):
        yield f"The carrier of the {launcher.weapon.name} fires that or his rifle, not both."
