"""The figures on a sheet as fields to type over.

Their keys are like `sheet.skill`, `sheet.hull.marked` and `sheet.guns.3.shots`, where 3 is a row's id.
"""

from fractions import Fraction
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from recordsheet.engine.state.fields import Field, attribute, no_such_field, row_id
from recordsheet.games.written.rules.battle import Battle
from recordsheet.games.written.rules.language.definition import (
    ChoiceFigure,
    ListFigure,
    NumberFigure,
    SimpleFigure,
    SwitchFigure,
    TrackFigure,
)
from recordsheet.games.written.rules.language.limits import LARGEST_NUMBER, LONGEST_TEXT, LONGEST_TRACK, MOST_ROWS
from recordsheet.games.written.rules.language.tree import Plain
from recordsheet.games.written.rules.language.values import LOST, exact
from recordsheet.games.written.rules.telling import UNKNOWN, text_of, title_of
from recordsheet.games.written.rules.unit import Row, UnitSheet, WrittenUnit, track_of
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import Label
from recordsheet.text.messages import Message, Secret, say
from recordsheet.text.reading import read
from recordsheet.text.words import refuse_twins

Boxes = Annotated[int, Meta(ge=0, le=LONGEST_TRACK)]
SHEET = "sheet"


def type_of(figure: SimpleFigure | TrackFigure) -> Any:
    """Give the type that reads what a player types or writes for a figure."""
    if isinstance(figure, NumberFigure):
        least = -LARGEST_NUMBER if figure.min is None else figure.min
        most = LARGEST_NUMBER if figure.max is None else figure.max
        return Annotated[float, Meta(ge=float(least), le=float(most))]
    if isinstance(figure, ChoiceFigure):
        return Literal[figure.words]
    if isinstance(figure, TrackFigure):
        return Boxes
    return bool if isinstance(figure, SwitchFigure) else Annotated[str, Meta(max_length=LONGEST_TEXT)]


def as_plain(value: Plain | float) -> Plain:
    return exact(value) if isinstance(value, float) else value


def as_written(value: Plain) -> bool | float | str:
    """Give a value as TOML or JSON has it."""
    return float(value) if isinstance(value, Fraction) else value


def key_of(sheet: UnitSheet, *names: str) -> str:
    return ".".join([SHEET, *([sheet.list_key, str(sheet.row_id)] if sheet.row_id else []), *names])


def field(battle: Battle, unit: WrittenUnit, key: str) -> Field[WrittenUnit]:
    if key in ("name", "side"):
        return attribute(key.title(), unit, key, lambda changed: changed, built=True)
    sheet = unit.sheet
    match key.split("."):
        case ["sheet", within, row, "name"] if within in unit.usage.lists:
            found, is_secret = _row_name(unit, within, row_id(row)), sheet.is_secret(within)
        case ["sheet", within, row, name, *part] if within in unit.usage.lists:
            if row_id(row) not in {each.row_id for each in sheet.rows(within)}:
                raise no_such_field(key)
            sheet = sheet.row(row_id(row))
            found, is_secret = _figure(battle, sheet, name, part), sheet.is_secret(name)
        case ["sheet", name, *part]:
            found, is_secret = _figure(battle, sheet, name, part), sheet.is_secret(name)
        case _:
            raise no_such_field(key)
    return _in_secret(battle, unit, key, found) if is_secret else found


def _in_secret(battle: Battle, unit: WrittenUnit, key: str, found: Field[WrittenUnit]) -> Field[WrittenUnit]:
    def says(changed: WrittenUnit) -> Message:
        now = field(battle, changed, key).text
        told = say("{figure} is set to {now}" if now else "{figure} is cleared", figure=found.label, now=now)
        return say("{told}", told=Secret(unit.side, told, say("a secret figure changes")))

    return replace(found, says=says, text=UNKNOWN if unit.covered else found.text)


def _figure(battle: Battle, sheet: UnitSheet, key: str, part: list[str]) -> Field[WrittenUnit]:
    figure = sheet.figure(key) if key in sheet.figures or (sheet.row_id and key == LOST.key) else None
    if isinstance(figure, TrackFigure) and part in (["size"], ["marked"], ["left"]):
        return _track(sheet, key, figure, part[0])
    if part or not isinstance(figure, SimpleFigure):
        raise no_such_field(".".join([key, *part]))
    changes_in_play = key in sheet.unit.usage.changed or isinstance(figure, SwitchFigure)

    def write(text: str) -> WrittenUnit:
        value = as_plain(read(type_of(figure), text))
        if figure is LOST or (changes_in_play and battle.has_begun):
            return sheet.with_value(key, value)
        return sheet.with_built(key, value)

    words = figure.words if isinstance(figure, ChoiceFigure) else ()
    choices = ("yes", "no") if isinstance(figure, SwitchFigure) else words
    return Field(title_of(sheet, key), text_of(sheet.stored(key)), write, choices, figure.help, not changes_in_play)


def _track(sheet: UnitSheet, key: str, figure: TrackFigure, part: str) -> Field[WrittenUnit]:
    track = track_of(sheet.part, key, figure)

    def write(text: str) -> WrittenUnit:
        boxes = read(Boxes, text.strip() or 0)
        if part == "size":
            return sheet.with_built(key, boxes)
        if boxes > track.size:
            raise Refusal(f"{boxes} is more than the track has.")
        return sheet.with_marked(key, boxes if part == "marked" else track.size - boxes)

    boxes = {"size": track.size, "marked": track.marked, "left": track.left}[part]
    return Field(f"{title_of(sheet, key)} {part}", str(boxes), write, hint=figure.help, built=part == "size")


def _row_name(unit: WrittenUnit, within: str, wanted: int) -> Field[WrittenUnit]:
    """Typing a name for an id that is free adds a row, and clearing a name removes its row."""
    figure, old = unit.definition.sheet[within], unit.rows_by_id.get(wanted)
    assert isinstance(figure, ListFigure)
    if not wanted or (old and old.of != within):
        raise no_such_field(f"{within}.{wanted}")

    def write(text: str) -> WrittenUnit:
        name = read(Label, text)
        rows = dict(unit.rows_by_id)
        if name:
            rows[wanted] = old.but(name=name) if old else Row(id=wanted, of=within, name=name)
        else:
            rows.pop(wanted, None)
        names = [row.name for row in rows.values() if row.of == within]
        if len(names) > MOST_ROWS:
            raise Refusal(f"the most that a list holds is {MOST_ROWS} rows.")
        refuse_twins(names, "rows")
        return unit.but(rows=tuple(rows.values()))

    name = old.name if old else ""
    return Field(figure.title, name, write, hint=figure.help, built=True, row=name or figure.title)
