"""The window's way to the solo opponent. Its code is loaded only once a side is handed to it."""

from typing import TYPE_CHECKING

from recordsheet.engine.log.history import History
from recordsheet.play.session.live import LiveBattle
from recordsheet.text.errors import Refusal
from recordsheet.ui.host import Host
from recordsheet.ui.shell.saving import Saving
from recordsheet.ui.shell.tools import Tools
from recordsheet.ui.widgets.dialogs import present

if TYPE_CHECKING:
    from recordsheet.ui.solo.seat import Seat
    from recordsheet.ui.solo.thinker import Thinker


class Solo:
    def __init__(self, host: Host, saving: Saving, tools: Tools) -> None:
        self._host, self._saving, self._tools = host, saving, tools
        self._thinkers: list[Thinker] = []
        """A battle that waits behind a force goes on with its phones, so there may be two."""
        self.seat: Seat | None = None
        host.replaced.connect(self._follow_new_battle)

    def set_up(self) -> None:
        from recordsheet.ui.solo.set_up_dialog import PlaySoloDialog

        host = self._host
        present(PlaySoloDialog(host, host.library, host.live.rng, self._begin))

    def _begin(self, history: History, title: str) -> None:
        def go() -> None:
            host = self._host
            host.show_battle(LiveBattle.new(history, title, host.live.rng))
            host.live.save()
            text = (
                "Set the table by the briefing, with Recordsheet's models spaced along the front of its area. "
                "Ground slows and blocks them just as it does yours."
            )
            host.view.story.say(text, {"Read the briefing": self._tools.briefing})

        self._saving.when_safe(go)

    def choose_sides(self) -> None:
        from recordsheet.ui.solo.sides_dialog import SidesDialog

        if len(self._host.live.battle.sides()) < 2:
            raise Refusal("a battle needs two sides before Recordsheet can play one. Add units from the Unit menu.")
        present(SidesDialog(self._host, self._host.live))

    def undo(self) -> None:
        """A tap on the card that made no entry is taken back like anything else."""
        dealer = self._host.live.dealer
        if dealer is None or not dealer.undo():
            self._host.view.desk.undo()

    def stop(self) -> None:
        while self._thinkers:
            self._thinkers.pop().stop()

    def _follow_new_battle(self) -> None:
        for thinker in [each for each in self._thinkers if each.live not in self._host.battles]:
            self._thinkers.remove(thinker)
            thinker.stop()
        self.seat = None
        self._host.view.drawn.connect(self._seat_it)
        self._seat_it()

    def _seat_it(self) -> None:
        host, live = self._host, self._host.live
        if self.seat is not None or live.is_force or not live.battle.solo_sides():
            return
        from recordsheet.ui.solo.seat import Seat
        from recordsheet.ui.solo.thinker import Thinker

        thinker = next((each for each in self._thinkers if each.live is live), None)
        if thinker is None:
            self._thinkers.append(thinker := Thinker(host, live, self._report))
        self.seat = Seat(host.view, thinker.dealer)

    def _report(self, error: Exception) -> None:
        dealer = self._host.live.dealer
        self._host.report_error(error, dealer.trouble if dealer else "")
