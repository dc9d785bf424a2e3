"""Kills the real window at random moments in play, saves and corrections, and checks what reopens.

    .venv/bin/python tests/drivers/soak.py [KILLS] [SEED]

The window reports each change once its turn bar says Saved. That change must then be in the file. It needs fork.
"""

import json
import os
import signal
import sys
import tempfile
import time
import traceback
import zlib
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

sys.path.append(str(Path(__file__).parents[1] / "helpers"))

import msgspec
from PySide6.QtWidgets import QApplication
from random_play import ACTIONS, example

from recordsheet.engine.dice.requests import Roll
from recordsheet.engine.log.history import Bookmark, History
from recordsheet.files.battle.file import read_battle, write_battle
from recordsheet.games import game_keys
from recordsheet.play.session.under_way import Ticket, name_of
from recordsheet.text.errors import Refusal
from recordsheet.ui.shell.window import Window

KILLS_PER_BATTLE = 10


def digest(history):
    return zlib.crc32(msgspec.json.encode([history.battle, list(history)]))


def play_for_ever(path, rng, pipe):
    app = QApplication([])
    window = Window(str(path), rng)
    window.show()
    live, history = window.host.live, window.host.live.history

    def report(doing):
        assert window.host.view.bar.saved.text() == "Saved"
        state = [str(live.keeper.path), len(history.revisions), history.bookmark.cursor, digest(history), doing]
        os.write(pipe, (json.dumps(state) + "\n").encode())

    def finish(pending):
        while live.under_way.get(pending) and (waiting := live.under_way.waiting(live.under_way[pending])):
            live.pending.roll(Ticket(pending, name_of(waiting.request, waiting.answers)))
        if live.under_way.get(pending):
            live.pending.finish(pending)

    while True:
        doing = rng.choice(
            ["play", "play", "play", "a die", "undo", "redo", "correction", "save as"] if len(history) else ["play"]
        )
        report(doing)
        action = ACTIONS[history.game.key](history.battle, rng)
        with suppress(Refusal):
            if doing == "play":
                finish(live.pending.begin(action))
            elif doing == "a die" and isinstance(roll := live.attempt(action).request, Roll):
                live.pending.roll(Ticket(live.pending.begin(action), roll.dice[0].key), finishes=False)
            elif doing == "correction":
                finish(live.pending.correct(rng.randrange(len(history)), "strike"))
            elif doing == "save as":
                live.save_as(live.keeper.path.with_name("b.battle" if live.keeper.path.stem == "a" else "a.battle"))
            elif doing in ("undo", "redo"):
                getattr(live, doing)()
        if rng.random() < 0.1:  # Seldom, so that most kills land in a save and not in painting.
            app.processEvents()


def kill_once(path, rng):
    """Returns the file that was in use, what the window was doing, and whether it died with a write under way."""
    reading, writing = os.pipe()
    seed = rng.random()
    if (child := os.fork()) == 0:
        try:
            play_for_ever(path, Random(seed), writing)
        finally:
            traceback.print_exc()
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading) as reports:
        first = reports.readline()
        time.sleep(rng.uniform(0, 0.15))
        os.kill(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL, "the window died of its own accord"
        name, revisions, cursor, expected, doing = json.loads([first, *reports][-1])
    mid_write = any(Path(name).parent.glob("*-journal")) or any(Path(name).parent.glob(".*.part"))
    reopened = read_battle(Path(name))
    assert revisions <= len(reopened.revisions) <= revisions + 1
    assert reopened.bookmark.cursor == cursor or doing in ("play", "undo", "redo", "correction")
    shown = History(reopened.game, reopened.start, reopened.all_entries, reopened.revisions, Bookmark(cursor, cursor))
    assert digest(shown) == expected
    for other in Path(name).parent.glob("*.battle"):
        read_battle(other)
    assert not any(Path(name).parent.glob(".*.part"))
    return Path(name), doing, mid_write


def main(kills=1000, seed=1):
    rng, during = Random(seed), Counter()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            RECORDSHEET_HOME=folder, QT_QPA_PLATFORM="offscreen", QT_LOGGING_RULES="default.warning=false"
        )
        for count in range(kills):
            if count % KILLS_PER_BATTLE == 0:
                (path := Path(folder, str(count), "a.battle")).parent.mkdir()
                write_battle(path, example(game_keys()[count // KILLS_PER_BATTLE % len(game_keys())]))
            path, doing, mid_write = kill_once(path, rng)
            during.update([doing, *["with a write under way"] * mid_write])
    print(f"{kills} kills, nothing lost: {dict(during)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
