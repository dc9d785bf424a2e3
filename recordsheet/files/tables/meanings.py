"""Decides what each column of a sheet is, and asks wherever that would be a guess."""

import re
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Literal

from msgspec import Struct

from recordsheet.files.games import files_for
from recordsheet.files.tables.columns import SingleColumn, is_placeholder, pieces_of
from recordsheet.files.tables.games import table_games
from recordsheet.files.tables.grid import Covered, cell_name, column_letters, text_in
from recordsheet.files.tables.headings import (
    GAME,
    LEFT_OUT,
    NAME,
    columns_of,
    meanings_of,
    near_meaning,
    number_in,
    our_heading,
    weapon_meanings_of,
)
from recordsheet.files.tables.layout import Layout
from recordsheet.files.usual_words import words_of
from recordsheet.text.words import fold, listed, quoted, unused_names

_CELLS_TO_JUDGE_BY = 50
_FIGURE = re.compile(r"\d+([.,]0+)?")
_COUNT = re.compile(r"(?i)\d[\d., ]*(rounds?|rds|shots?)?")

Ground = Literal["said", "remembered", "ours", "usual", "unknown", "question"]


class Choices(Struct, frozen=True, kw_only=True):
    """What the player has said about a table. The meanings are keyed by the `fold` of a column's title."""

    said: Mapping[str, str] = {}
    remembered: Mapping[str, str] = {}
    """What was said of earlier tables, which holds only where it suits this one."""
    values: Mapping[str, str] = {}
    """Our word for each of the player's, such as "MBT", keyed by its `fold`. A blank leaves its cells blank."""
    remembered_values: Mapping[str, str] = {}
    game: str | None = None
    sheet: str | None = None
    named: Mapping[str, str] = {}
    """The key of each game that the table itself names, by the `fold` of its cell."""


class Value(Struct, kw_only=True):
    """A player's own word in a column that takes only ours, such as "MBT" for a kind."""

    text: str
    first_cell: str
    meaning: str | None
    """Our word, or a blank to leave its cells blank, or None while the player has yet to say."""
    is_said: bool = False


class Column(Struct, kw_only=True, eq=False):
    """One column of a sheet that has something in it, and how it was read."""

    place: int
    heading: str
    title: str
    """The player knows it by this, even if its heading is blank or is also another's."""
    first_cell: str
    """Names its heading's cell, or its first filled one if it has no heading."""
    samples: list[str]
    meaning: str = LEFT_OUT
    ground: Ground = "unknown"
    question: str = ""
    answers: list[str] = []
    """The likely answers to the question."""
    values: dict[str, Value] = {}
    """Keyed by the `fold` of their text."""


def filled_columns(layout: Layout) -> list[Column]:
    samples: dict[int, dict[int, str]] = {}
    for down in range(layout.top + 1, len(layout.rows)):
        for place, cell in enumerate(layout.rows[down]):
            if len(samples.get(place, ())) < _CELLS_TO_JUDGE_BY and (text := _sample(layout, place, cell)):
                samples.setdefault(place, {})[down] = text
    places = sorted(samples)
    headings = [_heading_at(layout, place) for place in places]
    titles = unused_names((h or f"column {column_letters(p)}" for h, p in zip(headings, places, strict=True)), [])
    return [
        Column(
            place=place,
            heading=heading,
            title=title,
            first_cell=cell_name(layout.row_of_heading(place) if heading else min(samples[place]), place),
            samples=list(samples[place].values()),
        )
        for place, heading, title in zip(places, headings, titles, strict=True)
    ]


def _heading_at(layout: Layout, place: int) -> str:
    return layout.headings[place] if place < len(layout.headings) else ""


def _sample(layout: Layout, place: int, cell: object) -> str:
    if isinstance(cell, Covered) and cell.by.row > layout.top and _heading_at(layout, place):
        return text_in(cell.by.value)
    return text_in(cell)


def likeliest_game(columns: Sequence[Column], choices: Choices) -> str:
    """Give the game for designs that name none: the one that knows the most of the columns."""
    if choices.game is not None:
        return choices.game
    if _game_column(columns, choices) is not None:
        return table_games()[0]

    def knows(game: str, column: Column) -> bool:
        said = _said_of(column, choices.said)
        if said is not None:
            return said in columns_of(game).headings
        meanings = [*meanings_of(column.heading, [game]), _said_of(column, choices.remembered) or LEFT_OUT]
        return our_heading(column.heading, [game]) is not None or any(_suits(m, column, [game]) for m in meanings)

    return max(table_games(), key=lambda game: sum(knows(game, column) for column in columns))


def games_in(columns: Sequence[Column], choices: Choices, game: str) -> list[str]:
    """List the games whose designs the sheet has."""
    column = _game_column(columns, choices)
    named = set() if column is None else set(map(fold, column.samples))
    return [key for key in table_games() if key in {choices.named.get(cell, cell) for cell in named}] or [game]


def _game_column(columns: Sequence[Column], choices: Choices) -> Column | None:
    for column in columns:
        said = _said_of(column, choices.said)
        if said == GAME or (said is None and GAME in meanings_of(column.heading, table_games())):
            return column
    return None


def _said_of(column: Column, said: Mapping[str, str]) -> str | None:
    return said.get(fold(column.title), said.get(fold(column.heading)))


def single_column(meaning: str, games: Sequence[str]) -> SingleColumn | None:
    singles = (single for game in games for single in columns_of(game).singles())
    return next((single for single in singles if single.heading == meaning), None)


def _suits(meaning: str, column: Column, games: Sequence[str]) -> bool:
    """Tell whether at least half of the column reads as this. A slip in the rest is then named by its cell."""
    single = single_column(meaning, games)
    if single is None:
        return meaning == GAME
    cells = _filled(column)
    return 2 * sum(map(single.takes, cells)) >= len(cells) and not _is_a_count(meaning, column, games)


def _filled(column: Column) -> list[str]:
    return [text for text in column.samples if not is_placeholder(text)]


def holds_counts(column: Column) -> bool:
    return bool(_filled(column)) and all(map(_COUNT.fullmatch, _filled(column)))


def _is_a_count(meaning: str, column: Column, games: Sequence[str]) -> bool:
    """Tell whether the column has counts where this meaning needs names."""
    return any(meaning in files_for(game).usual_words.never_counts for game in games) and holds_counts(column)


def suits_a_design(column: Column, game: str) -> list[str]:
    """List what a column could be in a table of designs."""
    return [meaning for meaning in meanings_of(column.heading, [game]) if _suits(meaning, column, [game])]


class Decider:
    """Settles a sheet's columns from the surest to the least sure, so that each narrows what the rest can be."""

    def __init__(
        self, columns: Sequence[Column], choices: Choices, games: Sequence[str], *, of_weapons: bool = False
    ) -> None:
        """With `of_weapons`, the sheet is taken for a list of one game's weapons."""
        self._of_weapons = of_weapons
        self._columns, self._choices, self._games = columns, choices, games
        self._open = list(columns)
        self._listed = {heading for game in table_games() for heading in columns_of(game).listed()}
        # Each row names its own game, so any game's heading may be needed.
        self._our_games = games if _game_column(columns, choices) is None else table_games()

    def decide(self) -> None:
        steps = (self._as_said, self._as_piece, self._as_ours, self._as_remembered, self._as_usual)
        for step in (*steps, self._as_ours_after_all):
            for column in self._columns:
                if column in self._open:
                    step(column)
        while any(self._by_its_cells(column) for column in list(self._open)):
            pass
        for column in list(self._open):
            self._in_its_own_words(column)
        for column in self._open:
            column.question, column.answers = self._question(column)
            column.ground = "question" if column.question else "unknown"

    def _settle(self, column: Column, meaning: str, ground: Ground) -> None:
        column.meaning, column.ground = meaning, ground
        self._open.remove(column)

    def _holder(self, meaning: str) -> Column | None:
        return next((column for column in self._columns if meaning and column.meaning == meaning), None)

    def _is_free(self, meaning: str) -> bool:
        """Tell whether a column can still take this meaning. A list may take several, as "Weapon 1" and "Weapon 2"."""
        return (meaning in self._listed and not self._of_weapons) or self._holder(meaning) is None

    def _may_be(self, meaning: str, column: Column) -> bool:
        return meaning == LEFT_OUT or (self._is_free(meaning) and _suits(meaning, column, self._games))

    def _meanings(self, column: Column) -> list[str]:
        if self._of_weapons:
            return weapon_meanings_of(column.heading, self._games[0])
        return meanings_of(column.heading, self._games)

    def _as_said(self, column: Column) -> None:
        if (said := _said_of(column, self._choices.said)) is not None:
            self._settle(column, said, "said")

    def _as_piece(self, column: Column) -> None:
        """Settle the columns for a figure's pieces all together, as with D, S and P, starting from the first."""
        unclaimed = [other for other in self._open if other is column or not self._meanings(other)]
        for usual, among in product((files_for(game).usual_words for game in self._games), (self._open, unclaimed)):
            for pieces in (pieces_of(heading, usual) for heading in usual.pieces):
                nearest = {heading: self._nearest_piece(column, phrases, among) for heading, phrases in pieces.items()}
                found = {heading: each for heading, each in nearest.items() if each is not None}
                # Two that can be nothing else will do, so that the refusal names the one that is missing.
                is_enough = len(found) == len(pieces) or (len(found) > 1 and among is unclaimed)
                if nearest[next(iter(pieces))] is column and is_enough and self._belong_together([*found.values()]):
                    for heading, each in found.items():
                        self._settle(each, heading, "usual")
                    return

    def _nearest_piece(self, first: Column, phrases: Sequence[str], among: Sequence[Column]) -> Column | None:
        """Find the nearest column for a piece, preferring the right. "D 2" goes with "S 2"."""
        known, number = set(map(words_of, phrases)), number_in(first.heading)
        fitting = (
            column
            for column in among
            if words_of(column.heading) - {str(number)} in known
            and number_in(column.heading) == number
            and (not _filled(column) or any(map(_FIGURE.fullmatch, _filled(column))))
        )
        return min(fitting, key=lambda column: (abs(column.place - first.place), -column.place), default=None)

    def _belong_together(self, group: Sequence[Column]) -> bool:
        """Tell whether these columns are one figure's pieces. Far from the rest, "Shock" is the unit's own."""
        places = [self._columns.index(column) for column in group]
        is_unbroken = max(places) - min(places) < len(group)
        return self._of_weapons or is_unbroken or not any(self._meanings(column) for column in group[1:])

    def _in_its_own_words(self, column: Column) -> None:
        """Settle a column such as "Type" though its words are not ours. The player is then asked about each word."""
        singles = (single_column(meaning, self._games) for meaning in self._meanings(column))
        single = next((single for single in singles if single and single.has_fixed_words), None)
        if single and self._holder(single.heading) is None and not self._left_for(column) and not holds_counts(column):
            self._settle(column, single.heading, "usual")

    def _as_ours(self, column: Column) -> None:
        """Settle a column with our own heading, unless that has another meaning, as "Name" has beside "Squad"."""
        if len(self._meanings(column)) <= 1:
            self._as_ours_after_all(column)

    def _as_ours_after_all(self, column: Column) -> None:
        ours = our_heading(column.heading, self._our_games)
        if ours is not None and self._is_free(ours) and (ours in self._meanings(column) or not self._of_weapons):
            self._settle(column, ours, "ours")

    def _as_remembered(self, column: Column) -> None:
        meaning = _said_of(column, self._choices.remembered)
        if meaning is None or (self._of_weapons and self._meanings(column)):
            return
        if self._may_be(meaning, column):
            self._settle(column, meaning, "remembered")

    def _as_usual(self, column: Column) -> None:
        meanings = self._meanings(column)
        if len(meanings) == 1 and self._may_be(meanings[0], column):
            self._settle(column, meanings[0], "usual")

    def _left_for(self, column: Column) -> list[str]:
        return [m for m in self._meanings(column) if self._holder(m) is None and self._may_be(m, column)]

    def _by_its_cells(self, column: Column) -> bool:
        """Settle an ambiguous column if only one of its meanings is left, and tell whether it did."""
        left = self._left_for(column)
        # Anything reads as a name, so cells that are all from a fixed list of words are far better evidence.
        from_a_list = [m for m in left if (single := single_column(m, self._games)) and single.has_fixed_words]
        if len(left := from_a_list or left) != 1:
            return False
        if sum(self._holder(meaning) is not None for meaning in self._meanings(column)) > 1 and not from_a_list:
            return False  # Beside a front and a side, a plain "Armor" need not be the rear's.
        if left == [NAME] and any(other is not column and self._left_for(other) == left for other in self._open):
            return False
        self._settle(column, left[0], "usual")
        return True

    def _question(self, column: Column) -> tuple[str, list[str]]:
        """Give what must be asked of a column that is still open, if anything, and the likely answers."""
        title = quoted(column.title)
        meanings = [meaning for meaning in self._meanings(column) if not _is_a_count(meaning, column, self._games)]
        if not column.heading:
            return f"{quoted(column.samples[0])} is under no heading.", []
        if len(left := self._left_for(column)) > 1:
            return f"{title} could be {listed(map(quoted, left), 'or')}.", left
        if left:
            return f"{title} could be {quoted(left[0])}, but that is not certain.", left
        if free := [meaning for meaning in meanings if self._is_free(meaning)]:
            odd = next((t for t in column.samples if (s := single_column(free[0], self._games)) and not s.takes(t)), "")
            return f"{title} is usually {quoted(free[0])}, which cannot be {quoted(odd or column.samples[0])}.", []
        if meanings and (holder := self._holder(meanings[0])):
            return f"{title} and {quoted(holder.title)} are two columns for {quoted(meanings[0])}.", []
        near = None if self._of_weapons else near_meaning(column.heading, self._games)
        if near and self._holder(near) is None and _suits(near, column, self._games):
            return f"{title} is not a known heading. The nearest is {quoted(near)}.", [near]
        return "", []
