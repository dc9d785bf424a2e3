"""Decides what each column of a sheet is, and asks wherever that would be a guess."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from recordsheet.files.tables.columns import SingleColumn, is_placeholder
from recordsheet.files.tables.grid import Covered, cell_name, column_letters, text_in
from recordsheet.files.tables.headings import (
    GAME,
    LEFT_OUT,
    NAME,
    columns_of,
    meanings_of,
    near_meaning,
    our_heading,
)
from recordsheet.files.tables.layout import Layout
from recordsheet.games import DEFAULT_GAME, game_keys
from recordsheet.text.words import fold, listed, quoted, unused_names

_CELLS_TO_JUDGE_BY = 50

Ground = Literal["said", "remembered", "ours", "usual", "unknown", "question"]


class Choices(Struct, frozen=True, kw_only=True):
    """These are what the player has said about a table. The meanings are keyed by the `fold` of a column's title."""

    said: Mapping[str, str] = {}
    remembered: Mapping[str, str] = {}
    """These were said of earlier tables, so they hold only where they suit this one."""
    game: str | None = None
    sheet: str | None = None


class Column(Struct, kw_only=True):
    """This is one column of a sheet that has something in it, and how it was read."""

    place: int
    heading: str
    title: str
    """The player knows it by this, even if its heading is blank or is also another's."""
    first_cell: str
    """This names its heading's cell, or its first filled one if it has no heading."""
    samples: list[str]
    meaning: str = LEFT_OUT
    ground: Ground = "unknown"
    question: str = ""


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
        return DEFAULT_GAME

    def knows(game: str, column: Column) -> bool:
        said = _said_of(column, choices.said)
        if said is not None:
            return said in columns_of(game).headings
        meanings = [*meanings_of(column.heading, [game]), _said_of(column, choices.remembered) or LEFT_OUT]
        return our_heading(column.heading, [game]) is not None or any(_suits(m, column, [game]) for m in meanings)

    return max(game_keys(), key=lambda game: sum(knows(game, column) for column in columns))


def games_in(columns: Sequence[Column], choices: Choices, game: str) -> list[str]:
    """List the games whose designs the sheet has."""
    column = _game_column(columns, choices)
    named = set() if column is None else set(map(fold, column.samples))
    return [key for key in game_keys() if key in named] or [game]


def _game_column(columns: Sequence[Column], choices: Choices) -> Column | None:
    for column in columns:
        said = _said_of(column, choices.said)
        if said == GAME or (said is None and GAME in meanings_of(column.heading, game_keys())):
            return column
    return None


def _said_of(column: Column, said: Mapping[str, str]) -> str | None:
    return said.get(fold(column.title), said.get(fold(column.heading)))


def _single(meaning: str, games: Sequence[str]) -> SingleColumn | None:
    singles = (single for game in games for single in columns_of(game).singles())
    return next((single for single in singles if single.heading == meaning), None)


def _suits(meaning: str, column: Column, games: Sequence[str]) -> bool:
    """Tell whether at least half of the column reads as this. A slip in the rest is then named by its cell."""
    single = _single(meaning, games)
    if single is None:
        return meaning == GAME
    cells = [text for text in column.samples if not is_placeholder(text)]
    return 2 * sum(map(single.takes, cells)) >= len(cells)


class Decider:
    """Settles a sheet's columns from the surest to the least sure, so that each narrows what the rest can be."""

    def __init__(self, columns: Sequence[Column], choices: Choices, games: Sequence[str]) -> None:
        self._columns, self._choices, self._games = columns, choices, games
        self._open = list(columns)
        self._listed = {heading for game in game_keys() for heading in columns_of(game).listed()}
        # Each row names its own game, so any game's heading may be needed.
        self._our_games = games if _game_column(columns, choices) is None else game_keys()

    def decide(self) -> None:
        for step in (self._as_said, self._as_ours, self._as_remembered, self._as_usual, self._as_ours_after_all):
            for column in list(self._open):
                step(column)
        while any(self._by_its_cells(column) for column in list(self._open)):
            pass
        for column in self._open:
            column.question = self._question(column)
            column.ground = "question" if column.question else "unknown"

    def _settle(self, column: Column, meaning: str, ground: Ground) -> None:
        column.meaning, column.ground = meaning, ground
        self._open.remove(column)

    def _holder(self, meaning: str) -> Column | None:
        return next((column for column in self._columns if meaning and column.meaning == meaning), None)

    def _is_free(self, meaning: str) -> bool:
        """A list may take several columns, such as "Weapon 1" and "Weapon 2"."""
        return meaning in self._listed or self._holder(meaning) is None

    def _may_be(self, meaning: str, column: Column) -> bool:
        return meaning == LEFT_OUT or (self._is_free(meaning) and _suits(meaning, column, self._games))

    def _meanings(self, column: Column) -> list[str]:
        return meanings_of(column.heading, self._games)

    def _as_said(self, column: Column) -> None:
        if (said := _said_of(column, self._choices.said)) is not None:
            self._settle(column, said, "said")

    def _as_ours(self, column: Column) -> None:
        """A heading with another usual meaning waits: beside "Squad", "Name" is not the design's name."""
        if len(self._meanings(column)) <= 1:
            self._as_ours_after_all(column)

    def _as_ours_after_all(self, column: Column) -> None:
        ours = our_heading(column.heading, self._our_games)
        if ours is not None and self._is_free(ours):
            self._settle(column, ours, "ours")

    def _as_remembered(self, column: Column) -> None:
        meaning = _said_of(column, self._choices.remembered)
        if meaning is not None and self._may_be(meaning, column):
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
        from_a_list = [m for m in left if (single := _single(m, self._games)) and single.has_fixed_words]
        if len(left := from_a_list or left) != 1:
            return False
        if sum(self._holder(meaning) is not None for meaning in self._meanings(column)) > 1 and not from_a_list:
            return False  # Beside a front and a side, a plain "Armor" need not be the rear's.
        if left == [NAME] and any(other is not column and self._left_for(other) == left for other in self._open):
            return False
        self._settle(column, left[0], "usual")
        return True

    def _question(self, column: Column) -> str:
        title, meanings = quoted(column.title), self._meanings(column)
        if not column.heading:
            return f"{quoted(column.samples[0])} is under no heading."
        if len(left := self._left_for(column)) > 1:
            return f"{title} could be {listed(map(quoted, left), 'or')}."
        if left:
            return f"{title} could be {quoted(left[0])}, but that is not certain."
        if free := [meaning for meaning in meanings if self._is_free(meaning)]:
            odd = next((t for t in column.samples if (s := _single(free[0], self._games)) and not s.takes(t)), "")
            return f"{title} is usually {quoted(free[0])}, which cannot be {quoted(odd or column.samples[0])}."
        if meanings and (holder := self._holder(meanings[0])):
            return f"{title} and {quoted(holder.title)} are two columns for {quoted(meanings[0])}."
        near = near_meaning(column.heading, self._games)
        if near and self._holder(near) is None and _suits(near, column, self._games):
            return f"{title} is not a known heading. The nearest is {quoted(near)}."
        return ""
