"""The library's designs for one game, with search, filters and a preview of the sheet."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QWidget

from recordsheet.files.games import files_for
from recordsheet.files.library.library import Library, Listing
from recordsheet.sheets.games import pages_of
from recordsheet.sheets.pages import Page
from recordsheet.text.words import best_matches, fold
from recordsheet.ui.sheet.sheet_view import SheetView
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import ENTER_KEYS, Label, Options, TextField
from recordsheet.ui.widgets.layouts import across, down, holding

_ORIGINS = {None: "All designs", False: "Built-in", True: "My own"}


class LibraryBrowser(QWidget):
    """Selecting two designs shows them side by side."""

    chosen = Signal()
    selected = Signal()

    def __init__(self, library: Library, game: str, *, previews: int = 1) -> None:
        super().__init__()
        self._library, self.game = library, game
        self._shown: list[Listing] = []
        self.search = TextField("Search", "Search by name, kind or weapon")
        self.origin = Options("Whose", _ORIGINS)
        self.kind: Options[str | None] = Options("Kind")
        self.list = QListWidget()
        self.list.setAccessibleName("Designs")
        self.list.setSpacing(1)
        self.list.ensurePolished()  # Or its first rows are placed before the style makes them taller.
        self.list.setUniformItemSizes(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if previews > 1:
            self.list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.problem = Label(tone="bad", wrap=True)
        self.previews = [SheetView("Preview", whole_page=True) for _ in range(previews)]
        self.under_list = down(self.search, across(self.origin, self.kind), (self.list, 1), self.problem)
        side = holding(self.under_list)
        side.setFixedWidth(theme.px(290))
        self.setLayout(across(side, *((preview, 1) for preview in self.previews), gap=8))
        self.search.textChanged.connect(lambda: self.refresh())
        self.origin.activated.connect(lambda: self.refresh())
        self.kind.activated.connect(lambda: self.refresh())
        self.list.itemSelectionChanged.connect(self._preview)
        self.list.doubleClicked.connect(self.chosen)
        self.refresh()

    def selection(self) -> list[Listing]:
        return [self._shown[index.row()] for index in self.list.selectionModel().selectedIndexes()]

    def refresh(self, select: str = "") -> None:
        files, listings = files_for(self.game), self._library.listings(self.game)
        about = {listing.path: files.describe(listing.design) for listing in listings if not listing.error}
        self.kind.offer({None: "Any kind"} | {kind: kind for kind in sorted({a.kind for a in about.values()} - {""})})
        listings = [
            listing
            for listing in listings
            if self.origin.value() in (None, listing.own)
            and (self.kind.value() is None or (not listing.error and about[listing.path].kind == self.kind.value()))
        ]
        wanted = self.search.text()
        by_name = [listings[place] for place in best_matches(wanted, [listing.name for listing in listings])]
        by_words = [
            x for x in listings if x not in by_name and not x.error and fold(wanted) in fold(about[x.path].words)
        ]
        self.list.clear()
        self._shown = by_name + by_words
        for listing in self._shown:
            details = "cannot be read" if listing.error else about[listing.path].summary
            self.list.addItem(" · ".join(filter(None, [listing.name, details, "mine" * listing.own])))
        names = [listing.name for listing in self._shown]
        self.list.setCurrentRow(names.index(select) if select in names else 0)
        self._preview()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.chosen.emit()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.search.hasFocus():
            # Called, not sent: a sent key that the list cannot use would rise to this widget again, for ever.
            self.list.keyPressEvent(event)
            event.accept()
        else:
            super().keyPressEvent(event)

    def _preview(self) -> None:
        selection = self.selection()
        self.problem.say("\n".join(listing.error for listing in selection if listing.error))
        self._show([listing for listing in selection if not listing.error])
        self.selected.emit()

    def _show(self, listings: Sequence[Listing]) -> None:
        for place, preview in enumerate(self.previews):
            preview.canvas.ghosts = False
            preview.show_pages(preview_pages(listings[place]) if place < len(listings) else [])
            if place:
                preview.setVisible(place < len(listings))


def preview_pages(listing: Listing) -> list[Page]:
    battle = files_for(listing.game).alone(listing.design)
    return list(pages_of(listing.game, battle, list(battle.units.values())))
