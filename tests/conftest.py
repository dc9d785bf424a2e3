import os

os.environ.update(QT_QPA_PLATFORM="offscreen", QT_LOGGING_RULES="default.warning=false")
# No test may reach a real printer, so CUPS is sent to a socket that cannot be there.
os.environ["CUPS_SERVER"] = f"{os.devnull}/cups.sock"

import json
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings
from player import Player

from recordsheet.cli import main

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("RECORDSHEET_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def cli(capsys, qapp):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err, json=json.loads(out) if out.startswith("{") else None)

    return run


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
