"""Defines the steps that a script of any game may have, and the dice that a step gives."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Any, ClassVar, get_args

from msgspec import NODEFAULT, Meta, field
from msgspec.inspect import VarTupleType
from msgspec.structs import asdict, fields

from recordsheet.engine.actions.action import Action, ModifiedAction, is_unit_id
from recordsheet.engine.actions.blips import Reveal
from recordsheet.engine.actions.edits import AddUnits, Edit, Remark, RemoveUnit, SetHouseRule
from recordsheet.engine.actions.handing_over import HandOver
from recordsheet.engine.actions.objectives import Arrive, CallTime, Score
from recordsheet.engine.actions.off_table import OFF_TABLE, UMPIRE, DesignStrike, as_firer
from recordsheet.engine.actions.rulings import PURPOSE, Ruling
from recordsheet.engine.actions.withdrawal import Withdraw
from recordsheet.engine.dice.requests import Answers, Choice, Die, Request, Roll
from recordsheet.engine.state.assumed import stored_keys
from recordsheet.engine.state.battle import Battle, U, Unit
from recordsheet.engine.state.effects import field_types
from recordsheet.engine.state.fields import shown
from recordsheet.engine.state.markers import NOTES, marker_key
from recordsheet.engine.state.parts import part_named
from recordsheet.engine.state.record import Record, kind_of, plain
from recordsheet.files.games import GameFiles, Plan, Planner, SetUp
from recordsheet.files.record_types import extended, key_like
from recordsheet.files.scripts.table_rules import TICK_KEYS, with_ticks
from recordsheet.games import solo_attack
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import MANY, ROWS, Label, Name, Positive, Prose
from recordsheet.text.messages import Message, list_of, say
from recordsheet.text.reading import is_private, read, shape_of
from recordsheet.text.words import fold_key, look_up, unused_name

HANDFUL = Meta(max_length=1_000)
D6s = Annotated[tuple[Annotated[int, Meta(ge=1, le=6)], ...], HANDFUL]
D10s = Annotated[tuple[Annotated[int, Meta(ge=1, le=10)], ...], HANDFUL]
D20s = Annotated[tuple[Annotated[int, Meta(ge=1, le=20)], ...], HANDFUL]


_UnitNames = Annotated[tuple[Name, ...], Meta(min_length=1, max_length=1_000)]


class Step(Record, frozen=True, kw_only=True, tag_field="do"):
    say: Prose = ""
    """What the guide says about the step."""
    note: Prose = ""
    """Goes in the log, as the reason for a ruling."""
    action_type: ClassVar[type[Action]]
    """The action that it was made from, if `step_for` made it."""


class DiceStep(Step, frozen=True, kw_only=True):
    """A step that gives dice. A subclass may narrow them to a record, with a field for each roll."""

    dice: Record | dict[Name, Any] = {}


class PickingStep(DiceStep, frozen=True, kw_only=True):
    """A step that also lists what is chosen in mid-action, by the first part of each choice's key."""

    dice: dict[Name, Any] = {}
    choices: dict[Name, Annotated[tuple[Name, ...], HANDFUL]] = {}


class RetroactiveStep(Step, frozen=True, kw_only=True):
    """A step that may apply from the start of the battle."""

    from_start: bool = False


class AddStep(Step, frozen=True, kw_only=True):
    """Adds units, which are written as they are in the game's set-up."""

    units: tuple[Any, ...]


class EditStep(RetroactiveStep, frozen=True, kw_only=True, tag="edit"):
    unit: Name
    field: Annotated[str, Meta(min_length=1, max_length=500)]
    value: Any


class HouseRuleStep(RetroactiveStep, frozen=True, kw_only=True, tag="house rule"):
    rule: Name
    value: Any


class RemarkStep(Step, frozen=True, kw_only=True, tag="remark"):
    text: Annotated[str, Meta(min_length=1, max_length=2_000)]


class RulingStep(Step, frozen=True, kw_only=True, tag="ruling"):
    text: Prose = ""
    side: Label = ""
    secret: bool = False
    roll: Label = ""
    dice: Any = ()
    """There is only one roll, so its faces may be given without its name."""


class MarkStep(Step, frozen=True, kw_only=True, tag="mark"):
    unit: Name
    marker: Name


class UnmarkStep(MarkStep, frozen=True, kw_only=True, tag="unmark"):
    pass


class DesignStrikeStep(PickingStep, frozen=True, kw_only=True, tag=OFF_TABLE):
    design: Name
    target: Name
    action: Label = ""
    """The game's attack, if it is blank."""
    asked: dict[Name, Any] = field(default_factory=dict, name="with")


class ScoreStep(Step, frozen=True, kw_only=True, tag="score"):
    objective: Name
    side: Name


class SoloStep(PickingStep, frozen=True, kw_only=True, tag="solo"):
    unit: Name
    sees: Annotated[tuple[dict[Name, Any], ...], MANY] = ()


class StrikeStep(DiceStep, frozen=True, kw_only=True, tag="strike"):
    step: Positive
    dice: dict[Name, Any] = {}
    """For the rolls that later steps newly need."""


class CorrectStep(StrikeStep, frozen=True, kw_only=True, tag="correct"):
    changes: dict[Name, Any] = field(name="with")


class InsertStep(StrikeStep, frozen=True, kw_only=True, tag="insert"):
    inserted: dict[Name, Any] = field(name="with")


def step_for(action: type[Action], base: type[Step] = Step) -> type[Step]:
    """Make an action's step: its fields but the private ones, with names for unit ids. `base` may add other keys."""
    keys = (key_like(each, _as_written(each.type)) for each in fields(action) if not is_private(shape_of(each.type)))
    ticks = TICK_KEYS if issubclass(action, ModifiedAction) else ()
    return extended(base, (*keys, *ticks), kind_of(action), action_type=action)


def _as_written(kind: object) -> object:
    shape = shape_of(kind)
    if is_unit_id(shape):
        return Name
    if isinstance(shape, VarTupleType) and is_unit_id(shape.item_type):
        return _UnitNames
    return Annotated[kind, ROWS] if isinstance(shape, VarTupleType) and shape.max_length is None else kind


def action_of(step: Step, battle: Battle[U]) -> Action:
    """Give the action that a step from `step_for` stands for."""
    written, values = asdict(step), {}
    for key, kind in field_types(step.action_type).items():
        if is_private(shape := shape_of(kind)):
            continue
        value = written[key]
        if is_unit_id(shape):
            value = named_unit(battle, value, key).id
        elif isinstance(shape, VarTupleType) and is_unit_id(shape.item_type):
            value = tuple(named_unit(battle, name, key).id for name in value)
        values[key] = value
    action = step.action_type(**values)
    if isinstance(action, ModifiedAction):
        return with_ticks(action, battle, written["modifiers"], written["without"])
    return action


def plain_steps(*actions: type[Action]) -> dict[type, Planner[Any, Any]]:
    """Give the steps, with their planners, of actions that need no keys but their own."""
    return {step_for(action): lambda step, battle, _: Plan(action_of(step, battle)) for action in actions}


_SHARED_STEPS: tuple[type[Step], ...] = (
    EditStep,
    step_for(RemoveUnit),
    HouseRuleStep,
    RemarkStep,
    RulingStep,
    DesignStrikeStep,
    MarkStep,
    UnmarkStep,
    ScoreStep,
    SoloStep,
    step_for(Arrive),
    step_for(Reveal),
    step_for(Withdraw),
    step_for(HandOver),
    step_for(CallTime),
    StrikeStep,
    CorrectStep,
    InsertStep,
)


@lru_cache(maxsize=8)  # The game editor makes new types at every key.
def steps_by_name(set_up_type: type[SetUp], *own_steps: type[Step]) -> dict[str, type[Step]]:
    """Give every step that a game's scripts may have, by its `do`. A game's own step hides a shared one."""
    written_units, *_ = get_args(field_types(set_up_type)["units"])
    units = "units", Annotated[written_units, Meta(min_length=1, max_length=1_000)], NODEFAULT
    add = extended(AddStep, [units], kind_of(AddUnits))
    return {kind_of(kind): kind for kind in (*own_steps, add, *_SHARED_STEPS, *own_steps)}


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


def plan_shared(step: Step, battle: Battle, files: GameFiles, stock: object) -> Action:
    """Give the action for a step that every game has."""
    match step:
        case AddStep():
            with at("units"):
                return AddUnits(units=files.build_units(step.units, battle, stock))
        case EditStep():
            return _with_its_part(_edit(step, battle, files), battle, files, stock)
        case HouseRuleStep():
            return SetHouseRule(rule=fold_key(step.rule), value=step.value)
        case RemarkStep():
            return Remark(text=step.text)
        case RulingStep():
            with at("side"):
                side = step.side and battle.side(step.side)
            return Ruling(text=step.text, side=side, secret=step.secret, roll=step.roll)
        case MarkStep():
            unit, is_on = named_unit(battle, step.unit), not isinstance(step, UnmarkStep)
            return Edit(unit=unit.id, field=marker_key(step.marker), text=shown(is_on), mid_game=True)
        case DesignStrikeStep():
            return _design_strike(step, battle, files, stock)
        case ScoreStep():
            return _score(step, battle)
        case SoloStep():
            return solo_attack(files.game, battle, step)
        case StrikeStep():
            raise Refusal("a correction cannot itself be corrected. Correct the step that it changed.")
    return action_of(step, battle)


def _design_strike(step: DesignStrikeStep, battle: Battle, files: GameFiles, stock: object) -> DesignStrike:
    if files.game.attack is None:
        raise Refusal(f"{files.game.title} has no action with a target.")
    target = named_unit(battle, step.target, "target")
    name = unused_name(step.design, [target.name])
    written = read(files.set_up_type, {"units": [{"name": name, "side": UMPIRE, "design": step.design}]})
    firer = as_firer(files.build_units(written.units, battle, stock)[0])
    aimed = {kind_of(kind): kind for kind in files.steps if "target" in field_types(kind)}
    with at("action"):
        kind = look_up(step.action, aimed, "action with a target") if step.action else next(iter(aimed.values()))
    with at("with"):
        own: Step = read(kind, {**step.asked, "unit": name, "target": target.name})
        action = files.steps[kind](own, battle.with_unit(firer), stock).action
    return DesignStrike(target=target.id, firer=plain(firer), action=plain(action))


def _score(step: ScoreStep, battle: Battle) -> Score:
    with at("objective"):
        objective = look_up(step.objective, {each.name: each.id for each in battle.scenario.objectives}, "objective")
    with at("side"):
        return Score(objective=objective, side=battle.side(step.side))


def _field_key(written: str, battle: Battle, unit: Unit, files: GameFiles) -> str:
    """Give the sheet's key for a field as a script names it."""
    folded = ".".join(fold_key(part) for part in written.split("."))
    if folded == "notes" and "notes" not in files.unit_json(unit):
        return NOTES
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

    def __init__(self, step: Step) -> None:
        dice = step.dice if isinstance(step, DiceStep) else {}
        if isinstance(step, RulingStep):
            dice = step.dice if isinstance(step.dice, dict) else {PURPOSE: step.dice}
        given = asdict(dice) if isinstance(dice, Record) else dice
        given = {fold_key(purpose): value for purpose, value in given.items() if value not in (None, ())}
        self._totals = {purpose for purpose, value in given.items() if isinstance(value, int)}
        self._left = {
            purpose: deque(_flat(purpose, value, isinstance(step, PickingStep | StrikeStep)))
            for purpose, value in given.items()
        }
        picks = step.choices if isinstance(step, PickingStep) else {}
        self._picks = {fold_key(name): deque(picked) for name, picked in picks.items()}

    @property
    def purposes(self) -> set[str]:
        return {*self._left, *self._picks}

    def supply(self, request: Request, answers: Answers) -> Answers | None:
        if isinstance(request, Choice) and (picks := self._picks.get(name := request.key.partition(":")[0])):
            with at(f"choices: {name}"):
                options = {str(words): value for value, words in request.options.items()}
                return answers.given({request.key: look_up(picks.popleft(), options, "choice")})
        if not isinstance(request, Roll) or not (left := self._left.get(request.purpose)):
            return None
        with at(f"dice: {request.purpose}"):
            if request.open_ended and request.purpose in self._totals:
                return request.with_total(int(left.popleft()), answers)
            dice = request.missing(answers)[: len(left)]
            return answers.given({die.key: _face(die, left.popleft()) for die in dice})

    def unused(self) -> list[Message]:
        return [
            say("These {purpose} dice were not needed: {dice}.", purpose=purpose, dice=list_of(left))
            for purpose, left in self._left.items()
            if left
        ] + [
            say("These choices of {name} were not needed: {picks}.", name=name, picks=list_of(left))
            for name, left in self._picks.items()
            if left
        ]


def _face(die: Die, written: int | str) -> int:
    if isinstance(written, int):
        return die.check(written)
    if not die.names:
        raise Refusal("dice are whole numbers.")
    return look_up(written, {name: value for value, name in die.names.items()}, "face")


def _flat(purpose: str, value: object, has_words: bool) -> Iterator[int | str]:
    if isinstance(value, list | tuple):
        for part in value:
            yield from _flat(purpose, part, has_words)
    elif type(value) is int:
        yield value
    elif has_words and type(value) in (str, float):
        yield str(value)
    else:
        raise Refusal(f"dice: {purpose}: dice are whole numbers.")
