"""The window's way to games that are written in a file. Their code is loaded only when it is asked for."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Protocol

from recordsheet.files.battle.keeper import DRAFTS, GAME_DRAFT
from recordsheet.files.disk import files_in, home
from recordsheet.games import VERSION_MARK, game_workshop
from recordsheet.ui.host import Host

Choices = list[tuple[str, Callable[[], object]]]
"""The labels and commands of a menu."""


class GameWorkshop(Protocol):
    def games(self, take: Callable[[str], object]) -> Choices: ...
    def starts(self) -> Choices: ...
    def own_games(self) -> Choices: ...
    def add(self, path: Path, encoding: str | None) -> None: ...
    def offer_draft(self) -> None: ...
    def offer_update(self) -> None: ...


class WrittenGames:
    def __init__(self, host: Host, new_battle: Callable[[str], object], open_sheets: Callable[[Path], object]) -> None:
        self._host, self._commands = host, (new_battle, open_sheets)
        host.replaced.connect(self.offer_update)

    @cached_property
    def workshop(self) -> GameWorkshop:
        workshop: GameWorkshop = game_workshop(self._host, *self._commands)
        return workshop

    def offer_draft(self) -> None:
        if files_in(home() / DRAFTS, GAME_DRAFT):
            self.workshop.offer_draft()

    def offer_update(self) -> None:
        if VERSION_MARK in self._host.live.game.key:
            self.workshop.offer_update()
