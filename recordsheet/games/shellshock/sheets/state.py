"""Works out what a unit's sheet shows. The whole page, the sheet in play and the printed sheet only arrange it.

A `key` here is the key of a field, or the start that the keys of a row's fields share.
"""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from recordsheet.engine.state.assumed import is_assumed
from recordsheet.engine.state.fields import index_of
from recordsheet.games.shellshock.rules.damage import PERCENT_STEP
from recordsheet.games.shellshock.rules.design import CLASSES, FACE_OF, FACINGS, Facing, Item, Round, Store, Weapon
from recordsheet.games.shellshock.rules.fields.design_fields import guess_key
from recordsheet.games.shellshock.rules.notation import CELLS
from recordsheet.games.shellshock.rules.unit import Bin, Unit
from recordsheet.sheets.boxes import Trace
from recordsheet.text.words import capital, fold

DEFENSE_ROWS: dict[Facing, str] = {"front": "Front", "left": "Sides", "rear": "Rear"}


class Figure(NamedTuple):
    key: str
    value: int | None


class Seat(NamedTuple):
    id: int
    title: str
    name: str
    gunnery: int
    is_pilot: bool
    is_lost: bool


class Armor(NamedTuple):
    full_key: str
    full: int | None
    left: int | None
    change: int
    """What it has gained in this turn, which is below zero after a hit."""
    trace: Trace

    @property
    def share(self) -> float:
        return (self.left or 0) / self.full if self.full else 0

    @property
    def is_low(self) -> bool:
        return bool(self.full) and self.share <= 1 / 3


class ItemState(NamedTuple):
    item: Item
    key: str
    hits: int
    is_lost: bool
    is_new: bool
    """Whether its hits have changed in this turn."""
    trace: Trace | None


class Loss(NamedTuple):
    """Whether a weapon or a bin has been lost on the chart, and whether that was in this turn."""

    is_lost: bool
    is_new: bool


class WeaponState(NamedTuple):
    weapon: Weapon
    key: str
    loss: Loss
    spent: dict[str, bool]
    """For each pod or missile, the key of its tick box and whether it has been used."""


class RoundState(NamedTuple):
    round: Round
    key: str
    is_loaded: bool
    left: int | None


class BinState(NamedTuple):
    bin: Bin
    key: str
    number: int
    holds: str
    items: list[Item]
    loss: Loss
    is_counted: bool


class StoreState(NamedTuple):
    store: Store
    key: str
    spent_key: str
    is_spent: bool
    has_fired: bool
    """Whether it was fired in this turn."""


class Cell(NamedTuple):
    number: int
    column: int
    row: int
    """Counted from the top. The publisher puts 1 at the bottom of the chart and 100 at the top."""
    letter: str
    is_tinted: bool
    """Every other item is tinted, so that neighbours can be told apart."""
    is_lost: bool
    is_crossed: bool
    is_new: bool


def design_key(key: str) -> str:
    """Give the key of the design's own figure in place of a DV's. Any other key stays as it is."""
    match key.split("."):
        case ["dv", facing, weapon_class] if facing in FACINGS:
            return f"design.{FACE_OF[facing]}.{weapon_class}"
    return key


def marked_on_phones(unit: Unit, *, counted: bool) -> dict[str, str]:
    """Give the keys of the unit's ammunition and its DVs, each with its heading."""
    ammunition = [
        f"{each.key}.{figure}"
        for each in bins(unit, counted=counted)
        for figure in (("round", "left") if each.is_counted else ("round",))
    ]
    dvs = [key for facing in DEFENSE_ROWS for key, _ in defense_values(unit, facing)[:-1]]
    return dict.fromkeys(ammunition, "Ammunition") | dict.fromkeys(dvs, "DVs")


def is_guess(unit: Unit, key: str) -> bool:
    owner, _, rest = design_key(key).partition(".")
    if owner == "stores":
        store_id, _, figure = rest.partition(".")
        return is_assumed(unit.stores[index_of(unit.stores, int(store_id))], figure)
    return owner == "design" and is_assumed(unit.design, guess_key(unit, rest))


def cost_is_guess(unit: Unit) -> bool:
    return is_assumed(unit.design, "ecv") or any(is_assumed(store, "ecv") for store in unit.stores)


def seats(unit: Unit) -> Iterator[Seat]:
    lost = [item for item in unit.lost_items() if item.role == "crew"]
    for place, man in enumerate(unit.crew):
        title = capital(unit.seat_name(man.id))
        yield Seat(man.id, title, man.name, man.gunnery, is_pilot=place == 0, is_lost=unit.seat_among(man.id, lost))


def armor(unit: Unit, facing: Facing) -> Armor:
    full, left = unit.design.face(facing).armor, unit.armor(facing)
    before = max(0, (full or 0) - int(getattr(unit.old_damage.armor, facing)))
    trace = ("damage", "armor", facing), None
    return Armor(f"design.{FACE_OF[facing]}.armor", full, left, (left or 0) - before, trace)


def defense_values(unit: Unit, facing: Facing) -> list[Figure]:
    """Give a facing's DV against each class, as Piloting changes it, and then its Penetration."""
    key = f"design.{FACE_OF[facing]}"
    values = [Figure(f"dv.{facing}.{kind}", unit.dv(facing, kind)) for kind in CLASSES]
    return [*values, Figure(f"{key}.penetration", unit.design.face(facing).penetration)]


def _loss(unit: Unit, items: Iterable[Item]) -> Loss:
    lost = [item for item in items if unit.has_lost(item)]
    return Loss(bool(lost), any(unit.old_damage.hits.get(item.id, 0) < item.hits for item in lost))


def weapons(unit: Unit) -> Iterator[WeaponState]:
    items = unit.design.items("weapon")
    for weapon in unit.design.weapons:
        loss = _loss(unit, (item for item in items if fold(item.weapon) == fold(weapon.name)))
        barrels = [f"w{weapon.id}.{number}" for number in range(1, weapon.count + 1) if weapon.used_once]
        spent = {f"spent.{barrel}": unit.has_spent(barrel) for barrel in barrels}
        yield WeaponState(weapon, f"design.weapons.{weapon.id}", loss, spent)


def rounds(unit: Unit, gun: WeaponState, *, counted: bool) -> Iterator[RoundState]:
    """Give a weapon's rounds. One is out as soon as its last bin is lost or empty."""
    gone = {item.bin for item in unit.lost_items() if item.role == "ammo"}
    for round_ in gun.weapon.ammo:
        counts = [
            bin_.left
            for index, bin_ in enumerate(unit.bins)
            if fold(bin_.round) == fold(round_.name)
            and index + 1 not in gone
            and unit.bin_is_loaded(index, counted=counted)
        ]
        left = sum(count or 0 for count in counts) if counted and counts and None not in counts else None
        yield RoundState(round_, f"{gun.key}.ammo.{round_.id}", bool(counts), left)


def bins(unit: Unit, *, counted: bool) -> Iterator[BinState]:
    ammo = unit.design.items("ammo")
    for number, bin_ in enumerate(unit.bins, 1):
        items, is_counted = [item for item in ammo if item.bin == number], counted or bin_.rounds is not None
        yield BinState(bin_, f"bins.{bin_.id}", number, bin_.round or "empty", items, _loss(unit, items), is_counted)


def stores(unit: Unit) -> Iterator[StoreState]:
    for store in unit.stores:
        barrel = f"s{store.id}"
        has_fired = barrel in unit.activity.fired
        yield StoreState(store, f"stores.{store.id}", f"spent.{barrel}", unit.has_spent(barrel), has_fired)


def percent_steps(unit: Unit, least: int = 0) -> dict[str, Figure]:
    """Give the Internal % row by its headings, with blank steps added up to the least number."""
    steps = zip_longest(unit.design.points_row(), range(least))
    return {
        f"{step * PERCENT_STEP}%": Figure(f"design.percent_row.{step}", points)
        for step, (points, _) in enumerate(steps, 1)
    }


def items(unit: Unit) -> Iterator[ItemState]:
    for item in unit.design.equipment:
        hits = unit.hits_on(item)
        is_new, trace = hits != unit.old_damage.hits.get(item.id, 0), (("damage", "hits", item.id), None)
        yield ItemState(item, f"design.equipment.{item.id}", hits, unit.has_lost(item), is_new, trace if hits else None)


def cells(unit: Unit) -> Iterator[Cell]:
    chart, crossed, before = unit.design.chart(), set(unit.damage.crossed), set(unit.old_damage.crossed)
    tinted = False
    for cell in CELLS:
        item = chart.get(cell)
        tinted ^= item is not chart.get(cell - 1) and item is not None
        yield Cell(
            cell,
            column=(cell - 1) % 10,
            row=9 - (cell - 1) // 10,
            letter=item.letter if item else "",
            is_tinted=item is not None and tinted,
            is_lost=item is not None and unit.has_lost(item),
            is_crossed=cell in crossed,
            is_new=cell in crossed and cell not in before,
        )
