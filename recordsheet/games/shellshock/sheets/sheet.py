"""Lays out a unit's heading, Manifest, movement and defense, and shares out the page."""

from collections.abc import Iterator, Sequence
from functools import partial

from recordsheet.engine.state.fields import shown
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.campaign import people
from recordsheet.games.shellshock.rules.design import CLASSES, FACINGS, Facing, class_name
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.games.shellshock.sheets import state
from recordsheet.games.shellshock.sheets.attack import attack
from recordsheet.games.shellshock.sheets.internal import internal
from recordsheet.sheets.boxes import Block, Box, Mark, Style, beside, flow, heads, row, rule, snug, stack
from recordsheet.sheets.field_boxes import ASSUMED_NOTE, FieldBoxes
from recordsheet.sheets.games import keeping_only
from recordsheet.sheets.pages import GAP, HEIGHT, INSET, WIDTH, Page, Section, paginate
from recordsheet.sheets.service import service_section
from recordsheet.text.words import signed

_MANIFEST = 240.0
_STAMP = 88.0
_MOVEMENT = WIDTH - _MANIFEST - GAP
_INNER = WIDTH - 2 * INSET


def pages(battle: Battle, units: Sequence[Unit]) -> Iterator[Page]:
    return (page for unit in units for page in sheet(unit, battle))


def design_pages(battle: Battle, units: Sequence[Unit]) -> Iterator[Page]:
    found = list(pages(battle, [unit.but(name=unit.design.name, piloting=unit.design.msrp) for unit in units]))
    for box in found[0]:
        if box.field in {"name", "design.name"}:  # The heading is the design's name.
            box.field, box.tab_stop = "design.name", box.field == "name"
    for box in (box for page in found for box in page):
        box.field = state.design_key(box.field)
    return keeping_only(found, lambda key: key.startswith("design.") or key.endswith(".round"))


def sheet(unit: Unit, battle: Battle) -> list[Page]:
    fields = FieldBoxes(unit.id, partial(state.is_guess, unit), battle.retired.row)
    parts: list[Section | Block] = [_heading(unit, fields)]
    manifest, movement = _manifest(unit, fields), _movement(unit, fields)
    tallest = max(manifest.height, movement.height)
    if tallest < HEIGHT / 3:
        parts.append(
            beside((0, manifest.framed(_MANIFEST, tallest)), (_MANIFEST + GAP, movement.framed(_MOVEMENT, tallest)))
        )
    else:
        parts += [manifest, movement]
    parts += [_defense(unit, fields), attack(unit, fields, counted=battle.house_rules.counted_ammo)]
    parts.append(internal(unit, fields, battle.house_rules, HEIGHT - 12 - sum(part.height + GAP for part in parts)))
    if unit.service.has_history:
        parts.append(service_section(unit.service, _INNER, people(unit)))

    def running_head() -> Block:
        return row([Box(f"{unit.name}, continued", WIDTH, size=11, bold=True)])

    return paginate(parts, running_head, ASSUMED_NOTE if fields.any_assumed else "")


def _heading(unit: Unit, fields: FieldBoxes) -> Block:
    design, wide = unit.design, WIDTH - 190
    soft: Style = {"ink": "soft", "size": 10}
    title = [fields.snug("name", unit.name, most=wide - (_STAMP + 8 if unit.is_gone else 0), size=19, bold=True)]
    stamp = [(title[0].w + 6, _stamp(unit))] if unit.is_gone else []
    about = [
        row([fields.snug("design.name", design.name, **soft), snug("·", **soft)]),
        row([fields.snug("design.kind", design.kind, ghost="kind", ink="soft", size=10), snug("·", **soft)]),
        row([snug("MSRP", **soft), fields.snug("design.msrp", design.msrp, least=0, **soft), snug("·", **soft)]),
        row([fields.snug("side", unit.side, **soft)]),
    ]
    left = stack([beside((0, row(title, 25)), *stamp), *flow(about, wide, gap=0)])
    small: Style = {"ink": "soft", "size": 7}
    sums = [snug("design", **small), fields.snug("design.ecv", design.ecv, least=0, **small)]
    sums[1].text = f"{design.ecv:,}"
    sums[1].w += 3
    sums.append(
        snug(f"+ stores {unit.stores_ecv:,} + crew {unit.crew_ecv:,}", most=120, derived=True, ink="soft", size=7)
    )
    total = snug(f"{unit.ecv:,}", most=150, size=15, bold=True, assumed=state.cost_is_guess(unit), derived=True)
    top = row([Box("ECV", 190 - total.w, size=8, ink="soft", align="right"), total], 25)
    return beside((0, left), (wide, stack([top, row([Box(w=190 - sum(box.w for box in sums)), *sums])])))


def _stamp(unit: Unit) -> Block:
    fate = unit.fate
    if not fate:
        left = Box("WITHDRAWN", _STAMP, size=10, bold=True, ink="soft", border="soft", radius=3, align="centre")
        return stack([Block(4), row([left], 17)])
    box = Box(fate.upper(), _STAMP, size=10, bold=True, ink="cross", border="cross", radius=3, align="centre")
    box.unit, box.toggle, box.tab_stop = unit.id, (fate, "no"), False
    box.trace = ("damage", fate) if unit.damage.destroyed else (fate,), None
    return stack([Block(4), row([box], 17)])


def _manifest(unit: Unit, fields: FieldBoxes) -> Section:
    rows = [heads(("Seat", 62), ("Name", 92), ("Piloting", 38), ("Gunnery", 38), centred_from=2)]
    for seat in state.seats(unit):
        mark: Mark = "strike" if seat.is_lost else ""
        boxes = [
            fields.text(f"design.crew.{seat.id}", seat.title, 62, mark=mark),
            fields.text(f"crew.{seat.id}.name", seat.name, 92, mark=mark, ghost="name"),
            fields.number("piloting", unit.piloting, 38) if seat.is_pilot else Box(w=38),
            fields.number(f"crew.{seat.id}.gunnery", seat.gunnery, 38),
        ]
        rows.append(row(boxes, 12.5))
    last = [fields.adder(f"design.crew.{fields.next_id(unit.crew)}", "seat")]
    if unit.kills:
        last += [Box("Kills", 160, size=9, align="right"), fields.snug("kills", unit.kills, bold=True)]
    rows.append(row(last, 10))
    return Section("Manifest", "dark", rows, "Piloting is below MSRP" if unit.below_msrp else "")


def _movement(unit: Unit, fields: FieldBoxes) -> Section:
    design, inner = unit.design, _MOVEMENT - 2 * INSET
    built = [
        fields.labelled("Acceleration", "design.acceleration", design.acceleration),
        _maximum_speed(unit, fields),
        fields.labelled("Slip", "design.slip", design.slip),
    ]
    now = [
        fields.labelled("Speed", "speed", unit.speed, least=44, trace=(("speed",), None)),
        fields.labelled("Straight so far", "straight", unit.straight, least=44, trace=(("carried",), None)),
    ]
    if unit.below_msrp and unit.max_speed is not None and not unit.immobile:
        now.append(row([snug(f"Maximum in play {unit.max_speed}", size=9)]))
    labels = stack(row([Box(text, 56, size=8, ink="soft")], 11.5) for text in ("At speed", "Turn number", "Kreigs"))
    columns = [_speed_column(unit, fields, speed) for speed in sorted({*design.turn_numbers, *design.kreigs})]
    adder = row([fields.adder("design.speeds.new", "speed")], 11.5)
    rows = [*flow(now, inner), *flow(built, inner), *flow([labels, *columns, adder], inner, gap=0, indent=56)]
    return Section("Movement", "green", rows, "turn numbers count double" if unit.below_msrp else "")


def _maximum_speed(unit: Unit, fields: FieldBoxes) -> Block:
    if unit.immobile:
        return row([snug("Immobile", size=9, bold=True, ink="cross")])
    return fields.labelled("Maximum speed", "design.max_speed", unit.design.max_speed)


def _speed_column(unit: Unit, fields: FieldBoxes, speed: int) -> Block:
    boxes = [
        fields.number(f"design.speeds.{speed}", speed, 26, bold=False, ink="soft", size=9),
        fields.number(f"design.turn_numbers.{speed}", unit.design.turn_numbers.get(speed), 26, size=9),
        fields.number(f"design.kreigs.{speed}", unit.design.kreigs.get(speed), 26, size=9),
    ]
    return stack(row([box], 11.5) for box in boxes)


def _defense(unit: Unit, fields: FieldBoxes) -> Section:
    design = unit.design
    rows = [heads(("", 32), *((class_name(name), 50) for name in CLASSES), ("Penetration", 46), ("Armor left", 76))]
    for facing in FACINGS:
        rows += [rule(_INNER), _facing(unit, fields, facing)]
    marks = [snug("Mark pods", size=9), fields.snug("design.marks", design.marks, bold=True)]
    if design.marks <= 12:
        marks += fields.tally("marks_used", design.marks, unit.marks_used, trace=(("marks_used",), None))
    else:
        marks += [snug("used", size=9), fields.snug("marks_used", unit.marks_used, bold=True)]
    others = [
        fields.labelled("Shock Threshold", "design.shock", design.shock),
        fields.labelled("Ammo roll", "design.ammo_bonus", signed(design.ammo_bonus)),
        fields.labelled("PAM pod", "design.pam", design.pam),
        row(marks),
    ]
    return Section(
        "Defense", "blue", [*rows, rule(_INNER), *flow(others, _INNER, 16)], "in play, with the base in grey"
    )


def _facing(unit: Unit, fields: FieldBoxes, facing: Facing) -> Block:
    (*dvs, penetration), armor = state.defense_values(unit, facing), state.armor(unit, facing)
    own = facing != "right"  # The right shows the left's figures again.
    boxes = [Box(facing.title(), 32)]
    for name, (key, dv) in zip(CLASSES, dvs, strict=True):
        base = Box(shown(getattr(unit.design.face(facing), name)), 22, size=7.5, ink="soft")
        boxes += [fields.number(key, dv, 28, size=10.5, align="right", tab_stop=own), base]
    fill = "new" if armor.change else ""
    left = fields.number(f"armor.{facing}", armor.left, 38, size=10.5, align="right", fill=fill, radius=2)
    left.trace, left.tab_stop = armor.trace, armor.full is not None
    full = fields.text(armor.full_key, armor.full, 34, size=7.5, ink="soft", tab_stop=own)
    left.assumed = full.assumed
    boxes += [
        fields.number(*penetration, 46, tab_stop=own),
        left,
        Box("of", 12, size=7.5, ink="soft", align="right"),
        full,
    ]
    return row(boxes, 14)
