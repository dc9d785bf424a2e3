"""Seats, bins and hard-points keep their ids, so a correction never moves a shot or an edit to another one."""

import shutil

import pytest
from reading import worded
from stored_schema import RELEASED, stored_rows
from table import DATA, Skirmish, Table

from recordsheet.engine.actions.procedure import attempt
from recordsheet.engine.log.corrections import Correction
from recordsheet.files.battle.file import read_battle

KITE = {"name": "Kite", "kind": "air", "hardpoints": [1, 2, 4], "assumed": ["hardpoints.2"]}
SHOT = {"unit": "A", "target": "B", "facing": "front", "range": 5, "weapons": ["HVC"], "dice": {"hit": [2, 3]}}
BY_PLACE = RELEASED / "format-2/battles/shellshock-seats-bins-and-hard-points.battle"
# The release of format 2 wrote this from random additions, removals and corrections.
MUCH_CORRECTED = DATA / "rows-by-place.battle"


def table(design="Prescott-9t", **keys):
    units = [
        {"name": "A", "side": "North", "design": design, **keys},
        {"name": "B", "side": "South", "design": "Wallace"},
    ]
    return Table("shellshock", units, designs=[KITE])


def from_the_start(game, field, value):
    game.step("edit", unit="A", field=field, value=value, from_start=True)


def test_a_shot_stays_with_its_seat_when_an_earlier_seat_is_removed():
    game = table(gunnery={"pilot": 0, "gunner": 1, "commander": 8})
    game.step("fire", crew="gunner", **SHOT)
    from_the_start(game, "design.crew.1", "")
    assert worded(game.history[1]).text == "A's gunner fires HVC at B's front and misses."
    assert [game["A"].seat_name(seat) for seat in game["A"].seats_to_fire()] == ["commander"]


def test_a_shot_lapses_with_its_own_seat():
    game = table()
    game.step("fire", crew="gunner", **SHOT)
    from_the_start(game, "design.crew.2", "")
    assert worded(game.history[1]).warnings == ("This no longer applies: A no longer has that seat.",)


def test_an_edit_stays_with_its_hardpoint_when_a_removal_is_struck_out():
    game = table("Kite")
    game.edit("A", "design.hardpoints.1", "")
    game.edit("A", "design.hardpoints.2", "6")
    game.step("strike", step=1)
    assert game["A"].design.hardpoints == (1, 2, 6)


def test_a_store_stays_on_its_hardpoint():
    game = table("Kite")
    game.edit("A", "stores.1.on.2", "Dart")
    from_the_start(game, "design.hardpoints.1", "")
    assert game["A"].design.hardpoints[game["A"].stores[0].hardpoint] == 2


def test_a_count_a_round_and_a_chart_item_stay_with_their_bin():
    game = table("Mason")
    game.edit("A", "bins.2.left", 7)
    game.edit("A", "design.bins.2", "Ball")
    game.edit("A", "design.equipment.Q.role", "bin 2")
    from_the_start(game, "bins.1.round", "")
    assert [(bin_.round, bin_.left) for bin_ in game["A"].bins] == [("Ball", 7), ("Ball", None)]
    assert game["A"].design.lettered("Q").bin == 1


def test_a_new_seat_does_not_take_the_id_of_one_that_was_removed():
    game = table()
    game.edit("A", "design.crew.3", "")
    game.edit("A", "design.crew.3", "loader")
    game.edit("A", "crew.3.gunnery", 5)
    game.step("strike", step=1)
    assert game["A"].design.crew == ("pilot", "gunner", "commander", "loader")
    assert [crewman.gunnery for crewman in game["A"].crew] == [0, 0, 0, 5]


@pytest.mark.parametrize(
    ("field", "value"), [("design.crew.3", "captain"), ("design.hardpoints.2", 9), ("design.weapons.2.name", "Mortar")]
)
def test_a_change_to_a_row_does_not_bring_it_back_once_it_is_gone(field, value):
    game, plain = table("Mason"), table("Mason")
    game.edit("A", field, value)
    game.step("insert", step=1, **{"with": {"do": "edit", "unit": "A", "field": field, "value": ""}})
    plain.edit("A", field, "")
    assert game.history[1].lapsed
    assert game["A"] == plain["A"]


def test_a_guess_stays_with_its_hardpoint():
    game = table("Kite")
    game.edit("A", "design.hardpoints.1", "")
    assert game["A"].design.assumed == ("hardpoints.1",)
    game.edit("A", "design.hardpoints.1", 3)
    assert game["A"].design.assumed == ()


def test_a_store_follows_the_name_of_its_seat():
    game = table("Mason", stores=["Type I"])
    game.edit("A", "stores.1.seat", "commander")
    game.edit("A", "design.crew.3", "captain")
    assert game["A"].seat_of(game["A"].stores[0]) == 3


@pytest.mark.parametrize(
    ("field", "removed"),
    [
        ("design.crew.2", "the gunner's seat"),
        ("bins.1.round", "ammo bin 1"),
        ("design.hardpoints.2", "hard-point 2"),
        ("design.weapons.1.name", "the weapon 170mm cannon"),
        ("design.weapons.1.ammo.1.name", "the round Sabot"),
        ("design.equipment.Q.letter", "item Q"),
        ("stores.1.on.1", "the store Type I"),
    ],
)
def test_a_removal_is_logged_as_a_removal(field, removed):
    assert table("Mason", stores=["Type I"]).edit("A", field, "").text == f"A: {removed} is removed."


def test_so_is_that_of_an_ultracombat_figure():
    assert Skirmish().edit("Patrol", "figures.1.weapons", "").text == "Patrol: figure 1 is removed."


def rows_of(battle):
    return [(unit.crew, unit.bins, unit.hardpoints, unit.stores, unit.activity) for unit in battle.units.values()]


@pytest.mark.parametrize("path", [BY_PLACE, MUCH_CORRECTED], ids=lambda path: path.stem)
def test_every_revision_of_an_older_battle_plays_again_to_the_rows_that_it_stored(path, tmp_path):
    history = read_battle(shutil.copyfile(path, tmp_path / path.name))
    while history.can_redo:
        history.redo()
    while history.bookmark.cursor:
        battle = history.start
        for entry in (entry for entry in history if entry.stands):
            battle = attempt(history.game, battle, history.game.action(entry.action), entry.answers).battle
        assert rows_of(battle) == rows_of(history.battle), history.bookmark.cursor
        history.undo_revision()
    assert history.battle == history.start


def test_an_older_entry_that_meant_two_rows_in_two_revisions_is_copied(tmp_path):
    history = read_battle(shutil.copyfile(MUCH_CORRECTED, tmp_path / "old.battle"))
    assert len(history.all_entries) > len(stored_rows(MUCH_CORRECTED)["entries"])


def test_an_older_battles_shots_keep_their_seats_when_a_removal_is_struck_out(tmp_path):
    history = read_battle(shutil.copyfile(BY_PLACE, tmp_path / "old.battle"))
    removal = next(place for place, entry in enumerate(history) if "from gunner to captain" in worded(entry).text)

    def firers():
        return [worded(entry).text.split(" hits")[0] for entry in history if entry.action["do"] == "fire"]

    before = firers()
    Correction.striking(history, removal).commit()
    assert firers() == before
    assert history.battle.unit(1).design.crew == ("pilot", "gunner", "captain", "loader")


def test_no_id_that_an_older_battle_took_away_is_given_out_again(tmp_path):
    history = read_battle(shutil.copyfile(BY_PLACE, tmp_path / "old.battle"))
    assert history.start.retired.row == history.battle.retired.row == 4
