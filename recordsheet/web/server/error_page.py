"""Shows a refusal as a readable page when a browser opens an address, as it does with a wrong link."""

import html

from aiohttp import web
from aiohttp.typedefs import Handler

# Without a link no file can be fetched, so the page carries its own style.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_PAGE = """<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Recordsheet</title>
<body style="font: 1.2rem/1.4 system-ui, sans-serif; margin: 2em auto; max-width: 30em; padding: 0 1em">
<main><h1>Recordsheet</h1><p>{words}</p></main>
</body>
</html>
"""


@web.middleware
async def refusals_as_pages(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except web.HTTPClientError as refusal:
        if "text/html" not in request.headers.get("Accept", ""):
            raise
        return web.Response(
            status=refusal.status,
            text=_PAGE.format(words=html.escape(refusal.text or "")),
            content_type="text/html",
            headers={"Content-Security-Policy": _POLICY},
        )
