"""The library's designs for one game, with search, filters and a preview of the sheet."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QWidget

from recordsheet.engine.state.battle import Unit
from recordsheet.files.games import NO_SIDE, files_for
from recordsheet.files.library.library import BUILT_IN, Library, Listing
from recordsheet.play.games import play_for
from recordsheet.sheets.games import sheets_for
from recordsheet.sheets.pages import Page
from recordsheet.text.words import best_matches, search_form
from recordsheet.ui.sheet.sheet_view import SheetView
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import ENTER_KEYS, Label, Options, TextField
from recordsheet.ui.widgets.layouts import across, down, holding
from recordsheet.ui.widgets.sorting import in_order

_ORIGINS = {None: "All designs", False: "Built-in", True: "My own"}


def _fresh_units(listing: Listing) -> Sequence[Unit]:
    return files_for(listing.game).units_of(listing.design, 1, NO_SIDE)


class LibraryBrowser(QWidget):
    """A searchable list of designs with a preview. Two selected designs show side by side."""

    chosen = Signal()
    selected = Signal()

    def __init__(
        self,
        library: Library,
        game: str,
        *,
        previews: int = 1,
        with_blanks: bool = False,
        units_of: Callable[[Listing], Sequence[Unit]] = _fresh_units,
        price: Callable[[Sequence[Unit]], str] | None = None,
    ) -> None:
        """`units_of` builds the units that a row prices and the preview shows."""
        super().__init__()
        self._units_of, self._price = units_of, price
        self._blanks = _blanks(game) if with_blanks else []
        self._library, self.game = library, game
        self._shown: list[Listing] = []
        self.search = TextField("Search", "Search by name, kind or weapon")
        self.origin = Options("Whose", _ORIGINS)
        self.kind: Options[str | None] = Options("Kind")
        self.list = QListWidget()
        self.list.setAccessibleName("Designs")
        self.list.setSpacing(3)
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
        files, listings = (
            files_for(self.game),
            self._blanks + in_order(self._library.listings(self.game), lambda listing: listing.name),
        )
        about = {listing.path: files.describe(listing.design) for listing in listings if not listing.error}
        self.kind.offer({None: "Any kind"} | {kind: kind for kind in in_order({a.kind for a in about.values()} - {""})})
        listings = [
            listing
            for listing in listings
            if self.origin.value() in (None, listing.own)
            and (self.kind.value() is None or (not listing.error and about[listing.path].kind == self.kind.value()))
        ]
        wanted = self.search.text()
        by_name = [listings[place] for place in best_matches(wanted, [listing.name for listing in listings])]
        by_words = [
            x
            for x in listings
            if x not in by_name and not x.error and search_form(wanted) in search_form(about[x.path].words)
        ]
        self.list.clear()
        self._shown = by_name + by_words
        self.list.addItems([self._row(listing) for listing in self._shown])
        names = [listing.name for listing in self._shown]
        self.list.setCurrentRow(names.index(select) if select in names else 0)
        self._preview()

    def reprice(self) -> None:
        """Show the same rows and selection again, now that their units would be built differently."""
        for place, listing in enumerate(self._shown):
            self.list.model().setData(self.list.model().index(place, 0), self._row(listing))
        self._preview()

    def _row(self, listing: Listing) -> str:
        """Make a design's row. The price has its own line, so that a long name cannot push it out of view."""
        details = ["cannot be read"]
        if not listing.error:
            kind = files_for(self.game).describe(listing.design).kind
            details = [(self._price or play_for(self.game).price)(self._units_of(listing)), kind]
        return f"{listing.name}\n{' · '.join(filter(None, [*details, 'mine' * listing.own]))}"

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
            preview.show_pages(_pages(self.game, self._units_of(listings[place])) if place < len(listings) else [])
            if place:
                preview.setVisible(place < len(listings))


def preview_pages(listing: Listing) -> list[Page]:
    return _pages(listing.game, _fresh_units(listing))


def _pages(game: str, units: Sequence[Unit]) -> list[Page]:
    return list(sheets_for(game).pages(files_for(game).game.battle_type().with_units(units), units))


def _blanks(game: str) -> list[Listing]:
    files = files_for(game)
    return [
        Listing(name, game, Path(name), own=False, content=files.read_design(table, BUILT_IN))
        for name, table in files.blanks.items()
    ]
