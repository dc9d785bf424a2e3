"""The limit on the work that goes into one action's odds."""

from recordsheet.games.written.rules.language.limits import MOST_ODDS_WORK
from recordsheet.text.errors import Refusal

_CELLS_IN_A_STEP = 20


class Effort:
    """Counts steps, and not time, so that every machine gives the same answer."""

    def __init__(self) -> None:
        self._steps = 0

    def spend(self, steps: int = 0, *, cells: int = 0) -> None:
        """`cells` are numbers in arrays, which cost far less."""
        self._steps += steps + cells // _CELLS_IN_A_STEP
        if self._steps > MOST_ODDS_WORK:
            raise Refusal(
                f"the odds would take too long: they are past the limit of {MOST_ODDS_WORK:,} steps. "
                "The action can still be played."
            )
