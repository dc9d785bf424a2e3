"""Hits on a vehicle: its save, the damage roll, spalling, and what becomes of the passengers."""

from collections.abc import Sequence

from recordsheet.engine.actions.blanks import fill_in
from recordsheet.engine.actions.procedure import Draft, Procedure, choose, result, verdict
from recordsheet.engine.dice.requests import Choice
from recordsheet.games.ultracombat.rules.aim import Shot
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.d20 import Needed, adding, one_die, passes
from recordsheet.games.ultracombat.rules.element import INJURED_AP, KNOCKED_OUT, VEHICLE_DAMAGE, Vehicle, VehicleDamage
from recordsheet.text.messages import Message, list_of, say, sum_of

OVERMATCH, OVERMATCH_BONUS, OPEN_TOP_BONUS = 5, 5, 4
SPALLING_INJURES = 15

_RESULTS = {place: say(name.title()) for place, name in enumerate(VEHICLE_DAMAGE) if place}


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


def hit_vehicle(draft: Draft[Battle], target_id: int, hits: Sequence[tuple[Shot, int]]) -> Procedure[list[Message]]:
    """Play the hits, and return words for what they did."""
    worst: VehicleDamage = "ready"
    before = draft.battle.unit(target_id).condition
    if hits and before.vehicle in KNOCKED_OUT:
        return [say("it is already out of action")]
    for place, (shot, _) in enumerate(hits):
        if shot.weapon.penetration is None:
            draft.explain("{weapon} has no penetration value, and does no harm.", weapon=shot.weapon.name)
        elif worst not in KNOCKED_OUT:
            alike = [other.key for other, _ in hits[place + 1 :] if other.weapon == shot.weapon]
            worst = worse(worst, (yield from _one_hit(draft, target_id, shot, shot.weapon.penetration, alike)))
    if worst == "ready":
        return [say("no damage")] if hits else []
    injured = draft.battle.unit(target_id).condition.injured_crew and not before.injured_crew
    return [say(worst.title()), *([say("its crew are injured")] if injured else []), *empty_wreck(draft, target_id)]


def empty_wreck(draft: Draft[Battle], vehicle_id: int) -> list[Message]:
    vehicle = draft.battle.unit(vehicle_id)
    aboard = draft.battle.passengers(vehicle) if vehicle.condition.vehicle in KNOCKED_OUT else []
    dies = vehicle.condition.vehicle == "catastrophic kill"
    for element in aboard:
        out = element.but(aboard=None)
        draft.put(out.with_fallen(tuple(sorted(f.id for f in out.figures))).at_least("eliminated") if dies else out)
    fate = "{passengers} {passengers:dies|die} aboard" if dies else "{passengers} {passengers:bails|bail} out"
    return [say(fate, passengers=list_of(aboard))] if aboard else []


def _armor_hit(draft: Draft[Battle], target_id: int, shot: Shot) -> Procedure[tuple[Vehicle, int]]:
    yield from fill_in(draft, target_id, "vehicle.armor")
    vehicle = draft.battle.unit(target_id).vehicle
    assert vehicle is not None
    if vehicle.turret:
        places = {0: say("hull"), 1: say("turret")}
        where = Choice(f"location:{shot.key}", say("Where does it hit?"), places, 0, "The players rule.", "judged")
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
        draft.explain("Penetration {pen} against armor {armor}: there is no save.", pen=penetration, armor=armor)
    elif (yield from _save(draft, target_id, shot, needed, alike)):
        return "ready"
    terms = damage_terms(vehicle, armor, penetration)
    bonus = sum(value for _, value in terms)
    prompt = f"{adding(bonus)}6 is a Mobility Kill, 11 a Mission Kill, and 16 Catastrophic."
    heading = f"Roll a d20 for the {shot.weapon.name}'s damage"
    unsaved = [key for key in alike if needed is None or _has_failed_save(draft, key, needed)]
    face = yield from one_die("damage", shot.key, say("Damage, d20"), heading, prompt, unsaved)
    by_rules = VEHICLE_DAMAGE.index(result_for(face + bonus))
    title = say("Damage from {weapon}", weapon=shot.weapon.name)
    damage = VEHICLE_DAMAGE[(yield from result(f"effect:{shot.key}", title, by_rules, _RESULTS))]
    draft.conclude("{total}: {result}", total=face + bonus, result=say(damage.title()))
    addition = sum_of((say(name), value) for name, value in [("Roll", face), *terms])
    draft.explain("{sum} is {result}.", sum=addition, result=say(damage.title()))
    if bonus:
        draft.show_sum("{sum} = {total}.", sum=addition, total=face + bonus)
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
    heading, side = "Roll a d20 for the vehicle's save", draft.battle.unit(target_id).side
    face = yield from one_die("save", shot.key, say("Save, d20"), heading, prompt, later, side)
    title = say("Saved against {weapon}", weapon=shot.weapon.name)
    saved = yield from verdict(f"saves:{shot.key}", title, passes(face, needed.number))
    outcome = say("saved") if saved else say("not saved")
    draft.conclude(outcome)
    draft.show_sum("A save needed {face} or less: {sum}.", face=needed.face, sum=needed.working)
    draft.explain("It saves on {face} ({sum}): {outcome}.", face=needed.face, sum=needed.working, outcome=outcome)
    return saved


def _spall(draft: Draft[Battle], target_id: int, shot: Shot) -> Procedure[None]:
    prompt = f"On 1–{SPALLING_INJURES} the crew are injured, and have {INJURED_AP} AP from now on."
    heading = "Roll a d20 for spalling"
    face = yield from one_die("spalling", shot.key, say("Spalling, d20"), heading, prompt)
    injured = yield from verdict(f"injures:{shot.key}", say("The crew are injured"), face <= SPALLING_INJURES)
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
    warning = "{passengers} must get out of {vehicle}. Give the Surrender order to any that give up with it."
    draft.warn(warning, passengers=list_of(passengers), vehicle=vehicle)
