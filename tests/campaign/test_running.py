import pytest
from clubs import begun, club, fought, state_of

from recordsheet.campaign import market
from recordsheet.campaign.live import LiveCampaign
from recordsheet.files.library.library import BUILT_IN
from recordsheet.games import game_keys


@pytest.mark.parametrize("game", game_keys())
def test_three_rounds_add_up_and_reopen_and_undo(game):
    live, players = club(game)
    states, design = [state_of(live)], next(iter(BUILT_IN.designs(game).values()))
    for seed in range(3):
        for player in players:
            live.buy(market.recruit(live.campaign, player, design))
        tables = live.pair_round().tables
        battles = [fought(begun(live, *table.players), seed, steps=25) for table in tables]
        assert {arrival.verdict for arrival in live.take_in(battles)} == {"taken"}
        for player in players:
            live.buy(*market.salvage(live.campaign, player), *market.advances(live.campaign, player)[:1])
            live.buy(*market.jobs(live.campaign, player)[:1])
        states.append(state_of(live))
    assert not live.campaign.snags
    assert sum(row.played for row in live.campaign.standings()) == 2 * len(live.campaign.battles) > 6
    assert all(each.funds == sum(line.amount for line in each.accounts) for each in live.campaign.players.values())
    live.keeper.close()
    live = LiveCampaign.open(live.keeper.path)
    assert state_of(live) == states[-1]
    while len(live.campaign.log) > len(players):
        live.undo()
    assert state_of(live) == states[0]
    while live.ledger.to_redo:
        live.redo()
    assert state_of(live) == states[-1]
