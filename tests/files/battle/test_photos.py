import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from table import played

from recordsheet.engine.actions.edits import Remark
from recordsheet.files.battle.file import read_battle
from recordsheet.files.battle.restoring import Damaged
from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.photos import add_photo, remove_photo
from recordsheet.text.errors import Refusal

FIRST, SECOND, THIRD = (Random(seed).randbytes(50_000) for seed in range(3))


@pytest.fixture
def live(tmp_path):
    live = LiveBattle.new(played("example-combat").history, "Photos")
    live.save_as(tmp_path / "a.battle")
    add_photo(live, FIRST, 1)
    add_photo(live, SECOND, 2)
    yield live
    live.close()


def photos(path):
    history = read_battle(path)
    return [(history.pictures.get(name), turn) for name, turn in history.photos().items()]


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_a_photo_is_stored_once_however_it_is_moved_removed_and_undone(live):
    path, name = live.keeper.path, add_photo(live, FIRST, 3)
    assert photos(path) == [(SECOND, 2), (FIRST, 3)]
    remove_photo(live, name)
    assert photos(path) == [(SECOND, 2)]
    live.undo()
    live.undo()
    live.close()
    assert photos(path) == [(FIRST, 1), (SECOND, 2)]
    assert sql(path, "SELECT count(*) FROM pictures") == [(2,)]


@pytest.mark.parametrize("event", ["gone", "replaced", "stripped", "touched", "save as"])
def test_photos_survive_whatever_happens_to_the_file(live, tmp_path, event):
    path = live.keeper.path
    {
        "gone": path.unlink,
        "replaced": lambda: path.write_text("other"),
        "stripped": lambda: sql(path, "DELETE FROM pictures WHERE id = 1"),
        "touched": path.touch,
        "save as": lambda: live.save_as(tmp_path / "b.battle"),
    }[event]()
    add_photo(live, THIRD, 3)
    assert (live.keeper.path == path) == (event in {"gone", "touched"})
    assert photos(live.keeper.path) == [(FIRST, 1), (SECOND, 2), (THIRD, 3)]


@pytest.mark.parametrize("damage", ["a byte", "a page", "cut short"])
def test_a_damaged_photo_costs_only_itself(live, tmp_path, damage):
    live.close()
    path = live.keeper.path
    content = bytearray(path.read_bytes())
    at = content.index(SECOND[30_000:30_010])
    if damage == "a byte":
        content[at] ^= 1
    elif damage == "a page":
        content[at // 4096 * 4096 : at // 4096 * 4096 + 4096] = b"\xff" * 4096
    else:
        del content[at:]
    path.write_bytes(content)
    assert photos(path) == [(FIRST, 1), (None, 2)]
    again = LiveBattle.open(path)
    assert again.battle == live.battle
    again.play(Remark(text="Play goes on."))
    add_photo(again, SECOND, 2)
    again.close()
    assert photos(path) == [(FIRST, 1), (SECOND, 2)]
    assert (tmp_path / "a (damaged).battle").read_bytes() == content


def test_a_rescued_battle_keeps_its_photos(live):
    live.play(Remark(text="This one is lost."))
    sql(live.keeper.path, "UPDATE entries SET checksum = 0 WHERE id = (SELECT max(id) FROM entries)")
    with pytest.raises(Damaged) as damage:
        read_battle(live.keeper.path)
    rescued = damage.value.rescued
    assert [rescued.pictures[name] for name in rescued.photos()] == [FIRST, SECOND]


def test_a_battle_of_format_1_takes_a_photo(tmp_path):
    old = min((Path(__file__).parents[2] / "released" / "format-1" / "battles").glob("*-ended.battle"))
    live = LiveBattle.open(Path(shutil.copy(old, tmp_path)))
    add_photo(live, FIRST, 1)
    live.close()
    assert photos(live.keeper.path) == [(FIRST, 1)]


def test_a_battle_that_is_full_of_pictures_refuses_another(live, monkeypatch):
    monkeypatch.setattr("recordsheet.engine.log.history.MOST_PICTURE_BYTES", 120_000)
    with pytest.raises(Refusal, match="MiB of pictures in all"):
        add_photo(live, THIRD, 1)
    assert photos(live.keeper.path) == [(FIRST, 1), (SECOND, 2)]
