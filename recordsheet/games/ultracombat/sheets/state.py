"""What an element's sheet says. The window, a phone and the printed card only arrange it."""

from collections.abc import Sequence
from typing import NamedTuple

from recordsheet.engine.state.assumed import is_assumed
from recordsheet.engine.state.fields import index_of
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import KNOCKED_OUT, SKILLS, Element, Figure, Weapon
from recordsheet.games.ultracombat.rules.fields.figure_fields import UNARMED
from recordsheet.games.ultracombat.rules.morale import morale_modifier, morale_needed


class Rating(NamedTuple):
    """A number on the sheet, with the key of its field."""

    key: str
    title: str
    value: int


class FigureState(NamedTuple):
    id: int
    name: str
    weapons: str
    heaviest: Weapon | None
    is_fallen: bool
    fell_this_phase: bool


def _figure(element: Element, figure: Figure) -> FigureState:
    heaviest = max(element.carried(figure.weapons), key=lambda weapon: weapon.ap, default=None)
    is_fallen = figure.id in element.condition.fallen
    is_new = is_fallen and figure.id not in element.old_condition.fallen
    return FigureState(figure.id, figure.name, element.loadout(figure) or UNARMED, heaviest, is_fallen, is_new)


class ElementState:
    """All that is worked out for an element's sheet. Whatever is simply stored is read from `element`."""

    def __init__(self, battle: Battle, element: Element) -> None:
        self.battle, self.element = battle, element
        self.quality = element.quality.title()
        self.rank = (element.rank or "").title().replace("Nco", "NCO")
        self.skills = [Rating(skill, skill.title(), element.skill(skill)) for skill in SKILLS]
        self.ap = Rating("ap", "AP", element.own_ap)
        self.is_wrecked = element.vehicle is not None and element.condition.vehicle in KNOCKED_OUT
        self.is_spending_ap = element.id in battle.active and element.ap_left > 0
        self.morale = morale_needed(element)
        self.morale_modifier = morale_modifier(element)
        self.figures = [_figure(element, figure) for figure in element.figures]

    @property
    def morale_test(self) -> str:
        """Give the sum, such as "10 − 12 = −2, so 1". It ends with the number that the die must not exceed."""
        needed, modifier = self.morale, self.morale_modifier
        total = f"{needed.number - modifier} − {-modifier} = {needed.number}" if modifier else str(needed.number)
        return (total if needed.face == needed.number else f"{total}, so {needed.face}").replace("-", "−")

    @property
    def passengers(self) -> list[str]:
        return [rider.name for rider in self.battle.passengers(self.element)]

    @property
    def seen_by(self) -> list[str]:
        return [other.name for other in self.battle.in_play() if self.element.id in other.spotted]

    def linked(self, key: str) -> list[str]:
        """Name the elements in one of the fields "team", "aboard", "spotted" and "told"."""
        ids: Sequence[int] | int | None = getattr(self.element, key)
        return self.battle.names(ids if isinstance(ids, Sequence) else [ids or 0])

    def is_guess(self, key: str) -> bool:
        """Say whether the field with this key holds our guess, and not the publisher's figure."""
        element, (owner, _, rest) = self.element, key.partition(".")
        if owner == "weapons":
            weapon_id, _, figure = rest.partition(".")
            return is_assumed(element.weapons[index_of(element.weapons, int(weapon_id))], figure)
        return element.is_guess(key) or is_assumed(element, key)
