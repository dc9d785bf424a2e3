"""What a player can buy, learn or salvage now. `LiveCampaign.buy` takes any of these offers."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from recordsheet.campaign.entries import Advanced, Entry, JobDone, Recruited, Salvaged
from recordsheet.campaign.state import Campaign, Fought, Player
from recordsheet.campaign.units import enlisted, private
from recordsheet.engine.state import between_battles
from recordsheet.engine.state.battle import Unit
from recordsheet.engine.state.between_battles import Job, Sum
from recordsheet.engine.state.rates import share
from recordsheet.files.games import Design, files_for
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Message, Secret, say, sentences


class Offer(Struct, frozen=True, kw_only=True):
    """It is for the eyes of its own player, since it may tell of a hidden reserve."""

    kind: Literal["job", "recruit", "advance", "salvage"]
    key: str
    """Names the offer among the player's, for as long as it stands."""
    player: str
    name: str
    unit: int = 0
    """The id in the force of the unit that a job or an advance is for."""
    who: int = 0
    cost: int
    """In funds, or in experience for an advance. Salvage pays, so its cost is below 0."""
    working: Message
    """How the cost comes about, or what an advance does."""
    warning: Message | None = None
    entry: Entry
    design: Design | None = None


def at_rate(amount: Sum, percent: int) -> Sum:
    if percent == 100:
        return amount
    working = say("{percent}% of {amount:,} ({working})", percent=percent, amount=amount.amount, working=amount.working)
    return Sum(share(amount.amount, percent), working)


def job_cost(campaign: Campaign, job: Job[Unit]) -> Sum:
    return at_rate(Sum(job.amount, job.working), getattr(campaign.rates, job.kind))


def recruits_cost(campaign: Campaign, units: Sequence[Unit]) -> Sum:
    prices = [campaign.game.between_battles.full_price(unit) for unit in units]
    each = ((unit.name, price.amount) for unit, price in zip(units, prices, strict=True))
    return at_rate(prices[0] if len(prices) == 1 else Sum.of(each), campaign.rates.recruits)


def wrecks(campaign: Campaign, battle: Fought, player_id: str) -> Iterator[tuple[Unit, Sum]]:
    """Give the enemy's wrecks that are still there, each with what it pays, if this player won."""
    winners = {side.side for side in battle.result.sides if side.outcome == "won"}
    if not any(side.player == player_id and side.side in winners for side in battle.taken.sides):
        return
    for unit in (each.came for side in battle.taken.sides if side.side not in winners for each in side.units):
        if not unit.survives and unit.id not in battle.salvaged:
            pay = at_rate(campaign.game.between_battles.wreck(unit), campaign.rates.salvage)
            if pay.amount:
                yield unit, pay


def jobs(campaign: Campaign, player_id: str) -> list[Offer]:
    player, offers = campaign.player(player_id), []
    for unit in player.units.values():
        for job in campaign.game.between_battles.jobs(unit):
            cost, tag = job_cost(campaign, job), unit.service.tag
            warning = _short_of_funds(player, cost.amount)
            text = say("{player} pays for {unit}: {job}.", player=player.name, unit=unit.name, job=say(job.name))
            entry = JobDone(
                text=_discreetly(player, unit, text),
                player=player.id,
                cost=cost.amount,
                overspent=bool(warning),
                unit=tag,
                job=job.name,
            )
            offers.append(
                Offer(
                    kind="job",
                    key=f"job {tag} {job.name}",
                    player=player.id,
                    name=job.name,
                    unit=unit.id,
                    cost=cost.amount,
                    working=cost.working,
                    warning=_with_absence(campaign, unit, warning),
                    entry=entry,
                )
            )
    return offers


def advances(campaign: Campaign, player_id: str) -> list[Offer]:
    """List all that can be learnt. What somebody lacks the experience for has a warning."""
    player, rules, offers = campaign.player(player_id), campaign.game.between_battles, []
    for unit in player.units.values():
        for person in rules.people(unit):
            has, tag = unit.service.unspent(person.who), unit.service.tag
            name = say("{name} of {unit}", name=person.name, unit=unit.name) if person.who else person.name
            for lesson in rules.advances(unit, person.who, campaign.rates):
                text = say("{name} takes an advance: {advance}.", name=name, advance=lesson.name)
                short = say(
                    "{name} has {has} experience, and this costs {cost}.", name=person.name, has=has, cost=lesson.cost
                )
                entry = Advanced(
                    text=_discreetly(player, unit, text),
                    player=player.id,
                    cost=lesson.cost,
                    overspent=lesson.cost > has,
                    unit=tag,
                    who=person.who,
                    advance=lesson.name,
                )
                offers.append(
                    Offer(
                        kind="advance",
                        key=f"advance {tag} {person.who} {lesson.name}",
                        player=player.id,
                        name=lesson.name,
                        unit=unit.id,
                        who=person.who,
                        cost=lesson.cost,
                        working=_effect(campaign, player, unit, lesson),
                        warning=_with_absence(campaign, unit, short if entry.overspent else None),
                        entry=entry,
                    )
                )
    return offers


def salvage(campaign: Campaign, player_id: str) -> list[Offer]:
    player = campaign.player(player_id)
    return [
        Offer(
            kind="salvage",
            key=f"salvage {battle.id} {wreck.id}",
            player=player.id,
            name=wreck.name,
            cost=-pay.amount,
            working=pay.working,
            entry=Salvaged(
                text=say(
                    "{player} salvages {wreck} from {battle}.",
                    player=player.name,
                    wreck=wreck.name,
                    battle=battle.result.title,
                ),
                player=player.id,
                battle=battle.id,
                wreck=wreck.id,
            ),
        )
        for battle in campaign.battles.values()
        for wreck, pay in wrecks(campaign, battle, player.id)
    ]


def recruit(campaign: Campaign, player_id: str, design: Design) -> Offer:
    """Offer the units of one of the library's designs."""
    player = campaign.player(player_id)
    built = files_for(campaign.game.key).units_of(design, 1, player.force)
    units = enlisted(campaign.game, player, list(map(campaign.game.between_battles.as_recruit, built)))
    cost = recruits_cost(campaign, units)
    warning = _short_of_funds(player, cost.amount)
    text = say("{player} recruits {design}.", player=player.name, design=design.name)
    return Offer(
        kind="recruit",
        key=f"recruit {design.name}",
        player=player.id,
        name=design.name,
        cost=cost.amount,
        working=cost.working,
        warning=warning,
        design=design,
        entry=Recruited(text=text, player=player.id, cost=cost.amount, overspent=bool(warning), units=units),
    )


def as_it_stands(campaign: Campaign, offer: Offer) -> Offer:
    """Give an offer anew, since the force may have changed since it was made."""
    if offer.design is not None:
        return recruit(campaign, offer.player, offer.design)
    standing = {"job": jobs, "advance": advances, "salvage": salvage}[offer.kind](campaign, offer.player)
    if (found := next((each for each in standing if each.key == offer.key), None)) is None:
        raise Refusal(f"{offer.name} is no longer on offer.")
    return found


def _short_of_funds(player: Player, cost: int) -> Message | None:
    if not cost or cost <= player.funds:
        return None
    return say("This leaves {player} overspent by {gap:,}.", player=player.name, gap=cost - player.funds)


def _with_absence(campaign: Campaign, unit: Unit, warning: Message | None) -> Message | None:
    """A battle has its own copy of each unit, which nothing that is bought later can reach."""
    for fixture in campaign.awaited.values():
        if any(unit.service.tag in seat.units.values() for seat in fixture.seats):
            template = "{unit} has gone to {battle}, so this takes effect only after that battle."
            return sentences(say(template, unit=unit.name, battle=fixture.title), warning)
    return warning


def _effect(campaign: Campaign, player: Player, unit: Unit, lesson: between_battles.Offer[Unit]) -> Message:
    if campaign.game.secrets_of([unit]) == campaign.game.secrets_of([lesson.after]):
        return lesson.effect
    return say("{effect}", effect=Secret(player.id, lesson.effect, say("a secret figure changes")))


def _discreetly(player: Player, unit: Unit, text: Message) -> Message:
    return private(player, unit, text, say("{player} makes a private purchase.", player=player.name))
