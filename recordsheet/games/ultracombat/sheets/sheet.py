"""A squad's page: its cards, two abreast."""

from collections.abc import Iterator, Sequence
from functools import partial

from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import SKILLS, Element
from recordsheet.games.ultracombat.sheets.element import ELEMENT_WIDTH, element_section
from recordsheet.games.ultracombat.sheets.state import ElementState
from recordsheet.sheets.boxes import Block, Box, beside, row, rule, snug
from recordsheet.sheets.field_boxes import ASSUMED_NOTE
from recordsheet.sheets.games import keeping_only
from recordsheet.sheets.pages import GAP, HEIGHT, INSET, WIDTH, Page, Section, paginate
from recordsheet.sheets.service import service_section

_MOST_ON_SCREEN = 12
_OF_A_DESIGN = {
    "name",
    "squad",
    "squad_name",
    "quality",
    "rank",
    *SKILLS,
    "ap",
    "figures",
    "body_armor",
    "shared",
    "vehicle",
    "weapons",
    "team",
    "aboard",
}


def page_mates(battle: Battle, element: Element) -> list[Element]:
    squad = battle.squad_of(element)
    first = squad.index(element) // _MOST_ON_SCREEN * _MOST_ON_SCREEN
    return squad[first : first + _MOST_ON_SCREEN]


def pages(battle: Battle, elements: Sequence[Element]) -> Iterator[Page]:
    squads: dict[tuple[str, str], list[Element]] = {}
    for element in elements:
        squads.setdefault((element.side, element.squad), []).append(element)
    for members in squads.values():
        sections = [_with_record(battle, element) for element in members]
        heading = partial(_heading, members[0])
        yield from paginate([heading(), *_paired(sections)], heading, ASSUMED_NOTE)


def _with_record(battle: Battle, element: Element) -> Section:
    section, width = element_section(ElementState(battle, element)), ELEMENT_WIDTH - 2 * INSET
    if element.service.has_history:
        section.rows = [*section.rows, rule(width, 4), *service_section(element.service, width, size=7.5).rows]
    return section


def design_pages(battle: Battle, elements: Sequence[Element]) -> Iterator[Page]:
    """Lay out the elements as one squad, which the first card names."""
    squad = next((element.squad for element in elements if element.squad), "")
    found = pages(battle, [element.but(squad=squad) for element in elements])
    for page in keeping_only(found, lambda key: key.split(".")[0] in _OF_A_DESIGN and not key.endswith(".fallen")):
        for box in (box for box in page if box.field == "squad"):
            box.unit, box.tab_stop = elements[0].id, box.unit == elements[0].id
        yield page


def _heading(member: Element) -> Block:
    side, squad = member.side, member.squad
    name = snug(squad or side, most=WIDTH * 0.7, size=16, bold=True, derived=not squad, tab_stop=False)
    if squad:
        name.unit, name.field = member.id, "squad_name"
    return row([name, Box(side if squad else "", WIDTH - name.w, ink="soft", align="right", derived=True)], 20)


def _paired(sections: Sequence[Section]) -> Iterator[Block | Section]:
    for first in range(0, len(sections), 2):
        pair = sections[first : first + 2]
        tallest = max(one.height for one in pair)
        if tallest > HEIGHT * 0.8:
            yield from pair  # At full width, where they can run on to another page.
        else:
            yield beside(
                *((place * (ELEMENT_WIDTH + GAP), one.framed(ELEMENT_WIDTH, tallest)) for place, one in enumerate(pair))
            )
