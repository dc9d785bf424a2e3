"""A battle or a campaign being shared: its links, its table of phones, and the server that reaches them."""

import re
import secrets
import socket
from collections.abc import Callable
from functools import partial
from ipaddress import ip_address

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from recordsheet.files.library.library import Library
from recordsheet.play.desks.roles import Role
from recordsheet.play.session.change import Change
from recordsheet.play.session.live import LiveBattle
from recordsheet.text.errors import Refusal
from recordsheet.text.words import quoted
from recordsheet.ui.phones.addresses import Address, own_addresses
from recordsheet.ui.phones.wake_lock import WakeLock
from recordsheet.web.links import keep_links, recall_links
from recordsheet.web.server.access import AccessControl
from recordsheet.web.server.battle_routes import BattleRoutes
from recordsheet.web.server.routes import Routes
from recordsheet.web.server.server import Server, listening_socket
from recordsheet.web.server.thread_bridge import ThreadBridge
from recordsheet.web.table.table import Table

USUAL_PORT = 8642
EVERY_ADDRESS = ""
ADVISE_AFTER_MS = 30_000


class Sharing(QObject):
    """A subclass says who has a link, and what the server answers."""

    changed = Signal()
    """The links are different, or the phones that have joined."""
    nobody_joined = Signal()
    troubled = Signal(str)
    _posted = Signal(object)

    def __init__(self, name: str, address: str | None, port: int | None, *, ports_above_the_usual: int = 0) -> None:
        """The links are kept under this name. Raise a refusal if the address or the port cannot be had."""
        super().__init__()
        self._name, self._is_on = name, True
        self.has_waited_in_vain = self.has_moved = self.may_fall_asleep = False
        self._links = recall_links(name)
        self._listener = self._listen(address, port, USUAL_PORT and USUAL_PORT + ports_above_the_usual)

    def _keys(self) -> dict[Role, str]:
        """Give the key of each role that may join."""
        raise NotImplementedError

    def _roles(self) -> list[Role]:
        """List the roles whose links are shown, in order."""
        return list(self._access.keys)

    def _serve(self, routes_for: Callable[[AccessControl, ThreadBridge], Routes]) -> None:
        self._access = AccessControl(self._best_address(own_addresses()), self._keys())
        routes = routes_for(self._access, ThreadBridge(self._posted.emit))
        self.table = routes.table
        self._posted.connect(self._run, Qt.ConnectionType.QueuedConnection)
        self._server = Server(routes, self._access, self._listener)
        self._here = self.table.here
        self.table.listeners.append(self._count)
        self.patience = QTimer(self, singleShot=True, interval=ADVISE_AFTER_MS)
        self.patience.timeout.connect(self._give_advice)
        self._wake_lock = WakeLock(lambda: self._posted.emit(self._warn_of_sleep))

    def announce(self) -> None:
        """Save the links. Call this after connecting the signals, so that a failure is reported."""
        self._links.is_on = True
        self._links_changed()
        self.patience.start()

    def stop(self) -> None:
        self._is_on = self._links.is_on = False
        self.patience.stop()
        self._wake_lock.release()
        self._server.stop()
        self.table.leave()
        self._keep()

    @property
    def address(self) -> str:
        return self._access.address

    @property
    def is_fixed(self) -> bool:
        """Say whether it listens at one address alone, so that no other can be chosen."""
        return self._links.only_there

    def links(self) -> dict[Role, str]:
        host = f"[{self.address}]" if ":" in self.address else self.address
        return {role: f"http://{host}:{self._links.port}/{self._access.keys[role]}/" for role in self._roles()}

    def name_of(self, role: Role) -> str:
        return role.name

    def choose_address(self, address: str) -> None:
        self._links.address = self._access.address = address
        self._links_changed()
        self.patience.start()

    def look_again(self) -> list[Address]:
        """List the laptop's addresses, and move the links to the best, unless one that was chosen still holds."""
        found = own_addresses()
        if not self.is_fixed and not self._address_still_holds():
            self._links.address = ""
        if (best := self._best_address(found)) != self.address:
            self._access.address = best
            self._links_changed()
            self.patience.start()
        return found

    def renew(self) -> None:
        self._links.renew()
        self._links_changed()

    def _listen(self, address: str | None, port: int | None, usual_port: int) -> socket.socket:
        links = self._links
        if address is not None and not (_is_a_number(address) or re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9.-]*", address)):
            raise Refusal(f"{quoted(address)} is not an address such as 192.168.1.20, or a name such as laptop.local.")
        if address is not None:
            links.address = "" if _is_a_number(address) and ip_address(address).is_unspecified else address
            links.only_there = _is_a_number(links.address)
        elif not self._address_still_holds():
            links.address, links.only_there = "", False
        where = links.address if links.only_there else EVERY_ADDRESS
        try:
            listener = listening_socket(where, links.port or usual_port if port is None else port)
        except Refusal:
            if port is not None:
                raise
            listener, self.has_moved = listening_socket(where, 0), links.port != 0
        links.port = listener.getsockname()[1]
        return listener

    def _address_still_holds(self) -> bool:
        """Tell whether the saved address still applies. One from the command line lasts until sharing is off."""
        links = self._links
        if not _is_a_number(links.address):
            return links.is_on
        if links.only_there:
            return links.is_on and (ip_address(links.address).is_loopback or _is_ours(links.address))
        return _is_ours(links.address) and not ip_address(links.address).is_loopback

    def _best_address(self, found: list[Address]) -> str:
        return self._links.address or next((each.number for each in found), "127.0.0.1")

    def _run(self, work: Callable[[], object]) -> None:
        if self._is_on:
            work()

    def _links_changed(self) -> None:
        self._access.keys = self._keys()
        self._server.wake()
        self._keep()
        self.changed.emit()

    def _keep(self) -> None:
        try:
            keep_links(self._name, self._links)
        except Refusal as refusal:
            self.troubled.emit(f"The phones' links cannot be kept, and will change at the next start. {refusal}")

    def _count(self) -> None:
        if self._here != self.table.here:
            self._here = self.table.here
            self.has_waited_in_vain = False
            self.changed.emit()

    def _warn_of_sleep(self) -> None:
        self.may_fall_asleep = True
        self.changed.emit()

    def _give_advice(self) -> None:
        if not self.table.here:
            self.has_waited_in_vain = True
            self.changed.emit()
            self.nobody_joined.emit()


class BattleSharing(Sharing):
    def __init__(self, live: LiveBattle, library: Library, address: str | None, port: int | None) -> None:
        super().__init__(live.history.bookmark.table or secrets.token_hex(8), address, port)
        self.live = live
        self._links.follow(live.battle)
        live.name_table(self._name)
        self._serve(partial(BattleRoutes, Table(live, library)))
        live.listeners.append(self._follow)

    def stop(self) -> None:
        self.live.listeners.remove(self._follow)
        super().stop()

    def _keys(self) -> dict[Role, str]:
        """A side's link would show Recordsheet's secrets, so it opens nothing while Recordsheet plays that side."""
        solo = self.live.battle.solo_sides()
        return {role: key for role, key in self._links.keys().items() if role.side not in solo}

    def _roles(self) -> list[Role]:
        sides = [side for side in self.live.battle.sides() if Role("side", side) in self._access.keys]
        return [*(Role("side", side) for side in sides), *(role for role in self._access.keys if not role.side)]

    def _follow(self, change: Change) -> None:
        has_new_sides = change.units and self._links.follow(self.live.battle)
        if has_new_sides or (change.battle and self._keys() != self._access.keys):
            self._links_changed()


def _is_ours(address: str) -> bool:
    return ip_address(address) in {ip_address(each.number) for each in own_addresses()}


def _is_a_number(address: str) -> bool:
    try:
        ip_address(address)
    except ValueError:
        return False
    return "%" not in address  # No browser opens a link that names a network card.
