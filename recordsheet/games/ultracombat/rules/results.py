"""Words Ultracombat's result cards: what happened, and what to do to the models."""

from recordsheet.engine.actions.results import Result, assumed
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.text.messages import Message, list_of, say

_VEHICLE_NEWS = {
    "mobility kill": say("is immobile: Mobility Kill"),
    "mission kill": say("is KNOCKED OUT: Mission Kill"),
    "catastrophic kill": say("is DESTROYED: Catastrophic Kill"),
}


def of_attack(
    before: Battle, after: Battle, target: int, *, hit: bool, detail: Message, guessed_markers: bool
) -> Result:
    """With `guessed_markers`, the suppression markers rest on an assumption of ours."""
    was, now = before.unit(target), after.unit(target)
    jobs = _vehicle_jobs(before, was, now) if now.vehicle else _infantry_jobs(was, now)
    if not now.is_out:
        jobs += _markers_to_place(was, now, guessed=guessed_markers)
    harm = _vehicle_harm(was, now) if now.vehicle else _infantry_harm(was, now)
    if harm:
        news = harm
    elif hit:
        news = say("is hit, but no worse off") if now.condition == was.condition else say("is hit, and suppressed")
    else:
        news = say("is missed") if now.condition == was.condition or now.is_out else say("is missed, but suppressed")
    headline = say("{element:short} {news}", element=now, news=news)
    card: Result = Result(headline=headline, detail=detail, on_the_table=tuple(jobs))
    if now.is_out:
        return card if was.is_out else card.but(weight="kill")
    return card if now.condition == was.condition else card.but(weight="harm")


def _infantry_harm(was: Element, now: Element) -> Message | None:
    status = now.condition.status
    if status == "eliminated" != was.condition.status:
        return say("is ELIMINATED")
    if fallen := now.casualties - was.casualties:
        return say("loses {fallen:# figure|# figures}, and is {status}", fallen=fallen, status=say(status))
    if status != was.condition.status:
        return say("is {status}", status=say(status))
    return say("is saved by body armor") if now.condition.morale_markers > was.condition.morale_markers else None


def _vehicle_harm(was: Element, now: Element) -> Message | None:
    damage = now.condition.vehicle
    if damage != was.condition.vehicle and damage in _VEHICLE_NEWS:
        return _VEHICLE_NEWS[damage]
    if now.condition.injured_crew and not was.condition.injured_crew:
        return say("has its crew injured: Spalling")
    return say("suffers Spalling") if damage != was.condition.vehicle else None


def _infantry_jobs(was: Element, now: Element) -> list[Message]:
    fallen = [was.figure_name(figure) for figure in was.standing if figure.id in now.condition.fallen]
    if now.condition.status == "eliminated":
        return [] if was.condition.status == "eliminated" else [say("Remove {element}", element=now)]
    jobs = [say("Remove {fallen:# figure|# figures}: {fallen}", fallen=list_of(fallen))] if fallen else []
    saved = min(now.condition.morale_markers - was.condition.morale_markers, len(now.standing))
    if now.condition.status != was.condition.status:
        jobs.append(say("Lay {element} down: it is {status}", element=now, status=say(now.condition.status)))
    elif saved and now.condition.status == "ready":
        jobs.append(say("Lay {saved:# figure|# figures} down", saved=saved))
    return jobs


def _vehicle_jobs(before: Battle, was: Element, now: Element) -> list[Message]:
    damage, aboard = now.condition.vehicle, list_of(before.passengers(was), most=12)
    if damage == was.condition.vehicle:
        return []
    if damage == "catastrophic kill":
        killed = [say("Remove {passengers}, killed aboard", passengers=aboard)] if aboard.items else []
        return [say("Mark {vehicle} as destroyed", vehicle=now), *killed]
    if damage == "mission kill":
        set_down = [say("Set down {passengers}", passengers=aboard)] if aboard.items else []
        return [say("Mark {vehicle} as out of action", vehicle=now), *set_down]
    return [say("Mark {vehicle} as immobile", vehicle=now)] if damage == "mobility kill" else []


def _markers_to_place(was: Element, now: Element, *, guessed: bool) -> list[Message]:
    jobs = []
    if suppression := now.condition.suppression - was.condition.suppression:
        job = say("Place {count:# suppression marker|# suppression markers}", count=suppression)
        jobs.append(assumed(job) if guessed else job)
    if morale := now.condition.morale_markers - was.condition.morale_markers:
        jobs.append(say("Place {count:# morale marker|# morale markers}", count=morale))
    return jobs


def of_passed_test(was: Element, needed: int) -> Result:
    markers = was.condition.suppression + was.condition.morale_markers
    jobs = [say("Take {count:# marker|# markers} off {element}", count=markers, element=was)] if markers else []
    if was.condition.status != "ready":
        jobs.append(say("{element} is no longer {status}", element=was, status=say(was.condition.status)))
    headline = say("{element:short} passes its morale test", element=was)
    return Result(headline=headline, detail=needing(needed), on_the_table=tuple(map(assumed, jobs)))


def of_failed_test(was: Element, needed: int) -> Result:
    if was.condition.status == "pinned":
        job = say("Leave {element} pinned", element=was)
    elif was.vehicle:
        job = say("Mark {element} as pinned", element=was)
    else:
        job = say("Lay {element} down: it is pinned", element=was)
    headline = say("{element:short} fails its morale test", element=was)
    return Result(headline=headline, detail=needing(needed), on_the_table=(assumed(job),), weight="harm")


def of_surrender(before: Battle, element: Element, detail: Message | None = None) -> Result:
    aboard = [other for other in before.passengers(element) if not other.is_out]
    jobs = [say("Mark {element} as surrendered", element=element)]
    jobs += [assumed(say("Set down {passengers}", passengers=list_of(aboard, most=12)))] if aboard else []
    headline = say("{element:short} surrenders", element=element)
    return Result(headline=headline, detail=detail, on_the_table=tuple(jobs), weight="harm")


def of_tests(earlier: Result | None, latest: Result) -> Result:
    """Put the tests of a team on one card, headed by the first failure."""
    if earlier is None:
        return latest
    first, second = (latest, earlier) if earlier.weight == "plain" != latest.weight else (earlier, latest)
    detail = say("{tests}", tests=list_of(filter(None, [first.detail, second.headline, second.detail]), ". "))
    return first.but(detail=detail, on_the_table=earlier.on_the_table + latest.on_the_table)


def needing(number: int) -> Message:
    """Say what the die had to show. A 1 always succeeds, and a 20 always fails."""
    return say("It needed a 1") if number <= 1 else say("It needed {face} or less", face=min(number, 19))


def of_phase_end(before: Battle, idle: Message | None) -> Result:
    headline = say("Phase {phase} ends", phase=before.phase)
    return Result(headline=headline, detail=idle or say("Every element has its AP again"))
