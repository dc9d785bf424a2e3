"""Answers the solo opponent's questions about how Ultracombat is played."""

from collections.abc import Iterable

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.objectives import NOBODY
from recordsheet.engine.dice.requests import Choice
from recordsheet.engine.log.entries import Entry
from recordsheet.engine.log.solo_notes import Sighting
from recordsheet.engine.state.record import kind_of
from recordsheet.games.ultracombat.rules.activation import Done, Pick, Resume
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.rules.morale import SURRENDER_INCHES
from recordsheet.games.ultracombat.solo import activating, leading, menace, moving, sight, volleys
from recordsheet.games.ultracombat.solo.menace import Situation
from recordsheet.solo.advice import Advice, Shot
from recordsheet.solo.situation import Asked
from recordsheet.solo.steps import Act, Candidate, Step
from recordsheet.text.messages import say

_USUAL_MENACE = 0.7
"""The firepower of a fresh fireteam, for each of its figures."""


class Ultracombat(Advice[Battle]):
    def next_step(self, situation: Situation) -> Step | None:
        battle, side = situation.battle, situation.side
        if picks := [each for each in situation.under_way if each.kind == kind_of(Pick)]:
            return self._pick(situation) if side in picks[0].awaited else None
        if any(battle.units[key].side == side for key in battle.active if key in battle.units):
            return self._activation(situation)
        if not battle.acting() and battle.picked[:1] and battle.picked[0] in {each.id for each in situation.own}:
            return Act(action=Done(), why=say("Its pick goes next."), at_once=True)
        if battle.mid_activation or situation.play.stage(battle).next_action == Done():
            return None
        if element := next((each for each in battle.interrupted() if each.side == side), None):
            return Act(action=Resume(unit=element.id), why=say("It has AP left."), unit=element.id, at_once=True)
        return self._pick(situation)

    def _pick(self, situation: Situation) -> Act | None:
        element = leading.pick(situation)
        return (
            Act(action=Pick(units=(element.id,)), why=say("It has made its pick."), at_once=True) if element else None
        )

    def _activation(self, situation: Situation) -> Step:
        """In a team, the vehicle drives and the leader gives his AP before the rest act."""
        team = [each for each in situation.battle.acting() if each.side == situation.side]
        for element in sorted(team, key=lambda each: (each.vehicle is None, each.rank is None)):
            if step := activating.next_step(self, situation, element):
                return step
        return Act(action=Done(), unit=team[0].id if team else 0, why=say("It has nothing more to do."), at_once=True)

    def candidate(self, situation: Situation, unit: Element, target: Element) -> Candidate | None:
        return sight.candidate(situation, unit, target) if target in sight.targets(situation, unit) else None

    def shots(self, situation: Situation, unit: Element, sighting: Sighting) -> Iterable[Shot]:
        if situation.battle.units[sighting.target] not in situation.enemies or unit.aboard in situation.battle.units:
            return []
        return [each.shot for each in volleys.weighed(situation, unit, sighting, unit.ap_left * unit.may_spend_ap)]

    def worth(self, situation: Situation, unit: Element) -> float:
        return menace.worth(unit)

    def threat(self, situation: Situation, enemy: Element) -> float:
        def find() -> float:
            element = menace.taken_for(enemy)
            firepower = menace.firepower(element, against_vehicles=menace.has_vehicles(situation))
            share = firepower * menace.readiness(element, situation.battle) / self.worth(situation, enemy)
            return min(1.5, 0.4 + 0.6 * share / _USUAL_MENACE)

        return situation.once(("threat", enemy.id), find)

    def moved_by(self, action: Action) -> Iterable[int]:
        return sight.moved_by(action)

    def also_moved(self, entry: Entry, battle: Battle) -> Iterable[int]:
        return sight.driven_in(entry, battle)

    def sightings_in(self, action: Action) -> Iterable[Sighting]:
        return sight.sightings_in(action)

    def choose(self, situation: Situation, asked: Asked[Battle], choice: Choice) -> int | None:
        purpose, _, subject = choice.key.partition(":")
        if purpose == "first":
            return next((each.id for each in situation.own if each.id in choice.options), choice.default)
        if purpose == "falls" and asked.action and (element := asked.battle.units.get(asked.action.parties.target)):
            return _least_missed(situation, element, choice)
        if purpose == "enemy_near":
            return _is_enemy_near(situation, int(subject))
        if purpose == "holds" and choice.owner == situation.side:
            objective = situation.battle.scenario.objective(int(subject))
            return None if any(moving.may_be_on(situation, each, objective) for each in situation.own) else NOBODY
        return super().choose(situation, asked, choice)


def _least_missed(situation: Situation, element: Element, choice: Choice) -> int:
    def left_without(figure: int) -> float:
        after = element.with_condition(fallen=(*element.condition.fallen, figure))
        return round(menace.firepower(after, against_vehicles=menace.faces_vehicles(situation)), 9)

    return max(choice.options, key=left_without)


def _is_enemy_near(situation: Situation, element: int) -> int | None:
    """Answer from what it has been told, or give None if that does not settle it."""
    knowledge = situation.knowledge
    told = [knowledge.sighting(element, enemy.id) for enemy in situation.enemies if enemy.aboard is None]
    ranges = [each.inches if each and each.seen else None for each in told]
    if any(inches is not None and inches <= SURRENDER_INCHES for inches in ranges):
        return 1
    return None if None in ranges else 0
