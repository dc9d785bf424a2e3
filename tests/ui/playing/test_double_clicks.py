"""A click counts only on what was shown before it began."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

LEFT = Qt.MouseButton.LeftButton


def double_click(player, name):
    """It goes to the window, so that Qt itself makes the second press a double click."""
    button = player.find(name)
    QTest.mouseDClick(player.window.windowHandle(), LEFT, pos=button.mapTo(player.window, button.rect().center()))
    player.settle()


def test_a_double_click_on_roll_all_fires_one_shot(player):
    player.type("pb\tm2\t\t23\n")
    double_click(player, "Roll all")
    assert len(player.history) + len(player.history.bookmark.pending) == 1
    player.click("Roll all")
    assert len(player.history) + len(player.history.bookmark.pending) == 2


def test_a_double_click_on_next_phase_goes_on_by_one(player):
    double_click(player, "Next phase")
    assert len(player.history) == 1


def test_a_press_does_not_count_on_a_shot_that_came_before_its_release(player):
    player.type("pb\tm2\t\t23\n")
    button = player.find("Roll all")
    QTest.mousePress(button, LEFT)
    player.type("22\n")
    QTest.mouseRelease(button, LEFT)
    assert (len(player.history), player.history.bookmark.pending) == (1, [])
