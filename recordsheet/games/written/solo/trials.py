"""Makes a written game's actions for the opponent to try, and sorts what they ask."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice, product
from typing import Any

from recordsheet.engine.actions.action import Action
from recordsheet.engine.log.solo_notes import Told
from recordsheet.games.written.rules.battle import Asked, Battle, WrittenAction
from recordsheet.games.written.rules.game import WrittenGame
from recordsheet.games.written.rules.language import tree
from recordsheet.games.written.rules.language.definition import (
    ActionDefinition,
    Ask,
    ChoiceFigure,
    NumberFigure,
    PickRows,
    SwitchFigure,
)
from recordsheet.games.written.rules.language.usage import MODIFIER, names_in
from recordsheet.games.written.rules.unit import WrittenUnit, from_store, to_store
from recordsheet.games.written.solo.outcomes import Reckoner
from recordsheet.solo.steps import Detail
from recordsheet.solo.trials import MOST_WAYS, Deed, Outcome, Trials, is_a_range, is_own_choice, numbers_offered


class WrittenTrials(Trials):
    def __init__(self, game: WrittenGame) -> None:
        blank = game.battle_type()
        deeds = [
            Deed(
                action=action,
                title=(rule := action.definition).title,
                target=rule.target,
                range_key=_range_key(rule),
                phase=blank.place_of(rule.phase) if rule.phase else None,
                times=rule.per_turn,
            )
            for action in game.own_actions
        ]
        super().__init__(game, deeds)
        self._reckoner = Reckoner(self)
        self._reads_the_turn = any("turn" in names_in(*deed.action.definition.rules) for deed in deeds)
        self._own_choices = {deed.action: _own_choices(deed) for deed in deeds}

    def details(self, deed: Deed, unit: WrittenUnit) -> Sequence[Detail]:
        details = []
        for key, ask in deed.action.definition.ask.items():
            if key in {deed.range_key, MODIFIER, *self._own_choices[deed.action]}:
                continue
            if not isinstance(ask, PickRows):
                details.append(Detail(key, ask.title, _options(ask), to_store(ask.default)))
            elif ask.owner == "unit":
                rows = [row for row in unit.rows if row.of == ask.list and not row.is_lost]
                details += [Detail(_row_key(key, row.name), row.name, (False, True), True) for row in rows]
        return details

    def actions(self, deed: Deed, unit: WrittenUnit, target: Any, told: Mapping[str, Told | float]) -> Iterator[Action]:
        asks: Mapping[str, Ask] = deed.action.definition.ask
        given: Asked = {key: _stored(value) for key, value in told.items() if key in asks}
        choices: dict[str, Sequence[Any]] = {}
        for key, ask in asks.items():
            if isinstance(ask, PickRows):
                rows = [row for row in (unit if ask.owner == "unit" else target).rows if row.of == ask.list]
                rows = [row for row in rows if not (row.is_lost and deed.is_attack)]
                if not ask.many:
                    choices[key] = [(row.id,) for row in rows]
                elif len(kept := tuple(row.id for row in rows if told.get(_row_key(key, row.name), True))) < len(rows):
                    given[key] = kept
            elif key in self._own_choices[deed.action]:
                choices[key] = _options(ask)
        parties = {"unit": unit.id} | ({"target": target.id} if target else {})
        for picked in islice(product(*choices.values()), MOST_WAYS):
            yield deed.action(**parties, asked=given | dict(zip(choices, picked, strict=True)))

    def told_in(self, action: WrittenAction) -> Mapping[str, object]:  # type: ignore[override]
        told: dict[str, object] = {}
        for key, ask in action.definition.ask.items():
            if not isinstance(ask, PickRows) and not isinstance(given := action.asked.get(key), tuple):
                value = from_store(ask, given)
                told[key] = float(value) if isinstance(value, Fraction) else value
        return told

    def weapon_in(self, action: WrittenAction) -> Hashable:  # type: ignore[override]
        asks = action.definition.ask.items()
        picks = (key for key, ask in asks if isinstance(ask, PickRows) and ask.owner == "unit" and not ask.many)
        return tuple(action.asked.get(key) for key in picks)

    def work_out(self, battle: Battle, deed: Deed, action: Any) -> Outcome:
        return self._reckoner.outcome(battle, action, is_attack=deed.is_attack)

    def figure(self, unit: WrittenUnit, key: str) -> object:
        return unit.sheet.value(key) if key in unit.definition.sheet else None

    def health(self, unit: WrittenUnit) -> float:
        return self._reckoner.health(unit)

    def staged(self, battle: Battle, deed: Deed, units: Sequence[WrittenUnit]) -> Battle:
        staged = battle.but(units={unit.id: unit for unit in units}, this_turn={}, phase=deed.action.definition.phase)
        return staged.with_doings(units[0].id, fell=True)

    def setting(self, battle: Battle) -> Hashable:
        return self._reads_the_turn and battle.turn, battle.house_rules


def _range_key(rule: ActionDefinition) -> str:
    numbers = (key for key, ask in rule.ask.items() if isinstance(ask, NumberFigure))
    return next((key for key in numbers if is_a_range(key) or is_a_range(rule.ask[key].label)), "")


def _own_choices(deed: Deed) -> set[str]:
    """Name what the unit decides, as against what the table does. What it pays for from its own sheet is its choice."""
    rule: ActionDefinition = deed.action.definition
    paid_for: set[str] = set()
    for statement in rule.rules:
        changes = tree.walk(statement)
        spends = isinstance(statement, tree.If | tree.Change | tree.Mark) and any(map(_changes_the_unit, changes))
        if spends and not any(isinstance(node, tree.Roll) for node in tree.walk(statement)):
            paid_for |= names_in(statement) if "target" not in names_in(statement) else set()
    return {
        key
        for key, ask in rule.ask.items()
        if key not in {deed.range_key, MODIFIER}
        and (not ask.many if isinstance(ask, PickRows) else not deed.is_attack or is_own_choice(key) or key in paid_for)
    }


def _changes_the_unit(node: tree.Node) -> bool:
    places = [node.place] if isinstance(node, tree.Change) else node.tracks if isinstance(node, tree.Mark) else ()
    return "unit" in names_in(*places)


def _options(ask: SwitchFigure | ChoiceFigure | NumberFigure) -> tuple[Told, ...]:
    if isinstance(ask, NumberFigure):
        return numbers_offered(ask.min, ask.max, to_store(ask.default))
    return ask.words if isinstance(ask, ChoiceFigure) else (False, True)


def _row_key(key: str, name: str) -> str:
    return f"{key}: {name}"


def _stored(value: Told | float) -> Told:
    if isinstance(value, float):
        return int(value) if value.is_integer() else str(Fraction(value).limit_denominator(100))
    return value
