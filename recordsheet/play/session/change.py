"""What the live battle tells its clients after each change."""

from msgspec import Struct

from recordsheet.engine.actions.procedure import Draft
from recordsheet.files.battle.keeper import Rescue


class Change(Struct, frozen=True, kw_only=True):
    by: str
    battle: bool = False
    """Whether the entries have changed, as they do with an action, a correction, Undo or Redo."""
    units: frozenset[int] = frozenset()
    """The units that are different, or that have come or gone."""
    pending: int | None = None
    """The half-finished action that was answered, finished or cancelled."""
    finished: Draft | None = None
    rescue: Rescue | None = None
