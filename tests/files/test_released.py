"""What a released program stored still opens, and means what it meant then."""

import json
import lzma
import re
import shutil
from random import Random

import msgspec
import pytest
from PySide6.QtWidgets import QLabel
from reading import worded
from stored_schema import RELEASED, stored_rows, stored_showing, stored_states

from recordsheet.campaign.live import LiveCampaign
from recordsheet.engine.actions.edits import Remark
from recordsheet.engine.actions.procedure import app_dice
from recordsheet.engine.dice.requests import Answers
from recordsheet.engine.log.corrections import Correction
from recordsheet.engine.state.battle import Battle
from recordsheet.engine.state.score import ending_in_words
from recordsheet.engine.state.viewer import EVERYTHING, PUBLIC, Viewer
from recordsheet.files.battle.file import read_battle, write_battle
from recordsheet.files.games import files_for
from recordsheet.files.library import club_rules
from recordsheet.files.library.library import Library
from recordsheet.files.scripts import forces
from recordsheet.games.ultracombat.rules.activation import Pick
from recordsheet.play.desks.redactor import Redactor
from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.under_way import Ticket, name_of
from recordsheet.text.messages import Message
from recordsheet.ui.dice import habit
from recordsheet.ui.library.column_list import remembered_meanings
from recordsheet.ui.widgets import settings, theme
from recordsheet.web.links import recall_links

BATTLES = sorted(RELEASED.glob("*/battles/*.battle"))
UNDER_WAY = sorted(RELEASED.glob("format-1/battles/*-under-way.battle"))
SHOWN = [path for path in BATTLES if path.with_suffix(".shown.json.xz").exists()]
WITH_PENDING = [path for path in SHOWN if stored_rows(path)["bookmark"]["pending"]]
DATA_FOLDERS = sorted(RELEASED.glob("*/data-folder"))
ROW_NUMBER = re.compile(r"(?:(?<=crew\.)|(?<=bins\.)|(?<=hardpoints\.)|(?<=\.on\.))\d+")


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.relative_to(RELEASED).as_posix())


def opened(path, folder):
    """Read a copy, save that in today's format, and give the history that is then read back."""
    write_battle(folder / "today.battle", read_battle(shutil.copyfile(path, folder / path.name)))
    return read_battle(folder / "today.battle")


def half_finished(history):
    """List each half-finished action with its answers."""
    return [(history.game.action(half.action), half.answers) for half in history.bookmark.pending]


def data_folder_contents(home):
    """Read everything in the data folder. A file that is refused raises here, or leaves its name out."""
    library = Library(home / "library")
    games = ("shellshock", "ultracombat")
    scripts = forces.saved(library, "forces", "loadouts", "scenarios").values()
    return {
        "designs": {listing.name: listing.design for listing in library.own_listings()},
        "forces": {script.title: {"budget": script.budget, "start": script.start} for script in scripts},
        "parts": {game: library.parts(game)[-1] for game in games},
        "house rules": {game: club_rules.new_battle(files_for(game).game).house_rules for game in games},
        "battles": {path.relative_to(home).as_posix(): read_battle(path).battle for path in home.rglob("*.battle")},
    }


def differences(then, now, place):
    """Yield what is lost or changed. A record may have gained fields, but a list or a table by number no rows."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key in then:
            if key in now:
                yield from differences(then[key], now[key], f"{place}.{key}")
            else:
                yield f"{place}.{key} is lost"
        yield from (f"{place}.{key} is a new row" for key in now if key.isdigit() and key not in then)
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, (old, new) in enumerate(zip(then, now, strict=True)):
            yield from differences(old, new, f"{place}[{index}]")
    elif then != now:
        yield f"{place} was {then!r}, and is {now!r}"


def as_ids_leave_it(record):
    """Leave out of a stored record what now names a Shellshock row or side by id. That game's tests follow those."""
    if "has_chits" in record and "retired" in record:
        del record["retired"]["row"]
    if "acted" in record:
        record["acted"] = len(record["acted"])
    if record.get("do") in {"fire", "hold fire"}:
        record |= {key: record[key] is None for key in ("seat", "spotter_seat") if key in record}
    if record.get("do") == "edit":
        record["field"] = ROW_NUMBER.sub("", record["field"])
        record["text"] = re.sub(r"^bin (id )?\d+$", "bin", record["text"])
        if record["field"].startswith("stores.") and record.get("part") == {
            "name": record["text"],
            "kind": "rocket pod",
        }:
            record["part"] = None
    if "values" in record:
        record["values"] = {ROW_NUMBER.sub("", key): value for key, value in record["values"].items()}
        if "toss" in record["values"]:
            record["values"]["toss"] = "a side"
    return record


def as_stored_before_messages(value):
    """Give today's value as formats 1 and 2 stored it: a message as its words, and a battle with its verdict."""
    if isinstance(value, Message):
        return str(value)
    if isinstance(value, msgspec.Struct) and not value.__struct_config__.array_like:
        fields = {field.encode_name: getattr(value, field.name) for field in msgspec.structs.fields(value)}
        stored = {
            key: as_stored_before_messages(fields.get(key, tag))
            for key, tag in json.loads(msgspec.json.encode(value)).items()
        }
        if not isinstance(value, Battle):
            return stored
        return stored | {"ending": re.sub(", since .*", ".", ending_in_words(value))}  # Older ones gave no reason.
    if isinstance(value, dict):
        return {key: as_stored_before_messages(each) for key, each in value.items()}
    return [as_stored_before_messages(each) for each in value] if isinstance(value, list | tuple) else value


def assert_kept(then, now, place):
    now = as_stored_before_messages(now)
    then, now = (json.loads(msgspec.json.encode(each), object_hook=as_ids_leave_it) for each in (then, now))
    assert list(differences(then, now, place)) == []


def test_there_are_fixtures_of_both_games():
    for paths in (UNDER_WAY, SHOWN, WITH_PENDING):
        assert {path.name.partition("-")[0] for path in paths} == {"shellshock", "ultracombat"}
    assert [path.parent.name for path in DATA_FOLDERS] == ["format-1", "format-2"]


@pytest.mark.slow
@each(BATTLES)
def test_the_state_after_every_entry_is_the_one_that_was_stored(path, tmp_path):
    history, states = opened(path, tmp_path), stored_states(path, "entry")
    assert len(history) == len(states) - 1
    assert_kept(states[-1], history.battle, "the battle")
    for count, state in enumerate(states):
        assert_kept(state, history.battle_after(count), f"after {count} entries")


@pytest.mark.slow
@each(BATTLES)
def test_undo_reaches_the_start_and_redo_the_end_through_the_stored_states(path, tmp_path):
    history, states = opened(path, tmp_path), stored_states(path, "revision")
    while history.can_undo:
        history.undo()
        assert_kept(states[history.bookmark.cursor], history.battle, f"undone to {history.bookmark.cursor}")
    assert (len(history), history.battle) == (0, history.start)
    while history.can_redo:
        history.redo()
        assert_kept(states[history.bookmark.cursor], history.battle, f"redone to {history.bookmark.cursor}")
    assert history.bookmark.cursor == stored_rows(path)["bookmark"]["head"]


@each(BATTLES)
def test_every_entry_keeps_its_action_its_dice_and_its_words(path, tmp_path):
    history, rows = opened(path, tmp_path), stored_rows(path)["entries"]
    for number, (row, entry) in enumerate(zip(rows, history.all_entries, strict=True), 1):
        action = history.game.action(entry.action)
        assert_kept(entry.action, msgspec.to_builtins(action), f"the action of entry {number}")
        # Format 1 closes a correction with a remark, which a migration may turn into data.
        if not (row["action"]["do"] == "remark" and row["text"].startswith("Correction: ")):
            assert_kept(row["action"], action, f"the stored action of entry {number}")
        keys = ("answers", "text", "working", "facts", "overruled", "struck", "by", "result", "lapsed")
        kept = {key: row[key] for key in keys if key in row}
        assert_kept(kept, entry, f"entry {number}")
        assert str(entry.text) == row["text"]


def assert_can_be_finished(history, stored):
    """The stored action waits with its dice, and more dice finish it."""
    waiting = [half for half in half_finished(history) if half[1].values == stored["answers"]["values"]]
    ((action, answers),) = waiting
    assert_kept(stored, {"action": action, "answers": answers}, "the half-finished action")
    assert history.attempt(action, answers).request is not None
    before = len(history)
    entry = history.play(action, answers, app_dice(Random(1)))
    assert len(history) == before + 1
    assert stored["answers"]["values"].items() < entry.answers.values.items()


@each(UNDER_WAY)
def test_half_finished_dice_are_there_and_can_be_finished(path, tmp_path):
    (stored,) = stored_rows(path)["bookmark"]["unfinished"].values()
    history = opened(path, tmp_path)
    assert len(half_finished(history)) == 1
    assert_can_be_finished(history, stored)


@each(UNDER_WAY)
def test_redo_brings_back_dice_that_were_set_aside(path, tmp_path):
    history = opened(path, tmp_path)
    history.redo()
    assert_can_be_finished(history, stored_rows(path)["bookmark"]["set_aside"])


@each(DATA_FOLDERS)
def test_everything_in_a_data_folder_reads_as_it_did(path, home):
    shutil.copytree(path, home)
    then = json.loads(lzma.decompress(path.with_suffix(".json.xz").read_bytes()))
    assert_kept(then, data_folder_contents(home), "the data folder")


@each(DATA_FOLDERS)
def test_the_window_starts_on_a_data_folder_with_its_settings_and_offers_its_draft(path, home, start):
    shutil.copytree(path, home)
    player = start(None)
    assert player.history.game.key == "ultracombat"
    assert (theme.scheme(), theme.text_size(), settings.recall("paper")) == ("dark", 115, "letter")
    assert settings.recent() == ["/games/Second night.battle", "/games/First night.battle"]
    shown = [label.text() for label in player.window.findChildren(QLabel) if label.isVisible()]
    assert any("Half-built Mason" in text for text in shown)


@each(UNDER_WAY)
def test_what_format_1_said_in_sentences_is_now_data(path, tmp_path):
    history, rows = opened(path, tmp_path), stored_rows(path)["entries"]
    for row, entry in zip(rows, history.all_entries, strict=True):
        assert str(entry.moment) == row["moment"]
        assert (entry.action["do"] == "correction") == row["text"].startswith("Correction: ")
        assert entry.lapsed == ("no longer applies" in "".join(worded(entry).warnings) and not entry.struck)


@each(BATTLES)
def test_no_id_that_a_released_battle_ever_held_is_given_out_again(path, tmp_path):
    used = {int(key) for state in stored_states(path, "revision") for key in state["units"]}
    assert opened(path, tmp_path).battle.next_id() > max(used)


@pytest.mark.slow
@each(SHOWN)
def test_a_correction_before_the_first_entry_plays_every_later_one_to_the_same_state(path, tmp_path):
    history, states = opened(path, tmp_path), stored_states(path, "entry")
    stood = [entry.stands for entry in history]
    Correction.inserting(history, 0, Remark(text="The table is laid."), Answers(), "referee").commit()
    assert [entry.stands for entry in history][1:-1] == stood
    for count, state in enumerate(states):
        assert_kept(state, history.battle_after(count + 1), f"after {count} entries")


@each(SHOWN)
def test_the_command_line_prints_what_it_printed(path, tmp_path, cli):
    copy = shutil.copyfile(path, tmp_path / path.name)
    assert_kept(stored_showing(path)["play"], cli("play", copy, "--json").json, "the JSON")


def words_of(entry):
    return {
        "text": worded(entry).text,
        "working": list(worded(entry).working),
        "warnings": list(worded(entry).warnings),
    }


@each(SHOWN)
def test_each_viewer_sees_what_he_saw_and_no_more(path, tmp_path):
    live, viewers = LiveBattle.new(opened(path, tmp_path), "Today"), stored_showing(path)["viewers"]
    whole = viewers["everybody"]
    for viewer, then in viewers.items():
        sight = {"everybody": EVERYTHING, "nobody": PUBLIC}.get(viewer, Viewer(side=viewer))
        screen = Redactor(live.game_play, live.battle, sight)
        seen, log = screen.battle(live.battle), [words_of(screen.log.entry(entry)) for entry in live.history]
        assert [unit.name for unit in seen.units.values()] == then["units"], viewer
        assert [card.name for card in getattr(seen, "cards", ())] == then["cards"], viewer
        assert [briefing.side for briefing in screen.briefings(live.game.moment(live.battle))] == then["briefings"], (
            viewer
        )
        # The words that cover a secret may change, but not which lines are covered.
        for now, was, uncovered in zip(log, then["log"], whole["log"], strict=True):
            assert (now == uncovered) == (was == uncovered), (viewer, now, was)
        for secret in {*whole["units"], *whole["cards"]} - {*then["units"], *then["cards"]}:
            assert secret not in str(log), viewer


@each(SHOWN)
def test_the_photos_and_the_picture_of_the_table_are_there(path, tmp_path):
    history, photos = opened(path, tmp_path), stored_showing(path)["photos"]
    assert history.photos() == photos
    assert {*photos, history.battle.scenario.picture} - {""} <= history.pictures.keys()


@each(SHOWN)
def test_what_was_half_finished_or_set_aside_and_the_phones_receipts_are_kept(path, tmp_path):
    assert_kept(stored_rows(path)["bookmark"], opened(path, tmp_path).bookmark, "the bookmark")


@each(WITH_PENDING)
def test_whatever_was_half_finished_waits_as_it_did_and_the_same_dice_finish_it_alike(path, tmp_path):
    for then in stored_showing(path)["pending"]:
        live = LiveBattle.new(opened(path, tmp_path), "Today")
        pending = live.history.pending(then["id"])
        assert live.pending.awaited(pending) == then["awaited"]
        if then["awaited"]:
            continue
        waiting = live.under_way.waiting(pending)
        assert (waiting and name_of(waiting.request, waiting.answers)) == then["asks"]
        if waiting:
            assert live.pending.answer(Ticket(pending.id, then["asks"]), then["dice"])
        if pending.correcting and not pending.correcting.reviewing:
            live.pending.finish(pending.id)
        if pending.correcting:
            live.pending.finish(pending.id)
        live.close()
        assert live.history.pending(pending.id) is None
        assert_kept(then["finished"], live.battle, f"after pending {pending.id}")


@each([path for path in SHOWN if stored_rows(path)["bookmark"]["set_aside"]])
def test_redo_brings_back_a_cancelled_shot(path, tmp_path):
    history, (stored,) = opened(path, tmp_path), stored_rows(path)["bookmark"]["set_aside"]
    history.redo()
    assert_can_be_finished(history, {key: stored[key] for key in ("action", "answers")})


def test_the_other_side_finishes_a_half_made_pick(tmp_path):
    live = LiveBattle.new(opened(RELEASED / "format-2/battles/ultracombat-half-picked.battle", tmp_path), "Today")
    ids = {unit.name: unit.id for unit in live.battle.units.values()}
    live.pending.declare(Pick(units=(ids["Guards"],)), "South (phone)")
    live.close()
    assert (live.battle.active, live.battle.picked) == ((ids["Scout leader"],), (ids["Guards"],))
    assert not live.history.bookmark.pending


def test_the_links_and_the_settings_that_came_with_format_2_are_kept(home):
    shutil.copytree(RELEASED / "format-2/data-folder", home)
    (battle,), (stored,) = (home / "battles").iterdir(), (home / "phones").iterdir()
    then = json.loads(stored.read_bytes())
    assert_kept(then, recall_links(read_battle(battle).bookmark.table), "the links")
    assert (settings.keeps_secrets(), habit.recall()) == (False, habit.TOTALS)
    assert remembered_meanings() == {"year": "", "top speed": "max_speed"}


@each(sorted(RELEASED.glob("format-2/*-script.toml")))
def test_a_script_gives_the_json_that_it_gave_apart_from_its_wording(path, cli):
    then = json.loads(path.with_suffix(".json").read_bytes())
    for step in then["steps"]:
        del step["text"], step["warnings"]
    assert_kept(then, cli("play", path, "--json").json, "the JSON")


def test_a_force_that_format_2_saved_joins_a_campaign_whole(home):
    shutil.copytree(RELEASED / "format-2/data-folder", home)
    scripts = forces.saved(Library(home / "library"), "forces").values()
    veterans = [script for script in scripts if script.start.past_battles]
    assert veterans
    for script in veterans:
        player = LiveCampaign.new(script.files.game, "League", saves=False).join("Ann", script)
        assert player.record == [battle.but(side="") for battle in script.start.past_battles]
        had, has = ([(u.name, u.kills, u.strength) for u in each.units.values()] for each in (script.start, player))
        assert has == had
