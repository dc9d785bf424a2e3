"""Makes the views of a campaign. Whatever a player is shown of a force is of his own."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence

import msgspec

from recordsheet.campaign import market
from recordsheet.campaign.entries import Begun, Purchase, Salvaged
from recordsheet.campaign.ledger import Ledger
from recordsheet.campaign.standings import HOW_PLAYERS_RANK
from recordsheet.campaign.state import Campaign, Player, words
from recordsheet.campaign.story import Round, Story, place_of, score_of, told
from recordsheet.engine.actions.results import Trouble
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.between_battles import Sum
from recordsheet.play.games import play_for
from recordsheet.sheets import service
from recordsheet.sheets.games import sheets_for
from recordsheet.text.words import amount_in_words, capital, listed
from recordsheet.web.campaign import views

_MOST_VETERANS, _MOST_DEAD, _MOST_ROUNDS, _MOST_ACCOUNTS = 10, 50, 10, 200


def league_view(story: Story) -> views.League:
    ranks = [
        views.Rank(
            player=row.player,
            won=row.won,
            drawn=row.drawn,
            lost=row.lost,
            byes=story.byes[row.player],
            objectives=row.objectives,
            points=row.points,
        )
        for row in story.table
    ]
    return views.League(
        title=story.title,
        progress=story.progress,
        headline=story.headline,
        how=HOW_PLAYERS_RANK,
        ranks=ranks,
        has_plot=bool(story.results),
        chapters=[_chapter(each) for each in reversed(story.rounds[-_MOST_ROUNDS:])],
        veterans=story.veterans[:_MOST_VETERANS],
        dead=story.dead[:_MOST_DEAD],
        more_dead=max(0, len(story.dead) - _MOST_DEAD),
    )


def _chapter(each: Round) -> views.Chapter:
    lines = [(f"{told(result)} {score_of(result)}".strip(), place_of(result)) for result in each.results]
    lines += [(f"{one} against {other}", "To play") for one, other in each.to_play]
    return views.Chapter(title=each.title, lines=[*lines, *([(each.bye, f"Bye{each.bye_reward}")] if each.bye else [])])


def _funds(campaign: Campaign, amount: int) -> str:
    measure = campaign.game.between_battles.measure
    return f"{amount_in_words(amount)} {'point' if (abs(amount), measure) == (1, 'points') else measure}"


def offer_view(campaign: Campaign, offer: market.Offer) -> views.Offer:
    is_advance, warning = offer.kind == "advance", words(offer.warning, offer.player) if offer.warning else ""
    price = f"{offer.cost:,} experience" if is_advance else _funds(campaign, abs(offer.cost))
    go = {"advance": "Learn it", "salvage": "Salvage it", "recruit": "Recruit"}.get(offer.kind, "Pay")
    return views.Offer(
        key=offer.key,
        name=offer.name,
        cost=offer.cost,
        price=f"pays {price}" if offer.cost < 0 else price if offer.cost else "free",
        working=capital(words(offer.working, offer.player)),
        warning=warning,
        go=f"{go} anyway" if warning else go,
    )


def every_wreck(campaign: Campaign, wrecks: Sequence[market.Offer]) -> views.Offer | None:
    """Offer them all at once, if there are several."""
    if len(wrecks) < 2:
        return None
    pay = Sum.of((wreck.name, -wreck.cost) for wreck in wrecks)
    return views.Offer(
        key="every wreck",
        name=f"All {len(wrecks)} wrecks",
        cost=-pay.amount,
        price=f"pays {_funds(campaign, pay.amount)}",
        working=words(pay.working),
        warning="",
        go="Salvage them",
    )


def last_purchase(ledger: Ledger, player_id: str) -> list[int]:
    """List the entries that a player may undo himself, which are all that he bought in one step.

    What has gone into a battle is for the organiser to strike out.
    """
    campaign = ledger.campaign

    def is_his(number: int) -> bool:
        entry = campaign.log[number]
        return number not in campaign.struck and isinstance(entry, Purchase | Salvaged) and entry.player == player_id

    for number, entry in reversed(campaign.log.items()):
        if is_his(number):
            return [*filter(is_his, next(each.added for each in reversed(ledger.revisions) if number in each.added))]
        seats = entry.fixture.seats if isinstance(entry, Begun) and number not in campaign.struck else ()
        if any(seat.player == player_id for seat in seats):
            break
    return []


def _last_purchase(ledger: Ledger, player_id: str) -> views.LastPurchase | None:
    if not (numbers := last_purchase(ledger, player_id)):
        return None
    text = words(ledger.campaign.log[numbers[0]].text, player_id)
    more = f" And {len(numbers) - 1} more." if len(numbers) > 1 else ""
    return views.LastPurchase(entry=numbers[0], text=text + more)


def force_view(ledger: Ledger, player: Player) -> views.Force:
    campaign = ledger.campaign
    battle, wrecks = campaign.force_of(player.id), market.salvage(campaign, player.id)
    offers: dict[int, list[market.Offer]] = defaultdict(list)
    for offer in (*market.jobs(campaign, player.id), *market.advances(campaign, player.id)):
        offers[offer.unit].append(offer)
    accounts = [
        views.Account(
            text=words(line.text, player.id),
            amount=amount_in_words(line.amount, "+"),
            working=capital(words(line.working, player.id)),
            balance=amount_in_words(line.balance),
        )
        for line in reversed(player.accounts[-_MOST_ACCOUNTS:])
    ]
    return views.Force(
        title=player.force,
        funds=_funds(campaign, player.funds),
        is_overspent=player.funds < 0,
        price=_funds(campaign, campaign.price_of(player.units.values())),
        next_battle=_next_battle(campaign, player),
        warnings=[*_warnings(campaign, player)],
        units=[_veteran(campaign, battle, unit, offers[unit.id]) for unit in player.units.values()],
        salvage=[*filter(None, [every_wreck(campaign, wrecks)]), *(offer_view(campaign, offer) for offer in wrecks)],
        accounts=accounts,
        last_purchase=_last_purchase(ledger, player.id),
    )


def _next_battle(campaign: Campaign, player: Player) -> str:
    if campaign.ended or not campaign.rounds:
        return ""
    now = campaign.rounds[-1]
    if player.id in now.byes:
        return f"You have the bye in round {now.number}."
    fought = (each for each in campaign.battles.values() if each.round == now.number)
    if any(seat.player == player.id for battle in fought for seat in battle.fixture.seats):
        return ""
    own = (table for table in now.tables if player.id in table.players)
    enemies = [
        campaign.players[key].name for table in own for side in table.sides if player.id not in side for key in side
    ]
    return f"You play {listed(enemies)} in round {now.number}." if enemies else ""


def _warnings(campaign: Campaign, player: Player) -> Iterator[str]:
    for fixture in campaign.awaited.values():
        if any(seat.player == player.id for seat in fixture.seats):
            yield f"{fixture.title} has yet to be brought in. This is your force as it was before that battle."
    yield from (words(snag.text, player.id) for snag in campaign.snags if snag.player == player.id)


def _veteran(campaign: Campaign, battle: Battle, unit: Unit, offers: Sequence[market.Offer]) -> views.Veteran:
    game, rules = campaign.game, campaign.game.between_battles
    people, price = rules.people(unit), rules.price(unit)
    learners = []
    for person in people:
        if advances := [offer for offer in offers if offer.kind == "advance" and offer.who == person.who]:
            learner = views.Learner(
                name=person.name,
                experience=f"has {amount_in_words(unit.service.unspent(person.who))} experience",
                can_afford=any(offer.warning is None for offer in advances),
                advances=[offer_view(campaign, offer) for offer in advances],
            )
            learners.append(learner)
    hidden = [Trouble("hidden reserve", "warning")] if unit.is_hidden else []
    return views.Veteran(
        id=unit.id,
        name=unit.name,
        record=service.in_a_line(unit.service, people) or "Yet to fight",
        troubles=[*hidden, *play_for(game.key).unit_summary(battle, unit.on_hand()).troubles],
        price=f"Worth {_funds(campaign, price.amount)} ({words(price.working)})",
        stamp=hashlib.blake2s(msgspec.json.encode(unit), digest_size=6).hexdigest(),
        has_figure=bool(sheets_for(game.key).figure(battle, unit, 48, 48)),
        battles=[service.battle_in_words(each) for each in reversed(unit.service.battles)],
        jobs=[offer_view(campaign, offer) for offer in offers if offer.kind == "job"],
        learners=learners,
    )
