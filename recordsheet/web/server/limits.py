"""How much the server takes. The manual's page on phones states these."""

import time

LARGEST_REQUEST = 16 * 1024
MOST_DEVICES = 12
"""For each link, so that spectators cannot crowd the players out."""
MOST_CONNECTIONS = 200
"""Each one takes a file handle, and saving the battle needs one too."""
REQUESTS_A_SECOND = 100
REQUESTS_AT_ONCE = 300

POLL_SECONDS = 4.0
"""A poll is answered after this long even with no news, so that silence soon means a phone is cut off."""
SILENT_SECONDS = 8.0


class Allowance:
    """One link's allowance of requests, which fills up again with time."""

    def __init__(self) -> None:
        self._left, self._counted_at = float(REQUESTS_AT_ONCE), time.monotonic()

    def take_one(self) -> bool:
        now = time.monotonic()
        self._left = min(REQUESTS_AT_ONCE, self._left + (now - self._counted_at) * REQUESTS_A_SECOND)
        self._counted_at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True
