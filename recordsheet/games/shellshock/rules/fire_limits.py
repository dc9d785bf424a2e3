"""The limits on what may fire. The players are the referee, so these are warnings and never refusals."""

from collections.abc import Iterator, Sequence

from recordsheet.games.shellshock.rules.aim import Attack, Shot, WeaponChoice
from recordsheet.games.shellshock.rules.battle import Battle, HouseRules
from recordsheet.games.shellshock.rules.design import Weapon, class_name
from recordsheet.games.shellshock.rules.unit import Barrel, Unit
from recordsheet.text.words import capital, fold, number

LEAST_INDIRECT_RANGE = 12

_UNFIT = {"lost": "is lost", "used": "has been used", "fired": "has already fired this turn"}


def warnings(attack: Attack, shots: Sequence[Shot], battle: Battle) -> Iterator[str]:
    firer, target = battle.unit(attack.unit), battle.unit(attack.target)
    yield from crewman_warnings(firer, attack.seat)
    if target.id == firer.id:
        yield f"{firer.name} is firing at itself."
    elif target.side == firer.side:
        yield f"{target.name} is on the same side."
    if target.damage.destroyed:
        yield f"{target.name} is already destroyed."
    if battle.has_chits and battle.phase == "movement" and battle.still_moving and not battle.house_rules.phased_combat:
        yield "Movement is not over, and only Phased Combat allows fire during it."
    yield from _weapon_warnings(firer, shots, battle)
    yield from _indirect_warnings(attack, shots, battle)
    if too_many_launchers([shot.weapon.kind for shot in shots]):
        yield "A crewman may fire two grenade launchers alone, or one together with other weapons."
    if attack.spread and not any(shot.spread for shot in shots):
        yield "Only rocket pods can be spread."


def too_many_launchers(kinds: Sequence[str]) -> bool:
    return kinds.count("grenade launcher") > 1 and len(kinds) > 2


def crewman_warnings(unit: Unit, seat: int) -> Iterator[str]:
    who = unit.who(seat)
    if not unit.in_play:
        yield f"{unit.name} is out of play."
    elif unit.is_dead(seat):
        yield f"{who} is dead."
    elif seat in unit.activity.acted:
        yield f"{who} has already attacked, spotted or held fire this turn."


def spotter_seat(attack: Attack, spotter: Unit) -> int:
    """By default the last seat that is free, which leaves the pilot and gunner their shots."""
    if attack.spotter_seat is not None:
        return attack.spotter_seat
    return max(spotter.seats_to_fire(), default=len(spotter.crew) - 1)


def _has_ammo(unit: Unit, weapon: Weapon, *, counted: bool) -> bool:
    return bool(not weapon.ammo or weapon.dsp or unit.bins_for(weapon, counted=counted))


def usual_weapons(unit: Unit, rules: HouseRules, inches: float | None = None) -> tuple[WeaponChoice, ...]:
    """All the guns that one crewman could fire together now, or failing those its melee weapons."""
    ready = [b for b in unit.barrels() if not unit.unfit(b) and _has_ammo(unit, b.weapon, counted=rules.counted_ammo)]
    if inches is not None and inches * rules.scale < LEAST_INDIRECT_RANGE:
        ready = [barrel for barrel in ready if barrel.weapon.usual_class != "indirect"]
    chosen: list[Barrel] = []
    for kinds in (("gun", "grenade launcher"), ("melee",)):
        for barrel in sorted((b for b in ready if b.weapon.kind in kinds), key=lambda b: b.weapon.kind != "gun"):
            if not too_many_launchers([b.weapon.kind for b in [*chosen, barrel]]):
                chosen.append(barrel)
        if chosen:
            break
    return tuple(WeaponChoice(barrel=barrel.key) for barrel in ready if barrel in chosen)


def same_weapons(unit: Unit, picks: Sequence[WeaponChoice], *, counted: bool) -> tuple[WeaponChoice, ...]:
    """The same weapons, with a fresh pod for each that is used up, and without any that are lost or empty."""
    barrels = {barrel.key: barrel for barrel in unit.barrels()}
    found: dict[str, WeaponChoice] = {}
    for pick in (pick for pick in picks if pick.barrel in barrels):
        weapon = barrels[pick.barrel].weapon
        alike = [b for b in barrels.values() if b.weapon.name == weapon.name and b.key not in found]
        best = min(alike, key=lambda b: (bool(unit.unfit(b)), b.key != pick.barrel), default=None)
        loaded = unit.rounds_for(weapon, counted=counted)
        if best is not None and unit.unfit(best) in {"", "fired"} and _has_ammo(unit, weapon, counted=counted):
            found[best.key] = pick.but(
                barrel=best.key, ammo=pick.ammo if weapon.round(pick.ammo or "") in loaded else None
            )
    return tuple(found.values())


def _weapon_warnings(firer: Unit, shots: Sequence[Shot], battle: Battle) -> Iterator[str]:
    seen = set()
    for shot in shots:
        weapon = shot.weapon
        if unfit := firer.unfit(shot.barrel):
            yield f"{firer.name}'s {weapon.name} {_UNFIT[unfit]}."
        elif shot.barrel.key in seen:
            yield f"{firer.name} has no other {weapon.name} to fire."
        seen.add(shot.barrel.key)
        if shot.round and feeding_bin(firer, shot, battle) is None:
            yield f"{firer.name} has no {shot.round.name} loaded."
        if shot.weapon_class and weapon.fires_as and shot.weapon_class not in weapon.fires_as:
            yield f"{capital(weapon.name)} does not fire as {class_name(shot.weapon_class)}."


def feeding_bin(firer: Unit, shot: Shot, battle: Battle) -> int | None:
    bins = firer.bins_for(shot.weapon, counted=battle.house_rules.counted_ammo)
    return next((i for i in bins if shot.round and fold(firer.bins[i].round) == fold(shot.round.name)), None)


def _indirect_warnings(attack: Attack, shots: Sequence[Shot], battle: Battle) -> Iterator[str]:
    indirect = any(shot.weapon_class == "indirect" for shot in shots)
    least = LEAST_INDIRECT_RANGE / battle.house_rules.scale
    if indirect and attack.range < least:
        yield f"Indirect fire needs a range of {number(least)} or more."
    if attack.spotter is None:
        return
    spotter = battle.unit(attack.spotter)
    yield from crewman_warnings(spotter, spotter_seat(attack, spotter))
    if not indirect:
        yield "Only indirect fire can use a spotter."
    if spotter.id == attack.unit or spotter.side != battle.unit(attack.unit).side:
        yield "A spotter must be in another unit of the same side."
