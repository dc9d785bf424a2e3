"""Shares a campaign with its players' phones, and shows their codes one at a time."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QListWidget, QWidget

from recordsheet.campaign.live import LiveCampaign
from recordsheet.files.library.library import Library
from recordsheet.play.desks.roles import SPECTATOR, Role
from recordsheet.text.words import shortened
from recordsheet.ui.phones.dialog import PhonesDialog
from recordsheet.ui.phones.sharing import Sharing
from recordsheet.web.campaign.table import CampaignTable
from recordsheet.web.links import SideLink, campaign_links_name, new_key
from recordsheet.web.server.campaign_routes import CampaignRoutes


class CampaignSharing(Sharing):
    def __init__(
        self, live: LiveCampaign, library: Library, address: str | None = None, port: int | None = None
    ) -> None:
        # A battle may be shared at the same time, and must find its own port free.
        super().__init__(campaign_links_name(live.campaign.id), address, port, ports_above_the_usual=1)
        self.live = live
        self._names: dict[str, str] = {}
        self._note_players()
        self._serve(partial(CampaignRoutes, CampaignTable(live, library)))
        live.listeners.append(self._follow)

    def stop(self) -> None:
        self.live.listeners.remove(self._follow)
        super().stop()

    def name_of(self, role: Role) -> str:
        return self._names.get(role.side, "Spectators")

    def _keys(self) -> dict[Role, str]:
        """A player who has left keeps his link for Undo, but it opens nothing meanwhile."""
        players = {Role("side", player): self._links.sides[player].key for player in self._names}
        return {**players, SPECTATOR: self._links.spectator}

    def _note_players(self) -> bool:
        """Give each player but Recordsheet a link, and say whether the players have changed."""
        players = self.live.campaign.players.items()
        before, self._names = self._names, {key: each.name for key, each in players if not each.solo}
        for player in self._names:
            self._links.sides.setdefault(player, SideLink(new_key()))
        return before != self._names

    def _follow(self, _: object) -> None:
        if self._note_players():
            self._links_changed()


class CampaignPhonesDialog(PhonesDialog):
    """A link lasts for the whole campaign and spends funds, so no code is left where another player may scan it."""

    how = "Choose a player, and have him scan his code. Anyone who has his link can see his force and spend its funds."
    may = {"side": "Sees this force, and spends its funds", "spectator": "Sees only the standings and the story"}

    def __init__(self, parent: QWidget, sharing: CampaignSharing, stop: Callable[[], object]) -> None:
        self._roles: list[Role] = []
        self._players = QListWidget()
        self._players.setAccessibleName("Players")
        self._players.setProperty("look", "list")
        super().__init__(parent, sharing, stop, beside=self._players)
        self._players.currentRowChanged.connect(self._lay_out_again)
        self._players.setFocus()

    def _roles_shown(self) -> list[Role]:
        return self._roles[self._players.currentRow() :][:1]

    def _draw(self) -> None:
        sharing, players = self._sharing, self._players
        roles = [SPECTATOR, *(role for role in sharing.links() if role.side)]
        if roles != self._roles:
            chosen, self._roles = self._roles_shown(), roles
            players.blockSignals(True)
            players.clear()
            players.addItems([""] * len(roles))
            players.setCurrentRow(next((roles.index(role) for role in chosen if role in roles), 0))
            players.blockSignals(False)
        for place, role in enumerate(roles):
            joined = " · joined" if sharing.table.here.get(role) else ""
            players.model().setData(players.model().index(place, 0), shortened(sharing.name_of(role), 40) + joined)
        super()._draw()
