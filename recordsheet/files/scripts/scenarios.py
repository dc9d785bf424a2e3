"""Reads a scenario from a script's keys, and turns one back into them."""

from collections.abc import Iterable, Sequence

from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.scenario import Event, Objective, Scenario, Side
from recordsheet.engine.state.viewer import PUBLIC, ViewerNarrator
from recordsheet.files.games import SetUp, WrittenObjective
from recordsheet.files.toml import Table
from recordsheet.files.writing import written as as_table
from recordsheet.text.errors import Refusal, at
from recordsheet.text.words import look_up, quoted, refuse_twins


def read_scenario(set_up: SetUp, units: Sequence[Unit], later_sides: Iterable[str]) -> Scenario:
    """`later_sides` are those that join in a step. A scenario with no units at all names its own sides."""
    fighting = [*(unit.side for unit in units), *later_sides] or [side.name for side in set_up.sides]
    known = {side: side for side in fighting}
    with at("sides"):
        refuse_twins((side.name for side in set_up.sides), "sides")
        sides = tuple(side.but(name=look_up(side.name, known, "side")) for side in set_up.sides)
    with at("objectives"):
        refuse_twins((objective.name for objective in set_up.objectives), "objectives")
        objectives = tuple(_objective(each, key, known, units) for key, each in enumerate(set_up.objectives, 1))
    with at("events"):
        events = tuple(_event(event, number, known) for number, event in enumerate(set_up.events, 1))
    return Scenario(
        turns=set_up.turns or 0,
        sides=sides,
        objectives=objectives,
        story=set_up.story,
        special_rules=set_up.special_rules,
        umpire_notes=set_up.umpire_notes,
        events=events,
    )


def _event(event: Event, number: int, sides: dict[str, str]) -> Event:
    with at(f"no. {number}"), at("side"):
        return event.but(side=event.side and look_up(event.side, sides, "side"), secret=event.secret_of == "")


def _objective(written: WrittenObjective, key: int, sides: dict[str, str], units: Sequence[Unit]) -> Objective:
    with at(quoted(written.name)):
        with at("side"):
            side = written.side and look_up(written.side, sides, "side")
        with at("destroy"):
            target = (
                look_up(written.destroy, {unit.name: unit.id for unit in units}, "unit") if written.destroy else None
            )
    return Objective(
        id=key,
        name=written.name,
        points=written.points,
        side=side,
        each_turn=written.each_turn,
        secret=written.secret,
        destroy=target,
    )


def scenario_table(battle: Battle) -> Table:
    """Give the battle's scenario as a script's keys, apart from its picture."""
    scenario, fighting = battle.scenario, battle.sides()
    with_orders = [side.name for side in scenario.sides if side != Side(name=side.name)]
    for side in (*with_orders, *(objective.side for objective in scenario.objectives)):
        if side and fighting and side not in fighting:
            raise Refusal(f"{side} has orders or an objective, but no units. Add its units, or clear its page.")
    if fighting and any(event.side and event.side not in fighting for event in scenario.events):
        raise Refusal("an event is for a side that has no units. Add its units, or change it on the Referee page.")
    sides = tuple(side for side in scenario.sides if side.name in fighting or not fighting)
    objectives = tuple(_as_written(objective, battle) for objective in scenario.objectives)
    return as_table(
        SetUp(
            turns=scenario.turns or None,
            story=scenario.story,
            special_rules=scenario.special_rules,
            umpire_notes=scenario.umpire_notes,
            sides=sides,
            objectives=objectives,
            events=scenario.events,
        )
    )


def _as_written(objective: Objective, battle: Battle) -> WrittenObjective:
    if objective.destroy is not None and objective.destroy not in battle.units:
        named = ViewerNarrator(battle, PUBLIC).words(objective.reference)
        raise Refusal(f"the unit that {named} asks to destroy has left the battle. Choose another.")
    return WrittenObjective(
        name=objective.name,
        points=objective.points,
        side=objective.side,
        each_turn=objective.each_turn,
        secret=objective.secret,
        destroy="" if objective.destroy is None else battle.unit(objective.destroy).name,
    )
