"""A kid's sheet is laid out once, for the screen and for paper."""

from collections.abc import Iterator, Sequence

from recordsheet.sheets.boxes import Block, row
from recordsheet.sheets.field_boxes import FieldBoxes
from recordsheet.sheets.games import GameSheets, keeping_only
from recordsheet.sheets.pages import WIDTH, Page, Section, paginate
from snowball.rules import Battle, Kid


def pages(battle: Battle, kids: Sequence[Kid]) -> Iterator[Page]:
    for kid in kids:
        boxes = FieldBoxes(kid.id, is_assumed=lambda key: False, retired_row=battle.retired.row)
        heading = row([boxes.text("name", kid.name, WIDTH - 150, size=16), boxes.text("side", kid.side, 150)])
        figures = [
            boxes.labelled("Aim", "aim", kid.aim),
            boxes.labelled("Warmth", "warmth", kid.warmth),
            boxes.labelled("Hits", "hits", kid.hits),
        ]
        yield from paginate([heading, Section("Figures", "blue", figures)], running_head=Block)


def design_pages(battle: Battle, kids: Sequence[Kid]) -> Iterator[Page]:
    return keeping_only(pages(battle, kids), lambda key: key in {"name", "aim", "warmth"})


SHEETS = GameSheets(pages=pages, design_pages=design_pages, kit={}, page_mates=lambda battle, kid: [kid])
