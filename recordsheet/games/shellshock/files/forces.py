"""Writes Shellshock units as a script's keys, with the designs and stores that they need."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from recordsheet.engine.state import markers
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.toml import Table
from recordsheet.files.writing import written
from recordsheet.games.shellshock.files.designs import library_designs
from recordsheet.games.shellshock.files.units import SetUp, WrittenDamage, WrittenStore, WrittenUnit
from recordsheet.games.shellshock.rules.design import FACINGS, Design, Store
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.text.words import unused_name

N = TypeVar("N", Design, Store)


class _Names(Generic[N]):
    """Gives each different design or store a name of its own, since two of one name may have been edited apart."""

    def __init__(self) -> None:
        self._originals: list[N] = []
        self.kept: list[N] = []

    def name_of(self, thing: N) -> str:
        if thing not in self._originals:
            self._originals.append(thing)
            self.kept.append(thing.but(name=unused_name(thing.name, (other.name for other in self.kept))))
        return self.kept[self._originals.index(thing)].name


def force_table(units: Sequence[Unit]) -> Table:
    designs, stores = _Names[Design](), _Names[Store]()
    # The library's own keep their names, so that it is an altered one that gets a number.
    ours = library_designs(BUILT_IN)
    for unit in units:
        if ours.get(unit.design.name) == unit.design:
            designs.name_of(unit.design)
    rows = tuple(_unit(unit, designs, stores) for unit in units)
    return written(SetUp(units=rows, designs=tuple(designs.kept), stores=tuple(stores.kept)))


def _unit(unit: Unit, designs: _Names[Design], stores: _Names[Store]) -> WrittenUnit:
    design, loads = unit.design, tuple(bin_.round for bin_ in unit.bins)
    if any(load and load not in design.round_names() for load in loads):
        design = design.but(bins=loads)  # A round that no weapon fires yet can only be named by the design.
    names = {store.id: stores.name_of(store.but(id=0, hardpoint=0)) for store in unit.stores}
    renamed = unit.but(stores=tuple(store.but(name=names[store.id]) for store in unit.stores))
    seats = list(zip(design.crew, unit.crew, strict=True))
    return WrittenUnit(
        name=unit.name,
        side=unit.side,
        design=designs.name_of(design),
        piloting=unit.piloting,
        gunnery={seat: crewman.gunnery for seat, crewman in seats},
        crew_names={seat: crewman.name for seat, crewman in seats if crewman.name},
        speed=unit.speed,
        bins=None if loads == design.bins else loads,
        rounds_loaded=tuple(bin_.rounds for bin_ in unit.bins) if any(b.rounds is not None for b in unit.bins) else (),
        stores=tuple(WrittenStore(name=store.name, hardpoint=store.hardpoint + 1) for store in renamed.stores),
        kills=unit.kills,
        service=unit.service,
        **markers.as_written(unit),
        arrives=max(unit.arrives, 1) if unit.reserve else None,
        hidden=unit.is_hidden,
        unseen=unit.unseen,
        damage=_damage(renamed),
    )


def _damage(unit: Unit) -> WrittenDamage:
    damage, fired = unit.damage, tuple(bin_.fired for bin_ in unit.bins)
    return WrittenDamage(
        armor_lost={facing: lost for facing in FACINGS if (lost := getattr(damage.armor, facing))},
        crossed=damage.crossed,
        hits={item.letter: unit.hits_on(item) for item in unit.design.equipment if unit.hits_on(item)},
        internal=damage.internal,
        used=tuple(barrel.weapon.name for barrel in unit.barrels() if barrel.key in unit.spent),
        marks_used=unit.marks_used,
        rounds_fired=fired if any(fired) else (),
        destroyed=damage.destroyed,
    )
