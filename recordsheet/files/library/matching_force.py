"""Picks designs from the library that come to a given price."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from recordsheet.engine.state.battle import Unit
from recordsheet.files.games import Design, GameFiles
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import MOST_UNITS

_TRIES = 200
_NEAR_ENOUGH = 0.03
"""Any force that is within this share of the price will do, so that the same one does not come every evening."""


class Priced(NamedTuple):
    design: Design
    units: tuple[Unit, ...]
    price: int


def price_of(files: GameFiles, units: Iterable[Unit]) -> int:
    return files.game.between_battles.price_of(units)


def priced(files: GameFiles, designs: Iterable[Design], side: str) -> list[Priced]:
    """Build each design's units as recruits. One with no price is left out."""
    as_recruit = files.game.between_battles.as_recruit
    built = [(design, tuple(map(as_recruit, files.units_of(design, 1, side)))) for design in designs]
    found = [Priced(design, units, price_of(files, units)) for design, units in built]
    return [each for each in found if each.price > 0 and not any(unit.is_unpriced for unit in each.units)]


def matching_force(choices: Sequence[Priced], price: int, rng: Random) -> list[Priced]:
    """Choose a force that is as near to this price as the designs allow."""
    if not choices:
        raise Refusal("the library has no design with a price, so no enemy can be picked.")

    def gap(force: list[Priced]) -> float:
        return max(abs(sum(each.price for each in force) - price), _NEAR_ENOUGH * price)

    return min((_drawn(choices, price, rng) for _ in range(_TRIES)), key=gap)


def _drawn(choices: Sequence[Priced], price: int, rng: Random) -> list[Priced]:
    force: list[Priced] = []
    room = MOST_UNITS // 2
    # A design is worth adding for as long as it brings the total nearer.
    while fitting := [each for each in choices if each.price < 2 * price and len(each.units) <= room]:
        force.append(chosen := rng.choice(fitting))
        price, room = price - chosen.price, room - len(chosen.units)
    return force or [min(choices, key=lambda each: each.price)]
