"""Builds the units of an Ultracombat script."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from recordsheet.files import games
from recordsheet.files.games import Folder, Shelf
from recordsheet.files.scripts.script import build_each
from recordsheet.games.ultracombat.files import designs
from recordsheet.games.ultracombat.files.elements import Weapons, WrittenUnit, build, library_weapons, linked, over
from recordsheet.games.ultracombat.rules.battle import Battle, HouseRules
from recordsheet.games.ultracombat.rules.element import Element, Weapon
from recordsheet.text.limits import MANY

Stock = Mapping[str, Weapon]


class SetUp(games.SetUp, frozen=True, kw_only=True):
    house_rules: HouseRules = HouseRules()
    weapons: Weapons = ()
    units: Annotated[tuple[WrittenUnit, ...], MANY] = ()


def stock(set_up: SetUp, _: Folder, library: Shelf) -> Stock:
    return over(designs.known_weapons(library) if library.folder else library_weapons(library), set_up.weapons)


def build_units(written: Sequence[WrittenUnit], battle: Battle, known: Stock) -> tuple[Element, ...]:
    elements = build_each(written, battle.next_id(), lambda spec, key: build(spec, key, known))
    return linked(written, elements, battle.units.values())
