"""Says what a roster lists for a Shellshock unit."""

from collections import Counter

from recordsheet.engine.state.assumed import is_assumed
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.design import FACE_OF, FACINGS
from recordsheet.games.shellshock.rules.unit import Unit, gunnery_cost, piloting_cost
from recordsheet.games.shellshock.sheets import state
from recordsheet.sheets.roster import Line, if_assumed, lines_listing
from recordsheet.text.words import capital


def roster_lines(_: Battle, unit: Unit) -> list[Line]:
    design = unit.design
    lines = [Line("Design", design.name, design.ecv, is_assumed(design, "ecv"))]
    for seat in state.seats(unit):
        who = f"{seat.title} {seat.name}".rstrip()
        skills, cost = f"Gunnery {seat.gunnery}", gunnery_cost(seat.gunnery)
        if seat.is_pilot:
            skills, cost = f"Piloting {unit.piloting}, {skills}", cost + piloting_cost(unit.piloting)
        lines.append(Line("Crew" if seat.is_pilot else "", f"{who}: {skills}", cost))
    if not unit.crew:
        lines.append(Line("Crew", f"Piloting {unit.piloting}", unit.crew_ecv))
    stores = Counter((store.name, store.ecv, is_assumed(store, "ecv")) for store in unit.stores)
    for place, ((name, ecv, guessed), count) in enumerate(stores.items()):
        lines.append(Line("" if place else "Stores", f"{count} × {name}", count * ecv, guessed))
    rounds = Counter(bin_.holds for bin_ in state.bins(unit, counted=False))
    lines += lines_listing("Bins", [f"{count} × {name}" for name, count in rounds.items()])
    return [*lines, Line("Fate", capital(unit.fate))] if unit.fate else lines


def fighting_figures(unit: Unit) -> list[Line]:
    design = unit.design
    armor = [
        if_assumed(f"{facing} {left}", is_assumed(design, f"{FACE_OF[facing]}.armor"))
        for facing in FACINGS
        if (left := unit.armor(facing)) is not None
    ]
    weapons = [
        if_assumed(
            f"{weapon.count} × {weapon.name} {weapon.dsp or ''}".rstrip(),
            is_assumed(design, f"weapons.{weapon.id}.dsp"),
        )
        for weapon in design.weapons
    ]
    lines = [*lines_listing("Armor", armor), *lines_listing("Weapons", weapons)]
    if design.max_speed is not None:
        lines.append(Line("Speed", if_assumed(f"at most {design.max_speed}", is_assumed(design, "max_speed"))))
    return lines
