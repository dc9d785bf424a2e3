"""One volley or melee, from the handful of dice to the last casualty."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from recordsheet.engine.actions.off_table import warn_of_target
from recordsheet.engine.actions.procedure import Draft, Procedure, throw, verdict
from recordsheet.engine.actions.results import Result
from recordsheet.engine.actions.veil import uncover
from recordsheet.engine.dice.requests import Die, Roll
from recordsheet.games.ultracombat.rules import aim, fire_limits, results
from recordsheet.games.ultracombat.rules.activation import act
from recordsheet.games.ultracombat.rules.aim import Attack, Shot
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.d20 import SIDES, WORST, Needed, fumble, passes
from recordsheet.games.ultracombat.rules.element import VEHICLE_DAMAGE, Element
from recordsheet.games.ultracombat.rules.infantry import hit_infantry
from recordsheet.games.ultracombat.rules.vehicles import hit_vehicle
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Message, list_of, say, sentences, tally_of

Hit = tuple[Shot, int]
"""A die that hit, and what it showed."""
_NO_DIE = 0


def resolve(draft: Draft[Battle], attack: Attack) -> Procedure[Message]:
    firer, before = draft.battle.unit(attack.unit), draft.battle.unit(attack.target)
    shots = aim.shots(attack, firer)
    if not shots:
        raise Refusal(f"{firer.name} has no figures to fight with." if attack.melee else "choose at least one weapon.")
    markers = _declare(draft, attack)
    hits, fumbled = yield from _roll_to_hit(draft, attack, shots)
    if draft.battle.unit(attack.target).is_blip:
        return _miss_a_blip(draft, attack, markers, fumbled=fumbled)
    harm = yield from _take_hits(draft, before, hits)
    if draft.facts["kill"] and not draft.battle.are_friends(firer.side, before.side):
        draft.put(draft.battle.unit(firer.id).but(kills=min(1_000, firer.kills + 1)))
    if attack.melee:
        opening = say("{firer} fights {target} in melee", firer=firer, target=before)
    else:
        weapons = tally_of(barrel.weapon.name for barrel in aim.fired(attack, firer))
        opening = say("{firer} fires {weapons} at {target}", firer=firer, weapons=weapons, target=before)
    detail = say("{attack}. A 20 costs it its remaining AP", attack=opening) if fumbled else opening
    guessed = _markers_are_guessed(attack, firer, before)
    draft.result = results.of_attack(
        draft.before, draft.battle, attack.target, hit=bool(hits), detail=detail, guessed_markers=guessed
    )
    harm += [say("it takes {count:# suppression marker|# suppression markers}", count=markers)] if markers else []
    harm += [say("a 20 costs {firer} its remaining AP", firer=firer)] if fumbled else []
    score = say("scores {hits:# hit|# hits}", hits=len(hits)) if hits else say("misses")
    if not harm:
        return say("{attack} and {score}.", attack=opening, score=score)
    return say("{attack} and {score}: {harm}.", attack=opening, score=score, harm=list_of(harm, "; "))


def strike(draft: Draft[Battle], action: aim.OffTableStrike) -> Procedure[Message]:
    """The umpire says how many hits there are, so nobody rolls to hit or pays any AP."""
    before, weapon = draft.battle.unit(action.target), action.weapon
    warn_of_target(draft, before)
    draft.explain("The umpire rules {hits:# hit|# hits}. A strike with no firer is a rule of ours.", hits=action.hits)
    draft.put(before.with_markers(suppression=int(weapon.suppression)))
    harm = yield from _take_hits(draft, before, [(shot, _NO_DIE) for shot in action.shots])
    opening = say("{weapon:capital} strikes {target} from off the table", weapon=weapon.name, target=before)
    guessed = bool(before.vehicle) or "suppression" in weapon.assumed
    draft.result = results.of_attack(
        draft.before, draft.battle, before.id, hit=True, detail=opening, guessed_markers=guessed
    )
    harm += [say("it takes a suppression marker")] if weapon.suppression else []
    return say(
        "{strike}, with {hits:# hit|# hits}: {harm}.", strike=opening, hits=action.hits, harm=list_of(harm, "; ")
    )


def _take_hits(draft: Draft[Battle], before: Element, hits: Sequence[Hit]) -> Procedure[list[Message]]:
    harm = yield from (hit_vehicle if before.vehicle else hit_infantry)(draft, before.id, hits)
    after = draft.battle.unit(before.id)
    if after.id in draft.battle.active and draft.battle.loses_activation(after):
        draft.put(after.spending(after.ap_left))
    steps = VEHICLE_DAMAGE.index(after.condition.vehicle) - VEHICLE_DAMAGE.index(before.condition.vehicle)
    draft.facts.update(damage=after.casualties - before.casualties + steps, kill=after.is_out and not before.is_out)
    return harm


def _miss_a_blip(draft: Draft[Battle], attack: Attack, markers: int, *, fumbled: bool) -> Message:
    """Tell of it with nothing that depends on what the blip is."""
    firer, blip = draft.battle.unit(attack.unit), draft.battle.unit(attack.target)
    told = [say("{firer} attacks {target} and misses.", firer=firer, target=blip)]
    told += [say("It takes {count:# suppression marker|# suppression markers}.", count=markers)] if markers else []
    told += [say("A 20 costs {firer} its remaining AP.", firer=firer)] if fumbled else []
    draft.result = Result(
        headline=say("{target:short} is missed, and stays unseen", target=blip), detail=sentences(*told)
    )
    return sentences(*told)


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
    needed = aim.hit_needed(attack, draft.battle)
    draft.explain("Each die needs {face}: {sum}.", face=needed.face, sum=needed.working)
    draft.show_sum("To hit, it needed {face} or less: {sum}.", face=needed.face, sum=needed.working)
    draft.facts["needs"] = needed.number
    roll = yield from throw(_handful(shots, needed))
    target = draft.battle.unit(attack.target)
    if target.is_blip and any(passes(face, needed.number) for face in roll.faces):
        # Only now does the firer learn whether it has gone to ground.
        uncover(draft, target.id)
        needed = aim.hit_needed(
            attack.but(modifiers=(*attack.modifiers, *aim.known_modifiers(target.in_sight()))), draft.battle
        )
        draft.explain("With the blip lifted, each die needs {face}: {sum}.", face=needed.face, sum=needed.working)
    hits = []
    seen: Counter[str] = Counter()
    for shot, face in zip(shots, roll.faces, strict=True):
        seen[shot.weapon.name] += 1
        title = say("{weapon:capital} die {number} hits", weapon=shot.weapon.name, number=seen[shot.weapon.name])
        if (yield from verdict(f"hits:{shot.key}", title, passes(face, needed.number))):
            hits.append((shot, face))
    if hits:
        uncover(draft, target.id)  # A ruling may have made one.
    hitting = {shot.key for shot, _ in hits}
    draft.mark_hits([shot.key in hitting for shot in shots])
    draft.conclude("{hits:# hit|# hits} on {face} or less", hits=len(hits), face=needed.face)
    each = list_of(say("{weapon} on {face}", weapon=shot.weapon.name, face=face) for shot, face in hits)
    draft.explain(say("Hits: {hits}.", hits=each) if hits else say("Hits: none."))
    draft.facts.update(hit=bool(hits), hits=[shot.key for shot, _ in hits])
    fumbled = WORST in roll.faces and not (hits and draft.battle.house_rules.twenty_only_on_miss)
    if fumbled:
        fumble(draft, attack.unit)
    return hits, fumbled


def _handful(shots: Sequence[Shot], needed: Needed) -> Roll:
    dice = tuple(Die(f"hit:{shot.key}", SIDES, shot.weapon.name) for shot in shots)
    title, heading = say("To hit, {count}d20", count=len(dice)), f"Roll {len(dice)}d20 to hit"
    if len(dice) == 1:
        return Roll("hit", title, f"It needs {needed.must_show}.", dice, heading)
    groups = ", ".join(f"{len(list(run))} for {name}" for name, run in groupby(shot.weapon.name for shot in shots))
    how_to_type = f"With spaces, in this order: {groups}."
    return Roll("hit", title, f"Each needs {needed.must_show}.", dice, heading, how_to_type=how_to_type)
