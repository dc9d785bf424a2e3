"""What the table is told once a game is over: who won and why, the score, and everything that was secret."""

from collections.abc import Sequence

from msgspec import Struct

from recordsheet.engine.log.history import History
from recordsheet.engine.state.battle import Battle
from recordsheet.engine.state.scenario import Objective
from recordsheet.engine.state.score import ending_in_words, leader, standings, team_scores, times_scored
from recordsheet.text.words import capital, counted, listed, shortened, some


class SideAtTheEnd(Struct, frozen=True):
    name: str
    score: str
    secrets: Sequence[str]
    """Its secret objectives, its hidden reserves and its briefing."""


class Closing(Struct, frozen=True):
    headline: str
    why: str
    sides: Sequence[SideAtTheEnd]
    other_secrets: Sequence[str]
    """The secret objectives that belonged to no side."""
    teams: Sequence[str]
    """The score of each team that has several sides."""


def closing(history: History) -> Closing | None:
    """Give the closing screen's words, or None while the game goes on."""
    battle = history.battle
    if not battle.is_over:
        return None
    score, lead = standings(battle, history.game.worth_name), leader(battle)
    secret = [goal for goal in battle.scenario.objectives if goal.secret]
    sides = []
    for side in battle.sides():
        secrets = [_how_it_went(battle, goal) for goal in secret if goal.side == side]
        if hidden := [unit.name for unit in battle.units.values() if unit.side == side and unit.hidden]:
            secrets.append(f"Hidden in reserve: {some(hidden)}.")
        if briefing := battle.scenario.side(side).briefing:
            secrets.append(f"Briefing: {briefing}")
        sides.append(SideAtTheEnd(score[side].titled(side), capital(score[side].in_words), secrets))
    others = [_how_it_went(battle, goal) for goal in secret if goal.side not in score]
    teams = team_scores(battle, history.game.worth_name)
    if lead is not None:
        return Closing(f"Victory to {shortened(lead.side)}", f"{capital(str(lead.why))}.", sides, others, teams)
    if len(battle.standing_teams()) > 1:
        return Closing("A draw", "No side has more points, or lost a smaller share of its force.", sides, others, teams)
    return Closing("No winner", ending_in_words(battle), sides, others, teams)


def _how_it_went(battle: Battle, goal: Objective) -> str:
    scored = [
        f"{counted(goal.points * times, 'point')} to {side}"
        for side in battle.sides()
        if (times := times_scored(battle, goal, side))
    ]
    # In a campaign, another unit may have taken the place of the one that the objective was named for.
    target = battle.units.get(goal.destroy or 0)
    meant = f" ({target.name})" if target and target.name not in goal.name else ""
    return f'Secret objective "{goal.name}"{meant}: {listed(scored) if scored else "not scored"}.'
