"""The form that every game has for the score: it scores an objective by hand, and calls time."""

from typing import Any

from recordsheet.engine.actions.objectives import CallTime, Score, open_objectives, secret_number
from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.log.history import History
from recordsheet.engine.state.battle import Battle
from recordsheet.engine.state.scenario import Objective
from recordsheet.engine.state.score import (
    HOW_TO_WIN,
    ending_in_words,
    lead_in_words,
    standings,
    team_scores,
    times_scored,
)
from recordsheet.play.forms.advisor import Advisor
from recordsheet.play.forms.controls import Control, Note, Offer, OneOf, Option, Row, options_of, row
from recordsheet.text.errors import Refusal
from recordsheet.text.words import counted, listed, shortened

_MOST_SIDES = 8


class ScoreAdvisor(Advisor[Any, Score | CallTime]):
    id = "score"
    title = "Score"
    shortcut = "Ctrl+G"
    makes = (Score, CallTime)
    verb = "Score it"
    has_a_tab = False
    takes_secrets = True
    needs_a_touch = True

    def __init__(self, history: History[Battle[Any]], battle: Battle[Any]) -> None:
        super().__init__(history, battle)
        self.objective = OneOf[int]("objective", "Objective", look="list")
        self.side = OneOf[str]("scored_by", "Scored by", look="list")
        self._calling_time = False

    def ready(self) -> None:
        turn = self.history.game.moment(self.battle).number
        ours = self._objectives()
        likeliest = [goal for goal in open_objectives(self.battle, turn) if goal in ours] or ours
        self._calling_time = False
        self.objective.set(likeliest[0].id if likeliest else None)
        self.changed(self.objective)

    def refresh(self) -> None:
        if self.objective.value not in {objective.id for objective in self._objectives()}:
            self.ready()

    def changed(self, control: Control) -> None:
        if control is self.objective and self.objective.value is not None:
            owner = self.battle.scenario.objective(self.objective.value).side
            self.side.set(self.acts_for or owner or self.side.value or next(iter(self.battle.sides()), None))

    def load(self, action: Score | CallTime) -> None:
        self._calling_time = isinstance(action, CallTime)
        if isinstance(action, Score):
            self.objective.set(action.objective)
            self.side.set(action.side)

    def action(self) -> Score | CallTime:
        if self._calling_time:
            return CallTime()
        objective, side = self.objective.chosen(), self.side.chosen()
        if objective is None or side is None:
            raise Refusal("this battle has no objectives. A scenario gives it some.")
        return Score(objective=objective, side=side)

    def first(self) -> Control | None:
        return None if self._calling_time or not self._objectives() else self.objective

    def hands_over(self) -> bool:
        return True

    def rows(self, draft: Draft[Battle[Any]] | None) -> list[Row]:
        battle, objectives = self.seen_battle, self._objectives()
        heading = "Time is called" if self._calling_time else ending_in_words(battle) or "The score"
        sides = list(standings(battle, self.history.game.worth_name, self.viewer.sees).items())[:_MOST_SIDES]
        scores = [
            f"{shortened(side)}: {each.in_words}"
            + (f". At the end, {each.secret_points} more" if each.secret_points else "")
            for side, each in sides
        ]
        scores += team_scores(battle, self.history.game.worth_name)[:_MOST_SIDES]
        accounts = [f"• {self._account(each)}" for each in battle.scenario.objectives]
        rows = [
            row(Note("heading", "Heading", text=heading, look="heading")),
            row(Note("sides", "Sides", text="\n".join(filter(None, [*scores, lead_in_words(battle)])))),
            row(Note("objectives", "Objectives", text="\n".join(accounts), look="small")),
        ]
        if objectives and not self._calling_time:
            self.objective.options = [
                Option(objective.id, self._name(objective), is_numbered=True) for objective in objectives
            ]
            self.side.options = options_of(self.own_sides())
            rows += [row(self.objective), row(self.side)]
        may_call = self.is_now and not (battle.is_over or self._calling_time)
        call = Offer(
            "call_time",
            "Call time, and end the game",
            action=CallTime(),
            hint="End the game with this turn",
            shown=may_call,
        )
        return [*rows, row(Note("how_to_win", "How to win", text=HOW_TO_WIN, look="small", tone="soft")), row(call)]

    def _objectives(self) -> list[Objective]:
        """List those that can be scored here. A side's phone is offered no secret objective but its own."""
        objectives = self.battle.scenario.objectives
        return [goal for goal in objectives if not (goal.secret and self.acts_for) or goal.side == self.acts_for]

    def _is_covered(self, objective: Objective) -> bool:
        return objective.secret and not (self.history.battle.is_over or self.viewer.sees(objective.side))

    def _name(self, objective: Objective) -> str:
        if not self._is_covered(objective):
            return objective.name
        owner = f" of {shortened(objective.side)}" if objective.side else ""
        return f"Secret objective {secret_number(self.whole_battle, objective)}{owner}"

    def _account(self, objective: Objective) -> str:
        """Say what an objective is worth, and who has scored it."""
        if self._is_covered(objective):
            return f"{self._name(objective)}: it counts at the end."
        worth = counted(objective.points, "point") + (" each time" if objective.each_turn else "")
        times = {side: times_scored(self.battle, objective, side) for side in self.battle.sides()[:_MOST_SIDES]}
        scorers = [shortened(side) + (f" {count} times" if count > 1 else "") for side, count in times.items() if count]
        return f"{objective.name}, {worth}: {f'scored by {listed(scorers)}' if scorers else 'not scored'}."
