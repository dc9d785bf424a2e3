"""The panel beside the overview: this round's pairings, the battles that are out, and Next battle."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from recordsheet.campaign.chronicle import story_of
from recordsheet.campaign.entries import Table
from recordsheet.campaign.state import Campaign
from recordsheet.campaign.story import told
from recordsheet.engine.log.fixture import Fixture
from recordsheet.text.words import counted, listed, shortened
from recordsheet.ui.campaign.organiser import Organiser
from recordsheet.ui.campaign.parts import Rebuilt
from recordsheet.ui.campaign.wording import Step, pairing_in_words, unplayed
from recordsheet.ui.widgets.controls import Button, Label, hint, set_look
from recordsheet.ui.widgets.layouts import STRETCH, Part, across, down, holding

_BEFORE_ROUND_ONE = (
    "Pairing a round gives each player an opponent who is near in the standings, with no rematch while another "
    "pairing is left. Next battle also sets up a game outside any round."
)


class RoundPanel(QWidget):
    def __init__(self, organiser: Organiser) -> None:
        super().__init__()
        self._organiser, safely = organiser, organiser.safely
        self._heading, self._pairings = Label(size=17, bold=True), Rebuilt()
        self._post = safely(organiser.post_story)
        self._change = Button("Change the pairings…", safely(organiser.change_pairings), look="link")
        self.pair = Button("", safely(organiser.pair_round))
        self.next = Button("Next battle…", safely(organiser.battles.plan))
        rules = Button("House rules…", safely(organiser.house_rules), hint="For this campaign's battles")
        rates = Button("Rates…", safely(organiser.rates), hint="What forces earn and pay")
        self._end = Button("End the campaign", safely(organiser.end), look="link", hint="It can be reopened")
        self._reopen = Button("Reopen the campaign", safely(organiser.reopen))
        self.setLayout(
            down(
                across((self._heading, 1), self._change),
                (self._pairings, 1),
                across(STRETCH, self._end),
                across((rules, 1), (rates, 1)),
                across((self.pair, 1), (self.next, 1), (self._reopen, 1)),
                margin=8,
            )
        )

    def show_campaign(self, campaign: Campaign, step: Step) -> None:
        latest = campaign.rounds[-1].number if campaign.rounds else 0
        is_over = bool(campaign.ended)
        self._heading.setText("The campaign is over" if is_over else f"Round {latest}" if latest else "Pairings")
        self._change.setVisible(bool(latest) and not is_over)
        self._end.setVisible(bool(campaign.battles) and not is_over)
        self._reopen.setVisible(is_over)
        for button in (self.pair, self.next):
            button.setVisible(not is_over)
        self.pair.setText(f"Pair round {latest + 1}")
        self.pair.setEnabled(len(campaign.active_players) > 1)
        self.next.setEnabled(bool(campaign.players))
        set_look(self.pair, "look", "primary" if step == "pair" else "")
        set_look(self.next, "look", "primary" if step == "fight" else "")
        self._pairings.show_parts(list(self._cards(campaign)))

    def _cards(self, campaign: Campaign) -> Iterator[Part]:
        shown = set()
        if campaign.ended:
            story = story_of(campaign)
            yield _card(story.headline, hint(story.progress), Button("Story page…", self._post, look="small"))
        elif not campaign.rounds:
            yield hint(_BEFORE_ROUND_ONE)
        for latest in [] if campaign.ended else campaign.rounds[-1:]:
            for table in latest.tables:
                fixture, who = campaign.fixture_at(latest.number, table), pairing_in_words(campaign, table)
                shown.add(fixture and fixture.id)
                yield self._begun(campaign, who, fixture) if fixture else self._to_play(who, "To play", table)
            if latest.byes:
                resting = listed(shortened(campaign.player(bye).name) for bye in latest.byes)
                yield _card(resting, hint(f"Has a bye, for {counted(latest.bye_points, 'point')}"))
            for number, table in unplayed(campaign):
                if number != latest.number:
                    yield self._to_play(pairing_in_words(campaign, table), f"Still to play, from round {number}", table)
        for fixture in campaign.awaited.values():
            if fixture.id not in shown:
                yield self._begun(campaign, shortened(fixture.title, 60), fixture)

    def _to_play(self, who: str, status: str, table: Table) -> QFrame:
        plan = self._organiser.safely(partial(self._organiser.battles.plan, table))
        return _card(who, hint(status), Button("Set it up…", plan, look="small"))

    def _begun(self, campaign: Campaign, who: str, fixture: Fixture) -> QFrame:
        if fixture.id in campaign.battles:
            return _card(who, Label(told(campaign.battles[fixture.id].result), tone="good", size=12, wrap=True))
        organiser = self._organiser
        entry = next(number for number, each in campaign.awaited.items() if each.id == fixture.id)
        return _card(
            who,
            Label("Under way", tone="warning", size=12),
            Button("Open it", organiser.safely(partial(organiser.battles.open, fixture.id)), look="small"),
            Button("Call it off", organiser.safely(partial(organiser.live.strike, entry)), look="small"),
        )


def _card(who: str, status: Label, *buttons: Button) -> QFrame:
    for button in buttons:
        button.setAccessibleDescription(who)
    name = Label(who, size=14, bold=True, wrap=True)
    return holding(down(name, across((status, 1), *buttons), gap=2, margin=(10, 8)), "card")
