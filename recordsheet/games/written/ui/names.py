"""The names that could finish the word that is being typed."""

import re

from recordsheet.games.written.rules.language.definition import Definition, ListFigure, TrackFigure
from recordsheet.games.written.rules.language.formulas import FUNCTIONS, THROUGH
from recordsheet.games.written.rules.language.grammar import KEYWORDS
from recordsheet.games.written.rules.language.tracks import TRACK_PARTS
from recordsheet.text.words import fold

_ENDING = re.compile(r"(?:([^\W\d]\w*|\])(\.))?(\w*)$")
_GIVEN = re.compile(r"\b([^\W\d]\w*) *=(?!=)|\b(?:for|as|chooses?) +(\w+)", re.IGNORECASE)
_OURS = (
    "unit target turn die game sheet dice tables actions designs examples name about phases out cost simultaneous "
    "end_of_turn number switch choice text track formula list label group help secret rows columns title phase "
    "modifier plus_makes per_turn ask rules one_of some_of enemy friend units steps expect"
)
_LEAST_TYPED = 2


def completions(before: str, text: str, definition: Definition | None, *, asked: bool = False) -> tuple[str, list[str]]:
    """Give the start of the word at the end of `before`, and the names that begin with it.

    `definition` is the game as it last read without a mistake, and `text` is the whole file now.
    """
    ending = _ENDING.search(before[-200:])
    assert ending is not None
    owner, dot, start = ending.groups()
    if not (asked or dot or len(start) >= _LEAST_TYPED):
        return start, []
    game = definition or Definition(name="")
    lists = [figure.figures for figure in game.sheet.values() if isinstance(figure, ListFigure)]
    in_rows = [figure for figures in lists for figure in figures.values()]
    tracks = {fold(figure.key) for figure in (*game.sheet.values(), *in_rows) if isinstance(figure, TrackFigure)}
    if not dot:
        names = [
            *KEYWORDS.split(),
            *_OURS.split(),
            *FUNCTIONS,
            *THROUGH,
            *(table.key for table in game.tables.values()),
        ]
        names += (first or second for first, second in _GIVEN.findall(text))
    elif fold(owner) in ("unit", "target"):
        names = [figure.key for figure in game.sheet.values()]
    elif fold(owner) in tracks:
        names = list(TRACK_PARTS)
    else:
        names = [] if fold(owner) in ("actions", "tables") or not lists else ["name", "lost", *(f.key for f in in_rows)]
    found = {name for name in names if name.lower().startswith(start.lower())}
    return start, sorted(found - {start}, key=str.lower)
