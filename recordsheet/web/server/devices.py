"""Keeps track of the devices that have joined: whether each is in touch, and which views it has been sent."""

import hashlib
import time
from collections.abc import Callable, Collection, Mapping

from aiohttp import web
from msgspec import Struct

from recordsheet.play.desks.roles import Role
from recordsheet.web.server import limits
from recordsheet.web.server.patches import Patch, patch_between, pieces_of
from recordsheet.web.table.gathering import Seat

_VIEWS_KEPT = 4


class News(Struct, frozen=True):
    revision: str
    patch: Patch
    """Leads from the view that the phone said it had."""
    refusal: str = ""


class Device:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.heard_at = time.monotonic()
        self.made_at = -1
        """The table's count of changes when its view was last made."""
        self.revision = ""
        self.is_failing = False
        """Whether its page cannot be drawn. Such a phone is of no use to its player, so it has not joined."""
        self._views: dict[str, list[str]] = {}

    @property
    def is_here(self) -> bool:
        return time.monotonic() - self.heard_at < limits.SILENT_SECONDS

    def keep(self, view: str, made_at: int) -> None:
        # A revision comes from the view itself, so it means the same after the laptop has been started again.
        self.revision, self.made_at = hashlib.blake2s(view.encode(), digest_size=8).hexdigest(), made_at
        earlier = [pair for pair in self._views.items() if pair[0] != self.revision]
        self._views = dict([*earlier, (self.revision, pieces_of(view))][-_VIEWS_KEPT:])

    def news(self, since: str, refusal: str = "") -> News:
        return News(self.revision, patch_between(self._views.get(since, []), self._views[self.revision]), refusal)


class Devices:
    def __init__(self, forget: Callable[[Seat], object]) -> None:
        self._forget = forget
        self._devices: dict[tuple[str, str], Device] = {}
        """By their link's key and their own id."""

    def heard_from(self, key: str, role: Role, device_id: str) -> Device:
        device = self._devices.get((key, device_id))
        if device is not None and device.seat[0] != role:  # Its side has been renamed.
            self._drop((key, device_id))
            device = None
        if device is None:
            self._make_room(key)
            device = self._devices[key, device_id] = Device((role, device_id))
        device.heard_at = time.monotonic()
        return device

    def keep_only(self, keys: Collection[str]) -> None:
        for name in [name for name in self._devices if name[0] not in keys]:
            self._drop(name)

    def here(self, keys: Mapping[Role, str]) -> dict[Role, int]:
        """Count the devices in touch for each role that has joined. It goes by keys, which outlast a side's name."""
        counts: dict[str, int] = {}
        for (key, _), device in self._devices.items():
            if not device.is_failing:
                counts[key] = counts.get(key, 0) + device.is_here
        return {role: counts[key] for role, key in keys.items() if key in counts}

    def _make_room(self, key: str) -> None:
        sharing_it = [name for name in self._devices if name[0] == key]
        if len(sharing_it) < limits.MOST_DEVICES:
            return
        longest_silent = min(sharing_it, key=lambda name: self._devices[name].heard_at)
        if self._devices[longest_silent].is_here:
            raise web.HTTPConflict(text=f"This link already has {limits.MOST_DEVICES} phones, which is the most.")
        self._drop(longest_silent)

    def _drop(self, name: tuple[str, str]) -> None:
        self._forget(self._devices.pop(name).seat)
