"""The designer, the library, forces and spreadsheets, through the window."""

import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog
from table import DATA

from recordsheet.files.battle.file import read_battle
from recordsheet.files.library.library import BUILT_IN, Library, read_design
from recordsheet.files.scripts import forces
from recordsheet.ui.shell.window import Window

BADGER = read_design(DATA / "badger.toml", BUILT_IN)[1]


@pytest.fixture
def designer(player):
    player.menu("Library", "New design", "Shellshock")
    yield player
    for dialog in player.dialogs():
        dialog.accept()


def own(home, game="shellshock"):
    return {x.name: x.design for x in Library(home / "library").own_listings() if x.game == game}


def click_row(player, name, words, modifier=Qt.KeyboardModifier.NoModifier):
    rows = player.find(name)
    item = next(rows.item(row) for row in range(rows.count()) if rows.item(row).text().startswith(words))
    player.clicks += 1
    QTest.mouseClick(rows.viewport(), Qt.MouseButton.LeftButton, modifier, rows.visualItemRect(item).center())
    player.settle()


def test_the_badger_is_typed_into_a_blank_sheet_in_at_most_900_keystrokes(designer, home):
    designer.type("Badger\ttr\t2\t9000\t\tgunner\t\t4 12 3\t0 1 6\n4 3\n8 6 3\t")
    designer.type("10 12 7 8 6 30 30 120\t8 12 5 6 5 28 15 80\t9 12 6 7 4 24 8 40\t22\t1\ty\t2\t")
    designer.type("140mm cannon\t\tbal ind\t\t\tSabot\t6 4 10\tHEP\t9 12 2\t\t")
    designer.type("Grenade launcher\t\t\t2\t4 3 2\tDart\tmi\t\t\t6 6 9\t7\t\t")
    designer.type("Sabot\tHEP\t\t10\t\t5 11 17 23 29 35 41 47 54" + "\t" * 9 + "60\t")
    designer.type("1-12 A 13-22 C 23-27 X 28-40 T 45-49 Y 55-70,75 E 76-83 J 91-95 G 96-100 P\t")
    designer.type("\tSensors\t\t\t\tCannon breech\t140\t\t\tBin 1\t\t\t\tTurret\t\t2\t\tBin 2\t\t\t")
    designer.type("\tEngine\t\t3\t\tFuel tank\t\t\t\tGunner\t\t\t\tPilot\n")
    designer.press("Ctrl+S")
    assert own(home)["Badger"].but(assumed=()) == BADGER.but(assumed=())
    assert designer.sees("Nothing. It is ready to play")
    assert designer.keystrokes <= 900 and designer.clicks == 3


def test_the_chart_takes_a_run_a_pasted_grid_or_a_drag_and_its_key_follows(designer):
    def letters():
        chart = designer.top.design.chart()
        return "".join(chart[cell].letter if cell in chart else "-" for cell in range(1, 101))

    designer.click_box("design.chart.1")
    designer.type("aab-" * 25 + "\n")
    assert letters() == "AAB-" * 25
    QApplication.clipboard().setText("\n".join(["\t".join("CC" + "D" * 7) + "\t"] * 10))
    designer.press("Ctrl+V")
    assert letters() == "CCDDDDDDD-" * 10
    assert [item.letter for item in designer.top.design.equipment] == ["C", "D"]
    canvas, (first,), (last,) = (
        designer.sheet.canvas,
        designer.boxes("design.chart.2"),
        designer.boxes("design.chart.15"),
    )
    QTest.mousePress(canvas, Qt.MouseButton.LeftButton, pos=canvas.rect_of(first).center())
    QTest.mouseRelease(canvas, Qt.MouseButton.LeftButton, pos=canvas.rect_of(last).center())
    assert letters().startswith("C" * 15 + "D")
    designer.press("Ctrl+Z", "Ctrl+Z")
    assert letters() == "AAB-" * 25


def test_an_unfinished_design_is_listed_as_odd_and_still_saves(designer, home):
    designer.type("Sketch\n")
    designer.edit("bins.1.round", "Shell")
    assert designer.sees("Bin 1 has no letter on the chart")
    designer.click("Close")
    designer.click("Save and close")
    assert own(home)["Sketch"].bins == ("Shell",)


@pytest.mark.parametrize("answer", ["Go on with it", "Discard it"])
def test_a_design_that_a_crash_cut_off_is_offered_at_the_next_start(designer, start, home, tmp_path, answer):
    designer.type("Half done\ttr\t2\t9000\t")
    shutil.copytree(home / "drafts", tmp_path / "as the crash left it")
    assert not start().sees("Half done"), "it belongs to the window that is at work on it"
    designer.top.accept()
    shutil.copytree(tmp_path / "as the crash left it", home / "drafts", dirs_exist_ok=True)
    player = start()
    assert player.sees('The design "Half done" was left open')
    player.click(answer)
    if answer == "Go on with it":
        player.click("Close")
        player.click("Save and close")
    assert [design.ecv for design in own(home).values()] == ([9000] if answer == "Go on with it" else [])
    assert not start().sees("was left open")


def test_a_squad_is_designed_card_by_card(player, home):
    player.menu("Library", "New design", "Ultracombat")
    player.type("Boss\tvet\tnco\tMilitia\n")
    player.edit("figures.1.weapons", "AK12")
    player.click("Add a card")
    player.click("Save to library")
    player.click("Close")
    assert [(e.name, e.rank, len(e.figures)) for e in own(home, "ultracombat")["Militia"].elements] == [
        ("Boss", "nco", 1),
        ("New element", None, 0),
    ]


def test_editing_one_of_ours_makes_a_copy_that_changes_no_saved_battle_and_can_be_given_up(player, start, home):
    player.edit("speed", "1")
    path, before = player.path, player.battle
    player.menu("Library", "Browse…")
    player.type("mason\n")
    player.edit("design.front.armor", "200")
    player.press("Ctrl+S")
    player.click("Close")
    player.click("Close")
    player.press("Ctrl+N")
    player.press("Ctrl+U")
    player.type("mason\n")
    player.click("Done")
    assert player.unit("Mason").armor("front") == 200
    player.menu("Library", "Browse…")
    player.type("mason")
    player.click("Go back to ours")
    player.click("Close")
    assert player.window.host.library.design("shellshock", "Mason").front.armor == 150
    assert (home / "library" / "removed" / "Mason.toml").exists()
    assert start(path).battle == before


def test_the_library_filters_compares_and_lists_a_broken_file_with_its_error(player, home):
    (home / "library").mkdir(parents=True)
    (home / "library" / "oops.toml").write_text('name = "Oops"\nshok = 3')
    shutil.copy(DATA / "badger.toml", home / "library")
    player.menu("Library", "Browse…")
    click_row(player, "Designs", "oops.toml")
    assert player.sees('"shok" is not a known key')
    click_row(player, "Designs", "Badger")
    click_row(player, "Designs", "Mason", Qt.KeyboardModifier.ControlModifier)
    assert [view.canvas.pages[0][0].text for view in player.top.browser.previews if view.isVisible()] == [
        "Badger",
        "Mason",
    ]
    player.choose("Kind", "walker")
    assert player.find("Designs").count() == 2
    player.click("Close")


def test_a_dropped_design_opens_in_the_designer_and_is_saved_with_its_comments(player, home):
    player.drop(DATA / "badger.toml")
    player.edit("design.shock", "23")
    player.press("Ctrl+S")
    player.click("Close")
    assert own(home)["Badger"] == BADGER.but(shock=23)
    assert "pam = true # A remark beside a key." in (home / "library" / "Badger.toml").read_text()


def build_force(player, side, design, **figures):
    player.menu("File", "New force", "Shellshock")
    player.click("Add units…")
    player.top.side.setCurrentText(side)
    for name, text in figures.items():
        player.find(name).setText(text)
    player.type(f"{design}\n\n")
    player.click("Done")


def test_two_forces_fight_and_the_survivors_go_on_to_the_next_battle(player):
    build_force(player, "Hill", "mason", Gunnery="4")
    player.edit("crew.1.name", "Ace")
    player.edit("stores.1.on.1", "Type V")
    player.click("Budget")
    player.type("20000")
    assert player.sees("Hill: 25,016 ECV") and player.sees("5,016 over the budget")
    player.click("Save force")
    build_force(player, "Dale", "wallace", Gunnery="8")
    player.choose("Saved loadouts and forces", "Hill (force)")
    assert player.sees("under Hill (25,016)")
    player.click("Save force")

    player.clicks = 0
    player.menu("File", "Battle from saved forces…")
    click_row(player, "Forces and scenarios", "Hill")
    click_row(player, "Forces and scenarios", "Dale")
    player.click("Start")
    assert player.clicks <= 5 and player.battle.sides() == ["Hill", "Dale"]

    player.press("Ctrl+F")
    player.type("wallace\tmason\t\t\n99\n211\nw2\tm2\t\t\n99\n311\nm2\tw2\t\t20")
    player.press("Ctrl+3")
    player.type("\n99\n116\n")
    player.press("Ctrl+E")
    player.show_sheet("Mason")
    player.menu("Battle", "Forces and budget")
    veteran = player.unit("Mason #2")
    assert (veteran.armor("front"), veteran.kills, veteran.spent, veteran.crew[0].name) == (114, 1, ("s1",), "Ace")
    player.click("The whole side")
    player.click("Re-arm")
    player.click("Start a battle")
    assert len(player.history) == 0
    assert (player.unit("Mason #2").armor("front"), player.unit("Mason #2").spent) == (114, ())


def test_an_exported_scenario_opens_with_no_library_and_a_loadout_brings_its_own_store(player, cli, tmp_path, home):
    player.edit("design.front.armor", "222")
    player.edit("stores.5.on.2", "Type X")
    player.menu("Battle", "Forces and budget")
    player.click("Save loadout")
    player.choose("Saved loadouts and forces", "Mason #1 (loadout)")
    player.click("Add it")
    assert player.unit("Mason #3").stores[-1].name == "Type X"
    assert "Type X" in (home / "library" / "parts" / "shellshock.toml").read_text()
    player.click("Export to a file…")
    player.give_file(tmp_path / "sent.toml")
    shutil.rmtree(home / "library")
    units = cli("play", tmp_path / "sent.toml", "--json").json["units"]
    assert [units[name]["armor"]["front"] for name in ("Mason #1", "Mason #2")] == [222, 150]


def test_import_shows_what_it_read_and_overwrites_nothing_unasked(player, cli, tmp_path, home):
    cli("export", DATA / "badger.toml", "Wallace", "-o", tmp_path / "two.xlsx")
    player.window.host.library.save("shellshock", BADGER.but(shock=1))
    player.menu("Library", "Import a spreadsheet…")
    player.give_file(tmp_path / "two.xlsx")
    assert player.sees("Read: 2 designs") and list(own(home)) == ["Badger"]
    player.click("Add the ticked ones")
    assert {name: design.shock for name, design in own(home).items()} == {"Badger": 1, "Wallace": 18}
    player.menu("Library", "Export my designs…")
    player.give_file(tmp_path / "mine.csv")
    assert cli("import", tmp_path / "mine.csv", "-o", tmp_path / "out").out.count("\n") == 2


def test_a_force_that_was_left_as_red_fights_under_the_name_it_was_saved_as(player):
    build_force(player, "Red", "mason")
    player.click("Force name")
    player.press("Ctrl+A")
    player.type("Iron Guard")
    player.click("Save force")
    assert player.window.windowTitle().startswith("Iron Guard")
    build_force(player, "Red", "wallace")
    player.choose("Saved loadouts and forces", "Iron Guard (force)")
    player.click("Add it")
    assert player.battle.sides() == ["Red", "Iron Guard"]


@pytest.mark.parametrize(("answer", "names"), [("Keep both", ["First", "Second"]), ("Rename it", ["Second"])])
def test_saving_a_design_under_a_new_name_asks_about_the_old_one(designer, home, answer, names):
    designer.type("First\n")
    designer.press("Ctrl+S")
    designer.edit("design.name", "Second")
    designer.press("Ctrl+S")
    assert list(own(home)) == ["First"]
    designer.click(answer)
    assert sorted(own(home)) == names


def test_forces_whose_names_differ_only_in_punctuation_are_both_kept(player, home):
    player.window.forces.show_panel()
    for title in ("1/7 Cav", "1-7 Cav", "1-7 Cav"):
        player.click("Force name")
        player.press("Ctrl+A")
        player.type(title)
        player.click("Save force")
    player.click("Replace it")
    saved = forces.saved(Library(home / "library"), "forces")
    assert sorted(script.title for script in saved.values()) == ["1-7 Cav", "1/7 Cav"]


def test_back_to_the_dice_from_a_new_force_is_the_battle_that_was_left(player):
    player.click("Play all steps")
    left = player.battle
    player.menu("File", "New force", "Shellshock")
    player.click("Back to the dice")
    assert player.battle == left
    player.show_sheet("Bison")  # The game is over, so the closing screen covers the sheets.
    player.edit("speed", "2")
    assert read_battle(player.path).battle == player.battle


def test_a_design_named_at_the_start_opens_in_a_designer_of_its_full_size(qapp):
    window = Window(str(DATA / "badger.toml"))
    (designer,) = window.findChildren(QDialog)
    assert designer.height() > 0.8 * window.height()
    designer.reject()
    window.close()
