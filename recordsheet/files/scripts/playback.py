"""Plays a script's steps into a history."""

from collections.abc import Mapping, Sequence
from itertools import chain, count
from random import Random
from typing import Any

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.edits import AddUnits
from recordsheet.engine.actions.procedure import Draft, Supply, attempt
from recordsheet.engine.dice.requests import Answers, Choice, Request, Roll
from recordsheet.engine.log.corrections import Correction
from recordsheet.engine.log.entries import SCRIPT, Entry
from recordsheet.engine.log.history import History
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.record import kind_of
from recordsheet.files.games import Plan
from recordsheet.files.scripts.script import Script, read_step
from recordsheet.files.scripts.steps import (
    CorrectStep,
    InsertStep,
    RetroactiveStep,
    ScriptDice,
    Step,
    StrikeStep,
    plan_shared,
)
from recordsheet.text.errors import Refusal, at
from recordsheet.text.messages import Message, say
from recordsheet.text.words import counted, fold, fold_key


class Playback:
    def __init__(self, script: Script, history: History | None = None, rng: Random | None = None) -> None:
        """`rng` rolls what the steps leave out. Without it, a missing roll is an error."""
        self.script = script
        self.history = history if history is not None else script.history_from(script.start)
        self.rng = rng
        self.positions: list[int] = []
        """Where each step that has been played stands in the history. An `insert` is its new entry."""
        self._tables = dict(enumerate(script.tables))
        self._insert_warnings: dict[int, list[Message]] = {}

    @property
    def next_step(self) -> Step | None:
        steps = self.script.steps
        return steps[len(self.positions)] if len(self.positions) < len(steps) else None

    def entries(self) -> list[Entry]:
        """Give one entry for each step."""
        entries = [self.history[position] for position in self.positions]
        for place, warnings in self._insert_warnings.items():
            entries[place] = entries[place].but(warnings=(*entries[place].warnings, *warnings))
        return entries

    def play_all(self, but_last: int = 0) -> None:
        while len(self.positions) < len(self.script.steps) - but_last:
            self.play_step()

    def play_step(self) -> None:
        step = self.script.steps[len(self.positions)]
        with at(f"{self.script.source}: step {len(self.positions) + 1}"):
            if isinstance(step, InsertStep):
                position = self._insert(step)
            elif isinstance(step, StrikeStep):
                self._correct(step)
                position = len(self.history) - 1
            else:
                self._play(step)
                position = len(self.history) - 1
        self.positions.append(position)

    def plan(self, step: Step, battle: Battle) -> tuple[Action, Answers]:
        plan = self._plan(step, battle)
        return plan.action, _answers(plan, step)

    def _plan(self, step: Step, battle: Battle) -> Plan:
        files, stock = self.script.files, self.script.stock
        planner = files.steps.get(type(step))
        return planner(step, battle, stock) if planner else Plan(plan_shared(step, battle, files, stock))

    def _play(self, step: Step) -> None:
        dice = ScriptDice(step)
        plan = self._plan(step, self.history.battle)
        draft = self.history.attempt(plan.action, _answers(plan, step), self._supply(dice))
        draft.warnings += dice.unused() + _unused_rulings(plan, draft)
        self.history.record(draft, SCRIPT)
        if isinstance(step, RetroactiveStep) and step.from_start:
            correction = Correction.from_the_start(self.history, len(self.history) - 1)
            self._commit(correction, [dice])
            self._make_room(correction.keep)

    def _make_room(self, taken: int) -> None:
        self.positions = [position + (position >= taken) for position in self.positions]

    def _position_named(self, step: StrikeStep) -> int:
        if step.step > len(self.positions):
            can = "have one inserted before it" if isinstance(step, InsertStep) else "be changed"
            raise Refusal(f"step: only an earlier step can {can}, and {step.step} is not one.")
        return self.positions[step.step - 1]

    def _insert(self, step: InsertStep) -> int:
        """Play a forgotten step where it belonged, and give its position."""
        position, later_dice = self._position_named(step), ScriptDice(step)
        with at("with"):
            draft, unused = self._forgotten(step, position, later_dice)
        correction = Correction.inserting(self.history, position, draft.action, draft.answers, SCRIPT)
        self._commit(correction, [later_dice], unused)
        self._make_room(position)
        self._tables[len(self.positions)] = dict(step.inserted)
        self._insert_warnings[len(self.positions)] = unused + later_dice.unused()
        return position

    def _forgotten(self, step: InsertStep, position: int, later_dice: ScriptDice) -> tuple[Draft, list[Message]]:
        """Work out the step to insert, and say which of its dice and rulings it had no use for."""
        new, battle = read_step(self.script.files, step.inserted), self.history.battle_after(position)
        if isinstance(new, StrikeStep):
            raise Refusal("a correction cannot be inserted. Write it as a step of its own.")
        if isinstance(new, RetroactiveStep) and new.from_start:
            raise Refusal("from_start: what applies from the start needs no inserting. Write it as a step of its own.")
        plan = self._plan(new, battle)
        action = self._keeping_ids(plan.action.units, ()) if isinstance(plan.action, AddUnits) else plan.action
        dice, answers = ScriptDice(new), _answers(plan, new).but(note=step.note or new.note)
        draft = attempt(self.history.game, battle, action, answers, self._supply(dice, later_dice))
        return draft, dice.unused() + _unused_rulings(plan, draft)

    def _correct(self, step: StrikeStep) -> None:
        position, dice = self._position_named(step), [ScriptDice(step)]
        if isinstance(step, CorrectStep):
            with at("with"):
                correction, own_dice = self._replacing(step, position)
            dice.insert(0, own_dice)
        else:
            correction = Correction.striking(self.history, position)
        self._commit(correction, dice)

    def _commit(self, correction: Correction, dice: list[ScriptDice], warnings: Sequence[Message] = ()) -> None:
        refusals: list[Refusal] = []
        correction.work_out(_keeping_refusals(self._supply(*dice), refusals))
        if refusals:
            raise refusals[0]
        unused = [warning for given in dice for warning in given.unused()]
        correction.commit(warnings=[*warnings, *unused], by=SCRIPT)

    def _replacing(self, step: CorrectStep, position: int) -> tuple[Correction, ScriptDice]:
        table = {fold_key(key): value for key, value in self._tables[step.step - 1].items()}
        table.pop("dice", None)
        table |= {fold_key(key): value for key, value in step.changes.items()}
        self._tables[step.step - 1] = table
        changed = read_step(self.script.files, table)
        action, choices = self.plan(changed, self.history.battle_after(position))
        if isinstance(action, AddUnits) and (was := self.history[position].action)["do"] == kind_of(AddUnits):
            action = self._keeping_ids(action.units, was["units"])
        dice, old = ScriptDice(changed), self.history[position].answers
        thrown_again = [key for key in old.values if key.partition(":")[0] in dice.purposes]
        answers = old.without(thrown_again).given(choices.values)
        return Correction.replacing(self.history, position, action, answers.but(note=step.note or choices.note)), dice

    def _keeping_ids(self, units: Sequence[Unit], old_units: Sequence[Mapping[str, Any]]) -> Action:
        """Later steps know a unit by its id, so a corrected `add` leaves each unit the one that it had."""
        battle = self.history.battle
        old_ids = {fold(unit["name"]): unit["id"] for unit in old_units}
        renamed = [key for name, key in old_ids.items() if name not in {fold(unit.name) for unit in units}]
        spare = chain(renamed, count(battle.next_id()))
        ids = {key: key for key in battle.units}
        ids |= {unit.id: old_ids.get(fold(unit.name)) or next(spare) for unit in units}
        return AddUnits(units=tuple(unit.renumbered(ids) for unit in units))

    def _supply(self, *dice: ScriptDice) -> Supply:
        def supply(request: Request, answers: Answers) -> Answers:
            for source in dice:
                if (given := source.supply(request, answers)) is not None:
                    return given
            if isinstance(request, Choice) and request.default is not None:
                left_out = request.default if request.in_scripts is None else request.in_scripts
                return answers.given({request.key: left_out})
            if not isinstance(request, Roll):
                raise Refusal(f"{request.title} is blank, and this step needs it.")
            if self.rng is None:
                short = counted(len(request.missing(answers)), "more die", "more dice")
                raise Refusal(f'dice: "{request.purpose}" needs {short}, for this roll: {request.title}.')
            return request.thrown_by_app(answers, self.rng)

        return supply


def _answers(plan: Plan, step: Step) -> Answers:
    values = dict(plan.answers)
    for answers in plan.rulings.values():
        values |= answers
    return Answers(values=values, note=step.note)


def _unused_rulings(plan: Plan, draft: Draft) -> list[Message]:
    taken = {(reply.request.key, reply.value) for reply in draft.replies if isinstance(reply.request, Choice)}
    unused = [name for name, answers in plan.rulings.items() if taken.isdisjoint(answers.items())]
    return [say("The ruling on {name} was not needed.", name=name) for name in unused]


def _keeping_refusals(supply: Supply, refusals: list[Refusal]) -> Supply:
    # A correction takes a refusal to mean that an entry no longer applies, but a missing die is the script's fault.
    def keeping(request: Request, answers: Answers) -> Answers | None:
        try:
            return supply(request, answers)
        except Refusal as refusal:
            refusals.append(refusal)
            return None

    return keeping
