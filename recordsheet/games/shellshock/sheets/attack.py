"""This module covers the sheet's Attack section: weapons and their rounds, ammo bins, and hard-points."""

from recordsheet.games.shellshock.rules.design import POD_SLOTS, Item, Store, Weapon, class_name
from recordsheet.games.shellshock.rules.fields.weapon_fields import name_key
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.sheets.boxes import SOFT, Block, Box, Style, beside, flow, heads, row, rule, snug
from recordsheet.sheets.field_boxes import FieldBoxes
from recordsheet.sheets.pages import INSET, WIDTH, Section
from recordsheet.text.words import fold

_INNER = WIDTH - 2 * INSET
_LABEL = 64.0
_MOST_BOXES = 6


def attack(unit: Unit, fields: FieldBoxes, *, counted: bool) -> Section:
    columns = (
        ("Weapon", 120),
        ("Kind", 74),
        ("Class", 84),
        ("Count", 30),
        ("D/S/P", 66),
        ("Intercept", 38),
        ("Seat", 48),
    )
    rows = [heads(*columns, centred_from=3)]
    for weapon in unit.design.weapons:
        rows += _weapon(unit, fields, weapon)
    rows += [
        row([fields.adder(f"design.weapons.{fields.next_id(unit.design.weapons)}.name", "weapon")], 10),
        rule(_INNER, 4),
    ]
    bins = [_bin(unit, fields, index, counted=counted) for index in range(len(unit.bins))]
    bins.append(row([fields.adder(f"bins.{fields.next_id(unit.bins)}.round", "bin")], 15))
    rows += _chips(row([Box("Ammo bins", _LABEL, **SOFT)], 15), bins)
    sizes = unit.design.hardpoints
    for index in range(max([len(sizes), *(store.hardpoint + 1 for store in unit.stores)])):
        rows += _hardpoint(unit, fields, index)
    if sizes:
        seat = fields.text("design.stores_seat", unit.design.stores_seat, 80, size=8, ghost="any seat", tab_stop=False)
        rows.append(row([Box("Stores fired by", _LABEL, **SOFT), seat], 11))
    rows.append(row([fields.adder(f"design.hardpoints.{fields.next_id(unit.hardpoints)}", "hard-point")], 10))
    return Section("Attack", "red", rows, "damage / shock / penetration")


def _chips(label: Block, chips: list[Block]) -> list[Block]:
    return flow([label, *chips], _INNER, gap=3, indent=_LABEL + 3, spacing=2)


def _loss(unit: Unit, items: list[Item]) -> tuple[bool, str]:
    """Say whether one of these is lost, and the fill that makes it stand out if that was this turn."""
    lost = [item for item in items if unit.has_lost(item)]
    return bool(lost), "new" if any(unit.old_damage.hits.get(item.id, 0) < item.hits for item in lost) else ""


def _weapon(unit: Unit, fields: FieldBoxes, weapon: Weapon) -> list[Block]:
    key = f"design.weapons.{weapon.id}"
    lost, fill = _loss(unit, [item for item in unit.design.items("weapon") if fold(item.weapon) == fold(weapon.name)])
    missile = weapon.kind == "missile" or weapon.intercept is not None
    boxes = [
        fields.text(f"{key}.name", weapon.name, 120, mark="strike" if lost else ""),
        fields.text(f"{key}.kind", weapon.kind, 74, size=8, ink="soft"),
        fields.text(f"{key}.class", ", ".join(map(class_name, weapon.fires_as)), 84, size=9),
        fields.number(f"{key}.count", weapon.count, 30, bold=False),
        fields.number(f"{key}.dsp", weapon.dsp, 66, ghost="by round" if weapon.ammo else "–"),
        fields.number(f"{key}.intercept", weapon.intercept, 38) if missile else Box(w=38),
        # Most weapons have no seat, so Tab passes it by.
        fields.text(f"{key}.seat", weapon.seat, 48, size=8, align="centre", ghost="any", tab_stop=False),
    ]
    barrels = [f"w{weapon.id}.{number}" for number in range(1, weapon.count + 1) if weapon.used_once]
    uses = [fields.tick_box(f"spent.{barrel}", unit.has_spent(barrel)) for barrel in barrels]
    adder = fields.adder(f"{key}.ammo.{fields.next_id(weapon.ammo)}.name", "round")
    if lost:
        boxes.append(Box("lost", 24, size=8, bold=True, ink="cross"))
    elif len(uses) <= _MOST_BOXES:
        boxes, uses = boxes + uses + ([adder] if weapon.kind == "gun" and not weapon.ammo else []), []
    rounds = [
        row(
            [
                fields.snug(f"{key}.ammo.{round_.id}.name", round_.name, size=9),
                fields.snug(f"{key}.ammo.{round_.id}.dsp", round_.dsp, bold=True, ghost="D/S/P"),
            ],
            12,
        )
        for round_ in weapon.ammo
    ]
    under = [*rounds, *([row([adder], 12)] if rounds else []), *(row([use]) for use in uses)]
    lines = [beside((12, line)) for line in flow(under, _INNER - 12, gap=10 if rounds else 0)]
    return [row(boxes, 12.5, Box(fill=fill, radius=2)), *lines]


def _bin(unit: Unit, fields: FieldBoxes, index: int, *, counted: bool) -> Block:
    bin_, key = unit.bins[index], f"bins.{unit.bins[index].id}"
    items = [item for item in unit.design.items("ammo") if item.bin == index + 1]
    lost, fill = _loss(unit, items)
    boxes = [
        snug(
            " ".join([str(index + 1), *(item.letter for item in items[:3])]),
            least=14,
            size=7.5,
            ink="soft",
            align="right",
        ),
        fields.snug(f"{key}.round", bin_.round or "empty", least=50, mark="strike" if lost else ""),
    ]
    if lost:
        trace = ("damage", "hits", items[0].id), None
        toggle = f"hits.{items[0].id}", "0"
        boxes.append(Box("lost", 24, size=8, bold=True, ink="cross", unit=unit.id, toggle=toggle, trace=trace))
        boxes[-1].tab_stop = False
    elif counted or bin_.rounds is not None:
        boxes += [fields.snug(f"{key}.left", bin_.left, bold=True, align="right"), snug("left", least=34, **SOFT)]
    return row(boxes, 15, Box(fill=fill, border="line", radius=2))


def _hardpoint(unit: Unit, fields: FieldBoxes, index: int) -> list[Block]:
    sizes, used = unit.design.hardpoints, unit.slots_used(index)
    stores = [_store(unit, fields, store) for store in unit.stores if store.hardpoint == index]
    if index >= len(sizes):
        return _chips(row([Box("No hard-point", _LABEL, size=7.5, ink="cross")], 15), stores) if stores else []
    over, key = used > sizes[index], unit.hardpoints[index].id
    label = [
        snug(f"Hard-point {index + 1} holds", size=7.5, ink="soft"),
        snug(f"{used} of", derived=True, size=7.5, ink="cross" if over else "soft", bold=over),
        fields.snug(f"design.hardpoints.{key}", sizes[index], least=0, size=7.5, bold=True),
        snug("slots, which is too many" if over else "slots", size=7.5, ink="cross" if over else "soft"),
    ]
    adder = row([fields.adder(f"stores.{fields.next_id(unit.stores)}.on.{key}", "load")], 15)
    return [row(label, 11), *flow([*stores, adder], _INNER, gap=3, spacing=2)]


def _store(unit: Unit, fields: FieldBoxes, store: Store) -> Block:
    key, barrel = f"stores.{store.id}", f"s{store.id}"
    spent = unit.has_spent(barrel)
    small: Style = {"size": 6.5, "ink": "soft"}
    boxes = [
        Box(w=1),
        fields.tick_box(f"spent.{barrel}", spent),
        fields.snug(name_key(unit, store), store.name, most=150, size=9, mark="strike" if spent else ""),
        fields.snug(f"{key}.dsp", store.dsp, size=9, bold=True, ghost="D/S/P"),
        fields.snug(f"{key}.kind", store.kind, ghost="kind", size=6.5, ink="soft"),
        fields.snug(f"{key}.class", ", ".join(map(class_name, store.fires_as)), ghost="class", size=6.5, ink="soft"),
    ]
    if store.kind in {"missile", None} or store.intercept is not None:
        boxes += [snug("intercept", size=6.5, ink="soft"), fields.snug(f"{key}.intercept", store.intercept, size=9)]
    if store.kind != "rocket pod" or store.slots != POD_SLOTS:
        boxes += [snug("slots", **small), fields.snug(f"{key}.slots", store.slots, least=0, **small)]
    if store.seat:
        boxes += [snug("seat", **small), fields.snug(f"{key}.seat", store.seat, least=0, **small)]
    boxes += [snug("ECV", **small), fields.snug(f"{key}.ecv", store.ecv, least=0, **small)]
    return row(boxes, 15, Box(fill="new" if barrel in unit.activity.fired else "", border="line", radius=2))
