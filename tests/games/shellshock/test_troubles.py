import pytest
from table import Duel

from recordsheet.games.shellshock.rules.troubles import troubles

GRAZE = (0, 0, 35)
NO_EXPLOSION = {"explosions": [[9, 1]]}


def words(duel):
    return [trouble.text for trouble in troubles(duel.battle, duel["Blue"])]


@pytest.mark.parametrize(
    ("gun", "dice", "at_once", "after"),
    [
        ((1, 0, 0), {}, [], []),
        ((120, 0, 0), {}, ["No front armor"], ["No front armor"]),
        (GRAZE, {"location": 1}, ["Sensors lost"], ["Sensors lost"]),
        (GRAZE, {"location": 14}, ["Cannon breech lost at Aftermath"], ["Cannon breech lost"]),
        (GRAZE, {"location": 30}, ["Turret: 1 hit of 2"], ["Turret: 1 hit of 2"]),
        (GRAZE, {"location": 44, **NO_EXPLOSION}, ["No HEP at Aftermath"], ["No HEP"]),
        (GRAZE, {"location": 77, **NO_EXPLOSION}, ["Immobile at Aftermath"], ["Immobile"]),
        (GRAZE, {"location": 88}, ["Gunner lost at Aftermath"], ["Gunner lost"]),
        ((0, 0, 99), {}, ["Destroyed at Aftermath"], ["Wrecked"]),
    ],
)
def test_a_loss_is_told_as_coming_until_it_takes_effect(gun, dice, at_once, after):
    duel, phased = Duel(gun), Duel(gun, phased_combat=True)
    duel.hit(dice)
    phased.hit(dice)
    assert words(duel) == at_once
    duel.step("end turn")
    assert words(duel) == words(phased) == after


def test_the_worst_comes_first():
    duel = Duel(GRAZE, phased_combat=True)
    for dice in ({"location": 1}, {"location": 56}, {"location": 30}, {"location": 30}, {"location": 14}):
        duel.hit(dice)
    duel.hit({"location": 77, **NO_EXPLOSION})
    assert words(duel) == ["Immobile", "Cannon breech lost", "Turret locked", "Sensors lost", "Engine: 1 hit of 3"]


def test_a_round_is_not_gone_while_another_bin_holds_it():
    duel = Duel(GRAZE, target={"bins": ["HEP", "HEP"]}, phased_combat=True)
    duel.hit({"location": 44, **NO_EXPLOSION})
    assert words(duel) == ["HEP bin 2 lost"]
