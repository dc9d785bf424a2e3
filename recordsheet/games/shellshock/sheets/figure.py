"""Draws the damage figure: a unit from above, with each facing's armor as a bar."""

from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.design import Facing, Kind
from recordsheet.games.shellshock.rules.notation import CELLS
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.games.shellshock.sheets import state
from recordsheet.sheets.boxes import Box, Outline


def _rectangle(left: float, top: float, right: float, bottom: float) -> Outline:
    return (left, top), (right, top), (right, bottom), (left, bottom)


def _mirrored(*right_half: tuple[float, float]) -> Outline:
    return *right_half, *((1 - x, y) for x, y in reversed(right_half))


def _pair(left: float, top: float, right: float, bottom: float) -> list[Outline]:
    return [_rectangle(left, top, right, bottom), _rectangle(1 - right, top, 1 - left, bottom)]


_HULL = _mirrored((0.7, 0.08), (0.8, 0.2), (0.8, 0.96))
_GUN = _rectangle(0.46, 0, 0.54, 0.5)
_WHEELS = [wheel for top in (0.1, 0.42, 0.74) for wheel in _pair(0.02, top, 0.2, top + 0.2)]
_SKIRT = _mirrored((0.75, 0.02), (1, 0.2), (1, 0.88), (0.85, 1))
_WINGS = _mirrored((0.55, 0.3), (1, 0.58), (1, 0.68), (0.56, 0.62), (0.56, 0.84), (0.78, 0.94), (0.78, 1))

# For each kind, the dark parts and then the light ones, in a square from 0 to 1 with the front at the top.
_SHAPES: dict[Kind | None, tuple[list[Outline], list[Outline]]] = {
    "treaded": (_pair(0, 0.04, 0.2, 1), [_HULL]),
    "wheeled": (_WHEELS, [_HULL]),
    "hover": ([_SKIRT], [_mirrored((0.66, 0.12), (0.84, 0.26), (0.84, 0.82), (0.74, 0.9))]),
    "walker": (
        [*_pair(0.2, 0.55, 0.42, 1), *_pair(0, 0.06, 0.16, 0.55)],
        [_mirrored((0.66, 0.2), (0.86, 0.36), (0.86, 0.6), (0.66, 0.76))],
    ),
    "air": ([_WINGS], [_mirrored((0.5, 0), (0.62, 0.22), (0.62, 0.7), (0.54, 0.98))]),
    "infantry": ([_rectangle(0.72, 0.1, 0.79, 0.55)], [_mirrored((0.75, 0.4), (0.92, 0.5), (0.92, 0.6), (0.75, 0.7))]),
    None: ([], [_HULL]),
}


def body(unit: Unit, x: float, y: float, w: float, h: float) -> list[Box]:
    """Draw the unit's outline. A lost turret is crossed out, and so is the whole of a wreck."""
    dark, light = _SHAPES[unit.design.kind]
    boxes = [Box(x=x, y=y, w=w, h=h, outline=outline, fill="iron") for outline in dark]
    boxes += [Box(x=x, y=y, w=w, h=h, outline=outline, fill="steel", border="iron") for outline in light]
    turrets, side = unit.design.items("turret"), w * 0.44
    if turrets:
        boxes.append(Box(x=x, y=y, w=w, h=h, outline=_GUN, fill="iron"))
    if turrets or unit.design.kind == "infantry":
        turret = Box(x=x + (w - side) / 2, y=y + h * 0.55 - side / 2, w=side, h=side, radius=side / 2)
        turret.fill, turret.border, turret.mark = "paper", "iron", "cross" if any(map(unit.has_lost, turrets)) else ""
        boxes.append(turret)
    if unit.damage.destroyed:
        boxes.append(Box(x=x, y=y, w=w, h=h, mark="cross"))
    return boxes


def armor_bar(unit: Unit, facing: Facing, x: float, y: float, w: float, h: float) -> list[Box]:
    """Draw a facing's armor. What is left lies to the left of a level bar, and at the foot of an upright one."""
    armor = state.armor(unit, facing)
    share, radius = armor.share, min(w, h) / 4
    whole = Box(x=x, y=y, w=w, h=h, fill="line", radius=radius)
    left = Box(x=x, y=y, w=w, h=h, fill="cross" if armor.is_low else "green ink", radius=radius)
    if w > h:
        left.w *= share
    else:
        left.y, left.h = y + h * (1 - share), h * share
    return [whole, left] if share else [whole]


def armor_bars(unit: Unit, x: float, y: float, w: float, h: float, thick: float) -> list[Box]:
    """Draw the four bars just inside this rectangle."""
    corner = thick * 1.4
    return [
        *armor_bar(unit, "front", x + corner, y, w - 2 * corner, thick),
        *armor_bar(unit, "rear", x + corner, y + h - thick, w - 2 * corner, thick),
        *armor_bar(unit, "left", x, y + corner, thick, h - 2 * corner),
        *armor_bar(unit, "right", x + w - thick, y + corner, thick, h - 2 * corner),
    ]


def small_figure(_: Battle, unit: Unit, w: float, h: float) -> list[Box]:
    """Draw the figure for the roster, at the right of this space. Internal damage rises in it as a brown level."""
    side = min(w, h)
    x, y, thick = w - side, (h - side) / 2, side / 9
    inset = thick * 1.6
    inner = side - 2 * inset
    gone = inner * len(unit.damage.crossed) / len(CELLS)
    level = [Box(x=x + inset, y=y + inset + inner - gone, w=inner, h=gone, fill="brown ink")] if gone else []
    third = side / 3
    places: dict[Facing, tuple[float, float, float, float]] = {
        "front": (x, y, side, third),
        "rear": (x, y + 2 * third, side, third),
        "left": (x, y + third, side / 2, third),
        "right": (x + side / 2, y + third, side / 2, third),
    }
    facings = [Box("", w, h, x, y, unit=unit.id, part=facing) for facing, (x, y, w, h) in places.items()]
    outline = body(unit, x + inset + inner * 0.14, y + inset, inner * 0.72, inner)
    return [*armor_bars(unit, x, y, side, side, thick), *outline, *level, *facings]
