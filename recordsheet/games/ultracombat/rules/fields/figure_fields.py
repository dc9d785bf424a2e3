"""An element's figures and weapons, as a player types them on its card."""

from collections.abc import Callable, Iterable, Mapping

import msgspec
from msgspec.structs import replace

from recordsheet.engine.state.assumed import confirmed
from recordsheet.engine.state.fields import (
    Field,
    attribute,
    index_of,
    next_id,
    no_such_field,
    row_id,
    shown,
    toggled,
    with_row,
)
from recordsheet.games.ultracombat.rules.element import MOST_FIGURES, Element, Figure, Weapon
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import Name
from recordsheet.text.messages import say
from recordsheet.text.reading import read
from recordsheet.text.words import fold, quoted, refuse_twins

JOINER = "+"
UNARMED = "unarmed"
_WEAPON = {
    "name": "name",
    "ap": "AP",
    "dice": "dice",
    "penetration": "penetration",
    "status_bonus": "status bonus",
    "suppression": "suppression",
}
_UNKNOWN_FIGURES = ("ap", "dice", "penetration", "status_bonus", "suppression")


def unknown_weapons(element: Element) -> list[Weapon]:
    """List the weapons of which nobody has given a single figure."""
    return [weapon for weapon in element.weapons if set(weapon.assumed) == set(_UNKNOWN_FIGURES)]


def _unknown_weapon(name: str) -> Weapon:
    """It plays as a rifle, with every figure marked as a guess."""
    return Weapon(name=name, assumed=_UNKNOWN_FIGURES)


def weapon_names(text: str) -> list[str]:
    return [str(read(Name, name)) for name in text.split(JOINER) if name.strip() and fold(name) != UNARMED]


def issuing(element: Element, weapons: Iterable[Weapon], retired: int = 0) -> tuple[Element, tuple[int, ...]]:
    """Give the element with these among its weapons, and their ids. One that it has already keeps its own figures."""
    ids = []
    for weapon in weapons:
        same = next((own for own in element.weapons if fold(own.name) == fold(weapon.name)), None)
        if same is None:
            same = weapon.but(id=next_id(element.weapons, retired))
            element = element.but(weapons=with_row(element.weapons, len(element.weapons), same))
        ids.append(same.id)
    return element, tuple(ids)


def _weapon_from(part: dict[str, object]) -> Weapon:
    """A name that the library did not know comes with no figures."""
    name = read(Name, part["name"])
    return _unknown_weapon(name) if part.keys() == {"name"} else msgspec.convert(part | {"name": name}, Weapon)


def _without_unused(element: Element) -> Element:
    used = {*element.shared, *(weapon for figure in element.figures for weapon in figure.weapons)}
    return element.but(weapons=tuple(weapon for weapon in element.weapons if weapon.id in used))


def _loadout(
    element: Element,
    label: str,
    text: str,
    hand: Callable[[Element, tuple[int, ...]], Element],
    clear: Callable[[], Element],
    hint: str,
    retired: int,
) -> Field[Element]:
    def arm(weapons: Iterable[Weapon]) -> Element:
        return _without_unused(hand(*issuing(element, weapons, retired)))

    def write(typed: str) -> Element:
        return arm(map(_unknown_weapon, weapon_names(typed))) if typed.strip() else _without_unused(clear())

    def fit(loadout: Mapping[str, object]) -> Element:
        parts = msgspec.convert(loadout["parts"], list[dict[str, object]])
        return arm(map(_weapon_from, parts))

    return Field(label, text, write, hint=hint, built=True, catalogue="weapons", fit=fit, joiner=JOINER)


def figure_field(element: Element, key: str, name: str, retired: int) -> Field[Element]:
    figure_id = row_id(key)
    index = index_of(element.figures, figure_id)
    old = element.figures[index] if index < len(element.figures) else None

    def put(owner: Element, figure: Figure | None) -> Element:
        if figure and index >= MOST_FIGURES:
            raise Refusal(f"the most that an element holds is {MOST_FIGURES} figures.")
        changed = owner.but(figures=with_row(element.figures, index, figure))
        return changed if old and figure else changed.with_fallen(toggled(element.condition.fallen, figure_id, False))

    if name == "weapons":
        loadout = _loadout(
            element,
            f"figure {index + 1}" if old else "new figure",
            (element.loadout(old) or UNARMED) if old else "",
            lambda owner, ids: put(owner, (old or Figure(id=figure_id)).but(weapons=ids)),
            lambda: put(element, None),
            "His weapons, such as M4+UGL. Clear it to remove him",
            retired,
        )
        return replace(loadout, row=loadout.label)
    if old is None:
        raise Refusal("that figure is not on the card.")
    if name == "name":
        return attribute(f"name of figure {index + 1}", old, "name", lambda figure: put(element, figure))
    if name != "fallen":
        raise no_such_field(name)
    return Field(
        f"figure {index + 1} fallen",
        shown(old.id in element.condition.fallen),
        lambda text: element.with_fallen(toggled(element.condition.fallen, figure_id, read(bool, text))),
        says=lambda changed: say(
            "figure {number} falls" if figure_id in changed.condition.fallen else "figure {number} stands again",
            number=index + 1,
        ),
    )


def shared_field(element: Element, retired: int) -> Field[Element]:
    return _loadout(
        element,
        "armament" if element.vehicle else "shared weapons",
        JOINER.join(weapon.name for weapon in element.carried(element.shared)),
        lambda owner, ids: confirmed(owner.but(shared=ids), "shared"),
        lambda: confirmed(element.but(shared=()), "shared"),
        "With + between them",
        retired,
    )


def weapon_field(element: Element, key: str, name: str) -> Field[Element]:
    index = index_of(element.weapons, row_id(key))
    if index == len(element.weapons) or name not in {*_WEAPON, "counts_as"}:
        raise Refusal("that weapon's figure is not on the card.")
    weapon = element.weapons[index]
    if name == "counts_as":
        return _counts_as(element, index)

    def put(changed: Weapon) -> Element:
        if JOINER in changed.name or fold(changed.name) == UNARMED:
            raise Refusal(f'a weapon cannot be called "{UNARMED}", or have {JOINER} in its name.')
        weapons = with_row(element.weapons, index, confirmed(changed, name))
        refuse_twins((other.name for other in weapons), "weapons")
        return element.but(weapons=weapons)

    return attribute(f"{weapon.name} {_WEAPON[name]}", weapon, name, put, built=True)


def _counts_as(element: Element, index: int) -> Field[Element]:
    """The weapon keeps its name, and takes every figure from one in the library."""
    weapon = element.weapons[index]

    def fit(part: Mapping[str, object]) -> Element:
        alike = msgspec.convert(part, Weapon).but(id=weapon.id, name=weapon.name)
        return element.but(weapons=with_row(element.weapons, index, alike))

    def write(typed: str) -> Element:
        raise Refusal(f"the figures of {quoted(typed)} are not to hand. Give each figure by itself.")

    return Field(f"what {weapon.name} counts as", "", write, built=True, catalogue="weapons", fit=fit)
