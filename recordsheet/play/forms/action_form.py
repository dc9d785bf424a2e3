"""The default form for an action, with a control for each of its fields."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Literal, get_args, get_origin

from msgspec import NODEFAULT
from msgspec import inspect as shapes
from msgspec.structs import FieldInfo, fields

from recordsheet.engine.actions.action import Action, AimedAction, ModifiedAction, SideAction, UnitAction, is_unit_id
from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.basic.unit import label_for
from recordsheet.engine.log.history import History
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.fields import shown
from recordsheet.engine.state.record import kind_of
from recordsheet.play.forms.advisor import TARGET, Advisor, chosen_unit, unit_options
from recordsheet.play.forms.controls import Control, Number, OneOf, Row, SomeOf, Switch, Text, options_of, row
from recordsheet.play.forms.table_ticks import TableTicks
from recordsheet.text.errors import Refusal, at
from recordsheet.text.reading import is_private, read, shape_of

_MOST_BUTTONS = 4


class ActionAdvisor(Advisor[Any, Action]):
    """A subclass from `form_for` names the one action that it makes."""

    needs_a_touch = True
    action_type: ClassVar[type[Action]]

    def __init__(self, history: History[Any], battle: Battle[Any]) -> None:
        super().__init__(history, battle)
        self._fields = _asked_fields(self.action_type)
        self._table = TableTicks(self) if issubclass(self.action_type, ModifiedAction) else None
        self.controls = {each.name: _control_for(each) for each in self._fields}
        self._acting = self._picker("unit", UnitAction)
        self._target = self._picker("target", AimedAction)
        if issubclass(self.action_type, SideAction):
            self.controls["side"] = OneOf[str]("side", "Side", look="list")

    def _picker(self, key: str, owner: type[Action]) -> OneOf[int] | None:
        control = self.controls.get(key)
        return control if issubclass(self.action_type, owner) and isinstance(control, OneOf) else None

    def _offer(self) -> None:
        """List the units and the sides that may be picked, the likeliest first."""
        units, actor = list(self.battle.units.values()), self.actor()

        def as_target(unit: Unit) -> tuple[bool, ...]:
            return unit is actor, unit.is_away, actor is not None and self.battle.are_friends(unit.side, actor.side)

        for each in self._fields:
            control = self.controls[each.name]
            if control is self._acting and self._acting is not None:
                self._acting.options = unit_options(self.own(units), lambda unit: (unit.is_away,))
            elif isinstance(control, OneOf | SomeOf) and _names_units(each):
                control.options = unit_options(units, as_target, lambda unit: not any(as_target(unit)))
            elif isinstance(control, OneOf) and each.name == "side" and issubclass(self.action_type, SideAction):
                control.options = options_of(self.own_sides())

    def ready(self) -> None:
        for each in self._fields:
            _show(self.controls[each.name], None if each.default is NODEFAULT else each.default)
        if self._table:
            self._table.load(None)
        self.refresh()

    def refresh(self) -> None:
        for control in self.controls.values():
            self._offer()
            if isinstance(control, OneOf) and control.value not in {option.value for option in control.options}:
                control.set(control.options[0].value if control.options else None)

    def changed(self, control: Control) -> None:
        if self._table:
            self._table.changed(control)
        if control is self._acting and self._target is not None:
            self._target.set(None)
            self._offer()
            self._target.set(next((option.value for option in self._target.options), None))

    def rows(self, draft: Draft[Any] | None) -> Sequence[Row]:
        self._offer()
        rows = in_rows(self.controls.values())
        if self._table and self._acting and self._target:
            rows += self._table.rows(self._acting.value, self._target.value)
            rows += [row(self._table.opener), *self._table.maker_rows()]
        return rows

    def action(self) -> Action:
        action = self.action_type(**{each.name: self._value(each) for each in self._fields})
        return self._table.on(action) if self._table and isinstance(action, ModifiedAction) else action

    def _value(self, field: FieldInfo) -> object:
        control = self.controls[field.name]
        if isinstance(control, OneOf) and _names_units(field):
            return chosen_unit(self.battle, control).id
        if isinstance(control, OneOf) and control.chosen() is None:
            raise Refusal(f"{control.label}: choose one.")
        if isinstance(control, OneOf | SomeOf):
            return control.chosen()
        if isinstance(control, Switch):
            return control.on
        assert isinstance(control, Text)
        if not control.text.strip() and field.default is not NODEFAULT:
            return field.default
        with at(control.label):
            return read(field.type, control.text)

    def load(self, action: Action) -> None:
        for each in self._fields:
            _show(self.controls[each.name], getattr(action, each.name))
        if self._table and isinstance(action, ModifiedAction):
            self._table.load(action)

    def first(self) -> Control | None:
        return next(iter(self.controls.values()), None)

    def missing(self) -> Control | None:
        needed = (self.controls[each.name] for each in self._fields if each.required)
        return next((control for control in needed if isinstance(control, Number) and control.is_empty), None)

    def actor(self) -> Unit | None:
        return self.battle.units.get(self._acting.value) if self._acting and self._target else None

    def take_actor(self, unit_id: int) -> bool:
        if self._acting is None or self.battle.unit(unit_id).is_away:
            return False
        self._acting.set(unit_id)
        self.changed(self._acting)
        return True

    def take_target(self, unit_id: int, part: str) -> None:
        if self._target is not None:
            self._target.set(unit_id)

    def roles(self) -> Mapping[int, str]:
        pickers = ((self._target, TARGET), (self._acting, "Acting"))
        return {picker.value: role for picker, role in pickers if picker and picker.value}

    def summary(self, draft: Draft[Any]) -> str:
        if not isinstance(action := draft.action, AimedAction):
            return ""
        return f"{self.title}: {self.battle.unit(action.unit).name} at {self.battle.unit(action.target).name}"


def form_for(action: type[Action], shortcut: str = "") -> type[ActionAdvisor]:
    class Form(ActionAdvisor):
        id = kind_of(action)
        title = label_for(kind_of(action))
        action_type = action
        makes = (action,)

    Form.shortcut = shortcut
    for each in _asked_fields(action):
        _control_for(each)  # A field that no control can hold is told of as the game loads, and not in play.
    return Form


def _asked_fields(action: type[Action]) -> list[FieldInfo]:
    return [each for each in fields(action) if not is_private(shape_of(each.type))]


def in_rows(controls: Iterable[Control]) -> list[Row]:
    """Lay controls out in order, with the narrow ones in pairs."""
    rows: list[list[Control]] = []
    for control in controls:
        if rows and len(rows[-1]) == 1 and _is_narrow(rows[-1][0]) and _is_narrow(control):
            rows[-1].append(control)
        else:
            rows.append([control])
    return [row(*together) for together in rows]


def _names_units(field: FieldInfo) -> bool:
    shape = shape_of(field.type)
    return is_unit_id(shape.item_type if isinstance(shape, shapes.VarTupleType) else shape)


def _is_narrow(control: Control) -> bool:
    return not (isinstance(control, SomeOf) or (isinstance(control, OneOf) and control.look == "buttons"))


def _control_for(field: FieldInfo) -> Control:
    name, label, shape = field.name, label_for(field.name), shape_of(field.type)
    if _names_units(field):
        return (
            SomeOf(name, label, columns=2, captioned=True)
            if isinstance(shape, shapes.VarTupleType)
            else OneOf(name, label)
        )
    match shape:
        case shapes.BoolType():
            return Switch(name, label)
        case shapes.IntType(ge=least) | shapes.FloatType(ge=least):
            usual = "" if field.required else shown(field.default)
            return Number(name, label, placeholder=usual, blank=None, signed=least is None or least < 0)
        case shapes.StrType():
            return Text(name, label)
        case shapes.LiteralType():
            values = _words(field.type)
            return OneOf(
                name, label, options=options_of(values), look="buttons" if len(values) <= _MOST_BUTTONS else "list"
            )
        case shapes.VarTupleType(item_type=shapes.LiteralType()):
            return SomeOf(name, label, options=options_of(_words(field.type)), columns=2, captioned=True)
    raise TypeError(f"no control can hold the field {field.name}, so its action needs an advisor of its own.")


def _words(kind: object) -> tuple[object, ...]:
    """Give the values of the Literal in this type in the order written, which msgspec does not keep."""
    return get_args(kind) if get_origin(kind) is Literal else _words(get_args(kind)[0])


def _show(control: Control, value: Any) -> None:
    if isinstance(control, OneOf):
        control.set(value)
    elif isinstance(control, SomeOf):
        control.ticked = frozenset(value or ())
    elif isinstance(control, Switch):
        control.on = bool(value)
    elif isinstance(control, Text):
        control.text = "" if shown(value) == control.placeholder else shown(value)
