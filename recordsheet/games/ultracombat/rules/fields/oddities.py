"""What is missing or odd on a card. None of it stops a save or a game."""

from collections.abc import Iterator

from recordsheet.games.ultracombat.rules.element import Element, Weapon
from recordsheet.games.ultracombat.rules.fields.figure_fields import unknown_weapons
from recordsheet.text.messages import Message, say

USUAL_MOST_FIGURES = 4


def counts_as_a_rifle(element: Element, weapon: Weapon) -> Message:
    warning = "{element}'s {weapon} has no figures, so it counts as a rifle until they are typed in."
    return say(warning, element=element, weapon=weapon.name)


def missing_figures(element: Element) -> Iterator[str]:
    return (str(counts_as_a_rifle(element, weapon)) for weapon in unknown_weapons(element))


def oddities(element: Element) -> Iterator[str]:
    name = element.name
    yield from missing_figures(element)
    if element.vehicle is None and not element.figures:
        yield f"{name} has no figures, and is not a vehicle."
    if element.vehicle is not None and element.vehicle.armor is None:
        yield f"{name}'s armor is blank."
    if element.vehicle is not None and not element.shared:
        yield f"{name} has no armament."
    if len(element.figures) > USUAL_MOST_FIGURES:
        yield f"{name} has {len(element.figures)} figures, where a team has two to four."
    if element.rank and len(element.figures) > 1:
        yield f"{name} is a leader, who is usually alone."
    if any(not figure.weapons for figure in element.figures):
        yield f"{name} has an unarmed figure."
