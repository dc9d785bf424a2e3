"""How Recordsheet runs a force between the battles of a campaign."""

from collections.abc import Iterator
from random import Random

from recordsheet.campaign import market
from recordsheet.campaign.live import LiveCampaign
from recordsheet.campaign.market import Offer
from recordsheet.campaign.state import Campaign, Player
from recordsheet.engine.state.battle import Battle
from recordsheet.files.games import files_for
from recordsheet.files.library.library import Library
from recordsheet.files.library.matching_force import Priced, matching_force, priced
from recordsheet.files.scripts.forces import joined

_MOST_AHEAD = 1.1
"""It recruits up to this many times its first price or its dearest rival's, since somebody has to find the models."""


def rivals_price(campaign: Campaign) -> int:
    """Give the price of the dearest force that a person plays, as far as everybody can see."""
    return max((campaign.price_of(each.known_units) for each in campaign.active_players if not each.solo), default=0)


def starting_force(campaign: Campaign, library: Library, rng: Random) -> Battle:
    battle = campaign.game.battle_type()
    if price := rivals_price(campaign):
        for each in matching_force(_recruits(campaign, library), price, rng):
            battle = battle.with_units(joined(battle, each.units))
    return battle


def spend(live: LiveCampaign, library: Library) -> None:
    """Spend for each force that Recordsheet plays, in one step for Undo. One that is away at a battle waits."""
    campaign = live.campaign
    away = {seat.player for fixture in campaign.awaited.values() for seat in fixture.seats}
    offers: list[Offer] = []
    for player in campaign.active_players:
        if player.solo and player.id not in away:
            offers += _purchases(campaign, player, library, offers)
    live.buy(*offers)


def _purchases(campaign: Campaign, player: Player, library: Library, taken: list[Offer]) -> list[Offer]:
    """It salvages, refits from the cheapest job up, and then recruits. It never overspends."""
    shared = {offer.key for offer in taken if offer.kind == "salvage"}
    bought = [offer for offer in market.salvage(campaign, player.id) if offer.key not in shared]
    bought += _advances(campaign, player)
    funds = player.funds - sum(offer.cost for offer in bought if offer.kind == "salvage")
    for job in sorted(market.jobs(campaign, player.id), key=lambda job: job.cost):
        if job.cost <= max(0, funds):
            bought.append(job)
            funds -= job.cost
    if funds <= 0:
        return bought
    full_price = campaign.game.between_battles.full_price
    room = _MOST_AHEAD * max(sum(player.first_prices.values()), rivals_price(campaign))
    room -= sum(full_price(unit).amount for unit in player.units.values())
    for each in sorted(_recruits(campaign, library), key=lambda each: -each.price):
        offer = market.recruit(campaign, player.id, each.design)
        while offer.cost <= funds and each.price <= room:
            bought.append(offer)
            funds, room = funds - offer.cost, room - each.price
    return bought


def _advances(campaign: Campaign, player: Player) -> Iterator[Offer]:
    """Each veteran takes the first advance that he has earned."""
    taught = set()
    for offer in market.advances(campaign, player.id):
        if offer.warning is None and (offer.unit, offer.who) not in taught:
            taught.add((offer.unit, offer.who))
            yield offer


def _recruits(campaign: Campaign, library: Library) -> list[Priced]:
    game = campaign.game.key
    return priced(files_for(game), library.designs(game).values(), "Recordsheet")
