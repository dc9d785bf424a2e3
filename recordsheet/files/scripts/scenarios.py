"""Reads a scenario from a script's keys."""

from collections.abc import Iterable, Sequence

from recordsheet.engine.battle import Unit
from recordsheet.engine.scenario import Objective, Scenario
from recordsheet.files.games import SetUp, WrittenObjective
from recordsheet.text.errors import at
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
    return Scenario(turns=set_up.turns or 0, sides=sides, objectives=objectives)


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
