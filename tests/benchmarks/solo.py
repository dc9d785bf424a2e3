"""Measures the solo opponent on the test table. docs/simulation.md states the method."""

import gc
import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import windows
from arena.figures import TABLES, Figures, play
from arena.forces import SCENARIOS

from recordsheet.solo.advice import advice_for

GAMES = tuple(TABLES)
SEEDS = range(10_000, 10_400)
"""Nothing is tuned on these."""
TEMPER = "steady"
MOST_NOT_WON = {"random": 0.1, "charger": 0.35}
_TURNS_TIMED = 4
_TIMES = 3


def _workers(**options):
    """A forked process would share the window's threads."""
    return ProcessPoolExecutor(
        mp_context=get_context("spawn"), initializer=gc.set_threshold, initargs=(100_000,), **options
    )


def strength(game, seeds=SEEDS):
    both = Figures()
    with _workers() as workers:
        for rival, goal in MOST_NOT_WON.items():
            figures = sum(workers.map(partial(play, game, TEMPER, rival), seeds, chunksize=4), Figures())
            print(f"{game}, {TEMPER} against {rival}: {figures}", *figures.troubles, sep="\n  ", flush=True)
            yield f"Games not won against {rival}: {game}", len(seeds) - figures.counts["won"], len(seeds), goal
            both += figures
    counts = both.counts
    yield f"Taps for each attack: {game}", counts["taps"], max(1, counts["attacks"]), 1.5
    yield "  strictly", both.strict_taps_for_each_attack, 1, None
    yield f"Warnings for each game: {game}", counts["warnings"], counts["games"], 0
    yield f"Games that did not end: {game}", counts["unfinished"], counts["games"], 0


def thinking_times(game, enemies):
    """Time each decision of six units in a game's first turns. Its code is loaded, but it has worked nothing out."""
    table = TABLES[game](SCENARIOS[game][0], 0, (TEMPER, "charger"), SEEDS[0], sizes=(6, enemies))
    advice_for(table.live.game.key)
    table.play_turns(_TURNS_TIMED)
    (seat,) = table.solo.values()
    return seat.thinking_times


def speed(games=GAMES):
    """Each run has a new process, and so empty caches. The runs make the same decisions, so each has a median."""
    player = windows.player_at("example-combat")
    for game in games:
        runs, repaints = {6: [], 60: []}, []
        with _workers(max_workers=1, max_tasks_per_child=1) as workers:
            for enemies in [*runs] * _TIMES:
                runs[enemies].append(workers.submit(thinking_times, game, enemies).result())
                repaints += [windows.repaint(player) for _ in range(5)]
        few, many = ([statistics.median(each) for each in zip(*times, strict=True)] for times in runs.values())
        repaint = statistics.median(repaints)
        yield f"Slowest decision, to one repaint: {game}", max(few), repaint, 10
        yield "  the mean decision", statistics.mean(few), repaint, None
        yield "  the slowest with 60 enemies, to that with 6", max(many), max(few), 12
        yield "  the mean with 60 enemies, to that with 6", statistics.mean(many), statistics.mean(few), 12
    player.leave()
