"""A player's own stores, and figures that once came from a name."""

import pytest
from reading import worded
from table import Table

from recordsheet.engine.actions.procedure import attempt
from recordsheet.engine.dice.requests import Answers
from recordsheet.games.shellshock.files.forces import force_table
from recordsheet.games.shellshock.rules.chances.odds import action_odds
from recordsheet.games.shellshock.sheets.sheet import sheet
from recordsheet.text.errors import Refusal

SHOT = {"unit": "A", "target": "B", "facing": "front"}


def table(design="Mason", **target):
    units = [
        {"name": "A", "side": "North", "design": design},
        {"name": "B", "side": "South", "design": "Mason", **target},
    ]
    return Table("shellshock", units)


def with_own_store():
    game = table(speed=5)
    game.edit("A", "stores.1.on.1", "Javelin")
    game.edit("A", "stores.1.dsp", "1/1/1")
    return game


def test_the_sheet_has_an_own_stores_kind_class_and_intercept(qapp):
    game = with_own_store()
    boxes = {box.field: box.text for page in sheet(game["A"], game.battle) for box in page}
    assert [boxes[f"stores.1.{name}"] for name in ("kind", "class", "intercept")] == ["", "", ""]


def test_an_own_store_of_no_kind_is_asked_about_and_has_no_odds():
    game = with_own_store()
    attack, _ = game.plan("fire", **SHOT, range=5, weapons=["Javelin"])
    assert str(attempt(game.history.game, game.battle, attack, Answers()).request.title) == "A's Javelin kind"
    with pytest.raises(Refusal, match="Javelin kind"):
        action_odds(game.battle, attack, Answers())


def test_an_own_missile_meets_the_missile_dv_and_the_pam_pod():
    game = with_own_store()
    game.edit("A", "stores.1.kind", "missile")
    game.edit("A", "stores.1.intercept", 6)
    entry = game.step("fire", **SHOT, range=5, weapons=["Javelin"], dice={"hit": [9, 9], "pam": [7, 1]})
    assert "the PAM pod shoots down Javelin" in worded(entry).text
    assert any("Missile" in line for line in worded(entry).working)
    assert game["A"].spent == ("s1",)


def test_a_class_that_came_with_a_kind_changes_with_it():
    game = table()
    game.edit("A", "design.weapons.2.kind", "missile")
    game.edit("A", "design.weapons.1.kind", "missile")
    assert [weapon.fires_as for weapon in game["A"].design.weapons] == [("ballistic",), ("missile",)]


def item_called(game, name):
    return next(item for item in game["A"].design.equipment if item.name == name)


@pytest.mark.parametrize(
    ("old", "new", "role"),
    [
        ("Engine", "Radio", ("other", None, "")),
        ("Fuel tank", "Turret 2", ("turret", None, "")),
        ("Crew", "Bin 2", ("ammo", 2, "")),
        ("Ammo bin 1", "Engine 2", ("engine", None, "")),
        ("170mm cannon", "100mm grenade launcher", ("weapon", None, "100mm grenade launcher")),
        ("Engine", "Diesel engine", ("engine", None, "")),
        ("Engine", "Engine heater", ("other", None, "")),
        ("Ammo bin 1", "Left bin", ("ammo", 1, "")),
    ],
)
def test_a_renamed_item_has_the_role_of_its_new_name(old, new, role):
    game = table()
    letter = item_called(game, old).letter
    entry = game.edit("A", f"design.equipment.{letter}.name", new)
    item = game["A"].design.lettered(letter)
    assert (item.role, item.bin, item.weapon) == role
    assert bool(worded(entry).warnings) == (role[0] == "other")


def test_a_role_that_a_player_chose_outlasts_a_new_name():
    game = table()
    game.edit("A", "design.equipment.Q.role", "fuel")
    game.edit("A", "design.equipment.Q.name", "Bladder")
    assert game["A"].design.lettered("Q").role == "fuel"


def test_an_item_named_for_a_seat_comes_and_goes_with_the_seat():
    game = table()
    game.edit("A", "design.equipment.Q.name", "Loader")
    game.edit("A", "design.crew.4", "loader")
    assert game["A"].design.lettered("Q").role == "crew"
    game.edit("A", "design.crew.4", "")
    game.edit("A", "hits.Q", 1)
    assert game["A"].seats_to_fire() == [1, 2, 3]


def test_a_weapons_item_follows_its_name_and_goes_with_it():
    game = table()
    game.edit("A", "design.weapons.1.name", "Big gun")
    assert item_called(game, "Big gun").weapon == "Big gun"
    game.edit("A", "design.weapons.1.name", "")
    assert item_called(game, "Big gun").role == "other"


def test_letters_that_begin_two_rounds_load_neither():
    game = table()
    game.edit("A", "design.weapons.1.ammo.9.name", "HEAT")
    with pytest.raises(Refusal, match="could be HEP or HEAT"):
        game.edit("A", "bins.1.round", "he")


@pytest.mark.parametrize(("inches", "is_warned"), [(0, False), (1, False), (1.5, True), (40, True)])
def test_melee_beyond_its_reach_gets_a_warning(inches, is_warned):
    game = table("Wallace")
    (scythe,) = (weapon.name for weapon in game["A"].design.weapons if weapon.kind == "melee")
    entry = game.step("fire", **SHOT, range=inches, weapons=[scythe], dice={"hit": [1, 1]})
    assert worded(entry).warnings == (f"Melee needs a range of 1 or less (assumed), and this is {inches}.",) * is_warned


def test_a_kind_that_is_given_in_mid_shot_brings_its_range_warning():
    game = with_own_store()
    attack, _ = game.plan("fire", **SHOT, range=5, weapons=["Javelin"])
    asked = game.history.attempt(attack).request
    launcher = next(key for key, kind in asked.options.items() if kind == "grenade launcher")
    draft = game.history.attempt(attack, Answers(values={asked.key: launcher}))
    assert worded(draft).warnings == ["Indirect fire needs a range of 12 or more."]


def test_a_shot_at_a_unit_that_is_not_on_the_table_gets_a_warning():
    entry = table(arrives=3).step("fire", **SHOT, range=5, weapons=["170mm cannon"], dice={"hit": [1, 1]})
    assert worded(entry).warnings == ("B has not arrived yet.",)


def test_an_own_store_still_has_no_kind_in_a_saved_force():
    saved = force_table([with_own_store()["A"]])
    (store,) = Table("shellshock", **saved)["A"].stores
    assert (store.name, store.kind) == ("Javelin", None)
