"""Between battles, units are repaired, re-armed and recrewed, and crews learn. The prices and skills are all ours."""

from collections.abc import Mapping

from recordsheet.engine.state.between_battles import BetweenBattles, Lesson, Person, Refit, Sum, part_of_price
from recordsheet.games.shellshock.rules.design import FACINGS
from recordsheet.games.shellshock.rules.unit import Crewman, Damage, Unit, gunnery_cost, piloting_cost
from recordsheet.text.messages import Given, say
from recordsheet.text.words import capital, listed

GUNNERY, PILOTING = "Gunnery", "Piloting"
_PILOT = 1
_TRAINED, _BEST_SKILL = 3, 100
_CELLS = 100
# These are percentages of the design's ECV. A unit with nothing left to lose still has half of its price.
_ARMOR, _EQUIPMENT, _CHART, _LOAD = 20, 20, 10, 1


def _with_damage(unit: Unit, damage: Damage) -> Unit:
    return unit.but(damage=damage, old_damage=damage).with_losses_in_effect()


def _crew_damage(unit: Unit) -> Damage:
    crew = unit.design.items("crew")
    cells = {cell for item in crew for cell in item.cells}
    hits = {item.id: unit.hits_on(item) for item in crew if unit.hits_on(item)}
    return Damage(hits=dict(sorted(hits.items())), crossed=tuple(cell for cell in unit.damage.crossed if cell in cells))


def repaired(unit: Unit) -> Unit:
    """Repair everything but the crew."""
    return _with_damage(unit, _crew_damage(unit))


def rearmed(unit: Unit) -> Unit:
    """An empty bin gets its design's usual round."""
    bins = tuple(
        bin_.but(round=bin_.round or usual, fired=0) for bin_, usual in zip(unit.bins, unit.design.bins, strict=True)
    )
    return unit.but(bins=bins, spent=(), marks_used=0)


def _is_lost(unit: Unit, man: Crewman) -> bool:
    """A loss counts here even if the battle ended before it took effect."""
    return unit.seat_among(man.id, [item for item in unit.lost_items() if item.role == "crew"])


def _with_gunnery(unit: Unit, who: int, change: int) -> Unit:
    crew = list(unit.crew)
    crew[who - 1] = crew[who - 1].but(gunnery=max(0, crew[who - 1].gunnery + change))
    return unit.but(crew=tuple(crew))


def _without_what_the_dead_knew(unit: Unit) -> Unit:
    for who, man in enumerate(unit.crew, 1):
        if _is_lost(unit, man):
            taken = unit.service.times_taken
            unit = _with_gunnery(unit, who, -taken(GUNNERY, who))
            unit = unit.but(piloting=max(0, unit.piloting - taken(PILOTING, who)), service=unit.service.without(who))
    return unit


def recrewed(unit: Unit) -> Unit:
    """A new man has the skills that the dead one began with, and no name yet."""
    crew, damage = _crew_damage(unit), unit.damage
    unit = _without_what_the_dead_knew(unit)
    men = tuple(man.but(name="") if _is_lost(unit, man) else man for man in unit.crew)
    hits = {key: hits for key, hits in damage.hits.items() if key not in crew.hits}
    crossed = tuple(cell for cell in damage.crossed if cell not in crew.crossed)
    return _with_damage(unit.but(crew=men), damage.but(hits=hits, crossed=crossed))


def _armor_lost(unit: Unit) -> tuple[int, int]:
    """Give the armor that is gone from all its facings, and how much they had."""
    full = sum(unit.design.face(facing).armor or 0 for facing in FACINGS)
    return full - sum(unit.armor(facing) or 0 for facing in FACINGS), full


def _repairs(unit: Unit) -> Sum:
    ecv, items = unit.design.ecv, [item for item in unit.design.equipment if item.role != "crew"]
    hits = sum(min(item.hits, unit.hits_on(item)) for item in items)
    cells = len(unit.damage.crossed) - len(_crew_damage(unit).crossed)
    return Sum.of(
        [
            part_of_price(say("armor"), *_armor_lost(unit), _ARMOR, ecv),
            part_of_price(say("equipment"), hits, sum(item.hits for item in items), _EQUIPMENT, ecv),
            part_of_price(say("chart cells"), cells, _CELLS, _CHART, ecv),
        ]
    )


def _stores(unit: Unit) -> Sum:
    """A store has its own ECV. A load that is part of the design has none, so it counts for a share of the design's."""
    ecv = unit.design.ecv
    terms: list[tuple[Given, int]] = []
    for barrel in (barrel for barrel in unit.barrels() if barrel.key in unit.spent):
        terms.append((barrel.weapon.name, getattr(barrel.weapon, "ecv", ecv * _LOAD // 100)))
    for number, (bin_, usual) in enumerate(zip(unit.bins, unit.design.bins, strict=True), 1):
        gone, full = (1, 1) if usual and not bin_.round else (bin_.fired, bin_.rounds or 0)
        terms.append(part_of_price(say("bin {number}", number=number), gone, full, _LOAD, ecv))
    return Sum.of([*terms, part_of_price(say("Marks"), unit.marks_used, unit.design.marks, _LOAD, ecv)])


def _new_men(unit: Unit) -> Sum:
    """A new man costs what the rules charge for his skills. The wounded heal for nothing."""
    new = recrewed(unit)
    return Sum.of(
        (unit.seat_name(man.id), gunnery_cost(man.gunnery) + (piloting_cost(new.piloting) if who == _PILOT else 0))
        for who, man in enumerate(new.crew, 1)
        if _is_lost(unit, man)
    )


def _called(unit: Unit, man: Crewman) -> str:
    seat = unit.seat_name(man.id)
    return f"{man.name} ({seat})" if man.name else capital(seat)


def people(unit: Unit) -> list[Person]:
    return [
        Person(who, _called(unit, man), unit.survives and not _is_lost(unit, man))
        for who, man in enumerate(unit.crew, 1)
    ]


class Campaigning(BetweenBattles[Unit]):
    def __init__(self) -> None:
        super().__init__("ECV", scale=1)

    def refits(self) -> dict[str, Refit[Unit]]:
        return {
            "Repair": Refit("repair", repaired, _repairs),
            "Re-arm": Refit("stores", rearmed, _stores),
            "Replace crew": Refit("replacements", recrewed, _new_men),
        }

    def full_price(self, unit: Unit) -> Sum:
        return Sum.of(
            [(say("design"), unit.design.ecv), (say("stores"), unit.stores_ecv), (say("crew"), unit.crew_ecv)]
        )

    def as_recruit(self, unit: Unit) -> Unit:
        """A design has no skills, and a crew with none would be no match for the one that it replaces."""
        crew = tuple(man.but(gunnery=max(_TRAINED, man.gunnery)) for man in unit.crew)
        return unit.but(piloting=max(_TRAINED, unit.piloting), crew=crew)

    def wreck(self, unit: Unit) -> Sum:
        half = unit.design.ecv // 2
        return Sum.of([(say("half of its design"), half), (say("its damage"), -min(half, _repairs(unit).amount))])

    def people(self, unit: Unit) -> list[Person]:
        return people(unit)

    def credited(self, unit: Unit, attack: Mapping[str, object]) -> int:
        return next((who for who, seat in enumerate(unit.seats, 1) if seat == attack.get("seat")), _PILOT)

    def lessons(self, unit: Unit, who: int) -> list[Lesson[Unit]]:
        man, lessons = unit.crew[who - 1], []
        weapons = [*unit.design.weapons, *unit.stores]
        if man.gunnery < _BEST_SKILL and any(unit.may_fire(man.id, weapon) for weapon in weapons):
            effect = say("Gunnery {old} to {new}: his shots are 1 easier", old=man.gunnery, new=man.gunnery + 1)
            lessons.append(Lesson(GUNNERY, effect, _with_gunnery(unit, who, 1), most=3))
        if who == _PILOT and unit.piloting < _BEST_SKILL:
            effect = say("Piloting {old} to {new}", old=unit.piloting, new=unit.piloting + 1)
            if not unit.below_msrp:
                effect = say("{change}: shots at the unit are 1 harder", change=effect)
            lessons.append(Lesson(PILOTING, effect, unit.but(piloting=unit.piloting + 1)))
        return lessons

    def wounds(self, before: Unit, after: Unit) -> str:
        if not after.survives:
            return "destroyed"
        armor = _armor_lost(after)[0] - _armor_lost(before)[0]
        was_lost = {item.id for item in before.lost_items()}
        items = [item.title for item in after.lost_items() if item.id not in was_lost and item.role != "crew"]
        lost, dead = [f"{armor:,} armor"] * (armor > 0) + items, self.dead(before, after)
        wounds = [lost and f"lost {listed(lost)}", dead and f"{listed(dead)} killed", after.fate]
        return "; ".join(wound for wound in wounds if wound)

    def dead(self, before: Unit, after: Unit) -> list[str]:
        already = {man.id for man in before.crew if _is_lost(before, man)}
        men = zip(after.crew, self.people(after), strict=True)
        return [person.name for man, person in men if not (person.is_alive or man.id in already)]

    def nameless(self, unit: Unit) -> list[str]:
        return [_called(unit, man) for man in unit.crew if not man.name]

    def recounted(self, unit: Unit, went: Unit, now: Unit) -> Unit:
        return unit.but(kills=max(0, min(1_000, unit.kills + now.kills - went.kills)))

    def bereaved(self, before: Unit, after: Unit) -> Unit:
        # A unit that is lost goes on the roll with all that it had learned.
        return _without_what_the_dead_knew(after) if after.survives else after
