"""Shows what was read from a spreadsheet, before any of it is written to the library."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from recordsheet.files.games import files_for
from recordsheet.files.library.library import Library, Listing
from recordsheet.text.errors import Refusal
from recordsheet.text.words import counted
from recordsheet.ui.library.browser import preview_pages
from recordsheet.ui.sheet.sheet_view import SheetView
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import Button, Label
from recordsheet.ui.widgets.dialogs import fit_within
from recordsheet.ui.widgets.layouts import STRETCH, across, down, holding


class ImportDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        library: Library,
        found: Sequence[Listing],
        notes: Sequence[str],
        tell: Callable[[str], object],
    ):
        super().__init__(parent)
        self.setWindowTitle("Import")
        self._library, self._found, self._tell = library, found, tell
        self.list, self.preview = QListWidget(), SheetView("Preview", as_paper=True, whole_page=True)
        self.list.setAccessibleName("Designs read")
        self.list.setWordWrap(True)
        self._rows: list[QListWidgetItem] = []
        for listing in found:
            # One that would replace a design of the player's comes unticked.
            clashes = library.own_path(listing.game, listing.name) is not None
            item = QListWidgetItem(f"{listing.name}{' (would replace yours)' if clashes else ''}", self.list)
            item.setCheckState(Qt.CheckState.Unchecked if clashes else Qt.CheckState.Checked)
            self._rows.append(item)
        heading = Label(
            " ".join([f"Read: {counted(len(found), 'design')}. Nothing is written yet.", *notes]), wrap=True
        )
        self.message = Label(tone="warning", size=12, wrap=True)
        buttons = across(
            Button("Add the ticked ones", self._write, look="primary"), Button("Cancel", self.reject), STRETCH
        )
        side = holding(down(heading, (self.list, 1), self.message, buttons))
        side.setFixedWidth(theme.px(300))
        self.setLayout(across(side, (self.preview, 1), margin=12))
        fit_within(self, parent, 880, 760)
        self.list.currentRowChanged.connect(self._show)
        self.list.setCurrentRow(0)

    def _show(self, row: int) -> None:
        listing, files = self._found[row], files_for(self._found[row].game)
        self.preview.show_pages(preview_pages(listing))
        odd = [line for unit in files.alone(listing.design).units.values() for line in files.game.oddities(unit)]
        self.message.say("\n".join(odd[:6]))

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
