"""Answers what a phone in a campaign fetches when it wants it: the recruits, its own sheets and the plot."""

from functools import partial

from aiohttp import web

from recordsheet.web.campaign.commands import Spending
from recordsheet.web.campaign.table import CampaignTable
from recordsheet.web.commands import Message
from recordsheet.web.server.access import AccessControl
from recordsheet.web.server.routes import Routes, json_response, query_of, svg_response
from recordsheet.web.server.thread_bridge import ThreadBridge


class CampaignRoutes(Routes):
    first_page = "campaign/index.html"
    message_type = Message[Spending]

    def __init__(self, table: CampaignTable, access: AccessControl, bridge: ThreadBridge) -> None:
        super().__init__(table, access, bridge)
        self._table = table
        access.opens = "campaign"

    def _own_routes(self) -> list[web.RouteDef]:
        return [
            web.get("/{key}/recruits", self._recruits),
            web.get("/{key}/plot.svg", self._plot),
            web.get("/{key}/sheet", self._sheet),
        ]

    async def _recruits(self, request: web.Request) -> web.Response:
        return json_response(await self._bridge.call(partial(self._table.recruits, self._access.role_of(request))))

    async def _plot(self, request: web.Request) -> web.Response:
        query = query_of(request)
        return svg_response(await self._bridge.call(partial(self._table.plot, query.width, query.dark)))

    async def _sheet(self, request: web.Request) -> web.Response:
        query, role = query_of(request), self._access.role_of(request)
        return json_response(await self._bridge.call(partial(self._table.sheet, role, query.unit, query.width)))
