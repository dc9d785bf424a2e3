"""Every game has these actions: editing a sheet, adding and removing units, and changing a house rule."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from recordsheet.engine.battle import Action, Battle, Retired, Unit
from recordsheet.engine.effects import field_types
from recordsheet.engine.entries import kind_of
from recordsheet.engine.fields import Field, shown
from recordsheet.engine.hidden import hidden_reserves
from recordsheet.engine.ids import retired_between
from recordsheet.engine.past_battles import PastBattles
from recordsheet.engine.photos import PlacePhoto, RemovePhoto, place_photo, remove_photo
from recordsheet.engine.procedure import B, Draft, Procedure
from recordsheet.engine.undo_request import AskToUndo, ask_to_undo
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import MOST_UNITS, Name
from recordsheet.text.reading import read
from recordsheet.text.words import capital, counted, fold, listed, look_up, refuse_twins, some, unused_names


class Edit(Action, frozen=True, kw_only=True, tag="edit"):
    unit: int
    field: str
    text: str
    part: dict[str, Any] | None = None
    """This is a copy of the library part that the text named, so that the library may change."""
    retired_row: int = 0
    """This is the battle's highest retired row when this was typed.

    A row that it adds keeps its id through any correction.
    """
    has_row: bool = False
    """This marks a change to a row that was there. If a correction takes the row away, this does not add it again."""
    mid_game: bool = False
    """This marks an edit that is no part of setting up, even if nothing has been played yet."""


class Edits(Action, frozen=True, kw_only=True, tag="edits"):
    """This is a row or a block of figures, typed or pasted at once."""

    edits: tuple[Edit, ...]


class RemoveUnit(Action, frozen=True, kw_only=True, tag="remove"):
    unit: int


class RenameSide(Action, frozen=True, kw_only=True, tag="rename side"):
    side: Name
    name: Name


class Refit(Action, frozen=True, kw_only=True, tag="refit"):
    refit: str
    units: tuple[int, ...]


class BringRecords(Action, frozen=True, kw_only=True, tag="records"):
    """This action follows a saved force that has joined, with the battles that it has fought."""

    battles: PastBattles


class SetHouseRule(Action, frozen=True, kw_only=True, tag="house rule"):
    rule: str
    value: Any


class Remark(Action, frozen=True, kw_only=True, tag="remark"):
    text: str


class Corrected(Action, frozen=True, kw_only=True, tag="correction"):
    """This action closes a correction. It retires the ids of whatever the correction took out of the battle."""

    text: str
    retired: Retired


def edit(draft: Draft, action: Edit) -> str:
    before, unit = draft.battle, draft.battle.unit(action.unit)
    as_typed = before.but(retired=before.retired.but(row=action.retired_row))
    field = draft.game.field(as_typed, unit, action.field)
    if action.has_row and not field.has_row:
        raise Refusal(f"what it changed is not on the sheet of {unit.name}.")
    with at(capital(field.label)):
        changed = field.fit(action.part) if action.part and field.fit else field.write(action.text)
        if changed.name != unit.name:
            _make_way(draft, [changed])
            _refuse_twin(draft, changed)
    if changed.side != unit.side:
        changed = _on_known_side(draft, changed)
    if changed.worth != unit.worth and (action.mid_game or before.has_begun):
        changed = changed.but(joined_at=unit.fielded)
    for affected in (changed, *field.others(changed)):
        draft.put(affected)
    draft.game.after_edit(draft, unit, changed)
    _retire_ids(draft, before)
    if changed.name != unit.name:
        return f"{unit.name} is renamed {changed.name}."
    change = field.says(changed) if field.says else _change(draft, field, changed, action)
    return f"{unit.name}: {change}."


def _retire_ids(draft: Draft, before: Battle) -> None:
    draft.battle = draft.battle.but(retired=retired_between(before, draft.battle))


def edit_many(draft: Draft, action: Edits) -> str:
    names = dict.fromkeys(draft.battle.unit(one.unit).name for one in action.edits)
    for one in action.edits:
        draft.explain(edit(draft, one))
    return f"{listed(names)}: {counted(len(action.edits), 'figure is', 'figures are')} typed in."


def _change(draft: Draft, field: Field, changed: Unit, action: Edit) -> str:
    if field.has_row and not action.text.strip():
        return f"{field.row} is removed"
    try:
        now = draft.game.field(draft.battle, changed, action.field).text
    except Refusal:
        now = action.text  # The edit moved the row that the key names.
    if not now:
        return f"{field.label} is cleared"
    if field.text in {"", now}:
        return f"{field.label} is set to {now}"
    return f"{field.label} changes from {field.text} to {now}"


def _make_way(draft: Draft[B], units: Sequence[Unit]) -> None:
    """Number any hidden reserve whose name one of these takes, since a refusal would tell of it."""
    taken = {fold(unit.name) for unit in units if not unit.is_hidden}
    ids = {unit.id for unit in units}
    for hidden in hidden_reserves(draft.battle):
        if fold(hidden.name) in taken and hidden.id not in ids:
            others = (unit.name for unit in (*draft.battle.units.values(), *units))
            draft.put(hidden.but(name=unused_names([hidden.name], others)[0]))


def _refuse_twin(draft: Draft, unit: Unit) -> None:
    refuse_twins([*(other.name for other in draft.battle.units.values() if other.id != unit.id), unit.name], "units")


def _on_known_side(draft: Draft, unit: Unit) -> Unit:
    sides = {fold(other.side): other.side for other in draft.battle.units.values() if other.id != unit.id}
    return unit.but(side=sides.get(fold(unit.side), unit.side))


def add_units(draft: Draft[B], units: tuple[Unit, ...]) -> str:
    if len(draft.battle.units) + len(units) > MOST_UNITS:
        raise Refusal(f"a battle holds at most {MOST_UNITS} units.")
    _make_way(draft, units)
    known = dict(draft.battle.units)
    spellings = {fold(side): side for side in draft.battle.sides()}
    for unit in units:
        if unit.id in known:
            raise Refusal(f"{unit.name} cannot join: {known[unit.id].name} has its place.")
        known[unit.id] = unit
        draft.put(unit.but(side=spellings.setdefault(fold(unit.side), unit.side)))
    refuse_twins((unit.name for unit in known.values()), "units")
    return who_joins([draft.battle.unit(unit.id) for unit in units])


def who_joins(units: Sequence[Unit]) -> str:
    sides = listed(dict.fromkeys(unit.side for unit in units))
    return f"{listed(unit.name for unit in units)} {'joins' if len(units) == 1 else 'join'} the battle for {sides}."


def remove_unit(draft: Draft, action: RemoveUnit) -> str:
    before, unit = draft.battle, draft.battle.unit(action.unit)
    draft.battle = before.without(unit.id)
    _retire_ids(draft, before)
    return f"{unit.name} is removed from the battle."


def rename_side(draft: Draft, action: RenameSide) -> str:
    # A force that has lost every unit is still known by its record.
    side = action.side if draft.battle.record_of(action.side) else draft.battle.side(action.side)
    refuse_twins([*(other for other in draft.battle.sides() if other != side), action.name], "sides")
    draft.battle = draft.battle.with_side_renamed(side, action.name)
    return f"{side} is renamed {action.name}."


def refit(draft: Draft, action: Refit) -> str:
    change = look_up(action.refit, draft.game.refits, "refit")
    units = [draft.battle.unit(key) for key in action.units]
    draft.battle = draft.battle.with_units(map(change, units))
    return who_is_refitted(action.refit, units)


def who_is_refitted(refit: str, units: Sequence[Unit]) -> str:
    return f"{refit}: {some([unit.name for unit in units])}."


def bring_records(draft: Draft, action: BringRecords) -> str:
    draft.battle = draft.battle.with_records(action.battles)
    sides = listed(dict.fromkeys(battle.side for battle in action.battles))
    return f"The record of {sides} comes too: {counted(len(action.battles), 'battle')}."


def set_house_rule(draft: Draft, action: SetHouseRule) -> str:
    rule = look_up(action.rule, {rule.key: rule for rule in draft.game.house_rules}, "house rule")
    rules = draft.battle.house_rules
    with at(rule.title):
        value = read(field_types(rules.__class__)[rule.key], action.value)
    draft.battle = draft.battle.but(house_rules=rules.but(**{rule.key: value}))
    setting = shown(value)
    if isinstance(value, bool):
        setting = "on" if value else "off"
    return f"House rule: {rule.title} is now {setting}."


def remark(_: Draft, action: Remark) -> str:
    return action.text


def close_correction(draft: Draft, action: Corrected) -> str:
    _retire_ids(draft, draft.battle.but(retired=action.retired))
    return action.text


PROCEDURES: dict[type[Action], Callable[[Draft[Any], Any], Procedure[str] | str]] = {
    Edit: edit,
    Edits: edit_many,
    RemoveUnit: remove_unit,
    RenameSide: rename_side,
    Refit: refit,
    BringRecords: bring_records,
    SetHouseRule: set_house_rule,
    Remark: remark,
    Corrected: close_correction,
    PlacePhoto: place_photo,
    RemovePhoto: remove_photo,
    AskToUndo: ask_to_undo,
}


def sets_up(action: Mapping[str, object]) -> bool:
    """Say whether a stored action arranges the battle rather than plays it."""
    return action["do"] in {"add", "scenario", *map(kind_of, PROCEDURES)}
