"""A small game's terms between battles, which follow from its unit's tracks."""

from contextlib import suppress

import msgspec

from recordsheet.engine.basic.unit import BasicUnit
from recordsheet.engine.state.between_battles import TOUGHER, BetweenBattles, Lesson, tougher
from recordsheet.engine.state.effects import field_types


class Campaigning(BetweenBattles[BasicUnit]):
    def boxes(self, unit: BasicUnit) -> tuple[int, int]:
        return unit.boxes_marked, sum(track.boxes(unit) for track in unit.tracks())

    def lessons(self, unit: BasicUnit, who: int) -> list[Lesson[BasicUnit]]:
        """Nothing says whether a figure is better high or low, but a longer last track always helps."""
        kinds = field_types(type(unit))
        for track in [track for track in unit.tracks() if track.boxes(unit)][-1:]:
            size, effect = tougher(track.title, track.boxes(unit))
            # A size that is worked out, or is at its limit, cannot grow.
            with suppress(KeyError, msgspec.ValidationError):
                return [Lesson(TOUGHER, effect, unit.but(**{track.size: msgspec.convert(size, kinds[track.size])}))]
        return []
