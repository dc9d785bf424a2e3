"""One crewman's attack, from the hit roll to the last explosion."""

from collections.abc import Sequence
from typing import ClassVar

from recordsheet.engine.actions.action import UnitAction
from recordsheet.engine.actions.blanks import fill_in, fill_in_each
from recordsheet.engine.actions.off_table import warn_of_target
from recordsheet.engine.actions.procedure import Draft, Procedure, choose, throw, verdict
from recordsheet.engine.actions.results import outcome_of
from recordsheet.engine.dice.requests import YES_OR_NO, Choice, Roll, dice
from recordsheet.engine.state.fields import toggled, with_row
from recordsheet.games.shellshock.rules import fire_limits, results
from recordsheet.games.shellshock.rules.aim import (
    AUTOMATIC_MISS,
    LUCKY_FACE,
    AnyAttack,
    Attack,
    OffTableStrike,
    Shot,
    aim,
    is_lucky,
    what_hits,
)
from recordsheet.games.shellshock.rules.battle import Battle, reach_phase
from recordsheet.games.shellshock.rules.damage import roll_damage, take_damage
from recordsheet.games.shellshock.rules.defences import defend
from recordsheet.games.shellshock.rules.design import FACE_OF
from recordsheet.games.shellshock.rules.unit import Barrel
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Listed, Message, Value, list_of, say, sum_of, tally_of

LEAST_LUCKY_TOTAL = 2 * LUCKY_FACE + 2


class HoldFire(UnitAction, frozen=True, kw_only=True, tag="hold fire"):
    seen_as: ClassVar[str] = "{unit} holds its fire."
    seat: int | None = None
    """None is the whole crew."""


def resolve(draft: Draft[Battle], attack: Attack) -> Procedure[Message]:
    shots = yield from _declare(draft, attack)
    who = draft.battle.unit(attack.unit).who(attack.seat)
    whom = say("{target}'s {facing}", target=draft.battle.unit(attack.target), facing=say(attack.facing))
    hits, lucky = yield from _roll_to_hit(draft, attack, shots)
    if not hits:
        draft.result = results.of_miss(draft.battle, attack)
        return say("{who} fires {weapons} at {whom} and misses.", who=who, weapons=_named(shots), whom=whom)
    if lucky:
        hit = say("{who} lands a lucky shot on {whom} with {weapons}", who=who, whom=whom, weapons=_named(hits))
    else:
        hit = say("{who} hits {whom} with {weapons}", who=who, whom=whom, weapons=_named(hits))
    return (yield from _land(draft, attack, (yield from _with_dsp(draft, attack, hits)), hit, lucky=lucky))


def strike(draft: Draft[Battle], action: OffTableStrike) -> Procedure[Message]:
    """The umpire says that it hits, so the attack begins at the target's defences."""
    target, weapon = draft.battle.unit(action.target), action.weapon
    if weapon.dsp is None:
        raise Refusal(f"the library has no D/S/P for {weapon.name}. Give one, such as 7/5/12.")
    warn_of_target(draft, target)
    draft.explain("The umpire rules that it hits. A strike with no firer is a rule of ours.")
    draft.facts.update(armor=0, internal=0, percent=0, damage=0, kill=False)
    shot = Shot(Barrel("off", weapon), None, weapon.usual_class, None, range_penalty=0, modifier=0, gunnery=0, spread=0)
    hit = say(
        "{weapon:capital} strikes {target}'s {facing} from off the table",
        weapon=weapon.name,
        target=target,
        facing=say(action.facing),
    )
    return (yield from _land(draft, action, [shot], hit, lucky=False))


def _land(
    draft: Draft[Battle], attack: AnyAttack, hits: Sequence[Shot], hit: Message, *, lucky: bool
) -> Procedure[Message]:
    """Play the defences and the damage, and finish the sentence that `hit` begins."""
    salvo, stopped = yield from defend(draft, attack.target, hits, lucky)
    if not salvo:
        draft.result = results.of_hit(draft.before, draft.battle, attack)
        if stopped:
            return say("{hit}, but {stopped}.", hit=hit, stopped=list_of(stopped))
        return say("{hit}, but it does no harm.", hit=hit)
    blow = yield from roll_damage(draft, salvo)
    harm = yield from take_damage(draft, attack, blow)
    draft.result = results.of_hit(draft.before, draft.battle, attack)
    if stopped:
        return say("{hit}; {stopped}, and the rest does {harm}.", hit=hit, stopped=list_of(stopped), harm=harm)
    return say("{hit}, doing {harm}.", hit=hit, harm=harm)


def hold_fire(draft: Draft[Battle], hold: HoldFire) -> Message:
    _reach_combat(draft)
    unit = draft.battle.unit(hold.unit)
    who = unit.reference if hold.seat is None else unit.who(hold.seat)
    seats = unit.seats if hold.seat is None else [hold.seat]
    draft.put(unit.with_activity(acted=tuple(sorted({*unit.activity.acted, *seats}))))
    return say("{who} holds fire.", who=who)


def _reach_combat(draft: Draft[Battle]) -> None:
    battle = draft.battle
    tracks_movement = battle.phase == "movement" and (battle.has_chits or battle.house_rules.phased_combat)
    if not (tracks_movement and battle.still_moving):
        reach_phase(draft, "combat")


def _declare(draft: Draft[Battle], attack: Attack) -> Procedure[list[Shot]]:
    """Find each number needed, and use up the crewman's attack, his weapons and their rounds."""
    if not attack.weapons:
        raise Refusal("choose at least one weapon.")
    draft.facts.update(hit=False, armor=0, internal=0, percent=0, damage=0, kill=False)
    _warn(draft, attack, draft.battle)
    phase = draft.battle.phase
    _reach_combat(draft)
    unknown = [shot for shot in aim(attack, draft.battle) if shot.weapon.kind is None]
    yield from fill_in_each(draft, attack.unit, [f"{shot.barrel.field}.kind" for shot in unknown])
    unclassed = [shot for shot in aim(attack, draft.battle) if shot.weapon_class is None]
    yield from fill_in_each(draft, attack.unit, [f"{shot.barrel.field}.class" for shot in unclassed])
    if unknown or unclassed:  # The limits depend on the kind and the class, which are only now known.
        _warn(draft, attack, draft.battle.but(phase=phase))
    dvs = [f"design.{FACE_OF[attack.facing]}.{shot.weapon_class}" for shot in aim(attack, draft.battle)]
    yield from fill_in_each(draft, attack.target, dvs)
    shots = aim(attack, draft.battle)
    draft.explain("The range is {inches}.", inches=attack.range)
    for shot in {(shot.name, shot.weapon_class): shot for shot in shots}.values():
        draft.explain("{weapon:capital} needs {needs}: {sum}.", weapon=shot.name, needs=shot.needs, sum=shot.sum())
        draft.show_sum(
            "{weapon:capital} needed {dice}+: {sum}.", weapon=shot.weapon.name, dice=shot.must_show, sum=shot.working
        )
    if draft.battle.house_rules.counted_ammo:
        for shot in shots:
            yield from _use_round(draft, attack.unit, shot)
    _use_barrels(draft, attack.unit, shots)
    _has_acted(draft, attack.unit, attack.seat)
    if attack.spotter is not None:
        spotter = draft.battle.unit(attack.spotter)
        seat = fire_limits.spotter_seat(attack, spotter)
        draft.explain("{who} spots, in place of an attack.", who=spotter.who(seat))
        _has_acted(draft, spotter.id, seat)
    return shots


def _warn(draft: Draft[Battle], attack: Attack, battle: Battle) -> None:
    for warning in fire_limits.warnings(attack, aim(attack, battle), battle):
        draft.warn(warning)


def _has_acted(draft: Draft[Battle], unit_id: int, seat: int) -> None:
    unit = draft.battle.unit(unit_id)
    draft.put(unit.with_activity(acted=toggled(unit.activity.acted, seat, True)))


def _use_round(draft: Draft[Battle], firer_id: int, shot: Shot) -> Procedure[None]:
    index = fire_limits.feeding_bin(draft.battle.unit(firer_id), shot, draft.battle)
    if index is not None:
        yield from fill_in(draft, firer_id, f"bins.{draft.battle.unit(firer_id).bins[index].id}.left")
        firer = draft.battle.unit(firer_id)
        bin_ = firer.bins[index]
        draft.put(firer.but(bins=with_row(firer.bins, index, bin_.but(fired=bin_.fired + 1))))


def _use_barrels(draft: Draft[Battle], firer_id: int, shots: Sequence[Shot]) -> None:
    firer = draft.battle.unit(firer_id)
    fired = {*firer.activity.fired, *(shot.barrel.key for shot in shots)}
    firer = firer.with_activity(fired=tuple(sorted(fired)))
    if used_up := {shot.barrel.key for shot in shots if shot.weapon.used_once}:
        firer = firer.but(spent=tuple(sorted(used_up.union(firer.spent))))
    draft.put(firer)


def _roll_to_hit(draft: Draft[Battle], attack: Attack, shots: Sequence[Shot]) -> Procedure[tuple[list[Shot], bool]]:
    prompt = f"{what_hits(shots)} Each 10 is added and rolled again."
    roll = yield from throw(
        Roll("hit", say("To hit, 2d10"), prompt, dice("hit", 2, 10), "Roll 2d10 to hit", open_ended=True)
    )
    gunnery, spread = shots[0].gunnery, 0
    shown: Value = roll.total
    if roll.total <= AUTOMATIC_MISS:
        draft.explain("Dice of {dice} always miss.", dice=roll.total)
    else:
        terms = [(say("Dice"), roll.total), (say("gunnery"), gunnery)]
        draft.explain("{sum} makes {total}.", sum=sum_of(terms), total=roll.total + gunnery)
        if any(shot.spread for shot in shots):
            draft.conclude("{dice} before the spread", dice=roll.total)
            spread = yield from _roll_spread(attack.spread)
            draft.explain("With the spread, the pods have {total}.", total=roll.total + gunnery + spread)
            shown = say("pods {dice}", dice=roll.total + spread)
    hits = []
    for shot in shots:
        title = say("{weapon:capital} hits", weapon=shot.name)
        if (yield from verdict(f"hits:{shot.barrel.key}", title, shot.hits(roll.total, spread))):
            hits.append(shot)
    lucky = is_lucky(roll.faces)
    if hits and not roll.faces and roll.total >= LEAST_LUCKY_TOTAL:
        title = say("Were both first dice 10?")
        lucky = bool((yield from choose(Choice("lucky", title, YES_OR_NO, 0, "Two 10s make a lucky shot.", "judged"))))
    draft.facts.update(hit=bool(hits), hits=[shot.barrel.key for shot in hits])
    if hits:
        _tell_of_hits(draft, shown, hits, len(shots), lucky=lucky)
    else:
        miss = say("automatic miss") if roll.total <= AUTOMATIC_MISS else say("a miss")
        draft.conclude(_outcome(shown, miss, say("a miss")))
        draft.explain("{outcome:capital}.", outcome=miss)
    return hits, lucky


def _tell_of_hits(draft: Draft[Battle], shown: Value, hits: Sequence[Shot], fired: int, *, lucky: bool) -> None:
    outcome = say("{weapons} {count:hits|hit}", weapons=_named(hits), count=len(hits))
    briefly = say("{hits} of {fired} hit", hits=len(hits), fired=fired) if fired > 1 else say("a hit")
    draft.conclude(_outcome(shown, say("lucky shot") if lucky else outcome, briefly))
    if lucky:
        draft.explain("{outcome:capital}. A lucky shot doubles D/S/P.", outcome=outcome)
    else:
        draft.explain("{outcome:capital}.", outcome=outcome)


def _outcome(shown: Value, in_full: Message, briefly: Message) -> Message:
    return outcome_of(*(say("{dice}: {outcome}", dice=shown, outcome=outcome) for outcome in (in_full, briefly)))


def _roll_spread(count: int) -> Procedure[int]:
    prompt = "These add to the roll, for the rocket pods only."
    roll = yield from throw(
        Roll(
            "spread",
            say("Spread, {count}d6", count=count),
            prompt,
            dice("spread", count, 6),
            f"Roll {count}d6 for the spread",
        )
    )
    return roll.total


def _with_dsp(draft: Draft[Battle], attack: Attack, hits: Sequence[Shot]) -> Procedure[list[Shot]]:
    yield from fill_in_each(draft, attack.unit, [shot.dsp_field for shot in hits], ("Damage", "Shock", "Penetration"))
    known = {(shot.barrel.key, shot.name, shot.weapon_class): shot for shot in aim(attack, draft.battle)}
    return [known.get((shot.barrel.key, shot.name, shot.weapon_class), shot) for shot in hits]


def _named(shots: Sequence[Shot]) -> Listed:
    return tally_of(shot.name for shot in shots)
