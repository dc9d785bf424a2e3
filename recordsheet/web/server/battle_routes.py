"""Answers what a phone at a battle fetches when it wants it: the log, the odds, sheets and pictures."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from aiohttp import web

from recordsheet.engine.actions.odds import percent
from recordsheet.engine.game import Game
from recordsheet.play.desks.open_form import OddsQuestion
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital
from recordsheet.web.commands import Command, Message
from recordsheet.web.server.access import AccessControl
from recordsheet.web.server.routes import Routes, json_response, query_of
from recordsheet.web.server.thread_bridge import ThreadBridge
from recordsheet.web.table.table import Table


class BattleRoutes(Routes):
    first_page = "index.html"
    message_type = Message[Command]

    def __init__(self, table: Table, access: AccessControl, bridge: ThreadBridge) -> None:
        super().__init__(table, access, bridge)
        self._table = table
        self._odds_worker = ThreadPoolExecutor(max_workers=1)

    def _own_routes(self) -> list[web.RouteDef]:
        return [
            web.get("/{key}/log", self._log),
            web.get("/{key}/odds", self._odds),
            web.get("/{key}/sheet", self._sheet),
            web.get("/{key}/set-up.jpg", self._set_up_picture),
        ]

    def close(self) -> None:
        self._odds_worker.shutdown(wait=False, cancel_futures=True)

    async def _log(self, request: web.Request) -> web.Response:
        log = partial(self._table.log, self._access.role_of(request), query_of(request).before)
        return json_response(await self._bridge.call(log))

    async def _odds(self, request: web.Request) -> web.Response:
        seat = self._device(request, query_of(request).device).seat
        question = await self._bridge.call(partial(self._table.odds_question, seat))
        work = partial(_odds_in_words, self._table.live.game, question)
        return json_response(await asyncio.get_running_loop().run_in_executor(self._odds_worker, work))

    async def _sheet(self, request: web.Request) -> web.Response:
        query = query_of(request)
        seat = self._device(request, query.device).seat
        return json_response(await self._bridge.call(partial(self._table.sheet, seat, query.unit, query.width)))

    async def _figure_picture(self, request: web.Request) -> web.Response:
        response = await super()._figure_picture(request)
        response.headers["Cache-Control"] = "private, max-age=600"  # Its address changes with the unit.
        return response

    async def _set_up_picture(self, request: web.Request) -> web.Response:
        return web.Response(body=await self._bridge.call(self._table.picture), content_type="image/jpeg")


def _odds_in_words(game: Game, question: OddsQuestion | None) -> str:
    with suppress(Refusal):  # The form itself asks for any figure that is blank.
        odds = game.forecaster().odds(question.battle, question.action, question.answers) if question else None
        return (
            " · ".join(f"{capital(name)}: {percent(chance)}" for name, chance in odds.foremost or odds.headlines[:2])
            if odds
            else ""
        )
    return ""
