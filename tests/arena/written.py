"""What the game files share on the table: their units take turns, and no move is recorded."""

from msgspec.structs import replace

from arena.solo_seat import unit_of
from arena.table import Table
from recordsheet.engine.basic.turns import EndTurn
from recordsheet.games.written.rules.battle import GoToPhase
from recordsheet.games.written.rules.language.definition import PickRows
from recordsheet.games.written.rules.unit import from_store
from recordsheet.solo.steps import Act, Order
from recordsheet.text.messages import say


def figure(unit, key):
    return unit.sheet.value(key)


class Written(Table):
    pace = "move"

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.actions = {action.definition.key: action for action in self.live.game.own_actions}
        self.gone, self.finished = {}, set()
        """In this turn: the inches that each unit has moved, and the units whose go is over."""

    # What each game gives

    def phases(self):
        raise NotImplementedError

    def facts(self, key, unit, target):
        """Give what the action with this key asks about the table, or None if the table forbids it."""
        raise NotImplementedError

    # The truth

    def units(self, side):
        own = (unit for unit in self.battle.units.values() if unit.side == side)
        return [] if self.battle.is_over else [unit for unit in own if self.battle.can_act(unit)]

    def is_attack(self, action):
        return type(action) in self.actions.values() and action.definition.target == "enemy"

    def _possible(self, unit, target):
        aim = "friend" if target.side == unit.side else "enemy"
        keys = [key for key, action in self.actions.items() if action.definition.target == aim]
        return [facts for key in keys if (facts := self.legal(key, unit, target)) is not None]

    def legal(self, key, unit, target=None):
        return None if unit.id in self.finished else self.facts(key, unit, target)

    def can_attack(self, unit, target):
        return bool(self._possible(unit, target))

    def details(self, unit, target):
        """Every weapon bears."""
        truth = {}
        for action in self.actions.values():
            for key, ask in action.definition.ask.items():
                if isinstance(ask, PickRows):
                    truth |= {f"{key}: {row.name}": True for row in unit.rows if row.of == ask.list}
                elif action.definition.target:
                    truth[key] = ask.default
        for facts in self._possible(unit, target):
            truth |= facts
        return truth

    def as_it_is(self, action):
        """It may take a range to be longer than it is, and itself to have moved when it had no need to."""
        if type(action) not in self.actions.values():
            return action
        rule, target = action.definition, self.battle.units.get(action.parties.target)
        facts = self.legal(rule.key, self.battle.unit(action.unit), target)
        if facts is None:
            return None
        wrong = {}
        for key, true in facts.items():
            told = from_store(rule.ask[key], action.asked.get(key))
            if told < true if key in {"range", "moved"} else told != true:
                wrong[key] = true
        put_right = action.but(asked=action.asked | wrong)
        return None if wrong and self._is_warned_of(put_right) else put_right

    def _is_warned_of(self, action):
        return bool(self.live.attempt(action, "").warnings)

    def allowance(self, order):
        return figure(self.battle.unit(order.unit), self.pace) if self.may_move(order.unit) else 0

    def may_move(self, key):
        return key not in self.gone and key not in self.finished and self.battle.place_of(self.battle.phase) == 0

    def move(self, order, goal, area=None):
        inches = super().move(order, goal, area)
        self.gone.setdefault(order.unit, inches)
        return inches

    def has_moved(self, unit):
        return self.gone.get(unit.id, 0) > 0.01

    # The order of play

    def play_turn(self):
        self.gone, self.finished = {}, set()
        self.phases()
        self.together(EndTurn())

    def go_to(self, phase):
        self.together(GoToPhase(phase=phase))

    def by_turns(self, sides, go, *, ends_its_turn=False, one_action=False):
        """The sides take turns, with one unit at a time. `go` plays a plain unit, and says if it goes again."""
        waiting = {side: [unit.id for unit in player.in_order(self.units(side))] for side, player in self.plain.items()}

        def take_a_go(side):
            if side in self.solo:
                return self._solo_go(self.solo[side], one_action)
            able = {unit.id for unit in self.units(side)}
            while waiting[side]:
                if (key := waiting[side].pop(0)) in able:
                    if go(self.battle.unit(key), self.plain[side]):
                        waiting[side].insert(0, key)
                    return key
            return None

        while True:
            acted = False
            for side in sides:
                if key := take_a_go(side):
                    acted = True
                    self.finished |= {key} if ends_its_turn else set()
            if not acted:
                return

    def _solo_go(self, seat, one_action):
        """Take its steps for one unit. Those for a unit that has had its go are refused, and use up no go."""
        steps = []

        def is_this_go(step):
            if unit_of(step) in self.finished:
                return True
            if steps and (unit_of(step) != unit_of(steps[0]) or (one_action and isinstance(steps[-1], Act))):
                return False
            steps.append(step)
            return True

        seat.play_while(is_this_go)
        return (unit_of(steps[0]) or -1) if steps else None

    # The plain players

    def advance(self, unit, player, inches=None, course=None):
        goal, short_by = course or player.course(unit)
        order = Order(unit=unit.id, goal=None, stop_at=short_by, why=say(""))
        most = self.allowance(order) if inches is None else inches
        self.move(replace(order, inches=player.amount(0, most)), goal)
        self.watch(order, unit)

    def shots(self, key, unit, reach):
        """List the enemies that an action can be played at, with the nearest first."""
        near = (enemy for enemy in self.enemies(unit) if self.ground.apart(unit.id, enemy.id) <= reach)
        return [enemy for enemy in near if self.legal(key, unit, enemy) is not None]

    def do(self, key, unit, target=None, **chosen):
        parties = {"unit": unit.id} | ({"target": target.id} if target else {})
        self.play(unit.side, self.actions[key](**parties, asked=self.legal(key, unit, target) | chosen))
