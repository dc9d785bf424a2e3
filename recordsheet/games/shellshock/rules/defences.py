"""The defender can meet a hit with the PAM pod against missiles, and with Marks against rocket pods."""

from collections.abc import Iterable, Sequence

from recordsheet.engine.actions.blanks import fill_in, fill_in_each
from recordsheet.engine.actions.procedure import Draft, Procedure, choose, throw
from recordsheet.engine.actions.results import outcome_of
from recordsheet.engine.dice.requests import Blank, Choice, Roll, dice
from recordsheet.games.shellshock.rules.aim import Attack, Shot
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.notation import Dsp
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.text.messages import Message, list_of, say, sentences
from recordsheet.text.words import listed

KREIGS_PER_PAM_SHOT = 2


def pam_shots(unit: Unit) -> int:
    return unit.kreigs_left // KREIGS_PER_PAM_SHOT if unit.design.pam else 0


def missiles_downed(intercepts: Sequence[int], faces: Iterable[int], already: int = 0) -> int:
    """Each die in turn tries for the first missile still flying."""
    downed = already
    for face in faces:
        if downed < len(intercepts) and face >= intercepts[downed]:
            downed += 1
    return downed


def mark_points(face: int) -> int:
    return face - 1


def after_marks(pods: Dsp, points: int) -> Dsp:
    """The points come off Penetration first, then Shock, then Damage."""
    left = []
    for figure in reversed(pods):
        left.append(max(0, figure - points))
        points = max(0, points - figure)
    return Dsp(*reversed(left))


def by_defence(hits: Sequence[Shot]) -> tuple[list[Shot], list[Shot], list[Shot]]:
    """Sort the hits into the missiles, the rocket pods, and the rest, which nothing can stop."""
    missiles = [shot for shot in hits if shot.weapon.kind == "missile"]
    pods = [shot for shot in hits if shot.weapon.kind == "rocket pod"]
    return missiles, pods, [shot for shot in hits if not shot.weapon.used_once]


def pooled(shots: Iterable[Shot], *, lucky: bool) -> Dsp:
    return Dsp(*map(sum, zip(*(shot.dsp(lucky=lucky) for shot in shots), strict=True)))


def defend(
    draft: Draft[Battle], target: int, hits: Sequence[Shot], lucky: bool
) -> Procedure[tuple[Dsp, list[Message]]]:
    """Give the D/S/P that gets through, and words for what was stopped."""
    for shot in hits:
        dsp = str(shot.dsp(lucky=lucky))
        if shot.spread:
            draft.explain("{weapon} does {dsp}, spread by {spread}.", weapon=shot.name, dsp=dsp, spread=shot.spread)
        else:
            draft.explain("{weapon} does {dsp}.", weapon=shot.name, dsp=dsp)
    missiles, rockets, others = by_defence(hits)
    pods = pooled(rockets, lucky=lucky)
    downed = (yield from _fire_pam(draft, target, missiles)) if missiles else 0
    pods_left = (yield from _fire_marks(draft, target, pods)) if pods else pods
    stopped = []
    if downed:
        stopped.append(
            say("the PAM pod shoots down {missiles}", missiles=list_of(shot.name for shot in missiles[:downed]))
        )
    if pods_left != pods:
        stopped.append(say("Marks thin the rockets") if pods_left else say("Marks stop the rockets"))
    return pooled(others + missiles[downed:], lucky=lucky).plus(pods_left), stopped


def _how_many(key: str, title: Message, most: int, prompt: Message, side: str) -> Procedure[int]:
    options = {count: count for count in range(min(most, 100) + 1)}
    return (yield from choose(Choice(key, title, options, max(options), prompt, manner="count", owner=side)))


def _too_few(stock: Message) -> Message:
    return sentences(stock, say("That is too few."))


def _fire_pam(draft: Draft[Battle], target_id: int, missiles: Sequence[Shot]) -> Procedure[int]:
    target = draft.battle.unit(target_id)
    if target.design.pam and not target.design.kreigs and draft.answers.values.get("pam") != 0:
        yield from fill_in(draft, target_id, f"design.kreigs.{target.speed}")
        target = draft.battle.unit(target_id)
    power = say(
        "At speed {speed}, {unit} has {kreigs:# kreig|# kreigs} left.",
        speed=target.speed,
        unit=target,
        kreigs=target.kreigs_left,
    )
    shots = yield from _how_many("pam", say("PAM shots"), pam_shots(target), power, target.side)
    if not shots:
        return 0
    if shots > pam_shots(target):
        draft.warn(_too_few(power) if target.design.pam else say("{unit} has no PAM pod.", unit=target))
    draft.put(target.with_activity(kreigs_spent=target.activity.kreigs_spent + shots * KREIGS_PER_PAM_SHOT))
    intercepts = yield from _intercepts(draft, missiles)
    prompt = f"{power} A die of {listed((f'{needed}+' for needed in intercepts), 'then')} stops a missile."
    title, heading = say("PAM, {count}d10", count=shots), f"Roll {shots}d10 for the PAM pod"
    thrown = dice("pam", shots, 10, owner=target.side)
    roll = yield from throw(Roll("pam", title, prompt, thrown, heading, is_optional=True))
    downed = missiles_downed(intercepts, roll.faces)
    outcome = say("{count:# missile|# missiles} shot down", count=downed) if downed else say("none shot down")
    draft.conclude(say("PAM downs {count:# missile|# missiles}", count=downed) if downed else say("PAM misses"))
    draft.explain(
        "{power} Against intercept {numbers}: {outcome}.", power=power, numbers=list_of(intercepts), outcome=outcome
    )
    return downed


def _intercepts(draft: Draft[Battle], missiles: Sequence[Shot]) -> Procedure[list[int]]:
    if not isinstance(draft.action, Attack):
        (missile,) = missiles
        asked = Blank("intercept", say("The intercept number of {missile}", missile=missile.name))
        return [(yield from choose(asked)) if missile.weapon.intercept is None else missile.weapon.intercept]
    yield from fill_in_each(draft, draft.action.unit, [f"{shot.barrel.field}.intercept" for shot in missiles])
    firer = draft.battle.unit(draft.action.unit)
    return [firer.barrel(shot.barrel.key).weapon.intercept or 0 for shot in missiles]


def _fire_marks(draft: Draft[Battle], target_id: int, pods: Dsp) -> Procedure[Dsp]:
    target = draft.battle.unit(target_id)
    stock = say("{unit} has {marks:# Mark|# Marks} left.", unit=target, marks=target.marks_left)
    marks = yield from _how_many("marks", say("Marks fired"), target.marks_left, stock, target.side)
    if not marks:
        return pods
    if marks > target.marks_left:
        draft.warn(_too_few(stock))
    draft.put(target.but(marks_used=target.marks_used + min(marks, target.marks_left)))
    prompt = f"{stock} Each takes its die less 1 off the rockets' {pods}."
    heading, thrown = f"Roll {marks}d6 for Marks", dice("marks", marks, 6, owner=target.side)
    title = say("Marks, {count}d6", count=marks)
    roll = yield from throw(Roll("marks", title, prompt, thrown, heading, is_optional=True))
    points = sum(mark_points(face) for face in roll.faces)
    left = after_marks(pods, points)
    outcome = outcome_of(say("Marks leave {dsp}", dsp=str(left)), say("Marks take {points}", points=points))
    draft.conclude(outcome if left else say("Marks stop the rockets"))
    draft.explain(
        "Marks take {points} off the rockets' {dsp}, leaving {left}.", points=points, dsp=str(pods), left=str(left)
    )
    return left
