import pytest
from clubs import barge_club, begun, club, named, timed_out
from secret_games import BRIEFINGS, HIDDEN, hiding_script_for, script_for

from recordsheet.campaign import market
from recordsheet.campaign.live import LiveCampaign
from recordsheet.campaign.next_battle import Entrant, Plan, prices, questions, sides_of
from recordsheet.campaign.state import words
from recordsheet.engine.state.table_rules import TableModifier
from recordsheet.files.battle.file import read_battle, write_battle
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts.forces import side_as_a_force
from recordsheet.files.scripts.opening import built_in_scenarios, identify
from recordsheet.games import game_keys
from recordsheet.play.closing import closing
from recordsheet.text.errors import Refusal


def answered(live, scenario, *entrants):
    plan = Plan(scenario=scenario, entrants=entrants)
    targets = {each.objective.id: each.choices[0].service.tag for each in questions(live.campaign, plan)}
    return Plan(scenario=scenario, entrants=entrants, targets=targets)


@pytest.mark.slow
def test_any_force_takes_any_side_of_every_built_in_scenario(tmp_path):
    for scenario in built_in_scenarios():
        live, start, sides = (
            LiveCampaign.new(scenario.files.game, "Tour", saves=False),
            scenario.start,
            sides_of(scenario),
        )
        for side in sides:
            live.join(f"Player of {side}", type(start)().with_units(side_as_a_force(start, side)), side)
        # Each force bears the name of another side than the one that it takes.
        places = dict(zip(live.campaign.players, [*sides[1:], sides[0]], strict=True))
        plan = answered(live, scenario, *(Entrant(player=key, side=side) for key, side in places.items()))
        write_battle(tmp_path / "a.battle", live.begin_battle(plan))
        history = read_battle(tmp_path / "a.battle")
        for key, side in places.items():
            player, orders = live.campaign.player(key), history.battle.scenario.side(live.campaign.player(key).force)
            assert (orders.player, orders.briefing) == (player.name, start.scenario.side(side).briefing)
        assert all(goal.destroy in (None, *history.battle.units) for goal in history.battle.scenario.objectives)
        (arrival,) = live.take_in([timed_out(history)])
        assert arrival.verdict == "taken" and not live.campaign.snags, scenario.title
        assert live.battle(arrival.battle).pictures == scenario.pictures


@pytest.mark.parametrize("game", game_keys())
def test_an_objective_asks_which_unit_it_means(tmp_path, game):
    (live, (ann, bob, *_)), scenario = club(game), identify(str(script_for(tmp_path, game)), BUILT_IN)
    entrants = (Entrant(player=ann, side="north"), Entrant(player=bob, side="South"))
    (question,) = questions(live.campaign, Plan(scenario=scenario, entrants=entrants))
    assert (question.was, {unit.side for unit in question.choices}) == ("Bravo", {"Bob's Own"})
    with pytest.raises(Refusal, match="that a secret objective means"):
        live.begin_battle(Plan(scenario=scenario, entrants=entrants))
    history = live.begin_battle(answered(live, scenario, *entrants))
    battle = history.battle
    goal = battle.scenario.objective(question.objective.id)
    assert (goal.side, battle.unit(goal.destroy).service.tag) == ("Ann's Own", question.choices[0].service.tag)
    assert f"({battle.unit(goal.destroy).name}): not scored" in repr(closing(timed_out(history)))
    without = live.begin_battle(Plan(scenario=scenario, entrants=entrants, targets={goal.id: ""})).battle
    assert len(without.scenario.objectives) == 2


def test_allies_share_a_side_against_the_scenarios_own_units(tmp_path):
    (live, (ann, bob, *_)), scenario = club(), identify(str(script_for(tmp_path, "shellshock")), BUILT_IN)
    plan = answered(live, scenario, Entrant(player=ann, side="North"), Entrant(player=bob, side="North"))
    history = live.begin_battle(plan)
    assert history.battle.teams() == {"South": ["South"], "North": ["Ann's Own", "Bob's Own"]}
    assert history.battle.scenario.side("Bob's Own").briefing == BRIEFINGS["North"]
    assert set(prices(live.campaign, plan)) == {"North", "South"}
    live.take_in([timed_out(history)])
    assert {row.player: row.played for row in live.campaign.standings()} == {"Ann": 1, "Bob": 1, "Cat": 0, "Dev": 0}


def test_a_scenarios_own_side_never_counts_as_the_player_of_that_name(tmp_path):
    (live, (ann, _)), scenario = (
        club(names=("Ann", "South")),
        identify(str(script_for(tmp_path, "shellshock")), BUILT_IN),
    )
    live.take_in([timed_out(live.begin_battle(answered(live, scenario, Entrant(player=ann, side="North"))))])
    assert {row.player: row.played for row in live.campaign.standings()} == {"Ann": 1, "South": 0}


def test_only_some_units_go_and_the_prices_follow(tmp_path):
    live, (ann, bob, *_) = barge_club(tmp_path)
    plan = Plan(entrants=(Entrant(player=ann, units=frozenset({2})), Entrant(player=bob, arrives={1: 2})))
    assert {side: price.amount for side, price in prices(live.campaign, plan).items()} == {
        "Ann's Own": 9,
        "Bob's Own": 18,
    }
    history = live.begin_battle(plan)
    assert {unit.name: unit.arrives for unit in history.battle.units.values()} == {"Ann 2": 0, "Bob 1": 2, "Bob 2": 0}
    live.take_in([timed_out(history)])
    assert [len(unit.service.battles) for unit in named(live, ann).values()] == [0, 1]
    assert not any(unit.reserve for unit in named(live, bob).values()) and not live.campaign.snags
    for entrants, why in [((ann,), "two sides"), ((ann, ann), "only one side")]:
        with pytest.raises(Refusal, match=why):
            begun(live, *entrants)


def test_the_clubs_house_rules_hold_in_a_scenario(tmp_path):
    (live, (ann, bob, *_)), scenario = club(), identify(str(script_for(tmp_path, "shellshock")), BUILT_IN)
    rules = live.campaign.house_rules.but(hide_odds=True, modifiers=(TableModifier(name="Night", value=2),))
    entrants = (Entrant(player=ann, side="North"), Entrant(player=bob, side="South"))
    plan = Plan(scenario=scenario, entrants=entrants, targets={2: ""}, house_rules=rules)
    assert live.begin_battle(plan).battle.house_rules == rules


def test_no_battle_begins_with_more_modifiers_than_its_file_can_be_read_with(tmp_path):
    (live, (ann, bob, *_)), path = club(), script_for(tmp_path, "shellshock")
    path.write_text(f'{path.read_text()}\n[[modifiers]]\nname = "Night"\nvalue = 2\n')
    entrants = (Entrant(player=ann, side="North"), Entrant(player=bob, side="South"))

    def begun_with(count):
        ours = tuple(TableModifier(name=f"Rule {number}", value=1) for number in range(count))
        rules, scenario = live.campaign.house_rules.but(modifiers=ours), identify(str(path), BUILT_IN)
        return live.begin_battle(Plan(scenario=scenario, entrants=entrants, targets={2: ""}, house_rules=rules))

    with pytest.raises(Refusal, match="have 201 modifiers between them, and a table has at most 200"):
        begun_with(200)
    write_battle(tmp_path / "full.battle", begun_with(199))
    assert len(read_battle(tmp_path / "full.battle").battle.house_rules.modifiers) == 200


@pytest.mark.parametrize("game", game_keys())
def test_a_hidden_reserve_stays_secret_until_it_has_fought(tmp_path, game):
    (live, (ann, *_)), start = club(game), identify(str(hiding_script_for(tmp_path, game)), BUILT_IN).start
    eve = live.join("Eve", type(start)().with_units(side_as_a_force(start, "South"))).id
    hidden, known = named(live, eve)[HIDDEN["South"]], live.campaign.player(eve).known_units
    live.buy(next(offer for offer in market.advances(live.campaign, eve) if offer.unit == hidden.id))
    plan = Plan(entrants=(Entrant(player=ann), Entrant(player=eve, resting=frozenset({hidden.id}))))
    live.take_in([timed_out(live.begin_battle(plan))])

    campaign = live.campaign
    told = [entry.text for entry in campaign.log.values()] + [each.working for each in prices(campaign, plan).values()]
    told += [part for line in campaign.player(eve).accounts for part in (line.text, line.working)]
    assert not any(hidden.name in words(each) + words(each, ann) for each in told)
    assert any(hidden.name in words(each, eve) for each in told)
    assert f"of {campaign.price_of(known):,}," in words(campaign.player(eve).accounts[0].working)

    battle = begun(live, ann, eve)
    assert [unit.name for unit in battle.battle.units.values() if unit.is_hidden] == [hidden.name]
    live.take_in([timed_out(battle)])
    assert not named(live, eve)[hidden.name].is_hidden and not live.campaign.snags


@pytest.mark.slow
def test_a_battle_that_is_started_from_the_forces_panel_is_still_the_campaigns(start, tmp_path):
    live, (ann, bob, *_) = club()
    write_battle(path := tmp_path / "a.battle", begun(live, ann, bob))
    player = start(str(path))
    player.menu("Battle", "Forces and budget")
    player.click("Start a battle")
    assert not player.live.keeper.is_at(path)
    (arrival,) = live.take_in([timed_out(player.live.history)])
    assert arrival.verdict == "taken" and not live.campaign.snags
