"""This module covers what an after-action report says, worked out from the history, and the log as text for a forum."""

import math
import re
from collections import defaultdict
from contextlib import suppress
from itertools import groupby, takewhile

from msgspec import Struct, field

from recordsheet.engine.battle import Battle
from recordsheet.engine.edits import sets_up
from recordsheet.engine.effects import apply
from recordsheet.engine.entries import Entry
from recordsheet.engine.history import History
from recordsheet.text.errors import Refusal

ATTACK = "fire"
"""This is every game's kind of action that has a `unit`, a `target`, and the facts `hit`, `kill` and `damage`."""


class Tally(Struct):
    attacks: int = 0
    hits: int = 0
    damage: int = 0
    kills: int = 0


class Luck(Struct):
    """Luck is a side's results against the odds of the shots that it took."""

    got: Tally = field(default_factory=Tally)
    hits: float = 0
    damage: float = 0
    variance: float = 0
    unrated: int = 0
    """This counts the attacks left out, because a figure was blank or a result was overruled."""

    @property
    def verdict(self) -> str:
        """Say by how many standard deviations its hits lie from the number expected."""
        off = (self.got.hits - self.hits) / math.sqrt(self.variance) if self.variance > 1e-9 else 0
        if abs(off) < 1:
            return "about even"
        word = "lucky" if off > 0 else "unlucky"
        return f"very {word}" if abs(off) >= 2 else word


class Report(Struct):
    story: list[tuple[str, list[Entry]]]
    strength: dict[str, list[float]] = {}
    """This gives each side's strength in whole units' worth: at the start, and after each turn of the story."""
    deeds: dict[tuple[str, str], Tally] = field(default_factory=lambda: defaultdict(Tally))
    luck: dict[str, Luck] = field(default_factory=lambda: defaultdict(Luck))


def by_turn(history: History) -> list[tuple[str, list[Entry]]]:
    standing = (entry for entry in history if entry.stands)
    return [(turn, list(entries)) for turn, entries in groupby(standing, lambda entry: entry.moment.turn)]


def report_on(history: History) -> Report:
    report, battle = Report(by_turn(history)), history.start
    # Units that are added before anything is played were there from the start.
    opening = takewhile(lambda entry: sets_up(entry.action), history)
    states = [apply(battle, (effect for entry in opening for effect in entry.effects))]
    for _, entries in report.story:
        for entry in entries:
            if entry.action["do"] == ATTACK and entry.effects:
                _count(report, history, battle, entry)
            battle = apply(battle, entry.effects)
        states.append(battle)
    for place, state in enumerate(states):
        for unit in state.units.values():
            report.strength.setdefault(unit.side, [0.0] * len(states))[place] += unit.strength
    return report


def _count(report: Report, history: History, battle: Battle, entry: Entry) -> None:
    firer, target = battle.unit(entry.action["unit"]), battle.unit(entry.action["target"])
    tallies = [report.deeds[firer.name, target.name]]
    luck = report.luck[firer.side]
    odds = None
    if not entry.overruled:
        with suppress(Refusal):
            odds = history.game.forecaster().odds(battle, history.game.action(entry.action), entry.answers)
    if odds is None:
        luck.unrated += 1
    else:
        tallies.append(luck.got)
        luck.hits += odds.hit
        luck.damage += odds.damage
        luck.variance += odds.hit * (1 - odds.hit)
    for tally in tallies:
        tally.attacks += 1
        tally.hits += entry.facts["hit"]
        tally.damage += entry.facts["damage"]
        tally.kills += entry.facts["kill"]


def log_as_text(history: History, title: str, *, markdown: bool) -> str:
    def plain(text: str) -> str:
        return re.sub(r"([\\`*_\[\]<>#|~&!]|^[-+=]|(?<=\d)[.)](?= ))", r"\\\1", text) if markdown else text

    title_mark, turn_mark, bullet = ("# ", "## ", "- ") if markdown else ("", "", "")
    lines = [title_mark + plain(title)]
    for turn, entries in by_turn(history):
        lines += ["", turn_mark + turn]
        if markdown:
            lines.append("")
        lines += [bullet + plain(entry.text) for entry in entries]
    return "\n".join([*lines, ""])
