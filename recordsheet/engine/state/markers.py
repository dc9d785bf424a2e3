"""A unit's markers and notes: which it has, how they are put on, and how they run out."""

from typing import Any

from msgspec.structs import replace

from recordsheet.engine.state.battle import Battle, HouseRules, U, Unit
from recordsheet.engine.state.fields import Field, attribute, shown
from recordsheet.engine.state.table_rules import Marked, MarkerNames, TableMarker, named
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import MOST_ROWS, Name
from recordsheet.text.messages import Message, list_of, say
from recordsheet.text.reading import read
from recordsheet.text.words import fold

NOTES, NEW_MARKER, _MARKER = "unit.notes", "unit.markers", "unit.marker."
"""The keys of the fields that every unit has. No game's own figure can have one of them."""


def marker_key(name: str) -> str:
    return _MARKER + name


def marker_names(unit: Unit) -> list[str]:
    """List the markers on a unit, whether players or its damage put them there."""
    names = [*(each.name for each in unit.markers), *unit.damage_markers]
    return list({fold(name): name for name in names}.values())


def has_marker(unit: Unit, name: str) -> bool:
    return fold(name) in map(fold, marker_names(unit))


def markers_offered(rules: HouseRules, unit: Unit) -> list[str]:
    """List the table's markers, and then any plain labels that this unit has."""
    labels = (name for name in marker_names(unit) if not named(rules.markers, name))
    return [*(each.name for each in rules.markers), *labels]


def markers_in_force(rules: HouseRules, unit: Unit) -> list[TableMarker]:
    names = [*(each.name for each in unit.markers), *(name for name, counts in unit.damage_markers.items() if counts)]
    folded = set(map(fold, names))
    return [marker for marker in rules.markers if fold(marker.name) in folded] if names else []


def marker_labels(unit: Unit) -> list[str]:
    """Name a unit's markers for the roster, saying which do not count yet."""
    waiting = {name for name, counts in unit.damage_markers.items() if not (counts or named(unit.markers, name))}
    return [f"{name} (next turn)" if name in waiting else name for name in marker_names(unit)]


def reminders(rules: HouseRules, unit: Unit) -> list[Message]:
    return [
        say("{marker} on {unit}: {reminder}", marker=marker.name, unit=unit, reminder=marker.reminder)
        for marker in markers_in_force(rules, unit)
        if marker.reminder
    ]


def with_marker(rules: HouseRules, unit: U, name: str, on: bool = True) -> U:
    """Put a marker on, as the table spells it, or take it off. One that is put on again lasts afresh."""
    others = tuple(each for each in unit.markers if fold(each.name) != fold(name))
    if on and len(others) >= MOST_ROWS:
        raise Refusal(f"the most that a unit holds is {MOST_ROWS} markers.")
    known = named(rules.markers, name) or named(unit.markers, name)
    return unit.but(markers=(*others, Marked(name=known.name if known else name)) if on else others)


def a_turn_older(battle: Battle[Any]) -> tuple[list[Unit], list[Message]]:
    """Count a turn's end against the markers that run out. Give the units that change, and what to take off them."""
    lasts = {fold(marker.name): marker.lasts for marker in battle.house_rules.markers if marker.lasts}
    units, jobs = [], []
    for unit in battle.units.values() if lasts else ():
        older = [each.but(turn_ends=each.turn_ends + (fold(each.name) in lasts)) for each in unit.markers]
        gone = [each for each in older if 0 < lasts.get(fold(each.name), 0) <= each.turn_ends]
        if (kept := tuple(each for each in older if each not in gone)) != unit.markers:
            units.append(unit.but(markers=kept))
        if gone and not unit.is_hidden:
            jobs.append(say("Take {markers} off {unit}.", markers=list_of(each.name for each in gone), unit=unit))
    return units, jobs


def shared_field(rules: HouseRules, unit: U, key: str) -> Field[U] | None:
    """Give the field for a unit's notes or for one of its markers, if the key names one."""
    if key == NOTES:
        return replace(attribute("notes", unit, "notes", lambda changed: changed), says=_notes_told)
    if key == NEW_MARKER:
        return _new_marker(rules, unit)
    return _one_marker(rules, unit, key.removeprefix(_MARKER)) if key.startswith(_MARKER) else None


def _notes_told(unit: Unit) -> Message:
    return say("its notes now read “{notes}”", notes=unit.notes) if unit.notes else say("its notes are cleared")


def _new_marker(rules: HouseRules, unit: U) -> Field[U]:
    def write(text: str) -> U:
        return with_marker(rules, unit, read(Name, text))

    def says(changed: U) -> Message:
        return say("the marker {marker} is put on", marker=changed.markers[-1].name)

    return Field("new marker", "", write, hint="One that the house rules do not list is a plain label", says=says)


def _one_marker(rules: HouseRules, unit: U, typed: str) -> Field[U]:
    known = named(rules.markers, typed) or named(unit.markers, typed)
    name = known.name if known else typed

    def says(changed: U) -> Message:
        if named(changed.markers, name):
            return say("the marker {marker} is put on", marker=name)
        if has_marker(changed, name):
            return say("the marker {marker} stays on until the damage that caused it is repaired", marker=name)
        if not has_marker(unit, name):
            return say("it has no marker {marker} to take off", marker=name)
        return say("the marker {marker} is taken off", marker=name)

    def write(text: str) -> U:
        return with_marker(rules, unit, name, read(bool, text))

    return Field(name, shown(has_marker(unit, name)), write, ("yes", "no"), says=says)


def as_written(unit: Unit) -> dict[str, Any]:
    """Give a unit's notes and markers as a script's keys."""
    return {"notes": unit.notes, "markers": tuple(each.name for each in unit.markers)}


def from_written(unit: U, notes: str, markers: MarkerNames) -> U:
    for name in markers:
        unit = with_marker(HouseRules(), unit, name)
    return unit.but(notes=notes) if notes else unit
