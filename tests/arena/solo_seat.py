"""The person who moves the opponent's models: he does what its card says, and tells it the truth when it asks."""

import math
import time
from collections import Counter

from msgspec.structs import replace

from arena.ground import TOUCH
from recordsheet.engine.log.solo_notes import Goal
from recordsheet.solo.steps import Act, Ask, Look, Order, Ready, Refer, Reply, Seen

_MOST_STEPS = 3_000
_MOST_BUTTONS = 6
"""A number with more values than this is typed."""
TAPS_TO_PUT_RIGHT = 2


class Stuck(Exception):
    """The game cannot go on."""


def taps_for(step, answer):
    """Count one tap for an answer, and more for each detail that was filled in wrongly. A number costs its keys."""
    if not isinstance(answer, Seen):
        return 1
    details = next(each.details for each in step.candidates if each.target == answer.target)
    changed = [(each, answer.details[each.key]) for each in details if each.key in answer.details]
    return 1 + sum(1 + len(str(value)) * (len(each.options) > _MOST_BUTTONS) for each, value in changed)


def unit_of(step):
    action = getattr(step, "action", None)
    return getattr(step, "unit", 0) or (action.parties.actor if action else 0)


class SoloSeat:
    def __init__(self, table, opponent, side):
        self.table, self.opponent, self.side = table, opponent, side
        self.counts, self._decided = Counter(), (None, None)
        self.thinking_times = []

    def decision(self):
        stamp = self.opponent.stamp
        if self._decided[0] != stamp:
            begun = time.process_time()
            self._decided = stamp, self.opponent.decide(self.side)
            self.thinking_times.append(time.process_time() - begun)
        return self._decided[1]

    def play_while(self, is_its_go=lambda step: True, is_wanted=lambda: True):
        """Take its steps until it has none, or wants to move play on. Say whether it took any."""
        steps = self.counts["steps"]
        while is_wanted() and (decision := self.decision()):
            if isinstance(decision.step, Ready) or not is_its_go(decision.step):
                break
            self._take(decision)
            self.table.settle()
        return self.counts["steps"] > steps

    def get_ready(self, action, is_to_come):
        """Let it finish what it has to do, and then say that it is ready."""
        self.play_while(is_wanted=is_to_come)
        if is_to_come() and (decision := self.decision()):
            if decision.step.action == action:
                self._take(decision)
            elif not self.table.plain:  # With nobody else there, the step is taken at the laptop.
                self.table.live.get_ready(action, self.side, self.side)
            self.table.settle()

    def reply(self):
        decision = self.decision()
        if decision is None or not isinstance(decision.step, Reply | Refer):
            raise Stuck("it did not answer a request in mid-action")
        self._take(decision)

    def _take(self, decision):
        table, step, answer = self.table, decision.step, None
        self.counts["steps"] += 1
        if self.counts["steps"] > _MOST_STEPS:
            raise Stuck(f"it goes round in circles, at {step}")
        match step:
            case Order():
                table.obey(self._charging(step))
                answer = step.then and self._look(step.then)
                if step.then:  # With no target, the tap is the one that any order needs.
                    self.counts.update(
                        {"questions": 1, "taps": taps_for(step.then, answer)} if answer else {"folded": 1}
                    )
            case Look():
                answer = self._look(step)
            case Ask():
                answer = table.answer(step)
            case Refer():
                answer = table.judge(step.request)
        if isinstance(step, Look | Ask | Refer):
            self.counts.update(questions=1, taps=taps_for(step, answer))
        if table.watcher:
            table.watcher.step(table, self.side, step, answer)
        if isinstance(step, Act) and step.action:
            self._act(decision)
        else:
            arrived = isinstance(step, Order) and step.asks_arrival and self._has_arrived(step)
            if isinstance(step, Order) and step.asks_arrival:
                self.counts["taps" if arrived else "folded"] += 1
            self.opponent.take(decision, answer, arrived=arrived)

    def _has_arrived(self, order):
        place = self.table.place_of(self.table.battle.scenario.objective(order.goal.id))
        return place.contains(self.table.ground.positions[order.unit])

    def _charging(self, order):
        """Send the model into touch, if its order says so and a target is near enough."""
        if not order.charges:
            return order
        ground, inches = self.table.ground, min(self.table.allowance(order), order.inches or math.inf)
        for each in sorted(order.then.candidates, key=lambda each: ground.apart(order.unit, each.target) > TOUCH):
            enemy = ground.positions[each.target]
            if round(math.dist(ground.reached(ground.positions[order.unit], enemy, inches), enemy), 1) <= TOUCH:
                goal = Goal(kind="unit", id=each.target)
                return replace(order, goal=goal, face=goal, stop_at=0, cover=False)
        return order

    def _act(self, decision):
        """It gains nothing by being wrong about the table: the action is put right, or else overruled."""
        step = decision.step
        true = self.table.as_it_is(step.action)
        if true != step.action:
            self.counts.update({"corrected" if true else "overruled": 1, "taps": TAPS_TO_PUT_RIGHT})
            if self.table.watcher:
                self.table.watcher.put_right(true)
        if true is None:
            self.opponent.overrule(decision)
        else:
            self.counts["attacks"] += self.table.is_attack(true)
            self.opponent.take(replace(decision, step=replace(step, action=true)))

    def _look(self, look):
        table = self.table
        unit, at = table.battle.unit(look.unit), table.ground.positions
        candidates = look.candidates
        if look.nearest:
            candidates = sorted(candidates, key=lambda each: math.dist(at[unit.id], at[each.target]))
        for each in candidates:
            target, inches = table.battle.unit(each.target), table.ground.apart(unit.id, each.target)
            if inches <= max(each.bands, default=math.inf) and (look.spotter or table.can_attack(unit, target)):
                truth = table.details(unit, target) if each.details else {}
                return Seen(each.target, inches, self._unusual(each.details, truth))
        return None

    @staticmethod
    def _unusual(details, truth):
        if unknown := [each.key for each in details if each.key not in truth]:
            raise NotImplementedError(f"The table cannot tell {unknown}.")
        return {each.key: truth[each.key] for each in details if truth[each.key] != each.usual}
