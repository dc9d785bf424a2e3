"""The command line. Qt is loaded only by the commands that need it."""

import argparse
import io
import json
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import Any

from recordsheet import __version__
from recordsheet.engine.entries import Entry
from recordsheet.engine.errors import Refusal
from recordsheet.engine.history import History
from recordsheet.files.battle_file import read_battle, write_battle
from recordsheet.files.disk import home, replacing
from recordsheet.files.games import files_for
from recordsheet.files.library import Library
from recordsheet.files.opening import DesignFile, identify
from recordsheet.files.playback import Playback
from recordsheet.files.text import notices

_FILE_HELP = "a script, a .battle, or a built-in script: example-combat or pisky"


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    commands = _commands()
    parser = commands[arguments.pop(0).lower()] if arguments and arguments[0].lower() in commands else _window(commands)
    options = parser.parse_args(arguments)
    try:
        with notices() as noticed:
            status: int | None = options.run(options)
        sys.stdout.flush()
    except Refusal as refusal:
        print(f"recordsheet: {refusal}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # The reader has had enough, as `head` does.
        return 0
    for notice in noticed:
        print(f"recordsheet: note: {notice}", file=sys.stderr)
    return status or 0


def _window(commands: dict[str, argparse.ArgumentParser]) -> argparse.ArgumentParser:
    listing = "\n".join(f"  {name:8}{parser.description}" for name, parser in commands.items())
    parser = argparse.ArgumentParser(
        prog="recordsheet",
        description="A record sheet and referee for tabletop wargames. With no command, it opens the window.",
        epilog=f"commands, each with its own --help:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", metavar="FILE", nargs="?", help=_FILE_HELP)
    parser.add_argument("--version", action="version", version=f"Recordsheet {__version__}")
    parser.set_defaults(run=_open_window)
    return parser


def _commands() -> dict[str, argparse.ArgumentParser]:
    commands = {}

    def command(name: str, run: Callable[[argparse.Namespace], None], purpose: str) -> argparse.ArgumentParser:
        commands[name] = argparse.ArgumentParser(prog=f"recordsheet {name}", description=purpose)
        commands[name].set_defaults(run=run)
        return commands[name]

    play = command("play", _play, "play a script's steps, and print the log")
    play.add_argument("file", metavar="FILE", help=_FILE_HELP)
    play.add_argument("--json", action="store_true", help="print the steps and units as JSON")
    play.add_argument("--save", metavar="OUT.battle", type=Path, help="save the battle too")

    printing = command("print", _print, "print each unit's sheet to a PDF")
    printing.add_argument("file", metavar="FILE", help=f"a design, {_FILE_HELP}")
    printing.add_argument("-o", "--output", metavar="OUT.pdf", type=Path, required=True)
    printing.add_argument("--paper", type=str.lower, choices=["a4", "letter"], default="a4")
    printing.add_argument("--fresh", action="store_true", help="print the sheets undamaged")

    for parser in (play, printing):
        parser.add_argument("--seed", metavar="N", type=int, help="roll the dice that the steps leave out")
    return commands


def _library() -> Library:
    return Library(home() / "library")


def _played(
    options: argparse.Namespace, *, steps: bool = True, designs: bool = False
) -> tuple[History[Any], list[Entry]]:
    """The battle in FILE, and the entry for each step."""
    opened = identify(options.file, _library())
    if isinstance(opened, Path):
        history = read_battle(opened)
        return history, list(history)
    if isinstance(opened, DesignFile):
        if not designs:
            raise Refusal(f"{options.file}: this is a design, which has no units or steps to play.")
        return History(opened.files.game, opened.battle()), []
    playback = Playback(opened, rng=None if options.seed is None else Random(options.seed))
    if steps:
        playback.play_all()
    return playback.history, playback.entries()


def _refuse_own_input(source: str, output: Path) -> None:
    if output.exists() and Path(source).exists() and output.samefile(source):
        raise Refusal(f"{output}: this is the file being read. Choose another name for the output.")


def _open_window(options: argparse.Namespace) -> int:
    from recordsheet.ui.app import run

    return run(options.file)


def _play(options: argparse.Namespace) -> None:
    history, entries = _played(options)
    if options.save:
        _refuse_own_input(options.file, options.save)
        write_battle(options.save, history)
    if options.json:
        files = files_for(history.game.key)
        steps = [{"text": _text(e), "warnings": list(e.warnings), **files.step_json(e)} for e in entries]
        units = {unit.name: files.unit_json(unit) for unit in history.battle.units.values()}
        print(json.dumps({"game": history.game.key, "steps": steps, "units": units}, indent=2))
        return
    for entry in history:
        print(f"{entry.moment}: {_text(entry)}")
        for line in (*entry.working, *(f"Warning: {warning}" for warning in entry.warnings)):
            print(f"    {line}")


def _text(entry: Entry) -> str:
    return f"Struck out: {entry.text}" if entry.struck else entry.text


def _print(options: argparse.Namespace) -> None:
    from recordsheet.sheets.games import pages_of
    from recordsheet.sheets.paper import start_qt, write_pdf

    history, _ = _played(options, steps=not options.fresh, designs=True)
    _refuse_own_input(options.file, options.output)
    battle = history.battle
    if not battle.units:
        raise Refusal(f"{options.file}: there are no units to print.")
    start_qt()
    pages = pages_of(history.game.key, battle, list(battle.units.values()), fresh=options.fresh)
    with replacing(options.output) as partial:
        write_pdf(partial, pages, options.paper, title=Path(options.file).stem)
