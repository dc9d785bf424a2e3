"""The advice for a game that is made from the defaults."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product
from typing import Any

from msgspec import NODEFAULT
from msgspec import inspect as shapes
from msgspec.structs import asdict, fields, replace

from recordsheet.engine.actions.action import Action, AimedAction, ModifiedAction, UnitAction, is_unit_id
from recordsheet.engine.actions.edits import PROCEDURES
from recordsheet.engine.basic.game import BasicGame
from recordsheet.engine.basic.outcomes import outcomes
from recordsheet.engine.basic.unit import label_for
from recordsheet.engine.dice.requests import Answers
from recordsheet.engine.log.solo_notes import Told
from recordsheet.engine.state.record import kind_of
from recordsheet.solo.general import GeneralAdvice
from recordsheet.solo.steps import Detail
from recordsheet.solo.trials import MOST_WAYS, Deed, Outcome, Trials, is_a_range, is_own_choice, numbers_offered
from recordsheet.text.reading import shape_of


def default(game: BasicGame) -> GeneralAdvice:
    return GeneralAdvice(_BasicTrials(game))


def _asks(action: type[Action]) -> dict[str, Detail | None]:
    """Give a detail for each of an action's own fields, or None for one that no tap can fill in."""
    asks: dict[str, Detail | None] = {}
    for field in fields(action):
        shape = whole = shape_of(field.type)
        while isinstance(shape, shapes.Metadata):
            shape = shape.type
        options: tuple[Told, ...] = ()
        if isinstance(shape, shapes.BoolType):
            options = (False, True)
        elif isinstance(shape, shapes.LiteralType):
            options = tuple(each for each in shape.values if each is not None)
        elif isinstance(shape, shapes.IntType | shapes.FloatType) and not is_unit_id(whole):
            options = numbers_offered(shape.ge, shape.le, 0 if field.default is NODEFAULT else field.default)
        if field.name not in ModifiedAction.__struct_fields__ and (options or field.required):
            usual = options[0] if options and field.default is NODEFAULT else field.default
            asks[field.name] = Detail(field.name, label_for(field.name), options, usual) if options else None
    return asks


class _BasicTrials(Trials):
    def __init__(self, game: BasicGame) -> None:
        own = [each for each in game.actions if issubclass(each, UnitAction) and each not in PROCEDURES]
        self._asks = {each: [*filter(None, asks.values())] for each in own if all((asks := _asks(each)).values())}
        deeds = []
        for action, details in self._asks.items():
            range_key = next((each.key for each in details if is_a_range(each.key)), "")
            deed = Deed(action=action, title=label_for(kind_of(action)), target="", range_key=range_key)
            deeds.append(replace(deed, target="enemy") if issubclass(action, AimedAction) else deed)
        super().__init__(game, deeds)

    def _own_choices(self, deed: Deed) -> list[Detail]:
        asks = self._asks[deed.action]
        return [each for each in asks if is_own_choice(each.key) or not (deed.is_attack or each.key == deed.range_key)]

    def details(self, deed: Deed, unit: Any) -> Sequence[Detail]:
        left_out = {deed.range_key, "modifier", *(each.key for each in self._own_choices(deed))}
        return [each for each in self._asks[deed.action] if each.key not in left_out]

    def actions(self, deed: Deed, unit: Any, target: Any, told: Mapping[str, Told | float]) -> Iterator[Action]:
        given = {each.key: each.usual for each in self._asks[deed.action]} | dict(told) | {"unit": unit.id}
        if isinstance(far := given.get(deed.range_key), float) and far.is_integer():
            given[deed.range_key] = int(far)
        given |= {"target": target.id} if target else {}
        choices = self._own_choices(deed)
        for picked in islice(product(*(each.options for each in choices)), MOST_WAYS):
            yield deed.action(**given | {each.key: value for each, value in zip(choices, picked, strict=True)})

    def told_in(self, action: Action) -> Mapping[str, object]:
        return {key: value for key, value in asdict(action).items() if key not in ModifiedAction.__struct_fields__}

    def figure(self, unit: Any, key: str) -> object:
        return getattr(unit, key, None)

    def work_out(self, battle: Any, deed: Deed, action: Action) -> Outcome:
        unit = battle.unit(action.parties.actor)
        target = battle.unit(action.parties.target or unit.id)
        hit = kill = harm = cost = 0.0
        after: dict[Any, float] = {}
        for chance, draft in outcomes(self.game, battle, action, Answers()):
            left = draft.battle.units.get(target.id, target)
            hit += chance * (left != target)
            kill += chance * left.is_out
            harm += chance * (target.strength - left.strength)
            if deed.is_attack:
                cost += chance * (unit.strength - draft.battle.units.get(unit.id, unit).strength)
            else:
                after[left] = after.get(left, 0) + chance
        ways = [(chance, left) for left, chance in after.items()]
        return Outcome(hit=hit, kill=kill, harm=harm, cost=cost, after=ways)
