"""Reads from a battle's history who took part in it, even those that have since been renamed or removed."""

from typing import Any

from msgspec import Struct

from recordsheet.engine.actions.edits import Edit, Edits, RenameSide, sets_up
from recordsheet.engine.log.history import History
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.effects import apply
from recordsheet.engine.state.record import kind_of
from recordsheet.text.words import fold, unused_names


class Muster(Struct):
    joined: dict[int, Unit]
    """Every unit as it joined."""
    set_up: dict[int, Unit] = {}
    """Each unit as it was fitted out when play first went on with it there."""
    removed: dict[int, Unit] = {}
    """Each unit that was removed as it last stood, with its side's present name."""
    removed_in_play: set[int] = set()
    marked_out: set[int] = set()
    """These units were put out of the battle by hand."""
    was_played: bool = False
    """A game that was only marked on the sheets has been played too."""


def muster_of(history: History[Any]) -> Muster:
    before = history.start
    muster = Muster(dict(before.units))
    newcomers = set(before.units)
    for entry in history:
        after, kind = apply(before, entry.effects), entry.action["do"]
        is_play = entry.stands and not sets_up(entry.action)
        touched = {effect.path[1] for effect in entry.effects if effect.path[0] == "units" and len(effect.path) > 1}
        for key in map(int, touched):
            old, new = before.units.get(key), after.units.get(key)
            if old is None:
                muster.joined[key] = new
                newcomers.add(key)
            elif new is None:
                muster.removed[key] = old
                if muster.was_played:
                    muster.removed_in_play.add(key)
            elif kind in {kind_of(Edit), kind_of(Edits)}:
                is_play |= _is_marked(old, new)
                if new.is_out and not old.is_out:
                    muster.marked_out.add(key)
        if entry.stands and kind == kind_of(RenameSide):
            for key, unit in muster.removed.items():
                if fold(unit.side) == fold(entry.action["side"]):
                    muster.removed[key] = unit.but(side=entry.action["name"])
        if is_play:
            muster.was_played = True
            muster.set_up |= {key: before.units[key] for key in newcomers if key in before.units}
            newcomers -= before.units.keys()
        before = after
    return muster


def _is_marked(old: Unit, new: Unit) -> bool:
    """Say whether an edit gave the unit something that only play gives, such as damage or a spent missile."""
    whole = new.undamaged()
    return any(getattr(new, name) not in (getattr(old, name), getattr(whole, name)) for name in new.__struct_fields__)


def with_units_back(battle: Battle, removed: list[Unit]) -> Battle:
    """Put removed units back, numbering any whose name has been taken since."""
    names = unused_names((unit.name for unit in removed), (unit.name for unit in battle.units.values()))
    return battle.with_units(unit.but(name=name) for unit, name in zip(removed, names, strict=True))
