"""Plays the built-in scenarios through the live battle: .venv/bin/python tests/simulate.py [GAMES] [SEED] [NAME...]

Both sides follow one plain policy, which docs/simulation.md states. The ground comes from tests/layouts.py.
"""

import math
import sys
from collections import Counter
from pathlib import Path
from random import Random

sys.path.append(str(Path(__file__).parent / "helpers"))

from layouts import LAYOUTS
from reading import worded

from recordsheet.engine.actions.objectives import Arrive, open_objectives
from recordsheet.engine.basic import turns
from recordsheet.engine.dice.requests import Answers
from recordsheet.engine.state.score import winner
from recordsheet.files.battle.keeper import Keeper
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts.opening import identify
from recordsheet.files.scripts.playback import Playback
from recordsheet.files.scripts.script import read_step
from recordsheet.games.shellshock.rules import fire_limits as shellshock_limits
from recordsheet.games.shellshock.rules.aim import Attack
from recordsheet.games.shellshock.rules.initiative import Initiative
from recordsheet.games.shellshock.rules.movement import Move, speed_range
from recordsheet.games.shellshock.rules.turn import EndTurn
from recordsheet.games.ultracombat.rules import aim, spotting
from recordsheet.games.ultracombat.rules import fire_limits as ultracombat_limits
from recordsheet.games.ultracombat.rules.activation import Done, EndPhase, Pick
from recordsheet.games.ultracombat.rules.orders import INCHES_BY_VEHICLE, INCHES_ON_FOOT, Order
from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.under_way import Ticket, name_of

RESOURCES = Path(__file__).parents[1] / "resources"


def path_of(name):
    return next(RESOURCES.glob(f"*/scenarios/{name}.toml"))


def script_of(name):
    return identify(str(path_of(name)), BUILT_IN)


class Unsaved(Keeper):
    """Keeps thousands of simulated games out of the data folder."""

    def save(self):
        return None


class Simulation:
    """One game. The live battle keeps the record, and this keeps what it leaves to the table: where things stand."""

    def __init__(self, script, layout, rng, history=None):
        """A campaign gives its own battle as `history`."""
        history = script.history_from(script.start) if history is None else history
        self.live = LiveBattle(Unsaved(history, script.title), rng)
        self.game, self.layout, self.rng = self.live.game, layout, rng
        self.warnings = []
        self.positions = {unit.id: self._first_position(unit) for unit in self.battle.units.values()}

    def _first_position(self, unit):
        if unit.reserve:
            return self.layout.entries[unit.side]
        zone = self.layout.zones[unit.side]
        return zone.left + self.rng.random() * zone.width, zone.top + self.rng.random() * zone.height

    @property
    def battle(self):
        return self.live.battle

    def in_play(self):
        return self.battle.in_play()

    def play(self, action, **answers):
        """Let the app roll every die, and take the usual answer to any other question."""
        pending = self.live.pending.begin(action, Answers(values=answers))
        self.live.pending.roll_all(pending)
        while self.live.under_way.get(pending):
            draft = self.live.pending.draft(pending)
            assert self.live.pending.roll(Ticket(pending, name_of(draft.request, draft.answers)))
        self.warnings += worded(self.live.history[len(self.live.history) - 1]).warnings

    def play_out(self):
        while not self.battle.is_over:
            turn = self.game.moment(self.battle).number
            due = tuple(unit.id for unit in self.battle.units.values() if unit.reserve and unit.arrives <= turn)
            if due:
                self.play(Arrive(units=due))
            self.play_turn()
            if not self.battle.is_over:
                self.play(self.end_of_turn, **self._who_holds(turn))
        return self

    def _who_holds(self, turn):
        answers = {}
        for objective in open_objectives(self.battle, turn):
            area = self.layout.area(self.layout.places[objective.name])
            holding = [unit for unit in self.in_play() if self.can_hold(unit)]
            sides = {unit.side for unit in holding if area.contains(self.positions[unit.id])}
            if len(sides) == 1 and objective.side in {"", *sides}:
                # The question knows a side by its first unit.
                answers[f"holds:{objective.id}"] = next(u.id for u in self.battle.units.values() if u.side in sides)
        return answers

    def apart(self, unit, other):
        return math.dist(self.positions[unit.id], self.positions[other.id])

    def enemies(self, unit):
        """List them with the nearest first."""
        enemies = [other for other in self.in_play() if other.side != unit.side and self.is_target(other)]
        return sorted(enemies, key=lambda other: self.apart(unit, other))

    def in_sight(self, unit):
        return [enemy for enemy in self.enemies(unit) if self._can_see(unit, enemy)]

    def _can_see(self, unit, other):
        start, end = self.positions[unit.id], self.positions[other.id]
        between = [area for area in self.layout.screens() if not (area.contains(start) or area.contains(end))]
        line = [towards(start, end, inches) for inches in range(math.ceil(math.dist(start, end)))]
        return not any(area.contains(point) for area in between for point in line)

    def goal(self, unit):
        if unit.name in self.layout.orders:
            return self.layout.area(self.layout.orders[unit.name]).centre
        return self.positions[next(iter(self.enemies(unit)), unit).id]

    def to_go(self, unit):
        """Give the inches to its goal, or 0 once it is on the ground that it was sent to."""
        place, position = self.layout.orders.get(unit.name), self.positions[unit.id]
        return 0 if place and self.layout.area(place).contains(position) else math.dist(position, self.goal(unit))

    def advance(self, unit, inches):
        self.positions[unit.id] = towards(self.positions[unit.id], self.goal(unit), inches)


def towards(start, end, inches):
    share = min(1, inches / math.dist(start, end)) if start != end else 0
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


class Shellshock(Simulation):
    end_of_turn = EndTurn()

    def is_target(self, unit):
        return not unit.damage.destroyed

    def can_hold(self, unit):
        return not unit.damage.destroyed

    def play_turn(self):
        self.play(Initiative())
        for unit in self.battle.to_move():
            slowest, fastest = speed_range(unit)
            speed = max(slowest, min(fastest, math.ceil(self.to_go(unit))))
            self.play(Move(unit=unit.id, speed=speed))
            self.advance(unit, speed)
        for unit in self.battle.in_play():
            for seat in unit.seats_to_fire():
                self._fire(self.battle.unit(unit.id), seat)

    def _fire(self, unit, seat):
        for target in self.in_sight(unit)[:1]:
            inches = round(self.apart(unit, target))
            weapons = shellshock_limits.usual_weapons(unit, seat, self.battle.house_rules, inches)
            out_of_reach = inches > shellshock_limits.MELEE_REACH and any(
                unit.barrel(w.barrel).weapon.kind == "melee" for w in weapons
            )
            if weapons and not out_of_reach:
                facing = self._facing(target, unit)
                self.play(
                    Attack(unit=unit.id, seat=seat, target=target.id, facing=facing, range=inches, weapons=weapons)
                )

    def _facing(self, target, firer):
        """A unit keeps its front to its nearest enemy, so only a second enemy can find its side or rear."""
        faced = next(iter(self.enemies(target)), firer)
        angle = (self._bearing(target, firer) - self._bearing(target, faced)) % 360
        return ("front", "right", "rear", "left")[round(angle / 90) % 4]

    def _bearing(self, unit, other):
        (x, y), (other_x, other_y) = self.positions[unit.id], self.positions[other.id]
        return math.degrees(math.atan2(other_y - y, other_x - x))


class Ultracombat(Simulation):
    end_of_turn = EndPhase()

    def __init__(self, script, layout, rng, history=None):
        super().__init__(script, layout, rng, history)
        self._carry_passengers()

    def is_target(self, element):
        return element.aboard is None

    def can_hold(self, element):
        return element.vehicle is None and element.aboard is None and element.condition.status != "pinned"

    def play_turn(self):
        while waiting := self.battle.to_activate():
            self.rng.shuffle(waiting)
            self.play(Pick(units=tuple({element.side: element.id for element in waiting}.values())))
            while self.battle.active:
                for element in sorted(self.battle.acting(), key=lambda element: element.vehicle is None):
                    for step in (self._get_out, self._move, self._spot, self._fire, self._take_cover):
                        now = self.battle.unit(element.id)
                        if now.in_play and now.condition.status != "pinned":
                            step(now)
                self.play(Done())

    def _carry_passengers(self):
        for element in self.battle.units.values():
            if element.aboard is not None:
                self.positions[element.id] = self.positions[element.aboard]

    def _get_out(self, element):
        if element.aboard is not None and element.ap_left:
            self.play(Order(unit=element.id, order="disembark"))

    def _move(self, element):
        is_stuck = element.condition.status == "hesitant" or element.condition.vehicle == "mobility kill"
        pace = INCHES_BY_VEHICLE if element.vehicle else INCHES_ON_FOOT
        ap = min(element.ap_left, 1 if self._target(element) else math.inf, math.ceil(self.to_go(element) / pace))
        if ap and not is_stuck:
            self.play(Order(unit=element.id, order="move", ap=ap))
            self.advance(element, ap * pace)
            self._carry_passengers()

    def _target(self, element):
        """Choose the nearest enemy in sight, but a vehicle first if it has a weapon for one, and never otherwise."""
        if element.aboard is not None:
            return None
        seen = self.in_sight(element)
        pierces = any(b.weapon.penetration is not None and not element.condition.has_lost(b) for b in element.barrels())
        vehicles = [enemy for enemy in seen if enemy.vehicle and pierces]
        return next(iter(vehicles + [enemy for enemy in seen if not enemy.vehicle]), None)

    def _is_in_cover(self, element):
        return any(area.contains(self.positions[element.id]) for area in self.layout.screens())

    def _spot(self, element):
        target = self._target(element)
        while target and element.ap_left and target.id not in element.spotted:
            modifiers = spotting.known_modifiers(self.battle, element, target)
            modifiers += ("concealed",) if self._is_in_cover(target) else ()
            self.play(spotting.Spot(unit=element.id, target=target.id, modifiers=modifiers))
            element = self.battle.unit(element.id)

    def _fire(self, element):
        target, rules = self._target(element), self.battle.house_rules
        if target is None or target.id not in element.spotted:
            return
        weapons = ultracombat_limits.usual_weapons(element, target, rules)
        modifiers = aim.known_modifiers(target) + (("cover",) if self._is_in_cover(target) else ())
        volley = aim.Attack(unit=element.id, target=target.id, weapons=weapons, modifiers=modifiers)
        spare_ap = element.ap_left - aim.cost(volley, element, rules)
        if weapons and spare_ap >= 0:
            self.play(volley.but(aim=spare_ap))

    def _take_cover(self, element):
        if element.ap_left and self.can_hold(element) and not element.gone_to_ground and not self.to_go(element):
            self.play(Order(unit=element.id, order="go to ground"))


class Written(Simulation):
    """A game from a file. Its units act in a random order, and each moves and then attacks the nearest enemy."""

    end_of_turn = turns.EndTurn()

    def __init__(self, script, layout, rng, history=None):
        super().__init__(script, layout, rng, history)
        self.playback = Playback(script)

    def is_target(self, unit):
        return not unit.is_out

    can_hold = is_target

    def in_play(self):
        return [unit for unit in self.battle.units.values() if not (unit.is_out or unit.reserve)]

    def figures(self, unit):
        return self.playback.script.files.unit_json(self.battle.unit(unit.id))

    def do(self, action, unit, target=None, **asked):
        step = {"do": action, "unit": unit.name, **({"target": target.name} if target else {}), **asked}
        self.play(self.playback.plan(read_step(self.playback.script.files, step), self.battle)[0])

    def play_turn(self):
        units = self.in_play()
        self.rng.shuffle(units)
        for unit in units:
            self.advance(unit, min(self.pace(self.figures(unit)), max(0, self.to_go(unit) - 1)))
        for unit in units:
            if not self.battle.is_over and self.battle.can_act(self.battle.unit(unit.id)):
                for target in self.in_sight(unit)[:1]:
                    self.attack(unit, self.figures(unit), target, round(self.apart(unit, target)))

    def pace(self, own):
        return own["move"]

    def in_cover(self, unit):
        return any(area.contains(self.positions[unit.id]) for area in self.layout.screens())


class CloudFleets(Written):
    def pace(self, own):
        return own["speed"]

    def attack(self, unit, own, target, inches):
        if any(inches <= gun["reach"] and not gun["lost"] for gun in own["guns"].values()):
            raking = self.rng.random() < own["helm"] / 10
            self.do("fire", unit, target, range=inches, raking=raking, in_cloud=self.in_cover(target))


class BarrowRaiders(Written):
    def attack(self, unit, own, target, inches):
        if own["shaken"]:
            self.do("rally", unit)
        elif inches <= 3:
            self.do("fight", unit, target, cover=self.in_cover(target))
        elif inches <= own["reach"]:
            self.do("shoot", unit, target, range=inches, moved=self.to_go(unit) > 0, cover=self.in_cover(target))


class Marshals(Written):
    def pace(self, own):
        return 0 if own["disordered"] or (own["arm"] == "guns" and self.battle.turn > 2) else own["move"]

    def attack(self, unit, own, target, inches):
        if own["disordered"]:
            self.do("rest", unit)
        elif own["arm"] == "guns" and inches <= 18:
            self.do("bombard", unit, target, range=inches)
        elif inches <= 2:
            self.do("attack", unit, target, ground="town" if self.in_cover(target) else "open")


class FurnaceGiants(Written):
    def attack(self, unit, own, target, inches):
        for name, weapon in own["weapons"].items():
            is_safe = self.figures(unit)["heat"] + weapon["heat"] <= own["vents"] + 3
            if is_safe and not weapon["lost"] and inches <= weapon["reach"] and self.figures(target)["in_play"]:
                facing = "behind" if self.rng.random() < own["move"] / 40 else "front"
                self.do("fire", unit, target, weapon=name, range=inches, facing=facing, cover=self.in_cover(target))


SIMULATIONS = {
    "Shellshock": Shellshock,
    "Ultracombat": Ultracombat,
    "Cloud Fleets": CloudFleets,
    "Barrow Raiders": BarrowRaiders,
    "Marshals": Marshals,
    "Furnace Giants": FurnaceGiants,
}


def simulate(name, games, seed):
    script, rng = script_of(name), Random(seed)
    return [SIMULATIONS[script.files.game.title](script, LAYOUTS[name], rng).play_out() for _ in range(games)]


def main(games="200", seed="0", *names):
    for name in names or LAYOUTS:
        battles = [game.battle for game in simulate(name, int(games), int(seed))]
        wins = Counter(winner(battle) or "draw" for battle in battles)
        shares = ", ".join(f"{side} {wins[side] / len(battles):.1%}" for side in [*battles[0].sides(), "draw"])
        went_the_distance = sum(battle.out_of_time for battle in battles) / len(battles)
        print(f"{name}: {shares}. {went_the_distance:.1%} reached the turn limit.", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
