"""The ways that an element could spend its AP on weapons and aim."""

from collections.abc import Iterator
from itertools import chain, combinations, islice

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.odds import Forecaster
from recordsheet.engine.dice.requests import Answers
from recordsheet.games.ultracombat.rules import aim
from recordsheet.games.ultracombat.rules.aim import Attack
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.chances.odds import action_odds
from recordsheet.games.ultracombat.rules.element import Barrel, Element
from recordsheet.games.ultracombat.rules.fire_limits import usual_weapons
from recordsheet.text.words import tallied

MOST_SETS = 200


def weapon_sets(element: Element, attack: Attack) -> Iterator[list[Barrel]]:
    """Each figure fires one weapon, and those that cost nothing always fire. Grenades count only if one is chosen."""
    if attack.melee:
        yield []
        return
    in_reach = any(barrel.weapon.grenade for barrel in aim.fired(attack, element))
    ready = [barrel for barrel in element.barrels() if not element.condition.has_lost(barrel)]
    ready = [barrel for barrel in ready if in_reach or not barrel.weapon.grenade]
    paid = [barrel for barrel in ready if barrel.weapon.ap]
    free = [barrel for barrel in ready if not barrel.weapon.ap]
    smallest_first = chain.from_iterable(combinations(paid, size) for size in range(len(paid) + 1))
    for chosen in islice(smallest_first, MOST_SETS):
        busy = [barrel.figure for barrel in chosen if barrel.figure]
        first_free = {barrel.figure or barrel.key: barrel for barrel in reversed(free) if barrel.figure not in busy}
        barrels = [*chosen, *reversed(first_free.values())]
        if barrels and len(set(busy)) == len(busy):
            yield barrels


def alternatives(battle: Battle, attack: Action) -> list[tuple[str, Attack]]:
    """List each set of weapons with each aim that the element can pay for, the cheapest first."""
    if not isinstance(attack, Attack):
        return []
    element = battle.unit(attack.unit)
    found: dict[str, tuple[int, Attack]] = {}
    for barrels in weapon_sets(element, attack):
        volley = attack.but(weapons=tuple(barrel.key for barrel in barrels), aim=0)
        ap = aim.cost(volley, element, battle.house_rules)
        weapons = tallied(barrel.weapon.name for barrel in barrels) or "Melee"
        for extra in range(element.ap_left - ap + 1):
            words = f"{weapons}, aim {extra}" if extra else weapons
            found[f"{words} ({ap + extra} AP)"] = ap + extra, volley.but(aim=extra)
    return [(words, volley) for words, (_, volley) in sorted(found.items(), key=lambda one: one[1][0])]


def harm(battle: Battle, firer: Element, target: Element) -> float:
    """It fires one volley of its usual weapons into cover, and aims with the AP that are left."""
    weapons = usual_weapons(firer, target, battle.house_rules)
    volley = Attack(unit=firer.id, target=target.id, weapons=weapons, modifiers=("cover",))
    spare = max(0, firer.ap_left - aim.cost(volley, firer, battle.house_rules))
    odds = action_odds(battle, volley.but(aim=spare), Answers())
    if odds is None:
        return 0
    return odds.kill if target.vehicle else odds.damage / max(1, len(target.figures))


FORECASTER = Forecaster(
    action_odds, alternatives, "for a casualty or a knock-out", "figures, or steps of vehicle damage", harm
)
