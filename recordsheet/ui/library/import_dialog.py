"""Shows what was read from a spreadsheet, before any of it is written to the library."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from recordsheet.files.earlier import keep_if_there
from recordsheet.files.games import files_for
from recordsheet.files.library.library import Library, Listing
from recordsheet.files.tables.designs import Weapons, figures_of
from recordsheet.files.tables.importing import OpenTable
from recordsheet.files.tables.meanings import Choices
from recordsheet.files.tables.sheets import Question, Sheet
from recordsheet.games import find_game, game_keys, library_titles, title_of
from recordsheet.text.errors import Refusal
from recordsheet.text.words import counted, fold, listed, quoted, some
from recordsheet.ui.library.browser import preview_pages
from recordsheet.ui.library.column_list import ColumnList, remember_meanings, remembered_meanings, remembered_values
from recordsheet.ui.sheet.sheet_view import SheetView
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import Button, Label, Options
from recordsheet.ui.widgets.dialogs import fit_within
from recordsheet.ui.widgets.encodings import ENCODINGS
from recordsheet.ui.widgets.layouts import STRETCH, across, down, holding, scrolling, tab_within


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, library: Library, path: Path, tell: Callable[[str], object]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Import")
        self._library, self._path, self._tell = library, path, tell
        self._table: OpenTable | None = None
        self._sheets: list[Sheet] = []
        self._said: dict[str, str] = {}
        self._values: dict[str, str] = {}
        self._remembered, self._remembered_values = remembered_meanings(), remembered_values()
        self._existing: dict[tuple[str, str], Listing] = {}
        self._titles = [*((game, title_of(game)) for game in game_keys()), *library_titles().items()]
        self._found: list[Listing] = []
        self._weapons: list[Weapons] = []
        self._rows: list[QListWidgetItem] = []
        """The rows of the designs, and then those of the weapons."""
        self._ticks: dict[str, Qt.CheckState] = {}
        self.encoding = Options("Encoding", ENCODINGS)
        self.sheet: Options[str | None] = Options("Sheet", {None: "Every sheet of designs"})
        self.game: Options[str | None] = Options("Game", {None: "Detect the game"})
        self.columns = ColumnList()
        self._column_area = scrolling(self.columns)
        self.heading = Label(wrap=True)
        self.list = QListWidget()
        self.list.setAccessibleName("Designs read")
        self.list.setWordWrap(True)
        self.preview = SheetView("Preview", as_paper=True, whole_page=True)
        self.notices = Label(size=12, wrap=True)
        self.message = Label(tone="warning", size=12, wrap=True)
        self.add = Button("Add the ticked ones", self._write, look="primary")
        self._tick_all = Button("Tick them all", self._tick_every_row)
        self._lay_out()
        fit_within(self, parent, 1240, 760)
        self.list.currentRowChanged.connect(self._show)
        self.encoding.activated.connect(self._open)
        self.sheet.activated.connect(self._read)
        self.game.activated.connect(self._read)
        self.columns.said.connect(self._say)
        self.columns.value_said.connect(self._say_value)
        self._open()

    def _lay_out(self) -> None:
        title = Label("What each column was read as", bold=True, wrap=True)
        reading = holding(down(title, (self._column_area, 1), self.sheet, self.game, self.encoding))
        remarks = scrolling(holding(down(self.notices, self.message, STRETCH, margin=4)))
        buttons = across(self.add, Button("Cancel", self.reject), STRETCH)
        designs = holding(down(self.heading, (self.list, 3), across(self._tick_all, STRETCH), (remarks, 2), buttons))
        reading.setMaximumWidth(theme.px(400))
        designs.setMaximumWidth(theme.px(320))
        self.setLayout(across((reading, 4), (designs, 3), (self.preview, 5), gap=10, margin=12))

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return tab_within(self, forwards=forwards) or super().focusNextPrevChild(forwards)

    def _choices(self) -> Choices:
        return Choices(
            said=self._said,
            remembered=self._remembered,
            values=self._values,
            remembered_values=self._remembered_values,
            game=(name := self.game.value()) and find_game(name),
            sheet=self.sheet.value(),
        )

    def _say(self, title: str, meaning: str) -> None:
        self._said[fold(title)] = meaning
        self._read()

    def _say_value(self, word: str, meaning: str) -> None:
        self._values[word] = meaning
        self._read()

    def _tick_every_row(self) -> None:
        for row in self._rows:
            row.setCheckState(Qt.CheckState.Checked)

    def _open(self) -> None:
        self._table = None
        self._read()

    def _read(self) -> None:
        """Read the table afresh. A refusal leaves the dialog open, since another choice may mend it."""
        self._ticks |= {row.text(): row.checkState() for row in self._rows}
        shown = self.list.currentRow()
        self._found, self._weapons, self._rows, self._sheets = [], [], [], []
        self.list.clear()
        try:
            self._table = self._table or OpenTable(self._path, self.encoding.value() or None, self._choices())
            self._sheets = self._table.sheets(self._choices())
            games = dict.fromkeys([*game_keys(), *(game for sheet in self._sheets for game in sheet.games)])
            listings = (listing for game in games for listing in self._library.listings(game) if not listing.error)
            self._existing = {(listing.game, fold(listing.name)): listing for listing in listings}
            existing = {key: listing.design for key, listing in self._existing.items()}
            imported = self._table.read(self._sheets, self._library, existing)
        except Refusal as refusal:
            self.heading.say("Nothing could be read.")
            self.message.say(str(refusal), "bad")
            self.notices.say("")
            self.preview.show_pages([])
        else:
            self._found, self._weapons = imported.listings, imported.weapons
            self._rows = [self._design_row(listing) for listing in self._found]
            self._rows += [row for weapons in self._weapons for row in self._weapon_rows(weapons)]
            read = _amounts(len(self._found), len(self._rows) - len(self._found))
            self.heading.say(f"Read: {read}. Nothing is written yet.")
            self.message.say("")
            self.notices.say("\n".join([*self._left_out(), *imported.notices]))
            self.list.setCurrentRow(shown if 0 <= shown < len(self._rows) else 0)
        self.add.setEnabled(bool(self._rows))
        self._tick_all.setHidden(all(map(_is_ticked, self._rows)))
        self._show_reading()

    def _left_out(self) -> list[str]:
        """Name the columns that are left out, since the list may be too long to show them all at once."""
        lines = []
        for sheet in self._sheets:
            if titles := [quoted(column.title) for column in sheet.columns if not column.meaning]:
                lines.append(sheet.told(f"Left out: {some(titles, 8)}."))
        return lines

    def _show_reading(self) -> None:
        names = self._table.sheet_names if self._table else []
        self.sheet.offer({None: "Every sheet of designs", **{name: f"Only the sheet {name}" for name in names}})
        self.sheet.setHidden(len(names) < 2)
        self.encoding.setHidden(bool(names) or self._path.suffix.lower() == ".xlsx")
        detected = some(list(dict.fromkeys(title_of(game) for sheet in self._sheets for game in sheet.games)))
        automatic = f"Detected: {detected}" if detected and self.game.value() is None else "Detect the game"
        self.game.offer(dict([(None, automatic), *self._titles]))
        self.columns.show_sheets(self._sheets)
        if asking := self._questions():
            words = sum(question.value is not None for _, question in asking)
            amounts = [
                counted(count, what) for count, what in ((len(asking) - words, "column"), (words, "word")) if count
            ]
            asks_for_name = any(not (question.value or question.column.question) for _, question in asking)
            self.heading.say(
                "Say which column has the name." if asks_for_name else f"Say what to do with {listed(amounts)}."
            )

    def _questions(self) -> list[tuple[Sheet, Question]]:
        return [(sheet, question) for sheet in self._sheets for question in sheet.questions()]

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if asking := self._questions():
            chooser = self.columns.chooser(*asking[0])
            chooser.setFocus()
            self._column_area.ensureWidgetVisible(chooser, 0, theme.px(80))
        else:
            self.list.setFocus()

    def _design_row(self, listing: Listing) -> QListWidgetItem:
        """Make a design's row. It comes unticked if it would change one of the player's designs."""
        old = self._existing.get((listing.game, fold(listing.name)))
        if old is None:
            return self._row(listing.name, ticked=True)
        if old.design == listing.design:
            return self._row(f"{listing.name} (the same as {'yours' if old.own else 'ours'})", ticked=True)
        return self._row(
            f"{listing.name} (would change {'yours' if old.own else 'a copy of ours'})", ticked=not old.own
        )

    def _weapon_rows(self, weapons: Weapons) -> list[QListWidgetItem]:
        rows = []
        for table in weapons.tables:
            changes = fold(str(table["name"])) in weapons.changed
            remark = " (would change the library's)" if changes else ""
            rows.append(self._row(f"{table['name']}, a weapon with {figures_of(table)}{remark}", ticked=not changes))
        return rows

    def _row(self, text: str, *, ticked: bool) -> QListWidgetItem:
        item = QListWidgetItem(text, self.list)
        item.setCheckState(self._ticks.get(text, Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked))
        return item

    def _show(self, row: int) -> None:
        if not 0 <= row < len(self._found):  # It is a weapon's, or the list is being emptied.
            self.preview.show_pages([])
            return
        listing = self._found[row]
        files = files_for(listing.game)
        self.preview.show_pages(preview_pages(listing))
        odd = [line for unit in files.alone(listing.design).units.values() for line in files.game.oddities(unit)]
        self.message.say("\n".join(odd[:6]), "warning")

    def _write(self) -> None:
        ticks = map(_is_ticked, self._rows)
        designs = [listing for listing in self._found if next(ticks)]
        weapons = [(each, tuple(one for one in getattr(each.parts, each.key) if next(ticks))) for each in self._weapons]
        copies = []
        try:
            for each, chosen in weapons:
                if chosen:
                    copies.append(self._library.save_parts(each.game, each.parts.but(**{each.key: chosen})))
            for listing in designs:
                old = self._existing.get((listing.game, fold(listing.name)))
                if old is None or not old.own:
                    self._library.save(listing.game, listing.design)
                elif old.design != listing.design:
                    copies.append(keep_if_there(old.path))
                    self._library.save(listing.game, listing.design)
        except Refusal as refusal:
            self.message.say(str(refusal), "bad")
            return
        remember_meanings(self._choices(), self._sheets)
        self.accept()
        added = _amounts(len(designs), sum(len(chosen) for _, chosen in weapons))
        folders = listed(dict.fromkeys(copy.parent for copy in copies if copy))
        self._tell(
            f"Added to your library: {added}.{f' What was there before is kept in {folders}.' if folders else ''}"
        )


def _is_ticked(row: QListWidgetItem) -> bool:
    return row.checkState() == Qt.CheckState.Checked


def _amounts(designs: int, weapons: int) -> str:
    amounts = [counted(count, what) for count, what in ((designs, "design"), (weapons, "weapon")) if count]
    return listed(amounts) or "nothing"
