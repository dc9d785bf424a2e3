"""Between battles, vehicles are repaired and casualties replaced. The rules put no price on either."""

from recordsheet.engine.state.between_battles import BetweenBattles, Refit
from recordsheet.games.ultracombat.rules.element import Element


def repaired(element: Element) -> Element:
    element = element.with_condition(vehicle="ready")
    return element.but(old_condition=element.condition)


def reinforced(element: Element) -> Element:
    """A new man has the fallen one's weapons, and no name yet."""
    figures = tuple(figure if figure in element.standing else figure.but(name="") for figure in element.figures)
    element = element.but(figures=figures).with_fallen(()).with_condition(injured_crew=False)
    return element.but(old_condition=element.condition)


class Campaigning(BetweenBattles[Element]):
    def refits(self) -> dict[str, Refit[Element]]:
        return {
            "Repair": Refit("repair", repaired, self._damage),
            "Replace casualties": Refit("replacements", reinforced, self._damage),
        }
