"""What is missing or odd on a sheet. None of it stops a save or a game."""

from collections.abc import Iterator
from functools import reduce

from recordsheet.games.shellshock.rules.chart import KEEPS_AIRCRAFT_UP
from recordsheet.games.shellshock.rules.design import Design, Face, Role, class_name
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.text.messages import Message, say
from recordsheet.text.words import fold, listed, some


def overloading(unit: Unit) -> Iterator[Message]:
    sizes = unit.design.hardpoints
    for index in sorted({store.hardpoint for store in unit.stores}):
        if index >= len(sizes):
            yield say("{unit} has no hard-point for some of its stores.", unit=unit)
        elif (used := unit.slots_used(index)) > sizes[index]:
            yield say(
                "{unit}'s hard-point {number} has {slots:# slot|# slots}, and holds {used}.",
                unit=unit,
                number=index + 1,
                slots=sizes[index],
                used=used,
            )
    known = {fold(name) for name in unit.design.round_names()}
    for bin_ in unit.bins:
        if bin_.round and fold(bin_.round) not in known:
            yield say("None of {unit}'s weapons fires {round}.", unit=unit, round=bin_.round)


def empty_hardpoints(unit: Unit) -> Iterator[str]:
    """A design comes with no stores, so this is odd only in a unit that is going to fight."""
    loaded = {store.hardpoint for store in unit.stores}
    empty = [str(index + 1) for index in range(len(unit.design.hardpoints)) if index not in loaded]
    if len(empty) == 1:
        yield f"{unit.name}'s hard-point {empty[0]} is empty."
    elif empty:
        yield f"{unit.name}'s hard-points {some(empty)} are empty."


def fatal_roles(unit: Unit) -> list[Role]:
    """List what it has lost all of, and cannot do without."""
    roles: tuple[Role, ...] = ("crew", *(KEEPS_AIRCRAFT_UP if unit.design.kind == "air" else ()))
    return [role for role in roles if unit.has_lost_all(role)]


def fatal_losses(unit: Unit) -> Iterator[Message]:
    """Find a unit that the players keep in play after a loss that should destroy it."""
    if unit.survives and (lost := fatal_roles(unit)):
        parts = reduce(lambda first, last: say("{first} or {last}", first=first, last=last), map(say, lost))
        yield say("{unit} has no {parts} left, and is not marked as destroyed.", unit=unit, parts=parts)


def oddities(unit: Unit) -> Iterator[str]:
    yield from _blanks(unit.design)
    yield from _weapons(unit.design)
    yield from _stores(unit)
    yield from _chart(unit)
    yield from map(str, [*overloading(unit), *fatal_losses(unit)])


def _blanks(design: Design) -> Iterator[str]:
    figures = {
        "kind": design.kind,
        "acceleration": design.acceleration,
        "maximum speed": design.max_speed,
        "slip number": design.slip,
        "turn numbers": design.turn_numbers or None,
        "Shock Threshold": design.shock,
        "kill points": design.kill_points,
    }
    if blank := [name for name, figure in figures.items() if figure is None]:
        yield f"Blank: {listed(blank)}."
    for name in ("front", "side", "rear"):
        face = getattr(design, name)
        if blank := [class_name(key) for key in face.__struct_fields__ if getattr(face, key) is None]:
            yield f"Blank on the {name}: {'every figure' if face == Face() else listed(blank)}."
    if design.pam and not design.kreigs:
        yield "It has a PAM pod, and no kreigs to fire it with."
    row = design.percent_row
    if list(row) != sorted(row) or (row and design.kill_points and row[-1] > design.kill_points):
        yield "The Internal % row should rise, up to the kill points."


def _weapons(design: Design) -> Iterator[str]:
    if not design.weapons and not design.hardpoints:
        yield "It has no weapons."
    for weapon in design.weapons:
        if not weapon.fires_as:
            yield f"{weapon.name} has no class."
        if blank := [r.name for r in weapon.ammo if r.dsp is None] or [weapon.name] * (
            not weapon.ammo and weapon.dsp is None
        ):
            yield f"No D/S/P for {listed(blank)}."
        if weapon.kind == "missile" and weapon.intercept is None:
            yield f"{weapon.name} has no intercept number."
        if weapon.ammo and not design.bins:
            yield f"{weapon.name} fires rounds, and there is no bin for them."


def _stores(unit: Unit) -> Iterator[str]:
    for name in dict.fromkeys(store.name for store in unit.stores if store.kind is None):
        yield f"{name} has no kind."


def _chart(unit: Unit) -> Iterator[str]:
    design = unit.design
    if not design.chart():
        yield "The Internal Chart is empty."
    elif not design.items("crew"):
        yield "No crew are on the chart."
    for number in range(1, len(design.bins) + 1):
        if all(item.bin != number for item in design.items("ammo")):
            yield f"Bin {number} has no letter on the chart."
    for item in design.equipment:
        if not item.name:
            yield f"Letter {item.letter} has no name."
        if not item.cells:
            yield f"Letter {item.letter} is in no cell."
        if item.bin and item.bin > len(design.bins):
            yield f"Letter {item.letter} is bin {item.bin}, which is not on the sheet."
