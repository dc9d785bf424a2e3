"""Turns the plain sentences of formats 1 and 2 into messages, and decides once who may read each."""

from collections.abc import Iterator
from typing import Any

from recordsheet.files.battle.rows import BOOKMARK, START
from recordsheet.files.games import PlainRows

Plain = dict[str, Any]

_SETS_UP = {"add", "edit", "edits", "remove", "refit"}


def verbatim(sentence: str) -> list[object]:
    return ["message", sentence, {}]


def secret(side: str, message: object, cover: object, unit: int = 0, turn: int = 0) -> list[object]:
    return ["message", "{secret}", {"secret": ["secret", side, message, cover, unit, turn]}]


def to_messages(rows: PlainRows) -> None:
    start = rows.battle[START]
    start["is_over"] = bool(start.pop("ending", ""))
    hidden = dict(_ever_hidden(rows))
    for entry in rows.entries:
        _word_as_messages(entry)
        _flag_the_end(entry)
        _keep_reserves_hidden(entry, hidden)
    bookmark = rows.battle[BOOKMARK] if len(rows.battle) > BOOKMARK else {}
    for each in (*rows.entries, *bookmark.get("pending", ()), *bookmark.get("set_aside", ())):
        if each["action"]["do"] == "correction":
            each["action"]["text"] = verbatim(each["action"]["text"])


def _word_as_messages(entry: Plain) -> None:
    facts = entry.get("facts", {})
    if "result" not in entry and "hit" in facts:  # Format 1 had no result cards.
        entry["result"] = {"headline": entry["text"], "weight": "kill" if facts.get("kill") else "plain"}
    entry["text"] = verbatim(entry["text"])
    for key in ("working", "warnings"):
        entry[key] = [verbatim(line) for line in entry.get(key, ())]
    if result := entry.get("result"):
        result["headline"] = verbatim(result["headline"])
        result["detail"] = verbatim(result["detail"]) if result.get("detail") else None
        result["on_the_table"] = [verbatim(job) for job in result.get("on_the_table", ())]
        for thrown in result.get("dice", ()):
            thrown["outcome"] = verbatim(thrown["outcome"])


def _flag_the_end(entry: Plain) -> None:
    for effect in [effect for effect in entry.get("effects", ()) if effect["path"] == ["ending"]]:
        was, now = bool(effect["old"]), bool(effect["new"])
        effect.update(path=["is_over"], old=was, new=now)
        if was == now:
            entry["effects"].remove(effect)
        entry["discloses"] = now and not was


def _ever_hidden(rows: PlainRows) -> Iterator[tuple[int, str]]:
    """Give the id and the side of each unit that has been a hidden reserve at any time."""
    effects = [effect for entry in rows.entries for effect in entry.get("effects", ()) if effect["path"][0] == "units"]
    added = (effect["new"] for effect in effects if len(effect["path"]) == 2 and "new" in effect)
    units = {unit["id"]: unit for unit in (*rows.battle[START].get("units", {}).values(), *added)}
    ticked = {effect["path"][1] for effect in effects if effect["path"][2:] == ["hidden"]}
    return ((key, unit["side"]) for key, unit in units.items() if unit.get("hidden") or key in ticked)


def _keep_reserves_hidden(entry: Plain, hidden: dict[int, str]) -> None:
    action = entry["action"]
    if not hidden or action["do"] not in {*_SETS_UP, "arrive"}:
        return
    named = [action.get("unit"), *(edit["unit"] for edit in action.get("edits", ()))]
    named += [unit["id"] if isinstance(unit, dict) else unit for unit in action.get("units", ())]
    cover = _others_join(action["units"], hidden) if action["do"] == "add" else None
    if action["do"] == "arrive":
        cover = verbatim("Reinforcements arrive.")
    for key in hidden.keys() & named:
        entry["text"] = secret(hidden[key], entry["text"], cover, key)
        for lines in ("working", "warnings"):
            entry[lines] = [secret(hidden[key], line, None, key) for line in entry[lines]]


def _others_join(units: list[Plain], hidden: dict[int, str]) -> object:
    others = [unit for unit in units if unit["id"] not in hidden]
    names = ["list", [unit["name"] for unit in others]]
    sides = ["list", list(dict.fromkeys(unit["side"] for unit in others))]
    template = "{units} {units:joins|join} the battle for {sides}."
    return ["message", template, {"units": names, "sides": sides}] if others else None
