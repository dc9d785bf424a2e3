"""What a link makes of the phone that opens it."""

import re
from typing import Literal

from msgspec import Struct

from recordsheet.engine.state.viewer import EVERYTHING, PUBLIC, Viewer

_LIKE_ANOTHER_ROLE = re.compile(r"(referee|spectator)( \(side\))*", re.IGNORECASE)


class Role(Struct, frozen=True):
    kind: Literal["side", "referee", "spectator"]
    side: str = ""

    @property
    def name(self) -> str:
        """Give a label that no other role has, even where a side is called Referee."""
        return f"{self.side} (side)" if _LIKE_ANOTHER_ROLE.fullmatch(self.side) else self.side or self.kind.title()

    @property
    def by(self) -> str:
        """Give what the log calls the maker of this role's entries. No side's name can make it another role's."""
        return f"{self.side} (phone)" if self.side else f"the {self.kind}'s phone"

    @property
    def viewer(self) -> Viewer:
        return {"side": Viewer(side=self.side), "referee": EVERYTHING, "spectator": PUBLIC}[self.kind]

    def acts_for(self, side: str) -> bool:
        """Say whether it may act for this side. What belongs to no side is open to all who play."""
        return self.kind == "referee" or (self.kind == "side" and side in {"", self.side})


REFEREE, SPECTATOR = Role("referee"), Role("spectator")
