"""Chooses what to print, shows a preview, and sends it to a printer or a PDF."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QLocale
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QDialog, QWidget

from recordsheet.engine.game import Game
from recordsheet.engine.log.history import History
from recordsheet.engine.state.battle import Battle
from recordsheet.files.disk import file_name, replacing
from recordsheet.sheets.games import Layout, pages_of, sheets_for
from recordsheet.sheets.glyphs import glyph_warning, without_glyphs
from recordsheet.sheets.handouts import handout_pages, umpire_pages
from recordsheet.sheets.ink import saving_ink
from recordsheet.sheets.pages import Page
from recordsheet.sheets.paper import write_pdf
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital, counted
from recordsheet.ui.paper.printers import has_printer, printer_for, send
from recordsheet.ui.sheet.sheet_view import SheetView
from recordsheet.ui.widgets import settings, theme
from recordsheet.ui.widgets.controls import Button, Label, Options, Segments, captioned
from recordsheet.ui.widgets.dialogs import ask_to_save, fit_within, present
from recordsheet.ui.widgets.layouts import STRETCH, across, down, holding

_MOST_PREVIEWED = 40
_UMPIRES = -1
"""Stands among the sides' names for the umpire's hand-out."""
Tell = Callable[[str, bool], object]
"""Says how it went, and whether that is trouble."""


class PrintDialog(QDialog):
    """Prints whatever `pages` gives, which may depend on the controls."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        controls: Sequence[QWidget],
        pages: Callable[[], Iterable[Page]],
        tell: Tell,
        *,
        readable: bool = False,
        extras: Sequence[QWidget] = (),
        covered: Callable[[], Iterable[Page] | None] = lambda: None,
    ) -> None:
        """A `readable` preview fills the width, for pages that are meant to be read on the screen too.

        `covered` gives what to preview in place of pages that hold secrets.
        """
        super().__init__(parent)
        self.setWindowTitle(title if readable else "Print")
        self._most_previewed = None if readable else _MOST_PREVIEWED
        self._owner, self._title, self._pages, self._tell = parent, title, pages, tell
        self._covered = covered
        self.paper = Segments("Paper", {"a4": "A4", "letter": "Letter"})
        in_inches = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        self.paper.set_value("letter" if settings.recall("paper", "letter" * in_inches) == "letter" else "a4")
        self.preview, self.count = (
            SheetView("Preview", as_paper=True, whole_page=not readable),
            Label(tone="soft", wrap=True),
        )
        self._glyphs = Label(tone="warning", size=12, wrap=True)
        self._buttons = [Button("Print…", self._ask_printer, look="primary"), Button("Save as PDF…", self._ask_path)]
        choices = [captioned(control) for control in (*controls, self.paper)]
        side = holding(
            down(
                *choices,
                self.count,
                self._glyphs,
                *extras,
                STRETCH,
                *self._buttons,
                Button("Close", self.reject),
                gap=8,
            )
        )
        side.setFixedWidth(theme.px(260))
        self.setLayout(across(side, (self.preview, 1), gap=12, margin=12))
        fit_within(self, parent, 1050 if readable else 860, 760)
        for control in controls:
            (control.chosen if isinstance(control, Segments) else control.activated).connect(self._show)  # type: ignore[attr-defined]
        self._show()

    def _show(self) -> None:
        pages = list(islice(self._pages(), self._most_previewed and self._most_previewed + 1))
        self.preview.show_pages(list(islice(self._covered() or pages, self._most_previewed)))
        many = self._most_previewed is not None and len(pages) > self._most_previewed
        self.count.say(
            f"The preview shows the first {_MOST_PREVIEWED} pages." if many else counted(len(pages), "page"), "soft"
        )
        self._glyphs.say(glyph_warning(without_glyphs(box for page in pages for box in page)))
        for button in self._buttons:
            button.setEnabled(bool(pages))

    def _close_for_another(self) -> tuple[Iterable[Page], str]:
        """Close this dialog and give its pages and paper, since no dialog opens on top of another."""
        settings.remember("paper", self.paper.value())
        self.accept()
        return self._pages(), self.paper.value()

    def _ask_path(self) -> None:
        (pages, paper), title, tell = self._close_for_another(), self._title, self._tell

        def save(path: Path) -> None:
            try:
                with replacing(path) as partial:
                    warning = write_pdf(partial, pages, paper, title)
                tell(f"The PDF is saved as {path}. {warning}".strip(), bool(warning))
            except Refusal as refusal:
                tell(str(refusal), True)

        ask_to_save(self._owner, "Save as PDF", "PDF (*.pdf)", f"{file_name(title)}.pdf", save)

    def _ask_printer(self) -> None:
        if not has_printer():
            self.count.say("No printer is installed. Use Save as PDF, or add one in your system's settings.", "bad")
            self._buttons[1].setFocus()
            return
        (pages, paper), tell = self._close_for_another(), self._tell
        printer = printer_for(paper, self._title)

        def go() -> None:
            try:
                tell(send(printer, pages, paper), False)
            except Refusal as refusal:
                tell(capital(str(refusal)), True)

        dialog = QPrintDialog(printer, self._owner)
        dialog.accepted.connect(go)
        present(dialog)


def _ink_choice() -> Segments[bool]:
    return Segments("Ink", {False: "Full", True: "Save ink"})


def print_sheets(
    parent: QWidget, title: str, history: History, battle: Battle, unit_id: int | None, tell: Tell
) -> None:
    """Open the print dialog for record sheets. `battle` is the history's, with the secrets taken out."""
    game = history.game.key
    choices: dict[object, str] = {None: "All units"} | {side: f"Side: {side}" for side in battle.sides()}
    which = Options("Which", choices | ({unit_id: f"Unit: {battle.unit(unit_id).name}"} if unit_id else {}))
    state = Segments("Condition", {False: "As they stand", True: "Fresh"})
    layouts: dict[Layout | Literal["handouts"], str] = {
        "page": "Page",
        "half": "Half",
        "roster": "Roster",
        "handouts": "Hand-outs",
    }
    layout = Segments("Layout", layouts, columns=2)
    ink = _ink_choice()

    def pages(*, covered: bool = False) -> Iterable[Page]:
        units = [unit for unit in battle.units.values() if which.value() in (None, unit.side, unit.id)]
        chosen = layout.value()
        if chosen == "handouts":
            sides = dict.fromkeys(unit.side for unit in units)
            laid_out = handout_pages(history, history.battle, title, sides, covered=covered)
        else:
            laid_out = pages_of(game, battle, units, fresh=state.value(), layout=chosen)
        return saving_ink(laid_out) if ink.value() else laid_out

    def preview() -> Iterable[Page] | None:
        return pages(covered=True) if layout.value() == "handouts" else None

    present(PrintDialog(parent, title, [which, state, layout, ink], pages, tell, covered=preview))


def print_handouts(parent: QWidget, title: str, history: History, tell: Tell) -> None:
    battle = history.battle
    if not battle.units:
        raise Refusal("there are no sides to print hand-outs for. Add their units first.")
    choices: dict[str | int, str] = {"": "Every side"}
    choices.update((side, f"Side: {side}") for side in battle.sides())
    choices[_UMPIRES] = "The umpire's, with every secret"
    which = Options("Which", choices)
    ink = _ink_choice()

    def pages(*, covered: bool = False) -> Iterable[Page]:
        sides = [side for side in battle.sides() if which.value() in ("", side)]
        laid_out: Iterable[Page] = handout_pages(history, battle, title, sides, covered=covered)
        if which.value() == _UMPIRES:
            laid_out = umpire_pages(history, title, covered=covered)
        return saving_ink(laid_out) if ink.value() else laid_out

    present(PrintDialog(parent, title, [which, ink], pages, tell, covered=lambda: pages(covered=True)))


def print_kit(parent: QWidget, game: Game, battle: Battle, tell: Tell) -> None:
    kit = sheets_for(game.key).kit
    which = Options("Which", {None: "The whole kit"} | {name: name for name in kit})
    ink = _ink_choice()

    def pages() -> Iterable[Page]:
        laid_out = [page for name, part in kit.items() if which.value() in (None, name) for page in part(battle)]
        return saving_ink(laid_out) if ink.value() else laid_out

    present(PrintDialog(parent, f"{game.title} paper kit", [which, ink], pages, tell))
