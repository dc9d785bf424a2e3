"""The umpire's events, rulings and hand-out, for each viewer."""

import json

import pdfplumber
import pytest
from desks import desk_at, give
from phone_client import Seated
from searching import as_text, everything_at, log_of
from secret_games import (
    END_TURN,
    FIRST,
    FOR_NORTH,
    FOR_UMPIRE,
    LATER,
    NOTES,
    RULES,
    SECOND,
    STORY,
    found_in,
    umpired_file,
)
from table import played

from recordsheet.cli import main
from recordsheet.engine.actions.edits import RenameSide
from recordsheet.engine.actions.objectives import CallTime
from recordsheet.engine.actions.procedure import app_dice
from recordsheet.engine.log.worded import LogReader
from recordsheet.engine.reports.posting import story_as_text
from recordsheet.engine.state.viewer import PUBLIC, SHARED, Viewer
from recordsheet.files.games import files_for
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts.forces import write_scenario
from recordsheet.play.desks.desk import Desk
from recordsheet.play.desks.roles import REFEREE, SPECTATOR
from recordsheet.text.errors import Refusal
from recordsheet.web.table.table import Table

pytestmark = pytest.mark.usefixtures("qapp")
each_game = pytest.mark.parametrize("game", END_TURN)


def in_turn_two(folder, game, more=""):
    return umpired_file(folder, game, f'{{ do = "{END_TURN[game]}" }}, {more}')


def phones_at(live):
    table = Table(live, BUILT_IN)
    return [Seated(table, role) for role in ("North", "South", SPECTATOR, REFEREE)]


def all_on(phone):
    return as_text([phone.view, phone.table.log(phone.seat[0], 0)])


@each_game
def test_each_role_reads_its_own_events_and_only_the_umpire_what_is_to_come(tmp_path, game):
    live = desk_at(in_turn_two(tmp_path, game), played=True).live
    north, south, spectator, referee = phones = phones_at(live)
    assert found_in(all_on(south)) == found_in(all_on(spectator)) == {FIRST, SECOND}
    assert found_in(everything_at(Desk(live, viewer=SHARED))) == {FIRST, SECOND}
    assert found_in(all_on(north)) == {FIRST, SECOND, FOR_NORTH}
    assert found_in(as_text(north.view["overview"]["events"])) == {SECOND, FOR_NORTH}
    assert LATER in referee.view["overview"]["events"]["to_come"] and NOTES in all_on(referee)
    assert all(STORY in all_on(phone) and RULES in all_on(phone) for phone in phones)


@each_game
def test_the_end_opens_the_events_that_happened_but_not_the_notes(tmp_path, game):
    live = desk_at(in_turn_two(tmp_path, game), played=True).live
    live.history.play(CallTime(), supply=app_dice(live.rng))
    assert live.battle.is_over
    assert found_in(all_on(phones_at(live)[1])) == {FIRST, SECOND, FOR_NORTH, FOR_UMPIRE}


@each_game
def test_an_event_stands_at_the_top_of_its_turn_and_follows_undo_and_corrections(tmp_path, game):
    path = in_turn_two(tmp_path, game, '{ do = "ruling", text = "The wall holds." }')
    desk = Desk(desk_at(path, played=True).live, viewer=SHARED)
    assert [line.text.splitlines()[0] for line in log_of(desk)] == [f"Event: {FIRST}", f"Event: {SECOND}"]
    desk.undo()
    assert desk.overview().log_length == 2 and desk.overview().log_line(1).text == f"Event: {SECOND}"
    desk.undo()
    assert found_in(everything_at(desk)) == {FIRST}

    struck = played(in_turn_two(tmp_path, game, '{ do = "strike", step = 1 }')).history
    assert found_in(story_as_text(struck, "", markdown=False, viewer=PUBLIC)) == {FIRST}


@pytest.mark.parametrize(
    ("role", "expected"),
    [("South", set()), ("Spectator", set()), ("North", {FOR_NORTH}), ("Referee", {FOR_NORTH, FOR_UMPIRE})],
)
@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_play_as_a_role_prints_only_its_events_and_rulings(tmp_path, capsys, role, expected, flags):
    ruling = '{ do = "ruling", side = "NORTH", text = "Tracks", roll = "D1000", dice = [871], note = "Hush" }'
    assert main(["play", str(in_turn_two(tmp_path, "ultracombat", ruling)), "--as", role, *flags]) == 0
    printed = capsys.readouterr().out
    assert found_in(printed) == {FIRST, SECOND, *expected}
    assert {words in printed for words in ("Tracks", "871", "Hush")} == {bool(expected)}
    if flags:
        assert len(json.loads(printed)["events"]) == 2 + len(expected)


@each_game
def test_a_saved_scenario_keeps_the_umpires_part(tmp_path, game):
    battle = played(umpired_file(tmp_path, game)).history.battle.with_side_renamed("North", "Blue")
    write_scenario(tmp_path / "saved.toml", files_for(game), "Saved", battle, {})
    scenario = played(tmp_path / "saved.toml").history.battle.scenario
    assert scenario == battle.scenario and scenario.events[3].side == "Blue"


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ('text = "The wall holds"', "Ruling: The wall holds."),
        ('roll = "2D6 + 1", dice = [3, 4]', "Ruling: 2d6+1 rolls 8 (3, 4)."),
        ('text = "Does it hold?", roll = "d%", dice = { roll = [93] }', "Ruling: Does it hold? 1d100 rolls 93."),
        ('roll = "d20", dice = 7', "Ruling: 1d20 rolls 7."),
    ],
)
def test_a_ruling_is_logged_and_changes_nothing(tmp_path, keys, text):
    history = played(umpired_file(tmp_path, "shellshock", f'{{ do = "ruling", {keys} }}')).history
    assert history.battle == history.start
    assert story_as_text(history, "", markdown=False).splitlines()[-2:] == [f"Event: {FIRST}", text]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('text = " "', "needs some text, or a roll"),
        ('roll = "lots"', "is not a roll"),
        ('roll = "101d6"', "from 1 to 100 dice"),
        ('roll = "2d6", dice = [7, 1]', "a d6 cannot show 7"),
        ('roll = "2d6", dice = [1]', "needs 1 more die"),
        ('text = "Hm", side = "West"', "side: "),
    ],
)
def test_a_bad_ruling_is_refused_with_the_cause(tmp_path, keys, cause):
    with pytest.raises(Refusal, match=cause):
        played(umpired_file(tmp_path, "ultracombat", f'{{ do = "ruling", {keys} }}'))


@each_game
def test_a_private_roll_on_the_referees_phone_shows_nowhere_else(tmp_path, game):
    live = desk_at(umpired_file(tmp_path, game)).live
    north, south, spectator, referee = phones_at(live)
    laptop = Desk(live, viewer=SHARED)
    assert south.show("Ruling") and "Ruling" not in as_text(south.view["tabs"])

    def leaks():
        shown = " ".join([all_on(south), all_on(spectator), everything_at(laptop)])
        return [words for words in ("Tracks", "d997", "North alone") if words in shown.replace('"North alone"', "")]

    steps = referee.show("Ruling"), referee.fill("What", "Tracks"), referee.fill("Roll", "2d997")
    assert not any([*steps, referee.choose("Who", "North alone"), referee.go()])
    assert not leaks() and not north.questions and not south.view["under_way"]
    assert not referee.answer(871, 2)
    assert "Tracks. 2d997 rolls 873" in north.view["overview"]["events"]["now"][-1]
    assert "A private ruling" in as_text(south.view)
    with pytest.raises(Refusal, match="nothing has been played"):
        laptop.panel.correct_last()
    assert not leaks()
    assert not referee.send(do="undo", revision=referee.view["overview"]["undo"]["revision"])
    assert not len(live.history) and not leaks()


def test_the_umpires_dice_are_put_to_no_side(tmp_path):
    desk = desk_at(umpired_file(tmp_path, "ultracombat"))
    north, _, _, referee = phones_at(desk.live)
    assert not any([referee.show("Ruling"), referee.choose("Usual", "2d6"), referee.go()])
    assert north.view["under_way"] and not north.questions
    assert not referee.answer(2, 5) and desk.view().result.result.headline == "2d6 rolls 7"
    desk.panel.correct_last()
    desk.form.type_in("roll", "2d6+3")
    give(desk, "", "")
    assert "2d6+3 rolls 10 (2, 5)" in log_of(desk)[0].text


@each_game
def test_only_the_umpires_hand_out_has_every_secret(tmp_path, game):
    def printed(layout):
        out = tmp_path / f"{layout}.pdf"
        assert main(["print", str(umpired_file(tmp_path, game)), "-o", str(out), "--layout", layout]) == 0
        with pdfplumber.open(out) as pdf:
            return [" ".join(page.extract_text().split()) for page in pdf.pages]

    figures = "Armor: front" if game == "shellshock" else "Firearms 12"
    north, south = printed("handouts")
    assert all(STORY in page and RULES in page and figures in page and not found_in(page) for page in (north, south))
    umpires = " ".join(printed("umpire"))
    assert found_in(umpires) == {NOTES, FOR_NORTH, FOR_UMPIRE, LATER, FIRST, SECOND}
    assert all(words in umpires for words in ("Find them.", "Lie low.", "Alpha", "Picket", "for North alone"))


@each_game
def test_a_private_ruling_follows_its_side_when_the_sides_swap_names(tmp_path, game):
    history = played(umpired_file(tmp_path, game, '{ do = "ruling", text = "A mine.", side = "North" }')).history
    ruling = history[-1]
    for side, name in (("North", "Spare"), ("South", "North"), ("Spare", "South")):
        history.play(RenameSide(side=side, name=name))
    readers = [LogReader(history.battle, Viewer(side=side)) for side in ("North", "South")]
    assert ["A mine." in reader.text(ruling) for reader in readers] == [False, True]
