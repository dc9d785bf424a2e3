"""One unit's move. It comes filled in with the next unit keeping its speed, so that Enter alone plays that."""

from collections.abc import Mapping
from typing import Annotated, Any

from recordsheet.engine.history import History
from recordsheet.engine.procedure import Draft
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.movement import DRIFT_COST, Move, incline_cost, speed_range
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import ROWS, Inches, Small
from recordsheet.text.reading import read
from recordsheet.text.words import counted, number
from recordsheet.ui.form import Form
from recordsheet.ui.widgets.controls import Label, NumberField, TextField, captioned
from recordsheet.ui.widgets.layouts import across, down, holding


class MoveForm(Form):
    title = "Move"
    shortcut = "Ctrl+M"
    actions_made = (Move,)
    verb = "Move"
    battle: Battle

    def __init__(self, history: History, battle: Battle) -> None:
        super().__init__(history, battle)
        self.mover = self.unit_picker("Unit", lambda unit: (not unit.in_play, unit.activity.moved))
        self.speed = NumberField("Speed", Small, None)
        self.turns = TextField("Turns after", "inches, such as 2 7")
        self.inclines, self.drifts = NumberField("Inclines", Inches), NumberField("Drifts", Inches)
        self.figures, self.working = Label(wrap=True), Label(tone="soft", size=12, wrap=True)
        self.setLayout(
            down(
                across((captioned(self.mover), 3), (captioned(self.speed), 1)),
                across((captioned(self.turns), 2), (captioned(self.inclines), 1), (captioned(self.drifts), 1)),
                holding(down(self.figures, margin=8), "card"),
                self.working,
            )
        )
        self.watch(self.mover, then=self._fill_in)
        self.watch(self.speed, self.turns, self.inclines, self.drifts)

    @property
    def _unit(self) -> Unit | None:
        return self.battle.units.get(self.mover.last_value)

    def action(self) -> Move:
        if self.mover.value() is None and self.battle.units:
            raise Refusal("every unit has moved. Choose one to move it again.")
        unit = self.picked(self.mover)
        with at("Turns after"):
            turns = read(Annotated[tuple[Inches, ...], ROWS], [t.rstrip(",;") for t in self.turns.text().split()])
        return Move(
            unit=unit.id,
            speed=self.speed.value(),
            turns_after=turns,
            inclines=self.inclines.value(),
            drifts=self.drifts.value(),
        )

    def load(self, action: Move) -> None:
        self.mover.set_value(action.unit)
        self._load_move(action)

    def _load_move(self, move: Move) -> None:
        self.speed.set_value(move.speed)
        self.turns.setText(" ".join(map(number, move.turns_after)))
        self.inclines.set_value(move.inclines)
        self.drifts.set_value(move.drifts)

    def _fill_in(self) -> None:
        self._load_move(Move(unit=0, speed=self._unit.speed if self._unit else 0))

    def refresh(self) -> None:
        self.mover.set_value(self.mover.last_value)

    def ready(self, done: Move | None) -> None:
        self.mover.set_value(next((unit.id for unit in self.battle.to_move()), None))
        self._fill_in()

    def take(self, role: str, unit_id: int, index: int) -> None:
        self.mover.set_value(unit_id)
        self._fill_in()
        self.focus_first()

    def focus_first(self) -> bool:
        self.speed.setFocus()
        self.speed.selectAll()
        return True

    def show_draft(self, draft: Draft[Any] | None) -> None:
        self.working.say("\n".join(line for line in draft.working if not line.startswith("Slip,")) if draft else "")
        unit = self._unit
        speed = draft.action.speed if draft and isinstance(draft.action, Move) else unit.speed if unit else 0
        self.figures.setText(_figures(unit, speed, self.battle.house_rules.scale) if unit else "")

    def roles(self) -> Mapping[int, str]:
        return {self._unit.id: "Moving"} if self._unit else {}


def _figures(unit: Unit, speed: int, scale: int) -> str:
    speeds, turn_number = speed_range(unit), unit.turn_number(speed)
    lines = [f"Its speed was {unit.speed}."]
    if speeds is not None:
        lines[0] += f" It may go from {speeds[0]} to {speeds[1]}." if speeds[1] else " It cannot move."
    if turn_number is not None:
        short = max(0, turn_number - unit.straight) / scale
        free = f"after {counted(short, 'more inch', 'more inches')}" if short else "at once"
        lines.append(f"Turn number {turn_number}, with {number(unit.straight)} straight so far: it may turn {free}.")
    lines.append(
        f"An inch of incline costs {incline_cost(unit.design.kind) * scale}, and of drift {DRIFT_COST * scale}."
    )
    return "\n".join(lines)
