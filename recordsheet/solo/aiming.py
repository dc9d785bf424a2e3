"""Chooses a unit's attack, and asks about the table only while the answer could change that choice."""

from collections.abc import Sequence
from math import inf
from typing import Any

from recordsheet.engine.log.solo_notes import Sighting
from recordsheet.solo.advice import Advice, Shot
from recordsheet.solo.situation import Situation
from recordsheet.solo.steps import Act, Candidate, Look, Seen
from recordsheet.solo.weighing import best_shot, reason
from recordsheet.text.errors import Refusal

MOST_CANDIDATES = 6
"""As many as a card has room for."""
SPOTTER = "spotter"
"""The detail that names the friend through which a target is seen."""
_WORTH_A_TAP = 2.0
"""With a shot in hand, it asks only about a target that promises this many times as much."""
_WORTH_PASSING_THE_NEAREST = 1.4


def attack(
    advice: Advice[Any],
    situation: Situation[Any],
    unit: Any,
    targets: Sequence[Any] | None = None,
    *,
    nearest_first: bool = False,
) -> Act | Look | None:
    """Give the unit's best attack, or the question that must come first, or None if it has no shot.

    With `nearest_first`, for odds that fall fast with range, its first question is for the nearest target.
    """
    knowledge, known, unknown = situation.knowledge, [], []
    for target in situation.enemies if targets is None else targets:
        sighting = knowledge.sighting(unit.id, target.id)
        if sighting is None:
            unknown.append(target)
        elif sighting.seen:
            known.append(sighting)
    best = best_known(advice, situation, unit, known)
    ranges = [each.inches for each in known if each.inches is not None]
    hopes = []
    for target in unknown:
        if candidate := advice.candidate(situation, unit, target):
            hope = _hope(
                advice,
                situation,
                unit,
                candidate,
                max(ranges, default=None),
                is_only_hope=best is None,
                at_least=min(ranges, default=0) * nearest_first,
            )
            if hope > (best[0] * (_WORTH_PASSING_THE_NEAREST if nearest_first else _WORTH_A_TAP) if best else 0):
                hopes.append((hope, candidate))
    if hopes:
        hopes.sort(key=lambda each: -each[0])
        candidates = tuple(candidate for _, candidate in hopes[:MOST_CANDIDATES])
        return Look(
            unit=unit.id,
            candidates=candidates,
            nearest=nearest_first and not known,
            how=advice.how_to_look(situation, unit),
        )
    if best is None:
        return None
    _, shot, target = best
    return Act(action=shot.action, unit=unit.id, why=reason(advice, situation, target, shot))


def best_known(
    advice: Advice[Any], situation: Situation[Any], unit: Any, sightings: Sequence[Sighting]
) -> tuple[float, Shot, Any] | None:
    """Give the best shot at any of these, with its value and its target."""
    found = [(best_shot(advice, situation, unit, each), situation.battle.units[each.target]) for each in sightings]
    return max(((*best, target) for best, target in found if best), key=lambda each: each[0], default=None)


def _hope(
    advice: Advice[Any],
    situation: Situation[Any],
    unit: Any,
    candidate: Candidate,
    like: float | None,
    *,
    is_only_hope: bool,
    at_least: float,
) -> float:
    """Weigh a shot at the likeliest range. With nothing in hand, one that needs luck with the range counts a little."""
    guess = situation.knowledge.last_range(unit.id, candidate.target) or like or advice.usual_range
    guess = max(guess, at_least)
    usual = {each.key: each.usual for each in candidate.details}
    bands: Sequence[float | None] = candidate.bands or [None]
    likeliest = next((band for band in bands if band is None or band >= guess), bands[-1])
    for share, band in ((1, likeliest), (0.1, bands[0]))[: 1 + is_only_hope]:
        sighting = Sighting(unit=unit.id, target=candidate.target, inches=_far_end(candidate, band), details=usual)
        if best := best_shot(advice, situation, unit, sighting, checked=False):
            return share * best[0]
    return 0


def _far_end(candidate: Candidate, band: float | None) -> float | None:
    """A band with no end is played as an inch past the one before it."""
    return max((0, *candidate.bands[:-1])) + 1 if band == inf else band


def sightings_from(look: Look, seen: Seen | None) -> tuple[Sighting, ...]:
    """Give all that an answer tells: the one that is seen, and that those before it are not."""
    if seen is not None and all(each.target != seen.target for each in look.candidates):
        raise Refusal("that is not one of the units that it asked about.")
    told: list[Sighting] = []
    for candidate in look.candidates:
        if seen is not None and candidate.target == seen.target:
            found = _sighting(look.unit, candidate, seen)
            return (*told, found.but(details=found.details | {SPOTTER: look.spotter}) if look.spotter else found)
        if seen is None or not look.nearest:
            told.append(Sighting(unit=look.unit, target=candidate.target, seen=False))
    return tuple(told)


def _sighting(unit: int, candidate: Candidate, seen: Seen) -> Sighting:
    band = next((band for band in candidate.bands if seen.inches is not None and seen.inches <= band), None)
    if candidate.bands and band is None:
        raise Refusal("that is not one of the ranges that it asked about.")
    details = {each.key: seen.details.get(each.key, each.usual) for each in candidate.details}
    for each in candidate.details:
        if details[each.key] not in each.options:
            raise Refusal(f"{each.label}: that is not one of its answers.")
    return Sighting(unit=unit, target=candidate.target, inches=_far_end(candidate, band), details=details)
