"""Says how a campaign stands, and what to do next. All of it may be read by every player."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from recordsheet.campaign import market
from recordsheet.campaign.chronicle import story_of
from recordsheet.campaign.entries import Table
from recordsheet.campaign.state import Campaign, Player
from recordsheet.engine.state.battle import Unit
from recordsheet.text.words import amount_in_words, capital, counted, listed, shortened, some

Step = Literal["join", "equip", "check", "pair", "fight", "wait", "over"]


class Glance(Struct, frozen=True):
    """A player, in four short lines."""

    id: str
    name: str
    force: str
    funds: str
    is_overspent: bool
    to_do: str


def glance_at(campaign: Campaign, player: Player) -> Glance:
    units = player.known_units
    force = " · ".join([counted(len(units), "unit"), *([player.force] if player.force != player.name else [])])
    funds = f"Price {campaign.price_of(units):,} · funds {amount_in_words(player.funds)}"
    to_do = "Retired" if player.retired else capital(", ".join(to_do_for(campaign, player))) if units else "No units"
    if campaign.ended and not player.retired:
        to_do = ""
    elif player.solo and units and not player.retired:
        to_do = f"Recordsheet, {player.solo}"
    return Glance(player.id, player.name, force, funds, player.funds < 0, to_do)


def to_do_for(campaign: Campaign, player: Player) -> Iterator[str]:
    if any(map(campaign.game.between_battles.jobs, player.known_units)):
        yield "refit"
    if any(can_advance(campaign, unit) for unit in player.known_units):
        yield "advance"
    serving = {unit.service.tag for unit in player.units.values()}
    lost = [price for tag, price in player.first_prices.items() if tag not in serving]
    if lost and player.funds >= min(lost):
        yield "recruit"
    if market.salvage(campaign, player.id):
        yield "salvage"


def can_advance(campaign: Campaign, unit: Unit) -> bool:
    rules, rates = campaign.game.between_battles, campaign.rates
    return any(
        offer.cost <= each.points for each in unit.service.experience for offer in rules.advances(unit, each.who, rates)
    )


def condition_of(campaign: Campaign, units: Sequence[Unit]) -> str:
    worn = sum(bool(campaign.game.between_battles.jobs(unit)) for unit in units)
    return f"{worn} to refit" if worn else "fresh"


def pairing_in_words(campaign: Campaign, table: Table) -> str:
    return " v ".join(listed(shortened(campaign.player(key).name) for key in side) for side in table.sides)


def balance_in_words(prices: Mapping[str, int]) -> str:
    if len(prices) < 2:
        return ""
    (dearest, most), *_, (_, least) = sorted(prices.items(), key=lambda each: -each[1])
    if most == least:
        return "The sides are level."
    share = f" ({(most - least) / least:.0%})" if least else ""
    return f"The gap is {most - least:,}{share}, in favour of {shortened(dearest)}."


def unplayed(campaign: Campaign) -> list[tuple[int, Table]]:
    """List the pairings that have not been set up, each with its round, from the latest round."""
    return [
        (each.number, table)
        for each in reversed(campaign.rounds)
        for table in each.tables
        if campaign.fixture_at(each.number, table) is None
    ]


def next_step(campaign: Campaign) -> tuple[Step, str]:
    players = campaign.active_players
    latest = campaign.rounds[-1].number if campaign.rounds else 0
    if campaign.snags:
        things = "One thing no longer adds up" if len(campaign.snags) == 1 else "Some things no longer add up"
        return "check", f"{things}. Settle that on the Overview."
    if campaign.ended:
        return "over", f"The campaign is over. {story_of(campaign).headline}"
    waiting = [table for number, table in unplayed(campaign) if number == latest]
    # One whose force is wiped out does not hold up the rest of the round.
    due = [campaign.player(key) for key in waiting[0].players] if waiting else [] if campaign.awaited else players
    if bare := [player.name for player in due if not player.known_units]:
        return "equip", f"Choose units for {some(list(map(shortened, bare)))}: click the name, and then Recruit."
    if len(players) < 2:
        return "join", "Add each player, with a force."
    if waiting:
        return "fight", f"Round {latest}: set up the next battle, {pairing_in_words(campaign, waiting[0])}."
    if campaign.awaited:
        battles = counted(len(campaign.awaited), "battle")
        return "wait", f"Waiting for {battles}. Open one to play it, or drop its finished file here."
    if not campaign.battles and not latest:
        return "pair", "When everybody has joined, pair round 1."
    done = f"Round {latest} is over." if latest else "The battle is in."
    if busy := [shortened(player.name) for player in players if not player.solo and any(to_do_for(campaign, player))]:
        return "pair", f"{done} Refit {some(busy)}, and then pair round {latest + 1}."
    return "pair", f"{done} Post the story, or pair round {latest + 1}."
