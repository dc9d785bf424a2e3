"""The lists on a printed card, which may run on to another: figures, damage and weapons."""

from itertools import zip_longest

from recordsheet.engine.state.assumed import is_assumed
from recordsheet.games.ultracombat.rules.element import Element, VehicleDamage, Weapon
from recordsheet.games.ultracombat.rules.vehicles import OPEN_TOP_BONUS, OVERMATCH
from recordsheet.games.ultracombat.sheets.card_parts import TEXT, broken, label, line, tick, word
from recordsheet.games.ultracombat.sheets.state import ElementState
from recordsheet.sheets.boxes import Block, Box, beside, flow
from recordsheet.text.words import signed

_LEAST_NAME, _AP, _DICE, _EFFECT = 58.0, 14.0, 20.0, 42.0


def figures(state: ElementState, width: float) -> list[Block]:
    blocks = []
    for figure in state.figures:
        box = tick(figure.is_fallen)
        text = " ".join(filter(None, [figure.name, figure.weapons]))
        first, *rest = broken(text, width - box.w, bold=True, derived=True)
        blocks.append(line([box, first if rest else word(first.text, bold=True, derived=True)]))
        blocks += [line([Box(w=box.w), more]) for more in rest]
    return flow(blocks, width, gap=2)


def damage(element: Element, width: float) -> list[Block]:
    vehicle, now = element.vehicle, element.condition
    if vehicle is None:
        return []

    def result(name: VehicleDamage, roll: str) -> Block:
        return line([tick(now.vehicle == name), word(name.title(), bold=True), label(roll)])

    blocks = [
        line([label("Save"), word("10 + armor − pen.", assumed=True)]),
        line([word(f"None if pen. is {OVERMATCH} or more over", assumed=True)]),
        result("spalling", "1–5"),
        line([tick(now.injured_crew), word("Injured crew")]),
        result("mobility kill", "6–10"),
        result("mission kill", "11–15"),
        result("catastrophic kill", "16+"),
    ]
    if vehicle.open_topped:
        blocks.append(line([word(f"Open top: damage {signed(OPEN_TOP_BONUS)}")]))
    return flow(blocks, width, gap=0)


def weapons(element: Element, width: float) -> list[Block]:
    if not element.weapons:
        return []
    longest = max(word(_name(weapon)).w for weapon in element.weapons)
    name_width = min(width - _AP - _DICE - _EFFECT, max(_LEAST_NAME, longest))
    heads = [
        Box("Weapon", name_width, size=TEXT, ink="soft"),
        Box("AP", _AP, size=TEXT, ink="soft", align="centre"),
        Box("Dice", _DICE, size=TEXT, ink="soft", align="centre"),
    ]
    return [line(heads), *(one for weapon in element.weapons for one in _weapon(weapon, name_width, width))]


def _name(weapon: Weapon) -> str:
    return f"{weapon.name} (or rifle)" if weapon.instead_of_rifle else weapon.name


def _weapon(weapon: Weapon, name_width: float, width: float) -> list[Block]:
    def number(key: str, value: int, width: float) -> Box:
        return Box(
            str(value), width, size=TEXT, bold=True, align="centre", assumed=is_assumed(weapon, key), derived=True
        )

    names = [line([box]) for box in broken(_name(weapon), name_width, derived=True)]
    numbers = line([number("ap", weapon.ap, _AP), number("dice", weapon.dice, _DICE)])
    effects_at = name_width + _AP + _DICE
    room = width - effects_at
    effects = flow((line([box]) for box in _effects(weapon, room)), room, gap=0) or [line([Box(w=room, derived=True)])]
    return [
        beside((0, name or Block()), (name_width, cost or Block()), (effects_at, effect or Block()))
        for name, cost, effect in zip_longest(names, [numbers], effects)
    ]


def _effects(weapon: Weapon, width: float) -> list[Box]:
    effects = {
        "penetration": "" if weapon.penetration is None else f"Pen. {weapon.penetration}",
        "status_bonus": f"Status {signed(weapon.status_bonus)}" if weapon.status_bonus else "",
        "suppression": "Suppress" if weapon.suppression else "",
    }
    return [
        word(box.text, assumed=is_assumed(weapon, key))
        for key, text in effects.items()
        if text
        for box in broken(text, width)
    ]
