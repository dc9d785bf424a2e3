"""Checks that the window suits the screen and the keyboard that it finds."""

import struct

import pytest
from PySide6.QtCore import QByteArray, QPoint
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication, QLabel

from recordsheet.sheets.result_card import result_card
from recordsheet.ui.shell.window import Window
from recordsheet.ui.widgets import settings


def geometry(width, height, screen_width):
    """Write what Qt saves for a window of this size, in version 3 of its format."""
    corners = (10, 30, 9 + width, 29 + height)
    return QByteArray(struct.pack(">IHH8iiBBi4i", 0x1D9D0CB, 3, 0, *corners, *corners, 0, 0, 0, screen_width, *corners))


@pytest.mark.parametrize(("times_as_wide", "height", "fills"), [(3, 2000, True), (1.1, 2000, True), (1, 700, False)])
def test_a_window_from_a_bigger_monitor_fills_this_one_and_no_more(qapp, times_as_wide, height, fills):
    room = qapp.primaryScreen().availableSize()
    settings.remember("geometry", geometry(750, height, int(room.width() * times_as_wide)))
    window = Window("example-combat")
    assert window.isMaximized() is fills
    assert window.height() < room.height() - 20
    window.close()
    window.deleteLater()


@pytest.mark.parametrize("size", [130, 200])
def test_a_narrow_roster_tells_units_apart_and_marks_those_in_trouble(start, size):
    settings.remember("text_size", size)
    player = start()
    for old, new in (("Prescott A", "Heavy Prescott tank A"), ("Prescott B", "Heavy Prescott tank B")):
        player.show_sheet(old)
        player.edit("name", new)
    roster = player.view.roster

    def card(name):
        index = roster.index_of(player.unit(name).id)
        return [box.text for box in roster.boxes_of(index.row(), roster.visualRect(index)) if box.text]

    name, badge = card("Heavy Prescott tank B")[:2]
    assert name.startswith("Hea") and name.endswith(" B") and "…" in name
    assert badge == "hb"
    assert card("Mason #2")[0] == "Mason #2"
    player.press("Ctrl+F")
    player.type("tank b\tm2\t\t23\n53\n465\n23\n57\n")
    assert card("Mason #2")[0].startswith("! ")


def test_an_input_methods_first_word_lands_on_the_sheet(player):
    player.click_box("name")
    player.press("Esc")
    canvas = player.sheet.canvas
    QApplication.sendEvent(canvas, QInputMethodEvent("とら", []))
    assert canvas.hasFocus() and canvas.composing == "とら"
    finished = QInputMethodEvent()
    finished.setCommitString("虎")
    QApplication.sendEvent(canvas, finished)
    player.type("2\n")
    assert player.unit("虎2") and not canvas.composing


def test_a_correction_opens_at_its_top(player):
    player.type("pbm223\n53\n465\n23\n57\n")
    player.press("Ctrl+K")
    for _ in range(5):
        player.settle()
    assert player.panel.rows.visibleRegion().contains(QPoint(5, 2))
    heading = next(label for label in player.panel.findChildren(QLabel) if label.text().startswith("Correcting"))
    assert not heading.visibleRegion().isEmpty()


@pytest.mark.parametrize("width", [300, 600, 790])
def test_a_result_card_tells_its_detail_whole(player, width):
    player.type("pbm223\n53\n465\n23\n57\n")
    result = player.view.result.result
    (detail,) = [box for box in result_card(result, width, corner=70).boxes if box.text == result.detail]
    assert " ".join(detail.lines) == result.detail
