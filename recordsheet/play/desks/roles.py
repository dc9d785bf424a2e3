"""Who sits at a desk: the laptop, one side, the referee or a spectator."""

import re
from typing import Literal

from msgspec import Struct

from recordsheet.engine.log import entries
from recordsheet.engine.state.viewer import EVERYTHING, PUBLIC, Viewer

_LIKE_ANOTHER_ROLE = re.compile(r"(referee|spectator)( \(side\))*", re.IGNORECASE)


class Role(Struct, frozen=True):
    kind: Literal["laptop", "side", "referee", "spectator"]
    side: str = ""

    @property
    def name(self) -> str:
        """Give a label that no other role has, even where a side is called Referee."""
        return f"{self.side} (side)" if _LIKE_ANOTHER_ROLE.fullmatch(self.side) else self.side or self.kind.title()

    @property
    def by(self) -> str:
        """Give what the log calls the maker of this role's entries. No side's name can make it another role's."""
        if self.kind == "laptop":
            return entries.REFEREE
        return f"{self.side} (phone)" if self.side else f"the {self.kind}'s phone"

    @property
    def viewer(self) -> Viewer:
        return EVERYTHING if self.is_referee else Viewer(side=self.side) if self.side else PUBLIC

    @property
    def is_referee(self) -> bool:
        return self.kind in {"laptop", "referee"}

    def acts_for(self, side: str) -> bool:
        """Say whether it may act for this side. What belongs to no side is open to all who play."""
        return self.is_referee or (self.kind == "side" and side in {"", self.side})


LAPTOP, REFEREE, SPECTATOR = Role("laptop"), Role("referee"), Role("spectator")
