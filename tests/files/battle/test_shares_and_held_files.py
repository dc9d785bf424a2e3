"""Battles on a network share, and files that another program has open."""

import sqlite3
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from random_play import example

from recordsheet.engine.actions.edits import Edit
from recordsheet.files.battle.file import read_battle
from recordsheet.files.battle.keeper import Keeper

only_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows keeps an open file from others")
ADVICE = "close it there and try again"


@pytest.fixture
def keeper(tmp_path):
    keeper = Keeper(example("shellshock"), "Game")
    keeper.save_as(tmp_path / "a.battle")
    yield keeper
    keeper.close()


def set_speed(keeper, speed):
    keeper.history.play(Edit(unit=1, field="speed", text=str(speed)))
    keeper.save()


def speed_in(path):
    return read_battle(path).battle.unit(1).speed


@contextmanager
def held(path, *, may_be_read):
    """Opens a file as Excel does, or as a backup program does, which lets nobody even read it."""
    import _winapi

    handle = _winapi.CreateFile(str(path), _winapi.GENERIC_READ, int(may_be_read), 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        yield
    finally:
        _winapi.CloseHandle(handle)


def with_two_slashes(path):
    """Gives a name for a local file that starts as a share's does, so that the test needs no server."""
    return Path(f"\\\\?\\{path}" if sys.platform == "win32" else f"/{path}")


@pytest.mark.parametrize("name", ["a.battle", "Красные #2 at 100% & more.battle", "%41.battle"])
def test_a_battle_is_saved_and_opened_by_a_name_like_a_shares(keeper, tmp_path, name):
    (tmp_path / "club").mkdir()
    path = with_two_slashes(tmp_path / "club" / name)
    keeper.save_as(path)
    set_speed(keeper, 2)
    assert (keeper.trouble, speed_in(path)) == ("", 2)
    assert [file.name for file in (tmp_path / "club").iterdir()] == [name]


def test_a_share_that_drops_is_reported_and_the_battle_can_be_saved_elsewhere(keeper, tmp_path, monkeypatch):
    def failing_on_the_share(method):
        def fail(path, **options):
            if path.name == "a.battle":
                raise OSError(22, "The specified network name is no longer available")
            return method(path, **options)

        return fail

    for name in ("stat", "resolve"):
        monkeypatch.setattr(Path, name, failing_on_the_share(getattr(Path, name)))
    set_speed(keeper, 2)
    assert "network name is no longer available" in keeper.trouble
    keeper.save_as(tmp_path / "b.battle")
    assert (keeper.trouble, speed_in(tmp_path / "b.battle")) == ("", 2)


def test_a_battle_that_another_program_has_locked_says_what_to_do(keeper, cli):
    with closing(sqlite3.connect(keeper.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        set_speed(keeper, 2)
        assert ADVICE in keeper.trouble.lower()
        assert ADVICE in cli("play", keeper.path).err.lower()
    keeper.save()
    assert (keeper.trouble, speed_in(keeper.path)) == ("", 2)


@only_windows
@pytest.mark.parametrize("may_be_read", [True, False])
def test_a_held_battle_says_what_to_do_and_is_saved_once_it_is_free(keeper, may_be_read):
    with held(keeper.path, may_be_read=may_be_read):
        set_speed(keeper, 2)
        assert ADVICE in keeper.trouble
    keeper.save_as(keeper.path)
    assert (keeper.trouble, speed_in(keeper.path)) == ("", 2)


@only_windows
@pytest.mark.parametrize("command", ["print pisky -o a.pdf", "export Mason -o a.xlsx", "play pisky --save a.battle"])
def test_a_held_output_says_what_to_do_and_is_left_whole(cli, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    path = Path(command.split()[-1])
    cli(*command.split())
    before = path.read_bytes()
    with held(path, may_be_read=True):
        refused = cli(*command.split())
    assert refused.status == 2 and ADVICE in refused.err
    assert path.read_bytes() == before and not list(tmp_path.glob("*.part"))


@only_windows
def test_a_held_table_says_what_to_do(cli, tmp_path):
    cli("export", "Mason", "-o", tmp_path / "a.xlsx")
    with held(tmp_path / "a.xlsx", may_be_read=False):
        assert ADVICE in cli("import", tmp_path / "a.xlsx", "-o", tmp_path).err
