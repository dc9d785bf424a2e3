"""The sheet's Attack section: weapons and their rounds, ammo bins, and hard-points."""

from recordsheet.games.shellshock.rules.design import POD_SLOTS, class_name
from recordsheet.games.shellshock.rules.fields.weapon_fields import name_key
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.games.shellshock.sheets import state
from recordsheet.sheets.boxes import SOFT, Block, Box, Style, beside, flow, heads, row, rule, snug
from recordsheet.sheets.field_boxes import FieldBoxes
from recordsheet.sheets.pages import INSET, WIDTH, Section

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
    for weapon in state.weapons(unit):
        rows += _weapon(unit, fields, weapon, counted=counted)
    rows += [
        row([fields.adder(f"design.weapons.{fields.next_id(unit.design.weapons)}.name", "weapon")], 10),
        rule(_INNER, 4),
    ]
    bins = [_bin(fields, bin_) for bin_ in state.bins(unit, counted=counted)]
    bins.append(row([fields.adder(f"bins.{fields.next_id(unit.bins)}.round", "bin")], 15))
    rows += _chips(row([Box("Ammo bins", _LABEL, **SOFT)], 15), bins)
    sizes = unit.design.hardpoints
    stores = list(state.stores(unit))
    for index in range(max([len(sizes), *(store.hardpoint + 1 for store in unit.stores)])):
        rows += _hardpoint(
            unit, fields, index, [_store(unit, fields, each) for each in stores if each.store.hardpoint == index]
        )
    if sizes:
        seat = fields.text("design.stores_seat", unit.design.stores_seat, 80, size=8, ghost="any seat", tab_stop=False)
        rows.append(row([Box("Stores fired by", _LABEL, **SOFT), seat], 11))
    rows.append(row([fields.adder(f"design.hardpoints.{fields.next_id(unit.hardpoints)}", "hard-point")], 10))
    return Section("Attack", "red", rows, "damage / shock / penetration")


def _chips(label: Block, chips: list[Block]) -> list[Block]:
    return flow([label, *chips], _INNER, gap=3, indent=_LABEL + 3, spacing=2)


def _weapon(unit: Unit, fields: FieldBoxes, gun: state.WeaponState, *, counted: bool) -> list[Block]:
    weapon, key, loss, spent = gun
    missile = weapon.kind == "missile" or weapon.intercept is not None
    boxes = [
        fields.text(f"{key}.name", weapon.name, 120, mark="strike" if loss.is_lost else ""),
        fields.text(f"{key}.kind", weapon.kind, 74, size=8, ink="soft"),
        fields.text(f"{key}.class", ", ".join(map(class_name, weapon.fires_as)), 84, size=9),
        fields.number(f"{key}.count", weapon.count, 30, bold=False),
        fields.number(f"{key}.dsp", weapon.dsp, 66, ghost="by round" if weapon.ammo else "–"),
        fields.number(f"{key}.intercept", weapon.intercept, 38) if missile else Box(w=38),
        # Most weapons have no seat, so Tab passes it by.
        fields.text(f"{key}.seat", weapon.seat, 48, size=8, align="centre", ghost="any", tab_stop=False),
    ]
    uses = [fields.tick_box(*use) for use in spent.items()]
    adder = fields.adder(f"{key}.ammo.{fields.next_id(weapon.ammo)}.name", "round")
    if loss.is_lost:
        boxes.append(Box("lost", 24, size=8, bold=True, ink="cross"))
    elif len(uses) <= _MOST_BOXES:
        boxes, uses = boxes + uses + ([adder] if weapon.kind == "gun" and not weapon.ammo else []), []
    rounds = [
        row(
            [
                fields.snug(f"{each.key}.name", each.round.name, size=9),
                fields.snug(f"{each.key}.dsp", each.round.dsp, bold=True, ghost="D/S/P"),
            ],
            12,
        )
        for each in state.rounds(unit, gun, counted=counted)
    ]
    under = [*rounds, *([row([adder], 12)] if rounds else []), *(row([use]) for use in uses)]
    lines = [beside((12, line)) for line in flow(under, _INNER - 12, gap=10 if rounds else 0)]
    return [row(boxes, 12.5, Box(fill="new" if loss.is_new else "", radius=2)), *lines]


def _bin(fields: FieldBoxes, bin_: state.BinState) -> Block:
    label = " ".join([str(bin_.number), *(item.letter for item in bin_.items[:3])])
    boxes = [
        snug(label, least=14, size=7.5, ink="soft", align="right"),
        fields.snug(f"{bin_.key}.round", bin_.holds, least=50, mark="strike" if bin_.loss.is_lost else ""),
    ]
    if bin_.loss.is_lost:
        lost = Box("lost", 24, size=8, bold=True, ink="cross", unit=fields.unit_id, tab_stop=False)
        item = bin_.items[0]
        lost.toggle, lost.trace = (f"hits.{item.id}", "0"), (("damage", "hits", item.id), None)
        boxes.append(lost)
    elif bin_.is_counted:
        left = fields.snug(f"{bin_.key}.left", bin_.bin.left, bold=True, align="right")
        boxes += [left, snug("left", least=34, **SOFT)]
    return row(boxes, 15, Box(fill="new" if bin_.loss.is_new else "", border="line", radius=2))


def _hardpoint(unit: Unit, fields: FieldBoxes, index: int, stores: list[Block]) -> list[Block]:
    sizes, used = unit.design.hardpoints, unit.slots_used(index)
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


def _store(unit: Unit, fields: FieldBoxes, carried: state.StoreState) -> Block:
    store, key, spent_key, spent, has_fired = carried
    small: Style = {"size": 6.5, "ink": "soft"}
    boxes = [
        Box(w=1),
        fields.tick_box(spent_key, spent),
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
    return row(boxes, 15, Box(fill="new" if has_fired else "", border="line", radius=2))
