"""Plans how an element spots and fires, with a price on each AP that it could have spent on something else."""

from typing import NamedTuple

from recordsheet.engine.log.solo_notes import Sighting
from recordsheet.games.ultracombat.rules import spotting
from recordsheet.games.ultracombat.rules.aim import LEAST_FOR_SECOND_ATTACK, Attack
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.chances.odds import of_passing
from recordsheet.games.ultracombat.rules.d20 import SIDES, WORST
from recordsheet.games.ultracombat.rules.element import Activity, Element
from recordsheet.games.ultracombat.rules.spotting import Spot
from recordsheet.games.ultracombat.solo import menace, sight, volleys
from recordsheet.games.ultracombat.solo.menace import Situation
from recordsheet.solo import weighing
from recordsheet.solo.advice import Advice, Shot
from recordsheet.solo.aiming import MOST_CANDIDATES
from recordsheet.solo.steps import Act, Look
from recordsheet.text.messages import Message, say

LOOK = "look"
_MOST_AP = 9
"""It plans no further ahead than this."""
_SECOND_ATTACK = 0.6
"""What a second attack is likely to be worth, beside the first."""
_WORTH_A_TAP = 0.25
_BETTER_BY = 2.0
"""With a plan in hand, it asks only about a target that promises this many times as much."""


class Budget(NamedTuple):
    ap: int
    price: float
    """What each AP would be worth if it were not spent on firing."""
    kept: int = 0
    """So many AP would together be worth `stake`, as when they reach an objective."""
    stake: float = 0

    def worth_of(self, left: int) -> float:
        return self.price * left + (self.stake if left >= self.kept else 0)


class Plan(NamedTuple):
    gain: float
    """How much better it is than not firing."""
    first: Attack | Spot
    shot: Shot
    ap: int
    """What it costs if all goes well."""
    chance: float = 1
    """That of spotting, if that comes first."""


def plan_against(
    advice: Advice[Battle], situation: Situation, element: Element, sighting: Sighting, budget: Budget
) -> Plan | None:
    battle, ap = situation.battle, min(budget.ap, _MOST_AP)
    target = battle.units[sighting.target]
    if situation.is_overruled(Attack(unit=element.id, target=target.id)):
        return None
    options = [
        (weighing.value(advice, situation, element, target, each.shot), each)
        for each in volleys.weighed(situation, element, sighting, ap)
    ]
    options = [(value, each) for value, each in options if value > 0]

    def rest(left: int) -> float:
        again = (
            _SECOND_ATTACK * value + budget.worth_of(left - max(each.ap, LEAST_FOR_SECOND_ATTACK))
            for value, each in options
            if left >= max(each.ap, LEAST_FOR_SECOND_ATTACK)
        )
        return max([budget.worth_of(left), *again])

    rests = [rest(left) for left in range(ap + 1)]

    def best_with(left: int, *, melee_only: bool = False) -> Plan | None:
        """A 20 on any die loses the AP that are left."""
        plans = [
            Plan(value + rests[left - each.ap] * (1 - 1 / SIDES) ** each.dice, attack, each.shot, each.ap)
            for value, each in options
            if each.ap <= left and isinstance(attack := each.shot.action, Attack) and (attack.melee or not melee_only)
        ]
        return max(plans, key=lambda plan: round(plan.gain, 9), default=None)

    plans = [best_with(ap, melee_only=target.id not in element.spotted or target.masked)]
    if target.id not in element.spotted:
        plans.append(_spotting_ahead(advice, situation, element, sighting, budget))
        plans.append(_after_spotting(situation, element, sighting, [best_with(left) for left in range(ap)], budget))
    best = max(filter(None, plans), key=lambda plan: plan.gain, default=None)
    return best._replace(gain=best.gain - budget.worth_of(ap)) if best else None


def _spotting_ahead(
    advice: Advice[Battle], situation: Situation, element: Element, sighting: Sighting, budget: Budget
) -> Plan | None:
    """A weapon that takes all of its AP can fire only at what it has spotted in an earlier activation."""
    battle, fresh = situation.battle, element.but(activity=Activity())
    target = battle.units[sighting.target]
    cheapest = volleys.volleys(fresh, target, battle.house_rules, sighting.inches)[:1]
    if not (budget.ap and cheapest and cheapest[0].ap >= element.own_ap):
        return None
    shots = (each.shot for each in volleys.weighed(situation, fresh, sighting, element.own_ap))
    values = ((weighing.value(advice, situation, element, target, shot), shot) for shot in shots)
    if (best := max(values, key=lambda each: each[0], default=None)) is None:
        return None
    spot = sight.spot_at(situation, element, sighting)
    chance = of_passing(spotting.spot_needed(spot, battle).number)
    return Plan(chance * _SECOND_ATTACK * best[0] + budget.worth_of(budget.ap - 1), spot, best[1], 1, chance)


def _after_spotting(
    situation: Situation, element: Element, sighting: Sighting, shots: list[Plan | None], budget: Budget
) -> Plan | None:
    """Choose the extra AP for a try at spotting. `shots` has the best attack for each number of AP left."""
    battle, spot = situation.battle, sight.spot_at(situation, element, sighting)
    if situation.is_overruled(spot):
        return None
    number, per_ap = spotting.spot_needed(spot, battle).number, spotting.bonuses(battle.house_rules)[1]
    # A sighting lasts, so it is worth something even if too few AP are left to use it now.
    later = _SECOND_ATTACK / 2 * max((shot.gain - budget.worth_of(len(shots)) for shot in shots if shot), default=0)
    later = 0 if sighting.inches == volleys.CONTACT else max(0, later)  # Melee needs none.
    best: Plan | None = None
    worth = [budget.worth_of(0)]
    for ap in range(1, len(shots) + 1):
        tries = []
        for extra in range(ap):
            left, chance = ap - 1 - extra, of_passing(number + per_ap * extra)
            if shot := shots[left]:
                gain = chance * (shot.gain + later) + (1 - chance - 1 / SIDES) * worth[left]
                tries.append(Plan(gain, spot.but(extra_ap=extra), shot.shot, 1 + extra + shot.ap, chance))
            if number + per_ap * extra >= WORST - 1:
                break
        best = max(tries, key=lambda plan: plan.gain, default=None)
        worth.append(max(budget.worth_of(ap), best.gain if best else 0))
    return best


def best_plan(advice: Advice[Battle], situation: Situation, element: Element, budget: Budget) -> Plan | Look | None:
    """Give the plan that gains most, or the question that must come first, or None if firing gains nothing."""
    plans, unknown = [], []
    for target in sight.targets(situation, element):
        sighting = sight.known(situation, element, target)
        if sighting is None:
            unknown.append(target)
        elif sighting.seen and (plan := plan_against(advice, situation, element, sighting, budget)):
            plans.append(plan)
    plans.sort(key=lambda plan: -plan.gain)
    best = next((plan for plan in plans if plan.gain > 0 and situation.allows(plan.first)), None)
    bar, hopes = max(_WORTH_A_TAP, best.gain * _BETTER_BY if best else 0), []
    for target in unknown:
        guess = Sighting(
            unit=element.id, target=target.id, details={volleys.COVER: sight.likely_cover(situation, target)}
        )
        if (hope := plan_against(advice, situation, element, guess, budget)) and hope.gain > bar:
            hopes.append((hope.gain, target))
    if not hopes:
        return best
    # Once the player is looking, a poorer target costs him no further tap.
    ranked = [target for _, target in sorted(hopes, key=lambda hope: -hope[0])]
    ranked += [] if best else [target for target in unknown if target not in ranked]
    candidates = tuple(sight.candidate(situation, element, target) for target in ranked[:MOST_CANDIDATES])
    return Look(unit=element.id, candidates=candidates, topic=LOOK)


def first_step(advice: Advice[Battle], situation: Situation, element: Element, plan: Plan) -> Act:
    return Act(action=plan.first, unit=element.id, why=_why(advice, situation, element, plan))


def _why(advice: Advice[Battle], situation: Situation, element: Element, plan: Plan) -> Message:
    battle, action = situation.battle, plan.first
    target = battle.units[action.target]
    if isinstance(action, Spot):
        tries = (each for each in situation.knowledge.played if isinstance(each, Spot))
        if any((each.unit, each.target) == (action.unit, action.target) for each in tries):
            return say("This is another try, since it has yet to spot {target}.", target=target)
        if battle.house_rules.hide_odds or target.masked:
            return say("It must spot {target} before it may fire.", target=target)
        words = "It must spot {target} before it may fire, and the chance is {chance:.0%}."
        return say(words, target=target, chance=plan.chance)
    suppresses = any(element.barrel(key).weapon.suppression for key in action.weapons)
    if suppresses and target.vehicle is None and not menace.is_held_down(target, battle):
        return say("Hit or miss, this suppresses {target}, which must then pass a morale test to act.", target=target)
    return weighing.reason(advice, situation, target, plan.shot)
