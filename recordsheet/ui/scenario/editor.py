"""The dialog in which the open battle's scenario is written. Two opponents can take turns at it."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from recordsheet.play.preparing.scenario_draft import GAME, REFEREE, RESERVES, STORY, Fault, ScenarioDraft
from recordsheet.play.session.live import LiveBattle
from recordsheet.sheets.pictures import FILE_KINDS, prepared
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import Name
from recordsheet.text.reading import read
from recordsheet.text.words import capital, shortened
from recordsheet.ui.scenario import pages, umpire_pages
from recordsheet.ui.widgets.banner import Banner
from recordsheet.ui.widgets.controls import Button, Label, Segments, TextField, captioned
from recordsheet.ui.widgets.dialogs import ask_to_open, fit_within, present, present_after_the_others
from recordsheet.ui.widgets.layouts import STRETCH, across, down, holding, scrolling, tab_within

Output = Callable[[str, Banner], object]
"""It is given the scenario's title, and a strip on which to say how it went."""


class ScenarioEditor(QDialog):
    def __init__(
        self, parent: QWidget, live: LiveBattle, unseen: Collection[int], outputs: Mapping[str, Output]
    ) -> None:
        """Each of the `outputs` is a button, which applies the scenario and leaves the editor open."""
        super().__init__(parent)
        self.setWindowTitle("Scenario")
        self._owner, self.draft = parent, ScenarioDraft(live, unseen)
        self._is_uncovered = False
        self._tabs = Segments("Page", {page: shortened(page.title) for page in self.draft.pages()}, "tab", columns=7)
        self._tabs.chosen.connect(self._turn_to_page)
        self._area = scrolling(holding(down()))
        self.message, self.notice = Label(tone="bad", wrap=True), Banner("Notice")
        self._title = TextField("Title")
        self._title.setText(live.keeper.title)
        buttons = across(
            *(Button(text, partial(self._apply_and, output)) for text, output in outputs.items()),
            STRETCH,
            Button("Apply", self._apply_and_close, look="primary"),
            Button("Cancel", self.reject),
        )
        foot = across((captioned(self._title), 1), (down(STRETCH, buttons), 2))
        self.setLayout(down(self._tabs, (self._area, 1), self.message, self.notice, foot, margin=12))
        fit_within(self, parent, 1000, 640)
        self._turn_to_page()

    def _turn_to_page(self, *, uncovered: bool = False) -> None:
        """Build the chosen page. Other pages have no widgets, so a screen reader cannot find their secrets."""
        self._is_uncovered = uncovered
        self.message.say("")
        if (old := self._area.takeWidget()) is not None:
            old.deleteLater()  # One of its buttons may be what asked for this.
        self._area.setWidget(holding(down(self._page(), margin=6)))
        self._tabs.caret_holder().setFocus()

    def _page(self) -> QLayout:
        page = self._tabs.value()
        if page == GAME:
            return pages.game_page(self.draft, self._ask_for_picture, self._drop_picture)
        if page == RESERVES:
            return pages.reserves_page(self.draft)
        if page == STORY:
            return umpire_pages.story_page(self.draft)
        if self._is_uncovered and page == REFEREE:
            return umpire_pages.referee_page(self.draft, self._turn_to_page)
        if self._is_uncovered:
            return pages.secret_page(self.draft, page, self._turn_to_page)
        return pages.covered_page(page, partial(self._turn_to_page, uncovered=True))

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return tab_within(self, forwards=forwards) or super().focusNextPrevChild(forwards)

    def _ask_for_picture(self) -> None:
        self.hide()  # No dialog opens on top of another.
        chooser = ask_to_open(self._owner, "Set-up picture", f"Pictures ({FILE_KINDS})", self._take_picture)
        chooser.finished.connect(lambda _: present(self))

    def _take_picture(self, path: Path) -> None:
        try:
            self.draft.set_picture(prepared(path))
        except Refusal as refusal:
            self.message.say(str(refusal))
            return
        self._turn_to_page()

    def _drop_picture(self) -> None:
        self.draft.set_picture(None)
        self._turn_to_page()

    def _apply(self) -> bool:
        try:
            with at("Title"):
                title = read(Name, self._title.text())
            self.draft.apply()
        except Fault as fault:
            self._point_to(fault)
            return False
        except Refusal as refusal:
            self.message.say(capital(str(refusal)))
            return False
        self.draft.live.retitle(title)
        return True

    def _point_to(self, fault: Fault) -> None:
        is_in_view = self._is_uncovered and self._tabs.value() == fault.page
        if not is_in_view:
            self._tabs.set_value(fault.page)
            self._turn_to_page()
        if is_in_view or fault.page in (GAME, STORY, RESERVES):
            self.message.say(str(fault))
        else:
            self.message.say("Something on this page needs mending. Uncover it, and try again to see what.")

    def _apply_and_close(self) -> None:
        if self._apply():
            self.accept()

    def _apply_and(self, output: Output) -> None:
        self.notice.hide()
        if not self._apply():
            return
        self._turn_to_page()  # Somebody else may be looking by the time that the printing is done.
        self.hide()
        try:
            output(self.draft.live.keeper.title, self.notice)
        except Refusal as refusal:
            self.notice.refuse(capital(str(refusal)))
        finally:
            present_after_the_others(self, self._owner.window())

    def _must_stay_open(self) -> bool:
        """Tell whether closing must wait, so that a stray Esc does not throw away a briefing."""
        if has_changes := self.isVisible() and self.draft.has_changes():
            self.message.say("There are changes here. Apply keeps them, and Cancel throws them away.")
        return has_changes

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (event.matches(QKeySequence.StandardKey.Cancel) and self._must_stay_open()):
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous() and self._must_stay_open():
            event.ignore()
        else:
            super().closeEvent(event)
