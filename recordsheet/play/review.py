"""The second half of a correction: the rolls that are newly needed, and then what will change."""

from collections.abc import Callable, Mapping

from recordsheet.engine.battle import Battle
from recordsheet.engine.hidden import hidden_ids
from recordsheet.engine.requests import Answers, Request
from recordsheet.play import wording
from recordsheet.play.advisor import Veil
from recordsheet.play.live import LiveBattle
from recordsheet.play.owners import whose
from recordsheet.play.secrets import Screen, as_offered, veiled_prompt, veiled_request, veiled_trail
from recordsheet.play.under_way import Ticket
from recordsheet.play.view import Prompt, ReviewView


class Review:
    is_retyping = False

    def __init__(self, live: LiveBattle, pending_id: int, screen: Callable[[], Screen]) -> None:
        self._live, self.pending_id, self._screen = live, pending_id, screen
        self.work_out()

    def work_out(self) -> None:
        self._correction = self._live.under_way.correction(self._live.under_way[self.pending_id])
        self.draft = self._correction.work_out()

    @property
    def battle(self) -> Battle:
        return self.draft.battle if self.draft else self._correction.battle

    @property
    def request(self) -> Request | None:
        return veiled_request(self.draft.request if self.draft else None, self._veil(self._screen()))

    @property
    def answers(self) -> Answers:
        return self.draft.answers if self.draft else Answers()

    def answer(self, ticket: Ticket, given: str | Mapping[str, int]) -> None:
        self._live.answer(ticket, as_offered(given, self.request, self._veil(self._screen())))

    def roll(self, ticket: Ticket) -> None:
        self._live.roll(ticket)

    def go_on(self) -> None:
        if self.draft is None:
            self._live.finish(self.pending_id)
        else:
            self._live.roll_all(self.pending_id)

    def enter(self) -> None:
        if (ticket := self.prompt().ticket) is None:
            self.go_on()
        else:
            self.roll(ticket)

    def prompt(self) -> Prompt:
        if self.draft is None or self.request is None:
            return Prompt("Nothing has changed yet", "The sheets show how it would stand.", "Enter applies it.")
        return wording.asking(self.pending_id, self.request, self.answers, whose(self.draft))

    def _veil(self, screen: Screen) -> Veil:
        return screen.veil(self._correction.waiting) if self.draft else str

    def view(self, screen: Screen) -> ReviewView:
        veil = self._veil(screen)
        if self.draft is None:
            unseen = screen.unseen | hidden_ids(self.battle, screen.sight.sees_reserves)
            text = wording.what_will_change(
                self._correction, lambda entry: screen.previewed(entry, self.battle), unseen
            )
        else:
            text = f"{self.draft.moment}. This entry now needs more. It read:\n{veil(self._correction.waiting.text)}"
        return ReviewView(
            heading=f"Correction: {self._correction.summary}",
            text=text,
            trail=veiled_trail(wording.trail_of(self.draft.replies if self.draft else [], self.answers), veil),
            prompt=veiled_prompt(self.prompt(), veil),
            go_on="Roll all" if self.draft else "Apply correction",
        )
