"""The main window. It puts the parts together, and builds the menus for whichever battle is open."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from recordsheet.files.disk import home
from recordsheet.files.library.library import Library
from recordsheet.sheets.pictures import SUFFIXES
from recordsheet.text.words import shortened
from recordsheet.ui.host import Host
from recordsheet.ui.shell.campaigns import Campaigns
from recordsheet.ui.shell.commands import Command, Commands, Menu
from recordsheet.ui.shell.forces import Forces
from recordsheet.ui.shell.game_files import Choices
from recordsheet.ui.shell.opener import Opener
from recordsheet.ui.shell.phones import Phones
from recordsheet.ui.shell.recent import recent_labels
from recordsheet.ui.shell.saving import Saving
from recordsheet.ui.shell.solo import Solo
from recordsheet.ui.shell.tools import Tools
from recordsheet.ui.shell.workshop import Workshop
from recordsheet.ui.widgets import settings, theme
from recordsheet.ui.widgets.controls import literal, tip
from recordsheet.ui.widgets.keyboard import read_keys_by_place

_ROOMY = QSize(1560, 1000)
_FRAME = QSize(0, 32)
"""Room for the title bar, whose height is not known until the window is shown."""
_ON_THE_BAR = ("undo", "redo", "report", "print")


class Window(QMainWindow):
    def __init__(self, name: str | None = None, rng: Random | None = None) -> None:
        """Raise a refusal if the named file cannot be opened."""
        theme.apply()
        super().__init__()
        self.host = Host(Library(home() / "library"))
        self.setCentralWidget(self.host)
        self.host.replaced.connect(self._follow_new_battle)
        self.host.covered.connect(self._build_menus)
        self.host.covered.connect(self._show_title_and_undo)
        self.saving, self.tools, self.workshop = Saving(self.host), Tools(self.host), Workshop(self.host)
        self.phones = Phones(self.host, self.tools)
        self.solo = Solo(self.host, self.saving, self.tools)
        self.forces = Forces(self.host, self.saving, self.tools)
        self.campaigns = Campaigns(self.host, self.saving, self.forces)
        self.opener = Opener(self.host, self.saving, self.tools, self.workshop, self.forces, self.campaigns, rng)
        self._commands = Commands(
            self.host,
            self.opener,
            self.saving,
            self.tools,
            self.workshop,
            self.forces,
            self.phones,
            self.campaigns,
            self.solo,
        )
        self._actions: list[QAction] = []
        self._by_id: dict[str, QAction] = {}
        self.saving.shown.connect(self._show_title_and_undo)
        self.saving.open_wanted.connect(self.opener.open)
        self.setAcceptDrops(True)
        read_keys_by_place()
        self._restore_geometry()
        self.opener.start(name)

    def _restore_geometry(self) -> None:
        """Go back to where the window was. Where that does not fit today's screen, fill the screen."""
        geometry = settings.recall("geometry")
        # Qt declines a geometry from a screen of a very different size.
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize(_ROOMY)
        room = self.screen().availableSize() - _FRAME
        if self.size().boundedTo(room) != self.size() and not self.isMaximized():
            self.resize(self.size().boundedTo(room))
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _build_menus(self) -> None:
        for action in self._actions:
            action.setShortcuts([])
            action.deleteLater()
        self._actions = []
        for old in self.menuBar().findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
            old.deleteLater()
        self.menuBar().clear()
        menus = {menu: self.menuBar().addMenu(menu.label) for menu in Menu if not menu.parent}
        for item in self._commands.all():
            menu = item if isinstance(item, Menu) else item.menu
            if menu not in menus:
                menus[menu] = menus[Menu[menu.parent]].addMenu(menu.label)
            if isinstance(item, Command):
                self._add(menus[menu], item)
        menus[Menu.RECENT].aboutToShow.connect(partial(self._list_recent, menus[Menu.RECENT]))
        for menu, choices in self._commands.listed_late().items():
            if menu in menus:
                list_them = partial(self.host.telling_refusals(self._list_late), menus[menu], choices, [])
                menus[menu].aboutToShow.connect(list_them)
        for menu, made in menus.items():
            if not menu.parent and made.isEmpty():
                self.menuBar().removeAction(made.menuAction())

    def _follow_new_battle(self) -> None:
        self._build_menus()
        self.host.view.bar.show_commands([self._by_id[key] for key in _ON_THE_BAR])
        self.host.view.campaign_wanted.connect(self._by_id["home"].trigger)
        closing = self.host.view.closing
        closing.report_wanted.connect(self._by_id["report"].trigger)
        closing.carry_on_wanted.connect(self._by_id["carry on"].trigger)
        closing.scenario_wanted.connect(self._by_id["scenario"].trigger)

    def _add(self, menu: QMenu, command: Command) -> None:
        action = QAction(literal(command.text), self)
        self._actions.append(action)
        if command.id:
            self._by_id[command.id] = action
        keys = command.keys
        action.setShortcuts([QKeySequence(keys)] if isinstance(keys, str) else QKeySequence.keyBindings(keys))
        action.setToolTip(tip(command.tip))
        run = self.host.telling_refusals(command.run)
        action.triggered.connect(lambda *_: run())
        if (is_on := command.is_on) is not None:
            action.setCheckable(True)
            menu.aboutToShow.connect(lambda: action.setChecked(is_on()))
        if command.starts_group:
            menu.addSeparator()
        menu.setToolTipsVisible(True)
        menu.addAction(action)

    def _list_late(self, menu: QMenu, choices: Callable[[], Choices], listed: list[QAction]) -> None:
        """List these above the menu's first line, in place of those that were `listed` when it last opened."""
        while listed:
            menu.removeAction(listed[-1])
            listed.pop().deleteLater()
        for label, command in choices():
            listed.append(action := QAction(literal(label), menu))
            action.triggered.connect(lambda *_, command=command: self.host.telling_refusals(command)())
        if not listed and menu.isEmpty():
            listed.append(QAction("None yet", menu, enabled=False))
        if line := next((action for action in menu.actions() if action.isSeparator()), None):
            menu.insertActions(line, listed)
        else:
            menu.addActions(listed)

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        menu.setToolTipsVisible(True)
        paths = settings.recent()
        for path, label in zip(paths, recent_labels(paths), strict=True):
            menu.addAction(literal(label), partial(self.opener.open, path)).setToolTip(tip(path))
        if menu.isEmpty():
            menu.addAction("None yet").setEnabled(False)

    def _show_title_and_undo(self) -> None:
        live, home = self.host.live, self.campaigns.home
        title = home.live.campaign.title if home else live.keeper.title
        self.setWindowTitle(f"{title.replace('[*]', '[*][*]')} – Recordsheet")
        if home is not None:
            for key, step in home.steps().items():
                self._by_id[key].setText(literal(f"{key.title()}: {shortened(step, 60)}" if step else key.title()))
                self._by_id[key].setEnabled(bool(step))
            return
        self._by_id["undo"].setEnabled(live.history.can_undo or bool(live.history.bookmark.solo_notes))
        self._by_id["redo"].setEnabled(live.history.can_redo)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self.host.cover is None:
            self.opener.written.offer_update()  # The player may be back from another editor.
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        names = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        if names and self.campaigns.take_drop([Path(name) for name in names]):
            return
        if any(Path(name).suffix.lower() in SUFFIXES for name in names):
            position = self.host.view.log.entry_under(self.mapToGlobal(event.position().toPoint()))
            self.host.telling_refusals(self.tools.add_photos)([Path(name) for name in names], position)
        else:
            self.host.telling_refusals(self.opener.open)(names[0])

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.campaigns.may_leave(self.close) and self.saving.may_leave(self.close))
        if event.isAccepted():
            settings.remember("geometry", self.saveGeometry())
            self.solo.stop()
            self.phones.stop()
            self.campaigns.stop()
            self.saving.stop()
            self.host.view.dock.hide()
