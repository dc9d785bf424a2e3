"""How a design fares against the library's, and the price that we would put on it. The method is ours."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import product
from math import sqrt
from statistics import fmean, median

from msgspec import Struct

from recordsheet.engine.game import Game
from recordsheet.engine.state.battle import Unit
from recordsheet.text.errors import Refusal

MOST_RIVALS = 12
_LEAST_HARM = 0.005
"""Counts in place of less, so that a design which cannot harm or be harmed still has a price."""

Units = Sequence[Unit]
"""The fresh units of one design."""


class Duel(Struct, frozen=True):
    """The shares of each other that two designs can expect to destroy in a turn."""

    rival: str
    price: int
    deals: float
    takes: float


class Appraisal(Struct, frozen=True):
    duels: Sequence[Duel]
    suggested: int | None
    """It is None if the library has no price to go by."""
    errors: Sequence[float]
    """How far out the method is for each of the rivals, as a share of the price."""


def price_of(units: Units) -> int:
    return sum(unit.list_price for unit in units)


def harm(game: Game, firers: Units, targets: Units) -> float:
    """Give the share of one design that another destroys in a turn, with its units' fire spread evenly."""
    first = len(firers) + 1
    ours = [unit.renumbered({unit.id: key}).but(side="One") for key, unit in enumerate(firers, 1)]
    theirs = [unit.renumbered({unit.id: key}).but(side="Other") for key, unit in enumerate(targets, first)]
    battle, of_one = game.battle_type().with_units([*ours, *theirs]), game.forecaster().harm
    shares = [sum(of_one(battle, firer, target) for firer in ours) / len(theirs) for target in theirs]
    return fmean(shares, [max(1, target.list_price) for target in theirs])


def _strength(duels: Sequence[Duel]) -> float:
    """The square root is right for a plain exchange of fire, but the fourth root comes nearer to our games' prices."""
    deals, takes = fmean(duel.deals for duel in duels), fmean(duel.takes for duel in duels)
    return sqrt(sqrt(max(deals, _LEAST_HARM) / max(takes, _LEAST_HARM)))


class Yardstick:
    """The designs that another is measured against. Their duels with each other are worked out once, on first use."""

    def __init__(self, game: Game, designs: Mapping[str, Units]) -> None:
        self._game = game
        priced = sorted((name for name in designs if price_of(designs[name])), key=lambda name: price_of(designs[name]))
        if len(priced) > MOST_RIVALS:
            priced = [priced[place * (len(priced) - 1) // (MOST_RIVALS - 1)] for place in range(MOST_RIVALS)]
        self._designs = {name: designs[name] for name in priced}

    @cached_property
    def _harms(self) -> dict[tuple[str, str], float]:
        """By firer and target. A pair is missing if its odds rest on a blank figure."""
        harms = {}
        for firer, target in product(self._designs, repeat=2):
            with suppress(Refusal):
                harms[firer, target] = harm(self._game, self._designs[firer], self._designs[target])
        return harms

    @cached_property
    def _rivals(self) -> list[str]:
        """An unfinished design is no measure, so leave out the one in most missing pairs until none is missing."""
        rivals = list(self._designs)
        while missing := [pair for pair in product(rivals, repeat=2) if pair not in self._harms]:
            # A target has more figures to leave blank than a firer, so it comes first and takes the blame in a tie.
            suspects = Counter(name for firer, target in missing for name in (target, firer))
            rivals.remove(suspects.most_common(1)[0][0])
        return rivals

    def _price(self, name: str) -> int:
        return price_of(self._designs[name])

    def _duels_of(self, name: str, rivals: Sequence[str]) -> list[Duel]:
        return [Duel(each, self._price(each), self._harms[name, each], self._harms[each, name]) for each in rivals]

    def _suggestion(self, duels: Sequence[Duel]) -> int:
        """Scale its strength by what the rivals pay for theirs."""
        rivals = [duel.rival for duel in duels]
        rate = median(self._price(name) / _strength(self._duels_of(name, rivals)) for name in rivals)
        return max(1, round(float(f"{rate * _strength(duels):.2g}")))

    def left_out_in_turn(self) -> dict[str, tuple[int, int]]:
        """Give each design's price, and what the others alone would suggest for it."""
        others = {name: [other for other in self._rivals if other != name] for name in self._rivals}
        return {
            name: (self._price(name), self._suggestion(self._duels_of(name, rivals)))
            for name, rivals in others.items()
            if rivals
        }

    def appraise(self, units: Units) -> Appraisal:
        """It refuses where the odds rest on a figure that is still blank."""
        found, refusals = {}, {}
        for name, rival in self._designs.items():
            try:
                takes = harm(self._game, rival, units)
                found[name] = Duel(name, self._price(name), harm(self._game, units, rival), takes)
            except Refusal as refusal:
                refusals[name] = refusal
        # A design that is blank throughout is refused without waiting for the rivals' own duels.
        rivals = self._rivals if found else list(refusals)
        for name in rivals:
            if name in refusals:
                raise refusals[name]
        duels = [found[name] for name in rivals]
        errors = [abs(suggested / price - 1) for price, suggested in self.left_out_in_turn().values()]
        return Appraisal(duels, self._suggestion(duels) if duels else None, errors)
