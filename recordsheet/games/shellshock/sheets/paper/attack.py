"""Lays out Attack on paper: weapons and their rounds, ammo bins, and stores."""

from recordsheet.games.shellshock.rules.design import Weapon, class_name
from recordsheet.games.shellshock.sheets import state
from recordsheet.games.shellshock.sheets.paper.pen import Pen, line
from recordsheet.sheets.boxes import Block, Box, Mark, flow, stack
from recordsheet.sheets.pages import Section

_INDENT = 10.0
_WIDEST_STORE = 240.0


def attack(pen: Pen, width: float, *, counted: bool) -> Section:
    unit = pen.unit
    rows = [block for weapon in state.weapons(unit) for block in _weapon(pen, weapon, width, counted=counted)]
    bins = [_bin(pen, bin_) for bin_ in state.bins(unit, counted=counted)]
    stores = [_store(pen, store) for store in state.stores(unit)]
    if any(store.fires_as == ("ballistic",) for store in unit.stores):
        stores.append(line([pen.label("Ballistic unless marked")], stores[-1].height))
    for label, parts in (("Bins lost", bins), ("Stores used", stores)):
        if parts:
            rows += flow([line([pen.label(label, bold=True)], parts[0].height), *parts], width, 4, _INDENT)
    if sum(weapon.count for weapon in unit.design.weapons if weapon.kind == "grenade launcher") > 1:
        rows.append(pen.remark("A crewman fires two grenade launchers alone, or one with other weapons.", width))
    return Section("Attack", "red", rows, "damage / shock / penetration")


def _weapon(pen: Pen, gun: state.WeaponState, width: float, *, counted: bool) -> list[Block]:
    weapon, key, loss, spent = gun
    name = f"{weapon.count} × {weapon.name}" if weapon.count > 1 else weapon.name
    parts = [line([pen.words(name, least=70, mark="strike" if loss.is_lost else "")])]
    if weapon.dsp or not weapon.ammo:
        parts.append(line([pen.figure(weapon.dsp, f"{key}.dsp", 36)]))
    parts += _use(pen, weapon, key)
    if weapon.used_once:
        parts.append(line([pen.label("used"), *pen.tally(weapon.count, sum(spent.values()))]))
    rounds = [
        line([pen.words(each.round.name), pen.figure(each.round.dsp, f"{each.key}.dsp")])
        for each in state.rounds(pen.unit, gun, counted=counted)
    ]
    under = flow([Block(0, [Box(w=_INDENT - 4)]), *rounds], width, 4, _INDENT) if rounds else []
    return [*flow(parts, width, 2, _INDENT), *under]


def _use(pen: Pen, weapon: Weapon, key: str) -> list[Block]:
    """Say which Defense Value it meets, and what else bears on a shot with it."""
    classes = " or ".join(map(class_name, weapon.fires_as))
    parts = [line([pen.words(classes, f"{key}.classes", 0 if classes else 60)])]
    if "indirect" in weapon.fires_as:
        parts.append(line([pen.label("from 12″" if len(weapon.fires_as) == 1 else "(from 12″)")], parts[0].height))
    if weapon.kind == "missile" or weapon.intercept is not None:
        parts.append(pen.labelled("intercept", weapon.intercept, f"{key}.intercept"))
    if weapon.seat:
        parts.append(line([pen.words(f"{weapon.seat}'s", f"{key}.seat")]))
    return parts


def _bin(pen: Pen, bin_: state.BinState) -> Block:
    mark: Mark = "strike" if bin_.loss.is_lost else ""
    boxes = [pen.tick(crossed=bin_.loss.is_lost), pen.label(str(bin_.number)), pen.words(bin_.holds, mark=mark)]
    if bin_.is_counted:
        boxes += [
            pen.label("fired"),
            pen.blank(26, bin_.bin.fired or None),
            pen.label("of"),
            pen.figure(bin_.bin.rounds),
        ]
        boxes[2].w = min(boxes[2].w, 90)
    return line(boxes)


def _store(pen: Pen, carried: state.StoreState) -> Block:
    store, key, _, spent, _ = carried
    name = pen.words(store.name)
    name.w = min(name.w, 100)
    boxes = [pen.tick(crossed=spent), name, pen.figure(store.dsp, f"{key}.dsp")]
    if store.kind == "missile":
        boxes += [pen.label("intercept"), pen.figure(store.intercept, f"{key}.intercept")]
    parts = [line(boxes)]
    if (seat := pen.unit.seat_of(store)) is not None:
        parts.append(line([pen.words(f"{pen.unit.seat_name(seat)}'s")]))
    if store.fires_as != ("ballistic",):
        parts.append(line([pen.words(" or ".join(map(class_name, store.fires_as)), least=0 if store.fires_as else 60)]))
    return stack(flow(parts, _WIDEST_STORE, gap=0))
