"""What a unit's card shows."""

from recordsheet.engine.state.fields import next_id
from recordsheet.games.written.rules.battle import Battle
from recordsheet.games.written.rules.fields import SHEET, key_of
from recordsheet.games.written.rules.language.definition import FormulaFigure, ListFigure, SwitchFigure, TrackFigure
from recordsheet.games.written.rules.language.tracks import Track
from recordsheet.games.written.rules.language.usage import names_in
from recordsheet.games.written.rules.language.values import LOST
from recordsheet.games.written.rules.telling import text_of
from recordsheet.games.written.rules.unit import UnitSheet, WrittenUnit
from recordsheet.sheets.cards.parts import MOST_BOXES, Card, Item, Panel, Tally, Value, grouped
from recordsheet.text.words import counted

_MOST_BOXES_ON_A_CARD = 5 * MOST_BOXES
"""Any tracks past this many boxes are kept as numbers."""


def card(battle: Battle, unit: WrittenUnit) -> Card:
    boxes_to_spare = _MOST_BOXES_ON_A_CARD

    def part(sheet: UnitSheet, key: str) -> Value | Tally:
        nonlocal boxes_to_spare
        figure, value = sheet.figure(key), sheet.value(key)
        if isinstance(value, Track):
            boxes_to_spare -= value.size
            rows = list(filter(None, value.row_lengths)) if boxes_to_spare >= 0 else []
            keys = key_of(sheet, key, "size"), key_of(sheet, key, "marked")
            return Tally(figure.title, value.size, value.marked, *keys, rows)
        changes = _changes(sheet, key)
        if value is None or isinstance(figure, FormulaFigure):
            covered = sheet.unit.covered and sheet.is_secret(key)
            return Value(figure.title, text_of(value), changes=changes, covered=covered)
        ticked = bool(value) if isinstance(figure, SwitchFigure) else None
        return Value(figure.title, text_of(value), key_of(sheet, key), ticked, changes)

    def item(row: UnitSheet) -> Item:
        cells = [part(row, key) for key in (*row.figures, LOST.key)]
        return Item(Value("Name", row.name, key_of(row, "name")), cells, row.value(LOST.key) is True)

    sheet, new_row = unit.sheet, next_id(unit.rows, battle.retired.row)
    figures: list[tuple[str, Value | Tally | Panel]] = []
    for key, figure in sheet.figures.items():
        if isinstance(figure, ListFigure) and sheet.value(key) is not None:
            items = [item(row) for row in sheet.rows(key)]
            figures.append(("", Panel(figure.title, items=items, new_item_key=f"{SHEET}.{key}.{new_row}.name")))
        else:
            figures.append((figure.group, part(sheet, key)))
    cost = cost_of(unit)
    return Card(unit, grouped(figures), "" if cost is None else counted(cost, "point"))


def cost_of(unit: WrittenUnit) -> int | None:
    """Give the cost to show. There is none where all units cost the same."""
    return unit.worth if names_in(unit.definition.cost) else None


def _changes(sheet: UnitSheet, key: str) -> bool:
    """Say whether rules set a figure, or its formula names a track's boxes or a figure that they set."""
    figure, usage = sheet.figure(key), sheet.unit.usage
    changed = usage.changed_in_rows if sheet.row_id else usage.changed
    if not isinstance(figure, FormulaFigure):
        return key in changed
    names = names_in(figure.formula)
    tracks = {name for name, each in sheet.figures.items() if isinstance(each, TrackFigure) and "size" not in names}
    return bool(names & {*changed, *tracks, "left", "marked", "rows_lost", LOST.key})
