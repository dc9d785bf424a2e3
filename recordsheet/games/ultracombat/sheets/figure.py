"""Draws an element's figures, or its vehicle, with its losses crossed out."""

from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.sheets.state import ElementState
from recordsheet.sheets.boxes import Box

_SHOULDERS = ((0, 1), (0.02, 0.5), (0.2, 0.1), (0.5, 0), (0.8, 0.1), (0.98, 0.5), (1, 1))
_HULL = ((0, 0.22), (0.78, 0.22), (1, 0.48), (1, 0.74), (0, 0.74))
_TURRET = ((0.3, 0.22), (0.34, 0), (0.56, 0), (0.58, 0.06), (0.86, 0.06), (0.86, 0.12), (0.6, 0.12), (0.6, 0.22))
_MOST_DRAWN = 8


def person(x: float, y: float, side: float, *, fallen: bool) -> list[Box]:
    fill, head = "line" if fallen else "figure", side * 0.42
    boxes = [
        Box(x=x + (side - head) / 2, y=y, w=head, h=head, radius=head / 2, fill=fill),
        Box(x=x + side * 0.1, y=y + side * 0.48, w=side * 0.8, h=side * 0.52, outline=_SHOULDERS, fill=fill),
    ]
    return [*boxes, Box(x=x - 2, y=y - 2, w=side + 4, h=side + 4, mark="slash")] if fallen else boxes


def vehicle(state: ElementState, x: float, y: float, w: float, h: float) -> list[Box]:
    element = state.element
    outlines = [_HULL, _TURRET] if element.vehicle and element.vehicle.turret else [_HULL]
    boxes = [Box(x=x, y=y, w=w, h=h, outline=outline, fill="steel", border="iron") for outline in outlines]
    wheel = min(h * 0.42, w / 5)
    for place in range(4):
        left = x + w * 0.06 + place * (w * 0.88 - wheel) / 3
        boxes.append(Box(x=left, y=y + h * 0.76 - wheel / 2, w=wheel, h=wheel, radius=wheel / 2, fill="iron"))
    if state.is_wrecked:
        boxes.append(Box(x=x + w * 0.2, y=y, w=w * 0.6, h=h, mark="cross"))
    return boxes


def small_figure(battle: Battle, element: Element, w: float, h: float) -> list[Box]:
    """Draw the element for the roster, at the right of this space."""
    state, whole = ElementState(battle, element), Box(w=w, h=h, unit=element.id, part="figures")
    if element.vehicle:
        wide = min(w, 2 * h)
        return [whole, *vehicle(state, w - wide, (h - wide / 2) / 2, wide, wide / 2)]
    figures = state.figures[:_MOST_DRAWN]
    rows = 1 if len(figures) * h / 2 <= w else 2
    across = max(1, -(-len(figures) // rows))
    side = min(h / rows, w / across, h * 0.7)
    boxes = [whole]
    for place, figure in enumerate(figures):
        x, y = w - (across - place % across) * side, (h - rows * side) / 2 + place // across * side
        boxes += person(x + 1, y + 1, side - 2, fallen=figure.is_fallen)
    return boxes
