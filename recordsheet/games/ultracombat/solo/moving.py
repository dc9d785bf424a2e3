"""Sends each element to an objective, at the enemy or out of harm's way."""

from functools import partial
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from recordsheet.engine.log.solo_notes import Goal, Told
from recordsheet.engine.state.scenario import Objective
from recordsheet.games.ultracombat.rules import orders
from recordsheet.games.ultracombat.rules.element import USUAL_AP, Element
from recordsheet.games.ultracombat.rules.orders import INCHES_BY_VEHICLE, INCHES_ON_FOOT
from recordsheet.games.ultracombat.solo import menace, sight
from recordsheet.games.ultracombat.solo.firing import Budget
from recordsheet.games.ultracombat.solo.menace import Situation
from recordsheet.games.ultracombat.solo.volleys import CONTACT, NEAR
from recordsheet.solo import weighing
from recordsheet.solo.steps import NEAREST_ENEMY, OWN_EDGE, Ask, Order
from recordsheet.text.messages import Value, say

DISTANCE = "distance"
"""The answer is the first of the options' inches that reaches the objective. The last stands for anything further."""
_MOST_MOVES = 6
_USUAL_WAY = 18
"""Its guess at the inches to an objective, by which it decides whether to ask."""
_PER_AP, _PER_CAPTIVE, _PER_POINT = 0.1, 0.15, 0.6
"""What moving is worth, in the same measure as a shot."""
_IN_THE_LAST_PHASE = 3
_PHASES_IN_HAND = 2
_LIKED_RANGE = 12
_SETS_DOWN_AT = 6


class Errand(NamedTuple):
    """Where an element is going, if it has AP to spare."""

    order: Order
    moves: int | None
    """The AP that would get it there, if that is known."""
    price: float
    stake: float = 0
    """What it is worth to get there in this activation."""
    is_late: bool = False
    """Whether it may never get there unless it sets off now."""
    question: Ask | None = None
    """What must be asked before it can go."""

    def budget(self, ap: int) -> Budget:
        return Budget(ap, self.price, self.moves or 0, self.stake)


def can_move(element: Element) -> bool:
    """A hesitant element could crawl, but the booklet does not say how far."""
    return element.condition.status == "ready" and element.condition.vehicle in {"ready", "spalling"}


def pace_of(element: Element) -> int:
    return INCHES_BY_VEHICLE if element.vehicle else INCHES_ON_FOOT


def _goal(objective: Objective) -> Goal:
    return Goal(kind="objective", id=objective.id)


def _topic(objective: Objective) -> str:
    return f"{DISTANCE}:{objective.id}"


def to_go(situation: Situation, element: Element, objective: Objective) -> int | None:
    """Give the inches to an objective. It asks once, and then counts off its own moves."""
    knowledge, topic = situation.knowledge, _topic(objective)
    is_on_course = knowledge.goals.get(element.id) in {None, _goal(objective)} or knowledge.has_done(element.id, topic)
    inches = knowledge.memos.get((element.id, topic))
    return inches if is_on_course and isinstance(inches, int) and not isinstance(inches, bool) else None


def may_be_on(situation: Situation, element: Element, objective: Objective) -> bool:
    if element.vehicle or element.condition.status == "pinned":
        return False
    inches = to_go(situation, element, objective)
    return inches == 0 or (inches is None and situation.knowledge.goals.get(element.id) == _goal(objective))


def _is_crippled(situation: Situation, element: Element) -> bool:
    limit = situation.temper.pulls_back_at
    return element.strength <= limit and any(each.strength > limit for each in situation.own if not each.vehicle)


def _unfitness(situation: Situation, objective: Objective, element: Element) -> tuple[bool, ...]:
    """One that is there already keeps an objective, and then one that is on its way."""
    is_sent = situation.knowledge.goals.get(element.id) == _goal(objective)
    return to_go(situation, element, objective) != 0, _is_crippled(situation, element), not is_sent


def posts(situation: Situation) -> dict[int, Objective]:
    return situation.once("posts", lambda: _posts(situation))


def _posts(situation: Situation) -> dict[int, Objective]:
    """Share the objectives out among the elements on foot, which alone can hold one.

    The strongest goes for the richest, and the weakest that is free runs each errand. The rest back up the first.
    """
    battle, goals = situation.battle, weighing.places(situation)
    able = [each for each in situation.own if not each.vehicle and not menace.is_held_down(each, battle)]
    able.sort(key=lambda each: -menace.firepower(each.but(rank=None), against_vehicles=False))
    contested = [goal for goal in goals if goal.each_turn] or goals
    sent: dict[int, Objective] = {}
    for goal in [*contested[:1], *(goal for goal in goals if goal is not contested[0])]:
        free = [each for each in (able if goal is contested[0] else able[::-1]) if each.id not in sent]
        free.sort(key=partial(_unfitness, situation, goal))
        if free:
            sent[free[0].id] = goal
    # The bold leave one element to hold the place, and go after the enemy with the rest. So do all, to take prisoners.
    goes_after = not situation.temper.seeks_cover or _can_take_prisoners(situation)
    holders = (each for each in able if sent.get(each.id) is contested[0]) if contested else ()
    if goes_after and any(to_go(situation, each, contested[0]) == 0 for each in holders):
        return sent
    spare = (each for each in situation.own if each.id not in sent and not _is_crippled(situation, each))
    # A leader does more by giving his AP than by joining those who are there.
    return {each.id: contested[0] for each in spare if contested and not (each.rank and each.aboard is None)} | sent


def _can_take_prisoners(situation: Situation) -> bool:
    """Say whether every enemy is held down, and one on foot has a morale test to come."""
    battle, enemies = situation.battle, situation.enemies
    is_last = weighing.turns_left(situation) == 1
    will_test = any(not each.vehicle and not (is_last and each.activity.activated) for each in enemies)
    return will_test and all(menace.is_held_down(each, battle) for each in enemies)


def errand_of(situation: Situation, element: Element) -> Errand | None:
    """Give where it should go, or None if it stays where it is."""
    if not can_move(element) or situation.is_overruled(orders.Order(unit=element.id, order="move")):
        return None
    all_posts = posts(situation)
    riders = [each for each in situation.battle.passengers(element) if each.in_play]
    riders.sort(key=lambda each: -len(each.standing))
    post = next((all_posts[each.id] for each in (*riders, element) if each.id in all_posts), None)
    leads = any(
        element.commands(each) and not each.rank and not menace.is_held_down(each, situation.battle)
        for each in situation.own
    )
    if (element.vehicle and not riders and not element.barrels()) or (post is None and leads and all_posts):
        return None
    if post is None or (element.vehicle and not riders):
        return _pulling_back(situation, element) if _is_crippled(situation, element) else _hunting(situation, element)
    inches = to_go(situation, element, post)
    if inches is None:
        guess = _making_for(situation, element, post, _USUAL_WAY)
        return guess._replace(question=_how_far(element, post)) if guess else None
    if inches == 0:
        return None
    return _making_for(situation, element, post, inches)


def _how_far(element: Element, objective: Objective) -> Ask:
    reaches = [INCHES_ON_FOOT * moves for moves in range(1, _MOST_MOVES + 1)]
    options: dict[Told, Value] = {0: say("It is there")}
    options |= {inches: say("Up to {inches}″", inches=inches) for inches in reaches[:-1]}
    options[reaches[-1]] = say("Further")
    # Even a secret objective is named, since somebody has to measure to it.
    text = say('How far must it go to stand on the objective "{name}"?', name=objective.name)
    return Ask(unit=element.id, topic=_topic(objective), about=_goal(objective), text=text, options=options)


def _making_for(situation: Situation, element: Element, objective: Objective, inches: int) -> Errand | None:
    short = round(_SETS_DOWN_AT * situation.temper.closeness) if element.vehicle else 0
    if element.vehicle and inches <= short:
        return None
    moves = ceil((inches - short) / pace_of(element))
    why = say("It brings its passengers up.") if element.vehicle else say("Figures on foot must stand there to score.")
    order = Order(
        unit=element.id,
        goal=_goal(objective),
        stop_at=short,
        cover=situation.temper.seeks_cover,
        topic=_topic(objective),
        memo=inches,
        why=why,
    )
    is_last = weighing.turns_left(situation) == 1
    others = (each for each in situation.own if each.id != element.id and not each.vehicle and can_move(each))
    is_held = any(to_go(situation, each, objective) == 0 for each in others)
    scores = (objective.each_turn or is_last) and not is_held
    stake = _PER_POINT * objective.points * (_IN_THE_LAST_PHASE if is_last else 1) if scores else 0
    is_late = not is_held and moves > element.own_ap * (weighing.turns_left(situation) - _PHASES_IN_HAND)
    price = _PER_POINT * objective.points / USUAL_AP if is_late else 0
    return Errand(order, moves, max(price, _PER_AP), stake, is_late)


def _pulling_back(situation: Situation, element: Element) -> Errand | None:
    if situation.knowledge.goals.get(element.id) == OWN_EDGE:
        return None
    why = say("It is badly hurt, and is worth more alive.")
    return Errand(Order(unit=element.id, goal=OWN_EDGE, cover=True, why=why), 2, _PER_AP)


def _hunting(situation: Situation, element: Element) -> Errand | None:
    """With no ground to take, it closes on an enemy that is held down, or else finds one to fire at."""
    temper, knowledge = situation.temper, situation.knowledge
    targets = sight.targets(situation, element)
    sightings = [(enemy, each) for enemy in targets if (each := knowledge.sighting(element.id, enemy.id)) and each.seen]
    in_contact = sight.is_in_contact(situation, element)
    if not situation.enemies or (element.vehicle and sightings) or (in_contact and temper.seeks_cover):
        return None
    if any(each.inches is not None and each.inches <= NEAR for _, each in sightings):
        return None
    is_mopping_up = element.vehicle is None and all(menace.is_held_down(each, situation.battle) for each in targets)
    if in_reach := [enemy for enemy, _ in sightings] or (targets if is_mopping_up else []):
        prey = min(in_reach, key=lambda enemy: menace.readiness(enemy, situation.battle))
        why = say("An enemy that fails a morale test within {inches} inches of it surrenders.", inches=NEAR)
        stop_at = NEAR - 1 if temper.seeks_cover else CONTACT
        order = Order(unit=element.id, goal=Goal(kind="unit", id=prey.id), stop_at=stop_at, why=why)
        captives = len(prey.standing) * menace.is_held_down(prey, situation.battle)
        return Errand(order, None, max(_PER_AP, _PER_CAPTIVE * captives))
    # The nearest enemy may be one that it cannot hurt.
    is_choosy = 0 < len(targets) < sum(enemy.aboard is None for enemy in situation.enemies)
    order = Order(
        unit=element.id,
        goal=Goal(kind="unit", id=max(targets, key=lambda each: each.fielded).id) if is_choosy else NEAREST_ENEMY,
        stop_at=_LIKED_RANGE * temper.closeness,
        needs_sight=True,
        cover=temper.seeks_cover,
        why=say("It is looking for something to fire at."),
    )
    return Errand(order, None, _PER_AP) if targets or situation.battle.passengers(element) else None


def move(situation: Situation, element: Element, errand: Errand, ap: int) -> Order:
    """Give the order that spends so many AP on an errand."""
    order, inches = errand.order, ap * pace_of(element)
    memo = order.memo
    if isinstance(memo, int) and not isinstance(memo, bool):
        is_guess = memo >= _MOST_MOVES * INCHES_ON_FOOT  # "Further" gives nothing to count from.
        memo = True if is_guess else max(int(order.stop_at), memo - inches)
    riders = tuple(each.id for each in situation.battle.passengers(element))
    action = orders.Order(unit=element.id, order="move", ap=ap)
    return replace(order, inches=inches, memo=memo, along=riders, action=action)
