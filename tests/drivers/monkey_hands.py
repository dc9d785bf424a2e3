"""The half of the monkey that runs inside the program. `monkey.py` starts it, in a temporary folder.

It knows the window only through Qt, and by the menu entry that copies the log.
"""

import faulthandler
import gc
import os
import pickle
import random
import re
import runpy
import sys
import threading
import traceback
from pathlib import Path

from monkey_moves import Moves, actions_of, press
from PySide6.QtCore import QEvent, QObject, Qt, QThread, QTimer, QUrl, Slot
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow

from recordsheet.engine.log.history import History
from recordsheet.ui.paper import print_dialog
from recordsheet.ui.phones import sharing

COPY_THE_LOG = re.compile("copy the log", re.IGNORECASE)
sharing.EVERY_ADDRESS = "127.0.0.1"  # The monkey presses Phones too, and must not be reached from a real network.


def fail(error):
    traceback.print_exception(error)
    sys.stderr.flush()
    os._exit(3)


def main_window():
    return next(w for w in QApplication.topLevelWidgets() if isinstance(w, QMainWindow) and w.isVisible())


class Hands(QObject):
    def __init__(self, events, seed, patience):
        super().__init__()
        self.left, self.patience = events, patience
        self.moves = Moves(random.Random(seed), Path.cwd(), events)
        self.trail = Path("events.txt").open("w", buffering=1, encoding="utf-8")  # noqa: SIM115
        self.busy_loops = set()
        self.rested = False
        self.ending = self.end()
        self.window = main_window()
        self.window.installEventFilter(self)
        for scheme in ("file", "http", "https", "mailto"):
            QDesktopServices.setUrlHandler(scheme, self, "swallow")

    @Slot(QUrl)
    def swallow(self, url):
        """No browser or file manager is ever opened."""

    def eventFilter(self, watched, event):
        """A stray Quit must not end the round early."""
        if event.type() == QEvent.Type.Close:
            event.ignore()
            return True
        return False

    def tick(self):
        # The next turn is booked first, since this event may open a dialog that has an event loop of its own.
        QTimer.singleShot(0, self.tick)
        loop = QThread.currentThread().loopLevel()
        if loop in self.busy_loops:
            return
        faulthandler.dump_traceback_later(self.patience, exit=True)
        if not self.rested:
            self.rested = True  # One idle turn lets Qt delete what the last event threw away.
            return
        self.busy_loops.add(loop)
        if self.left:
            self.left -= 1
            place, words, send = self.moves.next_event(self.window)
            print(place, words, sep="\t", file=self.trail)
            send()
        elif not self.close_something() and len(self.busy_loops) == 1:
            next(self.ending)
        self.busy_loops.remove(loop)
        self.rested = False

    def close_something(self):
        if popup := QApplication.activePopupWidget():
            popup.close()
            return True
        dialogs = [w for w in QApplication.topLevelWidgets() if isinstance(w, QDialog) and w.isVisible()]
        for dialog in dialogs:
            dialog.done(QDialog.DialogCode.Rejected)
        return bool(dialogs)

    def copied_log(self):
        """The heading is left out, since a battle reopens under the name of its file."""
        QApplication.clipboard().clear()
        copying = [action for action in actions_of(self.window) if COPY_THE_LOG.search(action.text())]
        assert copying, f"the monkey needs a menu entry that matches {COPY_THE_LOG.pattern!r}"
        copying[0].trigger()
        assert QApplication.clipboard().text(), "the log was not copied"
        return [line for line in QApplication.clipboard().text().splitlines()[1:] if line]

    def end(self):
        """Notes what the program holds, and quits. The event loop has a turn at each `yield`."""
        self.window.activateWindow()
        yield
        log = self.copied_log()
        if not log and self.trail.tell():
            press(self.window, "Ctrl+S")  # A battle in which nothing has happened may have no file yet.
        yield
        gc.unfreeze()
        battles = [thing.battle for thing in gc.get_objects() if type(thing) is History]
        Path("result.pickle").write_bytes(pickle.dumps({"log": log, "battles": battles}))
        self.window.removeEventFilter(self)
        assert self.window.close(), "the window would not close"
        QApplication.quit()
        while True:
            yield


def main():
    if sys.platform != "linux":  # There the print dialog is the system's own, which the monkey could never leave.
        print_dialog.has_printer = lambda: False
    events, seed, patience = map(int, sys.argv[1:4])
    faulthandler.dump_traceback_later(max(patience, 120), exit=True)
    random.SystemRandom = lambda: random.Random(seed)  # The seed decides the program's dice too.
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    sys.unraisablehook = threading.excepthook = lambda details: fail(details.exc_value)
    event_loop = QApplication.exec

    def with_hands(*_):
        sys.excepthook = lambda kind, error, trace: fail(error)
        hands = Hands(events, seed, patience)
        QTimer.singleShot(0, hands.tick)
        status = event_loop()
        hands.trail.close()
        faulthandler.dump_traceback_later(max(patience, 120), exit=True)
        return status

    QApplication.exec = with_hands
    sys.argv[1:] = sys.argv[4:]
    runpy.run_module("recordsheet", run_name="__main__")


if __name__ == "__main__":
    main()
