"""Checks a game file: its mistakes, and then its examples."""

import math
from collections.abc import Iterator, Mapping
from pathlib import Path

from recordsheet.files.games import GameFiles, files_for
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts.playback import Playback
from recordsheet.files.scripts.script import read_script
from recordsheet.files.text import read_text
from recordsheet.games.written.files.shelf import GAMES, key_of_text
from recordsheet.games.written.rules.language.definition import Example
from recordsheet.games.written.rules.language.mistakes import Mistakes
from recordsheet.text.errors import Refusal, at
from recordsheet.text.words import counted, fold, look_up, quoted

ALL_IS_WELL, AN_EXAMPLE_DIFFERS, A_MISTAKE = range(3)


def check(path: Path, encoding: str | None) -> tuple[list[str], int]:
    """Give the lines to print, and the exit status."""
    with at(str(path)):
        text = read_text(path, encoding).text
    try:
        key = key_of_text(text)
    except Mistakes as found:
        total = f"{path} has {counted(len(found.mistakes), 'mistake', 'mistakes')}."
        return [*(f"{path}: {mistake}" for mistake in found.mistakes), total], A_MISTAKE
    with at(str(path)):
        files = files_for(key)
    lines, status = [], ALL_IS_WELL
    for example in GAMES[key].definition.examples:
        place = f"{path}: line {example.line}: the example {quoted(example.title)}"
        try:
            wrong = differences(files, example, path)
        except Refusal as refusal:
            lines.append(f"{place} cannot be played: {refusal}")
            status = A_MISTAKE
        else:
            lines += [f"{place} differs: {line}" for line in wrong] or [f"{place} comes out as expected."]
            status = max(status, AN_EXAMPLE_DIFFERS if wrong else ALL_IS_WELL)
    return [*lines, *([] if status == A_MISTAKE else [f"{path} has no mistakes."])], status


def differences(files: GameFiles, example: Example, path: Path) -> list[str]:
    """Play an example, and say where it departs from what it expects."""
    script = read_script({"units": example.units, "steps": example.steps}, path, BUILT_IN, "steps", files=files)
    playback = Playback(script)
    playback.play_all()
    units = {unit.name: script.files.unit_json(unit) for unit in playback.history.battle.units.values()}
    with at("expect"):
        return list(_differing(example.expect, units, ()))


def _differing(expected: object, found: object, place: tuple[str, ...]) -> Iterator[str]:
    if isinstance(expected, Mapping) and isinstance(found, Mapping):
        for name, part in expected.items():
            inner = look_up(name, found, "unit" if not place else "row" if len(place) == 2 else "figure")
            yield from _differing(part, inner, (*place, name))
    elif not _is_same(expected, found):
        yield f"{'.'.join(place)} is {_shown(found)}, and {_shown(expected)} was expected."


def _is_same(expected: object, found: object) -> bool:
    if isinstance(expected, int | float) and isinstance(found, int | float):
        return expected == found or (isinstance(expected, float) and math.isclose(expected, found, rel_tol=1e-12))
    return isinstance(expected, str) and isinstance(found, str) and fold(expected) == fold(found)


def _shown(value: object) -> str:
    return quoted(value) if isinstance(value, str) else str(value).lower()
