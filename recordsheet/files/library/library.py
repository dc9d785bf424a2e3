"""The designs and parts that a player can choose from: ours, and his own."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from recordsheet.files.disk import cause, files_in, make_folder, stamp, unused_path
from recordsheet.files.games import GameFiles, Shelf, files_for
from recordsheet.files.toml import FORMAT, read_toml, take_key
from recordsheet.files.writing import write_toml, written
from recordsheet.games import DEFAULT_GAME
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import Name
from recordsheet.text.reading import read
from recordsheet.text.words import fold, look_up


class Listing(Struct, frozen=True):
    name: str
    game: str
    path: Path
    own: bool
    design: Any = None
    error: str = ""


def game_of(table: dict[str, Any], default: str | None = DEFAULT_GAME) -> GameFiles:
    key = take_key(table, "game", default)
    if key is None:
        raise Refusal('"game" is missing.')
    with at("game"):
        return files_for(read(Name, key))


def read_design(path: Path, library: Shelf) -> tuple[GameFiles, Any]:
    with at(str(path)):
        table = read_toml(path)
        files = game_of(table)
        return files, files.read_design(table, library)


def write_design(path: Path, game: str, design: Any, like: Path | None = None) -> None:
    write_toml(path, {"format": FORMAT, "game": game, **files_for(game).design_table(design)}, like)


class Library:
    def __init__(self, folder: Path | None = None) -> None:
        """With no folder, it has only the built-in designs."""
        self.folder = folder
        self._read: dict[Path, tuple[object, Any]] = {}

    def listings(self, game: str) -> list[Listing]:
        """By name. The player's own copy hides ours, and a broken file hides nothing."""
        own = [listing for listing in self.own_listings() if listing.game in {game, ""}]
        hidden = {fold(listing.name) for listing in own if not listing.error}
        ours = [listing for listing in self.built_in(game) if fold(listing.name) not in hidden]
        return sorted(own + ours, key=lambda listing: fold(listing.name))

    def built_in(self, game: str) -> list[Listing]:
        return [self._listing(path, own=False) for path in files_in(files_for(game).resources / "designs", ".toml")]

    def own_listings(self) -> list[Listing]:
        """A folder that cannot be read is listed as a broken file is, so that our designs can still be used."""
        if self.folder is None:
            return []
        try:
            return [self._listing(path, own=True) for path in files_in(self.folder, ".toml")]
        except Refusal as refusal:
            return [Listing(self.folder.name, "", self.folder, own=True, error=str(refusal))]

    def designs(self, game: str) -> dict[str, Any]:
        return {listing.name: listing.design for listing in self.listings(game) if not listing.error}

    def design(self, game: str, name: str) -> Any:
        return look_up(name, self.designs(game), "design")

    def own_path(self, game: str, name: str) -> Path | None:
        return next((x.path for x in self.own_listings() if x.game == game and fold(x.name) == fold(name)), None)

    def save(self, game: str, design: Any, replacing: Path | None = None, like: Path | None = None) -> Path:
        """Over the player's own file of this name, or the one given. Our designs are never written to."""
        assert self.folder is not None
        path = (
            replacing or self.own_path(game, design.name) or unused_path(make_folder(self.folder), design.name, ".toml")
        )
        write_design(path, game, design, like)
        self._read.pop(path, None)
        return path

    def put_away(self, path: Path) -> Path:
        """Takes one of the player's designs out of the library without destroying it."""
        assert self.folder is not None
        kept = unused_path(make_folder(self.folder / "removed"), path.stem, ".toml")
        try:
            return path.rename(kept)
        except OSError as error:
            raise Refusal(f"{path}: it cannot be moved: {cause(error)}.") from None

    def keep_parts(self, files: GameFiles, units: Sequence[Any]) -> None:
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
            write_toml(path, {"format": FORMAT, **written(own)})

    def parts_path(self, game: str) -> Path | None:
        return self.folder / "parts" / f"{game}.toml" if self.folder else None

    def parts(self, game: str) -> list[Any]:
        """The game's parts files: ours, and then the player's."""
        paths = [
            path for path in (files_for(game).resources / "parts.toml", self.parts_path(game)) if path and stamp(path)
        ]
        return [self._parts(game, path) for path in paths]

    def _parts(self, game: str, path: Path) -> Any:
        if self._is_stale(path):
            with at(str(path)):
                self._read[path] = stamp(path), read(files_for(game).parts_type, read_toml(path))
        return self._read[path][1]

    def _listing(self, path: Path, *, own: bool) -> Listing:
        if self._is_stale(path):
            try:
                files, design = read_design(path, self if own else BUILT_IN)
                listing = Listing(design.name, files.game.key, path, own, design)
            except Refusal as refusal:
                listing = Listing(path.name, "", path, own, error=str(refusal))
            self._read[path] = stamp(path), listing
        found: Listing = self._read[path][1]
        return found

    def _is_stale(self, path: Path) -> bool:
        return path not in self._read or self._read[path][0] != stamp(path)


BUILT_IN = Library()
