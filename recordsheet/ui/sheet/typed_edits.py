"""Shares out a row or a block of figures among the fields of a sheet, by where they lie."""

import re
from collections.abc import Mapping, Sequence

from recordsheet.engine.actions.edits import Edit, Edits
from recordsheet.engine.game import Game
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.fields import Field
from recordsheet.files.library.library import Library
from recordsheet.play.preparing.edits import parts_for, typed_edit
from recordsheet.sheets.boxes import Box
from recordsheet.text.errors import Refusal
from recordsheet.text.words import counted

_ROW_OF_FIGURES = re.compile(r"(?:[+−-]?[0-9]+|-)(?:\s+(?:[+−-]?[0-9]+|-))+")


class TypedEdits:
    def __init__(self, game: Game, library: Library) -> None:
        self._game, self._library = game, library

    def parts(self, field: Field, unit: Unit) -> Mapping[str, object]:
        return parts_for(self._game, self._library, field, unit)

    def edit(self, battle: Battle, unit_id: int, key: str, text: str) -> Edit:
        return typed_edit(self._game, self._library, battle, unit_id, key, text)

    def is_row_of_figures(self, text: str) -> bool:
        return bool(_ROW_OF_FIGURES.fullmatch(text.strip()))

    def along(self, battle: Battle, stops: Sequence[Box], text: str) -> tuple[Edits, Box]:
        """Put figures that have spaces between them into one field after another. A dash skips a field."""
        figures = text.split()
        if len(figures) > len(stops):
            raise Refusal(f"there is room for {counted(len(stops), 'figure')} from here, not {len(figures)}.")
        pairs = [(box, figure) for box, figure in zip(stops, figures, strict=False) if figure != "-"]
        return self._all(battle, pairs), stops[len(figures) - 1]

    def block(self, battle: Battle, stops: Sequence[Box], text: str) -> tuple[Edits, Box]:
        """Put each row of a pasted block along one row of the sheet, starting under the first field."""
        first = stops[0]
        rows: dict[float, list[Box]] = {}
        for box in stops:
            if box.y >= first.y and box.x + box.w > first.x + 1:
                rows.setdefault(box.y, []).append(box)
        rows = {y: boxes for y, boxes in rows.items() if boxes[0].x < first.x + 2 * first.w + 20}
        lines = [line.split("\t") for line in text.strip("\r\n").splitlines()]
        pairs = []
        for number, cells in enumerate(lines, 1):
            boxes = rows[sorted(rows)[number - 1]] if number <= len(rows) else []
            if len(cells) > len(boxes):
                raise Refusal(
                    f"row {number} of what was pasted has {len(cells)} cells, and the sheet has {len(boxes)}."
                )
            pairs += [(box, cell) for box, cell in zip(boxes, cells, strict=False) if cell.strip()]
        return self._all(battle, pairs), pairs[-1][0] if pairs else first

    def _all(self, battle: Battle, pairs: Sequence[tuple[Box, str]]) -> Edits:
        return Edits(edits=tuple(self.edit(battle, box.unit, box.field, text) for box, text in pairs))
