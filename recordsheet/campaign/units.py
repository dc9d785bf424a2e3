"""Moves units between a force, a battle and another version of their game."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from recordsheet.campaign.state import Player
from recordsheet.engine.game import Game
from recordsheet.engine.state.battle import Unit
from recordsheet.files.scripts.script import Script
from recordsheet.games import name_of
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import MOST_UNITS
from recordsheet.text.messages import Message, Secret, Value, say

T = TypeVar("T")


def new_id() -> str:
    """Ids are random, so that two copies of a campaign never give the same one to different things."""
    return secrets.token_hex(6)


def as_type(kind: type[T], value: object) -> T:
    """Each version of a game file has types of its own."""
    if type(value) is kind:
        return value
    try:
        return msgspec.json.decode(msgspec.json.encode(value), type=kind)
    except msgspec.ValidationError as error:
        raise Refusal(f"it does not fit the campaign's version of the game ({error}).") from None


def refuse_other_game(game: Game, script: Script) -> None:
    """Any version of the campaign's game will do."""
    if name_of(script.files.game.key) != name_of(game.key):
        raise Refusal(f"{script.title} is for {script.files.game.title}, and this campaign is of {game.title}.")


def enlisted(
    game: Game, player: Player, units: Sequence[Unit], beside: Mapping[int, Unit] | None = None
) -> tuple[Unit, ...]:
    """Give units from elsewhere ids, names and tags that are free in this force, or `beside` its edited units."""
    here = dict(player.units if beside is None else beside)
    if len(here) + len(units) > MOST_UNITS:
        raise Refusal(f"a force has at most {MOST_UNITS:,} units.")
    ids = {unit.id: key for key, unit in enumerate(units, player.last_id + 1)}
    ours = [in_force(as_type(game.unit_type, unit), player, ids) for unit in units]
    named = game.battle_type(units=here).joining(ours)
    return tuple(unit.but(numbered=None, service=unit.service.but(tag=new_id())) for unit in named)


def in_force(unit: Unit, player: Player, ids: Mapping[int, int]) -> Unit:
    """Give a unit as a force keeps it, with nothing of any scenario. A hidden reserve stays hidden."""
    kept = unit.on_hand().renumbered(ids).but(side=player.force, force="", joined_at=None)
    return kept.hiding() if unit.is_hidden else kept


def merged(before: T, after: T, now: T) -> T:
    """Make the change from `before` to `after` in something that has itself changed. Where both did, `after` wins."""
    if now in (before, after):
        return after
    if after == before:
        return now
    versions: tuple[Any, ...] = (before, after, now)
    found: Any = after
    if isinstance(after, Struct) and type(before) is type(after) is type(now):
        fields = {name: merged(*(getattr(each, name) for each in versions)) for name in after.__struct_fields__}
        found = replace(after, **fields)
    elif all(isinstance(each, tuple) for each in versions) and len(set(map(len, versions))) == 1:
        found = tuple(map(merged, *versions))
    elif all(isinstance(each, dict) for each in versions):
        values = {key: merged(*(each.get(key) for each in versions)) for key in versions[2] | versions[1]}
        found = {key: value for key, value in values.items() if value is not None}
    result: T = found
    return result


def private(player: Player, unit: Unit, message: Message, cover: Value) -> Message:
    """Keep what is said of a hidden reserve for its own player."""
    return say("{secret}", secret=Secret(player.id, message, cover)) if unit.is_hidden else message
