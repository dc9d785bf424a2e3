"""When things go wrong around the window, it says why, offers a way on, and loses nothing."""

import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

from recordsheet.engine.log.history import History
from recordsheet.files.battle import file as battle_file
from recordsheet.files.battle.file import read_battle, write_battle
from recordsheet.files.games import files_for
from recordsheet.sheets import paper


def spoil_saving(monkeypatch, spoilt, pragma):
    connect = battle_file.connect

    def connect_badly(path, access):
        connection = connect(path, access)
        if path == spoilt:
            connection.execute(pragma)
        return connection

    monkeypatch.setattr(battle_file, "connect", connect_badly)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("PRAGMA max_page_count = 1", "the disk is full"),
        ("PRAGMA query_only = ON", "it is read-only"),
        ("", "folder does not exist"),
    ],
)
def test_play_goes_on_when_saving_fails_and_all_of_it_is_saved_elsewhere(player, tmp_path, monkeypatch, fault, cause):
    (tmp_path / "stick").mkdir()
    player.live.save_as(tmp_path / "stick" / "a.battle")
    if fault:
        spoil_saving(monkeypatch, player.path, fault)
    else:
        shutil.rmtree(player.path.parent)
    player.press("Ctrl+U")
    player.type("mason\n\n\n")
    player.click("Done")
    assert player.sees(cause) and player.sees("Not saved")
    player.close_window()
    assert player.window.isVisible() and player.sees("leaving now would lose them")
    player.click("Save elsewhere…")
    player.give_file(tmp_path / "safe.battle")
    assert read_battle(tmp_path / "safe.battle").battle == player.battle and len(player.battle.units) == 10
    assert not player.view.trouble.isVisible()


def test_after_a_failed_save_the_same_name_can_be_chosen_again(player, tmp_path, monkeypatch):
    player.live.save_as(path := tmp_path / "a.battle")
    spoil_saving(monkeypatch, path, "PRAGMA query_only = ON")
    player.edit("speed", "1")
    assert player.sees("Not saved")
    player.click("Save elsewhere…")
    player.give_file(path)
    player.click("Replace it")
    assert read_battle(path).battle == player.battle and not player.view.trouble.isVisible()


def test_a_battle_that_is_open_twice_is_offered_as_a_copy(player, start):
    player.edit("speed", "1")
    second = start(player.path)
    assert second.sees("is open in another window")
    second.click("Open a copy")
    assert second.battle == player.battle and second.path != player.path


def test_a_lock_that_a_power_cut_left_empty_does_not_keep_a_battle_shut(player, start, home):
    player.edit("speed", "1")
    path, (lock,) = player.path, (home / "locks").iterdir()
    player.menu("File", "New battle", "Shellshock")
    lock.write_bytes(b"")
    assert start(path).path == path


def test_what_can_be_read_of_a_damaged_battle_is_offered_and_the_file_is_left_alone(cli, start, tmp_path):
    path = tmp_path / "hurt.battle"
    cli("play", "pisky", "--save", path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("DELETE FROM entries WHERE id = 20")
    before = path.read_bytes()
    player = start(path)
    player.click("Open what can be read")
    player.edit("name", "Goes on")
    assert len(player.history) == 20 and path.read_bytes() == before


def test_a_failed_print_leaves_no_partial_file_and_spares_the_old_one(player, tmp_path, monkeypatch):
    (folder := tmp_path / "out").mkdir()
    player.press("Ctrl+P")
    player.click("Save as PDF…")
    (folder / "old.pdf").write_text("%PDF old")

    def fail_part_way(path, _):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(paper.Path, "write_bytes", fail_part_way)
    player.give_file(folder / "old.pdf")
    player.click("Replace it")
    assert player.sees("no space left on device")
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"old.pdf": "%PDF old"}


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_is_shown_plainly_and_the_battle_is_intact(player, monkeypatch):
    player.edit("speed", "1")
    before = player.battle
    monkeypatch.setattr(sys, "excepthook", lambda _, error, __: player.window.host.report_error(error))
    monkeypatch.setattr("recordsheet.games.shellshock.rules.turn.pending_losses", lambda *_: 1 / 0)
    player.press("Ctrl+E")
    player.click("Copy the details")
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    assert player.battle == read_battle(player.path).battle == before


@pytest.mark.parametrize("leave", ["Ctrl+S", "close", "wait"])
def test_a_deleted_file_is_saved_again(player, qtbot, leave):
    player.edit("speed", "1")
    path, battle = player.path, player.battle
    path.unlink()
    if leave == "close":
        player.window.close()
    elif leave == "wait":
        qtbot.waitUntil(path.exists)
    else:
        player.press(leave)
        assert player.sees("had gone")
    assert read_battle(path).battle == battle


def test_the_other_version_of_a_replaced_file_is_offered(player, tmp_path):
    player.edit("speed", "1")
    path = player.path
    older = shutil.copy(path, tmp_path / "older.battle")
    player.edit("speed", "2")
    shutil.move(older, path)
    player.press("Ctrl+S")
    assert read_battle(player.path).battle.unit(1).speed == 2
    player.click("Open the other version")
    assert (player.path, player.battle.unit(1).speed) == (path, 1)


def test_a_retry_that_works_clears_the_trouble(player, monkeypatch):
    player.edit("speed", "1")
    with monkeypatch.context() as patch:
        spoil_saving(patch, player.path, "PRAGMA query_only = ON")
        player.edit("speed", "2")
        player.close_window()
        assert player.sees("leaving now would lose them")
    player.click("Try again")
    assert not player.sees("Not saved") and not player.sees("would lose them")
    assert read_battle(player.path).battle.unit(1).speed == 2


def test_a_draft_with_no_units_does_not_stop_a_start(start, home):
    (home / "drafts").mkdir(parents=True)
    game = files_for("shellshock").game
    write_battle(home / "drafts" / "empty.battle", History(game, game.battle_type()))
    assert start(None).sees("Welcome")


@pytest.mark.parametrize("name", ["battles", "drafts", "library", "locks", "house-rules", "settings.ini"])
@pytest.mark.parametrize("as_folder", [False, True])
def test_a_file_or_a_folder_in_the_wrong_place_does_not_stop_a_start(start, home, name, as_folder):
    home.mkdir(exist_ok=True)
    if as_folder:
        (home / name / "odd.battle").mkdir(parents=True)
    else:
        (home / name).write_bytes(b"[General]\nrecent=@Size(1 2)\nlast=a,b\ngeometry=7\nscheme=\xff")
    player = start(None)
    player.edit("speed", "1")
    player.press("Ctrl+B", "Esc")
    assert player.battle.unit(1).speed == 1


@pytest.mark.qt_no_exception_capture
def test_a_last_battle_that_breaks_the_window_is_not_tried_twice(player, start, monkeypatch):
    player.edit("speed", "1")
    player.window.close()
    monkeypatch.setattr("recordsheet.files.battle.file.BattleFile.open", lambda _: 1 / 0)
    assert start(None).sees("Something went wrong")
    assert start(None).sees("Welcome")


def test_an_unreadable_library_folder_is_named_and_our_designs_can_still_be_used(player, home, monkeypatch):
    iterdir = Path.iterdir

    def refuse(folder):
        if home / "library" in (folder, folder.parent):
            raise PermissionError(13, "Permission denied")
        return iterdir(folder)

    monkeypatch.setattr(Path, "iterdir", refuse)
    player.press("Ctrl+B", "Esc", "Ctrl+U")
    player.type("mason\n\n")
    player.click("Done")
    assert len(player.battle.units) > 7
    assert "permission denied" in player.window.host.library.own_listings()[0].error


def test_correcting_the_last_entry_passes_over_a_struck_one(player):
    player.click("Play all steps")
    last = len(player.history) - 1
    player.live.pending.finish(player.live.pending.correct(last, "strike"))
    player.press("Ctrl+K")
    assert player.history[player.view.desk.panel.position].stands and player.view.desk.panel.position < last
