"""What the menus do with designs and forces. Dialogs are imported when they are asked for, to keep the start quick."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from recordsheet.engine.history import History
from recordsheet.files.battle.keeper import DRAFTS
from recordsheet.files.disk import files_in, home
from recordsheet.files.games import files_for
from recordsheet.files.library.library import Listing
from recordsheet.files.scripts.script import Script
from recordsheet.text.errors import Refusal
from recordsheet.text.words import counted, quoted
from recordsheet.ui.open_battle import OpenBattle
from recordsheet.ui.widgets.dialogs import ask_to_open, ask_to_save, present

if TYPE_CHECKING:
    from recordsheet.ui.shell.window import Window

TABLE_SUFFIXES = {".csv", ".tsv", ".xlsx"}
_TABLES = "Workbook (*.xlsx);;CSV (*.csv)"


class Workshop:
    def __init__(self, window: "Window") -> None:
        self._window = window

    @property
    def _game(self) -> str:
        return self._window.view.opened.game.key

    def show_library(self) -> None:
        from recordsheet.ui.library.library_dialog import LibraryDialog

        present(LibraryDialog(self._window, self._window.library, self._game, self._export))

    def design(self, game: str, design: Any = None, path: Path | None = None) -> None:
        from recordsheet.ui.library.designer import draft_of

        self._open_designer(draft_of(self._window.library, game, design), path)

    def offer_draft(self) -> None:
        """Of a design that was being entered when the program was cut off."""
        for path in files_in(home() / DRAFTS, ".battle"):
            try:
                draft = OpenBattle.from_file(path, DRAFTS)
            except Refusal:  # Most likely, another window is at work on it.
                continue
            draft.close()
            if not draft.battle.units:
                continue
            name = files_for(draft.game.key).design_of(list(draft.battle.units.values())).name
            offers = {"Go on with it": self._open_designer, "Discard it": OpenBattle.discard}
            self._window.view.notice.say(
                f"The design {quoted(name)} was left open, with changes that are not in your library.",
                {text: partial(self._window.guarded(self._settle_draft), path, how) for text, how in offers.items()},
            )
            return

    def _settle_draft(self, path: Path, how: Callable[[OpenBattle], None]) -> None:
        self._window.view.notice.hide()
        how(OpenBattle.from_file(path, DRAFTS))

    def _open_designer(self, draft: OpenBattle, path: Path | None = None) -> None:
        from recordsheet.ui.library.designer import open_designer

        def closed(name: str) -> None:
            if name:
                self._window.view.tell(f"{name} is in your library.")

        open_designer(self._window, self._window.library, draft, path, closed)

    def ask_to_import(self) -> None:
        ask_to_open(
            self._window, "Import", "Tables (*.xlsx *.csv *.tsv *.txt)", self._window.guarded(self.import_table)
        )

    def import_table(self, path: Path) -> None:
        from recordsheet.ui.library.import_dialog import ImportDialog

        present(ImportDialog(self._window, self._window.library, path, self._window.view.tell))

    def export_own(self) -> None:
        own = [listing for listing in self._window.library.own_listings() if not listing.error]
        if not own:
            raise Refusal("you have no designs of your own yet. Ours can be exported from the library.")
        self._export(own)

    def _export(self, listings: list[Listing]) -> None:
        from recordsheet.files.tables.spreadsheets import export_designs

        def write(path: Path) -> None:
            export_designs(path, listings)
            self._window.view.tell(f"{path} has {counted(len(listings), 'design')}.")

        ask_to_save(self._window, "Export", _TABLES, "designs.xlsx", self._window.guarded(write))

    def save_template(self) -> None:
        from recordsheet.files.tables.spreadsheets import export_template

        def write(path: Path) -> None:
            export_template(path, self._game)
            self._window.view.tell(f"{path} has every column, filled in for one of our designs. Type over it.")

        ask_to_save(
            self._window, "Save a template", _TABLES, f"{self._game}-template.xlsx", self._window.guarded(write)
        )

    def show_force_panel(self) -> None:
        from recordsheet.ui.library.force_panel import ForcePanel

        self._window.view.show_beside(ForcePanel(self._window))

    def _build(self, history: History, title: str, script: Script | None = None) -> None:
        def go() -> None:
            self._window.show_battle(OpenBattle(history, title), script)
            self.show_force_panel()

        self._window.opener.when_safe(go)

    def new_force(self, game: str) -> None:
        from recordsheet.files.library.club_rules import new_battle

        self._build(History(files_for(game).game, new_battle(files_for(game).game)), "New force")

    def edit_force(self, script: Script) -> None:
        self._build(History(script.files.game, script.start), script.title, script)

    def carry_on(self) -> None:
        from recordsheet.files.scripts.forces import survivors

        view = self._window.view
        force = survivors(view.opened.battle, view.unit.side) if view.unit else None
        if force is None or not force.units:
            raise Refusal("this side has no survivors. Show a sheet of the side to carry on.")
        self._build(History(view.opened.game, force), f"{view.unit.side}, survivors")

    def battle_from_forces(self) -> None:
        from recordsheet.ui.library.forces_dialog import ForcesDialog

        present(ForcesDialog(self._window, self._window.library, self._window.opener.begin, self.edit_force))
