"""The umpire's form for a strike from off the table."""

from recordsheet.engine.log.history import History
from recordsheet.files.library.library import own_library
from recordsheet.games.shellshock.files.designs import Munition, munitions
from recordsheet.games.shellshock.rules.aim import OffTableStrike
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.design import FACINGS, Facing
from recordsheet.games.shellshock.rules.notation import read_dsp
from recordsheet.play.forms.advisor import chosen_unit
from recordsheet.play.forms.controls import Control, OneOf, Option, Row, Text, row
from recordsheet.play.forms.strike_form import StrikeAdvisor
from recordsheet.text.errors import at


class OffTableAdvisor(StrikeAdvisor[Battle, OffTableStrike]):
    makes = (OffTableStrike,)

    def __init__(self, history: History[Battle], battle: Battle) -> None:
        super().__init__(history, battle)
        facings = [Option(facing, facing.title()) for facing in FACINGS]
        self._facing = OneOf[Facing]("facing", "Facing", options=facings, value="front", look="buttons")
        self._dsp = Text("dsp", "D/S/P")
        self._known: dict[str, Munition] = {}

    def ready(self) -> None:
        self._known, last = munitions(own_library()), self.latest(OffTableStrike)
        self.offer_means([*self._known], last.weapon.name if last else None)
        self.changed(self.means)

    def changed(self, control: Control) -> None:
        if control is self.means and (chosen := self._known.get(self.means.value or "")):
            self._dsp.text = "" if chosen.weapon.dsp is None else str(chosen.weapon.dsp)

    def load(self, action: OffTableStrike) -> None:
        weapon, self._known = action.weapon, self._known or munitions(own_library())
        listed = self._known.get(weapon.name)
        if listed is None or listed.weapon.but(dsp=weapon.dsp) != weapon:
            self._known[weapon.name] = Munition(weapon)
        self.target.set(action.target)
        self.offer_means([*self._known], weapon.name)
        self._facing.set(action.facing)
        self._dsp.text = str(weapon.dsp)

    def action(self) -> OffTableStrike:
        target, weapon = chosen_unit(self.battle, self.target), self._known[self.chosen_means()].weapon
        with at(self._dsp.label):
            weapon = weapon.but(dsp=read_dsp(self._dsp.text))
        return OffTableStrike(target=target.id, facing=self._facing.value or "front", weapon=weapon)

    def own_rows(self) -> list[Row]:
        chosen = self._known.get(self.means.value or "")
        is_guess = chosen is not None and chosen.is_guess and self._dsp.text == str(chosen.weapon.dsp)
        about = "This D/S/P is assumed. " * is_guess + "It hits without a roll, and the target has its usual defences."
        return [row(self._facing), row(self._dsp, below=about)]
