"""Counts each battle once, among battles, scripts and campaigns that may hold copies of it."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct

from recordsheet.campaign.ledger import Ledger
from recordsheet.campaign.packing import unpacked
from recordsheet.campaign.standings import Result, result_of
from recordsheet.engine.log.history import History
from recordsheet.games import name_of
from recordsheet.text.errors import Refusal


class LooseBattle(Struct, frozen=True, kw_only=True):
    source: str
    result: Result
    fingerprint: str
    """Its copies have the same one."""
    version: tuple[int, int]
    """Of two copies, the higher counts. A campaign's is above any file's, since it has judged those already."""
    marks: tuple[str, str] = ("", "")
    """Its day, and the title written in its script. These tell apart two games that went exactly alike."""

    @classmethod
    def of(cls, source: str, history: History[Any], own_title: str = "") -> "LooseBattle":
        result, fixture = result_of(history, own_title or source), history.bookmark.fixture
        version = (0, len(history.all_entries))
        # The battle that a campaign grew from has no id in its own file.
        if fixture is not None and fixture.number:
            return cls(source=source, result=result, fingerprint=fixture.id, version=version)
        marks = (result.date, own_title)
        return cls(source=source, result=result, fingerprint=fingerprint_of(history), version=version, marks=marks)

    def is_copy_of(self, other: "LooseBattle") -> bool:
        marks = zip(self.marks, other.marks, strict=True)
        return self.fingerprint == other.fingerprint and all(a == b or not (a and b) for a, b in marks)


def battles_in(source: str, ledger: Ledger) -> Iterator[LooseBattle]:
    """Give a campaign's battles. A side that a scenario brought has no player."""
    for battle in ledger.campaign.battles.values():
        fingerprint, result = battle.id, battle.result
        if not battle.fixture.number:
            with suppress(Refusal):  # The result of a damaged copy still counts.
                fingerprint = fingerprint_of(unpacked(ledger, battle.taken))
        played = {side.side for side in battle.taken.sides if side.player}
        sides = tuple(side if side.side in played else side.but(player="") for side in result.sides)
        yield LooseBattle(
            source=f"{result.title} in {source}",
            result=result.but(sides=sides),
            fingerprint=fingerprint,
            version=(1, len(ledger.all_entries)),
            marks=("" if battle.fixture.number else result.date, ""),
        )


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
    for place, battle in sorted(enumerate(given), key=lambda pair: pair[1].version, reverse=True):
        if not battle.result.is_finished:
            left_out[place] = "it is unfinished"
        elif not battle.result.counts:
            left_out[place] = "nobody in it had an opponent"
        elif twin := next(filter(battle.is_copy_of, kept.values()), None):
            is_older = battle.version[0] == twin.version[0] == 0 and battle.version < twin.version
            left_out[place] = f"it is {'an older' if is_older else 'a second'} copy of {twin.source}"
        else:
            kept[place] = battle
    notices = [f"{given[place].source} is left out, because {why}." for place, why in sorted(left_out.items())]
    return [kept[place].result for place in sorted(kept)], notices
