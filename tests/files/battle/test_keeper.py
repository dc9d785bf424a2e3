"""Whatever happens to a battle's file, a save that reports no trouble has put this game on the disk."""

import os
import shutil

import pytest
from random_play import example

from recordsheet.engine.actions.edits import Edit
from recordsheet.files.battle.file import BattleFile, read_battle
from recordsheet.files.battle.keeper import Keeper


def set_speed(keeper, speed):
    keeper.history.play(Edit(unit=1, field="speed", text=str(speed)))
    return keeper.save()


def speed_in(path):
    return read_battle(path).battle.unit(1).speed


@pytest.fixture
def keeper():
    keeper = Keeper(example("shellshock"), "Game")
    set_speed(keeper, 1)
    yield keeper
    keeper.close()


@pytest.fixture
def other_version(keeper, tmp_path):
    """The same battle, played on at another computer."""
    file = BattleFile.open(shutil.copy(keeper.path, tmp_path / "other.battle"))
    set_speed(file, 7)
    return file.path


@pytest.mark.parametrize("put_in_place", [os.replace, shutil.copyfile])
@pytest.mark.parametrize("plays_on", [True, False])
def test_both_versions_survive_a_conflict(keeper, other_version, put_in_place, plays_on):
    path = keeper.path
    set_speed(keeper, 2)
    put_in_place(other_version, path)
    rescue = set_speed(keeper, 3) if plays_on else keeper.save()
    assert (rescue.other_version, keeper.trouble) == (path, "")
    assert (speed_in(path), speed_in(keeper.path)) == (7, 3 if plays_on else 2)


def test_a_conflict_is_seen_where_the_disk_keeps_no_times(keeper, other_version, monkeypatch):
    monkeypatch.setattr("recordsheet.files.battle.file.stamp", lambda _: (0, 0, 0, 0))
    path = keeper.path
    set_speed(keeper, 2)
    shutil.copyfile(other_version, path)
    set_speed(keeper, 3)
    assert (speed_in(path), speed_in(keeper.path)) == (7, 3)


@pytest.mark.parametrize("content", [b"", b"A shopping list"])
def test_something_else_in_the_files_place_is_left_alone(keeper, content):
    path = keeper.path
    path.write_bytes(content)
    keeper.save()
    assert (path.read_bytes(), speed_in(keeper.path)) == (content, 1)


def test_a_file_that_is_replaced_by_its_own_copy_is_no_conflict(keeper, tmp_path):
    path = keeper.path
    shutil.copy(path, tmp_path / "copy").replace(path)
    assert set_speed(keeper, 2) is None
    assert (keeper.path, speed_in(path)) == (path, 2)


def test_our_own_folder_is_made_again(keeper):
    shutil.rmtree(keeper.path.parent)
    assert "had gone" in keeper.save().text
    assert speed_in(keeper.path) == 1


def test_saving_goes_on_when_an_unplugged_drive_comes_back(keeper, tmp_path):
    (drive := tmp_path / "drive").mkdir()
    keeper.save_as(drive / "a.battle")
    drive.rename(tmp_path / "in a pocket")
    set_speed(keeper, 2)
    assert "folder does not exist" in keeper.trouble
    (tmp_path / "in a pocket").rename(drive)
    keeper.save()
    assert (keeper.trouble, speed_in(drive / "a.battle")) == ("", 2)


def test_saving_under_its_own_name_spares_another_computers_version(keeper, other_version):
    path = keeper.path
    shutil.copyfile(other_version, path)
    keeper.save_as(path)
    assert {speed_in(file) for file in path.parent.iterdir()} == {1, 7}


def test_a_battle_is_opened_with_the_title_that_it_had_until_its_file_is_renamed():
    def title_at(path):
        opened = Keeper.open(path)
        opened.close()
        return opened.title

    for _ in range(2):  # The second file's name has a number too.
        keeper = Keeper(example("shellshock"), "Ford: the rematch?")
        keeper.save()
        keeper.close()
        assert title_at(keeper.path) == "Ford: the rematch?"
    assert title_at(keeper.path.rename(keeper.path.with_stem("2026-01-02 The final"))) == "2026-01-02 The final"
