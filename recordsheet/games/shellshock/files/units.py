"""Builds the units of a Shellshock script."""

from collections.abc import Mapping, Sequence
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from recordsheet.engine.state.assumed import with_stored_guesses
from recordsheet.engine.state.record import Record
from recordsheet.engine.state.service import Service
from recordsheet.engine.state.table_rules import MarkerNames
from recordsheet.files import games
from recordsheet.files.games import Folder, Shelf
from recordsheet.files.scripts.script import build_each, check_hidden
from recordsheet.games.shellshock.files.designs import library_designs, library_stores, linked, parts
from recordsheet.games.shellshock.rules.battle import Battle, HouseRules
from recordsheet.games.shellshock.rules.design import Design, Facing, Store
from recordsheet.games.shellshock.rules.notation import Cells
from recordsheet.games.shellshock.rules.unit import Bin, Crewman, Unit
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import MANY, ROWS, Amount, Count, Label, Name, Prose, Small, Turn
from recordsheet.text.words import counted, fold, look_up, refuse_twins

T = TypeVar("T")


class WrittenDamage(Record, frozen=True, kw_only=True):
    """What a unit brings from an earlier battle."""

    armor_lost: dict[Facing, Amount] = {}
    crossed: Cells = ()
    hits: Annotated[dict[Name, Count], ROWS] = {}
    internal: Amount = 0
    used: Annotated[tuple[Name, ...], Meta(max_length=1_000)] = ()
    marks_used: Count = 0
    rounds_fired: Annotated[tuple[Small, ...], ROWS] = ()
    destroyed: bool = False


class WrittenStore(Record, frozen=True, kw_only=True):
    name: Name
    hardpoint: Annotated[int, Meta(ge=1, le=200)]


class WrittenUnit(Record, frozen=True, kw_only=True):
    name: Name
    side: Name
    design: Annotated[str, Meta(min_length=1, max_length=2_000)]
    piloting: Count | None = None
    gunnery: Count | Annotated[dict[Name, Count], ROWS] = 0
    crew_names: Annotated[dict[Name, Label], ROWS] = {}
    speed: Small = 0
    bins: Annotated[tuple[Label, ...], ROWS] | None = None
    rounds_loaded: Annotated[tuple[Small | None, ...], ROWS] = ()
    stores: Annotated[tuple[Name | WrittenStore, ...], ROWS] = ()
    kills: Small = 0
    arrives: Turn | None = None
    hidden: bool = False
    notes: Prose = ""
    markers: MarkerNames = ()
    unseen: bool = False
    damage: WrittenDamage = WrittenDamage()
    service: Service = Service()


class SetUp(games.SetUp, frozen=True, kw_only=True):
    house_rules: HouseRules = HouseRules()
    units: Annotated[tuple[WrittenUnit, ...], MANY] = ()
    designs: Annotated[tuple[Design, ...], MANY] = ()
    stores: Annotated[tuple[Store, ...], MANY] = ()


class Stock(Struct):
    folder: Folder
    library: Shelf
    designs: dict[str, Design]
    stores: dict[str, Store]
    found: dict[str, Design] = {}

    def design(self, name: str) -> Design:
        if name not in self.found:
            self.found[name] = self._find(name)
        return self.found[name]

    def parts(self, catalogue: str, unit: Unit) -> Mapping[str, Record | None]:
        return {**parts(self.library, catalogue, unit), **(self.stores if catalogue == "stores" else {})}

    def _find(self, name: str) -> Design:
        if any(fold(name) == fold(own) for own in self.designs):
            return look_up(name, self.designs, "design")
        from_file = self.folder.design(name)
        if from_file is None:
            return look_up(name, library_designs(self.library) | self.designs, "design")
        if not isinstance(from_file, Design):
            raise Refusal(f"{name} is not a Shellshock design.")
        return from_file


def stock(set_up: SetUp, folder: Folder, library: Shelf) -> Stock:
    refuse_twins((design.name for design in set_up.designs), "designs")
    designs = {}
    for design in set_up.designs:
        with at(f"designs: {design.name}"):
            designs[design.name] = linked(design)
    own = {store.name: with_stored_guesses(store) for store in set_up.stores}
    others = {name: store for name, store in library_stores(library).items() if name not in own}
    return Stock(folder, library, designs, own | others)


def build_units(written: Sequence[WrittenUnit], battle: Battle, stock: Stock) -> tuple[Unit, ...]:
    return build_each(written, battle.next_id(), lambda spec, unit_id: _build(spec, unit_id, stock))


def _build(written: WrittenUnit, unit_id: int, stock: Stock) -> Unit:
    check_hidden(written.hidden, written.arrives)
    with at("design"):
        design = stock.design(written.design)
    unit = Unit.fresh(unit_id, written.name, written.side, design).but(
        piloting=design.msrp if written.piloting is None else written.piloting,
        crew=_crew(written, design),
        bins=_bins(written, design),
        speed=written.speed,
        kills=written.kills,
        service=written.service,
        arrives=written.arrives or 0,
        hidden=written.hidden,
        unseen=written.unseen,
    )
    unit = unit.in_reserve(written.arrives is not None)
    with at("stores"):
        for store in written.stores:
            unit = unit.loading(look_up(store if isinstance(store, str) else store.name, stock.stores, "store"))
            if isinstance(store, WrittenStore):
                unit = unit.but(stores=(*unit.stores[:-1], unit.stores[-1].but(hardpoint=store.hardpoint - 1)))
    with at("damage"):
        return unit if written.damage == WrittenDamage() else _damaged(unit, written.damage)


def _by_seat(design: Design, key: str, values: dict[str, T]) -> dict[int, T]:
    with at(key):
        seats = {name: seat for seat, name in enumerate(design.crew, 1)}
        return {look_up(name, seats, "seat"): value for name, value in values.items()}


def _crew(written: WrittenUnit, design: Design) -> tuple[Crewman, ...]:
    given = written.gunnery if isinstance(written.gunnery, dict) else dict.fromkeys(design.crew, written.gunnery)
    gunnery, names = _by_seat(design, "gunnery", given), _by_seat(design, "crew_names", written.crew_names)
    return tuple(
        Crewman(id=seat, name=names.get(seat, ""), gunnery=gunnery.get(seat, 0))
        for seat in range(1, len(design.crew) + 1)
    )


def _bins(written: WrittenUnit, design: Design) -> tuple[Bin, ...]:
    for key, rows in (("bins", written.bins or ()), ("rounds_loaded", written.rounds_loaded)):
        if len(rows) > len(design.bins):
            raise Refusal(f"{key}: {design.name} has {counted(len(design.bins), 'bin')}, not {len(rows)}.")
    loads = design.bins
    if written.bins is not None:
        known = {name: name for name in (*design.bins, *design.round_names())}
        with at("bins"):
            loads = tuple(name and look_up(name, known, "round") for name in written.bins)
    held, counts = dict(enumerate(loads, 1)), dict(enumerate(written.rounds_loaded, 1))
    return tuple(Bin(id=key, round=held.get(key, ""), rounds=counts.get(key)) for key in range(1, len(design.bins) + 1))


def _damaged(unit: Unit, written: WrittenDamage) -> Unit:
    unit = unit.with_damage(crossed=written.crossed, internal=written.internal, destroyed=written.destroyed)
    for facing, points in written.armor_lost.items():
        unit = unit.losing_armor(facing, points)
    for letter, hits in written.hits.items():
        unit = unit.with_hits(unit.design.lettered(letter), hits)
    for name in written.used:
        unspent = {barrel.weapon.name: barrel.key for barrel in unit.barrels()[::-1] if barrel.key not in unit.spent}
        unit = unit.but(spent=tuple(sorted([*unit.spent, look_up(name, unspent, "unused weapon")])))
    fired = dict(enumerate(written.rounds_fired))
    bins = tuple(bin_.but(fired=fired.get(index, 0)) for index, bin_ in enumerate(unit.bins))
    return unit.but(bins=bins, marks_used=written.marks_used, old_damage=unit.damage).with_losses_in_effect()
