"""Reads from an action's exact odds what it does to both units."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from recordsheet.games.written.rules.battle import Battle, WrittenAction
from recordsheet.games.written.rules.chances.cases import Cases, Floats, alike, totals
from recordsheet.games.written.rules.chances.odds import is_out
from recordsheet.games.written.rules.chances.playing import Playing
from recordsheet.games.written.rules.chances.reading import CaseSheet, Reader
from recordsheet.games.written.rules.language.definition import TrackFigure
from recordsheet.games.written.rules.language.tracks import Track
from recordsheet.games.written.rules.unit import UnitSheet, WrittenUnit, track_of
from recordsheet.solo.trials import Outcome, Trials

_ANY_CHANGE = 0.02
"""What a hit counts for besides its boxes, since it may shake a unit or wreck a part."""
_MOST_ENDINGS = 12

Place = tuple[int, str, int, bool]
"""A track's row, key and size, and whether its unit is out when it is full."""


class Reckoner:
    def __init__(self, trials: Trials) -> None:
        self._trials = trials

    def outcome(self, battle: Battle, action: WrittenAction, *, is_attack: bool) -> Outcome:
        playing = Playing.of_both(battle, action, whole_target=not is_attack)
        cases, reader, target = playing.endings(), playing.reader, playing.target
        hit = float(cases.chances[playing.has_changed(cases) > 0].sum())
        harm, kill = self._harm(reader, cases, target)
        cost = 0.0
        if playing.unit is not target:
            cost = self._harm(reader, cases, playing.unit)[0] + self._to_come(battle, reader, cases, playing.unit)
        if is_attack:
            return Outcome(hit=hit, kill=kill, harm=harm + _ANY_CHANGE * hit if harm >= 0 else harm, cost=cost)
        harm += self._to_come(battle, reader, cases, target)
        return Outcome(hit=hit, kill=kill, harm=harm, cost=cost, after=_endings(reader, cases, target))

    def health(self, unit: WrittenUnit) -> float:
        def whole() -> float:
            places = self._places(unit)
            marked = [np.array([_track(unit.sheet.row(row), key).marked]) for row, key, _, _ in places]
            return 0 if unit.is_out else max(0.01, float(_health(places, marked, 1)[0]))

        return self._trials.remembered(("health", self._trials.state(unit)), whole)

    def _places(self, unit: WrittenUnit) -> list[Place]:
        fresh = self._trials.fresh(unit)

        def found() -> Iterator[Place]:
            for sheet in (fresh.sheet, *(fresh.sheet.row(row.id) for row in fresh.rows)):
                for key, figure in sheet.figures.items():
                    if isinstance(figure, TrackFigure) and (size := _track(sheet, key).size):
                        yield sheet.row_id, key, size, sheet.with_marked(key, size).is_out

        return self._trials.remembered(("places", self._trials.state(fresh)), lambda: list(found()))

    def _harm(self, reader: Reader, cases: Cases, sheet: CaseSheet) -> tuple[float, float]:
        """Give the mean health that a unit loses, and the chance that it is put out."""
        if sheet.unit.is_out or not _slots(cases, sheet):
            return 0, 0
        places, marked = self._places(sheet.unit), []
        for row, key, _, _ in places:
            codes, where = np.unique(reader.column(cases, sheet.row(row).slot(key)), return_inverse=True)
            marked.append(np.array([reader.codes.value(code).marked for code in codes.tolist()])[where])
        out = reader.numbers(cases, partial(is_out, sheet)) > 0
        left = np.where(out, 0, np.maximum(0.01, _health(places, marked, len(cases))))
        lost = self.health(sheet.unit) - float((left * cases.chances).sum())
        return round(lost, 12), float(cases.chances[out].sum())

    def _to_come(self, battle: Battle, reader: Reader, cases: Cases, sheet: CaseSheet) -> float:
        """Give how much more the unit will suffer as turns end, as it may from heat or fires."""
        if not battle.definition.end_of_turn or sheet.unit.is_out or not _slots(cases, sheet):
            return 0
        now = self._upkeep(battle, sheet.unit)
        return sum(chance * (self._upkeep(battle, after) - now) for chance, after in _endings(reader, cases, sheet))

    def _upkeep(self, battle: Battle, unit: WrittenUnit) -> float:
        def suffered() -> float:
            playing = Playing.of_turns_end(battle, unit)
            return 2 * self._harm(playing.reader, playing.endings(), playing.target)[0]

        return self._trials.remembered(("upkeep", self._trials.state(unit)), suffered)


def _track(sheet: UnitSheet, key: str) -> Track:
    figure = sheet.figures[key]
    assert isinstance(figure, TrackFigure)
    return track_of(sheet.part, key, figure)


def _health(places: Sequence[Place], marked: Sequence[Any], cases: int) -> Floats:
    """Half of a unit's health is in all its boxes, and half is in the tracks that would put it out."""
    boxes, vital = np.ones(cases), np.ones(cases)
    for (_, _, size, is_vital), each in zip(places, marked, strict=True):
        boxes = boxes - each / sum(place[2] for place in places)
        vital = vital * (1 - each / size) if is_vital else vital
    return (boxes + vital) / 2 if any(place[3] for place in places) else boxes


def _slots(cases: Cases, sheet: CaseSheet) -> list[tuple[CaseSheet, str]]:
    return [slot for slot in cases.columns if isinstance(slot, tuple) and slot[0].row(0) is sheet]


def _endings(reader: Reader, cases: Cases, sheet: CaseSheet) -> list[tuple[float, WrittenUnit]]:
    """Give the likeliest ways that the action leaves a unit."""
    slots = _slots(cases, sheet)
    rows, groups = alike([cases.columns[slot] for slot in slots], len(cases))
    endings = []
    for chance, row in sorted(zip(totals(groups, cases.chances).tolist(), rows, strict=True))[-_MOST_ENDINGS:]:
        unit = sheet.unit
        for part, key in slots:
            value, place = reader.codes.value(cases.columns[part, key].item(row)), unit.sheet.row(part.row_id)
            unit = place.with_marked(key, value.marked) if isinstance(value, Track) else place.with_value(key, value)
        endings.append((chance, unit))
    return endings
