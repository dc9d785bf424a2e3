"""A script's step for each of a game's actions, and its names for the figures that it edits."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any

from msgspec import NODEFAULT, field

from recordsheet.engine.basic.turns import Concede, EndTurn
from recordsheet.files.games import Plan, Planner
from recordsheet.files.record_types import Key, extended
from recordsheet.files.scripts.steps import PickingStep, action_of, named_unit, plain_steps, step_for
from recordsheet.files.scripts.table_rules import TICK_KEYS, with_ticks
from recordsheet.games.written.files.designs import file_keys
from recordsheet.games.written.rules.battle import ActionAt, Asked, Battle, GoToPhase, WrittenAction
from recordsheet.games.written.rules.fields import as_plain, key_of, type_of
from recordsheet.games.written.rules.game import WrittenGame
from recordsheet.games.written.rules.language.definition import PickRows, TrackFigure
from recordsheet.games.written.rules.unit import WrittenUnit, to_store
from recordsheet.text.errors import at
from recordsheet.text.limits import ROWS, Name
from recordsheet.text.words import fold, fold_key, look_up

_OUR_KEYS = ("do", "unit", "target", *PickingStep.__struct_fields__)


def steps_of(game: WrittenGame) -> dict[type, Planner[Any, Any]]:
    steps = plain_steps(GoToPhase, Concede)
    steps[step_for(EndTurn, PickingStep)] = lambda step, battle, _: Plan(action_of(step, battle))
    return steps | {_step_type(action): partial(_plan, action) for action in game.own_actions}


def _step_type(action: type[WrittenAction]) -> type:
    rule = action.definition
    keys: list[Key] = [(key, Name, NODEFAULT) for key in (["unit", "target"] if rule.target else ["unit"])]
    written = file_keys(rule.ask, _OUR_KEYS, "_asked")
    for place, (key, ask) in enumerate(rule.ask.items()):
        rows: Any = Annotated[tuple[Name, ...], ROWS] if isinstance(ask, PickRows) and ask.many else Name
        kind = rows if isinstance(ask, PickRows) else type_of(ask)
        keys.append((f"ask_{place}", kind | None, field(default=None, name=written[key])))
    if issubclass(action, ActionAt) and action.takes_modifier:
        keys += [key for key in TICK_KEYS if key[0] not in written.values()]
    return extended(PickingStep, keys, fold(rule.key))


def _plan(action: type[WrittenAction], step: Any, battle: Battle, _: object) -> Plan:
    units = {"unit": named_unit(battle, step.unit)}
    if action.definition.target:
        units["target"] = named_unit(battle, step.target, "target")
    asked: Asked = {}
    for place, (key, ask) in enumerate(action.definition.ask.items()):
        if (given := getattr(step, f"ask_{place}")) is None:
            continue
        if isinstance(ask, PickRows):
            ids = {row.name: row.row_id for row in units[ask.owner].sheet.rows(ask.list)}
            with at(ask.key):
                asked[key] = tuple(look_up(name, ids, "row") for name in (given if ask.many else [given]))
        else:
            asked[key] = to_store(as_plain(given))
    ids_of_parties: dict[str, Any] = {key: unit.id for key, unit in units.items()}
    made = action(**ids_of_parties, asked=asked)
    if isinstance(made, ActionAt):
        made = with_ticks(made, battle, getattr(step, "modifiers", ()), getattr(step, "without", ()))
    return Plan(made)


def stored_field(_: Battle, unit: WrittenUnit, written: str) -> str:
    """Give the field's key for a name such as `hull`, `hull.size` or `guns.bow_gun.lost`."""
    if written in ("name", "side"):
        return written
    sheet, (name, *rest) = unit.sheet, written.split(".")
    key = _named(name, sheet.figures)
    if key in unit.usage.lists and len(rest) > 1:
        row, name, *rest = rest
        sheet = look_up(row, {fold_key(each.name): each for each in sheet.rows(key)}, "row")
        key = name if name in ("name", "lost") else _named(name, sheet.figures)
    return key_of(sheet, key, *(rest or (["left"] if isinstance(sheet.figures.get(key), TrackFigure) else [])))


def _named(name: str, figures: Mapping[str, object]) -> str:
    return look_up(name, {fold_key(key): key for key in figures}, "figure")
