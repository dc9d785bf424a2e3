"""Finds held cards and waiting picks in the sentences of formats 1 and 2, and marks them as secrets."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from recordsheet.files.battle.old_sentences import Plain, secret, verbatim
from recordsheet.text.words import shortened

_Cover = Callable[[str], object]
"""Turns a sentence into a stored message that reads the same to whoever may see everything."""


def cover_secrets(entry: Plain, elements: Mapping[int, Plain], picked: Sequence[int]) -> None:
    """`elements` and `picked` are as the entry left them."""
    action = entry["action"]
    if action["do"] == "card" and not action.get("play"):
        _cover_each_sentence(entry, _card_cover(entry))
    elif action["do"] == "pick":
        if entry.get("struck") or entry.get("lapsed"):  # It has no effects, so only its words say who waited.
            waiting = entry["text"][1].partition(", ahead of ")[2].partition("; ")[0]
            leaders = [elements[key].get("team") or key for key in action["units"] if key in elements]
            picked = [
                key for key in (*action["units"], *leaders) if key in elements and elements[key]["name"] in waiting
            ]
        if picks := [key for key in picked if key in elements]:
            _cover_each_sentence(entry, _pick_cover(elements, picks, entry["moment"]["number"]))


def _cover_each_sentence(entry: Plain, cover: _Cover) -> None:
    def covered(message: list[Any]) -> object:
        return cover(message[1])

    entry["text"] = covered(entry["text"])
    for lines in ("working", "warnings"):
        entry[lines] = [covered(line) for line in entry[lines]]
    if result := entry.get("result"):
        result["headline"] = covered(result["headline"])
        result["detail"] = result["detail"] and covered(result["detail"])
        result["on_the_table"] = [covered(job) for job in result["on_the_table"]]
        for thrown in result.get("dice", ()):
            thrown["outcome"] = covered(thrown["outcome"])


def _card_cover(entry: Plain) -> _Cover:
    # The action has the side as it was typed, and the effect has it as the battle spells it.
    drawn = (effect["new"][-1] for effect in entry.get("effects", ()) if effect["path"] == ["cards"])
    side, name = next(drawn, entry["action"])["side"], entry["action"]["name"]
    cover = ["message", "A card is held by {side}.", {"side": side}]
    return lambda text: secret(side, verbatim(text), cover) if f'"{name}"' in text else verbatim(text)


def _pick_cover(elements: Mapping[int, Plain], picks: Sequence[int], phase: int) -> _Cover:
    """Speak of each of these picks, and of its team, only by its side and its quality."""
    pick_named = {
        name: elements[pick]
        for key, element in elements.items()
        for pick in (element.get("team") or key, key)
        if pick in picks
        for name in (element["name"], shortened(element["name"]))
    }
    # A longer name that has one of these inside it must be matched whole, and so be left alone.
    longer = (each["name"] for each in elements.values() if any(name in each["name"] for name in pick_named))
    names = "|".join(map(re.escape, sorted({*pick_named, *longer}, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)({names})(?!\w)( \(\w+\))?")

    def cover(text: str) -> object:
        parts: list[object] = []
        end = 0
        for found in pattern.finditer(text):
            if pick := pick_named.get(found[1]):
                stand_in = _unnamed(pick, opens_the_sentence=not found.start())
                parts += [text[end : found.start()], secret(pick["side"], found[0], stand_in, pick["id"], phase)]
                end = found.end()
        return ["message", "{parts}", {"parts": ["list", [*parts, text[end:]], ""]}] if parts else verbatim(text)

    return cover


def _unnamed(pick: Plain, *, opens_the_sentence: bool) -> object:
    values = {"quality": verbatim(pick.get("quality", "average")), "side": pick["side"]}
    unnamed = ["message", "the {quality} pick of {side:short}", values]
    return ["message", "{pick:capital}", {"pick": unnamed}] if opens_the_sentence else unnamed
