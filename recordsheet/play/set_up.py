"""Works out how a battle stood before play began, so that it can be saved as a scenario at any time."""

from recordsheet.engine.battle import Battle, Unit
from recordsheet.engine.effects import apply
from recordsheet.engine.history import History
from recordsheet.engine.report import ATTACK


def as_set_up(history: History) -> Battle:
    """Give today's scenario and units, with each unit as it was before the first move or shot."""
    before = history.start
    for entry in history:
        after = apply(before, entry.effects)
        if after.has_begun or entry.action["do"] == ATTACK:
            now = history.battle
            return now.with_units(_as_it_began(unit, before) for unit in now.units.values())
        before = after
    return history.battle


def _as_it_began(unit: Unit, before: Battle) -> Unit:
    began = before.units.get(unit.id) or unit.undamaged()
    in_reserve = unit.arrives > 0 or (began.reserve and not began.arrives)
    return began.but(name=unit.name, side=unit.side, arrives=unit.arrives, hidden=unit.hidden).in_reserve(in_reserve)
