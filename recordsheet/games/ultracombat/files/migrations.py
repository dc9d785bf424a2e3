"""Brings an older Ultracombat battle up to today's format."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from recordsheet.files.battle.old_sentences import Plain
from recordsheet.files.battle.rows import START
from recordsheet.files.games import PlainRows
from recordsheet.games.ultracombat.files.old_secrets import cover_secrets

FORMAT_1_READINGS = ("pinned_tests_at_once", "hesitant_tests", "moving_after_unloading")
"""These house rules are how format 1 read the rules."""


def to_format_2(rows: PlainRows) -> None:
    """The readings hold from the set-up, so that a correction plays every entry as it was first played."""
    rows.battle[START].setdefault("house_rules", {}).update(dict.fromkeys(FORMAT_1_READINGS, True))


class _Place(NamedTuple):
    """A place in the log, with what the migration must know of the battle there."""

    entries: int
    elements: Mapping[int, Plain]
    picked: Sequence[int] = ()
    fumbled: frozenset[int] = frozenset()
    """The elements that have rolled a 20 in the phase so far."""
    before: "_Place | None" = None


def to_format_3(rows: PlainRows) -> None:
    """A 20 becomes an effect, and the sentences that name a held card or a waiting pick become secrets."""
    for entry in rows.entries:
        # A wipe-out used to move the battle on a phase, and a correction must play it so again.
        changed = [effect["path"] for effect in entry.get("effects", ())]
        if entry["action"]["do"] == "end phase" and ["is_over"] in changed and ["phase"] in changed:
            entry["action"]["moves_on"] = True
    start = rows.battle[START]
    ends = {0: _Place(0, {unit["id"]: unit for unit in start.get("units", {}).values()}, start.get("picked", ()))}
    fumbled_after: dict[int, frozenset[int]] = {}
    for number, revision in enumerate(rows.revisions, 1):
        place = ends.get(revision["parent"], ends[0])
        while place.entries > revision["keep"] and place.before is not None:
            place = place.before
        for added in revision["added"]:
            entry = rows.entries[added - 1] if 1 <= added <= len(rows.entries) else {}
            place = _after(place, entry)
            if entry and added not in fumbled_after:
                fumbled_after[added] = _mark_twenties(entry, place.fumbled)
                cover_secrets(entry, place.elements, place.picked)
            place = place._replace(fumbled=fumbled_after.get(added, place.fumbled))
        ends[number] = place


def _after(place: _Place, entry: Plain) -> _Place:
    elements, picked = place.elements, place.picked
    for effect in entry.get("effects", ()):
        match effect["path"]:
            case ["picked"]:
                picked = effect["new"]
            case ["units", key] if "new" in effect:
                elements = {**elements, key: effect["new"]}
            case ["units", key, ("name" | "side" | "quality" | "team") as field] if key in elements:
                elements = {**elements, key: elements[key] | {field: effect["new"]}}
    return _Place(place.entries + 1, elements, picked, place.fumbled, place)


def _mark_twenties(entry: Plain, fumbled: frozenset[int]) -> frozenset[int]:
    """Add effects for a 20, which only the working told of, and give those who have rolled one after the entry."""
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
