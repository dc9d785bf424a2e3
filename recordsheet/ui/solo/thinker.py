"""Lets the opponent of one battle think off the window's thread."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from recordsheet.play.session.live import LiveBattle
from recordsheet.solo.table.dealer import Dealer, Thought, failing
from recordsheet.ui.widgets.background import Background

_SLOW_MS = 300


class Thinker(QObject):
    def __init__(self, parent: QWidget, live: LiveBattle, failed: Callable[[Exception], object]) -> None:
        super().__init__(parent)
        self.live, self._failed = live, failed
        self._work: Background[Thought] = Background(parent, self._deal, lambda _: None, urgent=True, while_hidden=True)
        self._work.setParent(self)
        self._slow = QTimer(self, singleShot=True, interval=_SLOW_MS)
        self.dealer = Dealer(live, self._think)
        self._slow.timeout.connect(self.dealer.show_thinking)
        self.dealer.wake()

    def stop(self) -> None:
        self.dealer.leave()
        self.deleteLater()

    def _think(self, thought: Thought | None) -> None:
        self._work.ask(partial(_worked_out, thought) if thought else None)
        if thought and not self._slow.isActive():
            self._slow.start()

    def _deal(self, outcome: Thought) -> None:
        try:
            self.dealer.deal(outcome())
        except Exception as error:  # Whatever it is, the game goes on by hand.
            self.dealer.fail(error)
            self._failed(error)
        if not self.dealer.is_thinking:
            self._slow.stop()


def _worked_out(thought: Thought) -> Thought:
    """Think, and give something that hands over the decision or raises the error on the window's thread."""
    try:
        decision = thought()
    except Exception as error:
        return failing(error)
    return lambda: decision
