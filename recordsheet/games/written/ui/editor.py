"""The editor: a game file's text, beside its sheet, its mistakes and a trial."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QListWidget, QSplitter, QWidget

from recordsheet.files.earlier import kept_notice
from recordsheet.games.written import sheets
from recordsheet.games.written.files import shelf
from recordsheet.games.written.files.drafts import GameDraft, Typed
from recordsheet.games.written.play.trial import Version, read_version
from recordsheet.games.written.rules.language.mistakes import Mistake
from recordsheet.games.written.ui.code import Code
from recordsheet.games.written.ui.trial_panel import TrialPanel
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital, counted
from recordsheet.ui.sheet.sheet_view import SheetView
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.background import Background
from recordsheet.ui.widgets.banner import Banner, Offers
from recordsheet.ui.widgets.controls import Button, Label
from recordsheet.ui.widgets.dialogs import fit_within
from recordsheet.ui.widgets.layouts import STRETCH, across, down, holding
from recordsheet.ui.widgets.manual import show_manual

_LULL_MS = 250
"""The trial and the examples wait for a pause in the typing, so that they do not slow the mistakes down."""


class GameEditor(QDialog):
    saved = Signal(object)
    _draft_failed = Signal(str)

    def __init__(self, parent: QWidget, typed: Typed, draft: GameDraft | None = None) -> None:
        """With a draft, the text is one that was never saved."""
        super().__init__(parent)
        self.setWindowTitle("Game editor")
        self._path = Path(typed.source) if typed.source else None
        self._draft = draft or GameDraft()
        self.code, self.banner, self.trial = Code(typed.text), Banner("Editor's notice"), TrialPanel()
        self._text = self.code.text()
        self._saved_text = None if draft else self._text
        self._version: Version | None = None
        self._mistakes: list[Mistake] = []
        self.sheet, self.mistakes = SheetView("The sheet as it prints", as_paper=True), QListWidget()
        self._verdict, self._place = Label(bold=True), Label("Line 1", tone="soft", size=12)
        self.reading = Background(self, self._show_version, self._refused, urgent=True)
        self._examples = Background(self, self._show_mistakes, self._refused)
        self.lull = QTimer(self, singleShot=True, interval=_LULL_MS)
        self._lay_out()
        fit_within(self, parent, 1500, 980)
        self._connect()
        self.reading.ask(partial(read_version, self._text))
        self.code.setFocus()

    def _lay_out(self) -> None:
        self.mistakes.setAccessibleName("Mistakes")
        self.mistakes.setWordWrap(True)
        self.mistakes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.mistakes.setFixedHeight(theme.px(120))
        buttons = across(
            Button("Save to library", self.save, look="primary"),
            Button("Close", self.reject),
            STRETCH,
            Button("Reference", self._help, look="link"),
        )
        left = down((self.code, 1), across(self._verdict, STRETCH, self._place), self.mistakes, buttons, margin=8)
        right, whole = QSplitter(Qt.Orientation.Vertical), QSplitter()
        for splitter, parts in ((right, (self.sheet, self.trial)), (whole, (holding(left), right))):
            for part in parts:
                splitter.addWidget(part)
            splitter.setChildrenCollapsible(False)
            splitter.setSizes([10_000, 10_000])
        self.setLayout(down(self.banner, (whole, 1), gap=0))

    def _connect(self) -> None:
        QShortcut(QKeySequence.StandardKey.Save, self, self.save)
        QShortcut(QKeySequence("F1"), self, self._help)
        QShortcut(QKeySequence("F6"), self, lambda: (self.mistakes if self.code.hasFocus() else self.code).setFocus())
        self.code.textChanged.connect(self._edited)
        self.code.cursorPositionChanged.connect(
            lambda: self._place.setText(f"Line {self.code.textCursor().blockNumber() + 1}")
        )
        for signal in (self.mistakes.clicked, self.mistakes.activated):
            signal.connect(lambda index: self.code.go_to(self._mistakes[index.row()]))
        self.lull.timeout.connect(self._play)
        self.trial.chosen.connect(self._retry)
        self.trial.kept.connect(self.code.add_at_end)
        self._draft_failed.connect(self._warn_of_draft)
        self.finished.connect(lambda _: self._draft.discard())

    def _help(self) -> None:
        show_manual(self, "game-files.md")

    def _edited(self) -> None:
        if (text := self.code.text()) == self._text:
            return
        self._text, self._version = text, None
        self._draft.keep(Typed(text, str(self._path or "")), self._draft_failed.emit)
        self.lull.stop()
        self.trial.stop()
        self._examples.ask(None)
        self.reading.ask(partial(read_version, text))

    def _warn_of_draft(self, reason: str) -> None:
        self.banner.say(f"Your typing is not being kept as you go. {reason}", trouble=True)

    def _show_version(self, version: Version | list[Mistake]) -> None:
        """While there is a mistake, the sheet and the trial stay as they last were."""
        if isinstance(version, list):
            self._show_mistakes(version)
            return
        self._version, self.code.definition = version, version.game.definition
        self._show_mistakes([])
        self._show_sheet(version)
        self.lull.start()

    def _show_sheet(self, version: Version) -> None:
        try:
            battle = self.trial.take(version).battle
            printed = sheets.make(version.game).printed
            assert printed is not None
            pages = printed(battle, list(battle.units.values()), "page")
            self.sheet.show_pages(list(islice(pages, 4)))
        except Refusal as refusal:
            self._refused(str(refusal))

    def _retry(self) -> None:
        if self._version is not None:
            self._show_sheet(self._version)
            self.trial.play()

    def _play(self) -> None:
        if self._version is not None:
            self._examples.ask(self._version.failed_examples)
            self.trial.play()

    def _refused(self, reason: str) -> None:
        self._version = None
        self._show_mistakes([Mistake(1, "", capital(reason))])

    def _show_mistakes(self, mistakes: list[Mistake]) -> None:
        if mistakes or self._mistakes:
            self._mistakes = mistakes
            self.mistakes.clear()
            self.mistakes.addItems([capital(str(mistake)) for mistake in mistakes])
            self.code.underline(mistakes)
        self._verdict.say(
            counted(len(mistakes), "mistake") if mistakes else "No mistakes", "bad" if mistakes else "good"
        )

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        """Save to the library, mistakes and all, first asking about any other game that it would replace."""
        title = shelf.title_in(self._text)
        namesake = shelf.own_namesake(title) if title else None
        if namesake not in (None, self._path):
            offers: Offers = {"Replace it": partial(self._write, namesake, then)}
            self.banner.say(f"Your library already has {title}. Replace it, or rename this one.", offers, trouble=True)
        elif title and self._path and namesake is None:
            was = shelf.title_at(self._path)
            offers = {
                "Keep both": partial(self._write, None, then),
                "Rename it": partial(self._write, self._path, then),
            }
            self.banner.say(f"This was {was}, which is the name that its designs and battles know it by.", offers)
        else:
            self._write(self._path, then)

    def _write(self, replacing: Path | None, then: Callable[[], object]) -> None:
        try:
            self._path, copy = shelf.save_game(self._text, replacing)
        except Refusal as refusal:
            self.banner.say(str(refusal), trouble=True)
            return
        self._saved_text = self._text
        self._draft.discard()
        self.banner.say(f"Saved as {self._path}. {kept_notice(self._path, copy)}".strip())
        self.saved.emit(self._path)
        then()

    def reject(self) -> None:
        if self._text == self._saved_text:
            super().reject()
        else:
            offers: Offers = {"Save and close": partial(self.save, self.accept), "Discard the changes": self.accept}
            self.banner.say("This game has changes that are not saved.", offers, trouble=True)
