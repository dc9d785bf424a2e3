"""Reads and writes Ultracombat's designs, each of which is a squad or a single element."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from recordsheet.engine.state.record import Record
from recordsheet.files.games import Description, Shelf
from recordsheet.files.toml import Table
from recordsheet.files.writing import written
from recordsheet.games.ultracombat.files.elements import (
    Parts,
    Weapons,
    WrittenElement,
    as_written,
    build,
    gathered_weapons,
    library_weapons,
    linked,
    over,
)
from recordsheet.games.ultracombat.rules.element import Element, Weapon
from recordsheet.text.errors import at
from recordsheet.text.limits import MOST_ROWS, Name
from recordsheet.text.reading import read
from recordsheet.text.words import counted, refuse_twins


class WrittenSquad(Record, frozen=True, kw_only=True):
    name: Name
    weapons: Weapons = ()
    elements: Annotated[tuple[WrittenElement, ...], Meta(max_length=MOST_ROWS)] = ()


class Squad(Record, frozen=True, kw_only=True):
    name: Name
    elements: tuple[Element, ...]
    """Numbered from 1."""


def read_design(table: Table, library: Shelf) -> Squad:
    squad = read(WrittenSquad, table)
    known = over(library_weapons(library), squad.weapons)
    specs = squad.elements or (WrittenElement(name=squad.name),)
    elements = []
    with at("elements"):
        refuse_twins((spec.name for spec in specs), "elements")
        for number, spec in enumerate(specs, 1):
            with at(spec.name):
                elements.append(build(spec, number, known))
        if len(elements) == 1:
            elements[0] = elements[0].but(name=squad.name)  # A lone element is its own design.
        return Squad(name=squad.name, elements=linked(specs, elements))


def design_of(units: Sequence[Element]) -> Squad:
    """Make a design of these elements as they were built. It takes their squad's name, or a lone element's own."""
    names, known = {unit.id: unit.name for unit in units}, gathered_weapons(units)
    specs = [as_written(unit, names, known) for unit in units]
    elements = [build(spec, number, known) for number, spec in enumerate(specs, 1)]
    name = (
        units[0].name
        if len(units) == 1
        else next((unit.squad for unit in units if unit.squad), f"{units[0].name[:190]}'s squad")
    )
    return Squad(name=name, elements=linked(specs, elements))


def design_table(squad: Squad) -> Table:
    names, known = {element.id: element.name for element in squad.elements}, gathered_weapons(squad.elements)
    specs = tuple(as_written(element, names, known) for element in squad.elements)
    return written(WrittenSquad(name=squad.name, weapons=tuple(known.values()), elements=specs))


def describe(squad: Squad) -> Description:
    figures = sum(len(element.figures) for element in squad.elements)
    kind = "squad" if len(squad.elements) > 1 else "vehicle" if squad.elements[0].vehicle else "element"
    return Description(
        kind, counted(figures, "figure") if figures else kind, " ".join([kind, *gathered_weapons(squad.elements)])
    )


def units_of(squad: Squad, first_id: int, side: str) -> tuple[Element, ...]:
    ids = {element.id: element.id + first_id - 1 for element in squad.elements}
    name = squad.name if len(squad.elements) > 1 else ""
    return tuple(element.renumbered(ids).but(side=side, squad=name) for element in squad.elements)


def known_weapons(library: Shelf) -> dict[str, Weapon]:
    """Besides the parts files, every design in the library lends its weapons."""
    squads = [design for design in library.designs("ultracombat").values() if isinstance(design, Squad)]
    lent = gathered_weapons(element for squad in squads for element in squad.elements)
    return over(lent, list(library_weapons(library).values()))


def parts_of(elements: Sequence[Element]) -> Parts:
    return Parts(weapons=tuple(gathered_weapons(elements).values()))
