"""A campaign's home, which takes the battle's place in the window. It draws the campaign anew after each change."""

from collections.abc import Sequence
from typing import Literal, get_args

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from recordsheet.campaign.entries import Entry
from recordsheet.campaign.state import Campaign, words
from recordsheet.text.keys import with_local_keys
from recordsheet.text.words import shortened
from recordsheet.ui.campaign.force_page import ForcePage
from recordsheet.ui.campaign.organiser import Organiser
from recordsheet.ui.campaign.overview import Overview
from recordsheet.ui.campaign.players import PlayerList
from recordsheet.ui.campaign.records import LogPage, RollPage
from recordsheet.ui.campaign.round_panel import RoundPanel
from recordsheet.ui.campaign.spending import SpendingPanel
from recordsheet.ui.campaign.wording import Step, glance_at, next_step
from recordsheet.ui.host import Cover
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import CLICK_CONTEXT, Button, Label, OneLine, Segments, set_look, tip
from recordsheet.ui.widgets.layouts import across, down, holding, tab_within

Page = Literal["Overview", "Forces", "The dead", "Log"]


def _in_brief(entries: Sequence[Entry]) -> str:
    """Name one step of Undo or Redo."""
    more = f" (and {len(entries) - 1} more)" if len(entries) > 1 else ""
    return f"{words(entries[0].text).removesuffix('.')}{more}" if entries else ""


class CampaignHome(Cover):
    PAGES: tuple[Page, ...] = get_args(Page)
    drawn = Signal()

    def __init__(self, organiser: Organiser) -> None:
        super().__init__(organiser.host)
        self.organiser, self.live = organiser, organiser.live
        self._player_id, self._cursor = "", self.live.ledger.bookmark.cursor
        self._step: Step = "join"
        self._title, self._prompt, self._saved = Label(size=17, bold=True), Label(bold=True, wrap=True), Label(size=12)
        self._prompt.setAccessibleDescription("What is next")
        self._tabs = Segments("Page", {page: page for page in self.PAGES}, look="pill")
        self._undo, self._redo = Button("Undo", self.undo), Button("Redo", self.redo)
        self._latest = OneLine(tone="soft", size=12)
        self.players, self._add = PlayerList(), Button("Add a player…", organiser.safely(organiser.add_player))
        self.overview, self.round = Overview(organiser), RoundPanel(organiser)
        self.force, self.spending = ForcePage(organiser), SpendingPanel(organiser)
        self._roll, self._log = RollPage(), LogPage(organiser)
        self._lay_out()
        self._tabs.chosen.connect(self._draw)
        self.force.changed.connect(self._draw_page)
        for signal in (self.players.opened, self.overview.player_wanted):
            signal.connect(self.show_player)
        organiser.keeping.checked.connect(self._draw)
        self.live.listeners.append(self._follow)
        self._draw()

    def _lay_out(self) -> None:
        back = Button("To the battle", self.organiser.doors.go_back, hint=with_local_keys("Ctrl+Shift+C"))
        commands = across(self.organiser.phones, self._undo, self._redo, back, gap=4)
        parts = self._title, self._tabs, (self._prompt, 1), self._saved, commands
        bar = holding(across(*parts, gap=10, margin=(12, 3)), "bar")
        bar.setMinimumSize(1, theme.px(42))
        self._left = holding(down((self.players, 1), self._add, margin=8))
        self._middle, self._beside = QStackedWidget(), QStackedWidget()
        self._middle.setMinimumSize(1, 1)
        for page in (self.overview, self.force, self._roll, self._log):
            self._middle.addWidget(page)
        for panel in (self.round, self.spending):
            self._beside.addWidget(panel)
        middle = down((self._middle, 1), across(self._latest, margin=(4, 3)), gap=0)
        columns = across(self._left, (middle, 1), self._beside, gap=0)
        self.setLayout(down(bar, self.trouble, self.notice, (columns, 1), gap=0))
        self.organiser.phones.show()

    def leave(self) -> None:
        self.live.listeners.remove(self._follow)
        self.organiser.keeping.checked.disconnect(self._draw)
        self.organiser.put_phones_away()

    def show_page(self, page: Page) -> None:
        self._tabs.set_value(page)
        self._draw()
        self.take_caret()

    def show_player(self, player_id: str) -> None:
        self._player_id = player_id
        self._tabs.set_value("Forces")
        self._draw()
        if not self.players.hasFocus():
            self.take_caret()

    def take_caret(self) -> None:
        """Put the caret on the likeliest thing to do next."""
        steps: dict[Step, QWidget] = {"join": self._add, "equip": self.players, "fight": self.round.next}
        wanted = (
            self.force.units if self._tabs.value() == "Forces" else steps.get(self._step, self._tabs.caret_holder())
        )
        wanted.setFocus()

    def steps(self) -> dict[str, str]:
        """Name what Undo and Redo would move."""
        return {"undo": _in_brief(self.live.ledger.to_undo), "redo": _in_brief(self.live.ledger.to_redo)}

    def undo(self) -> None:
        if what := _in_brief(self.live.ledger.to_undo):
            self.live.undo()
            self.notice.say(f"Taken back: {what}.")

    def redo(self) -> None:
        if what := _in_brief(self.live.ledger.to_redo):
            self.live.redo()
            self.notice.say(f"Done again: {what}.")

    def _follow(self, _: object) -> None:
        if self._cursor != self.live.ledger.bookmark.cursor:
            self._cursor = self.live.ledger.bookmark.cursor
            self.notice.hide()
        self._draw()

    def _draw(self) -> None:
        campaign = self.live.campaign
        self._step, prompt = next_step(campaign)
        if self._player_id not in campaign.players:
            self._player_id = next(iter(campaign.players), "")
        if self._tabs.value() == "Forces" and not self._player_id:
            self._tabs.set_value("Overview")
        self._prompt.setText(prompt)
        self._draw_bar(campaign)
        glances = [glance_at(campaign, player) for player in campaign.players.values()]
        self.players.show_players(glances, self._player_id if self._tabs.value() == "Forces" else "")
        set_look(self._add, "look", "primary" if self._step == "join" else "")
        self._draw_page()
        self.organiser.keeping.show_on(self.trouble)
        self.drawn.emit()

    def _draw_bar(self, campaign: Campaign) -> None:
        keeper, ledger = self.live.keeper, self.live.ledger
        self._title.setText(shortened(campaign.title, 14 if theme.is_cramped(self) else 28))
        self._title.setToolTip(tip(f"{campaign.title}, a {campaign.game.title} campaign"))
        self._saved.say("Not saved" if keeper.trouble else "Saved", "bad" if keeper.trouble else "good")
        self._saved.setToolTip(tip(keeper.trouble or str(keeper.path)))
        for button, entries in ((self._undo, ledger.to_undo), (self._redo, ledger.to_redo)):
            button.setEnabled(bool(entries))
            button.setToolTip(tip(_in_brief(entries)))
        self._latest.setText(f"Latest: {_in_brief(ledger.to_undo)}." if ledger.to_undo else "")

    def _draw_page(self) -> None:
        campaign, page = self.live.campaign, self._tabs.value()
        # A double click must not buy whatever has moved under the pointer.
        self.setProperty(CLICK_CONTEXT, f"{self._cursor} {page} {self._player_id}")
        self._middle.setCurrentIndex(self.PAGES.index(page))
        self._beside.setCurrentWidget(self.spending if page == "Forces" else self.round)
        if page == "Forces":
            player = campaign.player(self._player_id)
            self.force.show_force(campaign, player.id)
            self.spending.show_force(campaign, player, self.force.unit_id, self.force.reader)
            set_look(self.spending.recruit, "look", "" if player.known_units else "primary")
            return
        self.force.is_uncovered = False
        self.round.show_campaign(campaign, self._step)
        (self.overview if page == "Overview" else self._log if page == "Log" else self._roll).show_campaign(campaign)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return tab_within(self, forwards=forwards) or super().focusNextPrevChild(forwards)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.show_page("Overview")
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_cramped = theme.is_cramped(self)
        self._left.setFixedWidth(theme.px(150 if is_cramped else 232))
        self._beside.setFixedWidth(theme.px(270 if is_cramped else 330))
        self._draw_bar(self.live.campaign)
