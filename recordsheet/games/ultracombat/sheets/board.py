"""Lays out the board, which has every element in play, and the one element that is opened from it."""

from collections.abc import Sequence

from recordsheet.engine.actions.results import Trouble, marker_troubles
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.rules.morale import will_test
from recordsheet.games.ultracombat.rules.troubles import left_to_do, troubles
from recordsheet.games.ultracombat.sheets.element import ELEMENT_WIDTH, element_section
from recordsheet.games.ultracombat.sheets.figure import person, vehicle
from recordsheet.games.ultracombat.sheets.state import ElementState, FigureState
from recordsheet.sheets.blips import blip_figure
from recordsheet.sheets.boxes import Block, Box, beside, flow, row, stack
from recordsheet.sheets.painting import side_colour
from recordsheet.sheets.screen import QUIET, SMALL, Room, at, scaled, trouble_pill, width_of, words
from recordsheet.text.words import counted, some

_LEAST_COLUMN, _GAP, _INSET = 270.0, 10.0, 8.0
_HEADING, _TOP, _NAMES = 30.0, 25.0, 16.0
_SMALLEST_FIGURE, _LARGEST_FIGURE = 20.0, 44.0
_MOST_ON_A_SIDE, _MOST_AP_DRAWN = 60, 6
_SMALLEST_TEXT_ON_A_CARD, _LARGEST_CARD_SCALE = 7.0, 2.6


def board(battle: Battle, room: Room) -> Block:
    by_side: dict[str, list[Element]] = {}
    for element in battle.units.values():
        by_side.setdefault(element.side, []).append(element)
    columns = max(1, min(len(by_side), int((room.w + _GAP) // (_LEAST_COLUMN + _GAP))))
    width = (room.w - (columns - 1) * _GAP) / columns

    def laid_out(figure: float) -> Block:
        sides = [
            _side(battle, side, elements, width, figure, side_colour(place), room.corner * (place == columns - 1))
            for place, (side, elements) in enumerate(by_side.items())
        ]
        return stack(flow(sides, room.w + 1, gap=_GAP))

    # The figures are drawn as large as lets the whole board fit.
    for figure in (_LARGEST_FIGURE, 36.0, 28.0):
        if (whole := laid_out(figure)).height <= room.h:
            return whole
    return laid_out(_SMALLEST_FIGURE)


def _side(
    battle: Battle, side: str, elements: Sequence[Element], width: float, figure: float, colour: str, corner: float
) -> Block:
    here = [element for element in elements if not (element.reserve or element.withdrawn)]
    standing = sum(len(element.standing) for element in here if not element.is_out)
    wrecks = sum(element.is_out for element in here if element.vehicle)
    lost = f", {counted(wrecks, 'vehicle')} lost" if wrecks else ""
    unseen = sum(element.masked for element in here)
    told = [f"{standing} of {sum(len(element.figures) for element in here)} standing{lost}"] * (
        unseen < max(1, len(here))
    )
    count = words(f"· {', '.join(told + [counted(unseen, 'blip')] * bool(unseen))}", size=SMALL, bold=True)
    name = words(side.upper(), max(30, width - corner - count.w), size=SMALL, bold=True)
    blocks = [row([name, count], _HEADING), Block(7, [Box(w=width, h=2, fill=colour)])]
    for element in here[:_MOST_ON_A_SIDE]:
        blocks += [_element(ElementState(battle, element), width, figure), Block(5)]
    if len(here) > _MOST_ON_A_SIDE:
        blocks.append(row([Box(f"{len(here) - _MOST_ON_A_SIDE} more are in the roster.", width, **QUIET)], 20))
    if reserves := [element.name for element in elements if element.reserve and not element.withdrawn]:
        blocks.append(row([Box(f"To arrive: {some(reserves, most=3)}", width, **QUIET)], 20))
    if withdrawn := [element.name for element in elements if element.withdrawn]:
        blocks.append(row([Box(f"Withdrawn: {some(withdrawn, most=3)}", width, **QUIET)], 20))
    return stack(blocks)


def _element(state: ElementState, width: float, figure: float) -> Block:
    element, inner = state.element, width - 2 * _INSET
    pills = [trouble_pill(trouble, inner - 10) for trouble in _remarks(state)]
    models = _models(state, inner, figure)
    spare = inner - width_of(models) - 6
    if all(width_of(pill) <= spare for pill in pills):
        lines = flow(pills, spare, gap=4, spacing=2)
        body = beside((0, models), (0, stack(beside((inner - width_of(line), line)) for line in lines)))
    else:
        body = stack([models, *flow(pills, inner, gap=4, spacing=2)])
    height = _TOP + body.height + 3
    frame = Box(
        w=width, h=height, radius=7, unit=element.id, part="element", fill="tint" if element.is_out else "paper"
    )
    frame.border, frame.heavy = ("blue ink", True) if state.is_spending_ap else ("line", False)
    return Block(height, [frame, *_top(state, inner).moved(_INSET, 1), *body.moved(_INSET, _TOP)])


def _top(state: ElementState, width: float) -> Block:
    element, is_active = state.element, state.is_spending_ap
    to_do = words("" if element.is_out else left_to_do(state.battle, element), size=SMALL, bold=is_active)
    to_do.ink = "blue ink" if is_active else "soft"
    pips = _action_points(element) if is_active and not element.masked else []
    room = width - to_do.w - sum(box.w for box in pips)
    name = words(element.name, room * 0.7, size=15, bold=True, mark="strike" if element.is_out else "")
    about = Box("unseen" if element.masked else f"{state.quality} {state.rank}".strip(), room - name.w, **QUIET)
    line = row([name, about, to_do, *pips], _TOP - 1)
    for pip in pips:
        pip.y, pip.w, pip.h = 7, 10, 10
    return line


def _action_points(element: Element) -> list[Box]:
    whole = min(_MOST_AP_DRAWN, element.ap_left + element.activity.spent)
    return [
        Box(w=12, radius=5, border="blue ink", fill="blue ink" if place < element.ap_left else "")
        for place in range(whole)
    ]


def _remarks(state: ElementState) -> list[Trouble]:
    battle, element = state.battle, state.element
    found = troubles(battle, element)
    if element.is_out or element.masked:
        return found
    found += marker_troubles(element)
    if element.is_blip and not battle.is_over:
        found.insert(0, Trouble(element.blip_name, "warning"))
    if not will_test(element, battle.house_rules):
        found.append(Trouble(f"Morale {state.morale.face}", "plain"))
    seen = [battle.units[key].name for key in element.spotted if key in battle.units and battle.units[key].in_play]
    whom = seen[0] if len(seen) == 1 else f"{len(seen)} enemies"
    return [*found, Trouble(f"Sees {whom}", "plain")] if seen else found


def _models(state: ElementState, width: float, side: float) -> Block:
    if state.element.masked:
        return Block(side, blip_figure(side, side))
    if state.element.vehicle:
        return Block(side + 10, vehicle(state, 2, 2, (side + 6) * 2.3, side + 6))
    return stack(flow((_figure(figure, side) for figure in state.figures), width, gap=0))


def _figure(figure: FigureState, side: float) -> Block:
    """A figure is labelled with his heaviest weapon, in bold if it costs AP to fire."""
    weapon, fallen = figure.heaviest, figure.is_fallen
    label = words(weapon.name if weapon else "", 64, size=SMALL, bold=bool(weapon and weapon.ap), align="centre")
    label.w = max(label.w, side + 4)
    label.ink = "soft" if fallen else "ink"
    return Block(side + _NAMES, [*person((label.w - side) / 2, 0, side, fallen=fallen), at(0, side, label, _NAMES)])


def in_play(battle: Battle, element: Element, room: Room) -> Block:
    """Lay out one element's card, as large as fits, and never so small that any text is under 12 pixels."""
    card = element_section(ElementState(battle, element)).framed(ELEMENT_WIDTH)
    fitting = min(room.w / ELEMENT_WIDTH, (room.h - _HEADING - 4) / card.height, _LARGEST_CARD_SCALE)
    scale = max(SMALL / _SMALLEST_TEXT_ON_A_CARD, fitting)
    boxes = scaled((box for box in card.boxes if not box.adds_row), scale)
    pills = flow([trouble_pill(trouble) for trouble in troubles(battle, element)], room.w - room.corner, 6, spacing=3)
    top = stack([Block(5), *pills])
    top.height = max(top.height, _HEADING + 4)
    return stack([top, beside((max(0, (room.w - ELEMENT_WIDTH * scale) / 2), Block(card.height * scale, boxes)))])
