"""The names, types and defaults that a .battle stores are pinned by a snapshot, and the fixtures use them all."""

import json

import pytest
from stored_schema import CURRENT_SNAPSHOT, RELEASED, current_schema, lines_of, stored_rows, stored_states

GAMES = ("shellshock", "ultracombat")
each_format = pytest.mark.parametrize("folder", [RELEASED / "format-1", RELEASED / "format-2"], ids=lambda p: p.name)


def test_the_code_stores_what_the_snapshot_of_its_format_says():
    pinned, now = lines_of(json.loads(CURRENT_SNAPSHOT.read_text(encoding="utf-8"))), lines_of(current_schema())
    departures = [f"- {line}" for line in sorted(pinned - now)] + [f"+ {line}" for line in sorted(now - pinned)]
    advice = "Run tests/stored_schema.py. A format that has been released first needs a new number and a migration."
    assert not departures, "\n".join([advice, *departures])


def has_one_value(kind):
    return "ge" in kind and kind["ge"] == kind.get("le")


def fields_used(records, kind, value):
    """Yield the record and the name of each field in this value that is stored, and is not at its default."""
    if "record" in kind and isinstance(value, dict):
        for name, stored in value.items():
            field = records[kind["record"]][name]
            if "default" not in field or stored != field["default"] or has_one_value(field["type"]):
                yield kind["record"], name
                yield from fields_used(records, field["type"], stored)
    for member in kind.get("either", ()):
        yield from fields_used(records, member, value)
    if "list" in kind and isinstance(value, list):
        for row in value:
            yield from fields_used(records, kind["list"], row)
    if "table" in kind and isinstance(value, dict):
        for row in value.values():
            yield from fields_used(records, kind["table"], row)


def stored_values(part, path):
    """List what a fixture holds of one part of the schema, each value with the name of its record."""
    rows = stored_rows(path)
    if part == "file":
        entries = [("entry", entry) for entry in rows["entries"]]
        return [("bookmark", rows["bookmark"]), *entries, *(("revision", row) for row in rows["revisions"])]
    if not path.name.startswith(part):
        return []
    actions = [(f"action {entry['action']['do']}", entry["action"]) for entry in rows["entries"]]
    facts = [("facts", entry.get("facts", {})) for entry in rows["entries"]]
    return [*actions, *facts, *(("state", state) for state in stored_states(path, "entry"))]


@each_format
@pytest.mark.parametrize("part", ["file", *GAMES])
def test_the_fixtures_use_every_action_and_field(folder, part):
    records, used = json.loads((folder / "schema.json").read_text(encoding="utf-8"))[part], set()
    for path in folder.glob("battles/*.battle"):
        for record, value in stored_values(part, path):
            used.update(fields_used(records, {"record": record}, value))
    every = {(record, name) for record, fields in records.items() for name in fields}
    assert sorted(every - used) == []


@each_format
@pytest.mark.parametrize("game", GAMES)
def test_the_fixtures_hold_every_kind_of_correction_and_entries_to_redo(folder, game):
    rows = stored_rows(folder / "battles" / f"{game}-under-way.battle")
    words = " ".join(line for entry in rows["entries"] for line in [entry["text"], *entry.get("warnings", ())])
    for kind in ("is changed", "is struck out", "is brought back", "applies from the start", "no longer applies"):
        assert kind in words
    assert rows["bookmark"]["cursor"] < rows["bookmark"]["head"]
