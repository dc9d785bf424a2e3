"""What the menus do with designs: the library, the designer and spreadsheets.

These are slow to load, so each loads when it is first used.
"""

from functools import partial
from pathlib import Path

from recordsheet.files.battle.keeper import DRAFTS
from recordsheet.files.disk import files_in, home
from recordsheet.files.earlier import kept_notice
from recordsheet.files.games import Design, files_for
from recordsheet.files.library.library import Listing
from recordsheet.games import name_of
from recordsheet.play.session.live import LiveBattle
from recordsheet.text.errors import Refusal
from recordsheet.text.words import counted, quoted
from recordsheet.ui.host import Host
from recordsheet.ui.widgets.dialogs import ask_to_open, ask_to_save, present
from recordsheet.ui.widgets.sorting import in_order

TABLE_SUFFIXES = {".csv", ".tsv", ".xlsx"}
_TABLES = "Workbook (*.xlsx);;CSV (*.csv)"


class Workshop:
    def __init__(self, host: Host) -> None:
        self._host, self._library = host, host.library

    def show_library(self) -> None:
        from recordsheet.ui.library.library_dialog import LibraryDialog

        present(LibraryDialog(self._host, self._library, self._host.live.game.key, self._export, self._host.tell))

    def design(self, game: str, design: Design | None = None, path: Path | None = None) -> None:
        from recordsheet.ui.library.designer import draft_of

        self._open_designer(draft_of(self._library, game, design), path)

    def offer_draft(self) -> None:
        """Offer a design that was being entered when the program was cut off."""
        for path in files_in(home() / DRAFTS, ".battle"):
            try:
                draft = LiveBattle.open(path, folder=DRAFTS)
            except Refusal:  # Most likely, another window is at work on it.
                continue
            draft.close()
            if not draft.battle.units:
                continue
            name = files_for(draft.game.key).design_of(list(draft.battle.units.values())).name
            settle = self._host.telling_refusals(self._settle_draft)
            self._host.notice.say(
                f"The design {quoted(name)} was left open, with changes that are not in your library.",
                {"Go on with it": partial(settle, path, keep=True), "Discard it": partial(settle, path, keep=False)},
            )
            return

    def _settle_draft(self, path: Path, *, keep: bool) -> None:
        self._host.notice.hide()
        draft = LiveBattle.open(path, folder=DRAFTS)
        if keep:
            self._open_designer(draft)
        else:
            draft.keeper.discard()

    def _open_designer(self, draft: LiveBattle, path: Path | None = None) -> None:
        from recordsheet.ui.library.designer import open_designer

        def closed(name: str) -> None:
            if name:
                self._host.tell(f"{name} is in your library.")

        open_designer(self._host, self._library, draft, path, closed)

    def ask_to_import(self) -> None:
        ask_to_open(self._host, "Import", "Tables (*.xlsx *.csv *.tsv *.txt)", self.import_table)

    def import_table(self, path: Path) -> None:
        from recordsheet.ui.library.import_dialog import ImportDialog

        present(ImportDialog(self._host, self._library, path, self._host.tell))

    def export_own(self) -> None:
        own = in_order((each for each in self._library.own_listings() if not each.error), lambda each: each.name)
        if not own:
            raise Refusal("you have no designs of your own yet. Ours can be exported from the library.")
        self._export(own)

    def _export(self, listings: list[Listing]) -> None:
        from recordsheet.files.tables.exporting import export_designs

        def write(path: Path) -> None:
            kept = kept_notice(path, export_designs(path, listings))
            self._host.tell(f"{path} has {counted(len(listings), 'design')}. {kept}".strip())

        ask_to_save(self._host, "Export", _TABLES, "designs.xlsx", self._host.telling_refusals(write))

    def save_template(self) -> None:
        from recordsheet.files.tables.exporting import export_template

        game = self._host.live.game.key

        def write(path: Path) -> None:
            kept = kept_notice(path, export_template(path, game))
            self._host.tell(f"{path} has every column, filled in for one of our designs. Type over it. {kept}".strip())

        ask_to_save(
            self._host, "Save a template", _TABLES, f"{name_of(game)}-template.xlsx", self._host.telling_refusals(write)
        )
