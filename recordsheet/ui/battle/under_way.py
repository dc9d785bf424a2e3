"""Shows what the phones have under way, and lets the laptop answer for them."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QFrame

from recordsheet.play.desks.view import PendingView
from recordsheet.text.words import capital
from recordsheet.ui.widgets.controls import Button, OneLine
from recordsheet.ui.widgets.layouts import across, down, holding

_MOST_LINES = 3


class UnderWayLines(QFrame):
    def __init__(self, take_up: Callable[[int], object]) -> None:
        super().__init__()
        self.setAccessibleName("Under way on phones")
        self.setProperty("look", "notice")
        self._take_up = take_up
        self._actions: Sequence[PendingView] = ()
        self._lines: list[tuple[QFrame, OneLine, Button]] = []
        self._layout = down(gap=0, margin=(8, 0))
        self.setLayout(self._layout)
        self.hide()

    def show_actions(self, actions: Sequence[PendingView]) -> None:
        self._actions = actions[:_MOST_LINES]
        while len(self._lines) < len(self._actions):
            self._add_line()
        for place, (line, words, button) in enumerate(self._lines):
            line.setVisible(place < len(self._actions))
            if place < len(self._actions):
                action = self._actions[place]
                words.setText(f"{action.summary}. {action.asking}")
                button.setAccessibleDescription(f"{capital(action.by)} began it.")
        self.setVisible(bool(actions))

    def _add_line(self) -> None:
        words, button = OneLine(size=12), Button("Answer here", partial(self._chosen, len(self._lines)), look="link")
        button.setProperty("low", True)
        self._lines.append((holding(across((words, 1), button)), words, button))
        self._layout.addWidget(self._lines[-1][0])

    def _chosen(self, place: int) -> None:
        self._take_up(self._actions[place].id)
