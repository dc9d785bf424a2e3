"""A table changes only the figures that it has, and what it replaces is kept."""

import pytest

from recordsheet.files.games import files_for
from recordsheet.files.library.library import BUILT_IN, Library

STOAT = """# Mine.
name = "Stoat"
kind = "treaded"
ecv = 5200
crew = ["driver", "loader"]
assumed = ["ecv", "rear", "weapons.Gun.dsp", "weapons.MG.dsp"]
turn_numbers = { 0 = 1, 8 = 6 }
front = { armor = 90, ballistic = 10 }
rear = { armor = 30, ballistic = 8 }
weapons = [
    { name = "Gun", class = ["ballistic"], dsp = [7, 5, 9], seat = "loader" },
    { name = "MG", dsp = [1, 0, 1], ammo = { Ball = [1, 0, 2] } },
]
equipment = [{ letter = "E", name = "Engine", cells = "1-50", role = "engine" }]
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "My tank.toml").write_text(STOAT)
    return tmp_path / "in"


def keys_of(folder, name="Stoat", game="shellshock"):
    return files_for(game).design_table(Library(folder).design(game, name))


@pytest.fixture
def update(cli, folder, tmp_path):
    def run(text, *flags, to=folder):
        (tmp_path / "a.csv").write_text(text)
        return cli("import", tmp_path / "a.csv", "-o", to, *flags)

    return run


@pytest.mark.parametrize("flags", [[], ["--overwrite"]])
def test_a_price_list_changes_only_the_price(update, folder, flags):
    before = keys_of(folder)
    result = update("Vehicle,Points,Front\nSTOAT,5400,", *flags)
    assert keys_of(folder) == before | {"ecv": 5400, "assumed": before["assumed"][1:]}
    copy = folder / "earlier" / "My tank.toml"
    assert copy.read_text() == STOAT and str(copy) in result.err
    assert [path.name for path in folder.glob("*.toml")] == ["My tank.toml"]
    assert "# Mine." in (folder / "My tank.toml").read_text()


def test_a_dry_run_changes_nothing(update, folder):
    assert update("Vehicle,Points\nStoat,5400", "--dry-run").status == 0
    assert [path.read_text() for path in folder.iterdir()] == [STOAT]


def test_lists_and_faces_are_changed_piece_by_piece(update, folder):
    before = keys_of(folder)
    update(
        'Name,Rear,Crew,Weapon,DSP,Ammo,Equipment\nStoat,35,2,gun,8/5/9,,"Engine, Extinguisher"\n,,,MG,,ball\n,,,Zap'
    )
    after, (gun, mg) = keys_of(folder), before["weapons"]
    assert after["rear"] == {"armor": 35, "ballistic": 8} and after["crew"] == before["crew"]
    assert after["weapons"] == [gun | {"dsp": [8, 5, 9]}, mg, {"name": "Zap"}]
    assert after["equipment"] == [*before["equipment"], {"letter": "A", "name": "Extinguisher"}]
    assert set(after["assumed"]) == {"ecv", "rear.ballistic", "weapons.MG.dsp"}


def test_a_figure_or_a_list_is_cleared_only_by_saying_so(update, folder):
    update("name,front armor,weapons name\nStoat,(empty),(none)")
    after = keys_of(folder)
    assert after["front"] == {"ballistic": 10} and "weapons" not in after and after["assumed"] == ["ecv", "rear"]


def test_a_row_taken_out_of_an_export_leaves_the_design(cli, update, folder, tmp_path):
    (tmp_path / "less.toml").write_text('name = "Stoat"\nturn_numbers = { 0 = 2 }\nweapons = [{ name = "Gun" }]')
    cli("export", tmp_path / "less.toml", "-o", tmp_path / "b.csv")
    cli("import", tmp_path / "b.csv", "-o", folder)
    after = keys_of(folder)
    assert (after["weapons"], after["turn_numbers"], after["ecv"]) == ([{"name": "Gun"}], {"0": 2}, 5200)


def test_in_the_library_a_price_for_one_of_ours_goes_on_a_whole_copy(update, home):
    update("Vehicle,Points\nMason,1", to=home / "library")
    mine, ours = Library(home / "library").design("shellshock", "Mason"), BUILT_IN.design("shellshock", "Mason")
    assert mine.but(assumed=()) == ours.but(ecv=1, assumed=())


def test_a_file_in_the_way_that_is_no_design_needs_the_flag_and_is_kept(update, folder):
    (folder / "fox.toml").write_text("notes")
    assert "--overwrite" in update("Name\nFox").err and (folder / "fox.toml").read_text() == "notes"
    assert update("Name\nFox", "--overwrite").status == 0
    assert (folder / "earlier" / "fox.toml").read_text() == "notes" and keys_of(folder, "Fox") == {"name": "Fox"}


def test_the_folder_cannot_end_as_a_file_does(update, tmp_path):
    assert update("Name\nFox", to=tmp_path / "mine.battle").status == 2 and not (tmp_path / "mine.battle").exists()


def test_a_squads_elements_are_changed_by_name(update, folder):
    update("Squad,Team,Figures\nFirst,Sarge,M4\n,Alpha,2 x M4\nLone,Scout,DMR")
    update("Squad,Team,Quality\nFirst,Alpha,Green\nLone,Scout,Elite")
    assert keys_of(folder, "First", "ultracombat")["elements"] == [
        {"name": "Sarge", "figures": ["M4"]},
        {"name": "Alpha", "quality": "novice", "figures": ["M4", "M4"]},
    ]
    assert keys_of(folder, "Lone", "ultracombat")["elements"] == [
        {"name": "Lone", "quality": "veteran", "figures": ["DMR"]}
    ]
    assert "names the one it means" in update("Squad,Quality\nFirst,Elite").err


def test_a_parts_file_keeps_its_guesses_when_weapons_join_it(update, home):
    path = home / "library" / "parts" / "shellshock.toml"
    path.parent.mkdir(parents=True)
    path.write_text('weapons = [{ name = "Gun", ammo = { HE = [1, 2, 3] }, assumed = ["ammo.HE.dsp"] }]')
    update("Name,DSP\nZap,1/0/1", to=home / "library")
    assert [weapon.assumed for weapon in Library(home / "library").parts("shellshock")[-1].weapons] == [
        ("ammo.HE.dsp",),
        (),
    ]
