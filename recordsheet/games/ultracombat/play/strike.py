"""The umpire's form for a strike from off the table."""

from recordsheet.engine.log.history import History
from recordsheet.files.library.library import own_library
from recordsheet.games.ultracombat.files.designs import known_weapons
from recordsheet.games.ultracombat.rules.aim import Hits, OffTableStrike
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Weapon
from recordsheet.play.forms.advisor import chosen_unit
from recordsheet.play.forms.controls import Number, Row, row
from recordsheet.play.forms.strike_form import StrikeAdvisor


class OffTableAdvisor(StrikeAdvisor[Battle, OffTableStrike]):
    makes = (OffTableStrike,)

    def __init__(self, history: History[Battle], battle: Battle) -> None:
        super().__init__(history, battle)
        self._hits = Number("hits", "Hits", blank=1)
        self._weapons: dict[str, Weapon] = {}

    def ready(self) -> None:
        self._weapons, last = known_weapons(own_library()), self.latest(OffTableStrike)
        self.offer_means([*self._weapons], last.weapon.name if last else None)
        self._hits.set(1)

    def load(self, action: OffTableStrike) -> None:
        self._weapons = (self._weapons or known_weapons(own_library())) | {action.weapon.name: action.weapon}
        self.target.set(action.target)
        self.offer_means([*self._weapons], action.weapon.name)
        self._hits.set(action.hits)

    def action(self) -> OffTableStrike:
        target, weapon = chosen_unit(self.battle, self.target), self._weapons[self.chosen_means()]
        return OffTableStrike(target=target.id, weapon=weapon, hits=self._hits.whole(Hits))

    def own_rows(self) -> list[Row]:
        return [row(self._hits, below="You say how many hits there are. Each has its usual status or damage roll.")]
