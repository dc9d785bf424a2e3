"""The one widget that is Shellshock's own."""

from PySide6.QtWidgets import QDialog, QWidget

from recordsheet.files.library.library import Library


def match_ups(parent: QWidget, library: Library, names: list[str]) -> QDialog:
    from recordsheet.games.shellshock.ui.match_ups_dialog import MatchUps  # pyqtgraph is slow to load.

    return MatchUps(parent, library, names)
