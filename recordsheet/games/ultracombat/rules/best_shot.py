"""The ways that an element could spend its AP on weapons and aim."""

from itertools import combinations, islice

from recordsheet.engine.odds import Forecaster
from recordsheet.games.ultracombat.rules import aim
from recordsheet.games.ultracombat.rules.aim import Attack
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.odds import action_odds
from recordsheet.text.words import tallied

MOST_SETS = 200


def alternatives(battle: Battle, attack: Attack) -> list[tuple[str, Attack]]:
    """Each figure fires one weapon, and those that cost nothing always fire. Grenades count only if one is chosen."""
    element, found = battle.unit(attack.unit), {}
    in_reach = any(barrel.weapon.grenade for barrel in aim.fired(attack, element))
    ready = [b for b in element.barrels() if not element.has_lost(b) and (in_reach or not b.weapon.grenade)]
    paid = [] if attack.melee else [barrel for barrel in ready if barrel.weapon.ap]
    for chosen in islice((some for size in range(len(paid) + 1) for some in combinations(paid, size)), MOST_SETS):
        busy = [barrel.figure for barrel in chosen if barrel.figure]
        free = {b.figure or b.key: b for b in reversed(ready) if not b.weapon.ap and b.figure not in busy}
        barrels = [] if attack.melee else [*chosen, *reversed(free.values())]
        volley = attack.but(weapons=tuple(barrel.key for barrel in barrels), aim=0)
        ap = aim.cost(volley, element, battle.house_rules)
        if len(set(busy)) == len(busy) and (barrels or attack.melee):
            for extra in range(element.ap_left - ap + 1):
                words = tallied(barrel.weapon.name for barrel in barrels) or "Melee"
                found[f"{words}{f', aim {extra}' if extra else ''} ({ap + extra} AP)"] = (
                    ap + extra,
                    volley.but(aim=extra),
                )
    return [(words, volley) for words, (_, volley) in sorted(found.items(), key=lambda one: one[1][0])]


FORECASTER = Forecaster(
    action_odds, alternatives, "for a casualty or a knock-out", "figures, or steps of vehicle damage"
)
