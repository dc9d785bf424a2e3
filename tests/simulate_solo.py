"""Plays the solo opponent on the test table: .venv/bin/python tests/simulate_solo.py GAME [GAMES] [SEED]

docs/simulation.md states the method. Seeds from 10,000 are kept for the benchmark.
"""

import argparse
import gc
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parent / "helpers"))

from arena.commentary import Commentary
from arena.figures import TABLES, play, play_many
from arena.table import PLAIN_PLAYERS, PLAYERS

_MOST_TROUBLES_SHOWN = 5


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=TABLES)
    parser.add_argument("games", nargs="?", type=int, default=40)
    parser.add_argument("seed", nargs="?", type=int, default=0, help="the first game's")
    parser.add_argument("--player", choices=PLAYERS, default="steady")
    parser.add_argument("--against", choices=PLAYERS, help="the default is each plain player in turn")
    parser.add_argument("--show", type=int, metavar="SEED", help="print the cards and the log of this one game")
    given = parser.parse_args()
    gc.set_threshold(100_000)  # As in the program.
    if given.games < 1:
        parser.error("play at least one game")
    if given.show is not None:
        print(play(given.game, given.player, given.against or "charger", given.show, Commentary()))
        return
    for rival in [given.against] if given.against else PLAIN_PLAYERS:
        figures = play_many(given.game, given.player, rival, range(given.seed, given.seed + given.games))
        print(f"{given.game}, {given.player} against {rival}: {figures}", flush=True)
        for trouble in figures.troubles[:_MOST_TROUBLES_SHOWN]:
            print(f"  {trouble}")


if __name__ == "__main__":
    main()
