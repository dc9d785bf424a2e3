"""The program that a menu or a double-click starts has no terminal, so it speaks through a message box."""

import json
import os
import subprocess
import sys

import pytest
from processes import python_path

from recordsheet import __version__

pytestmark = pytest.mark.slow

WATCHING = """
import json, sys
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox
from recordsheet.cli import windowed_main

def look():
    for shown in QApplication.topLevelWidgets():
        if shown.isVisible():
            if isinstance(shown, QMessageBox):
                assert shown.textFormat() == Qt.TextFormat.PlainText
                seen.append(shown.text() + shown.detailedText())
                shown.accept()
            else:
                seen.append(shown.windowTitle())
                shown.close()

def watched(loop):
    return lambda self: (QTimer.singleShot(0, look), loop(self))[1]

seen, event_loop = [], QApplication.exec
QApplication.exec, QMessageBox.exec = watched(lambda _: event_loop()), watched(QMessageBox.exec)
sys.stdout = sys.stderr = None
{fault}
status = windowed_main()
print(json.dumps([status, seen]), file=sys.__stdout__)
"""


def double_click(*arguments, fault=""):
    """Gives the program's status, and the text of each box or the title of each window that it showed."""
    environment = os.environ | {"PYTHONPATH": python_path()}
    command = [sys.executable, "-c", WATCHING.format(fault=fault), *arguments]
    return json.loads(subprocess.check_output(command, env=environment, timeout=600))


def test_a_battle_opens_with_no_box(cli, tmp_path):
    cli("play", "pisky", "--save", tmp_path / "Писки.battle")
    assert double_click(tmp_path / "Писки.battle") == [0, ["Писки – Recordsheet"]]


def test_a_refused_battle_is_named_with_its_cause(tmp_path):
    (tmp_path / "Писки.battle").write_bytes(b"A shopping list")
    status, (box,) = double_click(tmp_path / "Писки.battle")
    assert status == 2 and "Писки.battle: this is not a Recordsheet battle" in box


def test_a_fault_of_our_own_is_shown_with_its_details():
    status, (box,) = double_click(fault="import recordsheet.ui.shell.app as app; app.Window = lambda _: 1 / 0")
    assert status == 1 and "something went wrong" in box and "ZeroDivisionError" in box


def test_the_version_and_a_mistaken_option_are_shown():
    assert double_click("--version") == [0, [f"Recordsheet {__version__}"]]
    status, (box,) = double_click("--colour")
    assert status == 2 and "--colour" in box
