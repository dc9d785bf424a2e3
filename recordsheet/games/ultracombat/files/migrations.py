"""Brings an older Ultracombat battle up to today's format."""

from typing import Any, NamedTuple

from recordsheet.files.battle.rows import START
from recordsheet.files.games import PlainRows

FORMAT_1_READINGS = ("pinned_tests_at_once", "hesitant_tests", "moving_after_unloading")
"""These house rules are how format 1 read the rules."""


def to_format_2(rows: PlainRows) -> None:
    """The readings hold from the set-up, so that a correction plays every entry as it was first played."""
    rows.battle[START].setdefault("house_rules", {}).update(dict.fromkeys(FORMAT_1_READINGS, True))


class _Place(NamedTuple):
    """A place in the log, with the elements that have rolled a 20 in the phase so far."""

    entries: int
    fumbled: frozenset[int]
    before: "_Place | None"


def to_format_3(rows: PlainRows) -> None:
    """Earlier formats told of a 20 only in an entry's working. It is now an effect, which the phase's end undoes."""
    ends = {0: _Place(0, frozenset(), None)}
    after: dict[int, frozenset[int]] = {}
    for number, revision in enumerate(rows.revisions, 1):
        place = ends.get(revision["parent"], ends[0])
        while place.entries > revision["keep"] and place.before is not None:
            place = place.before
        for added in revision["added"]:
            if added not in after and 1 <= added <= len(rows.entries):
                after[added] = _mark_twenties(rows.entries[added - 1], place.fumbled)
            place = _Place(place.entries + 1, after.get(added, place.fumbled), place)
        ends[number] = place


def _mark_twenties(entry: dict[str, Any], fumbled: frozenset[int]) -> frozenset[int]:
    """Add the entry's effects on who has rolled a 20, and give those who have after it."""
    if entry.get("struck") or entry.get("lapsed"):
        return fumbled
    action, effects = entry["action"], entry.get("effects", [])
    was = fumbled - {key for key in fumbled if any(effect["path"] == ["units", key] for effect in effects)}
    if action["do"] in {"end phase", "call time"}:
        now: frozenset[int] = frozenset()
    elif action["do"] == "edit" and action["field"] == "ap_left":
        now = was - {action["unit"]}
    elif action["do"] in {"spot", "fire"} and any(line[1].startswith("A 20: ") for line in entry.get("working", ())):
        now = was | {action["unit"]}
    else:
        return was
    marks = [
        {"path": ["units", key, "activity", "fumbled"], "old": key in was, "new": key in now}
        for key in sorted(was ^ now)
    ]
    entry["effects"] = [*effects, *marks]
    return now
