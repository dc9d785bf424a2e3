"""A campaign's file keeps a battle's promises."""

import itertools
import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing
from random import Random

import pytest
from clubs import barge_club, begun, holed, state_of, timed_out
from processes import can_trace

from recordsheet import cli
from recordsheet.campaign import file as campaign_file
from recordsheet.campaign import market
from recordsheet.campaign.file import CAMPAIGNS, CampaignFile, DamagedCampaign
from recordsheet.campaign.live import LiveCampaign, rescued
from recordsheet.files.battle import file as battle_file
from recordsheet.files.battle.file import write_battle
from recordsheet.files.battle.keeper import OpenElsewhere
from recordsheet.files.disk import files_in, home
from recordsheet.text.errors import Refusal


@pytest.fixture
def live(tmp_path):
    """It has taken in one battle, and waits for the one in `night.battle`."""
    live, (ann, bob, cat, dev) = barge_club(tmp_path)
    live.take_in([timed_out(holed(begun(live, ann, bob), Ann_1=2, Bob_1=6))])
    live.buy(*market.jobs(live.campaign, ann), *market.salvage(live.campaign, ann))
    write_battle(tmp_path / "night.battle", timed_out(holed(begun(live, cat, dev), Cat_1=6)))
    yield live
    live.keeper.close()


@pytest.fixture
def path(live):
    live.keeper.close()
    return live.keeper.path


def held_in(path):
    return state_of(CampaignFile.open(path).history)


def altered(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement, values)


def test_it_opens_with_no_game_file_and_can_still_redo(live, tmp_path):
    before = state_of(live)
    live.take_in([tmp_path / "night.battle"])
    after = state_of(live)
    live.undo()
    live.retitle("The Cut: part two?")
    live.keeper.close()
    (tmp_path / "barges.toml").unlink()
    (path,) = files_in(home() / CAMPAIGNS, ".campaign")
    ranked = subprocess.check_output([sys.executable, "-m", "recordsheet", "standings", path, "--json"])
    assert json.loads(ranked)["standings"][0] == {
        "player": "Ann",
        "played": 1,
        "won": 1,
        "drawn": 0,
        "lost": 0,
        "points": 3,
    }
    again = LiveCampaign.open(path)
    assert (state_of(again), again.campaign.title) == (before, "The Cut: part two?")
    again.redo()
    assert state_of(again) == after


def test_a_second_window_is_turned_away(live):
    with pytest.raises(OpenElsewhere):
        LiveCampaign.open(live.keeper.path)


def test_both_versions_survive_a_sync_conflict(live, tmp_path):
    path, other, told = live.keeper.path, LiveCampaign.open(shutil.copy(live.keeper.path, tmp_path / "b.campaign")), []
    other.join("Eve")
    other.keeper.path.replace(path)
    live.listeners.append(told.append)
    live.take_in([tmp_path / "night.battle"])
    assert told[0].other_version == path and live.keeper.path.name == "The Cut (played here).campaign"
    assert (held_in(path), held_in(live.keeper.path)) == (state_of(other), state_of(live))


def test_a_file_that_has_gone_is_written_again_with_its_battles(live):
    shutil.rmtree(live.keeper.path.parent)
    live.join("Eve")
    live.keeper.close()
    again = LiveCampaign.open(live.keeper.path)
    assert state_of(again) == state_of(live) and again.battle(next(iter(again.campaign.battles))).battle.is_over


def test_a_full_disk_loses_nothing(live, tmp_path, monkeypatch):
    before, connect = state_of(live), battle_file.connect

    def with_no_room(path, access):
        connection = connect(path, access)
        connection.execute("PRAGMA max_page_count = 1")
        return connection

    with monkeypatch.context() as patch:
        patch.setattr(battle_file, "connect", with_no_room)
        live.take_in([tmp_path / "night.battle"])
    assert "the disk is full" in live.keeper.trouble and held_in(live.keeper.path) == before != state_of(live)
    live.save()
    assert (live.keeper.trouble, held_in(live.keeper.path)) == ("", state_of(live))


def test_a_damaged_entry_is_named_and_what_comes_before_it_is_rescued(path):
    altered(path, "UPDATE entries SET body = replace(body, 'Ann', 'Anm') WHERE id = 7")
    before = path.read_bytes()
    with pytest.raises(DamagedCampaign, match=r"row 7 of its entries table\. Its first 6 entries") as caught:
        LiveCampaign.open(path)
    kept = rescued(caught.value)
    assert len(kept.campaign.battles) == 1 and held_in(kept.keeper.path) == state_of(kept)
    assert path.read_bytes() == before


def test_a_damaged_copy_of_a_battle_costs_only_that_and_its_file_mends_it(live, tmp_path):
    (arrival,) = live.take_in([tmp_path / "night.battle"])
    live.keeper.close()
    altered(live.keeper.path, "UPDATE pictures SET checksum = 0 WHERE id = 2")
    again = LiveCampaign.open(live.keeper.path)
    assert state_of(again) == state_of(live)
    with pytest.raises(Refusal, match="copy of this battle is damaged"):
        again.battle(arrival.battle)
    again.take_in([tmp_path / "night.battle"])
    assert state_of(again) == state_of(live) and again.battle(arrival.battle).battle.is_over


@pytest.mark.slow
def test_damage_anywhere_is_refused_or_harmless(path):
    whole, state, rng = path.read_bytes(), held_in(path), Random(1)
    flipped = (whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :] for at in rng.sample(range(len(whole)), 150))
    refused = 0
    for content in (*flipped, *(whole[:length] for length in range(0, len(whole), 2_500))):
        path.write_bytes(content)
        try:
            assert held_in(path) == state
        except Refusal:
            refused += 1
    assert refused > 30


@pytest.mark.parametrize(
    ("table", "row", "old", "new"),
    [
        ("entries", 1, '"do":"join"', '"do":"novel"'),
        ("entries", 6, '"side":"Ann\'s Own","player"', '"side":"Nobody","player"'),
        ("revisions", 2, '"parent":1', '"parent":2'),
        ("battle", 3, '"cursor":', '"cursor":-'),
    ],
)
def test_rows_that_make_no_sense_are_refused(path, table, row, old, new):
    with closing(sqlite3.connect(path)) as connection:
        (body,) = connection.execute(f"SELECT body FROM {table} WHERE id = ?", (row,)).fetchone()
    body = body.replace(old, new, 1)
    altered(path, f"UPDATE {table} SET body = ?, checksum = ? WHERE id = ?", body, zlib.crc32(body.encode()), row)
    with pytest.raises(Refusal, match="the campaign is damaged"):
        LiveCampaign.open(path)


def test_a_newer_or_overlong_file_or_a_battle_is_refused(path, tmp_path, monkeypatch):
    with pytest.raises(Refusal, match="this is a battle, and not a campaign"):
        LiveCampaign.open(tmp_path / "night.battle")
    monkeypatch.setattr(campaign_file, "MOST_ENTRIES", 5)
    with pytest.raises(Refusal, match="too many entries"):
        LiveCampaign.open(path)
    altered(path, "PRAGMA user_version = 99")
    with pytest.raises(Refusal, match="campaign is in format 99, from a newer"):
        LiveCampaign.open(path)


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("play pisky --save", "a.campaign"),
        ("play pisky --save", "a.battle"),
        ("print pisky -o", "a.CAMPAIGN"),
        ("report pisky -o", "a.pdf"),
        ("export Mason -o", "a.campaign"),
    ],
)
def test_no_output_is_written_over_a_campaign(path, tmp_path, command, name):
    copy = shutil.copy(path, tmp_path / name)
    assert cli.main([*command.split(), str(copy)]) == 2
    assert copy.read_bytes() == path.read_bytes()


TAKES_IN = """
import pathlib, sys
from recordsheet.campaign.live import LiveCampaign
LiveCampaign.open(pathlib.Path(sys.argv[1])).take_in([pathlib.Path(sys.argv[2])])
"""


@pytest.mark.slow
@pytest.mark.skipif(not can_trace(), reason="strace makes the kills")
@pytest.mark.parametrize("call", ["pwrite64", "/sync", "/^unlink"])
def test_a_kill_at_every_write_while_a_battle_is_taken_in(path, tmp_path, call):
    before, old, night = path.read_bytes(), held_in(path), tmp_path / "night.battle"
    done = LiveCampaign.open(shutil.copy(path, tmp_path / "done.campaign"))
    (arrival,) = done.take_in([night])
    for count in itertools.count(1):
        path.write_bytes(before)
        trace = ["strace", "-o", os.devnull, "-e", f"trace={call}", "-e", f"inject={call}:signal=KILL:when={count}"]
        status = subprocess.run([*trace, sys.executable, "-B", "-c", TAKES_IN, path, night]).returncode
        again = LiveCampaign.open(path)
        again.keeper.close()
        if state_of(again) != old:
            assert state_of(again) == state_of(done) and again.battle(arrival.battle).battle.is_over
        if status == 0:
            break
        assert status == -signal.SIGKILL
    assert count > 1 and state_of(again) != old
