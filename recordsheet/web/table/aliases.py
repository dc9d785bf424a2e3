"""The ids that a phone is sent. The battle's own are counted in order, so a gap would tell of a hidden reserve."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.play.desks.questions import digest
from recordsheet.play.forms.controls import Option
from recordsheet.text.errors import Refusal


class Aliases:
    """An alias is made only from what its viewer is shown, and so is the same after a restart."""

    def __init__(self, seen: Battle) -> None:
        self._seen = seen
        names = unique(unit.name for unit in seen.units.values())
        # JavaScript's numbers hold 53 bits.
        self._of_unit = {key: int(name[:12], 16) for key, name in zip(seen.units, names, strict=True)}

    def of(self, unit_id: int) -> int:
        """Give a unit's alias, or 0 for none."""
        return self._of_unit.get(unit_id, 0)

    def unit(self, alias: int) -> Unit:
        for key, known in self._of_unit.items():
            if known == alias:
                return self._seen.units[key]
        raise Refusal("that unit is not in the battle.")

    def of_options(self, options: Sequence[Option[Any]]) -> list[str]:
        return unique(
            (self.of(each.unit), each.part) if each.unit else each.label if each.is_numbered else each.value
            for each in options
        )


def unique(meanings: Iterable[object]) -> list[str]:
    """Give a digest of each. Those that are alike are told apart by their order."""
    seen: Counter[str] = Counter()
    names = []
    for name in map(digest, meanings):
        names.append(digest(name, seen[name]) if seen[name] else name)
        seen[name] += 1
    return names
