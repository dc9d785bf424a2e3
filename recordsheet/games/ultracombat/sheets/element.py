"""One element's card."""

from collections.abc import Sequence

from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Element, Vehicle, Weapon
from recordsheet.games.ultracombat.rules.fields.figure_fields import JOINER
from recordsheet.games.ultracombat.sheets.state import ElementState
from recordsheet.sheets.boxes import SOFT, Block, Box, Mark, Style, flow, heads, row, rule, snug
from recordsheet.sheets.field_boxes import FieldBoxes
from recordsheet.sheets.pages import GAP, INSET, WIDTH, Section
from recordsheet.text.words import signed, some

ELEMENT_WIDTH = (WIDTH - GAP) / 2
_INNER = ELEMENT_WIDTH - 2 * INSET
_LINE = 11.0
_MARKER_BOXES = 3


def element_section(state: ElementState) -> Section:
    element = state.element
    fields = FieldBoxes(element.id, state.is_guess, state.battle.retired.row)
    name = fields.text("name", element.name, ELEMENT_WIDTH - 100, size=10, bold=True, ink="on colour")
    rows = [
        *_about(state, fields),
        *(_vehicle(element, element.vehicle, state.passengers, fields) if element.vehicle else _figures(state, fields)),
        *_weapons(element, fields),
        rule(_INNER, 3),
        *_condition(state, fields),
        *_whereabouts(state, fields),
    ]
    return Section(element.name, _colour(element), rows, _banner(state.battle, element).upper(), title_box=name)


def _colour(element: Element) -> str:
    if not element.in_play:
        return "dark"
    if element.vehicle:
        return "brown"
    return "blue" if element.rank else "green"


def _banner(battle: Battle, element: Element) -> str:
    if element.is_out:
        return element.state
    if element.withdrawn:
        return "withdrawn"
    if element.reserve:
        return "to arrive"
    return "active" if element.id in battle.active and element.activity.activated else ""


def _ticked(fields: FieldBoxes, key: str, label: str, on: bool) -> Block:
    return row([fields.tick_box(key, on, "ticked box"), snug(label, size=7.5)], _LINE)


def _about(state: ElementState, fields: FieldBoxes) -> list[Block]:
    element = state.element
    words = [
        fields.snug("quality", state.quality, bold=True, size=8.5),
        fields.snug("rank", state.rank, ghost="rank", size=8.5),
        fields.snug("squad", element.squad, ghost="squad", size=7.5, ink="soft"),
        fields.snug("side", element.side, **SOFT),
    ]
    skills = [
        row([snug(label, **SOFT), fields.snug(key, value, bold=True, size=10)], 13)
        for key, label, value in (*state.skills, state.ap)
    ]
    return [*flow((row([box], _LINE) for box in words), _INNER, 4), *flow(skills, _INNER, 2), rule(_INNER, 3)]


def _figures(state: ElementState, fields: FieldBoxes) -> list[Block]:
    element, rows = state.element, []
    for figure in state.figures:
        key, fallen = f"figures.{figure.id}", figure.is_fallen
        mark: Mark = "strike" if fallen else ""
        trace = (("condition", "fallen"), figure.id) if fallen else None
        boxes = [
            fields.tick_box(f"{key}.fallen", fallen, trace=trace),
            fields.text(f"{key}.weapons", figure.weapons, 140, size=9, mark=mark),
            fields.text(f"{key}.name", figure.name, _INNER - 151, size=8, mark=mark, ghost="name"),
        ]
        rows.append(row(boxes, 12, Box(fill="new" if figure.fell_this_phase else "", radius=2)))
    rest = [
        row([fields.adder(f"figures.{fields.next_id(element.figures)}.weapons", "figure")], _LINE),
        _ticked(fields, "body_armor", "Body armor", element.body_armor),
        _shared(element, fields, "Shared"),
    ]
    if not element.figures:
        rest.insert(1, _ticked(fields, "vehicle", "Vehicle", False))
    return rows + flow(rest, _INNER, 6)


def _shared(element: Element, fields: FieldBoxes, label: str) -> Block:
    names = JOINER.join(weapon.name for weapon in element.carried(element.shared))
    return row([snug(label, **SOFT), fields.snug("shared", names, size=8)], _LINE)


def _vehicle(element: Element, vehicle: Vehicle, passengers: Sequence[str], fields: FieldBoxes) -> list[Block]:
    built = [
        _ticked(fields, "vehicle", "Vehicle", True),
        row([snug("Armor", **SOFT), fields.snug("vehicle.armor", vehicle.armor, bold=True, size=10)], _LINE),
        _ticked(fields, "vehicle.open_topped", "Open top", vehicle.open_topped),
        _ticked(fields, "vehicle.turret", "Turret", vehicle.turret),
    ]
    if vehicle.turret:
        built.append(
            row(
                [
                    snug("Turret armor", **SOFT),
                    fields.snug("vehicle.turret_armor", vehicle.turret_armor, ghost="as the hull"),
                ],
                _LINE,
            )
        )
    now = element.condition
    fill, trace = "new" if now.vehicle != element.old_condition.vehicle else "", (("condition", "vehicle"), None)
    damage = fields.text("damage", now.vehicle.title().replace("Ready", "None"), 112, bold=True, fill=fill, trace=trace)
    aboard = some(passengers, most=8) or "nobody"
    return [
        *flow([*built, _shared(element, fields, "Armament")], _INNER, 6),
        *flow(
            [
                row([snug("Damage", **SOFT), damage]),
                _ticked(fields, "injured_crew", "Injured crew", now.injured_crew),
            ],
            _INNER,
        ),
        row([Box("Carrying", 38, **SOFT), Box(aboard, _INNER - 38, size=8, derived=True)], _LINE),
    ]


def _weapons(element: Element, fields: FieldBoxes) -> list[Block]:
    def line(weapon: Weapon) -> Block:
        key = f"weapons.{weapon.id}"
        plain: Style = {"size": 8, "bold": False}
        boxes = [
            fields.text(f"{key}.name", weapon.name, 96, size=8),
            fields.number(f"{key}.ap", weapon.ap, 24, **plain),
            fields.number(f"{key}.dice", weapon.dice, 26, **plain),
            fields.number(f"{key}.penetration", weapon.penetration, 30, **plain),
            fields.number(
                f"{key}.status_bonus", signed(weapon.status_bonus) if weapon.status_bonus else None, 32, **plain
            ),
            fields.number(f"{key}.suppression", weapon.suppression, 46, **plain),
        ]
        return row(boxes, 10.5)

    columns = (("Weapon", 96), ("AP", 24), ("Dice", 26), ("Pen.", 30), ("Status", 32), ("Suppresses", 46))
    return [heads(*columns), *map(line, element.weapons)] if element.weapons else []


def _condition(state: ElementState, fields: FieldBoxes) -> list[Block]:
    element = state.element
    now, old = element.condition, element.old_condition

    def markers(label: str, name: str) -> Block:
        count, trace = getattr(now, name), (("condition", name), None)
        boxes = [snug(label, **SOFT), fields.snug(name, count, bold=True, trace=trace)]
        boxes += fields.tally(name, _MARKER_BOXES, count, trace=trace)
        return row(boxes, 12, Box(fill="new" if count > getattr(old, name) else "", radius=2))

    fill = "new" if now.status != old.status else ""
    status = fields.snug(
        "status", now.status.title(), least=58, bold=True, fill=fill, trace=(("condition", "status"), None)
    )
    ap = [snug("AP left", **SOFT), fields.snug("ap_left", element.ap_left, least=24, bold=True)]
    if state.is_wrecked:
        return [row([snug("It is out of action.", most=_INNER, size=8.5)], 12)]
    first = [
        row([snug("Crew" if element.vehicle else "Status", **SOFT), status], 12),
        row(ap, 12),
        _ticked(fields, "activated", "Activated", element.activity.activated),
    ]
    test = snug(state.morale_test, least=24, bold=True, derived=True)
    sums = [
        row([snug("Casualties", **SOFT), snug(str(element.casualties), derived=True, least=22, bold=True)], 12),
        row([snug("Morale test", **SOFT), test, snug("or less", **SOFT)], 12),
    ]
    if element.kills:
        sums.append(row([snug("Kills", **SOFT), fields.snug("kills", element.kills, bold=True)], 12))
    second = [markers("Suppression", "suppression"), markers("Morale markers", "morale_markers")]
    return [line for blocks in (first, second, sums) for line in flow(blocks, _INNER, 6)]


def _whereabouts(state: ElementState, fields: FieldBoxes) -> list[Block]:
    element, spotted_by = state.element, state.seen_by

    def named(label: str, key: str) -> Block:
        return row([snug(label, **SOFT), fields.snug(key, "; ".join(state.linked(key)[:20]), least=22, size=8)], _LINE)

    flags = [
        _ticked(fields, "moving", "Moving", element.moving),
        _ticked(fields, "gone_to_ground", "Gone to ground", element.gone_to_ground),
        _ticked(fields, "fired_suppression", "Suppressed others", element.fired_suppression),
        _ticked(fields, "reserve", "Reserve", element.reserve),
    ]
    links = [named("Team", "team")]
    links += [] if element.vehicle else [named("Aboard", "aboard")]
    links += [named("Sees", "spotted")]
    links += [named("Told of", "told")] if element.told else []
    links += [row([snug("Seen by", **SOFT), snug(some(spotted_by), size=8)], _LINE)] if spotted_by else []
    return [*flow(flags, _INNER, 1), *flow(links, _INNER, 4)]
