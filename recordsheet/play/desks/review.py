"""The second half of a correction: the rolls that are newly needed, and then what will change."""

from collections.abc import Callable, Mapping

from recordsheet.engine.dice.requests import Answers, Request
from recordsheet.engine.log.worded import LogReader
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.hidden import hidden_ids
from recordsheet.play.desks import wording
from recordsheet.play.desks.redactor import Redactor
from recordsheet.play.desks.view import Prompt, ReviewView
from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.owners import whose
from recordsheet.play.session.under_way import Ticket
from recordsheet.text.messages import Narrator


class Review:
    is_retyping = False

    def __init__(self, live: LiveBattle, pending_id: int, redactor: Callable[[], Redactor]) -> None:
        self._live, self.pending_id, self._redactor = live, pending_id, redactor
        self.work_out()

    def work_out(self) -> None:
        self._correction = self._live.under_way.correction(self._live.under_way[self.pending_id])
        self.draft = self._correction.work_out()

    @property
    def battle(self) -> Battle:
        return self.draft.battle if self.draft else self._correction.battle

    @property
    def request(self) -> Request | None:
        return self.draft.request if self.draft else None

    @property
    def narrator(self) -> Narrator:
        return self._redactor().log.narrator

    @property
    def answers(self) -> Answers:
        return self.draft.answers if self.draft else Answers()

    def answer(self, ticket: Ticket, given: str | Mapping[str, int]) -> None:
        self._live.pending.answer(ticket, given, self.narrator)

    def roll(self, ticket: Ticket) -> None:
        self._live.pending.roll(ticket)

    def go_on(self) -> None:
        if self.draft is None:
            self._live.pending.finish(self.pending_id)
        else:
            self._live.pending.roll_all(self.pending_id)

    def enter(self) -> None:
        if (ticket := self.prompt().ticket) is None:
            self.go_on()
        else:
            self.roll(ticket)

    def prompt(self) -> Prompt:
        if self.draft is None or self.request is None:
            return Prompt("Nothing has changed yet", "The sheets show how it would stand.", "Enter applies it.")
        return wording.asking(self.pending_id, self.request, self.answers, whose(self.draft), self.narrator)

    def view(self, redactor: Redactor) -> ReviewView:
        narrator = redactor.log.narrator
        if self.draft is None:
            unseen = redactor.unseen | hidden_ids(self.battle, redactor.viewer.sees_reserves)
            # The new entries are worded by the battle that they lead to, with the secrets of both courses kept.
            hiding = (_hiding(unit, self._live.battle) for key, unit in self.battle.units.items() if key in unseen)
            reader = LogReader(self.battle.with_units(hiding).but(is_over=self._live.battle.is_over), redactor.viewer)
            text = wording.what_will_change(self._correction, reader, unseen)
        else:
            was = redactor.log.text(self._correction.waiting)
            text = f"{self.draft.moment}. This entry now needs more. It read:\n{was}"
        return ReviewView(
            heading=f"Correction: {narrator.words(self._correction.summary)}",
            text=text,
            trail=wording.trail_of(self.draft.replies if self.draft else [], self.answers, narrator),
            prompt=self.prompt(),
            go_on="Roll all" if self.draft else "Apply correction",
        )


def _hiding(unit: Unit, now: Battle) -> Unit:
    blip = next((each for each in (now.units.get(unit.id), unit) if each and each.is_blip), None)
    return unit.but(hidden=False, unseen=True, blip=blip.blip) if blip else unit.but(hidden=True, reserve=True)
