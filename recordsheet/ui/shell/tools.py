"""What the menus do to the open battle. Printing, the report and the manual are heavy, so they load late."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage, QScreen

from recordsheet.engine.actions.edits import AddUnits, RemoveUnit, SetHouseRule
from recordsheet.engine.reports.posting import story_as_text
from recordsheet.engine.state.record import kind_of
from recordsheet.engine.state.viewer import PUBLIC
from recordsheet.files.earlier import EARLIER
from recordsheet.files.games import Design, files_for
from recordsheet.files.library.library import read_listing
from recordsheet.files.library.naming import as_a_variant, namesake
from recordsheet.games import name_of, title_of
from recordsheet.play.desks.redactor import Redactor
from recordsheet.play.preparing.edits import as_joining
from recordsheet.play.preparing.forces import warnings_for
from recordsheet.sheets.games import sheets_for
from recordsheet.sheets.pictures import FILE_KINDS
from recordsheet.text.errors import Refusal
from recordsheet.ui.battle.briefing_dialog import BriefingDialog
from recordsheet.ui.battle.rules_dialog import RulesDialog, RulesPage
from recordsheet.ui.battle.table_display import TableDisplay
from recordsheet.ui.host import Host
from recordsheet.ui.library.add_units import AddUnitsDialog
from recordsheet.ui.paper.photos import PhotosDialog, add_photos
from recordsheet.ui.widgets import settings, theme
from recordsheet.ui.widgets.dialogs import ask_to_open, ask_to_open_several, present


class Tools:
    def __init__(self, host: Host) -> None:
        self._host = host
        self.display: TableDisplay | None = None
        self._code: QImage | None = None
        host.replaced.connect(self._follow_new_battle)

    def roll_all(self) -> None:
        self._host.view.side.roll_all()

    def rename_unit(self) -> None:
        unit, sheet = self._host.view.desk.chosen_unit(), self._host.view.sheet
        self._host.view.open_unit(unit.id)
        sheet.begin(next(box for box in sheet.live if box.key[:2] == (unit.id, "name")))

    def remove_unit(self) -> None:
        desk = self._host.view.desk
        desk.play(RemoveUnit(unit=desk.chosen_unit().id))

    def save_to_library(self, *, whole_page: bool) -> None:
        host, library, game = self._host, self._host.library, self._host.live.game.key
        unit = host.view.desk.chosen_unit()
        seen = host.view.desk.redactor().without_unseen(host.live.battle)
        units = sheets_for(game).page_mates(seen, unit) if whole_page else [unit]
        design = files_for(game).design_of(seen.under_own_names(units))

        def save(kept: Design, besides: str = "") -> None:
            library.keep_parts(files_for(game), units)
            host.tell(f"{kept.name} is in your library, as {library.save(game, kept)}.{besides}")

        def keep_both() -> None:
            save(as_a_variant(library, game, design), f" {design.name} is as it was.")

        other = namesake(library, game, design.name)
        if other is None:
            save(design)
        elif other == design:
            library.keep_parts(files_for(game), units)
            host.tell(f"{design.name} is in your library already, just as it is here.")
        elif library.own_path(game, design.name) is None:
            keep_both()
        else:
            replace = partial(save, design, f' The old one is in the folder "{EARLIER}" there.')
            offers: dict[str, Callable[[], object]] = {"Keep both": keep_both, "Replace it": replace}
            host.view.notice.say(
                f"Your library already has a {design.name}.",
                {text: host.telling_refusals(offer) for text, offer in offers.items()},
            )

    def add_units(self) -> None:
        host, unit = self._host, self._host.view.desk.unit

        def from_file(side: str) -> None:
            ask_to_open(host, "Add a design", "Designs (*.toml)", host.telling_refusals(partial(self._add_file, side)))

        dialog = AddUnitsDialog(
            host, host.live, host.library, unit.side if unit else "", from_file, host.view.desk.redactor().unseen
        )
        dialog.finished.connect(lambda _: self._show_newest())
        present(dialog)

    def _add_file(self, side: str, path: Path) -> None:
        live, found = self._host.live, read_listing(path, self._host.library)
        if name_of(found.game) != name_of(live.game.key):
            raise Refusal(f"{path} is for {title_of(found.game)}, and this battle is {live.game.title}.")
        units = as_joining(
            live.game, live.battle, found.for_version(live.game.key, self._host.library).design, side, {}
        )
        live.play(AddUnits(units=units))
        self._show_newest()
        if notices := [*found.notices, *warnings_for(live.game_play, units)]:
            self._host.tell(" ".join(notices))

    def _show_newest(self) -> None:
        desk = self._host.view.desk
        desk.show_unit(max(desk.redactor().without_unseen(self._host.live.battle).units, default=0))

    def house_rules(self, page: RulesPage = "House rules") -> None:
        view = self._host.view
        before = len(view.live.history)

        def applied() -> None:
            if len(view.live.history) == before + 1 and view.live.history[-1].action["do"] == kind_of(SetHouseRule):
                view.offer_from_the_start("The house rule")

        dialog = RulesDialog(self._host, view.live, page)
        dialog.accepted.connect(applied)
        present(dialog)

    def print_sheets(self) -> None:
        from recordsheet.ui.paper.print_dialog import print_sheets

        live, unit = self._host.live, self._host.view.desk.chosen_unit(may_be_covered=True)
        battle = self._host.view.desk.redactor().battle(live.battle)
        print_sheets(self._host, live.keeper.title, live.history, battle, unit.id, self._host.tell)

    def report(self) -> None:
        from recordsheet.ui.paper.report_dialog import show_report

        host = self._host
        show_report(host, host.live.history, host.live.keeper.title, self._for_passing_round(), host.tell)

    def _for_passing_round(self) -> Redactor:
        """The umpire's view is for his own screen, and puts no secret in a report or a copied log."""
        live, view = self._host.live, self._host.view
        return Redactor(live.game_play, live.battle, PUBLIC) if view.umpire.is_on else view.desk.redactor()

    def briefing(self) -> None:
        present(BriefingDialog(self._host, self._host.live, self._host.view.desk.viewer))

    def switch_secrets(self) -> None:
        keeps = not settings.keeps_secrets()
        settings.remember("secrets", "kept" if keeps else "shown")
        self._host.view.keep_secrets(keeps)
        if self._host.live.battle.solo_sides():
            self._host.tell("Recordsheet's secrets are always covered. Battle ▸ Umpire's view shows them.")
        else:
            self._host.tell("Each side's secrets are covered." if keeps else "Every side's secrets are showing.")

    def photos(self) -> None:
        present(PhotosDialog(self._host, self._host.live, self.ask_for_photos))

    def ask_for_photos(self) -> None:
        ask_to_open_several(self._host, "Add photos", f"Photos ({FILE_KINDS})", self.add_photos)

    def add_photos(self, paths: Sequence[Path], position: int | None = None) -> None:
        """Add photos to the turn of the entry at this position, or else to the turn that is showing."""
        live = self._host.live
        if position is None:
            position = self._host.view.view.position
        moment = live.game.moment(live.battle) if position is None else live.history[position].moment
        text, is_trouble = add_photos(live, paths, moment.number)
        self._host.view.notice.say(text, {"Photos…": self.photos} if live.history.photos() else {}, trouble=is_trouble)

    def paper_kit(self) -> None:
        from recordsheet.ui.paper.print_dialog import print_kit

        battle = self._host.view.desk.redactor().battle(self._host.live.battle)
        print_kit(self._host, self._host.live.game, battle, self._host.tell)

    def copy_log(self, *, markdown: bool) -> None:
        live, redactor = self._host.live, self._for_passing_round()
        story = story_as_text(live.history, live.keeper.title, markdown=markdown, viewer=redactor.viewer)
        QGuiApplication.clipboard().setText(story)
        self._host.tell("The log is copied, ready to paste.")

    def manual(self, page: str = "README.md") -> None:
        from recordsheet.ui.widgets.manual import show_manual

        show_manual(self._host, page)

    def restyle(self, setting: str, value: object) -> None:
        settings.remember(setting, value)
        theme.apply()
        if setting != "scheme":
            self._host.show_battle(self._host.live, self._host.view.script)

    def table_display(self, screen: QScreen | None) -> None:
        self.display = self.display or TableDisplay(self._host)
        is_elsewhere = screen not in (None, self._host.screen())
        self.display.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating, is_elsewhere)
        self._update_display()
        if screen is None:
            self.display.showNormal()
        else:
            self.display.setScreen(screen)
            self.display.setGeometry(screen.geometry())
            self.display.showFullScreen()

    def show_code(self, code: QImage | None) -> None:
        """Put the spectators' code on the table display, or with None take it away."""
        self._code = code
        self._update_display()

    def _follow_new_battle(self) -> None:
        self._host.view.drawn.connect(self._update_display)
        self._host.view.briefing_wanted.connect(self.briefing)
        self._update_display()

    def _update_display(self) -> None:
        view = self._host.view.view
        # The table goes on seeing the game as it stands while the referee looks back.
        if self.display is not None and (self.display.view is None or not view.in_the_past):
            shown, figure = self._host.view, self._host.view.figure
            if shown.keeps_secrets or shown.umpire.is_on or shown.live.battle.solo_sides():
                view, redactor = shown.desk.view(PUBLIC), Redactor(shown.live.game_play, shown.live.battle, PUBLIC)
                figure = partial(figure, battle=redactor.battle(shown.desk.panel.battle))
            self.display.show_view(view, figure)
        if self.display is not None:
            self.display.show_code(self._code)
