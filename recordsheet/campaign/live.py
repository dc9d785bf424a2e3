"""The open campaign, which the window and the phones both command. Each command is saved before it returns."""

import datetime
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Self

import msgspec
from msgspec.structs import replace

from recordsheet.campaign import organising
from recordsheet.campaign.entries import (
    Accepted,
    Begun,
    Entry,
    Granted,
    RatesSet,
    Retired,
    RulesSet,
    Table,
)
from recordsheet.campaign.file import CAMPAIGNS, MOST_ENTRIES, CampaignKeeper, DamagedCampaign, entry_decoder
from recordsheet.campaign.intake import Arrival, Intake, version_of
from recordsheet.campaign.ledger import Bookmark, Ledger, Opening
from recordsheet.campaign.market import Offer
from recordsheet.campaign.next_battle import Plan, set_up
from recordsheet.campaign.packing import unpacked
from recordsheet.campaign.reckoning import renewed
from recordsheet.campaign.state import Campaign, Player, Round, Snag
from recordsheet.campaign.units import as_type, new_id
from recordsheet.engine.game import Game
from recordsheet.engine.log.history import History
from recordsheet.engine.state.battle import Battle, HouseRules
from recordsheet.engine.state.rates import Rates
from recordsheet.engine.state.scenario import Solo
from recordsheet.files.battle.file import LARGEST_BATTLE, read_battle
from recordsheet.files.battle.keeper import Rescue
from recordsheet.files.scripts.script import Script
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import say

_MOST_ATTACHED = LARGEST_BATTLE // 2
"""This leaves room for the entries, so that the file is never too large to open."""


class LiveCampaign:
    """Bad input raises a `Refusal` and changes nothing. A failed save leaves its reason in `keeper.trouble`."""

    def __init__(self, keeper: CampaignKeeper, *, saves: bool = True) -> None:
        """A simulation, which needs no file, passes `saves=False`."""
        self.keeper, self.ledger, self._saves = keeper, keeper.history, saves
        self.listeners: list[Callable[[Rescue | None], None]] = []
        """Each is called after every change, and told if the file had gone or had been replaced."""
        self._decoder = entry_decoder(self.ledger.game)

    @classmethod
    def new(
        cls,
        game: Game,
        title: str,
        house_rules: HouseRules | None = None,
        rates: Rates | None = None,
        *,
        saves: bool = True,
    ) -> Self:
        """It has no file until its first change, or until `save`."""
        title, usual = organising.tidy_name(title, "the campaign's title"), game.battle_type().house_rules
        rules = as_type(type(usual), house_rules or usual)
        opening = Opening(id=new_id(), house_rules=rules, rates=rates or game.between_battles.rates)
        return cls(CampaignKeeper(Ledger(game, opening, Bookmark(title)), title, CAMPAIGNS), saves=saves)

    @classmethod
    def from_battle(
        cls,
        history: History,
        battle_title: str,
        title: str,
        rates: Rates | None = None,
        players: Mapping[str, str] | None = None,
    ) -> Self:
        """Begin a campaign whose first battle is this finished one. `players` may name the player of each side."""
        if not history.battle.is_over or len(history.battle.teams()) < 2:
            raise Refusal("a campaign grows from a finished battle. Finish this one or call time, and try again.")
        live = cls.new(history.game, title, history.battle.house_rules, rates)
        intake = Intake(live.ledger)
        names = {side: organising.tidy_name(name, "each player's name") for side, name in (players or {}).items()}
        intake.found_on(history, battle_title, names)
        live.record(*intake.entries, attachments=intake.attachments)
        return live

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls(CampaignKeeper.open(path, CAMPAIGNS))

    @property
    def campaign(self) -> Campaign:
        """Ask again after each change, and keep nothing of it but ids."""
        return self.ledger.campaign

    def save(self) -> None:
        """Save and tell the listeners. Call it to try again after a failed save, and `keeper.close` when done."""
        rescue = self.keeper.save() if self._saves else None
        for listener in list(self.listeners):
            listener(rescue)

    def undo(self) -> None:
        """`ledger.to_undo` and `ledger.to_redo` give the entries that these two would move."""
        self.ledger.undo()
        self.save()

    def redo(self) -> None:
        self.ledger.redo()
        self.save()

    def retitle(self, title: str) -> None:
        self.ledger.bookmark.title = self.campaign.title = organising.tidy_name(title, "the campaign's title")
        if self.campaign.title != self.keeper.title:
            self.keeper.rename(self.campaign.title)
        self.save()

    def join(self, name: str, force: Script | Battle | None = None, title: str = "", solo: Solo = "") -> Player:
        """Add a player at any time, with a saved force and its record, or with nothing yet."""
        entry = organising.joining(self.campaign, name, force, title).but(solo=solo)
        self.record(entry)
        return self.campaign.player(entry.player)

    def rename(self, player_id: str, name: str, force: str) -> None:
        self.record(organising.renaming(self.campaign, player_id, name, force))

    def hand_over(self, player_id: str, temper: Solo) -> None:
        """Have Recordsheet play a force in the battles that are set up from now on, or with no temper take it back."""
        if temper != self.campaign.player(player_id).solo:
            self.record(organising.handing_over(self.campaign, player_id, temper))

    def retire(self, player_id: str, retired: bool = True) -> None:
        """A player who has retired keeps his place in the standings, and is no longer paired."""
        template = "{player} retires." if retired else "{player} comes back."
        text = say(template, player=self.campaign.player(player_id).name)
        self.record(Retired(text=text, player=player_id, retired=retired))

    def edit_force(self, player_id: str, force: Battle, was: Battle | None = None) -> None:
        """Change a force by hand, at no cost. `force` is an edited `was`, which `Campaign.force_of` gave."""
        if entry := organising.editing(self.campaign, player_id, was or self.campaign.force_of(player_id), force):
            self.record(entry)

    def buy(self, *offers: Offer, free: bool = False) -> None:
        """Take offers from `market`, as one step for Undo. Overspending is only a warning.

        Recruits may be `free`, for a player who is choosing his starting force.
        """
        entries = renewed(self.campaign, offers)
        self.record(*(organising.at_no_cost(self.campaign, entry) if free else entry for entry in entries))

    def grant(self, player_id: str, amount: int, reason: str = "") -> None:
        """Give funds, or with less than 0 take them."""
        template = "{player} is given {amount:,}{why}." if amount >= 0 else "{player} is fined {amount:,}{why}."
        why = say(": {reason}", reason=reason.strip().rstrip(".")) if reason.strip() else ""
        text = say(template, player=self.campaign.player(player_id).name, amount=abs(amount), why=why)
        self.record(Granted(text=text, player=player_id, amount=amount))

    def set_rates(self, rates: Rates, *, from_the_start: bool = False) -> None:
        """Change the rates for the battles begun and the purchases made from now on, or else for all so far too."""
        text = say("The rates are changed, from the start." if from_the_start else "The rates are changed.")
        self.record(RatesSet(text=text, rates=rates, from_the_start=from_the_start))

    def set_house_rules(self, house_rules: HouseRules) -> None:
        if house_rules != self.campaign.house_rules:
            self.record(RulesSet(text=say("The house rules are changed."), house_rules=house_rules))

    def pair_round(self) -> Round:
        self.record(organising.next_round(self.campaign))
        return self.campaign.rounds[-1]

    def change_round(self, number: int, tables: Sequence[Table], byes: Sequence[str] = ()) -> None:
        self.record(organising.changed_round(self.campaign, number, tables, byes))

    def begin_battle(self, plan: Plan) -> History:
        """Give the battle to play or to save. Its title is in `bookmark.fixture`."""
        organising.refuse_if_over(self.campaign)
        history = set_up(self.campaign, plan, len(self.ledger.all_entries) + 1)
        fixture = history.bookmark.fixture
        assert fixture is not None
        self.record(Begun(text=say("{battle} is set up.", battle=fixture.title), fixture=fixture))
        return history

    def take_in(self, battles: Iterable[Path | History], *, insist: bool = False) -> list[Arrival]:
        """Take in files or open battles, as one step for Undo, and say what became of each.

        Insisting takes a copy that is older than the campaign's, or has forked from it.
        """
        intake, arrivals, found = Intake(self.ledger, insist=insist), {}, {}
        paths = dict(enumerate(battles))
        for place, each in paths.items():
            try:
                found[place] = read_battle(each) if isinstance(each, Path) else each
            except Refusal as refusal:
                arrivals[place] = Arrival("refused", str(refusal))
        for place in sorted(found, key=lambda place: version_of(found[place]), reverse=True):
            source = paths[place]
            title = source.name if isinstance(source, Path) else source.bookmark.title or "This battle"
            try:
                arrivals[place] = intake.offer(found[place], title)
            except Refusal as refusal:
                arrivals[place] = Arrival("refused", f"{title}: {refusal}")
        if intake.entries:
            self.record(*intake.entries, attachments=intake.attachments)
        return [replace(arrivals[key], path=each if isinstance(each, Path) else None) for key, each in paths.items()]

    def battle(self, battle_id: str) -> History:
        """Get a battle out again, to open, and perhaps to correct and take in once more."""
        if battle_id not in self.campaign.battles:
            raise Refusal("that battle has not been brought in.")
        return unpacked(self.ledger, self.campaign.battles[battle_id].taken)

    def strike(self, *entries: int) -> None:
        """Take back entries of any age, by their numbers in `campaign.log`. What came after them is kept."""
        self.record(*(organising.striking(self.campaign, entry) for entry in entries))

    def accept(self, snag: Snag) -> None:
        text = say("Let stand: {snag}", snag=snag.text)
        self.record(Accepted(text=text, entry=snag.entry, trouble=snag.trouble))

    def record(self, *entries: Entry, attachments: Mapping[str, bytes] | None = None) -> None:
        """Keep entries as one step for Undo."""
        ledger, attached = self.ledger, self.ledger.pictures | dict(attachments or {})
        if not entries:
            return
        if len(ledger.all_entries) + len(entries) > MOST_ENTRIES:
            raise Refusal(f"a campaign has at most {MOST_ENTRIES:,} entries.")
        if attachments and sum(map(len, attached.values())) > _MOST_ATTACHED:
            raise Refusal(f"a campaign holds at most {_MOST_ATTACHED // 2**20} MiB of battles.")
        today = datetime.date.today().isoformat()
        try:  # What is kept in memory is what the file will give back, so nothing is saved that would not open.
            stored = [self._decoder.decode(msgspec.json.encode(entry.but(date=today))) for entry in entries]
        except msgspec.ValidationError as error:
            raise Refusal(f"this is past a campaign's limits ({error}).") from None
        ledger.pictures = attached
        ledger.record(stored)
        self.save()


def rescued(damage: DamagedCampaign) -> LiveCampaign:
    live = LiveCampaign(CampaignKeeper(damage.ledger, f"{damage.ledger.bookmark.title} (rescued)", CAMPAIGNS))
    live.save()
    return live
