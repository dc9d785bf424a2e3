"""Advice for a game that gives none. It knows only what trying the game's actions shows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from statistics import fmean
from typing import Any

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.procedure import app_dice, attempt
from recordsheet.engine.dice.requests import Choice
from recordsheet.engine.log.solo_notes import Sighting, Told
from recordsheet.solo import aiming, manoeuvres
from recordsheet.solo.advice import Advice, Shot
from recordsheet.solo.situation import Asked, Situation
from recordsheet.solo.steps import MOVE, Act, Candidate, Detail, Look, Step
from recordsheet.solo.trials import TOUCH, Deed, Trials
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Message, say

_MOVED, _CHARGING = {"moved", "moving"}, {"charging", "charged", "charge"}
"""Switches that it can set by itself, from the order that it gave."""
_TURNS_OF_GAIN = 2
_LEAST_GAIN = 0.01
_MOST_OPTIONS_TRIED = 12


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
        for unit in sorted(units, key=lambda each: each.id not in begun):
            if step := self._moving(situation, unit) or self._attacking(situation, unit):
                return step
            if step := self._helping(situation, unit, self._open(situation, unit, in_a_phase=True)):
                return step
        return None

    def _moving(self, situation: Situation[Any], unit: Any) -> Step | None:
        knowledge = situation.knowledge
        if knowledge.has_done(unit.id, MOVE) or unit.is_out or self.phase(situation.battle) < self._move_phase:
            return None
        if self._played(situation, unit, in_a_phase=False):
            return None
        instead = self._open(situation, unit, in_a_phase=False)
        return self._helping(situation, unit, instead) or manoeuvres.order(self, self.trials, situation, unit)

    def _attacking(self, situation: Situation[Any], unit: Any) -> Step | None:
        if not self._open_attacks(situation, unit):
            return None
        return aiming.attack(self, situation, unit, manoeuvres.maybe_in_reach(self.trials, situation, unit))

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

    # Attacks

    def candidate(self, situation: Situation[Any], unit: Any, target: Any) -> Candidate | None:
        if target.masked:  # The rules warn of a shot at a blip.
            return None
        last = situation.knowledge.latest.get((unit.id, target.id))
        details: dict[str, Detail] = {}
        for deed in self._open_attacks(situation, unit):
            for each in self.trials.details(deed, unit):
                usual = last.details.get(each.key, each.usual) if last else each.usual
                if (situation.is_scripted or each.key not in _MOVED | _CHARGING) and usual in each.options:
                    details.setdefault(each.key, Detail(each.key, each.label, each.options, usual))
        return Candidate(target.id, self.trials.bands(situation.battle, unit, target), tuple(details.values()))

    def shots(self, situation: Situation[Any], unit: Any, sighting: Sighting) -> Iterator[Shot]:
        trials, target = self.trials, situation.battle.units[sighting.target]
        own = [each for each in situation.knowledge.played if each.parties.actor == unit.id]
        for deed in self._open_attacks(situation, unit):
            if (told := trials.at_range(deed, sighting.inches)) is None:
                continue
            used = [trials.weapon_in(each) for each in own if type(each) is deed.action and deed.times is None]
            given = self._from_its_order(situation, unit, target) | sighting.details
            for each in trials.details(deed, unit):
                if given.get(each.key, each.usual) != each.usual:
                    told[each.key] = given[each.key]
            for action, odds in trials.outcomes(situation.battle, deed, unit, target, told):
                if trials.weapon_in(action) not in used:
                    yield Shot(action=action, hit=odds.hit, kill=odds.kill, harm=odds.harm, cost=odds.cost)

    def _from_its_order(self, situation: Situation[Any], unit: Any, target: Any) -> dict[str, Told]:
        if not situation.knowledge.has_done(unit.id, MOVE):
            return {}
        has_moved = unit.id in situation.knowledge.moved
        return dict.fromkeys(_MOVED | _CHARGING, has_moved)

    def how_to_look(self, situation: Situation[Any], unit: Any) -> Message:
        if any(map(self.trials.is_hand_to_hand, self._open_attacks(situation, unit))):
            form = "Count only those that the game's rules let it attack. Up to {touch} inch means hand to hand."
            return say(form, touch=TOUCH)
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
            forgone = manoeuvres.shot_in_hand(self.trials, situation, unit)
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
