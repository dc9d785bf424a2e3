"""A save that is cut off anywhere is whole or not there, and never harms another copy of the battle."""

import itertools
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from processes import can_trace
from reading import worded
from table import played

from recordsheet.engine.actions.edits import Remark
from recordsheet.engine.actions.photos import PlacePhoto
from recordsheet.engine.log.history import History
from recordsheet.files.battle import file as battle_file
from recordsheet.files.battle.database import connect
from recordsheet.files.battle.file import BattleFile, read_battle, write_battle
from recordsheet.files.battle.keeper import Keeper
from recordsheet.files.disk import replacing, write_text

PAGE = 4096
PHOTO = Random(1).randbytes(6_000)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "club").mkdir()
    write_battle(tmp_path / "club" / "a.battle", played("example-combat").history)
    return tmp_path / "club" / "a.battle"


def journal(path):
    return Path(f"{path}-journal")


def game_in(path):
    history = read_battle(path)
    return [worded(entry).text for entry in history], [history.pictures.get(name) for name in history.photos()]


def played_elsewhere(path, saves, *, photo=b""):
    """Give the bytes of a copy on which another computer has played."""
    other = BattleFile.open(Path(shutil.copy(path, path.parents[1] / "other.battle")))
    if photo:
        other.history.play(PlacePhoto(picture=other.history.keep_picture(photo), turn=1))
    for number in range(saves):
        other.history.play(Remark(text=f"Elsewhere {number}"))
        other.save()
    return other.path.read_bytes()


@pytest.fixture
def save(path, tmp_path, monkeypatch):
    """Add a photo, and give the file before, the file after and the journal as it was just before its deletion."""
    before, file, put_pictures = path.read_bytes(), BattleFile.open(path), battle_file.put_pictures

    def keeping_the_journal(connection, pictures):
        os.link(journal(path), tmp_path / "journal")
        put_pictures(connection, pictures)

    file.history.play(PlacePhoto(picture=file.history.keep_picture(PHOTO), turn=1))
    with monkeypatch.context() as patch:
        patch.setattr(battle_file, "put_pictures", keeping_the_journal)
        file.save()
    after = path.read_bytes()
    path.write_bytes(before)
    return before, after, (tmp_path / "journal").read_bytes()


@pytest.mark.slow
def test_whichever_pages_reach_the_disk_the_save_is_whole_or_not_there(path, save):
    before, after, left = save
    old = game_in(path)
    path.write_bytes(after)
    new = game_in(path)
    pages = [slice(start, start + PAGE) for start in range(0, len(after), PAGE)]
    changed = [page for page in pages if before[page] != after[page]]
    assert len(changed) > 4
    for written in itertools.product([False, True], repeat=len(changed)):
        torn = bytearray(before)
        for page in itertools.compress(changed, written):
            torn = torn.ljust(page.stop, b"\0")
            torn[page] = after[page]
        path.write_bytes(torn)
        journal(path).write_bytes(left)
        assert game_in(path) == (new if all(written) else old)
        assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("saves", [0, 1, 2, 40])
def test_a_journal_is_not_rolled_into_another_copy(path, save, saves):
    newer = played_elsewhere(path, saves)
    path.write_bytes(newer)
    journal(path).write_bytes(save[2])
    read_battle(path)
    assert path.read_bytes() == newer and not journal(path).exists()


def test_nor_into_a_copy_with_a_damaged_photo(path, save):
    newer = played_elsewhere(path, 2, photo=PHOTO).replace(PHOTO[5_000:5_010], b"0123456789")
    path.write_bytes(newer)
    journal(path).write_bytes(save[2])
    assert game_in(path)[1] == [None] and path.read_bytes() == newer


def test_a_journal_that_a_sync_client_brings_during_play_is_not_rolled_in(path, save):
    file = BattleFile.open(path)
    for text in ("One", "Two", "Three"):
        file.history.play(Remark(text=text))
        file.save()
        journal(path).write_bytes(save[2])
    assert list(read_battle(path)) == list(file.history)


def test_the_journal_of_a_save_that_is_going_on_is_left_alone(path):
    before = game_in(path)
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.executescript("BEGIN IMMEDIATE; DELETE FROM entries")
        assert game_in(path) == before and journal(path).exists()


def test_a_save_waits_for_the_drive(path):
    with closing(connect(path, "mode=rw")) as connection:
        assert [connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")] == [3, 1]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot sync a folder")
def test_a_file_is_synced_before_it_has_its_name_and_its_folder_after(path, monkeypatch):
    target, synced = path.with_name("a.toml"), []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append((os.fstat(descriptor).st_ino, target.exists())))
    write_text(target, "text")
    assert synced == [(target.stat().st_ino, False), (path.parent.stat().st_ino, True)]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
def test_a_private_file_stays_private(path):
    path.chmod(0o600)
    write_battle(path, read_battle(path))
    assert path.stat().st_mode & 0o777 == 0o600


DIES_WRITING = """
import os, pathlib, sys
from recordsheet.files.disk import replacing
with replacing(pathlib.Path(sys.argv[1])):
    os._exit(0)
"""


def test_a_dead_programs_partial_file_is_cleared_in_any_folder_and_a_live_ones_is_not(path, tmp_path):
    (desk := tmp_path / "desk").mkdir()
    with replacing(desk / "mine.pdf") as mine:
        subprocess.run([sys.executable, "-c", DIES_WRITING, desk / "sheets.pdf"], check=True)
        assert len(list(desk.iterdir())) == 2
        read_battle(path)
        assert list(desk.iterdir()) == [mine]


def test_a_partial_battle_with_no_note_is_cleared_when_the_battle_is_opened(path):
    for name in (".a.battle.0123abcd.part", "a.battle.part"):
        path.with_name(name).touch()
    Keeper.open(path).close()
    assert {file.name for file in path.parent.iterdir()} == {"a.battle", "a.battle.part"}


SAVES = """
import pathlib, sys
from recordsheet.engine.actions.photos import RemovePhoto
from recordsheet.files.battle.keeper import Keeper
keeper = Keeper.open(pathlib.Path(sys.argv[1]))
keeper.history.play(RemovePhoto(picture=next(iter(keeper.history.photos()))))
keeper.save()
keeper.close()
"""


@pytest.mark.slow
@pytest.mark.skipif(not can_trace(), reason="strace makes the kills")
@pytest.mark.parametrize("call", ["pwrite64", "fdatasync", "fsync", "/^unlink", "/^rename"])
def test_a_kill_at_every_write_of_a_save_and_a_close(path, tmp_path, call):
    # A short battle, since each of its pages is one more kill.
    history = read_battle(path)
    write_battle(path, History(history.game, history.start.but(units={})))
    before = played_elsewhere(path, 1, photo=PHOTO)
    path.write_bytes(before)
    old, newer = game_in(path), played_elsewhere(path, 1)
    new = ([*old[0], "A photo is taken out."], [])
    for count in itertools.count(1):
        path.write_bytes(before)
        trace = ["strace", "-o", os.devnull, "-e", f"trace={call}", "-e", f"inject={call}:signal=KILL:when={count}"]
        status = subprocess.run([*trace, sys.executable, "-B", "-c", SAVES, path]).returncode
        if status == 0:
            break
        assert status == -signal.SIGKILL
        synced = shutil.copytree(path.parent, tmp_path / str(count)) / path.name
        synced.write_bytes(newer)
        read_battle(synced)
        assert synced.read_bytes() == newer
        assert game_in(path) in (old, new)
        assert not list(path.parent.glob("*.part"))
    assert game_in(path) == new
    assert count > 1 or call == "fdatasync"  # Some builds of SQLite use fsync for everything.
