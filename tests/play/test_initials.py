"""Letters that two units answer to pick neither, and each card shows letters that pick its own unit."""

import pytest
from table import Table

from recordsheet.engine.dice.requests import Answers, Choice
from recordsheet.engine.dice.typed_dice import take
from recordsheet.play.desks.badges import initials_of
from recordsheet.play.desks.desk import Desk
from recordsheet.play.forms.controls import OneOf, Option, SomeOf
from recordsheet.play.session.live import LiveBattle
from recordsheet.text.errors import Refusal

NAMES = ["Hunter", "Badger II", "Bison", "Mason", "Mason #2", "Mason #12", "Rifle Team Red 1", "Rifle Team Red 2"]
KEYS = {"shellshock": {"design": "Mason"}, "ultracombat": {"figures": ["M4"]}}


def table(game, *more):
    sides = ["North", "North", *["South"] * len(NAMES)]
    units = [{"name": name, "side": side, **KEYS[game]} for name, side in zip(NAMES, sides, strict=False)]
    return Table(game, [*units, *more])


def fire_form(game):
    return Desk(LiveBattle.new(game.history, "Test")).begin("fire")


@pytest.mark.parametrize("game", KEYS)
def test_initials_that_a_friend_and_an_enemy_share_are_no_target(game):
    form = fire_form(table(game))
    form.type_in("target", "bi")
    assert form.draft is None
    with pytest.raises(Refusal, match='"bi" could be Bison or Badger II'):
        form.control("target").chosen()


@pytest.mark.parametrize("game", KEYS)
def test_the_initials_on_each_card_pick_its_unit(game):
    played = table(game)
    form = fire_form(played)
    for unit in list(played.battle.units.values())[1:]:
        form.type_in("target", initials_of(played.battle, unit))
        assert form.control("target").chosen() == unit.id
    assert [initials_of(played.battle, unit) for unit in played.battle.units.values()] == [
        *("hu", "ba", "bis", "m1", "m2", "m12", "r1", "r2")
    ]


@pytest.mark.parametrize(("typed", "firer"), [("m1", (4, 1)), ("m1g", (4, 2)), ("mason", (4, 1)), ("m2c", (5, 3))])
def test_a_units_own_crew_are_no_rivals(typed, firer):
    form = fire_form(table("shellshock"))
    form.type_in("firer", typed)
    assert form.control("firer").chosen() == firer


def test_a_hidden_reserve_changes_nobodys_initials():
    game = table("shellshock", {"name": "Hussar", "side": "South", "design": "Mason", "arrives": 2, "hidden": True})
    assert [initials_of(game.battle, game[name]) for name in ("Hunter", "Hussar")] == ["hu", "hus"]


def test_no_other_list_picks_one_of_two():
    options = [Option(1, "Badger II"), Option(2, "Bison")]
    one = OneOf("side", "Side", options=options)
    one.type_in("bi")
    question = Choice("place", "Chit 1 goes on", {1: "Badger II", 2: "Bison"}, 1)
    for choose in (
        one.chosen,
        lambda: SomeOf("who", "Who", options=options).type_in("bi"),
        lambda: take(question, "bi", Answers()),
    ):
        with pytest.raises(Refusal, match="could be Bison or Badger II"):
            choose()


def test_a_whole_name_picks_its_unit_though_it_begins_another():
    pick = OneOf("red", "Red", options=[Option(1, "Alpha NCO · veteran", unit=1), Option(2, "Alpha · average", unit=2)])
    pick.type_in("alpha")
    assert pick.chosen() == 2
