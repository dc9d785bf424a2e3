"""Viewers, and the wording of messages with only what one viewer may see."""

from copy import copy
from typing import Any, Self

from msgspec import Struct

from recordsheet.engine.state.battle import Battle
from recordsheet.engine.state.hidden import blip_ids, hidden_ids
from recordsheet.text.messages import Narrator, Reference, Secret, Value, say


class Viewer(Struct, frozen=True, kw_only=True):
    """Whose secrets somebody may see: one side's, nobody's or everybody's."""

    everything: bool = False
    side: str = ""
    may_ask: bool = False
    """Whether any side may uncover its own secrets here for a moment, as on a laptop that the sides share."""
    reserves_of: str = ""
    """This side has asked to see its hidden reserves and its blips here, and none of its other secrets."""

    def sees_reserves(self, side: str) -> bool:
        return self.sees(side) or side == self.reserves_of != ""

    def may_read(self, secret_of: str | None) -> bool:
        """None stands for what is no secret, and an empty name for the referee's own."""
        return secret_of is None or self.sees(secret_of)

    def sees(self, side: str) -> bool:
        return self.everything or side == self.side != ""


EVERYTHING = Viewer(everything=True)
PUBLIC = Viewer()
SHARED = Viewer(may_ask=True)


class ViewerNarrator(Narrator):
    """Words messages for one viewer, by the names and the secrets of the battle as it now stands."""

    def __init__(self, battle: Battle[Any], viewer: Viewer, *, hidden_unit: Value | None = None) -> None:
        """`hidden_unit` stands for a unit that the viewer may not see. With None, what tells of one is left out."""
        self._battle, self._hidden_unit = battle, hidden_unit
        self.viewer = EVERYTHING if battle.is_over else viewer
        self.unseen = hidden_ids(battle, self.viewer.sees_reserves)
        """The hidden reserves and blips of other sides, which are left out of the past as well as the present."""
        self._blips = blip_ids(battle, self.viewer.sees_reserves)
        self._renamed_since: tuple[tuple[str, str], ...] = ()

    def as_of(self, renamings: int) -> Self:
        """Give the narrator for what was written after that many of the battle's renamings of sides."""
        if not (since := self._battle.renamings[renamings:]):
            return self
        earlier = copy(self)
        earlier._renamed_since = since
        return earlier

    def _present_name(self, side: str) -> str:
        for old, new in self._renamed_since:
            if side == old:
                side = new
        return side

    def name(self, reference: Reference) -> Value | None:
        if reference.kind == "objective":
            return self._objective(reference)
        if reference.id in self._blips and reference.secret_of is not None and self._hidden_unit is not None:
            return str(self._battle.unit(reference.id).blip_name)
        if not self._knows_of(reference.id, reference.secret_of):
            return self._hidden_unit
        unit = self._battle.units.get(reference.id)
        return reference.name if unit is None else unit.name

    def may_read(self, secret: Secret) -> bool:
        if secret.unit and not secret.turn:
            return self._knows_of(secret.unit, secret.side)
        is_its_own = self.viewer.sees(self._present_name(secret.side))
        return is_its_own or bool(secret.unit and self._battle.has_shown(secret.unit, secret.turn))

    def _knows_of(self, unit_id: int, secret_of: str | None) -> bool:
        if unit_id in self._battle.units:
            return unit_id not in self.unseen
        side = self._battle.removed_in_hiding.get(unit_id, secret_of and self._present_name(secret_of))
        return side is None or self.viewer.sees_reserves(side)

    def _objective(self, reference: Reference) -> Value | None:
        goal = next((goal for goal in self._battle.scenario.objectives if goal.id == reference.id), None)
        now = reference if goal is None else goal.reference
        owner = now.secret_of if goal else now.secret_of and self._present_name(now.secret_of)
        is_covered = owner is not None and not self.viewer.sees(owner)
        if is_covered or (goal is not None and goal.destroy in self.unseen):
            return say("a secret objective")
        return super().name(now)
