"""Says what a roster lists for an Ultracombat element."""

from collections import Counter

from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.sheets.roster import Line, lines_listing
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
