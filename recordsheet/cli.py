"""Reads the command line, and runs the command that it names."""

import argparse
import gc
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from traceback import format_exc
from typing import NoReturn

from recordsheet import __version__, console
from recordsheet.games import check_game_file, game_keys
from recordsheet.output import safe_output
from recordsheet.text.errors import Refusal
from recordsheet.text.words import listed

_PREFIX = "recordsheet: "
_FILE_HELP = "a script, a .battle, or the name of a built-in scenario"

Command = Callable[[argparse.Namespace], Sequence[str]]


class _Ending(Exception):
    """Why the program stops without doing its work: help, a mistake or a fault."""

    def __init__(self, message: str, status: int = 0, *, prefix: str = "", details: str = "") -> None:
        self.message, self.status, self.prefix, self.details = message, status, prefix, details


class _Parser(argparse.ArgumentParser):
    """Raises what argparse would print, since there may be no terminal to print it on."""

    def print_help(self, file: object = None) -> NoReturn:
        raise _Ending(self.format_help().rstrip())

    def error(self, message: str) -> NoReturn:
        raise _Ending(f"{self.format_usage()}{self.prog}: error: {message}", 2)


def _print(ending: _Ending) -> None:
    details = f" Details:\n{ending.details}" if ending.details else ""
    print(f"{ending.prefix}{ending.message}{details}", file=sys.stderr if ending.status else sys.stdout)


def _show_in_a_box(ending: _Ending) -> None:
    from recordsheet.ui.shell.app import show_message  # Qt is slow to load.

    show_message(ending.message, ending.details, trouble=ending.status != 0)


def main(arguments: Sequence[str] | None = None, tell: Callable[[_Ending], None] = _print) -> int:
    # A battle is many small objects with no cycles, which the collector would otherwise walk again and again.
    gc.set_threshold(100_000)
    with safe_output():
        try:
            return _run(list(sys.argv[1:] if arguments is None else arguments))
        except _Ending as raised:
            ending = raised
        except Refusal as refusal:
            ending = _Ending(str(refusal), 2, prefix=_PREFIX)
        except Exception:
            ending = _Ending("something went wrong in the program itself.", 1, prefix=_PREFIX, details=format_exc())
        tell(ending)
        return ending.status


def windowed_main(arguments: Sequence[str] | None = None) -> int:
    """Run as a menu or a double-click does, with no terminal. A message box says why the window did not open."""
    return main(arguments, _show_in_a_box)


def _run(arguments: list[str]) -> int:
    commands = _commands()
    has_command = bool(arguments) and arguments[0].lower() in commands
    parser = commands[arguments.pop(0).lower()] if has_command else _window(commands)
    options = parser.parse_args(arguments)
    status: int = options.run(options)
    sys.stdout.flush()
    return status


def _window(commands: dict[str, argparse.ArgumentParser]) -> argparse.ArgumentParser:
    listing = "\n".join(f"  {name:11}{parser.description}" for name, parser in commands.items())
    parser = _Parser(
        prog="recordsheet",
        description="A record sheet and referee for tabletop wargames. With no command, it opens the window.",
        epilog=f"commands, each with its own --help:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", metavar="FILE", nargs="?", help=_FILE_HELP)
    parser.add_argument("--version", action="store_true", help="show the version number and exit")
    parser.add_argument("--phones", action="store_true", help="share the battle with phones, and print their links")
    parser.add_argument("--address", metavar="A", help="with --phones, the laptop's address or name in the links")
    parser.add_argument("--port", metavar="N", type=int, help="with --phones, the port to listen at, or 0 for any")
    parser.set_defaults(run=_open_window)
    return parser


def _commands() -> dict[str, argparse.ArgumentParser]:
    commands: dict[str, argparse.ArgumentParser] = {}

    def command(name: str, run: Command, purpose: str) -> argparse.ArgumentParser:
        commands[name] = _Parser(prog=f"recordsheet {name}", description=purpose)
        commands[name].set_defaults(run=partial(_without_a_window, run))
        return commands[name]

    play = command("play", console.play, "play a script's steps, and print the log")
    play.add_argument("file", metavar="FILE", help=_FILE_HELP)
    play.add_argument("--json", action="store_true", help="print the steps and units as JSON")
    play.add_argument("--as", dest="role", metavar="ROLE", help="print only what a side, Spectator or Referee may see")
    play.add_argument("--save", metavar="OUT.battle", type=Path, help="save the battle too")

    printing = command("print", console.print_sheets, "print each unit's sheet to a PDF")
    printing.add_argument("file", metavar="FILE", help=f"a design, {_FILE_HELP}")
    printing.add_argument("-o", "--output", metavar="OUT.pdf", type=Path, required=True)
    printing.add_argument("--paper", type=str.lower, choices=["a4", "letter"], default="a4")
    printing.add_argument(
        "--layout",
        type=str.lower,
        choices=["page", "half", "roster", "handouts", "umpire"],
        default="page",
        help="a page for each unit, two to a page, a roster for each side, the sides' hand-outs, or the umpire's",
    )
    printing.add_argument("--save-ink", action="store_true", help="print in lines, with nothing filled in")
    printing.add_argument("--fresh", action="store_true", help="print the sheets undamaged")

    report = command("report", console.report, "write the after-action report")
    report.add_argument("file", metavar="FILE", help=_FILE_HELP)
    report.add_argument(
        "-o", "--output", metavar="OUT", type=Path, required=True, help="a .pdf, or a .md or .png of the first page"
    )
    report.add_argument("--paper", type=str.lower, choices=["a4", "letter"], default="a4")

    odds = command("odds", console.odds, "give the exact odds of a script's last step, a fire step")
    odds.add_argument("file", metavar="FILE", help=_FILE_HELP)
    odds.add_argument("--json", action="store_true", help="print the probabilities as JSON")

    standings = command("standings", console.standings, "rank the players of finished battles, scripts or campaigns")
    standings.add_argument("files", metavar="FILE", nargs="+", help="a script, a .battle or a .campaign")
    standings.add_argument("--json", action="store_true", help="print the standings as JSON")

    importing = command("import", console.import_table, "write a design file for each unit in a CSV or xlsx table")
    importing.add_argument("table", metavar="TABLE", type=Path)
    importing.add_argument("-o", "--output", metavar="FOLDER", type=Path, required=True)
    importing.add_argument(
        "--overwrite", action="store_true", help="also replace a file in the way that is not a design"
    )
    importing.add_argument("--dry-run", action="store_true", help="show what it reads, and write nothing")
    importing.add_argument(
        "--column",
        metavar='"HEADING=KEY"',
        action="append",
        default=[],
        help='say what a heading means, as in "Hull=front armor"; "Hull=" leaves it out; may be repeated',
    )
    importing.add_argument(
        "--value",
        metavar='"YOURS=OURS"',
        action="append",
        default=[],
        help='say what a word in a cell means, as in "APC=wheeled"; "APC=" leaves it blank; may be repeated',
    )
    importing.add_argument("--game", metavar="GAME", help="the game, or the game file, of the designs that name none")
    importing.add_argument("--sheet", metavar="NAME", help="read only this sheet of a workbook")

    exporting = command("export", console.export_table, "write designs to a CSV or xlsx table")
    exporting.add_argument("designs", metavar="DESIGN", nargs="*", help="a design file, or a name in the library")
    exporting.add_argument("-o", "--output", metavar="TABLE", type=Path, required=True)
    exporting.add_argument(
        "--template", metavar="GAME", help=f"write a table to fill in, for {listed(game_keys(), 'or')}"
    )

    check = commands["check"] = _Parser(
        prog="recordsheet check", description="list a game file's mistakes, and play its examples"
    )
    check.add_argument("file", metavar="GAME.toml", type=Path)
    check.set_defaults(run=_check)

    for parser in (play, printing, report, odds, standings):
        parser.add_argument("--seed", metavar="N", type=int, help="roll the dice that the steps leave out")
    for parser in commands.values():
        parser.add_argument(
            "--encoding",
            metavar="NAME",
            help="read the text files, and the designs that a script names, in this encoding, such as cp1250",
        )
    return commands


def _without_a_window(command: Command, options: argparse.Namespace) -> int:
    for notice in dict.fromkeys(filter(None, command(options))):
        print(f"{_PREFIX}note: {notice}", file=sys.stderr)
    return 0


def _check(options: argparse.Namespace) -> int:
    lines, status = check_game_file(options.file, options.encoding)
    print(*lines, sep="\n")
    return status


def _open_window(options: argparse.Namespace) -> int:
    if options.version:
        raise _Ending(f"Recordsheet {__version__}")
    from recordsheet.ui.shell.app import run  # Qt is slow to load, and the other commands may not need it.

    if not options.phones and (options.address, options.port) != (None, None):
        raise Refusal("--address and --port are for sharing, so they need --phones.")
    return run(options.file, phones=options.phones, address=options.address, port=options.port)
