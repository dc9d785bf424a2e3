"""A scenario's picture, and a scenario saved as one file."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from PIL import Image
from scenarios import GAMES, PNG, scenario_file

from recordsheet.cli import main
from recordsheet.files.battle.file import read_battle
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts import forces
from recordsheet.files.scripts.opening import identify
from recordsheet.files.scripts.pictures import LARGEST_PICTURE
from recordsheet.play.session.live import LiveBattle
from recordsheet.text.errors import Refusal


def opened(path):
    return identify(str(path), BUILT_IN)


def save(path, script, battle=None):
    forces.write_scenario(path, script.files, script.title, battle or script.start, script.pictures)
    return opened(path)


def link(path, target):
    with suppress(OSError):
        path.symlink_to(target, target_is_directory=target.is_dir())
    if sys.platform == "win32" and not path.is_symlink():
        pytest.skip("Windows lets only an administrator make a link, and Wine makes none")


@pytest.mark.parametrize("name", ["maps/table.png", "./maps/table.png", "Maps\\TABLE.PNG", "link.png"])
def test_a_picture_is_found_in_the_scripts_folder(tmp_path, name):
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps/table.png").write_bytes(PNG)
    if name == "link.png":
        link(tmp_path / name, Path("maps/table.png"))
    script = opened(scenario_file(tmp_path, picture=name))
    assert script.pictures[script.start.scenario.picture] == PNG


def test_every_battle_from_a_script_keeps_the_picture(tmp_path):
    path = scenario_file(tmp_path)
    assert main(["play", str(path), "--save", str(tmp_path / "a.battle")]) == 0
    script = opened(path)
    (tmp_path / "map.png").unlink()
    from_library = forces.history_of([script], script.files.game.battle_type())
    for history in (read_battle(tmp_path / "a.battle"), LiveBattle.of(script).history, from_library):
        assert history.pictures[history.battle.scenario.picture] == PNG


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("{outside}", "a full path"),
        ("C:\\maps\\table.png", "a full path"),
        ("../private.png", "may lead out"),
        ("..\\private.png", "may lead out"),
        ("link.png", "a link that leads out"),
        ("up/private.png", "a link that leads out"),
        ("loop.png", "cannot be read"),
        pytest.param(
            "pipe.png",
            "not an ordinary file",
            marks=pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps no pipes in folders"),
        ),
        ("maps", "a folder"),
        ("huge.png", "the most is 10 MiB"),
        ("notes.png", "not a picture"),
        ("gone.png", "no such file"),
    ],
)
def test_a_script_brings_in_nothing_but_a_picture_from_its_folder(tmp_path, name, cause):
    folder, outside = tmp_path / "sent", tmp_path / "private.png"
    (folder / "maps").mkdir(parents=True)
    outside.write_bytes(PNG)
    links, first_part = {"link.png": outside, "up": tmp_path, "loop.png": Path("loop.png")}, name.split("/")[0]
    if first_part in links:
        link(folder / first_part, links[first_part])
    if name == "pipe.png":
        os.mkfifo(folder / name)
    (folder / "notes.png").write_text("BMP platoon, and its orders")
    (folder / "huge.png").write_bytes(PNG)
    os.truncate(folder / "huge.png", LARGEST_PICTURE + 1)
    with pytest.raises(Refusal, match=f"picture: .*{cause}"):
        opened(scenario_file(folder, picture=name.format(outside=outside)))


@pytest.mark.parametrize("game", GAMES)
def test_a_saved_scenario_is_one_file_that_reads_back_equal(tmp_path, game):
    script = opened(scenario_file(tmp_path, game))
    (tmp_path / "sent").mkdir()
    again = save(tmp_path / "sent/ford.toml", script)
    assert [path.name for path in (tmp_path / "sent").iterdir()] == ["ford.toml"]
    assert (again.title, again.start, again.pictures) == (script.title, script.start, script.pictures)
    assert again.start.scenario.side("North").briefing == "Hold until dusk.\n\nThe mill is mined."
    assert again.start.unit(3).arrives == 2


def test_a_large_picture_travels_and_is_replaced_without_the_comments(tmp_path):
    path, out = scenario_file(tmp_path), tmp_path / "out.toml"
    small = opened(path)
    Image.frombytes("L", (2048, 1024), Random(1).randbytes(2 * 2**20)).save(tmp_path / "map.png")
    large = (tmp_path / "map.png").read_bytes()
    assert list(save(out, opened(path)).pictures.values()) == [large]
    out.write_text("# For Tuesday\n" + out.read_text())
    assert list(save(out, small).pictures.values()) == [PNG]
    assert out.read_text().startswith("# For Tuesday\n")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("iVBOR", "iV*OR", "not base64"),
        ("iVBOR", "aaaaa", "not a picture"),
        ("base64 =", "bytes =", 'its key "base64"'),
        ("base64 =", "turns = 3\nbase64 =", '"turns" is not a known key here'),
        ("turns =", 'picture = "map.png"\nturns =', "both given"),
    ],
)
def test_a_spoiled_picture_inside_a_scenario_is_named(tmp_path, old, new, cause):
    out = tmp_path / "out.toml"
    save(out, opened(scenario_file(tmp_path)))
    out.write_text(out.read_text().replace(old, new))
    with pytest.raises(Refusal, match=cause):
        opened(out)


def test_a_scenario_that_could_not_be_read_back_is_not_written(tmp_path):
    script, out = opened(scenario_file(tmp_path)), tmp_path / "out.toml"
    with pytest.raises(Refusal, match="a secret objective asks to destroy has left"):
        save(out, script, script.start.without(2))
    with pytest.raises(Refusal, match="North has orders or an objective, but no units"):
        save(out, script, script.start.without(1))
    assert not out.exists()


@pytest.mark.parametrize("game", GAMES)
def test_a_force_forgets_its_arrivals_and_a_scenario_follows_its_units_into_a_battle(tmp_path, game):
    script = opened(scenario_file(tmp_path, game))
    south = [unit.but(side="Guests") for unit in script.start.units.values() if unit.side == "South"]
    forces.write_force(tmp_path / "force.toml", script.files, "Guests", south)
    force = opened(tmp_path / "force.toml")
    assert [(unit.arrives, unit.reserve) for unit in force.start.units.values()] == [(0, False)] * 2
    battle = forces.battle_of([force, script], script.files.game.battle_type())
    target = battle.unit(battle.scenario.objective(2).destroy)
    assert (target.id, target.side, battle.scenario.turns, battle.unit(5).arrives) == (4, "South", 3, 2)
    with pytest.raises(Refusal, match="a battle has one scenario"):
        forces.battle_of([script, script], battle)


def test_a_side_that_takes_its_forces_name_keeps_its_briefing(tmp_path):
    path = tmp_path / "raid.toml"
    path.write_text(
        'game = "shellshock"\ntitle = "Raiders"\nsides = [{name = "Red", briefing = "Go."}]\n'
        'objectives = [{name = "Exit", points = 1, side = "Red"}]\n'
        'units = [{name = "One", side = "Red", design = "Wallace"}]'
    )
    script = opened(path)
    for battle in (forces.named_start(script), forces.battle_of([script], script.files.game.battle_type())):
        assert (battle.scenario.side("Raiders").briefing, battle.scenario.objective(1).side) == ("Go.", "Raiders")
