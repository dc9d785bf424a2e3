"""Takes work from the server's thread to the live battle's, one piece at a time."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from recordsheet.text.errors import Refusal

T = TypeVar("T")
Post = Callable[[Callable[[], object]], object]
"""Has a function called on the live battle's thread, and does not wait for it."""

_NOTICEABLE_SECONDS = 0.02


class ThreadBridge:
    def __init__(self, post: Post) -> None:
        self.post = post
        self._turn = asyncio.Lock()
        self._free_at = 0.0

    async def call(self, work: Callable[[], T]) -> T:
        """The window gets its turn between any two pieces, and after a long one it gets as long again."""
        outcome: Future[T] = Future()
        async with self._turn:
            if (rest := self._free_at - time.monotonic()) > 0:
                await asyncio.sleep(rest)
            self.post(lambda: self._do(work, outcome))
            return await asyncio.wrap_future(outcome)

    def _do(self, work: Callable[[], T], outcome: Future[T]) -> None:
        if not outcome.set_running_or_notify_cancel():
            return  # Sharing has been switched off meanwhile.
        begun = time.monotonic()
        try:
            done = work()
        except Exception as error:
            outcome.set_exception(error)
            if not isinstance(error, Refusal):
                raise  # The window owns up to a fault in the program.
        else:
            if (taken := time.monotonic() - begun) > _NOTICEABLE_SECONDS:
                self._free_at = time.monotonic() + taken
            outcome.set_result(done)
