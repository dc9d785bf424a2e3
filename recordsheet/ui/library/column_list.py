"""Lists a table's columns with what each was read as, which the player can change."""

import json
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from recordsheet.files.tables.headings import LEFT_OUT, headings_of, meanings_of, our_heading
from recordsheet.files.tables.meanings import Choices, Column
from recordsheet.files.tables.sheets import Question, Sheet
from recordsheet.games import game_keys
from recordsheet.text.words import fold, quoted, shortened
from recordsheet.ui.widgets import settings
from recordsheet.ui.widgets.controls import Label, OneLine, Options
from recordsheet.ui.widgets.layouts import STRETCH, across, clear_layout, down, holding

_COLUMNS, _VALUES = "table_columns", "table_values"
_GROUNDS = {"remembered": "As you said before.", "unknown": "This heading is not known."}


def _recalled(setting: str) -> dict[str, str]:
    try:
        return {str(title): str(meaning) for title, meaning in json.loads(str(settings.recall(setting))).items()}
    except (ValueError, AttributeError):  # Nothing has been remembered yet, or the setting is damaged.
        return {}


def remembered_meanings() -> dict[str, str]:
    return _recalled(_COLUMNS)


def remembered_values() -> dict[str, str]:
    return _recalled(_VALUES)


def remember_meanings(choices: Choices, sheets: Sequence[Sheet]) -> None:
    """Save what the player said that columns mean, except blank headings and those that an export writes."""
    columns = (column for sheet in sheets for column in sheet.columns)
    titles = {fold(c.title) for c in columns if c.heading and not our_heading(c.title, game_keys())}
    kept = {title: meaning for title, meaning in choices.said.items() if title in titles}
    settings.remember(_COLUMNS, json.dumps(remembered_meanings() | kept))
    settings.remember(_VALUES, json.dumps({**remembered_values(), **choices.values}))


class _ColumnRow(QFrame):
    value_said = Signal(str, str)

    def __init__(self, column: Column) -> None:
        super().__init__()
        self.meaning: Options[str | None] = Options(f"Column {column.title}")
        self.meaning.setMaxVisibleItems(20)
        self._remark = Label(size=12, wrap=True)
        samples = " · ".join(shortened(text) for text in list(dict.fromkeys(column.samples))[:4])
        about = down(OneLine(column.title, bold=True), OneLine(samples, tone="soft", size=12), gap=0)
        self.values: dict[str, Options[str | None]] = {}
        self._value_rows = down(gap=1)
        self.setLayout(down(across((about, 1), (self.meaning, 1)), self._remark, holding(self._value_rows), gap=1))

    def show_reading(self, column: Column, sheet: Sheet) -> None:
        """Show what the column was read as, and offer the likely meanings first."""
        games = sheet.games
        options: dict[str | None, str] = {None: "Say what it is…"} if column.question else {}
        options[LEFT_OUT] = "Leave it out"
        for heading in (*column.answers, *meanings_of(column.heading, games), *headings_of(games), column.meaning):
            options.setdefault(heading, heading)
        self.meaning.offer(options)
        self.meaning.set_value(None if column.question else column.meaning)
        tone = {"question": "bad", "unknown": "warning"}.get(column.ground, "soft")
        self._remark.say(column.question or _GROUNDS.get(column.ground, ""), tone)
        self._show_values(column, sheet.our_words(column))

    def _show_values(self, column: Column, our_words: Sequence[str]) -> None:
        """Give each of the player's own words a row, where he can say which of ours it is."""
        if list(self.values) != list(column.values):
            clear_layout(self._value_rows)
            self.values = {key: Options(f"Word {value.text}") for key, value in column.values.items()}
            for key, chooser in self.values.items():
                chooser.activated.connect(partial(self._say_value, key))
                word = OneLine(f"{quoted(column.values[key].text)} means", size=12)
                self._value_rows.addWidget(holding(across((word, 1), (chooser, 1))))
        for key, value in column.values.items():
            options: dict[str | None, str] = {None: "Say what it is…"} if value.meaning is None else {}
            self.values[key].offer({**options, "": "Leave it blank", **{word: word for word in our_words}})
            self.values[key].set_value(value.meaning)

    def _say_value(self, key: str, _: int) -> None:
        if (meaning := self.values[key].value()) is not None:
            self.value_said.emit(key, meaning)


class ColumnList(QWidget):
    said = Signal(str, str)
    """Gives a column's title and its meaning."""
    value_said = Signal(str, str)
    """Gives the `fold` of a word in the table, and our word for it."""

    def __init__(self) -> None:
        super().__init__()
        self._rows: dict[tuple[str, str], _ColumnRow] = {}
        self._list = down(gap=8)
        self.setLayout(down(holding(self._list), STRETCH, margin=6))

    def show_sheets(self, sheets: Sequence[Sheet]) -> None:
        """Show the sheets' columns. Rows are reused while the columns are the same, so that the caret stays."""
        if list(self._rows) != [(sheet.name, column.title) for sheet in sheets for column in sheet.columns]:
            self._lay_out(sheets)
        for sheet in sheets:
            for column in sheet.columns:
                self._rows[sheet.name, column.title].show_reading(column, sheet)

    def chooser(self, sheet: Sheet, question: Question) -> QWidget:
        row = self._rows[sheet.name, question.column.title]
        return row.values[fold(question.value.text)] if question.value else row.meaning

    def _lay_out(self, sheets: Sequence[Sheet]) -> None:
        clear_layout(self._list)
        self._rows = {}
        for sheet in sheets:
            if sheet.name:
                self._list.addWidget(OneLine(f"Sheet {quoted(sheet.name)}", tone="soft"))
            for column in sheet.columns:
                row = self._rows[sheet.name, column.title] = _ColumnRow(column)
                row.meaning.activated.connect(partial(self._say, sheet.name, column.title))
                row.value_said.connect(self.value_said)
                self._list.addWidget(row)

    def _say(self, sheet: str, title: str, _: int) -> None:
        if (meaning := self._rows[sheet, title].meaning.value()) is not None:
            self.said.emit(title, meaning)
