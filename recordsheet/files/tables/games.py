"""Says which games a table may be for.

A game from a game file counts only where the player or the table names it, since its headings could be anything.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from recordsheet.files.tables.grid import Rows, text_in
from recordsheet.games import find_game, game_keys, name_of
from recordsheet.text.errors import Refusal
from recordsheet.text.words import fold

_ROWS_TO_SEARCH = 30

_games: ContextVar[tuple[str, ...]] = ContextVar("games", default=())


def table_games() -> Sequence[str]:
    return _games.get() or game_keys()


@contextmanager
def reading_for(named: Iterable[str | None]) -> Iterator[None]:
    """Inside this, a table is read for these games if any is from a game file, and otherwise for every package."""
    keys = tuple(dict.fromkeys(filter(None, named)))
    token = _games.set(() if set(keys) <= set(game_keys()) else keys)
    try:
        yield
    finally:
        _games.reset(token)


def games_named_in(grids: Iterable[Rows], folder: Path, chosen: str | None) -> dict[str, str]:
    """Give the key for each cell, folded, under a heading `game`. A chosen version stands in for any other."""
    found: dict[str, str] = {}
    for cell in dict.fromkeys(cell for rows in grids for cell in _game_cells(rows)):
        if chosen and fold(cell) == name_of(chosen):
            found[fold(cell)] = chosen
            continue
        with suppress(Refusal):  # The design's own row tells of it.
            key = find_game(cell, folder)
            found[fold(cell)] = chosen if chosen and name_of(key) == name_of(chosen) else key
    return found


def _game_cells(rows: Rows) -> list[str]:
    for top, row in enumerate(rows[:_ROWS_TO_SEARCH]):
        if "game" in (headings := [fold(text_in(cell)) for cell in row]):
            place = headings.index("game")
            return [text for below in rows[top + 1 :] if place < len(below) and (text := text_in(below[place]))]
    return []
