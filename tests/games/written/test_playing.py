"""A game file is played from scripts, saved, corrected and kept secret like any other game."""

import json
import subprocess
import sys
from random import Random

import pytest
from barges import GAME, script, shot
from desks import desk_at, desk_for, replay
from paper_checks import checked_pages
from phone_client import Seated, alias_of
from reading import worded

from recordsheet.engine.actions.procedure import app_dice
from recordsheet.files.battle.file import read_battle, write_battle
from recordsheet.files.disk import home
from recordsheet.files.games import files_for
from recordsheet.files.library.library import Library
from recordsheet.files.scripts.forces import new_path, write_force
from recordsheet.files.scripts.opening import identify
from recordsheet.files.scripts.playback import Playback
from recordsheet.games import bringing_up_to_date, find_game, key_of_text
from recordsheet.text.errors import Refusal
from recordsheet.web.table.table import Table as PhoneTable

SPIKE = (
    'do = "strike", unit = "Otter", target = "Pike", dice = { luck = ["gull", "EEL"] }, choices = { part = ["aft"] }'
)
DRIFT = 'do = "drift", unit = "Pike", dice = { way = [-1, 0] }'


def played(path):
    playback = Playback(identify(str(path), Library(home() / "library")))
    playback.play_all()
    return playback.history


def sheets(history, battle=None):
    files = files_for(history.game.key)
    return {unit.name: files.unit_json(unit) for unit in (battle or history.battle).units.values()}


def warnings(history):
    return [warning for entry in history for warning in worded(entry).warnings]


def test_dice_come_in_order_with_rerolls_and_damage_runs_on_to_the_next_track(tmp_path):
    history = played(script(tmp_path, shot([1, 3, 6, 5])))
    assert sheets(history)["Pike"] == {
        "in_play": True,
        "motto": "",
        "crew": "steady",
        "aim": 0,
        "leaks": 0,
        "sail": False,
        "plates": 0,
        "hull": 5,
        "pace": 3,
        "guns": {"Fore": {"shots": 2, "powder": 3, "lost": False}, "Aft": {"shots": 1, "powder": 3, "lost": False}},
    }
    entry = worded(history[0])
    assert "needs = 4 + far [0] − unit.aim [1] = 3." in entry.working
    assert "Pike: Plates −2 (0 left), Hull −1 (5 left)." in entry.text
    assert (entry.result.headline, entry.warnings) == ("Pike: 3 boxes marked", ())


def test_the_defender_rolls_and_chooses_and_a_players_text_stays_text(tmp_path):
    history = played(script(tmp_path, SPIKE, 'do = "end turn", dice = { flood = [4, 1] }', DRIFT))
    pike = sheets(history)["Pike"]
    assert (pike["guns"]["Aft"]["lost"], pike["leaks"], pike["hull"]) == (True, 2, 5)
    assert worded(history[0]).text == "Otter spikes the Aft of Pike, crying {unit} <b>."
    assert worded(history[2]).text == "Pike drifts 0.5."
    roll, choice = history.attempt(
        history.game.action(history[0].action), history[0].answers, app_dice(Random(1))
    ).replies
    assert (roll.request.dice[0].owner, choice.request.owner) == ("Weir", "Weir")


def test_breaking_a_rule_warns_and_a_unit_that_is_out_acts_until_the_turn_ends(tmp_path):
    back = 'do = "shoot", unit = "Pike", target = "Otter", guns = []'
    history = played(script(tmp_path, *[shot([6, 6, 6])] * 3, back, DRIFT, 'do = "end turn"', back))
    assert warnings(history) == [
        "Otter has already played Shoot once this turn.",
        "Otter has already played Shoot 2 times this turn.",
        "Drift belongs to the Row phase, and this is the Shoot phase.",
        "Pike is out of action.",
    ]


def test_a_correction_leaves_each_row_its_own_dice(tmp_path):
    history = played(script(tmp_path, shot([2, 2, 6])))
    action = history.game.action(history[0].action)
    draft = type(history)(history.game, history.start).attempt(action.but(asked={"guns": (2,)}), history[0].answers)
    assert (draft.request, sheets(history, draft.battle)["Pike"]["plates"]) == (None, 1)


def test_a_script_edits_figures_by_their_names(tmp_path):
    edits = {"hull": 2, "plates.size": 9, "guns.Aft.lost": "true", "crew": '"tipsy"'}
    steps = [f'do = "edit", unit = "Pike", field = "{key}", value = {value}' for key, value in edits.items()]
    pike = sheets(played(script(tmp_path, *steps)))["Pike"]
    assert (pike["hull"], pike["pace"], pike["plates"], pike["guns"]["Aft"]["lost"], pike["crew"]) == (
        2,
        2,
        9,
        True,
        "tipsy",
    )


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("repeat 10001:\n    x = 1", "10,000 statements"),
        ("repeat 11:\n    roll x = 1000 d6", "10,000 dice"),
        ("mark unit.pace / 2 on unit.hull", "up("),
        ("x = 1 / unit.leaks", "divided by 0"),
    ],
)
def test_what_cannot_be_played_is_refused(tmp_path, rules, cause):
    game = f"{GAME}\n[actions.wild]\nrules = '''\n{rules}\n'''"
    playback = Playback(
        identify(str(script(tmp_path, 'do = "wild", unit = "Pike"', game=game)), Library()), rng=Random(1)
    )
    with pytest.raises(Refusal, match="line") as refusal:
        playback.play_all()
    assert cause in str(refusal.value)


def test_a_battle_opens_where_the_file_never_was(tmp_path):
    path = script(tmp_path, shot([6, 6, 6]), SPIKE)
    history = played(path)
    write_battle(tmp_path / "a.battle", history)
    (tmp_path / "barges.toml").unlink()
    command = [sys.executable, "-m", "recordsheet", "play", str(tmp_path / "a.battle"), "--json"]
    found = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    shared = {"markers": [], "withdrawn": False}
    assert (found["game"], found["units"]) == ("barges", {name: shared | own for name, own in sheets(history).items()})


def test_a_battle_keeps_its_version_until_it_is_brought_up_to_date(tmp_path):
    history = played(script(tmp_path, shot([3, 4, 6])))
    write_battle(tmp_path / "a.battle", history)
    harder = GAME.replace("needs = 4", "needs = 6").replace("sail = { switch = false }", "oars = { number = 4 }")
    assert sheets(played(script(tmp_path, shot([3, 4, 6]), game=harder)))["Pike"]["plates"] == 1
    old = read_battle(tmp_path / "a.battle")
    assert sheets(old) == sheets(history)
    correction = bringing_up_to_date(old, key_of_text(harder))
    correction.commit()
    write_battle(tmp_path / "b.battle", correction.history)
    pike = sheets(read_battle(tmp_path / "b.battle"))["Pike"]
    assert (pike["plates"], pike["hull"], pike["oars"], "sail" in pike) == (1, 6, 4, False)
    assert sheets(old)["Pike"]["hull"] == 5
    with pytest.raises(Refusal, match='has played "shoot"'):
        bringing_up_to_date(old, key_of_text(GAME.replace("actions.shoot", "actions.volley")))


def test_a_saved_force_keeps_its_damage_and_brings_its_game_to_the_library(tmp_path):
    history = played(script(tmp_path, shot([6, 6, 6]), SPIKE))
    path = new_path("forces", "Fleet")
    write_force(path, files_for(history.game.key), "Fleet", list(history.battle.units.values()))
    assert (home() / "library" / "games" / "barges.toml").read_text("utf-8") == GAME
    assert played(path).battle.units == history.battle.units


def test_a_design_that_no_longer_fits_says_why_and_is_left_alone(tmp_path):
    library, key = Library(home() / "library"), key_of_text(GAME)
    path = library.save(key, files_for(key).read_design({"name": "Punt", "sail": True}, library))
    saved = path.read_bytes()
    newer = key_of_text(GAME.replace("sail = { switch = false }", ""))
    (broken,) = (listing for listing in library.listings(newer) if listing.error)
    assert '"sail" is not a known key' in broken.error
    assert (path.read_bytes(), library.design(key, "punt").values["sail"]) == (saved, True)


def test_the_forms_give_what_the_script_does(tmp_path):
    path = script(tmp_path, DRIFT, shot([1, 3, 6], ', far = 0.5, guns = ["Fore"]'), SPIKE)
    history, desk = played(path), desk_at(path)
    for entry in history:
        replay(desk, entry)
        desk.view()
    assert desk.live.battle == history.battle


def test_a_secret_figure_is_kept_from_the_other_side(tmp_path, cli, qapp):
    edit = 'do = "edit", unit = "Otter", field = "crew", value = "tipsy"'
    path = script(tmp_path, shot([6, 6, 6]), edit)
    for flags in ([], ["--json"]):
        own, other = (cli("play", path, "--as", side, *flags).out for side in ("Mill", "Weir"))
        assert ("tipsy" in own, "tipsy" in other, "aim [1]" in other) == (True, False, False)
    live = desk_at(path, played=True).live
    table = PhoneTable(live, Library())
    for side, knows in (("Mill", True), ("Weir", False)):
        phone = Seated(table, side)
        assert ("tipsy" in repr((phone.view, table.sheet(phone.seat, alias_of("Otter"), 360)))) == knows
    for role, has_odds in (("Mill", True), ("spectator", False)):
        desk = desk_for(live, role)
        desk.show_form("shoot")
        assert (desk.form.odds_question() is not None) == has_odds


def test_each_phone_throws_its_own_dice(tmp_path, qapp):
    live = desk_at(script(tmp_path)).live
    table = PhoneTable(live, Library())
    mill, weir = Seated(table, "Mill"), Seated(table, "Weir")
    assert not any([mill.show("strike"), mill.go()])
    assert (mill.questions, len(weir.questions)) == ([], 1)
    faces = {name: code for code, name in weir.questions[0]["dice"][0]["names"]}
    assert not weir.answer(faces["eel"], faces["gull"])
    assert not weir.answer(weir.questions[0]["options"].index("Aft"))
    assert sheets(live.history)["Pike"]["guns"]["Aft"]["lost"]


def test_it_is_played_and_edited_in_the_window(tmp_path, start):
    player = start(script(tmp_path))
    player.press("Ctrl+F")
    player.type("ott\tpik\n\n66\n6\n")
    assert sheets(player.history)["Pike"]["hull"] == 5
    player.show_sheet("Pike")
    player.edit("sheet.hull.marked", "4")
    player.edit("sheet.guns.3.name", "Swivel")
    pike = sheets(player.history)["Pike"]
    assert (pike["hull"], list(pike["guns"])) == (2, ["Fore", "Aft", "Swivel"])


@pytest.mark.parametrize(
    ("old", "new", "status", "words"),
    [
        ("", "", 0, "as expected"),
        ("plates = 1", "plates = 2", 1, "B.plates is 1, and 2 was expected"),
        ("unit.aim", "unit.aims", 2, "aims"),
        ("[4, 2, 3]", "[4]", 2, "cannot be played"),
    ],
)
def test_check_says_how_the_file_stands(tmp_path, cli, old, new, status, words):
    script(tmp_path, game=GAME.replace(old, new))
    result = cli("check", tmp_path / "barges.toml")
    assert (result.status, words in result.out) == (status, True)


def test_odds_of_an_action_that_is_not_the_first(tmp_path, cli):
    odds = json.loads(cli("odds", script(tmp_path, SPIKE), "--json").out)
    assert (odds["hit"], odds["kill"]) == (pytest.approx(5 / 9), 0)
    assert odds["marked"]["hull"] == {"0": pytest.approx(1)}


@pytest.mark.parametrize("name", ["race.toml", "barges.toml"])
def test_a_script_or_the_game_file_prints(tmp_path, cli, name):
    script(tmp_path, shot([6, 6, 6]))
    assert cli("print", tmp_path / name, "-o", tmp_path / "a.pdf").status == 0
    assert "Fore" in repr(checked_pages(tmp_path / "a.pdf"))


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_designs_go_through_a_table_and_back(tmp_path, cli, ending):
    script(tmp_path)
    assert cli("export", tmp_path / "barges.toml", "-o", tmp_path / f"t.{ending}").status == 0
    assert cli("import", tmp_path / f"t.{ending}", "-o", tmp_path / "out").status == 0
    assert 'game = "../barges.toml"' in (tmp_path / "out" / "scow.toml").read_text("utf-8")
    (scow,) = files_for(find_game("barges.toml", tmp_path)).designs
    assert identify(str(tmp_path / "out" / "scow.toml"), Library()).design == scow


def test_a_players_own_table_is_read_for_the_game_that_he_names(tmp_path, cli):
    script(tmp_path)
    (tmp_path / "t.csv").write_text("Name,Timber,Crew,Guns name,Guns shots\nPunt,3,Tipsy,Pop,4\n")
    flags = "--game", tmp_path / "barges.toml", "--column", "Timber=hull"
    assert cli("import", tmp_path / "t.csv", "-o", tmp_path / "out", *flags).status == 0
    values = identify(str(tmp_path / "out" / "punt.toml"), Library()).design.values
    assert (values["hull"], values["crew"], values["guns"]) == (
        3,
        "tipsy",
        [{"name": "Pop", "shots": 4, "powder": 3, "lost": False}],
    )


def test_a_package_game_loads_none_of_it():
    code = (
        "import sys; from recordsheet.cli import main; main(['play', 'pisky']);"
        "sys.exit(any(name.startswith(('lark', 'recordsheet.games.written')) for name in sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=False).returncode == 0


def test_a_design_may_begin_with_a_row_lost(tmp_path):
    history = played(script(tmp_path, shot([6, 6]), game=GAME.replace('"Aft" }', '"Aft", lost = true }')))
    assert (sheets(history)["Otter"]["guns"]["Aft"], warnings(history)) == ({"shots": 1, "powder": 3, "lost": True}, [])


def test_the_library_opens_on_a_battles_own_game(tmp_path, start):
    player = start(script(tmp_path))
    player.menu("Library", "Browse…")
    (dialog,) = player.dialogs()
    assert [listing.name for listing in dialog.browser.selection()] == ["Scow"]
    player.press("Esc")
