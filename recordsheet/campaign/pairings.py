"""Offers the next round's pairings: near in the standings, with as few rematches as can be, and byes in turn."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice, product

from msgspec import Struct

from recordsheet.campaign.matching import most_pairs
from recordsheet.campaign.standings import Result
from recordsheet.text.words import fold

_Pair = tuple[str, str]
_Meetings = Counter[frozenset[str]]
# How many of the best rounds are tried for one that leaves the round after it free of rematches too.
_MOST_TRIED = 20
# To meet again is less of a rematch for two who had other players at their table.
_ALONE, _AMONG_OTHERS = 2, 1


class Pairings(Struct, frozen=True, kw_only=True):
    pairs: tuple[_Pair, ...] = ()
    """From the top of the standings down, with the higher player first."""
    bye: str = ""
    rematches: tuple[_Pair, ...] = ()
    """Those of the pairs who have met before."""


def pairings(ranked: Sequence[str], results: Iterable[Result] = (), byes: Iterable[str] = ()) -> Pairings:
    """Pair these players, who are in the order of the standings. `byes` has a name for each bye so far."""
    names = {fold(player): player for player in ranked}
    players, met, rested = list(names), _meetings(results), Counter(map(fold, byes))

    def leaves_a_fresh_round(offer: tuple[tuple[_Pair, ...], str]) -> bool:
        pairs, bye = offer
        after = _Pairer(players, met + Counter({frozenset(pair): _ALONE for pair in pairs}))
        return any(after.fresh_pairs(rest) == len(pairs) for _, rest in _bye_choices(players, rested + Counter([bye])))

    offers = list(islice(_Pairer(players, met).rounds(rested), _MOST_TRIED))
    pairs, bye = next(filter(leaves_a_fresh_round, offers), offers[0])
    return Pairings(
        pairs=tuple((names[one], names[other]) for one, other in pairs),
        bye=names.get(bye, ""),
        rematches=tuple((names[one], names[other]) for one, other in pairs if met[frozenset((one, other))]),
    )


def _meetings(results: Iterable[Result]) -> _Meetings:
    """Weigh how often each two players have fought each other. Allies have not."""
    met: _Meetings = Counter()
    for result in results:
        enemies = (pair for teams in combinations(result.teams, 2) for pair in product(*teams))
        pairs = {frozenset((fold(one.player), fold(other.player))) for one, other in enemies}
        met.update(dict.fromkeys(pairs, _ALONE if len(pairs) == 1 else _AMONG_OTHERS))
    return met


def _bye_choices(players: Sequence[str], rested: Counter[str]) -> list[tuple[str, list[str]]]:
    """List who may sit out, from the bottom up, each with those who then play."""
    if len(players) % 2 == 0:
        return [("", list(players))]
    fewest = min(rested[player] for player in players)
    due = [player for player in reversed(players) if rested[player] == fewest]
    return [(bye, [player for player in players if player != bye]) for bye in due]


class _Pairer:
    def __init__(self, players: Sequence[str], met: _Meetings) -> None:
        self._players = players
        self._met = {(one, other): met[frozenset((one, other))] for one, other in product(players, repeat=2)}
        # Once everybody has met everybody, a second meeting is as fresh as any can be.
        self._fewest = min((self._met[pair] for pair in combinations(players, 2)), default=0)

    def _is_fresh(self, one: str, other: str) -> bool:
        return self._met[one, other] == self._fewest

    def fresh_pairs(self, players: Sequence[str]) -> int:
        return most_pairs(players, self._is_fresh)

    def rounds(self, rested: Counter[str]) -> Iterator[tuple[tuple[_Pair, ...], str]]:
        """Yield the pairs and the bye of each round that has the fewest rematches, from the nearest in rank."""
        choices = [(bye, rest, self.fresh_pairs(rest)) for bye, rest in _bye_choices(self._players, rested)]
        most = max(fresh for *_, fresh in choices)
        for bye, rest, fresh in choices:
            if fresh == most:
                yield from ((pairs, bye) for pairs in self._ways_to_pair(rest, most))

    def _ways_to_pair(self, players: Sequence[str], fresh: int) -> Iterator[tuple[_Pair, ...]]:
        """The top player takes the nearest opponent that still leaves this many fresh pairs in all."""
        if not players:
            yield ()
            return
        top, *others = players
        for opponent in sorted(others, key=lambda other: self._met[top, other]):
            rest = [other for other in others if other != opponent]
            needed = fresh - self._is_fresh(top, opponent)
            if self.fresh_pairs(rest) >= needed:
                yield from (((top, opponent), *pairs) for pairs in self._ways_to_pair(rest, needed))
