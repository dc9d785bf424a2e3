"""A weapon's seat, and the reminder of a locked turret."""

import pytest
from paper_checks import checked_pages
from reading import worded
from table import Table, played

from recordsheet.files.games import files_for
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.writing import write_toml
from recordsheet.games.shellshock.rules.chances.best_shot import alternatives
from recordsheet.games.shellshock.rules.chances.match_ups import match_up
from recordsheet.games.shellshock.sheets import SHEETS
from recordsheet.play.desks.desk import Desk
from recordsheet.play.session.live import LiveBattle
from recordsheet.text.errors import Refusal

FILES = files_for("shellshock")
MASON = BUILT_IN.designs("shellshock")["Mason"]
TANK = FILES.design_table(MASON) | {"name": "Tank", "stores_seat": "Commander"}
TANK["weapons"] = [weapon | {"seat": "Gunner"} for weapon in TANK["weapons"]]
POD = played("example-combat").script.start.unit(1).stores[0].name
SHOT = {"unit": "Red", "target": "Blue", "facing": "front", "range": 20}


def duel():
    red = {"name": "Red", "side": "North", "design": "Tank", "stores": [POD, POD]}
    return Table("shellshock", [red, {"name": "Blue", "side": "South", "design": "Mason"}], designs=[TANK])


@pytest.mark.parametrize(
    ("crew", "weapon", "warned"),
    [
        ("gunner", "170mm cannon", False),
        ("pilot", "170mm cannon", True),
        ("commander", POD, False),
        ("gunner", POD, True),
    ],
)
def test_firing_from_the_wrong_seat_gets_a_warning(crew, weapon, warned):
    entry = duel().step("fire", **SHOT, crew=crew, weapons=[weapon], dice={"hit": [1, 1]})
    assert [f"not the {crew}'s" in warning for warning in worded(entry).warnings] == [True] * warned


def test_the_form_offers_each_crewman_his_own():
    game = duel()
    desk = Desk(LiveBattle.new(game.history, "Test"))
    form = desk.show_action(*game.plan("fire", **SHOT, crew="gunner", weapons=["170mm cannon"]))
    form.advisor.ready()
    assert form.advisor.firer.value.seat == 2
    ticked = {}
    for seat in (3, 1, 2):
        form.view()
        form.choose("seat", seat)
        ticked[seat] = [weapons.weapon.name for weapons in form.advisor.weapons if weapons.boxes.ticked]
    assert ticked == {1: [], 2: ["170mm cannon", "100mm grenade launcher"], 3: [POD]}


def test_a_seat_with_nothing_to_fire_has_no_attack_and_the_odds_keep_to_a_seat():
    game = duel()
    assert game["Red"].attacks_left(counted=False) == 2
    attack, _ = game.plan("fire", **SHOT, crew="commander", weapons=[POD])
    assert {choice.barrel for _, other in alternatives(game.battle, attack) for choice in other.weapons} == {"s1", "s2"}
    assert match_up(game["Red"].design, MASON, "rear", 4) == match_up(MASON, MASON, "rear", 4)


def test_a_seat_is_typed_on_the_whole_page_and_follows_its_name(qapp):
    game = duel()
    boxes = [box for page in SHEETS.pages(game.battle, [game["Red"]]) for box in page]
    assert {"design.weapons.1.seat", "design.stores_seat"} <= {box.field for box in boxes}
    game.edit("Red", "design.weapons.2.seat", "PILOT")
    game.edit("Red", "design.crew.2", "loader")
    game.edit("Red", "design.crew.3", "")
    design = game["Red"].design
    assert ([weapon.seat for weapon in design.weapons], design.stores_seat) == (["loader", "pilot"], "")
    with pytest.raises(Refusal, match="cook"):
        game.edit("Red", "design.weapons.1.seat", "cook")


def test_a_design_file_that_names_an_unknown_seat_is_refused():
    with pytest.raises(Refusal, match=r"Gun: seat.*cook"):
        FILES.read_design({"name": "Tank", "weapons": [{"name": "Gun", "seat": "cook"}]}, BUILT_IN)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_seats_go_through_a_spreadsheet(cli, tmp_path, suffix):
    write_toml(tmp_path / "tank.toml", {"game": "shellshock", **TANK})
    assert cli("export", tmp_path / "tank.toml", "-o", tmp_path / f"tank.{suffix}").status == 0
    assert cli("import", tmp_path / f"tank.{suffix}", "-o", tmp_path / "in").status == 0
    (back,) = (tmp_path / "in").iterdir()
    text = back.read_text("utf-8")
    assert (text.count('seat = "gunner"'), text.count('stores_seat = "commander"')) == (2, 1)


@pytest.mark.slow
def test_the_printed_sheet_says_whose_each_weapon_is(cli, tmp_path):
    write_toml(tmp_path / "force.toml", {"game": "shellshock", **FILES.force_table([duel()["Red"]])})
    assert cli("print", tmp_path / "force.toml", "-o", tmp_path / "out.pdf").status == 0
    (page,) = checked_pages(tmp_path / "out.pdf")
    assert (page.count("gunner's"), page.count("commander's")) == (2, 2)


def test_a_locked_turret_gets_its_reminder():
    game = duel()
    (turret,) = MASON.items("turret")
    game.edit("Red", f"hits.{turret.id}", turret.hits)
    entry = game.step("fire", **SHOT, crew="gunner", weapons=["170mm cannon"], dice={"hit": [1, 1]})
    assert worded(entry).warnings == ("Red's turret is locked, so it fires only forward.",)
