"""The damage roll, armor, internal points and the percentage: steps 7 to 10."""

from itertools import compress

from recordsheet.engine.actions.blanks import fill_in
from recordsheet.engine.actions.procedure import Draft, Procedure, result, throw, verdict
from recordsheet.engine.dice.requests import Die, Roll
from recordsheet.games.shellshock.rules.aim import AnyAttack
from recordsheet.games.shellshock.rules.battle import Battle, HouseRules
from recordsheet.games.shellshock.rules.chart import clauses, locate
from recordsheet.games.shellshock.rules.design import FACE_OF, Design, Facing
from recordsheet.games.shellshock.rules.notation import Dsp
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.text.messages import Message, Value, list_of, say, sum_of

KILL = -1
"""Stands for the percentage where the points destroy the unit outright."""
PERCENT_STEP = 5

_PERCENTAGES = {
    0: say("none"),
    **{percent: say("{percent}%", percent=percent) for percent in range(5, 101, PERCENT_STEP)},
    KILL: say("destroyed"),
}


def thresholds(unit: Unit, facing: Facing) -> Dsp:
    """Give what the facing can take of each kind before the rest goes inside."""
    return Dsp(unit.armor(facing) or 0, unit.design.shock or 0, unit.design.face(facing).penetration or 0)


def excess(blow: Dsp, takes: Dsp, rules: HouseRules) -> Dsp:
    """Give the internal points from each of damage, shock and penetration."""
    # Without `max`, so that the odds can put whole arrays of blows through it.
    over = Dsp(*((figure - limit) * (figure > limit) for figure, limit in zip(blow, takes, strict=True)))
    return over if rules.armor_overflow else over._replace(damage=0)


def points_to_kill(unit: Unit, rules: HouseRules) -> int:
    return max(1, (unit.design.kill_points or 0) - (unit.damage.internal if rules.cumulative_internal else 0))


def percentage(design: Design, points: int) -> int:
    """Give the highest step of the Internal % row that the points reach."""
    return max(
        (step * PERCENT_STEP for step, needed in enumerate(design.points_row(), 1) if points >= needed), default=0
    )


def fields_needed(blow: Dsp, facing: Facing) -> list[str]:
    """Give the keys of the target's figures that this blow is measured against."""
    keys = (f"design.{FACE_OF[facing]}.armor", "design.shock", f"design.{FACE_OF[facing]}.penetration")
    return [key for key, figure in zip(keys, blow, strict=True) if figure]


def roll_damage(draft: Draft[Battle], salvo: Dsp) -> Procedure[Dsp]:
    rules = draft.battle.house_rules
    if rules.single_average_die:
        die = Die("damage:single", 6, faces=rules.single_die_faces)
        roll = Roll("damage", say("Average die"), f"It multiplies all of {salvo}.", (die,), "Roll for damage")
        faces = (yield from throw(roll)).faces * 3
    else:
        three = tuple(Die(f"damage:{c}", 6, say(c), c, rules.average_die_faces) for c in ("red", "white", "blue"))
        prompt = f"Red, white and blue average dice, in that order. They multiply {salvo}."
        faces = (yield from throw(Roll("damage", say("Red, white, blue"), prompt, three, "Roll for damage"))).faces
    blow = salvo.times(*faces)
    red, white, blue = (
        say("{figure} × {face} = {product}", figure=figure, face=face, product=product)
        for figure, face, product in zip(salvo, faces, blow, strict=True)
    )
    draft.explain("Damage {red}, shock {white}, penetration {blue}.", red=red, white=white, blue=blue)
    draft.show_sum("D/S/P {salvo} × {dice} = {blow}.", salvo=str(salvo), dice=list_of(faces, "/"), blow=str(blow))
    draft.facts["blow"] = blow
    return blow


def take_damage(draft: Draft[Battle], attack: AnyAttack, blow: Dsp) -> Procedure[Value]:
    """Mark the blow on the target's sheet, and return words for what it did."""
    was_destroyed = draft.battle.unit(attack.target).damage.destroyed
    stripped, points = yield from _wear_armor(draft, attack, blow)
    harm = [say("{points} armor", points=stripped)] if stripped else []
    percent = yield from _look_up(draft, attack.target, points)
    draft.facts.update(armor=stripped, internal=points, damage=stripped + points, percent=max(0, percent))
    cause = None
    fate: list[Message] = []
    if percent > 0:
        fate, cause = yield from locate(draft, attack, percent)
        harm.append(say("{percent}% internal damage", percent=percent))
    elif percent == KILL:
        harm.append(say("{points} internal points", points=points))
    target = draft.battle.unit(attack.target)
    title = say("{target} is destroyed", target=target)
    if (yield from verdict("destroyed", title, bool(cause) or percent == KILL)):
        target = target.with_damage(destroyed=True)
        fate.append(say("is destroyed by {cause}", cause=cause) if cause else say("is destroyed"))
    draft.put(target.with_losses_in_effect() if draft.battle.house_rules.phased_combat else target)
    if target.damage.destroyed and not was_destroyed:
        draft.facts["kill"] = True
        firer = draft.battle.units.get(attack.parties.actor)
        if firer and not draft.battle.are_friends(firer.side, target.side):
            draft.put(firer.but(kills=min(1_000, firer.kills + 1)))
    done = list_of(harm) if harm else say("no damage")
    return say("{harm}; {target} {fate}", harm=done, target=target, fate=clauses(fate)) if fate else done


def _wear_armor(draft: Draft[Battle], attack: AnyAttack, blow: Dsp) -> Procedure[tuple[int, int]]:
    for key in fields_needed(blow, attack.facing):
        yield from fill_in(draft, attack.target, key)
    target = draft.battle.unit(attack.target)
    takes = thresholds(target, attack.facing)
    over = excess(blow, takes, draft.battle.house_rules)
    stripped, points = min(blow.damage, takes.damage), sum(over)
    draft.put(target.losing_armor(attack.facing, stripped))
    if blow.damage:
        facing, left = say(attack.facing), takes.damage - stripped
        draft.explain("{facing:capital} armor goes from {was} to {left}.", facing=facing, was=takes.damage, left=left)
    if points:
        parts = (
            say("{points} over armor {limit}", points=over.damage, limit=takes.damage),
            say("{points} over Shock Threshold {limit}", points=over.shock, limit=takes.shock),
            say("{points} over Penetration {limit}", points=over.penetration, limit=takes.penetration),
        )
        addition = list_of(compress(parts, over), " + ")
        draft.explain("{points} internal points: {sum}.", points=points, sum=addition)
        draft.show_sum("Internal: {sum}.", sum=addition)
        draft.conclude("{armor} armor, {points} internal", armor=stripped, points=points)
    else:
        draft.explain("No internal points.")
        draft.conclude("{armor} armor, no internal", armor=stripped)
    return stripped, points


def _look_up(draft: Draft[Battle], target_id: int, points: int) -> Procedure[int]:
    percent = 0
    if points:
        yield from fill_in(draft, target_id, "design.kill_points", least=1)
        target, rules = draft.battle.unit(target_id), draft.battle.house_rules
        percent = KILL if points >= points_to_kill(target, rules) else percentage(target.design, points)
        draft.put(target.with_damage(internal=target.damage.internal + points))
        earlier = target.damage.internal if rules.cumulative_internal else 0
        outcomes = {KILL: say("it is destroyed"), 0: say("below 5%, so nothing happens")}
        draft.explain(
            "{sum}, against kill points {kill_points}: {outcome}.",
            sum=sum_of([(say("Points"), points), (say("earlier"), earlier)]),
            kill_points=target.design.kill_points or 0,
            outcome=outcomes.get(percent) or say("{percent}%", percent=percent),
        )
    return (yield from result("percent", say("Internal damage"), percent, _PERCENTAGES))
