"""What the menus do to the open battle. Dialogs are imported when they are asked for, to keep the start quick."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QScreen

from recordsheet.engine.edits import RemoveUnit
from recordsheet.files.games import files_for
from recordsheet.files.library.library import read_design
from recordsheet.text.errors import Refusal
from recordsheet.ui.games import GameCommand
from recordsheet.ui.widgets.dialogs import ask_to_open, present

if TYPE_CHECKING:
    from recordsheet.ui.battle.table_display import TableDisplay
    from recordsheet.ui.shell.window import Window


class Tools:
    def __init__(self, window: "Window") -> None:
        self._window, self._view, self._opened = window, window.view, window.view.opened
        self.display: TableDisplay | None = None
        self._view.shown.connect(self._update_display)

    def _unit(self) -> Any:
        if self._view.unit is None:
            raise Refusal("there is no unit yet. Add one from the Unit menu.")
        return self._view.unit

    def roll_all(self) -> None:
        if not self._view.side.in_the_past:
            self._view.side.current.finish()

    def run_game_command(self, command: GameCommand) -> None:
        side = self._view.side
        self._view.play(command.action(self._opened.battle, self._unit(), lambda form: side.panel(form).form))

    def correct_last(self) -> None:
        history, side = self._opened.history, self._view.side
        for position, entry in history.standing_backwards():
            if side.form_of(entry.action["do"]):
                side.look_back(position)
                side.correct()
                return
        raise Refusal("nothing has been played that could be corrected.")

    def rename_unit(self) -> None:
        unit, sheet = self._unit(), self._view.sheet
        sheet.begin(next(box for box in sheet.live if box.key[:2] == (unit.id, "name")))

    def remove_unit(self) -> None:
        self._view.play(RemoveUnit(unit=self._unit().id))

    def save_to_library(self, *, whole_page: bool) -> None:
        from recordsheet.sheets.games import sheets_for

        game, unit, library = self._opened.game.key, self._unit(), self._window.library
        design = files_for(game).design_of(
            sheets_for(game).page_mates(self._opened.battle, unit) if whole_page else [unit]
        )

        def save() -> None:
            library.keep_parts(files_for(game), [unit])
            self._view.tell(f"{design.name} is in your library, as {library.save(game, design)}.")

        if library.own_path(game, design.name) is None:
            save()
        else:
            self._view.notice.say(
                f"Your library already has a {design.name}.", {"Replace it": self._window.guarded(save)}
            )

    def add_units(self) -> None:
        from recordsheet.ui.library.add_units import AddUnitsDialog

        def from_file(side: str) -> None:
            ask_to_open(
                self._window, "Add a design", "Designs (*.toml)", self._window.guarded(lambda p: self.add_file(p, side))
            )

        side = self._view.unit.side if self._view.unit else ""
        dialog = AddUnitsDialog(self._window, self._opened, self._window.library, side, from_file)
        dialog.finished.connect(self._show_newest)
        present(dialog)

    def add_file(self, path: Path, side: str) -> None:
        from recordsheet.ui.library.add_units import add_design

        files, design = read_design(path, self._window.library)
        if files.game is not self._opened.game:
            raise Refusal(f"{path} is for {files.game.title}, and this battle is {self._opened.game.title}.")
        add_design(self._opened, design, side)
        self._show_newest()

    def _show_newest(self) -> None:
        self._view.show_unit(max(self._opened.battle.units, default=0))

    def house_rules(self, *, assumptions: bool = False) -> None:
        from recordsheet.ui.battle.rules_dialog import RulesDialog

        before = len(self._opened.history)
        dialog = RulesDialog(self._window, self._opened, assumptions=assumptions)
        dialog.accepted.connect(
            lambda: self._view.offer_from_the_start("The house rule", len(self._opened.history) - before)
        )
        present(dialog)

    def print_sheets(self) -> None:
        from recordsheet.ui.paper.print_dialog import print_sheets

        opened = self._opened
        print_sheets(self._window, opened.title, opened.game.key, opened.battle, self._unit().id, self._view.tell)

    def report(self) -> None:
        from recordsheet.sheets.report import report_pages
        from recordsheet.ui.paper.print_dialog import PrintDialog

        title = self._opened.title
        pages = list(report_pages(self._opened.history, title))
        present(PrintDialog(self._window, f"{title} report", [], lambda: pages, self._view.tell, readable=True))

    def paper_kit(self) -> None:
        from recordsheet.ui.paper.print_dialog import print_kit

        print_kit(self._window, self._opened.game, self._opened.battle, self._view.tell)

    def copy_log(self, *, markdown: bool) -> None:
        from recordsheet.engine.report import log_as_text

        QGuiApplication.clipboard().setText(log_as_text(self._opened.history, self._opened.title, markdown=markdown))
        self._view.tell("The log is copied, ready to paste.")

    def manual(self, page: str = "README.md") -> None:
        from recordsheet.ui.widgets.manual import Manual

        present(Manual(self._window, page))

    def table_display(self, screen: QScreen | None) -> None:
        from recordsheet.ui.battle.table_display import TableDisplay

        self.display = self.display or TableDisplay(self._view, self._view.game_screen)
        self.display.setAttribute(
            Qt.WidgetAttribute.WA_ShowWithoutActivating, screen not in (None, self._window.screen())
        )
        self._show_on_display(self.display)
        if screen is None:
            self.display.showNormal()
        else:
            self.display.setGeometry(screen.geometry())
            self.display.showFullScreen()

    def _update_display(self) -> None:
        if self.display is not None and self.display.isVisible():
            self._show_on_display(self.display)

    def _show_on_display(self, display: "TableDisplay") -> None:
        history = self._opened.history
        display.show_battle(history.battle, next((entry.text for _, entry in history.standing_backwards()), ""))
