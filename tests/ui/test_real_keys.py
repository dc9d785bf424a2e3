"""Types into the real program through an X server and a window manager, with no delay between the keys."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

MISSING = [program for program in ("Xvfb", "openbox", "xdotool") if shutil.which(program) is None]
pytestmark = pytest.mark.skipif(bool(MISSING), reason=f"real key events need {', '.join(MISSING)}")

# The program as it always starts, but for a key that prints its log, after every key before it, and quits.
PROGRAM = """
import json, sys
from PySide6.QtGui import QShortcut
from recordsheet.ui.shell import app

class Reporting(app.Window):
    def __init__(self, name):
        super().__init__(name)
        QShortcut("F12", self, self.report)

    def report(self):
        print(json.dumps([{**e.action, "dice": e.answers.values} for e in self.host.view.live.history]), flush=True)
        app.QApplication.exit()

app.Window = Reporting
app.run(sys.argv[1])
"""


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def display():
    with ExitStack() as stack:
        server = stack.enter_context(running("Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24"))
        name = f":{server.stdout.readline().strip()}"
        manager = stack.enter_context(
            running("openbox", "--startup", "echo ready", env={**os.environ, "DISPLAY": name})
        )
        for line in manager.stdout:
            if line.strip() == "ready":
                break
        yield name


@pytest.fixture
def log_after(display):
    def play(example, keys):
        """Send keys, named as xdotool names them, and give the actions that they played."""
        environment = {**os.environ, "DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}

        def xdotool(*words):
            subprocess.run(["xdotool", *words], env=environment, check=True, timeout=120)

        with running(sys.executable, "-c", PROGRAM, example, env=environment) as program:
            window = ("search", "--sync", "--all", "--onlyvisible", "--pid", str(program.pid), "--name", "Recordsheet")
            xdotool(*window, "windowactivate", "--sync")
            xdotool("key", "--delay", "0", *keys, "F12")
            return json.loads(program.communicate(timeout=120)[0])

    return play


def typed(text):
    return [{"\t": "Tab", "\n": "Return"}.get(character, character) for character in text]


def test_two_attacks_typed_at_full_speed_land_in_their_fields(log_after):
    first, second = log_after("example-combat", typed("pbm223\n53\n465\n23\n57\nm2\tpb\tl\t\n22\n"))
    assert (first["range"], first["dice"]["location"]) == (23, 23)
    assert (second["unit"], second["target"]) == (first["target"], first["unit"])
    assert (second["facing"], second["range"], second["dice"]) == ("left", 23, {"hit:1": 2, "hit:2": 2})


def test_roll_all_with_a_list_still_open_leaves_the_caret_with_the_next_firer(log_after):
    log = log_after("example-combat", [*typed("pbm223\n22\nm2pb"), "ctrl+r", *typed("biw5\n22\n")])
    assert [(attack["unit"], attack["target"], attack["range"]) for attack in log] == [
        (5, 2, 23),
        (2, 5, 23),
        (7, 3, 5),
    ]


@pytest.mark.parametrize("picking", ["pa", "pa\n"])
def test_dice_follow_a_spotter_at_full_speed(log_after, picking):
    (attack,) = log_after("example-combat", [*typed("pbm223\n"), "shift+Tab", *typed(f"{picking}22\n")])
    assert (attack["spotter"], attack["dice"]) == (4, {"hit:1": 2, "hit:2": 2})


def test_typing_after_tab_on_the_sheet_lands_in_the_next_field(log_after):
    texts = ["Rook", "Kestrel", "walker", "11", "UN", "12", "driver", "Ann", "5", "6"]
    edits = log_after("example-combat", ["F5", "F6", "F6", *typed("\t".join(texts) + "\n")])
    assert [edit["text"] for edit in edits] == texts
    assert len({edit["field"] for edit in edits}) == len(texts)
