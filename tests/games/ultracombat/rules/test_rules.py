import pytest
from reading import worded
from table import Skirmish, Table, played

from recordsheet.files.library.library import BUILT_IN
from recordsheet.text.errors import Refusal


@pytest.mark.parametrize(("face", "modifier", "hit"), [(14, 0, True), (15, 0, False), (1, -30, True), (20, 30, False)])
def test_a_die_hits_at_or_under_the_number_and_1_and_20_are_sure(face, modifier, hit):
    assert Skirmish().fire(hit=face, status=1, keys={"modifier": modifier}).facts["hit"] is hit


def test_cover_ground_and_aim_make_up_the_number():
    keys = {"modifiers": ["cover", "gone to ground"], "aim": 2}
    assert Skirmish().fire(hit=19, keys=keys).facts["needs"] == 14 - 6 - 4 + 8


@pytest.mark.parametrize(
    ("status", "state"),
    [
        (1, (3, "hesitant")),
        (6, (3, "hesitant")),
        (7, (3, "pinned")),
        (12, (3, "pinned")),
        (13, (2, "pinned")),
        (20, (2, "pinned")),
    ],
)
def test_every_row_of_the_status_table(status, state):
    game = Skirmish(patrol={"body_armor": False})
    game.fire(hit=5, status=status)
    assert game.state()[:2] == state


@pytest.mark.parametrize(("save", "state"), [(12, (3, "ready", 0, 1, -1)), (13, (2, "pinned", 0, 0, -2))])
def test_a_save_costs_a_morale_marker_and_nothing_else(save, state):
    game = Skirmish()
    game.fire(["DMR"], hit=5, status=9, save=save)
    assert game.state() == state


def test_a_hit_on_a_1_needs_no_status_roll_and_allows_no_save():
    game = Skirmish(save_first=True)
    assert not game.fire(hit=1).warnings
    assert game.state()[:2] == (2, "pinned")


def test_the_option_saves_every_hit_before_the_status_roll():
    game = Skirmish(save_first=True)
    assert not game.fire(["PKP"], hit=[5, 5], save=[12, 13], status=13).warnings
    assert game.state() == (2, "pinned", 1, 1, -9)


def test_the_worst_status_stands():
    game = Skirmish()
    game.fire(["PKP"], hit=[5, 5], status=[7, 1])
    assert game["Patrol"].status == "pinned"


def test_the_last_listed_falls_unless_the_owner_chooses_and_his_weapon_goes_with_him():
    usual, chosen = Skirmish(), Skirmish()
    usual.fire(hit=1)
    chosen.fire(hit=1, keys={"falls": ["M4"]})
    assert [[game["Patrol"].loadout(f) for f in game["Patrol"].standing] for game in (usual, chosen)] == [
        ["M4", "M4"],
        ["M4", "M240"],
    ]
    reply = usual.step("fire", unit="Patrol", target="Team", weapons=["M240"], dice={"hit": [19, 19]})
    assert "Patrol's M240 was lost with its carrier." in reply.warnings


def test_hits_stop_when_no_figure_is_left():
    game = Skirmish(patrol={"figures": ["M4"]})
    assert not game.fire(["PKP"], hit=[1, 5]).warnings
    assert game.state()[:2] == (0, "eliminated")


def test_each_suppression_weapon_gives_a_marker_though_it_misses():
    game = Skirmish()
    game.fire(["PKP", "UGL", "DMR"], "Carrier", hit=[19] * 5)
    assert game.state("Carrier")[2] == 2


@pytest.mark.parametrize(("option", "hit", "left"), [(False, [5, 20], 0), (True, [5, 20], 1), (True, [19, 20], 0)])
def test_a_20_in_a_volley_takes_the_ap_but_other_dice_count(option, hit, left):
    game = Skirmish(twenty_only_on_miss=option)
    assert game.fire(["PKP"], hit=hit, status=1).facts["hit"] is (5 in hit)
    assert game["Team"].ap_left == left


@pytest.mark.parametrize(("option", "costs"), [(False, [0, 2, 4]), (True, [1, 2, 4])])
def test_what_attacks_cost(option, costs):
    game = Skirmish(first_attack_one_ap=option)
    entries = [game.fire(hit=19), game.fire(hit=19), game.fire(["PKP", "UGL"], hit=[19] * 4)]
    assert [entry.facts["ap"] for entry in entries] == costs
    assert "This takes 4 AP" in entries[-1].warnings[0]


def test_a_second_grenade_costs_four():
    game = Skirmish()
    assert [game.fire(["Hand grenade"], hit=[19, 19]).facts["ap"] for _ in range(2)] == [2, 4]


def test_a_launcher_and_its_carriers_rifle_are_a_warning():
    assert not Skirmish().fire(["AK12", "UGL"], hit=[19] * 3).warnings
    assert "not both" in Skirmish().fire(["AK12", "AK12", "UGL"], hit=[19] * 4).warnings[0]


def test_melee_throws_a_die_for_each_figure_for_one_ap():
    entry = Skirmish().step("melee", unit="Patrol", target="Team", dice={"hit": [12, 13, 13], "status": 1})
    assert (entry.facts["needs"], len(entry.facts["hits"]), entry.facts["ap"], worded(entry).warnings) == (12, 1, 1, ())


@pytest.mark.parametrize(
    ("face", "status", "markers"),
    [
        (1, "spalling", 1),
        (5, "spalling", 1),
        (6, "mobility kill", 1),
        (10, "mobility kill", 1),
        (11, "mission kill", 0),
        (15, "mission kill", 0),
        (16, "catastrophic kill", 0),
    ],
)
def test_every_row_of_the_vehicle_table(face, status, markers):
    game = Skirmish()
    game.shell(save=9, damage=face, spalling=16)
    assert game.state("Carrier")[1:3] == (status, markers)
    rider = game["Rider"]
    assert (rider.aboard is None, rider.status) == (face > 10, "eliminated" if face > 15 else "ready")


@pytest.mark.parametrize(
    ("penetration", "save", "status"), [(8, 6, "ready"), (8, 7, "spalling"), (9, 1, "mobility kill")]
)
def test_a_vehicle_saves_unless_it_is_overmatched_by_five(penetration, save, status):
    game = Skirmish(penetration=penetration)
    game.shell(save=save, damage=1, spalling=1)
    assert game["Carrier"].status == status


def test_a_20_never_saves_and_a_1_is_an_ordinary_hit_and_an_open_top_adds_four():
    game = Skirmish(carrier={"armor": 30, "open_topped": True})
    game.shell(hit=(1, 19), save=20, damage=2)
    assert game["Carrier"].status == "mobility kill"


@pytest.mark.parametrize(("face", "ap"), [(15, 2), (16, 3)])
def test_a_lesser_result_still_gives_its_marker_and_its_spalling_roll(face, ap):
    game = Skirmish()
    game.shell(hit=(5, 5), save=[9, 9], damage=[6, 1], spalling=face)
    assert (*game.state("Carrier")[1:3], game["Carrier"].own_ap) == ("mobility kill", 2, ap)


def test_rolling_stops_at_a_mission_kill_and_rifles_do_a_vehicle_no_harm():
    assert not Skirmish().shell(hit=(5, 5), save=9, damage=11).warnings
    assert "no damage" in Skirmish().fire(target="Carrier", hit=1).text


def test_the_players_rule_on_a_turret():
    game = Skirmish(carrier={"turret": True, "turret_armor": 1})
    game.shell(damage=1, keys={"location": "turret"})
    assert game["Carrier"].status == "mobility kill"


@pytest.mark.parametrize(
    ("modifier", "value"),
    [
        ("moving", 4),
        ("concealed", -6),
        ("hidden", -15),
        ("gone firm", -4),
        ("vehicle", 4),
        ("fired suppression", 6),
        ("spotter moving", -4),
        ("higher", 4),
        ("lower", -2),
        ("told", 4),
    ],
)
def test_each_spotting_modifier(modifier, value):
    assert Skirmish().spot(10, modifiers=[modifier]).facts["needs"] == 18 + value


@pytest.mark.parametrize(("swapped", "needs"), [(False, 18 + 6 + 8), (True, 18 + 4 + 12)])
def test_two_spotting_bonuses_can_be_swapped(swapped, needs):
    assert (
        Skirmish(swap_spotting_bonuses=swapped).spot(10, modifiers=["fired suppression"], extra_ap=2).facts["needs"]
        == needs
    )


@pytest.mark.parametrize(("face", "left", "seen"), [(1, 4, True), (18, 3, True), (19, 3, False), (20, 0, False)])
def test_spotting_on_a_1_is_free_and_on_a_20_takes_a_leaders_gift_too(face, left, seen):
    game = Skirmish()
    game.step("give", unit="NCO", to="Team")
    game.spot(face)
    assert (game["Team"].ap_left, bool(game["Team"].spotted)) == (left, seen)


def test_an_element_counts_as_moving_until_it_next_activates():
    game = Skirmish()
    game.step("move", unit="Patrol")
    game.step("end phase")
    assert game.spot(19).facts["needs"] == 22
    game.step("pick", units=["Patrol"])
    assert not game["Patrol"].moving


def test_firing_unspotted_is_a_warning_only_where_the_players_track_it():
    assert not Skirmish().fire(hit=19).warnings
    game = Skirmish()
    game.spot(19)
    assert game.fire(hit=19).warnings == ("Team has not spotted Patrol.",)


def test_hesitant_takes_four_off_spotting_and_firing():
    game = Skirmish()
    game.edit("Team", "status", "hesitant")
    assert (game.fire(hit=19).facts["needs"], game.spot(19).facts["needs"]) == (10, 14)


def test_better_quality_goes_first_and_equals_roll_off_until_they_differ():
    game = Skirmish()
    game.step("pick", units=["Patrol", "Team"])
    assert (game.battle.active, game.battle.picked) == ((2,), (3,))
    game = Skirmish(patrol={"quality": "veteran"})
    assert not game.step("pick", units=["Team", "Patrol"], dice={"roll_off": [9, 9, 2, 3]}).warnings
    assert game.battle.active == (3,)


def test_the_winner_of_a_roll_off_may_let_the_other_go_first():
    game = Skirmish(patrol={"quality": "veteran"})
    game.step("pick", units=["Team", "Patrol"], first="Patrol", dice={"roll_off": [19, 1]})
    assert game.battle.active == (3,)


@pytest.mark.parametrize(
    ("face", "near", "state", "ap"),
    [
        (3, [], (2, "ready", 0, 0, -2), 3),
        (4, [], (2, "pinned", 1, 1, -9), 0),
        (4, ["Patrol"], (2, "surrendered", 1, 1, -9), 0),
    ],
)
def test_the_morale_test(face, near, state, ap):
    game = Skirmish(patrol={"damage": {"fallen": [3], "suppression": 1, "morale_markers": 1, "status": "hesitant"}})
    game.step("pick", units=["Patrol"], enemy_near=near, dice={"morale": face})
    assert (game.state(), game["Patrol"].ap_left) == (state, ap)


def test_casualties_alone_call_for_no_test():
    assert "morale" not in Skirmish(patrol={"damage": {"fallen": [3]}}).step("pick", units=["Patrol"]).text


def test_a_team_activates_with_its_nco_until_he_spends_three_ap_to_split_it():
    game = Skirmish()
    game.edit("Team", "team", "NCO")
    game.step("pick", units=["Team", "Patrol"])
    assert game.battle.active == (1, 2)
    game.step("split", unit="NCO")
    assert game["NCO"].ap_left == 0
    game.step("end phase")
    game.step("pick", units=["Team", "Patrol"])
    assert game.battle.active == (2,)


@pytest.mark.parametrize(
    ("do", "keys", "warning"),
    [
        ("give", {"unit": "Team", "to": "NCO"}, "not under the command"),
        ("tell", {"unit": "NCO", "target": "Patrol"}, "has not spotted"),
        ("disembark", {"unit": "Patrol"}, "not aboard"),
        ("embark", {"unit": "Team", "vehicle": "Carrier"}, "not a working vehicle of its side"),
        ("move", {"unit": "Team", "ap": 4}, "This takes 4 AP, and Team has 3"),
        ("play card", {"side": "Red", "card": "Defence"}, "does not hold"),
    ],
)
def test_a_broken_rule_is_played_with_a_warning(do, keys, warning):
    (given,) = Skirmish().step(do, **keys).warnings
    assert warning in given


def test_held_cards_outlast_the_phase_and_played_ones_do_not():
    game = Skirmish()
    for do, card in (("draw card", "Defence"), ("draw card", "Contact!"), ("play card", "defence")):
        game.step(do, side="Red", card=card)
    game.step("end phase")
    assert [card.name for card in game.battle.cards] == ["Contact!"]


def test_the_game_ends_when_a_side_has_nothing_left():
    game = Skirmish()
    for name in ("NCO", "Team"):
        game.step("surrender", unit=name)
    assert "victory to Blue" in game.step("end phase").text


def test_pisky_breaks_no_rule():
    assert [worded(entry).warnings for entry in played("pisky").history if worded(entry).warnings] == []


def test_each_army_has_its_squad_with_the_listed_figures():
    designs = BUILT_IN.designs("ultracombat")
    sizes = {name: [len(element.figures) for element in squad.elements] for name, squad in designs.items()}
    for army in ("US", "UK", "Russian"):
        assert (sizes[f"{army} squad"], sizes[f"{army} squad, as fireteams"]) == ([1, 2, 2, 2, 2], [1, 4, 4])
    assert sizes["French squad"] == [1, 3, 3]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({}, 'needs "figures" or "vehicle"'),
        ({"figures": ["M4"], "vehicle": {}}, "it has both"),
        ({"figures": ["M4+UGLY"]}, 'The nearest is "UGL"'),
        ({"figures": ["M4"], "aboard": "Bus"}, 'no element called "Bus"'),
    ],
)
def test_a_badly_written_element_is_refused_by_name(keys, message):
    with pytest.raises(Refusal, match=f"Odd.*{message}"):
        Table("ultracombat", [{"name": "Odd", "side": "Red", **keys}])


def test_an_element_that_joins_inherits_nothing_from_one_that_was_removed():
    game = Skirmish()
    game.step("spot", unit="Team", target="Rider", dice={"spot": 1})
    game.step("remove", unit="Rider")
    game.step("remove", unit="Carrier")
    game.step("add", units=[{"name": name, "side": "Blue", "figures": ["M4"]} for name in ("Fresh", "Fresher")])
    assert game["Team"].spotted == ()


def test_spotting_without_picks_asks_for_sightings_but_keeps_no_order_of_play():
    game = Skirmish()
    game.spot(5)
    reply = game.step("fire", unit="Patrol", target="Team", weapons=["M4"], dice={"hit": 19})
    assert reply.warnings == ("Patrol has not spotted Team.",)
    assert not game.step("end phase").warnings


def test_hits_on_a_wreck_roll_nothing_more():
    game = Skirmish()
    game.edit("Carrier", "damage", "mission kill")
    assert game.shell().warnings == ("Carrier is already out of action.",)
    assert game["Carrier"].status == "mission kill"


def test_a_surrendered_vehicle_says_so_and_driving_it_warns():
    game = Skirmish()
    game.step("surrender", unit="Carrier")
    assert game["Carrier"].state == "surrendered"
    game.edit("Rider", "aboard", "Carrier")
    assert "Carrier has surrendered." in game.step("move", unit="Rider").warnings


@pytest.mark.parametrize(("keys", "needs"), [({"modifiers": ["cover"]}, 4), ({"without": ["gone to ground"]}, 14)])
def test_a_steps_modifiers_add_to_those_known_unless_it_takes_them_away(keys, needs):
    game = Skirmish()
    game.step("go to ground", unit="Patrol")
    assert game.fire(hit=19, keys=keys).facts["needs"] == needs


@pytest.mark.parametrize("step", [{"do": "surrender"}, {"do": "edit", "field": "status", "value": "surrendered"}])
def test_passengers_get_out_of_a_vehicle_that_surrenders(step):
    table = Skirmish()
    entry = table.step(**step, unit="Carrier")
    assert (table.state("Carrier")[1], table["Rider"].aboard) == ("surrendered", None)
    assert "Rider must get out of Carrier" in worded(entry).warnings[0]


def test_a_rifleman_is_offered_to_fall_before_any_specialist():
    game = Skirmish(patrol={"figures": ["M240", "M4", "M4+UGL", "DMR"]})
    action, answers = game.plan("fire", unit="Team", target="Patrol", weapons=["AK12"])
    first = game.history.attempt(action, answers).request
    asked = game.history.attempt(action, answers.given({first.dice[0].key: 1})).request
    assert str(asked.options[asked.default]) == str(next(iter(asked.options.values()))) == "2. M4"
