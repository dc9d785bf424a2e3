"""Defines the steps that a script of any game may have, and the dice that a step gives."""

from collections import deque
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from msgspec import Meta, field
from msgspec.structs import asdict

from recordsheet.engine.actions.edits import Edit, Remark, RemoveUnit, SetHouseRule
from recordsheet.engine.actions.objectives import Arrive, CallTime, Score
from recordsheet.engine.dice.requests import Answers, Request, Roll
from recordsheet.engine.state.assumed import stored_keys
from recordsheet.engine.state.battle import Battle, U, Unit
from recordsheet.engine.state.parts import part_named
from recordsheet.engine.state.record import Record, plain
from recordsheet.files.games import GameFiles, Plan
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import Name, Positive, Prose
from recordsheet.text.messages import Message, list_of, say
from recordsheet.text.words import fold_key, look_up

HANDFUL = Meta(max_length=1_000)
D6s = Annotated[tuple[Annotated[int, Meta(ge=1, le=6)], ...], HANDFUL]
D10s = Annotated[tuple[Annotated[int, Meta(ge=1, le=10)], ...], HANDFUL]
D20s = Annotated[tuple[Annotated[int, Meta(ge=1, le=20)], ...], HANDFUL]


class Step(Record, frozen=True, kw_only=True, tag_field="do"):
    say: Prose = ""
    """The guide says this about the step."""
    note: Prose = ""
    """This goes in the log, as the reason for a ruling."""


class EditStep(Step, frozen=True, kw_only=True, tag="edit"):
    unit: Name
    field: Annotated[str, Meta(min_length=1, max_length=500)]
    value: Any
    from_start: bool = False


class RemoveStep(Step, frozen=True, kw_only=True, tag="remove"):
    unit: Name


class HouseRuleStep(Step, frozen=True, kw_only=True, tag="house rule"):
    rule: Name
    value: Any
    from_start: bool = False


class RemarkStep(Step, frozen=True, kw_only=True, tag="remark"):
    text: Annotated[str, Meta(min_length=1, max_length=2_000)]


class ScoreStep(Step, frozen=True, kw_only=True, tag="score"):
    objective: Name
    side: Name


class ArriveStep(Step, frozen=True, kw_only=True, tag="arrive"):
    units: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=1_000)]


class CallTimeStep(Step, frozen=True, kw_only=True, tag="call time"):
    pass


class StrikeStep(Step, frozen=True, kw_only=True, tag="strike"):
    step: Positive
    dice: dict[Name, Any] = {}
    """These are for the rolls that later steps newly need."""


class CorrectStep(StrikeStep, frozen=True, kw_only=True, tag="correct"):
    changes: dict[Name, Any] = field(name="with")


class InsertStep(StrikeStep, frozen=True, kw_only=True, tag="insert"):
    inserted: dict[Name, Any] = field(name="with")


SHARED_STEPS: tuple[type[Step], ...] = (
    EditStep,
    RemoveStep,
    HouseRuleStep,
    RemarkStep,
    ScoreStep,
    ArriveStep,
    CallTimeStep,
    StrikeStep,
    CorrectStep,
    InsertStep,
)


def named_unit(battle: Battle[U], name: str, key: str = "unit") -> U:
    with at(key):
        for unit in battle.units.values():
            if unit.name == name:
                return unit
        return look_up(name, {unit.name: unit for unit in battle.units.values()}, "unit")


def _with_its_part(edit: Edit, battle: Battle, files: GameFiles, stock: object) -> Edit:
    unit = battle.unit(edit.unit)
    found = files.game.field(battle, unit, edit.field)
    parts = files.stocked_parts(stock, found.catalogue, unit) if found.catalogue else {}
    return edit.but(part=plain(part_named(edit.text, found, parts)))


def plan_shared(step: Step, battle: Battle, files: GameFiles, stock: object) -> Plan:
    if isinstance(step, EditStep):
        return Plan(_with_its_part(_edit(step, battle, files), battle, files, stock), {})
    if isinstance(step, RemoveStep):
        return Plan(RemoveUnit(unit=named_unit(battle, step.unit).id), {})
    if isinstance(step, HouseRuleStep):
        return Plan(SetHouseRule(rule=fold_key(step.rule), value=step.value), {})
    if isinstance(step, RemarkStep):
        return Plan(Remark(text=step.text), {})
    if isinstance(step, ScoreStep):
        return Plan(_score(step, battle), {})
    if isinstance(step, ArriveStep):
        return Plan(Arrive(units=tuple(named_unit(battle, name, "units").id for name in step.units)), {})
    if isinstance(step, CallTimeStep) and CallTime in files.game.procedures:
        return Plan(CallTime(), {})
    if isinstance(step, CallTimeStep):
        raise Refusal(f"time cannot be called in {files.game.title}.")
    raise Refusal("a correction cannot itself be corrected. Correct the step that it changed.")


def _score(step: ScoreStep, battle: Battle) -> Score:
    with at("objective"):
        objective = look_up(step.objective, {each.name: each.id for each in battle.scenario.objectives}, "objective")
    with at("side"):
        return Score(objective=objective, side=battle.side(step.side))


def _field_key(written: str, battle: Battle, unit: Unit, files: GameFiles) -> str:
    """Give the sheet's key for a field as a script names it."""
    folded = ".".join(fold_key(part) for part in written.split("."))
    if key := files.stored_field(battle, unit, folded):
        return key
    try:
        (key,) = stored_keys(unit, [written])
        files.game.field(battle, unit, key)
    except Refusal:
        return folded
    return key


def _edit(step: EditStep, battle: Battle, files: GameFiles) -> Edit:
    unit = named_unit(battle, step.unit)
    with at("field"):
        key = _field_key(step.field, battle, unit, files)
        found = files.game.field(battle, unit, key)
    text = " ".join(map(str, step.value)) if isinstance(step.value, list) else str(step.value)
    with at("value"):
        stored = found.as_stored(text) if found.as_stored else text
    return Edit(
        unit=unit.id,
        field=key,
        text=stored,
        retired_row=battle.retired.row,
        has_row=found.has_row,
        mid_game=not step.from_start,
    )


class ScriptDice:
    """Hands a step's dice to the rolls that ask for them, in order, and knows which are left over."""

    def __init__(self, dice: Mapping[str, object] | Record) -> None:
        given = asdict(dice) if isinstance(dice, Record) else dice
        given = {fold_key(purpose): value for purpose, value in given.items() if value not in (None, ())}
        self._totals = {purpose for purpose, value in given.items() if isinstance(value, int)}
        self._left = {purpose: deque(_flat(purpose, value)) for purpose, value in given.items()}

    @property
    def purposes(self) -> set[str]:
        return set(self._left)

    def supply(self, request: Request, answers: Answers) -> Answers | None:
        if not isinstance(request, Roll) or not (left := self._left.get(request.purpose)):
            return None
        with at(f"dice: {request.purpose}"):
            if request.open_ended and request.purpose in self._totals:
                return request.with_total(left.popleft(), answers)
            dice = request.missing(answers)[: len(left)]
            return answers.given({die.key: die.check(left.popleft()) for die in dice})

    def unused(self) -> list[Message]:
        return [
            say("These {purpose} dice were not needed: {dice}.", purpose=purpose, dice=list_of(left))
            for purpose, left in self._left.items()
            if left
        ]


def _flat(purpose: str, value: object) -> Iterator[int]:
    if isinstance(value, list | tuple):
        for part in value:
            yield from _flat(purpose, part)
    elif type(value) is int:
        yield value
    else:
        raise Refusal(f"dice: {purpose}: dice are whole numbers.")
