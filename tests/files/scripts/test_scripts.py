import shutil
import subprocess
import sys

import pytest
from table import DATA, Duel, Skirmish, Table

from recordsheet.files.library.library import BUILT_IN

SCRIPT, DESIGN = (DATA / "skirmish.toml").read_text("utf-8"), (DATA / "badger.toml").read_text("utf-8")


@pytest.fixture
def play(cli, tmp_path):
    def run(script=SCRIPT, design=DESIGN, *options, encoding="utf-8"):
        (tmp_path / "game.toml").write_bytes(script.encode(encoding))
        (tmp_path / "badger.toml").write_bytes(design.encode(encoding))
        return cli("play", tmp_path / "game.toml", "--json", *options)

    return run


def test_play_prints_the_documented_json(play):
    printed = play().json
    assert [{k: v for k, v in step.items() if k != "text"} for step in printed["steps"]] == [
        {"warnings": [], "moved": 7, "slips": 1},
        {"warnings": [], "internal": 15, "percent": 10},
        {"warnings": []},
    ]
    assert printed["units"]["Brock"] == {
        "armor": {"front": 120, "left": 56, "right": 80, "rear": 40},
        "crossed": list(range(20, 28)),
        "lost": ["C", "X"],
        "destroyed": False,
        "in_play": True,
        "speed": 0,
        "straight": 0,
        "ecv": 10277,
        "markers": [],
        "withdrawn": False,
    }


def test_a_saved_battle_plays_back_the_same_without_its_design_file(play, cli, tmp_path):
    printed = play(SCRIPT, DESIGN, "--save", tmp_path / "out.battle").json
    (tmp_path / "badger.toml").unlink()
    assert cli("play", tmp_path / "out.battle", "--json").json == printed


def test_a_missing_roll_is_named_unless_a_seed_rolls_it(play):
    script = SCRIPT.replace("location = 20, ", "")
    assert 'step 2: dice: "location" needs 1 more die' in play(script).err
    assert play(script, DESIGN, "--seed", 4).json == play(script, DESIGN, "--seed", 4).json is not None


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "piloting = 4",
            "pilotting = 4",
            'no. 1 ("Blaireau gris"): "pilotting" is not a known key. The nearest is "piloting"',
        ),
        ('cells = "1-12"', 'cells = "1-140"', "there is no cell 140"),
        ('cells = "1-12"', 'cells = "1-13"', "cell 13 is given to both A and C"),
        ("range = 14.5", "range = nan", 'step 2: range: "nan" is not a number'),
        ("range = 14.5", "range = -1", "range: -1 is too low"),
        ("kill_points = 60", "kill_points = 0", "kill_points: 0 is too low"),
        ("kill_points = 60", "", "Brock's kill points is blank"),
        ("hit = [3, 4]", "hit = [3, 11]", "dice: hit: no. 2: 11 is too high"),
        ('name = "Brock"', 'name = "blaireau GRIS"', "two units are called"),
        ('design = "badger.toml"', 'design = "stoat.toml"', "stoat.toml: there is no such file"),
        ('design = "badger.toml"', 'design = "Masson"', 'The nearest is "Mason"'),
        ('target = "Brock"', 'target = "Brok"', 'target: there is no unit called "Brok"'),
        ('ammo = "Sabot"', 'ammo = "Sabbot"', 'no 140mm cannon round called "Sabbot"'),
        ('facing = "left"', 'facing = "top"', "is not front, left, rear or right"),
        ('do = "end turn"', 'do = "dance"', 'step 3: do: "dance" is not'),
        ('"rear", "front', '"raer", "front', 'assumed: "raer" is not a figure'),
        ('game = "shellshock"', 'format = 2\ngame = "shellshock"', "format 2, from a newer Recordsheet"),
        ('game = "shellshock"', "", '"game" is missing'),
        ("speed = 4", "speed = 4 4", "line 12"),
        ("speed = 4", "speed = 4\nSPEED = 5", '"speed" is given twice'),
    ],
)
def test_bad_input_exits_with_2_naming_the_file_place_and_cause(play, tmp_path, old, new, message):
    result = play(SCRIPT.replace(old, new), DESIGN.replace(old, new), "--save", tmp_path / "out.battle")
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert "game.toml" in result.err and message in result.err
    assert not list(tmp_path.glob("*.battle*"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "cp1252"])
def test_any_usual_encoding_with_windows_line_ends_reads_the_same(play, encoding):
    assert play(SCRIPT.replace("\n", "\r\n"), DESIGN.replace("\n", "\r\n"), encoding=encoding).json == play().json


@pytest.mark.parametrize(
    ("name", "encoding"), [("Барсук", "cp1251"), ("Żółw błękitny", "cp1250"), ("Ærø Müller", "cp1252")]
)
def test_a_guess_at_a_code_page_is_told_and_can_be_overruled(play, name, encoding):
    script = SCRIPT.replace("Défense", "North").replace("Brock", name)
    assert "is not UTF-8, and was read as cp125" in play(script, encoding=encoding).err
    assert name in play(script, DESIGN, "--encoding", encoding, encoding=encoding).json["units"]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.upper().replace("BLAIREAU GRIS", "Blaireau gris").replace("BROCK", "Brock"),
        lambda text: text.replace("armor", "armour"),
        lambda text: text.replace("13-22", "13–22").replace("23-27", "23 — 27").replace("70, 75", "70; 75"),
        lambda text: text.replace("14.5", '"14,5"').replace("9000", '"9,000"').replace("[6, 4, 10]", '"6/4/10"'),
        lambda text: text.replace('"Brock"', "“Brock”").replace(" = ", "\u00a0= ").replace("true", "True"),
        lambda text: (
            text.replace('"left"', '" Left "').replace('"badger.toml"', '".\\badger.toml"').replace("\n", "\r")
        ),
        lambda text: text.replace("[[steps]]", "[[Steps]]", 1),
    ],
)
def test_a_file_as_people_type_it_reads_like_a_clean_one(play, change):
    assert play(change(SCRIPT), change(DESIGN)).json["units"] == play().json["units"]


def test_a_script_corrects_an_earlier_step_and_gives_the_rolls_that_it_newly_needs(play):
    correction = '[[steps]]\ndo = "correct"\nstep = 2\nwith = { facing = "right", dice = { location = 78 } }\n'
    assert '"explosions" needs 2 more dice' in play(SCRIPT + correction).err
    brock = play(SCRIPT + correction + "dice = { explosions = [[9, 1]] }").json["units"]["Brock"]
    assert (brock["armor"]["left"], brock["armor"]["right"], brock["lost"]) == (80, 56, ["J"])


def test_a_script_adds_edits_and_removes_units_and_changes_a_rule(play):
    steps = [
        'do = "add"\nunits = [{ name = "Late", side = "attack", design = "Wallace" }]',
        'do = "edit"\nunit = "Late"\nfield = "design.weapons.Scythe.dsp"\nvalue = [1, 2, 3]',
        'do = "house rule"\nrule = "phased_combat"\nvalue = true',
        'do = "remove"\nunit = "Brock"',
    ]
    printed = play(SCRIPT + "".join(f"[[steps]]\n{step}\n" for step in steps)).json
    assert [step["text"] for step in printed["steps"][3:]] == [
        "Late joins the battle for Attack.",
        "Late: Scythe D/S/P changes from 12/12/20 to 1/2/3.",
        "House rule: Phased Combat is now on.",
        "Brock is removed from the battle.",
    ]


def test_the_five_designs_have_no_blanks():
    designs = BUILT_IN.designs("shellshock")
    assert list(designs) == ["Bison-GP", "Bulldog-GS", "Mason", "Prescott-9t", "Wallace"]
    for design in designs.values():
        figures = [
            getattr(record, name)
            for record in (design, design.front, design.side, design.rear)
            for name in record.__struct_fields__
        ]
        assert None not in figures and design.turn_numbers and design.items("crew")


@pytest.mark.slow
def test_play_needs_no_qt_and_print_needs_no_screen(tmp_path, monkeypatch):
    shutil.copytree(DATA, tmp_path / "data")
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    script = str(tmp_path / "data" / "skirmish.toml")
    imports = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "recordsheet", "play", script], capture_output=True, check=True
    )
    assert b"PySide6" not in imports.stderr and b"Turn 1" in imports.stdout
    subprocess.run([sys.executable, "-m", "recordsheet", "print", script, "-o", tmp_path / "a.pdf"], check=True)
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_hits_are_marked_by_a_letter_that_is_a_digit():
    items = [{"letter": "2", "name": "Radio", "cells": "1-5"}, {"letter": "1", "name": "Engine", "cells": "6-9"}]
    table = Table(
        "shellshock", [{"name": "A", "side": "X", "design": "D"}], designs=[{"name": "D", "equipment": items}]
    )
    table.edit("A", "hits.2", 1)
    assert [item.name for item in table["A"].lost_items()] == ["Radio"]


def test_a_ruling_that_is_never_asked_for_gets_a_warning():
    assert Duel().fire({"hit": [2, 3]}, rulings={"percent": 20}).warnings == ("The ruling on percent was not needed.",)
    assert Duel().hit(rulings={"hit": True}).warnings == ()
    assert (
        "The ruling on saved was not needed." in Skirmish().fire(hit=[19], keys={"rulings": {"saved": True}}).warnings
    )
