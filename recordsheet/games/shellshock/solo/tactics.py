"""Decides where each unit goes: to an objective, to its best range, on to a flank, or out of harm's way."""

from functools import partial
from math import ceil
from statistics import fmean
from typing import Literal

from msgspec.structs import replace

from recordsheet.engine.log.solo_notes import Goal
from recordsheet.engine.state.scenario import Objective
from recordsheet.games.shellshock.rules.aim import INCHES_PER_POINT
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.design import Facing
from recordsheet.games.shellshock.rules.fire_limits import MELEE_REACH
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.games.shellshock.solo.gunnery import only_strikes, punch, working_barrels
from recordsheet.games.shellshock.solo.steering import Course, order_for, speed_for, speeds
from recordsheet.solo import weighing
from recordsheet.solo.advice import Advice
from recordsheet.solo.situation import Situation
from recordsheet.solo.steps import MOVE, NEAREST_ENEMY, Ask, Order
from recordsheet.text.messages import Message, Value, say

DISTANCE = "distance"
_DISTANCES = (0, 6, 12, 18, 24, 30, 36)
_FAR = 48
"""Its guess at any distance that is greater, or of which it knows nothing."""
_A_WAY_OFF = 18
"""Its guess for a unit that takes over an objective in mid-game."""
_NOWHERE_NEAR = "0 0"
"""The memo of a charge that has only just begun. Any other memo is an objective's id and the inches to go."""
_LOST_COUNT = -1
"""In a memo, the inches to go of a unit that must ask the way again."""
_MARGIN = 4
"""A target is usually this much nearer than the far end of its band."""
_ROUND_TO_A_SIDE = 0.7
"""The way from a unit's front to its side is this share of the range."""
_RANGES = (6, 18, 30)
"""The middle of each band that it may want to fight in."""
_MOST_FOES_WEIGHED = 4


class Driver:
    """Plans one unit's move. Distances are in the rules' inches, until they go into an order."""

    def __init__(self, advice: Advice[Battle], situation: Situation[Battle], unit: Unit) -> None:
        self._advice, self._situation, self._unit = advice, situation, unit
        self._battle, self._temper, self._scale = situation.battle, situation.temper, situation.battle.house_rules.scale
        self._ranges = {foe.id: far for foe in situation.enemies if (far := self._recent_range(foe)) is not None}
        self._foes: list[Unit] = sorted(situation.enemies, key=lambda foe: self._ranges.get(foe.id, _FAR))
        del self._foes[_MOST_FOES_WEIGHED:]

    def step(self) -> Order | Ask:
        objective = posts(self._situation).get(self._unit.id)
        if objective and not self._sits_on_a_lead():
            return self._to_objective(objective)
        return order_for(self._battle, self._unit, self._course())

    def _course(self) -> Course:
        if not self._foes:
            return Course(goal=None, face=None, why=say("No enemy is on the table."))
        if self._sits_on_a_lead():
            return self._retreat(say("Its side is ahead, and need only last until the end."))
        if not working_barrels(self._battle, self._unit):
            return self._retreat(say("It has nothing left to fire."))
        if weighing.is_crippled(self._advice, self._situation, self._unit):
            return self._retreat(say("It is badly hurt, and is worth more alive."))
        if only_strikes(self._battle, self._unit):
            return self._charge()
        return self._flanking() or self._to_best_range()

    def _recent_range(self, foe: Unit) -> float | None:
        """Guess from the band in which either lately saw the other. An enemy that has moved since is taken to close."""
        heard, unit = self._situation.knowledge.heard, self._unit
        words = [heard[pair] for pair in ((unit.id, foe.id), (foe.id, unit.id)) if pair in heard]
        recent = [each.inches for turn, each in words if turn >= self._situation.turn - 1 and each.seen]
        far = min((inches * self._scale for inches in recent if inches is not None), default=None)
        return None if far is None else max(MELEE_REACH, far - _MARGIN - foe.speed * foe.activity.moved)

    def _sits_on_a_lead(self) -> bool:
        """Say whether the objectives that it knows of can no longer give the enemy the game."""
        may_sit = bool(self._battle.scenario.turns) and self._temper.seeks_cover
        return may_sit and weighing.sure_lead(self._situation) > 0

    # Objectives

    def _to_objective(self, objective: Objective) -> Order | Ask:
        goal, unit, to_go = Goal(kind="objective", id=objective.id), self._unit, self._way_to(objective)
        if to_go is None:
            return self._ask_the_way(objective, goal)
        if flanking := self._flanking(within=_MARGIN * 2):
            return replace(order_for(self._battle, unit, flanking), memo=f"{objective.id} {to_go + _MARGIN}")
        if to_go <= 0:
            why = say("It holds {objective}.", objective=objective)
            course = Course(goal=goal if speeds(unit)[0] else None, shows=self._best_side(), why=why)
        else:
            form = "It makes for {objective}, to score it." if to_go > 1 else "It edges on until it scores {objective}."
            why = say(form, objective=objective)
            # Turning to the enemy costs speed, so it does so only at the end of its run or with an enemy near.
            is_wary = to_go <= speeds(unit)[0] or min(self._ranges.values(), default=_FAR) < 2 * INCHES_PER_POINT
            course = Course(goal=goal, to_go=to_go, face=NEAREST_ENEMY if is_wary else None, why=why)
            if weighing.turns_left(self._situation) == 1:
                course = self._last_dash(course)
        order = order_for(self._battle, unit, course)
        gained = ((order.inches or 0) - order.straight_first / 2) * self._scale
        return replace(order, memo=f"{objective.id} {max(0, round(to_go - gained))}")

    def _last_dash(self, course: Course) -> Course:
        """In the last turn it has no need to brake, and getting there matters more than which way it faces."""
        dash = replace(course, to_go=course.to_go + _MARGIN, brakes=False)
        tries = (course, dash, replace(dash, face=None))
        return next((each for each in tries if speed_for(self._unit, each) >= course.to_go), tries[-1])

    def _way_to(self, objective: Objective) -> int | None:
        """It asks once for each objective, and then counts the inches off. The score tells it when that is wrong."""
        situation, unit = self._situation, self._unit
        if isinstance(told := situation.knowledge.answer(unit.id, DISTANCE), int):
            return told * self._scale
        post, to_go = last_post(situation, unit)
        if post != objective.id:
            return self._guess_the_way(objective) if objective.id in situation.knowledge.visited else None
        if to_go == _LOST_COUNT:
            return None
        last_turn = (objective.id, situation.turn - 1)
        holders = [each.side for each in self._battle.scored if (each.objective, each.turn) == last_turn]
        if holders == [unit.side]:
            return 0 if to_go <= INCHES_PER_POINT else to_go
        # Unless it was told that it is there, it creeps on until it scores.
        return max(to_go, _MARGIN if holders else 1)

    def _guess_the_way(self, objective: Objective) -> int:
        """An escort sets out from near the unit that it was told about."""
        situation = self._situation
        friends = (each for each in situation.own if last_post(situation, each)[0] == objective.id)
        told = (situation.knowledge.answer(each.id, DISTANCE) for each in friends)
        return next((inches * self._scale for inches in told if isinstance(inches, int)), _A_WAY_OFF)

    def _ask_the_way(self, objective: Objective, goal: Goal) -> Ask:
        inches = [each // self._scale for each in _DISTANCES]
        options: dict[int | str, Value] = {each: say("Up to {inches}", inches=each) for each in inches}
        options |= {0: say("It is there"), _FAR // self._scale: say("Further")}
        text = say("How many inches is it from the nearest part of {objective}?", objective=objective)
        return Ask(unit=self._unit.id, topic=DISTANCE, about=goal, text=text, options=options)

    # Fighting

    def _retreat(self, why: Message) -> Course:
        return Course(goal=NEAREST_ENEMY, away=True, to_go=_FAR, hides=True, why=why)

    def _charge(self) -> Course:
        """An enemy that has already moved cannot slip away from it."""
        why, unit = say("It can only strike what it touches."), self._unit
        is_setting_out = not self._ranges and (unit.id, MOVE) not in self._situation.knowledge.memos
        far = min(self._ranges.values(), default=_FAR if is_setting_out else _A_WAY_OFF)
        course = Course(goal=NEAREST_ENEMY, to_go=far + 2 * _MARGIN, brakes=False, stop_at=MELEE_REACH, why=why)
        if is_setting_out:
            return replace(course, memo=_NOWHERE_NEAR)
        pinned = [foe for foe in self._foes if foe.activity.moved or foe.immobile]
        pinned = [foe for foe in pinned if self._ranges.get(foe.id, far) <= far + _MARGIN]
        if not pinned:
            return course
        prey = max(pinned, key=lambda foe: punch(self._battle, unit, foe, "front", MELEE_REACH) * foe.worth)
        goal = Goal(kind="unit", id=prey.id)
        return replace(course, goal=goal, face=goal, why=say("{foe} cannot now get away from it.", foe=prey))

    def _flanking(self, within: float = _FAR) -> Course | None:
        """Go round an enemy that is close and has already moved, since it cannot then turn to face."""
        for foe in self._foes:
            far = self._ranges.get(foe.id, _FAR)
            if not foe.activity.moved or far > within:
                continue
            goal, off = Goal(kind="unit", id=foe.id), max(2, round(far * _ROUND_TO_A_SIDE))
            why = say("{foe} has already moved, and its sides are weaker than its front.", foe=foe)
            course = Course(
                goal=goal, face=goal, flank=True, to_go=far + _MARGIN, brakes=False, stop_at=off / self._scale, why=why
            )
            order = order_for(self._battle, self._unit, course)
            dealt = partial(punch, self._battle, self._unit, foe, inches=_RANGES[0] / self._scale)
            is_in_reach = (order.inches or 0) * self._scale >= far * _ROUND_TO_A_SIDE * self._temper.closeness
            if is_in_reach and order.face and dealt("left") > 1.15 * dealt("front"):
                return course
        return None

    def _to_best_range(self) -> Course:
        liked, temper = self._liked_range(), self._temper
        nearest = min(self._ranges.values(), default=None)
        if self._is_outgunned():
            why = say("It is outgunned, so it keeps out of sight.")
            return Course(goal=NEAREST_ENEMY, to_go=INCHES_PER_POINT, stop_at=liked // self._scale, hides=True, why=why)
        if nearest is not None and nearest <= liked and temper.closeness >= 1:
            why = say("It has an enemy in range, and keeps its best armor towards it.")
            return Course(goal=None, shows=self._best_side(), why=why)
        why = say("It does best from about {inches} inches.", inches=liked // self._scale)
        return Course(
            goal=NEAREST_ENEMY,
            to_go=(nearest or _FAR) - liked,
            brakes=temper.closeness >= 1,
            stop_at=liked // self._scale,
            needs_sight=True,
            why=why if temper.closeness >= 1 else say("It closes in for the kill."),
        )

    def _is_outgunned(self) -> bool:
        """Say whether to wait for friends that are still to come. The careful wait even when the numbers are level."""
        battle, temper = self._battle, self._temper
        friends = [unit for unit in battle.in_the_fight() if battle.are_friends(unit.side, self._unit.side)]
        here = sum(unit.in_play for unit in friends)
        return temper.seeks_cover and here < len(friends) and here < len(self._situation.enemies) * temper.caution

    def _liked_range(self) -> int:
        """Give the range at which it does best against what the enemy does back."""
        if not self._temper.fear:
            return _RANGES[0]

        def edge(inches: int) -> float:
            dealt = fmean(punch(self._battle, self._unit, foe, "front", inches / self._scale) for foe in self._foes)
            return dealt - self._temper.fear * self._danger("front", inches) if dealt else -1

        return max(_RANGES[1:] if self._temper.closeness > 1 else _RANGES, key=edge)

    def _danger(self, facing: Facing, inches: float) -> float:
        """An enemy that must touch it counts only when it is near."""
        near, battle = inches < INCHES_PER_POINT, self._battle
        return fmean(
            punch(
                battle,
                foe,
                self._unit,
                facing,
                MELEE_REACH if near and only_strikes(battle, foe) else inches / self._scale,
            )
            for foe in self._foes
        )

    def _best_side(self) -> Literal["front", "left", "right"]:
        """Once its front is stripped, a unit whose turret turns may be better off side on."""
        unit = self._unit
        has_turret = unit.design.items("turret") and not any(map(unit.has_lost, unit.design.items("turret")))
        if not (has_turret and unit.damage.armor.front and self._foes):
            return "front"
        sides: tuple[Literal["front", "left", "right"], ...] = ("front", "left", "right")
        return min(sides, key=lambda facing: self._danger(facing, _RANGES[1]))


def last_post(situation: Situation[Battle], unit: Unit) -> tuple[int, int]:
    """Give the objective that a unit's last order was for, and how far it then had to go. With none, both are 0."""
    memo = situation.knowledge.memos.get((unit.id, MOVE))
    objective, to_go = map(int, memo.split()) if isinstance(memo, str) else (0, 0)
    return objective, to_go


def off_course(situation: Situation[Battle], unit: Unit) -> str | bool:
    """Give the memo for a move that it did not plan. The unit keeps its objective, but must ask the way again."""
    objective = posts(situation).get(unit.id)
    return f"{objective.id} {_LOST_COUNT}" if objective else True


def may_be_touching(situation: Situation[Battle], unit: Unit) -> bool:
    """A unit that is not charging is taken to touch nobody, until an enemy fires at it from that close."""
    knowledge = situation.knowledge
    shots_at_it = (knowledge.sighting(foe.id, unit.id) for foe in situation.enemies)
    is_charging = not isinstance(knowledge.answer(unit.id, MOVE), str)
    return is_charging or any(each and (each.inches or 0) <= MELEE_REACH for each in shots_at_it)


def may_hold(situation: Situation[Battle], objective: int) -> bool:
    """Say whether a unit that it sent to an objective could be there by now."""
    ways = (last_post(situation, unit) for unit in situation.own)
    return any(post == objective and to_go <= INCHES_PER_POINT for post, to_go in ways)


def posts(situation: Situation[Battle]) -> dict[int, Objective]:
    """Share the objectives out, the richest first. A unit keeps its own, and one that is to be held gets an escort."""
    battle = situation.battle
    goals = sorted(weighing.places(situation), key=partial(_at_stake, situation), reverse=True)
    free = [unit for unit in situation.own if not unit.immobile or last_post(situation, unit)[0]]
    free = [unit for unit in free if not (unit.immobile and last_post(situation, unit)[1])]
    sent: dict[int, Objective] = {}
    # The guns of a small force stay together, the more so the bolder it is.
    gunners = sum(not only_strikes(battle, unit) for unit in free)
    for goal in goals[: ceil(gunners * situation.temper.closeness / 2) + len(free) - gunners]:
        spare = [unit for unit in free if unit.id not in sent]
        keeper = next((unit for unit in spare if last_post(situation, unit)[0] == goal.id), None)
        if unit := keeper or max(spare, key=partial(_fitness, battle, goal), default=None):
            sent[unit.id] = goal
    escorts = [unit for unit in free if unit.id not in sent and _has_guns(battle, unit)]
    if goals and goals[0].each_turn and escorts and situation.temper.seeks_cover:
        sent[max(escorts, key=lambda unit: last_post(situation, unit)[0] == goals[0].id).id] = goals[0]
    return sent


def _at_stake(situation: Situation[Battle], goal: Objective) -> int:
    """A place where it stands counts double if the enemy can score it too, since to leave is to hand it over."""
    points = weighing.points_left(situation, goal)
    return points * 2 if not goal.side and may_hold(situation, goal.id) else points


def _has_guns(battle: Battle, unit: Unit) -> bool:
    return bool(working_barrels(battle, unit)) and not only_strikes(battle, unit)


def _fitness(battle: Battle, goal: Objective, unit: Unit) -> tuple[bool, float]:
    """A place that is held needs guns and armor. One that is only visited needs speed, and should cost no guns."""
    if goal.each_turn:
        return not only_strikes(battle, unit), unit.armor("front") or 0
    return only_strikes(battle, unit), unit.max_speed or 0
