from collections import Counter
from itertools import combinations
from random import Random

import pytest

from recordsheet.campaign.matching import most_pairs
from recordsheet.campaign.pairings import Pairings, pairings
from recordsheet.campaign.standings import Result, SideResult, standings


def game(winners, losers):
    teams = (("won", winners), ("lost", losers))
    sides = [SideResult(side=name, player=name, team=end, outcome=end) for end, team in teams for name in team.split()]
    return Result(title="Game", sides=tuple(sides))


def most_by_trying_all(items, edges):
    if len(items) < 2:
        return 0
    first, *rest = items
    taking = (1 + most_by_trying_all([x for x in rest if x != y], edges) for y in rest if {first, y} in edges)
    return max([most_by_trying_all(rest, edges), *taking])


def season(count, rounds, seed):
    rng, players, results, byes = Random(seed), [f"P{number}" for number in range(count)], [], []
    for _ in range(rounds):
        offer = pairings([row.player for row in standings(results, players)], results, byes)
        assert sorted([*sum(offer.pairs, ()), *filter(None, [offer.bye])]) == sorted(players)
        results += [game(*rng.sample(pair, 2)) for pair in offer.pairs]
        byes += filter(None, [offer.bye])
        yield offer


def test_the_matching_is_as_large_as_any():
    rng = Random(1)
    for _ in range(600):
        items, density = list(range(rng.randrange(11))), rng.uniform(0.1, 0.5)
        edges = [set(pair) for pair in combinations(items, 2) if rng.random() < density]
        assert most_pairs(items, lambda *pair, edges=edges: set(pair) in edges) == most_by_trying_all(items, edges)


def test_neighbours_in_the_standings_meet_and_the_last_sits_out():
    assert pairings(list("ABCDE")) == Pairings(pairs=(("A", "B"), ("C", "D")), bye="E")


def test_too_few_players_make_no_pair():
    assert (pairings([]), pairings(["A"])) == (Pairings(), Pairings(bye="A"))


def test_the_top_pair_gives_way_to_spare_the_bottom_a_rematch():
    assert pairings(list("ABCD"), [game("c", "d")]) == Pairings(pairs=(("A", "C"), ("B", "D")))


def test_allies_have_not_met():
    assert pairings(list("ACBD"), [game("A B", "C D")]) == Pairings(pairs=(("A", "B"), ("C", "D")))


def test_the_bye_moves_up_to_spare_a_rematch():
    assert pairings(list("ABC"), [game("A", "B")]) == Pairings(pairs=(("A", "C"),), bye="B")


def test_a_rematch_that_cannot_be_helped_is_named():
    offer = pairings(list("ABCD"), [game("A", other) for other in "BCD"])
    assert (offer.pairs, offer.rematches) == ((("A", "B"), ("C", "D")), (("A", "B"),))


@pytest.mark.parametrize("count", [2, 3, 4, 5, 6])
@pytest.mark.parametrize("seed", range(8))
def test_a_small_club_plays_everybody_once_and_then_twice(count, seed):
    length = count - 1 + count % 2
    offers = list(season(count, 2 * length, seed))
    for times in (1, 2):
        met = Counter(frozenset(pair) for offer in offers[: times * length] for pair in offer.pairs)
        assert list(met.values()) == [times] * (count * (count - 1) // 2)
        assert count % 2 == 0 or set(Counter(offer.bye for offer in offers[: times * length]).values()) == {times}


@pytest.mark.slow
@pytest.mark.parametrize("count", [39, 40])
def test_a_large_league_has_no_rematch_and_no_second_bye(count):
    offers = list(season(count, 20, seed=1))
    assert [offer.rematches for offer in offers] == [()] * 20
    assert len({offer.bye for offer in offers}) == (20 if count % 2 else 1)


def test_a_duel_is_not_repeated_while_others_have_met_only_in_a_team_game():
    fought = [game("B", "A"), game("C", "D"), game("A B", "C D")]
    assert pairings(list("BACD"), fought).pairs == (("B", "C"), ("A", "D"))
