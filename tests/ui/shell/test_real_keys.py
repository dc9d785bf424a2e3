"""Types into the real program through an X server and a window manager, with no delay between the keys."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

MISSING = [program for program in ("Xvfb", "openbox", "xdotool", "setxkbmap") if shutil.which(program) is None]
pytestmark = [pytest.mark.slow, pytest.mark.skipif(bool(MISSING), reason=f"real key events need {', '.join(MISSING)}")]

# The program as it always starts, but for a key that prints its log, after every key before it, and quits.
PROGRAM = """
import json, sys
from PySide6.QtGui import QShortcut
from recordsheet.ui.shell import app

class Reporting(app.Window):
    def __init__(self, name):
        super().__init__(name)
        QShortcut("F12", self, self.report)
        QShortcut("F11", self, lambda: print("caught up", flush=True))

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
    def play(example, keys, layout="us", first=()):
        """Send keys, named as xdotool names them, and give the actions that they played.

        The program is left to catch up after the `first` keys, since Qt handles a dead key ahead of those that wait.
        """
        environment = {**os.environ, "DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}

        def xdotool(*words):
            subprocess.run(["xdotool", *words], env=environment, check=True, timeout=120)

        with running(sys.executable, "-c", PROGRAM, example, env=environment) as program:
            window = ("search", "--sync", "--all", "--onlyvisible", "--pid", str(program.pid), "--name", "Recordsheet")
            xdotool(*window, "windowactivate", "--sync")
            xdotool("key", "shift")  # The first key that is sent would put the layout back.
            subprocess.run(["setxkbmap", layout], env=environment, check=True, timeout=120)
            if first:
                xdotool("key", *first, "F11")
                program.stdout.readline()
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


# These are X's codes for the keys, by what an American keyboard has in each place.
ROWS = {10: "1234567890-=", 24: "qwertyuiop[]", 38: "asdfghjkl;", 52: "zxcvbnm", 36: "\n", 23: "\t"}
CODES = {key: str(first + place) for first, row in ROWS.items() for place, key in enumerate(row)}
CTRL, SHIFT = "37", "50"


def at(places, *held):
    return ["+".join([*held, CODES[place]]) for place in places]


@pytest.mark.parametrize(("layout", "m"), [("fr", ";"), ("cz", "m")])
def test_the_top_row_gives_names_ranges_and_dice_without_shift(log_after, layout, m):
    (attack,) = log_after("example-combat", at(f"pb{m}226\n21\n"), layout)
    assert (attack["unit"], attack["target"], attack["range"]) == (5, 2, 26)
    assert attack["dice"] == {"hit:1": 2, "hit:2": 1}


def test_azerty_still_types_digits_with_shift_and_a_minus_in_the_modifier(log_after):
    keys = [*at("pb;"), *at("223", SHIFT), *at("\n"), *["shift+Tab"] * 2, *at("61\n"), *at("22", SHIFT), *at("\n")]
    (attack,) = log_after("example-combat", keys, "fr")
    assert (attack["range"], attack["modifier"], attack["dice"]) == (23, -1, {"hit:1": 2, "hit:2": 2})


@pytest.mark.parametrize(("layout", "m"), [("fr", ";"), ("cz", "m")])
def test_ctrl_and_the_top_row_ticks_weapons(log_after, layout, m):
    def weapons(ticks):
        (attack,) = log_after("example-combat", [*at(f"pb{m}223\n"), *at(ticks, CTRL), *at("r", CTRL)], layout)
        return attack["weapons"]

    assert weapons("12") == weapons("")[2:] != []


def test_shortcuts_work_on_a_russian_layout(log_after):
    shot = [*at("m", CTRL), *at("f", CTRL), *at("\t223\n"), *at("r", CTRL)]
    (attack,) = log_after("example-combat", [*shot, *at("e", CTRL), *at("z", CTRL)], "ru")
    assert attack["range"] == 23


def test_a_dead_key_begins_a_name_on_the_sheet_and_the_top_row_stays_letters_there(log_after):
    (edit,) = log_after("example-combat", at("[et2\n"), "fr", first=["F5", "F6", "F6"])
    assert edit["text"] == "êté"


def test_azerty_needs_no_shift_for_a_whole_attack_or_for_chits(log_after):
    attack, draw = log_after(
        "example-combat", [*at("pb;223\n534652357\n"), *at("i", CTRL), *at("1\n243\nr\n5\n")], "fr"
    )
    assert list(attack["dice"].values()) == [5, 3, 4, 6, 5, 23, 5, 7]
    assert [draw["dice"][f"chits:{count}"] for count in range(1, 5)] == [1, 2, 4, 3]


# The game editor alone. It prints where its button is, and the saved text as soon as there is any.
EDITOR = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QListView, QPushButton, QWidget
from recordsheet.games.written.files.drafts import Typed
from recordsheet.games.written.files.starting import BLANK
from recordsheet.games.written.rules.language.reader import read_game
from recordsheet.games.written.ui.editor import GameEditor

def tell():
    (save,) = (each for each in editor.findChildren(QPushButton) if each.text() == "Save to library")
    place = save.mapToGlobal(save.rect().center())
    lists = [each for each in app.allWidgets() if type(each) is QListView and each.isVisible()]
    print(place.x(), place.y(), len(lists), flush=True)

app, parent = QApplication([]), QWidget()
parent.resize(1300, 700)
editor = GameEditor(parent, Typed(BLANK, ""))
editor.code.find("unit.skill")
editor.code.textChanged.connect(lambda: "unit.w:" in editor.code.text() and QTimer.singleShot(0, tell))
editor.saved.connect(lambda path: (print(path.read_text("utf-8"), flush=True), app.exit()))
QTimer.singleShot(20_000, app.exit)
editor.code.definition = read_game(BLANK)
editor.show()
app.exec()
"""


@pytest.mark.parametrize("by_click", [True, False])
def test_a_game_is_saved_while_names_are_on_offer(display, by_click):
    environment = {**os.environ, "DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}

    def xdotool(*words):
        subprocess.run(["xdotool", *words], env=environment, check=True, timeout=120)

    with running(sys.executable, "-c", EDITOR, env=environment) as program:
        xdotool("search", "--sync", "--onlyvisible", "--name", "Game editor", "windowactivate", "--sync")
        xdotool("key", "shift")
        subprocess.run(["setxkbmap", "us"], env=environment, check=True, timeout=120)
        xdotool("type", "unit.w")
        x, y, lists = program.stdout.readline().split()
        assert lists == "1"
        xdotool(*(["mousemove", x, y, "click", "1"] if by_click else ["key", "ctrl+s"]))
        assert "if hit >= unit.w:" in program.stdout.read()
