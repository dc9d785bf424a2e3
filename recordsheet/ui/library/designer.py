"""The designer: the sheet itself, blank or copied from a design, with a live list of what is missing or odd."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent, QShortcut
from PySide6.QtWidgets import QDialog, QWidget

from recordsheet.engine.actions.edits import AddUnits, RemoveUnit
from recordsheet.engine.log.history import History
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.files.battle.keeper import DRAFTS
from recordsheet.files.earlier import EARLIER
from recordsheet.files.games import NO_SIDE, Design, files_for
from recordsheet.files.library.library import Library
from recordsheet.play.games import play_for
from recordsheet.play.session.live import LiveBattle
from recordsheet.sheets.boxes import Box
from recordsheet.sheets.games import sheets_for
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital, fold
from recordsheet.ui.library.price_panel import PricePanel
from recordsheet.ui.sheet.sheet_editor import SheetEditor
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.banner import Banner, Offers
from recordsheet.ui.widgets.controls import Button, Label
from recordsheet.ui.widgets.dialogs import fit_within, present
from recordsheet.ui.widgets.layouts import STRETCH, across, down, holding, scrolling
from recordsheet.ui.widgets.manual import show_manual


class DesignSheet(SheetEditor):
    """A sheet on which only the design's figures can be edited, and a drag letters a run of cells."""

    _dragged_from: Box | None = None

    def units_shown(self, battle: Battle, unit_id: int) -> Sequence[Unit]:
        return list(battle.units.values())

    def lay_out(self, battle: Battle, units: Sequence[Unit]) -> list[list[Box]]:
        return list(sheets_for(self.game.key).design_pages(battle, units))

    def mouse(self, event: QMouseEvent) -> bool:
        box = self.canvas.box_at(event.position())
        cell, start = box if box is not None and box.cell else None, self._dragged_from
        if event.type() == QEvent.Type.MouseButtonPress and cell and event.button() == Qt.MouseButton.LeftButton:
            self.settle()
            self._dragged_from = self.canvas.box_at(event.position())
            return True
        if start is None:
            return super().mouse(event)
        first, last = sorted(end.cell for end in (start, cell or start))
        is_over = event.type() == QEvent.Type.MouseButtonRelease
        self.canvas.shades = {b.field: 1 for b in self.live if not is_over and first <= b.cell <= last}
        self.canvas.update()
        if is_over:
            self._dragged_from = None
            self.begin(start, None if first == last else f"{first}-{last} {start.text}")
            if first != last and start.text:
                self.settle()
        return True


def draft_of(library: Library, game: str, design: Design | None = None) -> LiveBattle:
    files = files_for(game)
    start = files.alone(design or files.read_design({"name": "New design"}, library))
    return LiveBattle.new(History(files.game, start), "design", folder=DRAFTS)


def open_designer(
    parent: QWidget, library: Library, draft: LiveBattle, path: Path | None, then: Callable[[str], object]
) -> None:
    designer = Designer(parent, library, draft, path)
    designer.finished.connect(lambda _: then(designer.saved_name))
    present(designer)


class Designer(QDialog):
    def __init__(self, parent: QWidget, library: Library, draft: LiveBattle, path: Path | None = None) -> None:
        """`path` is the design's file, if it has one. One outside the library is left as it is, and copied in."""
        super().__init__(parent)
        self.setWindowTitle("Designer")
        self._library, self._files, self._source = library, files_for(draft.game.key), path
        self._path = path if path and library.folder and path.parent.resolve() == library.folder.resolve() else None
        self._group = play_for(draft.game.key).group
        self._live = draft
        self.saved_name = ""
        self._saved = draft.history.start
        self.sheet, self.banner = DesignSheet(self._live, library), Banner("Designer's notice")
        self.oddities, self.prices = Label(wrap=True), PricePanel(self._files, library, self.design.name)
        self._undo, self._redo = Button("Undo", self._live.undo), Button("Redo", self._live.redo)
        self._lay_out()
        fit_within(self, parent, 1150, 980)
        keys = QKeySequence.StandardKey
        for key, run in ((keys.Undo, self._undo.click), (keys.Redo, self._redo.click), (keys.Save, self.save)):
            QShortcut(key, self, run)
        QShortcut(QKeySequence("F1"), self, lambda: show_manual(self, "units.md"))
        draft.listeners.append(lambda _: self._show())
        self.sheet.refused.connect(lambda message: self.banner.say(capital(message), trouble=True))
        self.sheet.escaped.connect(self.reject)
        self.finished.connect(lambda _: draft.keeper.discard())
        self._show()
        self.sheet.canvas.setFocus()
        self.sheet.go_to(next(box for box in self.sheet.live if box.tab_stop))

    def _lay_out(self) -> None:
        hint = "Type, and Tab on. Several figures with spaces between them fill a row, and a block can be pasted."
        members = [Button("Add a card", self._add), Button("Remove card", self._remove)] if self._group else []
        side = down(
            across(self._undo, self._redo),
            across(*members),
            (
                scrolling(
                    holding(down(self.prices, Label("Missing or odd", bold=True, size=15), self.oddities, STRETCH))
                ),
                1,
            ),
            Label(hint, tone="soft", size=12, wrap=True),
            across(Button("Save to library", self.save, look="primary"), Button("Close", self.reject)),
            margin=10,
        )
        panel = holding(side)
        panel.setFixedWidth(theme.px(290))
        self.setLayout(across((down(self.banner, (self.sheet, 1), gap=0), 1), panel, gap=0))

    @property
    def design(self) -> Design:
        return self._files.design_of(list(self._live.battle.units.values()))

    def _show(self) -> None:
        battle = self._live.battle
        self.banner.hide()
        self.sheet.show_unit(battle, next(iter(battle.units)))
        found = [line for unit in battle.units.values() for line in self._files.game.oddities(unit)]
        self.oddities.say("\n\n".join(found[:60]) or "Nothing. It is ready to play.", "" if found else "good")
        self.prices.show_design(list(battle.units.values()))
        self._undo.setEnabled(self._live.history.can_undo)
        self._redo.setEnabled(self._live.history.can_redo)

    def _add(self) -> None:
        battle = self._live.battle
        blank = self._files.read_design({"name": "New element"}, self._library)
        (unit,) = self._files.units_of(blank, battle.next_id(), NO_SIDE)
        self.sheet.play(AddUnits(units=battle.joining([unit])))

    def _remove(self) -> None:
        units, ring = self._live.battle.units, self.sheet.canvas.ring
        if len(units) > 1:
            self.sheet.play(RemoveUnit(unit=ring.unit if ring else max(units)))

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        """Save to the library, first asking about any design that it would overwrite."""
        self.sheet.settle()
        name = self.design.name
        namesake = self._library.own_path(self._files.game.key, name)
        was = next((x.name for x in self._library.own_listings() if x.path == self._path and not x.error), name)
        if namesake not in (None, self._path):
            offers: Offers = {"Replace it": partial(self._write, namesake, then)}
            self.banner.say(f"Your library already has a {name}. Replace it, or rename this one.", offers, trouble=True)
        elif namesake is None and self._hides_a_built_in(name):
            offers = {"Use mine in its place": partial(self._write, None, then)}
            self.banner.say(f"{name} is one of our designs. Rename this one to keep both.", offers, trouble=True)
        elif fold(was) != fold(name):
            offers = {
                "Keep both": partial(self._write, None, then),
                "Rename it": partial(self._write, self._path, then),
            }
            self.banner.say(f"This was {was}. Keep {was} and add {name}, or rename it?", offers)
            self.banner.focus_first()
        else:
            self._write(self._path, then)

    def _hides_a_built_in(self, name: str) -> bool:
        """Tell whether another design has been given the name of a built-in one, and so would hide it."""
        began_as = self._files.design_of(list(self._live.history.start.units.values())).name
        ours = {fold(listing.name) for listing in self._library.built_in(self._files.game.key)}
        return fold(name) in ours and fold(name) != fold(began_as)

    def _write(self, path: Path | None, then: Callable[[], object]) -> None:
        design = self.design
        try:
            self._path = self._library.save(self._files.game.key, design, path, like=self._source)
        except Refusal as refusal:
            self.banner.say(str(refusal), trouble=True)
            return
        self._saved, self.saved_name = self._live.battle, design.name
        self._live.keeper.discard()
        kept = f' Each version before it is in the folder "{EARLIER}" there.' if path else ""
        self.banner.say(f"Saved as {self._path}.{kept}")
        then()

    def reject(self) -> None:
        self.sheet.settle()
        if self._live.battle == self._saved:
            super().reject()
        else:
            offers: Offers = {"Save and close": partial(self.save, self.accept), "Discard the changes": self.accept}
            self.banner.say("This design has changes that are not saved.", offers, trouble=True)
