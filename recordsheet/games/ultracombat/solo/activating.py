"""Spends an active element's AP, one step at a time."""

from collections.abc import Iterator

from recordsheet.games.ultracombat.rules import orders
from recordsheet.games.ultracombat.rules.activation import MoraleTest
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.rules.spotting import Spot
from recordsheet.games.ultracombat.solo import firing, leading, menace, moving, sight
from recordsheet.games.ultracombat.solo.firing import Budget, Plan
from recordsheet.games.ultracombat.solo.menace import Situation
from recordsheet.games.ultracombat.solo.moving import Errand
from recordsheet.solo.advice import Advice
from recordsheet.solo.steps import Act, Look, Order, Step
from recordsheet.text.messages import say

_TO_GROUND = 0.9
"""What going to ground is worth to a temper of usual caution."""
_TO_SPOT_AND_SUPPRESS = 3


def next_step(advice: Advice[Battle], situation: Situation, element: Element) -> Step | None:
    """Give the first thing that it wants to do which the rules allow, or None when it is done."""
    for step in _wishes(advice, situation, element):
        if not isinstance(step, Act | Order) or step.action is None or situation.allows(step.action):
            return step
    return None


def _wishes(advice: Advice[Battle], situation: Situation, element: Element) -> Iterator[Step]:
    if element.activity.owes_test:
        yield Act(action=MoraleTest(unit=element.id), unit=element.id, why=say("It must test before it acts."))
    if element.condition.status == "pinned":
        return
    ap = element.ap_left if element.may_spend_ap else 0
    if ride := situation.battle.units.get(element.aboard or 0):
        yield from _as_passenger(situation, element, ride) if ap else ()
        return
    errand = moving.errand_of(situation, element) if ap else None
    helped = leading.best_to_help(situation, element) if element.rank and ap else None
    budget = errand.budget(ap) if errand else _at_rest(situation, element, ap)
    if helped and helped[0] * ap > budget.worth_of(ap):
        yield from filter(
            None, [leading.tell(situation, element), leading.help_to_arrive(situation, element, helped[1], ap)]
        )
        yield leading.give(situation, element, helped[1], ap)
    if errand and errand.question:
        yield errand.question
    if errand and _moves_first(situation, element, errand, ap):
        yield moving.move(situation, element, errand, _ap_to_move(situation, element, errand, ap))
    plan = firing.best_plan(advice, situation, element, budget)
    if isinstance(plan, Look):
        yield plan
    elif plan:
        if errand is None and _grounds_first(situation, element, plan, ap):
            yield _going_to_ground(element)
        yield firing.first_step(advice, situation, element, plan)
    if errand and ap:
        yield moving.move(situation, element, errand, _ap_to_move(situation, element, errand, ap))
    if ap and _can_go_to_ground(situation, element):
        yield _going_to_ground(element)
    if helped:
        yield leading.give(situation, element, helped[1], ap)


def _at_rest(situation: Situation, element: Element, ap: int) -> Budget:
    is_safe = element.rank is not None and not sight.is_in_contact(situation, element)
    wants_to = _can_go_to_ground(situation, element) and not is_safe
    return Budget(ap, 0.001, 1, _TO_GROUND * situation.temper.caution * wants_to * min(1, len(element.standing) / 3))


def _can_go_to_ground(situation: Situation, element: Element) -> bool:
    """The bold stay on their feet, unless they are holding an objective."""
    if element.vehicle or element.gone_to_ground:
        return False
    post = moving.posts(situation).get(element.id)
    return situation.temper.seeks_cover or (post is not None and moving.to_go(situation, element, post) == 0)


def _going_to_ground(element: Element) -> Act:
    why = say("It is harder to spot and to hit there.")
    return Act(action=orders.Order(unit=element.id, order="go to ground"), unit=element.id, why=why)


def _grounds_first(situation: Situation, element: Element, plan: Plan, ap: int) -> bool:
    """A 20 could lose it a spare AP. And halting helps it to spot as much as an extra AP does."""
    halts = isinstance(plan.first, Spot) and plan.first.extra_ap > 0 and element.moving
    return _can_go_to_ground(situation, element) and (halts or ap - plan.ap == 1)


def _moves_first(situation: Situation, element: Element, errand: Errand, ap: int) -> bool:
    """Say whether it moves without a look round, since one afterwards would do as well."""
    if sight.is_in_contact(situation, element) or errand.moves is None:
        return False
    knowledge = situation.knowledge
    # Until somebody has seen the enemy, taking ground comes first, and one look in a phase is enough.
    if not knowledge.latest and (errand.moves <= ap or any(topic == firing.LOOK for _, topic in knowledge.answers)):
        return True
    return errand.moves + _TO_SPOT_AND_SUPPRESS <= ap or bool(element.rank) or element.vehicle is not None


def _ap_to_move(situation: Situation, element: Element, errand: Errand, ap: int) -> int:
    if errand.moves is not None and errand.moves <= ap:
        return errand.moves
    if errand.moves is None and ap > _TO_SPOT_AND_SUPPRESS:
        return ap - _TO_SPOT_AND_SUPPRESS
    # The careful go by bounds, and keep an AP to drop flat at the end of each.
    return ap - (ap > 2 and situation.temper.caution > 1 and not element.vehicle and not errand.is_late)


def _as_passenger(situation: Situation, element: Element, ride: Element) -> Iterator[Step]:
    """It stays aboard only while its vehicle has far to go, and will take it there."""
    battle = situation.battle
    post = moving.posts(situation).get(element.id)
    inches = moving.to_go(situation, ride, post) if post else None
    is_sound = moving.can_move(ride) and menace.readiness(ride, battle) == 1
    if is_sound and inches is not None and inches > 2 * orders.INCHES_ON_FOOT:
        return
    why = say("Set it down beside {vehicle}, on the side away from the nearest enemy.", vehicle=ride)
    yield Act(action=orders.Order(unit=element.id, order="disembark"), unit=element.id, why=why)
