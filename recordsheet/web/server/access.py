"""Decides who gets in. Every request passes through here before anything of the battle is looked at."""

import hmac
from collections import defaultdict
from collections.abc import Mapping

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from recordsheet.play.desks.roles import Role
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital
from recordsheet.web.server import limits

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
    "Server": "Recordsheet",
}


class AccessControl:
    """The window replaces `address` and `keys` whole, so the server's thread never sees them half changed."""

    def __init__(self, address: str, keys: Mapping[Role, str]) -> None:
        self.address, self.keys = address, keys
        self.opens = "battle"
        self._allowances: dict[Role, limits.Allowance] = defaultdict(limits.Allowance)

    def role_of(self, request: web.Request) -> Role:
        given = request.match_info.get("key", "").encode(errors="replace")
        for role, key in self.keys.items():
            if hmac.compare_digest(key.encode(), given):
                return role
        raise web.HTTPNotFound(text=f"This link opens no {self.opens}. Scan the code on the laptop again.")

    @web.middleware
    async def admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not self._is_our_name(request):
            raise web.HTTPMisdirectedRequest(text="The laptop does not go by that name. Use the link that it shows.")
        if request.headers.get("Origin", f"http://{request.host}") != f"http://{request.host}":
            raise web.HTTPForbidden(text="Only Recordsheet's own page may ask for this.")
        if not self._allowances[self.role_of(request)].take_one():
            text = f"This link has made more than {limits.REQUESTS_A_SECOND} requests a second. Wait a moment."
            raise web.HTTPTooManyRequests(text=text, headers={"Retry-After": "1"})
        try:
            return await handler(request)
        except web.HTTPRequestEntityTooLarge:
            text = f"A request may be {limits.LARGEST_REQUEST // 1024} KiB at most."
            raise web.HTTPRequestEntityTooLarge(limits.LARGEST_REQUEST, 0, text=text) from None
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise web.HTTPBadRequest(text=f"The request cannot be read: {error}.") from None
        except Refusal as refusal:
            raise web.HTTPUnprocessableEntity(text=capital(str(refusal))) from None

    def _is_our_name(self, request: web.Request) -> bool:
        """Any other name could be a web site's, pointed at the laptop so that its scripts may read the answers."""
        reached = request.get_extra_info("sockname")
        try:
            named = URL(f"http://{request.headers.get('Host', '')}").host
        except ValueError:
            return False
        # A socket that takes both kinds of address writes an IPv4 one as IPv6.
        return reached is not None and named in {self.address.lower(), reached[0].removeprefix("::ffff:")}


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    for name, value in HEADERS.items():
        if name == "Server" or name not in response.headers:
            response.headers[name] = value
