"""Ways in which the program has died. Each runs in a process of its own, so that a relapse fails only its test."""

import ast
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from processes import python_path
from PySide6.QtWidgets import QLineEdit

from recordsheet.ui.widgets.layouts import across, down, holding, scrolling, tab_within

ROOT = Path(__file__).parents[3]
PLAYING = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLabel, QLayout, QLayoutItem, QLineEdit, QListWidget, QPushButton
from monkey_hands import fail, main_window
from monkey_moves import press, type_character
from recordsheet.cli import main

def front():
    return QApplication.activeModalWidget() or main_window()

def steps():
{steps}
    print("survived")
    yield QApplication.exit()

def turn():
    next(stepping)
    QTimer.singleShot(0, turn)

def with_steps(*_):
    sys.excepthook = lambda kind, error, trace: fail(error)
    QTimer.singleShot(0, turn)
    return event_loop()

stepping, event_loop = steps(), QApplication.exec
QApplication.exec = with_steps
sys.exit(main(["example-combat"]))
"""


def play(steps):
    """Starts the real program and takes these steps in its event loop, which has a turn at each `yield`."""
    environment = os.environ | {"PYTHONPATH": python_path()}
    command = [sys.executable, "-c", PLAYING.format(steps=steps)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=600)


def survives(steps):
    ended = play(steps)
    assert (ended.returncode, ended.stdout) == (0, "survived\n"), ended.stderr


@pytest.mark.slow
def test_a_correction_can_be_opened_and_dropped_again_and_again():
    survives("""
    import shiboken6
    def correcting():
        return any(label.isVisible() and "Correcting" in label.text() for label in front().findChildren(QLabel))
    yield next(button for button in front().findChildren(QPushButton) if button.text() == "Play all steps").click()
    for _ in range(60):
        yield press(front(), "Ctrl+K")
        assert correcting()
        yield press(front(), "Esc")
        assert not correcting()
    items = [each for each in shiboken6.getAllValidWrappers() if isinstance(each, QLayoutItem)]
    assert all(isinstance(item, QLayout) for item in items), "PySide holds an item that Qt may free"
    """)


@pytest.mark.slow
def test_no_part_of_qt_is_loaded_on_the_thread_that_works_out_the_odds():
    survives("""
    import threading, types
    elsewhere = []
    def find_spec(name, *_):
        if threading.get_ident() != threading.main_thread().ident:
            elsewhere.append(name.partition(".")[0])
    sys.meta_path.insert(0, types.SimpleNamespace(find_spec=find_spec))
    def button(text):
        return next((b for b in front().findChildren(QPushButton) if b.text() == text and b.isVisible()), None)
    yield button("12+").click()
    while not button("More odds"):
        yield
    yield button("More odds").click()
    assert "numpy" in elsewhere and "pyqtgraph" in sys.modules
    assert not {"PySide6", "pyqtgraph"} & set(elsewhere)
    """)


@pytest.mark.slow
@pytest.mark.parametrize("opening", ["Ctrl+U", "Ctrl+Shift+L"])
def test_arrows_in_the_search_stop_at_the_ends_of_the_designs(opening):
    survives(f"""
    yield press(front(), "{opening}")
    designs = front().findChild(QListWidget)
    yield next(field for field in front().findChildren(QLineEdit) if field.accessibleName() == "Search").setFocus()
    yield press(front(), "Up")
    assert designs.currentRow() == 0
    for _ in range(designs.count() + 2):
        yield press(front(), "Down")
    assert designs.currentRow() == designs.count() - 1 > 0
    for character in "zqzqzq":
        yield type_character(front(), character)
    assert designs.count() == 0
    yield press(front(), "Down")
    yield press(front(), "Up")
    """)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal")
def test_each_hard_crash_leaves_its_trace_in_the_data_folder(home):
    for count in (1, 2):
        ended = play("    import signal; yield signal.raise_signal(signal.SIGSEGV)")
        assert ended.returncode == -signal.SIGSEGV
        trace = (home / "crashes.txt").read_text()
        assert trace.count("Segmentation fault") == count and "in steps" in trace


@pytest.mark.slow
@pytest.mark.parametrize("obstacle", ["a file for a data folder", "a folder for a trace"])
def test_it_starts_where_no_trace_can_be_written(home, obstacle):
    if obstacle == "a file for a data folder":
        home.write_text("")
    else:
        (home / "crashes.txt").mkdir(parents=True)
    survives("    yield")


def test_tab_follows_nested_layouts_and_rows_that_were_added_late(qtbot):
    fields = [QLineEdit() for _ in range(5)]
    row = across(fields[3], None, fields[1])
    pane = holding(down(fields[4], down(row), scrolling(holding(down(fields[0])))))
    qtbot.addWidget(pane)
    row.insertWidget(1, fields[2])
    pane.show()
    fields[4].setFocus()
    visited = []
    for _ in fields:
        assert tab_within(pane, forwards=True)
        visited.append(fields.index(pane.focusWidget()))
    assert visited == [3, 2, 1, 0, 4]


# Each of these wraps something that is no QObject, so PySide is not told when Qt frees it.
WRAPS_WHAT_QT_FREES = {
    *("itemAt", "itemAtPosition", "takeAt", "replaceWidget", "spacerItem", "takeRow"),
    *("item", "currentItem", "selectedItems", "findItems", "itemFromIndex", "topLevelItem", "invisibleRootItem"),
    *("headerItem", "horizontalHeaderItem", "verticalHeaderItem", "queryAccessibleInterface"),
    *("itemClicked", "itemDoubleClicked", "itemActivated", "itemPressed", "itemChanged", "currentItemChanged"),
}
# A key that is sent and not used rises through the parents of its receiver, and the sender may be one of them.
MAY_COME_BACK = {"sendEvent", "postEvent"}
ALLOWED = {
    ("layouts.py", "takeAt"),  # Qt gives up an item that is taken.
    ("keypad.py", "sendEvent"),  # It sends a new key for a click, and handles no keys.
    ("keyboard.py", "sendEvent"),  # The key that it sends has no scan code, so it is not read again.
}


def uses(names):
    sources = [path for path in (ROOT / "recordsheet").rglob("*.py") if "PySide6" in path.read_text("utf-8")]
    nodes = ((path, node) for path in sources for node in ast.walk(ast.parse(path.read_text("utf-8"))))
    return {(path.name, node.attr) for path, node in nodes if isinstance(node, ast.Attribute) and node.attr in names}


def test_nothing_wraps_what_qt_frees_or_sends_a_key_that_may_come_back():
    assert uses(WRAPS_WHAT_QT_FREES | MAY_COME_BACK) == ALLOWED
