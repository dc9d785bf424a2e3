import os
import sys

os.environ.update(QT_QPA_PLATFORM="offscreen", QT_LOGGING_RULES="default.warning=false")
# No test may reach a real printer, so CUPS is sent to a socket that cannot be there.
os.environ["CUPS_SERVER"] = f"{os.devnull}/cups.sock"
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"  # Nor may one change when the computer sleeps.
if sys.platform == "win32":  # With no screen, Qt does not ask Windows for its fonts.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%SystemRoot%\Fonts"))

import gc
import json
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings
from player import Player
from PySide6.QtWidgets import QDialog

from recordsheet.cli import main
from recordsheet.ui.phones import sharing

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


SLOW_FIXTURES = {"start"}
"""A test that opens the real window is slow without being marked."""


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow tests")


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        slow = {item for item in items if item.get_closest_marker("slow") or SLOW_FIXTURES & set(item.fixturenames)}
        config.hook.pytest_deselected(items=list(slow))
        items[:] = [item for item in items if item not in slow]


def pytest_configure():
    gc.set_threshold(100_000)  # As the program does. Otherwise the collector walks every test again and again.


@pytest.fixture(autouse=True, scope="session")
def application(qapp):
    """A process gets only one. A command that prints would make one with no widgets, and no window could follow."""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("RECORDSHEET_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(sharing, "EVERY_ADDRESS", "127.0.0.1")  # No test may be reached from a real network.
    return tmp_path / "home"


@pytest.fixture
def cli(capsys, qapp):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err, json=json.loads(out) if out.startswith("{") else None)

    return run


class PrintDialogStandIn(QDialog):
    def __init__(self, printer, parent):
        super().__init__(parent)
        self.printer = lambda: printer


@pytest.fixture
def a_printer(monkeypatch):
    """Lets printing get as far as its dialog. On Windows and macOS that is the system's, which no test can answer."""
    monkeypatch.setattr("recordsheet.ui.paper.print_dialog.has_printer", lambda: True)
    if sys.platform != "linux":
        monkeypatch.setattr("recordsheet.ui.paper.print_dialog.QPrintDialog", PrintDialogStandIn)


@pytest.fixture
def start(qtbot):
    """Opens the real window. A dialog left open fails the test."""
    players = []

    def open_window(name="example-combat"):
        players.append(Player(qtbot, name and str(name)))
        return players[-1]

    yield open_window
    leaked = [dialog.windowTitle() for player in players for dialog in player.dialogs()]
    for player in players:
        player.leave()
    assert not leaked


@pytest.fixture
def player(start):
    return start()
