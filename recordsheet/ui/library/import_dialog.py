"""Shows what was read from a spreadsheet, before any of it is written to the library."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from recordsheet.files.games import files_for
from recordsheet.files.library.library import Library, Listing
from recordsheet.files.tables.importing import OpenTable, Sheet
from recordsheet.files.tables.meanings import Choices, Column
from recordsheet.games import game_keys, title_of
from recordsheet.text.errors import Refusal
from recordsheet.text.words import counted, fold, quoted, some
from recordsheet.ui.library.browser import preview_pages
from recordsheet.ui.library.column_list import ColumnList, remember_meanings, remembered_meanings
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
        self._remembered = remembered_meanings()
        self._found: list[Listing] = []
        self._rows: list[QListWidgetItem] = []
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
        self._lay_out()
        fit_within(self, parent, 1240, 760)
        self.list.currentRowChanged.connect(self._show)
        self.encoding.activated.connect(self._open)
        self.sheet.activated.connect(self._read)
        self.game.activated.connect(self._read)
        self.columns.said.connect(self._say)
        self._open()

    def _lay_out(self) -> None:
        title = Label("What each column was read as", bold=True, wrap=True)
        reading = holding(down(title, (self._column_area, 1), self.sheet, self.game, self.encoding))
        remarks = scrolling(holding(down(self.notices, self.message, STRETCH, margin=4)))
        buttons = across(self.add, Button("Cancel", self.reject), STRETCH)
        designs = holding(down(self.heading, (self.list, 3), (remarks, 2), buttons))
        reading.setMaximumWidth(theme.px(400))
        designs.setMaximumWidth(theme.px(320))
        self.setLayout(across((reading, 4), (designs, 3), (self.preview, 5), gap=10, margin=12))

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return tab_within(self, forwards=forwards) or super().focusNextPrevChild(forwards)

    def _choices(self) -> Choices:
        return Choices(said=self._said, remembered=self._remembered, game=self.game.value(), sheet=self.sheet.value())

    def _say(self, title: str, meaning: str) -> None:
        self._said[fold(title)] = meaning
        self._read()

    def _open(self) -> None:
        self._table = None
        self._read()

    def _read(self) -> None:
        """Read the table afresh. A refusal leaves the dialog open, since another choice may mend it."""
        self._ticks |= {listing.name: row.checkState() for listing, row in zip(self._found, self._rows, strict=True)}
        shown = self.list.currentRow()
        self._found, self._rows, self._sheets = [], [], []
        self.list.clear()
        try:
            self._table = self._table or OpenTable(self._path, self.encoding.value() or None, self._choices())
            self._sheets = self._table.sheets(self._choices())
            imported = self._table.designs(self._sheets, self._library)
        except Refusal as refusal:
            self.heading.say("Nothing could be read.")
            self.message.say(str(refusal).removeprefix(f"{self._path}: "), "bad")
            self.notices.say("")
            self.preview.show_pages([])
        else:
            self._found = imported.listings
            self._rows = [self._row(listing) for listing in self._found]
            self.heading.say(f"Read: {counted(len(self._found), 'design')}. Nothing is written yet.")
            self.notices.say("\n".join([*self._left_out(), *imported.notices]))
            self.list.setCurrentRow(shown if 0 <= shown < len(self._found) else 0)
        self.add.setEnabled(bool(self._found))
        self._show_reading()

    def _left_out(self) -> list[str]:
        """The list of columns may be too long to show these at once."""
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
        self.game.offer({None: automatic, **{game: title_of(game) for game in game_keys()}})
        self.columns.show_sheets(self._sheets)
        if asking := self._questions():
            asks_for_name = not asking[0][1].question
            self.heading.say(
                "Say which column has the name."
                if asks_for_name
                else f"Say what to do with {counted(len(asking), 'column')}."
            )

    def _questions(self) -> list[tuple[Sheet, Column]]:
        return [(sheet, column) for sheet in self._sheets for column, _ in sheet.questions()]

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if asking := self._questions():
            chooser = self.columns.chooser(*asking[0])
            chooser.setFocus()
            self._column_area.ensureWidgetVisible(chooser, 0, theme.px(80))
        else:
            self.list.setFocus()

    def _row(self, listing: Listing) -> QListWidgetItem:
        """Add a design to the list. One that would replace a design of the player's comes unticked."""
        clashes = self._library.own_path(listing.game, listing.name) is not None
        item = QListWidgetItem(f"{listing.name}{' (would replace yours)' if clashes else ''}", self.list)
        usual = Qt.CheckState.Unchecked if clashes else Qt.CheckState.Checked
        item.setCheckState(usual if clashes else self._ticks.get(listing.name, usual))
        return item

    def _show(self, row: int) -> None:
        if not 0 <= row < len(self._found):  # The list is being emptied.
            return
        listing = self._found[row]
        files = files_for(listing.game)
        self.preview.show_pages(preview_pages(listing))
        odd = [line for unit in files.alone(listing.design).units.values() for line in files.game.oddities(unit)]
        self.message.say("\n".join(odd[:6]), "warning")

    def _write(self) -> None:
        rows = zip(self._found, self._rows, strict=True)
        ticked = [listing for listing, row in rows if row.checkState() == Qt.CheckState.Checked]
        try:
            for listing in ticked:
                self._library.save(listing.game, listing.design)
        except Refusal as refusal:
            self.message.say(str(refusal), "bad")
            return
        remember_meanings(self._said, self._sheets)
        self.accept()
        self._tell(f"Added to your library: {counted(len(ticked), 'design')}.")
