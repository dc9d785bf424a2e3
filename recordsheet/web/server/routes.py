"""Answers the page's requests. None of them is public, so the page and the server change together."""

import asyncio
import hashlib
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import msgspec
from aiohttp import web
from msgspec import Meta, Struct

from recordsheet.files.disk import resource
from recordsheet.web.commands import Id, Message, Whole, Words
from recordsheet.web.server import limits
from recordsheet.web.server.access import AccessControl
from recordsheet.web.server.devices import Device, Devices
from recordsheet.web.server.thread_bridge import ThreadBridge
from recordsheet.web.table.gathering import Gathering

PAGE = Path(__file__).parent.parent / "page"
# These are set here because Windows' registry can call a script plain text.
_CONTENT_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_WORTH_COMPRESSING = 1_400
_A_PICTURE_ALONE = "default-src 'none'; style-src 'unsafe-inline'; sandbox"


class Query(Struct, frozen=True):
    device: Id | None = None
    since: Words = ""
    before: Whole = 0
    unit: Whole = 0
    width: Annotated[int, Meta(ge=240, le=1_400)] = 360
    dark: bool = False
    failing: bool = False


class Routes:
    """Serves the page, its views, commands and units' pictures. A battle and a campaign add what else they need."""

    first_page: str
    message_type: type[Message[Any]]

    def __init__(self, table: Gathering[Any], access: AccessControl, bridge: ThreadBridge) -> None:
        self.table, self._access, self._bridge = table, access, bridge
        self._devices = Devices(lambda seat: bridge.post(partial(table.forget, seat)))
        self._files = {
            path.relative_to(PAGE).as_posix(): path for path in PAGE.rglob("*") if path.suffix in _CONTENT_TYPES
        }
        self._files["icon.svg"] = resource("icon.svg")
        self._changed = asyncio.Event()
        self._here: object = {}

    def all(self) -> list[web.RouteDef]:
        return [
            web.get("/{key}", self._add_slash),
            web.get("/{key}/", self._file),
            web.get("/{key}/page/{name:.+}", self._file),
            web.get("/{key}/view", self._view),
            web.post("/{key}/command", self._command),
            web.get("/{key}/sheet.svg", self._sheet_picture),
            web.get("/{key}/figure.svg", self._figure_picture),
            *self._own_routes(),
            web.route("*", "/{key}/{other:.*}", self._nothing),
        ]

    def _own_routes(self) -> list[web.RouteDef]:
        return []

    def close(self) -> None:
        """Stop any work that is still going on."""

    def wake(self) -> None:
        """Have every waiting poll look again."""
        self._changed.set()
        self._changed = asyncio.Event()

    def count_phones(self) -> None:
        self._devices.keep_only(set(self._access.keys.values()))
        if (here := self._devices.here(self._access.keys)) != self._here:
            self._here = here
            self._bridge.post(partial(self.table.set_here, here))

    def _device(self, request: web.Request, device_id: str | None, *, is_failing: bool | None = None) -> Device:
        if device_id is None:
            raise web.HTTPBadRequest(text="The request does not say which device it is from.")
        device = self._devices.heard_from(request.match_info["key"], self._access.role_of(request), device_id)
        if is_failing is not None:
            device.is_failing = is_failing
        self.count_phones()
        return device

    # The page

    async def _add_slash(self, request: web.Request) -> web.Response:
        raise web.HTTPFound(f"/{request.match_info['key']}/")

    async def _nothing(self, request: web.Request) -> web.Response:
        raise web.HTTPNotFound(text="The laptop has no such page.")

    async def _file(self, request: web.Request) -> web.Response:
        path = self._files.get(request.match_info.get("name", self.first_page))
        if path is None:
            return await self._nothing(request)
        return _sent(path.read_bytes(), _CONTENT_TYPES[path.suffix])

    # Views and commands

    async def _view(self, request: web.Request) -> web.Response:
        """Answer as soon as the view is not the one that the phone has, or else after a while."""
        query = query_of(request)
        device = self._device(request, query.device, is_failing=query.failing)
        ends_at = asyncio.get_running_loop().time() + limits.POLL_SECONDS
        while True:
            changed = self._changed
            if device.made_at != self.table.changes:
                device.keep(*await self._bridge.call(partial(self._view_now, device)))
            if self._access.role_of(request) != device.seat[0] or device.revision != query.since:
                break
            try:
                async with asyncio.timeout_at(ends_at):
                    await changed.wait()
            except TimeoutError:
                break
            self._access.role_of(request)  # Its link may have been ended meanwhile.
        return json_response(device.news(query.since))

    def _view_now(self, device: Device) -> tuple[str, int]:
        return self.table.view(device.seat), self.table.changes

    async def _command(self, request: web.Request) -> web.Response:
        if request.content_type != "application/json":
            raise web.HTTPUnsupportedMediaType(text="A command must be sent as JSON.")
        message = msgspec.json.decode(await request.read(), type=self.message_type)
        device = self._device(request, message.device)
        # This is stored in the file, so it must neither give the link away nor be open to another link.
        sender = hashlib.sha256(f"{request.match_info['key']} {message.sender}".encode()).hexdigest()[:16]

        def carry_out() -> tuple[str, tuple[str, int]]:
            return self.table.carry_out(device.seat, sender, message.number, message.command), self._view_now(device)

        refusal, view = await self._bridge.call(carry_out)
        device.keep(*view)
        self.wake()
        return json_response(device.news(message.since, refusal))

    # A unit's pictures

    async def _sheet_picture(self, request: web.Request) -> web.Response:
        query, role = query_of(request), self._access.role_of(request)
        picture = partial(self.table.sheet_picture, role, query.unit, query.width, query.dark)
        return svg_response(await self._bridge.call(picture))

    async def _figure_picture(self, request: web.Request) -> web.Response:
        query, role = query_of(request), self._access.role_of(request)
        return svg_response(await self._bridge.call(partial(self.table.figure_picture, role, query.unit, query.dark)))


def query_of(request: web.Request) -> Query:
    return msgspec.convert(dict(request.query), Query, strict=False)


def _sent(body: bytes, content_type: str) -> web.Response:
    response = web.Response(body=body, content_type=content_type, charset="utf-8")
    if len(body) > _WORTH_COMPRESSING:
        response.enable_compression()
    return response


def json_response(value: object) -> web.Response:
    return _sent(msgspec.json.encode(value), "application/json")


def svg_response(picture: bytes) -> web.Response:
    response = _sent(picture, "image/svg+xml")
    response.headers["Content-Security-Policy"] = _A_PICTURE_ALONE
    return response
