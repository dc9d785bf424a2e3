"""A sight says whose secrets a client may be shown."""

from msgspec import Struct

from recordsheet.engine.entries import REFEREE

SPECTATOR = "spectator"


class Sight(Struct, frozen=True, kw_only=True):
    everything: bool = False
    side: str = ""
    may_ask: bool = False
    """Whether any side may uncover its own secrets here for a moment, as on a laptop that the sides share."""
    reserves_of: str = ""
    """This side has asked to see its hidden reserves here, and none of its other secrets."""

    def sees_reserves(self, side: str) -> bool:
        return self.sees(side) or side == self.reserves_of

    def sees(self, side: str) -> bool:
        return self.everything or side == self.side != ""


EVERYTHING = Sight(everything=True)
PUBLIC = Sight()
SHARED = Sight(may_ask=True)


def sight_of(role: str) -> Sight:
    """A role is the referee, a spectator, or the name of a side."""
    return {REFEREE: EVERYTHING, SPECTATOR: PUBLIC}.get(role, Sight(side=role))
