"""Arranges a card's panels on pages, in the window and on a phone."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby

from recordsheet.engine.actions.results import Trouble
from recordsheet.sheets.boxes import Block, Box, beside, flow, row, snug, stack
from recordsheet.sheets.cards.panels import CAPTION, PanelLayout
from recordsheet.sheets.cards.parts import Card, Panel, Use
from recordsheet.sheets.markers import on_paper
from recordsheet.sheets.pages import GAP, HEIGHT, INSET, WIDTH, Page, Section, paginate
from recordsheet.sheets.screen import SMALL, Room, scaled, trouble_pill
from recordsheet.sheets.service import service_section

_HALF = (WIDTH - GAP) / 2
_BORDER = 4.0
_TALLEST = HEIGHT - 40
"""A taller card runs on over pages."""
_NARROWEST_PANEL, _TALLEST_PAIR = 170.0, 200.0
_LEAST_SCALE, _ROOMY_SCALE = SMALL / CAPTION, 1.9
_WIDEST_ON_SCREEN = 620.0
_SCREEN_HEAD = 70.0
_MOST_BARS, _MOST_NOTCHES = 6, 12


def pages_of_cards(cards: Iterable[Card], use: Use) -> Iterator[Page]:
    """Give each side its own pages, with small cards two abreast."""
    sides: dict[str, list[Card]] = {}
    for card in cards:
        sides.setdefault(card.unit.side, []).append(card)
    for own in sides.values():
        waiting: list[Block] = []
        for card, block in _abreast(own, use):
            if block.height <= _TALLEST:
                waiting.append(block)
                continue
            yield from paginate(waiting, Block) if waiting else ()
            waiting = []
            yield from paginate([_head(card, use, WIDTH), *_parts(card, use, WIDTH)], partial(_running_head, card))
        yield from paginate(waiting, Block) if waiting else ()


def _abreast(cards: Sequence[Card], use: Use) -> Iterator[tuple[Card, Block]]:
    """Give each line of cards, with the first of them."""
    halves = [(card, _half(card, use) if len(cards) > 1 else None) for card in cards]
    for is_small, same in groupby(halves, lambda pair: pair[1] is not None):
        run = list(same)
        for first in range(0, len(run), 2 if is_small else 1):
            card = run[first][0]
            if is_small and len(run) > 1:
                pair = [half for _, half in run[first : first + 2] if half]
                height = max(half.height for half in pair)
                yield (
                    card,
                    beside(*zip((0, _HALF + GAP), (_bordered(half, _HALF, height) for half in pair), strict=False)),
                )
            else:
                whole = _whole(card, use, WIDTH - 2 * _BORDER)
                yield card, _bordered(whole, WIDTH, whole.height)


def _half(card: Card, use: Use) -> Block | None:
    """Lay out a card at half the page's width, if it is small enough."""
    width = _HALF - 2 * _BORDER
    block = _whole(card, use, width) if _suits(card, use, width) else None
    return block if block and block.height < _TALLEST / 2 else None


def _suits(card: Card, use: Use, width: float) -> bool:
    return all(PanelLayout(card.unit.id, use).suits(panel, width - 2 * INSET) for panel in card.panels)


def _bordered(block: Block, width: float, height: float) -> Block:
    frame = Box(w=width, h=height + 2 * _BORDER, border="ink", radius=5)
    return Block(frame.h, [frame, *block.moved(_BORDER, _BORDER)])


def _whole(card: Card, use: Use, width: float) -> Block:
    return stack([_head(card, use, width), _body(card, use, width)])


def _body(card: Card, use: Use, width: float) -> Block:
    blocks = (part.framed(width) if isinstance(part, Section) else part for part in _parts(card, use, width))
    return stack(stack([Block(3), block]) for block in blocks)


def _running_head(card: Card) -> Block:
    return row([Box(card.unit.name, WIDTH, size=11, bold=True)])


def _head(card: Card, use: Use, width: float) -> Block:
    """Give the unit's name, with its side and cost on the same line where they fit."""
    unit = card.unit
    name, side = snug(unit.name, width, 60, size=15, bold=True), snug(unit.side, width, 30, size=9, bold=True)
    name.unit, name.field = unit.id, "name"
    side.unit, side.field, side.shrinks = unit.id, "side", False
    state = "In reserve" if unit.reserve else "Out of action" if unit.is_out and use != "play" else ""
    state = "Withdrawn" if unit.withdrawn and not unit.is_out else state
    facts = [name, side, *(snug(text, size=9, ink="soft", derived=True) for text in (card.cost, state) if text)]
    return stack(flow((row([box], 20 if box is name or name.w < width * 0.7 else 13) for box in facts), width, 5))


def _parts(card: Card, use: Use, width: float) -> list[Section | Block]:
    """Lay out the panels, with two side by side wherever that saves room."""
    layout, half = PanelLayout(card.unit.id, use), (width - 3) / 2

    def section(panel: Panel, wide: float) -> Section:
        title = Box(panel.title.upper(), wide - 2 * INSET, size=CAPTION, bold=True, ink="on colour", shrinks=False)
        rows, heads = layout.rows(panel, wide - 2 * INSET), partial(layout.heads, panel, wide - 2 * INSET)
        return Section(panel.title, panel.colour, rows, title_box=title, heads=heads)

    parts: list[Section | Block] = []
    panels = [panel for panel in card.panels if panel.figures or panel.items or use in ("page", "design")]
    while panels:
        pair = panels[:2]
        if (
            len(pair) == 2
            and half >= _NARROWEST_PANEL
            and all(each.title and layout.suits(each, half - 2 * INSET) for each in pair)
        ):
            left, right = (section(each, half) for each in pair)
            height = max(left.height, right.height)
            if height < min(_TALLEST_PAIR, sum(section(each, width).height for each in pair)):
                parts.append(beside((0, left.framed(half, height)), (half + 3, right.framed(half, height))))
                del panels[:2]
                continue
        panel = panels.pop(0)
        parts += [section(panel, width)] if panel.title else layout.rows(panel, width)
    if use != "play" and card.unit.service.has_history:
        parts.append(service_section(card.unit.service, width - 2 * INSET))
    if use in ("paper", "page"):
        parts += [row([Box(text, width, size=CAPTION + 1, shrinks=False)]) for text in on_paper(card.unit)]
    if use == "paper":
        parts.append(row([Box("Notes", 30, size=CAPTION, ink="soft"), Box(w=width - 30, mark="line")], 15))
    return parts


def card_in_play(card: Card, troubles: Iterable[Trouble], room: Room) -> Block:
    """Fill the room, as large as needs no scrolling, with the unit's troubles under its name."""
    for scale in (_ROOMY_SCALE, _LEAST_SCALE):
        width = min(room.w / scale, _WIDEST_ON_SCREEN)
        if scale == _LEAST_SCALE or (width > _HALF and _suits(card, "play", width)):
            body = _body(card, "play", width)
            if body.height * scale + _SCREEN_HEAD <= room.h:
                break
    head = _head(card, "play", max(_NARROWEST_PANEL / 2, (room.w - room.corner) / _LEAST_SCALE))
    pills = stack(flow((trouble_pill(trouble, room.w - 8) for trouble in troubles), room.w, 6, spacing=3))
    # The line is kept while it is empty, so that a first click does not move the boxes from under the pointer.
    pills.height = max(pills.height, 23)
    return stack([_enlarged(head, _LEAST_SCALE), Block(4), pills, _enlarged(body, scale)])


def _enlarged(block: Block, scale: float) -> Block:
    return Block(block.height * scale, scaled(block.boxes, scale))


def damage_figure(unit_id: int, tracks: Sequence[tuple[int, int]], w: float, h: float) -> list[Box]:
    """Draw a bar for each track, given its boxes left and its size. A short one shows each box."""
    tracks = [track for track in tracks if track[1]]
    if len(tracks) > _MOST_BARS:
        rest = tracks[_MOST_BARS - 1 :]
        tracks = [*tracks[: _MOST_BARS - 1], (sum(left for left, _ in rest), sum(size for _, size in rest))]
    if not tracks:
        return []
    step, wide = min(14, h / len(tracks)), min(w, 64)
    boxes = [Box(w=w, h=h, unit=unit_id, part="tracks")]
    for place, (left, size) in enumerate(tracks):
        x, y, tall = w - wide, (h - step * len(tracks)) / 2 + step * (place + 0.125), step * 0.75
        boxes.append(Box(x=x, y=y, w=wide, h=tall, radius=2, fill="alarm", border="line"))
        if left:
            boxes.append(Box(x=x, y=y, w=wide * left / size, h=tall, radius=2, fill="iron"))
        notches = range(1, size) if size <= _MOST_NOTCHES else ()
        boxes += [Box(x=x + wide * notch / size - 0.5, y=y, w=1, h=tall, fill="paper") for notch in notches]
    return boxes
