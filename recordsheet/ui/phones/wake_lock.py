"""Keeps the laptop awake, since the phones lose the battle if it sleeps."""

import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress


class WakeLock:
    """It has a thread of its own, because the system may be slow to answer, and the window must not wait for it."""

    def __init__(self, on_failure: Callable[[], object]) -> None:
        """`on_failure` is called on that thread, and never after `release` has returned."""
        self._on_failure = on_failure
        self._released, self._releasing = threading.Event(), threading.Lock()
        threading.Thread(target=self._hold, name="wake lock", daemon=True).start()

    def release(self) -> None:
        with self._releasing:
            self._released.set()

    def _hold(self) -> None:
        # Each system fails in ways of its own, and none of them is a reason to stop the game.
        with suppress(Exception), ExitStack() as held:
            try:
                from wakepy import keep

                held.enter_context(keep.presenting(on_fail="error"))
            except Exception:
                with self._releasing:
                    if not self._released.is_set():
                        self._on_failure()
            else:
                self._released.wait()
