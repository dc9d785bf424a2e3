"""What the monkey does next. Keys and clicks go to Qt's windows, which route them as they would a player's."""

from collections import Counter, deque
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMainWindow,
    QMenu,
    QMenuBar,
    QWidget,
)

KEYS = (
    *["Tab", "Return", "Down", "Up"] * 4,
    *["Shift+Tab", "Left", "Right", "Space", "Esc", "Backspace"] * 2,
    *("Del", "Home", "End", "PgUp", "PgDown", "F2", "Shift+Down", "Ctrl+A", "Ctrl+C", "Ctrl+V", "Ctrl+X"),
)
WORDS = (
    *"0 1 2 3 4 5 6 7 8 9 10 12 14 20 22 55 100 -1 1.5 =7 99999 2d6 1/2 m p a b r x - . ? <b> & é 戦".split(),  # noqa: SIM905
    *("3 4", "11 12", "1 2 3", " "),
)
SIZES = ((1280, 720), (1024, 600), (800, 800), (500, 400))
STAY = 25
"""A dialog is closed after about this many moves."""
NO_MODIFIER = Qt.KeyboardModifier.NoModifier


def press(window, keys):
    combination = QKeySequence(keys)[0]
    QTest.keyClick(window.windowHandle(), combination.key(), combination.keyboardModifiers())


def type_character(window, character):
    key = Qt.Key(ord(character.upper())) if character.isascii() else Qt.Key.Key_unknown
    QTest.sendKeyEvent(QTest.KeyAction.Click, window.windowHandle(), key, character, NO_MODIFIER)


def actions_of(window):
    """Lists the commands that are on a menu or a widget, and so within a player's reach."""
    titles = {menu.title() for menu in window.findChildren(QMenu)}
    offered = (action for action in window.findChildren(QAction) if action.isEnabled() and action.associatedObjects())
    return [action for action in offered if action.text() and action.text() not in titles]


def name_of(widget):
    text = widget.text() if isinstance(widget, QAbstractButton) else ""
    return text or widget.accessibleName() or type(widget).__name__


def place_of(window):
    kind = type(window).__name__
    return f"{kind}: {window.windowTitle()}" if isinstance(window, QFileDialog) else kind


class Moves:
    """It roams the menus at first. Then it settles to one battle, so that there is a long one to reopen."""

    def __init__(self, rng, folder, events):
        self.rng, self.folder = rng, folder
        self.roaming = events // 2
        self.settled = False
        self.typing = deque()
        self.tried = Counter()

    def next_event(self, main):
        """Gives where the event goes, the event in words, and a function that sends it."""
        # It is held until the event is sent, since PySide disowns a window's handle along with its wrapper.
        window = self.window = self.front_window(main)
        self.roaming -= 1
        if isinstance(window, QFileDialog):
            move = self.answer_file_dialog
        elif isinstance(window, QPrintDialog):
            move = self.answer_print_dialog
        elif not self.settled and self.roaming < 0 and window is main:
            move = self.settle
        elif self.typing:
            move = self.go_on_typing
        else:
            move = self.choose_move(window)
        return place_of(window), *move(window)

    def front_window(self, main):
        if popup := QApplication.activePopupWidget():
            return popup
        window = QApplication.activeModalWidget() or QApplication.activeWindow()
        if window is None or not window.isVisible():
            window = main
        if not window.isActiveWindow():
            window.activateWindow()  # There is no window manager to do it.
        return window

    def choose_move(self, window):
        weights = {self.key: 30, self.word: 10, self.click_anywhere: 8}
        if window.windowType() != Qt.WindowType.Popup:
            weights |= {self.click_control: 14, self.click_button: 12, self.click_view: 10, self.resize: 0.2}
            if isinstance(window, QDialog):
                weights[self.close] = sum(weights.values()) / STAY
            if not window.isModal():
                weights |= {self.shortcut: 6, self.menu_entry: 0 if self.settled else 25}
                weights[self.change_window] = 1 if isinstance(window, QMainWindow) else 8
        return self.rng.choices(list(weights), list(weights.values()))[0]

    def least_tried(self, window, named):
        """Chooses among pairs of a name and a thing, so that each name gets its turn."""
        place = type(window).__name__
        fewest = min(self.tried[place, name] for name, _ in named)
        name, thing = self.rng.choice([pair for pair in named if self.tried[place, pair[0]] == fewest])
        self.tried[place, name] += 1
        return thing

    def key(self, window):
        keys = self.rng.choice(KEYS)
        return f"press {keys}", partial(press, window, keys)

    def word(self, window):
        self.typing.extend(self.rng.choice(WORDS))
        self.typing.extend(self.rng.choice([["Return"], ["Return"], ["Tab"], []]))
        return self.go_on_typing(window)

    def go_on_typing(self, window):
        typed = self.typing.popleft()
        if len(typed) > 1:
            return f"press {typed}", partial(press, window, typed)
        return f"type {typed!r}", partial(type_character, window, typed)

    def shortcut(self, window):
        shunned = {"", "Ctrl+N", "Ctrl+O"} if self.settled else {""}
        shortcuts = sorted({action.shortcut().toString() for action in actions_of(window)} - shunned)
        if not shortcuts:
            return self.key(window)
        keys = self.rng.choice(shortcuts)
        return f"press {keys}", partial(press, window, keys)

    def menu_entry(self, window):
        actions = actions_of(window)
        if not actions:
            return self.key(window)
        action = self.least_tried(window, [(action.text(), action) for action in actions])
        return f"choose {action.text()!r}", action.trigger

    def settle(self, window):
        self.settled = True
        examples = [action for action in actions_of(window) if "example" in action.text().lower()]
        if not examples or self.rng.random() < 0.25:
            return self.key(window)
        action = self.rng.choice(examples)
        return f"choose {action.text()!r}", action.trigger

    def showing(self, window, kind):
        visible = (widget for widget in window.findChildren(kind) if widget.isVisible() and widget.isEnabled())
        return [widget for widget in visible if window.isAncestorOf(widget) and not widget.visibleRegion().isEmpty()]

    def click_button(self, window):
        buttons = [(name_of(button), button) for button in self.showing(window, QAbstractButton)]
        return self.click(window, self.least_tried(window, buttons) if buttons else window)

    def click_control(self, window):
        widgets = self.showing(window, QWidget)
        controls = [w for w in widgets if w.focusPolicy() != Qt.FocusPolicy.NoFocus or isinstance(w, QMenuBar)]
        return self.click(window, self.rng.choice(controls or [window]))

    def click_view(self, window):
        return self.click(window, self.rng.choice(self.showing(window, QAbstractScrollArea) or [window]))

    def click_anywhere(self, window):
        return self.click(window, window)

    def click(self, window, widget):
        area = widget.visibleRegion().boundingRect()
        inside = QPoint(self.rng.randrange(max(1, area.width())), self.rng.randrange(max(1, area.height())))
        point = widget.mapTo(window, area.topLeft() + inside)
        ways = {
            "click": (QTest.mouseClick, Qt.MouseButton.LeftButton),
            "double-click": (QTest.mouseDClick, Qt.MouseButton.LeftButton),
            "right-click": (QTest.mouseClick, Qt.MouseButton.RightButton),
        }
        way = self.rng.choices(list(ways), (16, 2, 1))[0]
        send, button = ways[way]
        words = f"{way} {name_of(widget)!r} at {point.x()},{point.y()}"
        return words, partial(send, window.windowHandle(), button, NO_MODIFIER, point)

    def resize(self, window):
        size = self.rng.choice(SIZES)
        return f"resize to {size}", partial(window.resize, *size)

    def close(self, window):
        return "close", window.close

    def change_window(self, window):
        windows = [w for w in QApplication.topLevelWidgets() if w.isVisible() and w.windowTitle()]
        other = self.rng.choice(sorted(windows, key=lambda w: w.windowTitle()))
        return f"go to {place_of(other)}", other.activateWindow

    def answer_file_dialog(self, dialog):
        """Random keys here could browse to real files, so it only ever names a file in the temporary folder."""
        self.typing.clear()
        if self.rng.random() < 0.2:
            return "cancel", dialog.reject
        files = self.folder / "files"
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            offered = Path(next(iter(dialog.selectedFiles()), "")).name
            path = files / self.rng.choice([offered or "saved", "saved", f"saved {self.rng.randrange(1000)}"])
        else:
            kinds = dialog.selectedNameFilter()
            paths = sorted(files.iterdir())
            fitting = [path for path in paths if path.suffix and f"*{path.suffix}" in kinds]
            path = self.rng.choice(fitting if fitting and self.rng.random() < 0.9 else paths)

        def give():
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            dialog.accept()

        return f"give {path.name!r}", give

    def answer_print_dialog(self, dialog):
        """The pages go to a file. The dialog's own `accept` would choose a printer again, so `done` is used."""
        self.typing.clear()
        if self.rng.random() < 0.5:
            return "cancel", dialog.reject
        dialog.printer().setOutputFileName(str(self.folder / "printed.pdf"))
        return "print to a file", partial(dialog.done, QDialog.DialogCode.Accepted)
