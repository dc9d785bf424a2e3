"""Reads from a battle's history who made each kill."""

from collections import Counter, defaultdict
from typing import Any

from recordsheet.engine.log.history import History
from recordsheet.engine.reports.muster import muster_of


def kills_in(history: History[Any]) -> dict[int, dict[int, int]]:
    """Give each unit's kills of enemies, by the unit's id and then by who made them."""
    game, battle = history.game, history.battle
    units = muster_of(history).removed | battle.units
    # A unit that was put back in the fight by hand was not killed, and none is killed twice.
    fatal = {
        game.parties(each.action).target: each.action for each in history if each.stands and each.facts.get("kill")
    }
    kills: dict[int, Counter[int]] = defaultdict(Counter)
    for target_id, attack in fatal.items():
        firer, target = units.get(game.parties(attack).actor), units.get(target_id)
        if firer and target and target.is_out and not battle.are_friends(firer.side, target.side):
            kills[firer.id][game.between_battles.credited(firer, attack)] += 1
    return {key: dict(own) for key, own in kills.items()}
