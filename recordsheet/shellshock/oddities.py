"""What is missing or odd on a sheet. None of it stops a save or a game."""

from collections.abc import Iterator

from recordsheet.engine.words import counted, fold
from recordsheet.shellshock.unit import Unit


def overloading(unit: Unit) -> Iterator[str]:
    sizes = unit.design.hardpoints
    for index in sorted({store.hardpoint for store in unit.stores}):
        if index >= len(sizes):
            yield f"{unit.name} has no hard-point for some of its stores."
        elif (used := unit.slots_used(index)) > sizes[index]:
            yield f"{unit.name}'s hard-point {index + 1} has {counted(sizes[index], 'slot')}, and holds {used}."
    known = {fold(name) for name in unit.design.round_names()}
    for bin_ in unit.bins:
        if bin_.round and fold(bin_.round) not in known:
            yield f"None of {unit.name}'s weapons fires {bin_.round}."
