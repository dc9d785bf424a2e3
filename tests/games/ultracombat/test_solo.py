"""How the solo opponent plays Ultracombat."""

from math import inf

import pytest
from simulate import script_of
from solo_games import Alone
from table import Skirmish, Table

from recordsheet.engine.log.solo_notes import Goal
from recordsheet.games.ultracombat.play.cards import reminder_to_draw
from recordsheet.games.ultracombat.rules import orders
from recordsheet.games.ultracombat.rules.activation import Done, EndPhase, Pick
from recordsheet.games.ultracombat.rules.aim import Attack
from recordsheet.games.ultracombat.rules.options import HOUSE_RULES
from recordsheet.games.ultracombat.rules.sides import Concede
from recordsheet.games.ultracombat.rules.spotting import Spot
from recordsheet.games.ultracombat.solo import moving
from recordsheet.solo.steps import OWN_EDGE, Act, Ask, Look, Order, Refer, Reply, Seen
from recordsheet.solo.table.wording import CardWriter

TEAM = {"name": "Team", "side": "Red", "quality": "veteran", "figures": ["PKP", "AK12", "AK12", "AK12"]}
NCO = {"name": "NCO", "side": "Red", "quality": "veteran", "rank": "nco", "figures": ["AK12"]}
PATROL = {"name": "Patrol", "side": "Blue", "figures": ["M240", "M4", "M4", "M4"]}
CARRIER = {"name": "Carrier", "side": "Blue", "vehicle": {"armor": 4}, "weapons": ["HMG"]}
MARKET = {"name": "Market", "points": 1, "each_turn": True}


class Game(Alone):
    """Recordsheet plays Red. `states` changes the elements of those names before the first pick."""

    def __init__(self, *units, temper="steady", states=(), **keys):
        script = Table("ultracombat", list(units), **keys).script
        changes = dict(states)
        start = script.start.with_units(changes[e.name](e) for e in script.start.units.values() if e.name in changes)
        super().__init__(script, start=start, Red=temper)

    def play(self, action, **dice):
        """Blue's player acts, and the app throws his dice."""
        self.live.pending.declare(action, "Blue (phone)", ["Blue"])
        return self.opponent.catch_up()

    def begin(self, pick="Patrol"):
        self.opponent.catch_up()
        return self.play(Pick(units=(self[pick].id,)))

    def answer_with(self, answer=None):
        self.opponent.take(self.opponent.catch_up(), answer)
        return self.opponent.catch_up()

    def weapons(self, attack):
        return sorted(self.live.battle.unit(attack.unit).barrel(key).weapon.name for key in attack.weapons)


def seeing(*ids):
    return lambda element: element.but(spotted=ids)


def losing(*figures):
    return lambda element: element.with_fallen(figures)


def locked(element):
    pinned = element.with_markers(suppression=3).at_least("pinned")
    return pinned.but(old_condition=pinned.condition)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["pisky", "market-square", "pump-house"])
@pytest.mark.parametrize("temper", ["bold", "steady", "careful"])
def test_it_plays_a_scenario_to_its_end_with_no_warning(name, temper):
    game = Alone(name, **dict.fromkeys(script_of(name).start.sides(), temper)).play_out()
    assert any(entry.action["do"] == "fire" for entry in game.history)
    assert [entry.warnings for entry in game.history if entry.warnings] == []


@pytest.mark.slow
@pytest.mark.parametrize("rule", [rule.key for rule in HOUSE_RULES])
def test_it_keeps_each_house_rule(rule):
    start = script_of("pisky").start
    game = Alone("pisky", 2, start.but(house_rules=start.house_rules.but(**{rule: True}))).play_out()
    assert [entry.warnings for entry in game.history if entry.warnings] == []


def test_it_picks_before_the_player_does_and_then_waits():
    game = Game(NCO, TEAM, PATROL)
    assert game.opponent.catch_up() is None
    assert [pending.action["units"] for pending in game.history.bookmark.pending] == [[game["NCO"].id]]


def test_it_spots_first_and_counts_what_it_is_told():
    game = Game(TEAM, PATROL)
    assert isinstance(game.begin().step, Look)
    spot = game.answer_with(Seen(game["Patrol"].id, inf, {"cover": True, "view": "from above"})).step.action
    assert (type(spot), spot.modifiers) == (Spot, ("concealed", "higher"))


def test_it_suppresses_a_fresh_enemy_before_one_that_is_held_down():
    game = Game(TEAM, PATROL, PATROL | {"name": "Rear"}, states={"Team": seeing(2, 3), "Patrol": locked})
    assert game.begin("Rear").step.candidates[0].target == game["Rear"].id
    assert game.answer_with(Seen(game["Rear"].id, inf)).step.action.order == "go to ground"
    volley = game.answer_with().step.action
    assert (volley.target, volley.modifiers) == (game["Rear"].id, ("cover",))
    assert game.weapons(volley) == ["AK12", "AK12", "AK12", "PKP"]


def test_it_never_asks_about_armor_that_it_cannot_hurt():
    game = Game(TEAM, PATROL, CARRIER)
    assert [each.target for each in game.begin().step.candidates] == [game["Patrol"].id]


def test_it_fires_only_the_launcher_at_armor():
    game = Game(TEAM | {"figures": ["RPG18+AK12", "PKP", "AK12"]}, CARRIER, states={"Team": seeing(2)})
    game.begin("Carrier")
    assert game.weapons(game.answer_with(Seen(game["Carrier"].id)).step.action) == ["RPG18"]


def test_it_spots_a_blip_and_does_the_same_whatever_is_under_it():
    def steps(enemy):
        game = Game(TEAM, enemy | {"name": "It", "unseen": True})
        return game.begin("It").step, game.answer_with(Seen(2, inf)).step

    assert isinstance(steps(PATROL)[1].action, Spot)
    assert steps(PATROL) == steps(CARRIER)


def test_in_contact_it_fights_hand_to_hand_rather_than_spot():
    game = Game(TEAM | {"figures": ["AK12"] * 4}, PATROL)
    game.begin()
    assert game.answer_with(Seen(game["Patrol"].id, 1)).step.action.melee


def test_a_leader_gives_his_ap_to_an_element_that_can_spend_them():
    game = Game(NCO, TEAM, TEAM | {"name": "Stuck"}, PATROL, states={"Stuck": locked}, objectives=[MARKET], turns=5)
    game.begin()
    gift = game.until(Act).step.action
    assert (gift.order, gift.other, gift.ap) == ("give", game["Team"].id, 3)


def test_it_asks_the_way_to_an_objective_once_and_counts_off_its_moves():
    game = Game(TEAM, PATROL, objectives=[MARKET], turns=5)
    assert isinstance(game.begin().step, Ask)
    game.answer_with(24)
    first = game.answer_with(None).step
    assert (first.goal, first.inches) == (Goal(kind="objective", id=1), 18)
    game.answer_with()
    game.play(Done())
    game.live.get_ready(EndPhase(), "Blue", "Blue (phone)")
    game.answer_for_the_table()
    assert game.begin().step.inches == 6


def test_a_vehicle_drives_its_passengers_up_and_they_get_out():
    truck = CARRIER | {"side": "Red", "weapons": [], "quality": "veteran", "team": "NCO"}
    game = Game(NCO | {"aboard": "Carrier"}, truck, PATROL, objectives=[MARKET], turns=5)
    game.begin()
    drive = game.answer_with(30).step
    assert (drive.unit, drive.inches, drive.along) == (game["Carrier"].id, 24, (game["NCO"].id,))
    game.answer_with()
    assert game.until(Act).step.action == orders.Order(unit=game["NCO"].id, order="disembark")


@pytest.mark.parametrize(("temper", "pulls_back"), [("bold", False), ("steady", False), ("careful", True)])
def test_only_the_careful_pulls_back_at_half_strength(temper, pulls_back):
    rear = TEAM | {"name": "Rear", "quality": "novice", "figures": ["AK12"]}
    game = Game(TEAM, rear, PATROL, temper=temper, states={"Team": losing(3, 4)})
    game.begin()
    game.answer = lambda step: None
    order = game.until(Order).step
    assert (order.unit, order.goal == OWN_EDGE) == (game["Team"].id, pulls_back)


def test_it_closes_on_an_enemy_that_is_held_down():
    game = Game(TEAM, PATROL, states={"Team": seeing(2), "Patrol": locked})
    game.begin()
    game.answer = lambda step: Seen(game["Patrol"].id, inf) if isinstance(step, Look) else None
    order = game.until(Order).step
    assert (order.goal, order.stop_at) == (Goal(kind="unit", id=game["Patrol"].id), 3)


@pytest.mark.parametrize(("states", "closing"), [({"Patrol": locked}, ["Rear"]), ({}, [])])
def test_one_fireteam_holds_the_objective_while_the_other_takes_prisoners(states, closing):
    rear = TEAM | {"name": "Rear", "figures": ["AK12"] * 3}
    game = Game(TEAM, rear, PATROL, states=states, objectives=[MARKET], turns=5)
    situation = game.opponent.puzzle().situations[0]
    situation.knowledge.memos |= {(each.id, f"{moving.DISTANCE}:1"): 0 for each in situation.own}
    errands = {each.name: moving.errand_of(situation, each) for each in situation.own}
    at_patrol = Goal(kind="unit", id=game["Patrol"].id)
    assert {name: each.order.goal for name, each in errands.items() if each} == dict.fromkeys(closing, at_patrol)


def test_it_leaves_the_objective_to_close_in_and_does_not_only_fire():
    states = {"Team": seeing(3), "Rear": seeing(3), "Patrol": locked}
    game = Game(TEAM, TEAM | {"name": "Rear"}, PATROL, states=states, objectives=[MARKET], turns=5)
    game.answer = lambda step: {Ask: 0, Look: Seen(3, inf, {"cover": True})}.get(type(step))
    game.begin()
    order = game.until(Order).step
    assert (order.unit, order.goal, order.stop_at) == (game["Rear"].id, Goal(kind="unit", id=game["Patrol"].id), 3)


@pytest.mark.parametrize(("enemies", "kept"), [([PATROL], "PKP"), ([PATROL, CARRIER], "RPG18+AK12")])
def test_it_keeps_the_weapons_that_it_needs(enemies, kept):
    figures = ["RPG18+AK12", "PKP", "AK12+UGL"]
    game = Game(TEAM | {"figures": figures}, *enemies)
    rifle = game["Patrol"].barrels()[1].key
    pending = game.live.pending.begin(Attack(unit=game["Patrol"].id, target=game["Team"].id, weapons=(rifle,)))
    draft = game.live.pending.draft(pending)
    game.live.pending.give(pending, draft.answers.given({draft.request.dice[0].key: 1}), "Blue")
    game.opponent.take(game.until(Reply))
    left = [game["Team"].loadout(figure) for figure in game["Team"].standing]
    assert len(left) == 2 and kept in left


def test_it_leaves_it_to_the_player_whether_an_enemy_is_near():
    question = Game(TEAM, PATROL, states={"Team": locked}).begin().step
    assert isinstance(question, Refer) and question.request.key == "enemy_near:1"


@pytest.mark.parametrize(("temper", "gives_up"), [("bold", False), ("careful", True)])
def test_only_some_tempers_give_up(temper, gives_up):
    game = Game(TEAM, PATROL, PATROL | {"name": "Rear"}, temper=temper, states={"Team": losing(1, 2, 3)})
    assert (game.opponent.decide().step.action == Concede(side="Red")) == gives_up


def test_it_does_not_give_up_under_the_players_pick():
    game = Game(TEAM, PATROL, PATROL | {"name": "Rear"}, temper="careful", states={"Team": losing(1, 2, 3)})
    game.live.pending.declare(Pick(units=(game["Patrol"].id,)), "Blue (phone)", ["Blue"])
    assert game.opponent.decide().step.action == Pick(units=(game["Team"].id,))


def test_nobody_is_reminded_to_draw_its_cards():
    sides = [{"name": "Red", "cards": 1}, {"name": "Blue", "cards": 1}]
    reminder = reminder_to_draw(Game(TEAM, PATROL, sides=sides).history)
    assert "Blue" in reminder and "Red" not in reminder


@pytest.mark.parametrize("modifiers", [[], ["cover"], ["cover", "gone to ground"]])
def test_the_solo_step_fires_with_the_modifiers_that_it_is_given(modifiers):
    table = Skirmish()
    volley, *_ = table.plan("solo", unit="Team", sees=[{"target": "Patrol", "modifiers": modifiers}])
    assert (volley.target, list(volley.modifiers)) == (table["Patrol"].id, modifiers)


def test_the_solo_step_holds_its_fire_at_armor_a_passenger_or_a_wreck():
    table = Skirmish()
    assert not isinstance(table.plan("solo", unit="NCO", sees=[{"target": "Carrier"}, {"target": "Rider"}])[0], Attack)
    assert isinstance(table.plan("solo", unit="Team", sees=[{"target": "Carrier"}])[0], Attack)
    table = Skirmish(penetration=20)
    table.shell(damage=[10])
    assert not isinstance(table.plan("solo", unit="Team", sees=[{"target": "Carrier"}])[0], Attack)


def test_a_gun_that_takes_all_its_ap_spots_now_and_stays_to_fire_later():
    game = Game(CARRIER | {"side": "Red", "quality": "veteran"}, PATROL)
    game.begin()
    assert isinstance(game.answer_with(Seen(game["Patrol"].id)).step.action, Spot)
    while (decision := game.opponent.catch_up()) is not None:
        assert not isinstance(decision.step, Order)
        game.answer_with()


def test_the_question_about_a_secret_objective_names_it():
    game = Game(TEAM, PATROL, objectives=[MARKET | {"side": "Red", "secret": True}], turns=5)
    assert "Market" in CardWriter(game.live, "Red").card_for(game.begin().step).card.what


def test_a_leader_shares_his_ap_so_that_both_fireteams_arrive_and_go_to_ground():
    game = Game(NCO, TEAM, TEAM | {"name": "Rear"}, PATROL, objectives=[MARKET], turns=5)
    game.begin()
    game.answer_with(24)
    first, second = game.answer_with(18).step.action, game.answer_with().step.action
    assert [(gift.other, gift.ap) for gift in (first, second)] == [(game["Rear"].id, 1), (game["Team"].id, 2)]


@pytest.mark.parametrize(("temper", "inches"), [("bold", 18), ("steady", 18), ("careful", 12)])
def test_the_careful_advances_by_bounds(temper, inches):
    game = Game(TEAM, PATROL, temper=temper, objectives=[MARKET], turns=5)
    game.begin()
    game.answer_with(24)
    order = game.answer_with(None).step
    assert (order.inches, order.cover) == (inches, temper != "bold")


@pytest.mark.parametrize(
    ("objectives", "cost"),
    [([MARKET], "the objective, or more than 2″"), ([], "its range, its line of sight, or more than 2″")],
)
def test_an_order_says_how_much_to_give_up_for_cover(objectives, cost):
    game = Game(TEAM, PATROL, objectives=objectives, turns=5)
    game.begin()
    game.answer = lambda step: 24 if isinstance(step, Ask) else None
    card = CardWriter(game.live, "Red").card_for(game.until(Order).step).card
    assert card.how[-1] == f"End in the nearest cover in reach, unless that would cost it {cost}."


def test_a_second_try_at_spotting_does_not_look_like_the_first():
    game = Game(TEAM, PATROL, temper="bold")
    game.begin()
    first = game.answer_with(Seen(game["Patrol"].id, inf, {"cover": False})).step
    pending = game.live.pending.begin(first.action)
    draft = game.live.pending.draft(pending)
    game.live.pending.give(pending, draft.answers.given({draft.request.dice[0].key: 19}), "referee")
    card = CardWriter(game.live, "Red").card_for(game.opponent.catch_up().step).card
    assert card.why == "This is another try, since it has yet to spot Patrol."


def test_the_card_before_the_players_morale_test_says_whose_activation_ends():
    game = Game(TEAM, PATROL, states={"Patrol": locked})
    game.begin()
    game.answer = lambda step: None
    while not isinstance(getattr(step := game.opponent.decide().step, "action", None), Done):
        game.step()
    card = CardWriter(game.live, "Red").card_for(step).card
    assert (card.model, card.what) == ("Team", "The activation ends.")


def test_a_vehicle_that_a_passenger_has_driven_must_be_looked_for_again():
    rider = PATROL | {"aboard": "Carrier"}
    game = Game(TEAM | {"figures": ["RPG18+AK12"]}, CARRIER, rider, states={"Team": seeing(2)})
    pair = game["Team"].id, game["Carrier"].id

    def sighting_after(action):
        game.live.pending.declare(action, "Blue (phone)", ["Blue"])
        return game.opponent.puzzle().situations[0].knowledge.sighting(*pair)

    assert sighting_after(Spot(unit=pair[1], target=pair[0])).seen
    assert sighting_after(orders.Order(unit=game["Patrol"].id, order="move")) is None
