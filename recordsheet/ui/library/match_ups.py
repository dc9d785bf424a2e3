"""Finds a game's dialog for comparing two designs, if it has one."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QWidget

from recordsheet.files.library.library import Library
from recordsheet.games import widgets_of

MatchUps = Callable[[QWidget, Library, list[str]], QDialog]
"""Makes the dialog, given a parent, the library and the names of any designs to start with."""


def match_ups_for(game: str) -> MatchUps | None:
    return getattr(widgets_of(game), "match_ups", None)
