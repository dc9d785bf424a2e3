"""The chances of the few numbers that a roll gives."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import comb, prod
from operator import add
from typing import NamedTuple

import numpy as np

from recordsheet.games.written.rules.chances.cases import Cases, Codebook, Floats, Integers
from recordsheet.games.written.rules.chances.effort import Effort
from recordsheet.games.written.rules.language import rolls, tree
from recordsheet.games.written.rules.language.formulas import Scope, count_of
from recordsheet.games.written.rules.language.limits import LARGEST_NUMBER
from recordsheet.games.written.rules.language.values import as_number, bounded

Totals = tuple[tree.Number, ...]
"""One number for each of a roll's counts."""
Spread = dict[Totals, float]

_LEFT_OF_A_DIE = 1e-17
"""A die that adds others is followed until this is left. An action's 10,000 dice then leave out only 1e-13."""
_NEGLIGIBLE = 1e-20
"""Rarer totals of such dice are dropped. The limit on work lets too few be dropped to come to 1e-12."""
_LARGEST_GRID = 20_000
"""Past this, a grid of every total is mostly empty or too large, so only the totals that can come up are followed."""


class Face(NamedTuple):
    worth: Totals
    adds_a_die: bool
    chance: float


class Die(NamedTuple):
    """One die of a roll, after any reroll."""

    faces: tuple[Face, ...]
    """If only some dice are kept, the faces that are kept first come first."""
    keep: int | None


def die_of(roll: tree.Roll, scope: Scope, effort: Effort) -> Die:
    faces = rolls.faces_of(roll, scope)
    effort.spend(4 * len(faces))
    shares = {face: times / len(faces) for face, times in Counter(faces).items()}
    rerolled = {face: share for face, share in shares.items() if rolls.is_rerolled(roll, face, scope)}
    second_throw = sum(rerolled.values())
    keep = None if roll.keep is None else count_of(roll.keep, scope)
    found: dict[tuple[Totals, bool, tree.Plain], float] = defaultdict(float)
    for face in shares if keep is None else sorted(shares, key=as_number, reverse=roll.keeps_highest):
        kind = rolls.worth(roll, face, scope), rolls.adds_a_die(roll, face, scope), 0 if keep is None else face
        found[kind] += shares[face] * (second_throw + (face not in rerolled))
    return Die(tuple(Face(worth, adds, chance) for (worth, adds, _), chance in found.items()), keep)


def _of_many(known: dict[int, Floats], dice: int) -> Floats:
    """Give the chances of a sum of dice, by halving. `known` has those of one die, and keeps all that are found."""
    if dice not in known:
        known[dice] = np.asarray(np.convolve(_of_many(known, dice // 2), _of_many(known, dice - dice // 2)), np.float64)
    return known[dice]


class Pool:
    def __init__(self, roll: tree.Roll, die: Die, codes: Codebook, effort: Effort) -> None:
        self._roll, self._die, self._codes, self._effort = roll, die, codes, effort
        self._names = [count.name for count in roll.counts]
        self._nothing: Totals = (0,) * len(self._names)
        self._floor = _NEGLIGIBLE if any(face.adds_a_die for face in die.faces) else 0

    def falls(self, numbers: Sequence[int]) -> tuple[Cases, Integers]:
        """Give the totals for each of these rising numbers of dice in turn, and how many each has."""
        if self._die.keep is not None:
            return self._listed([self._kept(dice, min(dice, self._die.keep)) for dice in numbers])
        one = self._one_die()
        return self._on_a_grid(one, numbers) or self._listed(self._one_by_one(one, numbers))

    def _added(self, first: Mapping[Totals, float], second: Mapping[Totals, float]) -> Spread:
        self._effort.spend(len(first) * len(second))
        sums: Spread = defaultdict(float)
        for totals, chance in first.items():
            for more, share in second.items():
                sums[tuple(map(add, totals, more))] += chance * share
        return {totals: chance for totals, chance in sums.items() if chance > self._floor}

    def _one_die(self) -> Spread:
        """Give what a die comes to, with all those that it adds."""
        last, adding = (
            {face.worth: face.chance for face in self._die.faces if face.adds_a_die == adds} for adds in (False, True)
        )
        ended: Spread = defaultdict(float)
        going, dice = {self._nothing: 1.0}, 0
        while sum(going.values()) > _LEFT_OF_A_DIE:
            dice = rolls.within_limit(self._roll, dice + 1)
            for totals, chance in self._added(going, last).items():
                ended[totals] += chance
            going = self._added(going, adding)
        return ended

    def _one_by_one(self, one: Spread, numbers: Sequence[int]) -> list[Spread]:
        spreads = [{self._nothing: 1.0}]
        for _ in range(numbers[-1]):
            spreads.append(self._added(spreads[-1], one))
        return [spreads[dice] for dice in numbers]

    def _on_a_grid(self, one: Spread, numbers: Sequence[int]) -> tuple[Cases, Integers] | None:
        """Convolve whole arrays, in which the counts are the digits of a place. This suits small whole numbers."""
        most = numbers[-1]
        if not all(isinstance(each, int) and abs(each) * most <= LARGEST_NUMBER for totals in one for each in totals):
            return None
        worths = np.array(list(one), np.int64).T
        least = worths.min(axis=1)
        shape = [int(span) * most + 1 for span in worths.max(axis=1) - least]
        if (size := prod(shape)) > _LARGEST_GRID or len(shape) > 8:
            return None
        self._effort.spend(3 * most, cells=size**2 // 100 + size * len(numbers) // 4)
        kernel = np.bincount(np.ravel_multi_index(tuple(worths - least[:, None]), shape), list(one.values()))
        spreads, backwards = [np.ones(1)], {1: kernel[::-1].astype(np.float64)}
        for fewer, dice in pairwise([0, *numbers]):
            # Correlating with a reversed array is convolving, at half the cost of a call.
            spreads.append(np.correlate(spreads[-1], _of_many(backwards, dice - fewer), "full"))
        chances, lengths = np.concatenate(spreads[1:]), np.array(numbers) * (len(kernel) - 1) + 1
        (kept,) = (chances > self._floor).nonzero()
        rows = np.arange(len(numbers)).repeat(lengths)[kept]
        places, dice_of = kept - (lengths.cumsum() - lengths)[rows], np.array(numbers)[rows]
        digits = np.unravel_index(places, shape) if len(shape) > 1 else (places,)
        columns = {name: digit + low * dice_of for name, digit, low in zip(self._names, digits, least, strict=True)}
        return Cases(chances[kept], dict(columns.items())), np.bincount(rows)

    def _kept(self, dice: int, keep: int) -> Spread:
        """Go through the faces from the best, and decide how many of the dice that are left show each."""
        ended: Spread = defaultdict(float)
        going: dict[int, Spread] = {0: {self._nothing: 1.0}}
        for place, face in enumerate(self._die.faces):
            self._effort.spend(len(going) * dice * (1 + dice // 50), cells=len(self._die.faces))
            share = face.chance / sum(later.chance for later in self._die.faces[place:])
            before, going = going, defaultdict(lambda: defaultdict(float))
            for taken, spread in before.items():
                left, room = dice - taken, keep - taken
                ways = [comb(left, shown) * share**shown * (1 - share) ** (left - shown) for shown in range(left + 1)]
                for shown, chance in enumerate([*ways[:room], sum(ways[room:])]):
                    more = {tuple(shown * each for each in face.worth): chance}
                    for totals, joint in self._added(spread, more).items():
                        (ended if shown == room else going[taken + shown])[totals] += joint
        return ended

    def _listed(self, spreads: Sequence[Spread]) -> tuple[Cases, Integers]:
        self._effort.spend(sum(map(len, spreads)) * len(self._names))
        columns = zip(*(totals for spread in spreads for totals in spread), strict=True)
        codes = [np.array([self._codes.code(bounded(total)) for total in column]) for column in columns]
        chances = np.array([chance for spread in spreads for chance in spread.values()])
        return Cases(chances, dict(zip(self._names, codes, strict=True))), np.array([len(each) for each in spreads])
