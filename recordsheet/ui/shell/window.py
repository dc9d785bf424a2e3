"""The main window: its menus, and whichever battle is open."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random, SystemRandom
from typing import Any

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from recordsheet import __version__
from recordsheet.files.battle.keeper import Rescue
from recordsheet.files.disk import home
from recordsheet.files.library.library import Library
from recordsheet.files.scripts.script import Script
from recordsheet.text.errors import Refusal
from recordsheet.ui.battle.battle_view import BattleView
from recordsheet.ui.open_battle import OpenBattle
from recordsheet.ui.shell.commands import MENUS, Command, commands
from recordsheet.ui.shell.opener import Opener
from recordsheet.ui.shell.tools import Tools
from recordsheet.ui.shell.workshop import Workshop
from recordsheet.ui.widgets import settings, theme
from recordsheet.ui.widgets.controls import literal, tip

_ROOMY = QSize(1560, 1000)
_CHECK_EVERY_MS = 1_000
_ON_THE_BAR = ("Undo", "Redo", "Report…", "Print…")


class Window(QMainWindow):
    view: BattleView
    tools: Tools

    def __init__(self, name: str | None = None, rng: Random | None = None) -> None:
        """Raises a refusal if the named file cannot be opened."""
        theme.apply(styled=False)
        super().__init__()
        self.rng = rng or SystemRandom()
        self.library = Library(home() / "library")
        self.opener = Opener(self)
        self.workshop = Workshop(self)
        self._actions: dict[str, QAction] = {}
        self._shown_trouble = ""
        self._recorded_path: Path | None = None
        self.setAcceptDrops(True)
        self.resize(self.screen().availableSize().boundedTo(_ROOMY))
        if isinstance(geometry := settings.recall("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        elif self.size() != _ROOMY:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.opener.start(name)
        self._watch = QTimer(self, interval=_CHECK_EVERY_MS)
        self._watch.timeout.connect(lambda: self.view.opened.check_file())
        self._watch.start()
        theme.apply()

    def is_showing(self, path: Path) -> bool:
        shown = self.view.opened.path if self.centralWidget() else None
        return shown is not None and shown.resolve() == path.resolve()

    def show_battle(self, opened: OpenBattle, script: Script | None = None) -> None:
        if self.centralWidget() is not None:
            old = self.view.opened
            old.changed.disconnect()
            old.saved.disconnect()
            old.rescued.disconnect()
            if old is not opened:
                old.close()
            self.view.hide()
        for action in self._actions.values():
            action.setShortcuts([])
            action.deleteLater()
        self._actions = {text: QAction(text, self) for text in _ON_THE_BAR}
        self.view = BattleView(opened, self.library, self.rng, list(self._actions.values()), script)
        self.tools = Tools(self)
        self.setCentralWidget(self.view)
        self._build_menus()
        opened.saved.connect(self._show_saved)
        opened.rescued.connect(self._show_rescue)
        self._shown_trouble = ""
        self._show_saved()
        self.view.side.current.take_focus()

    def guarded(self, run: Callable[..., object]) -> Callable[..., None]:
        """Shows a refusal above the sheet."""

        def guarded_run(*arguments: Any) -> None:
            try:
                self.view.sheet.settle()
                run(*arguments)
            except Refusal as refusal:
                self.view.refuse(str(refusal))

        return guarded_run

    def report_error(self, _: object, error: BaseException, __: object) -> None:
        """Stands as `sys.excepthook`. A change is recorded whole or not at all, so the battle is sound."""
        import traceback

        details = f"Recordsheet {__version__} on {sys.platform}\n{''.join(traceback.format_exception(error))}"
        if sys.stderr is not None:
            print(details, file=sys.stderr)
        text = f"Something went wrong in Recordsheet ({type(error).__name__}). Your battle is as it was last saved."
        offers = {"Copy the details": partial(QGuiApplication.clipboard().setText, details)}
        self.view.notice.say(text, offers, trouble=True)

    def restyle(self, setting: str, value: object) -> None:
        settings.remember(setting, value)
        theme.apply()
        if setting != "scheme":
            self.show_battle(self.view.opened, self.view.script)

    def _build_menus(self) -> None:
        for old in self.menuBar().findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
            old.deleteLater()
        self.menuBar().clear()
        menus = {name: self.menuBar().addMenu(f"&{name}") for name in MENUS}
        for command in commands(self):
            if command.menu not in menus:
                parent, name = command.menu.split("/")
                menus[command.menu] = menus[parent].addMenu(name)
            self._add(menus[command.menu], command)
            if command.text == "Open…":
                recent = menus["File"].addMenu("Recent")
                recent.aboutToShow.connect(partial(self._list_recent, recent))

    def _add(self, menu: QMenu, command: Command) -> None:
        key = command.text if command.text in _ON_THE_BAR else f"{command.menu}/{command.text}"
        action = self._actions[key] = self._actions.get(key) or QAction(literal(command.text), self)
        action.setIconText(command.text.removesuffix("…"))
        keys = command.keys
        action.setShortcuts([QKeySequence(keys)] if isinstance(keys, str) else QKeySequence.keyBindings(keys))
        action.setToolTip(tip(command.tip))
        run = self.guarded(command.run)
        action.triggered.connect(lambda *_: run())
        if (is_on := command.is_on) is not None:
            action.setCheckable(True)
            menu.aboutToShow.connect(lambda: action.setChecked(is_on()))
        if command.starts_group:
            menu.addSeparator()
        menu.setToolTipsVisible(True)
        menu.addAction(action)

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in settings.recent():
            menu.addAction(literal(Path(path).name), partial(self.opener.open, path))
        if menu.isEmpty():
            menu.addAction("None yet").setEnabled(False)

    def _show_saved(self) -> None:
        view, opened = self.view, self.view.opened
        self.setWindowTitle(f"{opened.title.replace('[*]', '[*][*]')} – Recordsheet")
        self._actions["Undo"].setEnabled(opened.history.can_undo)
        self._actions["Redo"].setEnabled(opened.history.can_redo)
        view.bar.show_saved(str(opened.path or ""), opened.trouble)
        if opened.trouble and opened.trouble != self._shown_trouble:
            offers = {"Save elsewhere…": self.opener.ask_to_save, "Try again": opened.save}
            view.trouble.say(
                f"Not saved. {opened.trouble} You can play on meanwhile.", offers, trouble=True, closes=False
            )
        elif self._shown_trouble and not opened.trouble:
            view.trouble.hide()
        self._shown_trouble = opened.trouble
        if opened.path is not None and opened.path != self._recorded_path:
            self._recorded_path = opened.path
            settings.remember("last", str(opened.path.resolve()))
            settings.add_recent(str(opened.path.resolve()))
        elif opened.path is None:
            self._recorded_path = None

    def _show_rescue(self, rescue: Rescue) -> None:
        other = rescue.other_version
        offers = {"Open the other version": partial(self.opener.open, str(other))} if other else {}
        self.view.trouble.say(rescue.text, offers, trouble=True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.guarded(self.opener.open)(next(url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.opener.may_leave(self.close))
        if event.isAccepted():
            settings.remember("geometry", self.saveGeometry())
            self._watch.stop()
            self.view.opened.close()
