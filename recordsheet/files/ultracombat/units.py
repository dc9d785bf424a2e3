"""The units of an Ultracombat script."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated

from recordsheet.engine.limits import MANY
from recordsheet.files import scripts
from recordsheet.files.library import Library
from recordsheet.files.ultracombat import designs
from recordsheet.files.ultracombat.elements import Weapons, WrittenUnit, build, library_weapons, linked, over
from recordsheet.ultracombat.battle import HouseRules
from recordsheet.ultracombat.element import Element, Weapon

Stock = Mapping[str, Weapon]


class SetUp(scripts.SetUp, frozen=True, kw_only=True):
    house_rules: HouseRules = HouseRules()
    weapons: Weapons = ()
    units: Annotated[tuple[WrittenUnit, ...], MANY] = ()


def stock(set_up: SetUp, _: Path, library: Library) -> Stock:
    return over(designs.known_weapons(library) if library.folder else library_weapons(library), set_up.weapons)


def units(
    written: tuple[WrittenUnit, ...], first_id: int, known: Stock, others: Iterable[Element] = ()
) -> tuple[Element, ...]:
    return linked(written, scripts.build_each(written, first_id, lambda spec, key: build(spec, key, known)), others)
