"""Decides a side's next step. It changes nothing, so it may run on any thread."""

from typing import Any

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.objectives import NOBODY, CallTime
from recordsheet.engine.dice.requests import Choice, Roll
from recordsheet.solo.advice import Advice
from recordsheet.solo.situation import Asked, Situation
from recordsheet.solo.steps import Act, Ready, Refer, Reply, Step
from recordsheet.solo.weighing import is_hopeless
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import say

_GIVING_UP = "give up"


def next_step(advice: Advice[Any], situation: Situation[Any]) -> Step | None:
    if situation.asked:
        return _answer(advice, situation, situation.asked)
    if situation.battle.is_over or any(not each.awaited for each in situation.under_way):
        return None
    if CallTime() in situation.others_ready_for and CallTime() not in situation.ready_for:
        return Ready(CallTime())
    step = _arrival(advice, situation) or _giving_up(advice, situation) or advice.next_step(situation)
    return step or (None if advice.is_waiting(situation) else _readiness(situation))


def _answer(advice: Advice[Any], situation: Situation[Any], asked: Asked[Any]) -> Step:
    request, value = asked.request, None
    if asked.count and (dice := advice.choose(situation, asked, asked.count)) not in {None, asked.count.default}:
        return Reply(pending=asked.pending, request=asked.count, value=dice)
    if isinstance(request, Roll) and not situation.player_throws:
        return Reply(pending=asked.pending, request=request)
    if isinstance(request, Choice):
        value = NOBODY if _is_never_visited(situation, request) else advice.choose(situation, asked, request)
    if value is None:
        return Refer(pending=asked.pending, request=request, unit=asked.action.parties.actor if asked.action else 0)
    return Reply(pending=asked.pending, request=request, value=value)


def _is_never_visited(situation: Situation[Any], choice: Choice) -> bool:
    """It does not ask who holds its secret objective before anybody can have got there."""
    purpose, _, objective = choice.key.partition(":")
    return purpose == "holds" and objective.isdigit() and int(objective) not in situation.knowledge.visited


def _arrival(advice: Advice[Any], situation: Situation[Any]) -> Act | None:
    action = advice.arrival(situation)
    if action is None or not situation.allows(action):
        return None
    why = say("They are due. Put them where the scenario says, or else at the middle of their own table edge.")
    return Act(action=action, why=why, unit=action.parties.actor)


def _giving_up(advice: Advice[Any], situation: Situation[Any]) -> Act | None:
    """It offers at most once in a turn, and only before any of its units has acted."""
    giving_up, knowledge = situation.play.giving_up, situation.knowledge
    if situation.under_way:  # The other side's half of a pick would be left waiting.
        return None
    if giving_up is None or knowledge.played or knowledge.answers or not is_hopeless(advice, situation):
        return None
    action = giving_up(situation.side)
    why = say("It has too little left to win.")
    return Act(action=action, why=why, topic=_GIVING_UP) if situation.allows(action) else None


def _readiness(situation: Situation[Any]) -> Ready | None:
    """With nothing left to do, it is ready for the next step, and for any other that the players want."""
    if situation.under_way:
        return None
    play = situation.play
    for action in (*situation.others_ready_for, play.stage(situation.battle).next_action):
        is_shared = isinstance(action, play.ends_turn) or any(action == phase.action for phase in play.phases)
        if action and is_shared and action not in situation.ready_for and _is_possible(situation, action):
            return Ready(action)
    return None


def _is_possible(situation: Situation[Any], action: Action) -> bool:
    try:
        situation.play.check(situation.battle, action)
    except Refusal:
        return False
    return True
