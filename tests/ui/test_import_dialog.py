import pytest
from PySide6.QtWidgets import QWidget

from recordsheet.files.library.library import Library
from recordsheet.ui.library.import_dialog import ImportDialog


@pytest.mark.parametrize(
    ("table", "encoding", "first_reading"),
    [
        ("name\nЁж\n", "koi8-r", "is not UTF-8"),
        ("name\n戦車表\n", "cp932", "is not UTF-8"),
        ("BMP platoon\nname\nЁж\n", "cp1251", "Nothing could be read"),
    ],
)
def test_choosing_an_encoding_reads_the_table_again(qtbot, tmp_path, table, encoding, first_reading):
    (tmp_path / "a.csv").write_bytes(table.encode(encoding))
    name, library, window = table.split()[-1], Library(tmp_path / "library"), QWidget()
    qtbot.addWidget(window)
    dialog = ImportDialog(window, library, tmp_path / "a.csv", print)
    assert first_reading in dialog.heading.text()

    dialog.encoding.set_value(encoding)
    dialog.encoding.activated.emit(dialog.encoding.currentIndex())
    assert dialog.heading.text() == "Read: 1 design. Nothing is written yet."
    assert [dialog.list.item(row).text() for row in range(dialog.list.count())] == [name]
    dialog.add.click()
    assert [listing.name for listing in library.own_listings()] == [name]
