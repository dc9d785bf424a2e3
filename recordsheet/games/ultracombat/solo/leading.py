"""Chooses the element to pick, and what a leader does for his elements."""

from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.rules.orders import Order, why_ap_are_wasted
from recordsheet.games.ultracombat.solo import menace, moving, sight
from recordsheet.games.ultracombat.solo.menace import Situation
from recordsheet.solo.steps import Act, Ask
from recordsheet.text.messages import say

_GIFT_IN_CONTACT, _GIFT_ON_THE_WAY, _GIFT_AT_REST = 0.2, 0.05, 0.01
"""What an AP is worth to an element, for each figure's worth of its firepower."""


def pick(situation: Situation) -> Element | None:
    """Whoever can fire first does. Then come leaders, who have AP to give, and those that can only waste a pick."""
    battle = situation.battle

    def urgency(element: Element) -> tuple[float, ...]:
        team = battle.fire_team_of(element)
        punch = [
            menace.chance_to_act(each, battle) * menace.firepower(each, against_vehicles=False)
            for each in team
            if _could_be_fired_on(situation, each) and not each.rank
        ]
        carries = any(battle.passengers(each) for each in team)
        is_idle = menace.chance_to_act(element, battle) < 0.25
        is_first = max(punch, default=0) > 1
        return is_first * max(punch, default=0), bool(element.rank), carries, is_idle, len(element.standing)

    return max((each for each in battle.to_activate() if each.side == situation.side), key=urgency, default=None)


def _could_be_fired_on(situation: Situation, element: Element) -> bool:
    """Say whether it is known to face a dangerous enemy that has yet to activate."""
    waiting = (each for each in sight.targets(situation, element) if not each.activity.activated)
    able = (each for each in waiting if menace.chance_to_act(each, situation.battle) > 0.25)
    return any(situation.knowledge.sees(element.id, each.id) for each in able)


def best_to_help(situation: Situation, leader: Element) -> tuple[float, Element] | None:
    """Give the element that would make the most of a leader's AP, and what each would be worth."""
    battle, posts = situation.battle, moving.posts(situation)

    def worth(element: Element) -> float:
        post = posts.get(element.id)
        is_there = post is not None and moving.to_go(situation, element, post) == 0
        each = _GIFT_IN_CONTACT if sight.is_in_contact(situation, element) else _GIFT_ON_THE_WAY
        each = _GIFT_AT_REST if is_there and each != _GIFT_IN_CONTACT else each
        acts = 1 if element.id in battle.active else menace.chance_to_act(element, battle)
        return each * acts * menace.firepower(element, against_vehicles=menace.faces_vehicles(situation))

    return max(((worth(each), each) for each in _able(situation, leader)), key=lambda each: each[0], default=None)


def _able(situation: Situation, leader: Element) -> list[Element]:
    led = (each for each in situation.own if leader.commands(each) and not each.rank and each.barrels())
    return [each for each in led if why_ap_are_wasted(situation.battle, each) is None]


def help_to_arrive(situation: Situation, leader: Element, favorite: Element, ap: int) -> Act | Ask | None:
    """Until there is fighting, his AP go first to whoever needs fewest to reach an objective and go to ground there."""
    able = [each for each in _able(situation, leader) if each.vehicle is None and each.aboard is None]
    if any(sight.is_in_contact(situation, each) for each in able):
        return None
    needs = []
    for element in able:
        errand = moving.errand_of(situation, element)
        if errand and errand.question:
            return errand.question
        if errand and errand.moves and 0 < (need := errand.moves + 1 - element.ap_left) <= min(ap, leader.own_ap):
            needs.append((need, element))
    if all(element is favorite for _, element in needs):  # It gets all of them anyway.
        return None
    need, element = min(needs, key=lambda each: each[0])
    why = say("{element} can then reach its objective and go to ground.", element=element)
    return Act(action=Order(unit=leader.id, order="give", other=element.id, ap=need), unit=leader.id, why=why)


def give(situation: Situation, leader: Element, element: Element, ap: int) -> Act:
    action = Order(unit=leader.id, order="give", other=element.id, ap=min(ap, leader.own_ap))
    if sight.is_in_contact(situation, element):
        why = say("{element} has the enemy in sight, and more to fire.", element=element)
    else:
        why = say("{element} can make the best use of them.", element=element)
    return Act(action=action, unit=leader.id, why=why)


def tell(situation: Situation, leader: Element) -> Act | None:
    """Telling costs 1 AP and helps as much as 1 AP given, so it pays once two elements need it."""
    battle = situation.battle
    led = [each for each in situation.own if leader.commands(each) and why_ap_are_wasted(battle, each) is None]
    for enemy in situation.enemies:
        if enemy.id in leader.spotted and not menace.is_held_down(enemy, battle):
            searching = [each for each in led if enemy.id not in (*each.spotted, *each.told)]
            facing = [each for each in searching if situation.knowledge.sees(each.id, enemy.id)]
            if len(facing) > 1:
                why = say("It helps {count} of his elements to spot {enemy}.", count=len(facing), enemy=enemy)
                return Act(action=Order(unit=leader.id, order="tell", other=enemy.id), unit=leader.id, why=why)
    return None
