"""Puts a scenario into words: the part that everybody may read, and each side's own."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from recordsheet.engine.actions.objectives import secret_number
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.hidden import as_known_to, hidden_reserves
from recordsheet.engine.state.scenario import Objective
from recordsheet.engine.state.score import team_terms
from recordsheet.text.words import counted, listed


class Briefing(Struct, frozen=True):
    """What one side alone may read."""

    side: str
    text: str
    objectives: Sequence[str]


def briefings(battle: Battle, period: str, secrets_of: Callable[[list[Unit]], str] | None = None) -> list[Briefing]:
    """Give a briefing for each side that has anything to read. A view takes them from its `Redactor`."""
    scenario = battle.scenario
    if not (secrets_of or scenario.sides or scenario.objectives or hidden_reserves(battle)):
        return []
    found = []
    for side in _sides(battle):
        # A secret objective that belongs to no side is the referee's, and is in nobody's briefing.
        known = as_known_to(battle, side)
        own = [goal for goal in known.scenario.objectives if goal.secret and goal.side == side]
        figures = secrets_of([unit for unit in battle.units.values() if unit.side == side]) if secrets_of else ""
        text = "\n\n".join(filter(None, [scenario.side(side).briefing, _in_hiding(battle, side, period), figures]))
        briefing = Briefing(side, text, [_secret(known, goal) for goal in own])
        if briefing.text or briefing.objectives:
            found.append(briefing)
    return found


def public_terms(battle: Battle, period: str) -> list[str]:
    """Tell how long the game lasts, and who plays each side."""
    turns = battle.scenario.turns
    lines = [f"The game ends with {period} {turns}." if turns else f"There is no limit on {period}s."]
    lines += team_terms(battle)
    for side in battle.scenario.sides:
        if side.player:
            lines.append(f"{side.player} plays {side.name}.")
        if side.cards:
            lines.append(f"{side.name} draws {counted(side.cards, 'card')} each {period}.")
    return lines


def public_objectives(battle: Battle) -> list[str]:
    return [
        f"{_in_words(battle, goal)}{f' Only {goal.side} may score it.' if goal.side else ''}"
        for goal in battle.scenario.objectives
        if not goal.secret
    ]


def _sides(battle: Battle) -> list[str]:
    named = [side.name for side in battle.scenario.sides] + [goal.side for goal in battle.scenario.objectives]
    return [side for side in dict.fromkeys([*battle.sides(), *named]) if side]


def _in_hiding(battle: Battle, side: str, period: str) -> str:
    own = [f"{unit.name} (from {period} {unit.arrives})" for unit in hidden_reserves(battle) if unit.side == side]
    return f"Hidden in reserve: {listed(own)}." if own else ""


def _secret(battle: Battle, objective: Objective) -> str:
    return f"Secret objective {secret_number(battle, objective)}. {_in_words(battle, objective)}"


def _in_words(battle: Battle, objective: Objective) -> str:
    worth = counted(objective.points, "point")
    if target := battle.units.get(objective.destroy or 0):
        return f"{objective.name}: {worth}, when {target.name} is out."
    return f"{objective.name}: {worth}{' each time' if objective.each_turn else ''}."
