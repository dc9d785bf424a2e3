"""Brings the rows of an older .battle up to today's format.

A migration sees plain JSON and none of the program's types, so it goes on working however those change.
"""

from collections.abc import Iterator
from typing import Any

import msgspec

from recordsheet.files.battle.old_sentences import to_messages
from recordsheet.files.battle.rows import BOOKMARK, GAME, START, TABLES, Rows
from recordsheet.files.games import Migration, PlainRows

FORMAT = 3
"""The format of all that the games share. Each game also numbers the format of its own state and actions."""


def migrated(rows: Rows, migrations: list[Migration]) -> Rows:
    if not migrations:
        return rows
    plain = PlainRows(*([msgspec.json.decode(body) for body in getattr(rows, table)] for table in TABLES))
    for migration in migrations:
        migration(plain)
    battle, entries, revisions = ([msgspec.json.encode(row) for row in getattr(plain, table)] for table in TABLES)
    return Rows(battle, entries, revisions, rows.faults, rows.pictures)


def _to_format_2(rows: PlainRows) -> None:
    rows.battle[GAME] = {"game": rows.battle[GAME], "format": 1}
    retired = _highest_ids(rows)
    rows.battle[START]["retired"] = retired
    notes = set(_correction_notes(rows))
    for entry in rows.entries:
        entry["rules"] = 1
        entry["moment"] = _moment(entry["moment"])
        warnings = entry.get("warnings", [""])
        if not entry.get("effects") and not entry.get("struck") and warnings[0].startswith("This no longer applies"):
            entry["lapsed"] = True
        if entry["action"]["do"] == "remark" and entry["text"] in notes:
            entry["action"] = {"do": "correction", "text": entry["text"], "retired": retired}
    if len(rows.battle) > BOOKMARK:  # A damaged file may have lost it.
        rows.battle[BOOKMARK] = _with_pending(rows.battle[BOOKMARK])


def _with_pending(bookmark: dict[str, Any]) -> dict[str, object]:
    """Format 1 kept one half-finished action of each kind, and set aside one at most."""
    cursor, halves = bookmark["cursor"], bookmark["unfinished"].values()
    pending = [{"id": key, "by": "referee", "since": cursor, **half} for key, half in enumerate(halves, 1)]
    last = len(pending) + 1
    aside = {"id": last, "by": "referee", "since": bookmark["set_aside_at"], **(bookmark["set_aside"] or {})}
    return {
        "cursor": cursor,
        "head": bookmark["head"],
        "pending": pending,
        "set_aside": [aside] if bookmark["set_aside"] else [],
        "last_pending": last,
    }


def _moment(text: str) -> dict[str, Any]:
    """Format 1 stored "Turn 2 · Combat" or "Phase 3"."""
    period, number, *rest = text.lower().split()
    return {"period": period, "number": int(number), "part": rest[-1] if rest else ""}


def _correction_notes(rows: PlainRows) -> Iterator[str]:
    """Format 1 closed a correction with a remark, and only a correction adds several entries at once."""
    for revision in rows.revisions:
        added = revision["added"]
        if len(added) > 1 and 1 <= added[-1] <= len(rows.entries):
            entry = rows.entries[added[-1] - 1]
            if entry["action"]["do"] == "remark":
                yield entry["text"]


def _highest_ids(rows: PlainRows) -> dict[str, int]:
    """Format 1 retired no ids, so every id that the file has ever held counts as used."""
    highest = {"unit": 0, "row": 0}
    values = [rows.battle[START], *(entry.get("effects", []) for entry in rows.entries)]
    while values:
        value = values.pop()
        if isinstance(value, list):
            values += value
        elif isinstance(value, dict):
            if isinstance(value.get("id"), int):
                kind = "unit" if "side" in value else "row"
                highest[kind] = max(highest[kind], value["id"])
            values += value.values()
    return highest


def _to_format_3(rows: PlainRows) -> None:
    """Sentences become messages, and the game's last sentence becomes the flag that it is over."""
    to_messages(rows)
    if len(rows.battle) > BOOKMARK:
        bookmark = rows.battle[BOOKMARK]
        for pending in [*bookmark.get("pending", []), *bookmark.get("set_aside", [])]:
            pending["serial"] = pending["id"]
        bookmark["last_serial"] = bookmark.get("last_pending", 0)


MIGRATIONS: dict[int, Migration] = {1: _to_format_2, 2: _to_format_3}
"""By the format that each one starts from."""
