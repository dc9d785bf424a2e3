import json
import shutil
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace
from random_play import example, play_one
from table import played

from recordsheet.engine.actions.edits import Edit
from recordsheet.engine.log.history import History
from recordsheet.files.battle import restoring
from recordsheet.files.battle.file import BattleFile, read_battle, write_battle
from recordsheet.files.battle.restoring import Damaged
from recordsheet.files.games import files_for
from recordsheet.text.errors import Refusal

RELEASED = Path(__file__).parents[2] / "released"


@pytest.fixture
def saved(tmp_path):
    write_battle(tmp_path / "a.battle", played("example-combat").history)
    return tmp_path / "a.battle"


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


@pytest.mark.parametrize(
    "path", sorted(RELEASED.glob("*/*.battle")) + sorted(RELEASED.glob("*/*-script.toml")), ids=lambda p: p.name
)
def test_a_released_battle_or_script_gives_what_it_gave_then(cli, path):
    now, then = cli("play", path, "--json").json, json.loads(path.with_suffix(".json").read_text("utf-8"))
    for name, unit in then["units"].items():
        assert unit.items() <= now["units"][name].items()
    assert len(now["steps"]) == len(then["steps"])
    if path.suffix == ".battle":
        assert [step["text"] for step in now["steps"]] == [step["text"] for step in then["steps"]]
        history = read_battle(path)
        assert history.bookmark.pending and all(history.game.action(entry.action) for entry in history)
        while history.can_undo:
            history.undo()
        assert history.battle == history.start


@pytest.mark.parametrize("table", sorted(RELEASED.glob("*/designs.*")), ids=lambda p: p.name)
def test_a_released_spreadsheet_has_the_released_designs(cli, tmp_path, table):
    assert cli("import", table, "-o", tmp_path / "in").status == 0
    cli("export", *sorted((tmp_path / "in").iterdir()), "-o", tmp_path / "imported.csv")
    cli("export", *sorted((table.parent / "library").iterdir()), "-o", tmp_path / "kept.csv")
    assert (tmp_path / "imported.csv").read_bytes() == (tmp_path / "kept.csv").read_bytes()


def test_a_newer_format_is_refused_by_its_number_and_left_untouched(saved):
    run_sql(saved, "PRAGMA user_version = 9")
    before = saved.read_bytes()
    with pytest.raises(Refusal, match="format 9, from a newer"):
        BattleFile.open(saved)
    assert saved.read_bytes() == before


def test_an_older_format_is_left_alone_until_it_changes_and_then_backed_up(tmp_path):
    path = Path(shutil.copy(RELEASED / "format-1" / "shellshock.battle", tmp_path / "a.battle"))
    before = path.read_bytes()
    file = BattleFile.open(path)
    file.save()
    assert path.read_bytes() == before
    for speed in "12":
        file.history.play(Edit(unit=1, field="speed", text=speed))
        file.save()
    assert [backup.read_bytes() for backup in (tmp_path / "older formats").iterdir()] == [before]
    reopened = BattleFile.open(path)
    assert (reopened.old_format, list(reopened.history)) == (None, list(file.history))


def test_each_game_numbers_and_migrates_its_own_format(saved, monkeypatch):
    def rename_the_first_unit(rows):
        rows.battle[1]["units"]["1"]["name"] = "Migrated"

    today = files_for("shellshock")
    newer = replace(today, format=today.format + 1, migrations={today.format: rename_the_first_unit})
    with monkeypatch.context() as patch:
        patch.setattr(restoring, "files_for", lambda _: newer)
        history = read_battle(saved)
        assert history.battle.unit(1).name == "Migrated"
        write_battle(saved, history)
    with pytest.raises(Refusal, match=f"Shellshock format {newer.format}, from a newer"):
        read_battle(saved)


def rewrite(path, table, row, old, new):
    """Change a row and its checksum, as a later Recordsheet might have written it."""
    with closing(sqlite3.connect(path)) as connection, connection:
        (body,) = connection.execute(f"SELECT body FROM {table} WHERE id = ?", [row]).fetchone()
        assert old in body
        body = body.replace(old, new, 1)
        connection.execute(f"REPLACE INTO {table} VALUES (?, ?, ?)", [row, body, zlib.crc32(body.encode())])


@pytest.mark.parametrize(
    ("table", "row", "old", "new"),
    [
        ("battle", 2, '"piloting"', '"novel":1,"piloting"'),
        ("entries", 1, '"activity"', '"novel"'),
        ("entries", 1, '"text"', '"novel":1,"text"'),
        ("entries", 1, '"do"', '"novel":1,"do"'),
        ("entries", 1, '"initiative"', '"novel"'),
        ("revisions", 2, '"keep"', '"novel":1,"keep"'),
    ],
)
def test_a_name_that_we_do_not_know_is_refused_by_name(saved, table, row, old, new):
    rewrite(saved, table, row, old, new)
    with pytest.raises(Damaged, match=r"unknown (field|kind) `novel`"):
        read_battle(saved)


def test_an_entry_says_which_rules_played_it_and_who_made_it(saved):
    history = read_battle(saved)
    history.play(Edit(unit=1, field="speed", text="3"))
    assert [(entry.rules, entry.by) for entry in (history[0], history[-1])] == [(2, "script"), (2, "referee")]


def test_a_changed_row_is_found_and_the_entries_before_it_are_offered(saved):
    run_sql(saved, "UPDATE entries SET body = replace(body, '130', '131') WHERE id = 10")
    with pytest.raises(Damaged, match=r"row 10 of its entries table\. Its first 9 entries") as caught:
        read_battle(saved)
    assert caught.value.rescued.battle == played("example-combat").history.battle_after(9)


@pytest.mark.slow
def test_random_damage_is_refused_or_harmless_and_the_file_is_never_written(saved):
    whole, rng, history = saved.read_bytes(), Random(2), read_battle(saved)
    for _ in range(150):
        place = rng.randrange(len(whole))
        damaged = whole[:place] + rng.choice([b"", rng.randbytes(9) + whole[place + 9 :]])
        saved.write_bytes(damaged)
        try:
            opened = BattleFile.open(saved)
            assert list(opened.history) == list(history)
        except Refusal as refusal:
            rescued = getattr(refusal, "rescued", None)
            assert rescued is None or rescued.battle == history.battle_after(len(rescued))
        assert saved.read_bytes() == damaged


def test_a_strangers_trigger_is_never_run(saved):
    run_sql(saved, "CREATE TRIGGER wipe AFTER INSERT ON entries BEGIN DELETE FROM entries; END")
    with pytest.raises(Damaged, match="not those of a battle"):
        BattleFile.open(saved)


def test_a_second_writer_cannot_overwrite_the_first(saved):
    first, second = BattleFile.open(saved), BattleFile.open(saved)
    for file, name in ((first, "One"), (second, "Two")):
        file.history.play(Edit(unit=1, field="name", text=name))
    first.save()
    with pytest.raises(Refusal, match="another program has changed"):
        second.save()
    assert read_battle(saved).battle.unit(1).name == "One"


@pytest.mark.slow
def test_a_thousand_units_and_a_hundred_thousand_entries_save_and_reopen(tmp_path):
    small = example("shellshock")
    history = History(
        small.game, small.start.with_units(small.start.unit(1).but(id=key, name=f"U{key}") for key in range(8, 1001))
    )
    history.play(Edit(unit=9, field="speed", text="3"))
    history.play(Edit(unit=9, field="speed", text="0"))
    for count in range(99_998):
        history.revise(len(history), [history[count % 2].but()], history.battle)
    play_one(history, Random(3))
    write_battle(tmp_path / "long.battle", history)
    reopened = read_battle(tmp_path / "long.battle")
    assert (len(reopened), len(reopened.battle.units), reopened.battle) == (100_001, 1000, history.battle)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the soak forks")
def test_a_short_soak_loses_nothing():
    soak = subprocess.run(
        [sys.executable, RELEASED.parent / "drivers/soak.py", "20", "1"], capture_output=True, text=True, timeout=600
    )
    assert soak.stdout.startswith("20 kills, nothing lost"), soak.stderr


def test_a_battle_that_cannot_be_read_is_never_saved_over(cli, saved):
    run_sql(saved, "DELETE FROM entries WHERE id = 3")
    before = saved.read_bytes()
    assert "It is not overwritten" in cli("play", "pisky", "--save", saved).err
    assert saved.read_bytes() == before
