"""Drives the real window as a player would, by keys, clicks and visible text, and counts what that costs."""

from random import Random

from PySide6.QtCore import QEvent, QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLabel, QLineEdit, QMenu, QWidget
from reading import worded

from recordsheet.ui.sheet.sheet_editor import SheetEditor
from recordsheet.ui.shell.window import Window

KEYS = {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return}


class Player:
    def __init__(self, qtbot, name):
        self.window = Window(name, Random(7))
        self.window.setWindowState(Qt.WindowState.WindowNoState)
        self.window.resize(1280, 720)
        self.window.show()
        self.window.activateWindow()
        qtbot.waitUntil(self.window.isActiveWindow)
        self.keystrokes = self.clicks = 0

    @classmethod
    def at(cls, window):
        """Sit down at a window that is open already."""
        player = cls.__new__(cls)
        player.window, player.keystrokes, player.clicks = window, 0, 0
        return player

    def leave(self):
        for dialog in self.dialogs():
            dialog.hide()
        if not self.window.close():
            self.settle()
            self.find("Leave without saving").click()
        self.window.deleteLater()
        self.settle(activate=False)

    def close_window(self):
        self.window.close()
        self.settle()

    @property
    def view(self):
        return self.window.host.view

    @property
    def live(self):
        return self.view.live

    @property
    def path(self):
        return self.live.keeper.path

    @property
    def form(self):
        return self.view.desk.form

    @property
    def history(self):
        return self.live.history

    @property
    def battle(self):
        return self.history.battle

    @property
    def panel(self):
        return self.view.side.action

    @property
    def top(self):
        """The dialog that is open, or else the window."""
        return next(iter(self.dialogs()), self.window)

    def dialogs(self):
        return [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]

    def unit(self, name):
        return next(unit for unit in self.battle.units.values() if unit.name == name)

    def settle(self, activate=True):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if activate and not QApplication.activePopupWidget() and not self.top.isActiveWindow():
            self.top.activateWindow()
            QApplication.processEvents()

    def _receiver(self):
        return QApplication.activePopupWidget() or self.top.focusWidget() or self.top

    def type(self, text):
        for character in text:
            self.keystrokes += 1
            if character in KEYS or character.isascii():
                QTest.keyClick(self._receiver(), KEYS.get(character, character))
            else:
                # QTest.sendKeyEvent would garble the character in older versions of PySide6.
                for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
                    event = QKeyEvent(kind, Qt.Key.Key_unknown, Qt.KeyboardModifier.NoModifier, character)
                    QApplication.sendEvent(self._receiver(), event)
            self.settle()

    def press(self, *shortcuts):
        for shortcut in shortcuts:
            self.keystrokes += 1
            keys = QKeySequence(shortcut)[0]
            QTest.keyClick(self._receiver(), keys.key(), keys.keyboardModifiers())
            self.settle()

    def tab_to(self, name):
        for _ in range(60):
            if self.top.focusWidget().accessibleName() == name:
                return
            self.type("\t")
        raise AssertionError(f"Tab never reaches {name}")

    def fill(self, name, text):
        self.tab_to(name)
        self.type(text)

    def find(self, name, kind=QWidget):
        visible = [widget for widget in self.top.findChildren(kind) if widget.isVisible()]
        buttons = [w for w in visible if isinstance(w, QAbstractButton) and w.text().replace("&&", "&") == name]
        found = buttons or [widget for widget in visible if widget.accessibleName() == name]
        assert found, f"nothing is called {name}"
        return found[-1]

    def click(self, target, at=None):
        widget = self.find(target) if isinstance(target, str) else target
        assert widget.isEnabled()
        self.clicks += 1
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=at or widget.rect().center())
        self.settle()

    def choose(self, name, label):
        options = self.find(name)
        assert options.findText(label) >= 0, [options.itemText(row) for row in range(options.count())]
        self.clicks += 2
        options.setCurrentIndex(options.findText(label))
        options.activated.emit(options.currentIndex())
        self.settle()

    def menu(self, *path):
        actions = self.window.menuBar().actions()
        for text in path:
            action = next(action for action in actions if action.text().replace("&", "") == text)
            # In older versions of PySide6, QAction.menu() ties the menu's life to the action's wrapper.
            for menu in self.window.menuBar().findChildren(QMenu):
                if menu.menuAction() is action:
                    menu.aboutToShow.emit()
                    actions = menu.actions()
        self.clicks += len(path)
        action.trigger()
        self.settle()

    def give_file(self, path):
        dialog = self.top
        assert isinstance(dialog, QFileDialog) and len(self.dialogs()) == 1
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.settle()

    def drop(self, *paths, at=None):
        files = QMimeData()
        files.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        action, button = Qt.DropAction.CopyAction, Qt.MouseButton.LeftButton
        self.window.dropEvent(QDropEvent(at or QPoint(5, 5), action, files, button, Qt.KeyboardModifier.NoModifier))
        self.settle()

    def sees(self, text):
        return any(text in label.text() for label in self.top.findChildren(QLabel) if label.isVisible())

    def _card(self, name):
        roster = self.view.roster
        index = roster.index_of(self.unit(name).id)
        roster.scrollTo(index)
        return roster.visualRect(index)

    def show_sheet(self, name):
        """Go to a unit in the roster, as the arrow keys do, which leaves the form as it is."""
        self.view.roster.chosen.emit(self.unit(name).id)
        self.settle()

    def click_unit(self, name):
        self.click(self.view.roster.viewport(), self._card(name).adjusted(30, 15, 0, 0).topLeft())

    def click_facing(self, name, facing):
        """Click one side of a unit's small figure in the roster."""
        roster, card = self.view.roster, self._card(name)
        box = next(box for box in roster.boxes_of(roster.indexAt(card.center()).row(), card) if box.part == facing)
        self.click(roster.viewport(), card.topLeft() + QPoint(round(box.x + box.w / 2), round(box.y + box.h / 2)))

    def click_part(self, name, part):
        """Click a part of a unit in the middle of the window, such as a facing or its place on the board."""
        canvas, unit = self.sheet.canvas, self.unit(name).id
        box = next(box for box in canvas.pages[0] if (box.unit, box.part) == (unit, part))
        self.click(canvas, canvas.rect_of(box).bottomLeft() + QPoint(8, -4))

    def click_entry(self, words):
        log = self.view.log
        if log.isHidden():
            self.click("Whole log")
        index = log.entries.index(next(row for row, entry in enumerate(self.history) if words in worded(entry).text), 1)
        log.scrollTo(index)
        self.settle()
        log.scrollTo(index)
        self.click(log.viewport(), log.visualRect(index).center())

    @property
    def sheet(self):
        return next(sheet for sheet in self.top.findChildren(SheetEditor) if sheet.isVisible())

    def boxes(self, key):
        mine = [box for box in self.sheet.live if box.unit == self.sheet.unit_id]
        return [box for box in mine if key in (box.field, box.toggle and box.toggle[0])]

    def whole_page(self):
        if self.sheet.arrangement != "whole page":
            self.menu("View", "Whole page")

    def click_box(self, key, which=0):
        """A figure that the sheet in play leaves out is found on the whole page."""
        if len(self.boxes(key)) <= which:
            self.whole_page()
        box = self.boxes(key)[which]
        self.sheet.reveal([box])
        self.click(self.sheet.canvas, self.sheet.canvas.rect_of(box).center())

    def edit(self, key, text):
        self.click_box(key)
        self.type(text) if text else self.press("Del")
        self.type("\n")

    def choose_from_popup(self, words):
        menu = QApplication.activePopupWidget()
        action = next(action for action in menu.actions() if words in action.text())
        self.click(menu, menu.actionGeometry(action).center())
