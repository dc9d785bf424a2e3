"""Once a battle is closed, a photo that was taken out is in no file that the program keeps."""

import shutil
from pathlib import Path
from random import Random

import pytest
from table import played

from recordsheet.engine.actions.edits import Remark
from recordsheet.engine.actions.photos import picture_name
from recordsheet.files.battle.file import BattleFile, read_battle, write_battle
from recordsheet.files.earlier import keep_earlier
from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.photos import add_photo, remove_photo

PRIVATE, OTHER = (Random(seed).randbytes(50_000) for seed in range(2))
NAME = picture_name(PRIVATE)


@pytest.fixture
def live():
    live = LiveBattle.new(played("example-combat").history, "Photos")
    add_photo(live, PRIVATE, 1)
    add_photo(live, OTHER, 2)
    yield live
    live.close()


def holders(folder):
    """Name the files that hold any piece of the private photo."""
    pieces = [PRIVATE[start : start + 16] for start in range(0, len(PRIVATE), 500)]
    files = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    return {path.name for path, content in files.items() if any(piece in content for piece in pieces)}


def photos(path):
    history = read_battle(path)
    return [history.pictures.get(name) for name in history.photos()]


def remove_and_close(path):
    live = LiveBattle.open(path)
    remove_photo(live, NAME)
    live.close()


def test_a_removed_photo_is_gone_and_the_battle_opens_whole(live, tmp_path):
    remove_photo(live, NAME)
    assert holders(tmp_path)
    live.close()
    assert not holders(tmp_path)
    again = LiveBattle.open(live.keeper.path)
    assert (again.battle, list(again.history)) == (live.battle, list(live.history))
    again.undo()
    assert photos(live.keeper.path) == [OTHER]
    add_photo(again, PRIVATE, 1)
    again.close()
    assert photos(live.keeper.path) == [PRIVATE, OTHER]
    assert list(live.keeper.path.parent.iterdir()) == [live.keeper.path]


def test_a_photo_that_was_undone_is_gone(live, tmp_path):
    live.undo()
    live.undo()
    live.close()
    assert not holders(tmp_path)


def test_closing_again_writes_nothing(live):
    remove_photo(live, NAME)
    live.close()
    before = live.keeper.path.stat()
    LiveBattle.open(live.keeper.path).close()
    assert live.keeper.path.stat().st_mtime_ns == before.st_mtime_ns


def test_after_a_kill_undo_still_works_and_the_next_close_erases_it(live, tmp_path):
    remove_photo(live, NAME)
    (tmp_path / "killed").mkdir()
    again = LiveBattle.open(Path(shutil.copy(live.keeper.path, tmp_path / "killed")))
    again.undo()
    assert photos(again.keeper.path) == [PRIVATE, OTHER]
    again.redo()
    again.close()
    assert not holders(tmp_path / "killed")


def test_it_is_gone_from_the_file_that_save_as_leaves(live, tmp_path):
    live.save_as(tmp_path / "a.battle")
    remove_photo(live, NAME)
    live.save_as(tmp_path / "b.battle")
    assert photos(tmp_path / "a.battle") == [OTHER] and "a.battle" not in holders(tmp_path)
    live.undo()
    assert photos(tmp_path / "b.battle") == [PRIVATE, OTHER]


def test_it_is_gone_from_our_own_copies_and_stays_in_the_players(live, tmp_path):
    first = live.keeper.path
    live.save_as(tmp_path / "mine.battle")
    live.save_as(tmp_path / "Red vs. Blue.battle")
    live.close()
    earlier = keep_earlier(live.keeper.path)
    keep_earlier(Path(shutil.copy(live.keeper.path, tmp_path / "another.battle")))
    remove_and_close(live.keeper.path)
    assert holders(tmp_path) == {"mine.battle", "another.battle"}
    assert photos(first) == photos(earlier) == [OTHER]


@pytest.mark.parametrize("damaged", [PRIVATE, OTHER], ids=["itself", "another"])
def test_it_is_gone_from_the_copy_of_a_damaged_file_even_after_a_renaming(live, tmp_path, damaged):
    live.close()
    path = live.keeper.path
    path.write_bytes(path.read_bytes().replace(damaged[30_000:30_010], b"0123456789"))
    again = LiveBattle.open(path)
    again.play(Remark(text="Play goes on."))
    again.retitle("Another name")
    again.close()
    assert any("(damaged)" in name for name in holders(tmp_path))
    remove_and_close(again.keeper.path)
    assert not holders(tmp_path)


def test_a_battle_that_is_written_for_a_command_has_no_removed_photo(live, tmp_path):
    remove_photo(live, NAME)
    write_battle(tmp_path / "sent.battle", live.history)
    assert "sent.battle" not in holders(tmp_path) and photos(tmp_path / "sent.battle") == [OTHER]
    live.undo()
    assert photos(live.keeper.path) == [PRIVATE, OTHER]


def test_closing_spares_another_computers_version(live, tmp_path):
    path, other = live.keeper.path, BattleFile.open(Path(shutil.copy(live.keeper.path, tmp_path)))
    other.history.play(Remark(text="Played elsewhere."))
    other.save()
    remove_photo(live, NAME)
    other.path.replace(path)
    live.close()
    assert holders(tmp_path) == {path.name} and photos(live.keeper.path) == [OTHER]
