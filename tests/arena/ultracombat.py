"""Ultracombat on the table. A wood, ruin or building conceals and covers whoever is in it."""

import math

from arena.ground import TOUCH
from arena.solo_seat import Stuck
from arena.table import Table
from recordsheet.games.ultracombat.rules import aim, fire_limits, orders, spotting
from recordsheet.games.ultracombat.rules.activation import Done, EndPhase, Pick
from recordsheet.games.ultracombat.rules.morale import SURRENDER_INCHES
from recordsheet.solo.steps import Order
from recordsheet.text.messages import say

CRAWL, THROW = 2, 6
"""The inches of a crawl and of a hand grenade's throw are this table's own."""


class Ultracombat(Table):
    def is_target(self, element):
        return element.in_play and element.aboard is None

    def can_hold(self, element):
        return self.is_target(element) and element.vehicle is None and element.condition.status != "pinned"

    def details(self, element, target):
        return {"cover": self.ground.in_cover(target.id), "view": "level"}

    def judge(self, choice):
        purpose, _, key = choice.key.partition(":")
        if purpose == "enemy_near":
            return int(self.to_nearest_enemy(self.battle.unit(int(key))) <= SURRENDER_INCHES)
        return super().judge(choice)

    def as_it_is(self, action):
        if isinstance(action, orders.Order) and action.order == "embark":
            return action if self.ground.apart(action.unit, action.other) <= CRAWL else None
        if not isinstance(action, aim.Attack | spotting.Spot):
            return action
        element, target = self.battle.unit(action.unit), self.battle.unit(action.target)
        inches = self.ground.apart(element.id, target.id)
        if not self.can_attack(element, target):
            return None
        if isinstance(action, spotting.Spot):
            true = self._spot_modifiers(element, target)
        elif action.melee:
            return action if inches <= TOUCH else None
        elif inches > THROW and any(barrel.weapon.grenade for barrel in aim.fired(action, element)):
            return None
        else:
            true = self._fire_modifiers(target)
        return action if set(action.modifiers) == set(true) else action.but(modifiers=true)

    def _spot_modifiers(self, element, target):
        return spotting.known_modifiers(self.battle, element, target) + ("concealed",) * self.ground.in_cover(target.id)

    def _fire_modifiers(self, target):
        return aim.known_modifiers(target) + ("cover",) * self.ground.in_cover(target.id)

    def allowance(self, order):
        element, action = self.battle.unit(order.unit), order.action
        parts = action.orders if isinstance(action, orders.Orders) else [action]
        moves = [each for each in parts if isinstance(each, orders.Order) and each.order == "move"]
        ap = sum(each.ap for each in moves if element.id in {each.unit, self.battle.unit(each.unit).aboard})
        if element.condition.status == "hesitant":
            return CRAWL * bool(ap)
        return ap * (orders.INCHES_BY_VEHICLE if element.vehicle else orders.INCHES_ON_FOOT)

    def follow(self, action, entry):
        for element in self.battle.units.values():
            if element.aboard is not None:
                self.ground.positions[element.id] = self.ground.positions[element.aboard]

    def play_turn(self):
        while not self.battle.is_over:
            if self.battle.active and not self.live.history.bookmark.pending:
                self._activation()
            elif self.battle.to_activate():
                self._picks()
            else:
                self.together(EndPhase())
                return

    def _picks(self):
        entries, waiting = len(self.live.history), self.battle.to_activate()
        for side, player in self.plain.items():
            if own := [element for element in waiting if element.side == side]:
                self.play(side, Pick(units=(player.in_order(own)[0].id,)))
        for seat in self.solo.values():
            seat.play_while(is_wanted=lambda: len(self.live.history) == entries)
        if len(self.live.history) == entries:
            raise Stuck("it made no pick")

    def _activation(self):
        active = self.battle.active
        side = self.battle.unit(active[0]).side

        def goes_on():
            return self.battle.active == active and not self.live.history.bookmark.pending

        if side in self.solo:
            self.solo[side].play_while(is_wanted=goes_on)
            if goes_on() and self.battle.mid_activation and not self.battle.is_over:
                raise Stuck(f"it did not end the activation of {self.battle.unit(active[0]).name}")
        for element in self.battle.acting() if side in self.plain else ():
            self._act(element.id, self.plain[side])
        if goes_on() and not self.battle.is_over:
            self.play(side, Done())

    # The plain players

    def _act(self, key, player):
        """Move until there is a target, spot it, fire, and move on with what is left."""

        def now():
            return self.battle.unit(key)

        if now().condition.status == "pinned" or self.battle.is_over:
            return
        course = player.course(now())
        for _ in range(player.one_of(range(max(1, now().ap_left)))):
            self._advance(now(), course)
        while not self._harmable(now()) and self._advance(now(), course):
            pass
        if targets := self._harmable(now()):
            target = player.one_of(targets)
            while target.id not in now().spotted and now().ap_left:
                self._spot(now(), target)
            if known := [each for each in targets if each.id in now().spotted]:
                self._fire(now(), target if target in known else player.one_of(known), player)
        while not self.battle.is_over and self._advance(now(), course):
            pass

    def _harmable(self, element):
        pierces = any(b.weapon.penetration is not None and not element.condition.has_lost(b) for b in element.barrels())
        return [enemy for enemy in self.targets(element) if pierces or not enemy.vehicle]

    def _advance(self, element, course):
        goal, short_by = course
        is_there = math.dist(self.ground.positions[element.id], goal) <= short_by + 0.01
        is_stuck = element.vehicle and element.condition.vehicle not in {"ready", "spalling"}
        if is_stuck or not (element.ap_left and element.may_spend_ap) or is_there:
            return False
        move = orders.Order(unit=element.id, order="move")
        self.move(Order(unit=element.id, goal=None, stop_at=short_by, action=move, why=say("")), goal)
        self.play(element.side, move)
        return True

    def _spot(self, element, target):
        modifiers = self._spot_modifiers(element, target)
        self.play(element.side, spotting.Spot(unit=element.id, target=target.id, modifiers=modifiers))

    def _fire(self, element, target, player):
        """AP that it has no need to close with go on its aim."""
        rules = self.battle.house_rules
        weapons = fire_limits.usual_weapons(element, target, rules)
        if not weapons:
            return
        modifiers = self._fire_modifiers(target)
        volley = aim.Attack(
            unit=element.id, target=target.id, weapons=tuple(player.some_of(weapons)), modifiers=modifiers
        )
        spare = element.ap_left - aim.cost(volley, element, rules)
        if spare >= 0:
            is_close = self.ground.apart(element.id, target.id) <= orders.INCHES_ON_FOOT
            self.play(element.side, volley.but(aim=player.amount(0, spare) if is_close else 0))
