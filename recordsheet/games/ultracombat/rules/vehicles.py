"""This module covers hits on a vehicle: its save, the damage roll, spalling, and what becomes of the passengers."""

from collections.abc import Sequence

from recordsheet.engine.actions.blanks import fill_in
from recordsheet.engine.actions.procedure import Draft, Procedure, choose, result, verdict
from recordsheet.engine.dice.requests import Choice
from recordsheet.games.ultracombat.rules.aim import Shot
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.d20 import Needed, adding, one_die, passes
from recordsheet.games.ultracombat.rules.element import INJURED_AP, KNOCKED_OUT, VEHICLE_DAMAGE, Vehicle, VehicleDamage
from recordsheet.text.words import listed, summed

OVERMATCH, OVERMATCH_BONUS, OPEN_TOP_BONUS = 5, 5, 4
SPALLING_INJURES = 15

_RESULTS = {place: name.title() for place, name in enumerate(VEHICLE_DAMAGE) if place}


def armor_at(vehicle: Vehicle, *, turret: bool) -> int:
    return (
        vehicle.turret_armor if turret and vehicle.turret and vehicle.turret_armor is not None else vehicle.armor or 0
    )


def save_needed(armor: int, penetration: int) -> Needed | None:
    """Give the save, or None where the weapon so overmatches the armor that there is none."""
    return (
        None
        if penetration - armor >= OVERMATCH
        else Needed([("Save", 10), ("armor", armor), ("penetration", -penetration)])
    )


def damage_terms(vehicle: Vehicle, armor: int, penetration: int) -> list[tuple[str, int]]:
    overmatch = OVERMATCH_BONUS if save_needed(armor, penetration) is None else 0
    return [("overmatch", overmatch), ("open top", OPEN_TOP_BONUS if vehicle.open_topped else 0)]


def result_for(total: int) -> VehicleDamage:
    return VEHICLE_DAMAGE[min(4, (total + 4) // 5)]


def worse(one: VehicleDamage, other: VehicleDamage) -> VehicleDamage:
    return max(one, other, key=VEHICLE_DAMAGE.index)


def hit_vehicle(draft: Draft[Battle], target_id: int, hits: Sequence[tuple[Shot, int]]) -> Procedure[list[str]]:
    """Play the hits, and return words for what they did."""
    worst: VehicleDamage = "ready"
    before = draft.battle.unit(target_id).condition
    if hits and before.vehicle in KNOCKED_OUT:
        return ["it is already out of action"]
    for place, (shot, _) in enumerate(hits):
        if shot.weapon.penetration is None:
            draft.explain(f"{shot.weapon.name} has no penetration value, and does no harm.")
        elif worst not in KNOCKED_OUT:
            alike = [other.key for other, _ in hits[place + 1 :] if other.weapon == shot.weapon]
            worst = worse(worst, (yield from _one_hit(draft, target_id, shot, shot.weapon.penetration, alike)))
    if worst == "ready":
        return ["no damage"] if hits else []
    injured = draft.battle.unit(target_id).condition.injured_crew and not before.injured_crew
    return [worst.title(), *(["its crew are injured"] if injured else []), *empty_wreck(draft, target_id)]


def empty_wreck(draft: Draft[Battle], vehicle_id: int) -> list[str]:
    vehicle = draft.battle.unit(vehicle_id)
    aboard = draft.battle.passengers(vehicle) if vehicle.condition.vehicle in KNOCKED_OUT else []
    dies = vehicle.condition.vehicle == "catastrophic kill"
    for element in aboard:
        out = element.but(aboard=None)
        draft.put(out.with_fallen(tuple(sorted(f.id for f in out.figures))).at_least("eliminated") if dies else out)
    fate = ("dies aboard", "die aboard") if dies else ("bails out", "bail out")
    return [f"{listed(element.name for element in aboard)} {fate[len(aboard) > 1]}"] if aboard else []


def _armor_hit(draft: Draft[Battle], target_id: int, shot: Shot) -> Procedure[tuple[Vehicle, int]]:
    yield from fill_in(draft, target_id, "vehicle.armor")
    vehicle = draft.battle.unit(target_id).vehicle
    assert vehicle is not None
    if vehicle.turret:
        where = Choice(
            f"location:{shot.key}", "Where does it hit?", {0: "hull", 1: "turret"}, 0, "The players rule.", "judged"
        )
        if (yield from choose(where)):
            draft.explain("The players rule that it hits the turret.")
            return vehicle, armor_at(vehicle, turret=True)
    return vehicle, armor_at(vehicle, turret=False)


def _one_hit(
    draft: Draft[Battle], target_id: int, shot: Shot, penetration: int, alike: Sequence[str]
) -> Procedure[VehicleDamage]:
    """Play one hit. `alike` are the keys of the later hits by the same kind of weapon."""
    vehicle, armor = yield from _armor_hit(draft, target_id, shot)
    if (needed := save_needed(armor, penetration)) is None:
        draft.explain(f"Penetration {penetration} against armor {armor}: there is no save.")
    elif (yield from _save(draft, target_id, shot, needed, alike)):
        return "ready"
    terms = damage_terms(vehicle, armor, penetration)
    bonus = sum(value for _, value in terms)
    prompt = f"{adding(bonus)}6 is a Mobility Kill, 11 a Mission Kill, and 16 Catastrophic."
    heading = f"Roll a d20 for the {shot.weapon.name}'s damage"
    unsaved = [key for key in alike if needed is None or _has_failed_save(draft, key, needed)]
    face = yield from one_die("damage", shot.key, "Damage, d20", heading, prompt, unsaved)
    by_rules = VEHICLE_DAMAGE.index(result_for(face + bonus))
    damage = VEHICLE_DAMAGE[
        (yield from result(f"effect:{shot.key}", f"Damage from {shot.weapon.name}", by_rules, _RESULTS))
    ]
    draft.conclude(f"{face + bonus}: {damage.title()}")
    draft.explain(f"{summed([('Roll', face), *terms])} is {damage.title()}.")
    target = draft.battle.unit(target_id).with_markers(suppression=int(damage not in KNOCKED_OUT))
    draft.put(target.with_condition(vehicle=worse(damage, target.condition.vehicle)))
    if damage == "spalling":
        yield from _spall(draft, target_id, shot)
    return damage


def _has_failed_save(draft: Draft[Battle], shot_key: str, needed: Needed) -> bool:
    face = draft.answers.values.get(f"save:{shot_key}")
    return face is not None and not passes(face, needed.number)


def _save(draft: Draft[Battle], target_id: int, shot: Shot, needed: Needed, later: Sequence[str]) -> Procedure[bool]:
    prompt = f"It saves on {needed.must_show}: {needed.working}."
    heading = "Roll a d20 for the vehicle's save"
    face = yield from one_die("save", shot.key, "Save, d20", heading, prompt, later, draft.battle.unit(target_id).side)
    saved = yield from verdict(f"saves:{shot.key}", f"Saved against {shot.weapon.name}", passes(face, needed.number))
    draft.conclude("saved" if saved else "not saved")
    draft.explain(f"It saves on {needed.face} ({needed.working}): {'saved' if saved else 'not saved'}.")
    return saved


def _spall(draft: Draft[Battle], target_id: int, shot: Shot) -> Procedure[None]:
    prompt = f"On 1–{SPALLING_INJURES} the crew are injured, and have {INJURED_AP} AP from now on."
    heading = "Roll a d20 for spalling"
    face = yield from one_die("spalling", shot.key, "Spalling, d20", heading, prompt)
    injured = yield from verdict(f"injures:{shot.key}", "The crew are injured", face <= SPALLING_INJURES)
    draft.conclude("crew injured" if injured else "crew unhurt")
    if injured:
        draft.put(draft.battle.unit(target_id).with_condition(injured_crew=True))


def set_down_on_surrender(draft: Draft[Battle], vehicle_id: int) -> None:
    """Passengers who are still fighting get out of a vehicle that has surrendered."""
    vehicle = draft.battle.unit(vehicle_id)
    passengers = [element for element in draft.battle.passengers(vehicle) if not element.is_out]
    if vehicle.condition.status != "surrendered" or not passengers:
        return
    for element in passengers:
        draft.put(element.but(aboard=None))
    names = listed(element.name for element in passengers)
    draft.warn(f"{names} must get out of {vehicle.name}. Give the Surrender order to any that give up with it.")
