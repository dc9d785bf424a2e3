"""Puts a unit's figures, and what has changed in them, into words. A secret figure is told only to its side."""

from collections.abc import Iterable, Iterator

from recordsheet.engine.actions.results import Trouble
from recordsheet.games.written.rules.battle import Battle
from recordsheet.games.written.rules.language import values
from recordsheet.games.written.rules.language.definition import FormulaFigure, ListFigure
from recordsheet.games.written.rules.language.formulas import Lookup
from recordsheet.games.written.rules.language.tracks import Track
from recordsheet.games.written.rules.unit import UnitSheet, WrittenUnit
from recordsheet.text.messages import Message, Secret, Value, list_of, say
from recordsheet.text.words import capital, fold

UNKNOWN = "?"


def text_of(value: values.Value | Track | None) -> str:
    if value is None:
        return UNKNOWN
    if isinstance(value, Track):
        return f"{value.left} of {value.size} left"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return values.shown(value)


def kept_for(sides: Iterable[str], value: Value, cover: Value | None = None) -> Value:
    """Make a value that only somebody who sees the secrets of all these sides may read."""
    for side in sorted(sides):
        value = Secret(side, value, cover)
    return value


def table_used(lookup: Lookup) -> Message:
    """Tell the row and the column that were used, each with the value that picked it, where that reads otherwise."""
    keys = []
    for form, (heading, value) in zip(("row {key}", "column {key}"), lookup.keys, strict=False):
        key, given = say(form, key=heading.text), values.shown(value)
        keys.append(key if fold(given) == fold(heading.text) else say("{key} (for {given})", key=key, given=given))
    table, cell = capital(lookup.table.key.replace("_", " ")), values.shown(lookup.cell)
    return say("{table} table, {keys}: {cell}.", table=table, keys=list_of(keys, ", "), cell=cell)


def title_of(sheet: UnitSheet, key: str) -> str:
    title = sheet.figure(key).title
    return f"{sheet.name} {title[:1].lower()}{title[1:]}" if sheet.row_id else title


def places(unit: WrittenUnit) -> Iterator[tuple[UnitSheet, str]]:
    """Give each figure of a unit and of its rows, in the sheet's order."""
    sheet = unit.sheet
    for key, figure in sheet.figures.items():
        if isinstance(figure, ListFigure):
            yield from ((row, inner) for row in sheet.rows(key) for inner in (*figure.figures, values.LOST.key))
        else:
            yield sheet, key


def _differences(before: WrittenUnit, after: WrittenUnit) -> Iterator[tuple[UnitSheet, UnitSheet, str]]:
    was = before.sheet
    for sheet, key in places(after):
        old = was.row(sheet.row_id)
        if not isinstance(sheet.figure(key), FormulaFigure) and old.stored(key) != sheet.stored(key):
            yield old, sheet, key


def _change(old: UnitSheet, new: UnitSheet, key: str) -> Message:
    was, now, figure = old.stored(key), new.stored(key), title_of(new, key)
    if isinstance(was, Track) and isinstance(now, Track):
        if now.marked > was.marked:
            return say("{figure} −{boxes} ({left} left)", figure=figure, boxes=now.marked - was.marked, left=now.left)
        return say("{figure} +{boxes} ({left} left)", figure=figure, boxes=was.marked - now.marked, left=now.left)
    if new.figure(key) is values.LOST:
        return say("{row} is lost" if now else "{row} is back", row=new.name)
    return say("{figure} is now {now}", figure=figure, now=text_of(now))


def changes(before: WrittenUnit, after: WrittenUnit) -> list[Message]:
    """Tell what the rules have done to a unit, as sentences."""
    parts = [
        kept_for([after.side] if new.is_secret(key) else [], _change(old, new, key))
        for old, new, key in _differences(before, after)
    ]
    told = [say("{unit}: {changes}.", unit=after, changes=list_of(parts, ", "))] if parts else []
    if after.is_out and not before.is_out:
        told.append(say("{unit} is out of action.", unit=after))
    return told


def summary(unit: WrittenUnit) -> dict[str, str]:
    """Anybody may read what a correction changes, so this has no secret figure."""
    return {title_of(sheet, key): text_of(sheet.value(key)) for sheet, key in places(unit) if not sheet.is_secret(key)}


def secret_figures(unit: WrittenUnit) -> list[str]:
    return [
        f"{title_of(sheet, key)} {text}"
        for sheet, key in places(unit)
        if sheet.is_secret(key) and (text := text_of(sheet.value(key)))
    ]


def troubles(_: Battle, unit: WrittenUnit) -> list[Trouble]:
    """Tell the tracks that are marked, its rows that are lost, and its own figures that play has changed."""
    if unit.is_out:
        return [Trouble("Out of action")]
    found = []
    for _old, sheet, key in _differences(unit.undamaged(), unit) if unit.is_damaged else ():
        value, title = sheet.stored(key), sheet.figure(key).title
        if sheet.is_secret(key):
            continue
        if sheet.row_id and isinstance(value, Track) and not sheet.is_lost:
            found.append(Trouble(f"{sheet.name} {title.lower()}: {text_of(value)}", "warning"))
        elif sheet.row_id:
            found += [Trouble(f"{sheet.name} lost")] if key == values.LOST.key else []
        elif isinstance(value, Track):
            found.append(Trouble(f"{title}: {text_of(value)}"))
        else:
            found.append(Trouble(title if value is True else f"{title}: {text_of(value)}", "warning"))
    return sorted(found, key=lambda trouble: trouble.tone != "bad")
