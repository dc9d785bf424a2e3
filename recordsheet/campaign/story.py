"""The story so far, as plain data that holds nobody's secrets. A page to post and the phones are both made from it."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

from msgspec import Struct

from recordsheet.campaign.standings import Result, SideResult, Standing, points_by_round, standings
from recordsheet.text.words import counted, fold, listed, shortened, some


class Round(Struct, frozen=True):
    number: int
    """It is 0 for the battles that came before the first pairings."""
    results: Sequence[Result] = ()
    bye: str = ""
    to_play: Sequence[tuple[str, str]] = ()
    """The pairs who have yet to fight in it."""
    bye_points: Mapping[str, int] = {}
    """What each player with a bye has had for it so far."""

    @property
    def bye_reward(self) -> str:
        points = max(self.bye_points.values(), default=0)
        return f", for {counted(points, 'point')}" if points else ""

    @property
    def title(self) -> str:
        return f"Round {self.number}" if self.number else "Opening"

    @property
    def still_to_come(self) -> str:
        pairs = "; ".join(f"{_short(one)} against {_short(other)}" for one, other in self.to_play)
        return f"To play: {pairs}." if pairs else ""


class Mention(Struct, frozen=True):
    """A veteran of note, or one of the dead."""

    name: str
    player: str
    text: str


class Story(Struct, frozen=True, kw_only=True, dict=True):
    title: str
    game: str
    forces: Mapping[str, str]
    """The name of each player's force, in the order in which they joined."""
    rounds: Sequence[Round] = ()
    veterans: Sequence[Mention] = ()
    """The best comes first."""
    dead: Sequence[Mention] = ()
    """The latest comes first."""
    is_over: bool = False

    @cached_property
    def results(self) -> list[Result]:
        return [result for each in self.rounds for result in each.results]

    @cached_property
    def table(self) -> list[Standing]:
        """A side that a scenario brought has no place."""
        byes = sum((Counter(each.bye_points) for each in self.rounds), Counter[str]())
        return [row for row in standings(self.results, self.forces, byes) if row.player in self.forces]

    @cached_property
    def byes(self) -> Counter[str]:
        """Count each player's byes, from the time that they score."""
        return Counter(player for each in self.rounds for player in each.bye_points)

    @property
    def rounds_fought(self) -> list[Round]:
        return [each for each in self.rounds if each.results]

    @property
    def points(self) -> dict[str, list[int]]:
        """Give each player's points at the start and after each round that was fought, with the leader first."""
        tables = (standings(each.results, byes=each.bye_points) for each in self.rounds_fought)
        return points_by_round(tables, [row.player for row in self.table])

    @property
    def progress(self) -> str:
        if not (fought := self.rounds_fought):
            return f"{counted(len(self.forces), 'player')}, before the first battle"
        when = "during" if fought[-1].to_play else "after"
        battles = counted(len(self.results), "battle")
        when = f"{when} round {fought[-1].number}" if fought[-1].number else "before round 1"
        if self.is_over:
            when = f"ended {when}" if fought[-1].number else "ended"
        return f"{counted(len(self.forces), 'player')} and {battles}, {when}"

    @property
    def headline(self) -> str:
        table = self.table
        if not self.results or len(table) < 2:
            return "Nobody has fought yet."
        first, second, points = table[0], table[1], counted(table[0].points, "point")
        leads = f"{_short(first.player)} {'is the champion' if self.is_over else 'leads'} with {points}"
        if first.points > second.points:
            chasers = some([_short(row.player) for row in table if row.points == second.points], most=2)
            return f"{leads}, {first.points - second.points} ahead of {chasers}."
        if first.difference > second.difference:
            chasers = some([_short(row.player) for row in table[1:] if row.points == first.points], most=2)
            return f"{leads}, ahead of {chasers} on objectives."
        level = [
            _short(row.player) for row in table if (row.points, row.difference) == (first.points, first.difference)
        ]
        return f"{some(level, most=3)} share the {'title' if self.is_over else 'lead'}, with {points} each."

    def form_of(self, player: str) -> list[str]:
        """List how each of a player's battles went, from the first."""
        own = ([side.outcome for side in each.sides if fold(side.player) == fold(player)] for each in self.results)
        return [outcomes[0] for outcomes in own if outcomes]


def told(result: Result) -> str:
    """Say who beat whom, as in "Ann and Bob beat Cy"."""
    best = result.teams[0][0].outcome
    top = [team for team in result.teams if team[0].outcome == best]
    beaten = [side for team in result.teams[len(top) :] for side in team]
    first, others = _players(top[0]), _players([side for team in top[1:] for side in team])
    if others and beaten:
        return f"{first} drew with {others}, ahead of {_players(beaten)}"
    return f"{first} drew with {others}" if others else f"{first} beat {_players(beaten)}"


def place_of(result: Result) -> str:
    """Give a battle's title without its players' names, for a line that has named them already."""
    name = "|".join(re.escape(side.player) for side in result.sides)
    return re.sub(rf"(^|[:,] )({name})((, | and | v )({name}))+$", "", result.title)


def score_of(result: Result) -> str:
    """Give the objective points in the order that `told` names the teams, or nothing if nobody scored."""
    points = [team[0].points for team in result.teams]
    return "\N{EN DASH}".join(map(str, points)) if any(points) else ""


def _players(sides: Sequence[SideResult]) -> str:
    return listed(dict.fromkeys(_short(side.player) for side in sides)) if sides else ""


def _short(name: str) -> str:
    return shortened(name, 32)
