import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QPoint, QUrl
from PySide6.QtGui import QAccessible, QColor, QInputDevice
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit
from reading import worded

from recordsheet.files.games import files_for
from recordsheet.games import game_keys
from recordsheet.sheets.painting import side_colour
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.manual import anchor_of

NAME, VALUE = QAccessible.Text.Name, QAccessible.Text.Value
DOCS = Path(__file__).parents[3] / "docs"


def children(widget):
    interface = QAccessible.queryAccessibleInterface(widget)
    return [interface.child(place) for place in range(interface.childCount())]


def test_sheet_fields_cells_and_results_have_names_and_values(player):
    player.type("pb\tm2\t\t23\n53\n465\n23\n")
    assert QAccessible.queryAccessibleInterface(player.find("Location, d100: 23. 5%: cells 23–28")).text(NAME)
    player.type("57\n")
    boxes = {child.text(NAME): child for child in children(player.sheet.canvas)}
    assert "" not in boxes and len(boxes) > 150
    assert boxes["Mason #2, front armor"].text(VALUE) == "130"
    cell = boxes["Mason #2, letter in cell 27"]
    assert (cell.text(VALUE), cell.role(), bool(cell.state().checked)) == (
        "X, crossed off",
        QAccessible.Role.Cell,
        True,
    )
    assert any(child and child.text(NAME) == worded(player.history[0]).text for child in children(player.view.log))


@pytest.mark.parametrize("game", game_keys())
@pytest.mark.parametrize(
    ("setting", "least"), [(["Text size", "100%"], 28), (["Text size", "150%"], 42), (["Big controls for touch"], 44)]
)
def test_every_control_in_play_has_a_name_and_grows_for_text_or_touch(start, game, setting, least):
    player = start(files_for(game).example)
    player.menu("View", *setting)
    for form in player.live.game_play.advisors:
        player.menu("Battle", form.title)
        controls = [
            c
            for kind in (QAbstractButton, QLineEdit, QComboBox)
            for c in player.view.findChildren(kind)
            if c.isVisible()
        ]
        assert all(QAccessible.queryAccessibleInterface(control).text(NAME) for control in controls)
        assert min(min(control.height(), control.width()) for control in controls) >= least


def test_a_touch_screen_gets_big_controls_until_the_player_turns_them_off(start, monkeypatch):
    screen = SimpleNamespace(type=lambda: QInputDevice.DeviceType.TouchScreen)
    monkeypatch.setattr(QInputDevice, "devices", lambda: [screen])
    player = start()
    player.click_unit("Bison")
    player.click_unit("Mason #2")
    player.fill("Range", "23")
    player.press("Ctrl+R")
    roster = player.view.roster
    assert roster.visualRect(roster.index_of(1)).height() >= 44
    assert "Mason #2" in worded(player.history[0]).text and player.view.log.rowHeight(0) >= 44
    player.menu("View", "Big controls for touch")
    assert start().find("Roll all").height() < 44


def contrast(one, other):
    def luminance(colour):
        parts = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]]
        return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2] + 0.05

    return max(luminance(one), luminance(other)) / min(luminance(one), luminance(other))


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
def test_contrast_meets_wcag_aa(colours):
    inks = ("ink", "soft", "good", "warning", "bad", "accent text", "cross")
    pairs = [(ink, ground) for ink in inks for ground in ("window", "card", "paper", "notice", "pill", "tint", "new")]
    pairs += [("on colour", ground) for ground in ("accent", "red", "blue", "green", "brown", "dark")]
    pairs += [("on colour", side_colour(place)) for place in range(6)] + [("cross", "alarm"), ("caution", "new")]
    pairs += [(f"{colour} ink", "paper") for colour in ("red", "blue", "green", "brown")]
    assert [pair for pair in pairs if contrast(colours[pair[0]], colours[pair[1]]) < 4.5] == []
    assert min(contrast(colours["edge"], colours[ground]) for ground in ("window", "card")) >= 3


def test_f1_opens_the_manual_and_its_links_lead_somewhere(player):
    player.press("F1")
    player.top.open_page("shellshock.md")
    assert "Playing Shellshock" in player.find("Manual").toPlainText()
    player.click("Close")
    for page in (*DOCS.glob("*.md"), DOCS.parent / "README.md"):
        for name, anchor in re.findall(r"\]\(([^)#]*)#?(.*?)\)", page.read_text("utf-8")):
            target = page.parent / (name or page.name)
            assert target.exists(), (page.name, name)
            if anchor:
                headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
                assert anchor in map(anchor_of, headings), (page.name, name, anchor)


def test_a_link_to_a_heading_opens_the_manual_there(player):
    player.press("F1")
    browser = player.top.browser
    for link in ("game-files.md#advances", "#advances"):
        browser.verticalScrollBar().setValue(0)
        browser.setSource(browser.source().resolved(QUrl(link)))
        assert browser.cursorForPosition(QPoint(30, 5)).block().text() == "Advances"
    player.click("Close")


def test_a_shot_with_real_dice_needs_no_keyboard_on_a_touch_screen(player):
    player.menu("View", "Big controls for touch")
    player.click_unit("Bison")
    player.click_unit("Wallace")
    for key in ("2", "4", "Del", "3", "OK", "1", "Gap", "2", "OK"):
        player.click(key)
    assert (player.history[0].action["range"], player.history[0].answers.values) == (23, {"hit:1": 1, "hit:2": 2})
