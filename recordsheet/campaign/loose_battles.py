"""Counts each battle once among files that may hold copies of it, and that no campaign has named."""

import hashlib
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct

from recordsheet.campaign.standings import Result, result_of
from recordsheet.engine.log.history import History
from recordsheet.games import name_of


class LooseBattle(Struct, frozen=True, kw_only=True):
    source: str
    result: Result
    fingerprint: str
    """Its copies have the same one."""
    length: int
    """A later copy is longer."""
    own_title: str = ""
    """The title that is written in a script. Unlike a file's name, it tells one game from another."""

    @classmethod
    def of(cls, source: str, history: History[Any], own_title: str = "") -> "LooseBattle":
        return cls(
            source=source,
            result=result_of(history, own_title or source),
            fingerprint=fingerprint_of(history),
            length=len(history.all_entries),
            own_title=own_title,
        )

    def is_copy_of(self, other: "LooseBattle") -> bool:
        # Two games can go alike, as when one side gives up at once. The day or the title then tells them apart.
        marks = ((self.result.date, other.result.date), (self.own_title, other.own_title))
        return self.fingerprint == other.fingerprint and all(a == b or not (a and b) for a, b in marks)


def fingerprint_of(history: History[Any]) -> str:
    """Sum up the set-up and every entry ever made until the game first ended. No undo or correction changes those."""
    digest = hashlib.sha256(msgspec.json.encode([name_of(history.game.key), history.start]))
    for entry in history.all_entries:
        digest.update(msgspec.json.encode([entry.action, entry.answers.values], order="sorted"))
        if any(effect.path == ("is_over",) for effect in entry.effects):
            break
    return digest.hexdigest()[:16]


def counted_once(battles: Iterable[LooseBattle]) -> tuple[list[Result], list[str]]:
    """Give the results that count, in the order given, and a notice for each battle that is left out."""
    given = list(battles)
    kept: dict[int, LooseBattle] = {}
    left_out: dict[int, str] = {}
    for place, battle in sorted(enumerate(given), key=lambda pair: -pair[1].length):
        if not battle.result.is_finished:
            left_out[place] = "it is unfinished"
        elif not battle.result.counts:
            left_out[place] = "nobody in it had an opponent"
        elif twin := next(filter(battle.is_copy_of, kept.values()), None):
            kind = "an older" if battle.length < twin.length else "a second"
            left_out[place] = f"it is {kind} copy of the battle in {twin.source}"
        else:
            kept[place] = battle
    notices = [f"{given[place].source} is left out, because {why}." for place, why in sorted(left_out.items())]
    return [kept[place].result for place in sorted(kept)], notices
