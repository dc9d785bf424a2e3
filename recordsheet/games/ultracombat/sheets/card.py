"""One element's card."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from recordsheet.engine.assumed import is_assumed
from recordsheet.engine.fields import index_of
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import SKILLS, Element, Vehicle, Weapon
from recordsheet.games.ultracombat.rules.figure_fields import JOINER, UNARMED
from recordsheet.games.ultracombat.rules.morale import morale_modifier, morale_needed
from recordsheet.sheets.boxes import Block, Box, flow, heads, row, rule, snug
from recordsheet.sheets.figures import Figures
from recordsheet.sheets.pages import GAP, INSET, WIDTH, Section
from recordsheet.text.words import signed, some

CARD = (WIDTH - GAP) / 2
_INNER = CARD - 2 * INSET
_SOFT: dict[str, Any] = {"size": 7.5, "ink": "soft"}
_LINE = 11.0
_MARKER_BOXES = 3


def card(battle: Battle, element: Element, spotted_by: Sequence[str], passengers: Sequence[str]) -> Section:
    figures = Figures(element.id, partial(_is_assumed, element), battle.retired.row)
    name = figures.text("name", element.name, CARD - 100, size=10, bold=True, ink="on colour")
    rows = [
        *_about(element, figures),
        *(_vehicle(element, element.vehicle, passengers, figures) if element.vehicle else _figures(element, figures)),
        *_weapons(element, figures),
        rule(_INNER, 3),
        *_condition(element, figures),
        *_whereabouts(battle, element, figures, spotted_by),
    ]
    colour = "dark" if not element.in_play else "brown" if element.vehicle else "blue" if element.rank else "green"
    state = element.state if element.is_out else "to arrive" if element.reserve else ""
    state = state or ("active" if element.id in battle.active and element.activity.activated else "")
    return Section(element.name, colour, rows, state.upper(), title_box=name)


def _is_assumed(element: Element, key: str) -> bool:
    owner, _, rest = key.partition(".")
    if owner == "weapons":
        weapon_id, _, figure = rest.partition(".")
        return is_assumed(element.weapons[index_of(element.weapons, int(weapon_id))], figure)
    return element.is_guess(key) or is_assumed(element, key)


def _ticked(figures: Figures, key: str, label: str, on: bool) -> Block:
    return row([figures.tick_box(key, on, "ticked box"), snug(label, size=7.5)], _LINE)


def _about(element: Element, figures: Figures) -> list[Block]:
    words = [
        figures.snug("quality", element.quality.title(), bold=True, size=8.5),
        figures.snug("rank", element.rank and element.rank.title().replace("Nco", "NCO"), ghost="rank", size=8.5),
        figures.snug("squad", element.squad, ghost="squad", **_SOFT),
        figures.snug("side", element.side, **_SOFT),
    ]
    skills = [
        row([snug(label, **_SOFT), figures.snug(key, value, bold=True, size=10)], 13)
        for label, key, value in (*((s.title(), s, element.skill(s)) for s in SKILLS), ("AP", "ap", element.own_ap))
    ]
    return [*flow((row([box], _LINE) for box in words), _INNER, 4), *flow(skills, _INNER, 2), rule(_INNER, 3)]


def _figures(element: Element, figures: Figures) -> list[Block]:
    rows = []
    for figure in element.figures:
        key, fallen = f"figures.{figure.id}", figure.id in element.condition.fallen
        mark, trace = "strike" if fallen else "", (("condition", "fallen"), figure.id) if fallen else None
        boxes = [
            figures.tick_box(f"{key}.fallen", fallen, trace=trace),
            figures.text(f"{key}.weapons", element.loadout(figure) or UNARMED, 140, size=9, mark=mark),
            figures.text(f"{key}.name", figure.name, _INNER - 151, size=8, mark=mark, ghost="name"),
        ]
        is_new = fallen and figure.id not in element.old_condition.fallen
        rows.append(row(boxes, 12, Box(fill="new" if is_new else "", radius=2)))
    rest = [
        row([figures.adder(f"figures.{figures.next_id(element.figures)}.weapons", "figure")], _LINE),
        _ticked(figures, "body_armor", "Body armor", element.body_armor),
        _shared(element, figures, "Shared"),
    ]
    if not element.figures:
        rest.insert(1, _ticked(figures, "vehicle", "Vehicle", False))
    return rows + flow(rest, _INNER, 6)


def _shared(element: Element, figures: Figures, label: str) -> Block:
    names = JOINER.join(weapon.name for weapon in element.carried(element.shared))
    return row([snug(label, **_SOFT), figures.snug("shared", names, size=8)], _LINE)


def _vehicle(element: Element, vehicle: Vehicle, passengers: Sequence[str], figures: Figures) -> list[Block]:
    built = [
        _ticked(figures, "vehicle", "Vehicle", True),
        row([snug("Armor", **_SOFT), figures.snug("vehicle.armor", vehicle.armor, bold=True, size=10)], _LINE),
        _ticked(figures, "vehicle.open_topped", "Open top", vehicle.open_topped),
        _ticked(figures, "vehicle.turret", "Turret", vehicle.turret),
    ]
    if vehicle.turret:
        built.append(
            row(
                [
                    snug("Turret armor", **_SOFT),
                    figures.snug("vehicle.turret_armor", vehicle.turret_armor, ghost="as the hull"),
                ],
                _LINE,
            )
        )
    now = element.condition
    fill, trace = "new" if now.vehicle != element.old_condition.vehicle else "", (("condition", "vehicle"), None)
    damage = figures.text(
        "damage", now.vehicle.title().replace("Ready", "None"), 112, bold=True, fill=fill, trace=trace
    )
    aboard = some(passengers, most=8) or "nobody"
    return [
        *flow([*built, _shared(element, figures, "Armament")], _INNER, 6),
        *flow(
            [
                row([snug("Damage", **_SOFT), damage]),
                _ticked(figures, "injured_crew", "Injured crew", now.injured_crew),
            ],
            _INNER,
        ),
        row([Box("Carrying", 38, **_SOFT), Box(aboard, _INNER - 38, size=8, derived=True)], _LINE),
    ]


def _weapons(element: Element, figures: Figures) -> list[Block]:
    def line(weapon: Weapon) -> Block:
        key, plain = f"weapons.{weapon.id}", {"size": 8, "bold": False}
        boxes = [
            figures.text(f"{key}.name", weapon.name, 96, size=8),
            figures.number(f"{key}.ap", weapon.ap, 24, **plain),
            figures.number(f"{key}.dice", weapon.dice, 26, **plain),
            figures.number(f"{key}.penetration", weapon.penetration, 30, **plain),
            figures.number(
                f"{key}.status_bonus", signed(weapon.status_bonus) if weapon.status_bonus else None, 32, **plain
            ),
            figures.number(f"{key}.suppression", weapon.suppression, 46, **plain),
        ]
        return row(boxes, 10.5)

    columns = (("Weapon", 96), ("AP", 24), ("Dice", 26), ("Pen.", 30), ("Status", 32), ("Suppresses", 46))
    return [heads(*columns), *map(line, element.weapons)] if element.weapons else []


def _condition(element: Element, figures: Figures) -> list[Block]:
    now, old = element.condition, element.old_condition

    def markers(label: str, name: str) -> Block:
        count, trace = getattr(now, name), (("condition", name), None)
        boxes = [snug(label, **_SOFT), figures.snug(name, count, bold=True, trace=trace)]
        boxes += figures.tally(name, _MARKER_BOXES, count, trace=trace)
        return row(boxes, 12, Box(fill="new" if count > getattr(old, name) else "", radius=2))

    fill = "new" if now.status != old.status else ""
    status = figures.snug(
        "status", now.status.title(), least=58, bold=True, fill=fill, trace=(("condition", "status"), None)
    )
    ap = [snug("AP left", **_SOFT), figures.snug("ap_left", element.ap_left, least=24, bold=True)]
    first = [
        row([snug("Crew" if element.vehicle else "Status", **_SOFT), status], 12),
        row(ap, 12),
        _ticked(figures, "activated", "Activated", element.activity.activated),
    ]
    modifier = morale_modifier(element)
    test = (
        f"{element.skill('morale')} − {-modifier} = {morale_needed(element).number}"
        if modifier
        else str(element.skill("morale"))
    )
    sums = [
        row([snug("Casualties", **_SOFT), snug(str(element.casualties), derived=True, least=22, bold=True)], 12),
        row(
            [
                snug("Morale test", **_SOFT),
                snug(test.replace("-", "−"), least=24, bold=True, derived=True),
                snug("or less", **_SOFT),
            ],
            12,
        ),
    ]
    second = [markers("Suppression", "suppression"), markers("Morale markers", "morale_markers")]
    return [line for blocks in (first, second, sums) for line in flow(blocks, _INNER, 6)]


def _whereabouts(battle: Battle, element: Element, figures: Figures, spotted_by: Sequence[str]) -> list[Block]:
    def named(label: str, key: str, ids: Sequence[int]) -> Block:
        return row(
            [snug(label, **_SOFT), figures.snug(key, "; ".join(battle.names(ids[:20])), least=22, size=8)], _LINE
        )

    flags = [
        _ticked(figures, "moving", "Moving", element.moving),
        _ticked(figures, "gone_to_ground", "Gone firm", element.gone_to_ground),
        _ticked(figures, "fired_suppression", "Suppressed others", element.fired_suppression),
        _ticked(figures, "reserve", "Reserve", element.reserve),
    ]
    links = [named("Team", "team", [element.team or 0])]
    links += [] if element.vehicle else [named("Aboard", "aboard", [element.aboard or 0])]
    links += [named("Sees", "spotted", element.spotted)]
    links += [named("Told of", "told", element.told)] if element.told else []
    links += [row([snug("Seen by", **_SOFT), snug(some(spotted_by), size=8)], _LINE)] if spotted_by else []
    return [*flow(flags, _INNER, 1), *flow(links, _INNER, 4)]
