"""What a game gets from its unit, its actions and its sheet alone."""

import sys
from types import SimpleNamespace

import icepool
import pytest
from desks import desk_at, give
from gunboats.rules import GAME, Battle, Broadside
from paper_checks import checked_pages
from reading import worded
from table import Table, played

from recordsheet import games
from recordsheet.engine.dice.requests import Answers
from recordsheet.files.games import files_for
from recordsheet.files.scripts.forces import write_force
from recordsheet.play.desks.desk import Desk
from recordsheet.play.session.live import LiveBattle
from recordsheet.rulebook import basic_game
from recordsheet.sheets.games import pages_of, sheets_for
from recordsheet.sheets.pages import HEIGHT, WIDTH
from recordsheet.sheets.screen import SMALL, Room
from recordsheet.text.errors import Refusal

BOATS = [{"name": "Heron", "side": "River", "guns": 3}, {"name": "Skua", "side": "Sea", "guns": 9, "hull": 3}]
SHOT = {"unit": "Heron", "target": "Skua", "range": 5}


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(games.PACKAGES, "gunboats", "gunboats")


def odds(do, answers=None, **keys):
    table = Table("gunboats", BOATS)
    action, given = table.plan(do, **keys)
    return GAME.forecaster().odds(table.battle, action, answers or given)


def test_the_odds_of_dice_that_depend_on_dice_are_exact():
    damage = (3 @ (icepool.d6 >= 4)).map(lambda hits: hits + icepool.d6 if hits else 0).clip(0, 7)
    found = odds("broadside", **SHOT)
    assert dict(found.bars) == pytest.approx({str(boxes): float(damage.probability(boxes)) for boxes in damage})
    assert (found.hit, found.kill) == pytest.approx((7 / 8, float(damage.probability(7))))
    assert found.json["marked"]["hull_lost"]["1"] == pytest.approx(float(damage.probability(5)))


def test_the_odds_take_the_choices_given_and_not_the_dice():
    found = odds("broadside", Answers(values={"braces": 1, "hit:1": 6}), **SHOT)
    assert dict(found.bars) == pytest.approx({"0": 1 / 8, "1": 3 / 8, "2": 3 / 8, "3": 1 / 8})


def test_the_odds_follow_a_die_that_can_go_on_for_ever():
    found = odds("ram", unit="Skua", target="Heron")
    assert found.damage == pytest.approx(float(icepool.d6.explode(depth=3).clip(0, 12).mean()), abs=1e-12)


def test_odds_past_the_limit_are_refused_and_the_shot_is_still_played():
    shot = {"unit": "Skua", "target": "Heron", "range": 5}
    with pytest.raises(Refusal, match="more than 10,000 ways"):
        odds("broadside", **shot)
    table = Table("gunboats", BOATS)
    assert table.step("broadside", **shot, dice={"hit": [6] * 9, "more": [1]}).text == "Skua does 10 damage to Heron."
    assert worded(table.history[-1]).result.headline == "Heron: 10 boxes marked"
    assert (table["Heron"].armor_lost, table["Heron"].hull_lost) == (4, 6)


def test_a_step_has_its_actions_keys_with_names_for_units():
    table = Table("gunboats", BOATS)
    action, _ = table.plan("broadside", **SHOT, shot="Shell", hindrances=["smoke"])
    assert action == Broadside(unit=1, target=2, range=5, shot="shell", hindrances=("smoke",))
    assert table.step("signal", side="River", to=["heron", "Skua"]).text == "River signals Heron and Skua."


@pytest.mark.parametrize(
    ("keys", "error"),
    [
        ({"target": "Skau"}, 'target: .*"Skau".*Skua'),
        ({"range": -1}, "range: .* is too low"),
        ({"shot": "grape"}, 'shot: "grape" is not shell or solid'),
        ({"rang": 1}, '"rang" is not a known key.*range'),
        ({"hindrances": ["smoke"] * 201}, "the most is 200"),
    ],
)
def test_a_mistake_in_a_step_is_named(keys, error):
    with pytest.raises(Refusal, match=error):
        Table("gunboats", BOATS).plan("broadside", **SHOT | keys)


def test_a_step_gives_choices_and_warns_of_one_that_was_not_taken():
    table = Table("gunboats", BOATS)
    entry = table.step("broadside", **SHOT, dice={"hit": [4, 1, 1]}, choices={"braces": 1, "ducks": 1})
    assert (entry.text, entry.warnings) == ("Heron does 1 damage to Skua.", ("The ruling on ducks was not needed.",))
    entry = table.step("broadside", **SHOT, dice={"hit": [1, 1, 1]}, choices={"braces": 7})
    assert entry.warnings == ("The ruling on braces was not needed.",)


def test_a_unit_needs_each_figure_that_has_no_default():
    with pytest.raises(Refusal, match=r'"Heron".*"guns" is missing'):
        Table("gunboats", [{"name": "Heron", "side": "River"}])


def test_the_form_has_a_control_for_each_field():
    desk = desk_at("estuary")
    form = desk.begin("broadside")
    with pytest.raises(Refusal, match="Range"):
        form.advisor.action()
    desk.begin("broadside", range="7.5", modifier="-1", shot="shell", hindrances="swell", raking="yes")
    wanted = Broadside(unit=1, target=4, range=7.5, modifier=-1, shot="shell", hindrances=("swell",), raking=True)
    assert form.advisor.action() == wanted
    assert [option.label for option in form.advisor.controls["shot"].options] == ["solid", "shell"]
    form.advisor.ready()
    form.advisor.load(wanted)
    assert form.advisor.action() == wanted


def test_a_sides_action_is_played_from_its_form():
    desk = desk_at("estuary")
    desk.begin("signal", side="Sea", to="Heron")
    give(desk, "")
    assert worded(desk.live.history[-1]).text == "Sea signals Heron."


def test_a_games_own_end_of_turn_is_played_when_time_is_called_too():
    table = Table("gunboats", [BOATS[0] | {"burning": True}, BOATS[1]])
    table.step("end turn")
    table.step("call time")
    assert (table["Heron"].hull_lost, table.battle.is_over) == (2, True)


def test_a_force_keeps_its_damage_and_a_fresh_sheet_does_not(tmp_path):
    boats = list(played("estuary").history.battle.units.values())
    write_force(tmp_path / "fleet.toml", files_for("gunboats"), "Fleet", boats)
    assert list(played(tmp_path / "fleet.toml").history.battle.units.values()) == [boat.on_hand() for boat in boats]
    assert boats[-1].undamaged() == boats[-1].but(armor_lost=0, burning=False)


@pytest.mark.slow
def test_small_cards_share_a_page_and_each_side_has_its_own(cli, tmp_path):
    assert cli("print", "estuary", "-o", tmp_path / "sheets.pdf").status == 0
    river, sea = checked_pages(tmp_path / "sheets.pdf")
    assert all(name in river for name in ("Heron", "Dabchick", "Moorhen", "Ada Marsh"))
    assert "Armor 7 marked of 12" in sea


@pytest.mark.parametrize("width", [280, 360, 900])
def test_the_sheet_fits_the_screen_with_text_that_can_be_read(qapp, width):
    battle = played("estuary").history.battle
    boat = battle.unit(4).but(name="Long " * 40, captain="W" * 200, armor=100, hull=100)
    sheet = sheets_for("gunboats").in_play(battle, boat, Room(width, 480))
    assert max(box.x + box.w for box in sheet.boxes) <= width + 0.01
    usual = sheets_for("gunboats").in_play(battle, battle.unit(4), Room(width, 480))
    assert min(box.size for box in usual.boxes if box.text) >= SMALL
    assert len([box for box in usual.boxes if box.toggle and box.toggle[0] == "hull_lost"]) == 40


def test_many_cards_stay_on_their_pages(qapp):
    battle = played("estuary").history.battle
    pages = list(pages_of("gunboats", battle, [battle.unit(4).but(id=key, hull=100) for key in range(1, 14)]))
    assert {box.unit for page in pages for box in page if box.field == "name"} == set(range(1, 14))
    assert all(
        box.x + box.w <= WIDTH + 0.01 and box.y + box.h <= HEIGHT for page in pages for box in page if box.border
    )


def test_a_click_in_the_window_marks_a_track(start):
    player = start("estuary")
    player.show_sheet("Dabchick")
    player.click_box("hull_lost", 5)
    assert player.unit("Dabchick").is_out


def test_a_game_with_no_actions_has_sheets_to_mark_by_hand(monkeypatch):
    game = basic_game("counters", Battle, {}, resources=GAME.resources)
    monkeypatch.setitem(games.PACKAGES, "counters", "gunboats_by_hand")
    monkeypatch.setitem(sys.modules, "gunboats_by_hand", SimpleNamespace(__path__=[]))
    monkeypatch.setitem(sys.modules, "gunboats_by_hand.rules", SimpleNamespace(GAME=game))
    desk = Desk(LiveBattle.of(Table("counters", [BOATS[0], BOATS[1] | {"hull_lost": 3}]).script))
    desk.next_phase()
    assert desk.view().stage.prompt == "The game is over: victory to River, since Sea lost every unit."
