"""Tells a campaign's story so far, for everybody to read."""

from collections import Counter, defaultdict
from itertools import groupby

from recordsheet.campaign.entries import Table
from recordsheet.campaign.standings import Result
from recordsheet.campaign.state import Campaign, Fallen
from recordsheet.campaign.story import Mention, Round, Story
from recordsheet.engine.state.service import Service
from recordsheet.text.words import capital, counted, fold, listed


def story_of(campaign: Campaign) -> Story:
    return Story(
        title=campaign.title,
        game=campaign.game.title,
        forces={player.name: player.force for player in campaign.players.values()},
        rounds=_paired_rounds(campaign) if campaign.rounds else _loose_rounds(campaign.results),
        is_over=bool(campaign.ended),
        veterans=_veterans(campaign),
        dead=[_epitaph(campaign, list(together)) for _, together in groupby(campaign.fallen, _loss)][::-1],
    )


def _paired_rounds(campaign: Campaign) -> list[Round]:
    results: dict[int, list[Result]] = defaultdict(list)
    have_fought: dict[int, set[str]] = defaultdict(set)
    for battle in campaign.battles.values():
        results[battle.round].append(battle.result)
        have_fought[battle.round] |= {seat.player for seat in battle.fixture.seats}

    def names(players: tuple[str, ...]) -> str:
        return listed(campaign.players[player].name for player in players) if players else ""

    def pair(table: Table) -> tuple[str, str]:
        first, *others = table.sides
        return names(first), names(tuple(player for side in others for player in side))

    rounds = {number: Round(number, fought) for number, fought in results.items()}
    for each in campaign.rounds:
        to_play = [pair(table) for table in each.tables if not have_fought[each.number] >= set(table.players)]
        to_play = [] if campaign.ended else to_play
        points = campaign.points_for_byes(each)
        rounds[each.number] = Round(each.number, results[each.number], names(each.byes), to_play, points)
    return [rounds[number] for number in sorted(rounds)]


def _loose_rounds(results: list[Result]) -> list[Round]:
    """Where nobody was paired, a battle falls in the round after its players' last."""
    rounds: dict[int, list[Result]] = defaultdict(list)
    last: dict[str, int] = {}
    for result in results:
        players = [fold(side.player) for side in result.sides]
        number = 1 + max(last.get(player, 0) for player in players)
        rounds[number].append(result)
        last |= dict.fromkeys(players, number)
    return [Round(number, fought) for number, fought in sorted(rounds.items())]


def _veterans(campaign: Campaign) -> list[Mention]:
    """One is of note for a kill, an advance or a second battle."""
    serving = [(unit, player) for player in campaign.players.values() for unit in player.known_units]
    merits = [
        ((each.service.kills, len(each.service.advances), len(each.service.battles)), each, player)
        for each, player in serving
    ]
    merits.sort(key=lambda merit: merit[0], reverse=True)
    return [
        Mention(unit.name, player.name, _deeds(unit.service)) for merit, unit, player in merits if merit > (0, 0, 1)
    ]


def _deeds(service: Service) -> str:
    taken = Counter(advance.name for advance in service.advances)
    return " · ".join([_tally(service), *(name if times == 1 else f"{name} ×{times}" for name, times in taken.items())])


def _tally(service: Service) -> str:
    return counted(len(service.battles), "battle") + (f" and {counted(service.kills, 'kill')}" if service.kills else "")


def _loss(fallen: Fallen) -> tuple[str, str, str, Service, bool]:
    """All who fell with one unit in one battle share a line."""
    return fallen.player, fallen.battle, fallen.unit or fallen.name, fallen.service, fallen.captured


def _epitaph(campaign: Campaign, together: list[Fallen]) -> Mention:
    last, people = together[-1], [each for each in together if each.unit]
    named = [each.name for each in people if not each.is_nameless]
    player, service = campaign.players[last.player].name, last.service
    if last.unit:
        others = [counted(len(people) - len(named), "other")] if len(people) > len(named) else []
        who = listed([*named, *others]) if named else f"{len(people)} men" if people[1:] else last.name
        return Mention(capital(who), player, f"Of {last.unit}, fell in {last.battle}")
    career = f", after {_tally(service)}" if len(service.battles) > 1 or service.kills else ""
    crew = f", with {listed(named)}" if named else ""
    return Mention(last.name, player, f"{last.fate} in {last.battle}{career}{crew}")
