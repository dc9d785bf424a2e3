"""Says what a roster lists for an Ultracombat element."""

from collections import Counter

from recordsheet.engine.state.assumed import is_assumed
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import SKILLS, Element
from recordsheet.sheets.roster import Line, if_assumed, lines_listing
from recordsheet.text.words import capital, counted


def roster_lines(_: Battle, element: Element) -> list[Line]:
    rank = (element.rank or "").replace("nco", "NCO")
    strength = "vehicle" if element.vehicle else counted(len(element.figures), "figure")
    about = capital(", ".join(filter(None, (f"{element.quality} {rank}".rstrip(), strength))))
    lines = [Line("Squad", element.squad)] if element.squad else []
    lines.append(Line("Troops", about))
    lines += lines_listing("Figures", [figure.name for figure in element.figures if figure.name])
    carried = Counter([*(key for figure in element.figures for key in figure.weapons), *element.shared])
    weapons = [f"{carried[weapon.id]} × {weapon.name}" for weapon in element.weapons if carried[weapon.id]]
    lines += lines_listing("Weapons", weapons)
    return [*lines, Line("Fate", capital(element.state))] if element.is_out else lines


def fighting_figures(element: Element) -> list[Line]:
    skills = [if_assumed(f"{name.title()} {element.skill(name)}", element.is_guess(name)) for name in SKILLS]
    lines = [Line("Skills", ", ".join([*skills, if_assumed(f"{element.own_ap} AP", element.is_guess("ap"))]))]
    if element.vehicle and element.vehicle.armor is not None:
        lines.append(Line("Armor", if_assumed(str(element.vehicle.armor), is_assumed(element, "vehicle.armor"))))
    return lines
