"""Works things out away from the keyboard. Only the answer to the latest question is ever delivered.

A question must neither use nor import Qt. PySide makes its types on first use, which is not safe beside the window.
"""

import atexit
from collections.abc import Callable
from functools import cache, partial
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QThreadPool, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from recordsheet.text.errors import Refusal

T = TypeVar("T")

_PAUSE_MS = 40
"""Lets a result be painted, and a run of keys end, before any work starts."""


class _Worker(QObject):
    """Runs the worker thread. It lives as long as the application, so it never signals after being deleted."""

    finished = Signal(object, object)

    def __init__(self) -> None:
        super().__init__(QApplication.instance())
        self._pool = QThreadPool(self, maxThreadCount=1)

    def start(self, question: Callable[[], object], is_wanted: Callable[[], bool]) -> None:
        self._pool.start(partial(self._work_out, question, is_wanted))

    def wait(self) -> None:
        self._pool.clear()
        self._pool.waitForDone()

    def _work_out(self, question: Callable[[], object], is_wanted: Callable[[], bool]) -> None:
        if not is_wanted():
            return
        try:
            self.finished.emit(question, question())
        except Exception as error:  # It is dealt with on the window's thread.
            self.finished.emit(question, error)


@cache
def _worker(*, urgent: bool) -> _Worker:
    worker = _Worker()
    atexit.register(worker.wait)  # Python must not be shut down under a thread that is still using it.
    return worker


class Background(QObject, Generic[T]):
    def __init__(
        self,
        parent: QWidget,
        answered: Callable[[T], object],
        refused: Callable[[str], object],
        *,
        urgent: bool = False,
        while_hidden: bool = False,
    ) -> None:
        """Urgent questions start at once, on a thread that no slow odds can hold up."""
        super().__init__(parent)
        self._while_hidden = while_hidden
        self._worker = _worker(urgent=urgent)
        self._owner, self._answered, self._refused = parent, answered, refused
        self._latest: list[Callable[[], T]] = []
        """The question that is waiting for its answer, if any. The worker's thread sees this list, and no widget."""
        self._is_showing = False
        self._timer = QTimer(self, singleShot=True, interval=1 if urgent else _PAUSE_MS)
        self._timer.timeout.connect(self._start)
        self._worker.finished.connect(self._deliver)

    @property
    def busy(self) -> bool:
        return bool(self._latest)

    def ask(self, question: Callable[[], T] | None) -> None:
        """Start a calculation in place of the last one. None only cancels the last."""
        self._latest[:] = [question] if question else []
        self._timer.start()

    def _start(self) -> None:
        window = self._owner.window().windowHandle()
        was_showing, self._is_showing = self._is_showing, bool(window and window.isExposed())
        # Loading numpy must not hold up the first paint, which can come a little after the window is exposed.
        if self._latest and not (self._while_hidden or (was_showing and self._is_showing)):
            self._timer.start()
            return
        for question in self._latest:
            self._worker.start(question, partial(self._latest.__contains__, question))

    def _deliver(self, question: Callable[[], T], answer: T | Exception) -> None:
        if question not in self._latest:
            return
        self._latest.clear()
        if isinstance(answer, Refusal):
            self._refused(str(answer))
        elif isinstance(answer, Exception):
            raise answer
        else:
            self._answered(answer)
