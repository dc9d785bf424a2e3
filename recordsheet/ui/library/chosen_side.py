"""The side that the force panel works on, which is that of the unit whose sheet is showing."""

from recordsheet.engine.actions.edits import AddUnits, RenameSide
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.files.scripts import forces
from recordsheet.play.desks.desk import Desk
from recordsheet.play.preparing.forces import name_empty_force
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import Name
from recordsheet.text.reading import read


class ChosenSide:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._live = desk, desk.live

    @property
    def name(self) -> str:
        """Give the side's name. A force with no units yet goes by its title."""
        if self._desk.unit is not None:
            return self._desk.unit.side
        return self._live.keeper.title if self._live.is_force else forces.USUAL_SIDES[0]

    def rename(self, unit: Unit | None, typed: str) -> None:
        with at("Force name"):
            name = read(Name, typed)
        if unit is None:
            name_empty_force(self._live, name)
        elif name != unit.side:
            self._live.play(RenameSide(side=unit.side, name=name))

    def group_of(self, unit: Unit) -> str:
        return self._live.game.field(self._live.battle, unit, self._live.game_play.group_name_field).text

    def seen(self) -> Battle:
        return self._desk.redactor().without_unseen(self._live.battle)

    def units(self, side: str | None = None) -> list[Unit]:
        return [unit for unit in self.seen().units.values() if unit.side == (side or self.name)]

    def chosen(self, *, whole_side: bool) -> list[Unit]:
        if self._desk.unit is None:
            raise Refusal("there are no units yet.")
        if not whole_side:
            return [self._desk.chosen_unit() if self._desk.unit.masked else self._desk.unit]
        # A side is refitted and saved whole, even while some of it is hidden.
        return [unit for unit in self._live.battle.units.values() if unit.side == self.name]

    def copy_unit(self) -> None:
        (unit,) = self.chosen(whole_side=False)
        self._desk.play(AddUnits(units=forces.joined(self._live.battle, [unit.as_new()])))
