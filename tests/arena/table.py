"""One game between two players. A subclass adds a game's order of play, and what its table allows."""

import math
from random import Random

from layouts import LAYOUTS
from msgspec.structs import replace
from reading import worded
from simulate import Unsaved

from arena import moving
from arena.forces import mirrored
from arena.ground import TOUCH, Ground, nearest_in
from arena.players import Charger, Dicer
from arena.solo_seat import SoloSeat, Stuck
from recordsheet.engine.actions.objectives import NOBODY, Arrive
from recordsheet.engine.dice.requests import Roll
from recordsheet.play.session import owners
from recordsheet.play.session.live import LiveBattle
from recordsheet.solo.opponent import Opponent
from recordsheet.solo.tempers import TEMPERS

PLAIN_PLAYERS = {"random": Dicer, "charger": Charger}
PLAYERS = (*TEMPERS, *PLAIN_PLAYERS)


class Table:
    slowing = ()

    def __init__(self, scenario, force, players, seed, *, sizes=None, watcher=None):
        """`players` names one of PLAYERS for each side. A `watcher` is shown the game as it goes."""
        script, start = mirrored(scenario, force, sizes)
        self.sides, self.watcher = dict(zip(start.sides(), players, strict=True)), watcher
        for side, player in self.sides.items():
            start = start.but(scenario=start.scenario.with_solo(side, player if player in TEMPERS else ""))
        self.rng = Random(f"table {seed}")
        self.live = LiveBattle(Unsaved(script.history_from(start), script.title), Random(f"dice {seed}"))
        self.ground = Ground(LAYOUTS[scenario], self.slowing)
        for unit in start.units.values():
            self.ground.set_down(unit.id, unit.side, self.rng)
        opponent = Opponent(self.live, seed)
        self.solo = {side: SoloSeat(self, opponent, side) for side, player in self.sides.items() if player in TEMPERS}
        self.plain = {side: PLAIN_PLAYERS[name](self) for side, name in self.sides.items() if side not in self.solo}
        self.warnings = []
        """Each warning in the log, with the name under which its entry was made."""
        self._read = 0

    @property
    def battle(self):
        return self.live.battle

    @property
    def turn(self):
        return self.live.game.moment(self.battle).number

    # What each game gives

    def play_turn(self):
        raise NotImplementedError

    def allowance(self, order):
        """Give the most inches that the rules let this order's unit move."""
        raise NotImplementedError

    def can_attack(self, unit, target):
        return self.ground.sees(unit.id, target.id)

    def details(self, unit, target):
        """Give the truth about a shot, by the keys that the opponent asks under."""
        raise NotImplementedError

    def as_it_is(self, action):
        """Give an action of the opponent's with the table's true facts in it, or None if the table forbids it."""
        raise NotImplementedError

    def is_attack(self, action):
        return isinstance(action, self.live.game.attack)

    def is_target(self, unit):
        return not (unit.is_away or self.battle.has_surrendered(unit))

    def can_hold(self, unit):
        return self.is_target(unit)

    def follow(self, action, entry):
        """Do on the table whatever an entry calls for."""

    # Looking at the table

    def units(self, side):
        return [unit for unit in self.battle.units.values() if unit.side == side and not unit.is_away]

    def enemies(self, unit):
        """List them with the nearest first."""
        at = self.ground.positions
        enemies = [other for other in self.battle.units.values() if other.side != unit.side and self.is_target(other)]
        return sorted(enemies, key=lambda other: math.dist(at[unit.id], at[other.id]))

    def targets(self, unit):
        return [enemy for enemy in self.enemies(unit) if self.can_attack(unit, enemy)]

    def to_nearest_enemy(self, unit):
        return min((self.ground.apart(unit.id, enemy.id) for enemy in self.enemies(unit)), default=math.inf)

    def place_of(self, objective):
        layout = self.ground.layout
        return layout.area(layout.places[objective.name])

    def places_for(self, side):
        goals = self.battle.scenario.objectives
        return [self.place_of(goal) for goal in goals if goal.destroy is None and goal.side in {"", side}]

    def locate(self, unit, goal):
        """Give the point that a goal stands for, and the unit or the place that it is, if it is either."""
        at, other = self.ground.positions, None
        if goal.kind == "objective":
            objective = self.battle.scenario.objective(goal.id)
            if objective.destroy is None:
                return nearest_in(self.place_of(objective), at[unit.id]), None, self.place_of(objective)
            other = objective.destroy
        elif goal.kind in {"unit", "nearest enemy"}:
            other = goal.id or next(iter(self.enemies(unit)), unit).id
        else:
            return self.ground.edge(unit.id, unit.side, own=goal.kind == "own edge"), None, None
        return at[other], other, None

    def answer(self, ask):
        """Say how far a unit is from something, or whether it is within so many inches of it."""
        unit = self.battle.unit(ask.unit)
        if ask.about is None or not all(isinstance(key, int) for key in ask.options):
            raise NotImplementedError(f"The table has no answer to the topic {ask.topic!r}.")
        point, other, _ = self.locate(unit, ask.about)
        inches = self.ground.apart(unit.id, other) if other else math.dist(self.ground.positions[unit.id], point)
        if all(isinstance(key, bool) for key in ask.options):
            return inches <= (ask.inches or (TOUCH if other else 0))
        return min((key for key in ask.options if key >= inches), default=max(ask.options))

    def judge(self, choice):
        """Answer a choice in mid-action that takes a look at the table."""
        purpose, _, key = choice.key.partition(":")
        if purpose != "holds":
            return choice.default
        area = self.place_of(self.battle.scenario.objective(int(key)))
        there = (unit for unit in self.battle.units.values() if area.contains(self.ground.positions[unit.id]))
        sides = {unit.side for unit in there if self.can_hold(unit)}
        # The question knows a side by its first unit.
        return next((key for key in choice.options if key != NOBODY and {self.battle.unit(key).side} == sides), NOBODY)

    # Moving

    def obey(self, order):
        """Carry out an order of the opponent's."""
        unit = self.battle.unit(order.unit)
        goal, other, area = self.locate(unit, order.goal) if order.goal else (None, None, None)
        if other and order.flank:
            goal, order = moving.flank_of(self.ground, order, other), replace(order, stop_at=0, needs_sight=False)
        elif other and not order.away:
            order = replace(order, stop_at=max(order.stop_at, TOUCH))
        self.move(order, goal, area)
        if order.face:
            self.turn_to(order, self.locate(unit, order.face)[0])
        for key in order.along:
            self.move(replace(order, unit=key), goal, area)

    def move(self, order, goal, area=None):
        inches = min(self.allowance(order), math.inf if order.inches is None else order.inches)
        watchers = [enemy.id for enemy in self.enemies(self.battle.unit(order.unit))] if order.hides else ()
        return moving.walk(self.ground, order, goal, inches, area, watchers)

    def turn_to(self, order, point):
        moving.turn(self.ground, order, point)

    def watch(self, order, unit):
        """Turn a plain player's unit to the enemy that he chooses."""
        if enemy := self.plain[unit.side].watched(unit):
            self.turn_to(order, self.ground.positions[enemy.id])

    # Playing

    def play_turns(self, count):
        for _ in range(count):
            if not self.battle.is_over:
                self._bring_on_reserves()
                self.play_turn()

    def play_out(self):
        self.play_turns(self.battle.scenario.turns)
        if not self.battle.is_over:
            raise Stuck("the game went past its last turn")
        return self

    def _bring_on_reserves(self):
        for side in self.sides:

            def due(side=side):
                own = (unit for unit in self.battle.units.values() if unit.side == side)
                return tuple(unit.id for unit in own if unit.is_to_come and unit.arrives <= self.turn)

            if side in self.solo:
                self.solo[side].play_while(lambda step: isinstance(getattr(step, "action", None), Arrive), due)
            elif due():
                self.play(side, Arrive(units=due()))

    def roll_off(self):
        return self.rng.sample(list(self.sides), len(self.sides))

    def play(self, side, action):
        """Play a plain player's action as his phone would."""
        self.live.pending.declare(action, side, tuple(self.plain))
        self.settle()

    def together(self, action):
        """Take a step for which every side must be ready."""
        entries = len(self.live.history)

        def is_to_come():
            played = (self.live.history[place].action for place in range(entries, len(self.live.history)))
            return not self.battle.is_over and all(self.live.game.action(each) != action for each in played)

        for side in self.plain:
            if is_to_come():
                self.live.get_ready(action, side, side)
                self.settle()
        for seat in [*self.solo.values()] * 2:
            seat.get_ready(action, is_to_come)
        if is_to_come():
            raise Stuck(f"it was never ready for {action}")

    def settle(self):
        """Give every die and choice that is waited for, each by the side whose it is."""
        live = self.live
        while pending := next((each for each in live.history.bookmark.pending if not live.pending.awaited(each)), None):
            draft = live.under_way.draft(pending)
            side = next(iter(owners.answerers(draft)), "")
            if side in self.solo:
                self.solo[side].reply()
            else:
                live.pending.give(pending.id, self._answers(draft, side), side or pending.by)
        self.read_log()

    def _answers(self, draft, side):
        request, answers = draft.request, draft.answers
        if isinstance(request, Roll):
            own = [die for die in request.missing(answers) if owners.owner_of(die, draft) in {"", side}]
            return answers.given({die.key: die.throw(self.live.rng) for die in own}, rolled=True)
        is_judged = request.manner == "judged" or not side
        return answers.given({request.key: self.judge(request) if is_judged else self.plain[side].answer(request)})

    def read_log(self):
        history = self.live.history
        while self._read < len(history):
            entry, self._read = history[self._read], self._read + 1
            self.follow(self.live.game.action(entry.action), entry)
            self.warnings += [(entry.by, warning) for warning in worded(entry).warnings] if entry.warnings else []
            if self.watcher:
                self.watcher.entry(self, entry)
