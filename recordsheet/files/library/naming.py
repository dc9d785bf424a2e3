"""Names a design that is kept from a battle, so that it takes the place of no other."""

from recordsheet.files.games import Design, files_for
from recordsheet.files.library.library import Library
from recordsheet.text.words import fold, unused_name


def renamed(library: Library, game: str, design: Design, name: str) -> Design:
    files = files_for(game)
    return files.read_design(files.design_table(design) | {"name": name}, library)


def namesake(library: Library, game: str, name: str) -> Design | None:
    """Find the design that the library offers under this name, whether it is ours or the player's."""
    return next((design for other, design in library.designs(game).items() if fold(other) == fold(name)), None)


def as_a_variant(library: Library, game: str, design: Design) -> Design:
    return renamed(library, game, design, unused_name(f"{design.name[:180]} variant", library.designs(game)))
