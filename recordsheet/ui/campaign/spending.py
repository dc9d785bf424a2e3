"""The panel beside a force: its funds, and all that they and its experience can buy, each with its working."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from recordsheet.campaign import market
from recordsheet.campaign.market import Offer
from recordsheet.campaign.state import Campaign, Player, words
from recordsheet.engine.state.battle import Unit
from recordsheet.text.words import capital, counted, shortened
from recordsheet.ui.campaign.forms import hint
from recordsheet.ui.campaign.organiser import Organiser
from recordsheet.ui.campaign.parts import Rebuilt, heading
from recordsheet.ui.campaign.wording import amount_in_words
from recordsheet.ui.widgets.controls import Button, Label
from recordsheet.ui.widgets.layouts import Part, across, down, holding


class SpendingPanel(QWidget):
    def __init__(self, organiser: Organiser) -> None:
        super().__init__()
        self._organiser, self._player_id, self._reader = organiser, "", ""
        self._funds, self._warning = Label(size=20, bold=True, wrap=True), Label(tone="bad", size=12, wrap=True)
        self._offers = Rebuilt()
        self._jobs: list[Offer] = []
        self._refit = Button("", organiser.safely(lambda: organiser.live.buy(*self._jobs)))
        self.recruit = Button("Recruit…", organiser.safely(lambda: organiser.recruit(self._player_id)))
        funds = holding(down(hint("Funds"), self._funds, self._warning, gap=0, margin=(10, 6)), "card")
        self.setLayout(down(funds, (self._offers, 1), across((self._refit, 3), (self.recruit, 2)), margin=8))

    def show_force(self, campaign: Campaign, player: Player, unit_id: int | None, reader: str) -> None:
        self._player_id, self._reader = player.id, reader
        funds = f"{amount_in_words(player.funds)} {campaign.game.between_battles.measure}"
        self._funds.say(funds, "bad" if player.funds < 0 else "")
        self._warning.say("Overspent. The club decides whether that may stand." if player.funds < 0 else "")
        self._jobs = [job for job in market.jobs(campaign, player.id) if reader or not player.units[job.unit].is_hidden]
        total = sum(job.cost for job in self._jobs)
        self._refit.setText(f"Refit all for {total:,}" if self._jobs else "Nothing to refit")
        self._refit.setEnabled(bool(self._jobs))
        unit = player.units.get(unit_id or 0)
        parts = list(self._salvage(market.salvage(campaign, player.id)))
        if unit is not None:
            parts += [*self._refits(campaign, unit), *self._advances(campaign, unit)]
        self._offers.show_parts(parts)

    def _salvage(self, offers: Sequence[Offer]) -> Iterator[Part]:
        if offers:
            yield heading("Salvage")
        for offer in offers:
            yield self._offer(offer, f"Take {-offer.cost:,}", f"Salvage {offer.name}")

    def _refits(self, campaign: Campaign, unit: Unit) -> Iterator[Part]:
        yield heading(shortened(unit.name, 40))
        price = campaign.game.between_battles.price(unit)
        yield hint(f"Price {price.amount:,}: {words(price.working, self._reader)}")
        for offer in self._jobs:
            if offer.unit == unit.id:
                yield self._offer(offer, f"Pay {offer.cost:,}", offer.name)

    def _advances(self, campaign: Campaign, unit: Unit) -> Iterator[Part]:
        offers = [offer for offer in market.advances(campaign, self._player_id) if offer.unit == unit.id]
        people = [person for person in campaign.game.between_battles.people(unit) if person.is_alive]
        if not offers:
            yield hint("It has no advance to take.")
        for person in sorted(people, key=lambda person: -unit.service.unspent(person.who)):
            if own := [offer for offer in offers if offer.who == person.who]:
                has = counted(unit.service.unspent(person.who), "point")
                yield Label(f"{shortened(person.name)} has {has} of experience", bold=True, wrap=True)
                yield from self._warning_of(own[0])  # His advances all cost the same.
                for offer in own:
                    yield self._offer(offer, f"Learn for {offer.cost}", f"{offer.name} for {person.name}")

    def _warning_of(self, offer: Offer) -> list[Label]:
        return [Label(words(offer.warning, self._reader), tone="warning", size=12, wrap=True)] if offer.warning else []

    def _offer(self, offer: Offer, verb: str, name: str) -> Part:
        """An offer that cannot be afforded says so, and can still be taken."""
        button = Button(verb, self._organiser.safely(partial(self._organiser.live.buy, offer)), look="small")
        button.setAccessibleName(name)
        button.setAccessibleDescription(verb)
        lines = [Label(offer.name, bold=True, wrap=True), hint(capital(words(offer.working, self._reader)))]
        if offer.kind != "advance":
            lines += self._warning_of(offer)
        return holding(across((down(*lines, gap=0), 1), button, margin=(10, 5)), "card")
