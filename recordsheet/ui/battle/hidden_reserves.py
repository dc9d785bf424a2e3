"""On a laptop that the sides share, this strip lets one side look at its hidden reserves, and covers them again."""

from collections.abc import Callable
from functools import partial

from recordsheet.engine.actions.edits import sets_up
from recordsheet.engine.state.hidden import hidden_reserves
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
        """The side whose hidden reserves are showing, if any."""

    def ask(self) -> None:
        """Every side is offered, in every battle, so that the question gives nothing away."""
        self.cover()
        if self._desk.redactor().viewer.everything:
            self.say("Nothing is covered now. Any hidden reserve is in the roster, at the foot of its side.")
            return
        sides = self._desk.live.battle.sides()[:_MOST_SIDES]
        offers = {f"Show those of {shortened(side)}": partial(self._uncover, side) for side in sides}
        self.say("Whose hidden reserves? The others should look away.", offers)

    def _uncover(self, side: str) -> None:
        self.side = side
        self._redraw()
        own = [unit for unit in hidden_reserves(self._desk.live.battle) if unit.side == side]
        words = f"{shortened(side)} has no hidden reserves."
        if own:
            self._desk.show_unit(own[0].id)
            words = f"Hidden by {shortened(side)}: {some([unit.name for unit in own])}. The Unit menu brings one on."
        self.say(words, {"Cover them": self.cover}, closes=False)

    def cover(self) -> None:
        self.hide()
        self.label.clear()
        if self.side:
            self.side = ""
            self._redraw()

    def follow(self, change: Change) -> None:
        """Cover them as soon as play goes on. Their sheets may be edited until then."""
        history = self._desk.live.history
        if self.side and change.finished is not None and not sets_up(history[-1].action):
            self.cover()
