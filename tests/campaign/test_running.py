import pytest
from clubs import RATES, barge_club, begun, club, fought, holed, named, state_of, timed_out
from random_play import example

from recordsheet.campaign import market
from recordsheet.campaign.entries import Begun, Table
from recordsheet.campaign.live import LiveCampaign
from recordsheet.campaign.next_battle import Entrant, Plan
from recordsheet.campaign.state import words
from recordsheet.engine.actions.edits import RenameSide
from recordsheet.engine.state.rates import Rates
from recordsheet.files.games import files_for
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts.forces import write_force
from recordsheet.files.scripts.opening import identify
from recordsheet.games import game_keys
from recordsheet.text.errors import Refusal


@pytest.mark.slow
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


def test_every_sum_shows_its_working(tmp_path):
    live, (ann, bob, *_) = barge_club(tmp_path)
    live.set_rates(RATES)
    live.take_in([timed_out(holed(begun(live, ann, bob), Ann_1=2, Bob_1=6))])
    whole = 2 * live.campaign.price_of([named(live, bob)["Bob 2"]])
    live.buy(*market.salvage(live.campaign, ann), *market.jobs(live.campaign, ann))
    lines = [(words(line.text), line.amount, words(line.working)) for line in live.campaign.player(ann).accounts]
    assert whole == 18 and lines[:2] == [
        ("Income from Ann v Bob", 9, "50% of 18, the force's first price"),
        ("Bonus for winning Ann v Bob", 18, "100% of 18, the force's first price"),
    ]
    relief, wreck, repair = lines[2:]
    assert relief[1] == -repair[1] > 0 and "salvages Bob 1" in wreck[0] and wreck[1] > 0
    assert not named(live, ann)["Ann 1"].is_damaged
    assert market.salvage(live.campaign, ann) == market.salvage(live.campaign, bob) == []
    assert [(each.name, each.player, each.battle) for each in live.campaign.fallen] == [("Bob 1", bob, "Ann v Bob")]


def test_overspending_warns_and_an_offer_is_taken_only_once(tmp_path):
    live, (ann, bob, *_) = barge_club(tmp_path)
    scow = market.recruit(live.campaign, ann, files_for(live.campaign.game.key).designs[0])
    assert words(scow.warning) == "This leaves Ann overspent by 9."
    live.buy(scow, scow)
    assert (live.campaign.player(ann).funds, live.campaign.snags) == (-18, [])
    assert len({(unit.name, unit.service.tag) for unit in live.campaign.player(ann).units.values()}) == 4
    live.take_in([timed_out(holed(begun(live, ann, bob), Ann_1=2))])
    (repair,) = market.jobs(live.campaign, ann)
    before = state_of(live)
    with pytest.raises(Refusal, match="no longer on offer"):
        live.buy(repair, repair)
    assert state_of(live) == before


def test_rates_change_from_now_on_or_from_the_start(tmp_path):
    live, (ann, bob, *_) = barge_club(tmp_path)
    live.set_rates(RATES)
    live.take_in([timed_out(begun(live, ann, bob))])
    live.set_rates(RATES.but(income=100))
    assert live.campaign.player(ann).accounts[0].amount == 9
    live.set_rates(RATES.but(income=200), from_the_start=True)
    assert (live.campaign.player(ann).accounts[0].amount, live.campaign.rates.income) == (36, 200)


def test_a_saved_force_joins_whole_and_late(tmp_path):
    live, _ = club()
    live.pair_round()
    earlier = LiveCampaign.from_battle(fought(example("shellshock"), steps=6), "Old times", "Last year").campaign
    force = earlier.force_of(next(iter(earlier.players)))
    path, units = tmp_path / "old.toml", list(force.units.values())
    write_force(path, files_for("shellshock"), "Old Guard", units, battles=force.past_battles)
    saved = identify(str(path), BUILT_IN)
    eve = live.join("  Eve ", saved)
    assert (eve.name, eve.force, [each.title for each in eve.record]) == ("Eve", "Old Guard", ["Old times"])
    assert [unit.damage for unit in eve.units.values()] == [unit.damage for unit in units] != []
    assert live.join("Fay", saved).force != "Old Guard"
    for name, force, why in [
        (" eve", saved, "already"),
        ("", saved, "name"),
        ("Gus", identify("pisky", BUILT_IN), "is for"),
    ]:
        with pytest.raises(Refusal, match=why):
            live.join(name, force)
    with pytest.raises(Refusal, match="one side"):
        live.join("Gus", identify("example-combat", BUILT_IN))


def test_pairings_skip_the_retired_pay_a_bye_and_can_become_a_team_game(tmp_path):
    live, (ann, bob, cat, dev) = barge_club(tmp_path)
    live.retire(dev)
    first = live.pair_round()
    assert [table.players for table in first.tables] == [[ann, bob]] and first.byes == (cat,)
    assert live.campaign.player(cat).funds > 0
    live.change_round(1, [Table(sides=((ann, cat), (bob,)))])
    assert live.campaign.player(cat).funds == 0 and len(live.campaign.rounds) == 1
    with pytest.raises(Refusal, match="Ann can have only one place"):
        live.change_round(1, [Table(sides=((ann,), (bob,)))], [ann])
    entrants = (Entrant(player=ann, side="Mill"), Entrant(player=cat, side="mill"), Entrant(player=bob))
    live.take_in([timed_out(holed(live.begin_battle(Plan(entrants=entrants)), Bob_1=6))])
    assert {row.player: row.points for row in live.campaign.standings()} == {"Ann": 3, "Cat": 3, "Bob": 0, "Dev": 0}
    assert live.campaign.fixture_at(1, live.campaign.rounds[0].tables[0]).id in live.campaign.battles
    live.buy(*market.salvage(live.campaign, cat))
    assert market.salvage(live.campaign, ann) == []


def test_those_who_are_still_fighting_are_not_paired_again(tmp_path):
    live, _ = barge_club(tmp_path)
    first = live.pair_round().tables
    for table in first:
        begun(live, *table.players)
    assert not set(first) & set(live.pair_round().tables)


def test_a_renamed_player_keeps_his_results(tmp_path):
    live, (ann, bob, *_) = barge_club(tmp_path)
    battle = timed_out(holed(begun(live, ann, bob), Bob_1=6))
    live.rename(ann, "Anna", "The Otters")
    battle.play(RenameSide(side="Ann's Own", name="Mill"))
    live.take_in([battle])
    assert (live.campaign.standings()[0].player, live.campaign.standings()[0].won) == ("Anna", 1)
    assert {unit.side for unit in live.campaign.player(ann).units.values()} == {"The Otters"}
    assert not live.campaign.snags


def test_an_edit_made_while_the_force_is_away_keeps_the_battles_damage(tmp_path):
    live, (ann, bob, *_) = barge_club(tmp_path)
    battle, force = timed_out(holed(begun(live, ann, bob), Ann_1=2)), live.campaign.force_of(ann)
    live.edit_force(ann, force)
    assert isinstance(live.ledger.to_undo[0], Begun)
    added = force.unit(2).but(id=3, name="Punt")
    live.edit_force(ann, force.with_units([force.unit(1).but(name="Heron"), added]).without(2))
    live.take_in([battle])
    assert {name: unit.is_damaged for name, unit in named(live, ann).items()} == {"Heron": True, "Punt": False}


def test_an_old_entry_can_be_struck_out_and_what_followed_is_kept(tmp_path):
    live, (ann, bob, *_) = barge_club(tmp_path)
    live.grant(ann, 9, "Best painted")
    gift = max(live.campaign.log)
    live.buy(market.recruit(live.campaign, ann, files_for(live.campaign.game.key).designs[0]))
    live.strike(gift)
    (snag,) = live.campaign.snags
    assert words(snag.text) == "Ann recruits Scow. It now leaves Ann overspent by 9."
    live.accept(snag)
    assert live.campaign.snags == [] and "Scow" in " ".join(named(live, ann))
    begun(live, ann, bob)
    with pytest.raises(Refusal, match="only retire"):
        live.strike(1)


def test_what_would_not_open_again_is_refused(tmp_path):
    live, (ann, *_) = barge_club(tmp_path)
    before = state_of(live)
    for command in (
        lambda: live.grant(ann, 10**12),
        lambda: live.join("E" * 201),
        lambda: live.set_rates(Rates(income=-1)),
    ):
        with pytest.raises(Refusal):
            command()
    assert state_of(live) == before


def test_a_job_for_a_unit_that_has_gone_to_a_battle_warns_and_follows_it(tmp_path):
    live, (ann, bob, *_) = barge_club(tmp_path)
    live.take_in([timed_out(holed(begun(live, ann, bob), Ann_1=1))])
    away = begun(live, ann, bob, title="The weir")
    (repair,) = market.jobs(live.campaign, ann)
    assert words(repair.warning) == "Ann 1 has gone to The weir, so this takes effect only after that battle."
    live.buy(repair)
    live.take_in([timed_out(holed(away, Ann_1=5))])
    assert not named(live, ann)["Ann 1"].is_damaged and [snag.trouble for snag in live.campaign.snags] == ["price"]
