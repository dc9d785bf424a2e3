"""Puts the printed cards on pages, with marks to cut them by."""

from collections.abc import Iterator, Sequence

from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import USUAL_AP, Element, Figure, Vehicle, Weapon
from recordsheet.games.ultracombat.sheets.card import CARD_HEIGHT, CARD_WIDTH, cards_of
from recordsheet.games.ultracombat.sheets.card_parts import TEXT
from recordsheet.games.ultracombat.sheets.reference import table_pages
from recordsheet.sheets import kit
from recordsheet.sheets.boxes import Block, Box
from recordsheet.sheets.games import Layout
from recordsheet.sheets.pages import HEIGHT, WIDTH, Page
from recordsheet.sheets.painting import side_colour

_ACROSS, _DOWN = 2, 4
_LEFT, _TOP = (WIDTH - _ACROSS * CARD_WIDTH) / 2, (HEIGHT - _DOWN * CARD_HEIGHT) / 2
_MARK = 7.0


def printed(battle: Battle, elements: Sequence[Element], _: Layout) -> Iterator[Page]:
    """Lay out the cards, which are the same in every layout. Cards for both sides come with a page to play them by."""
    colours = {side: side_colour(place) for place, side in enumerate(battle.sides())}
    yield from _on_pages([card for one in elements for card in cards_of(battle, one, colours.get(one.side, "ink"))])
    if len({element.side for element in elements}) > 1:
        # Fresh cards are not the battle's own elements, and start again from the first phase.
        is_fresh = battle.units.get(elements[0].id) is not elements[0]
        yield from table_pages(battle.but(phase=1, cards=()) if is_fresh else battle)


def blank_cards(_: Battle) -> Iterator[Page]:
    """Lay out roomy elements, and then take their figures away."""
    room = "m" * 7
    team = Element(
        id=1,
        name=room,
        side=room,
        squad=room,
        rank="junior nco",
        spot=10,
        firearms=10,
        melee=10,
        morale=10,
        ap=USUAL_AP,
        weapons=tuple(Weapon(id=key, name="m") for key in range(1, 7)),
        figures=tuple(Figure(id=key, name="mmmm", weapons=(1,)) for key in range(1, 5)),
    )
    carrier = team.but(figures=(), weapons=team.weapons[:2], vehicle=Vehicle(armor=10, turret=True))
    elements = [team] * 6 + [carrier] * 2
    for page in kit.blanked(_on_pages([card for one in elements for card in cards_of(Battle(), one, "ink")])):
        for box in (box for box in page if box.ghost):
            box.text, box.lines = box.ghost, (box.ghost,)
            box.size, box.bold, box.ink, box.align = TEXT, False, "soft", "left"
        yield page


def _on_pages(cards: Sequence[Block]) -> Iterator[Page]:
    for first in range(0, len(cards), _ACROSS * _DOWN):
        here = cards[first : first + _ACROSS * _DOWN]
        page = _cut_marks(rows=(len(here) + _ACROSS - 1) // _ACROSS)
        for place, card in enumerate(here):
            page += card.moved(_LEFT + place % _ACROSS * CARD_WIDTH, _TOP + place // _ACROSS * CARD_HEIGHT)
        yield page


def _cut_marks(rows: int) -> list[Box]:
    """The cards touch, so that one cut parts two. The marks are outside them, and leave no trace on their edges."""
    marks = []
    for column in range(_ACROSS + 1):
        x = _LEFT + column * CARD_WIDTH
        for y in (_TOP - _MARK - 0.5, _TOP + rows * CARD_HEIGHT + 0.5):
            marks.append(Box(x=x, y=y, h=_MARK, border="ink"))
    for row in range(rows + 1):
        y = _TOP + row * CARD_HEIGHT
        for x in (_LEFT - _MARK - 0.5, _LEFT + _ACROSS * CARD_WIDTH + 0.5):
            marks.append(Box(x=x, y=y, w=_MARK, border="ink"))
    return marks
