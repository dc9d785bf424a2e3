"""What a kind of file must give to be stored as a battle is. A campaign is the other kind."""

from collections.abc import Callable, Collection
from typing import Generic, TypeVar

from msgspec import Struct

from recordsheet.engine.log.history import History
from recordsheet.engine.log.photo_album import placed_in
from recordsheet.files.battle.migrations import FORMAT, MIGRATIONS
from recordsheet.files.battle.restoring import Logged, restore, up_to_date
from recordsheet.files.battle.rows import Rows

APPLICATION_IDS = {"battle": int.from_bytes(b"RcSh"), "campaign": int.from_bytes(b"RcCa")}
"""What the header of each kind of file says."""


L = TypeVar("L", bound=Logged)


class Kind(Struct, Generic[L], frozen=True, kw_only=True):
    noun: str
    formats: Collection[int]
    up_to_date: Callable[[Rows, int], Rows]
    restore: Callable[[Rows], L]
    pictures_named: Callable[[L], set[str]]
    """Names all that should be in the table of pictures."""

    @property
    def suffix(self) -> str:
        return f".{self.noun}"


BATTLE = Kind[History](
    noun="battle",
    formats={FORMAT, *MIGRATIONS},
    up_to_date=up_to_date,
    restore=restore,
    pictures_named=lambda history: {*placed_in(history.all_entries), history.battle.scenario.picture},
)
