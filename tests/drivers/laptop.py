"""Runs the real program with sharing on, in a process of its own, for tests to join as phones.

Run as a script, it is that process. It knows the third game, rolls seeded dice, and listens only on loopback.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

from processes import python_path

NAME = "laptop.test"
"""Browsers trust `localhost`, and so would hide what a page cannot do on a club's network."""


class Laptop:
    def __init__(self, home, battle, *flags, seed=1):
        self.home = Path(home)
        environment = {**os.environ, "RECORDSHEET_HOME": str(home), "QT_QPA_PLATFORM": "offscreen"}
        environment["PYTHONPATH"] = python_path()
        self.process = subprocess.Popen(
            [
                sys.executable,
                __file__,
                str(seed),
                str(battle),
                "--phones",
                *(flags or ("--address", NAME, "--port", "0")),
            ],
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self.links = {}
        while "Spectator" not in self.links:
            role, _, link = self.process.stdout.readline().strip().rpartition(": ")
            assert link, self.process.stderr.read()
            self.links[role] = link

    @property
    def path(self):
        (path,) = (self.home / "battles").glob("*.battle")
        return path

    def ask(self, *order):
        """Call a method of the `Operator` at the window, and give what it returns."""
        print(json.dumps(order), file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        assert answer.startswith(("{", "null")), answer
        return json.loads(answer)

    def kill(self):
        if self.process.returncode is None:
            self.process.kill()
            _, errors = self.process.communicate()
            assert "Traceback" not in errors, errors


if __name__ == "__main__":
    from functools import partial
    from random import Random

    from laptop_operator import Operator

    from recordsheet import cli, games
    from recordsheet.ui.phones import sharing
    from recordsheet.ui.shell import app

    games.PACKAGES["snowball"] = "snowball"
    sharing.EVERY_ADDRESS = "127.0.0.1"
    window = partial(app.Window, rng=Random(int(sys.argv[1])))
    app.Window = lambda name: Operator(window(name)).window
    sys.exit(cli.main(sys.argv[2:]))
