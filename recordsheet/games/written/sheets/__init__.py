"""The sheets of a written game."""

from functools import partial
from typing import Any

from recordsheet.games.written.rules.battle import Battle
from recordsheet.games.written.rules.game import WrittenGame
from recordsheet.games.written.rules.telling import text_of
from recordsheet.games.written.rules.unit import WrittenUnit
from recordsheet.games.written.sheets.card import card
from recordsheet.sheets.boxes import Box
from recordsheet.sheets.defaults import card_in_play, pages_of_cards, track_bars
from recordsheet.sheets.games import GameSheets, keeping_only
from recordsheet.sheets.roster import Line, lines_listing


def make(game: WrittenGame) -> GameSheets[Any, Any]:
    def pages(battle: Battle, units: Any) -> Any:
        return pages_of_cards(partial(card, battle), battle, units)

    return GameSheets(
        pages=pages,
        design_pages=lambda battle, units: keeping_only(pages(battle, units), _is_designed),
        in_play=lambda battle, unit, room: card_in_play(partial(card, battle), game, battle, unit, room),
        figure=_small_figure,
        roster=_roster_lines,
        depends_on=lambda battle: (battle.house_rules, battle.retired),
        cost_name="Points",
    )


def _is_designed(key: str) -> bool:
    return key != "side" and not key.endswith((".marked", ".lost"))


def _small_figure(_: Battle, unit: WrittenUnit, w: float, h: float) -> list[Box]:
    return track_bars(unit.id, [track.left / track.size for track in unit.tracks().values() if track.size], w, h)


def _roster_lines(_: Battle, unit: WrittenUnit) -> list[Line]:
    sheet = unit.sheet
    figures = [f"{figure.title} {text}" for key, figure in sheet.figures.items() if (text := text_of(sheet.value(key)))]
    return [*lines_listing("Figures", figures), *([Line("Fate", "Out of action")] if unit.is_out else [])]
