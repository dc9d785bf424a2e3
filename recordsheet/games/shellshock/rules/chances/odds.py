"""The exact odds of an attack.

Every rule comes from the modules that play it; this one only weighs the dice.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from recordsheet.engine.actions.blanks import need
from recordsheet.engine.actions.odds import Odds
from recordsheet.engine.dice.requests import Answers
from recordsheet.games.shellshock.rules import damage, defences
from recordsheet.games.shellshock.rules.aim import LUCKY_FACE, Attack, Shot, aim
from recordsheet.games.shellshock.rules.battle import Battle, HouseRules
from recordsheet.games.shellshock.rules.chances.chart_odds import chart_odds
from recordsheet.games.shellshock.rules.chart import item_name
from recordsheet.games.shellshock.rules.design import FACE_OF
from recordsheet.games.shellshock.rules.fields.unit_fields import field
from recordsheet.games.shellshock.rules.notation import Dsp
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.text.errors import Refusal

Chances = NDArray[np.float64]
Need = Callable[[int, str], None]

_REROLLS = 16
"""More 10s in a row than this have a chance of 1e-16, far inside the 1e-9 that the odds promise."""


@cache
def _hit_roll() -> Chances:
    """Give the chance of each total: in row 0 without a lucky shot, and in row 1 with one."""
    values = np.arange(LUCKY_FACE * _REROLLS)
    one_die = np.where(values % LUCKY_FACE > 0, (1 / LUCKY_FACE) ** (values // LUCKY_FACE + 1), 0)
    from_a_ten = np.where(values > LUCKY_FACE, one_die, 0)
    lucky = np.convolve(from_a_ten, from_a_ten)
    return np.stack([np.maximum(0, np.convolve(one_die, one_die) - lucky), lucky])


@cache
def _sum_of(count: int, values: tuple[int, ...]) -> Chances:
    one_die, total = np.bincount(values) / len(values), np.ones(1)
    for _ in range(count):
        total = np.convolve(total, one_die)
    return total


def _hit_sets(shots: Sequence[Shot]) -> Iterator[tuple[list[Shot], bool, float]]:
    """Give each set of weapons that can hit together, whether by a lucky shot, and its chance."""
    roll, spread = _hit_roll(), _sum_of(max(shot.spread for shot in shots), (1, 2, 3, 4, 5, 6))
    # Every total from the highest number needed upward does the same, so those are weighed as one.
    top = min(roll.shape[1] - 1, max(shot.must_show for shot in shots))
    roll = np.concatenate([roll[:, :top], roll[:, top:].sum(axis=1, keepdims=True)], axis=1)
    totals, extras = np.arange(top + 1)[:, None], np.arange(len(spread))[None, :]
    hits = [shot.hits(totals, extras).ravel() for shot in shots]  # type: ignore[arg-type, attr-defined]
    # A higher roll only ever adds weapons, so how many pods and how many others hit tells which.
    codes = sum(hit * (len(shots) + 1 if shot.spread else 1) for shot, hit in zip(shots, hits, strict=True))
    _, firsts, which = np.unique(codes, return_index=True, return_inverse=True)
    sets = [[shot for shot, hit in zip(shots, hits, strict=True) if hit[first]] for first in firsts]
    for lucky in (False, True):
        chances = np.bincount(which, np.outer(roll[int(lucky)], spread).ravel()).tolist()
        yield from ((hit, lucky, chance) for hit, chance in zip(sets, chances, strict=True) if chance > 0)


def _downed(intercepts: Sequence[int], dice: int) -> dict[int, float]:
    chances = {0: 1.0}
    for _ in range(dice):
        after: dict[int, float] = defaultdict(float)
        for downed, chance in chances.items():
            for face in range(1, 11):
                after[defences.missiles_downed(intercepts, [face], downed)] += chance / 10
        chances = after
    return chances


def salvos_of(
    shots: Sequence[Shot], pam: int, marks: int, on_hit: Callable[[list[Shot]], None] = lambda hits: None
) -> tuple[float, dict[Dsp, float]]:
    """Give the chance to hit, and that of each D/S/P that gets past so many PAM shots and Marks."""
    salvos: dict[Dsp, float] = defaultdict(float)
    any_hit = 0.0
    for hits, lucky, chance in _hit_sets(shots):
        any_hit += chance if hits else 0
        on_hit(hits)
        missiles, pods, others = defences.by_defence(hits)
        rockets = _past_marks(defences.pooled(pods, lucky=lucky), marks)
        intercepts = [shot.weapon.intercept or 0 for shot in missiles]
        for downed, pam_chance in _downed(intercepts, pam if missiles else 0).items():
            rest = defences.pooled([*others, *missiles[downed:]], lucky=lucky)
            for left, marks_chance in rockets.items():
                salvos[rest.plus(left) if left else rest] += chance * pam_chance * marks_chance
    return any_hit, salvos


def _salvos(attack: Attack, battle: Battle, answers: Answers, blank: Need) -> tuple[float, dict[Dsp, float]]:
    target, shots = battle.unit(attack.target), _known_shots(attack, battle, blank)
    pam, marks = answers.values.get("pam", defences.pam_shots(target)), answers.values.get("marks", target.marks_left)

    def need_figures(hits: list[Shot]) -> None:
        for shot in (shot for shot in hits if shot.listed_dsp is None):
            blank(attack.unit, shot.dsp_field)
        missiles = defences.by_defence(hits)[0]
        if missiles and target.design.pam and not target.design.kreigs and "pam" not in answers.values:
            blank(target.id, f"design.kreigs.{target.speed}")
        for shot in (shot for shot in missiles if pam and shot.weapon.intercept is None):
            blank(attack.unit, f"{shot.barrel.field}.intercept")

    return salvos_of(shots, pam, marks, need_figures)


def _past_marks(pods: Dsp, marks: int) -> dict[Dsp, float]:
    if not (pods and marks):
        return {pods: 1.0}
    left: dict[Dsp, float] = defaultdict(float)
    for points, chance in enumerate(_sum_of(marks, tuple(map(defences.mark_points, range(1, 7)))).tolist()):
        left[defences.after_marks(pods, points)] += chance
    return left


def _known_shots(attack: Attack, battle: Battle, blank: Need) -> list[Shot]:
    if not (shots := aim(attack, battle)):
        raise Refusal("choose at least one weapon.")
    for shot in shots:
        if shot.weapon.kind is None:
            blank(attack.unit, f"{shot.barrel.field}.kind")
        elif shot.weapon_class is None:
            blank(attack.unit, f"{shot.barrel.field}.class")
        elif shot.dv is None:
            blank(attack.target, f"design.{FACE_OF[attack.facing]}.{shot.weapon_class}")
    return shots


@cache
def damage_dice(rules: HouseRules) -> tuple[NDArray[np.int64], Chances]:
    """Give each throw of red, white and blue as a column, and its chance."""
    faces = rules.single_die_faces if rules.single_average_die else rules.average_die_faces
    counts = Counter(faces)
    values, chances = np.array(list(counts)), np.array(list(counts.values())) / len(faces)
    if rules.single_average_die:
        return np.stack([values] * 3), chances
    throws = np.stack(np.meshgrid(values, values, values, indexing="ij")).reshape(3, -1)
    return throws, np.einsum("i,j,k->ijk", chances, chances, chances).ravel()


def internal_points(attack: Attack, battle: Battle, answers: Answers) -> tuple[float, dict[int, float], float]:
    """Give the chance to hit, that of each number of internal points, and the mean armor stripped."""
    target, rules, blank = battle.unit(attack.target), battle.house_rules, partial(need, field, battle)
    hit, salvos = _salvos(attack, battle, answers, blank)
    takes = damage.thresholds(target, attack.facing)
    if not all(takes):
        for key in damage.fields_needed(Dsp(*map(max, zip(*salvos, strict=True))), attack.facing):
            blank(target.id, key)
    throws, throw_chances = damage_dice(rules)
    blow = Dsp(*np.array(list(salvos)).T[:, :, None]).times(*throws)
    chances = np.outer(list(salvos.values()), throw_chances)
    by_points = np.bincount(np.ravel(sum(damage.excess(blow, takes, rules))), chances.ravel())
    (points,) = by_points.nonzero()
    stripped = float((np.minimum(blow.damage, takes.damage) * chances).sum())
    return hit, {0: 0.0} | dict(zip(points.tolist(), by_points[points].tolist(), strict=True)), stripped


def _percentages(target: Unit, points: dict[int, float], rules: HouseRules) -> dict[int, float]:
    steps = range(len(target.design.points_row()) + 1)
    found = dict.fromkeys([*(step * damage.PERCENT_STEP for step in steps), damage.KILL], 0.0)
    fatal = damage.points_to_kill(target, rules)
    for count, chance in points.items():
        found[damage.KILL if count >= fatal else damage.percentage(target.design, count)] += chance
    return found


def action_odds(battle: Battle, attack: object, answers: Answers) -> Odds | None:
    if not isinstance(attack, Attack):
        return None
    target, rules = battle.unit(attack.target), battle.house_rules
    hit, points, stripped = internal_points(attack, battle, answers)
    if max(points) and target.design.kill_points is None:
        need(field, battle, target.id, "design.kill_points")
    percents = _percentages(target, points, rules)
    chart = chart_odds(target, {percent: chance for percent, chance in percents.items() if percent > 0 < chance}, rules)
    if chart.depends_on_kind:
        need(field, battle, target.id, "design.kind")
    hit, kill = min(1.0, hit), 1.0 if target.damage.destroyed else min(1.0, percents[damage.KILL] + chart.kill)
    names = {0: "none", damage.KILL: "kill"}
    return Odds(
        headlines=[("to hit", hit), ("5% or worse", max(0.0, 1 - percents[0])), ("to destroy", kill)],
        hit=hit,
        kill=kill,
        damage=stripped + sum(count * chance for count, chance in points.items()),
        bars=[(names.get(percent, str(percent)), chance) for percent, chance in percents.items()],
        bars_title="Internal %, or a kill on points",
        details=[(f"{item.letter} {item_name(target, item)}", chance) for item, chance in chart.losses],
        details_title="Chance of losing",
        shades={f"design.chart.{cell}": chance for cell, chance in enumerate(chart.cells, 1)},
        json={"hit": hit, "kill": kill, "internal": {str(count): chance for count, chance in points.items()}},
    )
