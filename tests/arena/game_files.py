"""The four shipped game files, each played as its `about` says."""

import math

from reading import worded

from arena.ground import TOUCH, along, bearing
from arena.written import Written, figure

FALL_BACK = 4


def working(unit, key):
    return [row for row in unit.sheet.rows(key) if not row.is_lost]


def fall_back(ground, unit, enemy):
    here = ground.positions[unit]
    goal = along(here, bearing(ground.positions[enemy], here), FALL_BACK)
    ground.positions[unit] = ground.reached(here, goal, 2 * FALL_BACK)


class CloudFleets(Written):
    pace = "speed"

    def facts(self, key, unit, target):
        if key == "repair":
            return {}
        if not self.ground.sees(unit.id, target.id):
            return None
        raking = self.ground.facing(target.id, unit.id) == "rear"
        inches = self.ground.apart(unit.id, target.id)
        return {"range": inches, "raking": raking, "in_cloud": self.ground.in_cover(target.id)}

    def phases(self):
        sides = self.roll_off()
        self.by_turns(sides[::-1], self.advance)
        self.go_to("Fire")
        self.by_turns(sides, self._fire)
        self.go_to("Repair")
        self.by_turns(sides, self._repair)

    def _fire(self, unit, player):
        guns = working(unit, "guns")
        if targets := self.shots("fire", unit, max((gun.value("reach") for gun in guns), default=-1)):
            target = player.one_of(targets)
            reaching = [gun.row_id for gun in guns if gun.value("reach") >= self.ground.apart(unit.id, target.id)]
            self.do("fire", unit, target, guns=tuple(player.some_of(reaching)))

    def _repair(self, unit, player):
        is_needed = {
            "fires": figure(unit, "fires"),
            "gun": any(gun.is_lost for gun in unit.sheet.rows("guns")),
            "engine": unit.marked.get("engines"),
        }
        if not unit.is_out and (jobs := [job for job, needed in is_needed.items() if needed]):
            self.do("repair", unit, job=player.one_of(jobs))


class FurnaceGiants(Written):
    slowing = ("ruin", "wood")

    def facts(self, key, unit, target):
        if key == "stoke":
            return {}
        if not (self._is_ahead(unit, target) and self.ground.sees(unit.id, target.id)):
            return None
        facing = "front" if self._is_ahead(target, unit) else "behind"
        inches = self.ground.apart(unit.id, target.id)
        return {"range": inches, "facing": facing, "cover": self.ground.in_cover(target.id)}

    def _is_ahead(self, unit, other):
        return abs(self.ground.off_the_bow(unit.id, other.id)) <= 90

    def phases(self):
        sides = self.roll_off()
        self.by_turns(sides[::-1], self._walk)
        self.go_to("Fire")
        self.by_turns(sides, self._fire, one_action=True)

    def _walk(self, unit, player):
        reach = max((weapon.value("reach") for weapon in working(unit, "weapons")), default=0)
        is_far = self.to_nearest_enemy(unit) > reach + figure(unit, "move")
        if player.one_of([is_far, not is_far]):
            self.do("stoke", unit)
        self.advance(self.battle.unit(unit.id), player)

    def _fire(self, unit, player):
        """Fire one weapon, and say whether another could follow."""
        ready = [weapon for weapon in working(unit, "weapons") if not weapon.value("fired")]
        ready.sort(key=lambda weapon: -weapon.value("damage"))
        shots = [(weapon, targets) for weapon in ready if (targets := self.shots("fire", unit, weapon.value("reach")))]
        if shots:
            weapon, targets = player.one_of(shots)
            self.do("fire", unit, player.one_of(targets), weapon=(weapon.row_id,))
        return len(shots) > 1 and player.one_of([True, False])


class BarrowRaiders(Written):
    slowing = ("ruin", "wood")
    RUN = 3
    _was_free = frozenset()
    """The bands that touched no enemy as their last move began."""

    def allowance(self, order):
        """A band may run or charge, unless it has rallied."""
        runs = self.may_move(order.unit) and not self.battle.doings(order.unit).played
        return super().allowance(order) + self.RUN * runs

    def may_move(self, key):
        return super().may_move(key) and self.battle.doings(key).played.keys() <= {"rally"}

    def move(self, order, goal, area=None):
        unit = self.battle.unit(order.unit)
        self._was_free = self._was_free | {unit.id} if not self._is_fighting(unit) else self._was_free - {unit.id}
        return super().move(order, goal, area)

    def _is_fighting(self, unit):
        return self.to_nearest_enemy(unit) <= TOUCH

    def facts(self, key, unit, target):
        if self.battle.doings(unit.id).played:
            return None
        if key == "rally":
            return None if self.has_moved(unit) else {}
        inches, cover = self.ground.apart(unit.id, target.id), self.ground.in_cover(target.id)
        if key == "fight":
            charging = self.has_moved(unit) and unit.id in self._was_free
            is_barred = inches > TOUCH or (charging and figure(unit, "shaken"))
            return None if is_barred else {"charging": charging, "cover": cover}
        has_run = self.gone.get(unit.id, 0) > figure(unit, "move") + 0.01
        if has_run or self._is_fighting(unit) or self._is_fighting(target) or not self.ground.sees(unit.id, target.id):
            return None
        return {"range": inches, "moved": self.has_moved(unit), "cover": cover}

    def follow(self, action, entry):
        if isinstance(action, self.actions["fight"]):
            for key, other in ((action.unit, action.target), (action.target, action.unit)):
                if figure(self.battle.unit(key), "shaken") and self.ground.apart(key, other) <= TOUCH:
                    fall_back(self.ground, key, other)

    def phases(self):
        self.by_turns(self.roll_off(), self._activate, ends_its_turn=True)

    def _activate(self, unit, player):
        """Bowmen close to half their reach, and all others into touch."""
        reach = figure(unit, "reach") * bool(figure(unit, "shots"))
        if figure(unit, "shaken") and not self._is_fighting(unit):
            self.do("rally", unit)
            self.advance(unit, player)
            return
        if not self._is_fighting(unit):
            goal, short_by = player.course(unit)
            if short_by and self.shots("shoot", unit, reach):
                short_by = reach / 2
            self.advance(unit, player, figure(unit, "move") if reach else None, (goal, short_by))
        for key, inches in (("fight", TOUCH), ("shoot", reach)):
            if inches and (targets := self.shots(key, unit, inches)):
                self.do(key, unit, player.one_of(targets))


class Marshals(Written):
    slowing = ("wood", "building")
    GROUND = {"wood": "woods", "building": "town", "open": "open"}
    REACH, CLEAR, MOST_SUPPORT = 18, 3, 24

    def move(self, order, goal, area=None):
        """It stops an inch from any enemy, and comes no nearer to one while it is disordered."""
        unit, at = self.battle.unit(order.unit), self.ground.positions
        start, enemies = at[unit.id], [at[enemy.id] for enemy in self.enemies(unit)]

        def clearance(point):
            return min((math.dist(point, enemy) for enemy in enemies), default=math.inf)

        is_first = unit.id not in self.gone
        inches, heading = super().move(order, goal, area), bearing(start, at[unit.id])
        least = min(clearance(start), math.inf if figure(unit, "disordered") else TOUCH) - 0.01
        path = (tenths / 10 for tenths in range(1, int(inches * 10) + 1))
        if (stop := next((far for far in path if clearance(along(start, heading, far)) < least), None)) is not None:
            inches = 0 if figure(unit, "disordered") and stop < 1 else stop - 0.05
            at[unit.id] = along(start, heading, inches)
        if is_first:
            self.gone[unit.id] = inches
        return inches

    def may_move(self, key):
        return super().may_move(key) and not self.battle.doings(key).played

    def facts(self, key, unit, target):
        played = self.battle.doings(unit.id).played
        if key in {"rest", "reinforce"}:
            is_near = target is None or self.ground.apart(unit.id, target.id) <= TOUCH
            is_idle = not (self.has_moved(unit) or played.keys() - {"rest", "reinforce"})
            return {} if is_near and is_idle and self.to_nearest_enemy(unit) > self.CLEAR else None
        inches = self.ground.apart(unit.id, target.id)
        if played:
            return None
        if key == "bombard":
            can_fire = figure(unit, "arm") == "guns" and not self.has_moved(unit) and self._sees(unit, target)
            return {"range": inches} if can_fire else None
        if inches > TOUCH:
            return None
        helpers = self._supporters(unit.id, target.id)
        return {
            "support": min(self.MOST_SUPPORT, sum(figure(each, "strength") for each in helpers)),
            "ground": self.GROUND[self.ground.kind_under(target.id)],
            "flank": any(abs(self.ground.off_the_bow(target.id, each.id)) > 90 for each in (unit, *helpers)),
        }

    def _sees(self, unit, target):
        """Another brigade blocks sight if the line passes within half an inch of it."""
        at = self.ground.positions
        start, end = at[unit.id], at[target.id]
        others = (
            each for each in self.battle.units.values() if each.id not in {unit.id, target.id} and not each.is_away
        )

        def blocks(point):
            far, angle = math.dist(start, point), math.radians(bearing(start, point) - bearing(start, end))
            return 0 < far * math.cos(angle) < math.dist(start, end) and abs(far * math.sin(angle)) < 0.5

        return self.ground.sees(unit.id, target.id) and not any(blocks(at[each.id]) for each in others)

    def _supporters(self, key, target):
        """Every other brigade that touches the target and has yet to act supports the attack."""
        friends = (each for each in self.units(self.battle.unit(key).side) if each.id not in {key, *self.finished})
        idle = (each for each in friends if not self.battle.doings(each.id).played)
        return [each for each in idle if self.ground.apart(each.id, target) <= TOUCH]

    def follow(self, action, entry):
        if isinstance(action, self.actions["attack"]):
            self.finished |= {each.id for each in self._supporters(action.unit, action.target)}
            words = worded(entry).text
            for key, other in ((action.unit, action.target), (action.target, action.unit)):
                if f"{self.battle.unit(key).name} falls back" in words:
                    fall_back(self.ground, key, other)

    def phases(self):
        """The scenario has its first side move first."""
        for side in self.sides:
            if side in self.solo:
                self.solo[side].play_while()
            else:
                self.by_turns([side], self._march)
                self.by_turns([side], self._attack)
            self.finished |= {unit.id for unit in self.units(side)}

    def _march(self, unit, player):
        if figure(unit, "disordered") and self.legal("rest", unit) is not None:
            self.do("rest", unit)
        elif not self.shots("bombard", unit, self.REACH) and not self.shots("attack", unit, TOUCH):
            self.advance(unit, player)

    def _attack(self, unit, player):
        for key, inches in (("bombard", self.REACH), ("attack", TOUCH)):
            if targets := self.shots(key, unit, inches):
                self.do(key, unit, player.one_of(targets))
