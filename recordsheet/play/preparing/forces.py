"""Words how a force stands: against its budget and its rivals, and with what it may have forgotten."""

from collections.abc import Iterable

from recordsheet.engine.state.battle import Unit
from recordsheet.play.games import GamePlay
from recordsheet.text.words import counted

_MOST_WARNINGS = 4


def compared(cost: int, other: int, name: str) -> str:
    gap = f"{abs(cost - other):,} {'over' if cost > other else 'under'}" if cost != other else "Level with"
    return f"{gap} {name} ({other:,})"


def warnings_for(play: GamePlay, units: Iterable[Unit]) -> list[str]:
    """List what these units are not ready with. A long list is cut short, and says so."""
    found = [warning for unit in units for warning in play.unready(unit)]
    if len(found) <= _MOST_WARNINGS:
        return found
    return [*found[:_MOST_WARNINGS], f"And {counted(len(found) - _MOST_WARNINGS, 'more warning')} like these."]
