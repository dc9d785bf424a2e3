"""Reads a script: its units, its house rules and its steps."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from recordsheet.engine.battle import Battle, Record
from recordsheet.engine.entries import kind_of
from recordsheet.files.games import GameFiles
from recordsheet.files.library.library import Library, game_of
from recordsheet.files.scripts.steps import SHARED_STEPS, Step
from recordsheet.files.toml import take_key
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import MOST_STEPS, Budget, Label, Prose
from recordsheet.text.reading import read, read_one_of
from recordsheet.text.words import fold, quoted, refuse_twins


class SetUp(Record, frozen=True, kw_only=True):
    """A game adds its own `house_rules` and `units`."""

    title: Label = ""
    budget: Budget = 0
    say: Prose = ""


class Script(Struct, frozen=True):
    source: str
    title: str
    say: str
    budget: int
    files: GameFiles
    start: Battle[Any]
    stock: Any
    steps: tuple[Step, ...]
    tables: tuple[dict[str, Any], ...]
    """The steps as written, for a later step to correct."""


@cache
def _steps_by_name(*own_steps: type[Step]) -> dict[str, type[Step]]:
    return {kind_of(kind): kind for kind in own_steps + SHARED_STEPS}


def read_step(files: GameFiles, table: object) -> Step:
    return read_one_of(_steps_by_name(*files.steps), "do", table)


def read_script(table: dict[str, Any], path: Path, library: Library, source: str) -> Script:
    files = game_of(table, default=None)
    with at("steps"):
        tables = read(Annotated[tuple[Any, ...], Meta(max_length=MOST_STEPS)], take_key(table, "steps", []))
    set_up: Any = read(files.set_up_type, table)
    stock = files.stock(set_up, path.parent, library)
    with at("units"):
        units = files.units(set_up.units, 1, stock)
        refuse_twins((unit.name for unit in units), "units")
    start = files.game.battle_type(units={unit.id: unit for unit in units}, house_rules=set_up.house_rules)
    steps = []
    for number, step in enumerate(tables, 1):
        try:  # Not `at`, which is slow to enter for every step of a long script.
            steps.append(read_step(files, step))
        except Refusal as refusal:
            raise Refusal(f"step {number}: {refusal}") from None
    return Script(
        source, set_up.title or path.stem, set_up.say, set_up.budget, files, start, stock, tuple(steps), tables
    )


def build_each(written: tuple[Any, ...], first_id: int, build: Callable[[Any, int], Any]) -> tuple[Any, ...]:
    sides: dict[str, str] = {}
    units = []
    for offset, spec in enumerate(written):
        try:
            unit = build(spec, first_id + offset)
        except Refusal as refusal:
            raise Refusal(f"no. {offset + 1} ({quoted(spec.name)}): {refusal}") from None
        units.append(unit.but(side=sides.setdefault(fold(unit.side), unit.side)))
    return tuple(units)


def file_named(folder: Path, name: str) -> Path | None:
    """The file that a script means by this name, in any letter case. None where it is a library name."""
    if not name.lower().endswith(".toml"):
        try:
            return folder / name if (folder / name).is_file() else None
        except OSError:
            return None
    path = folder
    for part in Path(name.replace("\\", "/")).parts:
        with suppress(OSError):
            if not (path / part).exists():
                part = next((other.name for other in path.iterdir() if fold(other.name) == fold(part)), part)
        path /= part
    return path
