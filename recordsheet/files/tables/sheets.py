"""Decides how each sheet of a table is to be read, and lists what the player must still say about it."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec import Struct

from recordsheet.files.games import files_for
from recordsheet.files.tables.columns import EMPTY, NONE, SingleColumn
from recordsheet.files.tables.design_rows import DesignRows
from recordsheet.files.tables.games import table_games
from recordsheet.files.tables.headings import GAME, LEFT_OUT, NAME, columns_of
from recordsheet.files.tables.layout import Layout
from recordsheet.files.tables.meanings import (
    Choices,
    Column,
    Decider,
    Value,
    filled_columns,
    games_in,
    holds_counts,
    likeliest_game,
    single_column,
    suits_a_design,
)
from recordsheet.games import DEFAULT_GAME, title_of
from recordsheet.text.errors import Refusal
from recordsheet.text.words import fold, fold_key, listed, quoted

_MOST_VALUES = 50
"""The most words of one column that are asked about at a time."""


class Question(Struct, frozen=True):
    column: Column
    text: str
    advice: str
    """The flags that would answer it on the command line."""
    value: Value | None = None
    """The word that it asks about, unless it is about the whole column."""


class Sheet(Struct, frozen=True):
    """A sheet of designs or of weapons, with what each column was taken for. A CSV is one sheet with no name."""

    name: str
    layout: Layout
    columns: list[Column]
    game: str
    """The game of any design that names none."""
    games: list[str]
    of_weapons: bool = False
    named: Mapping[str, str] = {}
    """The key of each game that the table itself names, by the `fold` of its cell."""

    def told(self, notice: str) -> str:
        return f"Sheet {quoted(self.name)}: {notice}" if self.name else notice

    def our_words(self, column: Column) -> list[str]:
        """List the words that a column takes, if they are fixed."""
        single = single_column(column.meaning, self.games)
        return [word.replace("_", " ") for word in single.our_words] if single else []

    def questions(self) -> list[Question]:
        """List all that the player must say before it can be read."""
        asked = []
        if not (self.of_weapons or any(NAME in (column.meaning, *column.answers) for column in self.columns)):
            column = next((column for column in self.columns if column.meaning == LEFT_OUT), self.columns[0])
            text = f"row {self.layout.top + 1}: no column with names in it was found."
            asked.append(Question(column, text, 'Say which it is with --column "HEADING=name".'))
        for column in self.columns:
            if column.question:
                flags = listed((f'--column "{column.title}={key}"' for key in column.answers or ["KEY"]), "or")
                advice = f'Say what it is with {flags}, or leave it out with --column "{column.title}=".'
                asked.append(Question(column, f"cell {column.first_cell}: {column.question}", advice))
            asked += (self._about(value, column) for value in column.values.values() if value.meaning is None)
        return asked

    def _about(self, value: Value, column: Column) -> Question:
        words = self.our_words(column)
        text = f"{value.first_cell} ({column.meaning}): {quoted(value.text)} is not {listed(words, 'or')}."
        advice = f'Say which, as in --value "{value.text}={words[0]}", or leave it blank with --value "{value.text}=".'
        return Question(column, text, advice, value)

    def readings(self) -> list[str]:
        """Tell how it was read, wherever that is not plain from our own headings."""
        lines = []
        if self.of_weapons:
            lines.append(f"It was read as a list of weapons for {title_of(self.game)}.")
        elif self.game != DEFAULT_GAME:
            lines.append(f"It was read as a table for {title_of(self.game)}.")
        usual = [column for column in self.columns if column.meaning and column.ground == "usual"]
        pairs = [f"{quoted(column.title)} as {column.meaning}" for column in usual]
        values = (value for column in self.columns for value in column.values.values())
        pairs += [f"{quoted(value.text)} as {value.meaning}" for value in values if not value.is_said]
        if pairs:
            lines.append(f"It read {listed(pairs)}.")
        what = "weapon" if self.of_weapons else "design"
        for column in self.columns:
            if column.meaning == LEFT_OUT and column.ground != "said":
                lines.append(f"The column {quoted(column.title)} is not part of a {what}, and was left out.")
        return [self.told(line) for line in lines]


def design_sheet(name: str, layout: Layout, choices: Choices) -> Sheet:
    columns = filled_columns(layout)
    game = likeliest_game(columns, choices)
    games = games_in(columns, choices, game)
    Decider(columns, choices, games).decide()
    return _with_values(Sheet(name, layout, columns, game, games, named=choices.named), choices)


def weapon_sheet(name: str, layout: Layout, choices: Choices) -> Sheet | None:
    """Read the sheet as a list of weapons, if it is one."""
    columns = filled_columns(layout)
    likeliest = games_in(columns, choices, likeliest_game(columns, choices))
    for game in [choices.game] if choices.game else dict.fromkeys([*likeliest, *table_games()]):
        columns = filled_columns(layout)
        Decider(columns, choices, [game], of_weapons=True).decide()
        if _lists_weapons(columns, game):
            return _with_values(Sheet(name, layout, columns, game, [game], of_weapons=True), choices)
    return None


def _lists_weapons(columns: list[Column], game: str) -> bool:
    """Tell whether the columns give the name and the figures of a weapon, and nothing of a design that carries it."""
    weapon_list = files_for(game).usual_words.weapon_list
    if weapon_list is None:
        return False
    own, meanings = columns_of(game).parts[weapon_list.key].headings, {column.meaning for column in columns}
    name = next((column for column in columns if column.meaning == own[0]), None)
    if name is None or meanings.isdisjoint(weapon_list.signs) or not meanings <= {*own, LEFT_OUT}:
        return False
    if name.ground == "said":
        return True
    # Under a plain "Name", a price is more likely a design's.
    harmless = {GAME} if NAME in suits_a_design(name, game) else {GAME, *weapon_list.ignored}
    for column in (column for column in columns if column.ground != "said"):
        could_be = set(suits_a_design(column, game))
        if column.meaning == LEFT_OUT:
            may_name_a_design = column.place < name.place and not could_be and not holds_counts(column)
            if could_be - harmless or may_name_a_design:
                return False
        elif any((single := single_column(other, [game])) and single.has_fixed_words for other in could_be - {*own}):
            return False  # "Tracked" under "Type" is no type of weapon.
    return True


def _with_values(sheet: Sheet, choices: Choices) -> Sheet:
    """Find the player's own words in the columns that take only ours."""
    fixed = [
        (column, single_column(column.meaning, sheet.games)) for column in sheet.columns if sheet.our_words(column)
    ]
    with suppress(Refusal):  # The fault is told when the designs are read.
        rows = DesignRows(sheet.layout, sheet.columns, [], decimal_commas=False).filled() if fixed else []
        for column, single in fixed:
            assert single is not None
            cells = (row[column.meaning] for row in rows if column.meaning in row)
            # Several columns may have one meaning, and each is asked about its own words.
            twins = {other.place for other, _ in fixed if other is not column}
            for cell in (cell for cell in cells if cell.column not in twins):
                for text in map(str, single.several(cell.value)):
                    _note_value(column, single, text, str(cell), choices)
    return sheet


def _note_value(column: Column, single: SingleColumn, text: str, cell: str, choices: Choices) -> None:
    key, ours = fold(text), set(map(fold_key, single.our_words))
    if key in column.values or key in {EMPTY, NONE} or fold_key(text) in ours:
        return
    answers = (said.get(key) for said in (choices.values, choices.remembered_values))
    said = next((word for word in answers if word is not None and (not word or single.takes(word))), None)
    word = text if said is None else said
    meaning = single.in_our_words(word).replace("_", " ") if word and single.takes(word) else said
    if meaning is not None or sum(value.meaning is None for value in column.values.values()) < _MOST_VALUES:
        column.values[key] = Value(text=text, first_cell=cell, meaning=meaning, is_said=said is not None)
