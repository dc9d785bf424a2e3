"""The limits on what may fire.

The players are the referee, so these are warnings and never refusals.
"""

from collections import defaultdict, deque
from collections.abc import Container, Iterator, Sequence

from recordsheet.engine.actions.results import friend_is_aimed_at
from recordsheet.games.shellshock.rules.aim import Attack, Shot, WeaponChoice
from recordsheet.games.shellshock.rules.battle import Battle, HouseRules
from recordsheet.games.shellshock.rules.design import WeaponKind, class_name
from recordsheet.games.shellshock.rules.unit import Barrel, Unit
from recordsheet.text.messages import Message, say
from recordsheet.text.words import fold

LEAST_INDIRECT_RANGE = 12
MELEE_REACH = 1
"""In inches as measured, since models that touch do so at any scale. The sources give no figure."""

_UNFIT = {
    "lost": "{unit}'s {weapon} is lost.",
    "used": "{unit}'s {weapon} has been used.",
    "fired": "{unit}'s {weapon} has already fired this turn.",
}


def warnings(attack: Attack, shots: Sequence[Shot], battle: Battle) -> Iterator[Message]:
    firer, target = battle.unit(attack.unit), battle.unit(attack.target)
    yield from crewman_warnings(firer, attack.seat)
    if target.id == firer.id:
        yield say("{unit} is firing at itself.", unit=firer)
    elif battle.are_friends(target.side, firer.side):
        yield friend_is_aimed_at(firer, target)
    if target.damage.destroyed:
        yield say("{target} is already destroyed.", target=target)
    elif not target.in_play:
        yield target.absence
    if battle.has_chits and battle.phase == "movement" and battle.still_moving and not battle.house_rules.phased_combat:
        yield say("Movement is not over, and only Phased Combat allows fire during it.")
    if firer.losses_in_effect("turret") and not attack.ahead:
        yield say("{unit}'s turret is locked, so it fires only forward.", unit=firer)
    yield from _seat_warnings(firer, attack.seat, shots)
    yield from _weapon_warnings(firer, shots, battle)
    yield from _indirect_warnings(attack, shots, battle)
    if attack.range > MELEE_REACH and any(map(is_melee, shots)):
        yield say(
            "Melee needs a range of {reach} or less (assumed), and this is {inches}.",
            reach=MELEE_REACH,
            inches=attack.range,
        )
    if too_many_launchers([shot.weapon.kind for shot in shots]):
        yield say("A crewman may fire two grenade launchers alone, or one together with other weapons.")
    if attack.spread and not any(shot.spread for shot in shots):
        yield say("Only rocket pods can be spread.")


def is_melee(shot: Shot) -> bool:
    return shot.weapon.kind == "melee" or shot.weapon_class == "physical"


def too_many_launchers(kinds: Sequence[WeaponKind | None]) -> bool:
    return kinds.count("grenade launcher") > 1 and len(kinds) > 2


def crewman_warnings(unit: Unit, seat: int) -> Iterator[Message]:
    if not unit.in_play:
        yield unit.absence
    elif unit.is_dead(seat):
        yield say("{who} is dead.", who=unit.who(seat))
    elif seat in unit.activity.acted:
        yield say("{who} has already attacked, spotted or held fire this turn.", who=unit.who(seat))


def spotter_seat(attack: Attack, spotter: Unit) -> int:
    """Give the spotter's seat. By default it is the last free one, which leaves the pilot and gunner their shots."""
    if attack.spotter_seat is not None:
        return attack.spotter_seat
    return (spotter.seats_to_fire() or spotter.seats)[-1]


def usual_weapons(unit: Unit, seat: int, rules: HouseRules, inches: float | None = None) -> tuple[WeaponChoice, ...]:
    """Choose all the guns that this crewman could fire together now, or failing those his melee weapons.

    A crewman whose own weapons are all pods or missiles gets the first of them.
    """
    ready = [barrel for barrel in unit.barrels() if not unit.unfit(barrel) and unit.may_fire(seat, barrel.weapon)]
    ready = [barrel for barrel in ready if unit.has_ammo(barrel.weapon, counted=rules.counted_ammo)]
    if inches is not None and inches * rules.scale < LEAST_INDIRECT_RANGE:
        ready = [barrel for barrel in ready if barrel.weapon.usual_class != "indirect"]

    def of_kind(kind: WeaponKind) -> list[str]:
        return [barrel.key for barrel in ready if barrel.weapon.kind == kind]

    guns = of_kind("gun")
    launchers = of_kind("grenade launcher")[: 1 if guns else 2]
    chosen = set(guns + launchers or of_kind("melee"))
    own = [barrel for barrel in ready if unit.seat_of(barrel.weapon) == seat]
    if own and all(barrel.weapon.used_once for barrel in own):
        chosen = {own[0].key}
    return tuple(WeaponChoice(barrel=barrel.key) for barrel in ready if barrel.key in chosen)


def same_weapons(unit: Unit, choices: Sequence[WeaponChoice], *, counted: bool) -> tuple[WeaponChoice, ...]:
    """Choose the same weapons, with a fresh pod for each that is used up, and without any that are lost or empty."""
    barrels = {barrel.key: barrel for barrel in unit.barrels()}
    spares: dict[str, deque[Barrel]] = defaultdict(deque)
    for barrel in sorted(barrels.values(), key=lambda barrel: bool(unit.unfit(barrel))):
        spares[barrel.weapon.name].append(barrel)
    found: dict[str, WeaponChoice] = {}
    for choice in choices:
        own = barrels.get(choice.barrel)
        if own is None or not unit.has_ammo(own.weapon, counted=counted):
            continue
        best = _best_alike(unit, own, spares[own.weapon.name], found)
        if best is not None and unit.unfit(best) in {"", "fired"}:
            is_loaded = own.weapon.round(choice.ammo or "") in unit.rounds_for(own.weapon, counted=counted)
            found[best.key] = choice.but(barrel=best.key, ammo=choice.ammo if is_loaded else None)
    return tuple(found.values())


def _best_alike(unit: Unit, own: Barrel, spares: deque[Barrel], taken: Container[str]) -> Barrel | None:
    """Keep to its own barrel, unless that is taken or a spare is fitter. The spares come with the fit ones first."""
    while spares and spares[0].key in taken:
        spares.popleft()
    if not spares:
        return None
    spare_is_fitter = unit.unfit(own) and not unit.unfit(spares[0])
    return spares[0] if own.key in taken or spare_is_fitter else own


def _seat_warnings(firer: Unit, seat: int, shots: Sequence[Shot]) -> Iterator[Message]:
    for shot in shots:
        owner = firer.seat_of(shot.weapon)
        if owner is not None and owner != seat:
            yield say(
                "{unit}'s {weapon} is the {owner}'s weapon, not the {seat}'s.",
                unit=firer,
                weapon=shot.weapon.name,
                owner=firer.seat_name(owner),
                seat=firer.seat_name(seat),
            )


def _weapon_warnings(firer: Unit, shots: Sequence[Shot], battle: Battle) -> Iterator[Message]:
    seen = set()
    for shot in shots:
        weapon = shot.weapon
        if unfit := firer.unfit(shot.barrel):
            yield say(_UNFIT[unfit], unit=firer, weapon=weapon.name)
        elif shot.barrel.key in seen:
            yield say("{unit} has no other {weapon} to fire.", unit=firer, weapon=weapon.name)
        seen.add(shot.barrel.key)
        if shot.round and feeding_bin(firer, shot, battle) is None:
            yield say("{unit} has no {round} loaded.", unit=firer, round=shot.round.name)
        if shot.weapon_class and weapon.fires_as and shot.weapon_class not in weapon.fires_as:
            kind = say(class_name(shot.weapon_class))
            yield say("{weapon:capital} does not fire as {kind}.", weapon=weapon.name, kind=kind)


def feeding_bin(firer: Unit, shot: Shot, battle: Battle) -> int | None:
    if shot.round is None:
        return None
    bins = firer.bins_for(shot.weapon, counted=battle.house_rules.counted_ammo)
    return next((index for index in bins if fold(firer.bins[index].round) == fold(shot.round.name)), None)


def _indirect_warnings(attack: Attack, shots: Sequence[Shot], battle: Battle) -> Iterator[Message]:
    indirect = any(shot.weapon_class == "indirect" for shot in shots)
    least = LEAST_INDIRECT_RANGE / battle.house_rules.scale
    if indirect and attack.range < least:
        yield say("Indirect fire needs a range of {inches} or more.", inches=least)
    if attack.spotter is None:
        return
    spotter = battle.unit(attack.spotter)
    yield from crewman_warnings(spotter, spotter_seat(attack, spotter))
    if not indirect:
        yield say("Only indirect fire can use a spotter.")
    if spotter.id == attack.unit or not battle.are_friends(spotter.side, battle.unit(attack.unit).side):
        yield say("A spotter must be in another unit of the same side.")
