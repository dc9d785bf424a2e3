"""Every game has these actions of a scenario: setting it, scoring an objective, and bringing on reserves."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from recordsheet.engine.battle import Action, Battle
from recordsheet.engine.procedure import B, Draft, Procedure, choose
from recordsheet.engine.requests import Choice
from recordsheet.engine.results import Result
from recordsheet.engine.scenario import Objective, Scenario, Scored
from recordsheet.engine.score import has_destroyed
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import Name
from recordsheet.text.words import counted, refuse_twins, shortened, some

NOBODY = 0
SCENARIO_IS_SET = "The scenario is set."


class SetScenario(Action, frozen=True, kw_only=True, tag="scenario"):
    scenario: Scenario
    arrivals: dict[int, int] = {}
    """This gives, by their ids, the units whose turn of arrival changes. With 0 one starts on the table."""
    hidden: dict[int, bool] = {}
    """This gives, by their ids, the units that become hidden reserves or cease to be."""


class Score(Action, frozen=True, kw_only=True, tag="score"):
    objective: int
    side: Name


class Arrive(Action, frozen=True, kw_only=True, tag="arrive"):
    units: tuple[int, ...]


class CallTime(Action, frozen=True, kw_only=True, tag="call time"):
    """Each game plays this as the end of its own turn, once the battle is out of time."""


def set_scenario(draft: Draft, action: SetScenario) -> str:
    scenario = action.scenario
    refuse_twins((side.name for side in scenario.sides), "sides")
    refuse_twins((objective.name for objective in scenario.objectives), "objectives")
    kept = {objective.id for objective in scenario.objectives}
    scored = tuple(scored for scored in draft.battle.scored if scored.objective in kept)
    if len(scored) < len(draft.battle.scored):
        draft.warn("An objective that had been scored is gone, and its points with it.")
    if draft.battle.out_of_time and scenario.turns != draft.battle.scenario.turns:
        draft.warn(f"The game is over. Undo the end of its last {draft.moment.period} to play on.")
    draft.battle = draft.battle.but(scenario=scenario, scored=scored)
    for unit_id, turn in action.arrivals.items():
        draft.put(draft.before.unit(unit_id).in_reserve(turn > 0).but(arrives=turn))
    battle = draft.battle
    draft.battle = battle.with_units(battle.unit(key).but(hidden=hidden) for key, hidden in action.hidden.items())
    return SCENARIO_IS_SET


def score(draft: Draft, action: Score) -> str:
    battle = draft.battle
    objective, side = battle.scenario.objective(action.objective), battle.side(action.side)
    for warning in _scoring_warnings(draft, objective, side):
        draft.warn(warning)
    sentence = _award(draft, objective, side)
    worth = "a secret objective" if objective.secret else counted(objective.points, "point")
    draft.result = Result(
        headline=f"{shortened(side)} scores {worth}", detail="" if objective.secret else objective.name
    )
    return sentence


def _scoring_warnings(draft: Draft, objective: Objective, side: str) -> Iterator[str]:
    battle, period = draft.battle, draft.moment.period
    if battle.ending:
        yield "The game was already over."
    if objective.side not in {"", side}:
        yield f"Only {objective.side} may score {objective.in_public}."
    if has_destroyed(battle, objective, side):
        yield f"{side} has already scored {objective.in_public}, which scores by itself."
    elif earlier := _earlier_scores(battle, objective, draft.moment.number):
        yield f"{earlier[-1].side} has already scored {objective.in_public}, in {period} {earlier[-1].turn}."
    elif objective.destroy is not None:
        yield f"{side} has not yet done what {objective.in_public} asks."


def _earlier_scores(battle: Battle[Any], objective: Objective, turn: int) -> list[Scored]:
    """List the scores that leave this objective with nothing more to give in this turn."""
    its_own = (scored for scored in battle.scored if scored.objective == objective.id)
    return [scored for scored in its_own if scored.turn == turn or not objective.each_turn]


def _award(draft: Draft[B], objective: Objective, side: str) -> str:
    scored = Scored(objective=objective.id, side=side, turn=draft.moment.number)
    draft.battle = draft.battle.but(scored=(*draft.battle.scored, scored))
    worth = "" if objective.secret else f", for {counted(objective.points, 'point')}"
    return f"{side} scores {objective.in_public}{worth}."


def open_objectives(battle: Battle[Any], turn: int) -> list[Objective]:
    """List the objectives that the players could still score by hand in this turn."""
    by_hand = [objective for objective in battle.scenario.objectives if objective.destroy is None]
    return [] if battle.ending else [goal for goal in by_hand if not _earlier_scores(battle, goal, turn)]


def ask_who_holds(draft: Draft[B]) -> Procedure[list[str]]:
    """Ask about each objective as a turn ends, and give a sentence for each that is scored."""
    # A side is known by its first unit, so that a stored answer outlives a change to the sides' names or order.
    first_units: dict[str, int] = {}
    for unit in draft.battle.units.values():
        first_units.setdefault(unit.side, unit.id)
    sentences = []
    for objective in open_objectives(draft.battle, draft.moment.number):
        rivals = {key: side for side, key in first_units.items() if objective.side in {"", side}}
        if not rivals:
            continue
        question = _question(draft.battle, objective)
        options = {**rivals, NOBODY: "Nobody"}
        holds = Choice(f"holds:{objective.id}", question, options, NOBODY, manner="judged")
        if objective.secret and objective.side:
            holds = replace(holds, owner=objective.side, secret=f'It is "{objective.name}".')
        elif objective.secret:
            holds = replace(holds, for_referee=True)
        holder = yield from choose(holds)
        if holder != NOBODY:
            sentences.append(_award(draft, objective, rivals[holder]))
    return sentences


def secret_number(battle: Battle[Any], objective: Objective) -> int:
    """Number a secret objective among its side's own, so that it can be spoken of without being named."""

    def names_a_hidden_reserve(goal: Objective) -> bool:
        return goal.destroy in battle.units and battle.unit(goal.destroy or 0).hidden

    secrets = [other for other in battle.scenario.objectives if other.secret and other.side == objective.side]
    secrets.sort(key=names_a_hidden_reserve)  # These come last, so that no gap in the numbers tells of them.
    return [other.id for other in secrets].index(objective.id) + 1


def _question(battle: Battle[Any], objective: Objective) -> str:
    if not objective.secret:
        return f"Who scores {objective.in_public}?"
    owner = f" of {shortened(objective.side)}" if objective.side else ""
    return f"Who scores secret objective {secret_number(battle, objective)}{owner}?"


def close_turn(draft: Draft[B]) -> Procedure[list[str]]:
    """Do what every game does as a turn ends: score the objectives, and stop the clock if this was the last."""
    sentences = yield from ask_who_holds(draft)
    if 0 < draft.battle.scenario.turns <= draft.moment.number:
        draft.battle = draft.battle.but(out_of_time=True)
    return sentences


def calling_time(end_turn: Callable[[Draft[B], Any], Procedure[str]]) -> Callable[[Draft[B], CallTime], Procedure[str]]:
    """Make a game's procedure for calling time from its procedure for ending a turn."""

    def call_time(draft: Draft[B], action: CallTime) -> Procedure[str]:
        if draft.battle.ending:
            draft.warn("The game was already over.")
            return f"Time is called. {draft.battle.ending}"
        draft.battle = draft.battle.but(out_of_time=True)
        return f"Time is called. {(yield from end_turn(draft, action))}"

    return call_time


def arrive(draft: Draft, action: Arrive) -> str:
    if not action.units:
        raise Refusal("there are no reinforcements to arrive here.")
    units = [draft.battle.unit(key) for key in action.units]
    for unit in units:
        if not unit.reserve:
            draft.warn(f"{unit.name} is already on the table.")
        elif unit.arrives > draft.moment.number:
            draft.warn(f"{unit.name} is not due until {draft.moment.period} {unit.arrives}.")
        draft.discloses |= unit.is_hidden
        draft.put(unit.in_reserve(False))
    return f"Reinforcements arrive: {some([unit.name for unit in units])}."


PROCEDURES: dict[type[Action], Callable[[Draft[Any], Any], str]] = {
    SetScenario: set_scenario,
    Score: score,
    Arrive: arrive,
}
