"""Imports a table into a folder of design files, as the command does."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from recordsheet.files.disk import file_name, files_in, make_folder, stamp
from recordsheet.files.earlier import kept_notice
from recordsheet.files.library.library import BUILT_IN, Library, Listing, read_listing, write_design
from recordsheet.files.tables.designs import Existing, WithParts
from recordsheet.files.tables.importing import Imported
from recordsheet.games import game_keys
from recordsheet.text.errors import Refusal
from recordsheet.text.words import fold


class DesignFolder:
    def __init__(self, path: Path, library: Library) -> None:
        self.path, self._library, self._target = path, library, Library(path)
        self.shelf = WithParts(library, lambda game: self._target.parts(game)[len(BUILT_IN.parts(game)) :])
        self._is_library = library.folder is not None and path.resolve() == library.folder.resolve()
        self._listings: dict[tuple[str, str], Listing] = {}
        for file in files_in(path, ".toml") if path.is_dir() else ():
            with suppress(Refusal):  # A script, or a broken design, is no design for a table to change.
                listing = read_listing(file, self.shelf)
                self._listings.setdefault((listing.game, fold(listing.name)), listing)

    def existing(self) -> Existing:
        """Give the designs here. In the library these include ours, since a file of the same name would hide one."""
        ours = [listing for game in game_keys() for listing in BUILT_IN.built_in(game)] if self._is_library else []
        return {(each.game, fold(each.name)): each.design for each in (*ours, *self._listings.values())}

    def paths(self, listings: list[Listing]) -> dict[Path, Listing]:
        """Give each design its old file, or else one that no design has."""
        taken = {fold(listing.path.name) for listing in self._listings.values()}
        found = {}
        for listing in listings:
            old = self._listings.get((listing.game, fold(listing.name)))
            path = old.path if old else next(path for path in self._names(listing) if fold(path.name) not in taken)
            taken.add(fold(path.name))
            found[path] = listing
        return found

    def _names(self, listing: Listing) -> Iterator[Path]:
        stem = file_name(fold(listing.name))
        return (self.path / f"{stem}{f' ({copy})' if copy > 1 else ''}.toml" for copy in count(1))

    def refuse_other_files(self, paths: dict[Path, Listing]) -> None:
        designs = {listing.path for listing in self._listings.values()}
        if other := next((path for path in paths if stamp(path) and path not in designs), None):
            advice = "so nothing was written. --overwrite replaces it, and keeps a copy"
            raise Refusal(f"{other}: this file is already there, and is not a design that can be read, {advice}.")

    def parts_path(self, game: str) -> Path:
        path = self._target.parts_path(game)
        assert path is not None
        return path

    def write(self, paths: dict[Path, Listing], imported: Imported) -> list[str]:
        """Write the designs and the weapons, and give the notices."""
        make_folder(self.path)
        notices = []
        for weapons in imported.weapons:
            notices.append(
                kept_notice(self.parts_path(weapons.game), self._target.save_parts(weapons.game, weapons.parts))
            )
            if not self._is_library:
                notices.append(f'For the weapons to join your library, import them with -o "{self._library.folder}".')
        for path, listing in paths.items():
            old = self._listings.get((listing.game, fold(listing.name)))
            if old is not None and old.design == listing.design:
                notices.append(f"{listing.name} is already there with these figures.")
            else:
                notices.append(kept_notice(path, write_design(path, listing.game, listing.design)))
        return notices
