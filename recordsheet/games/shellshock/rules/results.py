"""This module words Shellshock's result cards: what happened, and what to do to the models."""

from collections.abc import Sequence

from recordsheet.engine.actions.results import Result, assumed, headline_of
from recordsheet.games.shellshock.rules.aim import Attack
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.chart import item_words, surviving_hits
from recordsheet.games.shellshock.rules.troubles import worst_first
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.text.words import counted, shortened, some


def of_miss(battle: Battle, attack: Attack) -> Result:
    firer, target = battle.unit(attack.unit), battle.unit(attack.target)
    return Result(headline=f"{shortened(firer.name)} misses {shortened(target.name)}", detail=_shot(battle, attack))


def of_hit(before: Battle, after: Battle, attack: Attack) -> Result:
    was, now = before.unit(attack.target), after.unit(attack.target)
    name, shot = shortened(now.name), _shot(after, attack)
    lost = [item_words(now, item) for item in worst_first(now.lost_items()) if not was.has_lost(item)]
    if now.damage.destroyed and not was.damage.destroyed:
        detail = f"{shot}. It loses its {some(lost, most=3)}" if lost else shot
        jobs = _wreck(before, after, now)
        return Result(headline=f"{name} is DESTROYED", detail=detail, on_the_table=jobs, weight="kill")
    if now.damage == was.damage:
        return Result(headline=f"{name} is hit, but unharmed", detail=shot)
    harms = _harms(was, now, lost) or [_armor_lost(was, now, attack)]
    news = str(headline_of(harms[0], f"loses its {shortened(lost[0])} and more" if lost[1:] else "is damaged inside"))
    untold = [harm for harm in harms if harm != news]
    when = "" if after.house_rules.phased_combat else " at Aftermath"
    marks = [] if now.damage.destroyed else _jobs(was.with_losses_in_effect(), now.with_losses_in_effect(), when)
    detail = f"{shot}. It {', and '.join(untold)}" if untold else shot
    return Result(headline=f"{name} {news}", detail=detail, on_the_table=tuple(marks), weight="harm")


def _shot(battle: Battle, attack: Attack) -> str:
    who, inches = battle.unit(attack.unit).who(attack.seat), counted(attack.range, "inch", "inches")
    return f"{who} attacks the {attack.facing}{f', from {inches}' if attack.range else ''}"


def _harms(was: Unit, now: Unit, lost: Sequence[str]) -> list[str]:
    """List what the hit did inside, the worst first."""
    harms = []
    if now.with_losses_in_effect().immobile and not was.with_losses_in_effect().immobile:
        harms.append("is immobilized")
    if lost:
        harms.append(f"loses its {some(lost, most=6)}")
    if survived := surviving_hits(was, now):
        harms.append(f"takes {some(survived)}")
    return harms


def _armor_lost(was: Unit, now: Unit, attack: Attack) -> str:
    stripped = (was.armor(attack.facing) or 0) - (now.armor(attack.facing) or 0)
    return f"loses {stripped} {attack.facing} armor" if stripped else "is hit inside, but loses nothing"


def _wreck(before: Battle, after: Battle, wreck: Unit) -> tuple[str, ...]:
    if not wreck.in_play:
        return (f"Remove {wreck.name}", *(f"{job} after this turn" for job in chits_to_remove(before, after)))
    if after.can_fire(wreck):
        return (f"Leave {wreck.name} until Aftermath: it may still fire",)
    return (f"Remove {wreck.name} at Aftermath",)


def _jobs(was: Unit, now: Unit, when: str = "") -> list[str]:
    """List what the losses that have come into effect mean for the model."""
    jobs = []
    if len(now.losses_in_effect("turret")) > len(was.losses_in_effect("turret")):
        jobs.append(f"Lock {now.name}'s turret forward{when}")
    if now.immobile and not was.immobile:
        jobs.append(_assumed(f"Mark {now.name} as immobile{when}"))
    return jobs


def chits_to_remove(before: Battle, after: Battle) -> list[str]:
    """The chits for N units are 1 to N - 1 and R, so the highest numbers go as the units do."""
    left = len(after.in_play())
    numbers = range(left, len(before.in_play()))
    if not numbers or len(after.standing_sides()) < 2:
        return []
    if len(numbers) == 1:
        return [f"Remove chit {left}"]
    return [f"Remove chits {left} {'and' if len(numbers) == 2 else 'to'} {numbers[-1]}"]


def of_early_turns(unit: Unit, speed: int, slips: int) -> Result:
    name, detail = shortened(unit.name), f"It turns early, at speed {speed}"
    if not slips:
        return Result(headline=f"{name} holds its line", detail=detail)
    # Our sources do not say how far a unit slips, so the card gives no distance.
    job = f"Slide {unit.name}: the players place it"
    headline = f"{name} slips" if slips == 1 else f"{name} slips {slips} times"
    return Result(headline=headline, detail=detail, on_the_table=(job,), weight="harm")


def of_aftermath(before: Battle, after: Battle, unfired: str) -> Result:
    wrecks = [unit.name for unit in before.in_play() if unit.damage.destroyed]
    survivors = [(before.unit(unit.id), unit) for unit in after.in_play()]
    damaged = [(was, now) for was, now in survivors if set(now.disabled) - set(was.disabled)]
    jobs = [f"Remove {some(wrecks, most=12)}"] if wrecks else []
    jobs += chits_to_remove(before, after)
    jobs += [job for was, now in damaged for job in _jobs(was, now)]
    if wrecks:
        news = f"{counted(len(wrecks), 'wreck leaves', 'wrecks leave')} play"
    else:
        news = "losses take effect" if damaged else "no losses take effect"
    return Result(
        headline=f"Turn {before.turn} ends: {news}",
        detail=unfired.removesuffix("."),
        on_the_table=tuple(jobs),
        weight="harm" if wrecks or damaged else "plain",
    )


def of_surrender(before: Battle, after: Battle, side: str) -> Result:
    leaving = [unit.name for unit in before.in_play() if unit.side == side]
    jobs = [f"Remove {some(leaving, most=12)}"] if leaving else []
    return Result(
        headline=f"Surrender of {shortened(side)} accepted",
        on_the_table=(*jobs, *chits_to_remove(before, after)),
        weight="harm",
    )


def _assumed(job: str) -> str:
    return str(assumed(job))
