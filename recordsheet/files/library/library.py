"""Holds the designs and parts that a player can choose from: ours, and his own."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from recordsheet.engine.state.assumed import with_stored_guesses
from recordsheet.engine.state.battle import Unit
from recordsheet.engine.state.record import Record
from recordsheet.files.disk import Stamp, cause, files_in, home, make_folder, stamp, unused_path
from recordsheet.files.games import Design, GameFiles, Shelf, files_for
from recordsheet.files.text import OUR_ENCODING, read_text
from recordsheet.files.toml import FORMAT, Table, parse_toml, take_key
from recordsheet.files.writing import write_toml, written
from recordsheet.games import DEFAULT_GAME, find_game, name_of, named_from, title_of
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import Name, Prose
from recordsheet.text.reading import read
from recordsheet.text.words import fold, look_up


class Listing(Struct, frozen=True):
    name: str
    game: str
    path: Path
    own: bool
    content: Design | None = None
    error: str = ""
    notices: tuple[str, ...] = ()

    @property
    def design(self) -> Design:
        """Give the design. A broken file is listed too, and gives its error as a refusal."""
        if self.content is None:
            raise Refusal(self.error)
        return self.content

    def for_version(self, game: str, library: Shelf) -> "Listing":
        """Read the design again by this version of its game. If it does not fit, the listing says why."""
        if self.error or self.game == game:
            return self
        try:
            with at(str(self.path)):
                if name_of(self.game) != name_of(game):
                    raise Refusal(f"this is not a {title_of(game)} design.")
                design = files_for(game).read_design(files_for(self.game).design_table(self.design), library)
        except Refusal as refusal:
            return replace(self, content=None, error=str(refusal))
        return replace(self, game=game, content=design)


class _PartsFile(Struct, frozen=True):
    parts: Record
    notices: tuple[str, ...]


def game_of(table: Table, folder: Path | None = None, default: str | None = DEFAULT_GAME) -> GameFiles:
    key = take_key(table, "game", default)
    if key is None:
        raise Refusal('"game" is missing.')
    if isinstance(key, dict):
        raise Refusal("this is a game file, and not a design or a script.")
    with at("game"):
        return files_for(find_game(read(Prose, key) if str(key).lower().endswith(".toml") else read(Name, key), folder))


def read_listing(path: Path, library: Shelf, encoding: str | None = None, *, own: bool = True) -> Listing:
    with at(str(path)):
        source = read_text(path, encoding)
        table = parse_toml(source.text)
        files = game_of(table, path.parent)
        design = files.read_design(table, library)
    return Listing(design.name, files.game.key, path, own, design, notices=source.notices)


def read_design(path: Path, library: Shelf) -> tuple[GameFiles, Design]:
    listing = read_listing(path, library)
    return files_for(listing.game), listing.design


def write_design(path: Path, game: str, design: Design, like: Path | None = None) -> Path | None:
    """Write a design file, and give the path of the copy of any file that it replaced."""
    return write_toml(
        path, {"format": FORMAT, "game": named_from(game, path.parent), **files_for(game).design_table(design)}, like
    )


def _parts_table(parts: Record) -> Table:
    """Give parts as a table for their file, with their guesses named as `written` needs them."""
    lists = {kind: tuple(map(with_stored_guesses, getattr(parts, kind))) for kind in parts.__struct_fields__}
    return written(parts.but(**lists))


class Library:
    def __init__(self, folder: Path | None = None) -> None:
        """With no folder, it has only the built-in designs."""
        self.folder = folder
        self._listings: dict[Path, Listing] = {}
        self._parts_files: dict[Path, _PartsFile] = {}
        self._stamps: dict[Path, Stamp | None] = {}

    def listings(self, game: str) -> list[Listing]:
        """List a game's designs by name. The player's own copy hides ours, and a broken file hides nothing."""
        own = [
            each.for_version(game, self) for each in self.own_listings() if name_of(each.game) in {name_of(game), ""}
        ]
        hidden = {fold(listing.name) for listing in own if not listing.error}
        ours = [listing for listing in self.built_in(game) if fold(listing.name) not in hidden]
        return sorted(own + ours, key=lambda listing: fold(listing.name))

    def built_in(self, game: str) -> list[Listing]:
        files = files_for(game)
        # A design inside a game file has no file of its own, but a path is what tells listings apart.
        inside = [
            Listing(design.name, files.game.key, files.resources / f"design {place}", False, design)
            for place, design in enumerate(files.designs, 1)
        ]
        return inside + [self._listing(path, own=False) for path in files_in(files.resources / "designs", ".toml")]

    def own_listings(self) -> list[Listing]:
        """List the player's designs. An unreadable folder is listed as a broken file is, and raises nothing."""
        if self.folder is None:
            return []
        try:
            return [self._listing(path, own=True) for path in files_in(self.folder, ".toml")]
        except Refusal as refusal:
            return [Listing(self.folder.name, "", self.folder, own=True, error=str(refusal))]

    def designs(self, game: str) -> dict[str, Design]:
        return {listing.name: listing.design for listing in self.listings(game) if not listing.error}

    def design(self, game: str, name: str) -> Design:
        return look_up(name, self.designs(game), "design")

    def own_path(self, game: str, name: str) -> Path | None:
        for listing in self.own_listings():
            if name_of(listing.game) == name_of(game) and fold(listing.name) == fold(name):
                return listing.path
        return None

    def save(self, game: str, design: Design, replacing: Path | None = None, like: Path | None = None) -> Path:
        """Save over the player's own file of this name, or the one given, which is kept in `earlier`.

        Our designs are never written to.
        """
        assert self.folder is not None
        path = replacing or self.own_path(game, design.name)
        if path is None:
            path = unused_path(make_folder(self.folder), design.name, ".toml")
        write_design(path, game, design, like)
        self._stamps.pop(path, None)
        return path

    def put_away(self, path: Path) -> Path:
        """Take one of the player's designs out of the library without destroying it."""
        assert self.folder is not None
        kept = unused_path(make_folder(self.folder / "removed"), path.stem, ".toml")
        try:
            return path.rename(kept)
        except OSError as error:
            raise Refusal(f"{path}: it cannot be moved: {cause(error)}.") from None

    def keep_parts(self, files: GameFiles, units: Sequence[Unit]) -> None:
        """Add to the player's parts file whatever these units carry that the library has no name for."""
        game, carried = files.game.key, files.parts_of(units)
        path, known = self.parts_path(game), self.parts(game)
        assert path is not None
        own = before = known[-1] if stamp(path) else files.parts_type()
        for kind in carried.__struct_fields__:
            names = {fold(part.name) for parts in known for part in getattr(parts, kind)}
            new = {fold(part.name): part for part in getattr(carried, kind) if fold(part.name) not in names}
            own = own.but(**{kind: (*getattr(own, kind), *new.values())})
        if own != before:
            make_folder(path.parent)
            write_toml(path, {"format": FORMAT, **_parts_table(own)})

    def save_parts(self, game: str, parts: Record) -> Path | None:
        """Put these in the player's parts file, in place of any of the same name. Give the old file's copy."""
        path = self.parts_path(game)
        assert path is not None
        own = self._parts_file(game, path).parts if stamp(path) else files_for(game).parts_type()
        for kind in parts.__struct_fields__:
            by_name = {fold(part.name): part for part in (*getattr(own, kind), *getattr(parts, kind))}
            own = own.but(**{kind: tuple(by_name.values())})
        table = _parts_table(own)
        with at(str(path)):
            read(files_for(game).parts_type, dict(table))  # Together they may be too many for the file to open.
        make_folder(path.parent)
        self._stamps.pop(path, None)
        return write_toml(path, {"format": FORMAT, **table})

    def parts_path(self, game: str) -> Path | None:
        return self.folder / "parts" / f"{name_of(game)}.toml" if self.folder else None

    def parts(self, game: str) -> list[Record]:
        """Read the game's parts files: ours, and then the player's."""
        paths = (files_for(game).resources / "parts.toml", self.parts_path(game))
        return [self._parts_file(game, path).parts for path in paths if path and stamp(path)]

    def read_again(self) -> None:
        """Forget what has been read, since a game file has changed, and with it which designs fit."""
        self._stamps.clear()

    def notices(self) -> list[str]:
        """Give the notices of the files that have been read so far, and have not changed since."""
        files: dict[Path, Listing | _PartsFile] = {**self._listings, **self._parts_files}
        return [notice for path, file in files.items() for notice in file.notices if not self._is_stale(path)]

    def _parts_file(self, game: str, path: Path) -> _PartsFile:
        if self._is_stale(path):
            with at(str(path)):
                source = read_text(path, None if path == self.parts_path(game) else OUR_ENCODING)
                parts = read(files_for(game).parts_type, parse_toml(source.text))
            self._parts_files[path] = _PartsFile(parts, source.notices)
            self._stamps[path] = stamp(path)
        return self._parts_files[path]

    def _listing(self, path: Path, *, own: bool) -> Listing:
        # A design that did not fit may do so now, if its game file has been changed.
        if self._is_stale(path) or self._listings[path].error:
            try:
                self._listings[path] = (
                    read_listing(path, self) if own else read_listing(path, BUILT_IN, OUR_ENCODING, own=False)
                )
            except Refusal as refusal:
                self._listings[path] = Listing(path.name, "", path, own, error=str(refusal))
            self._stamps[path] = stamp(path)
        return self._listings[path]

    def _is_stale(self, path: Path) -> bool:
        return path not in self._stamps or self._stamps[path] != stamp(path)


BUILT_IN = Library()
_library_in = lru_cache(maxsize=1)(Library)


def own_library() -> Library:
    """Give the library in the player's data folder, for a form that is handed none."""
    return _library_in(home() / "library")
