"""Weighs what a salvo would do to a target, as a share of the target's worth. The chances are the exact ones."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec import msgpack

from recordsheet.games.shellshock.rules import damage, defences
from recordsheet.games.shellshock.rules.aim import Shot
from recordsheet.games.shellshock.rules.battle import HouseRules
from recordsheet.games.shellshock.rules.chances.chart_odds import chart_odds
from recordsheet.games.shellshock.rules.chances.odds import damage_dice, salvos_of
from recordsheet.games.shellshock.rules.design import Facing, Role
from recordsheet.games.shellshock.rules.notation import Dsp
from recordsheet.games.shellshock.rules.unit import Unit

_LOSS_OF_ALL: dict[Role, float] = {"weapon": 0.5, "crew": 0.5, "ammo": 0.2, "engine": 0.2, "fuel": 0.2, "turret": 0.1}
"""The share of a unit's worth that goes with all its items of one role."""
_WEAR = 0.45
"""The share that goes with as many points as would strip a facing and then destroy the unit."""


class Harm(NamedTuple):
    hit: float
    kill: float
    share: float
    """A kill counts as 1. Lost items and armor count for less."""


@dataclass(frozen=True)
class _Chart:
    """A unit, compared only by what its Internal Chart depends on."""

    key: bytes
    rules: HouseRules
    unit: Unit = field(compare=False)


@lru_cache(maxsize=2_048)
def _by_step(chart: _Chart) -> tuple[tuple[float, float], ...]:
    """For no internal damage, 5%, 10% and so on, give the chance of a kill and the share that is lost otherwise."""
    design = chart.unit.design
    steps = range(1, len(design.points_row()) + 1)
    odds = chart_odds(chart.unit, {step * damage.PERCENT_STEP: 1.0 for step in steps}, chart.rules)
    weights = [_LOSS_OF_ALL.get(item.role, 0) / len(design.items(item.role)) for item, _ in odds.losses]
    each = [(kill, min(1.0, float(np.dot(weights, losses)))) for kill, losses in odds.each]
    return (0.0, 0.0), *(each or [(0.0, 0.0)] * len(steps))


class Armor:
    """One facing of a target as it now stands. It remembers each salvo that it has weighed."""

    def __init__(self, chart: _Chart, takes: Dsp, fatal: int, pam: int, marks: int) -> None:
        self._rules, self._takes, self._fatal, self._defences = chart.rules, takes, fatal, (pam, marks)
        self._row = np.array(sorted(chart.unit.design.points_row()))
        self._kills, self._losses = np.array(_by_step(chart)).T
        self._landed: dict[Dsp, tuple[float, float]] = {}

    def harm(self, salvo: "Salvo") -> Harm:
        hit, landing = _landing(salvo, *self._defences)
        if new := [dsp for dsp in landing if dsp not in self._landed]:
            self._landed.update(zip(new, self._weigh(new), strict=True))
        kill = share = 0.0
        for dsp, chance in landing.items():
            kills, takes = self._landed[dsp]
            kill, share = kill + chance * kills, share + chance * takes
        return Harm(hit, kill, share)

    def _weigh(self, salvos: list[Dsp]) -> list[tuple[float, float]]:
        throws, chances = damage_dice(self._rules)
        blow = Dsp(*np.array(salvos).T[:, :, None]).times(*throws)
        points = np.asarray(sum(damage.excess(blow, self._takes, self._rules)))
        step = np.searchsorted(self._row, points, side="right")
        kill = np.where(points >= self._fatal, 1, self._kills[step])
        # Stripping armor leads nowhere unless damage can overflow it.
        worn = np.minimum(blow.damage, self._takes.damage) * self._rules.armor_overflow
        worn = worn + points * (2 if self._rules.cumulative_internal else 0.2)
        lost = np.minimum(0.9, self._losses[step] + _WEAR * worn / (self._takes.damage + self._fatal))
        return list(zip((kill @ chances).tolist(), ((kill + (1 - kill) * lost) @ chances).tolist(), strict=True))


_armor = lru_cache(maxsize=2_048)(Armor)


def armor_of(target: Unit, facing: Facing, rules: HouseRules) -> Armor:
    design, loaded = (
        target.design,
        [target.bin_is_loaded(n, counted=rules.counted_ammo) for n in range(len(target.bins))],
    )
    figures = design.equipment, design.kind, design.ammo_bonus, design.points_row()
    chart = _Chart(msgpack.encode((figures, loaded, target.damage.crossed, target.damage.hits)), rules, target)
    fatal = damage.points_to_kill(target, rules)
    return _armor(chart, damage.thresholds(target, facing), fatal, defences.pam_shots(target), target.marks_left)


@dataclass(frozen=True)
class Salvo:
    """One crewman's shots, compared only by what their dice depend on."""

    key: tuple[object, ...]
    shots: Sequence[Shot] = field(compare=False)

    @classmethod
    def of(cls, shots: Sequence[Shot]) -> "Salvo":
        figures = (
            (shot.needs - shot.gunnery, shot.spread, shot.listed_dsp, shot.weapon.kind, shot.weapon.intercept)
            for shot in shots
        )
        return cls(tuple(figures), shots)


@lru_cache(maxsize=16_384)
def _landing(salvo: Salvo, pam: int, marks: int) -> tuple[float, dict[Dsp, float]]:
    return salvos_of(salvo.shots, pam, marks)
