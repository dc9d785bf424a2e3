"""Measures the speed goals. Each is a ratio of two things measured in this one run: python run.py benchmark"""

import compileall
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))

import icepool_odds
import refusals
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from random_play import example, shellshock_action
from table import played

import recordsheet
from recordsheet.engine.corrections import Correction
from recordsheet.engine.history import History
from recordsheet.engine.procedure import app_dice
from recordsheet.engine.requests import Answers, Roll
from recordsheet.engine.typed_dice import as_typed
from recordsheet.files.battle.file import read_battle, write_battle
from recordsheet.games.shellshock.rules import odds
from recordsheet.games.shellshock.rules.aim import aim
from recordsheet.games.shellshock.rules.damage import thresholds
from recordsheet.games.shellshock.rules.initiative import Initiative
from recordsheet.games.shellshock.rules.turn import EndTurn
from recordsheet.sheets.games import pages_of
from recordsheet.sheets.paper import write_pdf
from recordsheet.ui.battle.log import Log
from recordsheet.ui.sheet.sheet_view import Canvas
from recordsheet.ui.shell.window import Window

# Each prints a line at its first paint, and its peak memory in KiB once it has settled.
PEAK = 'print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0], flush=True); os._exit(0)'
EMPTY = f"""
import os
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
class Empty(QMainWindow):
    def paintEvent(self, event):
        QTimer.singleShot(0, painted)
def painted():
    print(flush=True); {PEAK}
app = QApplication([]); window = Empty(); window.resize(1280, 720); window.show(); app.exec()
"""
# The least that a window with the example open could do: read it, and paint one sheet, with no controls.
SHEET_ALONE = """
import gc; gc.disable()
import os, recordsheet.ui
from PySide6.QtCore import QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication, QMainWindow
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts.opening import identify
from recordsheet.sheets.games import pages_of
from recordsheet.sheets.painting import LIGHT, paint
class Alone(QMainWindow):
    def paintEvent(self, event):
        with QPainter(self) as painter:
            paint(painter, page, LIGHT)
        QTimer.singleShot(0, lambda: (print(flush=True), os._exit(0)))
app, battle = QApplication([]), identify("example-combat", BUILT_IN).start
page = next(pages_of("shellshock", battle, [battle.unit(1)]))
window = Alone(); window.resize(1280, 720); window.show(); app.exec()
"""
OURS = f"""
import gc; gc.disable()  # As `main` does before it imports the window.
import os, sys
from recordsheet.cli import main
from recordsheet.ui.sheet.sheet_view import Canvas
from PySide6.QtCore import QTimer
paint, first = Canvas.paintEvent, [True]
def first_paint(canvas, event):
    paint(canvas, event)
    if first and first.pop():
        QTimer.singleShot(0, lambda: painted(canvas.window()))
def painted(window):
    print(flush=True)
    if sys.argv[1:]:
        window.view.guide.play_rest(); window.view.opened.undo(); window.view.opened.undo()
        opened, side = window.view.opened, window.view.side
        settle(side.show_action(opened.game.action(opened.history[9].action), side.current.answers))
    else:
        os._exit(0)
def settle(panel):
    if panel.odds.odds is None:
        return QTimer.singleShot(50, lambda: settle(panel))
    panel.window().repaint(); {PEAK}
Canvas.paintEvent = first_paint
main(["example-combat"])
"""
REFUSING = f"""
import io, os, sys
from recordsheet.cli import main
sys.stderr = io.StringIO()
assert main(sys.argv[2:]) == 2 and sys.argv[1] in sys.stderr.getvalue()
print(flush=True); {PEAK}
"""
RESULT_PAINTED = []
"""When each paint of a sheet or a log ended."""


def started(code, *arguments):
    begun = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", code, *arguments], stdout=subprocess.PIPE, text=True) as child:
        child.stdout.readline()
        return time.perf_counter() - begun, int(child.stdout.readline() or 0)


def seconds(run):
    begun = time.perf_counter()
    run()
    return time.perf_counter() - begun


def medians(*measures, times=21):
    """Taken in turn, so that a busy moment on the machine falls on them all alike."""
    return [
        statistics.median(column) for column in zip(*([one() for one in measures] for _ in range(times)), strict=True)
    ]


def peak(run):
    tracemalloc.start()
    run()
    highest = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return highest


def big_battle(units, entries):
    """The example's units over and over, in random play that leaves its first seven untouched."""
    start, rng = example("shellshock").start, Random(1)
    models = list(start.units.values())
    extra = [models[key % 7].but(id=key, name=f"Unit {key}") for key in range(8, units + 1)]
    history = History(example("shellshock").game, start.but(units={unit.id: unit for unit in extra}))
    while len(history) < entries - 1:
        # As at a real table, a turn ends once each unit has acted a few times.
        action = shellshock_action(history.battle, rng) if (len(history) + 1) % (3 * units) else None
        if not isinstance(action, EndTurn | Initiative):
            history.play(action or EndTurn(), supply=app_dice(rng))
    history.play(EndTurn())
    return History(history.game, start.with_units(extra), history.all_entries, history.revisions, history.bookmark)


def window_on(path):
    window = Window(str(path))
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(1280, 720)
    window.show()
    QApplication.processEvents()
    return window


def note_paints(view):
    paint = view.paintEvent

    def noted(self, event):
        paint(self, event)
        RESULT_PAINTED.append(time.perf_counter())

    view.paintEvent = noted


def last_die(window, attack):
    """From the Enter on an attack's last roll until the result is saved and painted, and until all is at rest."""
    action = window.view.opened.game.action(attack.action)
    steps = window.view.opened.history.attempt(action, attack.answers).steps
    roll = next(step.request for step in reversed(steps) if isinstance(step.request, Roll))
    keys = [roll.total_key, *(die.key for die in roll.all_dice(attack.answers))]
    panel = window.view.side.show_action(action, attack.answers.without(keys))
    QTest.keyClicks(panel.pad.field, as_typed(roll, attack.answers))
    while panel.odds.working.busy:
        QTest.qWait(20)
    QTest.qWait(20)
    count = len(window.view.opened.history)
    begun = time.perf_counter()
    QTest.keyClick(panel.pad.field, Qt.Key.Key_Return)
    QApplication.processEvents()
    QApplication.processEvents()
    taken = RESULT_PAINTED[-1] - begun, time.perf_counter() - begun
    assert taken[0] > 0
    assert len(window.view.opened.history) == count + 1 and not window.live.keeper.trouble
    window.view.opened.undo()
    return taken


def start_up():
    compileall.compile_dir(Path(recordsheet.__file__).parent, quiet=1)  # As any install does.
    started(OURS), started(EMPTY)
    ours, alone, empty = medians(*(lambda code=code: started(code)[0] for code in (OURS, SHEET_ALONE, EMPTY)))
    yield "Start to first paint, to an empty window", ours, empty, 1.5
    print(f"{'  with one sheet and no controls':54} {alone / empty:7.3g}", flush=True)
    yield "Memory with the odds showing, to that window", started(OURS, "play")[1], started(EMPTY)[1], 3


def in_play(folder):
    history = played("example-combat").history
    fired = [(history.battle_after(p), entry) for p, entry in enumerate(history) if entry.action["do"] == "fire"]
    attacks = [(battle, history.game.action(entry.action)) for battle, entry in fired]
    note_paints(Canvas), note_paints(Log)

    def opened(name, played):
        write_battle(folder / f"{name}.battle", played)
        return window_on(folder / f"{name}.battle")

    def repaint(window):
        QApplication.processEvents()  # So that nothing else is painted with it.
        return seconds(window.view.sheet.canvas.repaint)

    shots = []
    for place, (battle, entry) in enumerate(fired):
        window = opened(place, History(history.game, battle))
        runs = [(*last_die(window, entry), repaint(window)) for _ in range(15)]
        shots.append([statistics.median(column) for column in zip(*runs, strict=True)])
        window.close()
    shots.sort(key=lambda shot: shot[0] / shot[2])
    for name, (shot, at_rest, painted) in (("median", shots[len(shots) // 2]), ("slowest", shots[-1])):
        yield f"Last die to saved and painted, to one repaint: {name}", shot, painted, 3
        print(f"{'  until the whole window is at rest':54} {at_rest / painted:7.3g}", flush=True)
    small, big = opened("small", example("shellshock")), opened("big", big_battle(240, 5000))
    shot, big_shot = medians(*(lambda window=window: last_die(window, history[9])[0] for window in (small, big)))
    yield "The same with 240 units and 5,000 entries, to that", big_shot, shot, 1.5
    timings = medians(
        lambda: repaint(small), *(lambda a=a: seconds(lambda: odds.action_odds(*a, Answers())) for a in attacks)
    )
    yield "All the odds of the heaviest attack, to one repaint", max(timings[1:]), timings[0], 1
    battle, attack = attacks[0]
    weapons, takes = (
        [(shot.needs, shot.dsp(lucky=False)) for shot in aim(attack, battle)],
        thresholds(battle.unit(attack.target), "front"),
    )
    ours, theirs = medians(
        lambda: seconds(lambda: [odds.internal_points(attack, battle, Answers()) for _ in range(20)]) / 20,
        lambda: seconds(lambda: icepool_odds.internal_points(weapons, 3, takes)),
    )
    yield "Three weapons' internal points, to icepool", ours, theirs, 0.01


def growth(folder):
    def jobs(units, entries):
        history, path = big_battle(units, entries), folder / f"{units}.battle"
        write_battle(path, history)
        return {
            "Playing": lambda: big_battle(units, entries),
            "Reopening": lambda: read_battle(path),
            "Correcting": lambda: Correction.striking(history, 0).work_out(app_dice(Random(1))),
            "Printing": lambda: write_pdf(
                folder / "a.pdf", pages_of("shellshock", history.battle, list(history.battle.units.values())), "a4"
            ),
        }

    small, big = jobs(24, 500), jobs(240, 5000)
    for name in small:
        pair = (big[name], small[name])
        yield (
            f"{name} ten times as much: time",
            *medians(
                lambda job=big[name]: seconds(job),
                lambda job=small[name]: seconds(lambda: [job() and None for _ in range(5)]) / 5,
                times=7,
            ),
            12,
        )
        yield f"{name} ten times as much: memory", *map(peak, pair), 12


def initiative():
    start = example("shellshock").start
    models = list(start.units.values())

    def drawing(units):
        battle = start.with_units(models[key % 7].but(id=key, name=f"Unit {key}") for key in range(1, units + 1))
        game = example("shellshock").game
        return lambda: History(game, battle).play(Initiative(), supply=app_dice(Random(1)))

    big, small = drawing(5000), drawing(500)
    times = medians(lambda: seconds(big), lambda: seconds(lambda: [small() and None for _ in range(10)]) / 10, times=7)
    yield "Initiative with 5,000 units, to 500: time", *times, 12
    yield "Initiative with 5,000 units, to 500: memory", peak(big), peak(small), 12


def refusing(folder):
    """Against the limits that the manual states, since these are not goals of speed."""
    times, memories = {}, {}
    for name, content, words in refusals.cases():
        (path := folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        arguments = (
            ["print", path, "-o", folder / "a.pdf"] if path.suffix == ".toml" else ["import", path, "-o", folder]
        )
        runs = [started(REFUSING, words, *arguments) for _ in range(3)]
        assert all(memory for _, memory in runs), f"{name} was not refused for its fault"
        times[name], memories[name] = map(statistics.median, zip(*runs, strict=True))
        print(f"  {name:52} {times[name]:7.2f} s {memories[name] / 2**10:5.0f} MiB", flush=True)
    yield "The slowest refusal, to two seconds", max(times.values()), 2, 1
    yield "The largest refusal's memory, to 2 GiB", max(memories.values()), 2**21, 1


def main(only):
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}")
    missed = 0
    with tempfile.TemporaryDirectory() as folder:
        screen = Path(folder, "screen.json")
        screen.write_text('{"screens": [{"width": 1280, "height": 720}]}')
        os.environ.setdefault("QT_QPA_PLATFORM", f"offscreen:configfile={screen}")
        os.environ.update(RECORDSHEET_HOME=folder, QT_LOGGING_RULES="default.warning=false")
        QApplication([])
        groups = {"start": start_up(), "play": in_play(Path(folder)), "growth": growth(Path(folder))}
        groups["initiative"] = initiative()
        groups["refusals"] = refusing(Path(folder))
        for name, ours, other, goal in (
            row for key, group in groups.items() if key in (only or groups) for row in group
        ):
            missed += ours / other > goal
            print(
                f"{name:54} {ours / other:7.3g} goal {goal:<5} {'ok' if ours / other <= goal else 'MISSED':6} "
                f"({ours:.4g} / {other:.4g})",
                flush=True,
            )
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
