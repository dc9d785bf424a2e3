"""The units of an Ultracombat script."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated

from recordsheet.files.games import Shelf
from recordsheet.files.scripts import script as scripts
from recordsheet.games.ultracombat.files import designs
from recordsheet.games.ultracombat.files.elements import Weapons, WrittenUnit, build, library_weapons, linked, over
from recordsheet.games.ultracombat.rules.battle import HouseRules
from recordsheet.games.ultracombat.rules.element import Element, Weapon
from recordsheet.text.limits import MANY

Stock = Mapping[str, Weapon]


class SetUp(scripts.SetUp, frozen=True, kw_only=True):
    house_rules: HouseRules = HouseRules()
    weapons: Weapons = ()
    units: Annotated[tuple[WrittenUnit, ...], MANY] = ()


def stock(set_up: SetUp, _: Path, library: Shelf) -> Stock:
    return over(designs.known_weapons(library) if library.folder else library_weapons(library), set_up.weapons)


def units(
    written: tuple[WrittenUnit, ...], first_id: int, known: Stock, others: Iterable[Element] = ()
) -> tuple[Element, ...]:
    return linked(written, scripts.build_each(written, first_id, lambda spec, key: build(spec, key, known)), others)
