"""All the phones around one live campaign. A player's role is a side that is named by his id."""

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import chain

import msgspec

from recordsheet.campaign import market
from recordsheet.campaign.chronicle import story_of
from recordsheet.campaign.live import LiveCampaign
from recordsheet.campaign.state import Campaign, Player
from recordsheet.campaign.story import Story
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.files.library.library import Library
from recordsheet.play.desks.roles import Role
from recordsheet.sheets.campaign.plot import ON_DARK, points_plot
from recordsheet.sheets.painting import LIGHT
from recordsheet.sheets.screen import width_of
from recordsheet.sheets.svg import as_svg
from recordsheet.text.errors import Refusal
from recordsheet.web.campaign import encoding, views
from recordsheet.web.campaign.commands import Buy, Refund, Spending
from recordsheet.web.table import sheets
from recordsheet.web.table.gathering import Gathering, Seat
from recordsheet.web.table.receipts import Receipts
from recordsheet.web.table.views import Sheet

_PIXELS_PER_POINT, _PLOT_HEIGHT = 1.4, 140.0


class _Moment:
    """What is worked out once for each change to the campaign, and only if a phone asks."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self.views: dict[Role, str] = {}

    @cached_property
    def story(self) -> Story:
        return story_of(self._campaign)

    @cached_property
    def league(self) -> views.League:
        return encoding.league_view(self.story)


class CampaignTable(Gathering[Spending]):
    def __init__(self, live: LiveCampaign, library: Library) -> None:
        super().__init__()
        self._live, self._library = live, library
        self._now = _Moment(live.campaign)
        self._receipts = Receipts(live.ledger.bookmark)
        live.listeners.append(self._follow)

    def leave(self) -> None:
        self._live.listeners.remove(self._follow)

    def _follow(self, _: object) -> None:
        self._now = _Moment(self._live.campaign)
        self._changed()

    def _player(self, role: Role) -> Player:
        if not role.side:
            raise Refusal("a spectator only watches.")
        return self._live.campaign.player(role.side)

    # What phones are shown

    def view(self, seat: Seat) -> str:
        role, live = seat[0], self._live
        if role not in self._now.views:
            player = live.campaign.players.get(role.side)
            view = views.CampaignView(
                role=player.name if player else "Spectator",
                revision=live.ledger.bookmark.cursor,
                trouble="The laptop cannot save the campaign. Look at its screen." if live.keeper.trouble else "",
                league=self._now.league,
                force=encoding.force_view(live.ledger, player) if player else None,
            )
            self._now.views[role] = msgspec.json.encode(view).decode()
        return self._now.views[role]

    def recruits(self, role: Role) -> list[views.Offer]:
        return [encoding.offer_view(self._live.campaign, offer) for offer in self._recruits(self._player(role))]

    def _recruits(self, player: Player) -> Iterator[market.Offer]:
        campaign = self._live.campaign
        for listing in self._library.listings(campaign.game.key):
            try:
                yield market.recruit(campaign, player.id, listing.design)
            except Refusal:  # The laptop's library says what is wrong with it.
                continue

    def plot(self, width: float, is_dark: bool) -> bytes:
        points = width / _PIXELS_PER_POINT
        plot = points_plot(self._now.story, points, _PLOT_HEIGHT)
        return as_svg(plot.boxes, points, plot.height, ON_DARK if is_dark else LIGHT)

    def _own(self, role: Role, unit_id: int) -> tuple[Battle, Unit]:
        force = self._live.campaign.force_of(self._player(role).id)
        if unit_id not in force.units:
            raise Refusal("that unit is not in your force.")
        return force, force.units[unit_id]

    def figure_picture(self, role: Role, unit_id: int, is_dark: bool) -> bytes:
        return sheets.figure_picture(self._live.campaign.game, *self._own(role, unit_id), is_dark=is_dark)

    def sheet_picture(self, role: Role, unit_id: int, width: float, is_dark: bool) -> bytes:
        sheet = sheets.laid_out(self._live.campaign.game, *self._own(role, unit_id), width)
        return sheets.sheet_picture(sheet, is_dark=is_dark)

    def sheet(self, role: Role, unit_id: int, width: float) -> Sheet:
        game, (force, unit) = self._live.campaign.game, self._own(role, unit_id)
        sheet = sheets.laid_out(game, force, unit, width)
        figures = sheets.figures_on(game, force, unit, sheet, is_ours=False)
        return Sheet(width=width_of(sheet), height=sheet.height, figures=figures, buttons=())

    # What phones may do

    def carry_out(self, seat: Seat, sender: str, number: int, command: Spending) -> str:
        return self._receipts.once(sender, number, partial(self._carry_out, seat[0], command), saves=True)

    def _carry_out(self, role: Role, command: Spending) -> None:
        player = self._player(role)
        match command:
            case Buy():
                self._buy(player, command)
            case Refund():
                last = encoding.last_purchase(self._live.ledger, player.id)
                if command.entry not in last:
                    raise Refusal("that is no longer your last purchase, so nothing was undone.")
                self._live.strike(*last)

    def _offers(self, player: Player) -> Iterator[tuple[views.Offer, list[market.Offer]]]:
        """Give each offer as a phone shows it, with all that it buys."""
        campaign = self._live.campaign
        wrecks = market.salvage(campaign, player.id)
        if together := encoding.every_wreck(campaign, wrecks):
            yield together, wrecks
        for_units = chain(market.jobs(campaign, player.id), market.advances(campaign, player.id))
        for offer in chain(wrecks, for_units, self._recruits(player)):
            yield encoding.offer_view(campaign, offer), [offer]

    def _buy(self, player: Player, command: Buy) -> None:
        for shown, offers in self._offers(player):
            if shown.key == command.offer:
                if shown.cost != command.cost or shown.warning not in {"", command.warning}:
                    raise Refusal("the price or what you can spend has just changed, so nothing was spent. Look again.")
                self._live.buy(*offers)
                return
        raise Refusal("that is no longer on offer, so nothing was spent.")
