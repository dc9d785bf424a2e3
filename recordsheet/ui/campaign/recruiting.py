"""Adds units from the library to a campaign's force, with their cost and the funds in view."""

from collections.abc import Sequence

from PySide6.QtWidgets import QDialog, QWidget

from recordsheet.campaign import market
from recordsheet.campaign.live import LiveCampaign
from recordsheet.campaign.market import Offer
from recordsheet.campaign.state import words
from recordsheet.engine.state.battle import Unit
from recordsheet.files.library.library import Library
from recordsheet.play.games import play_for
from recordsheet.play.preparing.forces import warnings_for
from recordsheet.text.errors import Refusal
from recordsheet.text.words import amount_in_words, capital, counted
from recordsheet.ui.library.browser import LibraryBrowser
from recordsheet.ui.widgets.controls import Button, Label, TickBox
from recordsheet.ui.widgets.dialogs import fit_within
from recordsheet.ui.widgets.layouts import across, down, holding


class RecruitDialog(QDialog):
    """It stays open, so that a whole force can be added."""

    def __init__(self, parent: QWidget, live: LiveCampaign, library: Library, player_id: str) -> None:
        super().__init__(parent)
        self._live, self._player_id, campaign = live, player_id, live.campaign
        self.setWindowTitle(f"Recruit for {campaign.player(player_id).force}")
        self.browser = LibraryBrowser(library, campaign.game.key, with_blanks=True, price=self._price)
        self._free = TickBox("Free, as part of the starting force")
        self._free.setChecked(not campaign.player(player_id).first_prices)
        self._force, self._cost, self._message = (
            Label(size=15, bold=True, wrap=True),
            Label(wrap=True),
            Label(wrap=True),
        )
        self.browser.under_list.addWidget(self._free)
        self.browser.under_list.addWidget(Button("Recruit", self._recruit, look="primary"))
        prices = holding(down(self._force, self._cost, margin=8, gap=2), "card")
        foot = across((self._message, 1), Button("Done", self.accept))
        self.setLayout(down(prices, (self.browser, 1), foot, margin=12))
        fit_within(self, parent, 900, 720)
        self.browser.chosen.connect(self._recruit)
        self.browser.selected.connect(self._show_cost)
        self._free.toggled.connect(self._show_cost)
        self._show_cost()
        self.browser.search.setFocus()

    def _price(self, units: Sequence[Unit]) -> str:
        campaign = self._live.campaign
        return f"{market.recruits_cost(campaign, units).amount:,} {campaign.game.between_battles.measure}"

    def _offer(self) -> Offer:
        if not (chosen := self.browser.selection()):
            raise Refusal("choose a design.")
        return market.recruit(self._live.campaign, self._player_id, chosen[0].design)

    def _show_cost(self) -> None:
        campaign = self._live.campaign
        player, measure = campaign.player(self._player_id), campaign.game.between_battles.measure
        price = f"{counted(len(player.known_units), 'unit')} at {campaign.price_of(player.known_units):,} {measure}"
        self._force.setText(f"{player.force}: {price} · funds {amount_in_words(player.funds)}")
        try:
            offer = self._offer()
        except Refusal as refusal:
            self._cost.say(capital(str(refusal)), "soft")
            return
        if self._free.isChecked():
            self._cost.say(f"{offer.name} joins at no cost. Later it would cost {offer.cost:,}.", "")
            return
        cost = f"costs {offer.cost:,}"
        warning = words(offer.warning) if offer.warning else ""
        self._cost.say(f"{offer.name} {cost}: {words(offer.working)}. {warning}".strip(), "warning" if warning else "")

    def _recruit(self) -> None:
        before = set(self._live.campaign.player(self._player_id).units)
        try:
            self._live.buy(self._offer(), free=self._free.isChecked())
        except Refusal as refusal:
            self._message.say(capital(str(refusal)), "bad")
            return
        campaign = self._live.campaign
        new = [unit for key, unit in campaign.player(self._player_id).units.items() if key not in before]
        unready = warnings_for(play_for(campaign.game.key), new)
        self._message.say(
            " ".join([words(self._live.ledger.to_undo[0].text), *unready]), "warning" if unready else "good"
        )
        self._show_cost()
        self.browser.search.selectAll()
