"""Reads and writes the battles that a force has fought, which a script keeps under `battles`."""

from collections.abc import Sequence

from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.past_battles import PastBattle
from recordsheet.files.toml import Table
from recordsheet.files.writing import written
from recordsheet.text.errors import Refusal, at
from recordsheet.text.words import look_up, quoted


def read_records(battles: Sequence[PastBattle], units: Sequence[Unit], title: str) -> tuple[PastBattle, ...]:
    """Give each battle its side. A force with no units left goes by its title."""
    sides = {unit.side: unit.side for unit in units} or {title: title}
    found = []
    for battle in battles:
        with at(f"battles: {quoted(battle.title)}: side"):
            if not battle.side and len(sides) > 1:
                raise Refusal("this is needed, since the file has more than one side.")
            found.append(battle.but(side=look_up(battle.side, sides, "side") if battle.side else next(iter(sides))))
    return tuple(found)


def records_table(battles: Sequence[PastBattle], units: Sequence[Unit]) -> list[Table]:
    """Give the records of these units' sides as a script's `battles`."""
    sides = {unit.side for unit in units}
    kept = [battle for battle in battles if battle.side in sides or not units]
    return [written(battle if len(sides) > 1 else battle.but(side="")) for battle in kept]


def brought_by(start: Battle, joined: Sequence[Unit]) -> tuple[PastBattle, ...]:
    """Give a set-up's records under the names that its sides have taken, as its units joined another battle."""
    names = {old.side: new.side for old, new in zip(start.units.values(), joined, strict=True)}
    return tuple(battle.but(side=names[battle.side]) for battle in start.past_battles if battle.side in names)
