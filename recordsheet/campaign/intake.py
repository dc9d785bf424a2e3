"""Judges a battle that is handed to a campaign, and sums up what it came to."""

from collections.abc import Mapping
from copy import copy
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from recordsheet.campaign.entries import Contingent, Entry, Fighter, Joined, TakenIn
from recordsheet.campaign.ledger import Ledger
from recordsheet.campaign.loose_battles import fingerprint_of
from recordsheet.campaign.mustered import Mustered, kills_by
from recordsheet.campaign.packing import packed, unpacked
from recordsheet.campaign.standings import result_of
from recordsheet.campaign.state import Player
from recordsheet.campaign.units import as_type, enlisted, new_id
from recordsheet.engine.actions.edits import RenameSide
from recordsheet.engine.actions.photos import picture_name
from recordsheet.engine.log.fixture import Fixture, Seat
from recordsheet.engine.log.history import History
from recordsheet.engine.reports.kills import kills_in
from recordsheet.engine.state.battle import Unit
from recordsheet.engine.state.record import kind_of
from recordsheet.engine.state.service import Service
from recordsheet.files.battle.restoring import rows_since
from recordsheet.games import name_of
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import say
from recordsheet.text.words import fold, some, unused_names

Verdict = Literal["taken", "corrected", "same", "older", "unfinished", "foreign", "forked", "refused"]
"""Only the first two change the campaign. A forked copy can be taken in by insisting."""


class Arrival(Struct, frozen=True):
    """What became of one battle that was handed in."""

    verdict: Verdict
    text: str
    battle: str = ""
    """Its id, if it is one of the campaign's."""
    path: Path | None = None

    @property
    def changed(self) -> bool:
        return self.verdict in ("taken", "corrected")


def version_of(history: History) -> tuple[int, int]:
    """Of two copies of a battle that have not forked, the later has the higher version."""
    fixture = history.bookmark.fixture
    return len(history.revisions), fixture.moves if fixture else 0


class Intake:
    """Gathers the entries and attachments for the battles of one drop."""

    def __init__(self, ledger: Ledger, *, insist: bool = False) -> None:
        self._ledger, self._insist = ledger, insist
        self.entries: list[Entry] = []
        self.attachments: dict[str, bytes] = {}
        self._new: dict[str, History] = {}

    def offer(self, history: History, title: str) -> Arrival:
        campaign, fixture = self._ledger.campaign, self._fixture_of(history)
        if fixture is None or name_of(history.game.key) != name_of(campaign.game.key):
            other = history.bookmark.fixture
            if other is not None:
                return Arrival("foreign", f"{title} belongs to another campaign, {other.campaign_title}.")
            return Arrival("foreign", f"{title} was not begun from this campaign, so its units are not these forces'.")
        verdict, why = self._judge(history, fixture)
        if verdict in ("taken", "corrected"):
            why += self.take(history, fixture, is_correction=verdict == "corrected")
        return Arrival(verdict, f"{fixture.title} {why}", fixture.id)

    def _fixture_of(self, history: History) -> Fixture | None:
        """The battle that a campaign grew from has no mark of it in its own file, and is known by its entries."""
        campaign, fixture = self._ledger.campaign, history.bookmark.fixture
        if fixture is not None and fixture.campaign == campaign.id:
            return fixture
        first = next((each for each in campaign.log.values() if isinstance(each, TakenIn)), None)
        return (
            first.fixture
            if first and not first.fixture.number and first.fixture.id == fingerprint_of(history)
            else None
        )

    def _held(self, battle_id: str) -> History | None:
        battle = self._ledger.campaign.battles.get(battle_id)
        if battle_id in self._new or battle is None:
            return self._new.get(battle_id)
        try:
            return unpacked(self._ledger, battle.taken)
        except Refusal:
            return None

    def _judge(self, history: History, fixture: Fixture) -> tuple[Verdict, str]:
        verdict = self._compared(history, fixture.id)
        if verdict == "same":
            return verdict, "has been brought in already."
        if verdict == "older" and not self._insist:
            return verdict, "is an older copy than the one that has been brought in, so nothing has changed."
        if not history.battle.is_over:
            return "unfinished", "is not over, so nothing has changed. Finish it or call time, and take it in again."
        if len(history.battle.teams()) < 2:
            return "refused", "has no two sides that are enemies, so nothing has changed."
        if any(seat.player not in self._ledger.campaign.players for seat in fixture.seats):
            return "refused", "was fought by somebody who is no longer in the campaign, so nothing has changed."
        if verdict == "forked" and not self._insist:
            return (
                verdict,
                "and the copy that has been brought in each have changes of their own, so nothing has changed.",
            )
        return (
            ("taken", "has been brought in.") if verdict == "taken" else ("corrected", "has replaced its earlier copy.")
        )

    def _compared(self, history: History, battle_id: str) -> Verdict:
        version, held = version_of(history), self._held(battle_id)
        if held is None:
            if (battle := self._ledger.campaign.battles.get(battle_id)) is None:
                return "taken"
            return "older" if version < (battle.taken.revisions, battle.fixture.moves) else "corrected"
        if not _is_same_line(history, held):
            return "forked"
        if version > version_of(held):
            return "corrected"
        if (len(history.revisions), history.bookmark.cursor) == (len(held.revisions), held.bookmark.cursor):
            return "same"
        return "older" if version < version_of(held) else "forked"

    def take(self, history: History, fixture: Fixture, *, is_correction: bool = False) -> str:
        """Add the battle's entry, and give anything that there is to remark."""
        history = copy(history)
        history.bookmark = replace(history.bookmark, fixture=fixture)
        fought, result = Mustered.of(history), result_of(history, fixture.title)
        sides = _contingents(self._ledger, fought, fixture)
        whole, picture = packed(history), history.pictures.get(history.battle.scenario.picture, b"")
        self.attachments |= {picture_name(each): each for each in (whole, picture) if each}
        template = "{battle} is corrected." if is_correction else "{battle} is brought in."
        self.entries.append(
            TakenIn(
                text=say(template, battle=fixture.title),
                fixture=fixture,
                result=result,
                sides=sides,
                revisions=len(history.revisions),
                copy=picture_name(whole),
                picture=picture_name(picture) if picture else "",
            )
        )
        self._new[fixture.id] = history
        lent = [each.came.name for side in sides if side.player for each in side.units if not each.came.service.tag]
        return f" What was added during the battle does not join its force: {some(lent)}." if lent else ""

    def found_on(self, history: History, title: str, players: Mapping[str, str]) -> None:
        """Make a player of each side of a finished battle, with the force that it began with, and take it in."""
        campaign, fought = self._ledger.campaign, Mustered.of(history)
        sides = history.battle.sides()
        wanted = (players.get(side) or fought.battle.scenario.side(side).player.strip() or side for side in sides)
        names = unused_names(wanted, ())
        seats = []
        for side, name in zip(sides, names, strict=True):
            player = Player(id=new_id(), name=name, force=side)
            went = fought.battle.under_own_names([_as_fitted_out(fought, unit) for unit in fought.units_of(side)])
            units = enlisted(campaign.game, player, [unit.on_hand() for unit in went])
            record = tuple(each.but(side="") for each in fought.battle.record_of(side))
            text = say("{player} joins with {force}.", player=name, force=side)
            joined = Joined(text=text, player=player.id, name=name, force=side, units=units, record=record)
            self.entries.append(joined.but(solo=history.battle.scenario.side(side).solo))
            tags = {old.id: new.service.tag for old, new in zip(went, units, strict=True)}
            seats.append(Seat(player=player.id, side=side, units=tags))
        fixture = Fixture(
            campaign=campaign.id,
            campaign_title=campaign.title,
            id=fingerprint_of(history),
            number=0,
            title=title,
            seats=tuple(seats),
        )
        self.take(history, fixture)


def _is_same_line(one: History, other: History) -> bool:
    """Say whether one copy has all that the other ever recorded. Entries and revisions are only ever added to."""
    first, second = rows_since(one, 0, 0), rows_since(other, 0, 0)
    pairs = (*zip(first.entries, second.entries, strict=False), *zip(first.revisions, second.revisions, strict=False))
    return all(ours == theirs for ours, theirs in pairs)


def _as_fitted_out(fought: Mustered, unit: Unit) -> Unit:
    return fought.muster.set_up.get(unit.id) or fought.muster.joined[unit.id]


def _players_by_side(fought: Mustered, fixture: Fixture) -> dict[str, str]:
    """Follow each player's side through any renaming."""
    sides = {seat.player: seat.side for seat in fixture.seats}
    for entry in fought.history if fixture.number else ():
        if entry.stands and entry.action["do"] == kind_of(RenameSide):
            old, new = fold(entry.action["side"]), entry.action["name"]
            sides = {player: new if fold(side) == old else side for player, side in sides.items()}
    for seat in fixture.seats:
        if sides[seat.player] not in fought.battle.sides():
            own = (fought.battle.units[key].side for key in seat.units if key in fought.battle.units)
            sides[seat.player] = next(own, seat.side)
    return {side: player for player, side in sides.items()}


def _contingents(ledger: Ledger, fought: Mustered, fixture: Fixture) -> tuple[Contingent, ...]:
    players, kills, muster = _players_by_side(fought, fixture), kills_in(fought.history), fought.muster
    seats = {seat.player: seat for seat in fixture.seats}
    owners = {key: seat.player for seat in fixture.seats for key in seat.units}
    # A unit that was taken off before play began has stayed at home.
    stayed = muster.removed.keys() - muster.removed_in_play if fixture.number else set()
    present = [unit for unit in fought.battle.units.values() if unit.id not in stayed]

    def stored(unit: Unit, tags: Mapping[int, str]) -> Unit:
        return as_type(ledger.game.unit_type, unit.but(service=Service(tag=tags.get(unit.id, ""))))

    contingents = []
    for side in fought.history.battle.sides():
        player = players.get(side, "")
        tags = seats[player].units if player else {}
        # A unit that changed sides in the battle still goes home to the force that sent it.
        came = [unit for unit in present if unit.id in tags or (unit.side == side and unit.id not in owners)]
        went = [muster.joined[unit.id] if fixture.number else _as_fitted_out(fought, unit) for unit in came]
        fighters = tuple(
            Fighter(went=stored(before, tags), came=stored(after, tags), kills=kills.get(after.id, {}))
            for before, after in zip(
                fought.battle.under_own_names(went), fought.battle.under_own_names(came), strict=True
            )
        )
        contingents.append(Contingent(side=side, player=player, units=fighters, kills=kills_by(fought, side)))
    return tuple(contingents)
