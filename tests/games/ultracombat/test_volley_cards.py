import pytest
from reading import worded
from table import Skirmish

from recordsheet.games.ultracombat.rules.activation import what_next
from recordsheet.games.ultracombat.rules.troubles import troubles


def told(entry):
    return worded(entry).result.headline, worded(entry).result.weight, list(worded(entry).result.on_the_table)


def words(game, name):
    return [trouble.text for trouble in troubles(game.battle, game[name])]


@pytest.mark.parametrize(
    ("weapon", "dice", "card"),
    [
        ("AK12", {"hit": 19}, ("Patrol is missed", "plain", [])),
        ("UGL", {"hit": [19, 19]}, ("Patrol is missed, but suppressed", "harm", ["Place 1 suppression marker"])),
        (
            "PKP",
            {"hit": [19, 19]},
            ("Patrol is missed, but suppressed", "harm", ["Place 1 suppression marker (assumed)"]),
        ),
        ("AK12", {"hit": 5, "status": 1}, ("Patrol is hesitant", "harm", ["Lay Patrol down: it is hesitant"])),
        (
            "AK12",
            {"hit": 5, "status": 13, "save": 2},
            ("Patrol is saved by body armor", "harm", ["Lay 1 figure down", "Place 1 morale marker"]),
        ),
        (
            "AK12",
            {"hit": 1},
            (
                "Patrol loses 1 figure, and is pinned",
                "harm",
                ["Remove 1 figure: M240", "Lay Patrol down: it is pinned"],
            ),
        ),
    ],
)
def test_a_volley_at_infantry(weapon, dice, card):
    assert told(Skirmish().fire([weapon], **dice)) == card


def test_the_last_figure_is_a_kill():
    entry = Skirmish(patrol={"figures": ["M4"]}).fire(["PKP"], hit=[1, 19])
    assert told(entry) == ("Patrol is ELIMINATED", "kill", ["Remove Patrol"])


@pytest.mark.parametrize(
    ("damage", "card"),
    [
        (6, ("Carrier is immobile: Mobility Kill", "harm", ["Mark Carrier as immobile", "Place 1 suppression marker"])),
        (11, ("Carrier is KNOCKED OUT: Mission Kill", "kill", ["Mark Carrier as out of action", "Set down Rider"])),
        (
            16,
            (
                "Carrier is DESTROYED: Catastrophic Kill",
                "kill",
                ["Mark Carrier as destroyed", "Remove Rider, killed aboard"],
            ),
        ),
    ],
)
def test_a_shell_at_a_vehicle(damage, card):
    assert told(Skirmish().shell(save=20, damage=damage)) == card


def test_spotting_says_what_was_needed_and_what_a_20_costs():
    assert Skirmish().spot(3).result.headline == "Team spots Patrol"
    card = Skirmish().spot(20, modifier=5).result
    assert card.headline == "Team fails to spot Patrol"
    assert card.detail == "It needed 19 or less, and loses its remaining AP"


@pytest.mark.parametrize(
    ("face", "keys", "card"),
    [
        (6, {}, ("Patrol passes its morale test", "plain", ["Take 1 marker off Patrol (assumed)"])),
        (7, {}, ("Patrol fails its morale test", "harm", ["Lay Patrol down: it is pinned (assumed)"])),
        (7, {"enemy_near": ["Patrol"]}, ("Patrol surrenders", "harm", ["Mark Patrol as surrendered"])),
    ],
)
def test_a_morale_test(face, keys, card):
    game = Skirmish()
    game.fire(["UGL"], hit=[19, 19])
    assert told(game.step("pick", units=["Patrol"], dice={"morale": face}, **keys)) == card


def test_the_end_of_a_phase_says_who_did_not_activate():
    game = Skirmish()
    game.spot(3)
    card = game.step("end phase").result
    assert (card.headline, card.detail) == ("Phase 1 ends", "NCO, Patrol, Carrier and Rider did not activate")


def test_giving_up_ends_the_game():
    card = Skirmish().step("concede", side="Red").result
    assert (card.headline, card.detail) == ("Game over: victory to Blue", "Surrender of Red")


def test_the_prompt_names_the_side_that_acts():
    game = Skirmish()
    assert what_next(game.battle) == "Red and Blue to pick. Left to activate: 2 for Red and 3 for Blue."
    game.spot(3)
    assert what_next(game.battle) == "Red to act: Team has 2 AP."


def test_an_element_s_troubles_come_worst_first():
    game = Skirmish()
    assert (words(game, "Patrol"), words(game, "Rider")) == ([], ["In Carrier"])
    game.fire(["PKP"], hit=[1, 5], status=13, save=2)
    assert words(game, "Patrol") == ["Pinned", "Tests at 3", "1 of 3 down", "1 suppression", "1 morale marker"]


def test_a_vehicle_s_troubles():
    game = Skirmish()
    game.shell(save=20, damage=1, spalling=1)
    assert words(game, "Carrier") == ["Spalling", "Tests at 6", "Injured crew", "1 suppression"]
    game.shell(save=20, damage=11)
    assert words(game, "Carrier") == ["Mission Kill"]
