"""A unit's sheet for a phone: a picture in one column, and its figures as a list to read and to mark."""

from recordsheet.engine.game import Game
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.sheets.boxes import Block, Box
from recordsheet.sheets.games import sheet_in_play, sheets_for
from recordsheet.sheets.painting import DARK, LIGHT
from recordsheet.sheets.screen import Room, width_of
from recordsheet.sheets.svg import as_svg
from recordsheet.web.table import views

_FIGURE = 56.0
_USUAL_HEIGHT = 480.0
_TICK = ("yes", "no")


def laid_out(game: Game, battle: Battle, unit: Unit, width: float) -> Block:
    if sheet := sheet_in_play(game.key, battle, unit, Room(width, _USUAL_HEIGHT), scrolls=True):
        return sheet
    page = next(sheets_for(game.key).pages(battle, [unit]))
    return Block(max(box.y + box.h for box in page), page)


def sheet_picture(sheet: Block, *, is_dark: bool) -> bytes:
    return as_svg(sheet.boxes, width_of(sheet), sheet.height, DARK if is_dark else LIGHT)


def figure_picture(game: Game, battle: Battle, unit: Unit, *, is_dark: bool) -> bytes:
    boxes = sheets_for(game.key).figure(battle, unit, _FIGURE, _FIGURE)
    return as_svg(boxes, _FIGURE, _FIGURE, DARK if is_dark else LIGHT)


def figures_on(game: Game, battle: Battle, unit: Unit, sheet: Block, *, is_ours: bool) -> list[views.Figure]:
    """List each figure once. Most that belong to the unit as it was built are changed only on the laptop."""
    boxes: dict[str, Box] = {}
    for box in sheet.boxes:
        if box.is_live and box.unit == unit.id and not box.adds_row:
            boxes.setdefault(box.toggle[0] if box.toggle else box.field, box)
    headings = sheets_for(game.key).marked_on_phones(battle, unit)
    for key in headings:
        boxes.setdefault(key, Box(game.field(battle, unit, key).text))
    figures = []
    for key, box in sorted(boxes.items(), key=lambda pair: pair[1].cell):
        field = game.field(battle, unit, key)
        can_mark = is_ours and (key in headings or not field.built) and key not in {"name", "side"}
        figure = views.Figure(
            key=key,
            label=field.label,
            # The sheet may show more than the field holds, such as a halved top speed.
            text=field.text if box.toggle or can_mark else box.text,
            choices=_TICK if box.toggle and field.text in _TICK else () if field.catalogue else field.choices,
            cell=box.cell,
            letter=box.text if box.cell else "",
            can_mark=can_mark,
            heading=headings.get(key, ""),
        )
        figures.append(figure)
    return figures
