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
from contextlib import suppress
from functools import cache, partial
from itertools import chain
from pathlib import Path
from random import Random
from typing import NamedTuple

from recordsheet.files.disk import files_in, resource
from recordsheet.play.session.photos import add_photo

sys.path.extend(str(Path(__file__).parents[1] / folder) for folder in ("campaign", "drivers", "helpers", ""))

import barges
import campaigns
import game_files
import icepool_odds
import night_fight
import phones
import refusals
import solo
import volleys
import windows
from crowds import arsenal, crowd
from desks import SPECTATOR, desk_for
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication
from random_play import example, shellshock_action
from table import played

import recordsheet
from recordsheet import cli
from recordsheet.engine.actions.odds import ranked
from recordsheet.engine.actions.procedure import app_dice
from recordsheet.engine.dice.requests import Answers
from recordsheet.engine.log.corrections import Correction
from recordsheet.engine.log.entries import REFEREE
from recordsheet.engine.log.history import History, TakenBack
from recordsheet.engine.state.hidden import hidden_ids
from recordsheet.files.battle.file import read_battle, write_battle
from recordsheet.files.battle.keeper import Keeper
from recordsheet.games.shellshock.rules.aim import aim
from recordsheet.games.shellshock.rules.chances import odds
from recordsheet.games.shellshock.rules.chances.best_shot import FORECASTER
from recordsheet.games.shellshock.rules.damage import thresholds
from recordsheet.games.shellshock.rules.game import SHELLSHOCK
from recordsheet.games.shellshock.rules.initiative import Initiative
from recordsheet.games.shellshock.rules.turn import EndTurn
from recordsheet.play.desks.desk import Desk
from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.under_way import Ticket, name_of
from recordsheet.sheets.games import pages_of
from recordsheet.sheets.paper import write_pdf

# Each prints a line once it has done, with the processor's time so far and its peak memory in KiB.
DONE = """
import os, time
def done():
    peak = open("/proc/self/status").read().split("VmHWM:")[1].split()[0]
    print(time.process_time(), peak, flush=True)
    os._exit(0)
"""
# Both windows are watched alike. The timer fires once the paint that set it has covered the whole window.
UNTIL_PAINTED = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
QMainWindow.paintEvent = lambda window, event: QTimer.singleShot(0, done)
"""
EMPTY = f"""{UNTIL_PAINTED}
class Empty(QMainWindow): pass
app = QApplication([]); window = Empty(); window.resize(1280, 720); window.show(); app.exec()
"""
# As in a real start, the command line loads before Qt, which reads the source of each module that loads after it.
OURS = f"""
from recordsheet.cli import main
{UNTIL_PAINTED}
main(["example-combat"])
"""
# This is the program with the one module that switches sharing on left out, and so with none of its imports.
WITHOUT_PHONES = f"""
import sys, types
class Phones:
    def __init__(self, *_): pass
    def __getattr__(self, name): return lambda: False
sys.modules["recordsheet.ui.shell.phones"] = types.SimpleNamespace(Phones=Phones)
{OURS}"""
WITH_ODDS = f"""
import sys
sys.path += {[str(Path(__file__).parents[1] / folder) for folder in ("benchmarks", "drivers", "helpers")]}
import windows
app = windows.QApplication([]); player = windows.player_at("example-combat"); windows.show_odds(player); done()
"""
REFUSING = """
import io, sys
from recordsheet.cli import main
sys.stderr = io.StringIO()
assert main(sys.argv[2:]) == 2 and sys.argv[1] in sys.stderr.getvalue()
done()
"""


class Cost(NamedTuple):
    processor: float
    clock: float
    memory: int


def started(code, *arguments):
    begun = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", DONE + code, *arguments], stdout=subprocess.PIPE, text=True) as child:
        figures = child.stdout.readline().split()
        assert figures, f"it ended before it had done: {arguments or code}"
        return Cost(float(figures[0]), time.perf_counter() - begun, int(figures[1]))


def seconds(run, times=1):
    """The processor's time for one run, which leaves out any wait while other programs have their turn."""
    begun = time.process_time()
    for _ in range(times):
        run()
    return (time.process_time() - begun) / times


def in_turn(*measures, times=21):
    """Taken in turn, so that a busy moment on the machine falls on them all alike."""
    return list(zip(*([one() for one in measures] for _ in range(times)), strict=True))


def medians(*measures, times=21):
    return [statistics.median(column) for column in in_turn(*measures, times=times)]


def median_of_each(runs):
    return [statistics.median(column) for column in zip(*runs, strict=True)]


def peak(run):
    tracemalloc.start()
    run()
    highest = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return highest


@cache
def long_battle(units, entries):
    return big_battle(units, entries)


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


def start_up():
    ours, empty = (Cost(*median_of_each(runs)) for runs in in_turn(lambda: started(OURS), lambda: started(EMPTY)))
    yield "Start to first paint, to an empty window", ours.processor, empty.processor, 3.5
    yield "  by the clock", ours.clock, empty.clock, None


def memory():
    empty = started(EMPTY)
    yield "Memory with the odds showing, to an empty window", started(WITH_ODDS).memory, empty.memory, 3


def example_attacks():
    """Each attack's entry, with the battle as it stood before it."""
    history = played("example-combat").history
    return [(history.battle_after(p), entry) for p, entry in enumerate(history) if entry.action["do"] == "fire"]


def opened(path, battle):
    write_battle(path, History(SHELLSHOCK, battle))
    return windows.player_at(path)


def last_die(folder):
    shots = []
    for place, (battle, entry) in enumerate(example_attacks()):
        player = opened(folder / f"attack {place}.battle", battle)
        shots.append(median_of_each((*windows.last_die(player, entry), windows.repaint(player)) for _ in range(11)))
        player.leave()
    shots.sort(key=lambda shot: shot[0] / shot[2])
    for name, shot, goal in (("slowest", shots[-1], 5), ("median", shots[len(shots) // 2], None)):
        processor, clock, repaint = shot
        yield f"Last die to window at rest, to one repaint: {name}", processor, repaint, goal
        yield "  by the clock", clock, repaint, None


def sharing(folder):
    starts = medians(lambda: started(OURS).processor, lambda: started(WITHOUT_PHONES).processor, times=41)
    yield "Start with sharing off, to a program with no phones", *starts, 1.05
    battle, attack = example_attacks()[0]
    alone, shared = (opened(folder / f"{name}.battle", battle) for name in ("alone", "twelve phones"))
    processor, clock, processor_alone, clock_alone = phones.last_die_with_twelve(alone, shared, attack)
    yield "Last die to window at rest, with 12 phones, to none", clock, clock_alone, 1.5
    yield "  by the processor's time, the server's included", processor, processor_alone, None
    for player in (alone, shared):
        player.leave()
    example = opened(folder / "two phones.battle", battle)
    taken, sent = phones.first_attacks(example, times=21)
    example.leave()
    yield "Last die on a phone to result on another, to laptop", taken, clock_alone, 5
    yield "  to the laptop's processor time, with no pause", taken, processor_alone, None
    write_battle(folder / "crowded.battle", big_battle(240, 5000))
    crowded = windows.player_at(folder / "crowded.battle")
    yield "Bytes for one shot with 240 units, to the example", phones.first_attacks(crowded, times=3)[1], sent, 2
    crowded.leave()


def photos(folder):
    def thrower(count):
        battle, entry = example_attacks()[0]
        live = LiveBattle(Keeper(History(SHELLSHOCK, battle), "Photos"))
        live.save_as(folder / f"{count} photos.battle")
        for seed in range(count):
            add_photo(live, Random(seed).randbytes(500_000), 1)  # As large as a photo is once it is made smaller.

        def throw():
            pending = live.pending.begin(SHELLSHOCK.action(entry.action))
            draft = live.pending.draft(pending)
            ticket = Ticket(pending, name_of(draft.request, draft.answers))
            begun = time.process_time(), time.perf_counter()
            assert live.pending.roll(ticket, finishes=False)
            cost = time.process_time() - begun[0], time.perf_counter() - begun[1]
            assert live.history.pending(pending) and not live.keeper.trouble
            live.pending.cancel(pending)
            return cost

        return throw

    with_photos, without = map(median_of_each, in_turn(thrower(30), thrower(0), times=101))
    yield "Saving a die with 30 photos, to none", with_photos[0], without[0], 1.5
    yield "  by the clock", with_photos[1], without[1], 1.5


def ticking(folder):
    def ticker(barrels):
        battle, attack = arsenal(barrels)
        player = opened(folder / f"{barrels} barrels.battle", battle)
        players.append(player)
        return lambda: windows.tick(player, attack.but(weapons=attack.weapons[1:]))[0]

    players = []
    yield "Ticking a weapon with 2,000 barrels, to 200", *medians(ticker(2000), ticker(200), times=7), 12
    for player in players:
        player.leave()


def standing_modifier():
    def keys(example, at_night):
        player = windows.player_at(example)
        count = night_fight.keys_for_a_shot(player, example, at_night=at_night)
        player.leave()
        return count

    for name in night_fight.SHOTS:
        yield f"Keys with a standing modifier, to none: {name}", keys(name, True), keys(name, False), 1


def working_out_odds():
    attacks = [(battle, SHELLSHOCK.action(entry.action)) for battle, entry in example_attacks()]
    player = windows.player_at("example-combat")
    repaint, *timings = medians(
        lambda: windows.repaint(player),
        *(lambda a=a: seconds(lambda: odds.action_odds(*a, Answers())) for a in attacks),
    )
    player.leave()
    yield "All the odds of the heaviest attack, to one repaint", max(timings), repaint, 1
    battle, attack = attacks[0]
    weapons, takes = (
        [(shot.needs, shot.dsp(lucky=False)) for shot in aim(attack, battle)],
        thresholds(battle.unit(attack.target), "front"),
    )
    ours, theirs = medians(
        lambda: seconds(lambda: odds.internal_points(attack, battle, Answers()), 20),
        lambda: seconds(lambda: icepool_odds.internal_points(weapons, 3, takes)),
    )
    yield "Three weapons' internal points, to icepool", ours, theirs, 0.01


def written_odds(folder):
    attack = volleys.last_step(volleys.script_for(folder, volleys.game_with(volleys.SIXTY_DICE)))
    ours, theirs = medians(
        lambda: seconds(partial(volleys.odds_of, *attack), 10), lambda: seconds(volleys.sixty_dice_in_icepool)
    )
    yield "60 dice to hit, to wound and saved, to icepool", ours, theirs, 0.1
    player = windows.player_at("example-combat")
    for path in files_in(resource("written", "games"), ".toml"):
        attacks = [partial(volleys.odds_of, *attack) for attack in volleys.every_attack(path)]
        heaviest = max(attacks, key=lambda attack: min(seconds(attack) for _ in range(3)))
        times = medians(partial(seconds, heaviest), partial(windows.repaint, player))
        yield f"Heaviest odds, to one repaint: {path.stem}", *times, 3
    player.leave()


def ten_times(name, big, small):
    return name, *medians(lambda: seconds(big), lambda: seconds(small, 5), times=7), 12


def growth(name, job):
    """`job` prepares the work for a battle of so many units and entries."""
    big, small = job(240, 5000), job(24, 500)
    yield ten_times(f"{name} ten times as much: time", big, small)
    yield f"{name} ten times as much: memory", peak(big), peak(small), 12


def playing(units, entries):
    return partial(big_battle, units, entries)


def reopening(folder, units, entries):
    write_battle(path := folder / f"{units}.battle", long_battle(units, entries))
    return partial(read_battle, path)


def correcting(units, entries):
    history = long_battle(units, entries)
    return lambda: Correction.striking(history, 0).work_out(app_dice(Random(1)))


def printing(folder, units, entries):
    battle = long_battle(units, entries).battle
    return lambda: write_pdf(folder / "a.pdf", pages_of("shellshock", battle, list(battle.units.values())), "a4")


def secretive_battle(units, entries):
    """A long battle with a hidden reserve for every tenth unit, and an Undo in the log at every tenth entry."""
    played = long_battle(units, entries)
    ids = range(units + 1, units + 1 + units // 10)
    reserves = [played.start.unit(key % 7 + 1).but(id=key, name=f"R{key}", hidden=True, reserve=True) for key in ids]
    undone = [TakenBack(position=place, text=played[place].text) for place in range(0, entries, 10)]
    bookmark = replace(played.bookmark, taken_back=undone)
    history = History(SHELLSHOCK, played.start.with_units(reserves), played.all_entries, played.revisions, bookmark)
    history.battle = history.battle.but(is_over=False)  # A game that is over has no secrets.
    assert len(hidden_ids(history.battle)) == len(reserves)
    return LiveBattle(Keeper(history, "Long"))


def every_row(desk):
    return [desk.overview().log_line(position) for position in range(desk.overview().log_length)]


def every_entry(desk):
    reader = desk.redactor().log
    return [reader.entry(entry) for entry in desk.live.history]


def long_log():
    battles = secretive_battle(240, 5000), secretive_battle(24, 500)
    jobs = {"The log's rows": every_row, "The log with its working": every_entry, "A view": Desk.view}
    for role in ("UN", SPECTATOR, REFEREE):
        desks = [desk_for(live, role) for live in battles]
        for name, job in jobs.items():
            yield ten_times(f"{name}, ten times as long: {role}", *(partial(job, desk) for desk in desks))


def best_shot():
    def ranking(missiles):
        return partial(ranked, FORECASTER, *arsenal(missiles, "missile"), by_damage=False)

    yield ten_times("Best shot with 2,000 missiles, to 200", ranking(2000), ranking(200))


def editing():
    player = windows.player_at("example-combat")
    canvas = player.sheet.canvas
    editor = windows.editor_of(player, long_game(500))
    runs = ((*windows.key_in_editor(editor), seconds(canvas.repaint)) for _ in range(21))
    processor, clock, typing, repaint = median_of_each(runs)
    editor.accept()
    player.leave()
    yield "A key in the editor to mistakes and preview, to one repaint", processor, repaint, 10
    yield "  by the clock", clock, repaint, None
    yield "  until the key itself is dealt with", typing, repaint, None


def long_game(lines):
    """Make a game of so many lines, by giving a small one more actions and designs."""
    text, action = barges.GAME, barges.GAME.partition("[actions.shoot]")[2].partition("[actions.strike]")[0]
    while (count := text.count("\n")) < lines:
        text += f"\n[actions.shoot_{count}]{action.replace('4 +', f'{count} +')}"
        text += f'[[designs]]\nname = "Barge {count}"\nplates = 3\nhull = 8\nguns = [{{ name = "Fore", shots = 2 }}]\n'
    return text


def initiative():
    def drawing(units):
        battle = crowd(units)
        return lambda: History(SHELLSHOCK, battle).play(Initiative(), supply=app_dice(Random(1)))

    big, small = drawing(5000), drawing(500)
    times = medians(lambda: seconds(big), lambda: seconds(small, 10), times=7)
    yield "Initiative with 5,000 units, to 500: time", *times, 12
    yield "Initiative with 5,000 units, to 500: memory", peak(big), peak(small), 12


def refusing(folder):
    """Against the limits that the manual states, since these are not goals of speed."""
    times, memories = {}, {}
    for name, content, words in refusals.cases():
        (path := folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        arguments = (
            ["print", path, "-o", folder / "a.pdf"]
            if path.suffix == ".toml"
            else ["import", path, "-o", folder / "out"]
        )
        times[name], _, memories[name] = median_of_each(started(REFUSING, words, *arguments) for _ in range(3))
        print(f"  {name:52} {times[name]:7.2f} s {memories[name] / 2**10:5.0f} MiB", flush=True)
    yield "The slowest refusal, to two seconds", max(times.values()), 2, 1
    yield "The largest refusal's memory, to 2 GiB", max(memories.values()), 2**21, 1


def last_die_of_a_game_file(folder):
    battle, attack = example_attacks()[0]
    history = game_files.played(len(battle.units), 1)
    write_battle(folder / "written.battle", History(history.game, history.start))
    written, built_in = windows.player_at(folder / "written.battle"), opened(folder / "built in.battle", battle)

    def last_die_at(player, entry):
        player.settle()
        return windows.last_die(player, entry)[0]

    times = medians(partial(last_die_at, written, history[0]), partial(last_die_at, built_in, attack))
    yield "Last die to window at rest, game file to Shellshock", *times, 1.25
    for player in (written, built_in):
        player.leave()


def growth_of_a_game_file(folder):
    def reopened(units, entries):
        write_battle(path := folder / f"written {units}.battle", game_files.played(units, entries))
        return partial(read_battle, path)

    def corrected(units, entries):
        history = game_files.played(units, entries)
        return lambda: Correction.striking(history, 0).work_out(app_dice(Random(1)))

    def printed(units, _):
        history = game_files.set_up(units)
        pages = partial(pages_of, history.game.key, history.battle, list(history.battle.units.values()))
        return lambda: write_pdf(folder / "a.pdf", pages(), "a4")

    jobs = {
        "Designs": lambda units, _: game_files.reading(2 * units),
        "Playing": lambda units, entries: partial(game_files.playing, units, entries),
        "Reopening": reopened,
        "Correcting": corrected,
        "Printing": printed,
    }
    for name, job in jobs.items():
        big, small = job(100, 1000), job(10, 100)
        yield ten_times(f"{name}, ten times as much in a game file: time", big, small)
        yield f"{name}, ten times as much in a game file: memory", peak(big), peak(small), 12


def campaign(folder):
    big, small = campaigns.club_night(folder, 40, 400), campaigns.club_night(folder, 4, 40)
    yield ten_times("A campaign ten times as large: time", big, small)
    yield "A campaign ten times as large: memory", peak(big), peak(small), 12


def measures(folder):
    """Each does its work only when it is read."""
    return {
        "start": start_up(),
        "memory": memory(),
        "die": last_die(folder),
        "photos": photos(folder),
        "phones": sharing(folder),
        "playing": growth("Playing", playing),
        "reopening": growth("Reopening", partial(reopening, folder)),
        "correcting": growth("Correcting", correcting),
        "printing": growth("Printing", partial(printing, folder)),
        "campaign": campaign(folder),
        "log": long_log(),
        "initiative": initiative(),
        "ticking": ticking(folder),
        "modifier": standing_modifier(),
        "odds": working_out_odds(),
        "written-odds": written_odds(folder),
        "best-shot": best_shot(),
        "editor": editing(),
        "written-die": last_die_of_a_game_file(folder),
        "written-growth": growth_of_a_game_file(folder),
        "refusals": refusing(folder),
        "solo": chain(*map(solo.strength, solo.GAMES), solo.speed()),
        **{f"solo-{game}": solo.strength(game) for game in solo.GAMES},
        "solo-time": solo.speed(),
    }


def main(only):
    if unknown := set(only) - set(names := measures(Path())):
        sys.exit(f"There is no measure called {min(unknown)}. The measures are {', '.join(names)}.")
    with suppress(SystemExit):
        cli.main(["--version"])  # This also gives the process the collector's setting that the program runs with.
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}")
    compileall.compile_dir(Path(recordsheet.__file__).parent, quiet=1)  # As any install does.
    missed = 0
    with tempfile.TemporaryDirectory() as folder:
        screen = Path(folder, "screen.json")
        screen.write_text('{"screens": [{"width": 1280, "height": 720}]}')
        os.environ.setdefault("QT_QPA_PLATFORM", f"offscreen:configfile={screen}")
        os.environ.update(RECORDSHEET_HOME=folder, QT_LOGGING_RULES="default.warning=false")
        QApplication([])
        groups = measures(Path(folder))
        # The solo opponent's games take far longer than all the rest, so they are played only when they are named.
        for group in only or [name for name in groups if not name.startswith("solo")]:
            for name, ours, other, goal in groups[group]:
                is_missed = goal is not None and ours / other > goal
                missed += is_missed
                verdict = "" if goal is None else f"goal {goal:<5} {'MISSED' if is_missed else 'ok'}"
                print(f"{name:54} {ours / other:7.3g} {verdict:17} ({ours:.4g} / {other:.4g})", flush=True)
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
