"""Works a campaign out from its entries. No entry is ever dropped: one that no longer fits leaves a snag."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from msgspec.structs import replace

from recordsheet.campaign import market
from recordsheet.campaign.aftermath import bring_home, pay, pay_income
from recordsheet.campaign.entries import (
    Accepted,
    Advanced,
    Begun,
    Edited,
    Ended,
    Entry,
    Granted,
    HandedOver,
    JobDone,
    Joined,
    Paired,
    Purchase,
    RatesSet,
    Recruited,
    Renamed,
    Retired,
    RulesSet,
    Salvaged,
    Struck,
    TakenIn,
    Trouble,
)
from recordsheet.campaign.state import Campaign, Player, Round, Snag
from recordsheet.campaign.units import merged, private
from recordsheet.engine.state.battle import Unit
from recordsheet.engine.state.between_battles import Sum
from recordsheet.text.messages import Message, say

_Numbered = tuple[int, Entry]


def reckon(campaign: Campaign, entries: Mapping[int, Entry]) -> Campaign:
    """Fill in an empty campaign."""
    campaign.log = dict(entries)
    campaign.struck = {number for entry in entries.values() if isinstance(entry, Struck) for number in entry.entries}
    standing = [(number, entry) for number, entry in entries.items() if number not in campaign.struck]
    for number, entry in _in_effect(standing):
        apply(campaign, number, entry)
    _tidy(campaign)
    accepted = {(entry.entry, entry.trouble) for _, entry in standing if isinstance(entry, Accepted)}
    campaign.snags = [snag for snag in campaign.snags if (snag.entry, snag.trouble) not in accepted]
    return campaign


def _tidy(campaign: Campaign) -> None:
    """Give the results the players' names as they are now, and leave in the rounds only those who are players."""
    players = campaign.players
    for key, battle in campaign.battles.items():
        names = {side.side: players[side.player].name for side in battle.taken.sides if side.player in players}
        sides = tuple(side.but(player=names.get(side.side, side.side)) for side in battle.result.sides)
        campaign.battles[key] = replace(battle, result=battle.result.but(sides=sides))
    for place, each in enumerate(campaign.rounds):
        tables = tuple(table for table in each.tables if players.keys() >= set(table.players))
        campaign.rounds[place] = replace(each, tables=tables, byes=tuple(bye for bye in each.byes if bye in players))


def renewed(campaign: Campaign, offers: Iterable[market.Offer]) -> list[Entry]:
    """Give the entries for some offers, each as it would stand once those before it had been taken."""
    players = {key: replace(player, units=dict(player.units), accounts=[]) for key, player in campaign.players.items()}
    battles = {key: replace(battle, salvaged=set(battle.salvaged)) for key, battle in campaign.battles.items()}
    trial, entries = replace(campaign, players=players, battles=battles, snags=[]), []
    for offer in offers:
        entries.append(market.as_it_stands(trial, offer).entry)
        apply(trial, 0, entries[-1])
    return entries


def changes_the_past(entry: Entry) -> bool:
    """Say whether a new entry needs the whole campaign worked out again. Any other is just applied."""
    return isinstance(entry, TakenIn | Paired | Struck | Accepted | RatesSet | Renamed)


def _in_effect(entries: list[_Numbered]) -> Iterator[_Numbered]:
    """Put each battle where it was begun, and each round where it was first paired, in its latest version."""
    latest = {_subject(entry): (number, entry) for number, entry in entries if not isinstance(entry, Begun)}
    placed: dict[object, _Numbered] = {}
    afresh = max(
        (number for number, entry in entries if isinstance(entry, RatesSet) and entry.from_the_start), default=0
    )
    # A round that is changed may take in a player who joined after it was first paired.
    yield from (each for each in entries if each[0] == afresh or isinstance(each[1], Joined))
    for number, entry in entries:
        if subject := _subject(entry):
            placed.setdefault(subject, latest.get(subject, (number, entry)))
        elif not isinstance(entry, Joined) and not (isinstance(entry, RatesSet) and number <= afresh):
            placed[number] = number, entry
    # A battle whose beginning was undone has no place of its own, and the order of dropping must not matter.
    for _, run in groupby(placed.values(), lambda each: isinstance(each[1], TakenIn)):
        yield from sorted(run, key=lambda each: _order(each[1]))


def _order(entry: Entry) -> tuple[int, str]:
    return (entry.fixture.number, entry.fixture.id) if isinstance(entry, TakenIn) else (0, "")


def _subject(entry: Entry) -> tuple[str, str | int] | None:
    if isinstance(entry, Begun | TakenIn):
        return "battle", entry.fixture.id
    return ("round", entry.round) if isinstance(entry, Paired) else None


def apply(campaign: Campaign, number: int, entry: Entry) -> None:
    match entry:
        case Joined():
            player = Player(id=entry.player, name=entry.name, force=entry.force, record=list(entry.record))
            player.solo = entry.solo
            campaign.players[player.id] = player
            _add(player, entry.units)
        case RatesSet():
            campaign.rates = entry.rates
        case RulesSet():
            campaign.house_rules = entry.house_rules
        case Paired():
            _pair(campaign, number, entry)
        case Ended():
            campaign.ended = number
        case Begun():
            campaign.awaited[number] = entry.fixture
        case TakenIn():
            bring_home(campaign, number, entry)
        case Renamed() | Retired() | HandedOver() | Edited() | Granted() | Purchase() | Salvaged():
            if entry.player in campaign.players:
                _Dealing(campaign, number, entry, campaign.players[entry.player]).apply()


def _pair(campaign: Campaign, number: int, entry: Paired) -> None:
    campaign.rounds.append(
        Round(number=entry.round, tables=entry.tables, byes=entry.byes, bye_points=campaign.rates.bye)
    )
    for player in filter(None, map(campaign.players.get, entry.byes)):
        pay_income(campaign, number, player, say("Income for the bye in round {round}", round=entry.round))


def _add(player: Player, units: tuple[Unit, ...]) -> None:
    for unit in units:
        key = player.last_id + 1 if unit.id in player.units else unit.id
        player.units[key] = unit.but(id=key, side=player.force)
        player.last_id = max(player.last_id, key)


class _Dealing:
    """Applies an entry that concerns one player."""

    def __init__(self, campaign: Campaign, number: int, entry: Entry, player: Player) -> None:
        self._campaign, self._number, self._entry, self._player = campaign, number, entry, player

    def apply(self) -> None:
        player = self._player
        match entry := self._entry:
            case Renamed():
                self._rename(entry)
            case Retired():
                player.retired = entry.retired
            case HandedOver():
                player.solo = entry.solo
            case Edited():
                self._edit(entry)
            case Granted():
                pay(player, self._number, entry.text, Sum(entry.amount, say("by the organiser")))
            case Recruited():
                _add(player, entry.units)
                self._charge(entry, market.recruits_cost(self._campaign, entry.units))
            case Salvaged():
                self._salvage(entry)
            case JobDone() | Advanced():
                if (unit := player.tagged(entry.unit)) is None:
                    self._snag("void", say("The unit was lost or had left by then, so nothing is charged."))
                elif isinstance(entry, JobDone):
                    self._job(entry, unit)
                else:
                    self._advance(entry, unit)

    def _rename(self, entry: Renamed) -> None:
        player = self._player
        player.name, player.force = entry.name, entry.force
        player.units = {key: unit.but(side=entry.force) for key, unit in player.units.items()}

    def _edit(self, entry: Edited) -> None:
        player, after = self._player, {unit.service.tag: unit for unit in entry.after}
        for before in entry.before:
            now, edited = player.tagged(before.service.tag), after.pop(before.service.tag, None)
            if now is None and edited is not None:
                self._snag("void", say("It changes a unit that is no longer in the force."))
            elif now is not None and edited is None:
                del player.units[now.id]
            elif now is not None and edited is not None:
                player.units[now.id] = merged(before, edited, now)
        _add(player, tuple(after.values()))

    def _job(self, entry: JobDone, unit: Unit) -> None:
        job = next((job for job in self._campaign.game.between_battles.jobs(unit) if job.name == entry.job), None)
        if job is None:
            self._snag("void", say("The unit no longer needs it, so nothing is charged."))
            return
        self._player.units[unit.id] = job.after
        cost = market.job_cost(self._campaign, job)
        self._charge(entry, Sum(cost.amount, private(self._player, unit, cost.working, say("private"))))

    def _charge(self, entry: Purchase, cost: Sum) -> None:
        player = self._player
        pay(player, self._number, entry.text, Sum(-cost.amount, cost.working))
        if cost.amount != entry.cost:
            self._snag("price", say("It now costs {now:,}, and not {then:,}.", now=cost.amount, then=entry.cost))
        if cost.amount and player.funds < 0 and not entry.overspent:
            self._snag(
                "overspent", say("It now leaves {name} overspent by {gap:,}.", name=player.name, gap=-player.funds)
            )

    def _advance(self, entry: Advanced, unit: Unit) -> None:
        rules = self._campaign.game.between_battles
        offers = rules.advances(unit, entry.who, self._campaign.rates)
        if (offer := next((offer for offer in offers if offer.name == entry.advance), None)) is None:
            is_alive = any(person.who == entry.who and person.is_alive for person in rules.people(unit))
            why = "It can no longer be taken" if is_alive else "He was dead by then"
            self._snag("void", say("{why}, so it has no effect.", why=say(why)))
            return
        self._player.units[unit.id] = offer.after
        if (left := offer.after.service.unspent(entry.who)) < 0 and not entry.overspent:
            self._snag("overspent", say("It now takes {gap} more experience than had been earned.", gap=-left))

    def _salvage(self, entry: Salvaged) -> None:
        battle = self._campaign.battles.get(entry.battle)
        wrecks = market.wrecks(self._campaign, battle, entry.player) if battle else ()
        found = next((worth for wreck, worth in wrecks if wreck.id == entry.wreck), None)
        if battle is None or found is None:
            self._snag("void", say("That is no longer the wreck of a beaten enemy, so it pays nothing."))
            return
        battle.salvaged.add(entry.wreck)
        pay(self._player, self._number, entry.text, found)

    def _snag(self, trouble: Trouble, why: Message) -> None:
        text = say("{entry} {why}", entry=self._entry.text, why=why)
        self._campaign.snags.append(Snag(self._number, trouble, self._player.id, text))
