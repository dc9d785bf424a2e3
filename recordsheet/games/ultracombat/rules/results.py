"""This module words Ultracombat's result cards: what happened, and what to do to the models."""

from recordsheet.engine.actions.results import Result, assumed
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.text.words import counted, listed, shortened, some

_VEHICLE_NEWS = {
    "mobility kill": "is immobile: Mobility Kill",
    "mission kill": "is KNOCKED OUT: Mission Kill",
    "catastrophic kill": "is DESTROYED: Catastrophic Kill",
}


def of_attack(before: Battle, after: Battle, target: int, *, hit: bool, detail: str, guessed_markers: bool) -> Result:
    """With `guessed_markers`, the suppression markers rest on an assumption of ours."""
    was, now = before.unit(target), after.unit(target)
    jobs = _vehicle_jobs(before, was, now) if now.vehicle else _infantry_jobs(was, now)
    if not now.is_out:
        jobs += _markers_to_place(was, now, guessed=guessed_markers)
    harm = _vehicle_harm(was, now) if now.vehicle else _infantry_harm(was, now)
    if harm:
        news = harm
    elif hit:
        news = "is hit, but no worse off" if now.condition == was.condition else "is hit, and suppressed"
    else:
        news = "is missed" if now.condition == was.condition or now.is_out else "is missed, but suppressed"
    card: Result = Result(headline=f"{shortened(now.name)} {news}", detail=detail, on_the_table=tuple(jobs))
    if now.is_out:
        return card if was.is_out else card.but(weight="kill")
    return card if now.condition == was.condition else card.but(weight="harm")


def _infantry_harm(was: Element, now: Element) -> str:
    status = now.condition.status
    if status == "eliminated" != was.condition.status:
        return "is ELIMINATED"
    if fallen := now.casualties - was.casualties:
        return f"loses {counted(fallen, 'figure')}, and is {status}"
    if status != was.condition.status:
        return f"is {status}"
    return "is saved by body armor" if now.condition.morale_markers > was.condition.morale_markers else ""


def _vehicle_harm(was: Element, now: Element) -> str:
    damage = now.condition.vehicle
    if damage != was.condition.vehicle and damage in _VEHICLE_NEWS:
        return _VEHICLE_NEWS[damage]
    if now.condition.injured_crew and not was.condition.injured_crew:
        return "has its crew injured: Spalling"
    return "suffers Spalling" if damage != was.condition.vehicle else ""


def _infantry_jobs(was: Element, now: Element) -> list[str]:
    fallen = [was.figure_name(figure) for figure in was.standing if figure.id in now.condition.fallen]
    if now.condition.status == "eliminated":
        return [] if was.condition.status == "eliminated" else [f"Remove {now.name}"]
    jobs = [f"Remove {counted(len(fallen), 'figure')}: {listed(fallen)}"] if fallen else []
    saved = min(now.condition.morale_markers - was.condition.morale_markers, len(now.standing))
    if now.condition.status != was.condition.status:
        jobs.append(f"Lay {now.name} down: it is {now.condition.status}")
    elif saved and now.condition.status == "ready":
        jobs.append(f"Lay {counted(saved, 'figure')} down")
    return jobs


def _vehicle_jobs(before: Battle, was: Element, now: Element) -> list[str]:
    damage = now.condition.vehicle
    aboard = some([element.name for element in before.passengers(was)], most=12)
    if damage == was.condition.vehicle:
        return []
    if damage == "catastrophic kill":
        return [f"Mark {now.name} as destroyed", *([f"Remove {aboard}, killed aboard"] if aboard else [])]
    if damage == "mission kill":
        return [f"Mark {now.name} as out of action", *([f"Set down {aboard}"] if aboard else [])]
    return [f"Mark {now.name} as immobile"] if damage == "mobility kill" else []


def _markers_to_place(was: Element, now: Element, *, guessed: bool) -> list[str]:
    jobs = []
    if suppression := now.condition.suppression - was.condition.suppression:
        job = f"Place {counted(suppression, 'suppression marker')}"
        jobs.append(_assumed(job) if guessed else job)
    if morale := now.condition.morale_markers - was.condition.morale_markers:
        jobs.append(f"Place {counted(morale, 'morale marker')}")
    return jobs


def of_passed_test(was: Element, needed: int) -> Result:
    markers = was.condition.suppression + was.condition.morale_markers
    jobs = [f"Take {counted(markers, 'marker')} off {was.name}"] if markers else []
    if was.condition.status != "ready":
        jobs.append(f"{was.name} is no longer {was.condition.status}")
    headline = f"{shortened(was.name)} passes its morale test"
    return Result(headline=headline, detail=needing(needed), on_the_table=tuple(map(assumed, jobs)))


def of_failed_test(was: Element, needed: int) -> Result:
    if was.condition.status == "pinned":
        job = f"Leave {was.name} pinned"
    else:
        job = f"Mark {was.name} as pinned" if was.vehicle else f"Lay {was.name} down: it is pinned"
    headline = f"{shortened(was.name)} fails its morale test"
    return Result(headline=headline, detail=needing(needed), on_the_table=(_assumed(job),), weight="harm")


def of_surrender(before: Battle, element: Element, detail: str = "") -> Result:
    aboard = [other.name for other in before.passengers(element) if not other.is_out]
    jobs = [f"Mark {element.name} as surrendered"]
    jobs += [_assumed(f"Set down {some(aboard, most=12)}")] if aboard else []
    headline = f"{shortened(element.name)} surrenders"
    return Result(headline=headline, detail=detail, on_the_table=tuple(jobs), weight="harm")


def of_tests(earlier: Result | None, latest: Result) -> Result:
    """Put the tests of a team on one card, headed by the first failure."""
    if earlier is None:
        return latest
    first, second = (latest, earlier) if earlier.weight == "plain" != latest.weight else (earlier, latest)
    detail = f"{first.detail}. {second.headline}. {second.detail}"
    return first.but(detail=detail, on_the_table=earlier.on_the_table + latest.on_the_table)


def needing(number: int) -> str:
    """Say what the die had to show. A 1 always succeeds, and a 20 always fails."""
    return "It needed a 1" if number <= 1 else f"It needed {min(number, 19)} or less"


def of_phase_end(before: Battle, idle: str) -> Result:
    return Result(headline=f"Phase {before.phase} ends", detail=idle or "Every element has its AP again")


def _assumed(job: str) -> str:
    return str(assumed(job))
