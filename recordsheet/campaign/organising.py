"""Makes the entries for what the organiser does, and refuses what could not be kept."""

from collections import Counter
from collections.abc import Sequence

from recordsheet.campaign.entries import (
    Begun,
    Edited,
    Ended,
    Entry,
    HandedOver,
    Joined,
    Paired,
    Recruited,
    Renamed,
    Struck,
    Table,
    TakenIn,
)
from recordsheet.campaign.pairings import pairings
from recordsheet.campaign.standings import Result, SideResult
from recordsheet.campaign.state import Campaign, Player
from recordsheet.campaign.units import as_type, enlisted, in_force, new_id, refuse_other_game
from recordsheet.engine.state.battle import Battle
from recordsheet.engine.state.scenario import Solo
from recordsheet.files.scripts.script import Script
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import MOST_ROWS, Name
from recordsheet.text.messages import list_of, say
from recordsheet.text.reading import read
from recordsheet.text.words import fold, listed, quoted, unused_name


def tidy_name(name: str, what: str) -> str:
    if not name.strip():
        raise Refusal(f"type {what}.")
    with at(what):
        return str(read(Name, " ".join(name.split())))


def _free_name(name: str, others: Sequence[Player]) -> str:
    name = tidy_name(name, "the player's name")
    if any(fold(other.name) == fold(name) for other in others):
        raise Refusal(f"{quoted(name)} is in the campaign already. Give this player another name.")
    return name


def joining(campaign: Campaign, name: str, force: Script | Battle | None, title: str) -> Joined:
    game, others = campaign.game, list(campaign.players.values())
    if len(others) >= MOST_ROWS:
        raise Refusal(f"a campaign has at most {MOST_ROWS} players.")
    name = _free_name(name, others)
    if isinstance(force, Script):
        refuse_other_game(game, force)
        title = title.strip() or force.title
        force = force.start
    force = force or game.battle_type()
    if len(force.sides()) > 1:
        raise Refusal(f"a force has one side, and this has {listed(force.sides())}. Save one side as a force first.")
    title = tidy_name(title.strip() or next(iter(force.sides()), name), "the force's name")
    player = Player(id=new_id(), name=name, force=unused_name(title, [other.force for other in others]))
    return Joined(
        text=say(
            "{player} joins." if player.force == name else "{player} joins with {force}.",
            player=name,
            force=player.force,
        ),
        player=player.id,
        name=name,
        force=player.force,
        units=enlisted(game, player, force.under_own_names([unit for unit in force.units.values() if unit.survives])),
        record=tuple(battle.but(side="") for battle in force.past_battles),
    )


def renaming(campaign: Campaign, player_id: str, name: str, force: str) -> Renamed:
    player = campaign.player(player_id)
    others = [other for other in campaign.players.values() if other is not player]
    name, force = _free_name(name, others), tidy_name(force, "the force's name")
    if any(fold(other.force) == fold(force) for other in others):
        raise Refusal(f"another force is called {quoted(force)}. Give this one another name.")
    template = "{old} is now {name}." if force == name else "{old} is now {name}, with {force}."
    text = say(template, old=player.name, name=name, force=force)
    return Renamed(text=text, player=player.id, name=name, force=force)


def handing_over(campaign: Campaign, player_id: str, temper: Solo) -> HandedOver:
    template = "Recordsheet plays {force}, and is {temper}." if temper else "{force} is taken back from Recordsheet."
    text = say(template, force=campaign.player(player_id).force, temper=say(temper))
    return HandedOver(text=text, player=player_id, solo=temper)


def editing(campaign: Campaign, player_id: str, was: Battle, force: Battle) -> Edited | None:
    player, game = campaign.player(player_id), campaign.game
    same = {key: key for key in was.units.keys() & force.units.keys()}
    kept = {
        key: in_force(as_type(game.unit_type, force.units[key]), player, same).but(service=was.units[key].service)
        for key in same
    }
    changed = [key for key, unit in was.units.items() if kept.get(key) != unit]
    new = enlisted(game, player, [unit for key, unit in force.units.items() if key not in same], beside=kept)
    if not changed and not new:
        return None
    return Edited(
        text=say("{force} is edited by hand.", force=player.force),
        player=player.id,
        before=tuple(was.units[key] for key in changed),
        after=(*(kept[key] for key in changed if key in kept), *new),
    )


def at_no_cost(campaign: Campaign, entry: Entry) -> Entry:
    if not isinstance(entry, Recruited):
        return entry
    names = list_of([unit.name for unit in entry.units], most=4)
    text = say("{player} adds {units} at no cost.", player=campaign.player(entry.player).name, units=names)
    return Edited(text=text, player=entry.player, before=(), after=entry.units)


def ending(campaign: Campaign) -> Ended:
    if campaign.ended:
        raise Refusal("the campaign is over already.")
    if not campaign.battles:
        raise Refusal("no battle has been brought in yet, so there is no champion to name.")
    return Ended(text=say("The campaign is over."))


def refuse_if_over(campaign: Campaign) -> None:
    if campaign.ended:
        raise Refusal("the campaign is over. To play on, click Reopen the campaign on the Overview.")


def next_round(campaign: Campaign) -> Paired:
    """Pair those who have not retired. Two who are still fighting each other count as having met."""
    refuse_if_over(campaign)
    ids = {player.name: player.id for player in campaign.active_players}
    if len(ids) < 2:
        raise Refusal("a round needs two players.")
    names = {player.id: player.name for player in campaign.players.values()}
    under_way = [
        Result(
            title=fixture.title,
            sides=tuple(
                SideResult(side=seat.side, player=names.get(seat.player, ""), team=seat.side, outcome="unfinished")
                for seat in fixture.seats
            ),
        )
        for fixture in campaign.awaited.values()
    ]
    offer = pairings(
        [row.player for row in campaign.standings() if row.player in ids],
        [*campaign.results, *under_way],
        [names[bye] for each in campaign.rounds for bye in each.byes],
    )
    number = max((each.number for each in campaign.rounds), default=0) + 1
    return Paired(
        text=say("Round {round} is paired.", round=number),
        round=number,
        tables=tuple(Table(sides=((ids[one],), (ids[other],))) for one, other in offer.pairs),
        byes=(ids[offer.bye],) if offer.bye else (),
    )


def changed_round(campaign: Campaign, number: int, tables: Sequence[Table], byes: Sequence[str]) -> Paired:
    if all(each.number != number for each in campaign.rounds):
        raise Refusal(f"round {number} has not been paired.")
    if any(len(table.sides) < 2 or not all(table.sides) for table in tables):
        raise Refusal("a pairing needs two sides, each with a player.")
    places = Counter(campaign.player(key).name for key in (*(key for each in tables for key in each.players), *byes))
    if twice := [name for name, count in places.items() if count > 1]:
        raise Refusal(f"{listed(twice)} can have only one place in a round.")
    text = say("The pairings of round {round} are changed.", round=number)
    return Paired(text=text, round=number, tables=tuple(tables), byes=tuple(byes))


def striking(campaign: Campaign, number: int) -> Struck:
    """A battle or a round goes in all its versions."""
    entry = campaign.log.get(number)
    if entry is None or number in campaign.struck or isinstance(entry, Struck):
        raise Refusal("that entry cannot be struck out.")
    numbers = [number]
    match entry:
        case TakenIn():
            same = (
                key
                for key, each in campaign.log.items()
                if isinstance(each, TakenIn) and each.fixture.id == entry.fixture.id
            )
            numbers = list(same)
        case Paired():
            numbers = [
                key for key, each in campaign.log.items() if isinstance(each, Paired) and each.round == entry.round
            ]
        case Begun() if entry.fixture.id in campaign.battles:
            raise Refusal("this battle has been brought in. Strike that out first.")
        case Joined():
            fixtures = (*campaign.awaited.values(), *(battle.fixture for battle in campaign.battles.values()))
            if any(seat.player == entry.player for fixture in fixtures for seat in fixture.seats):
                raise Refusal(f"{campaign.player(entry.player).name} has a battle in the campaign, so can only retire.")
    return Struck(text=say("Struck out: {entry}", entry=entry.text), entries=tuple(numbers))
