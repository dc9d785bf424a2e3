import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from recordsheet.files.library.library import Library
from recordsheet.ui.library.import_dialog import ImportDialog


@pytest.mark.parametrize(
    ("table", "encoding", "first_reading"),
    [
        ("name\nЁж\n", "koi8-r", "is not UTF-8"),
        ("name\n戦車表\n", "cp932", "was read as cp932"),
        ("BMP platoon\nname\nЁж\n", "cp1251", "is not UTF-8"),
    ],
)
def test_choosing_an_encoding_reads_the_table_again(qtbot, tmp_path, table, encoding, first_reading):
    (tmp_path / "a.csv").write_bytes(table.encode(encoding))
    name, library, window = table.split()[-1], Library(tmp_path / "library"), QWidget()
    qtbot.addWidget(window)
    dialog = ImportDialog(window, library, tmp_path / "a.csv", print)
    assert first_reading in dialog.heading.text() + dialog.notices.text()

    for chosen, heading in (("utf-8", "Nothing could be read."), (encoding, "Read: 1 design. Nothing is written yet.")):
        dialog.encoding.set_value(chosen)
        dialog.encoding.activated.emit(dialog.encoding.currentIndex())
        assert dialog.heading.text() == heading
    assert [dialog.list.item(row).text() for row in range(dialog.list.count())] == [name]
    dialog.add.click()
    assert [listing.name for listing in library.own_listings()] == [name]


def begin_import(player, path, text):
    path.write_text(text, "utf-8")
    player.menu("Library", "Import a spreadsheet…")
    player.give_file(path)


def test_the_player_says_what_a_column_is_and_is_not_asked_again(start, tmp_path):
    player = start()
    begin_import(player, tmp_path / "a.csv", "Unit,Type,Armor,Stoss,Shock\nStoat,Tracked,90,20,high")
    assert player.find("Column Type").currentText() == "kind"
    assert player.sees("Say what to do with 1 column") and not player.find("Add the ticked ones").isEnabled()
    player.choose("Column Armor", "front armor")
    player.choose("Column Shock", "Leave it out")
    assert player.sees("Read: 1 design") and player.sees('Left out: "Stoss" and "Shock"')
    player.choose("Column Stoss", "kill points")
    player.click("Add the ticked ones")
    stoat = player.window.host.library.design("shellshock", "Stoat")
    assert (stoat.kind, stoat.front.armor, stoat.kill_points, stoat.shock) == ("treaded", 90, 20, None)

    player = start("pisky")
    begin_import(player, tmp_path / "b.csv", "ARMOR,Unit,Stoss,Shock\n50,Marten,10,7")
    assert player.sees("As you said before")
    player.click("Add the ticked ones")
    marten = player.window.host.library.design("shellshock", "Marten")
    assert (marten.front.armor, marten.kill_points, marten.shock) == (50, 10, 7)


def test_a_table_with_no_known_heading_is_read_for_the_chosen_game(player, tmp_path):
    begin_import(player, tmp_path / "a.csv", "Trupp;Waffen\nAlpha;2 x M4")
    assert player.sees("Say which column has the name")
    player.choose("Game", "Ultracombat")
    player.choose("Column Trupp", "name")
    player.choose("Column Waffen", "elements figures")
    player.click("Add the ticked ones")
    assert len(player.window.host.library.design("ultracombat", "Alpha").elements[0].figures) == 2


def test_a_script_opens_again_in_the_encoding_that_the_player_chooses(player, tmp_path):
    (tmp_path / "a.toml").write_bytes(
        'game = "shellshock"\n[[units]]\nname = "Барсук"\nside = "Red"\ndesign = "Mason"'.encode("koi8-r")
    )
    player.menu("File", "Open…")
    player.give_file(tmp_path / "a.toml")
    player.click("Choose its encoding…")
    player.choose("Encoding", "Cyrillic (koi8-r)")
    assert "Барсук" in player.find("Lines of the file").toPlainText()
    player.click("Open it")
    assert [unit.name for unit in player.battle.units.values()] == ["Барсук"]


def test_a_design_in_doubt_asks_for_its_encoding_before_the_designer_opens(player, tmp_path):
    (tmp_path / "a.toml").write_bytes('name = "Барсук"'.encode("koi8-r"))
    player.menu("File", "Open…")
    player.give_file(tmp_path / "a.toml")
    player.choose("Encoding", "Cyrillic (koi8-r)")
    player.click("Open it")
    assert "Барсук" in [box.text for box in player.sheet.live]
    player.top.reject()
    player.settle()


def test_the_player_says_what_his_own_words_mean_and_is_not_asked_again(player, tmp_path):
    begin_import(player, tmp_path / "a.csv", "Name,Type,Weapon,D,S,P\nStoat,MBT,Gun,7,5,12\nMarten,APC,MG,1,0,2")
    assert player.sees("Say what to do with 1 word") and player.find("Word MBT").currentText() == "treaded"
    player.choose("Word APC", "wheeled")
    player.choose("Word MBT", "hover")
    player.click("Add the ticked ones")
    begin_import(player, tmp_path / "b.csv", "Name,Type\nFox,APC")
    player.click("Add the ticked ones")
    designs = player.window.host.library.designs("shellshock")
    assert [designs[name].kind for name in ("Stoat", "Marten", "Fox")] == ["hover", "wheeled", "wheeled"]
    assert designs["Stoat"].weapons[0].dsp == (7, 5, 12)


def test_a_price_list_changes_only_prices_and_the_old_design_can_be_got_back(player, tmp_path, home):
    library = player.window.host.library
    mason = library.design("shellshock", "Mason")
    stoat = mason.but(name="Stoat")
    library.save("shellshock", stoat)
    begin_import(player, tmp_path / "a.csv", "Vehicle,Points\nStoat,5400\nMason,7")
    player.click("Tick them all")
    player.click("Add the ticked ones")
    for old, price in ((stoat, 5400), (mason, 7)):
        assert library.design("shellshock", old.name).but(assumed=()) == old.but(ecv=price, assumed=())
    assert player.sees(f"is kept in {home / 'library' / 'earlier'}")

    player.menu("File", "Open…")
    player.give_file(home / "library" / "earlier" / "Stoat.toml")
    player.press("Ctrl+S")
    player.click("Replace it")
    player.press("Esc")
    assert library.design("shellshock", "Stoat") == stoat


def test_the_ticked_weapons_of_a_list_join_the_library(player, tmp_path):
    begin_import(player, tmp_path / "a.csv", "Name,D/S/P,Class\nLong gun,D7 S5 P12,ballistic\nZap,D3 S0 P4,energy")
    assert player.sees("Read: 2 weapons")
    player.top.list.item(0).setCheckState(Qt.CheckState.Unchecked)
    player.click("Add the ticked ones")
    library = player.window.host.library
    assert [(weapon.name, weapon.dsp) for weapon in library.parts("shellshock")[-1].weapons] == [("Zap", (3, 0, 4))]
    assert not library.own_listings()
