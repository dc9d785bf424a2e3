"""One unit's move. It comes filled in with the next unit keeping its speed, so that Enter alone plays that."""

from collections.abc import Mapping
from typing import Annotated

from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.dice.requests import Roll
from recordsheet.engine.log.history import History
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.movement import DRIFT_COST, Move, incline_cost, speed_range
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.play.forms.advisor import Advisor, chosen_unit, unit_options
from recordsheet.play.forms.controls import Control, Note, Number, OneOf, Row, Text, row
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import ROWS, Inches, Small
from recordsheet.text.reading import read
from recordsheet.text.words import counted, number


class MoveAdvisor(Advisor[Battle, Move]):
    id = "move"
    title = "Move"
    shortcut = "Ctrl+M"
    makes = (Move,)
    verb = "Move"

    def __init__(self, history: History[Battle], battle: Battle) -> None:
        super().__init__(history, battle)
        self.mover = OneOf[int]("unit", "Unit", share=3, runs_on=("speed",))
        self.speed = Number("speed", "Speed", blank=None)
        self.turns = Text("turns_after", "Turns after", placeholder="inches, as 2 7", share=2)
        self.inclines, self.drifts = Number("inclines", "Inclines"), Number("drifts", "Drifts")

    @property
    def _unit(self) -> Unit | None:
        return self.battle.units.get(self.mover.value or 0)

    def rows(self, draft: Draft[Battle] | None) -> list[Row]:
        self.mover.options = unit_options(
            self.own(self.battle.units.values()),
            order=lambda unit: (not unit.in_play, unit.activity.moved),
            is_likely=lambda unit: unit.in_play and not unit.activity.moved,
        )
        limits = ""
        if (unit := self._unit) is not None:
            speed = draft.action.speed if draft and isinstance(draft.action, Move) else unit.speed
            limits = _limits(unit, speed, self.battle.house_rules.scale)
        return [
            row(self.mover, self.speed),
            row(self.turns, self.inclines, self.drifts),
            row(Note("limits", "Limits", text=limits), boxed=True),
            row(Note("working", "Working", text="\n".join(_sums(draft)) if draft else "", look="small")),
        ]

    def action(self) -> Move:
        if self.mover.chosen() is None and self.battle.units:
            raise Refusal("every unit has moved. Choose one to move it again.")
        unit = chosen_unit(self.battle, self.mover)
        with at(self.turns.label):
            typed = [inches.rstrip(",;") for inches in self.turns.text.split()]
            turns = read(Annotated[tuple[Inches, ...], ROWS], typed)
        return Move(
            unit=unit.id,
            speed=self.speed.whole(Small),
            turns_after=turns,
            inclines=self.inclines.decimal(Inches),
            drifts=self.drifts.decimal(Inches),
        )

    def load(self, action: Move) -> None:
        self.mover.set(action.unit)
        self._show_move(action)

    def ready(self) -> None:
        self.mover.set(next((unit.id for unit in self.own(self.battle.to_move())), None))
        self._keep_its_speed()

    def changed(self, control: Control) -> None:
        if control is self.mover:
            self._keep_its_speed()

    def take_actor(self, unit_id: int) -> bool:
        unit = self.battle.unit(unit_id)
        if not unit.in_play or unit.activity.moved:
            return False
        self.mover.set(unit_id)
        self._keep_its_speed()
        return True

    def after_a_click(self) -> Control:
        return self.speed

    def first(self) -> Control:
        return self.speed

    def roles(self) -> Mapping[int, str]:
        return {self._unit.id: "Moving"} if self._unit else {}

    def _keep_its_speed(self) -> None:
        self._show_move(Move(unit=0, speed=self._unit.speed if self._unit else 0))

    def _show_move(self, move: Move) -> None:
        self.speed.set(move.speed)
        self.turns.text = " ".join(map(number, move.turns_after))
        self.inclines.set(move.inclines)
        self.drifts.set(move.drifts)


def _sums(draft: Draft[Battle]) -> list[str]:
    """List the working without the dice, which the trail shows."""
    dice = {reply.line for reply in draft.replies if isinstance(reply.request, Roll)}
    return [str(line) for line in draft.working if line not in dice]


def _limits(unit: Unit, speed: int, scale: int) -> str:
    speeds, turn_number = speed_range(unit), unit.turn_number(speed)
    lines = [f"Its speed was {unit.speed}."]
    if speeds is not None:
        lines[0] += f" It may go from {speeds[0]} to {speeds[1]}." if speeds[1] else " It cannot move."
    if turn_number is not None:
        short = max(0, turn_number - unit.straight) / scale
        free = f"after {counted(short, 'more inch', 'more inches')}" if short else "at once"
        lines.append(f"Turn number {turn_number}, with {number(unit.straight)} straight so far: it may turn {free}.")
    incline = incline_cost(unit.design.kind) * scale
    lines.append(f"An inch of incline costs {incline}, and of drift {DRIFT_COST * scale}.")
    return "\n".join(lines)
