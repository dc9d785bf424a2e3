"""Shellshock's own ways of writing things: D/S/P, and lists of chart cells."""

import re
from typing import Annotated, NamedTuple

from msgspec import Meta

from recordsheet.text.errors import Refusal
from recordsheet.text.limits import Amount, Small
from recordsheet.text.reading import notation, read
from recordsheet.text.words import plain_dashes, quoted, runs

CELLS = range(1, 101)
_LETTERED = re.compile(r"(?i)^\s*D ?(\d+)[ ,/]*S ?(\d+)[ ,/]*P ?(\d+)\s*$")


class Dsp(NamedTuple):
    """Damage, Shock and Penetration."""

    damage: Amount = 0
    shock: Amount = 0
    penetration: Amount = 0

    def __str__(self) -> str:
        return "/".join(map(str, self))

    def __bool__(self) -> bool:
        return any(self)

    def plus(self, other: "Dsp") -> "Dsp":
        return Dsp(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

    def times(self, red: int, white: int, blue: int) -> "Dsp":
        return Dsp(self.damage * red, self.shock * white, self.penetration * blue)


def read_dsp(value: object) -> Dsp | None:
    parts = re.findall(r"[^\s/,;]+", re.sub(_LETTERED, r"\1 \2 \3", value)) if isinstance(value, str) else value
    if parts is None or parts in ([], ()):
        return None
    if not isinstance(parts, list | tuple) or len(parts) != 3:
        raise Refusal(f"{quoted(value)} is not a D/S/P. It takes three numbers, such as 7/5/12.")
    return Dsp(*(read(Small, part) for part in parts))


def read_cells(value: object) -> tuple[int, ...]:
    text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    ranges = re.sub(r" ?(?:-+|\.\.|to) ?", "-", " ".join(plain_dashes(text).lower().split()))
    cells: set[int] = set()
    for part in re.findall(r"[^ ,;]+", ranges.replace("and", ",")):
        found = re.fullmatch(r"([0-9]{1,6})(?:-([0-9]{1,6}))?", part)
        if not found:
            raise Refusal(f"{quoted(part)} is not a cell or a range of cells. Write them as 23-25, 60.")
        first, last = (100 if end == "00" else int(end) for end in (found[1], found[2] or found[1]))
        for cell in (first, last):
            if cell not in CELLS:
                raise Refusal(f"there is no cell {cell}. The chart runs from 1 to 100.")
        if first > last:
            raise Refusal(f"{quoted(part)} runs backwards. Write the lower cell first.")
        cells.update(range(first, last + 1))
    return tuple(sorted(cells))


def write_cells(cells: tuple[int, ...]) -> str:
    return ", ".join(runs(cells, "-"))


def _dsp_in_a_cell(dsp: Dsp | None) -> str:
    return "" if dsp is None else "D{} S{} P{}".format(*dsp)


WrittenDsp = Annotated[
    Dsp | None, notation(read_dsp, lambda dsp: [] if dsp is None else list(dsp), cell=_dsp_in_a_cell), Meta(title="dsp")
]
Cells = Annotated[
    tuple[int, ...], notation(read_cells, write_cells, cell=lambda cells: " and ".join(runs(cells, " to ")))
]
