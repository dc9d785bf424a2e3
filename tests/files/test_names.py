"""A name comes back as it was typed, whatever TOML or a spreadsheet might take it for."""

import designs
import pytest

from recordsheet.files.library.library import BUILT_IN, read_design, write_design
from recordsheet.files.tables.exporting import export_designs
from recordsheet.files.tables.importing import import_designs

NAMES = [
    *["True-Shot", "TRUE", "False", "Not-FALSE", "True Shot", "true", "yes", "No", "N", "off", "None", "nan", "inf"],
    *["7", "0", "007", "1.10", "1,000", "1e5", "1E+05", "0x1F", "1_000", "-3", "50%", "$5", "(5)", "½"],
    *["1/2", "7/5/12", "1-12", "2010-06-04", "12:30", "Mar 3", "May", "46034"],
    *["=A1", "=", "@home", "#N/A", "#1", "'Tis", "'7", "'", '"Bob"', "“Bob”", "‘Bob’", "A–B", "a\\b.toml", "[Ace]"],
    *["(none)", "(Empty)", "a, b", "a;b", "a.b", "Name", "Notes", "Armour", "format", "_x0041_", "A_x005F_B"],
    *["Total", "Sum"],
]


def shellshock(name):
    return {
        "name": name,
        "crew": [name],
        "bins": [name, name],
        "weapons": [{"name": name, "ammo": {name: [1, 2, 3]}}],
        "equipment": [{"letter": "A", "name": name, "weapon": name}],
        "assumed": [f"weapons.{name}.ammo.{name}.dsp"],
    }


def ultracombat(name):
    weapon = name.replace("+", "")  # A plus joins a figure's weapons.
    leader = {"name": name, "figures": [weapon], "figure_names": [name], "weapons": [weapon]}
    follower = {"name": "Team", "figures": [f"{weapon}+M4"], "team": name}
    return {"name": name, "weapons": [{"name": weapon}], "elements": [leader, follower]}


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("table", [shellshock, ultracombat])
def test_a_name_comes_back_from_toml_csv_and_xlsx(tmp_path, table, name):
    listing = designs.listing(table.__name__, table(name))
    assert listing.name == name
    for _ in ("a new file", "over that file"):
        write_design(tmp_path / "a.toml", listing.game, listing.design)
        assert read_design(tmp_path / "a.toml", BUILT_IN)[1] == listing.design
    for path in (tmp_path / "a.csv", tmp_path / "a.xlsx"):
        export_designs(path, [listing])
        assert [found.design for found in import_designs(path, BUILT_IN).listings] == [listing.design]


def rounds_in(path):
    return read_design(path, BUILT_IN)[1].round_names()


def test_true_is_a_name_in_a_key_and_a_yes_in_a_value(tmp_path):
    path = tmp_path / "a.toml"
    path.write_text('name = "A"\npam = TRUE# Yes.\nweapons = [{name = "Gun", ammo = {TRUE=[], A-False = []}}]')
    assert rounds_in(path) == ["TRUE", "A-False"] and read_design(path, BUILT_IN)[1].pam is True


@pytest.mark.parametrize(
    "names",
    [["TRUE-SHOT", "Armour"], ["True Shot", "armor"], ["Armour", "True-Shot"], ["True-Shot", "True_Shot", "Armour"]],
)
def test_rounds_under_their_own_heading_are_saved_as_respelled_or_moved(tmp_path, names):
    path = tmp_path / "a.toml"
    path.write_text('name = "A"\n[[weapons]]\nname = "Gun"\n[weapons.ammo]\nTrue-Shot = [] # Rare.\nArmour = []\n')
    table = {"name": "A", "weapons": [{"name": "Gun", "ammo": {name: [] for name in names}}]}
    write_design(path, "shellshock", designs.listing("shellshock", table).design)
    assert rounds_in(path) == names
    assert "# Rare." in path.read_text() and "[weapons.ammo]" in path.read_text()
