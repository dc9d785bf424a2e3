"""On a laptop that the sides share, this strip lets one side see its hidden reserves and its blips for a while."""

from collections.abc import Callable
from functools import partial

from recordsheet.engine.actions.edits import sets_up
from recordsheet.engine.actions.veil import blips_behind
from recordsheet.engine.state.hidden import blips, hidden_reserves
from recordsheet.play.desks.desk import Desk
from recordsheet.play.session.change import Change
from recordsheet.text.words import shortened, some
from recordsheet.ui.widgets.banner import Banner

_MOST_SIDES = 8


class HiddenReserves(Banner):
    def __init__(self, desk: Desk, redraw: Callable[[], object]) -> None:
        super().__init__("Hidden reserves")
        self._desk, self._redraw = desk, redraw
        self.side = ""
        """The side whose hidden units are showing, if any."""
        self._offered = 0
        """The blip that it has offered to uncover, because the open form needs it."""

    def ask(self) -> None:
        """Every side is offered, in every battle, so that the question gives nothing away."""
        self.cover()
        if self._desk.redactor().viewer.everything:
            self.say("Nothing is covered now. Any hidden reserve is in the roster, at the foot of its side.")
            return
        sides = self._desk.live.battle.sides()[:_MOST_SIDES]
        offers = {f"Show those of {shortened(side)}": partial(self._uncover, side) for side in sides}
        self.say("Whose hidden reserves and blips? The others should look away.", offers)

    def _uncover(self, side: str) -> None:
        self.side = side
        self._redraw()
        own = [unit for unit in hidden_reserves(self._desk.live.battle) if unit.side == side]
        unseen = [unit for unit in blips(self._desk.live.battle) if unit.side == side]
        told = [f"{some([f'{unit.blip_name} is {unit.name}' for unit in unseen])}."] if unseen else []
        if own:
            told.append(
                f"Hidden by {shortened(side)}: {some([unit.name for unit in own])}. The Unit menu brings one on."
            )
        if shown := self._desk.form.blips_at_work or own or unseen:
            self._desk.show_unit(shown[0].id)
        self.say(
            " ".join(told) or f"{shortened(side)} has no hidden reserves or blips.",
            {"Cover them": self.cover},
            closes=False,
        )

    def offer_what_is_needed(self) -> None:
        """Offer to uncover the blip that the open form is for."""
        blip = self._desk.form.covered_actor
        if blip is not None and blip.id != self._offered:
            words = f"Only {shortened(blip.side)} may play {blip.blip_name}. The others should look away."
            self.say(words, {f"Show those of {shortened(blip.side)}": partial(self._uncover, blip.side)})
        elif blip is None and self._offered and not self.side:
            self.hide()
        self._offered = blip.id if blip else 0

    def cover(self) -> None:
        self.hide()
        self.label.clear()
        self._offered = 0
        if self.side:
            self.side = ""
            self._redraw()

    def follow(self, change: Change) -> None:
        """Cover them as soon as play goes on, unless it goes from one of the side's blips to the next."""
        history = self._desk.live.history
        if self.side and change.finished is not None and not sets_up(history[-1].action):
            acted = blips_behind(change.finished.action, history.battle)
            if not all(any(blip.side == self.side for blip in each) for each in (acted, self._desk.form.blips_at_work)):
                self.cover()
