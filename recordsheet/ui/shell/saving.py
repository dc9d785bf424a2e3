"""Tells the player whether the battle is saved, and keeps him from leaving one that is not."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from recordsheet.files.disk import file_name, stamp
from recordsheet.play.session.change import Change
from recordsheet.play.session.live import LiveBattle
from recordsheet.ui.host import Host
from recordsheet.ui.widgets import settings
from recordsheet.ui.widgets.dialogs import ask_to_save

_CHECK_EVERY_MS = 1_000


class Saving(QObject):
    shown = Signal()
    open_wanted = Signal(str)

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._host = host
        self._trouble = ""
        self._remembered: Path | None = None
        self._abandoned: LiveBattle | None = None
        self._timer = QTimer(self, interval=_CHECK_EVERY_MS)
        self._timer.timeout.connect(lambda: host.live.check_file())
        host.replaced.connect(self._follow_new_battle)

    def save(self) -> None:
        view = self._host.view
        view.live.save()
        if view.trouble.isHidden():
            text = f"Every entry is saved as it happens, in {view.live.keeper.path}."
            view.notice.say(text, {"Save as…": self.ask_to_save})

    def ask_to_save(self) -> None:
        live = self._host.live
        title, path = live.keeper.title, live.keeper.path
        name = f"{title if path is not None and path.stem == title else file_name(title)}.battle"
        save_as = self._host.telling_refusals(live.save_as)
        ask_to_save(self._host, "Save the battle as", "Battles (*.battle)", name, save_as)

    def when_safe(self, leave: Callable[[], object]) -> None:
        if self.may_leave(leave):
            leave()

    def may_leave(self, leave: Callable[[], object]) -> bool:
        """Tell whether this battle is saved. If it is not, leaving is offered as a second, deliberate step."""
        view, live = self._host.view, self._host.live
        view.sheet.settle()
        live.check_file()
        if not live.keeper.trouble or live is self._abandoned:
            self._abandoned = None
            return True

        def abandon() -> None:
            self._abandoned = live
            leave()

        offers = {"Save elsewhere…": self.ask_to_save, "Leave without saving": abandon, "Try again": live.save}
        text = f"This battle's latest entries are not saved, and leaving now would lose them. {live.keeper.trouble}"
        is_covered = self._host.cover is not None
        (self._host.notice if is_covered else view.trouble).say(text, offers, trouble=True, closes=is_covered)
        return False

    def stop(self) -> None:
        self._timer.stop()
        self._host.battles.close()

    def _follow_new_battle(self) -> None:
        self._trouble, self._remembered = "", None
        if self._follow not in self._host.live.listeners:
            self._host.live.listeners.append(self._follow)
        self._timer.start()
        self._show()

    def _follow(self, change: Change) -> None:
        self._show()
        if change.rescue is not None:
            other = change.rescue.other_version
            offers = {"Open the other version": partial(self.open_wanted.emit, str(other))} if other else {}
            self._host.view.trouble.say(change.rescue.text, offers, trouble=True)

    def _show(self) -> None:
        view, keeper = self._host.view, self._host.live.keeper
        view.bar.show_saved(str(keeper.path or ""), keeper.trouble)
        if keeper.trouble and keeper.trouble != self._trouble:
            offers = {"Save elsewhere…": self.ask_to_save, "Try again": view.live.save}
            text = f"Not saved. {keeper.trouble} You can play on meanwhile."
            view.trouble.say(text, offers, trouble=True, closes=False)
        elif self._trouble and not keeper.trouble:
            view.trouble.hide()
        self._trouble = keeper.trouble
        if keeper.path is not None and keeper.path != self._remembered:
            old, self._remembered = self._remembered, keeper.path
            renamed_from = str(old.resolve()) if old and stamp(old) is None else ""
            settings.remember("last", str(keeper.path.resolve()))
            settings.add_recent(str(keeper.path.resolve()), instead_of=renamed_from)
            if (fixture := keeper.history.bookmark.fixture) is not None:
                settings.remember_place(fixture.id, keeper.path)
        self.shown.emit()
