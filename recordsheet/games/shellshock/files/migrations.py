"""Brings an older Shellshock battle up to today's format.

Format 1 named a seat, a bin or a hard-point by its place, and format 2 names it by an id. Which row a place meant
depends on the rows that had been added and removed by then, so each revision's entries are followed in order.

Format 1 also kept the winner of a toss as the side's place among the sides, and format 2 keeps its first unit's id.
"""

import re
from collections.abc import Iterator, Mapping, Sized
from typing import Any, NamedTuple

from recordsheet.files.battle.rows import BOOKMARK, START
from recordsheet.files.games import PlainRows

Json = dict[str, Any]

_TABLES = ("crew", "bins", "hardpoints")
_KEYS = (
    # The table, a field's key with the row's number in it, and whether that field adds and removes the row.
    ("crew", re.compile(r"(design\.crew\.)([0-9]+)()"), True),
    ("crew", re.compile(r"(crew\.)([0-9]+)(\.\w+)"), False),
    ("bins", re.compile(r"(bins\.)([0-9]+)(\.round)"), True),
    ("bins", re.compile(r"(bins\.)([0-9]+)(\.left)"), False),
    ("hardpoints", re.compile(r"(design\.hardpoints\.)([0-9]+)()"), True),
    ("hardpoints", re.compile(r"(stores\.[0-9]+\.on\.)([0-9]+)()"), False),
)
_BLANK_BIN = re.compile(r"figure:([0-9]+):bins\.([0-9]+)\.left:")


class _Ids(NamedTuple):
    """These are the ids in one table of one unit."""

    present: tuple[int, ...] = ()
    highest: int = 0
    unplayed: Mapping[int, int] = {}
    """These are the ids, by index, of rows whose adding is struck out."""

    def at(self, index: int) -> int:
        return self.present[index] if 0 <= index < len(self.present) else self.unplayed.get(index, index + 1)


Sheets = Mapping[tuple[int, str], _Ids]
"""These are all the ids at one point in a battle, by unit and table."""


class _Point(NamedTuple):
    """A point is the battle after some entries."""

    sheets: Sheets
    length: int = 0
    previous: "_Point | None" = None
    old_number: int = 0
    new_number: int = 0
    """These are the numbers of the last of those entries, in the old file and in the new."""


def to_format_2(rows: PlainRows) -> None:
    convert_tosses(rows)
    start = rows.battle[START]
    sheets = _with_units({}, list(start["units"].values()))
    start["units"] = {key: _unit(unit) for key, unit in start["units"].items()}
    entries = _Entries(rows.entries)
    ends = [_Point(sheets)]
    for revision in rows.revisions:
        if not _is_whole(revision, ends, len(rows.entries)):
            break  # The file is damaged, and only what comes before this can be rescued.
        point = ends[revision["parent"]]
        while point.previous is not None and point.length > revision["keep"]:
            point = point.previous
        for place, number in enumerate(revision["added"]):
            point = entries.follow(point, number)
            revision["added"][place] = point.new_number
        ends.append(point)
    if len(entries.converted) > len(rows.entries):
        del rows.revisions[len(ends) - 1 :]  # A damaged one must not take a copy for the entry that it lacks.
    rows.entries = entries.converted
    _retire(rows, entries.highest)
    if len(rows.battle) > BOOKMARK:
        bookmark = rows.battle[BOOKMARK]
        for pending in bookmark.get("pending", ()):
            _convert_pending(pending, ends, bookmark["cursor"])
        for pending in bookmark.get("set_aside", ()):
            _convert_pending(pending, ends, pending["since"])


def _is_whole(revision: Json, ends: Sized, entries: int) -> bool:
    return 0 <= revision["parent"] < len(ends) and all(1 <= number <= entries for number in revision["added"])


class _Entries:
    """An entry that a correction left as it was may mean other rows after it than before, and is then copied."""

    def __init__(self, originals: list[Json]) -> None:
        self._originals = originals
        self._numbers: dict[int, list[int]] = {}
        self.converted = [_entry(entry, {})[0] for entry in originals]
        self.highest = 0
        """This is the highest id in any table to which a row has been added, or from which one has been removed."""

    def follow(self, point: _Point, number: int) -> _Point:
        entry, sheets = _entry(self._originals[number - 1], point.sheets)
        if number not in self._numbers:
            self._numbers[number], self.converted[number - 1] = [number], entry
        new_number = next((known for known in self._numbers[number] if self.converted[known - 1] == entry), 0)
        if not new_number:
            self.converted.append(entry)
            new_number = len(self.converted)
            self._numbers[number].append(new_number)
        if sheets is not point.sheets and entry["action"]["do"] != "add":
            changed = (ids.highest for key, ids in sheets.items() if ids != point.sheets.get(key))
            self.highest = max([self.highest, *changed])
        return _Point(sheets, point.length + 1, point, number, new_number)


def _retire(rows: PlainRows, highest: int) -> None:
    """Format 1 retired none of these ids, so they count as used from the set-up."""
    retired = rows.battle[START]["retired"]
    retired["row"] = max(retired["row"], highest)
    for entry in rows.entries:
        for effect in entry.get("effects", ()):
            if effect["path"] == ["retired", "row"]:
                effect.update(old=max(effect["old"], highest), new=max(effect["new"], highest))


def _convert_pending(pending: Json, ends: list[_Point], revision: int) -> None:
    point = ends[revision] if 0 <= revision < len(ends) else ends[-1]
    sheets, correcting = point.sheets, pending.get("correcting")
    if correcting:
        corrected, later = correcting["entry"], correcting.get("later", {})
        while point.previous is not None:
            if str(point.old_number) in later:
                later[str(point.new_number)] = _answers(later.pop(str(point.old_number)), point.previous.sheets)
            if point.old_number == corrected:
                correcting["entry"], sheets = point.new_number, point.previous.sheets
            point = point.previous
    if "do" in pending["action"]:
        pending["action"], _ = _action(pending["action"], sheets, stands=True)
    if "answers" in pending:
        pending["answers"] = _answers(pending["answers"], sheets)


def _entry(entry: Json, before: Sheets) -> tuple[Json, Sheets]:
    """Give the entry in format 2, and the ids after it."""
    action, after = _action(entry["action"], before, stands=not (entry.get("struck") or entry.get("lapsed")))
    converted = entry | {"action": action}
    if "answers" in entry:
        converted["answers"] = _answers(entry["answers"], before)
    if "effects" in entry:
        converted["effects"] = [new for effect in entry["effects"] for new in _effects(effect, before, after)]
        if _loads_own_store(entry):
            action["part"] = {"name": action["text"], "kind": "rocket pod"}
    return converted, after


def _loads_own_store(entry: Json) -> bool:
    """Format 1 made such a store a rocket pod, and a correction must leave it one."""
    action = entry["action"]
    stores = (effect for effect in entry["effects"] if effect["path"][2:] == ["stores"])
    is_typed = action["do"] == "edit" and not action.get("part")
    return is_typed and any(len(effect["new"]) > len(effect["old"]) for effect in stores)


def _ids(sheets: Sheets, unit: int, table: str) -> _Ids:
    return sheets.get((unit, table), _Ids())


def _with_units(sheets: Sheets, units: list[Json]) -> Sheets:
    sizes = {(unit["id"], table): len(unit["design"][table]) for unit in units for table in _TABLES}
    return {**sheets, **{key: _Ids(tuple(range(1, size + 1)), size) for key, size in sizes.items()}}


def _action(action: Json, sheets: Sheets, *, stands: bool) -> tuple[Json, Sheets]:
    """Give the action in format 2, and the ids after it."""
    match action["do"]:
        case "add":
            # Format 1 could give a unit's id out again, so one that never joined must not take another's place.
            units = [unit for unit in action["units"] if stands or (unit["id"], "crew") not in sheets]
            return action | {"units": [_unit(unit) for unit in action["units"]]}, _with_units(sheets, units)
        case "fire" | "hold fire":
            seats = {
                key: _ids(sheets, action[unit], "crew").at(action[key])
                for unit, key in (("unit", "seat"), ("spotter", "spotter_seat"))
                if action.get(key) is not None
            }
            return action | seats, sheets
        case "edit":
            return _edit(action, sheets, stands=stands)
        case "edits":
            edits = []
            for old in action["edits"]:
                edit, sheets = _edit(old, sheets, stands=stands)
                edits.append(edit)
            return action | {"edits": edits}, sheets
    return action, sheets


def _edit(edit: Json, sheets: Sheets, *, stands: bool) -> tuple[Json, Sheets]:
    unit, edit = edit["unit"], dict(edit)
    if edit["field"].endswith(".role") and (named := re.fullmatch(r"(?i)bin ([0-9]{1,3})", edit["text"])):
        edit["text"] = f"bin id {_ids(sheets, unit, 'bins').at(int(named[1]) - 1)}"
    for table, pattern, is_the_row in _KEYS:
        if not (found := pattern.fullmatch(edit["field"])):
            continue
        ids, index, is_cleared = _ids(sheets, unit, table), int(found[2]) - 1, not edit["text"].strip()
        row, after = ids.at(index), ids
        if is_the_row and index != len(ids.present):
            edit["has_row"] = True
            if is_cleared and stands:
                after = ids._replace(present=tuple(other for other in ids.present if other != row))
        elif is_the_row:
            row = ids.highest + 1
            if stands and not is_cleared:
                after = ids._replace(present=(*ids.present, row), highest=row)
            else:
                after = ids._replace(unplayed={**ids.unplayed, index: row}, highest=row)
        edit["field"] = f"{found[1]}{row}{found[3]}"
        return edit, sheets if after is ids else {**sheets, (unit, table): after}
    return edit, sheets


def _answers(answers: Json, sheets: Sheets) -> Json:
    def key_now(key: str) -> str:
        found = _BLANK_BIN.fullmatch(key)
        if not found:
            return key
        return f"figure:{found[1]}:bins.{_ids(sheets, int(found[1]), 'bins').at(int(found[2]) - 1)}.left:"

    return answers | {"values": {key_now(key): value for key, value in answers.get("values", {}).items()}}


def _unit(unit: Json, sheets: Sheets | None = None) -> Json:
    """Give a whole unit its ids. One that is joining numbers its rows from 1."""
    crew, bins, hardpoints = (_ids(sheets or {}, unit["id"], table) for table in _TABLES)
    return unit | {
        "crew": _numbered(unit["crew"], crew),
        "bins": _numbered(unit["bins"], bins),
        "hardpoints": _hardpoints(unit["design"]["hardpoints"], hardpoints),
        "activity": unit["activity"] | {"acted": _seats(unit["activity"]["acted"], crew)},
    }


def _numbered(rows: list[Json], ids: _Ids) -> list[Json]:
    return [{"id": ids.at(index), **row} for index, row in enumerate(rows)]


def _hardpoints(sizes: list[int], ids: _Ids) -> list[Json]:
    return _numbered([{} for _ in sizes], ids)


def _seats(places: list[int], ids: _Ids) -> list[int]:
    return sorted(map(ids.at, places))


def _effects(effect: Json, before: Sheets, after: Sheets) -> Iterator[Json]:
    sides = [(side, sheets) for side, sheets in (("old", before), ("new", after)) if side in effect]
    match effect["path"]:
        case ["units", _]:
            yield effect | {side: _unit(effect[side], sheets) for side, sheets in sides}
        case ["units", unit, ("crew" | "bins") as table]:
            yield effect | {side: _numbered(effect[side], _ids(sheets, unit, table)) for side, sheets in sides}
        case ["units", unit, "activity", "acted"]:
            yield effect | {side: _seats(effect[side], _ids(sheets, unit, "crew")) for side, sheets in sides}
        case ["units", unit, "design", "hardpoints"]:
            yield effect
            rows = {side: _hardpoints(effect[side], _ids(sheets, unit, "hardpoints")) for side, sheets in sides}
            if rows["old"] != rows["new"]:
                yield {"path": ["units", unit, "hardpoints"], **rows}
        case _:
            yield effect


class _Forces(NamedTuple):
    """The units after some entries. Only their sides, and whether they are hidden, are kept up to date."""

    units: Mapping[int, Json]
    length: int = 0
    previous: "_Forces | None" = None

    def after(self, entry: Json) -> "_Forces":
        units = self.units
        for effect in entry.get("effects", ()):
            match effect["path"]:
                case ["units", key] if "new" in effect:
                    units = {**units, key: effect["new"]}
                case ["units", key]:
                    units = {other: unit for other, unit in units.items() if other != key}
                case ["units", key, ("side" | "hidden" | "reserve") as name]:
                    units = {**units, key: units[key] | {name: effect["new"]}}
        return _Forces(units, self.length + 1, self)

    def convert_toss(self, answers: Json) -> None:
        values = answers.get("values", {})
        if "toss" in values:
            units = [unit for _, unit in sorted(self.units.items())]
            winner = dict(enumerate(dict.fromkeys(unit["side"] for unit in units))).get(values["toss"])
            in_sight = (unit for unit in units if not (unit.get("hidden") and unit.get("reserve")))
            values["toss"] = next((unit["id"] for unit in in_sight if unit["side"] == winner), 0)


def convert_tosses(rows: PlainRows) -> None:
    ends = [_Forces({unit["id"]: unit for unit in rows.battle[START]["units"].values()})]
    before: dict[int, _Forces] = {}
    for revision in rows.revisions:
        if not _is_whole(revision, ends, len(rows.entries)):
            break
        forces = ends[revision["parent"]]
        while forces.previous is not None and forces.length > revision["keep"]:
            forces = forces.previous
        for number in revision["added"]:
            before[number], forces = forces, forces.after(rows.entries[number - 1])
        ends.append(forces)
    for number, forces in before.items():
        forces.convert_toss(rows.entries[number - 1].get("answers", {}))
    bookmark = rows.battle[BOOKMARK] if len(rows.battle) > BOOKMARK else {}
    waiting = [(pending, bookmark["cursor"]) for pending in bookmark.get("pending", ())]
    for pending, since in [*waiting, *((pending, pending["since"]) for pending in bookmark.get("set_aside", ()))]:
        now, correcting = ends[since] if 0 <= since < len(ends) else ends[-1], pending.get("correcting") or {}
        before.get(correcting.get("entry", 0), now).convert_toss(pending.get("answers", {}))
        for later, answers in correcting.get("later", {}).items():
            before.get(int(later), now).convert_toss(answers)
