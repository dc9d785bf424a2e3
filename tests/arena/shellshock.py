"""Shellshock on the table. A unit goes straight for its turn number, and may then turn by any angle."""

import math

from arena.ground import TOUCH
from arena.solo_seat import Stuck
from arena.table import Table
from recordsheet.games.shellshock.rules import fire_limits
from recordsheet.games.shellshock.rules.aim import INCHES_PER_POINT, Attack, WeaponChoice, aim
from recordsheet.games.shellshock.rules.initiative import Initiative
from recordsheet.games.shellshock.rules.movement import Move, slip_dice, speed_range
from recordsheet.games.shellshock.rules.turn import EndTurn, GoToPhase, Surrender
from recordsheet.solo.steps import Order
from recordsheet.text.messages import say

LOCKED_TURRET = "turret is locked"
"""The rules give this reminder on every shot of such a unit, even one that is straight ahead."""


class Shellshock(Table):
    def is_target(self, unit):
        return unit.in_play and not unit.damage.destroyed

    def can_attack(self, unit, target):
        bears = not unit.losses_in_effect("turret") or self.ground.facing(unit.id, target.id) == "front"
        return bears and self.ground.sees(unit.id, target.id)

    def details(self, unit, target):
        return {"facing": self.ground.facing(target.id, unit.id)}

    def as_it_is(self, action):
        if not isinstance(action, Attack):
            return None if isinstance(action, Move) and (action.speed or action.turns_after) else action
        unit, target = self.battle.unit(action.unit), self.battle.unit(action.target)
        looker = self.battle.unit(action.spotter or action.unit)
        true = action.but(range=self.ground.apart(unit.id, target.id), **self.details(unit, target))
        is_seen = self.ground.sees(looker.id, target.id) if action.spotter else self.can_attack(unit, target)
        if not is_seen or self._objections(true) > self._objections(action):
            return None
        is_no_nearer = action.range // INCHES_PER_POINT >= true.range // INCHES_PER_POINT
        return true.but(range=action.range) if is_no_nearer else true

    def _objections(self, attack):
        return len(list(fire_limits.warnings(attack, aim(attack, self.battle), self.battle)))

    def allowance(self, order):
        return order.action.speed if order.action else 0

    def move(self, order, goal, area=None):
        """Only a turn that the move records is made."""
        turns = order.action.turns_after if order.action else ()
        if turns and goal is not None and order.straight_first < turns[0]:
            raise Stuck(f"its order turns sooner than its recorded move does: {order}")
        self._turns_left = len(turns) - (goal is not None)
        heading = self.ground.headings[order.unit]
        moved = super().move(order, goal if turns else None, area)
        if turns and goal is not None and self.ground.headings[order.unit] == heading and not order.away:
            self.ground.face(order.unit, goal)
        return moved

    def turn_to(self, order, point):
        if self._turns_left > 0:
            super().turn_to(order, point)

    def play_turn(self):
        for seat in self.solo.values():
            seat.play_while(is_wanted=lambda: not self.battle.has_chits)
        self._accept_surrender()
        if not (self.battle.has_chits or self.battle.is_over) and self.battle.in_play():
            self.play(next(iter(self.plain or self.solo)), Initiative())
        while not self.battle.is_over and (waiting := self.battle.to_move()):
            self._have_moved(waiting[0])
        if self.battle.phase != "combat":
            self.together(GoToPhase(phase="combat"))
        for side in self.roll_off():
            if side in self.solo:
                self.solo[side].play_while()
            for unit in self.units(side) if side in self.plain and not self.battle.is_over else ():
                for seat in sorted(unit.seats_to_fire(), key=lambda seat, unit=unit: -unit.crewman(seat).gunnery):
                    self._fire(self.battle.unit(unit.id), seat)
            self._accept_surrender()
        self.together(EndTurn())

    def units(self, side):
        """A wreck fires back until the turn ends."""
        return [unit for unit in self.battle.in_play() if unit.side == side]

    def follow(self, action, entry):
        if isinstance(action, Surrender):
            self._accept_surrender()

    def _accept_surrender(self):
        if side := self.battle.surrendering:
            self.play(next(other for other in self.sides if other != side), Surrender(side=side, answer="accepted"))

    def _have_moved(self, unit):
        def is_to_move():
            return not (self.battle.is_over or self.battle.unit(unit.id).activity.moved)

        if unit.side in self.plain:
            self._drive(unit)
        else:
            self.solo[unit.side].play_while(is_wanted=is_to_move)
        if is_to_move():
            raise Stuck(f"it did not move {unit.name}")

    # The plain players

    def _drive(self, unit):
        """Take a speed at which it can still turn, and stop in time. Neither plain player risks a slip."""
        player = self.plain[unit.side]
        goal, short_by = player.course(unit)
        to_go = math.ceil(math.dist(self.ground.positions[unit.id], goal) - short_by)
        slowest, fastest = speed_range(unit)

        def straight(speed):
            return slip_dice(unit.straight, unit.turn_number(speed) or 0)

        speeds = range(fastest, slowest - 1, -1)
        speeds = [each for each in speeds if each + max(0, each - unit.design.acceleration) <= to_go] or [slowest]
        speed = player.one_of([each for each in speeds if straight(each) < each] or speeds)
        first = min(speed, straight(speed))
        turns = [first] if straight(speed) <= speed and not unit.immobile else []
        turns += [speed - first] if turns and speed and speed - first >= (unit.turn_number(speed) or 0) else []
        move = Move(unit=unit.id, speed=speed, turns_after=tuple(turns))
        order = Order(
            unit=unit.id,
            goal=None,
            at_least=max(slowest, first),
            straight_first=first,
            stop_at=short_by,
            action=move,
            why=say(""),
        )
        self.move(order, goal if speed else None)
        self.watch(order, unit)
        self.play(unit.side, move)

    def _fire(self, unit, seat):
        player = self.plain[unit.side]
        shots = [(target, weapons) for target in self.targets(unit) if (weapons := self._weapons(unit, seat, target))]
        if shots:
            target, weapons = player.one_of(shots)
            inches, chosen = self.ground.apart(unit.id, target.id), tuple(player.some_of(weapons))
            facts = self.details(unit, target)
            self.play(
                unit.side, Attack(unit=unit.id, seat=seat, target=target.id, range=inches, weapons=chosen, **facts)
            )

    def _weapons(self, unit, seat, target):
        """List all that this crewman may fire together, missiles and pods among them."""
        inches = self.ground.apart(unit.id, target.id)
        ready = [
            barrel
            for barrel in unit.barrels()
            if not unit.unfit(barrel)
            and unit.may_fire(seat, barrel.weapon)
            and unit.has_ammo(barrel.weapon, counted=False)
            and (inches >= fire_limits.LEAST_INDIRECT_RANGE or barrel.weapon.usual_class != "indirect")
            and (inches <= TOUCH or barrel.weapon.kind != "melee")
        ]
        while fire_limits.too_many_launchers([barrel.weapon.kind for barrel in ready]):
            ready.remove(next(barrel for barrel in ready if barrel.weapon.kind == "grenade launcher"))
        return [WeaponChoice(barrel=barrel.key) for barrel in ready]
