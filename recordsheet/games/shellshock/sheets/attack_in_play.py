"""Lays out the Attack panel in play: the crew, and what each weapon has left to fire."""

from recordsheet.games.shellshock.rules.fields.weapon_fields import name_key
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.games.shellshock.sheets import state
from recordsheet.sheets.boxes import Block, Box, Style, beside, flow, row, stack
from recordsheet.sheets.field_boxes import FieldBoxes
from recordsheet.sheets.screen import QUIET, SMALL, STRONG, pill, title, width_of, words

_MOST_BOXES = 6
_ON_A_PILL: Style = {"size": SMALL, "bold": True, "elides": True, "tab_stop": False}


def attack(unit: Unit, fields: FieldBoxes, width: float, *, counted: bool) -> Block:
    weapons = [_weapon(unit, fields, weapon, width, counted=counted) for weapon in state.weapons(unit)]
    stores = [_store(unit, fields, store) for store in state.stores(unit)]
    top, crew = title("Attack", "red", width), _crew(unit, fields)
    below = [*flow(weapons, width, gap=16, spacing=3), *flow(stores, width, gap=5, spacing=3)]
    wide = sum(width_of(seat) + 8 for seat in crew)
    if wide > width - 80:
        return stack([top, *flow(crew, width), *below])
    return stack([beside((0, top), (width - wide + 8, stack(flow(crew, wide)))), *below])


def _crew(unit: Unit, fields: FieldBoxes) -> list[Block]:
    seats = [row([words("Piloting", **QUIET), fields.snug("piloting", unit.piloting, **STRONG)], 17)]
    for seat in state.seats(unit):
        name = words(f"{seat.title} {seat.name}".strip(), 160, **QUIET)
        name.mark = "strike" if seat.is_lost else ""
        seats.append(row([name, fields.snug(f"crew.{seat.id}.gunnery", f"{seat.gunnery:+}", **STRONG)], 17))
    return seats


def _weapon(unit: Unit, fields: FieldBoxes, gun: state.WeaponState, width: float, *, counted: bool) -> Block:
    weapon, key, loss, spent = gun
    name = fields.snug(f"{key}.name", weapon.name, size=13, elides=True, tab_stop=False)
    name.mark, name.ink = ("strike", "cross") if loss.is_lost else ("", "ink")
    boxes = [name, *([words(f"×{weapon.count}", **QUIET)] if weapon.count > 1 else [])]
    if weapon.dsp is not None or not weapon.ammo:
        boxes.append(fields.snug(f"{key}.dsp", weapon.dsp, tab_stop=False, **STRONG))
    if len(spent) <= _MOST_BOXES:
        boxes += [fields.tick_box(*use, size=15) for use in spent.items()]
    else:
        boxes.append(words(f"{len(spent) - sum(spent.values())} left", **QUIET))
    rounds = [_round(fields, round_) for round_ in state.rounds(unit, gun, counted=counted)]
    return stack(flow([row(boxes, 20), *rounds], width, gap=5))


def _round(fields: FieldBoxes, loaded: state.RoundState) -> Block:
    round_, key, is_loaded, left = loaded
    boxes = [fields.snug(f"{key}.name", round_.name, **_ON_A_PILL), fields.snug(f"{key}.dsp", round_.dsp, **_ON_A_PILL)]
    if left is not None:
        boxes.append(words(f"{left} left", **QUIET))
    if not is_loaded:
        _strike(boxes)
    return pill(boxes, "pill" if is_loaded else "alarm")


def _store(unit: Unit, fields: FieldBoxes, carried: state.StoreState) -> Block:
    store, key, spent_key, spent, _ = carried
    name = fields.snug(name_key(unit, store), store.name, 150, **_ON_A_PILL)
    boxes = [name, fields.snug(f"{key}.dsp", store.dsp, **_ON_A_PILL)]
    if spent:
        _strike(boxes)
    return pill([fields.tick_box(spent_key, spent, size=15), *boxes], "alarm" if spent else "pill")


def _strike(boxes: list[Box]) -> None:
    for box in boxes:
        box.mark, box.ink, box.assumed = "strike", "cross", False
