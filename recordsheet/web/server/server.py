"""Starts and stops the server's thread."""

import asyncio
import logging
import socket
import threading
from contextlib import suppress

from aiohttp import web

from recordsheet.files.disk import cause
from recordsheet.text.errors import Refusal
from recordsheet.web.server import limits
from recordsheet.web.server.access import AccessControl, add_headers
from recordsheet.web.server.error_page import refusals_as_pages
from recordsheet.web.server.routes import Routes

_COUNT_EVERY_SECONDS = 1.0
_IDLE_SECONDS = 15.0
_HIGHEST_PORT = 65_535
# A request that is not even HTTP is refused to its sender, and is nothing for the players to read about.
_UNHEARD = logging.Logger("phones", logging.CRITICAL)


def listening_socket(address: str, port: int) -> socket.socket:
    """Listen at this address, or with none at all of the laptop's, IPv4 and IPv6. Port 0 is any that is free."""
    if not 0 <= port <= _HIGHEST_PORT:
        raise Refusal(f"there is no port {port}: they go up to {_HIGHEST_PORT}.")
    both = not address and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if both or ":" in address else socket.AF_INET
    try:
        return socket.create_server((address, port), family=family, dualstack_ipv6=both)
    except OSError as error:
        place = f"port {port} of {address}" if address else f"port {port}"
        raise Refusal(f"the laptop cannot listen at {place}: {cause(error).partition(' (while')[0]}.") from None


class _TurnedAway(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


class Server:
    def __init__(self, routes: Routes, access: AccessControl, listener: socket.socket) -> None:
        self._routes, self._access, self._listener = routes, access, listener
        self._loop = asyncio.SelectorEventLoop()  # Windows' usual kind belongs to the thread that makes it.
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="phones", daemon=True)
        routes.table.listeners.append(self.wake)
        self._thread.start()

    def wake(self) -> None:
        self._loop.call_soon_threadsafe(self._routes.wake)

    def stop(self) -> None:
        self._routes.table.listeners.remove(self.wake)
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        app = web.Application(
            middlewares=[refusals_as_pages, self._access.admit], client_max_size=limits.LARGEST_REQUEST
        )
        app.on_response_prepare.append(add_headers)
        app.add_routes(self._routes.all())
        runner = web.AppRunner(
            app, access_log=None, logger=_UNHEARD, keepalive_timeout=_IDLE_SECONDS, shutdown_timeout=0.01
        )
        await runner.setup()
        handlers = runner.server
        assert handlers is not None

        def connected() -> asyncio.Protocol:
            return handlers() if len(handlers.connections) < limits.MOST_CONNECTIONS else _TurnedAway()

        server = await self._loop.create_server(connected, sock=self._listener)
        try:
            while not self._stopping.is_set():
                self._routes.count_phones()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._stopping.wait(), _COUNT_EVERY_SECONDS)
        finally:
            server.close()
            self._routes.close()
            await runner.cleanup()
