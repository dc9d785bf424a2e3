"""The panel beside a force: its funds, and all that they and its experience can buy, each with its working."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from recordsheet.campaign import market
from recordsheet.campaign.market import Offer
from recordsheet.campaign.state import Campaign, Player, words
from recordsheet.engine.state.battle import Unit
from recordsheet.text.errors import Refusal
from recordsheet.text.words import amount_in_words, capital, counted, shortened
from recordsheet.ui.campaign.organiser import Organiser
from recordsheet.ui.campaign.parts import Rebuilt, heading, height_on_screen
from recordsheet.ui.widgets.controls import Button, Label, hint
from recordsheet.ui.widgets.layouts import Part, across, down, holding

_DONE = {"job": "Paid", "advance": "Learnt", "salvage": "Taken"}


class SpendingPanel(QWidget):
    """What has been clicked stays under the pointer, so that a second click cannot buy something else."""

    def __init__(self, organiser: Organiser) -> None:
        super().__init__()
        self._organiser, self._player_id, self._reader = organiser, "", ""
        self._funds, self._warning = Label(size=20, bold=True, wrap=True), Label(tone="bad", size=12, wrap=True)
        self._offers = Rebuilt()
        self._jobs: list[Offer] = []
        self._subject: object = None
        self._listed: list[Offer] = []
        self._taken: set[str] = set()
        """The keys of the offers that were taken here and are used up. They stay until another unit is shown."""
        self._buttons: dict[str, Button] = {}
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
        if self._subject != (player.id, unit_id, reader):
            self._subject, self._taken = (player.id, unit_id, reader), set()
        own = [offer for offer in (*self._jobs, *market.advances(campaign, player.id)) if offer.unit == unit_id]
        self._list([*market.salvage(campaign, player.id), *own])
        parts = list(self._salvage(self._of_kind("salvage")))
        if unit is not None:
            parts += [*self._refits(campaign, unit), *self._advances(campaign, unit)]
        self._offers.show_parts(parts)

    def _list(self, offers: list[Offer]) -> None:
        self._taken -= {offer.key for offer in offers}
        for place, offer in enumerate(self._listed):
            if offer.key in self._taken:
                offers.insert(place, offer)
        self._listed, self._buttons = offers, {}

    def _of_kind(self, kind: str) -> list[Offer]:
        return [offer for offer in self._listed if offer.kind == kind]

    def _buy(self, offer: Offer) -> None:
        height = height_on_screen(self._buttons[offer.key])
        self._taken.add(offer.key)
        try:
            self._organiser.live.buy(offer)
        except Refusal:
            self._taken.discard(offer.key)
            raise
        if offer.key in self._buttons:
            self._offers.hold(self._buttons[offer.key], height)

    def _salvage(self, offers: Sequence[Offer]) -> Iterator[Part]:
        if offers:
            yield heading("Salvage")
        for offer in offers:
            yield self._offer(offer, f"Take {-offer.cost:,}", f"Salvage {offer.name}")

    def _refits(self, campaign: Campaign, unit: Unit) -> Iterator[Part]:
        yield heading(shortened(unit.name, 40))
        price = campaign.game.between_battles.price(unit)
        yield hint(f"Price {price.amount:,}: {words(price.working, self._reader)}")
        for offer in self._of_kind("job"):
            yield self._offer(offer, f"Pay {offer.cost:,}", offer.name)

    def _advances(self, campaign: Campaign, unit: Unit) -> Iterator[Part]:
        offers = self._of_kind("advance")
        people = [person for person in campaign.game.between_battles.people(unit) if person.is_alive]
        if not offers:
            yield hint("It has no advance to take.")
        for person in people:
            if own := [offer for offer in offers if offer.who == person.who]:
                has = counted(unit.service.unspent(person.who), "point")
                yield Label(f"{shortened(person.name)} has {has} of experience", bold=True, wrap=True)
                for offer in [each for each in own if each.key not in self._taken][:1]:  # They all cost the same.
                    yield from self._warning_of(offer)
                for offer in own:
                    yield self._offer(offer, f"Learn for {offer.cost}", f"{offer.name} for {person.name}")

    def _warning_of(self, offer: Offer) -> list[Label]:
        return [Label(words(offer.warning, self._reader), tone="warning", size=12, wrap=True)] if offer.warning else []

    def _offer(self, offer: Offer, verb: str, name: str) -> Part:
        """An offer that cannot be afforded says so, and can still be taken."""
        is_taken = offer.key in self._taken
        verb = _DONE[offer.kind] if is_taken else verb
        button = self._buttons[offer.key] = Button(
            verb, self._organiser.safely(partial(self._buy, offer)), look="small"
        )
        button.setEnabled(not is_taken)
        button.setAccessibleName(name)
        button.setAccessibleDescription(verb)
        lines = [Label(offer.name, bold=True, wrap=True), hint(capital(words(offer.working, self._reader)))]
        if offer.kind != "advance" and not is_taken:
            lines += self._warning_of(offer)
        return holding(across((down(*lines, gap=0), 1), button, margin=(10, 5)), "card")
