"""A volley or a melee as declared: its dice, its cost and its number needed."""

from collections import Counter
from typing import Annotated, ClassVar, Literal, NamedTuple

from msgspec import Meta

from recordsheet.engine.actions.action import ModifiedAction
from recordsheet.engine.actions.off_table import OFF_TABLE, Strike
from recordsheet.engine.actions.table_rules import table_terms
from recordsheet.games.ultracombat.rules.battle import Battle, HouseRules
from recordsheet.games.ultracombat.rules.d20 import Needed, skill_terms
from recordsheet.games.ultracombat.rules.element import Barrel, Element, Weapon
from recordsheet.text.limits import Count, Modifier
from recordsheet.text.messages import say

FireModifier = Literal["cover", "gone to ground"]
MODIFIERS: dict[FireModifier, int] = {"cover": -6, "gone to ground": -4}
PER_AIM = 4
LEAST_FOR_SECOND_ATTACK = 2
SECOND_GRENADE_AP = 4
MELEE_AP = 1

_HANDS = Weapon(name="melee")


class Attack(ModifiedAction, frozen=True, kw_only=True, tag="fire"):
    names_blips: ClassVar[bool] = True
    weapons: tuple[str, ...] = ()
    melee: bool = False
    modifiers: tuple[FireModifier, ...] = ()
    aim: Count = 0
    modifier: Modifier = 0


Hits = Annotated[int, Meta(ge=1, le=20)]


class OffTableStrike(Strike, frozen=True, kw_only=True, tag=OFF_TABLE):
    weapon: Weapon
    hits: Hits = 1

    @property
    def shots(self) -> list["Shot"]:
        return [Shot(f"off.{number}", self.weapon) for number in range(1, self.hits + 1)]


class Shot(NamedTuple):
    """A shot is one die of a volley."""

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
    """Give the attack's cost in AP, with its aim."""
    ap, grenades = MELEE_AP if attack.melee else 0, element.activity.grenades
    for barrel in fired(attack, element):
        ap += SECOND_GRENADE_AP if barrel.weapon.grenade and grenades else barrel.weapon.ap
        grenades += barrel.weapon.grenade
    if element.activity.attacks:
        ap = max(ap, LEAST_FOR_SECOND_ATTACK)
    elif rules.first_attack_one_ap:
        ap = 1
    return ap + attack.aim


def hit_needed(attack: Attack, battle: Battle) -> Needed:
    terms = skill_terms(battle.unit(attack.unit), "melee" if attack.melee else "firearms")
    terms += [(name, value) for name, value in MODIFIERS.items() if name in attack.modifiers]
    table = [(say("{name}", name=name), value) for name, value in table_terms(battle, attack)]
    return Needed([*terms, *table, ("aim", PER_AIM * attack.aim), ("modifier", attack.modifier)])


def known_modifiers(target: Element) -> tuple[FireModifier, ...]:
    return ("gone to ground",) if target.gone_to_ground and not target.is_blip else ()
