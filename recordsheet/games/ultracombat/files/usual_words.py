"""Lists the words that Ultracombat's players use in their own tables, and reads their ways of counting figures."""

import re
from collections.abc import Collection
from typing import Any

from recordsheet.files.games import Shelf
from recordsheet.files.toml import Table
from recordsheet.files.usual_words import UsualWords, WeaponList
from recordsheet.games.ultracombat.files.elements import library_weapons
from recordsheet.games.ultracombat.rules.element import MOST_FIGURES
from recordsheet.games.ultracombat.rules.fields.figure_fields import JOINER
from recordsheet.text.errors import Refusal, at
from recordsheet.text.words import counted, fold

_HEADINGS = {
    "name": ("squad", "squad name", "section", "section name", "vehicle", "vehicle name", "type", "unit type"),
    "elements name": ("element", "name", "team", "team name", "fireteam", "fire team", "vehicle", "vehicle name"),
    "elements quality": ("quality", "troop quality", "TQ", "experience", "training", "grade", "type"),
    "elements rank": ("rank", "leader", "leader rank"),
    "elements figures": ("figures", "figs", "men", "soldiers", "models", "strength", "loadout", "weapons"),
    "elements figure names": ("figure names", "soldier names"),
    "elements body armor": ("body armor", "armor"),
    "elements vehicle armor": ("armor", "vehicle armor", "hull armor", "AV"),
    "elements vehicle open topped": ("open topped", "open top"),
    "elements vehicle turret": ("turret", "turreted"),
    "elements vehicle turret armor": ("turret armor",),
    "elements weapons": ("weapons", "armament", "vehicle weapons", "shared weapons", "main gun"),
    "elements spot": ("spot", "spotting", "spot skill"),
    "elements firearms": ("firearms", "shooting", "firearms skill"),
    "elements melee": ("melee", "close combat", "melee skill"),
    "elements morale": ("morale",),
    "elements ap": ("AP", "action points"),
    "elements team": ("led by", "activates with"),
    "elements aboard": ("aboard", "transport", "mounted in"),
}

_VALUES = {
    "elements quality": {
        "veteran": ("vet", "elite", "experienced"),
        "average": ("avg", "regular", "trained", "normal"),
        "novice": ("green", "recruit", "conscript", "raw", "untrained"),
    },
    "elements rank": {
        "officer": ("lieutenant", "lt", "captain"),
        "nco": ("sergeant", "sgt"),
        "junior nco": ("JNCO", "jr NCO", "corporal", "cpl", "lance corporal"),
    },
}

USUAL_WORDS = UsualWords(
    headings=_HEADINGS,
    values=_VALUES,
    stand_ins={"elements name": "name"},
    weapon_list=WeaponList(signs=("weapons dice", "weapons penetration", "weapons status bonus")),
)

_SEVERAL = re.compile(r"(?i)(?P<count>\d{1,3}) ?[x×] ?(?P<loadout>.+)")
_SEVERAL_AFTER = re.compile(r"(?i)(?P<loadout>.+?) [x×] ?(?P<count>\d{1,3})")


def spelled_out(squad: Table, library: Shelf) -> Table:
    """Give a squad from a table as a design file would have it, with each figure listed."""
    elements: Any = squad.get("elements")
    if not elements:
        return squad
    own: Any = squad.get("weapons", [])
    known = {fold(name) for name in library_weapons(library)} | {fold(str(weapon["name"])) for weapon in own}
    return {**squad, "elements": [_element(element, known) for element in elements]}


def _element(element: dict[str, Any], known: set[str]) -> Table:
    if not element.get("figures"):
        return element
    known = known | {fold(str(weapon["name"])) for weapon in element.get("own_weapons", [])}
    figures, others = _each(element["figures"], known), {k: v for k, v in element.items() if k != "figures"}
    if len(figures) == 1 and figures[0].isdecimal() and figures[0] not in known:
        with at(str(element["name"])):
            figures = _armed(int(figures[0][:6]), _each(others.pop("weapons", []), known))
    elif element.get("vehicle", {}).get("armor") and "weapons" not in element:
        return {**others, "weapons": figures}  # One column has the weapons of men and of vehicles.
    return {**others, "figures": figures}


def _each(loadouts: list[object], known: Collection[str]) -> list[str]:
    """Turn "3 x M4" into three, unless a weapon has that very name."""
    found = []
    for text in map(str, loadouts):
        several = _SEVERAL.fullmatch(text) or _SEVERAL_AFTER.fullmatch(text)
        if several and not all(fold(name) in known for name in text.split(JOINER)):
            found += [several["loadout"]] * int(several["count"])
        else:
            found.append(text)
    return found


def _armed(count: int, weapons: list[str]) -> list[str]:
    """Share out the weapons among a number of figures, where that can be done in only one way."""
    if count > MOST_FIGURES:
        raise Refusal(f"it has {count} figures, and the most is {MOST_FIGURES}.")
    if len(weapons) == 1:
        return weapons * count
    if len(weapons) != count:
        has = f"{counted(count, 'figure')} and {counted(len(weapons), 'weapon')}"
        raise Refusal(f'it has {has}. Say what each figure carries, as in "3 x M4, M240".')
    return weapons
