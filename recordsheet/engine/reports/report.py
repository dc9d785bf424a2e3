"""What an after-action report says, worked out from the history."""

import math
from collections import defaultdict
from contextlib import suppress
from itertools import groupby

from msgspec import Struct, field

from recordsheet.engine.actions.edits import sets_up
from recordsheet.engine.actions.odds import Odds
from recordsheet.engine.log.entries import Entry
from recordsheet.engine.log.history import History
from recordsheet.engine.log.timetable import first_played
from recordsheet.engine.log.worded import LogReader, WordedEntry
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.effects import apply
from recordsheet.engine.state.hidden import as_seen_by_all, hidden_ids, leaving_out, masking
from recordsheet.engine.state.scenario import Objective
from recordsheet.engine.state.score import ending_in_words, standings, team_scores, times_scored
from recordsheet.engine.state.viewer import EVERYTHING, Viewer
from recordsheet.text.errors import Refusal
from recordsheet.text.words import counted, listed, shortened

_MOMENTS, _MOST_TROUBLES = 3, 3
_LONG_ODDS = 0.25


class Deeds(Struct):
    attacks: int = 0
    hits: int = 0
    damage: int = 0
    kills: int = 0


class Luck(Struct):
    """Luck is a side's results against the odds of the shots that it took."""

    got: Deeds = field(default_factory=Deeds)
    hits: float = 0
    damage: float = 0
    variance: float = 0
    unrated: int = 0
    """Counts the attacks left out, because a figure was blank or a result was overruled."""

    @property
    def verdict(self) -> str:
        """Say by how many standard deviations its hits lie from the number expected."""
        off = (self.got.hits - self.hits) / math.sqrt(self.variance) if self.variance > 1e-9 else 0
        if abs(off) < 1:
            return "about even"
        word = "lucky" if off > 0 else "unlucky"
        return f"very {word}" if abs(off) >= 2 else word

    @property
    def in_words(self) -> str:
        if not self.got.attacks:
            return "none of its attacks can be rated"
        hits = f"{counted(self.got.hits, 'hit')} in {counted(self.got.attacks, 'attack')}"
        return f"{self.verdict}, with {hits} where {self.hits:.1f} were expected"


class Blow(Struct):
    """An entry that did somebody harm."""

    entry: WordedEntry
    loss: float
    """In whole units' worth."""
    kills: int
    chance: float | None
    """The chance that the attack had of its kill, or else of its hit."""
    role: str = ""

    @property
    def weight(self) -> float:
        """A kill counts for more than damage, and long odds or a place in the story add to either."""
        surprise = 0 if self.chance is None else 1 - self.chance
        return (self.loss + self.kills) * (1 + surprise / 2) + (1 if self.role else 0)

    @property
    def headline(self) -> str:
        return self.entry.result.headline if self.entry.result else ""

    @property
    def occasion(self) -> str:
        parts = [self.entry.moment.turn, self.role]
        if self.chance is not None and self.chance <= _LONG_ODDS:
            parts.append(f"a {self.chance:.0%} chance" if self.chance >= 0.01 else "a chance of under 1%")
        return ", ".join(filter(None, parts))


class Fate(Struct):
    """What became of one unit."""

    unit: Unit
    text: str
    is_out: bool

    @property
    def name(self) -> str:
        crew = self.unit.crew_names
        return f"{self.unit.name} ({', '.join(crew)})" if crew else self.unit.name


class Force(Struct):
    side: str
    fates: list[Fate] = []
    player: str = ""

    @property
    def heading(self) -> str:
        return f"{self.side} ({self.player})" if self.player else self.side

    @property
    def left(self) -> str:
        return f"{sum(not fate.is_out for fate in self.fates):,} of {len(self.fates):,} left"


class Report(Struct):
    result: str
    length: str
    """How far play went, such as "3 turns", with the day on which it began if that is known."""
    objectives: list[str] = []
    """A line for each objective that is no secret."""
    score: list[str] = []
    """A line for each side, and for each team of several."""
    turns: list[str] = []
    strength: dict[str, list[float]] = {}
    """Each side's strength in whole units' worth: at the start, and after each of the turns."""
    forces: list[Force] = []
    moments: list[Blow] = []
    """The blows that mattered most, in the order of play."""
    deeds: dict[tuple[str, str], Deeds] = field(default_factory=lambda: defaultdict(Deeds))
    luck: dict[str, Luck] = field(default_factory=lambda: defaultdict(Luck))


def report_on(history: History, viewer: Viewer = EVERYTHING) -> Report:
    now, reader = history.game.moment(history.battle), LogReader(history.battle, viewer)
    report = Report(ending_in_words(history.battle) or f"Still in play, at {now}.", counted(now.number, now.period))
    if history.bookmark.played_on:
        report.length += f", played on {history.bookmark.played_on}"
    # A report is passed round, so in mid-game it tells of nobody's hidden reserves or blips.
    hidden = hidden_ids(history.battle)
    for side, standing in standings(masking(history.battle, hidden), history.game.worth_name).items():
        report.score.append(f"{shortened(side)}: {standing.in_words}")
    known = leaving_out(history.battle, hidden)
    report.score += team_scores(known, history.game.worth_name)
    goals = (goal for goal in known.scenario.objectives if known.is_over or not (goal.secret or goal.destroy in hidden))
    report.objectives = [_account(known, goal) for goal in goals]
    # Units that are added before anything is played were there from the start.
    set_up = first_played(history)
    battle = history.battle_after(set_up)
    states, blows = [battle], list[Blow]()
    ends: dict[int, str] = {}
    removed: dict[int, Fate] = {}
    played = (entry for entry in list(history)[set_up:] if entry.effects)
    for turn, entries in groupby(played, lambda entry: entry.moment.turn):
        for entry in entries:
            after = apply(battle, entry.effects)
            odds = _count(report, history, battle, entry, viewer) if history.game.is_attack(entry.action) else None
            touched = [unit for unit in _touched(battle, entry) if unit.id in after.units]
            fallen = [unit for unit in touched if after.unit(unit.id).is_out and not unit.is_out]
            loss = sum(max(0, unit.strength - after.unit(unit.id).strength) for unit in touched)
            did_harm = (
                history.game.is_attack(entry.action) and entry.result is not None and entry.result.weight != "plain"
            )
            if (loss or fallen or did_harm) and not sets_up(entry.action):
                blows.append(
                    Blow(reader.entry(entry, with_working=False), loss, len(fallen), _chance(odds, killed=bool(fallen)))
                )
            for unit in fallen:
                ends[unit.id] = f" in {turn.lower()}{_by_whom(history, battle, entry)}"
            for unit in touched:
                if after.unit(unit.id).withdrawn and not unit.is_gone:
                    ends[unit.id] = f" in {turn.lower()}"
            for unit in _touched(battle, entry):
                if unit.id not in after.units:
                    removed[unit.id] = Fate(unit, f"Removed in {turn.lower()}", is_out=True)
            battle = after
        report.turns.append(turn)
        states.append(battle)
    for place, state in enumerate(states):
        for unit in leaving_out(state, hidden).units.values():
            report.strength.setdefault(_finally(history, unit).side, [0.0] * len(states))[place] += unit.strength
    report.forces = _forces(history, report, ends, removed)
    report.moments = _that_mattered(blows, is_over=battle.is_over)
    return report


def _account(battle: Battle, goal: Objective) -> str:
    times = {side: times_scored(battle, goal, side) for side in battle.sides()}
    scorers = [shortened(side) + (f" {count} times" if count > 1 else "") for side, count in times.items() if count]
    worth = counted(goal.points, "point") + (" each time" if goal.each_turn else "")
    outcome = f"scored by {listed(scorers)}" if scorers else "not scored"
    return f"{goal.name}{' (secret)' if goal.secret else ''}, {worth}: {outcome}."


def _by_whom(history: History, before: Battle, entry: Entry) -> str:
    if not history.game.is_attack(entry.action):
        return ""
    return f", by {_finally(history, before.unit(history.game.parties(entry.action).actor)).name}"


def _finally(history: History, unit: Unit) -> Unit:
    """Give a unit as it is now, so that one which was renamed, or whose side was, is not counted as two."""
    return history.battle.units.get(unit.id, unit)


def _touched(battle: Battle, entry: Entry) -> list[Unit]:
    """List the units that an entry changes, as they were before it."""
    ids = {effect.path[1] for effect in entry.effects if effect.path[0] == "units" and len(effect.path) > 1}
    return [battle.units[key] for key in ids if isinstance(key, int) and key in battle.units]


def _count(report: Report, history: History, battle: Battle, entry: Entry, viewer: Viewer) -> Odds | None:
    """Add an attack to the tallies, and give the odds that it had."""
    action = history.game.action(entry.action)
    firer, target = (_finally(history, battle.unit(key)) for key in (action.parties.actor, action.parties.target))
    is_at_a_blip = target.is_blip and not history.battle.is_over
    tallies = [
        report.deeds[
            firer.name if history.battle.is_over else firer.public_name,
            target.blip_name if is_at_a_blip else target.name,
        ]
    ]
    luck = report.luck[firer.side]
    odds = None
    if not (entry.overruled or is_at_a_blip):
        with suppress(Refusal):
            odds = history.game.forecaster().odds(battle, action, entry.answers)
    if odds and not (history.battle.is_over or all(map(viewer.sees, odds.secret_to))):
        odds = None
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
    return odds


def _chance(odds: Odds | None, *, killed: bool) -> float | None:
    """A game that does not work out the chance of a kill leaves it at 0."""
    if odds is None:
        return None
    return (odds.kill if killed else odds.hit) or None


def _that_mattered(blows: list[Blow], *, is_over: bool) -> list[Blow]:
    if kills := [blow for blow in blows if blow.kills]:
        kills[0].role = "the first loss"
        if is_over:
            kills[-1].role = "the last blow"
    heaviest = sorted(range(len(blows)), key=lambda place: blows[place].weight, reverse=True)[:_MOMENTS]
    return [blows[place] for place in sorted(heaviest)]


def _forces(history: History, report: Report, ends: dict[int, str], removed: dict[int, Fate]) -> list[Force]:
    battle, fates = history.battle, dict(removed)
    hurt = {target for (_, target), tally in report.deeds.items() if tally.damage}
    for unit in as_seen_by_all(battle).units.values():
        troubles = [trouble.text for trouble in history.game.troubles(battle, unit) if trouble.tone != "plain"]
        if unit.masked:
            text = "Unseen"
        elif unit.is_out:
            text = (troubles[0] if troubles else "Out") + ends.get(unit.id, "")
        elif troubles:
            more = [f"{len(troubles) - _MOST_TROUBLES} more"] if len(troubles) > _MOST_TROUBLES else []
            text = " · ".join(troubles[:_MOST_TROUBLES] + more)
        elif unit.strength < 1:
            text = f"Damaged, at {min(unit.strength, 0.99):.0%} of its strength"
        else:
            text = "Damaged" if unit.name in hurt else "Unharmed"
        if unit.withdrawn and not unit.is_out:
            text = f"Withdrew{ends.get(unit.id, '')} · {text}"
        fates[unit.id] = Fate(unit, text, unit.is_out)
    forces: dict[str, Force] = {}
    for _, fate in sorted(fates.items(), key=lambda each: (each[1].unit.masked and each[1].unit.blip, each[0])):
        side = fate.unit.side
        forces.setdefault(side, Force(side, player=history.battle.scenario.side(side).player)).fates.append(fate)
    return list(forces.values())
