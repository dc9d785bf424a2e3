"""An action's odds come in one form, which the window, the report and the command line show for any game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic

from msgspec import Struct

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.procedure import B
from recordsheet.engine.dice.requests import Answers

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
    json: Mapping[str, object] = {}
    secret_to: Sequence[str] = ()
    """The sides whose secret figures these odds would give away."""
    foremost: Chances = ()
    """The two headlines that a player wants most, where the game names them."""


class Forecaster(Struct, Generic[B], frozen=True):
    odds: Callable[[B, Action, Answers], Odds | None]
    """The odds before any die, taking the defender's choices from the answers. It refuses on a blank."""
    alternatives: Callable[[B, Action], Sequence[tuple[str, Action]]]
    """Other ways to make this attack, each with a few words."""
    kill_name: str
    damage_name: str
    harm: Callable[[B, Any, Any], float]
    """The share of a fresh target that a fresh firer can expect to destroy in a turn, in the usual conditions."""


class Alternative(Struct, frozen=True):
    label: str
    action: Action
    odds: Odds


def ranked(forecaster: Forecaster[B], battle: B, action: Action, *, by_damage: bool) -> list[Alternative]:
    """List the best first. Among equals the game's own order stands, which puts the thriftiest first."""
    found = []
    for label, other in forecaster.alternatives(battle, action):
        if (odds := forecaster.odds(battle, other, Answers())) is not None:
            found.append(Alternative(label, other, odds))

    def merit(one: Alternative) -> tuple[float, ...]:
        both = (-round(one.odds.kill, 9), -round(one.odds.damage, 9))
        return both[::-1] if by_damage else both

    return sorted(found, key=merit)


def percent(chance: float) -> str:
    """Write a chance as a percentage, never rounded to a certainty that it is not."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"
