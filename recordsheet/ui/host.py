"""The middle of the window, which holds whichever battle is open and tells the player of any trouble."""

import sys
import traceback
from collections.abc import Callable
from functools import partial
from typing import ParamSpec

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from recordsheet import __version__
from recordsheet.files.library.library import Library
from recordsheet.files.scripts.script import Script
from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.open_battles import OpenBattles
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital
from recordsheet.ui.battle.battle_view import BattleView
from recordsheet.ui.widgets.banner import Banner
from recordsheet.ui.widgets.layouts import down

P = ParamSpec("P")


class Cover(QWidget):
    """A screen that takes the battle's place for a while, as a campaign's home does."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.trouble, self.notice = Banner("Saving"), Banner("Notice")

    def leave(self) -> None:
        raise NotImplementedError


class Host(QWidget):
    replaced = Signal()
    covered = Signal()
    view: BattleView

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.library = library
        self.battles = OpenBattles()
        self.cover: Cover | None = None
        self._layout = down()
        self.setLayout(self._layout)

    @property
    def is_empty(self) -> bool:
        return self.battles.shown is None

    @property
    def live(self) -> LiveBattle:
        return self.view.live

    def show_battle(self, live: LiveBattle, script: Script | None = None) -> None:
        """Show a battle or a force in place of the present one."""
        view = BattleView(live, self.library, script, self)
        self.uncover()
        if not self.is_empty:
            self.view.leave()
            self.view.hide()
            self.view.deleteLater()
        self.battles.show(live)
        self.view = view
        self._layout.addWidget(view)
        self.replaced.emit()
        view.side.take_caret()

    def show_cover(self, cover: Cover) -> None:
        """The battle stays open behind it, and `show_battle` brings that back."""
        self.cover = cover
        self.view.dock.hide()  # It may be floating.
        self.view.hide()
        self._layout.addWidget(cover)
        cover.show()
        self.covered.emit()

    def uncover(self) -> None:
        if (cover := self.cover) is not None:
            self.cover = None
            cover.leave()
            cover.hide()
            cover.deleteLater()

    @property
    def notice(self) -> Banner:
        """Give the strip for notices on whichever screen is showing."""
        return (self.cover or self.view).notice

    def tell(self, message: str, trouble: bool = False) -> None:
        self.notice.say(message, trouble=trouble)

    def telling_refusals(self, command: Callable[P, object]) -> Callable[P, None]:
        def run(*arguments: P.args, **named: P.kwargs) -> None:
            try:
                self.notice.drop_refusal()
                self.view.sheet.settle()
                command(*arguments, **named)
            except Refusal as refusal:
                self.notice.refuse(capital(str(refusal)))

        return run

    def report_error(self, error: BaseException, text: str = "") -> None:
        """Show an unexpected error, and offer to copy its traceback."""
        details = f"Recordsheet {__version__} on {sys.platform}\n{''.join(traceback.format_exception(error))}"
        if sys.stderr is not None:
            print(details, file=sys.stderr)
        usual = f"Something went wrong in Recordsheet ({type(error).__name__}). Your battle is as it was last saved."
        offers = {"Copy the details": partial(QGuiApplication.clipboard().setText, details)}
        self.notice.say(text or usual, offers, trouble=True)
