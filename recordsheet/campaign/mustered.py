"""Reads a finished battle as its forces see it."""

from msgspec import Struct

from recordsheet.engine.log.history import History
from recordsheet.engine.reports.muster import Muster, muster_of, with_units_back
from recordsheet.engine.state.battle import Battle, Unit


class Mustered(Struct, frozen=True):
    """A battle as its forces see it, in which a unit that was removed still belongs to its side."""

    history: History
    muster: Muster
    battle: Battle

    @classmethod
    def of(cls, history: History) -> "Mustered":
        muster = muster_of(history)
        # A unit that was added and removed again while setting up never belonged to the force.
        belonging = muster.removed_in_play | history.start.units.keys()
        removed = [unit for key, unit in muster.removed.items() if key in belonging or unit.force]
        return cls(history, muster, with_units_back(history.battle, removed))

    def units_of(self, side: str) -> list[Unit]:
        return [unit for unit in self.battle.units.values() if unit.side == side]


def kills_by(fought: Mustered, side: str) -> int:
    own = {unit.id for unit in fought.units_of(side)}
    friends = {unit.id for unit in fought.battle.units.values() if fought.battle.are_friends(unit.side, side)}
    fatal = [
        fought.history.game.parties(entry.action)
        for entry in fought.history
        if entry.stands and entry.facts.get("kill")
    ]
    shot = [each.target for each in fatal if each.actor in own and each.target not in friends]
    if len(fought.battle.sides()) > 2:  # Nothing says whose kill a mark on a sheet was.
        return len(shot)
    out = {unit.id for unit in fought.battle.units.values() if unit.is_out}
    return len(shot) + len((fought.muster.marked_out & out) - own - set(shot))
