"""The sheets of a written game."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from recordsheet.games.written.rules.battle import Battle
from recordsheet.games.written.rules.game import WrittenGame
from recordsheet.games.written.rules.language.definition import Figure, ListFigure, TrackFigure
from recordsheet.games.written.rules.language.tracks import Track
from recordsheet.games.written.rules.telling import places, text_of
from recordsheet.games.written.rules.unit import Row, Stored, WrittenUnit
from recordsheet.games.written.sheets.card import card, cost_of
from recordsheet.games.written.sheets.reference import reference
from recordsheet.sheets import kit
from recordsheet.sheets.boxes import Box
from recordsheet.sheets.cards.layout import card_in_play, damage_figure, pages_of_cards
from recordsheet.sheets.cards.parts import Use
from recordsheet.sheets.games import GameSheets, keeping_only
from recordsheet.sheets.pages import Page
from recordsheet.sheets.roster import Line, lines_listing

_BLANK_ROWS = 4
_ROOM = "m" * 9
"""Holds the room for a name on a blank sheet."""


def make(game: WrittenGame) -> GameSheets[Any, Any]:
    return GameSheets(
        pages=partial(_pages, "page"),
        design_pages=lambda battle, units: keeping_only(_pages("design", battle, units), _is_designed),
        printed=lambda battle, units, _: _pages("paper", battle, units),
        in_play=lambda battle, unit, room: card_in_play(card(battle, unit), game.troubles(battle, unit), room),
        kit={
            "Blank sheet": partial(_blank_sheet, game),
            "Quick reference": lambda battle: reference(game, battle.house_rules),
            "Counters": lambda battle: kit.cut_outs(f"{game.title} counters", kit.counters(battle)),
        },
        figure=_small_figure,
        roster=_roster_lines,
        depends_on=lambda battle: (battle.house_rules, battle.retired),
        cost_name="Points",
    )


def _pages(use: Use, battle: Battle, units: Sequence[WrittenUnit]) -> Iterator[Page]:
    return pages_of_cards((card(battle, unit) for unit in units), use)


def _blank_sheet(game: WrittenGame, battle: Battle) -> Iterator[Page]:
    """Give a page of sheets to fill in, with as many boxes and rows as the game's largest design needs."""
    designs = [design.values for design in game.definition.designs]
    rows: list[Row] = []
    for key, figure in game.definition.sheet.items():
        if isinstance(figure, ListFigure):
            lists = [design.get(figure.key, ()) for design in designs]
            built = _largest(figure.figures, [row for each in lists for row in each])
            for _ in range(max([_BLANK_ROWS, *map(len, lists)])):
                rows.append(Row(id=len(rows) + 1, of=key, name=_ROOM, built=built))
    built = _largest(game.definition.sheet, designs)
    unit = game.unit_type(id=0, name=_ROOM, side=_ROOM, built=built, rows=tuple(rows))
    blank = replace(card(battle, unit), cost="")
    attempts = (list(pages_of_cards([blank] * copies, "paper")) for copies in (8, 6, 4, 3, 2))
    pages = next((pages for pages in attempts if len(pages) == 1), None) or pages_of_cards([blank], "paper")
    for page in kit.blanked(pages):
        for box in page:
            box.corner = {"name": "Name", "side": "Side"}.get(box.field, "")
        yield page


def _largest(figures: Mapping[str, Figure], designs: Sequence[Mapping[str, Any]]) -> dict[str, Stored]:
    return {
        key: max([figure.default, *(design.get(figure.key, 0) for design in designs)])
        for key, figure in figures.items()
        if isinstance(figure, TrackFigure)
    }


def _is_designed(key: str) -> bool:
    return key != "side" and not key.endswith((".marked", ".lost"))


def _small_figure(_: Battle, unit: WrittenUnit, w: float, h: float) -> list[Box]:
    """Draw the unit's own tracks. One that has none, such as a machine of parts, gets a bar for each row with any."""
    own = [(track.left, track.size) for track in unit.tracks().values() if track.size]
    rows: dict[int, tuple[int, int]] = {}
    for sheet, key in () if own else places(unit):
        if sheet.row_id and not sheet.is_secret(key) and isinstance(track := sheet.value(key), Track):
            left, size = rows.get(sheet.row_id, (0, 0))
            rows[sheet.row_id] = left + track.left, size + track.size
    return damage_figure(unit.id, own or list(rows.values()), w, h)


def _roster_lines(_: Battle, unit: WrittenUnit) -> list[Line]:
    sheet, figures, lists = unit.sheet, [], []
    for key, figure in sheet.figures.items():
        value = sheet.value(key)
        if isinstance(figure, ListFigure) and value is not None:
            lists += lines_listing(figure.title, [row.name for row in sheet.rows(key)])
        elif text := text_of(value):
            figures.append(f"{figure.title} {text}")
    first, *rest = lines_listing("Figures", figures) or [Line("", "")]
    return [
        Line(first.label, first.text, cost_of(unit)),
        *rest,
        *lists,
        *([Line("Fate", "Out of action")] if unit.is_out else []),
    ]
