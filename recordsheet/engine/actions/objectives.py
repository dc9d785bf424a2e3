"""Every game has these actions of a scenario: setting it, scoring an objective, and bringing on reserves."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar

from msgspec.structs import replace

from recordsheet.engine.actions.action import Action, Parties, SetUpAction, SideAction, TableAction, UnitId
from recordsheet.engine.actions.procedure import B, Draft, Procedure, choose
from recordsheet.engine.actions.results import Result
from recordsheet.engine.dice.requests import Choice
from recordsheet.engine.state.battle import Battle
from recordsheet.engine.state.markers import a_turn_older
from recordsheet.engine.state.scenario import Objective, Scenario, Scored
from recordsheet.engine.state.score import ending, has_destroyed
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Message, Secret, Value, list_of, say, sentences
from recordsheet.text.words import refuse_twins

NOBODY = 0
SCENARIO_IS_SET = say("The scenario is set.")


class SetScenario(SetUpAction, frozen=True, kw_only=True, tag="scenario"):
    scenario: Scenario
    arrivals: dict[int, int] = {}
    """By their ids, the units whose turn of arrival changes. With 0 one starts on the table."""
    hidden: dict[int, bool] = {}
    """By their ids, the units that become hidden reserves or cease to be."""
    unseen: dict[int, bool] = {}
    """By their ids, the units that become unseen or cease to be."""


class Score(SideAction, frozen=True, kw_only=True, tag="score"):
    objective: int


class Arrive(Action, frozen=True, kw_only=True, tag="arrive"):
    names_blips: ClassVar[bool] = True
    units: tuple[UnitId, ...]

    @property
    def parties(self) -> Parties:
        return Parties(units=self.units)


class CallTime(TableAction, frozen=True, kw_only=True, tag="call time"):
    """Each game plays this as the end of its own turn, once the battle is out of time."""


def set_scenario(draft: Draft, action: SetScenario) -> Message:
    scenario = action.scenario
    refuse_twins((side.name for side in scenario.sides), "sides")
    refuse_twins((objective.name for objective in scenario.objectives), "objectives")
    kept = {objective.id for objective in scenario.objectives}
    scored = tuple(scored for scored in draft.battle.scored if scored.objective in kept)
    if len(scored) < len(draft.battle.scored):
        draft.warn("An objective that had been scored is gone, and its points with it.")
    if draft.battle.out_of_time and scenario.turns != draft.battle.scenario.turns:
        draft.warn("The game is over. Undo the end of its last {period} to play on.", period=say(draft.moment.period))
    draft.battle = draft.battle.but(scenario=scenario, scored=scored)
    for unit_id, turn in action.arrivals.items():
        draft.put(draft.before.unit(unit_id).in_reserve(turn > 0).but(arrives=turn))
    battle = draft.battle
    draft.battle = battle.with_units(battle.unit(key).but(hidden=hidden) for key, hidden in action.hidden.items())
    ticked = ((draft.battle.unit(key), unseen) for key, unseen in action.unseen.items())
    draft.battle = draft.battle.with_units(
        unit.but(unseen=True) if unseen else unit.in_sight() for unit, unseen in ticked
    )
    return SCENARIO_IS_SET


def score(draft: Draft, action: Score) -> Message:
    battle = draft.battle
    objective, side = battle.scenario.objective(action.objective), battle.side(action.side)
    for warning in _scoring_warnings(draft, objective, side):
        draft.warn(warning)
    sentence = _award(draft, objective, side)
    worth = say("a secret objective") if objective.secret else say("{points:# point|# points}", points=objective.points)
    draft.result = Result(
        headline=say("{side:short} scores {worth}", side=side, worth=worth),
        detail=say("{objective}", objective=objective) if not objective.secret else None,
    )
    return sentence


def _in_the_log(objective: Objective) -> Value:
    """The log is read over shoulders, so it names a secret objective to nobody."""
    return say("a secret objective") if objective.secret else objective.reference


def _scoring_warnings(draft: Draft, objective: Objective, side: str) -> Iterator[Message]:
    battle, period = draft.battle, draft.moment.period
    if battle.is_over:
        yield say("The game was already over.")
    if objective.side not in {"", side}:
        yield say("Only {side} may score {objective}.", side=objective.side, objective=_in_the_log(objective))
    if has_destroyed(battle, objective, side):
        yield say(
            "{side} has already scored {objective}, which scores by itself.",
            side=side,
            objective=_in_the_log(objective),
        )
    elif earlier := _earlier_scores(battle, objective, draft.moment.number):
        yield say(
            "{side} has already scored {objective}, in {period} {turn}.",
            side=earlier[-1].side,
            objective=_in_the_log(objective),
            period=say(period),
            turn=earlier[-1].turn,
        )
    elif objective.destroy is not None:
        yield say("{side} has not yet done what {objective} asks.", side=side, objective=_in_the_log(objective))


def _earlier_scores(battle: Battle[Any], objective: Objective, turn: int) -> list[Scored]:
    """List the scores that leave this objective with nothing more to give in this turn."""
    its_own = (scored for scored in battle.scored if scored.objective == objective.id)
    return [scored for scored in its_own if scored.turn == turn or not objective.each_turn]


def _award(draft: Draft[B], objective: Objective, side: str) -> Message:
    scored = Scored(objective=objective.id, side=side, turn=draft.moment.number)
    draft.battle = draft.battle.but(scored=(*draft.battle.scored, scored))
    if objective.secret:
        return say("{side} scores a secret objective.", side=side)
    return say(
        "{side} scores {objective}, for {points:# point|# points}.",
        side=side,
        objective=objective,
        points=objective.points,
    )


def open_objectives(battle: Battle[Any], turn: int) -> list[Objective]:
    """List the objectives that the players could still score by hand in this turn."""
    by_hand = [objective for objective in battle.scenario.objectives if objective.destroy is None]
    return [] if battle.is_over else [goal for goal in by_hand if not _earlier_scores(battle, goal, turn)]


def ask_who_holds(draft: Draft[B]) -> Procedure[list[Message]]:
    """Ask about each objective as a turn ends, and give a sentence for each that is scored."""
    # A side is known by its first unit, so that a stored answer outlives a change to the sides' names or order.
    first_units: dict[str, int] = {}
    for unit in draft.battle.units.values():
        first_units.setdefault(unit.side, unit.id)
    scores = []
    for objective in open_objectives(draft.battle, draft.moment.number):
        rivals = {key: side for side, key in first_units.items() if objective.side in {"", side}}
        if not rivals:
            continue
        question = _question(draft.battle, objective)
        options: dict[int, Value] = {**rivals, NOBODY: say("Nobody")}
        holds = Choice(f"holds:{objective.id}", question, options, NOBODY, manner="judged")
        if objective.secret:
            holds = replace(holds, owner=objective.side, for_referee=not objective.side)
        holder = yield from choose(holds)
        if holder != NOBODY:
            scores.append(_award(draft, objective, rivals[holder]))
    return scores


def secret_number(battle: Battle[Any], objective: Objective) -> int:
    """Number a secret objective among its side's own, so that it can be spoken of without being named."""

    def names_a_hidden_reserve(goal: Objective) -> bool:
        target = battle.units.get(goal.destroy or 0)
        return target is not None and (target.hidden or target.unseen)

    secrets = [other for other in battle.scenario.objectives if other.secret and other.side == objective.side]
    secrets.sort(key=names_a_hidden_reserve)  # These come last, so that no gap in the numbers tells of them.
    return [other.id for other in secrets].index(objective.id) + 1


def _question(battle: Battle[Any], objective: Objective) -> Message:
    if not objective.secret:
        return say("Who scores {objective}?", objective=objective)
    unnamed = say("secret objective {number}", number=secret_number(battle, objective))
    if objective.side:
        unnamed = say("{objective} of {side:short}", objective=unnamed, side=objective.side)
    named = say("{objective}, {name}", objective=unnamed, name=objective)
    return say("Who scores {objective}?", objective=Secret(objective.side, named, unnamed))


def with_scores(card: Result, scores: Sequence[Message]) -> Result:
    """Put who scored on the card that ends a turn."""
    return card.but(detail=sentences(*scores, card.detail)) if scores else card


def close_turn(draft: Draft[B]) -> Procedure[list[Message]]:
    """Do what every game does as a turn ends: score the objectives, age the markers, and stop the clock at the last."""
    scores = yield from ask_who_holds(draft)
    older, draft.to_take_off = a_turn_older(draft.battle)
    for unit in older:
        draft.put(unit)
    if 0 < draft.battle.scenario.turns <= draft.moment.number:
        draft.battle = draft.battle.but(out_of_time=True)
    return scores


def calling_time(
    end_turn: Callable[[Draft[B], Any], Procedure[Message]],
) -> Callable[[Draft[B], CallTime], Procedure[Message]]:
    """Make a game's procedure for calling time from its procedure for ending a turn."""

    def call_time(draft: Draft[B], action: CallTime) -> Procedure[Message]:
        if draft.battle.is_over:
            draft.warn("The game was already over.")
            return sentences(say("Time is called."), ending(draft.battle))
        draft.battle = draft.battle.but(out_of_time=True)
        return sentences(say("Time is called."), (yield from end_turn(draft, action)))

    return call_time


def arrive(draft: Draft[B], action: Arrive) -> Message:
    if not action.units:
        raise Refusal("there are no reinforcements to arrive here.")
    units = [draft.battle.unit(key) for key in action.units]
    for unit in units:
        if unit.withdrawn:
            draft.warn("{unit} had withdrawn, and comes back.", unit=unit)
        elif not unit.reserve:
            draft.warn("{unit} is already on the table.", unit=unit)
        elif unit.arrives > draft.moment.number:
            draft.warn(
                "{unit} is not due until {period} {turn}.",
                unit=unit,
                period=say(draft.moment.period),
                turn=unit.arrives,
            )
        draft.discloses |= unit.is_hidden
    draft.battle = draft.battle.with_units(unit.withdrawing(False).in_reserve(False) for unit in units)
    units.sort(key=lambda unit: draft.battle.unit(unit.id).blip)  # The order of the force would tell which is which.
    return say("Reinforcements arrive: {units}.", units=list_of(units, most=4))


PROCEDURES: dict[type[Action], Callable[[Draft[Any], Any], Message]] = {
    SetScenario: set_scenario,
    Score: score,
    Arrive: arrive,
}
