"""Makes a whole game from a unit and its actions."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import fields

from recordsheet.engine.actions.action import Action, AimedAction
from recordsheet.engine.actions.objectives import CallTime, calling_time
from recordsheet.engine.actions.odds import Forecaster
from recordsheet.engine.actions.procedure import Draft, Procedure
from recordsheet.engine.actions.results import Result
from recordsheet.engine.actions.withdrawal import has_withdrawn
from recordsheet.engine.basic import outcomes
from recordsheet.engine.basic.campaign import Campaigning
from recordsheet.engine.basic.turns import BasicBattle, Concede, EndTurn, concede, end_turn, moment
from recordsheet.engine.basic.unit import BasicUnit, field, summary, troubles
from recordsheet.engine.dice.requests import Answers
from recordsheet.engine.game import Game
from recordsheet.engine.state.house_rules import HIDE_ODDS, HouseRule
from recordsheet.engine.state.table_rules import Plus
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Message, say

Rule = Callable[[Draft[Any], Any], Procedure[Message] | Message]


class BasicGame(Game[Any, BasicUnit], frozen=True, kw_only=True):
    """A game that the default files, forms and sheets can serve."""

    resources: Path | None = None
    """The folder that has its `designs` and `scenarios`, if that is not `resources/KEY`."""


def basic_game(
    key: str,
    battle: type[BasicBattle[Any]],
    actions: Mapping[type[Action], Rule],
    *,
    house_rules: Sequence[HouseRule] = (),
    worth_name: str = "units",
    plus_makes: Plus = "",
    resources: Path | None = None,
) -> BasicGame:
    """Fill in a game's defaults. The first action with a target is its attack, and one for `EndTurn` replaces ours."""
    rules = dict(actions)
    rules.setdefault(EndTurn, end_turn)
    own: dict[type[Action], Rule] = {action: partial(_play, rule) for action, rule in rules.items()}
    game: BasicGame = BasicGame(
        key=key,
        title=key.title(),
        battle_type=battle,
        actions={**own, Concede: concede, CallTime: calling_time(partial(_play, rules[EndTurn]))},
        attack=next((action for action in actions if issubclass(action, AimedAction)), None),
        own_field=field,
        plus_makes=plus_makes,
        summary=summary,
        troubles=troubles,
        moment=moment,
        forecaster=lambda: Forecaster(
            partial(outcomes.odds, game), outcomes.other_targets, "put out", "boxes", partial(_harm, game)
        ),
        house_rules=(*house_rules, HIDE_ODDS),
        worth_name=worth_name,
        between_battles=Campaigning() if worth_name == "units" else Campaigning(worth_name, scale=1),
        resources=resources,
    )
    return game


def _harm(game: BasicGame, battle: BasicBattle[Any], firer: BasicUnit, target: BasicUnit) -> float:
    """Make the game's attack once, if it needs to be told nothing but who and at whom."""
    if game.attack is None or sum(each.required for each in fields(game.attack)) > len(fields(AimedAction)):
        raise Refusal("this game's attack has no usual form to work out.")
    odds = outcomes.odds(game, battle, game.attack(unit=firer.id, target=target.id), Answers())
    boxes = sum(track.boxes(target) for track in target.tracks())
    return max(odds.kill, odds.damage / max(1, boxes)) if odds else 0


def _play(rule: Rule, draft: Draft[Any], action: Action) -> Procedure[Message]:
    """Play one of the game's rules, with the warnings, the facts and the result card that any game needs."""
    before, parties = draft.battle, action.parties
    for unit in map(before.unit, sorted(parties.concerned)):
        if unit.is_out:
            draft.warn("{unit} is out of action.", unit=unit)
        elif before.has_surrendered(unit):
            draft.warn("{unit} has surrendered.", unit=unit)
        elif unit.withdrawn:
            draft.warn(has_withdrawn(unit))
        elif unit.reserve:
            draft.warn("{unit} has not arrived yet.", unit=unit)
    played = rule(draft, action)
    sentence = played if isinstance(played, Message) else (yield from played)
    if parties.target:
        target = before.unit(parties.target)
        draft.facts = {**outcomes.harm(target, draft.battle.units.get(target.id, target)), **draft.facts}
        draft.result = draft.result or _result(target, draft.facts, sentence)
    return sentence


def _result(target: BasicUnit, facts: Mapping[str, Any], sentence: Message) -> Result:
    if facts["kill"]:
        return Result(headline=say("{target:short} is out of action", target=target), detail=sentence, weight="kill")
    if facts["damage"]:
        headline = say("{target:short}: {boxes:# box|# boxes} marked", target=target, boxes=facts["damage"])
        return Result(headline=headline, detail=sentence, weight="harm")
    return Result(headline=say("{target:short}: no damage", target=target), detail=sentence)
