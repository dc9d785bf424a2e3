"""This module covers one volley or melee, from the handful of dice to the last casualty."""

from collections import Counter
from collections.abc import Sequence

from recordsheet.engine.actions.procedure import Draft, Procedure, throw, verdict
from recordsheet.engine.actions.results import outcome_of
from recordsheet.engine.dice.requests import Die, Roll
from recordsheet.games.ultracombat.rules import aim, fire_limits, results
from recordsheet.games.ultracombat.rules.activation import act
from recordsheet.games.ultracombat.rules.aim import Attack, Shot
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.d20 import SIDES, WORST, fumble, passes
from recordsheet.games.ultracombat.rules.element import VEHICLE_DAMAGE, Element
from recordsheet.games.ultracombat.rules.infantry import hit_infantry
from recordsheet.games.ultracombat.rules.vehicles import hit_vehicle
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital, counted, listed, tallied

Hit = tuple[Shot, int]
"""This is a die that hit, and what it showed."""


def resolve(draft: Draft[Battle], attack: Attack) -> Procedure[str]:
    firer, before = draft.battle.unit(attack.unit), draft.battle.unit(attack.target)
    shots = aim.shots(attack, firer)
    if not shots:
        raise Refusal(f"{firer.name} has no figures to fight with." if attack.melee else "choose at least one weapon.")
    markers = _declare(draft, attack)
    hits, fumbled = yield from _roll_to_hit(draft, attack, shots)
    harm = yield from (hit_vehicle if before.vehicle else hit_infantry)(draft, attack.target, hits)
    after = draft.battle.unit(attack.target)
    if after.id in draft.battle.active and draft.battle.loses_activation(after):
        draft.put(after.spending(after.ap_left))
    kill = after.is_out and not before.is_out
    steps = VEHICLE_DAMAGE.index(after.condition.vehicle) - VEHICLE_DAMAGE.index(before.condition.vehicle)
    draft.facts.update(damage=after.casualties - before.casualties + steps, kill=kill)
    if kill and firer.side != after.side:
        draft.put(draft.battle.unit(firer.id).but(kills=min(1_000, firer.kills + 1)))
    weapons = tallied(barrel.weapon.name for barrel in aim.fired(attack, firer))
    opening = (
        f"{firer.name} fights {before.name} in melee"
        if attack.melee
        else f"{firer.name} fires {weapons} at {before.name}"
    )
    detail = f"{opening}. A 20 costs it its remaining AP" if fumbled else opening
    guessed = _markers_are_guessed(attack, firer, before)
    draft.result = results.of_attack(
        draft.before, draft.battle, attack.target, hit=bool(hits), detail=detail, guessed_markers=guessed
    )
    harm += [f"it takes {counted(markers, 'suppression marker')}"] if markers else []
    harm += [f"a 20 costs {firer.name} its remaining AP"] if fumbled else []
    score = f"scores {counted(len(hits), 'hit')}" if hits else "misses"
    return f"{opening} and {score}{': ' if harm else ''}{'; '.join(harm)}."


def _markers_are_guessed(attack: Attack, firer: Element, target: Element) -> bool:
    """The booklet gives only one marker, to infantry, and from some weapons."""
    weapons = [barrel.weapon for barrel in aim.fired(attack, firer) if barrel.weapon.suppression]
    return len(weapons) > 1 or any(target.vehicle or "suppression" in weapon.assumed for weapon in weapons)


def _declare(draft: Draft[Battle], attack: Attack) -> int:
    """Pay for it, give the suppression markers that firing alone gives, and return how many."""
    battle = draft.battle
    for warning in fire_limits.warnings(attack, battle):
        draft.warn(warning)
    ap = aim.cost(attack, battle.unit(attack.unit), battle.house_rules)
    firer = act(draft, attack.unit, ap)
    weapons = [barrel.weapon for barrel in aim.fired(attack, firer)]
    markers, grenades = sum(weapon.suppression for weapon in weapons), sum(weapon.grenade for weapon in weapons)
    firer = firer.with_activity(attacks=firer.activity.attacks + 1, grenades=firer.activity.grenades + grenades)
    draft.put(firer.but(fired_suppression=firer.fired_suppression or bool(markers)))
    draft.put(draft.battle.unit(attack.target).with_markers(suppression=markers))
    draft.facts.update(ap=ap, hit=False, damage=0, kill=False)
    return markers


def _roll_to_hit(draft: Draft[Battle], attack: Attack, shots: Sequence[Shot]) -> Procedure[tuple[list[Hit], bool]]:
    needed = aim.hit_needed(attack, draft.battle.unit(attack.unit))
    draft.explain(f"Each die needs {needed.face}: {needed.working}.")
    draft.facts["needs"] = needed.number
    dice = tuple(Die(f"hit:{shot.key}", SIDES, shot.weapon.name) for shot in shots)
    groups = ", ".join(f"{count} for {name}" for name, count in _groups(shots))
    prompt = f"Each needs {needed.must_show}. With spaces, in this order: {groups}."
    if len(dice) == 1:
        prompt = f"It needs {needed.must_show}."
    roll = yield from throw(Roll("hit", f"To hit, {len(dice)}d20", prompt, dice, f"Roll {len(dice)}d20 to hit"))
    hits = []
    seen: Counter[str] = Counter()
    for shot, face in zip(shots, roll.faces, strict=True):
        seen[shot.weapon.name] += 1
        title = f"{capital(shot.weapon.name)} die {seen[shot.weapon.name]} hits"
        if (yield from verdict(f"hits:{shot.key}", title, passes(face, needed.number))):
            hits.append((shot, face))
    outcome = tallied(shot.weapon.name for shot, _ in hits) if len(hits) < 3 else len(hits)
    verb = "hits" if len(hits) == 1 else "hit"
    missed = "all miss" if len(shots) > 1 else "a miss"
    draft.conclude(outcome_of(f"{outcome} {verb}", counted(len(hits), "hit")) if hits else missed)
    draft.explain(f"Hits: {listed(f'{shot.weapon.name} on {face}' for shot, face in hits) or 'none'}.")
    draft.facts.update(hit=bool(hits), hits=[shot.key for shot, _ in hits])
    fumbled = WORST in roll.faces and not (hits and draft.battle.house_rules.twenty_only_on_miss)
    if fumbled:
        fumble(draft, attack.unit)
    return hits, fumbled


def _groups(shots: Sequence[Shot]) -> list[tuple[str, int]]:
    groups: list[tuple[str, int]] = []
    for shot in shots:
        run = groups.pop()[1] if groups and groups[-1][0] == shot.weapon.name else 0
        groups.append((shot.weapon.name, run + 1))
    return groups
