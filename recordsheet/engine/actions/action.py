"""What a player means to do, as plain data. Its type says who does it, and to whom."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct
from msgspec import inspect as shapes

from recordsheet.engine.state.record import Record
from recordsheet.text.limits import Name
from recordsheet.text.reading import PRIVATE

UnitId = Annotated[int, Meta(extra={"unit": True})]
"""A field of an action that holds a unit's id. A script gives the unit's name there, and a form offers the units."""


def is_unit_id(shape: shapes.Type) -> bool:
    return isinstance(shape, shapes.Metadata) and "unit" in (shape.extra or {})


class Parties(Struct, frozen=True, kw_only=True):
    """Who takes an action, and whom it concerns. One with no unit, no side and no table is the referee's."""

    units: tuple[int, ...] = ()
    """The units that act. Only their own side may play it."""
    side: str = ""
    """The side that acts as a whole."""
    table: bool = False
    """Whether the sides do it together and once, as they end a turn. Any side may begin it."""
    target: int = 0

    @property
    def actor(self) -> int:
        """The one unit that acts, or 0."""
        return self.units[0] if self.units and not self.table else 0

    @property
    def concerned(self) -> set[int]:
        return {*self.units, self.target} - {0}


class Action(Record, frozen=True, kw_only=True, tag_field="do"):
    """An action of the referee's. The others derive from a class below, or say in `parties` whose they are."""

    seen_as: ClassVar[str] = "{unit} acts."
    """All that the enemy reads of it, where more would tell what is under a blip."""
    names_blips: ClassVar[bool] = False
    """Whether its rules allow for blips, so that its sentence and card may name one, and a target may stay one."""
    only_looks: ClassVar[bool] = False
    """Whether it is aimed at an enemy without giving its own unit away."""

    @property
    def parties(self) -> Parties:
        return Parties()

    @property
    def secret_of(self) -> str | None:
        """Name the only side that may know its words and dice. The referee's own secret has an empty name."""
        return None


class UmpireAction(Action, frozen=True, kw_only=True):
    """Any die or choice of this action that is no side's own is the referee's, and not open to all."""


class SetUpAction(Action, frozen=True, kw_only=True):
    """An action that arranges the battle rather than plays it."""

    seen_as: ClassVar[str] = "The scenario is set."


class UnitAction(Action, frozen=True, kw_only=True):
    unit: UnitId

    @property
    def parties(self) -> Parties:
        return Parties(units=(self.unit,))


class AimedAction(UnitAction, frozen=True, kw_only=True):
    target: UnitId

    @property
    def parties(self) -> Parties:
        return Parties(units=(self.unit,), target=self.target)


class ModifiedAction(AimedAction, frozen=True, kw_only=True):
    """An action that the table's modifiers and markers count in.

    It keeps only what players ticked and unticked. The values are the battle's as it is played, so a later change
    cannot reach back to it.
    """

    ticked: Annotated[tuple[str, ...], PRIVATE] = ()
    unticked: Annotated[tuple[str, ...], PRIVATE] = ()


class SideAction(Action, frozen=True, kw_only=True):
    side: Name

    @property
    def parties(self) -> Parties:
        return Parties(side=self.side)


class TableAction(Action, frozen=True, kw_only=True):
    @property
    def parties(self) -> Parties:
        return Parties(table=True)
