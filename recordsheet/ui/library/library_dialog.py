"""The library: every design of each game, and the ways into the designer and the spreadsheets."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QWidget

from recordsheet.files.disk import make_folder
from recordsheet.files.games import Design, files_for
from recordsheet.files.library.library import Library, Listing
from recordsheet.files.library.naming import renamed
from recordsheet.games import find_game, game_keys, library_titles, title_of
from recordsheet.sheets.games import pages_of
from recordsheet.sheets.pages import Page
from recordsheet.text.errors import Refusal
from recordsheet.text.keys import with_local_keys
from recordsheet.text.words import fold, unused_name
from recordsheet.ui.library.browser import LibraryBrowser
from recordsheet.ui.library.designer import draft_of, open_designer
from recordsheet.ui.library.match_ups import match_ups_for
from recordsheet.ui.paper.print_dialog import PrintDialog, Tell
from recordsheet.ui.widgets.controls import Button, Label, Options, Segments
from recordsheet.ui.widgets.dialogs import fit_within, present
from recordsheet.ui.widgets.layouts import STRETCH, across, down


class LibraryDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        library: Library,
        game: str,
        export: Callable[[list[Listing]], object],
        tell: Tell,
        select: str = "",
    ):
        super().__init__(parent)
        self.setWindowTitle("Library")
        self._owner, self._library, self._export, self._tell = parent, library, export, tell
        self.games = Segments("Game", {key: title_of(key) for key in (*game_keys(), game)}, look="tab")
        self.games.set_value(game)
        self.game_files = Options("Game files", {"": "Another game…", **library_titles()})
        self.game_files.setSizeAdjustPolicy(Options.SizeAdjustPolicy.AdjustToContents)
        self.browser = LibraryBrowser(library, game, previews=2)
        self.browser.refresh(select)
        self.message = Label(
            with_local_keys("Ctrl-click a second design to see the two side by side."), tone="soft", wrap=True
        )
        self._edit, self._copy = Button("Edit", self._edit_one, look="primary"), Button("Copy", self._copy_one)
        self._match_up = Button("Match-up", self._show_match_up, hint="Plot how two designs fare against each other")
        self._remove = Button("Remove", self._remove_one)
        buttons = [
            Button("New", partial(self._design, None, None)),
            self._edit,
            self._copy,
            self._remove,
            self._match_up,
        ]
        more = [
            Button("Print…", self._print_some),
            Button("Export…", self._export_some),
            Button("Show my folder", self._show_folder),
            Button("Close", self.reject),
        ]
        games = across((self.games, 1), self.game_files)
        self.setLayout(down(games, (self.browser, 1), self.message, across(*buttons, STRETCH, *more), margin=12))
        fit_within(self, parent, 1240, 800)
        self.games.chosen.connect(self._change_game)
        self.game_files.activated.connect(self._open_game_file)
        self.browser.selected.connect(self._selected)
        self.browser.chosen.connect(self._edit.click)
        self._selected()
        self.browser.search.setFocus()

    def _change_game(self) -> None:
        self.browser.game = self.games.value()
        self.browser.refresh()

    def _open_game_file(self) -> None:
        """Open the library again, with a tab for this game."""
        if name := self.game_files.value():
            try:
                game = files_for(find_game(name)).game.key
            except Refusal as refusal:
                self.message.say(str(refusal), "bad")
                return
            self.accept()
            present(LibraryDialog(self._owner, self._library, game, self._export, self._tell))

    def _is_ours(self, name: str) -> bool:
        return any(fold(listing.name) == fold(name) for listing in self._library.built_in(self.browser.game))

    def _selected(self) -> None:
        chosen = self.browser.selection()
        self._match_up.setEnabled(match_ups_for(self.browser.game) is not None)
        for button in (self._edit, self._copy):
            button.setEnabled(len(chosen) == 1 and not chosen[0].error)
        self._remove.setEnabled(len(chosen) == 1 and chosen[0].own)
        self._remove.setText(
            "Go back to ours" if chosen and chosen[0].own and self._is_ours(chosen[0].name) else "Remove"
        )

    def _design(self, design: Design | None, path: Path | None) -> None:
        again = partial(LibraryDialog, self._owner, self._library, self.browser.game, self._export, self._tell)
        self.accept()
        draft = draft_of(self._library, self.browser.game, design)
        open_designer(self._owner, self._library, draft, path, lambda name: present(again(name)))

    def _edit_one(self) -> None:
        (listing,) = self.browser.selection()
        self._design(listing.design, listing.path if listing.own else None)

    def _copy_one(self) -> None:
        (listing,) = self.browser.selection()
        is_a_copy = re.search(r" copy( #[0-9]+)?$", listing.name)
        name = unused_name(
            listing.name if is_a_copy else f"{listing.name[:180]} copy", self._library.designs(listing.game)
        )
        self._design(renamed(self._library, listing.game, listing.design, name), None)

    def _remove_one(self) -> None:
        (listing,) = self.browser.selection()
        try:
            self.message.say(f"Your {listing.name} is put away as {self._library.put_away(listing.path)}.", "good")
        except Refusal as refusal:
            self.message.say(str(refusal), "bad")
        self.browser.refresh(listing.name)

    def _export_some(self) -> None:
        chosen = [listing for listing in self.browser.selection() if not listing.error]
        if chosen:
            self.accept()
            self._export(chosen)
        else:
            self.message.say("Select the designs to export.", "bad")

    def _print_some(self) -> None:
        chosen = [listing for listing in self.browser.selection() if not listing.error]
        if not chosen:
            self.message.say("Select the designs to print.", "bad")
            return

        def pages() -> Iterator[Page]:
            for listing in chosen:
                battle = files_for(listing.game).alone(listing.design)
                yield from pages_of(listing.game, battle, list(battle.units.values()))

        self.accept()
        present(PrintDialog(self._owner, chosen[0].name if len(chosen) == 1 else "Designs", [], pages, self._tell))

    def _show_match_up(self) -> None:
        if match_ups := match_ups_for(self.browser.game):
            self.accept()
            present(match_ups(self._owner, self._library, [x.name for x in self.browser.selection() if not x.error]))

    def _show_folder(self) -> None:
        assert self._library.folder is not None
        QDesktopServices.openUrl(QUrl.fromLocalFile(make_folder(self._library.folder)))
        self.message.say(f"Your designs are in {self._library.folder}.", "soft")
