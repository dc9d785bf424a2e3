"""Every game has these actions: editing a sheet, adding and removing units, and changing a house rule."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic

from recordsheet.engine.actions import blips, objectives, table_rules
from recordsheet.engine.actions.action import Action, SetUpAction, UnitAction, UnitId
from recordsheet.engine.actions.handing_over import HandOver, TakeNoShot, hand_over, take_no_shot
from recordsheet.engine.actions.off_table import DesignStrike, strike_with_design
from recordsheet.engine.actions.photos import PlacePhoto, RemovePhoto, place_photo, remove_photo
from recordsheet.engine.actions.procedure import B, Draft, Procedure
from recordsheet.engine.actions.rulings import Ruling, make_ruling
from recordsheet.engine.actions.undo_request import AskToUndo, ask_to_undo
from recordsheet.engine.actions.withdrawal import Withdraw, withdraw
from recordsheet.engine.state.battle import Battle, Retired, U, Unit
from recordsheet.engine.state.effects import field_types
from recordsheet.engine.state.fields import Field, shown
from recordsheet.engine.state.hidden import hidden_ids
from recordsheet.engine.state.ids import retired_between
from recordsheet.engine.state.past_battles import PastBattles
from recordsheet.engine.state.record import kind_of
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import MOST_UNITS, Name
from recordsheet.text.messages import Message, Secret, Value, list_of, say
from recordsheet.text.reading import read
from recordsheet.text.words import capital, fold, look_up, refuse_twins, unused_names


class Edit(UnitAction, SetUpAction, frozen=True, kw_only=True, tag="edit"):
    field: str
    text: str
    part: dict[str, Any] | None = None
    """A copy of the library part that the text named, so that the library may change."""
    retired_row: int = 0
    """The battle's highest retired row when this was typed.

    A row that it adds keeps its id through any correction.
    """
    has_row: bool = False
    """Marks a change to a row that was there. If a correction takes the row away, this does not add it again."""
    mid_game: bool = False
    """Marks an edit that is no part of setting up, even if nothing has been played yet."""


class Edits(SetUpAction, frozen=True, kw_only=True, tag="edits"):
    """A row or a block of figures, typed or pasted at once."""

    edits: tuple[Edit, ...]


class AddUnits(SetUpAction, Generic[U], frozen=True, kw_only=True, tag="add"):
    units: tuple[U, ...]


class RemoveUnit(SetUpAction, frozen=True, kw_only=True, tag="remove"):
    unit: UnitId


class RenameSide(SetUpAction, frozen=True, kw_only=True, tag="rename side"):
    side: Name
    name: Name


class Refit(SetUpAction, frozen=True, kw_only=True, tag="refit"):
    refit: str
    units: tuple[int, ...]


class BringRecords(SetUpAction, frozen=True, kw_only=True, tag="records"):
    """Follows a saved force that has joined, with the battles that it has fought."""

    battles: PastBattles


class SetHouseRule(SetUpAction, frozen=True, kw_only=True, tag="house rule"):
    rule: str
    value: Any


class Remark(SetUpAction, frozen=True, kw_only=True, tag="remark"):
    text: str


class Corrected(SetUpAction, frozen=True, kw_only=True, tag="correction"):
    """Closes a correction. It retires the ids of whatever the correction took out of the battle."""

    text: Message
    retired: Retired


def edit(draft: Draft, action: Edit) -> Message:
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
        return say("{unit:was} is renamed {name}.", unit=unit, name=changed.name)
    change = field.says(changed) if field.says else _change(draft, field, changed, action)
    return say("{unit}: {change}.", unit=unit, change=change)


def _retire_ids(draft: Draft, before: Battle) -> None:
    draft.battle = draft.battle.but(retired=retired_between(before, draft.battle))


def edit_many(draft: Draft, action: Edits) -> Message:
    units = list_of(draft.battle.unit(key) for key in dict.fromkeys(one.unit for one in action.edits))
    for one in action.edits:
        draft.explain(edit(draft, one))
    return say("{units}: {count:# figure is|# figures are} typed in.", units=units, count=len(action.edits))


def _change(draft: Draft, field: Field, changed: Unit, action: Edit) -> Message:
    if field.has_row and not action.text.strip():
        return say("{row} is removed", row=say(field.row))
    try:
        now = draft.game.field(draft.battle, changed, action.field).text
    except Refusal:
        now = action.text  # The edit moved the row that the key names.
    figure = say(field.label)
    if not now:
        return say("{figure} is cleared", figure=figure)
    if field.text in {"", now}:
        return say("{figure} is set to {now}", figure=figure, now=now)
    return say("{figure} changes from {was} to {now}", figure=figure, was=field.text, now=now)


def _make_way(draft: Draft[B], units: Sequence[Unit]) -> None:
    """Number any hidden reserve or blip whose name one of these takes, since a refusal would tell of it."""
    taken = {fold(unit.name) for unit in units if not unit.is_concealed}
    ids = {unit.id for unit in units}
    for hidden in [*map(draft.battle.unit, sorted(hidden_ids(draft.battle)))]:
        if fold(hidden.name) in taken and hidden.id not in ids:
            others = (unit.name for unit in (*draft.battle.units.values(), *units))
            draft.put(hidden.but(name=unused_names([hidden.name], others)[0]))


def _refuse_twin(draft: Draft, unit: Unit) -> None:
    refuse_twins([*(other.name for other in draft.battle.units.values() if other.id != unit.id), unit.name], "units")


def _on_known_side(draft: Draft, unit: Unit) -> Unit:
    sides = {fold(other.side): other.side for other in draft.battle.units.values() if other.id != unit.id}
    return unit.but(side=sides.get(fold(unit.side), unit.side))


def no_price(unit: Unit) -> Message:
    return say("The design of {unit} has no price.", unit=unit)


def add_units(draft: Draft[B], action: AddUnits[U]) -> Message:
    units = action.units
    if len(draft.battle.units) + len(units) > MOST_UNITS:
        raise Refusal(f"a battle holds at most {MOST_UNITS} units.")
    _make_way(draft, units)
    known = dict(draft.battle.units)
    spellings = {fold(side): side for side in draft.battle.sides()}
    for unit in units:
        if unit.id in known:
            raise Refusal(f"{unit.name} cannot join: {known[unit.id].name} has its place.")
        known[unit.id] = unit
        if unit.is_unpriced:
            draft.warn(no_price(unit))
        draft.put(unit.but(side=spellings.setdefault(fold(unit.side), unit.side)))
    refuse_twins((unit.name for unit in known.values()), "units")
    joined = [draft.battle.unit(unit.id) for unit in units]
    # A side is named only to those who may know of one of its units here.
    sides = {
        unit.side: Secret(unit.side, unit.side, None, unit.id)
        for unit in sorted(joined, key=lambda unit: not unit.is_concealed)
    }
    sides_in_order = list_of(sides[side] for side in dict.fromkeys(unit.side for unit in joined))
    return say("{units} {units:joins|join} the battle for {sides}.", units=list_of(joined), sides=sides_in_order)


def remove_unit(draft: Draft, action: RemoveUnit) -> Message:
    before, unit = draft.battle, draft.battle.unit(action.unit)
    draft.battle = before.without(unit.id)
    if unit.is_concealed:
        draft.battle = draft.battle.but(
            removed_in_hiding=dict(sorted((before.removed_in_hiding | {unit.id: unit.side}).items()))
        )
    _retire_ids(draft, before)
    return say("{unit} is removed from the battle.", unit=unit)


def rename_side(draft: Draft, action: RenameSide) -> Message:
    # A force that has lost every unit is still known by its record.
    side = action.side if draft.battle.record_of(action.side) else draft.battle.side(action.side)
    refuse_twins([*(other for other in draft.battle.sides() if other != side), action.name], "sides")
    renamings = (*draft.battle.renamings, (side, action.name))
    draft.battle = draft.battle.with_side_renamed(side, action.name).but(renamings=renamings)
    return say("{side} is renamed {name}.", side=side, name=action.name)


def refit(draft: Draft, action: Refit) -> Message:
    change = look_up(action.refit, draft.game.between_battles.refits(), "refit").done
    units = [draft.battle.unit(key) for key in action.units]
    draft.battle = draft.battle.with_units(map(change, units))
    return say("{refit}: {units}.", refit=say(action.refit), units=list_of(units, most=4))


def bring_records(draft: Draft, action: BringRecords) -> Message:
    draft.battle = draft.battle.with_records(action.battles)
    sides = list_of(dict.fromkeys(battle.side for battle in action.battles))
    return say("The record of {sides} comes too: {count:# battle|# battles}.", sides=sides, count=len(action.battles))


def set_house_rule(draft: Draft, action: SetHouseRule) -> Message:
    rule = look_up(action.rule, {rule.key: rule for rule in draft.game.house_rules}, "house rule")
    rules = draft.battle.house_rules
    with at(rule.title):
        value = read(field_types(rules.__class__)[rule.key], action.value)
    draft.battle = draft.battle.but(house_rules=rules.but(**{rule.key: value}))
    setting: Value = shown(value)
    if isinstance(value, bool):
        setting = say("on") if value else say("off")
    return say("House rule: {rule} is now {setting}.", rule=say(rule.title), setting=setting)


def remark(_: Draft, action: Remark) -> Message:
    return say("{remark}", remark=action.text)


def close_correction(draft: Draft, action: Corrected) -> Message:
    _retire_ids(draft, draft.battle.but(retired=action.retired))
    return action.text


PROCEDURES: dict[type[Action], Callable[[Draft[Any], Any], Procedure[Message] | Message]] = {
    Edit: edit,
    Edits: edit_many,
    AddUnits: add_units,
    RemoveUnit: remove_unit,
    RenameSide: rename_side,
    Refit: refit,
    BringRecords: bring_records,
    SetHouseRule: set_house_rule,
    Remark: remark,
    Ruling: make_ruling,
    DesignStrike: strike_with_design,
    Corrected: close_correction,
    PlacePhoto: place_photo,
    RemovePhoto: remove_photo,
    AskToUndo: ask_to_undo,
    Withdraw: withdraw,
    HandOver: hand_over,
    TakeNoShot: take_no_shot,
    **objectives.PROCEDURES,
    **table_rules.PROCEDURES,
    **blips.PROCEDURES,
}
"""The procedures that every game has."""

_SET_UP_KINDS = {kind_of(action) for action in PROCEDURES if issubclass(action, SetUpAction)}


def sets_up(action: Mapping[str, object]) -> bool:
    """Say whether a stored action arranges the battle rather than plays it."""
    return action["do"] in _SET_UP_KINDS
