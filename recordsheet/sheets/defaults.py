"""The default sheet: a card that lays itself out from a unit's figures, for paper, the window and a phone."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from recordsheet.engine.basic.game import BasicGame
from recordsheet.engine.basic.unit import BasicUnit, Figure, Marker, Track, label_for
from recordsheet.engine.game import Game
from recordsheet.engine.state.battle import Battle, U
from recordsheet.engine.state.fields import shown
from recordsheet.sheets.boxes import Block, Box, beside, flow, row, snug, stack
from recordsheet.sheets.field_boxes import FieldBoxes
from recordsheet.sheets.games import GameSheets, keeping_only
from recordsheet.sheets.pages import HEIGHT, INSET, WIDTH, Page, Section, paginate
from recordsheet.sheets.roster import Line, lines_listing
from recordsheet.sheets.screen import SMALL, Room, scaled, trouble_pill

_GUTTER = 8.0
_HALF = (WIDTH - _GUTTER) / 2
_CAPTION = 8.0
_TILE, _BOX = 56.0, 14.0
_MOST_BOXES = 200
"""A longer track is kept as a number alone."""
_WIDEST_ON_SCREEN = 420.0


def default(game: BasicGame) -> GameSheets[Any, Any]:
    designed = {"name", *(each.name for each in game.unit_type.design_fields())}
    return GameSheets(
        pages=partial(pages_of_cards, _card),
        design_pages=lambda battle, units: keeping_only(pages_of_cards(_card, battle, units), designed.__contains__),
        in_play=partial(card_in_play, _card, game),
        figure=_small_figure,
        roster=_roster_lines,
        depends_on=lambda battle: battle.house_rules,
    )


def pages_of_cards(card_of: Callable[[U, float], Section], _: Battle[Any], units: Sequence[U]) -> Iterator[Page]:
    """Give each side its own pages, with the cards two abreast unless one is too tall for that."""
    for side in dict.fromkeys(unit.side for unit in units):
        own = [unit for unit in units if unit.side == side]
        cards = [card_of(unit, _HALF).framed(_HALF) for unit in own]
        parts: list[Section | Block]
        if len(own) > 1 and all(card.height < HEIGHT / 2 for card in cards):
            pairs = (cards[first : first + 2] for first in range(0, len(cards), 2))
            parts = [beside(*zip((0, _HALF + _GUTTER), pair, strict=False)) for pair in pairs]
        else:
            sections = (card_of(unit, WIDTH) for unit in own)
            parts = [section.framed() if section.height < HEIGHT - 20 else section for section in sections]
        yield from paginate(parts, running_head=Block)


def card_in_play(
    card_of: Callable[[U, float], Section], game: Game[Any, U], battle: Battle[Any], unit: U, room: Room
) -> Block:
    """Put the unit's troubles above its card, which is enlarged until its captions are easy to read."""
    scale = SMALL / _CAPTION if room.w < _WIDEST_ON_SCREEN else 2.0
    width = min(room.w / scale, _WIDEST_ON_SCREEN)
    card = card_of(unit, width).framed(width)
    pills = [trouble_pill(trouble) for trouble in game.troubles(battle, unit)]
    top = stack([Block(5), *flow(pills, room.w - room.corner, 6, spacing=3)])
    top.height = max(top.height + 3, 36)
    return stack([top, beside(((room.w - width * scale) / 2, Block(card.height * scale, scaled(card.boxes, scale))))])


def _card(unit: BasicUnit, width: float) -> Section:
    boxes, inside = FieldBoxes(unit.id, lambda _: False, 0), width - 2 * INSET
    side = [snug("Side", size=_CAPTION, ink="soft"), boxes.snug("side", unit.side, inside - 24, bold=True)]
    rows = [row(side, 15)]
    for group, figures in groupby(unit.sheet, lambda figure: figure.group):
        if group:
            heading = Box(group.upper(), inside, size=_CAPTION, bold=True, ink="blue ink")
            rows.append(stack([Block(3), row([heading]), Block(4, [Box(w=inside, h=1, fill="blue")])]))
        for are_tracks, run in groupby(figures, lambda figure: isinstance(figure, Track)):
            if are_tracks:
                rows += [
                    line for track in run if isinstance(track, Track) for line in _track(boxes, unit, track, inside)
                ]
            else:
                rows += flow([_tile(boxes, unit, figure, inside) for figure in run], inside, 4, spacing=4)
    name = boxes.text("name", unit.name, inside - 62, size=12, bold=True, ink="on colour")
    state = "Out of action" if unit.is_out else "In reserve" if unit.reserve else ""
    return Section(unit.name, "red" if unit.is_out else "blue", rows, state, name)


def _value(boxes: FieldBoxes, unit: BasicUnit, key: str, most: float, size: float) -> Box:
    """Make the box for a figure, which can be typed over unless it is worked out."""
    value = getattr(unit, key)
    if key in unit.__struct_fields__:
        return boxes.snug(key, value, most, size=size, bold=True, align="centre", trace=((key,), None))
    return snug(shown(value), most, size=size, bold=True, align="centre", derived=True)


def _tile(boxes: FieldBoxes, unit: BasicUnit, figure: Figure, most: float) -> Block:
    """Frame a figure under its caption. One that changes in play is left white, for a pencil."""
    caption = snug(figure.title, most, size=_CAPTION, ink="soft", align="centre")
    is_switch = isinstance(figure.of(unit), bool) and figure.key in unit.__struct_fields__
    if is_switch:
        value = boxes.tick_box(figure.key, figure.of(unit), "ticked box", size=13)
    else:
        value = _value(boxes, unit, figure.key, most, 13)
    width = caption.w = min(most, max(_TILE, caption.w + 4, value.w + 4))
    value.w = value.w if is_switch else width
    tile = stack([Block(2), row([caption], 11), beside(((width - value.w) / 2, row([value], 19))), Block(1)])
    frame = Box(w=width, h=tile.height, radius=3, border="line", fill="" if isinstance(figure, Marker) else "tint")
    return Block(tile.height, [frame, *tile.boxes])


def _track(boxes: FieldBoxes, unit: BasicUnit, track: Track, width: float) -> list[Block]:
    """Give a line with the track's numbers, and then its boxes in fives."""
    numbers = [
        snug(track.title, width / 2, bold=True),
        _value(boxes, unit, track.key, 50, 9.5),
        snug("marked of", size=_CAPTION, ink="soft"),
        _value(boxes, unit, track.size, 50, 9.5),
    ]
    count = track.boxes(unit) if track.boxes(unit) <= _MOST_BOXES else 0
    ticks = boxes.tally(track.key, count, track.marked(unit), ((track.key,), None), _BOX)
    fives = [row(ticks[first : first + 5], _BOX + 3) for first in range(0, count, 5)]
    return [row(numbers, 15), *flow(fives, width, 4), Block(3)]


def _small_figure(_: Battle[Any], unit: BasicUnit, w: float, h: float) -> list[Box]:
    tracks = (track for track in unit.tracks() if track.boxes(unit))
    return track_bars(unit.id, [1 - track.marked(unit) / track.boxes(unit) for track in tracks], w, h)


def track_bars(unit_id: int, tracks: Sequence[float], w: float, h: float) -> list[Box]:
    """Draw a bar for each track, given the share of its boxes that is left."""
    if not tracks:
        return []
    step, wide = min(12, h / len(tracks)), min(w, 64)
    boxes = [Box(w=w, h=h, unit=unit_id, part="tracks")]
    for place, left in enumerate(tracks):
        y = (h - step * len(tracks)) / 2 + step * (place + 0.125)
        boxes.append(Box(x=w - wide, y=y, w=wide, h=step * 0.75, radius=2, fill="alarm", border="line"))
        if left:
            boxes.append(Box(x=w - wide, y=y, w=wide * left, h=step * 0.75, radius=2, fill="iron"))
    return boxes


def _roster_lines(_: Battle[Any], unit: BasicUnit) -> list[Line]:
    figures = [f"{label_for(each.name)} {shown(getattr(unit, each.name))}" for each in unit.design_fields()]
    return [*lines_listing("Figures", figures), *([Line("Fate", "Out of action")] if unit.is_out else [])]
