"""Reads a script: its units, its house rules and its steps."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any, Protocol, TypeVar

from msgspec import Meta, Struct

from recordsheet.engine.log.history import Bookmark, History
from recordsheet.engine.state.battle import Battle, U
from recordsheet.engine.state.markers import from_written
from recordsheet.files.disk import in_any_case
from recordsheet.files.games import Design, GameFiles
from recordsheet.files.library.library import Library, game_of, read_listing
from recordsheet.files.scripts.pictures import take_picture
from recordsheet.files.scripts.records import read_records
from recordsheet.files.scripts.scenarios import read_scenario
from recordsheet.files.scripts.steps import AddStep, Step, steps_by_name
from recordsheet.files.toml import Table, take_key
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import MOST_STEPS
from recordsheet.text.reading import read, read_one_of
from recordsheet.text.words import fold, quoted, refuse_twins


class _Named(Protocol):
    @property
    def name(self) -> str: ...


Written = TypeVar("Written", bound=_Named)


class ScriptFolder(Struct):
    """Reads the design files that a script names, and keeps what there is to tell of them."""

    path: Path
    library: Library
    encoding: str | None = None
    notices: list[str] = []
    doubtful: list[Path] = []
    """The design files whose encoding was a guess."""

    def design(self, name: str, game: str = "") -> Design | None:
        path = _file_named(self.path, name)
        if path is None:
            return None
        listing = read_listing(path, self.library, self.encoding)
        if listing.notices:
            self.doubtful.append(path)
        self.notices += listing.notices
        return listing.for_version(game, self.library).design if game else listing.design


class Script(Struct, frozen=True):
    source: str
    title: str
    say: str
    budget: int
    files: GameFiles
    start: Battle
    stock: object
    steps: tuple[Step, ...]
    tables: tuple[Table, ...]
    """The steps as written, for a later step to correct."""
    folder: ScriptFolder
    own_notices: tuple[str, ...]
    pictures: dict[str, bytes] = {}
    """The picture that the scenario names, if there is one."""
    own_title: str = ""
    """The title that is written in it. With none, it goes by its file's name."""

    def history_from(self, start: Battle) -> History:
        """Begin a history that keeps the script's picture and budget."""
        return History(self.files.game, start, bookmark=Bookmark(budget=self.budget), pictures=self.pictures)

    @property
    def notices(self) -> tuple[str, ...]:
        """Say how the script, and the files that it has drawn on so far, were read."""
        return tuple(dict.fromkeys([*self.own_notices, *self.folder.notices, *self.folder.library.notices()]))


def read_step(files: GameFiles, table: object) -> Step:
    return read_one_of(steps_by_name(files.set_up_type, *files.steps), "do", table)


def read_script(
    table: Table,
    path: Path,
    library: Library,
    source: str,
    notices: tuple[str, ...] = (),
    encoding: str | None = None,
    *,
    files: GameFiles | None = None,
) -> Script:
    """Read a script's keys. The encoding is for the design files that it names. With `files`, it names no game."""
    files = files or game_of(table, path.parent, default=None)
    with at("steps"):
        tables = read(Annotated[tuple[Any, ...], Meta(max_length=MOST_STEPS)], take_key(table, "steps", []))
    folder = ScriptFolder(path.parent, library, encoding)
    pictures = take_picture(table, folder.path, folder.notices)
    set_up = read(files.set_up_type, table)
    stock = files.stock(set_up, folder, library)
    with at("units"):
        units = files.build_units(set_up.units, files.game.battle_type(), stock)
        refuse_twins((unit.name for unit in units), "units")
    steps = []
    for number, step in enumerate(tables, 1):
        with at(f"step {number}"):
            steps.append(read_step(files, step))
    later_sides = [unit.side for step in steps if isinstance(step, AddStep) for unit in step.units]
    start = files.game.battle_type(
        house_rules=set_up.added_to(set_up.house_rules),
        scenario=read_scenario(set_up, units, later_sides).but(picture=next(iter(pictures), "")),
    )
    title = set_up.title or path.stem
    start = start.with_units(units).with_records(read_records(set_up.battles, units, title))
    return Script(
        source,
        title,
        set_up.say,
        set_up.budget,
        files,
        start,
        stock,
        tuple(steps),
        tables,
        folder,
        notices,
        pictures,
        set_up.title,
    )


def check_hidden(hidden: bool, arrives: int | None) -> None:
    if hidden and arrives is None:
        raise Refusal('hidden: only a reserve can be hidden. Give its turn of arrival in "arrives".')


def build_each(written: Sequence[Written], first_id: int, build: Callable[[Written, int], U]) -> tuple[U, ...]:
    """Build a script's units in order. A side is spelled as its first unit spells it."""
    sides: dict[str, str] = {}
    units = []
    for offset, spec in enumerate(written):
        with at(f"no. {offset + 1} ({quoted(spec.name)})"):
            unit = build(spec, first_id + offset)
            # A game file's own figure may have taken either of these keys.
            unit = from_written(unit, getattr(spec, "notes", ""), getattr(spec, "markers", ()))
        units.append(unit.but(side=sides.setdefault(fold(unit.side), unit.side)))
    return tuple(units)


def _file_named(folder: Path, name: str) -> Path | None:
    """Find the file that a script means by this name, in any letter case. A library name gives None."""
    if not name.lower().endswith(".toml"):
        try:
            return folder / name if (folder / name).is_file() else None
        except OSError:
            return None
    return in_any_case(folder, Path(name.replace("\\", "/")).parts)
