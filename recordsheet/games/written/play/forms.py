"""The form for one of a written game's actions."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.log.history import History
from recordsheet.engine.state.battle import Unit
from recordsheet.engine.state.record import kind_of
from recordsheet.games.written.rules.actions import usual_rows
from recordsheet.games.written.rules.battle import ActionAt, Asked, Battle, WrittenAction
from recordsheet.games.written.rules.fields import as_plain, type_of
from recordsheet.games.written.rules.language.definition import Ask, ChoiceFigure, NumberFigure, PickRows, SwitchFigure
from recordsheet.games.written.rules.language.values import shown
from recordsheet.games.written.rules.unit import Stored, UnitSheet, WrittenUnit, from_store, to_store
from recordsheet.play.forms.action_form import in_rows
from recordsheet.play.forms.advisor import TARGET, Advisor, chosen_unit, unit_options
from recordsheet.play.forms.controls import Control, Note, Number, OneOf, Option, Row, SomeOf, Switch, options_of, row
from recordsheet.play.forms.table_ticks import TableTicks
from recordsheet.text.errors import at
from recordsheet.text.reading import read

_MOST_BUTTONS = 4


class WrittenAdvisor(Advisor[Battle, WrittenAction]):
    """A subclass from `form_for` names the one action that it makes."""

    needs_a_touch = True
    action_type: ClassVar[type[WrittenAction]]

    def __init__(self, history: History[Battle], battle: Battle) -> None:
        super().__init__(history, battle)
        self._rule = self.action_type.definition
        self._unit, self._target = (
            OneOf[int]("unit", "Unit"),
            OneOf[int]("target", "Target", shown=bool(self._rule.target)),
        )
        self._asks = {key: control_for(key, ask) for key, ask in self._rule.ask.items()}
        kind = self.action_type
        self._table = TableTicks(self) if issubclass(kind, ActionAt) and kind.takes_modifier else None
        self._picks = {key: ask for key, ask in self._rule.ask.items() if isinstance(ask, PickRows)}

    def _owner(self, ask: PickRows) -> UnitSheet | None:
        unit = self.battle.units.get((self._unit if ask.owner == "unit" else self._target).value or 0)
        return unit.sheet if unit else None

    def _can_act(self, unit: WrittenUnit) -> bool:
        return self.battle.can_act(unit) and not self.battle.has_surrendered(unit)

    def _offer(self) -> None:
        """List the units and the rows that may be picked, the likeliest first."""
        battle, rule = self.battle, self._rule
        actor = battle.units.get(self._unit.value or 0)

        def as_target(unit: WrittenUnit) -> tuple[bool, ...]:
            is_friend = actor is not None and self.battle.are_friends(unit.side, actor.side)
            is_away = unit.is_away or battle.has_surrendered(unit)
            return is_away, rule.target == ("enemy" if is_friend else "friend"), unit is actor

        self._unit.options = unit_options(
            self.own(battle.units.values()), lambda unit: (not self._can_act(unit), battle.has_used_up(unit.id, rule))
        )
        self._target.options = unit_options(battle.units.values(), as_target, lambda unit: not any(as_target(unit)))
        for key, ask in self._picks.items():
            control, owner = self._asks[key], self._owner(ask)
            assert isinstance(control, OneOf | SomeOf)
            rows = owner.rows(ask.list) if owner else ()
            control.options = [Option(row.row_id, self._row_label(row, place)) for place, row in enumerate(rows, 1)]

    def _row_label(self, row: UnitSheet, place: int) -> str:
        if row.is_secret("name") and not self.viewer.sees(row.unit.side):
            return f"Row {place}"
        return f"{row.name} (lost)" if row.is_lost else row.name

    def _pick_usual_rows(self, *owners: str) -> None:
        self._offer()
        for key, ask in self._picks.items():
            if ask.owner in owners:
                self._show(key, None)

    def _show(self, key: str, given: Stored | tuple[int, ...] | None) -> None:
        control, ask = self._asks[key], self._rule.ask[key]
        if isinstance(ask, PickRows):
            owner = self._owner(ask)
            ids = given if isinstance(given, tuple) else [row.row_id for row in usual_rows(ask, owner)] if owner else []
            if isinstance(control, SomeOf):
                control.ticked = frozenset(ids)
            elif isinstance(control, OneOf):
                control.set(next(iter(ids), None))
            return
        value = from_store(ask, None if isinstance(given, tuple) else given)
        if isinstance(control, Number):
            control.text = "" if value == ask.default else shown(value)
        else:
            control.take(value)

    def ready(self) -> None:
        self._offer()
        self._unit.set(next((option.value for option in self._unit.options), None))
        for key in self._asks:
            self._show(key, None)
        if self._table:
            self._table.load(None)
        self.changed(self._unit)

    def refresh(self) -> None:
        for picker in (self._unit, self._target):
            self._offer()
            if picker.value not in {option.value for option in picker.options}:
                picker.set(next((option.value for option in picker.options), None))
                self.changed(picker)

    def changed(self, control: Control) -> None:
        if self._table:
            self._table.changed(control)
        if control is self._unit:
            self._offer()
            self._target.set(next((option.value for option in self._target.options), None))
            self._pick_usual_rows("unit", "target")
        elif control is self._target:
            self._pick_usual_rows("target")

    def rows(self, draft: Draft[Battle] | None) -> Sequence[Row]:
        self._offer()
        why = Note("secret", "", text="The odds rest on a secret figure, so they are not shown.", look="small")
        rows = in_rows([self._unit, *([self._target] if self._rule.target else []), *self._asks.values()])
        if self._table:
            rows += self._table.rows(self._unit.value, self._target.value)
            rows += [row(self._table.opener), *self._table.maker_rows()]
        return [*rows, *([row(why)] if self.hides_odds() else [])]

    def hides_odds(self) -> bool:
        return bool(self._rule.target) and self._rests_on_an_unseen_secret()

    def sealed(self) -> str:
        unit = self.battle.units.get(self._unit.value or 0)
        is_sealed = unit and self._rests_on_an_unseen_secret() and unit.usage.shows_a_secret_at_once(self._rule)
        return "What happens rests on a secret figure, so it is shown once you go on." if is_sealed else ""

    def _rests_on_an_unseen_secret(self) -> bool:
        units = {picker.id: self.battle.units.get(picker.value or 0) for picker in (self._unit, self._target)}
        return any(
            unit and not self.viewer.sees(unit.side) and part in unit.usage.secrets_behind(self._rule)
            for part, unit in units.items()
        )

    def action(self) -> WrittenAction:
        pickers = (self._unit, self._target) if self._rule.target else (self._unit,)
        parties: dict[str, Any] = {picker.id: chosen_unit(self.battle, picker).id for picker in pickers}
        self._offer()
        asked: Asked = {key: value for key in self._asks if (value := self._value(key)) is not None}
        action = self.action_type(**parties, asked=asked)
        return self._table.on(action) if self._table and isinstance(action, ActionAt) else action

    def _value(self, key: str) -> Any:
        control, ask = self._asks[key], self._rule.ask[key]
        if isinstance(control, OneOf) and isinstance(ask, PickRows):
            return (chosen,) if (chosen := control.chosen()) else None
        if isinstance(control, OneOf | SomeOf):
            return control.chosen()
        if isinstance(control, Number) and isinstance(ask, NumberFigure):
            with at(control.label):
                return to_store(ask.default if control.is_empty else as_plain(read(type_of(ask), control.text)))
        return isinstance(control, Switch) and control.on

    def load(self, action: WrittenAction) -> None:
        self._unit.set(action.unit)
        self._target.set(action.parties.target or None)
        self._offer()
        for key in self._asks:
            self._show(key, action.asked.get(key))
        if self._table and isinstance(action, ActionAt):
            self._table.load(action)

    def after_a_click(self) -> Control | None:
        """Every number has a default, so none is ever missing, but the first is usually measured for each action."""
        return next((control for control in self._asks.values() if isinstance(control, Number)), None)

    def first(self) -> Control | None:
        return self._unit

    def actor(self) -> Unit | None:
        return self.battle.units.get(self._unit.value or 0) if self._rule.target else None

    def take_actor(self, unit_id: int) -> bool:
        if not self._can_act(self.battle.unit(unit_id)):
            return False
        self._unit.set(unit_id)
        self.changed(self._unit)
        return True

    def take_target(self, unit_id: int, part: str) -> None:
        self._target.set(unit_id)
        self.changed(self._target)

    def roles(self) -> Mapping[int, str]:
        pickers = ((self._target, TARGET), (self._unit, "Acting"))
        return {picker.value: role for picker, role in pickers if picker.shown and picker.value}

    def heading(self, draft: Draft[Battle]) -> str:
        return self.title

    def summary(self, draft: Draft[Battle]) -> str:
        if not isinstance(action := draft.action, ActionAt):
            return ""
        return f"{self.title}: {self.battle.unit(action.unit).name} at {self.battle.unit(action.target).name}"


def form_for(action: type[WrittenAction], shortcut: str) -> type[WrittenAdvisor]:
    class Form(WrittenAdvisor):
        id = kind_of(action)
        title = action.definition.title
        action_type = action
        makes = (action,)

    Form.shortcut = shortcut
    return Form


def control_for(key: str, ask: Ask) -> Control:
    name = f"ask.{key}"
    if isinstance(ask, PickRows):
        return SomeOf(name, ask.title, columns=2, captioned=True) if ask.many else OneOf(name, ask.title, look="list")
    if isinstance(ask, SwitchFigure):
        return Switch(name, ask.title)
    if isinstance(ask, ChoiceFigure):
        is_few = len(ask.words) <= _MOST_BUTTONS
        return OneOf(name, ask.title, options=options_of(ask.words), look="buttons" if is_few else "list")
    return Number(name, ask.title, placeholder=shown(ask.default), blank=None, signed=ask.min is None or ask.min < 0)
