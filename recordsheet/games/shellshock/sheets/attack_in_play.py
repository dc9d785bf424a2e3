"""This module lays out the Attack panel in play: the crew, and what each weapon has left to fire."""

from recordsheet.games.shellshock.rules.design import Store, Weapon
from recordsheet.games.shellshock.rules.fields.weapon_fields import name_key
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.sheets.boxes import Block, Box, Style, beside, flow, row, stack
from recordsheet.sheets.field_boxes import FieldBoxes
from recordsheet.sheets.screen import QUIET, SMALL, STRONG, pill, title, width_of, words
from recordsheet.text.words import capital, fold

_MOST_BOXES = 6
_ON_A_PILL: Style = {"size": SMALL, "bold": True, "elides": True, "tab_stop": False}


def attack(unit: Unit, fields: FieldBoxes, width: float, *, counted: bool) -> Block:
    weapons = [_weapon(unit, fields, weapon, width, counted=counted) for weapon in unit.design.weapons]
    stores = [_store(unit, fields, store) for store in unit.stores]
    top, crew = title("Attack", "red", width), _crew(unit, fields)
    below = [*flow(weapons, width, gap=16, spacing=3), *flow(stores, width, gap=5, spacing=3)]
    wide = sum(width_of(seat) + 8 for seat in crew)
    if wide > width - 80:
        return stack([top, *flow(crew, width), *below])
    return stack([beside((0, top), (width - wide + 8, stack(flow(crew, wide)))), *below])


def _crew(unit: Unit, fields: FieldBoxes) -> list[Block]:
    lost = [item for item in unit.lost_items() if item.role == "crew"]
    seats = [row([words("Piloting", **QUIET), fields.snug("piloting", unit.piloting, **STRONG)], 17)]
    for crewman in unit.crew:
        seat = crewman.id
        name = words(f"{capital(unit.seat_name(seat))} {crewman.name}".strip(), 160, **QUIET)
        name.mark = "strike" if unit.seat_among(seat, lost) else ""
        seats.append(row([name, fields.snug(f"crew.{seat}.gunnery", f"{crewman.gunnery:+}", **STRONG)], 17))
    return seats


def _weapon(unit: Unit, fields: FieldBoxes, weapon: Weapon, width: float, *, counted: bool) -> Block:
    key = f"design.weapons.{weapon.id}"
    is_lost = any(item.role == "weapon" and fold(item.weapon) == fold(weapon.name) for item in unit.lost_items())
    name = fields.snug(f"{key}.name", weapon.name, size=13, elides=True, tab_stop=False)
    name.mark, name.ink = ("strike", "cross") if is_lost else ("", "ink")
    boxes = [name, *([words(f"×{weapon.count}", **QUIET)] if weapon.count > 1 else [])]
    if weapon.dsp is not None or not weapon.ammo:
        boxes.append(fields.snug(f"{key}.dsp", weapon.dsp, tab_stop=False, **STRONG))
    barrels = [f"w{weapon.id}.{number}" for number in range(1, weapon.count + 1) if weapon.used_once]
    if len(barrels) <= _MOST_BOXES:
        boxes += [fields.tick_box(f"spent.{barrel}", unit.has_spent(barrel), size=15) for barrel in barrels]
    else:
        boxes.append(words(f"{sum(not unit.has_spent(barrel) for barrel in barrels)} left", **QUIET))
    rounds = [_round(unit, fields, weapon, place, counted=counted) for place in range(len(weapon.ammo))]
    return stack(flow([row(boxes, 20), *rounds], width, gap=5))


def _round(unit: Unit, fields: FieldBoxes, weapon: Weapon, place: int, *, counted: bool) -> Block:
    """A round is struck out as soon as its last bin is lost or empty."""
    round_ = weapon.ammo[place]
    key, gone = f"design.weapons.{weapon.id}.ammo.{round_.id}", {item.bin for item in unit.lost_items()}
    bins = [
        index
        for index, bin_ in enumerate(unit.bins)
        if fold(bin_.round) == fold(round_.name)
        and index + 1 not in gone
        and unit.bin_is_loaded(index, counted=counted)
    ]
    boxes = [fields.snug(f"{key}.name", round_.name, **_ON_A_PILL), fields.snug(f"{key}.dsp", round_.dsp, **_ON_A_PILL)]
    if counted and bins and all(unit.bins[index].left is not None for index in bins):
        boxes.append(words(f"{sum(unit.bins[index].left or 0 for index in bins)} left", **QUIET))
    if not bins:
        _strike(boxes)
    return pill(boxes, "pill" if bins else "alarm")


def _store(unit: Unit, fields: FieldBoxes, store: Store) -> Block:
    key, spent = f"stores.{store.id}", unit.has_spent(f"s{store.id}")
    name = fields.snug(name_key(unit, store), store.name, 150, **_ON_A_PILL)
    boxes = [name, fields.snug(f"{key}.dsp", store.dsp, **_ON_A_PILL)]
    if spent:
        _strike(boxes)
    return pill([fields.tick_box(f"spent.s{store.id}", spent, size=15), *boxes], "alarm" if spent else "pill")


def _strike(boxes: list[Box]) -> None:
    for box in boxes:
        box.mark, box.ink, box.assumed = "strike", "cross", False
