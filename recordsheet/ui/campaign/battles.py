"""Sends a campaign's battles out to be played, brings them in, and opens them again."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec import Struct
from PySide6.QtWidgets import QDialog

from recordsheet.campaign.entries import Table
from recordsheet.campaign.intake import Arrival, Intake
from recordsheet.campaign.live import LiveCampaign
from recordsheet.campaign.next_battle import Plan, set_up
from recordsheet.campaign.organising import refuse_if_over
from recordsheet.engine.log.history import History
from recordsheet.engine.state.battle import HouseRules
from recordsheet.engine.state.table_rules import named
from recordsheet.files.battle.file import read_battle
from recordsheet.files.battle.keeper import Keeper
from recordsheet.files.disk import file_name
from recordsheet.files.scripts.forces import with_table_rules
from recordsheet.files.scripts.opening import identify
from recordsheet.files.scripts.script import Script
from recordsheet.play.session.live import LiveBattle
from recordsheet.solo.table.campaigning import spend
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital, counted, some
from recordsheet.ui.campaign.next_battle import NextBattleDialog
from recordsheet.ui.campaign.wording import unplayed
from recordsheet.ui.host import Host
from recordsheet.ui.widgets import settings
from recordsheet.ui.widgets.controls import Button, Label
from recordsheet.ui.widgets.dialogs import ask_to_open, ask_to_open_several, ask_to_save, fit_within, present
from recordsheet.ui.widgets.layouts import STRETCH, across, down, holding, scrolling

_BATTLES = "Battles (*.battle)"
_MOST_LINES = 6
_TO_CORRECT = "To correct it, click an entry in the whole log. The closing screen then brings it in again."


class Doors(Struct, frozen=True):
    """The window's ways from a campaign to a battle."""

    when_safe: Callable[[Callable[[], object]], None]
    begin: Callable[[History, str], None]
    open_file: Callable[[str], None]
    go_back: Callable[[], None]


class Battles:
    def __init__(self, host: Host, live: LiveCampaign, doors: Doors) -> None:
        self._host, self._live, self._doors = host, live, doors

    # Going out

    def plan(self, table: Table | None = None, scenario: Script | None = None) -> None:
        refuse_if_over(self._live.campaign)
        spend(self._live, self._host.library)
        host, campaign = self._host, self._live.campaign
        if not campaign.players:
            raise Refusal("add a player first.")
        first_two = [*((player.id,) for player in campaign.active_players), ("",), ("",)][:2]
        table = table or next((each for _, each in unplayed(campaign)), None) or Table(sides=tuple(first_two))

        def with_file(path: Path) -> None:
            found = identify(str(path), host.library)
            if not isinstance(found, Script):
                raise Refusal(f"{path} is not a scenario.")
            self.plan(table, found)

        from_file = partial(ask_to_open, host, "Scenario", "Scenarios (*.toml)", host.telling_refusals(with_file))
        outlets = self._play, host.telling_refusals(self._ask_where)
        present(NextBattleDialog(host, campaign, host.library, table, outlets, from_file, scenario))

    def _play(self, plan: Plan) -> None:
        def go() -> None:
            history = self._live.begin_battle(plan)
            self._doors.begin(history, _title_of(history))

        self._doors.when_safe(self._host.telling_refusals(go))

    def _ask_where(self, plan: Plan) -> None:
        name = f"{file_name(_title_of(set_up(self._live.campaign, plan, 0)))}.battle"
        save = self._host.telling_refusals(partial(self._save, plan))
        ask_to_save(self._host, "Save the battle as", _BATTLES, name, save)

    def _save(self, plan: Plan, path: Path) -> None:
        history = self._live.begin_battle(plan)
        keeper = Keeper(history, _title_of(history))
        try:
            keeper.save_as(path)
        except Refusal:
            self._live.undo()
            raise
        finally:
            keeper.close()
        assert history.bookmark.fixture is not None
        settings.remember_place(history.bookmark.fixture.id, path)
        self._host.tell(f"{path} opens on any laptop. When the battle is over, drop its file here.")

    # Coming in

    def ask_for_files(self) -> None:
        ask_to_open_several(self._host, "Bring in battles", _BATTLES, self._host.telling_refusals(self.bring_in))

    def bring_in(self, battles: Sequence[Path | History], *, insist: bool = False) -> None:
        arrivals = self._live.take_in(battles, insist=insist)
        for arrival in arrivals:
            if arrival.changed and arrival.path is not None:
                settings.remember_place(arrival.battle, arrival.path)
        if any(arrival.changed for arrival in arrivals):
            spend(self._live, self._host.library)
        forked = [battle for battle, arrival in zip(battles, arrivals, strict=True) if arrival.verdict == "forked"]
        use_them = self._host.telling_refusals(partial(self.bring_in, forked, insist=True))
        lines = [capital(arrival.text) for arrival in arrivals]
        if len(lines) > _MOST_LINES:
            self._list(arrivals)
            lines = [f"{sum(each.changed for each in arrivals)} of {counted(len(arrivals), 'battle')} came in."]
        is_trouble = any(not arrival.changed and arrival.verdict != "same" for arrival in arrivals)
        offers = {"Use the changed copy instead": use_them} if forked else {}
        ours = self._live.campaign.house_rules
        rules = self._with_what_was_made([arrival.battle for arrival in arrivals if arrival.changed])
        new = [each.name for each in rules.modifiers if each not in ours.modifiers]
        new += [each.name for each in rules.markers if each not in ours.markers]
        if new:
            lines.append(f"Made in play, and not in the campaign's house rules: {some(new)}.")
            offers["Keep for later battles"] = self._host.telling_refusals(partial(self._keep, rules))
        self._host.notice.say("\n".join(lines), offers, trouble=is_trouble)

    def _with_what_was_made(self, battle_ids: Sequence[str]) -> HouseRules:
        """Add to the campaign's rules the modifiers and markers that these battles did not begin with."""
        rules = self._live.campaign.house_rules
        for history in map(self._live.battle, battle_ids):
            was, now = history.start.house_rules, history.battle.house_rules
            modifiers = tuple(each for each in now.modifiers if not named(was.modifiers, each.name))
            markers = tuple(each for each in now.markers if not named(was.markers, each.name))
            rules = with_table_rules(rules, now.but(modifiers=modifiers, markers=markers))
        return rules

    def _keep(self, more: HouseRules) -> None:
        self._live.set_house_rules(with_table_rules(self._live.campaign.house_rules, more))

    def _list(self, arrivals: Sequence[Arrival]) -> None:
        dialog = QDialog(self._host)
        dialog.setWindowTitle("Battles brought in")
        lines = [Label(capital(each.text), tone="good" if each.changed else "warning", wrap=True) for each in arrivals]
        close = across(STRETCH, Button("Close", dialog.accept, look="primary"))
        dialog.setLayout(down((scrolling(holding(down(*lines, STRETCH))), 1), close, margin=12))
        fit_within(dialog, self._host, 640, 480)
        present(dialog)

    def offer_the_open_one(self) -> None:
        """Offer to bring in the battle that is open behind the home, if it has anything new."""
        history = self._host.live.history
        if history.bookmark.fixture is None or not history.battle.is_over:
            return
        if (verdict := self._verdict(history)) in ("taken", "corrected"):
            news = "is over" if verdict == "taken" else "has been corrected"
            bring_in = self._host.telling_refusals(partial(self.bring_in, [history]))
            self._host.notice.say(f"{_title_of(history)} {news}.", {"Bring it in": bring_in})

    def _verdict(self, history: History) -> str:
        return Intake(self._live.ledger).offer(history, "").verdict

    # Opening again

    def open(self, battle_id: str) -> None:
        """Open the battle's own file, which has its photos, unless the campaign's copy is later."""
        host, path = self._host, settings.place_of(battle_id)
        is_in = battle_id in self._live.campaign.battles
        if self._is_current(host.live.history, battle_id):
            self._doors.go_back()
        elif path is not None and self._is_current(_read(path), battle_id):
            self._doors.open_file(str(path))
        elif is_in:
            history = self._live.battle(battle_id)
            self._doors.when_safe(lambda: host.show_battle(LiveBattle.new(history, _title_of(history), host.live.rng)))
        else:
            raise Refusal("this battle's file is not on this laptop. Drop it here, or call the battle off.")
        if is_in and host.cover is None:
            host.view.story.say(_TO_CORRECT)

    def _is_current(self, history: History | None, battle_id: str) -> bool:
        if history is None or history.bookmark.fixture is None or history.bookmark.fixture.id != battle_id:
            return False
        return self._verdict(history) not in ("older", "forked")


def _read(path: Path) -> History | None:
    with suppress(Refusal):
        return read_battle(path)
    return None


def _title_of(history: History) -> str:
    return history.bookmark.fixture.title if history.bookmark.fixture else ""
