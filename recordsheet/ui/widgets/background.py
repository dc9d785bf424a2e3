"""Works things out away from the keyboard. Only the answer to the latest question is ever delivered."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import Any

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from recordsheet.text.errors import Refusal

_PAUSE, _POLL = 40, 10
"""In milliseconds. The pause lets a result be painted, and a run of keys end, before any work starts."""


@cache
def _worker() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(max_workers=1, thread_name_prefix="odds")


class Background(QObject):
    """The worker never touches Qt: a timer here looks for its answer."""

    def __init__(self, parent: QWidget, answered: Callable[[Any], object], refused: Callable[[str], object]) -> None:
        super().__init__(parent)
        self._owner, self._answered, self._refused = parent, answered, refused
        self._question: Callable[[], object] | None = None
        self._future: Future[object] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._check)

    @property
    def busy(self) -> bool:
        return self._question is not None

    def ask(self, question: Callable[[], object] | None) -> None:
        """None only withdraws the last question."""
        if self._future is not None:
            self._future.cancel()
        self._question, self._future = question, None
        self._timer.start(_PAUSE)

    def _window_is_up(self) -> bool:
        handle = self._owner.window().windowHandle()
        return handle is not None and handle.isExposed()

    def _check(self) -> None:
        if self._question is None:
            return
        if not self._window_is_up():
            self._timer.start(_PAUSE)  # Loading numpy must not hold up the first paint.
            return
        future = self._future = self._future or _worker().submit(self._question)
        if not future.done():
            self._timer.start(_POLL)
            return
        self._question = self._future = None
        try:
            answer = future.result()
        except Refusal as refusal:
            self._refused(str(refusal))
        else:
            self._answered(answer)
