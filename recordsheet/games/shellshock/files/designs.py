"""Reads Shellshock's design files, and its parts in the library."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, NamedTuple

from msgspec.structs import asdict

from recordsheet.engine.state.assumed import Guesses, is_assumed, with_stored_guesses
from recordsheet.engine.state.record import Record
from recordsheet.files.games import NO_SIDE, Description, Shelf
from recordsheet.files.toml import Table
from recordsheet.files.writing import written
from recordsheet.games.shellshock.rules.design import Design, Item, Store, Weapon
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.text.errors import at
from recordsheet.text.limits import MANY
from recordsheet.text.reading import read
from recordsheet.text.words import look_up


class LibraryWeapon(Weapon, frozen=True, kw_only=True):
    assumed: Guesses = ()


class Parts(Record, frozen=True, kw_only=True):
    stores: Annotated[tuple[Store, ...], MANY] = ()
    weapons: Annotated[tuple[LibraryWeapon, ...], MANY] = ()


def read_design(table: Table, _: Shelf | None = None) -> Design:
    return linked(read(Design, table))


def linked(design: Design) -> Design:
    """Number the rows of a design that has just been read, and match up the names within it."""
    design = design.but(crew=design.crew or ("pilot",))
    with at("stores_seat"):
        design = design.but(stores_seat=design.seat_called(design.stores_seat))
    weapons = tuple(_linked_weapon(weapon, design).but(id=place) for place, weapon in enumerate(design.weapons, 1))
    items = tuple(_linked_item(item, weapons).but(id=place) for place, item in enumerate(design.equipment, 1))
    return with_stored_guesses(design.but(weapons=weapons, equipment=items).checked())


def _linked_weapon(weapon: Weapon, design: Design) -> Weapon:
    with at(f"weapons: {weapon.name}: seat"):
        return weapon.but(classes=weapon.fires_as, seat=design.seat_called(weapon.seat))


def _linked_item(item: Item, weapons: tuple[Weapon, ...]) -> Item:
    if item.weapon:
        with at(f"equipment {item.letter}: weapon"):
            item = item.but(weapon=look_up(item.weapon, {weapon.name: weapon.name for weapon in weapons}, "weapon"))
    if item.role == "other" and (item.weapon or item.bin):
        return item.but(role="weapon" if item.weapon else "ammo")
    return item


def design_of(units: Sequence[Unit]) -> Design:
    """Give a unit's design, with the rounds that its bins hold now as their usual ones."""
    unit = units[0]
    return read_design(written(unit.design.but(bins=tuple(bin_.round for bin_ in unit.bins))))


def describe(design: Design) -> Description:
    kind = design.kind or ""
    words = " ".join([kind, *(weapon.name for weapon in design.weapons)])
    (unit,) = units_of(design, 1, NO_SIDE)
    return Description(kind, " · ".join(filter(None, [kind, f"{unit.ecv:,} ECV"])), words)


def units_of(design: Design, first_id: int, side: str) -> tuple[Unit, ...]:
    return (Unit.fresh(first_id, design.name, side, design),)


def library_designs(library: Shelf) -> dict[str, Design]:
    return {name: design for name, design in library.designs("shellshock").items() if isinstance(design, Design)}


def _parts_files(library: Shelf) -> list[Parts]:
    return [parts for parts in library.parts("shellshock") if isinstance(parts, Parts)]


def library_stores(library: Shelf) -> dict[str, Store]:
    return {store.name: with_stored_guesses(store) for parts in _parts_files(library) for store in parts.stores}


def parts(library: Shelf, catalogue: str, unit: Unit) -> Mapping[str, Record | None]:
    """Besides the parts files, every design in the library lends its weapons, rounds and equipment."""
    if catalogue == "stores":
        return {store.name: store for store in unit.stores} | library_stores(library)
    designs = library_designs(library).values()
    if catalogue == "equipment":
        return dict.fromkeys(item.name for design in designs for item in design.equipment if item.name)
    weapons = _library_weapons(library)
    if catalogue == "weapons":
        return {weapon.name: weapon for weapon in weapons}
    rounds = ((weapon, round_) for weapon in weapons for round_ in weapon.ammo)
    # A round comes with its figures only where they are known, since a guess must not lose its mark.
    return {r.name: None if is_assumed(weapon, f"ammo.{r.id}.dsp") else r for weapon, r in rounds}


def _library_weapons(library: Shelf, own: Iterable[Design] = ()) -> list[LibraryWeapon]:
    lent = [_lent(design, weapon) for design in (*library_designs(library).values(), *own) for weapon in design.weapons]
    return lent + [with_stored_guesses(weapon) for parts in _parts_files(library) for weapon in parts.weapons]


class Munition(NamedTuple):
    weapon: Weapon
    is_guess: bool = False


def munitions(library: Shelf, designs: Iterable[Design] = (), stores: Iterable[Store] = ()) -> dict[str, Munition]:
    """Give all that can strike from off the table: each weapon and store, and each with each of its rounds."""
    found = {}
    known: list[LibraryWeapon | Store] = [
        *_library_weapons(library, designs),
        *library_stores(library).values(),
        *stores,
    ]
    for each in known:
        plain = Weapon(name=each.name, kind=each.kind, dsp=each.dsp, intercept=each.intercept)
        if each.dsp is not None or not each.ammo:
            found[plain.name] = Munition(plain, is_assumed(each, "dsp"))
        for round_ in each.ammo:
            loaded = plain.but(name=f"{each.name} ({round_.name})"[:200], dsp=round_.dsp)
            found[loaded.name] = Munition(loaded, is_assumed(each, f"ammo.{round_.id}.dsp"))
    return found


def _lent(design: Design, weapon: Weapon) -> LibraryWeapon:
    keys = ["dsp", "intercept", *(f"ammo.{round_.id}.dsp" for round_ in weapon.ammo)]
    guesses = tuple(key for key in keys if is_assumed(design, f"weapons.{weapon.id}.{key}"))
    return LibraryWeapon(**asdict(weapon.but(count=1, seat="")), assumed=guesses)


def parts_of(units: Sequence[Unit]) -> Parts:
    return Parts(stores=tuple(store.but(id=0, hardpoint=0) for unit in units for store in unit.stores))
