"""Sends random keys and clicks to the real program, and checks that it survives and that its battle reopens.

    python tests/drivers/monkey.py [EVENTS] [SEED]

The events are played in rounds. Each round starts the program in a new temporary folder, with the next seed, so a round
that fails can be played again alone. Timers make a replay close, but not always exact.
"""

import argparse
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from processes import python_path

HERE = Path(__file__).resolve().parent
ROUND = 2500
EXAMPLES = ("example-combat", "pisky")
PATIENCE = 120
"""The seconds that one event may take before the program counts as hung."""


@dataclass
class Outcome:
    events: int = 0
    log_lines: int = 0
    """How many lines of log were compared after reopening."""
    windows: Counter = field(default_factory=Counter)
    failures: list = field(default_factory=list)


def python(folder, *arguments):
    """Runs Python with every place that the program may write to inside this folder."""
    places = ("HOME", "USERPROFILE", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "TMPDIR")
    environment = os.environ | dict.fromkeys(places, str(folder))
    environment |= {
        "RECORDSHEET_HOME": str(folder / "data"),
        "CUPS_SERVER": str(folder / "no-printers"),
        "QT_QPA_PLATFORM": "offscreen",
        "QT_LOGGING_RULES": "default.warning=false",
        "PYTHONPATH": python_path(),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "MALLOC_PERTURB_": "165",  # With glibc, freed memory is overwritten, so that using it crashes sooner.
    }
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8", errors="replace")


def make_files(folder):
    """Makes something for each of the file dialogs to open."""
    folder.mkdir()
    for arguments in (
        ("export", "Mason", "Prescott-9t", "-o", "designs.csv"),
        ("import", "designs.csv", "-o", "."),
        ("play", "pisky", "--save", "played.battle"),
    ):
        ended = python(folder, "-m", "recordsheet", *arguments)
        assert ended.returncode == 0, ended.stderr
    (folder / "nonsense.toml").write_text("this is [ not a script")


def visit(folder, events, seed, *arguments, patience, hands):
    """Starts the program once. Gives what it held at the end, and what went wrong."""
    result = folder / "result.pickle"
    result.unlink(missing_ok=True)
    ended = python(folder, *hands, events, seed, patience, *arguments)
    if ended.returncode == 0 and result.exists():
        return pickle.loads(result.read_bytes()), ""
    how = f"was killed by signal {-ended.returncode}" if ended.returncode < 0 else f"ended with {ended.returncode}"
    traces = "".join(path.read_text("utf-8")[:3000] for path in folder.glob("data/crashes.txt"))
    return None, f"the program {how}\n{ended.stderr[-5000:]}{traces}"


def play_round(folder, events, seed, outcome, **how):
    """Gives what went wrong, if anything did."""
    left, trouble = visit(folder, events, seed, EXAMPLES[seed % len(EXAMPLES)], **how)
    trail = folder / "events.txt"
    sent = trail.read_text("utf-8").splitlines() if trail.exists() else []
    outcome.events += len(sent)
    outcome.windows.update(line.partition("\t")[0] for line in sent)
    if trouble:
        return "\n".join([f"after {len(sent)} events {trouble}", "The last events were:", *sent[-15:]])
    found, trouble = visit(folder, 0, seed, **how)
    if trouble:
        return f"on reopening, {trouble}"
    if found["log"] != left["log"]:
        return f"the battle reopened with another log: {left['log'][-3:]} became {found['log'][-3:]}"
    if not found["battles"] or any(battle not in left["battles"] for battle in found["battles"]):
        return "the battle reopened in another state"
    outcome.log_lines += len(found["log"])
    return ""


def run(events, seed, *, patience=PATIENCE, hands=(HERE / "monkey_hands.py",), say=lambda text: None):
    """Plays as many rounds at once as the computer has processors."""
    total = Outcome()
    with tempfile.TemporaryDirectory() as temporary, ThreadPoolExecutor(os.cpu_count()) as pool:
        files = Path(temporary, "files")
        make_files(files)

        def play(round_seed, count):
            folder, outcome = Path(temporary, str(round_seed)), Outcome()
            shutil.copytree(files, folder / "files")
            trouble = play_round(folder, count, round_seed, outcome, patience=patience, hands=hands)
            if trouble:
                outcome.failures.append(f"python tests/drivers/monkey.py {count} {round_seed}: {trouble}")
            say(f"FAILED: {outcome.failures[0]}" if trouble else f"Seed {round_seed} passed.")
            shutil.rmtree(folder)
            return outcome

        counts = [min(ROUND, events - done) for done in range(0, events, ROUND)]
        for outcome in pool.map(play, range(seed, seed + len(counts)), counts):
            total.events += outcome.events
            total.log_lines += outcome.log_lines
            total.windows += outcome.windows
            total.failures += outcome.failures
    return total


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("events", metavar="EVENTS", type=int, nargs="?", default=2 * ROUND)
    parser.add_argument("seed", metavar="SEED", type=int, nargs="?", default=0)
    options = parser.parse_args()
    sys.path.insert(0, str(HERE.parents[1]))
    began = time.monotonic()
    outcome = run(options.events, options.seed, say=lambda text: print(text, flush=True))
    for window, count in outcome.windows.most_common():
        print(f"{count:8,} in {window}")
    rate = outcome.events / (time.monotonic() - began)
    print(f"{outcome.log_lines:,} lines of log were the same after reopening.")
    print(f"{outcome.events:,} events, {rate:.0f} a second. Rounds that failed: {len(outcome.failures)}.")
    return 1 if outcome.failures else 0


if __name__ == "__main__":
    sys.exit(main())
