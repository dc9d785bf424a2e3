"""Finds the exact odds on the Internal Chart, for each cell, each item and the unit's end."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from recordsheet.games.shellshock.rules import chart
from recordsheet.games.shellshock.rules.battle import HouseRules
from recordsheet.games.shellshock.rules.design import Item, Role
from recordsheet.games.shellshock.rules.notation import CELLS
from recordsheet.games.shellshock.rules.unit import Unit


class ChartOdds(Struct, frozen=True):
    kill: float
    losses: Sequence[tuple[Item, float]]
    cells: Sequence[float]
    depends_on_kind: bool
    each: Sequence[tuple[float, Sequence[float]]] = ()
    """For each percentage, were it certain: the chance of the unit's end, and that of each loss."""


@cache
def _chance_of_no_explosion(bonus: int | None) -> float:
    d10 = range(1, 11)
    if bonus is None:
        return 1
    return sum(not chart.explodes(own, bonus, other) for own in d10 for other in d10) / 100


def chart_odds(target: Unit, percents: Mapping[int, float], rules: HouseRules) -> ChartOdds:
    """Weigh the chart by the chance of each percentage. The arrays run by percentage, location, then item or cell."""
    items = [item for item in target.design.equipment if not target.has_lost(item)]
    if not percents or len(target.damage.crossed) == len(CELLS):
        return ChartOdds(0, [(item, 0) for item in items], [0] * len(CELLS), False)
    # A shorter span is the start of a longer one, so one walk from each location serves every percentage.
    spans = np.array([chart.span(target.damage.crossed, location, max(percents)) for location in CELLS])
    steps_to_cell = np.full((len(CELLS), len(CELLS) + 1), 2 * len(CELLS))
    np.put_along_axis(steps_to_cell, spans, np.arange(spans.shape[1]), axis=1)
    steps_to_item = (
        np.array([steps_to_cell[:, [0, *item.cells]].min(axis=1) for item in items]).reshape(-1, len(CELLS)).T
    )
    lengths = np.array([chart.span_length(percent) for percent in percents])[:, None, None]
    enough = np.array([[chart.is_lost_to(target, item, percent) for item in items] for percent in percents], dtype=bool)
    lost = (steps_to_item < lengths) & enough[:, None, :]
    weights = np.array(list(percents.values())) / len(CELLS)

    def loses_the_last(role: Role) -> NDArray[np.bool_]:
        left = [place for place, item in enumerate(items) if item.role == role]
        last: NDArray[np.bool_] = lost[:, :, left].all(axis=2) & bool(left)
        return last

    safe = [_chance_of_no_explosion(chart.explosion_bonus(target, item, rules)) for item in items]
    survives = np.where(lost, safe, 1).prod(axis=2) * ~loses_the_last("crew")
    stalls = np.any([loses_the_last(role) for role in chart.KEEPS_AIRCRAFT_UP], axis=0)
    depends_on_kind = target.design.kind is None and bool((stalls * survives).any())
    if target.design.kind == "air":
        survives = survives * ~stalls
    return ChartOdds(
        kill=float(weights @ (1 - survives).sum(axis=1)),
        losses=list(zip(items, (weights @ lost.sum(axis=1)).tolist(), strict=True)),
        cells=(weights @ (steps_to_cell[:, 1:] < lengths).sum(axis=1)).tolist(),
        depends_on_kind=depends_on_kind,
        each=list(zip((1 - survives).mean(axis=1).tolist(), lost.mean(axis=1).tolist(), strict=True)),
    )
