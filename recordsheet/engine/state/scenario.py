"""What a battle is fought over: its sides' orders, its objectives and its length."""

from typing import Annotated, Literal

from recordsheet.engine.state.record import Record
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import ROWS, Amount, Briefing, Count, Label, Name, Small, Turn, Words
from recordsheet.text.messages import Reference
from recordsheet.text.words import fold

Solo = Literal["", "bold", "steady", "careful"]


class Side(Record, frozen=True, kw_only=True):
    name: Name
    player: Label = ""
    team: Label = ""
    """The sides of one team are friends, and win or lose together."""
    briefing: Briefing = ""
    """Only this side may read it."""
    cards: Count = 0
    """The side draws this many each turn, in a game that has cards."""
    solo: Solo = ""
    """The temper with which Recordsheet plays it, or nothing if a player does."""


class Objective(Record, frozen=True, kw_only=True):
    id: int
    name: Name
    points: Amount
    side: Label = ""
    """The only side that may score it, or nothing if any may."""
    each_turn: bool = False
    secret: bool = False
    destroy: int | None = None
    """It scores by itself when this unit is out."""

    @property
    def reference(self) -> Reference:
        return Reference("objective", self.id, self.name, self.side if self.secret else None)


class Scored(Record, frozen=True, kw_only=True):
    """One time that a side scored an objective."""

    objective: int
    side: Name
    turn: int


class Event(Record, frozen=True, kw_only=True):
    """A line of the umpire's timetable. Nobody else may read it until its turn begins."""

    turn: Turn
    text: Words
    side: Label = ""
    """The only side that may read it, or nothing if all may."""
    secret: bool = False
    """With no side, it is for the umpire alone."""

    @property
    def secret_of(self) -> str | None:
        return self.side if self.side or self.secret else None


class Scenario(Record, frozen=True, kw_only=True):
    turns: Small = 0
    """The game ends with this turn. With 0 it has no limit."""
    picture: str = ""
    """Names the picture of the table's set-up, among those that the history keeps."""
    sides: Annotated[tuple[Side, ...], ROWS] = ()
    objectives: Annotated[tuple[Objective, ...], ROWS] = ()
    story: Briefing = ""
    special_rules: Briefing = ""
    umpire_notes: Briefing = ""
    """Only the referee may read them, even once the game is over."""
    events: Annotated[tuple[Event, ...], ROWS] = ()

    def side(self, name: str) -> Side:
        """Give a side's orders, which are blank if the scenario says nothing of it."""
        return next((side for side in self.sides if side.name == name), Side(name=name))

    def with_solo(self, name: str, solo: Solo) -> "Scenario":
        sides = self.sides if any(side.name == name for side in self.sides) else (*self.sides, Side(name=name))
        return self.but(sides=tuple(side.but(solo=solo) if side.name == name else side for side in sides))

    def team_of(self, side: str) -> str:
        """Name a side's team as it was first spelt. A side with none is a team of its own name."""
        teams = {orders.name: orders.team for orders in self.sides if orders.team}
        name = teams.get(side, side)
        return next((team for team in teams.values() if fold(team) == fold(name)), name)

    def objective(self, objective_id: int) -> Objective:
        for objective in self.objectives:
            if objective.id == objective_id:
                return objective
        raise Refusal("that objective is not in the scenario.")

    def with_side_renamed(self, side: str, name: str) -> "Scenario":
        # Orders that were waiting for a side of the new name give way to those that the side has had all along.
        has_orders = any(orders.name == side for orders in self.sides)
        kept = [orders for orders in self.sides if orders.name == side or not (has_orders and orders.name == name)]
        if not self.side(side).team:
            kept = [orders.but(team=name) if fold(orders.team) == fold(side) else orders for orders in kept]
        return self.but(
            sides=tuple(orders.but(name=name) if orders.name == side else orders for orders in kept),
            objectives=tuple(goal.but(side=name) if goal.side == side else goal for goal in self.objectives),
            events=tuple(event.but(side=name) if event.side == side else event for event in self.events),
        )
