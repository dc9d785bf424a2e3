"""Decides where each unit goes: to an objective, to its best range, on to a flank, or out of harm's way."""

from functools import partial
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
from recordsheet.games.shellshock.solo.steering import Course, order_for, speeds
from recordsheet.solo import weighing
from recordsheet.solo.advice import Advice
from recordsheet.solo.situation import Situation
from recordsheet.solo.steps import MOVE, NEAREST_ENEMY, Ask, Order
from recordsheet.text.messages import Value, say

DISTANCE = "distance"
_DISTANCES = (0, 6, 12, 18, 24, 30, 36)
_FAR = 48
"""Its guess at any distance that is greater, or of which it knows nothing."""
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
        if objective := posts(self._advice, self._situation).get(self._unit.id):
            return self._to_objective(objective)
        if not self._foes:
            course = Course(goal=None, face=None, why=say("No enemy is on the table."))
        elif not working_barrels(self._battle, self._unit):
            course = self._retreat(say("It has nothing left to fire."))
        elif weighing.is_crippled(self._advice, self._situation, self._unit):
            course = self._retreat(say("It is badly hurt, and is worth more alive."))
        elif only_strikes(self._battle, self._unit):
            course = self._charge()
        else:
            course = self._flanking() or self._to_best_range()
        return order_for(self._battle, self._unit, course)

    def _recent_range(self, foe: Unit) -> float | None:
        """Give the far end of the band in which either saw the other, in this turn or the last."""
        heard, unit = self._situation.knowledge.heard, self._unit
        words = [heard[pair] for pair in ((unit.id, foe.id), (foe.id, unit.id)) if pair in heard]
        recent = [each.inches for turn, each in words if turn >= self._situation.turn - 1 and each.seen]
        return min((inches * self._scale for inches in recent if inches is not None), default=None)

    # Objectives

    def _to_objective(self, objective: Objective) -> Order | Ask:
        goal, unit, to_go = Goal(kind="objective", id=objective.id), self._unit, self._way_to(objective)
        if to_go is None:
            return self._ask_the_way(objective, goal)
        if to_go <= 0:
            why = say("It holds {objective}.", objective=objective)
            course = Course(goal=goal if speeds(unit)[0] else None, shows=self._best_side(), why=why)
        else:
            why = say("It makes for {objective}, to score it.", objective=objective)
            # Turning to the enemy costs speed, so it does so only at the end of its run or under fire.
            is_wary = to_go <= speeds(unit)[0] or (self._ranges and to_go <= 12)
            course = Course(goal=goal, to_go=to_go, face=NEAREST_ENEMY if is_wary else None, why=why)
        order = order_for(self._battle, unit, course)
        gained = ((order.inches or 0) - order.straight_first / 2) * self._scale
        return replace(order, memo=f"{objective.id} {max(0, round(to_go - gained))}")

    def _way_to(self, objective: Objective) -> int | None:
        """It asks once, and then counts the inches off. The score tells it when that count is wrong."""
        situation, unit = self._situation, self._unit
        if isinstance(told := situation.knowledge.answer(unit.id, DISTANCE), int):
            return told * self._scale
        post, to_go = _last_post(situation, unit)
        if post != objective.id:
            return None
        last_turn = (objective.id, situation.turn - 1)
        holders = [each.side for each in self._battle.scored if (each.objective, each.turn) == last_turn]
        if holders and holders != [unit.side]:
            return to_go or None
        is_alone = sum(_last_post(situation, each)[0] == post for each in situation.own) == 1
        return 0 if holders and is_alone and to_go <= INCHES_PER_POINT else to_go

    def _ask_the_way(self, objective: Objective, goal: Goal) -> Ask:
        inches = [each // self._scale for each in _DISTANCES]
        options: dict[int | str, Value] = {each: say("Up to {inches}", inches=each) for each in inches}
        options |= {0: say("It is there"), _FAR // self._scale: say("Further")}
        text = say("How many inches is {unit} from {objective}?", unit=self._unit, objective=objective)
        return Ask(unit=self._unit.id, topic=DISTANCE, about=goal, text=text, options=options)

    # Fighting

    def _retreat(self, why: Value) -> Course:
        return Course(goal=NEAREST_ENEMY, away=True, to_go=_FAR, cover=True, why=say("{why}", why=why))

    def _charge(self) -> Course:
        why = say("It can only strike what it touches.")
        return Course(goal=NEAREST_ENEMY, to_go=_FAR, brakes=False, stop_at=MELEE_REACH, why=why)

    def _flanking(self) -> Course | None:
        """Go round an enemy that is close and has already moved, since it cannot then turn to face."""
        reach = speeds(self._unit)[-1]
        for foe in self._foes:
            far = self._ranges.get(foe.id, _FAR)
            if not foe.activity.moved or far * 0.7 * self._temper.closeness > reach:
                continue
            dealt = partial(punch, self._battle, self._unit, foe, inches=_RANGES[0] / self._scale)
            if dealt("left") > 1.25 * dealt("front"):
                goal = Goal(kind="unit", id=foe.id)
                why = say("{foe} has already moved, and its sides are weaker than its front.", foe=foe)
                return Course(goal=goal, face=goal, flank=True, to_go=far, stop_at=3 / self._scale, why=why)
        return None

    def _to_best_range(self) -> Course:
        liked, temper = self._liked_range(), self._temper
        nearest = min(self._ranges.values(), default=None)
        if nearest is not None and nearest <= liked + INCHES_PER_POINT / 2 and temper.closeness >= 1:
            why = say("It has an enemy in range, and keeps its best armor towards it.")
            return Course(goal=None, shows=self._best_side(), why=why)
        why = say("It does best from about {inches} inches.", inches=liked // self._scale)
        return Course(
            goal=NEAREST_ENEMY,
            to_go=(nearest or _FAR) - liked,
            brakes=temper.closeness >= 1,
            stop_at=liked // self._scale,
            needs_sight=True,
            cover=temper.seeks_cover,
            why=why if temper.closeness >= 1 else say("It closes in for the kill."),
        )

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


def _last_post(situation: Situation[Battle], unit: Unit) -> tuple[int, int]:
    """Give the objective that a unit's last order was for, and how far it then had to go. With none, both are 0."""
    memo = situation.knowledge.memos.get((unit.id, MOVE))
    objective, to_go = map(int, memo.split()) if isinstance(memo, str) else (0, 0)
    return objective, to_go


def posts(advice: Advice[Battle], situation: Situation[Battle]) -> dict[int, Objective]:
    """Share the objectives out, the richest first. A unit keeps its own, and the toughest takes one to be held."""
    battle, goals = situation.battle, weighing.places(situation)
    free = [unit for unit in situation.own if not unit.immobile or _last_post(situation, unit)[0]]
    free = [unit for unit in free if not (unit.immobile and _last_post(situation, unit)[1])]
    sent: dict[int, Objective] = {}
    for goal in goals:
        spare = [unit for unit in free if unit.id not in sent]
        keeper = next((unit for unit in spare if _last_post(situation, unit)[0] == goal.id), None)
        if unit := keeper or max(spare, key=partial(_fitness, battle, goal), default=None):
            sent[unit.id] = goal
    return sent


def _fitness(battle: Battle, goal: Objective, unit: Unit) -> tuple[bool, float]:
    """A place that is held needs armor, and one that is only visited needs speed."""
    quality = (unit.armor("front") or 0) if goal.each_turn else (unit.max_speed or 0)
    return not only_strikes(battle, unit), quality
