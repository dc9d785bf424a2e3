"""Ranks players by their finished battles. Neither publisher gives a way to do so, so this one is ours."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from recordsheet.engine.log.history import History
from recordsheet.engine.state.past_battles import Outcome
from recordsheet.engine.state.record import Record
from recordsheet.engine.state.score import outcome, team_tallies
from recordsheet.text.words import fold

LEAGUE_POINTS: dict[Outcome, int] = {"won": 3, "drawn": 1, "lost": 0}
HOW_PLAYERS_RANK = (
    "A win is 3 points and a draw is 1. Ties go to objective points for less those against, and then to the name. "
    "This way of ranking is Recordsheet's own."
)


class SideResult(Record, frozen=True, kw_only=True):
    side: str
    player: str
    team: str
    """Its team, or else the side's own name."""
    outcome: Outcome
    points: int = 0
    """Its team's objective points."""


class Result(Record, frozen=True, kw_only=True):
    """All that the standings need to know of a battle."""

    title: str
    date: str = ""
    sides: tuple[SideResult, ...]

    @property
    def teams(self) -> list[list[SideResult]]:
        """Group the sides that fought together, with the winners first."""
        teams: dict[str, list[SideResult]] = {}
        for side in self.sides:
            teams.setdefault(side.team, []).append(side)
        return sorted(teams.values(), key=lambda team: -LEAGUE_POINTS.get(team[0].outcome, 0))

    @property
    def is_finished(self) -> bool:
        return all(side.outcome != "unfinished" for side in self.sides)

    @property
    def counts(self) -> bool:
        return self.is_finished and len(self.teams) > 1


class Standing(Struct, kw_only=True):
    """One player's row of the table."""

    player: str
    won: int = 0
    drawn: int = 0
    lost: int = 0
    scored: int = 0
    """The objective points of the player's teams."""
    conceded: int = 0
    for_byes: int = 0

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def points(self) -> int:
        return LEAGUE_POINTS["won"] * self.won + LEAGUE_POINTS["drawn"] * self.drawn + self.for_byes

    @property
    def difference(self) -> int:
        return self.scored - self.conceded

    @property
    def objectives(self) -> str:
        return f"{self.scored}\N{EN DASH}{self.conceded}"


def result_of(history: History[Any], title: str) -> Result:
    battle = history.battle
    score = team_tallies(battle)
    sides = tuple(
        SideResult(
            side=side,
            player=battle.scenario.side(side).player.strip() or side,
            team=battle.team_of(side),
            outcome=outcome(battle, side),
            points=score[battle.team_of(side)].points,
        )
        for side in battle.sides()
    )
    return Result(title=title, date=history.bookmark.played_on, sides=sides)


def standings(
    results: Iterable[Result], players: Iterable[str] = (), byes: Mapping[str, int] | None = None
) -> list[Standing]:
    """Rank whoever fought, and these players even if they have not. A name keeps the spelling that it first had.

    `byes` has the points that players have had for sitting out.
    """
    table: dict[str, Standing] = {}
    for player in players:
        table.setdefault(fold(player), Standing(player=player))
    for player, points in (byes or {}).items():
        table.setdefault(fold(player), Standing(player=player)).for_byes += points
    for result in results:
        if not result.counts:
            continue
        everybody = sum(team[0].points for team in result.teams)
        for team in result.teams:
            scored = team[0].points
            # A player who leads two sides of one team has still played one game.
            for name, side in {fold(side.player): side for side in reversed(team) if side.player}.items():
                row = table.setdefault(name, Standing(player=side.player))
                row.won += side.outcome == "won"
                row.drawn += side.outcome == "drawn"
                row.lost += side.outcome == "lost"
                row.scored += scored
                row.conceded += everybody - scored
    return sorted(table.values(), key=lambda row: (-row.points, -row.difference, fold(row.player)))


def points_by_round(rounds: Iterable[Iterable[Standing]], players: Sequence[str]) -> dict[str, list[int]]:
    """Give each player's points at the start, and after each round, given each round's own standings."""
    running = {player: [0] for player in players}
    for table in rounds:
        gained = Counter({fold(row.player): row.points for row in table})
        for player, points in running.items():
            points.append(points[-1] + gained[fold(player)])
    return running
