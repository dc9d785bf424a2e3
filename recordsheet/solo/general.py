"""Advice for a game that gives none. It knows only what trying the game's actions shows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from math import inf
from statistics import fmean
from typing import Any

from msgspec.structs import replace

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.procedure import app_dice, attempt
from recordsheet.engine.dice.requests import Choice
from recordsheet.engine.log.solo_notes import Note, Sighting, Told
from recordsheet.solo import aiming, manoeuvres
from recordsheet.solo.advice import Advice, Shot
from recordsheet.solo.situation import Asked, Situation
from recordsheet.solo.steps import MOVE, Act, Candidate, Detail, Look, Order, Step
from recordsheet.solo.trials import TOUCH, Deed, Trials
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Message, say

_MOVED = {"moved", "moving"}
"""Switches that it sets by itself, from the order that it gave."""
_CHARGING = {"charging", "charged", "charge"}
_OF_THE_GROUND = ("cover", "ground", "terrain", "cloud", "wood", "wall")
_TOUCHING = say("Up to {touch}″ is hand to hand.", touch=TOUCH)
_TURNS_OF_GAIN = 2
_STILL_THERE = 0.4
"""Its guess at the chance that a target is where it was last known to be."""
_LEAST_GAIN = 0.01
_MOST_OPTIONS_TRIED = 12


def _of_the_target(detail: Detail) -> Detail:
    """An order speaks of the unit's own cover, so a bare "Cover" on its card would be taken for that."""
    is_bare = isinstance(detail.usual, bool) and detail.label.lower() in {"cover", "in cover"}
    return replace(detail, label="Target in cover") if is_bare else detail


class GeneralAdvice(Advice[Any]):
    """In each turn a unit moves and then makes one kind of attack, or else it does something that helps."""

    moves_are_recorded = False

    def __init__(self, trials: Trials, phases: Sequence[str] = ()) -> None:
        self.trials = trials
        firing = [deed.phase for deed in trials.attacks if deed.phase is not None]
        named = (place for place, name in enumerate(phases) if "mov" in name.lower())
        self._move_phase = next(named, max(0, min(firing, default=0) - 1))
        self._moves_apart = bool(firing) and self._move_phase not in firing

    def phase(self, battle: Any) -> int:
        return 0

    def actors(self, situation: Situation[Any]) -> list[Any]:
        return situation.own

    def next_step(self, situation: Situation[Any]) -> Step | None:
        units = self.actors(situation) if situation.enemies else []
        for unit in units if self._moves_apart else ():
            if step := self._moving(situation, unit):
                return step
        # A unit that has begun to act finishes before the next begins.
        begun = {action.parties.actor for action in situation.knowledge.played}
        begun |= {unit for unit, topic in situation.knowledge.answers if topic == MOVE}
        for unit in sorted(units, key=lambda each: (each.id not in begun, self._patience(situation, each))):
            if step := self._moving(situation, unit) or self._attacking(situation, unit):
                return step
            if step := self._helping(situation, unit, self._open(situation, unit, in_a_phase=True)):
                return step
        return None

    def _patience(self, situation: Situation[Any], unit: Any) -> tuple[float, ...]:
        """Those in the thick of it strike first, and then those that can charge before they are charged."""
        ranges = (situation.knowledge.last_range(unit.id, each.id) for each in situation.enemies)
        is_engaged = any(each is not None and each <= TOUCH for each in ranges)
        fights = manoeuvres.liked_range(self.trials, situation, unit) <= TOUCH
        return (not is_engaged, not fights)

    def _moving(self, situation: Situation[Any], unit: Any) -> Step | None:
        knowledge = situation.knowledge
        if knowledge.has_done(unit.id, MOVE) or unit.is_out or self.phase(situation.battle) < self._move_phase:
            return None
        if played := self._played(situation, unit, in_a_phase=False):
            deed = next(each for each in self.trials.deeds if each.action is type(played[0]))
            how = say("Move it only if the game's rules allow that after {title}.", title=deed.title)
            return None if deed.is_attack else replace(self._order(situation, unit), how=how)
        instead = self._open(situation, unit, in_a_phase=False)
        return self._helping(situation, unit, instead) or self._order(situation, unit)

    def _order(self, situation: Situation[Any], unit: Any) -> Order:
        """Where an attack follows at once, the order brings its question along, which saves a tap."""
        order, known = manoeuvres.order(self, self.trials, situation, unit), situation.knowledge.copy()
        note = Note(side=situation.side, revision=0, position=0, turn=situation.turn, unit=unit.id, topic=MOVE)
        known.take(note.but(moved=(unit.id,), stayed=order.goal is None))
        then = None if self._moves_apart else self._attacking(replace(situation, knowledge=known), unit)
        if not isinstance(then, Look):
            return replace(order, charges=False)
        how = _TOUCHING if self._may_fight(situation, unit) else None
        return replace(order, then=replace(then, how=how))

    def _attacking(self, situation: Situation[Any], unit: Any) -> Step | None:
        if not self._open_attacks(situation, unit):
            return None
        known = [enemy for enemy in situation.enemies if situation.knowledge.sees(unit.id, enemy.id)]
        if known and not self._moves_apart:
            # Its order listed the targets from the best down, so it settles for the one that was named.
            shot = aiming.attack(self, situation, unit, known)
            if shot or not situation.knowledge.has_been_overruled(unit.id):
                return shot
        return aiming.attack(self, situation, unit, nearest_first=self._moves_apart)

    # What a unit may still do

    def _played(self, situation: Situation[Any], unit: Any, *, in_a_phase: bool) -> list[Action]:
        kinds = {deed.action for deed in self.trials.deeds if (deed.phase is not None) == in_a_phase}
        return [each for each in situation.knowledge.played if each.parties.actor == unit.id and type(each) in kinds]

    def _open(self, situation: Situation[Any], unit: Any, *, in_a_phase: bool) -> list[Deed]:
        """List the actions of this phase, or else those of no phase. A unit keeps to one kind from each list."""
        now = self.phase(situation.battle)
        if not in_a_phase and now < self._move_phase:
            return []
        deeds = [deed for deed in self.trials.deeds if deed.phase == (now if in_a_phase else None)]
        kinds = [deed.action for deed in deeds]
        played = [type(each) for each in self._played(situation, unit, in_a_phase=in_a_phase) if type(each) in kinds]
        return [
            deed
            for deed in deeds
            if not played
            or (deed.action is played[0] and deed.is_attack and (deed.times is None or len(played) < deed.times))
        ]

    def _open_attacks(self, situation: Situation[Any], unit: Any) -> list[Deed]:
        if situation.is_scripted:
            return self.trials.attacks
        deeds = self._open(situation, unit, in_a_phase=True) + self._open(situation, unit, in_a_phase=False)
        return [deed for deed in deeds if deed.is_attack]

    def _may_fight(self, situation: Situation[Any], unit: Any) -> bool:
        return any(map(self.trials.is_hand_to_hand, self._open_attacks(situation, unit)))

    # Attacks

    def candidate(self, situation: Situation[Any], unit: Any, target: Any) -> Candidate | None:
        if target.masked:  # The rules warn of a shot at a blip.
            return None
        details: dict[str, Detail] = {}
        for deed in self._open_attacks(situation, unit):
            if situation.is_scripted or self.trials.can_make(situation.battle, deed, unit, target):
                known = () if situation.is_scripted else (*_MOVED, *self._no_charge(situation, unit, deed))
                details |= {
                    each.key: _of_the_target(each) for each in self.trials.details(deed, unit) if each.key not in known
                }
        if not situation.is_scripted:
            asked = details.values()
            details = {each.key: replace(each, usual=self._guess(situation, unit, target, each)) for each in asked}
        return Candidate(target.id, self.trials.bands(situation.battle, unit, target), tuple(details.values()))

    def _no_charge(self, situation: Situation[Any], unit: Any, deed: Deed) -> dict[str, Told]:
        """A unit that would rather shoot is never told to charge, so it need not ask whether it did."""
        if situation.is_scripted or not self.trials.is_hand_to_hand(deed):
            return {}
        switches = (each.key for each in self.trials.details(deed, unit) if isinstance(each.usual, bool))
        shoots = manoeuvres.liked_range(self.trials, situation, unit) > TOUCH
        return {key: False for key in switches if shoots and key in _CHARGING}

    def _guess(self, situation: Situation[Any], unit: Any, target: Any, detail: Detail) -> Told:
        """What was last said of the target's ground is likely to hold. A unit that was in touch does not charge."""
        knowledge = situation.knowledge
        if detail.key in _CHARGING:
            return not any((knowledge.last_range(unit.id, each.id) or inf) <= TOUCH for each in situation.enemies)
        said = [each for each in knowledge.latest.values() if each.target == target.id and detail.key in each.details]
        if not any(word in detail.key for word in _OF_THE_GROUND):
            said = [each for each in said if each.unit == unit.id and type(detail.usual) is not int]
        guess = said[-1].details[detail.key] if said else detail.usual
        return guess if guess in detail.options else detail.usual

    def shots(self, situation: Situation[Any], unit: Any, sighting: Sighting) -> Iterator[Shot]:
        trials, target = self.trials, situation.battle.units[sighting.target]
        own = [each for each in situation.knowledge.played if each.parties.actor == unit.id]
        deeds = self._open_attacks(situation, unit)
        if sighting.inches is not None and sighting.inches <= TOUCH:  # Few games let a unit shoot in a fight.
            deeds = [*filter(trials.is_hand_to_hand, deeds)] or deeds
        for deed in deeds:
            if (told := trials.at_range(deed, sighting.inches)) is None:
                continue
            used = [trials.weapon_in(each) for each in own if type(each) is deed.action and deed.times is None]
            given = self._from_its_order(situation, unit) | sighting.details
            given |= self._no_charge(situation, unit, deed)
            for each in trials.details(deed, unit):
                if given.get(each.key, each.usual) != each.usual:
                    told[each.key] = given[each.key]
            for action, odds in trials.outcomes(situation.battle, deed, unit, target, told):
                if trials.weapon_in(action) not in used:
                    yield Shot(action=action, hit=odds.hit, kill=odds.kill, harm=odds.harm, cost=odds.cost)

    def _from_its_order(self, situation: Situation[Any], unit: Any) -> dict[str, Told]:
        if not situation.knowledge.has_done(unit.id, MOVE):
            return {}
        has_moved = unit.id in situation.knowledge.moved
        return dict.fromkeys(_MOVED, has_moved)

    def how_to_look(self, situation: Situation[Any], unit: Any) -> Message:
        if self._may_fight(situation, unit):
            return say("Count only those that the game's rules let it attack. {touching}", touching=_TOUCHING)
        return say("Count only those that the game's rules let it attack.")

    def strength(self, unit: Any) -> float:
        return 1 if unit.masked else self.trials.health(unit)

    def threat(self, situation: Situation[Any], enemy: Any) -> float:
        """Compare the harm that it does for its price with what the side's own units do."""
        if enemy.masked or not situation.own:
            return 1
        mark = situation.own[0]

        def for_its_price(unit: Any) -> float:
            fresh = self.trials.fresh(unit)
            return self.trials.power(situation.battle, fresh, mark) / self.worth(situation, fresh)

        usual = situation.once("usual threat", lambda: fmean(map(for_its_price, situation.own)))
        return situation.once(("threat", enemy.id), lambda: min(2, for_its_price(enemy) / usual) if usual else 1)

    def sightings_in(self, action: Action) -> Iterable[Sighting]:
        """A shot tells the range. It does not tell the shot back, whose cover and facing may differ."""
        deed = next((each for each in self.trials.attacks if type(action) is each.action), None)
        if deed is None:
            return ()
        told = dict(self.trials.told_in(action))
        inches = told.pop(deed.range_key, TOUCH if self.trials.is_hand_to_hand(deed) else None)
        details = {key: each for key, each in told.items() if isinstance(each, int | str)}
        parties, inches = action.parties, float(inches) if isinstance(inches, int | float) else None
        return [Sighting(unit=parties.actor, target=parties.target, inches=inches, details=details)]

    # Actions that help

    def _helping(self, situation: Situation[Any], unit: Any, deeds: Sequence[Deed]) -> Step | None:
        """Give the action that does its side the most good, if that is more than the attack which it may cost."""
        if unit.is_out or not (helps := [each for deed in deeds for each in self._helps(situation, unit, deed)]):
            return None
        forgone = 0.0
        if any(deed.is_attack for deed in deeds):
            forgone = _STILL_THERE * manoeuvres.shot_in_hand(self.trials, situation, unit)
        for gain, action, deed in sorted(helps, key=lambda each: -each[0]):
            if gain <= max(forgone, _LEAST_GAIN) or not situation.allows(action):
                continue
            friend = action.parties.target
            if friend and (near := situation.knowledge.sighting(unit.id, friend)) is None:
                how = say("Count it only if the game's rules allow {title} from there.", title=deed.title)
                return Look(unit=unit.id, candidates=(Candidate(friend),), how=how)
            if not friend or (near and near.seen):
                return Act(action=action, unit=unit.id, why=say("{title} does the most good now.", title=deed.title))
        return None

    def _helps(self, situation: Situation[Any], unit: Any, deed: Deed) -> Iterator[tuple[float, Action, Deed]]:
        if deed.is_attack:
            return
        friends = [each for each in situation.own if each is not unit and each.is_damaged] if deed.target else [None]
        for friend in friends:
            helped = friend or unit
            share = self.worth(situation, helped) / self.worth(situation, unit)
            for action, odds in self.trials.outcomes(situation.battle, deed, unit, friend, {}):
                changed = [(chance, after) for chance, after in odds.after if after != helped]
                now = self._power(situation, helped) if changed else 0
                stronger = sum(chance * (self._power(situation, after) - now) for chance, after in changed)
                yield share * (_TURNS_OF_GAIN * stronger - odds.harm) - 2 * max(0, odds.cost), action, deed

    def _power(self, situation: Situation[Any], unit: Any) -> float:
        foe = next((each for each in situation.enemies if not each.masked and each.id != unit.id), None)
        return self.trials.power(situation.battle, unit, foe) if foe else 0

    # Choices in mid-action

    def choose(self, situation: Situation[Any], asked: Asked[Any], choice: Choice) -> int | None:
        """Play the action on with each option and the same dice, and take the one that leaves its side best off."""
        action = asked.action
        if choice.manner == "judged" or action is None or not action.parties.actor or choice.default is None:
            return super().choose(situation, asked, choice)
        merits = {choice.default: -float("inf")}
        for option in list(choice.options)[:_MOST_OPTIONS_TRIED]:
            with suppress(Refusal):
                dice = app_dice(situation.chance(choice.key))
                ended = attempt(
                    situation.game, situation.battle, action, asked.answers.given({choice.key: option}), dice
                )
                merits[option] = round(self._merit(situation, ended.battle.units, action), 9)
        return max(merits, key=merits.__getitem__)

    def _merit(self, situation: Situation[Any], units: Mapping[int, Any], action: Action) -> float:
        total = 0.0
        for unit in (units[key] for key in action.parties.concerned if key in units and not units[key].masked):
            if situation.battle.are_friends(unit.side, situation.side):
                total += self.strength(unit) + self._power(situation, unit)
            else:
                total -= self.strength(unit) + sum(
                    self.trials.power(situation.battle, unit, own) for own in situation.own[:1]
                )
        return total
