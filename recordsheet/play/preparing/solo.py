"""Sets up a battle against Recordsheet, from a scenario or from one saved force."""

from collections.abc import Sequence
from random import Random

from recordsheet.engine.log.history import History
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.scenario import Solo
from recordsheet.files.library.club_rules import new_battle
from recordsheet.files.library.library import Library
from recordsheet.files.library.matching_force import Priced, matching_force, price_of, priced
from recordsheet.files.scripts import forces
from recordsheet.files.scripts.script import Script
from recordsheet.play.games import play_for
from recordsheet.text.words import unused_name

_HIDDEN_SHARE = 3
"""About one design in this many is kept hidden."""
_ARRIVALS = (2, 3)
_SETTING_UP = (
    "Set the two forces up along opposite edges of the table. Spread Recordsheet's models evenly along its edge, in "
    "cover where there is any. Its reserves come on at the middle of that edge."
)


def scenario_against_recordsheet(script: Script, side: str, temper: Solo) -> History:
    """Give Recordsheet every side that is not a friend of the player's."""
    history = forces.history_of([script], new_battle(script.files.game))
    return _starting(history, _opposed(history.battle, side, temper))


def enemy_for(script: Script, library: Library, rng: Random, *, hides: bool) -> tuple[Unit, ...]:
    """Pick an enemy of the same price as a saved force. Its units are numbered to join that force's battle."""
    files = script.files
    battle = forces.battle_of([script], new_battle(files.game))
    side, unready = unused_name("Enemy", battle.sides()), play_for(files.game.key).unready
    choices = priced(files, library.designs(files.game.key).values(), side)
    ready = [each for each in choices if not any(list(unready(unit)) for unit in each.units)]
    force = matching_force(ready or choices, price_of(files, battle.units.values()), rng)
    hidden = max(1, len(force) // _HIDDEN_SHARE) if hides and len(force) > 1 else 0
    for place, each in enumerate(force):
        units = _hidden(each, rng.choice(_ARRIVALS)) if place >= len(force) - hidden else each.units
        battle = battle.with_units(forces.joined(battle, units))
    return tuple(unit for unit in battle.units.values() if unit.side == side)


def force_against_recordsheet(script: Script, enemy: Sequence[Unit], temper: Solo) -> History:
    history = forces.history_of([script], new_battle(script.files.game))
    battle = history.battle.with_units(enemy)
    battle = battle.but(scenario=battle.scenario.but(special_rules=_SETTING_UP))
    return _starting(history, _opposed(battle, battle.sides()[0], temper))


def _hidden(chosen: Priced, turn: int) -> list[Unit]:
    return [unit.hiding().but(arrives=turn) for unit in chosen.units]


def _opposed(battle: Battle, own: str, temper: Solo) -> Battle:
    scenario = battle.scenario
    for side in battle.sides():
        scenario = scenario.with_solo(side, "" if battle.are_friends(side, own) else temper)
    return battle.but(scenario=scenario)


def _starting(history: History, battle: Battle) -> History:
    return History(history.game, battle, bookmark=history.bookmark, pictures=history.pictures)
