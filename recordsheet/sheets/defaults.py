"""The default sheet: a card that lays itself out from a unit's figures, for paper, the window and a phone."""

from typing import Any

from recordsheet.engine.basic.game import BasicGame
from recordsheet.engine.basic.unit import BasicUnit, Figure, Marker, Track, label_for
from recordsheet.engine.state.battle import Battle
from recordsheet.engine.state.fields import shown
from recordsheet.sheets.boxes import Box
from recordsheet.sheets.cards.layout import card_in_play, damage_figure, pages_of_cards
from recordsheet.sheets.cards.parts import MOST_BOXES, Card, Tally, Value, grouped
from recordsheet.sheets.games import GameSheets, keeping_only
from recordsheet.sheets.roster import Line, lines_listing


def default(game: BasicGame) -> GameSheets[Any, Any]:
    designed = {"name", *(each.name for each in game.unit_type.design_fields())}
    return GameSheets(
        pages=lambda _, units: pages_of_cards(map(_card, units), "page"),
        design_pages=lambda _, units: keeping_only(pages_of_cards(map(_card, units), "design"), designed.__contains__),
        printed=lambda _, units, layout: pages_of_cards(map(_card, units), "paper"),
        in_play=lambda battle, unit, room: card_in_play(_card(unit), game.troubles(battle, unit), room),
        figure=_small_figure,
        roster=_roster_lines,
        depends_on=lambda battle: battle.house_rules,
    )


def _card(unit: BasicUnit) -> Card:
    return Card(unit, grouped([(figure.group, _part(unit, figure)) for figure in unit.sheet]))


def _part(unit: BasicUnit, figure: Figure) -> Value | Tally:
    def field(key: str) -> str:
        return key if key in unit.__struct_fields__ else ""

    trace = (figure.key,), None
    if isinstance(figure, Track):
        size = figure.boxes(unit)
        rows = [size] if 0 < size <= MOST_BOXES else []
        return Tally(figure.title, size, figure.marked(unit), field(figure.size), figure.key, rows, trace)
    value, key = figure.of(unit), field(figure.key)
    ticked = value if key and isinstance(value, bool) else None
    return Value(figure.title, shown(value), key, ticked, isinstance(figure, Marker), trace)


def _small_figure(_: Battle[Any], unit: BasicUnit, w: float, h: float) -> list[Box]:
    tracks = [(max(0, track.boxes(unit) - track.marked(unit)), track.boxes(unit)) for track in unit.tracks()]
    return damage_figure(unit.id, tracks, w, h)


def _roster_lines(_: Battle[Any], unit: BasicUnit) -> list[Line]:
    figures = [f"{label_for(each.name)} {shown(getattr(unit, each.name))}" for each in unit.design_fields()]
    return [*lines_listing("Figures", figures), *([Line("Fate", "Out of action")] if unit.is_out else [])]
