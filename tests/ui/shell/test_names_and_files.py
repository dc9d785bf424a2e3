"""Checks the names of files and copies, the order of lists, and characters that cannot be printed."""

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QMenu

from recordsheet.files.disk import resource
from recordsheet.sheets.boxes import Box
from recordsheet.sheets.glyphs import without_glyphs
from recordsheet.text.words import best_matches, unused_names
from recordsheet.ui.widgets import settings
from recordsheet.ui.widgets.sorting import in_order

NO_FONT_HAS = "\U0010fffd"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "saved").mkdir()
    return tmp_path / "saved"


def names_in(folder):
    return [path.name for path in folder.iterdir() if path.suffix != ".lock" and not path.name.startswith(".")]


def save_as(player, path):
    player.menu("File", "Save as…")
    player.give_file(path)


@pytest.mark.parametrize(
    ("menu", "button", "suffix"),
    [
        (("File", "Save as…"), None, ".battle"),
        (("File", "Print…"), "Save as PDF…", ".pdf"),
        (("File", "Report…"), "Save as a picture…", ".png"),
        (("File", "Report…"), "Save as Markdown…", ".md"),
        (("Library", "Save a spreadsheet template…"), None, ".xlsx"),
        (("Battle", "Forces and budget"), "Export to a file…", ".toml"),
        (("Battle", "Scenario…"), "Save to a file…", ".toml"),
    ],
)
def test_a_name_with_a_dot_gets_its_extension(player, folder, menu, button, suffix):
    player.menu(*menu)
    if button:
        player.click(button)
    player.give_file(folder / "Red vs. Blue")
    assert (folder / f"Red vs. Blue{suffix}").stat().st_size
    assert not (folder / "Red vs. Blue").exists()
    if menu == ("Battle", "Scenario…"):
        player.settle()
        player.click("Cancel")


def test_an_extension_that_was_typed_is_kept(player, folder):
    player.menu("Library", "Save a spreadsheet template…")
    player.give_file(folder / "Mk. 2.CSV")
    assert names_in(folder) == ["Mk. 2.CSV"]


@pytest.mark.parametrize(("answer", "is_kept"), [("Cancel", True), ("Replace it", False)])
def test_the_added_extension_never_replaces_a_file_unasked(player, folder, answer, is_kept):
    (folder / "Red vs. Blue.xlsx").write_bytes(b"mine")
    player.menu("Library", "Save a spreadsheet template…")
    player.give_file(folder / "Red vs. Blue")
    assert player.sees("Red vs. Blue.xlsx is already there")
    player.click(answer)
    assert ((folder / "Red vs. Blue.xlsx").read_bytes() == b"mine") is is_kept


def test_a_battle_that_has_vanished_is_told_of_once_and_leaves_the_recent_files(start, folder):
    first = start()
    save_as(first, folder / "Tuesday.battle")
    first.close_window()
    (folder / "Tuesday.battle").unlink()
    second = start(None)
    assert second.sees("Tuesday.battle is no longer there")
    second.close_window()
    assert not start(None).sees("Tuesday")
    assert settings.recent() == []


def test_recent_files_of_one_name_show_the_folders_that_differ(player, folder):
    paths = [folder / "club" / "May" / "Final.battle", folder / "home" / "May" / "Final.battle", folder / "Ford.battle"]
    for path in reversed(paths):
        settings.add_recent(str(path))
    recent = next(menu for menu in player.window.findChildren(QMenu) if menu.title() == "Recent")
    recent.aboutToShow.emit()
    labels = [action.text().replace("\\", "/") for action in recent.actions()]
    assert labels == ["Final.battle, in club/May", "Final.battle, in home/May", "Ford.battle"]


@pytest.fixture
def designs(home):
    (home / "library").mkdir(parents=True, exist_ok=True)
    mason = resource("shellshock", "designs", "mason.toml").read_text(encoding="utf-8")
    names = ["Eagle 2", "Eagle 10", "Éclair", "eel", "Fox", "Fox copy"]
    for place, name in enumerate(reversed(names)):
        (home / "library" / f"{place}.toml").write_text(mason.replace('"Mason"', f'"{name}"', 1), encoding="utf-8")
    return names


def listed(player):
    rows = player.find("Designs")
    return [rows.item(row).text().partition("\n")[0] for row in range(rows.count())]


def test_the_library_is_in_a_readers_order_and_is_searched_without_accents(designs, player):
    player.menu("Library", "Browse…")
    assert [name for name in listed(player) if name in designs] == designs
    player.fill("Search", "eclair")
    assert listed(player) == ["Éclair"]
    player.top.reject()


def test_the_match_ups_list_designs_in_the_same_order(designs, player):
    player.menu("Library", "Match-ups…")
    options = player.find("One design")
    assert [name for name in map(options.itemText, range(options.count())) if name in designs] == designs
    player.top.reject()


def test_saved_forces_are_listed_by_title(player):
    player.menu("Battle", "Forces and budget")
    for name in ("Tank 10", "Zulu", "Tank 2", "Élan"):
        player.edit("name", name)
        player.click("Save loadout")
    options = player.find("Saved loadouts and forces")
    titles = [options.itemText(row).removesuffix(" (loadout)") for row in range(1, options.count())]
    assert titles == ["Élan", "Tank 2", "Tank 10", "Zulu"]


@pytest.mark.parametrize("language", ["C", "fr_FR", "ru_RU"])
def test_the_order_holds_whatever_the_language(qapp, language):
    usual = QLocale()
    QLocale.setDefault(QLocale(language))
    try:
        assert in_order(["F", "É 10", "É 2", "d"]) == ["d", "É 2", "É 10", "F"]
    finally:
        QLocale.setDefault(usual)


def test_a_search_ignores_accents_but_prefers_the_name_that_has_them_as_typed():
    names = ["Elan", "Élan", "Łoś", "Bjørn"]
    assert [best_matches(typed, names) for typed in ("elan", "élan", "los", "bjorn")] == [[0, 1], [1, 0], [2], [3]]


def test_a_unit_is_picked_without_its_accent(player):
    player.edit("name", "Éclair")
    player.press("Ctrl+F")
    player.type("bu\tecl\t")
    assert player.form.advisor.target.value == player.unit("Éclair").id


def test_a_copy_of_a_numbered_unit_takes_the_next_number(player):
    player.menu("Battle", "Forces and budget")
    player.click_unit("Mason #2")
    player.click("Copy unit")
    assert [unit.name for unit in player.battle.units.values()][-1] == "Mason #3"


def test_a_copy_leaves_the_names_that_come_with_it_alone():
    assert unused_names(["Mason #1", "Mason #2", "Mason"], ["mason #1", "Mason"]) == [
        "Mason #3",
        "Mason #2",
        "Mason #4",
    ]


def test_a_copy_of_a_designs_copy_is_numbered(designs, player):
    player.menu("Library", "Browse…")
    player.fill("Search", "Fox copy")
    player.click("Copy")
    assert [unit.name for unit in player.sheet.battle.units.values()] == ["Fox copy #2"]
    player.top.reject()
    player.settle()
    player.top.reject()


def test_a_pair_split_in_the_window_counts_on(start):
    player = start("pisky")
    player.show_sheet("LGT")
    player.view.open_unit(player.unit("LGT").id)
    player.edit("name", "Team #2")
    player.press("Ctrl+M")
    player.fill("Element", "team #2\t")
    player.choose("Other orders", "Split into pairs")
    player.click("Apply")
    assert [unit.name for unit in player.battle.units.values()][-1] == "Team #3"


def test_a_pair_split_by_a_script_keeps_the_name_that_it_always_had(cli, tmp_path):
    set_up = resource("ultracombat", "scenarios", "pisky.toml").read_text(encoding="utf-8").partition("[[steps]]")[0]
    (tmp_path / "pisky.png").write_bytes(resource("ultracombat", "scenarios", "pisky.png").read_bytes())
    steps = "".join(f'[[steps]]\ndo = "split into pairs"\nunit = "{name}"\n' for name in ("LGT", "LGT #2"))
    (tmp_path / "pairs.toml").write_text(set_up + steps, encoding="utf-8")
    played = cli("play", tmp_path / "pairs.toml", "--json")
    assert played.status == 0, played.err
    assert list(played.json["units"])[-2:] == ["LGT #2", "LGT #2 #2"]


def test_only_a_character_that_would_be_a_box_lacks_a_glyph(qapp):
    assert without_glyphs([Box(f"É−… Ж\u200e\u00a0\u2066x\u2069\ufe0f\u00ad {NO_FONT_HAS}")]) == {NO_FONT_HAS}


@pytest.mark.parametrize("command", ["Print…", "Report…"])
def test_a_preview_and_its_pdf_warn_of_a_character_with_no_glyph(player, folder, command):
    player.menu("File", command)
    assert not player.sees("No font")
    player.click("Close")
    player.edit("name", f"Mason {NO_FONT_HAS}")
    player.menu("File", command)
    assert player.sees("No font on this computer has U+10FFFD, so it prints as a box.")
    player.click("Save as PDF…")
    player.give_file(folder / "out.pdf")
    assert player.sees("The PDF is saved") and player.sees("U+10FFFD")


@pytest.mark.parametrize(
    ("command", "output", "warns"),
    [("print", "a.pdf", True), ("report", "a.pdf", True), ("report", "a.png", True), ("report", "a.md", False)],
)
def test_the_commands_warn_of_a_character_with_no_glyph(player, cli, folder, command, output, warns):
    assert cli(command, "example-combat", "-o", folder / output).err == ""
    player.edit("name", f"Mason {NO_FONT_HAS}")
    result = cli(command, player.path, "-o", folder / output)
    assert (result.status, "U+10FFFD" in result.err) == (0, warns)
