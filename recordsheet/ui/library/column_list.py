"""Lists a table's columns with what each was read as, which the player can change."""

import json
from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from recordsheet.files.tables.headings import LEFT_OUT, headings_of, meanings_of, our_heading
from recordsheet.files.tables.importing import Sheet
from recordsheet.files.tables.meanings import Column
from recordsheet.games import game_keys
from recordsheet.text.words import fold, quoted, shortened
from recordsheet.ui.widgets import settings
from recordsheet.ui.widgets.controls import Label, OneLine, Options
from recordsheet.ui.widgets.layouts import STRETCH, across, clear_layout, down, holding

_SETTING = "table_columns"
_GROUNDS = {"remembered": "As you said before.", "unknown": "This heading is not known."}


def remembered_meanings() -> dict[str, str]:
    try:
        return {str(title): str(meaning) for title, meaning in json.loads(str(settings.recall(_SETTING))).items()}
    except (ValueError, AttributeError):  # Nothing has been remembered yet, or the setting is damaged.
        return {}


def remember_meanings(said: Mapping[str, str], sheets: Sequence[Sheet]) -> None:
    """Our own headings keep their meanings, so that an export always reads back. A blank heading says nothing."""
    columns = (column for sheet in sheets for column in sheet.columns)
    titles = {fold(c.title) for c in columns if c.heading and not our_heading(c.title, game_keys())}
    kept = {title: meaning for title, meaning in said.items() if title in titles}
    settings.remember(_SETTING, json.dumps(remembered_meanings() | kept))


class _ColumnRow(QFrame):
    def __init__(self, column: Column) -> None:
        super().__init__()
        self.meaning: Options[str | None] = Options(f"Column {column.title}")
        self.meaning.setMaxVisibleItems(20)
        self._remark = Label(size=12, wrap=True)
        samples = " · ".join(shortened(text) for text in list(dict.fromkeys(column.samples))[:4])
        about = down(OneLine(column.title, bold=True), OneLine(samples, tone="soft", size=12), gap=0)
        self.setLayout(down(across((about, 1), (self.meaning, 1)), self._remark, gap=1))

    def show_reading(self, column: Column, games: Sequence[str]) -> None:
        """The likely meanings come first."""
        options: dict[str | None, str] = {None: "Say what it is…"} if column.question else {}
        options[LEFT_OUT] = "Leave it out"
        for heading in (*meanings_of(column.heading, games), *headings_of(games), column.meaning):
            options.setdefault(heading, heading)
        self.meaning.offer(options)
        self.meaning.set_value(None if column.question else column.meaning)
        tone = {"question": "bad", "unknown": "warning"}.get(column.ground, "soft")
        self._remark.say(column.question or _GROUNDS.get(column.ground, ""), tone)


class ColumnList(QWidget):
    said = Signal(str, str)
    """This gives a column's title and its meaning."""

    def __init__(self) -> None:
        super().__init__()
        self._rows: dict[tuple[str, str], _ColumnRow] = {}
        self._list = down(gap=8)
        self.setLayout(down(holding(self._list), STRETCH, margin=6))

    def show_sheets(self, sheets: Sequence[Sheet]) -> None:
        """The rows are kept while the columns are the same, so that the caret stays where the player has it."""
        if list(self._rows) != [(sheet.name, column.title) for sheet in sheets for column in sheet.columns]:
            self._lay_out(sheets)
        for sheet in sheets:
            for column in sheet.columns:
                self._rows[sheet.name, column.title].show_reading(column, sheet.games)

    def chooser(self, sheet: Sheet, column: Column) -> QWidget:
        return self._rows[sheet.name, column.title].meaning

    def _lay_out(self, sheets: Sequence[Sheet]) -> None:
        clear_layout(self._list)
        self._rows = {}
        for sheet in sheets:
            if sheet.name:
                self._list.addWidget(OneLine(f"Sheet {quoted(sheet.name)}", tone="soft"))
            for column in sheet.columns:
                row = self._rows[sheet.name, column.title] = _ColumnRow(column)
                row.meaning.activated.connect(partial(self._say, sheet.name, column.title))
                self._list.addWidget(row)

    def _say(self, sheet: str, title: str, _: int) -> None:
        if (meaning := self._rows[sheet, title].meaning.value()) is not None:
            self.said.emit(title, meaning)
