"""Gives each unit the initials on its card, which pick it and no other when they are typed."""

from functools import lru_cache
from typing import Any

from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.hidden import as_seen_by_all
from recordsheet.text.words import own_initials

_last: tuple[Battle[Any] | None, dict[str, str]] = (None, {})
"""Every card asks about the same battle, so its initials are worked out only once."""


def initials_of(battle: Battle[Any], unit: Unit) -> str:
    """A hidden unit's name has no bearing on another unit's initials, which would give it away."""
    global _last
    known, by_name = _last
    if known is not battle:
        names = [other.name for other in as_seen_by_all(battle).units.values()]
        if names != list(by_name):
            by_name = dict(zip(names, own_initials(names), strict=True))
        _last = battle, by_name
    return by_name[unit.name] if unit.name in by_name else _initials_beside(tuple(by_name), unit.name)


@lru_cache(maxsize=1_024)
def _initials_beside(names: tuple[str, ...], hidden_name: str) -> str:
    return own_initials([*names, hidden_name])[-1]
