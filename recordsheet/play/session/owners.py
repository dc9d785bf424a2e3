"""Says whose an action is, and which side gives each of its answers."""

from collections.abc import Collection
from random import Random

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.objectives import Score
from recordsheet.engine.actions.procedure import Draft, Supply
from recordsheet.engine.dice.requests import Answers, Blank, Choice, Die, Request, Roll
from recordsheet.engine.state.battle import Battle
from recordsheet.play.games import GamePlay
from recordsheet.text.words import shortened


def acting_side(battle: Battle, action: Action) -> str:
    """Name the side whose unit acts, or nothing if no one unit does."""
    unit = battle.units.get(action.parties.actor)
    return unit.side if unit else ""


def may_play(play: GamePlay, battle: Battle, action: Action, side: str) -> bool:
    """Say whether an action is this side's to play."""
    if isinstance(action, Score) and any(
        goal.id == action.objective and goal.secret and goal.side != side for goal in battle.scenario.objectives
    ):
        return False
    if (sides := play.sides_for(battle, action)) is not None:
        return side in sides
    parties = action.parties
    named = {battle.units[key].side for key in parties.units if key in battle.units} | ({parties.side} - {""})
    return named == {side} or (parties.table and not named)


def owner_of(asked: Die | Choice | Blank, draft: Draft) -> str:
    """Name the side that gives this answer, or nothing where any side may."""
    return asked.owner or acting_side(draft.before, draft.action)


def answerers(draft: Draft) -> list[str]:
    """List the sides that a draft's request waits for, in the order of their dice."""
    request = draft.request
    if request is None:
        return []
    asked = request.missing(draft.answers) if isinstance(request, Roll) else [request]
    return list(dict.fromkeys(filter(None, (owner_of(each, draft) for each in asked))))


def whose(draft: Draft) -> str:
    return " and ".join(map(shortened, answerers(draft)))


def dice_of(sides: Collection[str], draft: Draft, rng: Random) -> Supply:
    """Roll these sides' dice in a draft, and any that are nobody's. It stops at dice that may be withheld."""

    def supply(request: Request, answers: Answers) -> Answers | None:
        if not isinstance(request, Roll) or request.is_optional:
            return None
        theirs = [die for die in request.missing(answers) if owner_of(die, draft) in {"", *sides}]
        return answers.given({die.key: die.throw(rng) for die in theirs}, rolled=True) if theirs else None

    return supply
