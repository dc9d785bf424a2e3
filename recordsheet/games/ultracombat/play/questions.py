"""Asks what a weapon that we do not know counts as."""

from collections.abc import Mapping

import msgspec

from recordsheet.games.ultracombat.rules.element import Element, Weapon
from recordsheet.games.ultracombat.rules.fields.figure_fields import unknown_weapons
from recordsheet.play.games import UnknownPart
from recordsheet.text.words import counted, signed


def unknown_parts(element: Element) -> list[UnknownPart]:
    return [
        UnknownPart(weapon.name, f"weapons.{weapon.id}.counts_as", "a rifle", _figures)
        for weapon in unknown_weapons(element)
    ]


def _figures(part: Mapping[str, object]) -> str:
    weapon = msgspec.convert(part, Weapon)
    figures = [f"{weapon.ap} AP", counted(weapon.dice, "die", "dice")]
    if weapon.penetration is not None:
        figures.append(f"penetration {weapon.penetration}")
    if weapon.status_bonus:
        figures.append(f"status {signed(weapon.status_bonus)}")
    if weapon.suppression:
        figures.append("suppresses")
    return ", ".join(figures)
