"""The manual's window, and the examples that its pages tell a player to follow."""

import re
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QUrl
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import QApplication
from reading import worded

from recordsheet.ui.widgets import manual

DOCS = Path(__file__).parents[3] / "docs"
FOR_DEVELOPERS = {"architecture.md", "releasing.md", "simulation.md", "speed-and-limits.md"}
FOR_PLAYERS = {page.name for page in DOCS.glob("*.md")} - FOR_DEVELOPERS - {"contents.md"}


@pytest.fixture
def browser(player, monkeypatch):
    monkeypatch.setattr(manual, "manual_folder", lambda: DOCS)
    player.press("F1")
    yield player.find("Manual")
    player.click("Close")


def characters(browser):
    cursor = QTextCursor(browser.document())
    while cursor.movePosition(QTextCursor.MoveOperation.NextCharacter):
        yield cursor


def links(browser):
    return {cursor.charFormat().anchorHref() for cursor in characters(browser)} - {""}


def click_link(player, browser, page):
    browser.setTextCursor(next(cursor for cursor in characters(browser) if cursor.charFormat().anchorHref() == page))
    player.click(browser.viewport(), browser.cursorRect().center() + QPoint(2, 0))


def test_the_contents_list_the_players_pages_alone_and_each_link_opens_its_page(player, browser):
    assert browser.toPlainText().startswith("Your first shot")
    player.click("Contents")
    assert links(browser) == FOR_PLAYERS
    for page in sorted(FOR_PLAYERS):
        click_link(player, browser, page)
        assert f"# {browser.document().firstBlock().text()}\n" in (DOCS / page).read_text("utf-8")
        assert browser.source().fileName() == page
        player.click("Back")


@pytest.mark.parametrize("width", [500, 1200])
def test_every_picture_fits_the_page_and_none_is_stretched(player, browser, width):
    widths = []
    for page in FOR_PLAYERS:
        player.top.resize(700, 600)
        player.top.open_page(page)
        player.top.resize(width, 600)
        player.settle()
        assert width < 700 or browser.horizontalScrollBar().maximum() == 0
        for cursor in characters(browser):
            if cursor.charFormat().isImageFormat():
                picture = cursor.charFormat().toImageFormat()
                drawn = browser.document().resource(QTextDocument.ResourceType.ImageResource, QUrl(picture.name()))
                assert drawn.width() == picture.width()
                widths.append(drawn.width())
    assert min(widths) < 400 <= width - 100 < max(widths) < browser.viewport().width()


def test_the_window_can_be_used_while_the_manual_is_open(player, browser):
    assert QApplication.activeModalWidget() is None
    player.menu("Help", "About and credits")
    assert len(player.dialogs()) == 1 and browser.toPlainText().startswith("Credits")


def test_the_first_shot_goes_as_the_page_says(player, qtbot):
    page = " ".join((DOCS / "README.md").read_text("utf-8").split())
    for name in re.findall(r"Click the name \*\*(.+?)\*\*", page):
        player.click_unit(name)
    player.click("Range")
    player.type(re.search(r"type the range `(\d+)`", page)[1] + "\n")
    for chance in re.findall(r"(\d+%) chance", page):
        qtbot.waitUntil(lambda chance=chance: player.sees(chance), timeout=30_000)
    for prompt, dice in re.findall(r"\| ([^|]+) \| `([\d ]+)` \|", page):
        assert player.sees(prompt)
        player.type(f"{dice}\n")
    assert len(player.history) == 1 and "Sabot bin" in worded(player.history[0]).text
    assert f"down from 150 to {player.unit('Mason #2').armor('front')}," in page


@pytest.fixture
def examples(tmp_path):
    """Saves each example in files.md under the name that the page last gave before it."""
    page = (DOCS / "files.md").read_text("utf-8")
    for name, text in re.findall(r"`(\w+\.toml)`[^\n]*(?:\n[^\n]+)?\n\n```toml\n(.*?)```", page, re.DOTALL):
        (tmp_path / name).write_text(text, "utf-8")
    return page


def test_the_small_script_plays_as_the_page_says(examples, cli, tmp_path):
    played = cli("play", tmp_path / "duel.toml")
    assert (played.status, played.err) == (0, "")
    assert f"```text\n{played.out.splitlines()[0]}\n```" in examples
    assert "armor goes from 60 to 32" in played.out and "armor goes from 60 to 32" in examples


def test_the_small_script_opens_before_its_first_step(examples, start, tmp_path):
    player = start(tmp_path / "duel.toml")
    assert player.unit("Quarry").armor("left") == 60
    player.click("Play all steps")
    assert player.unit("Quarry").armor("left") == 32


@pytest.mark.parametrize(("name", "units"), [("stoat.toml", ["Stoat"]), ("patrol.toml", ["Sergeant", "Alpha"])])
def test_the_small_designs_open_in_the_designer_with_nothing_missing(examples, player, tmp_path, name, units):
    player.menu("File", "Open…")
    player.give_file(tmp_path / name)
    assert [unit.name for unit in player.top._live.battle.units.values()] == units
    assert player.sees("Nothing")
    player.click("Close")
