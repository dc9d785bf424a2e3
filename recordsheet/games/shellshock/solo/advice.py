"""Takes the opponent through Shellshock's phases, and tells it what its attacks need to know."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.objectives import NOBODY
from recordsheet.engine.dice.requests import Choice
from recordsheet.engine.log.solo_notes import Sighting, Told
from recordsheet.engine.state.table_rules import modifier_key
from recordsheet.games.shellshock.rules.aim import INCHES_PER_POINT, Attack
from recordsheet.games.shellshock.rules.attack import HoldFire
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.design import FACINGS
from recordsheet.games.shellshock.rules.fire_limits import LEAST_INDIRECT_RANGE, MELEE_REACH, spotter_seat
from recordsheet.games.shellshock.rules.initiative import Initiative
from recordsheet.games.shellshock.rules.movement import Move
from recordsheet.games.shellshock.rules.turn import Surrender
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.games.shellshock.solo import choices, gunnery
from recordsheet.games.shellshock.solo.steering import Course, order_for
from recordsheet.games.shellshock.solo.tactics import Driver, may_be_touching, may_hold, off_course
from recordsheet.solo import aiming, weighing
from recordsheet.solo.advice import Advice, Shot
from recordsheet.solo.situation import Asked, Situation
from recordsheet.solo.steps import Act, Candidate, Detail, Look, Step
from recordsheet.text.messages import Message, say

FACING = "facing"
_BANDS = 6
_JUST_UNDER = 0.1
"""A full 12 inches counts against a shot, so a band ends this much short of it."""
_STORE_COST = 0.005
"""The share of its own worth that it will not spend for less, for each point of a store's D/S/P."""
_USUAL_PUNCH = 0.25
_WORTH_SPOTTING = 0.04
_SPOTTING = "spotting"


class ShellshockAdvice(Advice[Battle]):
    usual_range = 20

    def next_step(self, situation: Situation[Battle]) -> Step | None:
        battle = situation.battle
        if battle.surrendering:
            if battle.are_friends(battle.surrendering, situation.side):
                return None
            return Act(action=Surrender(side=battle.surrendering, answer="accepted"), why=say("It has won."))
        units = [unit for unit in battle.in_play() if unit.side == situation.side]
        if battle.phase == "aftermath" or not units:
            return None
        if battle.phase == "initiative" and not battle.has_chits:
            draw = Initiative(among=tuple(unit.id for unit in battle.in_play()))
            if situation.allows(draw):
                return Act(action=draw, why=say("It draws and places its own chits, and you do yours."))
        situation = _with_what_holds(situation)
        if (
            battle.house_rules.phased_combat
            and battle.phase == "movement"
            and (shot := self._first_strike(situation, units))
        ):
            return shot
        if move := self._moving(situation, units):
            return move
        return self._fighting(situation, units) if battle.phase == "combat" else None

    def is_waiting(self, situation: Situation[Battle]) -> bool:
        battle = situation.battle
        return battle.has_chits and battle.phase == "movement" and battle.still_moving

    def _moving(self, situation: Situation[Battle], units: list[Unit]) -> Step | None:
        """With no chits it moves all its units at once, even if the players have gone straight on to firing."""
        battle = situation.battle
        if battle.has_chits:
            units = battle.to_move()[:1] if battle.phase == "movement" else []
        unit = next((each for each in units if each.side == situation.side and not each.activity.moved), None)
        if unit is None:
            return None
        if unit.immobile:
            return Act(action=Move(unit=unit.id, speed=0), unit=unit.id, why=say("It cannot move."), at_once=True)
        if situation.is_overruled(Move(unit=unit.id, speed=0)):
            why = say("Its order was overruled, so it slows down.")
            return order_for(battle, unit, Course(goal=None, why=why, memo=off_course(situation, unit)))
        return Driver(self, situation, unit).step()

    def _first_strike(self, situation: Situation[Battle], units: list[Unit]) -> Step | None:
        """Under Phased Combat a unit that is hit first may never fire, so it takes each shot as soon as it has one."""
        for unit in filter(situation.battle.can_fire, units):
            known = [foe for foe in situation.enemies if situation.knowledge.sighting(unit.id, foe.id)]
            if step := self._attack(situation, unit, None if unit.activity.moved else known):
                return step
        return None

    def _fighting(self, situation: Situation[Battle], units: list[Unit]) -> Step | None:
        waiting = [unit for unit in situation.battle.to_fire() if unit in units]
        # A unit that has begun finishes first, so that the player's eyes stay on one model.
        waiting.sort(key=lambda unit: (not unit.activity.acted, -unit.ecv))
        battle = situation.battle
        idle = [unit for unit in waiting if gunnery.only_strikes(battle, unit) and not may_be_touching(situation, unit)]
        for unit in waiting:
            if unit not in idle and (step := self._attack(situation, unit, _worth_a_look(situation, unit))):
                return step
        for unit in waiting:
            if step := self._spotting(situation, unit, units):
                return step
        # An enemy that has yet to fire may still show that it is within reach, or come out from under a blip.
        if not situation.others_ready_for and (foes := [unit for unit in battle.to_fire() if unit not in units]):
            waiting = [] if any(foe.masked for foe in foes) else [unit for unit in waiting if unit not in idle]
        if not waiting:
            return None
        why = say("It has no shot that is worth taking.")
        return Act(action=HoldFire(unit=waiting[0].id), unit=waiting[0].id, why=why, at_once=True)

    def _attack(self, situation: Situation[Battle], unit: Unit, targets: list[Unit] | None) -> Step | None:
        step = aiming.attack(self, situation, unit, targets)
        if (
            isinstance(step, Act)
            and step.action
            and gunnery.is_unknown(situation.battle.unit(step.action.parties.target))
        ):
            return replace(step, why=say("It is the best shot that it has."))
        return step

    def _spotting(self, situation: Situation[Battle], unit: Unit, units: list[Unit]) -> Look | None:
        """Ask once about indirect fire at an enemy that only a friend with a crewman to spare can see."""
        knowledge, scale, hopes = situation.knowledge, situation.battle.house_rules.scale, []
        if knowledge.has_done(unit.id, _SPOTTING):
            return None
        for friend in (each for each in units if each.id != unit.id and each.seats_to_fire()):
            for foe in situation.enemies:
                own = knowledge.sighting(unit.id, foe.id)
                if own and not own.seen and _sees(situation, friend.id, foe.id):
                    details: dict[str, Told] = {aiming.SPOTTER: friend.id}
                    hoped = Sighting(unit=unit.id, target=foe.id, inches=self.usual_range / scale, details=details)
                    hopes += [(shot.harm, friend.id, foe.id) for shot in self.shots(situation, unit, hoped)]
        harm, spotter, target = max(hopes, default=(0, 0, 0))
        candidate = harm >= _WORTH_SPOTTING and self.candidate(situation, unit, situation.battle.unit(target))
        if not candidate:
            return None
        return Look(unit=unit.id, candidates=(candidate,), spotter=spotter, topic=_SPOTTING)

    # Attacks

    def candidate(self, situation: Situation[Battle], unit: Unit, target: Unit) -> Candidate | None:
        if target.masked:  # Its own side reveals a blip that comes into sight.
            return None
        battle = situation.battle
        ready = [barrel for barrel in unit.barrels() if not unit.unfit(barrel)]
        bands = [MELEE_REACH] if any(map(gunnery.is_melee, ready)) else []
        ranged = () if all(map(gunnery.is_melee, ready)) else _bands(battle)
        ticks = [each for each in battle.house_rules.modifiers if not each.always]
        details = [Detail(modifier_key(each.name), each.name, (False, True), False) for each in ticks]
        return Candidate(target.id, (*bands, *ranged), (Detail(FACING, "Facing hit", FACINGS, "front"), *details))

    def shots(self, situation: Situation[Battle], unit: Unit, sighting: Sighting) -> Iterator[Shot]:
        battle, told = situation.battle, sighting.details
        inches = sighting.inches or 0
        bare = Attack(
            unit=unit.id,
            target=sighting.target,
            facing=next((facing for facing in FACINGS if facing == told.get(FACING)), "front"),
            range=float(int(inches) if inches in _bands(battle) else inches),
            weapons=(),
            ticked=tuple(key for key, is_on in told.items() if is_on is True),
            ahead=bool(unit.losses_in_effect("turret")),
        )
        if spotter := battle.units.get(int(told.get(aiming.SPOTTER, 0))):
            if not (spotter.seats_to_fire() and _sees(situation, spotter.id, sighting.target)):
                return
            bare = bare.but(spotter=spotter.id, spotter_seat=spotter_seat(bare, spotter))
        # A store is worth nothing in a wreck, or once the game is over.
        is_last_chance = unit.damage.destroyed or (battle.scenario.turns and weighing.turns_left(situation) == 1)
        for attack, harm, spent in gunnery.options(battle, bare):
            cost = spent * _STORE_COST * (0.02 if is_last_chance else self.strength(unit))
            yield Shot(action=attack, hit=harm.hit, kill=harm.kill, harm=harm.share, cost=cost)

    def how_to_look(self, situation: Situation[Battle], unit: Unit) -> Message | None:
        if unit.losses_in_effect("turret"):
            return say("Its turret is locked, so count only those in front of it.")
        return None

    def strength(self, unit: Unit) -> float:
        """It goes by the weapons that are left, and by the armor that faces the enemy."""
        if unit.masked or not unit.is_damaged:
            return 1
        full = unit.design.front.armor
        armor = (unit.armor("front") or 0) / full if full else 1
        weapons = [item for item in unit.design.equipment if item.role in {"weapon", "crew"}]
        arms = sum(not unit.has_lost(item) for item in weapons) / len(weapons) if weapons else 1
        return max(0.05, arms * (0.35 + 0.65 * armor))

    def threat(self, situation: Situation[Battle], enemy: Unit) -> float:
        def work_out() -> float:
            battle, marks = situation.battle, situation.own[:2]
            if enemy.masked or not marks:
                return 1
            inches = MELEE_REACH if gunnery.only_strikes(battle, enemy) else INCHES_PER_POINT / battle.house_rules.scale
            harm = max(
                gunnery.punch(battle, enemy, mark, "front", inches) * self.worth(situation, mark) for mark in marks
            )
            return min(2, harm / self.worth(situation, enemy) / _USUAL_PUNCH)

        return situation.once(("threat", enemy.id), work_out)

    # What play tells it

    def moved_by(self, action: Action) -> Iterable[int]:
        return [action.unit] if isinstance(action, Move) and (action.speed or action.turns_after) else []

    def sightings_in(self, action: Action) -> Iterable[Sighting]:
        """A shot tells the range, and which facing the firer sees. It does not tell the facing for a shot back."""
        if not isinstance(action, Attack) or action.spotter is not None:
            return ()
        details: dict[str, Told] = {FACING: action.facing, **dict.fromkeys(action.ticked, True)}
        return [Sighting(unit=action.unit, target=action.target, inches=action.range, details=details)]

    def choose(self, situation: Situation[Battle], asked: Asked[Battle], choice: Choice) -> int | None:
        if choice.key.startswith("place:"):
            return choices.unit_for_chit(situation, asked, choice)
        if choice.key.startswith("holds:") and not may_hold(situation, int(choice.key.removeprefix("holds:"))):
            return NOBODY
        if choice.key in {"pam", "marks"}:
            return choices.defence(situation, asked, choice)
        return super().choose(situation, asked, choice)


def _bands(battle: Battle) -> tuple[float, ...]:
    width = INCHES_PER_POINT / battle.house_rules.scale
    return tuple(round(width * band - _JUST_UNDER, 1) for band in range(1, _BANDS + 1))


def _worth_a_look(situation: Situation[Battle], unit: Unit) -> list[Unit] | None:
    """In a close fight it does not ask about more targets just for the grenade launchers that are left."""
    known = {foe.id: situation.knowledge.sighting(unit.id, foe.id) for foe in situation.battle.in_play()}
    least = LEAST_INDIRECT_RANGE / situation.battle.house_rules.scale
    is_close = any(each and each.seen and (each.inches or 0) < least for each in known.values())
    ready = (barrel.weapon for barrel in unit.barrels() if not unit.unfit(barrel))
    if is_close and all(weapon.fires_as == ("indirect",) for weapon in ready):
        return [foe for foe in situation.enemies if known[foe.id]]
    return None


def _sees(situation: Situation[Battle], unit: int, target: int) -> bool:
    sighting = situation.knowledge.sighting(unit, target)
    return bool(sighting and sighting.seen and aiming.SPOTTER not in sighting.details)


def _with_what_holds(situation: Situation[Battle]) -> Situation[Battle]:
    """Players need not record their moves. Once movement is over, a unit with no recorded move may be anywhere."""
    battle, knowledge = situation.battle, situation.knowledge
    unsure = {unit.id for unit in battle.in_play() if not unit.activity.moved} if battle.phase == "combat" else set()
    fresh = {
        pair: sighting
        for pair, sighting in knowledge.fresh.items()
        if unsure.isdisjoint(pair) or knowledge.heard[pair][0] == situation.turn
    }
    return replace(situation, knowledge=replace(knowledge, fresh=fresh))
