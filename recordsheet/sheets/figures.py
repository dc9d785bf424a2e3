"""Makes the boxes that show one unit's figures, each tied to the field that it edits."""

from collections.abc import Callable, Iterable
from typing import Any

from recordsheet.engine.fields import next_id, shown
from recordsheet.sheets.boxes import Block, Box, row, snug

ASSUMED_NOTE = "Dotted figures are assumed, and are not the publisher's."


class Figures:
    def __init__(self, unit_id: int, is_assumed: Callable[[str], bool], retired_row: int) -> None:
        self._retired_row = retired_row
        self.unit_id = unit_id
        self.is_assumed = is_assumed
        self.any_assumed = False

    def _style(self, key: str, value: object, style: dict[str, Any]) -> dict[str, Any]:
        assumed = style.pop("assumed", False) or (value not in (None, "") and self.is_assumed(key))
        self.any_assumed |= assumed
        return {"unit": self.unit_id, "field": key, "assumed": assumed, "ghost": "–", **style}

    def text(self, key: str, value: object, w: float, **style: Any) -> Box:
        return Box(shown(value), w, **self._style(key, value, style))

    def number(self, key: str, value: object, w: float, **style: Any) -> Box:
        return self.text(key, value, w, **{"bold": True, "align": "centre", **style})

    def snug(self, key: str, value: object, **style: Any) -> Box:
        return snug(shown(value), **{"least": 14, **self._style(key, value, style)})

    def labelled(self, label: str, key: str, value: object, **style: Any) -> Block:
        return row([snug(label, size=9), self.snug(key, value, **{"bold": True, **style})])

    def next_id(self, rows: Iterable[Any]) -> int:
        return next_id(rows, self._retired_row)

    def adder(self, key: str, what: str, **style: Any) -> Box:
        """A blank that a new row is typed into."""
        return self.snug(key, None, **{"ghost": f"+ {what}", "size": 8, **style})

    def tick_box(self, key: str, on: bool, mark: str = "crossed box", text: str | None = None, **style: Any) -> Box:
        toggle = key, shown(not on) if text is None else text
        return Box(w=11, mark=mark if on else "box", unit=self.unit_id, toggle=toggle, **style)  # type: ignore[arg-type]

    def tally(self, key: str, count: int, marked: int, **style: Any) -> list[Box]:
        """A run of boxes. A click marks up to that box or, on one that is marked, clears back to it."""
        return [
            self.tick_box(
                key, place < marked, text=str(place if place < marked else place + 1), tab_stop=False, **style
            )
            for place in range(count)
        ]
