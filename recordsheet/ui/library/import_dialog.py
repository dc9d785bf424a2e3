"""Shows what was read from a spreadsheet, before any of it is written to the library."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from recordsheet.files.games import files_for
from recordsheet.files.library.library import Library, Listing
from recordsheet.files.tables.spreadsheets import import_designs
from recordsheet.files.text import CODE_PAGES
from recordsheet.text.errors import Refusal
from recordsheet.text.words import counted
from recordsheet.ui.library.browser import preview_pages
from recordsheet.ui.sheet.sheet_view import SheetView
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import Button, Label, Options
from recordsheet.ui.widgets.dialogs import fit_within
from recordsheet.ui.widgets.layouts import STRETCH, across, down, holding

_ENCODINGS = {
    "": "Detect the encoding",
    "utf-8": "Unicode (utf-8)",
    "utf-16": "Unicode (utf-16)",
    **{name: f"{region} ({name})" for name, region in CODE_PAGES.items()},
    "mac-roman": "Old Mac (mac-roman)",
    "cp850": "Western DOS (cp850)",
    "iso-8859-2": "Central European (iso-8859-2)",
    "koi8-r": "Cyrillic (koi8-r)",
    "cp1255": "Hebrew (cp1255)",
    "cp1256": "Arabic (cp1256)",
    "cp1258": "Vietnamese (cp1258)",
    "cp874": "Thai (cp874)",
    "cp932": "Japanese (cp932)",
    "cp949": "Korean (cp949)",
    "gb18030": "Simplified Chinese (gb18030)",
    "cp950": "Traditional Chinese (cp950)",
}


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, library: Library, path: Path, tell: Callable[[str], object]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Import")
        self._library, self._path, self._tell = library, path, tell
        self._found: list[Listing] = []
        self._rows: list[QListWidgetItem] = []
        self.heading = Label(wrap=True)
        self.encoding = Options("Encoding", _ENCODINGS)
        self.list = QListWidget()
        self.list.setAccessibleName("Designs read")
        self.list.setWordWrap(True)
        self.preview = SheetView("Preview", as_paper=True, whole_page=True)
        self.message = Label(tone="warning", size=12, wrap=True)
        self.add = Button("Add the ticked ones", self._write, look="primary")
        buttons = across(self.add, Button("Cancel", self.reject), STRETCH)
        side = holding(down(self.heading, (self.list, 1), self.encoding, self.message, buttons))
        side.setFixedWidth(theme.px(300))
        self.setLayout(across(side, (self.preview, 1), margin=12))
        self.encoding.setHidden(path.suffix.lower() == ".xlsx")
        fit_within(self, parent, 880, 760)
        self.list.currentRowChanged.connect(self._show)
        self.encoding.activated.connect(self._read)
        self._read()

    def _read(self) -> None:
        """Read the table afresh. A refusal leaves the dialog open, since another encoding may mend it."""
        self._found, self._rows = [], []
        self.list.clear()
        try:
            imported = import_designs(self._path, self._library, self.encoding.value() or None)
        except Refusal as refusal:
            self.heading.say("Nothing could be read.")
            self.message.say(str(refusal), "bad")
            self.preview.show_pages([])
        else:
            self._found = imported.listings
            self._rows = [self._row(listing) for listing in self._found]
            summary = f"Read: {counted(len(self._found), 'design')}. Nothing is written yet."
            self.heading.say(" ".join([summary, *imported.notices]))
            self.list.setCurrentRow(0)
        self.add.setEnabled(bool(self._found))

    def _row(self, listing: Listing) -> QListWidgetItem:
        """Add a design to the list. One that would replace a design of the player's comes unticked."""
        clashes = self._library.own_path(listing.game, listing.name) is not None
        item = QListWidgetItem(f"{listing.name}{' (would replace yours)' if clashes else ''}", self.list)
        item.setCheckState(Qt.CheckState.Unchecked if clashes else Qt.CheckState.Checked)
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
        self.accept()
        self._tell(f"Added to your library: {counted(len(ticked), 'design')}.")
