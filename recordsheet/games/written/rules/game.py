"""Makes a game, with its own types, from the text of a game file."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any, cast

from msgspec import Meta, defstruct

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.edits import PROCEDURES
from recordsheet.engine.actions.objectives import CallTime, calling_time
from recordsheet.engine.actions.odds import Forecaster
from recordsheet.engine.basic.turns import Concede, EndTurn, concede
from recordsheet.engine.game import Game
from recordsheet.engine.state.house_rules import HIDE_ODDS
from recordsheet.engine.state.record import kind_of
from recordsheet.games.written.rules import actions, fields, telling
from recordsheet.games.written.rules.battle import (
    ActionAt,
    Battle,
    GoToPhase,
    OwnAction,
    WrittenAction,
    WrittenBattle,
    moment,
)
from recordsheet.games.written.rules.campaign import Campaigning
from recordsheet.games.written.rules.language.definition import ActionDefinition, Definition
from recordsheet.games.written.rules.language.usage import Usage, takes_modifier
from recordsheet.games.written.rules.unit import WrittenUnit
from recordsheet.text.limits import MOST_UNITS

_TAKEN_KINDS = {*map(kind_of, PROCEDURES), kind_of(EndTurn), kind_of(CallTime), kind_of(GoToPhase), "question"}
_TAKEN_KINDS.add(kind_of(Concede))


class WrittenGame(Game[Battle, WrittenUnit], frozen=True, kw_only=True):
    definition: Definition
    text: str
    own_actions: tuple[type[WrittenAction], ...]
    """One type for each action in the file, in its order."""


def written_game(key: str, definition: Definition, text: str) -> WrittenGame:
    unit = _subclass(WrittenUnit, definition=definition, usage=Usage(definition))
    units: Any = Annotated[dict[int, unit], Meta(max_length=MOST_UNITS)]  # type: ignore[valid-type]
    own = tuple(_action_type(name, action) for name, action in definition.actions.items())
    procedures: dict[type[Action], Any] = dict.fromkeys(own, actions.play_action)
    procedures |= {GoToPhase: actions.go_to_phase, EndTurn: actions.end_turn, CallTime: calling_time(actions.end_turn)}
    procedures[Concede] = concede
    game: WrittenGame = WrittenGame(
        key=key,
        title=definition.name,
        about=definition.about,
        definition=definition,
        text=text,
        own_actions=own,
        battle_type=_subclass(WrittenBattle, [("units", units, {})], definition=definition),
        actions=procedures,
        attack=next((action for action in own if issubclass(action, ActionAt)), None),
        plus_makes=definition.plus_makes,
        own_field=fields.field,
        after_edit=actions.after_change,
        summary=telling.summary,
        troubles=telling.troubles,
        secret_figures=telling.secret_figures if unit.usage.secret_names else None,
        oddities=WrittenUnit.faults,
        between_battles=Campaigning(definition),
        worth_name="points",
        moment=moment,
        forecaster=partial(_forecaster, own),
        house_rules=(HIDE_ODDS,),
    )
    return game


def _forecaster(own: Sequence[type[WrittenAction]]) -> Forecaster[Battle]:
    from recordsheet.games.written.rules.chances.odds import forecaster  # numpy is slow to load.

    return forecaster(own)


def _action_type(name: str, action: ActionDefinition) -> type[WrittenAction]:
    kind = f"action: {name}" if name in _TAKEN_KINDS else name
    base = ActionAt if action.target else OwnAction
    return cast(
        "type[WrittenAction]", _subclass(base, tag=kind, definition=action, takes_modifier=takes_modifier(action))
    )


def _subclass(base: type, keys: list[Any] | None = None, tag: str | None = None, **attributes: object) -> Any:
    return defstruct(base.__name__, keys or [], bases=(base,), tag=tag, kw_only=True, namespace=attributes)
