"""The odds of an action, in a form that the window, the report and the command line can show for any game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from recordsheet.engine.battle import Action
from recordsheet.engine.requests import Answers

Chances = Sequence[tuple[str, float]]


class Odds(Struct, frozen=True):
    headlines: Chances
    hit: float = 0
    kill: float = 0
    damage: float = 0
    """The mean, in the game's own measure."""
    bars: Chances = ()
    bars_title: str = ""
    details: Chances = ()
    details_title: str = ""
    shades: Mapping[str, float] = {}
    """Chances by the key of a field on the target's sheet."""
    json: Mapping[str, Any] = {}


class Forecaster(Struct, frozen=True):
    odds: Callable[[Any, Any, Answers], Odds | None]
    """Before any die, with the defender's choices from the answers. It refuses where a figure is blank."""
    alternatives: Callable[[Any, Any], Sequence[tuple[str, Action]]]
    """Other ways to make this attack, each with a few words."""
    kill_name: str
    damage_name: str


class Alternative(Struct, frozen=True):
    label: str
    action: Action
    odds: Odds


def ranked(forecaster: Forecaster, battle: Any, action: Action, *, by_damage: bool) -> list[Alternative]:
    """The best first. Among equals the game's own order stands, which puts the thriftiest first."""
    tried = (
        (label, other, forecaster.odds(battle, other, Answers()))
        for label, other in forecaster.alternatives(battle, action)
    )
    found = [Alternative(label, other, odds) for label, other, odds in tried if odds is not None]

    def merit(one: Alternative) -> tuple[float, ...]:
        both = (-round(one.odds.kill, 9), -round(one.odds.damage, 9))
        return both[::-1] if by_damage else both

    return sorted(found, key=merit)


def percent(chance: float) -> str:
    """Never rounded to a certainty that it is not."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"
