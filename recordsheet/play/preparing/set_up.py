"""Works out how a battle stood before play began, so that it can be saved as a scenario or begun again."""

from recordsheet.engine.log.fixture import Fixture
from recordsheet.engine.log.history import History
from recordsheet.engine.reports.muster import muster_of, with_units_back
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.effects import apply


def as_set_up(history: History) -> Battle:
    """Give today's scenario and units, with each unit as it was before the first move or shot."""
    before = history.start
    for entry in history:
        after = apply(before, entry.effects)
        if after.has_begun or history.game.parties(entry.action).target:
            muster = muster_of(history)
            now = with_units_back(history.battle, [muster.removed[key] for key in sorted(muster.removed_in_play)])
            began = now.units | muster.set_up | before.units
            return now.with_units(_as_it_began(unit, began[unit.id]) for unit in now.units.values())
        before = after
    return history.battle


def _as_it_began(unit: Unit, began: Unit) -> Unit:
    in_reserve = unit.arrives > 0 or (began.reserve and not began.arrives)
    began = began.withdrawing(False)
    began = began.but(unseen=True, blip=unit.blip) if unit.unseen else began
    return began.but(name=unit.name, side=unit.side, arrives=unit.arrives, hidden=unit.hidden).in_reserve(in_reserve)


def for_a_new_battle(history: History) -> Battle:
    """Give the battle's scenario and units at the top of a first turn. After any play, only the survivors go on."""
    now = history.battle
    units = list(now.units.values())
    if now.has_begun or muster_of(history).was_played:
        ids = {unit.id: unit.id for unit in units if unit.survives}
        units = [_waiting_as(unit, unit.carried_on().renumbered(ids)) for unit in units if unit.survives]
    targets = {None, *(unit.id for unit in units)}
    scenario = now.scenario.but(objectives=tuple(goal for goal in now.scenario.objectives if goal.destroy in targets))
    empty = type(now)(house_rules=now.house_rules, scenario=scenario, past_battles=now.past_battles, from_the_top=True)
    return empty.with_units(units)


def unplayed_fixture(history: History) -> Fixture | None:
    """A campaign's battle that is started afresh before any play is still that battle."""
    return None if history.battle.has_begun or muster_of(history).was_played else history.bookmark.fixture


def _waiting_as(old: Unit, unit: Unit) -> Unit:
    return unit.in_reserve(True).but(arrives=old.arrives, hidden=old.hidden) if old.arrives else unit
