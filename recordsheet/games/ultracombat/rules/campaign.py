"""Between battles, vehicles are repaired, casualties are replaced and elements learn. All of this is ours.

The rules count a force in models, which would price a carrier as one rifleman, so a campaign counts points.
"""

from collections.abc import Iterable

from recordsheet.engine.state.between_battles import BetweenBattles, Lesson, Refit, Sum, part_of_price
from recordsheet.engine.state.service import WHOLE_UNIT
from recordsheet.games.ultracombat.rules.d20 import WORST
from recordsheet.games.ultracombat.rules.element import VEHICLE_DAMAGE, Element, Figure, Skill, Weapon
from recordsheet.text.messages import Given, say
from recordsheet.text.words import listed

_PER_HEAVY_WEAPON, _PER_ARMOR, _CREW = 3, 10, 2
_WRECKED = 60
"""The percentage of a hull's price that goes by the end of its damage track."""
_ADVANCES: dict[str, tuple[Skill, int]] = {
    "Marksmen": ("firearms", 1),
    "Steady": ("morale", 2),
    "Sharp eyes": ("spot", 2),
    "Close quarters": ("melee", 2),
}


def repaired(element: Element) -> Element:
    element = element.with_condition(vehicle="ready")
    return element.but(old_condition=element.condition)


def reinforced(element: Element) -> Element:
    """A new man has the fallen one's weapons, and no name yet."""
    figures = tuple(figure if figure in element.standing else figure.but(name="") for figure in element.figures)
    element = element.but(figures=figures).with_fallen(()).with_condition(injured_crew=False)
    return element.but(old_condition=element.condition)


def _weapons_price(weapons: Iterable[Weapon]) -> int:
    return _PER_HEAVY_WEAPON * sum(weapon.ap > 0 and not weapon.grenade for weapon in weapons)


def _figures(element: Element, figures: list[Figure]) -> list[tuple[Given, int]]:
    """A figure costs his Firearms skill."""
    skill, count = element.skill("firearms"), len(figures)
    return [
        (say("{count:# figure|# figures} × Firearms {skill} =", count=count, skill=skill), count * skill),
        (say("heavy weapons"), sum(_weapons_price(element.carried(figure.weapons)) for figure in figures)),
    ]


def _hull(element: Element) -> int:
    return _PER_ARMOR * (1 + (element.vehicle.armor or 0)) if element.vehicle else 0


def _repairs(element: Element) -> Sum:
    steps, track = VEHICLE_DAMAGE.index(element.condition.vehicle), len(VEHICLE_DAMAGE) - 1
    return Sum.of([part_of_price(say("damage steps"), steps, track, _WRECKED, _hull(element))])


def _new_men(element: Element) -> Sum:
    fallen = [figure for figure in element.figures if figure not in element.standing]
    crew = element.skill("firearms") if element.condition.injured_crew else 0
    return Sum.of([*_figures(element, fallen), (say("injured crewman"), crew)])


def _with_skill(element: Element, skill: Skill, change: int) -> Element:
    """A skill that began as our guess is still marked as one."""
    assumed = (*element.assumed, skill) if element.is_guess(skill) and skill not in element.assumed else element.assumed
    return element.but(**{skill: max(0, element.skill(skill) + change)}, assumed=assumed)


def _fell(element: Element) -> list[Figure]:
    """List the figures that fell in this battle."""
    return [each for each in element.figures if each not in element.standing and each.id not in element.missing]


def _called(element: Element, figure: Figure) -> str:
    name = figure.name or f"figure {element.figures.index(figure) + 1}"
    return f"{name} ({element.loadout(figure) or 'unarmed'})"


class Campaigning(BetweenBattles[Element]):
    """Skills belong to an element, so its figures hold its experience in common."""

    def refits(self) -> dict[str, Refit[Element]]:
        return {
            "Repair": Refit("repair", repaired, _repairs),
            "Replace casualties": Refit("replacements", reinforced, _new_men),
        }

    def full_price(self, unit: Element) -> Sum:
        skill = unit.skill("firearms")
        crew = say("crew of {count} × Firearms {skill} =", count=_CREW, skill=skill), _CREW * skill
        own = [(say("hull"), _hull(unit)), crew] if unit.vehicle else _figures(unit, list(unit.figures))
        return Sum.of([*own, (say("weapons"), _weapons_price(unit.carried(unit.shared)))])

    def wreck(self, unit: Element) -> Sum:
        """A vehicle leaves its hull, and a team leaves its heavy weapons."""
        weapons = _weapons_price(barrel.weapon for barrel in unit.barrels())
        return Sum.of(
            [(say("hull"), _hull(unit)), (say("its damage"), -_repairs(unit).amount), (say("weapons"), weapons)]
        )

    def lessons(self, unit: Element, who: int) -> list[Lesson[Element]]:
        lessons = []
        for name, (skill, step) in _ADVANCES.items():
            # A 20 always fails, so no skill is taught past 19.
            old = unit.skill(skill)
            if old + step < WORST and not (unit.vehicle and skill == "melee"):
                effect = say("{skill} {old} to {new}", skill=say(skill.title()), old=old, new=old + step)
                lessons.append(Lesson(name, effect, _with_skill(unit, skill, step)))
        return lessons

    def wounds(self, before: Element, after: Element) -> str:
        was, now, dead = before.condition, after.condition, self.dead(before, after)
        wounds = [
            now.vehicle if now.vehicle != was.vehicle and now.vehicle != "ready" else "",
            "crew injured" if now.injured_crew and not was.injured_crew else "",
            f"lost {listed(dead)}" if dead else "",
            "surrendered" if now.status == "surrendered" else "",
        ]
        return "; ".join(filter(None, wounds))

    def dead(self, before: Element, after: Element) -> list[str]:
        return [_called(after, figure) for figure in _fell(after)]

    def nameless(self, unit: Element) -> list[str]:
        return [_called(unit, figure) for figure in unit.figures if not figure.name]

    def was_captured(self, unit: Element) -> bool:
        return unit.condition.status == "surrendered" and unit.condition.vehicle != "catastrophic kill"

    def recounted(self, unit: Element, went: Element, now: Element) -> Element:
        return unit.but(kills=max(0, min(1_000, unit.kills + now.kills - went.kills)))

    def bereaved(self, before: Element, after: Element) -> Element:
        """The fallen take their share of the experience. If most of the element fell, its latest advance goes too."""
        fell, service = len(_fell(after)), after.service
        if not fell or not after.survives:
            return after
        began = fell + len(after.standing)
        service = service.earning(WHOLE_UNIT, -(max(0, service.unspent(WHOLE_UNIT)) * fell // began))
        if 2 * fell > began and service.advances:
            if latest := _ADVANCES.get(service.advances[-1].name):
                after = _with_skill(after, latest[0], -latest[1])
            service = service.but(advances=service.advances[:-1])
        return after.but(service=service)
