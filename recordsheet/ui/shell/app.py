"""Starts the application."""

import os
import signal
import sys

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from recordsheet import __version__
from recordsheet.files.disk import resource
from recordsheet.text.errors import Refusal
from recordsheet.ui.shell.crashes import trace_crashes
from recordsheet.ui.shell.window import Window
from recordsheet.ui.widgets import theme


class _Application(QApplication):
    file_opened = Signal(str)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):  # How macOS hands over a file that was double-clicked.
            self.file_opened.emit(event.file())
        return super().event(event)


def _has_screen() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))


def _start_qt() -> _Application:
    app = _Application([sys.argv[0], "-style", "Fusion"])
    app.setApplicationName("Recordsheet")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("recordsheet")
    app.setWindowIcon(QIcon(str(resource("icon.svg"))))
    return app


def run(name: str | None, *, phones: bool = False, address: str | None = None, port: int | None = None) -> int:
    if not _has_screen():
        raise Refusal("there is no screen to open the window on. The commands in --help need none.")
    trace_crashes()
    app = _start_qt()
    app.styleHints().colorSchemeChanged.connect(lambda _: theme.apply())
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Everything is saved, so Ctrl+C may simply end it.
    window = Window(name)
    sys.excepthook = lambda _, error, __: window.host.report_error(error)
    app.file_opened.connect(window.opener.open)
    if phones:
        for role, link in window.phones.start(address, port).links().items():
            print(f"{role.name}: {link}", flush=True)
    window.show()
    return app.exec()


def show_message(text: str, details: str, *, trouble: bool) -> None:
    """Show what a terminal would have shown, and wait until the player has read it."""
    if not _has_screen():
        print(f"{text}\n{details}", end="", file=sys.stderr)
        return
    if QApplication.instance() is None:
        _start_qt()
    icon = QMessageBox.Icon.Warning if trouble else QMessageBox.Icon.Information
    box = QMessageBox(icon, "Recordsheet", f"Recordsheet cannot go on.\n\n{text}" if trouble else text)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDetailedText(details)
    box.exec()
