"""Prints one game: the opponent's cards with their answers, the log, and where the models stand."""

from reading import worded

from recordsheet.solo.steps import Act, Ask, Look, Order, Refer
from recordsheet.text.messages import Narrator

_OF_AN_ORDER = ("away", "inches", "at_least", "flank", "stop_at", "keeps_off", "needs_sight", "cover", "hides")


class Commentary:
    def __init__(self):
        self._turn = 0

    def _begin_turn(self, table):
        if table.turn != self._turn:
            self._turn = table.turn
            on_table = (unit for unit in table.battle.units.values() if not unit.is_away)
            print(f"\nTURN {table.turn}: " + "; ".join(self._standing(table, unit.id) for unit in on_table))

    @staticmethod
    def _standing(table, key):
        unit, (x, y) = table.battle.unit(key), table.ground.positions[key]
        return f"{unit.name} [{unit.side}] at {x:.0f},{y:.0f}{' in cover' * table.ground.in_cover(key)}"

    def entry(self, table, entry):
        words = worded(entry)
        print(f"{entry.by}: {words.text}", *(f"WARNING: {each}" for each in words.warnings))
        self._begin_turn(table)

    def step(self, table, side, step, answer):
        self._begin_turn(table)
        if card := self._card(table, step, answer):
            print(f"  > {card}")

    def put_right(self, action):
        print(f"  ! CORRECTED to {action.asked if hasattr(action, 'asked') else action}" if action else "  ! OVERRULED")

    def _card(self, table, step, answer):
        battle, words = table.battle, Narrator().words

        def named(goal):
            if goal and goal.id:
                return battle.unit(goal.id).name if goal.kind == "unit" else battle.scenario.objective(goal.id).name
            return goal and goal.kind

        match step:
            case Order():
                terms = ", ".join(f"{key} {value}" for key in _OF_AN_ORDER if (value := getattr(step, key)))
                look = f" {self._card(table, step.then, answer)}" if step.then else ""
                order = f"to {named(step.goal)}, {terms}, facing {named(step.face)}"
                return f"ORDER {order}. {words(step.why)} Now {self._standing(table, step.unit)}.{look}"
            case Look():
                asked = ", ".join(f"{battle.unit(each.target).name} {each.bands}" for each in step.candidates)
                seen = answer and f"{battle.unit(answer.target).name} at {answer.inches} {answer.details}"
                return f"LOOK from {battle.unit(step.unit).name} for {asked}: {seen}"
            case Ask():
                return f"ASK {words(step.text)} {answer}"
            case Refer():
                return f"ASK {words(step.request.title)} {answer}"
            case Act():
                return f"ACT {words(step.why)}"
        return None
