"""Begins and names a force, and says how it compares with its budget and what it lacks."""

from collections.abc import Iterable
from random import Random

from recordsheet.engine.actions.edits import RenameSide, no_price
from recordsheet.engine.log.history import History
from recordsheet.engine.state.battle import Unit
from recordsheet.play.games import GamePlay
from recordsheet.play.session.live import LiveBattle
from recordsheet.text.words import counted

_MOST_WARNINGS = 4


def begin_force(history: History, title: str, rng: Random) -> LiveBattle:
    force = LiveBattle.new(history, title, rng)
    force.is_force = True
    return force


def name_empty_force(force: LiveBattle, name: str) -> None:
    """Name a force that has no unit yet to bear its name."""
    force.is_force = True
    if force.battle.past_battles:  # It has lost all its units, and its record must follow the name.
        force.play(RenameSide(side=force.battle.past_battles[0].side, name=name))
    force.retitle(name)


def compared(cost: int, other: int, name: str) -> str:
    gap = f"{abs(cost - other):,} {'over' if cost > other else 'under'}" if cost != other else "Level with"
    return f"{gap} {name} ({other:,})"


def warnings_for(play: GamePlay, units: Iterable[Unit]) -> list[str]:
    """List what these units are not ready with. A long list is cut short, and says so."""
    found = []
    for unit in units:
        found += [str(no_price(unit))] if unit.is_unpriced else []
        found += play.unready(unit)
    if len(found) <= _MOST_WARNINGS:
        return found
    return [*found[:_MOST_WARNINGS], f"And {counted(len(found) - _MOST_WARNINGS, 'more warning')} like these."]
