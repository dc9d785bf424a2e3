"""When things go wrong around the window, it says why, offers a way on, and loses nothing."""

import shutil
import sqlite3
import sys
from contextlib import closing

import pytest
from PySide6.QtWidgets import QApplication

from recordsheet.files.battle_file import read_battle
from recordsheet.sheets import paper


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("PRAGMA max_page_count = 1", "the disk is full"),
        ("PRAGMA query_only = ON", "it is read-only"),
        ("", "has gone"),
    ],
)
def test_play_goes_on_when_saving_fails_and_all_of_it_is_saved_elsewhere(player, tmp_path, fault, cause):
    player.edit("speed", "1")
    if fault:
        player.view.opened._file._connection.execute(fault)
    else:
        shutil.rmtree(player.view.opened.path.parent)
    player.press("Ctrl+U")
    player.type("mason\n\n\n")
    player.click("Done")
    assert player.sees(cause) and player.sees("Not saved")
    player.window.close()
    assert player.window.isVisible() and player.sees("leaving now would lose them")
    player.click("Save elsewhere…")
    player.give_file(tmp_path / "safe.battle")
    assert read_battle(tmp_path / "safe.battle").battle == player.battle and len(player.battle.units) == 10
    assert not player.view.trouble.isVisible()


def test_a_battle_that_is_open_twice_is_offered_as_a_copy(player, start):
    player.edit("speed", "1")
    second = start(player.view.opened.path)
    assert second.sees("is open in another window")
    second.click("Open a copy")
    assert second.battle == player.battle and second.view.opened.path != player.view.opened.path


def test_a_lock_that_a_power_cut_left_empty_does_not_keep_a_battle_shut(player, start, home):
    player.edit("speed", "1")
    path, (lock,) = player.view.opened.path, (home / "locks").iterdir()
    player.menu("File", "New battle", "Shellshock")
    lock.touch(exist_ok=False)
    assert start(path).view.opened.path == path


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
    (folder / "old.pdf").write_text("old")
    player.top.setOption(player.top.Option.DontConfirmOverwrite)

    def fail_part_way(path, _):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(paper.Path, "write_bytes", fail_part_way)
    player.give_file(folder / "old.pdf")
    assert player.sees("no space left on device")
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"old.pdf": "old"}


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_is_shown_plainly_and_the_battle_is_intact(player, monkeypatch):
    player.edit("speed", "1")
    before = player.battle
    monkeypatch.setattr(sys, "excepthook", player.window.report_error)
    monkeypatch.setattr("recordsheet.shellshock.turn.pending_losses", lambda *_: 1 / 0)
    player.press("Ctrl+E")
    player.click("Copy the details")
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    assert player.battle == read_battle(player.view.opened.path).battle == before
