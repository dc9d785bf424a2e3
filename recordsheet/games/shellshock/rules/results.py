"""Words Shellshock's result cards: what happened, and what to do to the models."""

from collections.abc import Sequence

from recordsheet.engine.actions.results import LONGEST_NEWS, Result, assumed
from recordsheet.games.shellshock.rules.aim import AnyAttack, Attack
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.chart import clauses, item_words, losses
from recordsheet.games.shellshock.rules.design import Item
from recordsheet.games.shellshock.rules.troubles import worst_first
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.text.messages import Message, list_of, say


def of_miss(battle: Battle, attack: Attack) -> Result:
    firer, target = battle.unit(attack.unit), battle.unit(attack.target)
    headline = say("{firer:short} misses {target:short}", firer=firer, target=target)
    return Result(headline=headline, detail=_shot(battle, attack))


def of_hit(before: Battle, after: Battle, attack: AnyAttack) -> Result:
    was, now, shot = before.unit(attack.target), after.unit(attack.target), _shot(after, attack)
    lost = [item for item in worst_first(now.lost_items()) if not was.has_lost(item)]
    if now.damage.destroyed and not was.damage.destroyed:
        items = list_of((item_words(now, item) for item in lost), most=3)
        return Result(
            headline=say("{unit:short} is DESTROYED", unit=now),
            detail=say("{shot}. It loses its {items}", shot=shot, items=items) if lost else shot,
            on_the_table=_wreck(before, after, now),
            weight="kill",
        )
    if now.damage == was.damage:
        return Result(headline=say("{unit:short} is hit, but unharmed", unit=now), detail=shot)
    untold = _harms(was, now, lost) or [_armor_lost(was, now, attack)]
    # The choice is made here and not as the card is worded, since the detail tells whatever the headline does not.
    if len(str(untold[0])) <= LONGEST_NEWS:
        news = untold.pop(0)
    elif len(lost) > 1:
        news = say("loses its {item:short} and more", item=item_words(now, lost[0]))
    else:
        news = say("is damaged inside")
    waits = not after.house_rules.phased_combat
    jobs = [] if now.damage.destroyed else _jobs(was.with_losses_in_effect(), now.with_losses_in_effect(), waits=waits)
    return Result(
        headline=say("{unit:short} {news}", unit=now, news=news),
        detail=say("{shot}. It {harms}", shot=shot, harms=clauses(untold)) if untold else shot,
        on_the_table=tuple(jobs),
        weight="harm",
    )


def _shot(battle: Battle, attack: AnyAttack) -> Message:
    if not isinstance(attack, Attack):
        return say(
            "{weapon:capital} strikes the {facing}, from off the table",
            weapon=attack.weapon.name,
            facing=say(attack.facing),
        )
    who = battle.unit(attack.unit).who(attack.seat)
    shot = say("{who} attacks the {facing}", who=who, facing=say(attack.facing))
    return say("{shot}, from {inches:# inch|# inches}", shot=shot, inches=attack.range) if attack.range else shot


def _harms(was: Unit, now: Unit, lost: Sequence[Item]) -> list[Message]:
    """List what the hit did inside, the worst first."""
    if now.with_losses_in_effect().immobile and not was.with_losses_in_effect().immobile:
        return [say("is immobilized"), *losses(was, now, lost)]
    return losses(was, now, lost)


def _armor_lost(was: Unit, now: Unit, attack: AnyAttack) -> Message:
    if stripped := (was.armor(attack.facing) or 0) - (now.armor(attack.facing) or 0):
        return say("loses {points} {facing} armor", points=stripped, facing=say(attack.facing))
    return say("is hit inside, but loses nothing")


def _wreck(before: Battle, after: Battle, wreck: Unit) -> tuple[Message, ...]:
    if not wreck.in_play:
        chits = (say("{job} after this turn", job=job) for job in chits_to_remove(before, after))
        return (*_removal([wreck]), *chits)
    if after.can_fire(wreck):
        return (say("Leave {unit} until Aftermath: it may still fire", unit=wreck),)
    return (say("Remove {unit} at Aftermath", unit=wreck),)


def _jobs(was: Unit, now: Unit, *, waits: bool = False) -> list[Message]:
    """List what the new losses mean for the model. With `waits`, they take effect at Aftermath."""

    def timed(job: Message) -> Message:
        return say("{job} at Aftermath", job=job) if waits else job

    jobs = []
    if len(now.losses_in_effect("turret")) > len(was.losses_in_effect("turret")):
        jobs.append(timed(say("Lock {unit}'s turret forward", unit=now)))
    if now.immobile and not was.immobile:
        jobs.append(assumed(timed(say("Mark {unit} as immobile", unit=now))))
    if others := [item for item in now.losses_in_effect("other") if item not in was.losses_in_effect("other")]:
        items = list_of((item_words(now, item) for item in others), most=3)
        jobs.append(say("Rule on what {unit}'s lost {items} will mean", unit=now, items=items))
    return jobs


def _removal(units: Sequence[Unit]) -> list[Message]:
    return [say("Remove {units}", units=list_of(units, most=12))] if units else []


def chits_to_remove(before: Battle, after: Battle) -> list[Message]:
    """The chits for N units are 1 to N - 1 and R, so the highest numbers go as the units do."""
    numbers = range(len(after.in_play()), len(before.in_play()))
    if not numbers or len(after.standing_teams()) < 2:
        return []
    if len(numbers) > 2:
        return [say("Remove chits {first} to {last}", first=numbers[0], last=numbers[-1])]
    return [say("Remove {chits:chit|chits} {chits}", chits=list_of(numbers))]


def of_early_turns(unit: Unit, speed: int, slips: int) -> Result:
    detail = say("It turns early, at speed {speed}", speed=speed)
    if not slips:
        return Result(headline=say("{unit:short} holds its line", unit=unit), detail=detail)
    # Our sources do not say how far a unit slips, so the card gives no distance.
    job = say("Slide {unit}: the players place it", unit=unit)
    headline = say("{unit:short} {slips:slips|slips # times}", unit=unit, slips=slips)
    return Result(headline=headline, detail=detail, on_the_table=(job,), weight="harm")


def of_aftermath(before: Battle, after: Battle, unfired: Message | None) -> Result:
    wrecks = [unit for unit in before.in_play() if unit.damage.destroyed]
    survivors = [(before.unit(unit.id), unit) for unit in after.in_play()]
    damaged = [(was, now) for was, now in survivors if set(now.disabled) - set(was.disabled)]
    jobs = [job for was, now in damaged for job in _jobs(was, now)]
    if wrecks:
        news = say("{count:# wreck leaves|# wrecks leave} play", count=len(wrecks))
    else:
        news = say("losses take effect") if damaged else say("no losses take effect")
    return Result(
        headline=say("Turn {turn} ends: {news}", turn=before.turn, news=news),
        detail=say("{unfired:unstopped}", unfired=unfired) if unfired else None,
        on_the_table=(*_removal(wrecks), *chits_to_remove(before, after), *jobs),
        weight="harm" if wrecks or damaged else "plain",
    )


def of_surrender(before: Battle, after: Battle, side: str) -> Result:
    leaving = [unit for unit in before.in_play() if unit.side == side]
    return Result(
        headline=say("Surrender of {side:short} accepted", side=side),
        on_the_table=(*_removal(leaving), *chits_to_remove(before, after)),
        weight="harm",
    )
